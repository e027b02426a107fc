//! The half of a room that depends on its kind: what happens once a game has started.

use std::time::Duration;

use crate::clients::{ClientId, Clients, Note};
use crate::log::Entry;
use crate::protocol::{Error, Incoming, RoomState};
use crate::{Lobby, Presence};

/// What a room, or its table, needs next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need<E = Vec<u8>> {
    /// To be run again, once others have had their turn.
    Fuel,
    /// That this be appended to its log.
    Append(E),
    /// An input, or to be run again at this time.
    Wait(Option<Duration>),
}

/// The rest of the room, as a table may use it.
pub struct Context<'a> {
    /// Who sits where.
    pub lobby: &'a Lobby,
    /// Who is connected, on any server.
    pub presence: &'a Presence,
    /// This server's clients.
    pub clients: &'a mut Clients,
    /// The time, from any fixed moment.
    pub now: Duration,
    /// To be set if [`Table::describe`] would now say something else.
    pub is_changed: &'a mut bool,
}

/// Plays a room's games. Whatever it must remember, it returns as an entry, and acts on only when
/// that comes back through [`apply`](Self::apply): the entry may never be stored, or another may be
/// stored in its place.
pub trait Table: Send {
    /// Takes the log's entry at `position`, after the lobby has. `by` is the client of this server
    /// whose message it came from.
    fn apply(&mut self, entry: &Entry, position: u64, by: Option<ClientId>, room: Context<'_>);

    /// Whether it can take an entry or an input. Until then it is only [run](Self::run).
    fn is_ready(&self) -> bool {
        true
    }

    /// A client has joined, and has been sent the `room`.
    fn enter(&mut self, client: ClientId, room: Context<'_>);

    /// A client has gone.
    fn leave(&mut self, client: &crate::clients::Client);

    /// Takes a message that is not for the lobby. If another entry gets into the log before the one
    /// that it returns, it is given the message again.
    fn receive(
        &mut self,
        client: ClientId,
        message: &Incoming,
        room: Context<'_>,
    ) -> Result<Option<Entry>, Error>;

    /// The entry for a client's message could not be stored, and the client has been told.
    fn not_stored(&mut self, _client: ClientId, _room: Context<'_>) {}

    /// Takes a note from another server.
    fn hear(&mut self, _note: &Note, _room: Context<'_>) {}

    /// Does a slice of work. It returns [`Entry::End`] once a game has ended.
    fn run(&mut self, fuel: u32, room: Context<'_>) -> Need<Entry>;

    /// Fills in what only it knows.
    fn describe(&self, _state: &mut RoomState) {}
}
