//! Puts a difference between two games into words.

use fuda_core::{Answer, Card, Event, Face, Language, Owner, Place, PromptKind, Step, View};

use super::digest::choices;
use super::run::Run;
use super::sight::{owners, refused};
use super::{Channel, Dealer};

const LANGUAGE: Language = Language(0);

/// The first thing that differs on a channel, in each game. Handles and remembered faces are told
/// only `in_full`.
pub fn difference(
    runs: [&Run<'_>; 2],
    channel: Channel<'_>,
    dealer: &dyn Dealer,
    in_full: bool,
) -> [String; 2] {
    let [own, other] = runs.map(|run| {
        let view = run.game.view(run.seat());
        Teller { view, in_full }.facts(run, channel, dealer)
    });
    let at = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let at = if own == other { 0 } else { at };
    [own, other].map(|facts| (facts.into_iter().nth(at)).unwrap_or("nothing more".to_owned()))
}

pub fn answer(view: View<'_>, answer: Option<&Answer>) -> String {
    let teller = Teller {
        view,
        in_full: true,
    };
    match (answer, view.prompt()) {
        (Some(Answer::Number(number)), _) => number.to_string(),
        (Some(&Answer::Choice { index, number }), Some(prompt)) => {
            let mut texts = choices(prompt, |it| match it.numbers {
                Some(_) => format!("{} {number}", it.text.display(LANGUAGE)),
                None => it.text.display(LANGUAGE).to_string(),
            });
            let text = texts.get_mut(index as usize).map(std::mem::take);
            format!("choice {index}: {}", text.unwrap_or_default())
        }
        (Some(answer), _) => teller.cards(answer.handles().iter().filter_map(|&it| view.card(it))),
        (None, _) => "no answer".to_owned(),
    }
}

#[derive(Clone, Copy)]
struct Teller<'a> {
    view: View<'a>,
    in_full: bool,
}

impl Teller<'_> {
    fn facts(self, run: &Run<'_>, channel: Channel<'_>, dealer: &dyn Dealer) -> Vec<String> {
        let (view, chain) = (self.view, self.view.chain());
        let cards = Vec::from_iter(view.places().flat_map(|place| view.cards(place)));
        match channel {
            Channel::Entry(key) => self.entry(key, &cards),
            Channel::Score => vec![format!("the scores are {:?}", view.scores())],
            Channel::Chain => {
                let links = chain.links().chain(chain.triggers()).chain(chain.lasting());
                let happenings = chain.happenings().map(|it| format!("{it:?}"));
                happenings
                    .chain(links.map(|it| format!("{it:?}")))
                    .collect()
            }
            Channel::Prompt => self.prompt(),
            Channel::Refusal => (refused(view, cards.into_iter()).into_iter())
                .map(|refusal| match refusal {
                    Some(refusal) => format!("\"{}\"", refusal.display(view, LANGUAGE)),
                    None => "no refusal".to_owned(),
                })
                .collect(),
            Channel::Aside => vec![dealer.aside(&run.game, run.seat())],
            _ => {
                let lie = view.places().flat_map(|place| {
                    let cards = view.cards(place).enumerate();
                    cards.map(move |(at, it)| {
                        format!("{}:{at} is {}", self.place(place), self.card(it))
                    })
                });
                let somewhere = view.places().flat_map(|place| {
                    let faces = view.somewhere_in(place).map(move |it| self.face(Some(it)));
                    faces.map(move |face| format!("{face} is somewhere in {}", self.place(place)))
                });
                let step = [self.step(run)].into_iter();
                step.chain(lie).chain(somewhere).collect()
            }
        }
    }

    fn place(self, place: Place) -> String {
        let zone = self.view.rules().zone(place.zone);
        let key = zone.map_or("", |zone| zone.label.key());
        (place.seat).map_or(key.to_owned(), |seat| format!("{key}[{seat}]"))
    }

    fn face(self, face: Option<Face>) -> String {
        let face = face.and_then(|face| self.view.rules().face(face));
        face.map_or("a card".to_owned(), |face| face.key().to_string())
    }

    fn card(self, card: Card) -> String {
        let name = self.face(card.face.or(card.remembered.filter(|_| self.in_full)));
        match self.in_full {
            true => format!("{name} (handle {})", card.handle.0),
            false => name,
        }
    }

    fn cards(self, cards: impl Iterator<Item = Card>) -> String {
        Vec::from_iter(cards.map(|card| self.card(card))).join(", ")
    }

    fn step(self, run: &Run<'_>) -> String {
        let seats = |set: u16| {
            let seats = (0..self.view.seats()).filter(|seat| set >> seat & 1 != 0);
            let seats = Vec::from_iter(seats.map(|seat| format!("seat {seat}")));
            if seats.is_empty() {
                "nobody".to_owned()
            } else {
                seats.join(", ")
            }
        };
        if let Some(outcome) = run.game.outcome().filter(|_| run.step == Step::Over) {
            return format!("the game is won by {}", seats(outcome.winners));
        }
        let Some(event) = self.view.event().filter(|_| run.step == Step::Event) else {
            return format!("the game asks {}", seats(self.view.waiting()));
        };
        let verb = match event {
            Event::Said(text) => return format!("\"{}\"", text.display(LANGUAGE)),
            Event::Shuffled(place) => return format!("{} is shuffled", self.place(place)),
            Event::Moved { from, .. } => &format!("moves from {} to", self.place(from)),
            Event::Added(_) => "is made in",
            Event::Turned(_) => "is turned in",
            Event::Shown(_) => "is shown in",
            Event::Changed(_) => "is changed in",
            _ => "is destroyed in",
        };
        event.card().map_or_else(
            || format!("{event:?}"),
            |card| format!("{} {verb} {}", self.card(card), self.place(card.place)),
        )
    }

    fn entry(self, key: &str, cards: &[Card]) -> Vec<String> {
        let view = self.view;
        let Some(entry) = view.rules().entries().find(|it| it.label.key() == key) else {
            return Vec::new();
        };
        let tell = |owner| {
            let whose = match owner {
                Owner::Seat(seat) => format!("[{seat}]"),
                Owner::Card(handle) => format!(" of {}", self.cards(view.card(handle).into_iter())),
                _ => String::new(),
            };
            let value = view.entry(entry.id, owner).map(|it| match self.in_full {
                true => format!("{it:?}"),
                false => view.display(it.value(), LANGUAGE).to_string(),
            });
            format!("{key}{whose} is {}", value.as_deref().unwrap_or("hidden"))
        };
        owners(view, entry, cards).into_iter().map(tell).collect()
    }

    fn prompt(self) -> Vec<String> {
        let Some(prompt) = self.view.prompt() else {
            return Vec::new();
        };
        let question = prompt.question().into_iter();
        let mut facts = Vec::from_iter(question.map(|it| format!("\"{}\"", it.display(LANGUAGE))));
        facts.extend(match prompt.kind() {
            PromptKind::Number { min, max, .. } => vec![format!("a number from {min} to {max}")],
            PromptKind::Cards { min, max, from, .. } => {
                vec![format!("{min} to {max} of {}", self.cards(from))]
            }
            PromptKind::Order(cards) => vec![format!("an order of {}", self.cards(cards))],
            _ => choices(prompt, |it| {
                let numbers = it.numbers.map(|(low, high)| format!(" {low}..{high}"));
                match self.in_full {
                    true => format!("the offer {:?}{}", it.text, numbers.unwrap_or_default()),
                    false => format!(
                        "the offer \"{}\"{}",
                        it.text.display(LANGUAGE),
                        numbers.unwrap_or_default()
                    ),
                }
            }),
        });
        facts
    }
}
