//! What has happened since a watcher last looked, as lines.
//!
//! Events bring their own news. The log adds only what an animation would have shown: a grid just
//! before cards that were turned up in it are turned back. For that it follows the grids from the
//! last view through the events.

use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Change, Contents, Event, Handle, Layout, Place, View};

use super::{Color, Formatter, board};
use crate::terminal::safe_lines;

/// How many of the latest items a watcher is sure to get. A game that loops can make millions.
const MOST_ITEMS: usize = 5_000;

pub enum Item {
    Lines(Vec<String>),
    /// A grid with cards up that are about to be turned back.
    Glimpse(Vec<String>),
}

#[derive(Default)]
pub struct Log {
    items: Vec<Item>,
    /// How many of the last items are the game's words since any card moved.
    closing: usize,
    grids: Vec<Contents>,
    /// The cards of those grids that have been turned up since the last view or glimpse.
    unseen: Vec<Handle>,
}

impl Log {
    /// Takes note of the table that the next events start from.
    pub fn follow(&mut self, fmt: &Formatter, view: &View) {
        let grids = view
            .places
            .iter()
            .filter(|it| fmt.layout(&it.place) == Layout::Grid);
        self.grids = grids.cloned().collect();
        self.unseen.clear();
    }

    pub fn hear(&mut self, fmt: &Formatter, event: &Event) {
        if let Change::Turned { card, place } = &event.change {
            match card.face_up {
                true => self.unseen.push(card.handle),
                false if self.unseen.contains(&card.handle) => self.glimpse(fmt, place),
                false => {}
            }
        }
        event.apply(&mut self.grids);
        let dim = |words: &str| fmt.paint(Color::Dim, &safe_lines(words));
        match (&event.news, &event.report, &event.change) {
            (_, Some(report), _) => self.add(fmt, fmt.prose("  ", &fmt.text_with(report, dim))),
            (Some(_), _, Change::Said { message }) => {
                self.add(fmt, fmt.prose("", &fmt.text(message)));
            }
            (Some(news), ..) => self.add(fmt, fmt.prose("", &safe_lines(news))),
            (None, ..) => {}
        }
        if event.change.card().is_some() {
            self.closing = 0;
        }
    }

    fn glimpse(&mut self, fmt: &Formatter, place: &Place) {
        if let Some(grid) = self.grids.iter().find(|it| it.place == *place) {
            let lines = board::grid(fmt, grid, &|position, _| (position + 1).to_string());
            self.push(fmt, Item::Glimpse(lines));
            self.unseen.clear();
        }
    }

    pub fn add(&mut self, fmt: &Formatter, lines: Vec<String>) {
        self.push(fmt, Item::Lines(lines));
    }

    fn push(&mut self, fmt: &Formatter, item: Item) {
        self.items.push(item);
        self.closing = (self.closing + 1).min(MOST_ITEMS);
        if self.items.len() > 2 * MOST_ITEMS {
            let gap = Item::Lines(vec![fmt.say(phrase::TOO_MUCH_NEWS)]);
            self.items.splice(..self.items.len() - MOST_ITEMS, [gap]);
        }
    }

    /// Takes out what has been said since the last card moved, to close a game with.
    pub fn take_last_words(&mut self) -> Vec<Item> {
        let closing = std::mem::take(&mut self.closing);
        self.items.split_off(self.items.len() - closing)
    }

    pub fn take(&mut self) -> Vec<Item> {
        self.closing = 0;
        std::mem::take(&mut self.items)
    }
}
