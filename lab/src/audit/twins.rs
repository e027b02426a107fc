//! Makes games that differ from another in something that its watching seat cannot see.

use fuda_core::pack::Layout;
use fuda_core::{Answer, Event, Place, Rng, Seat, Step};
use rand::Rng as _;
use rand::seq::{IndexedRandom, SliceRandom};

use super::run::Run;
use super::{Line, Secret};

/// How many events and asks ahead to look for the cards that the seat is going to see.
const LOOK_AHEAD: usize = 600;
/// How many twins have some cards of one shuffle in other places.
const SWAPS: usize = 4;
/// Twice the most tries at exchanging neighbours in a hand.
const MOST_EXCHANGES: usize = 200;
/// The most dice and shuffles between two events that are chosen from.
const MOST_DRAWS: usize = 64;

/// How a twin came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Another seat has answered otherwise.
    Answered,
    /// A die, a shuffle or an order was set by hand. The rules could have led there, but no seed does, so the
    /// twin's history is untrue.
    Rigged,
    /// Everything unseen, or all chance to come, was drawn again. That keeps the history true, for
    /// the bots' sake, but says nothing of which line tells what.
    Redrawn,
}

pub struct Twin<'r> {
    pub run: Run<'r>,
    /// As it was after the last comparison, or when it was made.
    pub before: Run<'r>,
    pub secret: Secret,
    pub origin: Origin,
    /// Whether the witness has seen a difference that the engine did not send.
    pub is_told_apart: bool,
    /// How often its bots have been asked.
    pub bot_checks: u32,
}

impl<'r> Twin<'r> {
    fn new(run: Run<'r>, secret: Secret, origin: Origin) -> Self {
        Self {
            before: run.clone(),
            run,
            secret,
            origin,
            is_told_apart: false,
            bot_checks: 0,
        }
    }
}

/// `seat` gives another answer than `answer`.
pub fn other_answer<'r>(
    run: &Run<'r>,
    seat: Seat,
    answer: &Answer,
    rng: &mut Rng,
) -> Option<Twin<'r>> {
    let prompt = run.game.prompt(seat)?;
    let other = (0..4).find_map(|_| prompt.sample(rng).ok().filter(|it| it != answer))?;
    let mut run = run.clone();
    run.game.answer(seat, &other).ok()?;
    run.step = Step::Paused;
    Some(Twin::new(run, Secret::Answer, Origin::Answered))
}

/// All that is unseen is dealt again, in a game that is asking.
pub fn redealt<'r>(run: &Run<'r>, rng: &mut Rng) -> Option<Twin<'r>> {
    let mut run = run.clone();
    run.game.redeal(run.seat(), rng).ok()?;
    Some(Twin::new(run, Secret::Cards, Origin::Redrawn))
}

/// The cards of the hands that are hidden from the seat have come in another order. Those with one
/// face keep theirs, as it is all that the engine's lots can tell them apart by.
pub fn reordered<'r>(run: &Run<'r>, rng: &mut Rng) -> Option<Twin<'r>> {
    let (all, rules, mut twin) = (run.game.all_seeing_view(), run.game.rules(), None);
    let is_hidden = |place: &Place| {
        let zone = rules.zone(place.zone).filter(|it| !it.face_up);
        zone.is_some_and(|it| it.layout == Layout::Hand) && !run.witness.owns(rules, *place)
    };
    for place in all.places().filter(is_hidden) {
        let mut cards = Vec::from_iter(all.slots(place).map(|(slot, card)| (slot, card.face)));
        for _ in 0..cards.len().pow(2).min(MOST_EXCHANGES) / 2 {
            let at = rng.random_range(1..cards.len());
            if cards[at - 1].1 != cards[at].1 && rng.random() {
                let twin = twin.get_or_insert_with(|| run.clone());
                twin.game.rig_order(&[cards[at - 1].0, cards[at].0]);
                twin.step = Step::Paused;
                cards.swap(at - 1, at);
            }
        }
    }
    twin.map(|run| Twin::new(run, Secret::Order, Origin::Rigged))
}

/// Whether a change of faces has left two cards with one face in another order than in `run`. A lot
/// would then take the other, and seem to tell of the order.
pub fn has_crossed_copies(twin: &Run<'_>, run: &Run<'_>) -> bool {
    let views = [twin, run].map(|it| it.game.all_seeing_view());
    views[0].places().any(|place| {
        let [mut own, mut other] = views.map(|view| {
            let mut cards = Vec::from_iter(view.slots(place).map(|(slot, card)| (card.face, slot)));
            cards.sort_by_key(|&(face, _)| face);
            cards
        });
        own != other && {
            own.sort();
            other.sort();
            own == other
        }
    })
}

/// A game that has yet to start, or has just been answered, goes on with another generator. There
/// is none if that makes no difference before the next ask.
pub fn reseeded<'r>(run: &Run<'r>, rng: &mut Rng) -> Option<Twin<'r>> {
    let (mut ahead, mut run, mut secret) = (run.game.clone(), run.clone(), Secret::Dice);
    while let Ok(Step::Event | Step::Paused) = ahead.advance(u32::MAX) {
        if let Some(Event::Shuffled(_)) = ahead.all_seeing_view().event() {
            secret = Secret::Cards;
        }
    }
    (ahead.generator() != run.game.generator()).then(|| {
        run.game.reseed(rng.random());
        run.step = Step::Paused;
        Twin::new(run, secret, Origin::Redrawn)
    })
}

/// A use of the generator.
pub struct Draw<'r> {
    before: Run<'r>,
    after: Run<'r>,
}

impl<'r> Draw<'r> {
    /// Those from `start` to the next thing that the seat has to look at.
    pub fn all_from(start: &Run<'r>) -> Vec<Self> {
        let (mut ahead, mut behind, mut lag) = (start.clone(), start.clone(), 0);
        let mut draws = Vec::new();
        while draws.len() < MOST_DRAWS {
            let (generator, step) = (ahead.game.generator(), ahead.advance(1));
            if step.is_ok() && ahead.game.generator() != generator {
                // Following at a distance saves a copy at each step.
                (0..std::mem::take(&mut lag)).for_each(|_| _ = behind.advance(1));
                draws.push(Self {
                    before: behind.clone(),
                    after: ahead.clone(),
                });
            }
            lag += 1;
            if step != Ok(Step::Paused) {
                break;
            }
        }
        draws
    }

    pub fn line(&self) -> Option<Line<'r>> {
        self.after.line()
    }

    /// Games in which it came out otherwise. `players` is going to give the game's answers.
    pub fn twins(&self, players: &Rng, rng: &mut Rng) -> Vec<Twin<'r>> {
        let (secret, rigged) = match self.after.game.all_seeing_view().event() {
            Some(Event::Shuffled(place)) => {
                let order = self.by_first_sight(place, players.clone());
                let twins = (0..SWAPS).filter_map(|_| self.swapped(&order, rng));
                (Secret::Cards, twins.collect())
            }
            _ => {
                let mut run = self.before.clone();
                run.game.reseed(rng.random());
                let rolled = run.advance(1).ok();
                run.game.set_generator(self.after.game.generator());
                (Secret::Dice, Vec::from_iter(rolled.map(|_| run)))
            }
        };
        let twin = |run| Twin::new(run, secret, Origin::Rigged);
        rigged.into_iter().map(twin).collect()
    }

    /// The slots of a shuffled place, each after the time at which the seat is going to see its
    /// card, in that order.
    fn by_first_sight(&self, place: Place, mut players: Rng) -> Vec<(usize, usize)> {
        let slots = self.after.game.all_seeing_view().slots(place);
        let mut times = Vec::from_iter(slots.map(|(slot, _)| (LOOK_AHEAD, slot)));
        let mut run = self.after.clone();
        for now in 0..LOOK_AHEAD {
            for (time, slot) in &mut times {
                if run.witness.cards[*slot].is_seen {
                    *time = now.min(*time);
                }
            }
            if !run.wander(&mut players) {
                break;
            }
        }
        times.sort_unstable();
        times
    }

    /// Mixes some of the cards that stay unseen until a random time. Many make it likely that a
    /// given one is among them; few keep the twin alike for longer, and other answers legal.
    fn swapped(&self, order: &[(usize, usize)], rng: &mut Rng) -> Option<Run<'r>> {
        let (until, _) = *order.get(..order.len().checked_sub(1)?)?.choose(rng)?;
        let unseen = order.iter().filter(|(time, _)| *time >= until);
        let mut slots = Vec::from_iter(unseen.map(|&(_, slot)| slot));
        slots.shuffle(rng);
        slots.truncate((slots.len() >> rng.random_range(0..5)).max(2));
        let mut run = self.before.clone();
        (run.game.rig_shuffle(&slots) && run.advance(1).is_ok()).then_some(run)
    }
}
