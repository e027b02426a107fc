//! Fills C's plain structs from a message of the protocol.
//!
//! The message may have come from anywhere, so none of its numbers is trusted to be in range.

use core::any::Any;
use core::ffi::c_char;
use core::ptr::null;

use fuda_core::Seat;
use fuda_session::protocol::{
    Card, Catalog, Change, Choice, Contents, Data, Event, Fact, Form, Handle, Label, Message,
    Outcome, Place, Prompt, View,
};

use super::{
    FudaLabel, FudaMessage, FudaMessageCard, FudaMessageChoice, FudaMessageEvent, FudaMessageFact,
    FudaMessageKind, FudaMessagePlace,
};
use crate::game::padded_scores;
use crate::{FUDA_NONE, FudaAnswer, FudaEventKind, FudaKind, FudaPromptKind};

/// cbindgen:ignore
const EMPTY: *const c_char = c"".as_ptr();

/// cbindgen:ignore
const BLANK: FudaMessage = FudaMessage {
    opaque: 0,
    json: EMPTY,
    json_length: 0,
    text: EMPTY,
    key: EMPTY,
    labels: null(),
    label_count: 0,
    names: null(),
    name_count: 0,
    places: null(),
    place_count: 0,
    facts: null(),
    fact_count: 0,
    cards: null(),
    card_count: 0,
    choices: null(),
    choice_count: 0,
    event: FudaMessageEvent {
        card: FudaMessageCard {
            face: EMPTY,
            remembered: EMPTY,
            handle: 0,
            face_up: 0,
            reserved: [0; 4],
        },
        zone: EMPTY,
        from_zone: EMPTY,
        kind: FudaEventKind::None,
        seat: FUDA_NONE,
        from_seat: FUDA_NONE,
        score: 0,
        old_handle: 0,
        new_handle: 0,
        old_position: FUDA_NONE,
        new_position: FUDA_NONE,
        reserved: [0; 4],
    },
    kind: FudaMessageKind::Unknown,
    seat: FUDA_NONE,
    seats: 0,
    scores: [0; 16],
    waiting: 0,
    winners: 0,
    ask: 0,
    prompt: 0,
    min: 0,
    max: 0,
    is_formality: 0,
    time_left: FUDA_NONE,
    step: 0,
    steps: 0,
    answer: FudaAnswer::NONE,
    reserved: [0; 16],
};

fn capped(number: impl TryInto<i32>) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

fn or_none(number: Option<impl TryInto<i32>>) -> i32 {
    number.map_or(FUDA_NONE, capped)
}

fn set_of(seats: &[Seat]) -> i32 {
    let bit = |&seat: &Seat| 1u16.checked_shl(seat.into()).unwrap_or(0);
    seats.iter().map(bit).fold(0, |set, bit| set | bit).into()
}

/// The strings and lists that one message points to.
#[derive(Default)]
pub(super) struct Storage(Vec<Box<dyn Any>>);

impl Storage {
    pub(super) fn summarise(&mut self, message: &Message, json: &str) -> FudaMessage {
        let mut out = FudaMessage {
            json: self.string(json),
            json_length: json.len(),
            seat: or_none(message.seat()),
            ..BLANK
        };
        if let Some(view) = message.view() {
            self.table(&mut out, view);
        }
        out.kind = self.particulars(&mut out, message);
        out
    }

    fn particulars(&mut self, out: &mut FudaMessage, message: &Message) -> FudaMessageKind {
        use FudaMessageKind as Kind;
        match message {
            Message::Start { names, catalog, .. } => {
                (out.names, out.name_count) = self.list(names, |all, name| all.string(name));
                self.labels(out, catalog);
                Kind::Start
            }
            Message::Event { event, .. } => {
                self.event(out, event);
                Kind::Event
            }
            Message::View { .. } => Kind::View,
            Message::Ask {
                ask,
                prompt,
                time_left,
                ..
            } => {
                (out.ask, out.time_left) = (capped(*ask), or_none(*time_left));
                self.prompt(out, prompt);
                Kind::Ask
            }
            Message::Over {
                outcome, decisions, ..
            } => {
                (out.text, out.winners) = (self.string(&outcome.text), set_of(&outcome.winners));
                (out.step, out.steps) = (capped(*decisions), capped(*decisions));
                Kind::Over
            }
            Message::Refused { message, .. } => {
                out.text = self.string(message);
                Kind::Refused
            }
            Message::Undone { text, .. } => {
                out.text = self.string(text);
                Kind::Undone
            }
            Message::Hint { answer, text, .. } => {
                out.answer = answer.for_engine().as_ref().map_or(out.answer, Into::into);
                out.text = self.string(text);
                Kind::Hint
            }
            Message::Why { reason, .. } => {
                out.text = self.optional(reason.as_ref());
                Kind::Why
            }
            Message::Step {
                step,
                steps,
                events,
                view,
                outcome,
                ..
            } => {
                (out.step, out.steps) = (capped(*step), capped(*steps));
                self.table(out, view);
                self.log(out, events, outcome.as_ref());
                Kind::Step
            }
            Message::Fault => Kind::Fault,
            Message::Trace { running, .. } => {
                out.key = self.optional(running.first());
                Kind::Trace
            }
            _ => Kind::Unknown,
        }
    }

    fn labels(&mut self, out: &mut FudaMessage, catalog: &Catalog) {
        let labels = [(FudaKind::Game, &catalog.game)]
            .into_iter()
            .chain(catalog.zones.iter().map(|it| (FudaKind::Zone, &it.label)))
            .chain(catalog.faces.iter().map(|it| (FudaKind::Face, &it.label)))
            .chain(catalog.entries.iter().map(|it| (FudaKind::Entry, it)));
        let label = |all: &mut Self, (kind, label): (FudaKind, &Label)| FudaLabel {
            key: all.string(&label.key),
            name: all.string(&label.name),
            help: all.string(&label.help),
            kind,
            reserved: [0; 3],
        };
        (out.labels, out.label_count) = self.list(labels, label);
    }

    fn table(&mut self, out: &mut FudaMessage, view: &View) {
        let of_cards = view.cards().flat_map(|(_, card)| {
            let facts = card.facts.iter();
            facts.map(|fact| (fact, Some(card.handle)))
        });
        let facts = view.facts.iter().map(|fact| (fact, None)).chain(of_cards);
        (out.facts, out.fact_count) = self.list(facts, Self::fact);
        // A list that named one place again and again must not multiply its cards.
        let mut places: Vec<_> = view.places.iter().map(Some).collect();
        let shown = (view.order.iter()).filter_map(|&at| places.get_mut(at)?.take());
        (out.places, out.place_count) = self.list(shown, Self::place);
        out.seats = view.scores.len().min(out.scores.len()) as i32;
        (out.scores, out.waiting) = (padded_scores(&view.scores), set_of(&view.waiting));
    }

    fn prompt(&mut self, out: &mut FudaMessage, prompt: &Prompt) {
        use FudaPromptKind as Kind;
        if let Some(question) = &prompt.question {
            (out.text, out.key) = (self.string(&question.text), self.string(&question.key));
        }
        let (kind, min, max, cards): (_, _, _, &[Card]) = match &prompt.form {
            Form::Cards { min, max, cards } => (Kind::Cards, capped(*min), capped(*max), cards),
            Form::Order { cards } => (Kind::Order, capped(cards.len()), capped(cards.len()), cards),
            Form::Number { min, max } => (Kind::Number, *min, *max, &[]),
            Form::Combination { .. } => (Kind::Combination, 0, 0, &[]),
            _ => (Kind::Choice, 0, 0, &[]),
        };
        (out.prompt, out.min, out.max) = (kind as i32, min, max);
        (out.cards, out.card_count) = self.list(cards, Self::card);
        // As with places, each is listed once at most.
        let mut choices: Vec<_> = prompt.choices().iter().map(Some).collect();
        let rows = (0..choices.len()).map(|row| *prompt.order.get(row).unwrap_or(&row));
        let listed = rows.filter_map(|at| choices.get_mut(at)?.take());
        (out.choices, out.choice_count) = self.list(listed, Self::choice);
        out.is_formality = prompt.formality.into();
    }

    fn event(&mut self, out: &mut FudaMessage, event: &Event) {
        use FudaEventKind as Kind;
        out.text = self.optional(event.news.as_ref());
        (out.places, out.place_count) = self.list(&event.relisted, Self::place);
        let made = &mut out.event;
        if let Some((card, place)) = event.change.card() {
            let lapse = event.lapse.map(|it| (it.old, it.new));
            let (old, new) = lapse.unwrap_or((card.handle, card.handle));
            made.card = self.card(card);
            (made.zone, made.seat) = self.whereabouts(place);
            (made.old_handle, made.new_handle) = (old as i32, new as i32);
            made.old_position = or_none(event.old_position);
            made.new_position = or_none(event.position);
        }
        made.kind = match &event.change {
            Change::Added { .. } => Kind::Added,
            Change::Turned { .. } => Kind::Turned,
            Change::Shown { .. } => Kind::Shown,
            Change::Changed { .. } => Kind::Changed,
            Change::Destroyed { .. } => Kind::Destroyed,
            Change::Moved { from, .. } => {
                (made.from_zone, made.from_seat) = self.whereabouts(from);
                Kind::Moved
            }
            Change::Shuffled { place } => {
                (made.zone, made.seat) = self.whereabouts(place);
                Kind::Shuffled
            }
            Change::Said { message } => {
                out.key = self.string(&message.key);
                Kind::Said
            }
            Change::Entry { entry, handle } => {
                (out.facts, out.fact_count) = self.list([(entry, *handle)], Self::fact);
                Kind::Entry
            }
            &Change::Score { seat, score } => {
                (made.seat, made.score) = (seat.into(), score);
                Kind::Score
            }
            &Change::Resigned { seat } => {
                made.seat = seat.into();
                Kind::Resigned
            }
            &Change::TimedOut { seat } => {
                made.seat = seat.into();
                Kind::TimedOut
            }
            _ => Kind::None,
        };
    }

    /// The lines of one step.
    fn log(&mut self, out: &mut FudaMessage, events: &[Event], outcome: Option<&Outcome>) {
        let news = events.iter().filter_map(|event| event.news.as_deref());
        let lines: Vec<_> = news.chain(outcome.map(|it| it.text.as_str())).collect();
        out.text = self.string(&lines.join("\n"));
        out.winners = outcome.map_or(0, |it| set_of(&it.winners));
    }

    fn whereabouts(&mut self, place: &Place) -> (*const c_char, i32) {
        (self.string(&place.zone), or_none(place.seat))
    }

    fn place(&mut self, contents: &Contents) -> FudaMessagePlace {
        let (zone, seat) = self.whereabouts(&contents.place);
        let (cards, card_count) = self.list(&contents.cards, Self::card);
        FudaMessagePlace {
            zone,
            name: self.string(&contents.name),
            cards,
            card_count,
            seat,
            reserved: [0; 5],
        }
    }

    fn card(&mut self, card: &Card) -> FudaMessageCard {
        FudaMessageCard {
            face: self.optional(card.face.as_ref()),
            remembered: self.optional(card.remembered.as_ref()),
            handle: card.handle as i32,
            face_up: card.face_up.into(),
            reserved: [0; 4],
        }
    }

    fn fact(&mut self, (fact, card): (&Fact, Option<Handle>)) -> FudaMessageFact {
        FudaMessageFact {
            key: self.string(&fact.key),
            text: self.string(&fact.value.text),
            number: match fact.value.data {
                Data::Int(number) | Data::Enum { index: number, .. } => number,
                Data::Bool(truth) => truth.into(),
                Data::Seat(seat) => seat.into(),
                Data::Card(ref card) => card.handle as i32,
                _ => FUDA_NONE,
            },
            seat: or_none(fact.seat),
            card: card.unwrap_or(0) as i32,
            is_shown: fact.shown.into(),
            reserved: [0; 4],
        }
    }

    fn choice(&mut self, choice: &Choice) -> FudaMessageChoice {
        FudaMessageChoice {
            key: self.string(&choice.text.key),
            text: self.string(&choice.text.text),
            index: capped(choice.index),
            has_number: choice.min.is_some().into(),
            min: choice.min.unwrap_or(0),
            max: choice.max.unwrap_or(0),
            reserved: [0; 4],
        }
    }

    fn optional(&mut self, text: Option<&String>) -> *const c_char {
        text.map_or(EMPTY, |text| self.string(text))
    }

    fn string(&mut self, text: &str) -> *const c_char {
        if text.is_empty() {
            return EMPTY;
        }
        // C would take a zero byte in the text for its end.
        let ended = text.replace('\0', "\u{fffd}") + "\0";
        self.keep(ended.into_bytes()).0.cast()
    }

    fn list<T, U: 'static>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        make: impl Fn(&mut Self, T) -> U,
    ) -> (*const U, usize) {
        let items = items.into_iter().map(|item| make(self, item)).collect();
        self.keep(items)
    }

    fn keep<T: 'static>(&mut self, items: Vec<T>) -> (*const T, usize) {
        if items.is_empty() {
            return (null(), 0);
        }
        let kept = (items.as_ptr(), items.len());
        self.0.push(Box::new(items));
        kept
    }
}
