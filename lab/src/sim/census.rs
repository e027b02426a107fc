//! Counts what a designer asks about: cards, messages and entries.
//!
//! No game says what it is to hold, play or buy a card, but each of those takes the card to a zone.
//! So a seat *has had* a face in a zone if such a card lay in the seat's own part of that zone at any
//! time, or went from the seat to a zone that all share. A seat that is alone has every zone.

use std::collections::{BTreeMap, HashMap};

use fuda_core::pack::{Op, Scope};
use fuda_core::{
    Answer, Card, EntryId, Event, Face, Fault, Outcome, Owner, Rules, Seat, Step, Value, ZoneId,
};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::simulator::Observer;
use super::spread::Spread;
use super::tally::{Moments, Results, add};
use super::{Game, Job};
use crate::error::{Result, bail};
use crate::suggest;

/// The totals of the finished games, by the keys of what they are about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Census {
    /// By zone, and then by face.
    pub cards: BTreeMap<String, BTreeMap<String, Holders>>,
    pub messages: BTreeMap<String, Sayings>,
    /// By part, such as `pot`, `wins[0]` or `last.rank`.
    pub entries: BTreeMap<String, Spread>,
}

/// The seats that have had one face in one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holders {
    /// Of how many there were in each game.
    pub seats: Moments,
    /// Of each of them alone.
    pub results: Results,
}

/// How often one message was said.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sayings {
    /// In how many games it was said at all.
    pub games: u64,
    /// Of how often in each.
    pub times: Moments,
}

fn merge_by_key<T: Default>(
    own: &mut BTreeMap<String, T>,
    other: &BTreeMap<String, T>,
    merge: impl Fn(&mut T, &T),
) {
    for (key, more) in other {
        merge(own.entry(key.clone()).or_default(), more);
    }
}

impl Census {
    pub fn merge(&mut self, other: &Self) {
        merge_by_key(&mut self.cards, &other.cards, |own, other| {
            merge_by_key(own, other, |own, other| {
                own.seats.merge(&other.seats);
                own.results.merge(&other.results);
            });
        });
        merge_by_key(&mut self.messages, &other.messages, |own, other| {
            add(&mut own.games, &other.games);
            own.times.merge(&other.times);
        });
        merge_by_key(&mut self.entries, &other.entries, Spread::merge);
    }
}

/// The entry with this key, in any letter case.
pub fn find_entry(rules: &Rules<'_>, typed: &str) -> Result<EntryId> {
    let keys = || rules.entries().map(|entry| entry.label.key());
    let alike = keys().find(|key| suggest::fold(key) == suggest::fold(typed));
    match (
        rules.find_entry(typed),
        alike.and_then(|key| rules.find_entry(key)),
    ) {
        (Some(entry), _) | (_, Some(entry)) => Ok(entry),
        _ => match suggest::nearest(typed, keys()) {
            Some(near) => bail!("the game has no entry `{typed}`; did you mean `{near}`?"),
            None => bail!("the game has no entry `{typed}`"),
        },
    }
}

/// Takes the census of one thread's games.
pub struct Counter<'a> {
    job: &'a Job<'a>,
    /// The first face with each face's key. Two packs of playing cards share their keys.
    kinds: Vec<u16>,
    /// In the present game: by zone and face the seats that have had it, and each message's count.
    had: BTreeMap<(u8, u16), u16>,
    said: BTreeMap<u16, i64>,
    is_new_game: bool,
    cards: BTreeMap<(u8, u16), Holders>,
    messages: BTreeMap<u16, Sayings>,
    entries: BTreeMap<String, Spread>,
}

/// An observer whose game's events are counted too.
pub struct Counted<'c, 'a, O>(pub &'c mut Counter<'a>, pub &'c mut O);

impl<O: Observer> Observer for Counted<'_, '_, O> {
    fn advance(&mut self, game: &mut Game<'_>) -> Result<Step, Fault> {
        if std::mem::take(&mut self.0.is_new_game) {
            // Deck lists have been laid out with no event.
            cards_of(game).for_each(|card| self.0.note(card, None));
        }
        let step = self.1.advance(game)?;
        match (step == Step::Event).then(|| game.all_seeing_view().event()) {
            Some(Some(Event::Moved { card, from, .. })) => self.0.note(card, from.seat),
            Some(Some(Event::Added(card) | Event::Changed(card))) => self.0.note(card, None),
            Some(Some(Event::Said(text))) => *self.0.said.entry(text.id().0).or_default() += 1,
            _ => {}
        }
        Ok(step)
    }

    fn answer_randomly(
        &mut self,
        game: &mut Game<'_>,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), Fault> {
        self.1.answer_randomly(game, seat, rng)
    }

    fn answering(&mut self, game: &Game<'_>, seat: Seat, answer: &Answer) {
        self.1.answering(game, seat, answer);
    }
}

fn cards_of<'g>(game: &'g Game<'_>) -> impl Iterator<Item = Card> + 'g {
    let view = game.all_seeing_view();
    view.places().flat_map(move |place| view.cards(place))
}

fn face_key(rules: &Rules<'_>, face: Face) -> String {
    rules
        .face(face)
        .map_or(String::new(), |it| it.key().to_string())
}

fn zone_key<'r>(rules: &Rules<'r>, zone: ZoneId) -> &'r str {
    rules.zone(zone).map_or("", |it| it.label.key())
}

impl<'a> Counter<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        let (rules, settings, mut firsts) = (job.setup.rules(), &job.plan.settings, HashMap::new());
        let faces = rules.faces().take_while(|_| settings.cards);
        let kinds = faces.map(|face| *firsts.entry(face.key().to_string()).or_insert(face.id.0));
        // A message that the rules can say is listed, even if they never do.
        let functions = rules.functions().take_while(|_| settings.messages);
        let says = (functions.flat_map(|it| rules.code(it.id))).filter(|(it, _)| it.op == Op::Say);
        Self {
            job,
            kinds: kinds.collect(),
            had: BTreeMap::new(),
            said: BTreeMap::new(),
            is_new_game: true,
            cards: BTreeMap::new(),
            messages: says.map(|(say, _)| (say.j, Sayings::default())).collect(),
            entries: BTreeMap::new(),
        }
    }

    /// Notes that a card has come to its place, perhaps from a seat's.
    fn note(&mut self, card: Card, from: Option<Seat>) {
        let alone = (self.job.setup.seats() == 1).then_some(0);
        let kind = card
            .face
            .and_then(|face| self.kinds.get(usize::from(face.0)));
        if let Some((seat, &kind)) = card.place.seat.or(from).or(alone).zip(kind) {
            *self.had.entry((card.place.zone.0, kind)).or_default() |= 1 << seat;
        }
    }

    /// Counts the game that has just been played, if it was finished.
    #[inline]
    pub fn count(&mut self, game: &Game<'_>, is_finished: bool) {
        if self.job.plan.settings.needs_events() {
            self.count_events(game.outcome().filter(|_| is_finished));
        }
        if !self.job.entries.is_empty() && is_finished {
            self.count_entries(game);
        }
    }

    fn count_events(&mut self, outcome: Option<Outcome<'_>>) {
        let (had, said) = (
            std::mem::take(&mut self.had),
            std::mem::take(&mut self.said),
        );
        self.is_new_game = true;
        let Some(outcome) = outcome else {
            return;
        };
        for (key, seats) in had {
            let holders = self.cards.entry(key).or_default();
            holders.seats.add(seats.count_ones().into());
            for (seat, &score) in outcome.scores.iter().enumerate() {
                if seats >> seat & 1 != 0 {
                    let won = u64::from(outcome.winners >> seat & 1);
                    holders.results.add_game(won, score.into());
                }
            }
        }
        for (message, times) in said.into_iter().filter(|_| self.job.plan.settings.messages) {
            let sayings = self.messages.entry(message).or_default();
            sayings.games += 1;
            sayings.times.add(times);
        }
    }

    fn count_entries(&mut self, game: &Game<'_>) {
        let (view, rules) = (game.all_seeing_view(), self.job.setup.rules());
        for entry in self.job.entries.iter().filter_map(|&id| rules.entry(id)) {
            let key = entry.label.key();
            let mut read = |part: String, owner| match view.entry(entry.id, owner) {
                Some(reading) => self.add_value(part, reading.value()),
                None => self
                    .entries
                    .entry(part)
                    .or_default()
                    .add_name("(fault)".into()),
            };
            match entry.scope {
                Scope::Seat => {
                    (0..game.seats()).for_each(|it| read(format!("{key}[{it}]"), Owner::Seat(it)));
                }
                Scope::Card => {
                    cards_of(game).for_each(|it| read(key.into(), Owner::Card(it.handle)));
                }
                _ => read(key.into(), Owner::Global),
            }
        }
    }

    /// Takes a value apart into numbers and names.
    fn add_value(&mut self, part: String, value: Value<'_>) {
        let rules = self.job.setup.rules();
        let mut add_count = |count: usize| {
            let spread = self.entries.entry(format!("{part}.count")).or_default();
            spread.add_number(count as i64);
        };
        let name = match value {
            Value::Cards(cards) => return add_count(cards.count()),
            Value::Seats(seats) => return add_count(seats.count_ones() as usize),
            Value::Map(items) => return add_count(items.count() / 2),
            Value::List(items) => {
                add_count(items.count());
                let items = items.enumerate();
                return items.for_each(|(at, item)| self.add_value(format!("{part}[{at}]"), item));
            }
            Value::Record(items) => {
                let fields = items.names().zip(items);
                return fields.for_each(|(name, it)| self.add_value(format!("{part}.{name}"), it));
            }
            Value::Bool(truth) => truth.to_string(),
            Value::Seat(seat) => format!("seat {seat}"),
            Value::Enum(_, label) => label.key().into(),
            Value::Face(face)
            | Value::Card(Card {
                face: Some(face), ..
            }) => face_key(rules, face),
            Value::Place(place) => zone_key(rules, place.zone).into(),
            Value::Rule(rule) => rules.function(rule).map_or("", |it| it.label.key()).into(),
            Value::Text(text) => text.key().into(),
            _ => match value.as_number() {
                Some(it) => return self.entries.entry(part).or_default().add_number(it.into()),
                None => "none".into(),
            },
        };
        self.entries.entry(part).or_default().add_name(name);
    }

    pub fn into_census(self) -> Census {
        let (rules, mut census) = (self.job.setup.rules(), Census::default());
        for ((zone, face), holders) in self.cards {
            let zone = census.cards.entry(zone_key(rules, ZoneId(zone)).into());
            zone.or_default()
                .insert(face_key(rules, Face(face)), holders);
        }
        let messages = self.messages.into_iter().filter_map(|(message, sayings)| {
            let message = rules.message(fuda_core::MessageId(message))?;
            Some((message.label.key().into(), sayings))
        });
        Census {
            messages: messages.collect(),
            entries: self.entries,
            ..census
        }
    }
}
