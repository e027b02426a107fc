//! The table, as one view shows it.
//!
//! What is shared comes first. Then each seat has a line, with the viewer's last and so nearest to
//! the prompt. Entries, and places that are only counted, go within those lines; a place that is
//! drawn card by card gets lines of its own below.

use fuda_core::Seat;
use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Contents, Drawing, Handle, Layout, View};

use super::{Color, Formatter, Placed, flow};
use crate::play::menu::Menu;
use crate::terminal::{pad, width};

const GAP: &str = "   ";
/// Stands for the cards of a row that has none.
const NO_CARDS: &str = "–";

/// What the seat knows to be among the backs of a hidden hand, if anything.
pub fn somewhere_in(fmt: &Formatter, indent: &str, contents: &Contents) -> Vec<String> {
    if contents.somewhere.is_empty() {
        return Vec::new();
    }
    let lead = fmt.paint(Color::Dim, &fmt.say(phrase::SOMEWHERE_AMONG));
    let faces = fmt.list(contents.somewhere.iter().map(|face| fmt.face(Some(face))));
    fmt.prose(indent, &format!("{lead} {faces}"))
}

/// Cards in rows, each after what `tag` gives for its position and handle.
pub fn grid(
    fmt: &Formatter,
    contents: &Contents,
    tag: &dyn Fn(usize, Handle) -> String,
) -> Vec<String> {
    let cards = contents.cards.iter().enumerate();
    let tags = Vec::from_iter(cards.map(|(position, card)| tag(position, card.handle)));
    let digits = tags.iter().map(String::len).max().unwrap_or(0);
    let cell = |(card, tag): (Placed<'_>, &String)| {
        let gap = if digits == 0 { "" } else { " " };
        fmt.paint(Color::Dim, &format!("{tag:>digits$}{gap}")) + &pad(&fmt.annotated(card), 3)
    };
    let cells = Vec::from_iter(Placed::all_in(contents).zip(&tags).map(cell));
    let widest = cells.iter().map(|cell| width(cell)).max().unwrap_or(0) + 1;
    let most = (fmt.columns().saturating_sub(2) / widest).max(1);
    let least = (cells.len().saturating_sub(1).isqrt() + 1).min(most);
    // Full rows look best; failing that, tens are easiest to count along.
    let even = (least..=most.min(13)).find(|&across| cells.len().is_multiple_of(across));
    let row = |row: &[String]| {
        row.iter()
            .fold("  ".to_owned(), |line, it| line + &pad(it, widest))
    };
    cells
        .chunks(even.unwrap_or(most.min(10)))
        .map(row)
        .collect()
}

/// Draws the menu's view. The cards that are on offer have their numbers.
pub fn lines(menu: &Menu<'_>) -> Vec<String> {
    let (fmt, view) = (menu.fmt, menu.view);
    Board { fmt, view, menu }.lines()
}

fn present(mut items: Vec<String>) -> Vec<String> {
    items.retain(|item| !item.is_empty());
    items
}

struct Board<'a> {
    fmt: &'a Formatter,
    view: &'a View,
    menu: &'a Menu<'a>,
}

impl<'a> Board<'a> {
    fn lines(&self) -> Vec<String> {
        let (fmt, columns) = (self.fmt, self.fmt.columns());
        let title = format!("── {} ", fmt.title());
        let rule = "─".repeat(columns.min(72).saturating_sub(width(&title)));
        let mut lines = vec![String::new(), fmt.paint(Color::Dim, &(title + &rule))];
        let (mut brief, mut spread) = self.holdings(None);
        if fmt.seats() == 1 {
            let (own_brief, own_spread) = self.holdings(Some(0));
            brief.extend(own_brief);
            spread.extend(own_spread);
        }
        if let brief @ [_, ..] = &present(brief)[..] {
            lines.extend(flow::items("", brief, GAP, columns));
        }
        lines.extend(self.spread("", &spread));
        if fmt.seats() > 1 {
            lines.extend(self.seats());
        }
        lines
    }

    /// What a seat has, or what is shared: the items that go within a line, and the other places.
    /// Every seat has as many items, some of them blank, so that they can stand in columns.
    fn holdings(&self, seat: Option<Seat>) -> (Vec<String>, Vec<&'a Contents>) {
        let (fmt, entries) = (self.fmt, &self.fmt.catalog.entries);
        let shown = Vec::from_iter(
            self.view
                .facts
                .iter()
                .filter(|it| it.shown && it.seat == seat),
        );
        let entry = |key: &str| Some(fmt.fact(entries, shown.iter().find(|it| it.key == key)?));
        let mut brief = Vec::from_iter(entries.iter().map(|it| entry(&it.key).unwrap_or_default()));
        let places = Vec::from_iter(self.view.shown().filter(|it| it.place.seat == seat));
        for zone in &fmt.catalog.zones {
            let contents = places.iter().find(|it| it.place.zone == zone.label.key);
            brief.push(contents.and_then(|it| self.brief(it)).unwrap_or_default());
        }
        let spread = places.into_iter().filter(|it| self.brief(it).is_none());
        (brief, spread.collect())
    }

    /// A place within a line, unless it needs lines of its own.
    fn brief(&self, contents: &Contents) -> Option<String> {
        let (fmt, place) = (self.fmt, &contents.place);
        let counted = format!("{} {}", self.label(contents), contents.cards.len());
        let is_laid_out = matches!(fmt.layout(place), Layout::Row | Layout::Grid);
        match contents.drawing {
            // An empty row keeps its line, so that those around it stay where they were.
            Drawing::Empty if is_laid_out && (place.seat.is_none() || fmt.seats() == 1) => None,
            Drawing::Empty | Drawing::Count => Some(counted),
            Drawing::Top => {
                let top = fmt.face(contents.cards.last()?.face.as_deref());
                Some(format!("{counted} ({top})"))
            }
            _ => None,
        }
    }

    fn label(&self, contents: &Contents) -> String {
        self.fmt.paint(Color::Dim, &self.fmt.zone(&contents.place))
    }

    fn spread(&self, indent: &str, places: &[&Contents]) -> Vec<String> {
        let rows = places.iter().filter(|it| it.drawing != Drawing::Grid);
        let margin = rows.map(|it| width(&self.label(it)) + 2).max().unwrap_or(0);
        let mut lines = Vec::new();
        for contents in places {
            let lead = format!("{indent}{}", pad(&self.label(contents), margin));
            match contents.drawing {
                Drawing::Empty => lines.push(lead + &self.fmt.paint(Color::Dim, NO_CARDS)),
                Drawing::Grid => lines.extend([lead].into_iter().chain(self.grid(contents))),
                _ => lines.extend(self.row(&lead, contents)),
            }
        }
        lines
    }

    fn is_on_offer(&self, contents: &Contents) -> bool {
        let mut cards = contents.cards.iter();
        cards.any(|card| self.menu.number(card.handle).is_some())
    }

    fn grid(&self, contents: &Contents) -> Vec<String> {
        let has_backs = contents.cards.iter().any(|card| card.face.is_none());
        let is_on_offer = self.is_on_offer(contents);
        let tag = |position: usize, handle| match self.menu.number(handle) {
            Some(number) => number.to_string(),
            // This is how messages and choices point at a back.
            None if has_backs && !is_on_offer => format!("#{}", position + 1),
            None => String::new(),
        };
        grid(self.fmt, contents, &tag)
    }

    fn row(&self, lead: &str, contents: &Contents) -> Vec<String> {
        let (fmt, columns) = (self.fmt, self.fmt.columns());
        let cards = Vec::from_iter(Placed::all_in(contents));
        let is_sign =
            |&it: &Placed<'_>| fmt.is_sign(it.face()) && fmt.annotated(it) == fmt.face(it.face());
        let cells = Vec::from_iter(cards.iter().map(|&card| self.menu.cell(card)));
        let is_on_offer = self.is_on_offer(contents);
        let mut lines = match (cards.iter().all(is_sign), is_on_offer) {
            (true, true) => self.fan(lead, &cards),
            (true, false) => flow::items(lead, &cells, " ", columns),
            (false, true) => flow::cells(lead, &cells, columns),
            (false, false) => flow::items(lead, &cells, &fmt.paint(Color::Dim, " · "), columns),
        };
        if is_on_offer {
            lines.extend(somewhere_in(fmt, &" ".repeat(width(lead)), contents));
        }
        lines
    }

    /// Playing cards side by side, with their numbers on the line below.
    fn fan(&self, lead: &str, cards: &[Placed<'_>]) -> Vec<String> {
        let fmt = self.fmt;
        let (mut faces, mut numbers) = (Vec::new(), Vec::new());
        for placed in cards {
            let face = pad(&fmt.face(placed.face()), 3);
            let number = self.menu.number(placed.card.handle);
            let digits = number.map_or(String::new(), |it| it.to_string());
            numbers.push(fmt.paint(Color::Cyan, &pad(&digits, width(&face))));
            faces.push(number.map_or(fmt.paint(Color::Dim, &face), |_| face));
        }
        let indent = " ".repeat(width(lead));
        let leads = std::iter::once(lead).chain(std::iter::repeat(indent.as_str()));
        // One column is left over for the longer name of a joker.
        let across = fmt.columns().saturating_sub(width(lead)) / 4;
        let across = across.saturating_sub(1).max(1);
        let rows = faces.chunks(across).zip(numbers.chunks(across)).zip(leads);
        rows.flat_map(|((faces, numbers), lead)| {
            [
                format!("{lead}{}", faces.join(" ")),
                format!("{indent}{}", numbers.join(" ")),
            ]
        })
        .collect()
    }

    fn name(&self, seat: Seat) -> String {
        let (fmt, is_viewer) = (self.fmt, self.menu.seat == Some(seat));
        let note = match fmt.is_person(seat) {
            _ if self.view.resigned.contains(&seat) => fmt.say(phrase::RESIGNED),
            false => fmt.say(phrase::BOT),
            true if is_viewer => fmt.say(phrase::YOU),
            true => String::new(),
        };
        let name = fmt.seat(seat).to_owned() + &note;
        match is_viewer && self.view.waiting.contains(&seat) {
            true => fmt.paint(Color::Bold, &format!("▸ {name}")),
            false => format!("  {name}"),
        }
    }

    /// A line for each seat, in turn order.
    fn seats(&self) -> Vec<String> {
        let (count, columns) = (self.fmt.seats(), self.fmt.columns());
        let first = self.menu.seat.map_or(0, |seat| seat + 1);
        let seats = (first..first + count).map(|seat| seat % count);
        let rows = Vec::from_iter(seats.map(|seat| (self.name(seat), self.holdings(Some(seat)))));
        let margin = rows.iter().map(|row| width(&row.0) + 2).max().unwrap_or(0);
        let widest = |column: usize| rows.iter().map(|(_, (it, _))| width(&it[column])).max();
        let mut lines = Vec::new();
        for (name, (brief, spread)) in &rows {
            let widths = (0..brief.len()).filter_map(widest);
            let used = brief.iter().zip(widths).filter(|&(_, width)| width > 0);
            let cells = Vec::from_iter(used.map(|(item, width)| pad(item, width)));
            let fit = |cells: &[String]| flow::items(&pad(name, margin), cells, GAP, columns);
            lines.extend(match fit(&cells) {
                aligned if aligned.len() == 1 => aligned,
                _ => fit(&present(brief.clone())),
            });
            lines.extend(self.spread("    ", spread));
        }
        lines
    }
}
