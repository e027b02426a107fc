//! The table of a relayed room: the server's part in [the clients' Raft](super).

mod frames;
mod ledger;

use std::collections::BTreeMap;
use std::time::Duration;

use fuda_core::{Seat, limits::SEATS};

use super::follower::Follower;
use super::frame::{Device, Status, ToReplica};
use super::log::{self, Change, Proposal, Voters, seats, set_of};
use super::{BEAT, SILENCE};
use crate::clients::{Client, ClientId, Clients, Note};
use crate::log::Entry;
use crate::protocol::{Code, Command, Error, Incoming, Notice, Phase, RoomState};
use crate::table::{Context, Need, Table};
use crate::{Config, limits};
use ledger::Ledger;
pub use ledger::Stored;

/// The messages that each new entry earns every client, so that no limit slows a game among bots.
const EARNED: u32 = 4;

/// A seated player's device, on any server, when it was last heard.
struct Sighting {
    seat: Seat,
    device: Device,
    /// How many entries it had, and how many games it had seen end.
    length: usize,
    ended: u32,
    at: Duration,
}

#[derive(Default)]
pub struct Witness {
    ledger: Ledger,
    /// Whether other servers have the room too.
    is_shared: bool,
    /// How many entries are known to be committed.
    commit: usize,
    /// The number after which the latest game's asks are numbered.
    asks_before: u32,
    followers: BTreeMap<ClientId, Follower>,
    sightings: Vec<Sighting>,
    /// Since when this server has been listening, if it has clients.
    woke_at: Option<Duration>,
    /// When the nominee last stood or led, unless it is known to have gone.
    led_at: Option<Duration>,
    /// Whether a player has objected to it.
    is_deposed: bool,
    /// The status that clients have, the voters that it lacks, and when it is next due.
    told: Status,
    awaited: u16,
    beat_at: Duration,
    /// The witness's own proposal that the leader has been sent since the last beat.
    proposed: Option<u64>,
}

fn send(clients: &mut Clients, id: ClientId, frame: ToReplica) {
    clients.send(id, &Notice::Relay(frame));
}

impl Witness {
    pub fn new(config: Config) -> Self {
        Self {
            is_shared: config.server.is_some(),
            ..Self::default()
        }
    }

    fn is_nominee(&self, client: &Client) -> bool {
        let device = self.followers.get(&client.id).map(|it| it.device);
        self.ledger.nominee.is_some() && client.seat.zip(device) == self.ledger.nominee
    }

    /// Sends it a frame, if it is on this server.
    fn tell_nominee(&self, frame: ToReplica, room: &mut Context<'_>) {
        let notice = Notice::Relay(frame);
        let nominee = room.clients.iter_mut().filter(|it| self.is_nominee(it));
        nominee.for_each(|client| client.send(&notice));
    }

    fn propose(&self, proposal: Proposal, room: &mut Context<'_>) {
        let proposal = proposal.stamped(&room.lobby.key());
        self.tell_nominee(ToReplica::Propose(proposal), room);
    }

    /// Its own reply to the leader's entries.
    fn holds(&self) -> ToReplica {
        ToReplica::Holds {
            from: None,
            term: self.ledger.term,
            length: self.ledger.entries.len(),
        }
    }

    fn has_nominee(&self, now: Duration) -> bool {
        let is_heard = self.led_at.is_some_and(|at| now < at + SILENCE);
        self.ledger.nominee.is_some() && is_heard && !self.is_deposed
    }

    /// A vote for the next voter after the last nominee that has the whole log, if a majority is awake.
    fn nomination(&self) -> Option<Stored> {
        let Ledger {
            voters, nominee, ..
        } = self.ledger;
        let awake = set_of(self.sightings.iter().map(|it| it.seat));
        let candidates = self.sightings.iter().filter(|it| {
            set_of([it.seat]) & voters.all() != 0 && it.length == self.ledger.entries.len()
        });
        let first = nominee.map_or(0, |(seat, _)| usize::from(seat) + 1);
        let next = candidates.min_by_key(|it| (usize::from(it.seat) + SEATS - first) % SEATS)?;
        (voters.awaited(awake) == 0).then_some(Stored::Vote {
            seat: next.seat,
            device: next.device,
        })
    }

    /// It takes no one player's word for that, while others are awake.
    fn has_ended(&self, round: u32) -> bool {
        let fewest = self.sightings.iter().map(|it| it.ended).min();
        self.ledger.dealt == round && fewest == Some(round)
    }

    /// What it must store of its own accord, if anything.
    fn own_entry(&self, room: &Context<'_>) -> Option<Entry> {
        let (lobby, ledger) = (room.lobby, &self.ledger);
        if lobby.phase() == Phase::Lobby || !ledger.has_pack {
            None
        } else if ledger.voters.now == 0 {
            let present = lobby.people().filter(|&it| room.presence.is_present(it));
            let now = Voters::wanted(set_of(present), set_of(lobby.people()));
            Some(Entry::Relay(Stored::Entries {
                entries: vec![log::Entry::Voters(Voters { now, next: 0 })],
                commit: ledger.entries.len() + 1,
            }))
        } else if lobby.phase() == Phase::Playing && self.has_ended(lobby.round()) {
            Some(Entry::End)
        } else if self.has_nominee(room.now) {
            None
        } else {
            self.nomination().map(Entry::Relay)
        }
    }

    /// What the log lacks of that which only the server knows: a deal, or who has gone or come back.
    fn own_change(&self, room: &Context<'_>) -> Option<Change> {
        if room.lobby.phase() != Phase::Playing {
            None
        } else if self.ledger.dealt < room.lobby.round() {
            Some(Change::Deal {
                deal: room.lobby.deal()?.clone(),
                asks_before: self.asks_before,
            })
        } else {
            let is_away = |seat| set_of([seat]) & self.ledger.away != 0;
            let (at, act) = room.next_stand_in(room.lobby.people(), is_away)?;
            (at <= room.now).then_some(Change::Act(act))
        }
    }

    /// Sends the status, if it is due or has changed in a way that cannot wait.
    fn beat(&mut self, woke_at: Duration, room: &mut Context<'_>) {
        let ledger = &self.ledger;
        let mut awake = set_of(self.sightings.iter().map(|it| it.seat));
        // Nobody is missed before they have had time to be heard.
        if room.now < woke_at + SILENCE {
            awake |= ledger.voters.all();
        }
        let awaited = ledger.voters.awaited(awake);
        let status = Status {
            term: ledger.term,
            nominee: ledger.nominee,
            is_led: self.has_nominee(room.now) && ledger.last_term == ledger.term && awaited == 0,
            awake,
            commit: self.commit.min(ledger.entries.len()),
        };
        let is_news = (status.term, status.is_led) != (self.told.term, self.told.is_led);
        *room.is_changed |= is_news || awaited != self.awaited;
        self.awaited = awaited;
        if is_news || self.beat_at <= room.now {
            (self.told, self.beat_at, self.proposed) = (status, room.now + BEAT, None);
            let notice = Notice::Relay(ToReplica::Status(status));
            room.clients.iter_mut().for_each(|it| it.send(&notice));
        }
    }

    fn feed(&mut self, room: &mut Context<'_>) {
        let Ledger { term, nominee, .. } = self.ledger;
        for client in room.clients.iter_mut() {
            let is_nominee = self.is_nominee(client);
            let follower = self.followers.get_mut(&client.id).filter(|_| !is_nominee);
            let append =
                follower.and_then(|it| it.feed(&self.ledger.entries, term, self.commit, room.now));
            if let Some(append) = append {
                let from = nominee.map(|(seat, _)| seat);
                client.send(&Notice::Relay(ToReplica::Append { from, append }));
                client.allowance.refund(limits::MESSAGES, 1);
            }
        }
    }

    fn take(&mut self, stored: &Stored, room: &mut Context<'_>) {
        match *stored {
            Stored::Vote { seat, device } => {
                self.ledger.vote(seat, device);
                (self.led_at, self.is_deposed) = (Some(room.now), false);
            }
            Stored::Entries {
                ref entries,
                commit,
            } => {
                for entry in entries {
                    self.ledger.push(entry.clone());
                }
                self.commit = self.commit.max(commit);
                self.tell_nominee(self.holds(), room);
                for client in room.clients.iter_mut() {
                    client.allowance.refund(limits::MESSAGES, EARNED);
                }
            }
        }
    }
}

impl Table for Witness {
    fn apply(&mut self, entry: &Entry, _: u64, _: Option<ClientId>, mut room: Context<'_>) {
        match entry {
            Entry::Relay(stored) => self.take(stored, &mut room),
            Entry::Start if room.lobby.round() == 1 => {
                // People may have changed seats since they were heard.
                self.sightings.clear();
                (self.woke_at, self.beat_at) = (None, room.now);
            }
            // A game has no more asks for a seat than it has entries, so no number is used twice.
            Entry::Start => self.asks_before = self.ledger.entries.len() as u32,
            // Any later leader would commit the rest, but the players may all have gone by then.
            Entry::End => self.commit = self.ledger.entries.len(),
            _ => {}
        }
    }

    fn enter(&mut self, _: ClientId, room: Context<'_>) {
        self.beat_at = room.now;
    }

    fn leave(&mut self, client: &Client) {
        let was_nominee = self.is_nominee(client);
        let Some(Follower { device, .. }) = self.followers.remove(&client.id) else {
            return;
        };
        // It may have come back already, on another connection.
        if self.followers.values().all(|it| it.device != device) {
            (self.sightings).retain(|it| (Some(it.seat), it.device) != (client.seat, device));
            self.led_at = self.led_at.filter(|_| !was_nominee);
        }
    }

    fn receive(
        &mut self,
        client: ClientId,
        message: &Incoming,
        mut room: Context<'_>,
    ) -> Result<Option<Entry>, Error> {
        let Incoming::Command(Command::Relay(frame)) = message else {
            let why = "in a relayed room, that is for the client's own replica";
            return Err(Code::Unreadable.because(why));
        };
        Ok(self.judge(client, frame, &mut room)?.map(Entry::Relay))
    }

    fn hear(&mut self, note: &Note, mut room: Context<'_>) {
        if let Note::Relay(seat, frame) = note {
            self.hear_frame(*seat, frame, &mut room);
        }
    }

    fn run(&mut self, _fuel: u32, mut room: Context<'_>) -> Need<Entry> {
        let now = room.now;
        self.sightings.retain(|it| now < it.at + SILENCE);
        if room.clients.iter().next().is_none() {
            self.woke_at = None;
            return Need::Wait(None);
        }
        if self.woke_at.is_none() {
            self.led_at = Some(now);
        }
        let woke_at = *self.woke_at.get_or_insert(now);
        self.beat(woke_at, &mut room);
        self.feed(&mut room);
        let number = self.ledger.own_proposals;
        if self.proposed != Some(number)
            && let Some(change) = self.own_change(&room)
        {
            let proposal = Proposal {
                by: None,
                number,
                round: room.lobby.round(),
                change,
                stamp: String::new(),
            };
            self.propose(proposal, &mut room);
            self.proposed = Some(number);
        }
        self.own_entry(&room)
            .map_or(Need::Wait(Some(self.beat_at)), Need::Append)
    }

    fn describe(&self, state: &mut RoomState) {
        let leader = self.told.nominee.filter(|_| self.told.is_led);
        state.leader = leader.map(|(seat, _)| seat);
        if state.phase == Phase::Playing {
            state.awaits = seats(self.awaited).collect();
        }
    }
}
