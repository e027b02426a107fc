//! The engine's events.

use fuda_core::{Card, Event};

use super::Describer;
use crate::protocol::{self, Change, Data, Lapse};

impl Describer<'_> {
    /// The current event, if it is for this seat.
    pub fn event(self) -> Option<protocol::Event> {
        let (change, positions) = (self.change(self.view.event()?)?, self.view.positions());
        Some(protocol::Event {
            lapse: self.view.lapse().map(|lapse| Lapse {
                old: lapse.old.0,
                new: lapse.new.0,
            }),
            old_position: positions.left,
            position: positions.landed,
            ..change.into()
        })
    }

    fn change(self, event: Event<'_>) -> Option<Change> {
        let with_place = |card: Card| (self.card(card), self.place(card.place));
        Some(match (event, event.card().map(with_place)) {
            (Event::Added(_), Some((card, place))) => Change::Added { card, place },
            (Event::Turned(_), Some((card, place))) => Change::Turned { card, place },
            (Event::Shown(_), Some((card, place))) => Change::Shown { card, place },
            (Event::Changed(_), Some((card, place))) => Change::Changed { card, place },
            (Event::Destroyed(_), Some((card, place))) => Change::Destroyed { card, place },
            (Event::Moved { from, cause, .. }, Some((card, place))) => {
                let cause = self.value(cause);
                Change::Moved {
                    card,
                    place,
                    from: self.place(from),
                    cause: cause.plain(),
                    cause_value: Some(cause).filter(|it| it.data != Data::None),
                }
            }
            (Event::Shuffled(place), _) => Change::Shuffled {
                place: self.place(place),
            },
            (Event::Said(text), _) => Change::Said {
                message: self.text(text),
            },
            _ => return None,
        })
    }
}
