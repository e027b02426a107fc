//! Opening a seat's stream, and keeping it up with the game.

use alloc::format;
use alloc::string::String;

use fuda_core::{Answer, Event, Language, Locale, PRINTED, RuleId, Seat};

use super::{Phase, Session};
use crate::describe::Describer;
use crate::protocol::{self, Change, Message};
use crate::stream::{self, Stream};
use crate::{Error, Watcher, error};

impl<'r> Session<'r> {
    /// Opens the stream of a seat, or with `None` of a spectator. [`Locale::choose`] finds a
    /// reader's language. It begins with `start`, and any open ask. A stream that was open
    /// begins again, which is how a client catches up after an absence.
    ///
    /// Messages wait until they are [polled](Self::poll), so [`unwatch`](Self::unwatch) a seat that
    /// nobody reads.
    pub fn watch(&mut self, watcher: impl Into<Watcher>, locale: Locale<'r>) -> Result<(), Error> {
        let watcher = watcher.into();
        if let Some(seat) = watcher.seat.filter(|&seat| seat >= self.game.seats()) {
            return Err(error::no_such_seat(seat));
        }
        self.open_stream(watcher, locale);
        Ok(())
    }

    /// Closes a stream, and drops its messages. The seat stays in the game.
    pub fn unwatch(&mut self, watcher: impl Into<Watcher>) {
        let watcher = watcher.into();
        self.streams.retain(|stream| stream.watcher() != watcher);
    }

    /// The next message of a stream, if it is open and has one.
    pub fn poll(&mut self, watcher: impl Into<Watcher>) -> Option<Message> {
        let index = self.stream_of(watcher.into())?;
        self.streams[index].poll()
    }

    pub(super) fn stream_of(&self, watcher: Watcher) -> Option<usize> {
        self.streams.iter().position(|it| it.watcher() == watcher)
    }

    pub(super) fn describer(&self, stream: usize) -> Describer<'_> {
        let Stream { seat, locale, .. } = self.streams[stream];
        Describer::new(&self.game, seat, locale, &self.seating)
    }

    pub(super) fn open_stream(&mut self, watcher: Watcher, locale: Locale<'r>) {
        let seat = watcher.seat;
        self.leave_midway();
        let describer = Describer::new(&self.game, seat, locale, &self.seating);
        let view = describer.view(self.journal.resigned());
        let mut stream = Stream::new(watcher, locale, &view);
        stream.send(Message::Start {
            seat,
            protocol: protocol::VERSION,
            game: self.game.rules().name().key().into(),
            seats: self.game.seats(),
            players: self.seating.players().to_vec(),
            names: describer.names(),
            catalog: describer.catalog().into(),
            view,
        });
        self.unwatch(watcher);
        self.streams.push(stream);
        if let Err(error) = self.update_stream(self.streams.len() - 1) {
            self.stop(error);
        }
    }

    /// Sends a stream the game as it stands, even if it has had that.
    pub(super) fn resend(&mut self, stream: usize) {
        (self.streams[stream].view, self.streams[stream].ask) = (None, None);
        if let Err(error) = self.update_stream(stream) {
            self.stop(error);
        }
    }

    /// Passes the engine's current event on to each stream that may know of it.
    pub(super) fn hear(&mut self) {
        let game = &self.game;
        let (is_trace, printed) = match game.all_seeing_view().event() {
            Some(Event::Said(text)) if self.options.trace && text.key().starts_with(PRINTED) => {
                (true, Some(format!("{}", text.display(Language(0)))))
            }
            event => (matches!(event, Some(Event::Started(_))), None),
        };
        let key = |rule: RuleId| Some(String::from(game.rules().function(rule)?.label.key()));
        for stream in &mut self.streams {
            let (seat, locale) = (stream.seat, stream.locale);
            if is_trace {
                stream.flush(game, &self.seating);
                stream.send(Message::Trace {
                    seat,
                    running: game.running_rules().filter_map(key).collect(),
                    stack: game.pushed_rules().filter_map(key).collect(),
                    printed: printed.clone(),
                });
            } else {
                let describer = Describer::new(game, seat, locale, &self.seating);
                stream.narrator.hear(describer);
            }
        }
    }

    /// Tells every stream of something that a player has done.
    pub(super) fn announce(&mut self, change: &Change) {
        for stream in &mut self.streams {
            stream.narrator.tell(change.clone());
        }
    }

    pub(super) fn update_streams(&mut self) -> Result<(), Error> {
        (0..self.streams.len()).try_for_each(|stream| self.update_stream(stream))
    }

    /// Sends a stream its events, and then whichever of `over`, `ask` and `view` is news to it.
    fn update_stream(&mut self, index: usize) -> Result<(), Error> {
        let Stream { seat, locale, .. } = self.streams[index];
        let (ask, winners) = (self.open_ask(seat), self.winners());
        let is_timed = self.game.spectator_view().waiting() & self.players() != 0;
        let time_left = self.time_left().filter(|_| is_timed);
        let time_left = time_left.map(|time| time.as_millis() as u64);
        let describer = Describer::new(&self.game, seat, locale, &self.seating);
        let view = describer.view(self.journal.resigned());
        let stream = &mut self.streams[index];
        let events = stream.narrator.settle(describer, &view);
        stream.send_events(events);
        let message = match (&self.phase, winners, ask?) {
            (Phase::Stopped(_), ..) => Message::Fault,
            (Phase::AtRest, Some(winners), _) => Message::Over {
                seat,
                view,
                outcome: describer.outcome(winners),
                decisions: self.journal.decisions(),
                hash: format!("{:016x}", self.game.hash()),
            },
            (.., Some(ask)) if stream.ask == Some(ask) => return Ok(()),
            (.., Some(ask)) => {
                (stream.view, stream.ask) = (None, Some(ask));
                Message::Ask {
                    seat,
                    ask,
                    view,
                    prompt: describer.prompt()?,
                    time_left,
                }
            }
            _ => {
                let digest = Some(stream::digest(&view));
                if stream.view == digest {
                    return Ok(());
                }
                (stream.view, stream.ask) = (digest, None);
                Message::View {
                    seat,
                    view,
                    time_left,
                }
            }
        };
        stream.send(message);
        Ok(())
    }

    /// The number of the ask that waits for a person in this seat, if one does.
    pub(super) fn open_ask(&self, seat: Option<Seat>) -> Result<Option<u32>, Error> {
        let is_open = self.phase == Phase::AtRest && self.winners().is_none();
        let is_asked = |&seat: &Seat| self.is_playing(seat) && self.game.prompt(seat).is_some();
        Ok(match seat.filter(is_asked) {
            Some(seat) if is_open && self.formality(&self.game, seat)?.is_none() => {
                Some(self.ask_number(seat))
            }
            _ => None,
        })
    }

    pub(super) fn send_hint(&mut self, seat: Seat, answer: &Answer, unsearched: bool) {
        for stream in 0..self.streams.len() {
            if self.streams[stream].seat != Some(seat) {
                continue;
            }
            let hint = Message::Hint {
                seat: Some(seat),
                answer: answer.into(),
                text: self.describer(stream).answer(answer),
                unsearched,
            };
            self.streams[stream].send(hint);
        }
    }
}
