//! Servers, a store, players' devices and the network between them, on one simulated clock.
//!
//! The rooms and the clients are the real ones. Only their drivers are stood in for, here.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::{Rng, Rules};
use fuda_online::log::Opening;
use fuda_online::protocol::{Command, Incoming, Kind, Plan};
use fuda_online::{Config, Need, Output, Room};

use crate::player::Player;

pub static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| fuda_invariants::compiled(include_str!("numbers.fuda")));
static RULES: LazyLock<Rules<'static>> = LazyLock::new(|| Rules::load(&PACK).unwrap());

const FUEL: u32 = 1000;
pub const PATIENCE: Time = 6000;

/// Milliseconds.
pub type Time = u64;

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.0.next_u64() % limit
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    pub fn percent(&mut self, chance: u64) -> bool {
        chance > 0 && self.below(100) < chance
    }
}

/// How badly messages and writes fare. Chances are in percent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub drop: u64,
    pub repeat: u64,
    pub longest_delay: Time,
    pub failed_write: u64,
}

/// A fault put in on purpose, to show that the checks find it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Planted {
    /// The store acknowledges its last entries before they are on the disk.
    ForgetfulStore,
    /// The store lets the second of two servers write over the first's entry.
    LastWriterWins,
}

/// What befalls one part, or what it does next.
#[derive(Clone, Debug)]
pub enum Event {
    ToServer(usize, String),
    ToPlayer(usize, String),
    /// One end of a connection learns that it has ended.
    ServerHangsUp(usize),
    PlayerHangsUp(usize),
    Note(usize, Vec<u8>),
    /// A server learns that the log has grown.
    Grown(usize),
    /// An append of a server's reaches the store, and then its result the server, in one of its lives.
    Write(usize, u32, usize, Vec<u8>),
    Written(usize, u32, Option<bool>),
    RunServer(usize),
    RunPlayer(usize),
    Connect(usize),
    /// The faults, each for so long.
    Crash(usize, Time),
    Reload(usize, Time),
    Cut(usize, Time),
    Isolate(usize, Time),
    Disconnect(usize),
    /// The faults end.
    Heal,
}

#[derive(Default)]
struct Server {
    room: Option<Room<'static>>,
    life: u32,
    down_until: Time,
    /// Until when it can reach neither the store nor the other servers.
    isolated_until: Time,
    is_appending: bool,
    run_at: Option<Time>,
}

struct Connection {
    player: usize,
    server: usize,
    /// Whether the server has let it into the room, and whether it has since let it go.
    has_joined: bool,
    is_closed: bool,
    /// Whether it has lost a message. A real one would then end, sooner or later.
    is_damaged: bool,
    /// When the last message arrives, at the server and at the player: a connection keeps its order.
    last: [Time; 2],
}

pub struct World {
    pub now: Time,
    pub dice: Dice,
    pub weather: Weather,
    pub planted: Option<Planted>,
    pub players: Vec<Player>,
    /// The room's log, in the store.
    pub log: Vec<Vec<u8>>,
    /// What the servers have told their operator.
    pub faults: Vec<String>,
    pub kind: Kind,
    pub plan: Plan,
    servers: Vec<Server>,
    connections: Vec<Connection>,
    events: BTreeMap<(Time, u64), Event>,
    count: u64,
}

impl World {
    /// The first player makes the room, and the others come once its link is known.
    pub fn new(dice: Dice, kind: Kind, plan: Plan, servers: usize, players: Vec<Player>) -> Self {
        let mut world = Self {
            now: 0,
            dice,
            weather: Weather::default(),
            planted: None,
            players,
            log: Vec::new(),
            faults: Vec::new(),
            kind,
            plan,
            servers: (0..servers).map(|_| Server::default()).collect(),
            connections: Vec::new(),
            events: BTreeMap::new(),
            count: 0,
        };
        (0..world.players.len()).for_each(|player| world.after(0, Event::Connect(player)));
        world
    }

    pub fn after(&mut self, delay: Time, event: Event) {
        self.count += 1;
        self.events.insert((self.now + delay, self.count), event);
    }

    /// Goes on until `is_done`, for at most so long, and says whether that came about.
    pub fn run_until(&mut self, limit: Time, is_done: impl Fn(&Self) -> bool) -> bool {
        let end = self.now + limit;
        while !is_done(self) {
            let Some(next) = self.events.first_entry().filter(|it| it.key().0 <= end) else {
                self.now = end;
                return false;
            };
            self.now = next.key().0;
            let event = next.remove();
            self.happen(event);
        }
        true
    }

    /// Sends a message as if a player's client had.
    pub fn inject(&mut self, player: usize, text: String) {
        if let Some(connection) = self.players[player].connection {
            self.carry(connection, 0, text);
        }
    }

    fn happen(&mut self, event: Event) {
        let now = self.now;
        match event {
            Event::ToServer(id, text) => self.deliver(id, &text),
            Event::ToPlayer(id, text) => {
                let player = self.connections[id].player;
                if self.players[player].connection == Some(id) {
                    self.players[player].receive(&text, now);
                    self.run_player(player);
                }
            }
            Event::ServerHangsUp(id) => {
                let player = self.connections[id].player;
                if self.players[player]
                    .connection
                    .take_if(|it| *it == id)
                    .is_some()
                {
                    let wait = 100 + self.dice.below(400);
                    self.after(wait, Event::Connect(player));
                }
            }
            Event::PlayerHangsUp(id) => {
                let connection = &mut self.connections[id];
                let server = connection.server;
                if !std::mem::replace(&mut connection.is_closed, true) {
                    (self.servers[server].room.iter_mut()).for_each(|it| it.leave(id as u64));
                    self.run_server(server);
                }
            }
            Event::Note(server, note) => {
                (self.servers[server].room.iter_mut()).for_each(|it| it.hear(&note));
                self.run_server(server);
            }
            Event::Grown(server) => self.run_server(server),
            Event::Write(server, life, at, entry) => self.write(server, life, at, entry),
            Event::Written(server, life, result) if self.servers[server].life == life => {
                let room = self.servers[server].room.as_mut().unwrap();
                match result {
                    Some(true) => room.stored(),
                    Some(false) => room.apply(&self.log[room.length() as usize]).unwrap(),
                    None => room.not_stored(),
                }
                self.servers[server].is_appending = false;
                self.run_server(server);
            }
            Event::RunServer(server) if self.servers[server].run_at == Some(now) => {
                self.servers[server].run_at = None;
                self.run_server(server);
            }
            Event::RunPlayer(player) if self.players[player].run_at == Some(now) => {
                self.players[player].run_at = None;
                self.run_player(player);
            }
            Event::Written(..) | Event::RunServer(_) | Event::RunPlayer(_) => {}
            Event::Connect(player) => self.connect(player),
            Event::Crash(server, time) => self.crash(server, time),
            Event::Reload(player, time) => {
                self.disconnect(player);
                self.players[player].forget_all(now + time);
            }
            Event::Cut(player, time) => self.players[player].cut_until = now + time,
            Event::Isolate(server, time) => {
                self.servers[server].isolated_until = now + time;
                self.after(time, Event::Grown(server));
            }
            Event::Disconnect(player) => self.disconnect(player),
            Event::Heal => self.heal(),
        }
    }

    fn delay(&mut self) -> Time {
        1 + self.dice.below(self.weather.longest_delay + 1)
    }

    /// `toward` is 0 for the server, and 1 for the player.
    fn carry(&mut self, id: usize, toward: usize, text: String) {
        let is_cut = self.now < self.players[self.connections[id].player].cut_until;
        if is_cut || self.dice.percent(self.weather.drop) {
            self.connections[id].is_damaged = true;
            return;
        }
        let event = [Event::ToServer, Event::ToPlayer][toward](id, text);
        let delay = self.in_order(id, toward);
        if self.dice.percent(self.weather.repeat) {
            // A request may be repeated long after, as by a client that has reconnected.
            let later = if toward == 0 {
                self.dice.below(3000)
            } else {
                0
            };
            self.after(delay + later, event.clone());
        }
        self.after(delay, event);
    }

    fn in_order(&mut self, id: usize, toward: usize) -> Time {
        let arrival = self.now + self.delay();
        let last = &mut self.connections[id].last[toward];
        *last = arrival.max(*last);
        *last - self.now
    }

    fn connect(&mut self, player: usize) {
        let server = self.dice.below(self.servers.len() as u64) as usize;
        let has_link = self.players.iter().any(|it| it.has_seen_room);
        let own = &mut self.players[player];
        if own.connection.is_some() {
            return;
        }
        let ready_at = (own.off_until.max(own.cut_until)).max(self.servers[server].down_until);
        if self.now < ready_at || player > 0 && !has_link {
            return self.after(200, Event::Connect(player));
        }
        own.connection = Some(self.connections.len());
        own.connect(
            (!has_link).then_some((self.kind, &self.plan)),
            &mut self.dice,
        );
        self.connections.push(Connection {
            player,
            server,
            has_joined: false,
            is_closed: false,
            is_damaged: false,
            last: [0; 2],
        });
        self.run_player(player);
    }

    /// Ends a player's connection. The server hears of that, unless the player is cut off.
    fn disconnect(&mut self, player: usize) {
        if let Some(id) = self.players[player].connection {
            self.happen(Event::ServerHangsUp(id));
            let delay = self.in_order(id, 0);
            let cut_for = self.players[player].cut_until.saturating_sub(self.now);
            self.after(delay + cut_for.min(30_000), Event::PlayerHangsUp(id));
        }
    }

    fn close(&mut self, id: usize) {
        self.connections[id].is_closed = true;
        let delay = self.in_order(id, 1);
        self.after(delay, Event::ServerHangsUp(id));
    }

    fn crash(&mut self, server: usize, time: Time) {
        self.servers[server] = Server {
            life: self.servers[server].life + 1,
            down_until: self.now + time,
            ..Server::default()
        };
        for id in 0..self.connections.len() {
            if self.connections[id].server == server && !self.connections[id].is_closed {
                self.close(id);
            }
        }
        if self.planted == Some(Planted::ForgetfulStore) {
            self.log.truncate(self.log.len().saturating_sub(2).max(1));
        }
    }

    fn heal(&mut self) {
        self.weather = Weather {
            longest_delay: self.weather.longest_delay.min(50),
            ..Weather::default()
        };
        for player in 0..self.players.len() {
            self.players[player].cut_until = 0;
            if (self.players[player].connection).is_some_and(|id| self.connections[id].is_damaged) {
                self.disconnect(player);
            }
        }
    }

    fn deliver(&mut self, id: usize, text: &str) {
        let Connection { server, .. } = self.connections[id];
        if self.connections[id].is_closed {
            return;
        }
        if std::mem::replace(&mut self.connections[id].has_joined, true) {
            (self.servers[server].room.iter_mut()).for_each(|it| it.receive(id as u64, text));
            return self.run_server(server);
        }
        let hello = match Incoming::read(text) {
            Ok(Incoming::Command(Command::Join(hello))) => hello,
            Ok(Incoming::Command(Command::Create(create))) => {
                let opening = Opening::new(create.clone(), Some(&RULES), [7; 32]).unwrap();
                self.log
                    .extend(self.log.is_empty().then(|| opening.write()));
                create.hello
            }
            _ => return self.close(id),
        };
        let config = Config {
            patience: Duration::from_millis(PATIENCE),
            server: (self.servers.len() > 1).then_some(id as u64),
        };
        // The server of a relayed room has no rules.
        let rules = Some(&*RULES).filter(|_| self.kind == Kind::Hosted);
        let open = || Room::open("id", Opening::read(&self.log[0]).unwrap(), rules, config);
        let room = self.servers[server]
            .room
            .get_or_insert_with(|| open().unwrap());
        room.join(id as u64, hello, "link".into());
        self.run_server(server);
    }

    fn write(&mut self, server: usize, life: u32, at: usize, entry: Vec<u8>) {
        let is_isolated = self.now < self.servers[server].isolated_until;
        let fails = is_isolated || self.dice.percent(self.weather.failed_write);
        // A write that seems to have failed may not have.
        let arrives = !fails || !is_isolated && self.dice.percent(50);
        let mut is_first = at == self.log.len();
        if arrives && is_first {
            self.log.push(entry);
            for other in 0..self.servers.len() {
                let delay = self.delay() / 4;
                self.after(delay, Event::Grown(other));
            }
        } else if at + 1 == self.log.len() && self.planted == Some(Planted::LastWriterWins) {
            (self.log[at], is_first) = (entry, true);
        }
        let delay = self.delay() / 8;
        self.after(
            delay,
            Event::Written(server, life, (!fails).then_some(is_first)),
        );
    }

    fn run_server(&mut self, index: usize) {
        let (now, server) = (self.now, &mut self.servers[index]);
        let Some(room) = server.room.as_mut().filter(|_| !server.is_appending) else {
            return;
        };
        let is_isolated = now < server.isolated_until;
        // A server that is isolated knows of the log only what it knew when it opened the room.
        if !is_isolated || room.length() == 1 {
            let news = self.log.iter().skip(room.length() as usize);
            news.for_each(|entry| room.apply(entry).unwrap());
        }
        let need = room.run(Duration::from_millis(now), FUEL);
        let outputs = Vec::from_iter(std::iter::from_fn(|| room.poll()));
        let run_at = match need {
            Need::Fuel => Some(now + 1),
            Need::Wait(until) => until.map(|it| (it.as_millis() as Time).max(now + 1)),
            Need::Append(entry) => {
                server.is_appending = true;
                let write = Event::Write(index, server.life, room.length() as usize, entry);
                let delay = 1 + self.delay() / 8;
                self.after(delay, write);
                None
            }
        };
        if let Some(at) = run_at.filter(|&at| self.servers[index].run_at.is_none_or(|it| at < it)) {
            self.servers[index].run_at = Some(at);
            self.after(at - now, Event::RunServer(index));
        }
        for output in outputs {
            match output {
                Output::Send(id, text) => self.carry(id as usize, 1, text),
                Output::Close(id) => self.close(id as usize),
                Output::Note(note) => self.broadcast(index, &note),
                Output::Fault(fault) => self.faults.push(fault),
            }
        }
    }

    /// Notes, unlike a connection's messages, may overtake each other.
    fn broadcast(&mut self, from: usize, note: &[u8]) {
        for to in (0..self.servers.len()).filter(|&to| to != from) {
            let is_isolated = [from, to].map(|it| self.now < self.servers[it].isolated_until);
            let is_lost = is_isolated.contains(&true) || self.dice.percent(self.weather.drop);
            for _ in u64::from(is_lost)..=u64::from(self.dice.percent(self.weather.repeat)) {
                let delay = self.delay() / 2;
                self.after(delay, Event::Note(to, note.to_vec()));
            }
        }
    }

    fn run_player(&mut self, index: usize) {
        let player = &mut self.players[index];
        let (messages, run_at) = player.run(self.now, FUEL, &mut self.dice);
        let run_at = run_at.map(|at| at.max(self.now + 1));
        if let Some(at) = run_at.filter(|&at| player.run_at.is_none_or(|it| at < it)) {
            player.run_at = Some(at);
            self.after(at - self.now, Event::RunPlayer(index));
        }
        messages.into_iter().for_each(|it| self.inject(index, it));
    }
}
