//! The half of a room that depends on its kind: what happens once a game has started.

use std::time::Duration;

use fuda_core::Seat;
use fuda_session::Act;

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

impl Context<'_> {
    /// The next time that a bot should start or stop standing in for one of these players, and the
    /// act that says so.
    pub(crate) fn next_stand_in(
        &self,
        players: impl Iterator<Item = Seat>,
        is_away: impl Fn(Seat) -> bool,
    ) -> Option<(Duration, Act)> {
        let change = |seat| match is_away(seat) {
            true => (self.presence.is_present(seat)).then_some((self.now, Act::Back { seat })),
            false => Some((self.presence.gone_at(seat)?, Act::Away { seat })),
        };
        players.filter_map(change).min_by_key(|(at, _)| *at)
    }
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
