//! What clients can send to a room of either kind.
//!
//! An input is a script. Its first line is a `create`, and each of the others is a client's digit, a
//! sign and some text:
//!
//! | | |
//! |---|---|
//! | `0>TEXT` | The user gives this to a sound client, which in a relayed room has a replica. |
//! | `0 TEXT` | This goes straight to the server. |
//! | `0!N TEXT` | This replaces the Nth run of digits that the client goes on to send. |
//! | `0+` | The client connects again. |
//! | `0.` | Three seconds pass. |
//! | `0#` | The server restarts. |
//!
//! Sound clients take a relayed room through its elections, which no fuzzer would find its way through,
//! and must themselves survive what the others have had passed on to them.

use std::sync::LazyLock;
use std::time::Duration;

use fuda_core::Rules;
use fuda_invariants::compiled;
use fuda_online::log::Opening;
use fuda_online::protocol::{Command, Hello, Incoming, Kind, Phase};
use fuda_online::{Client, ClientId, Config, Need, Output, Room};

use crate::{Target, bytes};

const NUMBERS: &str = include_str!("../../../online/tests/schedules/numbers.fuda");
static RULES: LazyLock<Rules<'_>> =
    LazyLock::new(|| Rules::load(compiled(NUMBERS).leak()).expect("the compiler verified it"));

/// Two players and a spectator, in the seeds.
const CLIENTS: u32 = 3;
const FUEL: u32 = 64;
/// The slices that follow each line. A search or a game of bots may be left unfinished.
const SLICES: usize = 200;
const TICK: Duration = Duration::from_millis(500);

struct Peer {
    client: Client,
    connection: ClientId,
    /// How many runs of digits to let by, and what replaces the next.
    tampering: Option<(usize, String)>,
}

impl Peer {
    fn tamper(&mut self, mut message: String) -> String {
        let mut end = 0;
        while let Some((left, text)) = &mut self.tampering
            && let Some(offset) = message[end..].find(|it: char| it.is_ascii_digit())
        {
            let start = end + offset;
            end = start
                + message[start..]
                    .bytes()
                    .take_while(u8::is_ascii_digit)
                    .count();
            if *left == 0 {
                message.replace_range(start..end, text);
                self.tampering = None;
            } else {
                *left -= 1;
            }
        }
        message
    }
}

struct World {
    room: Room<'static>,
    log: Vec<Vec<u8>>,
    peers: Vec<Peer>,
    now: Duration,
}

/// Whatever clients have done, the log must open.
fn open(log: &[Vec<u8>]) -> Room<'static> {
    let opening = Opening::read(&log[0]).expect("the opening was written here");
    let room = Room::open("id", opening, Some(&RULES), Config::default());
    let mut room = room.expect("the opening was checked");
    for entry in &log[1..] {
        room.apply(entry).expect("the entry was written here");
    }
    room
}

impl World {
    fn new(first: &str) -> Option<Self> {
        let Ok(Incoming::Command(Command::Create(create))) = Incoming::read(first) else {
            return None;
        };
        let opening = Opening::new(create.clone(), Some(&RULES), [7; 32]).ok()?;
        let guests = (1..CLIENTS).map(|device| {
            let token = format!("{device:032}");
            let hello = create.hello.clone();
            Client::join(Hello { token, ..hello }, device)
        });
        let clients = [Client::create(create.clone(), RULES.bytes(), 0).ok()?];
        let peer = |(client, connection)| Peer {
            client,
            connection,
            tampering: None,
        };
        let log = vec![opening.write()];
        let mut world = Self {
            room: open(&log),
            log,
            peers: (clients.into_iter().chain(guests).zip(0..).map(peer)).collect(),
            now: Duration::ZERO,
        };
        (0..world.peers.len()).for_each(|it| world.connect(it));
        world.settle();
        Some(world)
    }

    fn connect(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        self.room.leave(peer.connection);
        peer.connection += ClientId::from(CLIENTS);
        peer.client.connected();
        let first = peer.client.to_server.pop_front().expect("it says hello");
        let hello = match Incoming::read(&first) {
            Ok(Incoming::Command(Command::Create(create))) => create.hello,
            Ok(Incoming::Command(Command::Join(hello))) => hello,
            _ => panic!("{first} is no hello"),
        };
        self.room.join(peer.connection, hello, "link".into());
    }

    fn follow(&mut self, line: &str) -> Option<()> {
        let index: usize = (line.get(..1)?.parse().ok()).filter(|&it| it < self.peers.len())?;
        let (peer, text) = (&mut self.peers[index], line.get(2..)?);
        match &line[1..2] {
            ">" => match Incoming::read(text) {
                Ok(Incoming::Command(command)) => peer.client.command(&command),
                _ => peer.client.request(text.into()),
            },
            " " => self.room.receive(peer.connection, text),
            "!" => {
                let (count, text) = text.split_once(' ')?;
                peer.tampering = Some((count.parse().ok()?, text.into()));
            }
            "+" => self.connect(index),
            "." => (0..6).for_each(|_| {
                self.now += TICK;
                self.settle();
            }),
            "#" => {
                self.room = open(&self.log);
                (0..self.peers.len()).for_each(|it| self.connect(it));
            }
            _ => return None,
        }
        self.settle();
        Some(())
    }

    fn settle(&mut self) {
        for _ in 0..SLICES {
            let mut is_busy = self.run_room();
            for peer in &mut self.peers {
                is_busy |= peer.client.run(self.now, FUEL) == Some(self.now);
                peer.client.to_user.clear();
                while let Some(message) = peer.client.to_server.pop_front() {
                    self.room.receive(peer.connection, &peer.tamper(message));
                    is_busy = true;
                }
            }
            if !is_busy {
                return;
            }
        }
    }

    /// Tells whether it has more to do.
    fn run_room(&mut self) -> bool {
        let need = self.room.run(self.now, FUEL);
        let is_secret =
            self.room.lobby().kind() == Kind::Hosted && self.room.lobby().phase() != Phase::Over;
        while let Some(output) = self.room.poll() {
            match output {
                Output::Send(connection, lines) => {
                    if is_secret {
                        assert!(!lines.contains(r#"{"type":"record""#), "it came early");
                    }
                    let peer = self.peers.iter_mut().find(|it| it.connection == connection);
                    if let Some(peer) = peer {
                        peer.client.receive(&lines, self.now);
                    }
                }
                Output::Fault(fault) => panic!("a client has caused a fault: {fault}"),
                Output::Close(_) | Output::Note(_) => {}
            }
        }
        match need {
            Need::Wait(_) => return false,
            Need::Fuel => {}
            Need::Append(entry) => {
                self.log.push(entry);
                self.room.stored();
            }
        }
        true
    }
}

/// A game with a bot, an undo, a restart and a resignation, and then a rematch.
const SCRIPT: &str = r#"{"type":"create","protocol":1,"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","language":"en","kind":"KIND","game":"numbers","plan":{"players":["human","human"]}}
0>{"type":"plan","plan":{"settings":{"seats":3,"options":{"turns":2}},"players":["human","human","random"],"clock":60}}
0>{"type":"sit","name":"Ann","entropy":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seat":1}
0>{"type":"stand"}
0>{"type":"sit","name":"Ann","entropy":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
1>{"type":"sit","name":"Bo","entropy":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}
0!9999 0
1!9999 0
0>{"type":"start"}
0.
0>{"number":5,"ask":1}
1>{"hint":true,"bot":"random"}
0>{"undo":true}
1>{"type":"decline"}
1>{"number":6,"ask":1}
1>{"undo":true}
0>{"undo":true}
2 {"type":"ping"}
2 {"type":"relay","object":{"term":1}}
0+
2>{"step":1}
0#
0.
1>{"catch_up":true}
1>{"resign":true}
0>{"resign":true}
0.
0>{"type":"rematch","entropy":"cccccccccccccccccccccccccccccccc"}
1>{"type":"rematch","entropy":"dddddddddddddddddddddddddddddddd"}
0."#;

pub const ROOM: Target = Target {
    name: "room",
    accepts: |data| {
        let text = String::from_utf8_lossy(data);
        let mut lines = text.lines().take(64);
        let Some(mut world) = lines.next().and_then(World::new) else {
            return false;
        };
        lines.for_each(|line| _ = world.follow(line));
        world.follow("0#");
        world.room.lobby().round() > 1
    },
    seeds: || {
        let scripts = ["hosted", "relayed"].map(|kind| SCRIPT.replace("KIND", kind));
        bytes(&scripts.each_ref().map(String::as_str))
    },
};

#[test]
fn rooms_survive_a_wrong_number_here_and_there() {
    let wrong = ["0", "2", "17", "255", "4294967295", "18446744073709551615"];
    for seed in (ROOM.seeds)() {
        let script = String::from_utf8(seed).unwrap();
        // A replica sends hundreds of numbers, and a hosted room's client only its user's.
        let (places, step) = if script.contains("hosted") {
            (6, 1)
        } else {
            (700, 37)
        };
        for (place, number) in (0..places).step_by(step).zip(wrong.iter().cycle()) {
            let line = format!("{}!{place} {number}", place % 2);
            (ROOM.accepts)(
                script
                    .replacen(&format!("{}!9999 0", place % 2), &line, 1)
                    .as_bytes(),
            );
        }
    }
}
