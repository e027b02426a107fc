//! Sessions, played as a client would: from the messages alone.

mod news;
mod players;
mod protocol;
mod saves;
mod secrets;
mod shown;

use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::{Locale, Rng, Rules, Seat, Setup};
use fuda_session::protocol::{Answer, Change, Form, Message, Prompt, Request};
use fuda_session::{Options, Session, Status};

fn load(pack: Vec<u8>) -> &'static Rules<'static> {
    Box::leak(Box::new(Rules::load(pack.leak()).unwrap()))
}

fn bundled(name: &str) -> &'static Rules<'static> {
    load(fuda_invariants::pack(name))
}

fn compiled(source: &str) -> &'static Rules<'static> {
    load(fuda_invariants::compiled(source))
}

fn list(words: &str) -> Vec<String> {
    words.split_terminator(',').map(String::from).collect()
}

fn seating(players: &str) -> Options {
    let mut options = Options::default();
    options.players = list(players);
    options
}

/// A session in which every seat and a spectator are watched.
fn watched(mut session: Session<'static>) -> Session<'static> {
    let locale = Locale::choose(session.game().rules(), "en");
    for seat in (0..session.game().seats()).map(Some).chain([None]) {
        session.watch(seat, locale).unwrap();
    }
    session
}

fn start(rules: &'static Rules<'static>, seed: u64, options: Options) -> Session<'static> {
    let mut setup = Setup::new(rules);
    watched(Session::new(setup.set_seed_number(seed), options).unwrap())
}

/// Runs until there is nothing more to do, and takes a seat's messages.
fn hear(session: &mut Session<'_>, seat: impl Into<Option<Seat>>) -> Vec<Message> {
    let seat = seat.into();
    while session.run(1000).unwrap() == Status::Busy {}
    std::iter::from_fn(|| session.poll(seat)).collect()
}

fn changes(messages: &[Message]) -> Vec<Change> {
    let change = |message: &Message| match message {
        Message::Event { event, .. } => Some(event.change.clone()),
        _ => None,
    };
    messages.iter().filter_map(change).collect()
}

fn number(number: i32) -> Request {
    Answer::Number { number }.into()
}

fn any_answer(prompt: &Prompt, rng: &mut Rng) -> Answer {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    match &prompt.form {
        Form::Cards { max, cards, .. } => {
            let from = cards.iter().cycle().skip(below(cards.len().max(1)));
            let cards = from
                .take(cards.len().min(*max))
                .map(|it| it.handle)
                .collect();
            Answer::Cards { cards }
        }
        Form::Order { cards } => Answer::Cards {
            cards: cards.iter().rev().map(|card| card.handle).collect(),
        },
        Form::Number { max, .. } => Answer::Number { number: *max },
        _ => {
            let choice = &prompt.choices()[below(prompt.choices().len())];
            Answer::Choice {
                choice: choice.index,
                number: choice.min.unwrap_or(0),
            }
        }
    }
}

/// Has a person answer at random up to so many times, and gives all that their seat is sent.
fn play(session: &mut Session<'_>, seat: Seat, answers: usize) -> Vec<Message> {
    let (mut rng, mut messages) = (Rng::seed_from_u64(1), hear(session, seat));
    for _ in 0..answers {
        let Some(Message::Ask { prompt, ask, .. }) = messages.last() else {
            break;
        };
        let (answer, ask) = (any_answer(prompt, &mut rng), Some(*ask));
        (session.request(Some(seat), Request::Answer { answer, ask })).unwrap();
        messages.extend(hear(session, seat));
    }
    messages
}

/// Two seats name numbers in turn, in the open, with nothing hidden.
const COUNTING: &str = "game counting { seats 2 }
    var total: Int = 0
    first rule start {
      for _ in 1..3 { for seat in Seat { total += ask seat number 1..9; set_score(seat, total) } }
    }";
