//! The client's half of a relayed room.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use fuda_core::{Locale, Seat};
use fuda_session::protocol::Request;
use fuda_session::{Act, Status as Progress, Watcher};

use super::SILENCE;
use super::frame::{Device, Status, ToReplica, ToWitness};
use super::game::Game;
use super::log::{Change, Entry, PART_BYTES, Proposal};
use super::node::Node;
use crate::game::{act_for, describe};
use crate::limits::PACK_BYTES;
use crate::protocol::{Code, Command, Error, Incoming, Notice, Phase, RoomState};

/// The entries that are applied for each slice of fuel.
const ENTRIES_PER_SLICE: usize = 64;
/// The most requests that wait for an earlier one to be committed.
const MOST_REQUESTS: usize = 200;
/// A leader that has not logged a player's act after this long is objected to.
const PATIENCE: Duration = Duration::from_secs(10);

/// The user's act, until it is committed.
struct Pending {
    number: u64,
    round: u32,
    act: Act,
    /// Since when the present leader has had it.
    since: Duration,
}

/// Stands between a relayed room and its user, to whom it speaks as a hosted room would. It does no
/// I/O: give it what either says, [`run`](Self::run) it, and carry what it has for each. It outlasts
/// connections, and sends again whatever was lost with one.
pub struct Replica {
    /// Messages for the server. One that cannot be sent may be dropped.
    pub to_server: VecDeque<String>,
    /// Lines for the user.
    pub to_user: VecDeque<String>,
    node: Node,
    device: Device,
    language: String,
    now: Duration,
    frames: VecDeque<ToReplica>,
    /// The witness's last status, and when it came.
    status: Option<(Status, Duration)>,
    /// The server's last word on the room, and the user's.
    room: Option<RoomState>,
    shown: Option<RoomState>,
    /// The parts of a pack that the log has yet to get, and which was last sent, and when.
    upload: Vec<Entry>,
    uploaded: Option<(usize, Duration)>,
    /// How many entries have been applied, and what they came to.
    applied: usize,
    pack: Vec<u8>,
    leader: (u64, Seat),
    logged: BTreeSet<(Option<Seat>, u64)>,
    game: Option<Game>,
    ended: u32,
    /// Whether it has ever caught up. The user is not shown what came before.
    is_live: bool,
    /// The rounds whose stream and whose record the user has been given.
    watched: u32,
    recorded: u32,
    requests: VecDeque<Incoming>,
    pending: Option<Pending>,
    proposed: u32,
    /// As the leader, what waits to be logged: at most one from each sender.
    proposals: VecDeque<Proposal>,
    is_broken: bool,
}

impl Replica {
    /// `device` is drawn at random, and `language` is the tag of the user's.
    pub fn new(device: Device, language: &str) -> Self {
        Self {
            to_server: VecDeque::new(),
            to_user: VecDeque::new(),
            node: Node::new(device),
            device,
            language: language.into(),
            now: Duration::ZERO,
            frames: VecDeque::new(),
            status: None,
            room: None,
            shown: None,
            upload: Vec::new(),
            uploaded: None,
            applied: 0,
            pack: Vec::new(),
            leader: (0, 0),
            logged: BTreeSet::new(),
            game: None,
            ended: 0,
            is_live: false,
            watched: 0,
            recorded: 0,
            requests: VecDeque::new(),
            pending: None,
            proposed: 0,
            proposals: VecDeque::new(),
            is_broken: false,
        }
    }

    /// For the room's creator: puts the pack in the log. The user is shown the room once it is there.
    pub fn give_pack(&mut self, pack: &[u8]) -> Result<(), Error> {
        let refuse = |why: String| Err(Code::BadPack.because(why).fatal());
        if pack.len() > PACK_BYTES {
            let limit = PACK_BYTES >> 20;
            return refuse(format!("a relayed room's pack has at most {limit} MiB"));
        }
        if let Err(error) = fuda_core::Rules::load(pack) {
            return refuse(error.to_string());
        }
        let count = pack.len().div_ceil(PART_BYTES);
        let entry = |(number, part)| Entry::Pack {
            part: BASE64_STANDARD.encode(part),
            is_last: number == count,
        };
        self.upload = (1..).zip(pack.chunks(PART_BYTES)).map(entry).collect();
        Ok(())
    }

    /// Takes one message from the server.
    pub fn receive(&mut self, message: &str) {
        for line in message.lines() {
            match Notice::from_json(line) {
                Ok(Notice::Relay(frame)) => self.frames.push_back(frame),
                // Even if it is as before, it tells the user that a new connection works.
                Ok(Notice::Room(room)) => (self.room, self.shown) = (Some(*room), None),
                _ => self.to_user.push_back(line.into()),
            }
        }
    }

    /// Takes one command or request from the user.
    pub fn send(&mut self, text: &str) {
        match Incoming::read(text) {
            Ok(Incoming::Request(Ok(Request::Quit))) => self.to_server.push_back(text.into()),
            Ok(own @ (Incoming::Request(_) | Incoming::Command(Command::Decline))) => {
                match self.requests.len() < MOST_REQUESTS {
                    true => self.requests.push_back(own),
                    false => self.fail(Code::TooFast.because("too many requests are waiting")),
                }
            }
            _ => self.to_server.push_back(text.into()),
        }
    }

    /// Does a slice of work, and says when to run it again if nothing comes first. That is `now`
    /// while it is busy.
    pub fn run(&mut self, now: Duration, fuel: u32) -> Option<Duration> {
        if self.is_broken {
            self.frames.clear();
            return None;
        }
        self.keep_time(now);
        while let Some(frame) = self.frames.pop_front() {
            self.hear(frame);
        }
        self.upload();
        let is_behind = self.apply_committed(fuel);
        let is_busy = is_behind || self.serve_user() | self.play(fuel);
        self.show();
        if !is_behind && self.node.is_leader() {
            self.lead();
        }
        self.node.flush(self.ended);
        let frames = self.node.outbox.drain(..);
        (self.to_server).extend(frames.map(|frame| Command::Relay(frame).to_json()));
        let has_clock = self.node.is_leader() && self.node.log().len() == self.applied;
        let timer = self.game.as_ref().and_then(|it| it.session().next_timer());
        let timer = timer.filter(|_| has_clock && self.led_until() > now);
        is_busy.then_some(now).or(timer.map(|it| now + it))
    }

    fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.you
    }

    fn tell(&mut self, notice: &Notice) {
        self.to_user.push_back(notice.to_json());
    }

    fn fail(&mut self, error: Error) {
        self.is_broken |= error.fatal;
        self.tell(&Notice::Error(error));
    }

    /// Until when the room is known to have a leader and a majority.
    fn led_until(&self) -> Duration {
        let led = self.status.filter(|(status, _)| status.is_led);
        led.map_or(Duration::ZERO, |(_, at)| at + SILENCE)
    }

    /// A player's clock stands still while they could not answer.
    fn keep_time(&mut self, now: Duration) {
        let passed = now.min(self.led_until()).saturating_sub(self.now);
        if let Some(game) = &mut self.game {
            game.with(|session| session.pass_time(passed));
        }
        self.now = now;
    }

    fn hear(&mut self, frame: ToReplica) {
        match frame {
            ToReplica::Propose(proposal) if !self.logged.contains(&proposal.id()) => {
                match self.proposals.iter_mut().find(|it| it.by == proposal.by) {
                    Some(earlier) => *earlier = proposal,
                    None => self.proposals.push_back(proposal),
                }
            }
            ToReplica::Status(status) => {
                let was_led = self.led_until() > self.now && status.term == self.node.term();
                self.status = Some((status, self.now));
                self.node.receive(frame);
                match &mut self.pending {
                    Some(pending) if !was_led => pending.since = self.now,
                    Some(pending) if self.now > pending.since + PATIENCE => self.object(),
                    _ => {}
                }
                self.propose();
            }
            frame => self.node.receive(frame),
        }
    }

    fn object(&mut self) {
        let term = self.node.term();
        self.node.outbox.push_back(ToWitness::Object { term });
    }

    fn propose(&mut self) {
        let frame = self.pending.as_ref().map(|it| ToWitness::Propose {
            number: it.number,
            round: it.round,
            act: it.act.clone(),
        });
        self.node.outbox.extend(frame);
    }

    fn upload(&mut self) {
        let after = self.node.log().len();
        let is_due =
            (self.uploaded).is_none_or(|(last, at)| last < after || self.now > at + SILENCE);
        match self.upload.get(after) {
            Some(entry) if is_due && self.status.is_some() => {
                let entry = entry.clone();
                self.node
                    .outbox
                    .push_back(ToWitness::Upload { after, entry });
                self.uploaded = Some((after, self.now));
            }
            Some(_) => {}
            None => self.upload = Vec::new(),
        }
    }

    /// Says whether more is to be done before the game is as the log has it.
    fn apply_committed(&mut self, fuel: u32) -> bool {
        for _ in 0..ENTRIES_PER_SLICE {
            if let Some(game) = self.game.as_mut().filter(|it| it.session().is_running()) {
                // The stream tells of a fault.
                _ = game.with(|session| session.settle(fuel));
                if game.session().is_running() {
                    return true;
                }
            }
            let entry = self.node.log()[..self.node.commit()].get(self.applied);
            let Some(entry) = entry.filter(|it| self.can_apply(it)).cloned() else {
                let commit = self.status.map(|(status, _)| status.commit);
                self.is_live |= commit.is_some_and(|commit| self.applied >= commit);
                return false;
            };
            self.applied += 1;
            self.apply(entry);
            // A deal is seen from its first card.
            self.watch();
        }
        true
    }

    /// A deal needs the plan and the seats, which are settled once the room has left its lobby.
    fn can_apply(&self, entry: &Entry) -> bool {
        let has_started = self
            .room
            .as_ref()
            .is_some_and(|it| it.phase != Phase::Lobby);
        !self.is_broken && (has_started || !matches!(entry, Entry::Proposed { .. }))
    }

    fn apply(&mut self, entry: Entry) {
        let own_hash = self.game.as_ref().map_or(0, Game::hash);
        let (hash, verdict) = match entry {
            Entry::Pack { part, .. } => {
                // The pack's own check finds a part that is missing.
                _ = BASE64_STANDARD.decode_vec(part, &mut self.pack);
                return;
            }
            Entry::Voters(_) => return,
            Entry::Term { term, leader } => return self.leader = (term, leader),
            Entry::Proposed { proposal, hash } => {
                self.apply_proposal(&proposal);
                (hash, Ok(()))
            }
            Entry::Automatic { act, hash } => match &mut self.game {
                Some(game) => (hash, game.apply_automatic(&act)),
                None => (hash, Err("it answered before the deal".into())),
            },
        };
        let differs = (hash != own_hash).then(|| "its game differs from this one".into());
        if let Some(why) = verdict.err().or(differs) {
            let (term, seat) = self.leader;
            let why = format!("the leader, in seat {seat}, is wrong: {why}");
            self.fail(Code::WrongLeader.because(why));
            self.node.outbox.push_back(ToWitness::Object { term });
        }
    }

    /// One that has come too late changes nothing, and that is no fault of the leader's.
    fn apply_proposal(&mut self, proposal: &Proposal) {
        self.logged.insert(proposal.id());
        let (seat, round) = (self.seat(), proposal.round);
        let own = (self.pending).take_if(|it| proposal.id() == (seat, it.number));
        match (&proposal.change, &mut self.game, &self.room) {
            (Change::Deal { deal, asks_before }, _, Some(room)) => {
                match Game::start(self.pack.clone(), room, round, deal, *asks_before) {
                    Ok(game) => {
                        self.ended = self.game.as_ref().map_or(0, |last| last.round);
                        self.show();
                        self.game = Some(game);
                    }
                    Err(error) => self.fail(error),
                }
            }
            (Change::Act(act), Some(game), _) if game.round == round => {
                match (game.with(|session| session.apply(act)), act) {
                    _ if own.is_none() => {}
                    (Ok(()), &Act::Answer { ask, .. }) => {
                        self.forward();
                        self.tell(&Notice::Stored { ask });
                    }
                    (Ok(()), _) => {}
                    (Err(refused), _) => {
                        let asks_again = matches!(act, Act::Answer { .. });
                        game.with(|session| session.refuse(seat.into(), &refused, asks_again));
                    }
                }
            }
            _ => {}
        }
    }

    /// Opens the user's stream, if there is a new game to be seen.
    fn watch(&mut self) {
        let (seat, language) = (self.seat(), &self.language);
        let game = self.game.as_mut().filter(|it| it.round != self.watched);
        if let Some(game) = game.filter(|_| self.is_live) {
            self.watched = game.round;
            game.with(|session| {
                let locale = Locale::choose(session.game().rules(), language);
                // A room has no seat that its game lacks.
                _ = session.watch(seat, locale);
            });
        }
    }

    /// Takes the user's next request, once the last is done with. Says whether another waits.
    fn serve_user(&mut self) -> bool {
        self.watch();
        let is_in_lobby = self
            .room
            .as_ref()
            .is_some_and(|it| it.phase == Phase::Lobby);
        let is_ready = self.pending.is_none() && (is_in_lobby || self.watched > 0);
        let Some(request) = is_ready.then(|| self.requests.pop_front()).flatten() else {
            return false;
        };
        let from = Watcher::from(self.seat());
        let act = match &mut self.game {
            Some(game) => game.with(|session| act_for(session, from, &request)),
            None => Err(Code::WrongPhase.because("the game has not started")),
        };
        match act {
            Ok(Some(act)) => {
                self.proposed += 1;
                self.pending = Some(Pending {
                    number: u64::from(self.device) << 32 | u64::from(self.proposed),
                    round: self.watched,
                    act,
                    since: self.now,
                });
                self.propose();
            }
            Ok(None) => {}
            Err(error) => self.fail(error),
        }
        !self.requests.is_empty()
    }

    /// Lets hints think, and as the leader bots too. Says whether they need more fuel.
    fn play(&mut self, fuel: u32) -> bool {
        let (Some(game), is_leader) = (&mut self.game, self.node.is_leader()) else {
            return false;
        };
        let progress = game.with(|session| match is_leader {
            true => session.run(fuel),
            false => session.settle(fuel),
        });
        if matches!(progress, Ok(Progress::Over) | Err(_)) {
            self.ended = game.round;
        }
        progress == Ok(Progress::Busy)
    }

    /// Adds one entry at a time, so that each is made from the game that it will be applied to.
    fn lead(&mut self) {
        let awake = self.status.map_or(0, |(status, _)| status.awake);
        if self.applied < self.node.log().len() || self.node.enlist(awake) {
            return;
        }
        self.proposals.retain(|it| !self.logged.contains(&it.id()));
        let hash = || self.game.as_ref().map_or(0, Game::hash);
        let automatic = self.game.as_ref().and_then(|it| it.session().proposal());
        match (self.proposals.pop_front(), automatic.cloned()) {
            (Some(proposal), _) => self.node.append(Entry::Proposed {
                proposal,
                hash: hash(),
            }),
            (None, Some(act)) => self.node.append(Entry::Automatic { act, hash: hash() }),
            (None, None) => {}
        }
    }

    /// Moves what waits in the stream to the user, after any news of the room.
    fn forward(&mut self) {
        if let Some(mut room) = self.room.clone().filter(|_| self.upload.is_empty()) {
            if let Some(game) = self.game.as_ref().filter(|it| it.round == room.round) {
                describe(game.session(), &mut room);
            }
            if self.shown.as_ref() != Some(&room) {
                self.tell(&Notice::Room(Box::new(room.clone())));
                self.shown = Some(room);
            }
        }
        let seat = self.seat();
        if let Some(game) = &mut self.game {
            let messages = std::iter::from_fn(|| game.with(|session| session.poll(seat)));
            self.to_user.extend(messages.map(|it| it.to_json()));
        }
    }

    fn show(&mut self) {
        self.forward();
        let is_due = self.ended == self.watched && self.recorded < self.ended;
        if let Some(record) = self.game.as_ref().filter(|_| is_due).map(Game::record) {
            self.recorded = self.ended;
            self.tell(&record);
        }
    }
}
