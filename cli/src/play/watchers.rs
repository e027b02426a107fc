//! What the terminal knows of a game: for each stream, all that its messages have said so far.

use std::rc::Rc;

use anyhow::{Context, Result};
use fuda_core::Seat;
use fuda_session::protocol::{self, Change, Event, Message, Outcome, Prompt, View};

use super::screen::log::Log;
use super::screen::{Color, Formatter};
use crate::terminal::{safe, safe_lines};

/// An open question to a seat.
pub struct Ask {
    pub number: u32,
    pub view: View,
    pub prompt: Prompt,
}

pub enum Ending {
    Over(Box<View>, Outcome),
    Fault,
}

/// A person at the terminal, or with no seat the spectator.
#[derive(Default)]
pub struct Watcher {
    pub seat: Option<Seat>,
    pub log: Log,
    pub ask: Option<Rc<Ask>>,
    /// What the game has said to this seat's last request.
    pub reply: Option<Message>,
    /// The game's own summary, which is kept for the very end.
    pub to_share: Option<String>,
    pub ending: Option<Ending>,
    /// Whether its last events have been followed by the table that they lead to.
    pub is_at_rest: bool,
}

impl Watcher {
    fn hear(&mut self, fmt: &Formatter, message: Message) {
        if let Some(view) = message.view() {
            self.log.follow(fmt, view);
            (self.ask, self.is_at_rest) = (None, true);
        }
        match message {
            Message::Event { event, .. } => {
                self.log.hear(fmt, &event);
                self.is_at_rest = false;
                if let Change::Said { message } = event.change
                    && message.key == protocol::TO_SHARE
                {
                    self.to_share = Some(safe_lines(&message.text));
                }
            }
            Message::Ask {
                ask: number,
                view,
                prompt,
                ..
            } => {
                let ask = Ask {
                    number,
                    view,
                    prompt,
                };
                self.ask = Some(Rc::new(ask));
            }
            Message::Undone { text, .. } => {
                self.log.add(fmt, vec![safe(&text)]);
                self.ask = None;
            }
            Message::Trace {
                printed: Some(line),
                ..
            } => self.log.add(fmt, vec![safe(&line)]),
            Message::Trace { running, stack, .. } => {
                let running = Vec::from_iter(running.into_iter().rev()).join(" > ");
                let line = format!("trace: {running}  stack: [{}]", stack.join(", "));
                self.log.add(fmt, vec![fmt.paint(Color::Dim, &safe(&line))]);
            }
            Message::Over { view, outcome, .. } => {
                self.ending = Some(Ending::Over(view.into(), outcome));
            }
            Message::Fault => (self.ask, self.ending) = (None, Some(Ending::Fault)),
            Message::Refused { .. } | Message::Hint { .. } | Message::Why { .. } => {
                self.reply = Some(message);
            }
            _ => {}
        }
    }
}

pub struct Watchers {
    pub all: Vec<Watcher>,
    /// Whether people know different things, and so must not see each other's screens.
    has_secrets: bool,
}

impl Watchers {
    /// One for each stream that these first messages open.
    pub fn new(fmt: &Formatter, messages: &[Message]) -> Self {
        let starts = messages
            .iter()
            .filter(|it| matches!(it, Message::Start { .. }));
        let watcher = |start: &Message| Watcher {
            seat: start.seat(),
            ..Watcher::default()
        };
        Self {
            all: starts.map(watcher).collect(),
            has_secrets: fmt.catalog.secrets,
        }
    }

    /// Takes in the messages of one moment.
    pub fn hear(&mut self, fmt: &Formatter, messages: Vec<Message>) {
        let events = |seat| {
            let own = messages.iter().filter(move |it| it.seat() == seat);
            own.filter_map(|message| -> Option<&Event> {
                match message {
                    Message::Event { event, .. } => Some(event),
                    _ => None,
                }
            })
        };
        // A game that declares nothing hidden can still show a card to one seat, or whisper to it.
        if self.is_shared() && !self.has_secrets {
            self.has_secrets = self.all.iter().any(|it| !events(it.seat).eq(events(None)));
        }
        for message in messages {
            if message == Message::Fault {
                self.all
                    .iter_mut()
                    .for_each(|it| it.hear(fmt, Message::Fault));
            } else if let Ok(watcher) = self.get(message.seat()) {
                watcher.hear(fmt, message);
            }
        }
        // A sealed answer is a secret too, until all are in.
        self.has_secrets |= self.all.iter().filter(|it| it.ask.is_some()).count() > 1;
    }

    pub fn get(&mut self, seat: Option<Seat>) -> Result<&mut Watcher> {
        let found = self.all.iter_mut().find(|watcher| watcher.seat == seat);
        found.context("the game has opened no stream for this terminal")
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.all.iter().filter_map(|watcher| watcher.seat)
    }

    pub fn is_shared(&self) -> bool {
        self.people().count() > 1
    }

    /// Whether the screen must be hidden from one person to the next.
    pub fn needs_privacy(&self) -> bool {
        self.has_secrets && self.is_shared()
    }

    /// Whose view everyone at the terminal may see.
    pub fn audience(&self) -> Option<Seat> {
        self.people().next().filter(|_| !self.is_shared())
    }
}
