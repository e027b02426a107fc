//! Deck lists that are pasted into a page.

use fuda_core::Rules;
use fuda_core::Seat;
use fuda_lab::Seed;
use fuda_lab::deck_list::{self, DeckList, Entry, Section};
use fuda_lab::odds::Query;
use fuda_session::Copies;

use crate::{Failure, Settings, decode};

/// The longest list, in bytes.
const MOST_BYTES: usize = 1 << 20;

wire! {
    Deserialize:

    /// What a page asks about the deck list in `text`.
    #[serde(rename_all = "snake_case")]
    #[allow(missing_docs)] // For the fields whose names tell all.
    pub enum DeckCall {
        /// Gives the [`Deck`].
        Read { text: String },
        /// Gives the names of a `hand` of cards from its main deck.
        Draw { text: String, hand: usize, seed: String },
        /// Gives the chance of `want` with each number of cards drawn, from none to `most`.
        Odds { text: String, want: String, most: usize },
        /// Gives the `settings` with these cards for a seat, if the game takes them.
        Bring { text: String, pack: String, settings: Settings, seat: Seat },
    }
}

wire! {
    Serialize:

    /// A deck list as it was understood.
    pub struct Deck {
        /// The main deck first, and then any other sections that have cards.
        sections: Vec<DeckSection>,
        warnings: Vec<String>,
    }

    struct DeckSection {
        heading: &'static str,
        /// Each card's name and count.
        cards: Vec<(String, usize)>,
    }

    #[serde(untagged)]
    enum Reply {
        Deck(Deck),
        Hand(Vec<String>),
        Odds(Vec<f64>),
        Settings(Settings),
    }
}

/// Replies to a [`DeckCall`] in JSON: with `{"ok": …}`, or with `{"error": "…"}`.
pub fn call(call: &[u8]) -> String {
    crate::reply(call, |call| {
        Ok(match call {
            DeckCall::Read { text } => Reply::Deck(describe(&parse(&text)?)),
            DeckCall::Draw { text, hand, seed } => {
                let list = parse(&text)?;
                let hand = list.draw(hand, &mut seed.parse::<Seed>()?.generator())?;
                Reply::Hand(hand.into_iter().map(String::from).collect())
            }
            DeckCall::Odds { text, want, most } => {
                Reply::Odds(Query::parse(&want, &parse(&text)?)?.by_cards_drawn(most)?)
            }
            DeckCall::Bring {
                text,
                pack,
                settings,
                seat,
            } => Reply::Settings(bring(&parse(&text)?, &decode(&pack)?, settings, seat)?),
        })
    })
}

fn parse(text: &str) -> Result<DeckList, Failure> {
    if text.len() > MOST_BYTES {
        return Err("the list is longer than the limit of 1 MiB".into());
    }
    Ok(deck_list::parse(
        &text.replace("\r\n", "\n").replace('\r', "\n"),
    )?)
}

fn describe(list: &DeckList) -> Deck {
    let card = |entry: &Entry| (entry.name.clone(), entry.count);
    let section = |section: Section| DeckSection {
        heading: section.heading(),
        cards: list.cards(section).iter().map(card).collect(),
    };
    let is_shown = |&it: &Section| it == Section::Main || list.size(it) > 0;
    Deck {
        sections: Section::ALL
            .into_iter()
            .filter(is_shown)
            .map(section)
            .collect(),
        warnings: list.warnings().to_vec(),
    }
}

fn bring(
    list: &DeckList,
    pack: &[u8],
    mut settings: Settings,
    seat: Seat,
) -> Result<Settings, Failure> {
    let rules = Rules::load(pack)?;
    for (place, face, entry) in list.placed(&rules, seat, |_| {})? {
        let copies = Copies::new(&rules, place, face, entry.count);
        settings.cards.push(copies.ok_or("no such card")?);
    }
    deck_list::check(settings.apply(&rules)?.set_seed([0; 32]))?;
    Ok(settings)
}
