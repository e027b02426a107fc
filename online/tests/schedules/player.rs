//! Someone at a device, who answers at random, and notes all that they are told.

use std::collections::BTreeMap;
use std::time::Duration;

use fuda_core::Seat;
use fuda_online::protocol::{
    self, Code, Command, Create, Hello, Kind, Notice, Phase, Plan, RoomState,
};
use fuda_online::{Client, Heard};
use fuda_session::protocol::{Answer, Change, Message, Request};

use crate::world::{Dice, PACK, Time};

/// Changes a message on its way from a client that is broken, or cheats.
pub type Tamper = fn(String, &mut Dice) -> String;

/// A seat's answer, and the number of its ask or else which of the seat's it is in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Named {
    pub seat: Seat,
    pub ask: u32,
    pub number: i32,
}

#[derive(Default)]
pub struct Player {
    /// Two devices with the same are one person's.
    pub person: usize,
    pub is_spectator: bool,
    /// How many games they want, how long they may think, and the chance that they ask to undo.
    pub rounds: u32,
    pub longest_thought: Time,
    pub undo: u64,
    pub tamper: Option<Tamper>,

    pub connection: Option<usize>,
    pub run_at: Option<Time>,
    /// Until when the device is off, and until when nothing reaches or leaves it.
    pub off_until: Time,
    pub cut_until: Time,

    /// What outlasts the device's memory, for the checks: the answers that the room acknowledged, those
    /// that the game told of in its first round, each record, and each error.
    pub acknowledged: Vec<Named>,
    pub told: Vec<Named>,
    pub records: Vec<String>,
    pub errors: Vec<protocol::Error>,
    pub has_seen_room: bool,

    pub room: Option<RoomState>,
    /// Whether the latest game's record has come.
    has_record: bool,
    client: Option<Client>,
    /// The open ask and when it will be answered, and the answers that the device has given.
    asked: Option<(u32, Time)>,
    asked_as: Seat,
    given: BTreeMap<u32, i32>,
}

impl Player {
    pub fn new(person: usize) -> Self {
        Self {
            person,
            rounds: 1,
            longest_thought: 400,
            ..Self::default()
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.you
    }

    /// Whether they have seen all their games end.
    pub fn is_done(&self) -> bool {
        let room = self.room.as_ref();
        self.has_record && room.is_some_and(|it| it.round >= self.rounds && it.phase == Phase::Over)
    }

    /// Only the token is left. The person may well give another answer to the same ask.
    pub fn forget_all(&mut self, off_until: Time) {
        (self.client, self.room, self.asked) = (None, None, None);
        (self.off_until, self.has_record) = (off_until, false);
        self.given.clear();
    }

    pub fn connect(&mut self, create: Option<(Kind, &Plan)>, dice: &mut Dice) {
        let hello = Hello {
            protocol: protocol::VERSION,
            token: format!("{:032}", self.person),
            language: "en".into(),
        };
        let device = dice.below(1 << 32) as u32;
        let client = self.client.get_or_insert_with(|| match create {
            Some((kind, plan)) => {
                let (game, plan) = ("numbers".into(), plan.clone());
                let create = Create {
                    hello,
                    kind,
                    game,
                    plan,
                };
                Client::create(create, &PACK, device).unwrap()
            }
            None => Client::join(hello, device),
        });
        client.connected();
    }

    pub fn receive(&mut self, text: &str, now: Time) {
        if let Some(client) = &mut self.client {
            client.receive(text, Duration::from_millis(now));
        }
    }

    /// Gives the messages for the server, and when to be run again.
    pub fn run(&mut self, now: Time, fuel: u32, dice: &mut Dice) -> (Vec<String>, Option<Time>) {
        let Some(mut client) = self.client.take() else {
            return (Vec::new(), None);
        };
        if let Some((ask, _)) = self.asked.take_if(|(_, at)| *at <= now) {
            let number = *self.given.entry(ask).or_insert(dice.below(10_000) as i32);
            let (answer, ask) = (Answer::Number { number }, Some(ask));
            client.request(Request::Answer { answer, ask }.to_json());
        }
        let mut run_at = client.run(Duration::from_millis(now), fuel);
        while let Some(heard) = client.to_user.pop_front() {
            match heard {
                Heard::Notice(notice) => self.hear_notice(notice, &mut client, dice),
                Heard::Message(message) => self.hear(message, &mut client, now, dice),
            }
            run_at = Some(Duration::ZERO);
        }
        let tamper = self.tamper.unwrap_or(|text, _| text);
        let messages = client.to_server.drain(..).map(|text| tamper(text, dice));
        let messages = messages.collect();
        self.client = Some(client);
        let run_at = run_at.map(|at| at.as_micros().div_ceil(1000) as Time);
        (
            messages,
            run_at.into_iter().chain(self.asked.map(|it| it.1)).min(),
        )
    }

    fn hear_notice(&mut self, notice: Notice, client: &mut Client, dice: &mut Dice) {
        match notice {
            Notice::Room(room) => {
                let entropy = format!("{:032x}", dice.below(u64::MAX));
                let own = room.you.map(|seat| (seat, &room.seats[usize::from(seat)]));
                match (own, &room.undo) {
                    (None, _) if room.phase == Phase::Lobby && !self.is_spectator => {
                        let (name, seat) = (String::new(), None);
                        client.command(&Command::Sit {
                            name,
                            entropy,
                            seat,
                        });
                    }
                    (Some((_, own)), _)
                        if room.phase == Phase::Over
                            && !own.rematch
                            && room.round < self.rounds =>
                    {
                        client.command(&Command::Rematch { entropy });
                    }
                    (Some((seat, _)), Some(vote)) if !vote.agreed.contains(&seat) => {
                        let is_new = self.room.as_ref().is_none_or(|it| it.undo.is_none());
                        if is_new && dice.percent(80) {
                            client.request(Request::Undo.to_json());
                        }
                    }
                    _ => {}
                }
                (self.room, self.has_seen_room) = (Some(*room), true);
            }
            Notice::Stored { ask } => self.acknowledged.push(Named {
                seat: self.asked_as,
                ask,
                number: self.given[&ask],
            }),
            Notice::Record { record } => {
                self.records.push(record);
                self.has_record = true;
            }
            Notice::Error(error) => {
                // It may have been the wish for a rematch, which a person would then repeat.
                let room = self.room.clone().filter(|it| it.phase == Phase::Over);
                if let Some(room) = room.filter(|_| error.code == Code::NotStored) {
                    self.hear_notice(Notice::Room(room.into()), client, dice);
                }
                self.errors.push(error);
            }
            _ => {}
        }
    }

    fn hear(&mut self, message: Message, client: &mut Client, now: Time, dice: &mut Dice) {
        match message {
            Message::Start { .. } => self.has_record = false,
            Message::Ask { ask, seat, .. } if !self.given.contains_key(&ask) => {
                self.asked_as = seat.unwrap();
                if self.asked.is_none_or(|it| it.0 != ask) {
                    self.asked = Some((ask, now + dice.below(self.longest_thought)));
                    if self.acknowledged.len() < 4 && dice.percent(self.undo) {
                        client.request(Request::Undo.to_json());
                    }
                }
            }
            Message::Event { event, .. } if self.rounds == 1 => {
                if let Change::Said { message } = event.change {
                    let words = message.text.split(' ').filter_map(|it| it.parse().ok());
                    let [player, nth, number] = Vec::<i32>::from_iter(words)[..] else {
                        panic!("{}", message.text);
                    };
                    let (seat, ask) = (player as Seat - 1, nth as u32);
                    self.told.push(Named { seat, ask, number });
                }
            }
            _ => {}
        }
    }
}
