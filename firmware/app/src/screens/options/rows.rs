//! Draws a page of options.

use fuda_core::TypeId;
use heapless::String;

use super::{Item, Page};
use crate::board::Board;
use crate::draw::{BODY, DrawRow, Font, List, Row, Value, format, rect, theme};
use crate::input::Button;
use crate::{Device, Phrase, phrase};

impl Page<'_, '_> {
    pub(super) fn draw(
        &self,
        device: &mut Device<'_, impl Board>,
        items: &[Item],
        list: &mut List,
        of_modules: bool,
    ) {
        let (language, item) = (self.language, items[list.selected]);
        let is_on =
            matches!(item, Item::Module(module) if self.choices.modules().contains(&module));
        let hints = match item {
            Item::Module(_) if is_on => [(Button::A, phrase::OFF), (Button::Left, phrase::REORDER)],
            Item::Module(_) => [(Button::A, phrase::ON), (Button::B, phrase::BACK)],
            Item::Modules => [(Button::A, phrase::SELECT), (Button::B, phrase::BACK)],
            _ => [(Button::Left, phrase::CHANGE), (Button::B, phrase::BACK)],
        };
        let has_help = items.iter().any(|&item| !self.help(item).is_empty());
        let canvas = &mut device.canvas;
        canvas.page(
            language.of(if of_modules {
                phrase::MODULES
            } else {
                phrase::OPTIONS
            }),
            &[],
        );
        let area = if has_help {
            rect(8, 33, 224, 5 * list.row_height())
        } else {
            BODY
        };
        list.draw_with(canvas, area, items.len(), &mut |index, draw| {
            self.draw_row(items[index], of_modules, draw)
        });
        let rest = canvas.paragraph(
            rect(10, 181, 220, 32),
            self.help(item),
            Font::Small.ink(theme::MUTED),
        );
        let more = language.of(if rest.is_empty() {
            Phrase::EMPTY
        } else {
            phrase::READ_ON
        });
        canvas.hints(&[
            (hints[0].0, language.of(hints[0].1)),
            (hints[1].0, language.of(hints[1].1)),
            (Button::X, more),
        ]);
        device.show();
    }

    fn draw_row(&self, item: Item, of_modules: bool, draw: DrawRow<'_>) {
        let (say, setup) = (|phrase| self.language.of(phrase), &self.choices.setup);
        let number = |number: i32| -> String<12> { format(format_args!("{number}")) };
        match item {
            Item::Seats => draw(Row(
                say(phrase::PLAYERS),
                Value::Choice(&number(setup.seats().into())),
            )),
            Item::Seat(seat) => {
                let who = if self.choices.people() >> seat & 1 == 1 {
                    phrase::PERSON
                } else {
                    phrase::COMPUTER
                };
                draw(Row(
                    &format::<16>(format_args!(
                        "{}",
                        self.language.locale().display(phrase::seat(seat + 1))
                    )),
                    Value::Choice(say(who)),
                ));
            }
            Item::RuleSet => draw(Row(say(phrase::RULES), Value::Choice(self.label(item)))),
            Item::Modules => draw(Row(
                say(phrase::MODULES),
                Value::Note(&format::<12>(format_args!("{} →", setup.modules().count()))),
            )),
            Item::Module(module) => {
                let rank = setup.modules().position(|other| other.0 == module.into());
                draw(Row(
                    self.label(item),
                    Value::Rank(rank.map(|rank| rank as u8 + 1)),
                ));
            }
            Item::Option(index) => {
                let Some(option) = self.option(index) else {
                    return;
                };
                let (value, label) = (
                    setup.option(option.id),
                    format::<96>(format_args!(
                        "{}{}",
                        if of_modules { "· " } else { "" },
                        self.label(item)
                    )),
                );
                let word = match option.ty {
                    TypeId::BOOL => Some(say(if value == 0 { phrase::NO } else { phrase::YES })),
                    ty => self
                        .rules
                        .variants(ty)
                        .nth(value as usize)
                        .map(|label| label.text(self.words)),
                };
                draw(Row(&label, Value::Choice(word.unwrap_or(&number(value)))));
            }
        }
    }
}
