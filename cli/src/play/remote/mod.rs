//! A connection to a room, hosted or relayed.
//!
//! The [`socket`]'s thread and one that reads standard input both send [`Event`]s to the main thread,
//! which can thus wait for a line and for the game at once.

mod address;
mod asks;
mod json;
mod notes;
mod socket;
mod token;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use fuda_core::phrases::{command, refusal, room as phrase};
use fuda_core::{Locale, Seat};
use fuda_online::protocol::{
    self, Code, Command, Create, Hello, Kind, Notice, Phase, Plan, RoomState,
};
use fuda_online::{Client, Heard};
use fuda_session::protocol::{Message, Request};

use super::save_file::SaveFiles;
use super::{Connection, Typed, hot_seat};
use crate::suggest::fold;
use crate::{output, terminal};
pub use address::Address;
use asks::Asks;
use notes::Notes;
use socket::{Said, Socket};
use token::Token;

/// How long the record may take to follow the end of the game.
const RECORD_WAIT: Duration = Duration::from_secs(30);

/// Who is at this terminal, and how they play.
pub struct Player<'a> {
    pub name: &'a str,
    /// The tag of their language.
    pub language: String,
    pub is_program: bool,
    /// Where to write the record, once the game is over.
    pub record: Option<&'a Path>,
}

enum Event {
    Heard(Vec<Heard>),
    Connected(bool),
    Failed(anyhow::Error),
    Typed(Result<Typed>),
}

pub struct Remote {
    socket: Socket,
    events: Receiver<Event>,
    /// Has one line read, and whether one is being. Input that is not yet wanted stays where it is.
    keyboard: Sender<()>,
    is_reading: bool,
    /// Whether a person is typing, who may do so out of turn.
    is_live: bool,
    notes: Notes,
    room: Option<RoomState>,
    /// The room's refusal of a seat.
    refusal: Option<protocol::Error>,
    asks: Asks,
    /// Whether a request has had no reply.
    is_reply_due: bool,
    /// What the user has been warned of since the game last moved.
    warned: Option<Code>,
    record: Option<String>,
}

fn hello(token: &Token, player: &Player<'_>) -> Hello {
    Hello {
        protocol: protocol::VERSION,
        token: token.text.clone(),
        language: player.language.clone(),
    }
}

fn device() -> Result<u32> {
    Ok(getrandom::u32().map_err(io::Error::other)?)
}

/// Makes a room for a game with this key, and plays in its first open seat.
pub fn create(
    server: Address,
    (kind, game, plan): (Kind, String, Plan),
    pack: &[u8],
    player: &Player<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let token = Token::new()?;
    let create = Create {
        hello: hello(&token, player),
        kind,
        game,
        plan,
    };
    let remote = Remote::open(server, Client::create(create, pack, device()?)?, player)?;
    remote.play(token, None, player, out)
}

/// Plays in a room: in the seat that this user had, or else an open one, or else as a spectator.
pub fn join(room: Address, player: &Player<'_>, out: &mut dyn Write) -> Result<()> {
    let token = Token::for_room(&room)?;
    let client = Client::join(hello(&token, player), device()?);
    Remote::open(room.clone(), client, player)?.play(token, Some(room), player, out)
}

impl Remote {
    fn open(address: Address, client: Client, player: &Player<'_>) -> Result<Self> {
        player.record.map(output::check_name).transpose()?;
        let ((sender, events), (keyboard, wanted)) = (mpsc::channel(), mpsc::channel());
        let socket = Socket::open(address, client, sender.clone())?;
        std::thread::spawn(move || {
            let mut lines = wanted.iter().map(|()| Typed::read());
            lines.try_for_each(|line| sender.send(Event::Typed(line)).ok())
        });
        Ok(Self {
            socket,
            events,
            keyboard,
            is_reading: false,
            is_live: !player.is_program && io::stdin().is_terminal(),
            notes: Notes(Locale::built_in(&player.language).unwrap_or_default()),
            room: None,
            refusal: None,
            asks: Asks::default(),
            is_reply_due: false,
            warned: None,
            record: None,
        })
    }

    /// `joined` is the room's address, unless this user has made it.
    fn play(
        mut self,
        mut token: Token,
        joined: Option<Address>,
        player: &Player<'_>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let Some(room) = self.sit(player.name, joined.is_none())? else {
            return Ok(());
        };
        let address = joined
            .clone()
            .map_or_else(|| Address::of_room(&room.link), Ok)?;
        if room.you.is_none() {
            self.notes.say(phrase::WATCHING);
        } else if let Err(error) = token.keep(&address) {
            let why = format!("the seat is yours only while this command runs ({error})");
            terminal::message("warning", &why);
        }
        if player.is_program {
            crate::json::write(&Notice::Room(room.into()), out)?;
            json::play(&mut self, out)?;
        } else {
            if joined.is_none() {
                let link = terminal::safe(&room.link);
                writeln!(out, "{}", self.notes.words(phrase::link(&link)))?;
                out.flush()?;
            }
            if self.await_start()? {
                hot_seat::play(&mut self, out)?;
            }
        }
        let Some(ending) = self.asks.ending else {
            let warning =
                "the game has not ended, so there is no record; `fuda join` comes back to it";
            player
                .record
                .inspect(|_| terminal::message("warning", warning));
            return Ok(());
        };
        if let Some(path) = player.record {
            SaveFiles::default().write(path, self.await_record()?.as_bytes())?;
        }
        token.forget();
        ending.or_else(|()| {
            bail!("the game's rules went wrong; `fuda replay` of its record tells how")
        })
    }

    /// Takes a seat if there is one, and gives the room as it then is; `None` if the user would not.
    fn sit(&mut self, name: &str, is_creator: bool) -> Result<Option<RoomState>> {
        let mut has_asked = false;
        loop {
            match (self.refusal.take(), &self.room) {
                (Some(error), _) if !matches!(error.code, Code::RoomFull | Code::WrongPhase) => {
                    return Err(error.into());
                }
                (Some(_), room) => return Ok(room.clone()),
                (_, Some(room)) if room.you.is_some() || room.phase != Phase::Lobby => {
                    return Ok(self.room.clone());
                }
                (_, Some(room)) if !std::mem::replace(&mut has_asked, true) => {
                    if room.kind == Kind::Relayed && self.is_live && !is_creator {
                        self.notes.say(phrase::SIT_DOWN);
                        if self.read_line()? == Typed::End {
                            return Ok(None);
                        }
                    }
                    self.socket.send(Said::Command(Command::Sit {
                        name: name.into(),
                        entropy: token::random_digits()?,
                        seat: None,
                    }));
                }
                _ => _ = self.wait()?,
            }
        }
    }

    /// Says whether the game has begun, rather than the user left.
    fn await_start(&mut self) -> Result<bool> {
        while self.asks.is_empty() {
            if !self.wait_out_of_turn()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn await_record(&mut self) -> Result<String> {
        loop {
            if let Some(record) = self.record.take() {
                return Ok(record);
            }
            let event = self.events.recv_timeout(RECORD_WAIT);
            self.take(event.context("the room sent no record")?)?;
        }
    }

    fn seat(&self) -> Option<Seat> {
        self.room.as_ref()?.you
    }

    /// Takes the next event, and gives it back if it is the keyboard's.
    fn wait(&mut self) -> Result<Option<Typed>> {
        self.take(self.events.recv()?)
    }

    fn take(&mut self, event: Event) -> Result<Option<Typed>> {
        match event {
            Event::Heard(heard) => heard.into_iter().try_for_each(|it| self.hear(it))?,
            Event::Connected(true) => self.notes.say(phrase::RECONNECTED),
            Event::Connected(false) => self.notes.say(phrase::DISCONNECTED),
            Event::Failed(error) => return Err(error),
            Event::Typed(line) => {
                self.is_reading = false;
                return Ok(Some(line?));
            }
        }
        Ok(None)
    }

    fn hear(&mut self, heard: Heard) -> Result<()> {
        match heard {
            Heard::Message(message) => {
                self.warned
                    .take_if(|_| matches!(message, Message::Event { .. }));
                self.is_reply_due = false;
                self.asks.hear(message);
            }
            Heard::Notice(Notice::Room(room)) => {
                self.notes.tell(self.room.as_ref(), &room);
                self.is_reply_due &= self.room.as_ref().is_some_and(|it| it.undo == room.undo);
                self.room = Some(*room);
            }
            Heard::Notice(Notice::Stored { .. }) => self.asks.stored(),
            Heard::Notice(Notice::Record { record }) => self.record = Some(record),
            Heard::Notice(Notice::Error(error)) => match error.code {
                _ if error.fatal || error.code == Code::TooLong => return Err(error.into()),
                Code::BadName | Code::NameTaken | Code::RoomFull | Code::WrongPhase => {
                    self.refusal = Some(error);
                }
                _ => {
                    self.is_reply_due = false;
                    // A full disk is met again at each try.
                    if self.warned.replace(error.code) != Some(error.code) {
                        terminal::message("warning", &error.message);
                    }
                }
            },
            Heard::Notice(_) => {}
        }
        Ok(())
    }

    fn start_reading(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_reading, true) {
            self.keyboard.send(())?;
        }
        Ok(())
    }

    /// Waits for the next event, and lets a person say meanwhile what needs no turn. Says whether they
    /// are still there.
    fn wait_out_of_turn(&mut self) -> Result<bool> {
        if self.is_live {
            self.start_reading()?;
        }
        let word = match self.wait()? {
            Some(Typed::Line(line)) => fold(&line),
            // A program's answer to an ask that a clock has closed.
            typed => return Ok(typed.is_none() || !self.is_live),
        };
        let locales = [self.notes.0, Locale::default()];
        let is = |command| locales.iter().any(|it| fold(it.text(command)) == word);
        match () {
            () if !self.is_live => {}
            () if is(command::QUIT) => return Ok(false),
            () if is(command::UNDO) => self.socket.send(Said::Request(Request::Undo.to_json())),
            () if is(command::RESIGN) => self.socket.send(Said::Request(Request::Resign.to_json())),
            () => self.notes.say(refusal::NOT_ASKED),
        }
        Ok(true)
    }
}

impl Connection for Remote {
    fn receive(&mut self) -> Result<Vec<Message>> {
        while self.asks.ending.is_none() {
            let mut messages = self.asks.take();
            // The terminal takes a refusal for the reply to its next request.
            if self.is_live && self.asks.open().is_none() {
                messages.retain(|message| match message {
                    Message::Refused { message, .. } => {
                        terminal::message("note", message);
                        false
                    }
                    _ => true,
                });
            }
            if !messages.is_empty() {
                return Ok(messages);
            }
            if self.asks.open().is_some() && !self.is_reply_due || !self.wait_out_of_turn()? {
                break;
            }
        }
        Ok(Vec::new())
    }

    fn send(&mut self, _: Option<Seat>, mut request: Request) -> Result<()> {
        let vote = self.room.as_ref().and_then(|it| it.undo.as_ref());
        let has_agreed = vote
            .zip(self.seat())
            .is_some_and(|(it, seat)| it.agreed.contains(&seat));
        self.is_reply_due = !(request == Request::Undo && has_agreed);
        if let Request::Answer { ask, .. } = &mut request {
            *ask = ask.or(self.asks.open());
            self.asks.answer();
        }
        self.socket.send(Said::Request(request.to_json()));
        Ok(())
    }

    fn read_line(&mut self) -> Result<Typed> {
        self.start_reading()?;
        while !self.asks.is_overtaken() {
            if let Some(typed) = self.wait()? {
                return Ok(typed);
            }
        }
        Ok(Typed::Overtaken)
    }

    fn save(&mut self, _: &Path) -> Result<()> {
        bail!("the room keeps the game; after `quit`, `fuda join` comes back to your seat")
    }

    fn same_deal(&self) -> Option<String> {
        None
    }
}
