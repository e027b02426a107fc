//! What has happened, in words, as each person may know it.
//!
//! The bytes are shared out into a page for each person. A page is its text's length and how much
//! of that came before the person's last answer (2 bytes each), then lines. The oldest give way.

use core::fmt::Write;

use fuda_core::{Card, Seat, Value};
use fuda_shown::News;

use super::{Line, Scene};
use crate::draw::{CARD_SIGN, FAINT};
use crate::phrase;

pub const JOURNAL_BYTES: usize = 3072;
const HEAD_BYTES: usize = 4;

pub struct Journal<'a> {
    bytes: &'a mut [u8; JOURNAL_BYTES],
    people: u16,
}

/// One person's journal. Lines that tell of moving cards start with [`FAINT`].
#[derive(Clone, Copy, Default)]
pub struct Page<'a> {
    pub all: &'a str,
    /// The end of it, since the person last answered.
    pub unread: &'a str,
}

impl<'a> Page<'a> {
    /// The last of the game's own messages.
    pub fn latest(self) -> &'a str {
        let mut lines = self.all.as_bytes().rsplit(|&byte| byte == b'\n');
        let message = lines.find(|line| line.first().is_some_and(|&first| first != FAINT as u8));
        message
            .and_then(|line| str::from_utf8(line).ok())
            .unwrap_or("")
    }
}

impl<'a> Journal<'a> {
    pub fn new(bytes: &'a mut [u8; JOURNAL_BYTES], people: u16) -> Self {
        Self { bytes, people }
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes
    }

    /// The seats that have a page: the people's, or a spectator's if there are none.
    pub fn readers(&self) -> impl Iterator<Item = Seat> + use<> {
        let people = self.people;
        (0..16)
            .filter(move |seat| people >> seat & 1 == 1)
            .chain((people == 0).then_some(Seat::MAX))
    }

    fn range(&self, seat: Seat) -> Option<core::ops::Range<usize>> {
        let size = JOURNAL_BYTES / self.people.count_ones().max(2) as usize;
        self.readers()
            .position(|reader| reader == seat)
            .map(|index| index * size..(index + 1) * size)
    }

    pub fn page(&self, seat: Seat) -> Page<'_> {
        let page = || {
            let (&[a, b, c, d], text) = self.bytes[self.range(seat)?].split_first_chunk()?;
            let all = str::from_utf8(text.get(..u16::from_le_bytes([a, b]).into())?).ok()?;
            Some(Page {
                all,
                unread: all.get(u16::from_le_bytes([c, d]).into()..)?,
            })
        };
        page().unwrap_or_default()
    }

    pub fn mark_read(&mut self, seat: Seat) {
        if let Some(range) = self.range(seat) {
            self.bytes[range].copy_within(..2, 2);
        }
    }

    /// Adds the scene's current event to its seat's page.
    pub fn record(&mut self, seat: Seat, scene: &Scene<'_>) {
        let news = fuda_shown::news(scene.view);
        let (card, from) = match news {
            None => return,
            Some(News::Said(text)) => return self.add_line(seat, &scene.text(text)),
            _ if !scene.behaviour.is_general => return,
            Some(News::Moved(card, from)) => (card, Some(from)),
            Some(News::TurnedUp(card) | News::TurnedDown(card)) => (card, None),
            Some(News::Shown(card) | News::Removed(card)) => (card, None),
        };
        let (mut heading, place): (_, Line) = (Line::new(), scene.words(Value::Place(card.place)));
        heading.push(FAINT).ok();
        if let Some(from) = from {
            scene.write_place(&mut heading, from);
            write!(heading, " → {place}:").ok();
        } else {
            let change = match news {
                Some(News::TurnedUp(_)) => phrase::turned_up(&place),
                Some(News::TurnedDown(_)) => phrase::turned_down(&place),
                Some(News::Shown(_)) => phrase::shown(&place),
                _ => phrase::removed(&place),
            };
            write!(heading, "{}:", scene.locale.display(change)).ok();
        }
        self.add_card(seat, scene, card, &mut heading);
    }

    /// Cards that went the same way since the last message share a line.
    fn add_card(&mut self, seat: Seat, scene: &Scene<'_>, card: Card, heading: &mut Line) {
        let mut name = Line::new();
        match card.face {
            Some(face) => write!(name, " {}", scene.face_name(face)).ok(),
            None => name.push(CARD_SIGN).ok(),
        };
        let page = self.page(seat);
        let mut end = page.all.len();
        let lines = page.unread.as_bytes().rsplit(|&byte| byte == b'\n').skip(1);
        let same = lines
            .take_while(|line| line.first() == Some(&(FAINT as u8)))
            .any(|line| {
                let is_same = line.starts_with(heading.as_bytes());
                end -= if is_same { 1 } else { line.len() + 1 };
                is_same
            });
        if same {
            self.insert(seat, end, name.as_bytes());
        } else {
            heading.push_str(&name).ok();
            self.add_line(seat, heading);
        }
    }

    fn add_line(&mut self, seat: Seat, line: &str) {
        for part in [line.as_bytes(), b"\n"] {
            self.insert(seat, usize::MAX, part);
        }
    }

    /// Inserts at `at` or else at the end, and drops whole lines from the start to make room.
    fn insert(&mut self, seat: Seat, at: usize, new: &[u8]) {
        let Some(range) = self.range(seat) else {
            return;
        };
        let (head, text) = self.bytes[range].split_at_mut(HEAD_BYTES);
        let number =
            |at: usize| usize::from(u16::from_le_bytes([head[at], head[at + 1]])).min(text.len());
        let (length, read) = (number(0), number(2));
        let at = at.min(length);
        let mut dropped = 0;
        while length - dropped + new.len() > text.len() {
            let Some(line) = text[dropped..at].iter().position(|&byte| byte == b'\n') else {
                return;
            };
            dropped += line + 1;
        }
        text.copy_within(dropped..at, 0);
        text.copy_within(at..length, at - dropped + new.len());
        text[at - dropped..][..new.len()].copy_from_slice(new);
        head[..2].copy_from_slice(&((length - dropped + new.len()) as u16).to_le_bytes());
        head[2..].copy_from_slice(&(read.saturating_sub(dropped) as u16).to_le_bytes());
    }
}
