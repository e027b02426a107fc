//! A room's task: it gives the room inputs, time and fuel, and stores its entries.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use fuda_online::log::Opening;
use fuda_online::protocol::{Code, Error, Notice};
use fuda_online::{ClientId, Need, Output, Room};
use futures_util::StreamExt;
use tokio::sync::mpsc;
use tokio::time::{self, Instant};

use super::{BACKLOG, Input, label, no_such_room};
use crate::addresses::Claim;
use crate::socket::Outbox;
use crate::store::{Signal, Signals};
use crate::{Server, lock};

/// About a millisecond of a bot's search.
const FUEL: u32 = 256;
/// The slices that a room runs in a row before it has to queue with the others that have long work.
const FREE_SLICES: u32 = 4;

struct Driver {
    server: Arc<Server>,
    id: String,
    claim: Claim,
    inputs: mpsc::Receiver<Input>,
    outboxes: Vec<(ClientId, Outbox)>,
    /// When a client last left, and when the log last grew.
    left_at: Instant,
    grown_at: Instant,
}

/// Runs a room until it has been empty for a while, or cannot go on, or the server stops.
pub async fn run(server: Arc<Server>, id: String, inputs: mpsc::Receiver<Input>, claim: Claim) {
    let mut driver = Driver {
        server,
        id,
        claim,
        inputs,
        outboxes: Vec::new(),
        left_at: Instant::now(),
        grown_at: Instant::now(),
    };
    let ended = match Box::pin(driver.open()).await {
        Ok((room, signals)) => driver.drive(room, signals).await,
        Err(error) => Err(error),
    };
    driver.close(ended.err()).await;
}

async fn run_aside(
    server: &Server,
    mut room: Box<Room<'static>>,
) -> Result<(Need, Box<Room<'static>>), Error> {
    let (_turn, now) = (server.side_thread.acquire().await, server.started.elapsed());
    let run = tokio::task::spawn_blocking(move || (room.run(now, FUEL), room));
    run.await
        .map_err(|_| Code::Unavailable.because("the room has stopped"))
}

pub fn note_failure(server: &Server, id: &str, error: &anyhow::Error) {
    server.metrics.store_errors.add(1);
    log::error!("room {}: the store failed: {error:#}", label(id));
}

impl Driver {
    /// Its clients connect again, and so have the room opened afresh.
    fn store_failed(&self, error: anyhow::Error) -> Error {
        note_failure(&self.server, &self.id, &error);
        Code::Unavailable.because("the server cannot read the room just now")
    }

    async fn open(&mut self) -> Result<(Box<Room<'static>>, Signals), Error> {
        let (server, store) = (&self.server, &*self.server.store);
        // Following comes first, so that no append falls between the two.
        let signals = store
            .follow(&self.id)
            .await
            .map_err(|it| self.store_failed(it))?;
        let log = store
            .read(&self.id, 0)
            .await
            .map_err(|it| self.store_failed(it))?;
        let (opening, entries) = log.split_first().ok_or_else(no_such_room)?;
        let opening = Opening::read(opening)?;
        let rules = match &opening.pack {
            Some(pack) => Some(
                server
                    .games
                    .of_room(pack, store)
                    .await
                    .map_err(|it| self.store_failed(it))?,
            ),
            None => None,
        };
        let mut room = Box::new(Room::open(&self.id, opening, rules, server.config.room)?);
        for entry in entries {
            room.apply(entry)?;
            tokio::task::consume_budget().await;
        }
        Ok((room, signals))
    }

    async fn drive(
        &mut self,
        mut room: Box<Room<'static>>,
        mut signals: Signals,
    ) -> Result<(), Error> {
        let server = self.server.clone();
        let (mut stop, mut slices, mut turn) = (pin!(server.stop.cancelled()), 0, None);
        loop {
            let need;
            (need, room) = match room.may_run_long() {
                true => {
                    drop(turn.take());
                    run_aside(&server, room).await?
                }
                false => (room.run(server.started.elapsed(), FUEL), room),
            };
            drop(turn.take());
            let room = &mut *room;
            self.deliver(room).await;
            slices = if need == Need::Fuel { slices + 1 } else { 0 };
            // Whether to wait for an input, and if so whether the room has a time of its own.
            let until = match need {
                Need::Wait(until) => Some(until.map(|it| server.started + it)),
                Need::Append(entry) => {
                    self.append(room, entry).await?;
                    None
                }
                Need::Fuel => {
                    if slices > FREE_SLICES {
                        turn = server.turns.acquire().await.ok();
                    }
                    tokio::task::yield_now().await;
                    None
                }
            };
            if self.is_deserted() && self.withdraw() {
                return Ok(());
            }
            if self.grown_at.elapsed() >= server.config.keep {
                return Err(no_such_room());
            }
            let until = until.map(|it| it.into_iter().fold(self.deadline(), Instant::min));
            tokio::select! {
                biased;
                () = &mut stop => return Ok(()),
                signal = signals.next() => match signal {
                    Some(Signal::Grown(length)) if length <= room.length() => {}
                    Some(Signal::Grown(_)) => _ = self.catch_up(room).await?,
                    Some(Signal::Note(note)) => room.hear(&note),
                    None => return Err(self.store_failed(anyhow::anyhow!("it has stopped telling of appends"))),
                },
                Some(input) = self.inputs.recv(), if room.backlog() < BACKLOG => self.take(room, input),
                () = async { if let Some(until) = until { time::sleep_until(until).await } } => {}
            }
        }
    }

    fn is_deserted(&self) -> bool {
        self.outboxes.is_empty() && self.left_at.elapsed() >= self.server.config.linger
    }

    /// When the room closes, unless something happens.
    fn deadline(&self) -> Instant {
        match self.outboxes.is_empty() {
            true => self.left_at + self.server.config.linger,
            false => self.grown_at + self.server.config.keep,
        }
    }

    /// Takes the room out of the registry, unless a client is on its way in or out. A way to the room
    /// is handed out only under the same lock.
    fn withdraw(&mut self) -> bool {
        let mut open = lock(&self.server.rooms.open);
        if self.inputs.sender_strong_count() > 1 {
            self.left_at += Duration::from_millis(100);
            return false;
        }
        open.remove(&self.id);
        true
    }

    fn take(&mut self, room: &mut Room<'static>, input: Input) {
        match input {
            Input::Join(client, details) => {
                let (hello, link, outbox) = *details;
                self.outboxes.push((client, outbox));
                room.join(client, hello, link);
            }
            Input::Message(client, text) => room.receive(client, &text),
            Input::Leave(client) => {
                self.forget(client);
                room.leave(client);
            }
        }
    }

    fn forget(&mut self, client: ClientId) {
        self.outboxes.retain(|(id, _)| *id != client);
        self.left_at = Instant::now();
    }

    async fn deliver(&mut self, room: &mut Room<'static>) {
        while let Some(output) = room.poll() {
            match output {
                Output::Send(client, lines) => {
                    let outbox = self.outboxes.iter().find(|(id, _)| *id == client);
                    if outbox.is_some_and(|(_, outbox)| !outbox.send(lines)) {
                        self.server.metrics.slow_readers.add(1);
                        self.forget(client);
                        room.leave(client);
                    }
                }
                Output::Close(client) => self.forget(client),
                Output::Note(note) => self.server.store.tell(&self.id, note).await,
                Output::Fault(fault) => {
                    self.server.metrics.faults.add(1);
                    log::warn!("room {}: {fault}", label(&self.id));
                }
            }
        }
    }

    async fn append(&mut self, room: &mut Room<'static>, entry: Vec<u8>) -> Result<(), Error> {
        if let Err(error) = self.server.addresses.store(&self.claim, entry.len()) {
            room.give_up(error);
            return Ok(());
        }
        let (metrics, began) = (&self.server.metrics, Instant::now());
        match self
            .server
            .store
            .append(&self.id, room.length(), entry)
            .await
        {
            Ok(true) => {
                self.grown_at = Instant::now();
                metrics.appends.add(1);
                (metrics.append_microseconds).add((self.grown_at - began).as_micros() as u64);
                room.stored();
            }
            // If nothing has been stored in its place, the log has been deleted.
            Ok(false) => self.catch_up(room).await?.then_some(()).ok_or_else(|| {
                Code::Unavailable.because("the room's log has changed; connect again")
            })?,
            Err(error) => {
                note_failure(&self.server, &self.id, &error);
                room.not_stored();
            }
        }
        Ok(())
    }

    /// Applies what other servers have appended, and tells whether there was any.
    async fn catch_up(&mut self, room: &mut Room<'static>) -> Result<bool, Error> {
        let entries = self.server.store.read(&self.id, room.length()).await;
        let entries = entries.map_err(|error| self.store_failed(error))?;
        for entry in &entries {
            room.apply(entry)?;
            self.grown_at = Instant::now();
        }
        Ok(!entries.is_empty())
    }

    /// Ends the connection of each client, and of any that are on their way in.
    async fn close(mut self, error: Option<Error>) {
        self.inputs.close();
        {
            let mut open = lock(&self.server.rooms.open);
            if open.get(&self.id).is_some_and(|it| it.is_closed()) {
                open.remove(&self.id);
            }
        }
        while let Some(input) = self.inputs.recv().await {
            if let Input::Join(client, details) = input {
                self.outboxes.push((client, details.2));
            }
        }
        let Some(error) = error else { return };
        if error.fatal && error.code != Code::NoSuchRoom {
            log::error!("room {}: {error}", label(&self.id));
        }
        let last_words = Notice::Error(error).to_json();
        for (_, outbox) in &self.outboxes {
            outbox.send(last_words.clone());
        }
    }
}
