//! The room, and the order in which it does things.
//!
//! Entries of the log come first, then inputs in the order of their arrival, and last what the room
//! does by itself. An input that changes the room stays at the head of its queue while its entry is
//! being appended, so that it can be judged again if another server's entry gets in first.

mod commands;

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use fuda_core::Rules;
use fuda_session::Act;
use fuda_session::protocol::Request;

use crate::clients::{Client, ClientId, Clients, Note, Output};
use crate::hosted::Hosted;
use crate::log::{self, Entry, Member, Opening};
use crate::presence::{Here, Presence};
use crate::protocol::{Code, Error, Hello, Incoming, Kind, Notice, Phase, RoomState};
use crate::relay::Witness;
use crate::table::{Context, Need, Table};
use crate::{Lobby, limits};

/// How long a room waits before it again tries to store something of its own.
const RETRY: Duration = Duration::from_secs(1);
/// The entries that are applied for each slice of fuel, as when a room is opened.
const ENTRIES_PER_SLICE: usize = 64;
/// From this size of its log on, it is long work to give a client a room's record.
const LONG_LOG_BYTES: usize = 1 << 18;
/// The messages that a stored answer earns, so that no limit slows a program that plays properly.
const EARNED: u32 = 4;

/// What a server settles for all of its rooms.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// How long the others wait for someone who is not connected.
    pub patience: Duration,
    /// A number that no other server has, if others share the rooms.
    pub server: Option<u64>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            patience: Duration::from_secs(30),
            server: None,
        }
    }
}

enum Input {
    Join(Client),
    /// With whether it has been counted against the client's rate.
    Message(ClientId, Result<Incoming, Error>, bool),
    Leave(ClientId),
    Note(Note),
}

/// One room on one server. See [the crate's page](crate).
pub struct Room<'r> {
    id: String,
    rules: Option<&'r Rules<'r>>,
    lobby: Lobby,
    table: Box<dyn Table + 'r>,
    clients: Clients,
    presence: Presence,
    now: Duration,
    /// The entries and the bytes in the log, with those that have yet to be applied.
    length: u64,
    bytes: usize,
    /// Each with its position, and the client that it came from.
    unapplied: VecDeque<(u64, Entry, Option<ClientId>)>,
    inputs: VecDeque<Input>,
    /// The entry that is being appended, its bytes, and whether it is for the first input.
    appending: Option<(Entry, usize, bool)>,
    /// Until when it appends nothing of its own.
    retry_at: Duration,
    /// Whether the `room` may differ from the one that clients have.
    is_changed: bool,
}

/// The table and its context, which are borrowed apart.
macro_rules! context {
    ($room:ident) => {
        Context {
            lobby: &$room.lobby,
            presence: &$room.presence,
            clients: &mut $room.clients,
            now: $room.now,
            is_changed: &mut $room.is_changed,
        }
    };
}
use context;

impl<'r> Room<'r> {
    /// A room whose log has only its opening. A hosted one needs the `rules` that this names.
    pub fn open(
        id: &str,
        opening: Opening,
        rules: Option<&'r Rules<'r>>,
        config: Config,
    ) -> Result<Self, Error> {
        let rules = rules.filter(|&it| opening.pack == Some(log::pack_name(it)));
        let table: Box<dyn Table> = match (opening.kind, rules) {
            (Kind::Hosted, Some(rules)) => Box::new(Hosted::new(rules)),
            (Kind::Relayed, _) => Box::new(Witness::new(config)),
            _ => {
                let why = "this server cannot run the room's rules";
                return Err(Code::Unavailable.because(why).fatal());
            }
        };
        Ok(Self {
            id: id.into(),
            rules,
            lobby: Lobby::new(opening, rules),
            table,
            clients: Clients::default(),
            presence: Presence::new(config),
            now: Duration::ZERO,
            length: 1,
            bytes: 0,
            unapplied: VecDeque::new(),
            inputs: VecDeque::new(),
            appending: None,
            retry_at: Duration::ZERO,
            is_changed: false,
        })
    }

    /// How many entries its log has, which is the position of the next.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Who sits where, and how far they have got.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// How many inputs wait. A driver bounds its memory by not reading more while many do.
    pub fn backlog(&self) -> usize {
        self.inputs.len()
    }

    /// Lets a client in, or turns it away. `link` is the room's, as seen from where the client is.
    pub fn join(&mut self, id: ClientId, hello: Hello, link: String) {
        match hello.check() {
            Ok(()) => {
                let client = Client::new(id, Member::of(&hello.token), hello.language, link);
                self.inputs.push_back(Input::Join(client));
            }
            Err(error) => _ = self.clients.close(id, Some(error)),
        }
    }

    /// Takes any later message of a client's.
    pub fn receive(&mut self, client: ClientId, text: &str) {
        (self.inputs).push_back(Input::Message(client, Incoming::read(text), false));
    }

    /// A client's connection has ended.
    pub fn leave(&mut self, client: ClientId) {
        self.inputs.push_back(Input::Leave(client));
    }

    /// Takes another server's [note](Output::Note).
    pub fn hear(&mut self, note: &[u8]) {
        (self.inputs).extend(serde_json::from_slice(note).map(Input::Note));
    }

    /// Takes the log's next entry: one that was there before, or that another server has appended.
    /// Any append that was [needed](Need::Append) is then called off. After an error, drop the room.
    pub fn apply(&mut self, entry: &[u8]) -> Result<(), Error> {
        self.appending = None;
        self.push(Entry::read(entry)?, entry.len(), None);
        Ok(())
    }

    /// The entry that was [needed](Need::Append) is now in the log for good.
    pub fn stored(&mut self) {
        if let Some((entry, bytes, is_for_input)) = self.appending.take() {
            let by = self.finish_input(is_for_input);
            self.push(entry, bytes, by);
        }
    }

    /// It could not be stored. If it turns up in the log after all, [`apply`](Self::apply) it.
    pub fn not_stored(&mut self) {
        let why = "the server could not store that, so nothing has changed; try again";
        self.give_up(Code::NotStored.because(why));
    }

    /// The next thing for the driver to do. Take them all after each [`run`](Self::run).
    pub fn poll(&mut self) -> Option<Output> {
        self.clients.poll()
    }

    /// Whether the next [`run`](Self::run) may replay or copy a whole game, which fuel does not bound. A
    /// driver that has other rooms then runs it where they need not wait.
    pub fn may_run_long(&self) -> bool {
        let mut entries = self.unapplied.iter().take(ENTRIES_PER_SLICE);
        let is_long = match self.inputs.front() {
            Some(Input::Message(_, Ok(Incoming::Request(Ok(request))), _)) => {
                matches!(request, Request::Undo | Request::Step(_))
            }
            Some(Input::Join(_)) => self.bytes > LONG_LOG_BYTES,
            _ => false,
        };
        let is_hosted = self.lobby.kind() == Kind::Hosted;
        is_hosted
            && (is_long || entries.any(|(_, it, _)| matches!(it, Entry::Act(Act::Undo { .. }))))
    }

    /// Does a slice of work, of about `fuel` events or imagined decisions. `now` never goes back.
    ///
    /// An append is at [`length`](Self::length), and must be followed by [`stored`](Self::stored),
    /// [`not_stored`](Self::not_stored) or [`apply`](Self::apply) before the next call.
    pub fn run(&mut self, now: Duration, fuel: u32) -> Need {
        self.now = now;
        let need = self.work(fuel);
        self.announce();
        let (entry, is_for_input) = match need {
            Need::Fuel => return Need::Fuel,
            Need::Append((_, false)) if now < self.retry_at => {
                return self.wait(Some(self.retry_at));
            }
            Need::Append(wanted) => wanted,
            Need::Wait(until) => return self.wait(until),
        };
        let bytes = entry.write();
        let limit = match self.lobby.kind() {
            Kind::Hosted => limits::LOG_BYTES,
            Kind::Relayed => limits::RELAYED_LOG_BYTES,
        };
        // A game that has ended can always say so.
        let is_too_long = self.bytes + bytes.len() > limit && entry != Entry::End;
        self.appending = Some((entry, bytes.len(), is_for_input));
        if is_too_long {
            let limit = limit >> 20;
            let why = format!("the room has reached the limit of {limit} MiB; make another");
            self.give_up(Code::TooLong.because(why));
            return Need::Fuel;
        }
        Need::Append(bytes)
    }

    fn wait(&self, until: Option<Duration>) -> Need {
        Need::Wait(until.into_iter().chain(self.presence.deadline()).min())
    }

    /// An entry comes with whether it is for the first input.
    fn work(&mut self, fuel: u32) -> Need<(Entry, bool)> {
        self.is_changed |= self.presence.update(&mut self.clients, self.now);
        for _ in 0..ENTRIES_PER_SLICE {
            if !self.table.is_ready() {
                self.table.run(fuel, context!(self));
            }
            if !self.table.is_ready() {
                return Need::Fuel;
            }
            match self.unapplied.pop_front() {
                Some((position, entry, by)) => self.apply_now(&entry, position, by),
                None => return self.go_on(fuel),
            }
        }
        Need::Fuel
    }

    /// Takes one input, and then lets the room act, so that no stream of inputs can hold up a clock.
    fn go_on(&mut self, fuel: u32) -> Need<(Entry, bool)> {
        if let Some(entry) = self.inputs.pop_front().and_then(|it| self.take(it)) {
            return Need::Append((entry, true));
        }
        let start_at = self.start_at();
        if start_at.is_some_and(|at| at <= self.now) && self.inputs.is_empty() {
            return Need::Append((Entry::Start, false));
        }
        let is_blocked = self.now < self.retry_at;
        match self.table.run(fuel, context!(self)) {
            Need::Append(entry) if !is_blocked || self.inputs.is_empty() => {
                Need::Append((entry, false))
            }
            Need::Wait(at) if self.inputs.is_empty() => {
                Need::Wait(at.into_iter().chain(start_at).min())
            }
            _ => Need::Fuel,
        }
    }

    /// Deals with an input, or else puts it back and returns the entry that it needs.
    fn take(&mut self, input: Input) -> Option<Entry> {
        match input {
            Input::Join(client) => self.admit(client),
            Input::Leave(client) => self.close(client, None),
            Input::Note(Note::Here(server, here)) => {
                self.presence.hear(server, here, self.now);
                self.count_heads();
            }
            Input::Note(note) => self.table.hear(&note, context!(self)),
            Input::Message(client, message, is_counted) => {
                match self.judge(client, &message, is_counted) {
                    Ok(None) => {}
                    Ok(Some(entry)) => {
                        (self.inputs).push_front(Input::Message(client, message, true));
                        return Some(entry);
                    }
                    Err(error) => self.clients.send(client, &Notice::Error(error)),
                }
            }
        }
        None
    }

    fn finish_input(&mut self, is_for_input: bool) -> Option<ClientId> {
        match is_for_input.then(|| self.inputs.pop_front())? {
            Some(Input::Message(client, ..)) => Some(client),
            _ => None,
        }
    }

    /// The entry of [`Need::Append`] will not be stored, for this reason.
    pub fn give_up(&mut self, error: Error) {
        let Some((_, _, is_for_input)) = self.appending.take() else {
            return;
        };
        match self.finish_input(is_for_input) {
            Some(client) => {
                self.clients.send(client, &Notice::Error(error));
                self.table.not_stored(client, context!(self));
            }
            None => self.retry_at = self.now + RETRY,
        }
    }

    fn push(&mut self, entry: Entry, bytes: usize, by: Option<ClientId>) {
        let (position, is_empty) = (self.length, self.clients.iter().next().is_none());
        (self.length, self.bytes) = (position + 1, self.bytes + bytes);
        // A plan takes many times its bytes once it is read, so a long lobby must not wait as a whole.
        let is_in_lobby = self.lobby.phase() == Phase::Lobby && entry != Entry::Start;
        if is_empty && is_in_lobby && self.unapplied.is_empty() {
            return self.apply_now(&entry, position, by);
        }
        // Nobody will be shown a game that another has followed, so it need not be replayed.
        if entry == Entry::Start && is_empty {
            (self.unapplied).retain(|(_, earlier, _)| !matches!(earlier, Entry::Act(_)));
        }
        self.unapplied.push_back((position, entry, by));
    }

    fn apply_now(&mut self, entry: &Entry, position: u64, by: Option<ClientId>) {
        if let Err(error) = self.lobby.apply(entry) {
            return (self.clients)
                .report(format!("entry {position} of the log is refused: {error}"));
        }
        match *entry {
            Entry::Act(Act::Back { seat }) => self.presence.excuse(seat, self.now),
            Entry::Act(Act::Answer { .. }) => {
                if let Some(client) = by.and_then(|it| self.clients.get(it)) {
                    client.allowance.refund(limits::MESSAGES, EARNED);
                }
            }
            Entry::Sit { .. } | Entry::Stand { .. } | Entry::Plan(_) => {
                for client in self.clients.iter_mut() {
                    client.seat = self.lobby.seat_of(&client.member);
                }
                self.is_changed = true;
                self.count_heads();
            }
            Entry::Rematch { .. } | Entry::End => self.is_changed = true,
            // Clients hear of a new game before its stream begins.
            Entry::Start => {
                self.is_changed = true;
                self.announce();
            }
            _ => {}
        }
        self.table.apply(entry, position, by, context!(self));
        if self.unapplied.is_empty() {
            self.unapplied.shrink_to(4);
        }
    }

    /// When a game starts by itself, as things stand.
    fn start_at(&self) -> Option<Duration> {
        let lobby = &self.lobby;
        match lobby.phase() {
            Phase::Lobby if lobby.plan().start_when_full && lobby.open_seats().next().is_none() => {
                Some(self.now)
            }
            Phase::Over if lobby.people().any(|seat| lobby.wants_rematch(seat)) => {
                let mut awaited = lobby.people().filter(|&seat| !lobby.wants_rematch(seat));
                awaited.try_fold(self.now, |at, seat| {
                    Some(at.max(self.presence.gone_at(seat)?))
                })
            }
            _ => None,
        }
    }

    fn admit(&mut self, mut client: Client) {
        client.seat = self.lobby.seat_of(&client.member);
        let namesakes = self.clients.iter().filter(|it| it.member == client.member);
        let namesakes = Vec::from_iter(namesakes.map(|it| it.id));
        let spectators = self.clients.iter().filter(|it| it.seat.is_none()).count();
        let is_known = client.seat.is_some() || self.lobby.is_creator(&client.member);
        if namesakes.len() >= limits::CLIENTS_PER_TOKEN {
            let replaced = Code::Replaced.because("this seat has been opened somewhere else");
            self.close(namesakes[0], Some(replaced.fatal()));
        } else if !is_known && spectators >= limits::SPECTATORS {
            let why = format!(
                "the room has its limit of {} spectators",
                limits::SPECTATORS
            );
            let error = Code::RoomFull.because(why).fatal();
            self.clients.close(client.id, Some(error));
            return;
        }
        let id = client.id;
        self.clients.add(client);
        self.count_heads();
        self.is_changed = true;
        self.announce();
        self.table.enter(id, context!(self));
    }

    fn close(&mut self, client: ClientId, why: Option<Error>) {
        if self.clients.get(client).is_some()
            && let Some(client) = self.clients.close(client, why)
        {
            self.table.leave(&client);
            self.count_heads();
        }
    }

    fn count_heads(&mut self) {
        let mut here = Here::default();
        for client in self.clients.iter() {
            here.creator |= self.lobby.is_creator(&client.member);
            match client.seat {
                Some(seat) => here.seats |= 1 << seat,
                None => here.spectators += 1,
            }
        }
        self.presence.set_own(here, self.now);
        self.is_changed |= self.presence.update(&mut self.clients, self.now);
    }

    /// The creator is the host, or while they are absent the first in a seat who is not.
    fn is_host(&self, client: &Client) -> bool {
        let first = self.lobby.people().find(|&it| self.presence.is_present(it));
        let stands_in = !self.presence.all().creator && first.is_some() && client.seat == first;
        stands_in || self.lobby.is_creator(&client.member)
    }

    /// Sends the `room` to each client for which it has changed.
    fn announce(&mut self) {
        if !std::mem::take(&mut self.is_changed) || self.clients.iter().next().is_none() {
            return;
        }
        let mut shared = self.state();
        self.table.describe(&mut shared);
        let hosts = Vec::from_iter(self.clients.iter().map(|it| self.is_host(it)));
        for (client, is_host) in self.clients.iter_mut().zip(hosts) {
            let notice = Notice::Room(Box::new(RoomState {
                link: client.link.clone(),
                you: client.seat,
                is_host,
                ..shared.clone()
            }));
            let told = BuildHasherDefault::<DefaultHasher>::new().hash_one(notice.to_json());
            if client.told.replace(told) != Some(told) {
                client.send(&notice);
            }
        }
    }

    /// What is the same for all clients.
    fn state(&self) -> RoomState {
        let mut seats = self.lobby.seat_states();
        for (seat, shown) in (0..).zip(&mut seats) {
            shown.present = shown.taken && self.presence.is_present(seat);
        }
        RoomState {
            id: self.id.clone(),
            link: String::new(),
            kind: self.lobby.kind(),
            game: self.lobby.game().into(),
            phase: self.lobby.phase(),
            round: self.lobby.round(),
            plan: self.lobby.plan().clone(),
            seats,
            spectators: self.presence.all().spectators,
            you: None,
            is_host: false,
            commitment: self.lobby.commitment(),
            undo: None,
            leader: None,
            awaits: Vec::new(),
        }
    }
}
