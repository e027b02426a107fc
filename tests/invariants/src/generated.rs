//! Games that are put together at random.

use fuda_core::Rng;
use rand::seq::IndexedRandom;

/// Each `<name>` stands for one of the texts of that name in [`GRAMMAR`].
const GAME: &str = "game generated { seats <seats>; cards 40 }
use decks
card tile: 1..12
zone deck: deck
zone hand: hand, per seat<sorting>
zone kept: <keeping>
zone row: row, face down<sorting>
zone pile: pile
var tally: Int
var mark: Int per card
var chosen: Card?
var group: Cards
private var note: Int per card
private var own: Int per seat
private var favourite: Card? per seat
secret var code: Int
computed doubled: Int per card = 2 * it.mark
<memory>
bot nosy {
  let marks = all_cards.sum(it.mark * it.number + it.note + Int(it.face_up) * it.position)
  let hunch = (marks + group.sum(it.number) + (chosen?.number ?? 0) + known_to(me).count) % 3
  if hunch == 0 { answer offered_cards.first }
  answer offered_cards.max_by(it.number + it.mark)
  answer hunch
}

first rule start {
  <cards>
  deck.shuffle()
  for seat in Seat { deck.draw(3, to: hand[seat]) }
  deck.draw(2, to: row)
  for seat in Seat { run turn(seat, <argument>) }
  run turn(0, <argument>)
  push guess(1, <argument>)
}

rule turn(me: Seat, carried: Int) {
  let you = me.next
  <recall>
  <step>
  <step>
  <step>
  <step>
  <step>
  <step>
  code = (code + n) % 3
}

rule guess(me: Seat, carried: Int) {
  let you = me.next
  <recall>
  let said = ask me number 0..2
  finish(winners: if said == <number> % 3 { me } else { you })
}

text en { tell(n: Int) \"{n}\"; point(card: Card) \"{card}\"; list(cards: Cards) \"{cards}\"; skip \"skip\" }
";

/// Half of the games say `bot search { redeal }`, and have to keep that promise. A text that
/// starts with `+` is only for them, and one with `-` only for the others.
#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("memory", &["-", "+secret var n: Int\nbot search { redeal }\nredeal(seat) { n = random(3) }"]),
    ("recall", &["-var n = carried", "+n += carried"]),
    ("argument", &["0", "-code", "-random(3)"]),
    ("seats", &["2", "3"]),
    ("sorting", &["", ", sorted by number"]),
    ("keeping", &["row, per seat, face down, owner sees<sorting>", "row, per seat, face down, owner sees", "hand, per seat, face up<sorting>"]),
    ("cards", &["deck.add(tile)", "for n in 1..4 { deck.add(tile(n), 4) }"]),
    ("seat", &["me", "you"]),
    ("zone", &["deck", "hand[me]", "hand[me]", "hand[you]", "kept[<seat>]", "row", "pile"]),
    ("die", &["0", "random(3)"]),
    ("number", &["n", "code", "own[<seat>]", "<die>", "(<zone>.top?.number ?? 0)", "<zone>.sum(it.mark)"]),
    ("card", &[
        "ask? <seat> pick <zone>", "ask? me pick <zone>", "ask? me pick hand[me]", "<zone>.top",
        "<zone>.random_item", "<zone>.first(it.number > 2)", "chosen", "favourite[me]",
    ]),
    ("how", &["", "", "", ", bottom: true", ", face_up: true", ", face_up: false"]),
    ("deed", &[
        "card.move_to(<zone><how>)", "card.move_to(<zone><how>)", "card.move_to(hand[<seat>])",
        "card.move_to(<zone>, depth: <number> % 3, seen_by: <seat>)", "card.move_to(<zone>, depth: 1)",
        "card.show(to: <seat>)", "card.turn_up()", "card.turn_down()", "-card.set_face(tile(1 + <number> % 4))",
        "-if let other = <zone>.top { swap_faces(card, other) }", "card.note = <number>", "say point(card)", "say point(card) to <seat>", "n = card.number",
        "-<mark>", "-<mark>", "-<mark>", "+if card.face_up { <mark> }", "+card.turn_up(); <mark>",
    ]),
    ("mark", &["card.mark += 1", "card.mark = 1", "chosen = card", "group += card", "favourite[<seat>] = card"]),
    ("step", &[
        "if let card = (<card>) { <deed> }",
        "if let card = (<card>) { <deed>; <deed> }",
        "if let card = (<card>) { <deed>; <deed>; <deed> }",
        "-if let card = (<card>) { card.destroy() }",
        "for card in (ask? <seat> pick 1..2 of <zone>) { <deed> }",
        "for card in (ask? me order <zone>.top(3)) { card.move_to(<zone>) }",
        "ask <seat> choose { skip => {}; for card in <zone> { point(card) => { <deed> } } }",
        "{ let gifts = ask each seat in everyone pick 0..1 of hand[seat]; for seat in Seat { gifts[seat].move_to(hand[seat.next]) } }",
        "<zone>.move_to(<zone>)",
        "<zone>.move_to(<zone><how>)",
        "for card in <zone> { <deed> }",
        "<zone>.<whole>",
        "<zone>.draw(2, to: <zone>)",
        "<zone>.shuffle()",
        "<zone>.shuffle()",
        "deck.draw(to: hand[<seat>])",
        "-<zone>.add(tile(1 + <number> % 4))",
        "n = ask <seat> number 0..2",
        "<entry> = ask <seat> number 0..2",
        "<entry> = <number>",
        "say tell(<number>) to <seat>",
        "say list(<zone>)",
        "-if <number> % 2 == 0 { n += ask you number 0..1 } else { n += 2 * (ask you number 0..1) }",
        "-if <number> % 2 == 0 { <step> }",
    ]),
    ("whole", &["turn_up()", "turn_down()", "show(to: <seat>)"]),
    ("entry", &["code", "code", "own[<seat>]", "tally"]),
];

/// What names a card by its position.
const POSITIONS: [&str; 2] = ["<zone>.top", "<zone>.first"];

/// Leaves out the texts that start with `barred`, and perhaps those with [`POSITIONS`].
fn expand(text: &str, barred: (char, bool), rng: &mut Rng) -> String {
    let Some((before, rest)) = text.split_once('<') else {
        return text.to_owned();
    };
    let (name, after) = rest.split_once('>').unwrap();
    let (_, texts) = GRAMMAR.iter().find(|(it, _)| *it == name).unwrap();
    let is_barred = |text: &str| {
        text.starts_with(barred.0) || barred.1 && POSITIONS.iter().any(|it| text.contains(it))
    };
    let texts = Vec::from_iter(texts.iter().filter(|it| !is_barred(it)));
    let chosen = texts.choose(rng).unwrap().trim_start_matches(['+', '-']);
    let [chosen, after] = [chosen, after].map(|text| expand(text, barred, rng));
    [before, &chosen, &after].concat()
}

/// Whether that seed's game names no card by its position.
pub fn has_no_positions(seed: u64) -> bool {
    seed % 4 < 2
}

/// The source of a game.
pub fn generated_game(seed: u64) -> String {
    let barred = if seed.is_multiple_of(2) { '+' } else { '-' };
    expand(
        GAME,
        (barred, has_no_positions(seed)),
        &mut crate::rng(seed),
    )
}
