//! What a prompt offers, numbered for the screen.

use anyhow::Result;
use fuda_core::pack::Layout;
use fuda_core::phrases::terminal as phrase;
use fuda_core::{Answer, Card, Choice, Face, Handle, Language, Prompt, PromptKind};

use super::screen::{Ink, Mentions, Pen, board, flow};
use crate::terminal::safe;

/// The lines of one page of a list.
const PAGE_LINES: usize = 16;
/// The most choices without cards, such as passing, that are repeated on each page.
const MOST_PINNED: usize = 4;

/// A choice, copied out of its prompt.
pub struct Offer {
    pub index: u32,
    /// As it is drawn, with any range of numbers.
    pub shown: String,
    /// Its text in each language, and its key.
    pub names: Vec<String>,
    pub help: String,
    pub numbers: Option<(i32, i32)>,
    /// The cards that answer it, in a prompt for a combination.
    pub played: Option<Vec<Card>>,
    /// The cards and faces that it speaks of.
    pub mentions: Vec<(Option<Card>, Option<Face>)>,
}

impl Offer {
    fn new(pen: Pen<'_>, choice: Choice<'_>) -> Self {
        let languages = (0..pen.view.rules().languages().len() as u8).map(Language);
        let names = languages.flat_map(|language| {
            let help = choice.text.label().help(language);
            let aliases = help.split('`').skip(1).step_by(2).map(String::from);
            aliases.chain([choice.text.display(language).to_string()])
        });
        let range = match choice.numbers {
            Some((low, high)) if low == high => format!(" {low}"),
            Some((low, high)) => format!(" {low}–{high}"),
            None => String::new(),
        };
        Self {
            index: choice.index,
            shown: pen.style.on(pen.view).text(choice.text).replace('\n', " ") + &range,
            names: names.chain([choice.text.key().to_owned()]).collect(),
            help: safe(choice.text.label().help(pen.style.locale.language())),
            numbers: choice.numbers,
            played: choice.cards().map(Iterator::collect),
            mentions: Mentions::of(choice.text).cards,
        }
    }
}

/// A prompt's numbered cards or choices. Numbers count from 1.
pub struct Menu<'a> {
    pub pen: Pen<'a>,
    pub prompt: Prompt<'a>,
    /// The cards on offer. A grid is numbered whole, so that each card keeps its number.
    pub cards: Vec<Card>,
    pub offers: Vec<Offer>,
}

impl<'a> Menu<'a> {
    pub fn new(pen: Pen<'a>, prompt: Prompt<'a>) -> Result<Self> {
        let mut cards = Vec::<Card>::new();
        if let PromptKind::Cards { from, .. } | PromptKind::Order(from) = prompt.kind() {
            for card in from {
                if pen.zone(card.place).layout != Layout::Grid {
                    cards.push(card);
                } else if cards.iter().all(|known| known.place != card.place) {
                    cards.extend(pen.view.cards(card.place));
                }
            }
        }
        let offers = super::choices(&prompt, |choice| Offer::new(pen, choice))?;
        Ok(Self {
            pen,
            prompt,
            cards,
            offers,
        })
    }

    /// The highest number.
    pub fn len(&self) -> usize {
        self.cards.len() + self.offers.len()
    }

    pub fn number(&self, handle: Handle) -> Option<usize> {
        Some(self.cards.iter().position(|card| card.handle == handle)? + 1)
    }

    fn numbered(&self, number: usize, text: &str) -> String {
        let digits = self.len().to_string().len();
        self.pen
            .style
            .paint(Ink::Cyan, &format!("{number:>digits$}) "))
            + text
    }

    /// Some of the offers, each after its number.
    pub fn list(&self, offers: &[&Offer]) -> Vec<String> {
        let cell = |offer: &&Offer| self.numbered(offer.index as usize + 1, &offer.shown);
        let cells: Vec<String> = offers.iter().map(cell).collect();
        flow::cells("  ", &cells, self.pen.style.columns)
    }

    /// The lines that list what the table does not show.
    fn listing(&self) -> Vec<String> {
        if !self.offers.is_empty() {
            return self.list(&Vec::from_iter(&self.offers));
        }
        let pen = self.pen;
        let mut lines = Vec::new();
        for cards in self.cards.chunk_by(|one, next| one.place == next.place) {
            if matches!(pen.zone(cards[0].place).layout, Layout::Deck | Layout::Pile) {
                let cell = |&card: &Card| {
                    self.numbered(
                        self.number(card.handle).unwrap_or(0),
                        &board::annotated(pen, card),
                    )
                };
                lines.push(pen.style.paint(Ink::Dim, &pen.place(cards[0].place)));
                lines.extend(flow::cells(
                    "  ",
                    &Vec::from_iter(cards.iter().map(cell)),
                    pen.style.columns,
                ));
            }
        }
        lines
    }

    /// The question and a page of the list. Page numbers wrap round.
    pub fn page(&self, page: usize) -> Vec<String> {
        let style = self.pen.style;
        let question = self.prompt.question().map(|text| self.pen.text(text));
        let question = style.paint(Ink::Bold, &question.unwrap_or_else(|| self.form()));
        let mut lines = flow::prose("", &question, style.columns);
        let listing = self.listing();
        let pages = listing.len().div_ceil(PAGE_LINES);
        if listing.len() <= 3 * PAGE_LINES / 2 {
            lines.extend(listing);
        } else {
            let page = page % pages + 1;
            lines.extend(
                listing
                    .into_iter()
                    .skip((page - 1) * PAGE_LINES)
                    .take(PAGE_LINES),
            );
            let plain = self.offers.iter().filter(|offer| offer.mentions.is_empty());
            if (1..=MOST_PINNED).contains(&plain.clone().count()) {
                lines.extend(self.list(&Vec::from_iter(plain)));
            }
            let more = style.say(phrase::page(page, pages));
            lines.push(style.paint(Ink::Dim, &more));
        }
        if self.prompt.question().is_some() && self.needs_form() {
            lines.extend(flow::prose(
                "",
                &style.paint(Ink::Dim, &self.form()),
                style.columns,
            ));
        }
        lines
    }

    /// Whether the game's question may leave it unclear what to type.
    fn needs_form(&self) -> bool {
        let kind = self.prompt.kind();
        !matches!(
            kind,
            PromptKind::Choice | PromptKind::Combination | PromptKind::Cards { min: 1, max: 1, .. }
        )
    }

    /// What sort of answer is wanted.
    pub fn form(&self) -> String {
        let style = self.pen.style;
        match self.prompt.kind() {
            PromptKind::Cards { min: 1, max: 1, .. } => style.say(phrase::CHOOSE_A_CARD),
            PromptKind::Cards { min: 0, max: 1, .. } => style.say(phrase::CHOOSE_A_CARD_OR_NONE),
            PromptKind::Cards { min: 0, max, .. } => style.say(phrase::choose_up_to(max)),
            PromptKind::Cards { min, max, .. } if min == max => {
                style.say(phrase::choose_exactly(max))
            }
            PromptKind::Cards { min, max, .. } => style.say(phrase::choose_between(min, max)),
            PromptKind::Order(_) => style.say(phrase::PUT_IN_ORDER),
            PromptKind::Number { min, max, .. } => style.say(phrase::type_a_number(min, max)),
            PromptKind::Combination => style.say(phrase::TYPE_A_PLAY),
            _ => style.say(phrase::CHOOSE_AN_OFFER),
        }
    }

    /// An answer as the screen shows it, such as `3) raise 120`.
    pub fn describe(&self, answer: &Answer) -> String {
        let card = |&handle: &Handle| {
            let name = self.pen.card(self.pen.view.card(handle)?);
            Some(self.numbered(self.number(handle)?, &name))
        };
        match *answer {
            Answer::Number(number) => number.to_string(),
            Answer::Choice { index, number } => {
                let offer = self.offers.iter().find(|offer| offer.index == index);
                let shown = offer.map_or(String::new(), |offer| match offer.numbers {
                    Some(_) => format!(
                        "{} {number}",
                        offer.shown.rsplit_once(' ').unwrap_or_default().0
                    ),
                    None => offer.shown.clone(),
                });
                self.numbered(index as usize + 1, &shown)
            }
            _ if answer.handles().is_empty() => self.pen.style.say(phrase::NO_CARDS),
            _ => Vec::from_iter(answer.handles().iter().filter_map(card)).join("  "),
        }
    }
}
