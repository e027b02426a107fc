//! Turns what one seat sees of the engine's steps into the protocol's events.
//!
//! The engine tells of cards and messages. Changes to entries, scores and the chain are found here, by
//! comparing the seat's view with the one before, so they tell it nothing that its view does not. They
//! are looked for only at events that the seat is sent, as any other moment is itself a secret.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::describe::Describer;
use crate::map_of;
use crate::news::Drafts;
use crate::protocol::{Card, Chain, Change, Data, Event, Fact, Handle, View};

pub struct Narrator {
    /// The global entries and the seats', as last told.
    facts: Vec<Fact>,
    scores: Vec<i32>,
    chain: Option<Chain>,
    /// The entries of each card when the game last came to rest.
    cards: BTreeMap<Handle, Card>,
    /// The places that are to be listed again.
    rearranged: BTreeSet<fuda_core::Place>,
    /// What has yet to be sent.
    events: Vec<Event>,
    /// Their news, which is worded as they are taken.
    news: Drafts,
}

impl Narrator {
    /// For a seat that has just been sent this view.
    pub fn new(view: &View) -> Self {
        let with_entries = view.cards().filter(|(_, card)| !card.entries.is_empty());
        Self {
            facts: view.facts.clone(),
            scores: view.scores.clone(),
            chain: view.chain.clone(),
            cards: map_of(with_entries.map(|(_, it)| (it.handle, it.clone()))),
            rearranged: BTreeSet::new(),
            events: Vec::new(),
            news: Drafts::default(),
        }
    }

    /// Takes note of the engine's current event, if it is for this seat.
    pub fn hear(&mut self, describer: Describer<'_>) {
        let Some(mut event) = describer.event() else {
            return;
        };
        let rearranged = describer.view.positions().rearranged;
        self.rearranged.extend(rearranged.into_iter().flatten());
        // A host's rule card does all its work before its first event is read.
        if !describer.view.is_ahead() {
            self.compare(describer, describer.facts());
            let places = core::mem::take(&mut self.rearranged).into_iter();
            event.relisted = places.map(|place| describer.contents(place)).collect();
            event.chain = self.changed_chain(describer);
        }
        self.news.hear(describer.view, self.events.len());
        self.events.push(event);
    }

    /// Adds an event that is the session's own.
    pub fn tell(&mut self, change: Change) {
        self.events.push(change.into());
    }

    /// How many events wait to be taken.
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// The events so far.
    pub fn take(&mut self, describer: Describer<'_>) -> Vec<Event> {
        core::mem::take(&mut self.news).publish(describer, &mut self.events);
        core::mem::take(&mut self.events)
    }

    /// The events up to `view`, at which the game has come to rest.
    pub fn settle(&mut self, describer: Describer<'_>, view: &View) -> Vec<Event> {
        self.compare(describer, view.facts.clone());
        for (_, card) in view.cards() {
            let Some(before) = self.cards.get(&card.handle) else {
                continue;
            };
            let is_new = |key: &str| before.entries.get(key) != card.entries.get(key);
            // An entry that has only come into sight, with its card, has not changed.
            let is_changed = |it: &Fact| before.entries.contains_key(&it.key) && is_new(&it.key);
            if before.entries != card.entries {
                let facts = describer.card_facts(card.handle).into_iter();
                let changes = facts
                    .filter(is_changed)
                    .map(|it| entry(it, Some(card.handle)));
                self.events.extend(changes);
            }
        }
        core::mem::replace(self, Self::new(view)).take(describer)
    }

    fn changed_chain(&mut self, describer: Describer<'_>) -> Option<Box<Chain>> {
        let (told, now) = (self.chain.as_mut()?, describer.chain()?);
        let is_same = told.links == now.links && told.triggers == now.triggers;
        (!is_same).then(|| {
            told.clone_from(&now);
            Box::new(now)
        })
    }

    fn compare(&mut self, describer: Describer<'_>, facts: Vec<Fact>) {
        if facts != self.facts {
            let mut before: BTreeMap<_, _> =
                map_of(self.facts.iter().map(|it| ((it.seat, &it.key), it)));
            for fact in &facts {
                let old = before.remove(&(fact.seat, &fact.key));
                if old.map(|old| old.value.plain()) != Some(fact.value.plain()) {
                    self.events.push(entry(fact.clone(), None));
                }
            }
            for &gone in before.values().filter(|it| it.value.data != Data::None) {
                let value = describer.value(fuda_core::Value::None);
                let (shown, fact) = (false, gone.clone());
                self.events.push(entry(
                    Fact {
                        value,
                        shown,
                        ..fact
                    },
                    None,
                ));
            }
            self.facts = facts;
        }
        let scores = self.scores.iter_mut().zip(describer.view.scores());
        for (seat, (told, &score)) in (0..).zip(scores) {
            if core::mem::replace(told, score) != score {
                self.events.push(Change::Score { seat, score }.into());
            }
        }
    }
}

fn entry(entry: Fact, handle: Option<Handle>) -> Event {
    Change::Entry { entry, handle }.into()
}
