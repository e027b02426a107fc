//! A view, and what its prompt offers, numbered for the screen.
//!
//! A person answers with the numbers that they see. Cards are numbered from 1 where they lie, and
//! choices from 1 in the order of their list. Cards that are *called* by a number go by that instead,
//! so that `3` can never mean two of them.

use std::collections::HashMap;

use fuda_core::Seat;
use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{
    Answer, Card, Choice, Data, Form, Handle, Layout, Prompt, Value, View,
};

use super::screen::{Color, Formatter, Placed, flow};
use crate::terminal::safe;

/// The lines of one page of a list.
const PAGE_LINES: usize = 16;
/// The most choices without cards, such as passing, that are repeated on each page.
const MOST_PINNED: usize = 4;

/// A card that a choice speaks of, or a face that it gives with no card.
#[derive(Clone, Copy, PartialEq)]
pub struct Mention<'a> {
    pub card: Option<&'a Card>,
    pub face: Option<&'a str>,
}

fn add_mentions<'a>(mentions: &mut Vec<Mention<'a>>, value: &'a Value) {
    let of_card = |card: &'a Card| Mention {
        card: Some(card),
        face: card.remembered.as_deref(),
    };
    let inner: Vec<&Value> = match &value.data {
        Data::Card(card) => return mentions.push(of_card(card)),
        Data::Cards(cards) => return mentions.extend(cards.iter().map(of_card)),
        Data::Face(face) => {
            let (card, face) = (None, Some(face.as_str()));
            return mentions.push(Mention { card, face });
        }
        Data::Record(fields) => fields.iter().map(|field| &field.value).collect(),
        Data::List(items) => items.iter().collect(),
        Data::Map(pairs) => pairs.iter().flatten().collect(),
        Data::Text(text) => text.values.iter().collect(),
        _ => return,
    };
    inner.into_iter().for_each(|it| add_mentions(mentions, it));
}

/// A choice as it is listed.
pub struct Offer<'a> {
    pub number: i64,
    pub choice: &'a Choice,
    /// Its words, without any range of numbers.
    pub words: String,
    pub mentions: Vec<Mention<'a>>,
}

impl<'a> Offer<'a> {
    fn new(fmt: &Formatter, number: i64, choice: &'a Choice) -> Self {
        let mut mentions = Vec::new();
        (choice.text.values.iter()).for_each(|value| add_mentions(&mut mentions, value));
        Self {
            number,
            choice,
            words: fmt.text(&choice.text).replace('\n', " "),
            mentions,
        }
    }

    /// What may be typed for it.
    pub fn names(&self) -> Vec<&'a str> {
        let (text, aliases) = (&self.choice.text, &self.choice.aliases);
        let names = [&text.text, &text.key].into_iter().chain(aliases);
        names.map(String::as_str).collect()
    }

    /// The lowest and highest number that may go with it, if it takes one.
    pub fn amounts(&self) -> Option<(i32, i32)> {
        self.choice.min.zip(self.choice.max)
    }

    /// The cards that answer it, in a prompt for a combination.
    pub fn played(&self) -> Option<&'a [Card]> {
        match &self.choice.text.values.first()?.data {
            Data::Cards(cards) => Some(cards),
            _ => None,
        }
    }
}

pub struct Menu<'a> {
    pub fmt: &'a Formatter,
    pub view: &'a View,
    /// Whose view it is.
    pub seat: Option<Seat>,
    pub prompt: Option<&'a Prompt>,
    /// The cards that have a number. A grid is numbered whole, so that each card keeps its own.
    pub cards: Vec<(i64, Placed<'a>)>,
    /// Whether those numbers are the cards' own names.
    pub has_own_numbers: bool,
    pub offers: Vec<Offer<'a>>,
}

impl<'a> Menu<'a> {
    pub fn new(
        fmt: &'a Formatter,
        view: &'a View,
        seat: Option<Seat>,
        prompt: Option<&'a Prompt>,
    ) -> Self {
        let mut cards = Vec::<Placed<'_>>::new();
        for card in cards_on_offer(view, prompt) {
            if fmt.layout(card.place()) != Layout::Grid {
                cards.push(card);
            } else if !cards.contains(&card) {
                cards.extend(Placed::all_in(card.contents));
            }
        }
        let own_numbers = own_numbers(fmt, &cards);
        let has_own_numbers = own_numbers.is_some();
        let numbers = own_numbers.unwrap_or_else(|| (1..).take(cards.len()).collect());
        let choices = (1..).zip(prompt.into_iter().flat_map(Prompt::listed));
        Self {
            fmt,
            view,
            seat,
            prompt,
            cards: numbers.into_iter().zip(cards).collect(),
            has_own_numbers,
            offers: choices.map(|(at, it)| Offer::new(fmt, at, it)).collect(),
        }
    }

    /// The cards that the prompt takes, if it asks for cards or an order.
    pub fn on_offer(&self) -> Vec<Placed<'a>> {
        cards_on_offer(self.view, self.prompt)
    }

    pub fn form(&self) -> Option<&'a Form> {
        Some(&self.prompt?.form)
    }

    /// The lowest and the highest number on the screen.
    pub fn range(&self) -> Option<(i64, i64)> {
        let cards = self.cards.iter().map(|&(number, _)| number);
        let numbers = cards.chain(self.offers.iter().map(|offer| offer.number));
        numbers.clone().min().zip(numbers.max())
    }

    pub fn number(&self, handle: Handle) -> Option<i64> {
        let mut cards = self.cards.iter();
        Some(cards.find(|(_, it)| it.card.handle == handle)?.0)
    }

    fn numbered(&self, number: i64, text: &str) -> String {
        let digits = (self.cards.len() + self.offers.len()).to_string().len();
        self.fmt.paint(Color::Cyan, &format!("{number:>digits$}) ")) + text
    }

    /// A card, after its number if it has one.
    pub fn cell(&self, card: Placed<'_>) -> String {
        let name = self.fmt.annotated(card);
        match self.number(card.card.handle) {
            None => name,
            Some(_) if self.has_own_numbers => self.fmt.paint(Color::Cyan, &name),
            Some(number) => self.numbered(number, &name),
        }
    }

    /// Some of the offers, each after its number.
    pub fn list<'o>(&self, offers: impl IntoIterator<Item = &'o Offer<'o>>) -> Vec<String> {
        let cell = |offer: &Offer<'_>| {
            let amounts = match offer.amounts() {
                Some((low, high)) if low == high => format!(" {low}"),
                Some((low, high)) => format!(" {low}–{high}"),
                None => String::new(),
            };
            self.numbered(offer.number, &offer.words) + &amounts
        };
        let cells = Vec::from_iter(offers.into_iter().map(cell));
        flow::cells("  ", &cells, self.fmt.columns())
    }

    /// The lines that list what the table does not show.
    fn listing(&self) -> Vec<String> {
        if !self.offers.is_empty() {
            return self.list(&self.offers);
        }
        let mut lines = Vec::new();
        for cards in (self.cards).chunk_by(|one, next| one.1.place() == next.1.place()) {
            let contents = cards[0].1.contents;
            if let Layout::Deck | Layout::Pile = self.fmt.layout(&contents.place) {
                let cells = Vec::from_iter(cards.iter().map(|&(_, card)| self.cell(card)));
                lines.push(self.fmt.paint(Color::Dim, &safe(&contents.name)));
                lines.extend(flow::cells("  ", &cells, self.fmt.columns()));
            }
        }
        lines
    }

    /// The question and a page of the list. Page numbers wrap round.
    pub fn page(&self, page: usize) -> Vec<String> {
        let fmt = self.fmt;
        let question = self.prompt.and_then(|prompt| prompt.question.as_ref());
        let words = question.map_or_else(|| self.instruction(), |text| fmt.text(text));
        let mut lines = fmt.prose("", &fmt.paint(Color::Bold, &words));
        let listing = self.listing();
        if listing.len() <= 3 * PAGE_LINES / 2 {
            lines.extend(listing);
        } else {
            let pages = Vec::from_iter(listing.chunks(PAGE_LINES));
            let page = page % pages.len();
            lines.extend_from_slice(pages[page]);
            let plain = self.offers.iter().filter(|offer| offer.mentions.is_empty());
            if (1..=MOST_PINNED).contains(&plain.clone().count()) {
                lines.extend(self.list(plain));
            }
            lines.push(fmt.paint(Color::Dim, &fmt.say(phrase::page(page + 1, pages.len()))));
        }
        // The game's question may leave it unclear what to type.
        let is_plain = matches!(self.form(), Some(Form::Cards { min: 1, max: 1, .. }));
        if question.is_some() && self.offers.is_empty() && !is_plain {
            lines.extend(fmt.prose("", &fmt.paint(Color::Dim, &self.instruction())));
        }
        lines
    }

    /// What sort of answer is wanted.
    pub fn instruction(&self) -> String {
        self.fmt.say(match self.form() {
            None => phrase::HOW_TO_STEP.into(),
            Some(&Form::Cards { min, max, .. }) => match (min, max) {
                (1, 1) => phrase::CHOOSE_A_CARD.into(),
                (0, 1) => phrase::CHOOSE_A_CARD_OR_NONE.into(),
                (0, _) => phrase::choose_up_to(max),
                _ if min == max => phrase::choose_exactly(max),
                _ => phrase::choose_between(min, max),
            },
            Some(Form::Order { .. }) => phrase::PUT_IN_ORDER.into(),
            Some(&Form::Number { min, max }) => phrase::type_a_number(min, max),
            Some(Form::Combination { .. }) => phrase::TYPE_A_PLAY.into(),
            Some(_) => phrase::CHOOSE_AN_OFFER.into(),
        })
    }

    /// An answer as the screen shows it, such as `3) raise 120`.
    pub fn describe(&self, answer: &Answer) -> String {
        match answer {
            Answer::Number { number } => number.to_string(),
            Answer::Choice { choice, number } => {
                let offer = self.offers.iter().find(|it| it.choice.index == *choice);
                offer.map_or(String::new(), |offer| {
                    let amount = offer.amounts().map(|_| format!(" {number}"));
                    self.numbered(offer.number, &offer.words) + &amount.unwrap_or_default()
                })
            }
            Answer::Cards { cards } if cards.is_empty() => self.fmt.say(phrase::NO_CARDS),
            Answer::Cards { cards } => {
                let cards = cards.iter().filter_map(|&it| Placed::find(self.view, it));
                let cells = cards.map(|card| self.cell(card));
                Vec::from_iter(cells).join("  ")
            }
        }
    }
}

fn cards_on_offer<'a>(view: &'a View, prompt: Option<&Prompt>) -> Vec<Placed<'a>> {
    let Some(Form::Cards { cards, .. } | Form::Order { cards }) = prompt.map(|it| &it.form) else {
        return Vec::new();
    };
    let found = cards.iter().map(|card| Placed::find(view, card.handle));
    found.flatten().collect()
}

/// The numbers that these cards are called by, if all have one and only copies share one.
fn own_numbers(fmt: &Formatter, cards: &[Placed<'_>]) -> Option<Vec<i64>> {
    let mut first_with = HashMap::new();
    let own_number = |&card: &Placed<'_>| {
        let face = fmt.face_info(card.face()?)?;
        let number = face.number?;
        let likeness = (fmt.annotated(card), card.contents.name.clone());
        let is_called_so = face.label.name.split(' ').next() == Some(&number.to_string());
        let is_clear = *first_with.entry(number).or_insert(likeness.clone()) == likeness;
        let is_in_grid = fmt.layout(card.place()) == Layout::Grid;
        (is_called_so && is_clear && !is_in_grid).then_some(number.into())
    };
    cards.iter().map(own_number).collect()
}
