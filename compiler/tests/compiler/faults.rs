//! Which faults a compiled game has, and where they point.

use fuda_compiler::{Source, compile};
use fuda_core::{Fault, FaultKind, Game, Rules, Setup, Step};

use crate::{assert_refused, game};

const DECLARATIONS: &str = "game g { seats 2..9 = 9; option rounds: 1..100 = 100 }
use decks; zone deck: deck; var items: List<Int, 1>; var n: Int; rule round(a: Int) {}
first rule start {";

/// The words of a game's state, and the fault that ends it, if one does. `body` starts on line 4.
fn play(body: &str) -> (usize, Option<Fault>) {
    let text = format!("{DECLARATIONS}\n{body}\n}}");
    let compiled = compile(&[Source::new("g.fuda", text)]);
    let pack = compiled.unwrap_or_else(|errors| panic!("{errors}")).pack;
    let rules = Rules::load(&pack).unwrap();
    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    loop {
        match game.advance(10_000) {
            Ok(Step::Event | Step::Paused) => {}
            end => return (setup.memory_words(), end.err()),
        }
    }
}

#[test]
fn a_fault_in_the_library_names_the_games_own_line() {
    for (body, kind) in [
        ("items.add(1)\nitems.add(2)\nn = 1", FaultKind::Full),
        (
            "n = 1\ndeck.add_playing_cards(packs: 2)\nn = 2",
            FaultKind::TooManyCards,
        ),
        (
            "n = 14\ndeck.add(PlayingCard(spades, n))\nn = 2",
            FaultKind::Failed,
        ),
    ] {
        let fault = play(body).1.expect(body);
        let found = (fault.kind(), fault.rule(), fault.file(), fault.line());
        assert_eq!(found, (kind, "start", "g.fuda", 5), "{body}");
    }
}

#[test]
fn a_fault_for_lack_of_room_names_the_setting() {
    for (body, setting) in [
        ("deck.add(JOKER, 65)", "`cards N`"),
        ("while true { push round(1) }", "`stack N`"),
        ("while true { n = 0 }", "`steps N`"),
    ] {
        let fault = play(body).1.expect(body).to_string();
        assert!(fault.contains(setting), "{fault}");
    }
}

#[test]
fn the_stack_has_room_for_what_is_pushed_in_loops_of_known_length() {
    for body in [
        "for i in 1..rounds { push round(i) }",
        "for i in (0..<2 * rounds).reversed { push round(i) }",
        "let last = rounds / 2; for i in 1..last { push round(i) }",
        "for seat in Seat, suit in Suit { push round(1) }",
        "for seat in everyone { push round(1), round(2) }",
        "deck.add(JOKER, 64); for card in deck { push round(1) }",
        "deck.add(JOKER, 64); for _ in 1..deck.count { push round(1) }",
        "for i in [1; 40] { push round(i) }",
        "for i in 1..520 / seats { push round(i) }",
        "for i in 1..max(100, seats) { push round(i) }",
        "n = 500; for i in 0..<min(n, 100) { push round(i) }",
        "n = 500; for i in 1..clamp(rounds, 1, 80) + n % 30 { push round(i) }",
        "for i in 1..abs(seats - 100) { push round(i) }",
        "for i in 1..1 << seats { push round(i) }",
        "for i in 1..(if seats > 2 then 90 else 5) { push round(i) }",
        "for i in 1..[5, 90][seats % 2] { push round(i) }",
        "for i in 1..10 * everyone.count { push round(i) }",
        "let all = 1..rounds + 1; for i in all { push round(i) }",
        "for i in 1..20, j in 1..i { push round(j) }",
        "for i in [70, 90], j in 1..i { push round(j) }",
        "for seat in everyone, j in 0..10 * Int(seat) { push round(j) }",
    ] {
        assert_eq!(play(body).1, None, "{body}");
    }
    let state = |times| play(&format!("for i in 1..{times} {{ run round(i) }}")).0;
    assert_eq!(state(2), state(200));
}

#[test]
fn an_operand_faults_though_its_value_is_not_needed() {
    for body in [
        "if 1 in [1, items[0]] { n = 1 }",
        "let x: Int? = none; if x in 0..items[0] { n = 1 }",
    ] {
        assert_eq!(play(body).1.expect(body).kind(), FaultKind::OutOfRange);
    }
}

#[test]
fn a_card_or_function_that_nothing_has_set_does_not_exist() {
    for (body, kind) in [
        (
            "deck.add(JOKER); var cards: [Card; 2]; cards[1].turn_up()",
            FaultKind::NoSuchCard,
        ),
        (
            "var later: [rule(Int); 2]; push later[1](0)",
            FaultKind::NoSuchRule,
        ),
    ] {
        assert_eq!(play(body).1.expect(body).kind(), kind, "{body}");
    }
}

#[test]
fn a_set_holds_the_numbers_from_0_to_30() {
    let fits = "let set = (0..30).where(it % 2 == 0); n = 32
        assert set.count == 16 and n not in set and -n not in set";
    assert_eq!(play(fits).1, None);
    let fault = play("n = 31\nn = (0..n).where(true).count").1.unwrap();
    assert_eq!((fault.kind(), fault.line()), (FaultKind::OutOfRange, 5));
    for set in [
        "(0..31).where(true)",
        "(-1..5).where(true)",
        "(1..most).where(true)",
        "[31]",
        "0..<32",
    ] {
        let text = format!("option most: 1..40 = 5\nrule r {{ let set: Set<Int> = {set} }}");
        assert_refused(&game(&text), "a set holds numbers from 0 to 30");
    }
}

#[test]
fn no_operation_gives_the_word_for_none() {
    for (number, value) in [
        (31, "1 << n"),
        (-31, "1 >> n"),
        (0, "1 << 31"),
        (-1, "n ^ 0x7FFFFFFF"),
        (0, "-1 ^ 0x7FFFFFFF"),
        (-2, "n & -0x7FFFFFFF"),
        (-1, "Int(n.bits - 0x7FFFFFFF.bits)"),
        (-2, "Int(n.bits & (-0x7FFFFFFF).bits)"),
    ] {
        let body = format!("n = {number}; let kept: Int? = {value}; assert kept != none");
        let kind = play(&body).1.map(|fault| fault.kind());
        assert_eq!(kind, Some(FaultKind::Overflow), "{value}");
    }
    assert_refused(&game("const TOP = 1 << 31"), "cannot be worked out");
}

/// What a game says, and the fault that ends it. `l` is empty, and two of three seats are playing.
fn said_before_fault(statement: &str) -> (usize, FaultKind) {
    let text = format!(
        "game g {{ seats 2..3 = 2 }}
        var l: List<Int, 4>; var a: [Int; 3]; var grid: [[Int; 3]; 3]; var zero: Int
        var wins: Int per seat
        record Two {{ a: Int, b: Int }}
        text en {{ spoke \"spoke\"; both(a: Int, b: Int) \"{{a}} {{b}}\" }}
        fn speak() -> Int {{ say spoke; 1 }}
        fn sum(a: Int, b: Int) = a + b
        fn first_plus(row: [Int], more: Int) = row[0] + more
        rule later(a: Int, b: Int) {{}}
        first rule start {{ {statement} }}"
    );
    let compiled = compile(&[Source::new("g.fuda", text)]);
    let pack = compiled.unwrap_or_else(|errors| panic!("{errors}")).pack;
    let rules = Rules::load(&pack).unwrap();
    let setup = Setup::new(&rules);
    let (mut game, mut said) = (Game::new(&setup, vec![0; setup.memory_words()]).unwrap(), 0);
    loop {
        match game.advance(10_000) {
            Ok(Step::Event) => said += 1,
            step => return (said, step.expect_err(statement).kind()),
        }
    }
}

#[test]
fn a_fault_comes_after_what_is_left_of_it_and_before_what_is_right() {
    use FaultKind::{DivisionByZero, NoSuchSeat, OutOfRange};
    for (statement, said, kind) in [
        ("a[l[zero] % 3] -= { say spoke; 3 }", 0, OutOfRange),
        ("a[l[zero] % 3] = { say spoke; 3 }", 0, OutOfRange),
        ("l[zero] += speak()", 0, OutOfRange),
        ("wins[2] += speak()", 0, NoSuchSeat),
        ("a[l[zero]] += 1 / zero", 0, OutOfRange),
        ("a[1 / zero] = l[zero]", 0, DivisionByZero),
        ("a[speak()] = l[zero]", 1, OutOfRange),
        ("assert l[zero] in [speak(), 2]", 0, OutOfRange),
        ("assert l[zero] in { say spoke; l }", 0, OutOfRange),
        ("zero = first_plus(grid[zero + 3], speak())", 0, OutOfRange),
        (
            "say both(l[zero], 0) to { say spoke; everyone }",
            0,
            OutOfRange,
        ),
        (
            "zero = sum(b: 1 / zero, a: { say spoke; 1 })",
            0,
            DivisionByZero,
        ),
        (
            "zero = sum(b: speak(), a: 1 / a.count(it > 9))",
            1,
            DivisionByZero,
        ),
        ("zero = Two(b: 1 / zero, a: l[zero]).a", 0, DivisionByZero),
        ("push later(b: l[zero], a: speak())", 0, OutOfRange),
        ("say both(b: l[zero], a: speak())", 0, OutOfRange),
    ] {
        assert_eq!(said_before_fault(statement), (said, kind), "{statement}");
    }
}
