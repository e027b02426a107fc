//! What a seat is asked, and the legal answers.

use core::ops::ControlFlow;

use fuda_core::{Prompt, PromptKind, Text, Value};

use crate::FudaStatus::{self, *};
use crate::object::enter;
use crate::pointer::{list, out};
use crate::status::{Checked, Report, call, reporting};
use crate::value::Root;
use crate::view::{OpenView, watch};
use crate::{FudaAnswer, FudaCard, FudaError, FudaRng, FudaValue, FudaView};

/// The form of a prompt.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaPromptKind {
    /// From `min` to `max` of `fuda_prompt_cards`.
    Cards = 1,
    /// A number from `min` to `max`.
    Number = 2,
    /// All of `fuda_prompt_cards`, in an order.
    Order = 3,
    /// One of `fuda_prompt_choices`.
    Choice = 4,
    /// The same, but a choice whose first argument is a set of cards can be answered by those.
    Combination = 5,
}

/// A question to one seat.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaPrompt {
    /// The question, or `FUDA_VALUE_NONE` if the game does not word it.
    pub question: FudaValue,
    /// Its form.
    pub kind: FudaPromptKind,
    /// Who is asked.
    pub seat: i32,
    /// The fewest cards, or the lowest number.
    pub min: i32,
    /// The most cards, or the highest number.
    pub max: i32,
    /// Whether its only answer is a pass or the like, and the seat is asked only so that the others
    /// cannot tell. Give that answer for it (`fuda_prompt_nth`), unless another person could tell.
    pub is_formality: i32,
    /// Zero.
    pub reserved: [i32; 3],
}

/// One thing that a prompt offers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaChoice {
    /// What it is: a message.
    pub text: FudaValue,
    /// Its position among the choices, by which an answer names it.
    pub index: i32,
    /// Whether a number goes with it, as with a raise.
    pub has_number: i32,
    /// The lowest such number.
    pub min: i32,
    /// The highest such number.
    pub max: i32,
    /// Zero.
    pub reserved: [i32; 2],
}

impl OpenView {
    pub(crate) fn prompt(&self) -> Checked<Prompt<'_>> {
        self.view().prompt().ok_or(FudaErrorOutOfTurn)
    }

    pub(crate) fn show_text(&self, text: Text<'_>) -> FudaValue {
        self.show(Value::Text(text), Root::Message(text.id(), text.words()))
    }
}

/// What the view's seat is being asked. If it is not, this and all the `fuda_prompt_` functions
/// give `FUDA_ERROR_OUT_OF_TURN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_prompt(
    view: *const FudaView,
    prompt: *mut FudaPrompt,
) -> FudaStatus {
    call(|| {
        let (open, out) = unsafe { (watch(view)?, out(prompt)?) };
        let prompt = open.prompt()?;
        let (kind, min, max) = match prompt.kind() {
            PromptKind::Cards { min, max, .. } => (FudaPromptKind::Cards, min as i32, max as i32),
            PromptKind::Number { min, max, .. } => (FudaPromptKind::Number, min, max),
            PromptKind::Order(all) => (FudaPromptKind::Order, all.len() as i32, all.len() as i32),
            PromptKind::Combination => (FudaPromptKind::Combination, 0, 0),
            _ => (FudaPromptKind::Choice, 0, 0),
        };
        out.put(FudaPrompt {
            question: open.read(Root::Question)?,
            kind,
            seat: prompt.seat().into(),
            min,
            max,
            is_formality: matches!(prompt.formality(), Ok(Some(_))).into(),
            reserved: [0; 3],
        })
    })
}

/// Lists the cards to pick from or to put in order. Other kinds of prompt have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_cards(
    view: *const FudaView,
    cards: *mut FudaCard,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, list) = unsafe { (watch(view)?, list(cards, capacity, count)?) };
        match open.prompt()?.kind() {
            PromptKind::Cards { from, .. } | PromptKind::Order(from) => {
                list.fill(from.map(FudaCard::from))
            }
            _ => list.finish(),
        }
    })
}

/// Lists the choices from position `first` on. Other kinds of prompt have none. A hand can have
/// thousands, so a short buffer can page through them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_choices(
    view: *const FudaView,
    first: usize,
    choices: *mut FudaChoice,
    capacity: usize,
    count: *mut usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (open, mut list) = unsafe { (watch(view)?, list(choices, capacity, count)?) };
        report.on(open.prompt()?.choices(|choice| {
            let (min, max) = choice.numbers.unwrap_or_default();
            if choice.index as usize >= first {
                list.push(|| FudaChoice {
                    text: open.show_text(choice.text),
                    index: choice.index as i32,
                    has_number: choice.numbers.is_some().into(),
                    min,
                    max,
                    reserved: [0; 2],
                });
            }
            ControlFlow::Continue(())
        }))?;
        list.finish()
    };
    unsafe { reporting(error, work) }
}

/// How many legal answers there are, or `UINT64_MAX` if more. Each number of a choice counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_count(
    view: *const FudaView,
    count: *mut u64,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (open, count) = unsafe { (watch(view)?, out(count)?) };
        count.put(report.on(open.prompt()?.count())?)
    };
    unsafe { reporting(error, work) }
}

/// The legal answer at `index`, which is below `fuda_prompt_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_nth(
    view: *const FudaView,
    index: u64,
    answer: *mut FudaAnswer,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (open, answer) = unsafe { (watch(view)?, out(answer)?) };
        let found = report.on(open.prompt()?.nth(index))?;
        answer.put((&found.ok_or(FudaErrorOutOfRange)?).into())
    };
    unsafe { reporting(error, work) }
}

/// A random legal answer: any choice and then any of its numbers, or any count of cards and then
/// any cards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_sample(
    view: *const FudaView,
    rng: *mut FudaRng,
    answer: *mut FudaAnswer,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (open, mut rng, answer) = unsafe { (watch(view)?, enter(rng)?, out(answer)?) };
        answer.put((&report.on(open.prompt()?.sample(&mut *rng))?).into())
    };
    unsafe { reporting(error, work) }
}
