//! Nothing that held a card which a host destroys comes to name the next one in its slot.

use fuda_core::{
    Answer, Body, Event, FaultKind, Handle, Next, Owner, Question, Rules, Setup, Step, Table, Value,
};
use fuda_invariants::{compiled, next_ask, rng, start};

const YARD: &str = r#"
game yard { seats 2 }
card "Egg" {}
card "Chick" {}
zone nest: row
var grain: Int per card
text en { feed_it(card: Card) "feed {card}"; laid(card: Card) "laid {card}" }
"#;

/// Holds eggs in many ways and feeds them, and counts with zeros, which look like the first slot.
const FEEDING: &str = r#"
record Meal { zero: Int, card: Card, others: Cards }
var zeros: Int
fn feed(card: Card, zero: Int) { zeros += zero; if card in nest { card.grain += 1 } }
fn same(card: Card, depth: Int) -> Card = if depth == 0 { card } else { same(card, depth - 1) }
rule later(zero: Int, meal: Meal) { for card in meal.others { feed(card, zero) }; feed(meal.card, meal.zero) }
first rule start {
  nest.add("Egg", 3)
  let eggs = nest.where(it == "Egg")
  var last = eggs.last!
  for egg in eggs {
    last = same(if zeros == 0 { egg } else { last }, zeros + 1)
    push later(zeros, Meal(zeros, same(last, 1), eggs))
  }
  feed(ask 0 pick eggs, zeros)
  for card in (ask 0 order eggs) { feed(card, zeros) }
  for card in (ask each seat in everyone pick 2 of eggs)[1] { feed(card, zeros) }
  ask 0 choose { for egg in eggs { feed_it(egg) => feed(egg, zeros) } }
  ask each seat in everyone choose { for egg in eggs { feed_it(egg) => feed(egg, zeros) } }
}
"#;

/// Destroys a card, and makes a chick, which takes its slot.
fn hatch(table: &mut Table<'_>, egg: Handle) -> Result<Handle, FaultKind> {
    let (rules, word) = (table.view().rules(), table.card_word(egg)?);
    let (nest, face) = (rules.find_zone("nest"), rules.find_face("Chick"));
    table.destroy(egg)?;
    let chick = table.add_card(nest.unwrap(), face.unwrap())?;
    assert_eq!(table.card_word(chick), Ok(word));
    Ok(chick)
}

fn eggs(table: &Table<'_>) -> Vec<Handle> {
    let view = table.view();
    let nest = view.rules().find_zone("nest").unwrap();
    view.cards(nest).map(|card| card.handle).collect()
}

#[test]
fn an_edit_may_destroy_a_card_wherever_the_game_has_stopped() {
    let pack = compiled(&format!("{YARD}{FEEDING}"));
    let rules = Rules::load(&pack).unwrap();
    let [grain, zeros] = ["grain", "zeros"].map(|key| rules.find_entry(key).unwrap());
    let mut finished = 0;
    for (moment, seed) in (0..120).flat_map(|moment| [1, 2, 3].map(|seed| (moment, seed))) {
        let (mut game, mut players) = (start(&Setup::new(&rules), 1), rng(seed));
        let mut chick = None;
        for step in 0.. {
            if step == moment {
                chick = game.edit(|table| match eggs(table)[..] {
                    [egg, _, _] => hatch(table, egg).ok(),
                    _ => None,
                });
            }
            match game.advance(1) {
                Ok(Step::Ask(seat)) => game.answer_randomly(seat, &mut players).unwrap(),
                Ok(Step::Over) => {
                    finished += usize::from(chick.is_some());
                    break;
                }
                Ok(_) => {}
                // It went between the test and the use.
                Err(fault) => {
                    assert_eq!(fault.kind(), FaultKind::NoSuchCard);
                    break;
                }
            }
        }
        game.edit(|table| {
            let fed = chick.map(|chick| table.get(grain, Owner::Card(chick)).unwrap());
            let sum = table.get(zeros, Owner::Global).unwrap();
            assert_eq!((fed.unwrap_or(0), sum), (0, 0), "at step {moment}");
        });
    }
    assert!(finished > 200, "only {finished} games came to an end");
}

const HOSTED: &str = r#"
var kept: List<Card, 1>
host rule choose_and_hatch(egg: Card)
host fn bottom_and_hatch() -> Card
first rule start {
  let egg = nest.add("Egg")
  push check, choose_and_hatch(egg)
  kept.add(egg)
}
rule check { assert bottom_and_hatch() not in nest }
"#;

fn choose_and_hatch(table: &mut Table<'_>) -> Result<Next, FaultKind> {
    let rules = table.view().rules();
    let laid = rules.find_message("laid").unwrap();
    let kept = rules.find_entry("kept").unwrap();
    let Some((_, Answer::Card(egg))) = table.answer() else {
        return Ok(Next::Ask(Question::card(0, table.set_of(eggs(table))?)));
    };
    table.say(laid, &[table.card_word(egg)?], None)?;
    let chick = hatch(table, egg)?;
    assert!(matches!(table.arguments().next(), Some(Value::None)));
    assert_ne!(table.answer(), Some((0, Answer::Card(chick))));
    // What stands for a destroyed card may be written back.
    let words = table.words(kept, Owner::Global)?.to_vec();
    assert_ne!(words[1], table.card_word(chick)?);
    table.set_words(kept, Owner::Global, &words)?;
    Ok(Next::Done)
}

fn bottom_and_hatch(table: &mut Table<'_>) -> Result<Next, FaultKind> {
    let card = eggs(table)[0];
    table.set_result(&[table.card_word(card)?])?;
    hatch(table, card).map(|_| Next::Done)
}

#[test]
fn a_body_loses_the_card_from_its_arguments_answer_result_and_messages() {
    let pack = compiled(&format!("{YARD}{HOSTED}"));
    let bodies: [(&str, Body); 2] = [
        ("choose_and_hatch", choose_and_hatch),
        ("bottom_and_hatch", bottom_and_hatch),
    ];
    let rules = Rules::load(&pack).unwrap().with_host(&bodies).unwrap();
    let mut game = start(&Setup::new(&rules), 1);
    assert_eq!(next_ask(&mut game), Ok(Some(0)));
    game.answer_randomly(0, &mut rng(1)).unwrap();
    assert_eq!(game.advance(100), Ok(Step::Event));
    let Some(Event::Said(text)) = game.view(0).event() else {
        panic!("nothing was said");
    };
    assert!(matches!(text.arguments().next(), Some(Value::None)));
    assert_eq!(next_ask(&mut game), Ok(None));
}
