//! Who is connected to a room, on any server. None of it is stored.

use std::time::Duration;

use fuda_core::{Seat, limits::SEATS};
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::clients::{Clients, Note};

/// How often a server that has clients says so, and how long the others believe it.
const REPEAT: Duration = Duration::from_secs(2);
const TRUST: Duration = Duration::from_secs(7);

/// Who is connected to one server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Here {
    /// A bit for each.
    pub(crate) seats: u16,
    pub(crate) creator: bool,
    pub(crate) spectators: u32,
}

/// Who is there, and for how long the others have not been.
#[derive(Debug)]
pub struct Presence {
    config: Config,
    own: Here,
    /// When the other servers are next to be told of that.
    tell_at: Option<Duration>,
    /// Each other server's number, what it last said, and until when that holds.
    others: Vec<(u64, Here, Duration)>,
    all: Here,
    /// For a seat that is not present, since when.
    missed_since: [Duration; SEATS],
}

impl Presence {
    pub(crate) fn new(config: Config) -> Self {
        Self {
            config,
            own: Here::default(),
            tell_at: None,
            others: Vec::new(),
            all: Here::default(),
            missed_since: [Duration::ZERO; SEATS],
        }
    }

    /// Whether a seat's person is connected.
    pub fn is_present(&self, seat: Seat) -> bool {
        self.all.seats.checked_shr(seat.into()).unwrap_or(0) & 1 != 0
    }

    /// Whether anyone with a seat is. While nobody is, a room's time stands still.
    pub fn is_awake(&self) -> bool {
        self.all.seats != 0
    }

    /// When a person who is not connected counts as gone, so that the others need not wait.
    pub fn gone_at(&self, seat: Seat) -> Option<Duration> {
        let since = *self.missed_since.get(usize::from(seat))?;
        (self.is_awake() && !self.is_present(seat)).then(|| since + self.config.patience)
    }

    /// Starts the wait for a seat afresh, as another server has seen its person.
    pub(crate) fn excuse(&mut self, seat: Seat, now: Duration) {
        if let Some(since) = self.missed_since.get_mut(usize::from(seat)) {
            *since = now;
        }
    }

    pub(crate) fn all(&self) -> Here {
        self.all
    }

    pub(crate) fn set_own(&mut self, own: Here, now: Duration) {
        if std::mem::replace(&mut self.own, own) != own {
            self.tell_at = Some(now);
        }
    }

    pub(crate) fn hear(&mut self, server: u64, here: Here, now: Duration) {
        if Some(server) == self.config.server {
            return;
        }
        let known = self.others.len();
        self.others.retain(|it| it.0 != server);
        // A newcomer has yet to hear of this server's clients.
        if known == self.others.len() && self.own != Here::default() {
            self.tell_at = Some(now);
        }
        self.others.push((server, here, now + TRUST));
    }

    /// Keeps up with the time and the other servers, and tells whether anyone has come or gone.
    pub(crate) fn update(&mut self, clients: &mut Clients, now: Duration) -> bool {
        if self.tell_at.is_some_and(|at| at <= now) {
            self.tell_at = None;
            if let Some(server) = self.config.server {
                clients.tell(&Note::Here(server, self.own));
                self.tell_at = (self.own != Here::default()).then_some(now + REPEAT);
            }
        }
        self.others.retain(|&(_, _, until)| until > now);
        let all = self.others.iter().fold(self.own, |all, (_, here, _)| Here {
            seats: all.seats | here.seats,
            creator: all.creator || here.creator,
            spectators: all.spectators.saturating_add(here.spectators),
        });
        if all == self.all {
            return false;
        }
        for seat in 0..SEATS as Seat {
            // Time in which nobody was waiting does not count.
            if self.is_present(seat) || !self.is_awake() {
                self.excuse(seat, now);
            }
        }
        self.all = all;
        true
    }

    /// When [`update`](Self::update) next has something to do.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        let expiries = self.others.iter().map(|&(_, _, until)| until);
        expiries.chain(self.tell_at).min()
    }
}
