//! The table as one view sees it.

use fuda_core::pack::{Layout, Scope};
use fuda_core::phrases::terminal as phrase;
use fuda_core::{Card, EntryInfo, Handle, Owner, Place, Seat, Value};

use super::{Ink, Pen, flow};
use crate::play::Seating;
use crate::terminal::{pad, width};

/// The most card backs that are drawn one by one, outside a grid.
const MOST_BACKS: usize = 7;
const GAP: &str = "   ";

/// The labelled entries of an owner, as `Pot 30`. One that is off, empty or none gives "".
pub fn entries(pen: Pen<'_>, owner: Owner) -> Vec<String> {
    let (view, rules) = (pen.view, pen.view.rules());
    let scope = owner.scope();
    let is_in_play = |entry: &EntryInfo| {
        let prefix = entry.label.key().split_once('.').map(|(prefix, _)| prefix);
        let module = prefix.and_then(|key| rules.find_module(key));
        module.is_none_or(|module| view.modules().any(|on| on == module))
    };
    let shown = |entry: EntryInfo| {
        let (label, reading) = (pen.style.label(entry.label), view.entry(entry.id, owner)?);
        match reading.value() {
            Value::None | Value::Bool(false) | Value::Seats(0) => None,
            Value::Int(0) if scope == Scope::Card => None,
            Value::Cards(cards) if cards.len() == 0 => None,
            Value::List(items) | Value::Map(items) if items.len() == 0 => None,
            Value::Bool(true) => Some(pen.style.paint(Ink::Yellow, &label)),
            value => Some(pen.style.on(view).fact(&label, value)),
        }
    };
    let labelled = rules
        .entries()
        .filter(|it| it.scope == scope && it.label.has_text());
    let entries = labelled.filter(is_in_play).map(shown);
    entries.map(Option::unwrap_or_default).collect()
}

fn present(mut items: Vec<String>) -> Vec<String> {
    items.retain(|item| !item.is_empty());
    items
}

/// A card with what is worth knowing of it at a glance.
pub fn annotated(pen: Pen<'_>, card: Card) -> String {
    let mut notes = present(entries(pen, Owner::Card(card.handle)));
    if pen.is_set(card) {
        notes.insert(0, pen.style.say(phrase::FACE_DOWN));
    }
    match notes.join(&pen.style.comma()) {
        notes if notes.is_empty() => pen.card(card),
        notes => format!("{} ({notes})", pen.card(card)),
    }
}

/// What the view knows to be among the backs of a hidden hand, if anything.
pub fn somewhere_in(pen: Pen<'_>, indent: &str, place: Place) -> Vec<String> {
    let faces = Vec::from_iter(pen.view.somewhere_in(place).map(|face| pen.face(face)));
    if faces.is_empty() {
        return Vec::new();
    }
    let lead = pen.style.say(phrase::SOMEWHERE_AMONG);
    let (lead, faces) = (
        pen.style.paint(Ink::Dim, &lead),
        faces.join(&pen.style.comma()),
    );
    flow::prose(indent, &format!("{lead} {faces}"), pen.style.columns)
}

/// Cards in rows, each after its number if it has one.
pub fn grid(pen: Pen<'_>, cards: &[Card], number: &dyn Fn(Handle) -> Option<usize>) -> Vec<String> {
    let highest = cards.iter().filter_map(|card| number(card.handle)).max();
    let digits = highest.map_or(0, |number| number.to_string().len() + 1);
    let cell = |&card: &Card| {
        let number = number(card.handle).map_or(String::new(), |number| format!("{number} "));
        let number = pen.style.paint(Ink::Dim, &format!("{number:>digits$}"));
        number + &pad(&annotated(pen, card), 3)
    };
    let cells: Vec<String> = cards.iter().map(cell).collect();
    let widest = cells.iter().map(|cell| width(cell)).max().unwrap_or(0) + 1;
    let most = (pen.style.columns.saturating_sub(2) / widest).max(1);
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

/// How a place is drawn.
enum Drawn {
    /// Within a line, as a count or a top card.
    Brief(String),
    /// Card by card, after its label.
    Spread(String, Vec<Card>),
    Grid(String, Vec<Card>),
}

/// Draws the table. Cards that have a `number` are drawn with it.
pub struct Board<'a> {
    pub pen: Pen<'a>,
    pub seating: &'a Seating,
    pub number: &'a dyn Fn(Handle) -> Option<usize>,
}

impl Board<'_> {
    pub fn lines(&self) -> Vec<String> {
        let (pen, style, view) = (self.pen, self.pen.style, self.pen.view);
        let title = format!("── {} ", style.label(view.rules().name()));
        let rule = "─".repeat(style.columns.min(72).saturating_sub(width(&title)));
        let mut lines = vec![String::new(), style.paint(Ink::Dim, &(title + &rule))];
        let (mut brief, mut spread) = self.places(None);
        brief.splice(..0, entries(pen, Owner::Global));
        if view.seats() == 1 {
            let (own_brief, own_spread) = self.places(Some(0));
            brief.extend(entries(pen, Owner::Seat(0)).into_iter().chain(own_brief));
            spread.extend(own_spread);
        }
        if brief.iter().any(|item| !item.is_empty()) {
            lines.extend(flow::items("", &present(brief), GAP, style.columns));
        }
        lines.extend(self.spread("", &spread));
        if view.seats() > 1 {
            lines.extend(self.seats());
        }
        lines
    }

    fn draw(&self, place: Place) -> Drawn {
        let (pen, zone) = (self.pen, self.pen.zone(place));
        let label = pen.style.paint(Ink::Dim, &pen.style.label(zone.label));
        let cards: Vec<Card> = pen.view.cards(place).collect();
        let Some(&top) = cards.last() else {
            return Drawn::Brief(String::new());
        };
        let count = cards.len();
        let is_hidden = cards.iter().all(|card| card.face.is_none());
        let is_numbered = cards
            .iter()
            .any(|card| (self.number)(card.handle).is_some());
        match zone.layout {
            Layout::Grid => Drawn::Grid(label, cards),
            Layout::Deck | Layout::Pile if top.face.is_none() => {
                Drawn::Brief(format!("{label} {count}"))
            }
            Layout::Deck | Layout::Pile => {
                Drawn::Brief(format!("{label} {count} ({})", pen.card(top)))
            }
            _ if is_hidden
                && !is_numbered
                && (zone.layout == Layout::Hand || count > MOST_BACKS) =>
            {
                Drawn::Brief(format!("{label} {count}"))
            }
            _ => Drawn::Spread(label, cards),
        }
    }

    /// A seat's places, or the shared ones: those that fit within a line, and the others.
    fn places(&self, seat: Option<Seat>) -> (Vec<String>, Vec<Drawn>) {
        let (mut brief, mut spread) = (Vec::new(), Vec::new());
        for place in self.pen.view.places().filter(|place| place.seat == seat) {
            match self.draw(place) {
                Drawn::Brief(text) => brief.push(text),
                other => {
                    brief.push(String::new());
                    spread.push((self.pen.zone(place).layout == Layout::Hand, other));
                }
            }
        }
        spread.sort_by_key(|&(is_hand, _)| is_hand);
        (brief, spread.into_iter().map(|(_, drawn)| drawn).collect())
    }

    fn spread(&self, indent: &str, places: &[Drawn]) -> Vec<String> {
        let (pen, columns) = (self.pen, self.pen.style.columns);
        let label_width = |drawn: &Drawn| match drawn {
            Drawn::Spread(label, _) => width(label) + 2,
            _ => 0,
        };
        let margin = places.iter().map(label_width).max().unwrap_or(0);
        let draw = |drawn: &Drawn| match drawn {
            Drawn::Brief(_) => Vec::new(),
            Drawn::Grid(label, cards) => [
                vec![format!("{indent}{label}")],
                grid(pen, cards, self.number),
            ]
            .concat(),
            Drawn::Spread(label, cards) => {
                let lead = format!("{indent}{}", pad(label, margin));
                let is_sign =
                    |&card: &Card| pen.is_short(card) && annotated(pen, card) == pen.card(card);
                let is_numbered = cards
                    .iter()
                    .any(|card| (self.number)(card.handle).is_some());
                let cells: Vec<String> = cards.iter().map(|&card| self.cell(card)).collect();
                let mut lines = match (cards.iter().all(is_sign), is_numbered) {
                    (true, true) => self.fan(&lead, cards),
                    (true, false) => flow::items(&lead, &cells, " ", columns),
                    (false, true) => flow::cells(&lead, &cells, columns),
                    (false, false) => {
                        flow::items(&lead, &cells, &pen.style.paint(Ink::Dim, " · "), columns)
                    }
                };
                if is_numbered {
                    lines.extend(somewhere_in(pen, &" ".repeat(width(&lead)), cards[0].place));
                }
                lines
            }
        };
        places.iter().flat_map(draw).collect()
    }

    /// Playing cards side by side, with their numbers on the line below.
    fn fan(&self, lead: &str, cards: &[Card]) -> Vec<String> {
        let style = self.pen.style;
        let (mut faces, mut numbers) = (Vec::new(), Vec::new());
        for &card in cards {
            let number = (self.number)(card.handle).map_or(String::new(), |it| it.to_string());
            let face = pad(&self.pen.card(card), 3);

            numbers.push(style.paint(Ink::Cyan, &pad(&number, width(&face))));
            faces.push(if number.is_empty() {
                style.paint(Ink::Dim, &face)
            } else {
                face
            });
        }
        let across = style.columns.saturating_sub(width(lead)) / 4;
        let indent = " ".repeat(width(lead));
        let leads = std::iter::once(lead).chain(std::iter::repeat(indent.as_str()));
        // One column is left over for the longer name of a joker.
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

    fn cell(&self, card: Card) -> String {
        let number = (self.number)(card.handle);
        let number =
            number.map(|number| self.pen.style.paint(Ink::Cyan, &format!("{number:>2}) ")));
        number.unwrap_or_default() + &annotated(self.pen, card)
    }

    fn name(&self, seat: Seat) -> String {
        let (style, view) = (self.pen.style, self.pen.view);
        let is_viewer = view.seat() == Some(seat);
        let note = match self.seating.bot(seat) {
            Some(_) => style.say(phrase::BOT),
            None if is_viewer => style.say(phrase::YOU),
            None => String::new(),
        };
        let name = self.pen.seat(seat) + &note;
        match is_viewer && view.waiting() >> seat & 1 != 0 {
            true => style.paint(Ink::Bold, &format!("▸ {name}")),
            false => format!("  {name}"),
        }
    }

    /// A line for each seat, in turn order, with the viewer's last and so nearest to the prompt.
    fn seats(&self) -> Vec<String> {
        let (view, count) = (self.pen.view, self.pen.view.seats());
        let first = view.seat().map_or(0, |seat| seat + 1);
        let mut rows = Vec::new();
        for seat in (first..first + count).map(|seat| seat % count) {
            let (brief, spread) = self.places(Some(seat));
            let facts = [entries(self.pen, Owner::Seat(seat)), brief].concat();
            rows.push((self.name(seat), facts, spread));
        }
        let margin = rows.iter().map(|row| width(&row.0) + 2).max().unwrap_or(0);
        let widest = |column: usize| rows.iter().map(|row| width(&row.1[column])).max();
        let widths: Vec<usize> = (0..rows[0].1.len()).filter_map(widest).collect();
        let mut lines = Vec::new();
        for (name, facts, spread) in &rows {
            let used = facts.iter().zip(&widths).filter(|&(_, &width)| width > 0);
            let cells: Vec<String> = used.map(|(fact, &width)| pad(fact, width)).collect();
            let fit = |cells: &[String]| {
                flow::items(&pad(name, margin), cells, GAP, self.pen.style.columns)
            };
            let aligned = fit(&cells);
            lines.extend(if aligned.len() == 1 {
                aligned
            } else {
                fit(&present(facts.clone()))
            });
            lines.extend(self.spread("    ", spread));
        }
        lines
    }
}
