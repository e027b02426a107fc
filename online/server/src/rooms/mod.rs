//! The rooms that are open on this server, and how a client gets into one.

mod driver;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use fuda_online::ClientId;
use fuda_online::log::Opening;
use fuda_online::protocol::{Code, Create, Error, Hello, Kind};
use tokio::sync::mpsc;

use crate::addresses::{Claim, Resource};
use crate::socket::Outbox;
use crate::{Server, lock};

/// An id has 100 random bits, since whoever knows it may watch, or take an open seat.
const ID_LENGTH: usize = 20;
const ID_ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// The inputs that wait for a room's task, and again in the room itself.
const BACKLOG: usize = 16;

enum Input {
    Join(ClientId, Box<(Hello, String, Outbox)>),
    Message(ClientId, String),
    Leave(ClientId),
}

/// The way to each open room's task.
#[derive(Default)]
pub struct Registry {
    open: Mutex<HashMap<String, mpsc::Sender<Input>>>,
    last_client: AtomicU64,
}

/// A client's way to its room. If the room has closed, the client's outbox tells it so.
pub struct Membership(ClientId, mpsc::Sender<Input>);

impl Membership {
    pub async fn send(&self, text: String) {
        _ = self.1.send(Input::Message(self.0, text)).await;
    }

    pub async fn leave(self) {
        _ = self.1.send(Input::Leave(self.0)).await;
    }
}

pub fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|it| ID_ALPHABET.contains(&it))
}

pub fn link(base: &str, id: &str) -> String {
    format!("{base}rooms/{id}")
}

/// Enough of an id to follow a room through the server's log, and too little to join it.
fn label(id: &str) -> &str {
    id.get(..6).unwrap_or(id)
}

fn no_such_room() -> Error {
    let why = "there is no such room: the link is not whole, or the room was idle for too long";
    Code::NoSuchRoom.because(why).fatal()
}

fn random<const BYTES: usize>() -> Result<[u8; BYTES], Error> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| Code::Unavailable.because(error))?;
    Ok(bytes)
}

/// Makes a room, and joins it. A client has no room to come back to, so any error is fatal.
pub async fn create(
    server: &Arc<Server>,
    address: IpAddr,
    mut create: Create,
    base: &str,
    outbox: Outbox,
) -> Result<Membership, Error> {
    let claim = (server.addresses.claim(address, Resource::Room)).map_err(Error::fatal)?;
    let rules = (server.games.find(&create.game)).filter(|_| create.kind == Kind::Hosted);
    if let Some(rules) = rules {
        create.game = rules.name().key().into();
    }
    let (hello, game) = (create.hello.clone(), create.game.clone());
    let opening = Opening::new(create, rules, random()?).map_err(Error::fatal)?;
    let first = opening.write();
    (server.addresses.store(&claim, first.len())).map_err(Error::fatal)?;
    let letter = |byte: u8| char::from(ID_ALPHABET[usize::from(byte) % ID_ALPHABET.len()]);
    let id = String::from_iter(random::<ID_LENGTH>()?.map(letter));
    let store = async {
        if let Some(rules) = rules {
            server.games.keep(rules, &*server.store).await?;
        }
        anyhow::ensure!(server.store.append(&id, 0, first).await?, "its id is taken");
        Ok(())
    };
    if let Err(error) = store.await {
        driver::note_failure(server, &id, &error);
        let why = "the server could not store a new room; try again later";
        return Err(Code::NotStored.because(why).fatal());
    }
    server.metrics.rooms_made.add(1);
    log::info!("room {}: made for {game}, by {address}", label(&id));
    let room = open(server, &id, || Ok(claim))?;
    Ok(enter(server, room, hello, link(base, &id), outbox).await)
}

pub async fn join(
    server: &Arc<Server>,
    address: IpAddr,
    id: &str,
    hello: Hello,
    base: &str,
    outbox: Outbox,
) -> Result<Membership, Error> {
    if !is_id(id) {
        return Err(no_such_room());
    }
    let room = open(server, id, || {
        server.addresses.claim(address, Resource::Room)
    })?;
    Ok(enter(server, room, hello, link(base, id), outbox).await)
}

/// The way to a room's task. If it has none, one is started, which counts against someone's address.
fn open(
    server: &Arc<Server>,
    id: &str,
    claim: impl FnOnce() -> Result<Claim, Error>,
) -> Result<mpsc::Sender<Input>, Error> {
    let mut open = lock(&server.rooms.open);
    if let Some(room) = open.get(id).filter(|it| !it.is_closed()) {
        return Ok(room.clone());
    }
    let (room, inputs) = mpsc::channel(BACKLOG);
    server
        .tasks
        .spawn(driver::run(server.clone(), id.into(), inputs, claim()?));
    open.insert(id.into(), room.clone());
    Ok(room)
}

async fn enter(
    server: &Server,
    room: mpsc::Sender<Input>,
    hello: Hello,
    link: String,
    outbox: Outbox,
) -> Membership {
    let client = server.rooms.last_client.fetch_add(1, Ordering::Relaxed);
    _ = (room.send(Input::Join(client, Box::new((hello, link, outbox))))).await;
    Membership(client, room)
}
