//! How a body asks a seat, and hears the answer.

use core::ffi::c_char;

use fuda_core::{MessageId, Next, Question};

use crate::FudaStatus::{self, *};
use crate::body::BodyContext;
use crate::object::enter;
use crate::pointer::{array, input, narrow, optional_string, out, string, unused};
use crate::status::{Checked, call};
use crate::{FudaAnswer, FudaHandle, FudaPromptKind, FudaTable};

/// What a body asks. Start from zeros, and fill in what its kind uses. Its messages are keys, and
/// take no arguments.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaQuestion {
    /// The handles of the cards to pick from, or of up to 23 to put in order.
    pub cards: *const FudaHandle,
    /// The messages of up to 24 choices.
    pub choices: *const *const c_char,
    /// The message that words the question, or null.
    pub saying: *const c_char,
    /// The message that refuses a wrong card or number, or null.
    pub refusing: *const c_char,
    /// The key of a pure function of the seat and the wrong card or number, which may refuse it
    /// with another message; or null.
    pub reason: *const c_char,
    /// How many cards or choices there are.
    pub count: usize,
    /// A `FudaPromptKind`, other than a combination.
    pub kind: i32,
    /// Who is asked.
    pub seat: i32,
    /// The fewest cards, or the lowest number.
    pub min: i32,
    /// The most cards, or the highest number.
    pub max: i32,
    /// It comes back with the answer, to say where the body had got to.
    pub tag: u32,
    /// Zero.
    pub reserved: [i32; 5],
}

impl BodyContext {
    /// A message that takes no arguments.
    fn plain_message(&self, key: &str) -> Checked<MessageId> {
        let id = self.message(key)?;
        let plain = self.rules().message(id).filter(|it| it.words == 0);
        plain.map(|_| id).ok_or(FudaErrorOutOfRange)
    }
}

impl FudaQuestion {
    unsafe fn form(&self, context: &mut BodyContext) -> Checked<Question> {
        let is = |kind: FudaPromptKind| self.kind == kind as i32;
        unused(&self.reserved)?;
        let seat = context.seat(self.seat)?;
        if is(FudaPromptKind::Number) {
            return Ok(Question::number(seat, self.min, self.max));
        }
        if is(FudaPromptKind::Choice) {
            let mut choices = heapless::Vec::<_, 24>::new();
            for &key in unsafe { array(self.choices, self.count)? } {
                let message = context.plain_message(unsafe { string(key)? })?;
                choices.push(message).map_err(|_| FudaErrorOutOfRange)?;
            }
            return context.act(|_| Question::choice(seat, &choices));
        }
        if !is(FudaPromptKind::Cards) && !is(FudaPromptKind::Order) {
            return Err(FudaErrorOutOfRange);
        }
        let cards = context.set_of(unsafe { array(self.cards, self.count)? })?;
        Ok(match (self.min, self.max) {
            _ if is(FudaPromptKind::Order) && cards.len() > 23 => return Err(FudaErrorOutOfRange),
            _ if is(FudaPromptKind::Order) => Question::order(seat, cards),
            (1, 1) => Question::card(seat, cards),
            (min, max) => Question::cards(seat, narrow(min)?, narrow(max)?, cards),
        })
    }
}

/// Asks a seat, once the body has returned. A body cannot wait, so it is called again from its
/// start when the answer is in: see `fuda_table_answer`. A question that has no legal answer stops the
/// game with a fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_ask(
    table: *mut FudaTable,
    question: *const FudaQuestion,
) -> FudaStatus {
    call(|| {
        let (mut context, given) = unsafe { (enter(table)?, input(question)?) };
        let mut question = unsafe { given.form(&mut context)? }.tag(given.tag);
        if let Some(key) = unsafe { optional_string(given.saying)? } {
            question = question.saying(context.plain_message(key)?);
        }
        if let Some(key) = unsafe { optional_string(given.refusing)? } {
            question = question.refusing(context.plain_message(key)?);
        }
        if let Some(key) = unsafe { optional_string(given.reason)? } {
            question = question.reason(
                context
                    .rules()
                    .find_function(key)
                    .ok_or(FudaErrorNotFound)?,
            );
        }
        context.next = Next::Ask(question);
        Ok(())
    })
}

/// The answer to the body's question, and that question's tag. On the body's first call, the
/// answer's kind is `FUDA_ANSWER_NONE` and the tag is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_answer(
    table: *const FudaTable,
    tag: *mut u32,
    answer: *mut FudaAnswer,
) -> FudaStatus {
    call(|| {
        let (context, tag, answer) = unsafe { (enter(table)?, out(tag)?, out(answer)?) };
        let given = context.table().answer();
        tag.put(given.as_ref().map_or(0, |&(tag, _)| tag))?;
        answer.put(given.map_or(FudaAnswer::NONE, |(_, answer)| (&answer).into()))
    })
}

/// In a body that is a question's `reason`: refuses the answer with the message of this key, which
/// takes no arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_refuse(
    table: *mut FudaTable,
    message: *const c_char,
) -> FudaStatus {
    call(|| {
        let (mut context, key) = unsafe { (enter(table)?, string(message)?) };
        context.next = Next::Refuse(context.plain_message(key)?);
        Ok(())
    })
}
