//! Odds, against a count of every hand.

use fuda_lab::{deck_list, odds};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const COPIES: [usize; 5] = [3, 1, 2, 2, 4];
const LIST: &str = "3 A\n1 B\n2 C\n2 D\n4 E\nSideboard\n1 Spare";

type Held = [i64; 5];
type Test<T> = Box<dyn Fn(&Held) -> T>;

fn chances(list: &str, want: &str, most: usize) -> fuda_lab::Result<Vec<f64>> {
    odds::Query::parse(want, &deck_list::parse(list)?)?.by_cards_drawn(most)
}

fn assert_matches_every_hand(want: &str, test: &dyn Fn(&Held) -> bool) {
    let deck: Vec<usize> = (0..5).flat_map(|card| vec![card; COPIES[card]]).collect();
    let mut counts = vec![(0, 0); deck.len() + 1];
    for hand in 0u32..1 << deck.len() {
        let mut held = [0; 5];
        for (bit, &card) in deck.iter().enumerate() {
            held[card] += i64::from(hand >> bit & 1);
        }
        let (met, all) = &mut counts[hand.count_ones() as usize];
        (*met, *all) = (*met + u32::from(test(&held)), *all + 1);
    }
    let expected: Vec<f64> = counts
        .iter()
        .map(|&(met, all)| f64::from(met) / f64::from(all))
        .collect();
    for most in [3, deck.len()] {
        assert_eq!(
            chances(LIST, want, most).unwrap(),
            expected[..=most],
            "{want}"
        );
    }
}

fn random_sum(rng: &mut ChaCha8Rng) -> (String, Test<i64>) {
    let (card, times) = (
        rng.next_u32() as usize % 5,
        i64::from(rng.next_u32() % 3 + 1),
    );
    let text = format!("{times} * \"{}\"", ["A", "B", "C", "D", "E"][card]);
    if rng.next_u32().is_multiple_of(2) {
        return (text, Box::new(move |held| times * held[card]));
    }
    let (sign, factor) = [("+", 1), ("-", -1)][rng.next_u32() as usize % 2];
    let (before, sum) = random_sum(rng);
    (
        format!("{before} {sign} {text}"),
        Box::new(move |held| sum(held) + factor * times * held[card]),
    )
}

fn random_condition(rng: &mut ChaCha8Rng, depth: u32) -> (String, Test<bool>) {
    if depth == 0 {
        let signs = ["<", "<=", "=", "!=", ">=", ">"];
        let tests = [i64::lt, i64::le, i64::eq, i64::ne, i64::ge, i64::gt];
        let (sign, bound) = (rng.next_u32() as usize % 6, i64::from(rng.next_u32() % 5));
        let (text, sum) = random_sum(rng);
        return (
            format!("{text} {} {bound}", signs[sign]),
            Box::new(move |held| tests[sign](&sum(held), &bound)),
        );
    }
    let ((a, left), (b, right)) = (
        random_condition(rng, depth - 1),
        random_condition(rng, depth - 1),
    );
    match rng.next_u32() % 3 {
        0 => (
            format!("({a} and {b})"),
            Box::new(move |it| left(it) && right(it)),
        ),
        1 => (
            format!("({a} or {b})"),
            Box::new(move |it| left(it) || right(it)),
        ),
        _ => (format!("not {a}"), Box::new(move |it| !left(it))),
    }
}

#[test]
fn random_conditions_match_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for round in 0..200 {
        let (want, test) = random_condition(&mut rng, round % 4);
        assert_matches_every_hand(&want, &test);
    }
}

#[test]
fn short_forms_match_brute_force() {
    assert_matches_every_hand("a or B AND not c", &|&[a, b, c, ..]| {
        a > 0 || b > 0 && c == 0
    });
    assert_matches_every_hand("1<=A<3&&!('B'+「C」)", &|&[a, b, c, ..]| {
        (1..3).contains(&a) && b + c == 0
    });
    assert_matches_every_hand("（“A”＋D）＊２　≧　E＋１", &|&[
        a,
        _,
        _,
        d,
        e,
    ]| {
        (a + d) * 2 > e
    });
}

#[test]
fn names_need_no_quotes() {
    let list = "1 Sky's Blade\n1 X-Head Cannon\n1 03657444\n1 Fire and Ice";
    let want = "sky’s  blade + X-Head Cannon + 3657444 + \"Fire and Ice\" = 1";
    assert_eq!(chances(list, want, 2).unwrap(), [0.0, 1.0, 0.0]);
}

#[test]
fn ten_cards_in_a_hundred_at_every_depth() {
    let names = || (0..10).map(|card| format!("C{card}"));
    let list: String = names().map(|name| format!("10 {name}\n")).collect();
    let found = chances(&list, &names().collect::<Vec<_>>().join(" and "), 100).unwrap();
    // Ten cards hold one of each in 10^10 of the C(100, 10) hands.
    assert!((found[10] - 1e10 / 17_310_309_456_440.0).abs() < 1e-15);
    assert_eq!((found[9], found[91]), (0.0, 1.0));
}

#[test]
fn mistakes_are_explained() {
    for (want, message) in [
        ("", "expected a card or a number at the end"),
        ("\"A >= 1", "closing \" is missing"),
        ("(A or B", "expected \")\""),
        ("\"A\" \"B\"", "before \"B\""),
        ("(A > 1) + B", "only cards and numbers"),
        ("A * B", "only by a number"),
        ("2 > 1", "no card"),
        ("Spare", "under \"Side deck\""),
        ("A * 9999 * 9999 * 9999", "too large"),
        (&"(".repeat(33), "nesting"),
        (&"A".repeat(8001), "8000 characters"),
    ] {
        let error = chances(LIST, want, 3).unwrap_err().to_string();
        assert!(error.contains(message), "{want}: {error}");
    }
    assert!(chances("1 A\n9999 B", "A", 5000).is_err());
}
