//! All that a seat has before it at one moment, channel by channel: as the engine sends it, and as
//! the witness sees it.

use fuda_core::pack::{Scope, Visibility};
use fuda_core::{
    Answer, Card, EntryInfo, Event, Happening, Link, Owner, Prompt, PromptKind, Refusal, Rules,
    Step, View,
};

use super::digest::{Naming, digest, in_any_order, in_turn};
use super::run::Run;
use super::witness::Trace;
use super::{Channel, Dealer};

/// A digest for each of the [`channels`].
#[derive(PartialEq)]
pub struct Sight {
    pub sent: Vec<u64>,
    pub seen: Vec<u64>,
}

/// The channels of a game, each with its entry if it is one.
pub fn channels<'r>(rules: &'r Rules<'r>) -> Vec<(Channel<'r>, Option<EntryInfo<'r>>)> {
    use Channel::*;
    let entries = rules.entries().map(|it| (Entry(it.label.key()), Some(it)));
    let [before, after] = [
        &[Message, Action, Asked, Face][..],
        &[Score, Result, Chain, Prompt, Refusal, Aside],
    ]
    .map(|channels| channels.iter().map(|&channel| (channel, None)));
    before.chain(entries).chain(after).collect()
}

impl Sight {
    pub fn of(run: &Run<'_>, dealer: &dyn Dealer) -> Self {
        let channels = channels(run.game.rules());
        let (sent, seen) = (Sent::new(run, dealer), Seen::new(run));
        Self {
            sent: channels.iter().map(|&it| sent.read(it)).collect(),
            seen: channels.iter().map(|&it| seen.read(it)).collect(),
        }
    }
}

/// What the engine sends.
pub struct Sent<'a> {
    run: &'a Run<'a>,
    view: View<'a>,
    cards: Vec<Card>,
    dealer: &'a dyn Dealer,
}

const AS_SENT: Naming<'_> = Naming {
    card: &|card| digest((whereabouts(card), card.face, card.remembered)),
    is_ordered: true,
};

fn whereabouts(card: Card) -> u64 {
    digest((card.handle, card.place, card.face_up))
}

impl<'a> Sent<'a> {
    pub fn new(run: &'a Run<'a>, dealer: &'a dyn Dealer) -> Self {
        let view = run.game.view(run.seat());
        let cards = view.places().flat_map(|it| view.cards(it)).collect();
        Self {
            run,
            view,
            cards,
            dealer,
        }
    }

    pub fn read(&self, (channel, entry): (Channel<'_>, Option<EntryInfo<'_>>)) -> u64 {
        let (view, chain) = (self.view, self.view.chain());
        let event = view.event().filter(|_| self.run.step == Step::Event);
        let cards = || {
            self.cards
                .iter()
                .copied()
                .chain(event.and_then(|it| it.card()))
        };
        if let Some(entry) = entry {
            let read = |owner| (view.entry(entry.id, owner)).map(|it| AS_SENT.value(it.value()));
            let owners = owners(view, entry, &self.cards).into_iter();
            return in_turn(owners.map(|owner| read(owner).unwrap_or(1 << 41)));
        }
        match channel {
            Channel::Message => message(event, AS_SENT),
            Channel::Action => {
                let route = match event {
                    Some(Event::Moved { from, cause, .. }) => Some((from, AS_SENT.value(cause))),
                    Some(Event::Shuffled(place)) => Some((place, 0)),
                    _ => None,
                };
                let kind = event.as_ref().map(std::mem::discriminant);
                let lapse = event.and(view.lapse()).map(|it| (it.old, it.new));
                let positions = event.map(|_| view.positions());
                let positions = positions.map(|it| (it.left, it.landed, it.rearranged));
                let is_ahead = event.is_some() && view.is_ahead();
                let deed = (kind, route, lapse, positions, is_ahead);
                digest((deed, in_turn(cards().map(whereabouts))))
            }
            Channel::Face => {
                let faces = cards().map(|it| digest((it.face, it.remembered)));
                let somewhere = |place| in_turn(view.somewhere_in(place).map(digest));
                in_turn(faces.chain(view.places().map(somewhere)))
            }
            Channel::Chain => {
                let happening = |it: Happening<'_>| {
                    digest((happening(it, AS_SENT), it.card.map(AS_SENT.card), it.face))
                };
                let rows = chain.links().chain(chain.triggers()).chain(chain.lasting());
                let links = rows.map(|it| digest((link(it, AS_SENT), it.happening.map(happening))));
                let rows = links.chain(chain.happenings().map(happening));
                digest((in_turn(rows), chain.is_looping()))
            }
            Channel::Prompt => digest(view.prompt().map(|it| AS_SENT.prompt(it))),
            Channel::Refusal => in_turn(refusals(view, self.cards.iter().copied(), AS_SENT)),
            Channel::Aside => digest(self.dealer.aside(&self.run.game, self.run.seat())),
            _ => public(channel, self.run, view),
        }
    }
}

/// What the witness sees.
struct Seen<'a> {
    run: &'a Run<'a>,
    all: View<'a>,
}

impl<'a> Seen<'a> {
    fn new(run: &'a Run<'a>) -> Self {
        let all = run.game.all_seeing_view();
        Self { run, all }
    }

    fn trace(&self, view: View<'_>, card: Card) -> Trace {
        let slot = view.slot(card.handle);
        slot.map_or_else(Trace::default, |slot| self.run.witness.cards[slot])
    }

    /// A card that the rules point at. Of a back, that shows only whose hand it is in.
    fn pointed_at(&self, view: View<'_>, card: Card) -> u64 {
        digest(self.trace(view, card).mark.ok_or(card.place))
    }

    /// The cards that can be followed, by zone. Among backs, or in another's hand, they have no order.
    fn followed(&self) -> Vec<(Trace, Card)> {
        let (witness, mut cards) = (&self.run.witness, Vec::new());
        for place in self.all.places() {
            let start = cards.len();
            let traced = (self.all.slots(place)).map(|(slot, card)| (witness.cards[slot], card));
            cards.extend(traced.filter(|(trace, _)| trace.mark.is_some()));
            let has_backs = cards.len() - start < self.all.slots(place).count();
            if has_backs || !witness.sees_order(self.all.rules(), place) {
                cards[start..].sort_by_key(|(trace, _)| trace.mark);
            }
        }
        cards
    }

    fn read(&self, (channel, entry): (Channel<'_>, Option<EntryInfo<'_>>)) -> u64 {
        let (all, witness) = (self.all, &self.run.witness);
        let own = self.run.game.view(witness.seat);
        let is_event = self.run.step == Step::Event;
        // Prompts and refusals come only in the seat's own view, and so with its handles.
        let pointed_at = |card| self.pointed_at(own, card);
        let in_own = unordered(&pointed_at);
        if let Some(entry) = entry {
            return self.entry(entry);
        }
        match channel {
            Channel::Message => message(
                all.event().filter(|_| is_event),
                unordered(&|card| self.pointed_at(all, card)),
            ),
            Channel::Action => {
                let cards = self.followed().into_iter();
                let lie = cards.map(|(trace, it)| digest((trace.mark, it.place, it.face_up)));
                digest((is_event.then_some(witness.action), in_turn(lie)))
            }
            Channel::Face => {
                let cards = self.followed().into_iter();
                let faces = cards.map(|(trace, it)| digest(it.face.filter(|_| trace.is_seen)));
                digest((is_event.then_some(witness.face), in_turn(faces)))
            }
            Channel::Chain => self.chain(),
            Channel::Prompt => digest(own.prompt().map(|it| in_own.prompt(it))),
            Channel::Refusal => {
                let cards = own.places().flat_map(|place| own.cards(place));
                let known = cards.filter(|&card| self.trace(own, card).is_known);
                in_turn(refusals(own, known, in_own))
            }
            Channel::Aside => 0,
            _ => public(channel, self.run, all),
        }
    }

    /// Nothing in an entry marks a card that the witness has lost track of.
    fn entry(&self, entry: EntryInfo<'_>) -> u64 {
        let (all, is_public) = (self.all, entry.visibility == Visibility::Public);
        if entry.visibility == Visibility::Secret {
            return 0;
        }
        let mut cards = Vec::new();
        if entry.scope == Scope::Card {
            let followed = self.followed().into_iter();
            let open = followed.filter(|(it, _)| it.is_seen || is_public && !it.is_lost);
            cards.extend(open.map(|(_, card)| card));
        }
        let mark = |card| {
            let trace = self.trace(all, card);
            digest(trace.mark.filter(|_| !trace.is_lost))
        };
        let is_open = |owner: &Owner| match *owner {
            Owner::Seat(seat) => is_public || seat == self.run.seat(),
            Owner::Card(_) => true,
            _ => is_public,
        };
        let read =
            |owner| (all.entry(entry.id, owner)).map(|it| unordered(&mark).value(it.value()));
        let owners = owners(all, entry, &cards).into_iter().filter(is_open);
        in_turn(owners.map(|owner| read(owner).unwrap_or(1 << 41)))
    }

    fn chain(&self) -> u64 {
        let (all, chain) = (self.all, self.all.chain());
        let mark = |card| digest(self.trace(all, card).mark);
        let naming = unordered(&mark);
        // The card of a move was watched as it moved, so its row can add nothing.
        let happening = |it: Happening<'_>| {
            let card = it.card.filter(|_| it.from == it.to);
            digest((happening(it, naming), card.map(mark)))
        };
        let is_known = |it: &Link<'_>| it.card.is_some_and(|card| self.trace(all, card).is_known);
        let link = |it: Link<'_>| digest((link(it, naming), it.happening.map(happening)));
        digest((
            in_turn(chain.links().chain(chain.lasting()).map(link)),
            in_any_order(chain.triggers().filter(is_known).map(link)),
            in_turn(chain.happenings().map(happening)),
            chain.is_looping(),
        ))
    }
}

fn unordered(card: &dyn Fn(Card) -> u64) -> Naming<'_> {
    Naming {
        card,
        is_ordered: false,
    }
}

pub fn owners(view: View<'_>, entry: EntryInfo<'_>, cards: &[Card]) -> Vec<Owner> {
    match entry.scope {
        Scope::Seat => (0..view.seats()).map(Owner::Seat).collect(),
        Scope::Card => cards.iter().map(|it| Owner::Card(it.handle)).collect(),
        _ => vec![Owner::Global],
    }
}

/// The channels that are the same for everyone.
fn public(channel: Channel<'_>, run: &Run<'_>, view: View<'_>) -> u64 {
    match channel {
        Channel::Asked => view.waiting().into(),
        Channel::Score => digest(view.scores()),
        _ => digest(run.game.outcome().map(|it| it.winners)),
    }
}

fn message(event: Option<Event<'_>>, naming: Naming<'_>) -> u64 {
    match event {
        Some(Event::Said(text)) => naming.text(text),
        _ => 0,
    }
}

/// All of a happening but its own card and face.
fn happening(it: Happening<'_>, naming: Naming<'_>) -> u64 {
    let (cause, by) = (it.cause.as_number(), it.by.map(naming.card));
    let route = (it.from, it.to, it.was_face_up);
    digest((cause, it.moments_ago, route, it.seat, by, it.amount))
}

/// All of a link but its happening.
fn link(it: Link<'_>, naming: Naming<'_>) -> u64 {
    let source = (it.card.map(naming.card), it.face, it.has_left, it.seat);
    let numbers = (
        it.effect.map(|it| it.id),
        it.speed,
        it.until,
        it.value,
        it.kind,
    );
    let state = (
        it.negated.map(|how| how as u8),
        it.is_resolving,
        it.has_missed,
    );
    digest((
        source,
        numbers,
        state,
        it.is_targeted,
        naming.cards(it.targets),
    ))
}

/// What a seat that is asked hears if it names each of `cards`, asks why it cannot use them, or
/// gives a number that is just out of range.
pub fn refused(view: View<'_>, cards: impl Iterator<Item = Card>) -> Vec<Option<Refusal>> {
    let of = |prompt: Prompt<'_>| match prompt.kind() {
        PromptKind::Number { min, max, .. } => [min.saturating_sub(1), max.saturating_add(1)]
            .map(|number| prompt.check(&Answer::Number(number)).err())
            .to_vec(),
        _ => cards
            .flat_map(|it| {
                [
                    prompt.check(&Answer::Card(it.handle)).err(),
                    view.why(it.handle),
                ]
            })
            .collect(),
    };
    view.prompt().map(of).unwrap_or_default()
}

fn refusals(view: View<'_>, cards: impl Iterator<Item = Card>, naming: Naming<'_>) -> Vec<u64> {
    let of = |refusal: Refusal| {
        let text = refusal.text(view).map(|it| naming.text(it));
        digest((std::mem::discriminant(&refusal.reason()), text))
    };
    let all = refused(view, cards).into_iter();
    all.map(|refusal| refusal.map_or(0, of)).collect()
}
