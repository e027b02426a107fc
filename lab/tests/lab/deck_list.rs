//! Every form of deck list, read to a summary such as `3 Ash, 1 Bolt | Side: 2 Duress`.

use fuda_core::Rng;
use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_lab::deck_list::{self, DeckList, Section};

fn summary(list: &DeckList) -> String {
    let sections = Section::ALL.into_iter().filter(|&it| list.size(it) > 0);
    let describe = |section| {
        let cards = list.cards(section).iter();
        let cards = Vec::from_iter(cards.map(|it| format!("{} {}", it.count, it.name)));
        format!("{section:?}: {}", cards.join(", "))
    };
    let sections = Vec::from_iter(sections.map(describe));
    sections.join(" | ").replace("Main: ", "")
}

/// `warning` is how the only warning starts, or empty if there is none.
#[track_caller]
fn warns(text: &str, expected: &str, warning: &str) {
    let list = deck_list::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(summary(&list), expected, "{text}");
    let warnings = list.warnings();
    let is_right = warnings.len() == usize::from(!warning.is_empty())
        && warnings.concat().starts_with(warning);
    assert!(is_right, "{text}: {warnings:?}");
}

#[track_caller]
fn reads(text: &str, expected: &str) {
    warns(text, expected, "");
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    match deck_list::parse(text) {
        Ok(list) => panic!("{text}: read as {}", summary(&list)),
        Err(error) => assert!(error.to_string().contains(message), "{text}: {error}"),
    }
}

#[test]
fn codes() {
    let deck = "2 17132130, 1 3657444 | Side: 1 5318639";
    reads(
        "#created by someone\n#main\n17132130\n03657444\n17132130\n#extra\n!side\n5318639",
        deck,
    );
    reads(
        "#main\n# Commander\n17132130 --Owl\n3657444\n17132130\n!side\n5318639",
        deck,
    );
    reads("ydke://YmoFAWJqBQHkzjcA!!7ydRAA==!", deck);
    warns(
        "My deck\ntry (ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==) out",
        "1 89631139, 1 36996508 | Extra: 1 44508094 | Side: 1 5318639",
        "line 2",
    );
    for text in ["17132130,3\n03657444,1", "3 17132130\n03657444 1"] {
        reads(text, "3 17132130, 1 3657444");
    }
}

#[test]
fn a_table_names_codes() {
    let named = |table| deck_list::parse("#main\n11\n22\n33\n44")?.with_names(table);
    for table in [
        "id,type,name\n011,x,\"Ash, Elder\"\n22,x,Bolt\n33,x,Bolt",
        "Ash, Elder\t11\nBolt\t22\nBolt\t33",
        "# names\n11 Ash, Elder\n22 Bolt\n33 Bolt",
    ] {
        let list = named(table).unwrap();
        assert_eq!(summary(&list), "1 Ash, Elder, 2 Bolt, 1 44");
        assert_eq!(list.warnings(), ["the table has no name for 44"]);
    }
    let error = named("11,Ash\nBolt").unwrap_err();
    assert_eq!(error.to_string(), "line 2: there is no card code");
}

#[test]
fn arena() {
    reads(
        "About\nName Birds\n\nCompanion\n1 Owl (IKO) 1\n\nDeck\n4 Hawk (GRN) 14\n1 Hit // Run (RNA) 229a\n\
         2 Hawk (ANB) 7\n7 Plains (331)\n\nSideboard\n4 Gull (ANB) 44",
        "6 Hawk, 1 Hit // Run, 7 Plains | Side: 4 Gull | Companion: 1 Owl",
    );
    for [commander, deck, side] in [
        ["Commandant", "Deck", "Réserve"],
        ["Comandante", "Mazo", "Banquillo"],
        ["Kommandeur", "Deck", "Sideboard"],
        ["統率者", "デッキ", "サイドボード"],
    ] {
        reads(
            &format!(
                "{commander}\n1 Owl (IKO) 1\n\n{deck}\n9 Isle (ANB) 7\n\n{side}\n2 Gull (ANB) 4"
            ),
            "9 Isle | Side: 2 Gull | Commander: 1 Owl",
        );
    }
    reads("Commander\n1 Owl\n\n9 Isle", "9 Isle | Commander: 1 Owl");
    reads(
        "40 Isle (ANB) 7\n\n20 Gull (ANB) 4",
        "40 Isle | Side: 20 Gull",
    );
    refuses(
        "Deck\n9 Isle (ANB) 7\n\nVaihtopenkki\n2 Gull (ANB) 4",
        "line 4",
    );
}

#[test]
fn mtgo() {
    reads(
        "4 Unit 731\n1 +2 Club\n55 Isle\n\n15 Gull\n",
        "4 Unit 731, 1 +2 Club, 55 Isle | Side: 15 Gull",
    );
    reads(
        "4 Hawk\n20 Isle\n\n\n2 Gull",
        "4 Hawk, 20 Isle | Side: 2 Gull",
    );
    reads(
        "<?xml version=\"1.0\"?>\n<Deck><Cards Quantity=\"4\" Sideboard=\"false\" Name=\"R&amp;D\" />\n\
         <Cards Quantity=\"1\" Sideboard=\"true\" Name=\"Gull\" /></Deck>",
        "4 R&D | Side: 1 Gull",
    );
    let cards = r#"<Cards Quantity="1" Name="Ash"></Cards>"#.repeat(250);
    reads(&format!("<Deck>{cards}</Deck>"), "250 Ash");
    reads(
        "Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded,Annotation\n\
         \"Owl, Elder\",3,501,Rare,EX,9/143,Yes,No,0\n\"Gull\",2,502,Common,SB,10/143,No,Yes,0",
        "3 Owl, Elder | Side: 2 Gull",
    );
}

#[test]
fn moxfield_and_archidekt() {
    reads(
        "4 Deny (CMR) 632 *F* #2drop #!tag\n1 Hit / Run (PLST) M11-28\n1 Owl, Elder (PMKM) 151★ *E*\n\n\
         SIDEBOARD:\n1 Gull (ANB) 4",
        "4 Deny, 1 Hit / Run, 1 Owl, Elder | Side: 1 Gull",
    );
    reads(
        "1x Owl (iko) 1 [Commander{top}]\n4x Hawk (eld) [Tokens,2 Drop] ^Have,#37d67a^\n1x Kite [EX]\n\
         1x Gull (m21) 5 *F* [Cuts{noDeck}{noPrice},Birds]\n1x Tern (m21) 6 [Birds,Maybeboard{noDeck}]\n\
         2x Wren (m21) 7 [Sideboard]",
        "4 Hawk, 1 Kite | Side: 2 Wren | Commander: 1 Owl | Maybe: 1 Gull, 1 Tern",
    );
    reads(
        "Maybeboard\n1x Gull (m21) 5 [Maybeboard{noDeck}]\n\nRamp\n1x Ring (c21) 2 [Ramp]",
        "1 Ring | Maybe: 1 Gull",
    );
    reads(
        "3x Swoop (red)\n2x Swoop (blue)",
        "3 Swoop (red), 2 Swoop (blue)",
    );
}

#[test]
fn cockatrice() {
    let deck = "4 Hawk, 36 Isle | Side: 2 Gull | Maybe: 1 Egg";
    reads(
        "// Birds\n\n// 40 Maindeck\n// 4 Creature\n4 Hawk (GRN) 14\n\n// 36 unknown\n36 Isle\n\n\n\
         // 2 Sideboard\n// 2 Creature\nSB: 2 Gull\n\n\n// 1 Tokens\n// 1 Creature\n1 Egg\n",
        deck,
    );
    reads(
        "<cockatrice_deck version=\"1\"><deckname>Birds</deckname>\
         <zone name=\"main\"><card number=\"4\" name=\"Hawk\"/><card number=\"36\" name=\"Isle\"/></zone>\
         <zone name=\"side\"><card number=\"2\" name=\"Gull\"/></zone>\
         <zone name=\"tokens\"><card number=\"1\" name=\"Egg\"/></zone></cockatrice_deck>",
        deck,
    );
}

#[test]
fn xmage_and_forge() {
    reads(
        "NAME:Birds 2\nAUTHOR:Bo\n4 [GRN:14a] Owl, Elder\n9 [MPS-AKH:7*] Isle ;; Blue ;; [Land] ;; 0\n\
         SB: 2 [ANB:4] Gull\nLAYOUT MAIN:(1,2)(NONE,false,50)|([GRN:14a],[GRN:14a])([ANB:4])\nLAYOUT SIDEBOARD:",
        "4 Owl, Elder, 9 Isle | Side: 2 Gull",
    );
    reads(
        "//Mainboard\n1 [EXP#9] Ground\nSB: 2 Gull\n//Sideboard\n1 Gull",
        "1 Ground | Side: 3 Gull",
    );
    reads(
        "[metadata]\nName=Birds, 2\nTags=a,b\n[Commander]\n1 Owl|IKO|1\n[Main]\n4 Hawk+|GRN|[14]\n2 Hawk|ANB\n\
         9 Unit 731\n[Sideboard]\n2 Gull|ANB|1\n[Planes]\n1 Sky|HOP\n[quest]\nlife=20",
        "6 Hawk, 9 Unit 731 | Extra: 1 Sky | Side: 2 Gull | Commander: 1 Owl",
    );
}

#[test]
fn pokemon() {
    let cards = [
        "4 Mouse ex SVI 196\n1 Mouse ex PR-SV 3 PH",
        "2 Gear 3.0 CRZ-GG 12",
        "8 Basic {D} Energy SVE 7\n3 Basic {P} Energy Energy 13",
    ];
    let deck = "5 Mouse ex, 2 Gear 3.0, 8 Basic {D} Energy, 3 Basic {P} Energy";
    let [a, b, c] = cards;
    for [first, second, third, total] in [
        ["Pokémon: 2", "Trainer: 1", "Energy: 2", "Total Cards: 18"],
        [
            "Pokémon : 2",
            "Dresseur\u{a0}: 1",
            "Énergie : 2",
            "Total de cartes : 18",
        ],
        [
            "Pokémon: 2",
            "Trainer: 1",
            "Energie: 2",
            "Karten insgesamt: 18",
        ],
        ["寶可夢: 2", "訓練家: 1", "能量: 2", "卡牌總數: 18"],
        ["Pokémon (5)", "Trainer (2)", "Energy (11)", ""],
        [
            "##Pokémon - 5",
            "##Trainer Cards - 2",
            "##Energy - 11",
            "Total Cards - 18",
        ],
    ] {
        reads(
            &format!("{first}\n{a}\n\n{second}\n{b}\n\n{third}\n{c}\n\n{total}"),
            deck,
        );
    }
    reads(&cards.join("\n\n"), deck);
    reads(
        "Pokémon: 1\n* 4 Mouse XY 1\n2 Ball\n9 Fire Energy 2",
        "4 Mouse, 2 Ball, 9 Fire Energy",
    );
    refuses("Pokémon: 1\n4 Mouse XY 1\nBall: 2", "line 3");
}

#[test]
fn scryfall() {
    reads(
        "section,count,name,mana_cost,type,set,set_code,collector_number\n\
         commanders,1,Owl,{U},Creature,Commander,cmd,1\nnonlands,2,Hawk,{W},Creature,Commander,cmd,2\n\
         lands,9,Isle,\"\",Land,Test,tst,3\ncolumna,1,Kite,,,,,\noutside,1,Gull,,,,,\nmaybeboard,1,Tern,,,,,",
        "2 Hawk, 9 Isle, 1 Kite | Side: 1 Gull | Commander: 1 Owl | Maybe: 1 Tern",
    );
}

#[test]
fn counts_as_typed() {
    let forms = "3 @|3x @|3 x @|3X @|3× @|3枚 @|3《@》|３　@|x3 @|@ x3|@ x 3|@ ×３|@×3|@ｘ３|@ *3|@ (3)|@ 3|@　３枚|@3枚|\
                 @（３枚）|@: 3|@ - 3|- 3 @|* @ x3|・「@」×3|\"@\" 3|3\u{a0}@\u{200b}|@\n@\n@|3\t@|@\t3|@, 3|\"3 @\",,|\
                 @ (x3)|@ 3x|1. @ x3|3 @ ,|3x @ # cut from 4x, 2x next time";
    for form in forms.split('|') {
        for name in ["増援", "Monster Gate"] {
            reads(&form.replace('@', name), &format!("3 {name}"));
        }
    }
    reads("増援x3\n0 Bolt\n1 Ash\n2 ＡＳＨ", "3 増援, 3 Ash");
    reads(
        "3 A\n3x B\n3枚 C\nD ×３\nE (3)\nF 3\nG",
        "3 A, 3 B, 3 C, 3 D, 3 E, 3 F, 1 G",
    );
    reads("3 A\nB\nC\n2 D\nE", "3 A, 1 B, 1 C, 2 D, 1 E");
    reads(
        "増援2\nサイクロン3\n死者蘇生1",
        "2 増援, 3 サイクロン, 1 死者蘇生",
    );
    reads("3Ash\n2Bolt", "3 Ash, 2 Bolt");
    reads("3\u{a0}Big\u{a0}Owl\u{a0}(ANB)\u{a0}7", "3 Big Owl");
}

#[test]
fn digits_and_signs_in_names() {
    for name in [
        "7 Colored Fish",
        "4-Starred Bug",
        "Harpie Lady 1",
        "Pain 101",
        "Dragon LV3",
        "Samurai #2",
        "Number 39: Hope",
        "No.39 ホープ",
        "X-Head Cannon",
        "Xenagos",
        "Vortex",
        "Borrowing 100,000 Arrows",
        "Sephara, Sky's Blade",
        "Maxx \"C\"",
        "Trap: Pit",
        "10,000 Needles, the Cactus",
    ] {
        reads(&format!("3 {name}\n1 Ash"), &format!("3 {name}, 1 Ash"));
        reads(&format!("{name} x3"), &format!("3 {name}"));
    }
    reads("Vortex 3\n7 Colored Fish 2", "3 Vortex, 2 7 Colored Fish");
    reads("4-Starred Bug\nDragon LV3", "1 4-Starred Bug, 1 Dragon LV3");
    reads("Card1\nCard2\nCard3", "1 Card1, 1 Card2, 1 Card3");
    reads("2c\n10h\nS3\n1st Strike", "1 2c, 1 10h, 1 S3, 1 1st Strike");
}

#[test]
fn headings_and_titles() {
    reads(
        "Main Deck:\nMonsters (3)\n3 A\nSpells: 1\n1 B\n-----\n; note\nTotal: 4\nExtra Deck\n1 C\nSide Deck (2)\nTraps\n2 D",
        "3 A, 1 B | Extra: 1 C | Side: 2 D",
    );
    reads(
        "【モンスター】3枚\n甲×3\n■魔法\n乙×1\n合計4枚\nEX\n丙×1\nサイド\n丁×1",
        "3 甲, 1 乙 | Extra: 1 丙 | Side: 1 丁",
    );
    reads(
        "6 LANDS\n4 Isle\n2 Bog\n1 Sorceries\n1 A",
        "4 Isle, 2 Bog, 1 A",
    );
    reads(
        "Monsters\nA\nB\nSpells\nC\nSide\nSpells\nD",
        "1 A, 1 B, 1 C | Side: 1 D",
    );
    reads(
        "Commander (1)\n1 Owl\n\n9 Isle",
        "9 Isle | Commander: 1 Owl",
    );
    reads("Commander: Owl\n9 Isle", "9 Isle | Commander: 1 Owl");
    warns("My deck\n\n3 A\n2 B", "3 A, 2 B", "line 1");
    warns("My deck\n\nA\nB\nSide\nC", "1 A, 1 B | Side: 1 C", "line 1");
    let titled = deck_list::parse("Burn\nby Bo\n\n3 A\nhttps://example.org/1").unwrap();
    assert_eq!(
        (summary(&titled), titled.warnings().len()),
        ("3 A".into(), 2)
    );
    warns("3 A\nHand traps:\n2 B", "3 A, 2 B", "line 2");
    reads("24 A\n\n16 B", "24 A, 16 B");
    reads("4 A\n\n1 B\n\n1 C", "4 A, 1 B, 1 C");
    for text in ["A x40\n\nB x15", "40\tA\n\n15\tB"] {
        reads(text, "40 A | Side: 15 B");
    }
    reads("4 A\n2 Side\n3 B", "4 A, 2 Side, 3 B");
}

#[test]
fn a_card_may_be_named_like_a_heading() {
    reads(
        "24 Lands\n20 Creatures\n16 Other",
        "24 Lands, 20 Creatures, 16 Other",
    );
    reads("Lands: 24\nSpells: 36", "24 Lands, 36 Spells");
    reads("4 A\n24 Lands\n32 B", "4 A, 24 Lands, 32 B");
    reads("Lands x24\nB x36", "24 Lands, 36 B");
    reads("Land\nBolt\nLand", "2 Land, 1 Bolt");
    reads("2x Commander\n2x Spy", "2 Commander, 2 Spy");
    for form in ["@ #", "# @", "@: #", "@ (#)", "@,#"] {
        let line = |name, count| form.replace('@', name).replace('#', count) + "\n";
        let text = |last| line("Soldier", "10") + &line("Commander", "2") + &line("Spy", last);
        reads(&text("3"), "10 Soldier, 2 Commander, 3 Spy");
        refuses(&text("2"), "line 2");
    }
    for text in [
        "Soldier x10\nCommander x2\nSpy x2",
        "Name,Count\nSoldier,10\nCommander,2x\nSpy,2",
        "Name,Count,Type\nSoldier,10,Unit\nCommander,2,Commander\nSpy,2,Unit",
    ] {
        reads(text, "10 Soldier, 2 Commander, 2 Spy");
    }
}

#[test]
fn stated_counts_are_checked() {
    for top in ["Main deck (40)", "Total: 40", "40 cards", "Monsters (40)"] {
        warns(
            &format!("{top}\n3 A\n2 B"),
            "3 A, 2 B",
            "line 1: there are not 40",
        );
    }
    warns("A,3\nB,2\nTotal,40", "3 A, 2 B", "line 3");
    reads(
        "Main (5)\nMonsters\n3 A\nTotal 3\nSpells\n2 B\nTotal 2\n5 cards\nSide (1)\n1 C\nTotal: 6",
        "3 A, 2 B | Side: 1 C",
    );
}

#[test]
fn several_cards_on_a_line() {
    reads(
        "増援×3、サイクロン×2、死者蘇生×1",
        "3 増援, 2 サイクロン, 1 死者蘇生",
    );
    reads("魔法：甲×3／乙×2\nサイド：丙×1", "3 甲, 2 乙 | Side: 1 丙");
    for text in ["3 Ash, 2 Bolt", "Ash 3; Bolt 2", "3 Ash / 2 Bolt"] {
        reads(text, "3 Ash, 2 Bolt");
    }
    reads("3 \"Ready, 2 Go\"", "3 Ready, 2 Go");
    let long = Vec::from_iter((0..300).map(|n| format!("2x c{n}a"))).join(", ");
    assert_eq!(deck_list::parse(&long).unwrap().size(Section::Main), 600);
}

/// Each row has a list whose line `@` is unclear, that line, and both ways to write it that the message
/// gives, each with the deck that it makes.
#[test]
fn an_unclear_line_is_refused_with_both_ways_to_write_it() {
    for (list, line, ways) in [
        (
            "A\nB\n@",
            "Lady 3",
            [
                ("3x Lady", "1 A, 1 B, 3 Lady"),
                ("1x Lady 3", "1 A, 1 B, 1 Lady 3"),
            ],
        ),
        (
            "A\nB\nC\n@",
            "7 Up",
            [
                ("7x Up", "1 A, 1 B, 1 C, 7 Up"),
                ("1x 7 Up", "1 A, 1 B, 1 C, 1 7 Up"),
            ],
        ),
        (
            "@",
            "2 Lady 1",
            [("2x Lady 1", "2 Lady 1"), ("1x 2 Lady", "1 2 Lady")],
        ),
        (
            "甲\n乙\n@",
            "レディ2",
            [
                ("2x レディ", "1 甲, 1 乙, 2 レディ"),
                ("1x レディ2", "1 甲, 1 乙, 1 レディ2"),
            ],
        ),
        (
            "@\n4 A\n7 B",
            "12 Creatures",
            [
                ("Creatures:", "4 A, 7 B"),
                ("12x Creatures", "12 Creatures, 4 A, 7 B"),
            ],
        ),
        (
            "A\n@\nB",
            "Trap",
            [("Trap:", "1 A, 1 B"), ("1x Trap", "1 A, 1 Trap, 1 B")],
        ),
        (
            "@\n4 A\n7 B",
            "Burn",
            [("Burn:", "4 A, 7 B"), ("1x Burn", "1 Burn, 4 A, 7 B")],
        ),
    ] {
        let number = 1 + list.lines().position(|it| it == "@").unwrap();
        let unclear = list.replace('@', line);
        refuses(&unclear, &format!("line {number}: \"{line}\" may be "));
        for (way, deck) in ways {
            refuses(&unclear, &format!("(write \"{way}\")"));
            assert_eq!(
                summary(&deck_list::parse(&list.replace('@', way)).unwrap()),
                deck
            );
        }
    }
}

#[test]
fn nothing_is_guessed() {
    for (text, line) in [
        ("8 Spells\n8 A\n12 Lands\n11 B", 3),
        ("Card 1\nCard 2\nCard 3", 1),
        ("Monster 1\nMonster 2", 1),
        ("2 of Spades\n3 of Spades", 1),
        ("1. Ash\n2. Bolt", 1),
        ("Burn 2024\n\nA 3\nB 2", 1),
        ("Ramp (4)\n2 A\n2 B\nDraw (4)\n3 C\n1 D", 1),
        ("3 A\n2 B\n7", 3),
        ("3 A\n???", 2),
        ("3 A\n2 B (side)", 2),
        ("3 A\n1x B [Cuts{noDeck}] too slow", 2),
        ("3 A\nSide deck options:\n2 B", 2),
        ("48 A\n\n12 B", 3),
        ("40 A\n\n20 B", 3),
        ("Main\n20 A\n\n10 B", 4),
        ("3x A\n\n2x B", 3),
        ("36 A\n\n24 B\n\n15 C", 5),
        ("3 Ehren, Monk, 2 Bolt", 1),
        ("3 A and 2 B", 1),
        ("甲×3 乙×2", 1),
        ("Ash, Bolt, Shock", 1),
    ] {
        refuses(text, &format!("line {line}: \""));
        refuses(text, " may be ");
    }
    reads("48 A\n\nMain\n12 B", "48 A, 12 B");
}

#[test]
fn one_odd_line_never_changes_how_the_others_are_read() {
    let names = [
        "Ash",
        "Owl, Elder",
        "増援",
        "Hit // Run",
        "Unit 731",
        "7 Up",
    ];
    let forms = [
        "# @",
        "#x @",
        "@ x#",
        "@ #",
        "@ (#)",
        "@ #枚",
        "# @ (ANB) 7",
    ];
    let odd = [
        "Kite",
        "Kite 9",
        "9 Kite",
        "Kite x9",
        "Kite,9",
        "Kite\t9",
        "9 Kite XY 12",
        "# 1, 2",
        "Notes:",
        "Kite9",
    ];
    let (mut rng, mut read) = (Rng::seed_from_u64(1), 0);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    for _ in 0..400 {
        let (form, counts) = (forms[below(forms.len())], names.map(|_| 1 + below(4)));
        let line = |(name, count): (&&str, usize)| {
            form.replace('@', name).replace('#', &count.to_string())
        };
        let mut lines = Vec::from_iter(names.iter().zip(counts).map(line));
        lines.insert(below(names.len() + 1), odd[below(odd.len())].to_owned());
        let Ok(list) = deck_list::parse(&lines.join("\n")) else {
            continue;
        };
        read += 1;
        for (name, count) in names.iter().zip(counts) {
            let found = list
                .position(Section::Main, name)
                .map(|it| list.cards(Section::Main)[it].count);
            assert_eq!(found, Some(count), "{lines:?}");
        }
    }
    assert!(read > 200, "{read}");
}

#[test]
fn association_lists() {
    for text in [
        "((\"増援\" . 2) (\"A \\\"B\\\"\" . 3) (island . 20))",
        "; deck\n(define my-deck\n  '((増援 . 2) ; two\n [\"A \\\"B\\\"\" 3]\n (island . 20)))",
    ] {
        reads(text, "2 増援, 3 A \"B\", 20 island");
    }
}

#[test]
fn sheets() {
    for text in [
        "\"Ash, Elder\",3\n,,\nBolt,2.0",
        "3;Ash, Elder\n2;Bolt",
        "3, \"Ash, Elder\", Unit\n2, Bolt, Spell",
        "sep=;\nQty;Cost;Card Name\n3;1;Ash, Elder\n2;1;Bolt",
        "\tカード名\t枚数\n\tAsh, Elder\t３\n\tBolt\t2枚\n\t合計\t5",
        "Name\nAsh, Elder\nAsh, Elder\nAsh, Elder\nBolt\nBolt",
        "#;Nom;Quantité\n1;Ash, Elder;3\n2;Bolt;2",
    ] {
        reads(text, "3 Ash, Elder, 2 Bolt");
    }
    warns(
        "My deck,,\nName,Count,Board\nA,3,main\nB,1,Sideboard",
        "3 A | Side: 1 B",
        "line 1",
    );
    warns("My deck\n\nA\t3\nB\t2E+00\n```", "3 A, 2 B", "line 1");
    for text in [
        "A,3\nSide deck,\nB,1",
        "A,3\nSideboard,1\nB,1",
        "Main,A,3\nSide,B,1",
        "Name,Count,Sideboard\nA,3,false\nB,1,TRUE",
        "Name,Count,is_sideboard\nA,3,\nB,1,○",
        "Deck,Name,Count,Part\nBirds,A,3,Main\nBirds,B,1,Side",
    ] {
        reads(text, "3 A | Side: 1 B");
    }
}

#[test]
fn collector_and_row_numbers_are_not_counts() {
    reads("Name,Set,Collector Number\nA,M11,149\nB,M19,94", "1 A, 1 B");
    reads("No.,Name\n1,A\n2,B\n3,A", "2 A, 1 B");
    reads("Number,Name,Qty\n149,A,3", "3 A");
    refuses(
        "Name,Set,Number\nA,M11,149\nB,M19,94",
        "line 1: column \"Number\" may hold counts",
    );
    refuses("A,M11,14\nB,M19,9", "line 1: column 3 may hold counts");
    refuses("1,A\n2,B\n3,C", "line 1: column 1 may hold counts");
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    let gap = ",".repeat(16_384);
    for (text, message) in [
        ("A;1.000", "line 1: the count"),
        (&"A\n".repeat(20_001), "limit of 20000 lines"),
        (&"2 a, ".repeat(40_001), "limit of 40000"),
        (
            &format!("Name,Count{gap}Section\nAsh,1{gap}Side"),
            "16384 columns",
        ),
        (&"-1 A\n".repeat(25), "and 5 more"),
        ("# nothing", "the list has no cards"),
        (
            "#main\n123456\n12x456",
            "line 3: \"12x456\" is not a card code",
        ),
        (
            "ydke://YmoFAWJq!!!",
            "line 1: the link's main deck is damaged",
        ),
        ("ydke://YmoFAQ==", "line 1: the link is cut short"),
        ("3 A\n-1 B", "line 2: the count of \"B\" is \"-1\""),
        ("3 A\nB x2.5", "line 2: the count"),
        ("3 A\n99999999999999999999 B", "line 2: the count"),
        ("3 A\n3x", "line 2: there is a count but no name"),
        ("10000x A\n1 B", "line 2: this passes the limit"),
        (&"A".repeat(201), "longer than 200"),
        ("Name,Count\n\n\nA,three", "line 4: the count"),
        ("Name,Count\nA,", "line 2: \"A\" has no count"),
        (
            "Count,Name\n3,Ash, Elder",
            "line 2: there are too many cells",
        ),
        ("Name,Count\nA,3,Gull,2", "line 2: there are too many cells"),
        (
            "Count,Name\n3,\"Ash\n2,Bolt",
            "line 2: a quote is never closed",
        ),
        (
            "Name,Count,Section\nA,1,sied",
            "line 2: \"sied\" is not a section",
        ),
        (
            "Name,Count,Name,Count\nA,3,B,2",
            "line 1: several columns are headed \"Name\"",
        ),
        (
            "Card,Qty,Side,Qty2\nA,3,B,2",
            "line 1: several columns are headed \"Qty\"",
        ),
        (
            "Name,Count,Side\nA,3,0\nB,3,1",
            "line 3: \"1\" under \"side\"",
        ),
        ("A,1,2\nB,3,4", "line 1: it is unclear which column"),
        ("((a . 1)\n(b . x))", "line 2: the count"),
        ("((a . 1)\n(b c . 2))", "line 2: expected"),
        (
            "((a . 1)\n(\"b . 2))",
            "line 2: a bracket or a string is never closed",
        ),
        ("((a . 1))\n((b . 1))", "line 2"),
        (
            "<Deck>\n<Cards Name=\"A\"/></Deck>",
            "line 2: \"A\" has no count",
        ),
        (&"<Deck>".repeat(5000), "not an MTGO"),
        ("{\"main\": []}", "JSON"),
    ] {
        refuses(text, message);
    }
}
