//! The audit names the lines that tell, and no others.

use std::collections::BTreeSet;

use fuda_core::Record;
use fuda_lab::audit::{Channel, Engine, Secret};

use crate::{audited, setup_of};

/// Each line that ends in `# tells HOW` must be listed so, and all others as ordinary or not at all.
#[track_caller]
fn check(source: &str) {
    let marked = source
        .lines()
        .zip(1..)
        .filter_map(|(text, number)| Some((number, text.split_once("# tells ")?.1.to_owned())));
    let report = audited(&setup_of(source), Some(150), &Engine);
    assert_eq!(report.faults, 0);
    let told = (report.lessons.iter()).filter(|(lesson, finding)| !lesson.is_ordinary(finding));
    let listed = told.map(|(lesson, _)| {
        let line = lesson.line.unwrap();
        assert_eq!(line.file, "test.fuda");
        (line.number, format!("{:?}", lesson.channel))
    });
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(marked));
}

/// Two seats have five cards each, and the deck's top card stays unseen.
fn after_a_deal(declarations: &str, body: &str) -> String {
    format!(
        "game g {{ seats 2 }}\nuse decks\nzone deck: deck\nzone hand: hand, per seat\nzone pile: pile
        {declarations}
        first rule start {{
          deck.add_playing_cards(); deck.shuffle()
          for seat in Seat {{ deck.draw(5, to: hand[seat]) }}
          {body}
          ask 0 number 1..1
        }}
        text en {{ hint(n: Int) \"{{n}}\"; it_is(card: Card) \"{{card}}\"; high \"High.\"; go \"go\" }}"
    )
}

#[test]
fn a_message_before_anyone_is_asked() {
    check(&after_a_deal(
        "",
        "say hint(deck.top!.rank) # tells Message",
    ));
    check(&after_a_deal(
        "",
        "say hint(deck.top!.rank) to 1 # tells Message",
    ));
}

#[test]
fn nothing_in_what_all_know() {
    check(&after_a_deal(
        "private var sum: Int per seat\nsecret var top: Int\nvar left: Int",
        "say hint(deck.count); say it_is(deck.top!); top = deck.top!.rank
        for seat in Seat { sum[seat] = hand[seat].sum(it.rank); say hint(sum[seat]) to seat }
        left = deck.top!.rank
        left = deck.count
        deck.top!.move_to(pile); say hint(pile.top!.rank)",
    ));
}

#[test]
fn the_one_line_among_several_that_writes_a_secret() {
    check(&after_a_deal(
        "var count: Int per seat",
        "count[0] = 1
        count[1] = deck.top!.rank # tells Entry(\"count\")
        count[0] = 2
        set_score(0, 4)
        set_score(1, deck.bottom!.rank) # tells Score
        set_score(0, 5)",
    ));
}

#[test]
fn each_of_several_secrets() {
    check(&after_a_deal(
        "var seen: Int",
        "say hint(random(1000)) # tells Message
        say hint(random(1000)) # tells Message
        say hint(deck.top!.rank) # tells Message
        seen = deck.bottom!.rank # tells Entry(\"seen\")",
    ));
}

#[test]
fn the_line_in_a_branch_and_not_the_one_after_it() {
    for inside in [
        "say high # tells Message",
        "ask 1 number 1..1 # tells Asked",
        "deck.bottom!.move_to(pile) # tells Action",
        "deck.draw(2, to: pile) # tells Action",
        "finish() # tells Result",
    ] {
        let body = format!("if deck.top!.rank > 7 {{\n{inside}\n}}\nsay hint(0)");
        check(&after_a_deal("", &body));
    }
}

#[test]
fn a_seat_that_is_asked_only_if_it_can_respond() {
    check(&after_a_deal(
        "",
        "ask? 1 choose { go if hand[1].any(it.rank == ACE) => {} } # tells Asked",
    ));
}

#[test]
fn a_prompt_a_refusal_and_a_computed_entry() {
    check(&after_a_deal(
        "",
        "ask 1 number 1..deck.top!.rank # tells Prompt",
    ));
    check(&after_a_deal(
        "",
        "ask 1 number 1..1 else hint(deck.top!.rank) # tells Refusal",
    ));
    check(&after_a_deal(
        "computed top: Int = deck.count(it.rank == ACE and it.position < 9) # tells Entry(\"top\")",
        "",
    ));
}

#[test]
fn a_secret_depth_only_to_those_who_see_it() {
    let slide = |audience, mark| {
        let body = format!(
            "let n = random(9)\ndeck.top!.move_to(deck, depth: n, seen_by: {audience}){mark}"
        );
        check(&after_a_deal("", &body));
    };
    slide("[]", "");
    slide("1", " # tells Action");
}

#[test]
fn what_is_written_on_a_card_that_nobody_can_name() {
    check(&after_a_deal(
        "var mark: Int per card",
        "deck.top!.mark = deck.top!.rank # tells Entry(\"mark\")\nsay high",
    ));
}

const TOLD_LATE: &str = "game g { seats 2 }
first rule start {
  let code = ask 0 number 1..99
  for _ in 1..9 { ask 1 number 1..1 }
  say hint(code) # tells Message
  ask 1 number 1..2
}
text en { hint(n: Int) \"It is {n}.\" }";

#[test]
fn an_answer_that_is_told_much_later_with_a_record_that_shows_it() {
    check(TOLD_LATE);
    let setup = setup_of(TOLD_LATE);
    let report = audited(&setup, Some(10), &Engine);
    let (lesson, finding) = report.lessons.first_key_value().unwrap();
    assert_eq!(lesson.channel, Channel::Message);
    assert_eq!(finding.seats, [1].into());
    assert_eq!(finding.secrets, [Secret::Answer].into());
    assert_ne!(finding.example.sent, finding.example.otherwise);

    let record = &finding.example.record;
    let code = record.lines().find_map(|it| it.strip_prefix("0 number "));
    assert_eq!(
        finding.example.sent,
        format!("\"It is {}.\"", code.unwrap())
    );
    assert_eq!(Record::open(record).unwrap().decisions(), 10);
}
