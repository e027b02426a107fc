//! Places, cards, entries and the chain.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::{Card, EntryInfo, Handle, Happening, Link, Negation, Owner, Place};
use fuda_shown::Drawing;

use super::Describer;
use crate::protocol::{self, Contents, Data, Fact, Plain};
use crate::{map_of, seats_of};

fn plain<'f>(facts: impl Iterator<Item = &'f Fact>) -> BTreeMap<String, Plain> {
    map_of(facts.map(|it| (it.key.clone(), it.value.plain())))
}

impl<'a> Describer<'a> {
    /// `resigned` has a bit for each seat that has.
    pub fn view(self, resigned: u16) -> protocol::View {
        let (view, facts) = (self.view, self.facts());
        let entries_of = |seat| plain(facts.iter().filter(|fact| fact.seat == seat));
        let position = |place| view.places().position(|it| it == place);
        protocol::View {
            order: fuda_shown::places(view).filter_map(position).collect(),
            places: view.places().map(|place| self.contents(place)).collect(),
            entries: entries_of(None),
            seats: (0..view.seats()).map(Some).map(entries_of).collect(),
            scores: view.scores().to_vec(),
            waiting: seats_of(view.waiting()).collect(),
            resigned: seats_of(resigned).collect(),
            chain: self.chain(),
            facts,
        }
    }

    pub fn contents(self, place: Place) -> Contents {
        let somewhere = self.view.somewhere_in(place);
        Contents {
            place: self.place(place),
            name: self.words(fuda_core::Value::Place(place)),
            drawing: match fuda_shown::drawing(self.view, place) {
                Drawing::Empty => protocol::Drawing::Empty,
                Drawing::Count => protocol::Drawing::Count,
                Drawing::Top => protocol::Drawing::Top,
                Drawing::Spread => protocol::Drawing::Spread,
                Drawing::Grid => protocol::Drawing::Grid,
            },
            cards: self.view.cards(place).map(|it| self.card(it)).collect(),
            somewhere: somewhere.filter_map(|it| self.face(Some(it))).collect(),
        }
    }

    pub(super) fn bare_card(self, card: Card) -> protocol::Card {
        protocol::Card {
            handle: card.handle.0,
            face: self.face(card.face),
            remembered: self.face(card.remembered),
            face_up: card.face_up,
            entries: BTreeMap::new(),
            facts: Vec::new(),
            place: None,
        }
    }

    pub(super) fn card(self, card: Card) -> protocol::Card {
        let mut facts = self.card_facts(card.handle.0);
        let entries = plain(facts.iter());
        facts.retain(|it| !matches!(it.value.data, Data::None | Data::Bool(false) | Data::Int(0)));
        protocol::Card {
            entries,
            facts,
            ..self.bare_card(card)
        }
    }

    /// The global entries that the seat may read, and then each seat's.
    pub fn facts(self) -> Vec<Fact> {
        let owners = [Owner::Global].into_iter();
        let owners = owners.chain((0..self.view.seats()).map(Owner::Seat));
        owners.flat_map(|owner| self.facts_of(owner)).collect()
    }

    /// All of a card's entries that the seat may read.
    pub fn card_facts(self, handle: protocol::Handle) -> Vec<Fact> {
        self.facts_of(Owner::Card(Handle(handle))).collect()
    }

    fn facts_of(self, owner: Owner) -> impl Iterator<Item = Fact> {
        let fact = move |entry: EntryInfo<'_>| {
            let reading = self.view.entry(entry.id, owner)?;
            Some(Fact {
                key: entry.label.key().into(),
                seat: match owner {
                    Owner::Seat(seat) => Some(seat),
                    _ => None,
                },
                shown: fuda_shown::is_entry_shown(self.view, &entry, reading.value()),
                value: self.value(reading.value()),
            })
        };
        let entries = self.view.rules().entries();
        (entries.filter(move |entry| entry.scope == owner.scope())).filter_map(fact)
    }

    /// `None` if the game has no chain.
    pub fn chain(self) -> Option<protocol::Chain> {
        let chain = self.view.chain();
        self.view.rules().has_chain().then(|| protocol::Chain {
            links: chain.links().map(|it| self.link(it)).collect(),
            triggers: chain.triggers().map(|it| self.link(it)).collect(),
            lasting: chain.lasting().map(|it| self.link(it)).collect(),
            happenings: chain.happenings().map(|it| self.happening(it)).collect(),
        })
    }

    fn link(self, link: Link<'a>) -> protocol::Link {
        let label = link.effect.map(|effect| effect.label);
        let worded = label.filter(|label| label.has_text());
        protocol::Link {
            effect: label.map(|label| label.key().into()),
            text: worded.map(|label| label.text(self.locale.language()).into()),
            card: link.card.map(|card| card.handle.0),
            face: self.face(link.face),
            has_left: link.has_left,
            seat: link.seat,
            speed: link.speed,
            targets: link.targets.map(|card| card.handle.0).collect(),
            targeted: link.is_targeted,
            value: link.value,
            kind: link.kind,
            until: link.until,
            negated: link.negated.is_some(),
            negation: link.negated.map(|negation| match negation {
                Negation::Activation => protocol::Negation::Activation,
                _ => protocol::Negation::Effect,
            }),
            resolving: link.is_resolving,
            missed: link.has_missed,
            happening: link.happening.map(|it| self.happening(it)),
        }
    }

    fn happening(self, happening: Happening<'a>) -> protocol::Happening {
        protocol::Happening {
            cause: self.value(happening.cause),
            moments_ago: happening.moments_ago,
            card: happening.card.map(|card| card.handle.0),
            face: self.face(happening.face),
            was_face_up: happening.was_face_up,
            from: happening.from.map(|place| self.place(place)),
            to: happening.to.map(|place| self.place(place)),
            seat: happening.seat,
            by: happening.by.map(|card| card.handle.0),
            amount: happening.amount,
        }
    }
}
