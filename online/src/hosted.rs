//! The table of a hosted room: a session on the server, with a stream for each client.
//!
//! A client is sent its own stream and nothing else of the game until the log says that it has ended.

use std::time::Duration;

use fuda_core::{Locale, Rules};
use fuda_session::protocol::Message;
use fuda_session::{Act, Session, Status, Watcher};

use crate::clients::{Client, ClientId, Clients};
use crate::log::Entry;
use crate::protocol::{Code, Error, Incoming, Notice, Phase, RoomState};
use crate::table::{Context, Need, Table};
use crate::{Lobby, game};

pub struct Hosted<'r> {
    rules: &'r Rules<'r>,
    /// The latest game, unless none has started or it could not.
    session: Option<Box<Session<'r>>>,
    /// The time up to which the session knows, while its time runs.
    timed_to: Option<Duration>,
    /// Whether the operator has been told of a fault in this game.
    has_reported: bool,
}

fn watcher(client: &Client) -> Watcher {
    Watcher {
        seat: client.seat,
        number: client.id,
    }
}

impl<'r> Hosted<'r> {
    pub fn new(rules: &'r Rules<'r>) -> Self {
        Self {
            rules,
            session: None,
            timed_to: None,
            has_reported: false,
        }
    }

    fn start(&self, lobby: &Lobby, position: u64) -> Result<Session<'r>, fuda_session::Error> {
        let plan = lobby.plan();
        let mut setup = plan.settings.apply(self.rules)?;
        setup.set_seed(lobby.deal().map(|it| it.seed()).unwrap_or_default());
        let mut options = game::options(plan, &lobby.seat_states());
        // A game has no more asks for a seat than it has entries, so no number is used twice.
        if lobby.round() > 1 {
            options.asks_before = position as u32;
        }
        Session::new(&setup, options)
    }

    fn watch(&mut self, client: &mut Client) {
        let locale = Locale::choose(self.rules, &client.language);
        let session = self.session.as_mut();
        if session.is_none_or(|it| it.watch(watcher(client), locale).is_err()) {
            client.send(&Message::Fault);
        }
    }

    /// Moves what waits in the streams to their clients.
    fn forward(&mut self, clients: &mut Clients) {
        let Some(session) = &mut self.session else {
            return;
        };
        for client in clients.iter_mut() {
            while let Some(message) = session.poll(watcher(client)) {
                client.send(&message);
            }
        }
    }

    fn record(&self, lobby: &Lobby) -> Option<Notice> {
        let deal = lobby.deal().filter(|_| lobby.phase() == Phase::Over)?;
        let record = deal.added_to(&self.session.as_ref()?.save());
        Some(Notice::Record { record })
    }

    fn keep_time(&mut self, room: &Context<'_>) {
        if let Some((session, then)) = self.session.as_mut().zip(self.timed_to) {
            session.pass_time(room.now.saturating_sub(then));
        }
        self.timed_to = room.presence.is_awake().then_some(room.now);
    }

    fn report(&mut self, fault: impl ToString, clients: &mut Clients) {
        if !std::mem::replace(&mut self.has_reported, true) {
            clients.report(fault);
        }
    }

    fn act(&mut self, act: &Act, by: Option<ClientId>, room: &mut Context<'_>) {
        let Some(session) = &mut self.session else {
            return;
        };
        *room.is_changed |= session.undo_vote().is_some() || !matches!(act, Act::Answer { .. });
        match (session.apply(act), act, by) {
            (Ok(()), &Act::Answer { ask, .. }, Some(by)) => {
                room.clients.send(by, &Notice::Stored { ask });
            }
            (Err(refused), ..) => {
                self.report(format!("the log has {act:?}, but: {refused}"), room.clients);
            }
            _ => {}
        }
    }
}

impl Table for Hosted<'_> {
    fn apply(&mut self, entry: &Entry, position: u64, by: Option<ClientId>, mut room: Context<'_>) {
        self.keep_time(&room);
        match entry {
            Entry::Start => {
                self.has_reported = false;
                let started = self.start(room.lobby, position);
                let started = started.map_err(|error| self.report(error, room.clients));
                self.session = started.ok().map(Box::new);
                room.clients.iter_mut().for_each(|it| self.watch(it));
            }
            Entry::Act(act) => self.act(act, by, &mut room),
            Entry::End if room.clients.iter().next().is_some() => {
                if let Some(record) = self.record(room.lobby) {
                    room.clients.iter_mut().for_each(|it| it.send(&record));
                }
            }
            _ => {}
        }
        self.forward(room.clients);
    }

    fn is_ready(&self) -> bool {
        !self.session.as_ref().is_some_and(|it| it.is_running())
    }

    fn enter(&mut self, client: ClientId, room: Context<'_>) {
        self.keep_time(&room);
        let is_started = room.lobby.phase() != Phase::Lobby;
        if let Some(client) = room.clients.get(client).filter(|_| is_started) {
            self.watch(client);
        }
        self.forward(room.clients);
        if let Some(record) = self.record(room.lobby) {
            room.clients.send(client, &record);
        }
    }

    fn leave(&mut self, client: &Client) {
        if let Some(session) = &mut self.session {
            session.unwatch(watcher(client));
        }
    }

    fn receive(
        &mut self,
        client: ClientId,
        message: &Incoming,
        room: Context<'_>,
    ) -> Result<Option<Entry>, Error> {
        self.keep_time(&room);
        let from = room.clients.get(client).map(|it| watcher(it));
        let Some((session, from)) = self.session.as_mut().zip(from) else {
            return Err(match message {
                Incoming::Request(Err(error)) => Code::Unreadable.because(error),
                _ => Code::WrongPhase.because("the game has not started"),
            });
        };
        let act = game::act_for(session, from, message)?;
        self.forward(room.clients);
        match act {
            // A fault that was not the rules' own is not met again when the log is replayed.
            Some(_) if room.lobby.phase() != Phase::Playing => {
                Err(Code::WrongPhase.because("the game has ended"))
            }
            act => Ok(act.map(Entry::Act)),
        }
    }

    fn not_stored(&mut self, client: ClientId, room: Context<'_>) {
        if let Some((session, client)) = self.session.as_mut().zip(room.clients.get(client)) {
            session.ask_again(watcher(client));
        }
        self.forward(room.clients);
    }

    fn run(&mut self, fuel: u32, room: Context<'_>) -> Need<Entry> {
        self.keep_time(&room);
        let is_playing = room.lobby.phase() == Phase::Playing;
        let status = match &mut self.session {
            Some(session) if is_playing && !session.is_running() => session.run(fuel),
            Some(session) => session.settle(fuel),
            None => Ok(Status::Over),
        };
        self.forward(room.clients);
        if let Some(fault) = self.session.as_mut().and_then(|it| it.take_bot_fault()) {
            self.report(format!("while a bot was thinking: {fault}"), room.clients);
        }
        let status = status.map_err(|error| self.report(error, room.clients));
        let session = match (&self.session, status) {
            (Some(session), _) if session.is_running() => return Need::Fuel,
            _ if !is_playing => return Need::Wait(None),
            (Some(session), Ok(Status::Busy | Status::Waiting)) => session,
            _ => return Need::Append(Entry::End),
        };
        let timer = session.next_timer().filter(|_| room.presence.is_awake());
        let players = room.lobby.people().filter(|&seat| session.is_playing(seat));
        let stand_in = room.next_stand_in(players, |seat| session.is_away(seat));
        match (stand_in, session.proposal()) {
            (Some((at, act)), _) if at <= room.now => Need::Append(Entry::Act(act)),
            (_, Some(act)) => Need::Append(Entry::Act(act.clone())),
            _ if status == Ok(Status::Busy) => Need::Fuel,
            (stand_in, _) => {
                let times = [stand_in.map(|(at, _)| at), timer.map(|it| room.now + it)];
                Need::Wait(times.into_iter().flatten().min())
            }
        }
    }

    fn describe(&self, state: &mut RoomState) {
        if let Some(session) = &self.session {
            game::describe(session, state);
        }
    }
}
