//! What the witness makes of a replica's frame.
//!
//! The server that a frame comes to checks it, and stores what it adds to the log. Every server of the
//! room then *hears* it, with its sender's seat, and passes it on to any client that it concerns.

use fuda_core::Seat;
use fuda_session::Act;

use super::{Sighting, Stored, Witness, send};
use crate::clients::{ClientId, Note};
use crate::limits::ACT_BYTES;
use crate::protocol::{Code, Error};
use crate::relay::follower::Follower;
use crate::relay::frame::{Append, ToReplica, ToWitness};
use crate::relay::log::{Change, Proposal, set_of};
use crate::table::Context;

/// The most devices of one seat that are remembered.
const SIGHTINGS: usize = 8;

/// Whether a person in this seat could do that.
fn is_own(act: &Act, own: Seat) -> bool {
    match *act {
        Act::Answer {
            seat,
            ref line,
            timed_out,
            ..
        } => seat == own && !timed_out && line.len() <= ACT_BYTES,
        Act::Resign { seat } | Act::Undo { seat, .. } | Act::Decline { seat } => seat == own,
        _ => false,
    }
}

impl Witness {
    /// A frame that is merely late is dropped in silence, and one that no replica would send is refused.
    pub(super) fn judge(
        &mut self,
        id: ClientId,
        frame: &ToWitness,
        room: &mut Context<'_>,
    ) -> Result<Option<Stored>, Error> {
        let Some(client) = room.clients.get(id) else {
            return Ok(None);
        };
        let (seat, is_creator) = (client.seat, room.lobby.is_creator(&client.member));
        let device = self.followers.get(&id).map(|it| it.device);
        let is_nominee = self.ledger.nominee.is_some() && seat.zip(device) == self.ledger.nominee;
        let (term, length) = (self.ledger.term, self.ledger.entries.len());
        match frame {
            ToWitness::Upload { .. } if !is_creator => {
                return Err(Code::NotHost.because("only the room's creator gives its pack"));
            }
            ToWitness::Upload { after, .. } if *after != length || self.ledger.has_pack => {
                return Ok(None);
            }
            ToWitness::Upload { entry, .. } => {
                let checked = self.ledger.check_part(entry);
                checked.map_err(|why| Code::BadPack.because(why))?;
                let (entries, commit) = (vec![entry.clone()], length + 1);
                return Ok(Some(Stored::Entries { entries, commit }));
            }
            &ToWitness::Holds {
                device,
                length: held,
                ..
            } => {
                let follower = self.followers.entry(id).or_insert(Follower::new(device));
                if follower.device != device {
                    return Err(Code::Unreadable.because("a new replica needs a new connection"));
                }
                // It has come from a server that is ahead of this one.
                if held > length {
                    return Ok(None);
                }
                follower.hear(held, room.now);
            }
            ToWitness::RequestVote { .. } | ToWitness::Append(_) if !is_nominee => {
                return Ok(None);
            }
            ToWitness::Append(append) if append.term != term => return Ok(None),
            ToWitness::Append(append) => return self.append(id, append, room),
            ToWitness::Propose { act, .. } if !seat.is_some_and(|it| is_own(act, it)) => {
                return Err(Code::NotSeated.because("a player acts only for their own seat"));
            }
            _ => {}
        }
        self.spread(seat, frame.clone(), room);
        Ok(None)
    }

    fn append(
        &mut self,
        id: ClientId,
        append: &Append,
        room: &mut Context<'_>,
    ) -> Result<Option<Stored>, Error> {
        let length = self.ledger.entries.len();
        let known = length.checked_sub(append.after);
        let new = known.and_then(|known| append.entries.get(known..));
        let (new, leader) = (new.unwrap_or_default(), self.ledger.nominee.map(|it| it.0));
        let people = set_of(room.lobby.people());
        if let Err(why) = self.ledger.check(new, people, &room.lobby.key()) {
            let term = append.term;
            self.spread(leader, ToWitness::Object { term }, room);
            return Err(Code::WrongLeader.because(why));
        }
        let heartbeat = Append {
            entries: Vec::new(),
            commit: append.commit.min(length),
            ..*append
        };
        self.spread(leader, ToWitness::Append(heartbeat), room);
        if !new.is_empty() {
            let (entries, commit) = (new.to_vec(), self.commit);
            return Ok(Some(Stored::Entries { entries, commit }));
        }
        // Its reply to the last entries may have been lost.
        if append.commit < length {
            send(room.clients, id, self.holds());
        }
        Ok(None)
    }

    /// A spectator has no say.
    fn spread(&mut self, seat: Option<Seat>, frame: ToWitness, room: &mut Context<'_>) {
        let Some(seat) = seat else { return };
        self.hear_frame(seat, &frame, room);
        if self.is_shared {
            room.clients.tell(&Note::Relay(seat, frame));
        }
    }

    pub(super) fn hear_frame(&mut self, seat: Seat, frame: &ToWitness, room: &mut Context<'_>) {
        let from = Some(seat);
        match *frame {
            ToWitness::Holds {
                device,
                term,
                length,
                ended,
            } => {
                self.sight(Sighting {
                    seat,
                    device,
                    length,
                    ended,
                    at: room.now,
                });
                if term == self.ledger.term {
                    self.tell_nominee(ToReplica::Holds { from, term, length }, room);
                }
            }
            ToWitness::RequestVote { term } if term == self.ledger.term => {
                self.led_at = Some(room.now);
                self.tell_nominee(ToReplica::Vote { from: None, term }, room);
                let request = ToReplica::RequestVote {
                    from: seat,
                    term,
                    length: self.ledger.entries.len(),
                    last_term: self.ledger.last_term,
                };
                let others = room
                    .clients
                    .iter()
                    .filter(|it| it.seat.is_some_and(|it| it != seat));
                for id in Vec::from_iter(others.map(|it| it.id)) {
                    send(room.clients, id, request.clone());
                }
            }
            ToWitness::Vote { term } if term == self.ledger.term => {
                self.tell_nominee(ToReplica::Vote { from, term }, room);
            }
            ToWitness::Append(ref append) if append.term == self.ledger.term => {
                self.led_at = Some(room.now);
                self.commit = self.commit.max(append.commit);
            }
            ToWitness::Propose {
                number,
                round,
                ref act,
            } => {
                let proposal = Proposal {
                    by: from,
                    number,
                    round,
                    change: Change::Act(act.clone()),
                    stamp: String::new(),
                };
                self.propose(proposal, room);
            }
            ToWitness::Object { term } if term == self.ledger.term => self.is_deposed = true,
            _ => {}
        }
    }

    fn sight(&mut self, sighting: Sighting) {
        let Sighting { seat, device, .. } = sighting;
        (self.sightings).retain(|it| (it.seat, it.device) != (seat, device));
        if self.sightings.iter().filter(|it| it.seat == seat).count() < SIGHTINGS {
            self.sightings.push(sighting);
        }
    }
}
