//! A session: a game with its players, which speaks to each seat in messages.

// The header shows the parts in this order. The empty lines keep rustfmt from sorting them.
mod start;

mod play;

mod requests;

mod message;

mod summary;

use fuda_core::Seat;
use fuda_session::{Error, Game, Session};

pub use {message::*, play::*, requests::*, start::*};

use crate::FUDA_SPECTATOR;
use crate::FudaStatus::{self, *};
use crate::object::Opaque;
use crate::rules::Link;
use crate::status::{Cause, Checked};
use crate::view::seat_among;

/// A game with its players: it runs the bots, judges each undo, keeps the clock and the record, and
/// has a stream of messages for each seat that is watched.
pub struct FudaSession(());

/// What a `FudaSession` leads to.
pub(crate) struct HeldSession {
    session: Session<'static>,
    link: Link,
    /// The tag for a stream that is given none.
    language: String,
    /// Counts changes, so that a value read before one is found stale.
    pub(crate) revision: u32,
    /// What `link` leads to, unless the host has its own rules. It is dropped last.
    _rules: Option<start::OwnRules>,
}

impl Opaque for FudaSession {
    type Body = HeldSession;
    const MARK: u64 = 0x71f6_2ad8_c49e_0b53;

    fn is_current(held: &HeldSession) -> bool {
        held.link.is_current()
    }
}

impl HeldSession {
    pub(crate) fn game(&self) -> &Game<'static> {
        self.session.game()
    }

    /// The session, for a call that may change its game.
    fn change(&mut self) -> &mut Session<'static> {
        self.revision = self.revision.wrapping_add(1);
        &mut self.session
    }

    /// Whose stream a number stands for.
    pub(crate) fn reader(&self, seat: i32) -> Checked<Option<Seat>> {
        let is_seat = seat != FUDA_SPECTATOR;
        (is_seat.then(|| seat_among(self.game().seats(), seat))).transpose()
    }
}

impl Cause for Error {
    fn status(&self) -> FudaStatus {
        match self {
            Self::Setup(error) => error.status(),
            Self::Record(error) => error.status(),
            Self::TooManyPlayers { .. } | Self::BadName { .. } | Self::SameName(_) => {
                FudaErrorSetup
            }
            Self::UnknownBot { .. } => FudaErrorNotFound,
            Self::Save(_) | Self::NotSaved => FudaErrorSave,
            Self::Fault(_) | Self::TooManyChoices | Self::NoAnswer => FudaErrorFault,
            _ => FudaErrorRecord,
        }
    }

    fn fault(&self) -> Option<&fuda_core::Fault> {
        match self {
            Self::Fault(fault) => Some(fault),
            Self::Record(error) => error.fault(),
            _ => None,
        }
    }
}
