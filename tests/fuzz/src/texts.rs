//! The targets that read what people type.

use std::sync::LazyLock;

use fuda_compiler::decode;
use fuda_core::Rules;
use fuda_lab::{card_text, deck_list, odds, phh};

use crate::{Target, bytes};

const DECK: &str = include_str!("../../../docs/examples/deck.txt");

pub const DECK_LIST: Target = Target {
    name: "deck_list",
    accepts: |data| decode(data).is_ok_and(|text| deck_list::parse(&text).is_ok()),
    seeds: || {
        bytes(&[
            DECK,
            "#main\n123\n123\n#extra\n77\n!side\n9\n",
            "ydke://ewAAAHsAAAA=!!CQAAAA==!",
            "Deck\n4 Shock (M21) 159\n\nSideboard\n2 Gull\n",
            "name,count,section\n\"Imp, Small\",3,main\nGull,1,side\n",
            "Qty\tCard\n3\tImp\n",
            "((Imp . 3) (\"Fire Imp\" . 2))",
            "メインデッキ\n増援 ×３\n小鬼 2枚\n",
            "<Deck><Cards Quantity=\"4\" Sideboard=\"false\" Name=\"Shock\" /></Deck>",
            "<cockatrice_deck><zone name=\"main\"><card number=\"4\" name=\"Imp\"/></zone></cockatrice_deck>",
            "[metadata]\nName=Imps\n[Main]\n4 Imp+|M21|1\n",
            "Pokémon: 1\n4 Imp ex SVI 196\n\nTotal Cards: 4\n",
            "2 Lands\n2x Isle (m21) 7 *F* [Cuts{noDeck}] #tag\n\nImp 3, Gull 2\n",
        ])
    },
};

pub const ODDS: Target = Target {
    name: "odds",
    accepts: |data| {
        static LIST: LazyLock<deck_list::DeckList> = LazyLock::new(|| {
            deck_list::parse("3 Ash\n4 Bolt\n2 Gull\n31 Filler").expect("it is a list")
        });
        let query = odds::Query::parse(&String::from_utf8_lossy(data), &LIST);
        let Ok(odds) = query.and_then(|query| query.by_cards_drawn(7)) else {
            return false;
        };
        assert!(
            odds.iter()
                .all(|chance| (-1e-9..=1.0 + 1e-9).contains(chance)),
            "{odds:?}"
        );
        true
    },
    seeds: || {
        bytes(&[
            "\"Ash\">=1 and \"Bolt\">=2",
            "not (Ash + Gull < 2 or Bolt == 0)",
        ])
    },
};

pub const CARD_TEXT: Target = Target {
    name: "card_text",
    accepts: |data| card_text::parse(&String::from_utf8_lossy(data)).is_ok(),
    seeds: || bytes(&["AsKsQsJsTs", "10h A♠ as kd Jk"]),
};

pub const HAND_HISTORY: Target = Target {
    name: "hand_history",
    accepts: |data| {
        static HOLDEM: LazyLock<Rules<'_>> = LazyLock::new(|| {
            Rules::load(fuda_invariants::pack("holdem").leak()).expect("the compiler verified it")
        });
        let reports = decode(data).map(|text| phh::replay(&HOLDEM, &text));
        matches!(reports, Ok(Ok(reports)) if reports.iter().any(|it| it.error.is_none()))
    },
    seeds: || {
        bytes(&[
            include_str!("../../../docs/examples/hand.phh"),
            include_str!("../../../cli/tests/cli/hands/rules.phhs"),
        ])
    },
};
