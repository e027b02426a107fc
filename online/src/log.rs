//! How a room is stored: an [`Opening`], and then [`Entry`]s, each one object of JSON.
//!
//! A log tells every secret of its games. It holds no token, but only each one's hash.

use fuda_core::{Rules, Seat};
use fuda_session::Act;
use serde::{Deserialize, Serialize};

use crate::protocol::{Code, Create, Error, Kind, Plan};
use crate::{deal, lobby};

/// The version of the format. A release opens the logs of all earlier ones.
pub const FORMAT: u32 = 1;

/// Who someone is: the SHA-256 of their token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member(String);

impl Member {
    /// Whoever has this token.
    pub fn of(token: &str) -> Self {
        Self(deal::sha256(token))
    }
}

/// The first entry of a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    format: u32,
    /// Who runs the rules.
    pub kind: Kind,
    /// The game's key.
    pub game: String,
    /// In a hosted room, the hash of the pack. The room keeps to it, whatever becomes of the game.
    pub pack: Option<String>,
    pub(crate) creator: Member,
    /// Each game's part of its seed is derived from this.
    pub(crate) secret: String,
    pub(crate) plan: Plan,
}

/// One change to a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // For the fields, which are those of the commands.
pub enum Entry {
    /// Someone takes a seat, and leaves any other.
    Sit {
        member: Member,
        seat: Seat,
        name: String,
        entropy: String,
    },
    /// Someone leaves a seat.
    Stand { seat: Seat },
    /// The plan changes.
    Plan(Plan),
    /// A game starts.
    Start,
    /// Something is done in a hosted game.
    Act(Act),
    /// A relayed room's witness votes, or takes entries of its clients' log.
    Relay(crate::relay::Stored),
    /// The game has ended, or has stopped at a fault. Its secrets may now be told.
    End,
    /// Someone asks for another.
    Rematch { seat: Seat, entropy: String },
}

/// How an opening names a pack.
pub fn pack_name(rules: &Rules<'_>) -> String {
    format!("{:016x}", rules.hash())
}

impl Opening {
    /// Checks a new room. `rules` are those of the server's game with its key, if there is one, and
    /// `secret` is drawn at random.
    pub fn new(create: Create, rules: Option<&Rules<'_>>, secret: [u8; 32]) -> Result<Self, Error> {
        create.hello.check()?;
        lobby::check_key(&create.game).map_err(|why| Code::NoSuchGame.because(why))?;
        let missing =
            || Code::NoSuchGame.because(format!("this server has no game `{}`", create.game));
        let rules = match create.kind {
            Kind::Hosted => Some(rules.ok_or_else(missing)?),
            Kind::Relayed => None,
        };
        Ok(Self {
            format: FORMAT,
            kind: create.kind,
            pack: rules.map(pack_name),
            creator: Member::of(&create.hello.token),
            secret: deal::hex(&secret),
            plan: lobby::checked_plan(create.plan, rules)?,
            game: create.game,
        })
    }

    /// Reads it, unless it is of a later format.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        match serde_json::from_slice(bytes).map_err(damaged)? {
            Versioned { format: FORMAT } => serde_json::from_slice(bytes).map_err(damaged),
            Versioned { format } => Err(Code::Unavailable
                .because(format_args!(
                    "the room is stored in format {format}, and this server reads only {FORMAT}"
                ))
                .fatal()),
        }
    }

    /// It as it is stored.
    pub fn write(&self) -> Vec<u8> {
        // Only a map whose keys are not text could fail, and a log has none.
        serde_json::to_vec(self).unwrap_or_default()
    }
}

impl Entry {
    /// Reads one.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// It as it is stored.
    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// The cause is left out, since it may quote a secret.
pub(crate) fn damaged<E>(_cause: E) -> Error {
    let why = "the room's log is damaged, or was written by a later release";
    Code::Unavailable.because(why).fatal()
}
