//! A replica's copy of the game: a session that follows the committed entries, and checks them.

use fuda_core::Rules;
use fuda_session::{Act, Refused, Session};
use self_cell::self_cell;

use crate::deal::Deal;
use crate::game;
use crate::protocol::{Code, Error, Notice, RoomState};

self_cell! {
    struct OwnedRules {
        owner: Vec<u8>,
        #[covariant]
        dependent: Rules,
    }
}

self_cell! {
    struct OwnedSession {
        owner: OwnedRules,
        #[covariant]
        dependent: Session,
    }
}

/// One of a room's games.
pub struct Game {
    pub round: u32,
    /// `None` if the plan gave the seed.
    deal: Option<Deal>,
    session: OwnedSession,
}

impl Game {
    pub fn start(
        pack: Vec<u8>,
        room: &RoomState,
        round: u32,
        deal: &Deal,
        asks_before: u32,
    ) -> Result<Self, Error> {
        let unplayable = |why: &dyn std::fmt::Display| {
            let why = format!("the room's game cannot be played: {why}");
            Code::BadPack.because(why).fatal()
        };
        // A rematch would be no game with the same cards.
        let deal = Some(deal).filter(|_| round > 1 || room.plan.settings.seed.is_none());
        let rules = OwnedRules::try_new(pack, |pack| Rules::load(pack));
        let session = OwnedSession::try_new(rules.map_err(|it| unplayable(&it))?, |rules| {
            let mut options = game::options(&room.plan, &room.seats);
            options.asks_before = asks_before;
            let mut setup = room.plan.settings.apply(rules.borrow_dependent())?;
            if let Some(deal) = deal {
                setup.set_seed(deal.seed());
            }
            Session::new(&setup, options)
        });
        Ok(Self {
            round,
            deal: deal.cloned(),
            session: session.map_err(|it| unplayable(&it))?,
        })
    }

    pub fn session(&self) -> &Session<'_> {
        self.session.borrow_dependent()
    }

    pub fn with<T>(&mut self, act: impl FnOnce(&mut Session<'_>) -> T) -> T {
        self.session.with_dependent_mut(|_, session| act(session))
    }

    pub fn hash(&self) -> u64 {
        self.session().game().hash()
    }

    /// Applies an act that the leader gave itself, unless it had no right to or the rules refuse it.
    pub fn apply_automatic(&mut self, act: &Act) -> Result<(), String> {
        let &Act::Answer {
            seat, timed_out, ..
        } = act
        else {
            return Err("it acted for a player".into());
        };
        let session = self.session();
        let prompt = session.game().prompt(seat);
        let is_allowed = match timed_out {
            true => session.time_left().is_some(),
            false if !session.is_playing(seat) || session.is_away(seat) => true,
            false => prompt.is_some_and(|it| matches!(it.formality(), Ok(Some(_)))),
        };
        if !is_allowed {
            return Err("it answered for a player who is there".into());
        }
        match self.with(|session| session.apply(act)) {
            // All copies have met the same fault.
            Ok(()) | Err(Refused::Stopped) => Ok(()),
            Err(refused) => Err(format!("the rules refuse its answer ({refused})")),
        }
    }

    pub fn record(&self) -> Notice {
        let record = self.session().save();
        let record = self.deal.iter().fold(record, |it, deal| deal.added_to(&it));
        Notice::Record { record }
    }
}
