//! The clients that are connected to a room on this server, and what waits to be sent to them.

use std::collections::VecDeque;

use fuda_core::Seat;
use serde::{Deserialize, Serialize};

use crate::limits::Allowance;
use crate::log::Member;
use crate::presence::Here;
use crate::protocol::{Error, Notice};
use crate::relay::frame::ToWitness;

/// What a driver calls one connection. It never gives two the same.
pub type ClientId = u64;

/// Something for the driver to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send these lines as one message.
    Send(ClientId, String),
    /// End a connection, after what has been sent. The room has forgotten it.
    Close(ClientId),
    /// Pass this to [`Room::hear`](crate::Room::hear) on the other servers that have the room open.
    Note(Vec<u8>),
    /// Tell the operator what went wrong in the rules. It may hold a secret.
    Fault(String),
}

/// What servers that share a room tell each other without storing it. One may be lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// Who is connected to the server with this number.
    Here(u64, Here),
    /// What this seat's replica has said, in a relayed room.
    Relay(Seat, ToWitness),
}

/// One connection.
#[derive(Debug)]
pub struct Client {
    /// Which it is.
    pub id: ClientId,
    /// Whose token it showed.
    pub member: Member,
    /// The seat that this token has.
    pub seat: Option<Seat>,
    /// The tag of its language.
    pub language: String,
    /// The room's link, as seen from where it is.
    pub(crate) link: String,
    /// A hash of the last `room` that it was sent.
    pub(crate) told: Option<u64>,
    pub(crate) allowance: Allowance,
    lines: Vec<u8>,
}

impl Client {
    pub(crate) fn new(id: ClientId, member: Member, language: String, link: String) -> Self {
        Self {
            id,
            member,
            seat: None,
            language,
            link,
            told: None,
            allowance: Allowance::default(),
            lines: Vec::new(),
        }
    }

    /// Adds a line to its next message.
    pub fn send(&mut self, line: &impl Serialize) {
        match self.lines.is_empty() {
            // Enough for most views, which would otherwise be moved many times as they are written.
            true => self.lines.reserve(4096),
            false => self.lines.push(b'\n'),
        }
        // Only a map whose keys are not text could fail, and the protocols have none.
        _ = serde_json::to_writer(&mut self.lines, line);
    }

    fn take(&mut self) -> Option<Output> {
        let lines = String::from_utf8(std::mem::take(&mut self.lines)).ok()?;
        (!lines.is_empty()).then_some(Output::Send(self.id, lines))
    }
}

/// All of them, oldest first.
#[derive(Debug, Default)]
pub struct Clients {
    connected: Vec<Client>,
    outputs: VecDeque<Output>,
}

impl Clients {
    /// Each one.
    pub fn iter(&self) -> impl Iterator<Item = &Client> {
        self.connected.iter()
    }

    /// Each one, to send to.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Client> {
        self.connected.iter_mut()
    }

    /// One of them, unless it has gone.
    pub fn get(&mut self, id: ClientId) -> Option<&mut Client> {
        self.iter_mut().find(|it| it.id == id)
    }

    /// Sends a line to one, unless it has gone.
    pub fn send(&mut self, id: ClientId, line: &impl Serialize) {
        if let Some(client) = self.get(id) {
            client.send(line);
        }
    }

    /// Tells the other servers something.
    pub fn tell(&mut self, note: &Note) {
        let note = serde_json::to_vec(note).unwrap_or_default();
        self.outputs.push_back(Output::Note(note));
    }

    pub(crate) fn report(&mut self, fault: impl ToString) {
        self.outputs.push_back(Output::Fault(fault.to_string()));
    }

    pub(crate) fn add(&mut self, client: Client) {
        self.connected.push(client);
    }

    /// Ends a connection, with the reason if it is not the client's own wish.
    pub(crate) fn close(&mut self, id: ClientId, why: Option<Error>) -> Option<Client> {
        let index = self.iter().position(|it| it.id == id);
        let mut client = index.map(|index| self.connected.remove(index));
        self.outputs.extend(client.as_mut().and_then(Client::take));
        let last_words = why.map(|error| Output::Send(id, Notice::Error(error).to_json()));
        self.outputs.extend(last_words);
        self.outputs.push_back(Output::Close(id));
        client
    }

    pub(crate) fn poll(&mut self) -> Option<Output> {
        let lines = self.iter_mut().find_map(Client::take);
        lines.or_else(|| self.outputs.pop_front())
    }
}
