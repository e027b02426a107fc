//! Hosted rooms, driven as a server drives them, with a log in memory and a clock that is turned by hand.

mod limits;
mod lobby;
mod log;
mod play;
mod schema;
mod time;

use std::collections::BTreeMap;
use std::time::Duration;

use fuda_core::Rules;
use fuda_online::log::Opening;
use fuda_online::protocol::{Command, Hello};
use fuda_online::{ClientId, Config, Need, Output, Room};
use serde_json::{Value, json};

/// Each seat names a number in turn, three times over, after a draw that it alone is told of.
const COUNTING: &str = "game counting { seats 2..3 }
    zone deck: deck
    zone hand: hand, per seat
    use decks
    var total: Int = 0
    first rule start {
      deck.add_playing_cards(); deck.shuffle()
      for _ in 1..3 { for seat in Seat {
        deck.draw(1, to: hand[seat])
        total += ask seat number 1..9
        set_score(seat, total)
      } }
    }";

const ANN: ClientId = 0;
const BO: ClientId = 1;
const CY: ClientId = 2;

fn load(pack: Vec<u8>) -> &'static Rules<'static> {
    Box::leak(Box::new(Rules::load(pack.leak()).unwrap()))
}

fn compiled(source: &str) -> &'static Rules<'static> {
    load(fuda_invariants::compiled(source))
}

/// Clients whose numbers differ by 100 are the same person.
fn hello(client: ClientId) -> Hello {
    Hello {
        protocol: 1,
        token: format!("token-{:026}", client % 100),
        language: "en".into(),
    }
}

fn entropy(client: ClientId) -> String {
    format!("{:032x}", client + 0xabc)
}

fn opening(rules: &Rules<'_>, plan: Value) -> Result<Opening, fuda_online::protocol::Error> {
    let (game, token) = (rules.name().key(), hello(ANN).token);
    let create =
        json!({"type": "create", "protocol": 1, "token": token, "game": game, "plan": plan});
    let Ok(Command::Create(create)) = serde_json::from_value(create) else {
        panic!("this is no plan: {plan}");
    };
    Opening::new(create, Some(rules), [7; 32])
}

/// One room's log, and the servers that have it open. They hear of each other's appends only when
/// their own fail, or when they are made to [`follow`](Self::follow).
struct World {
    rules: &'static Rules<'static>,
    log: Vec<Vec<u8>>,
    is_disk_full: bool,
    servers: Vec<Room<'static>>,
    /// Which server each client is at, and the lines that it has yet to look at.
    clients: BTreeMap<ClientId, (usize, Vec<Value>)>,
    closed: Vec<ClientId>,
    faults: Vec<String>,
    now: Duration,
}

impl World {
    fn new(rules: &'static Rules<'static>, plan: Value) -> Self {
        let mut world = Self {
            rules,
            log: vec![opening(rules, plan).unwrap().write()],
            is_disk_full: false,
            servers: Vec::new(),
            clients: BTreeMap::new(),
            closed: Vec::new(),
            faults: Vec::new(),
            now: Duration::ZERO,
        };
        world.add_server();
        world
    }

    /// Ann and Bo have sat down, and the game has begun.
    fn started(rules: &'static Rules<'static>, plan: Value) -> Self {
        let mut world = Self::new(rules, plan);
        world.sit(ANN, "Ann");
        world.sit(BO, "Bo");
        world.send(ANN, json!({"type": "start"}));
        world
    }

    fn add_server(&mut self) {
        let config = Config {
            server: Some(self.servers.len() as u64),
            ..Config::default()
        };
        let opening = Opening::read(&self.log[0]).unwrap();
        (self.servers).push(Room::open("id", opening, Some(self.rules), config).unwrap());
        self.catch_up(self.servers.len() - 1);
    }

    /// All that was only in memory is lost.
    fn restart(&mut self) {
        self.servers.clear();
        self.clients.clear();
        self.add_server();
    }

    fn catch_up(&mut self, server: usize) {
        let room = &mut self.servers[server];
        for entry in &self.log[room.length() as usize..] {
            room.apply(entry).unwrap();
        }
    }

    fn follow(&mut self) {
        (0..self.servers.len()).for_each(|server| self.catch_up(server));
        self.run();
    }

    /// Runs every server until it waits, and gives the first time that one waits for.
    fn run(&mut self) -> Option<Duration> {
        for _ in 0..100_000 {
            let mut needs = Vec::from_iter((0..self.servers.len()).map(|it| self.step(it)));
            if needs.iter().all(Option::is_some) && self.servers.iter().all(|it| it.backlog() == 0)
            {
                return needs.drain(..).flatten().flatten().min();
            }
        }
        panic!("the room never comes to rest");
    }

    fn step(&mut self, server: usize) -> Option<Option<Duration>> {
        let need = self.servers[server].run(self.now, 50);
        while let Some(output) = self.servers[server].poll() {
            match output {
                Output::Send(client, lines) => {
                    let lines = lines
                        .lines()
                        .map(|it| serde_json::from_str::<Value>(it).unwrap());
                    self.clients.get_mut(&client).unwrap().1.extend(lines);
                }
                Output::Close(client) => self.closed.push(client),
                Output::Note(note) => self.servers.iter_mut().for_each(|it| it.hear(&note)),
                Output::Fault(fault) => self.faults.push(fault),
            }
        }
        let room = &mut self.servers[server];
        match need {
            Need::Wait(until) => return Some(until),
            Need::Fuel => {}
            Need::Append(_) if self.is_disk_full => room.not_stored(),
            Need::Append(_) if room.length() < self.log.len() as u64 => self.catch_up(server),
            Need::Append(entry) => {
                self.log.push(entry);
                room.stored();
            }
        }
        None
    }

    /// A room is woken only at the times that it has asked for.
    fn wait(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        while let Some(at) = self.run().filter(|&at| at <= end) {
            assert!(at > self.now, "the room would spin");
            self.now = at;
        }
        self.now = end;
    }

    fn join_at(&mut self, server: usize, client: ClientId) {
        self.clients.insert(client, (server, Vec::new()));
        self.servers[server].join(client, hello(client), "link".into());
        self.run();
    }

    fn join(&mut self, client: ClientId) {
        self.join_at(0, client);
    }

    fn leave(&mut self, client: ClientId) {
        self.servers[self.clients[&client].0].leave(client);
        self.run();
    }

    fn sit(&mut self, client: ClientId, name: &str) {
        if !self.clients.contains_key(&client) {
            self.join(client);
        }
        self.send(
            client,
            json!({"type": "sit", "name": name, "entropy": entropy(client)}),
        );
    }

    fn send(&mut self, client: ClientId, message: Value) {
        self.servers[self.clients[&client].0].receive(client, &message.to_string());
        self.run();
    }

    /// The code of the error with which a message is refused. It must leave the log as it was.
    fn refusal(&mut self, client: ClientId, message: Value) -> Value {
        let length = self.log.len();
        self.take(client);
        self.send(client, message);
        assert_eq!(self.log.len(), length);
        self.last(client, "error")["code"].clone()
    }

    fn take(&mut self, client: ClientId) -> Vec<Value> {
        std::mem::take(&mut self.clients.get_mut(&client).unwrap().1)
    }

    /// The types of the lines that a client has been sent since the last look, but for events.
    fn types(&mut self, client: ClientId) -> String {
        let lines = self.take(client);
        let types = lines.iter().filter_map(|it| it["type"].as_str());
        Vec::from_iter(types.filter(|it| *it != "event")).join(" ")
    }

    /// The latest line of a type, or null.
    fn last(&self, client: ClientId, kind: &str) -> Value {
        let mut lines = self.clients[&client].1.iter();
        lines
            .rfind(|it| it["type"] == kind)
            .cloned()
            .unwrap_or_default()
    }

    fn answer(&mut self, client: ClientId, ask: u64, number: i32) {
        self.send(client, json!({"number": number, "ask": ask}));
    }

    /// Plays `COUNTING` to its end, from the first ask that each has.
    fn finish(&mut self) {
        let first = self.last(ANN, "ask")["ask"].as_u64().unwrap();
        for ask in first..first + 3 {
            self.answer(ANN, ask, 1);
            self.answer(BO, ask, 2);
        }
    }
}
