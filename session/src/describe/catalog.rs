//! What a game has.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use fuda_core::bot::Strategy;
use fuda_core::pack::{Layout, Visibility};
use fuda_core::{AttributeInfo, FaceInfo, Label, Locale, Suit, Value, ZoneInfo, phrases};

use super::Describer;
use crate::map_of;
use crate::protocol::{self, BotInfo, Catalog, Fact, OptionInfo};
use crate::seating::has_hidden_hands;

impl Describer<'_> {
    pub fn catalog(self) -> Catalog {
        let (view, rules, language) = (self.view, self.view.rules(), self.locale.language());
        let option = |option: fuda_core::OptionInfo<'_>| OptionInfo {
            label: self.label(option.label),
            value: self.value(view.option(option.id)),
        };
        let bot = |bot: fuda_core::bot::BotInfo<'_>| BotInfo {
            key: bot.name.into(),
            name: bot.text(language).into(),
            usual: bot.is_default,
        };
        let phrase = |&it: &phrases::Phrase| (it.key().into(), self.locale.text(it).into());
        let modules = view.modules().filter_map(|id| rules.module(id));
        let tag = rules.languages().nth(language.0.into()).unwrap_or("en");
        Catalog {
            game: self.label(rules.name()),
            language: tag.into(),
            phrase_language: match Locale::built_in(tag) {
                Some(_) => self.locale.template(phrases::terminal::TIP).1.into(),
                None => tag.into(),
            },
            secrets: has_hidden_hands(rules)
                || rules
                    .entries()
                    .any(|it| it.visibility != Visibility::Public),
            zones: rules.zones().map(|zone| self.zone(zone)).collect(),
            faces: rules.faces().map(|face| self.face_info(face)).collect(),
            attributes: rules.attributes().map(|it| self.label(it.label)).collect(),
            entries: rules.entries().map(|it| self.label(it.label)).collect(),
            options: rules.options().map(option).collect(),
            modules: modules.map(|module| self.label(module.label)).collect(),
            bots: Strategy::all(rules).map(bot).collect(),
            phrases: map_of(phrases::FOR_CLIENTS.iter().map(phrase)),
        }
    }

    fn label(self, label: Label<'_>) -> protocol::Label {
        let name = |it: Self| label.text(it.locale.language()).to_string();
        protocol::Label {
            aliases: self.aliases(&name(self), name),
            ..protocol::Label::new(label, self.locale.language())
        }
    }

    fn zone(self, zone: ZoneInfo<'_>) -> protocol::ZoneInfo {
        protocol::ZoneInfo {
            label: self.label(zone.label),
            layout: match zone.layout {
                Layout::Deck => protocol::Layout::Deck,
                Layout::Hand => protocol::Layout::Hand,
                Layout::Grid => protocol::Layout::Grid,
                Layout::Pile => protocol::Layout::Pile,
                _ => protocol::Layout::Row,
            },
            per_seat: zone.per_seat,
            face_up: zone.face_up,
            owner_sees: zone.owner_sees,
            capacity: zone.capacity,
        }
    }

    fn face_info(self, face: FaceInfo<'_>) -> protocol::FaceInfo {
        let name = |it: Self| it.words(Value::Face(face.id));
        let shown = Vec::from_iter(fuda_shown::attributes(self.view, face.id).map(|it| it.0.id));
        let attribute = |attribute: AttributeInfo<'_>| {
            let value = self.view.attribute(face.id, attribute.id);
            (!matches!(value, Value::None)).then(|| Fact {
                key: attribute.label.key().into(),
                seat: None,
                shown: shown.contains(&attribute.id),
                value: self.value(value),
            })
        };
        protocol::FaceInfo {
            label: protocol::Label {
                key: face.key().to_string(),
                name: name(self),
                aliases: self.aliases(&name(self), name),
                ..self.label(face.label)
            },
            color: face.color.map(|color| format!("#{color:06x}")),
            suit: face.playing_card.map(|card| match card.suit() {
                Some(Suit::Spades) => protocol::Suit::Spades,
                Some(Suit::Hearts) => protocol::Suit::Hearts,
                Some(Suit::Diamonds) => protocol::Suit::Diamonds,
                Some(Suit::Clubs) => protocol::Suit::Clubs,
                None => protocol::Suit::Joker,
            }),
            number: face.number,
            rank: face.playing_card.and_then(|card| card.rank()),
            attributes: self
                .view
                .rules()
                .attributes()
                .filter_map(attribute)
                .collect(),
        }
    }
}
