//! The answer in a twin that corresponds to one in the game.

use std::cell::Cell;

use fuda_core::{Answer, Card, PromptKind, Seat, View};

use super::Secret;
use super::digest::{Naming, choices, digest};
use super::run::Run;
use super::twins::Twin;

/// What to go by in a card that the watching seat cannot follow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Face,
    Position,
    /// The very card, in a twin that has only another order in its hands.
    Slot,
}

/// The answer most likely to look the same to the watching seat, if the twin allows one, and what
/// it has in common with `answer`.
pub fn corresponding(
    run: &Run<'_>,
    Twin {
        run: twin, secret, ..
    }: &Twin<'_>,
    seat: Seat,
    answer: &Answer,
) -> Option<(Answer, Likeness)> {
    let is_reordered = *secret == Secret::Order;
    if is_reordered && is_blind(run.game.view(seat)) {
        return None;
    }
    // It has been sent the same in both, handles and all.
    if seat == run.seat() {
        return Some((answer.clone(), Likeness::Face));
    }
    let [own, other] = [run, twin].map(|it| it.game.view(seat));
    let prompt = other.prompt()?;
    let by_each = match is_reordered {
        true => &[Likeness::Slot][..],
        false => &[Likeness::Face, Likeness::Position],
    };
    match (answer, prompt.kind()) {
        (&Answer::Choice { index, number }, _) => by_each.iter().find_map(|&likeness| {
            let wanted = *offers(run, own, likeness).get(index as usize)?;
            let offers = offers(twin, other, likeness);
            let index = match offers.get(index as usize) == Some(&wanted) {
                true => index,
                false => offers.iter().position(|&it| it == wanted)? as u32,
            };
            Some((Answer::Choice { index, number }, likeness))
        }),
        (_, PromptKind::Cards { from, .. } | PromptKind::Order(from)) => {
            let (mut left, mut taken) = (Vec::from_iter(from), Vec::new());
            let mut loosest = Likeness::Face;
            for &handle in answer.handles() {
                let card = own.card(handle)?;
                let at = by_each.iter().find_map(|&likeness| {
                    loosest = loosest.max(likeness);
                    let wanted = name(run, own, card, likeness);
                    (left.iter()).position(|&it| name(twin, other, it, likeness) == wanted)
                })?;
                taken.push(left.remove(at).handle);
            }
            Some((Answer::cards(taken)?, loosest))
        }
        _ => Some((answer.clone(), Likeness::Face)),
    }
}

/// Whether a seat is offered backs, among which a lot decides.
fn is_blind(view: View<'_>) -> bool {
    let has_backs = Cell::new(false);
    let card = &|card: Card| {
        has_backs.set(has_backs.get() || view.slot(card.handle).is_none());
        0
    };
    let naming = Naming {
        card,
        is_ordered: false,
    };
    view.prompt().map(|prompt| naming.prompt(prompt));
    has_backs.get()
}

fn offers(run: &Run<'_>, view: View<'_>, likeness: Likeness) -> Vec<u64> {
    let naming = Naming {
        // Which of the offers with backs is taken is drawn by lot, so they are all alike.
        card: &|card| match view.slot(card.handle) {
            Some(_) => name(run, view, card, likeness),
            None => digest(card.place),
        },
        is_ordered: false,
    };
    let listed = |prompt| choices(prompt, |choice| naming.text(choice.text));
    view.prompt().map(listed).unwrap_or_default()
}

fn name(run: &Run<'_>, view: View<'_>, card: Card, likeness: Likeness) -> u64 {
    let slot = view.prompt().and_then(|prompt| prompt.slot(card.handle));
    if let Some(mark) = slot.and_then(|slot| run.witness.cards[slot].mark) {
        return digest(mark);
    }
    let mut cards = run.game.all_seeing_view().slots(card.place).enumerate();
    let found = cards.find(|(_, (other, _))| Some(*other) == slot);
    match likeness {
        Likeness::Slot => digest(slot),
        Likeness::Face => digest((card.place, found.map(|(_, (_, card))| card.face))),
        Likeness::Position => digest((card.place, found.map(|(position, _)| position))),
    }
}
