//! Answers, and why one may be refused.

use fuda_core::{Answer, FaultKind, Prompt, Reason, Refusal, Value, limits};

use crate::FudaStatus::{self, *};
use crate::object::enter;
use crate::pointer::{Out, input, optional_out, out, unused};
use crate::status::{Checked, Done, Report, call, reporting};
use crate::value::Root;
use crate::view::{OpenView, Source, handle_of, watch};
use crate::{FudaError, FudaGame, FudaRng, FudaValue, FudaValueKind, FudaView};

/// The most cards that one answer may name.
pub const FUDA_MAX_ANSWER_CARDS: usize = 128;

const _: () = assert!(FUDA_MAX_ANSWER_CARDS == limits::ANSWER_CARDS);

/// The form of an answer.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaAnswerKind {
    /// No answer.
    None = 0,
    /// The first `count` of `cards`: a pick, an order or a combination.
    Cards = 1,
    /// `number`.
    Number = 2,
    /// `choice`, with `number` if it takes one.
    Choice = 3,
}

/// What a seat says to a prompt. Start from zeros, and fill in what its kind uses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaAnswer {
    /// A `FudaAnswerKind`.
    pub kind: i32,
    /// The `index` of a choice.
    pub choice: i32,
    /// A number.
    pub number: i32,
    /// How many cards it names.
    pub count: i32,
    /// Their handles, in the view of the seat that answers.
    pub cards: [i32; 128],
    /// Zero.
    pub reserved: [i32; 4],
}

impl FudaAnswer {
    /// cbindgen:ignore
    pub(crate) const NONE: Self = Self {
        kind: FudaAnswerKind::None as i32,
        choice: 0,
        number: 0,
        count: 0,
        cards: [0; FUDA_MAX_ANSWER_CARDS],
        reserved: [0; 4],
    };

    pub(crate) fn read(&self) -> Checked<Answer> {
        let is = |kind: FudaAnswerKind| self.kind == kind as i32;
        unused(&self.reserved)?;
        let answer = if is(FudaAnswerKind::Cards) {
            match self.cards.get(..self.count as usize) {
                Some(&[card]) => Some(Answer::Card(handle_of(card))),
                cards => {
                    cards.and_then(|cards| Answer::cards(cards.iter().copied().map(handle_of)))
                }
            }
        } else if is(FudaAnswerKind::Choice) {
            let (index, number) = (self.choice as u32, self.number);
            Some(Answer::Choice { index, number })
        } else {
            is(FudaAnswerKind::Number).then_some(Answer::Number(self.number))
        };
        answer.ok_or(FudaErrorOutOfRange)
    }
}

impl From<&Answer> for FudaAnswer {
    fn from(answer: &Answer) -> Self {
        let (kind, choice, number) = match *answer {
            Answer::Number(number) => (FudaAnswerKind::Number, 0, number),
            Answer::Choice { index, number } => (FudaAnswerKind::Choice, index as i32, number),
            _ => (FudaAnswerKind::Cards, 0, 0),
        };
        let mut made = Self {
            kind: kind as i32,
            choice,
            number,
            count: answer.handles().len() as i32,
            ..Self::NONE
        };
        for (card, handle) in made.cards.iter_mut().zip(answer.handles()) {
            *card = handle.0 as i32;
        }
        made
    }
}

/// What is wrong with an answer.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaReason {
    /// The seat is not being asked.
    NotAsked = 1,
    /// It is not the kind of answer that the prompt takes.
    WrongKind = 2,
    /// A handle is stale, or was never one.
    NoSuchCard = 3,
    /// A card is named twice.
    Repeated = 4,
    /// A card, a choice or a combination is not on offer.
    NotOffered = 5,
    /// It must name from `min` to `max` cards.
    WrongCount = 6,
    /// The number must be from `min` to `max`.
    OutOfRange = 7,
    /// The rules faulted while judging it.
    Fault = 8,
}

pub(crate) fn reason_numbers(reason: Reason) -> (FudaReason, i32, i32) {
    match reason {
        Reason::NotAsked => (FudaReason::NotAsked, 0, 0),
        Reason::WrongKind => (FudaReason::WrongKind, 0, 0),
        Reason::NoSuchCard => (FudaReason::NoSuchCard, 0, 0),
        Reason::Repeated => (FudaReason::Repeated, 0, 0),
        Reason::WrongCount(min, max) => (FudaReason::WrongCount, min, max),
        Reason::OutOfRange(min, max) => (FudaReason::OutOfRange, min, max),
        Reason::Fault(kind) => (FudaReason::Fault, kind as i32, 0),
        _ => (FudaReason::NotOffered, 0, 0),
    }
}

pub(crate) fn reason_from(kind: i32, min: i32, max: i32) -> Option<Reason> {
    let all = [
        Reason::NotAsked,
        Reason::WrongKind,
        Reason::NoSuchCard,
        Reason::Repeated,
        Reason::NotOffered,
        Reason::WrongCount(min, max),
        Reason::OutOfRange(min, max),
        Reason::Fault(FaultKind::from_number(min as u8).unwrap_or(FaultKind::Failed)),
    ];
    all.into_iter()
        .find(|&reason| reason_numbers(reason).0 as i32 == kind)
}

/// Why an answer was refused.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaRefusal {
    /// What to tell the player. It is the game's own message if there is one. Otherwise its key is
    /// "", and `fuda_value_text` gives the engine's phrase for it.
    pub text: FudaValue,
    /// What is wrong.
    pub reason: FudaReason,
    /// See the reason.
    pub min: i32,
    /// See the reason.
    pub max: i32,
    /// Zero.
    pub reserved: [i32; 3],
}

impl OpenView {
    #[cold]
    pub(crate) fn refuse(&self, refusal: &Refusal, out: Option<Out<FudaRefusal>>) -> Done {
        let (reason, min, max) = reason_numbers(refusal.reason());
        let engine_words = || FudaValue {
            kind: FudaValueKind::Text,
            number: crate::FUDA_NONE,
            ..self.show(Value::None, Root::Refusal(refusal.reason()))
        };
        if let Some(out) = out {
            let text = refusal.text(self.view());
            out.put(FudaRefusal {
                text: text.map_or_else(engine_words, |text| self.show_text(text)),
                reason,
                min,
                max,
                reserved: [0; 3],
            })?;
        }
        Err(match reason {
            FudaReason::NotAsked => FudaErrorOutOfTurn,
            _ => FudaErrorRefused,
        })
    }
}

/// Answers a seat's prompt. An answer that is not legal changes nothing: it gives
/// `FUDA_ERROR_REFUSED`, or `FUDA_ERROR_OUT_OF_TURN` if the seat is not being asked, and in both
/// cases fills `refusal`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_answer(
    game: *mut FudaGame,
    seat: i32,
    answer: *const FudaAnswer,
    refusal: *mut FudaRefusal,
) -> FudaStatus {
    call(|| {
        let (mut held, answer, out) =
            unsafe { (enter(game)?, input(answer)?.read()?, optional_out(refusal)?) };
        let asked = held.seat(seat)?;
        let given = held.try_change(|game| game.answer(asked, &answer));
        given.or_else(|refusal| {
            let (source, origin) = (Source::Game(held), FudaView::of_game(game, seat));
            OpenView { source, origin }.refuse(&refusal, out)
        })
    })
}

/// Judges an answer as `fuda_game_answer` would, without giving it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_check(
    view: *const FudaView,
    answer: *const FudaAnswer,
    refusal: *mut FudaRefusal,
) -> FudaStatus {
    call(|| {
        let (open, answer, out) =
            unsafe { (watch(view)?, input(answer)?.read()?, optional_out(refusal)?) };
        let prompt = open.view().prompt().ok_or(Reason::NotAsked.into());
        let judged = prompt.and_then(|prompt| prompt.check(&answer));
        judged.or_else(|refusal| open.refuse(&refusal, out))
    })
}

unsafe fn translate(
    view: *const FudaView,
    answer: *const FudaAnswer,
    translated: *mut FudaAnswer,
    rename: fn(&Prompt<'_>, &Answer) -> Option<Answer>,
) -> FudaStatus {
    call(|| {
        let (open, answer, out) =
            unsafe { (watch(view)?, input(answer)?.read()?, out(translated)?) };
        let renamed = rename(&open.prompt()?, &answer);
        out.put((&renamed.ok_or(FudaErrorStale)?).into())
    })
}

/// The answer by which the view's seat takes what `answer` names by all-seeing handles, even in a
/// hidden hand. A handle that is no card's is `FUDA_ERROR_STALE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_from_all_seeing(
    view: *const FudaView,
    answer: *const FudaAnswer,
    translated: *mut FudaAnswer,
) -> FudaStatus {
    unsafe { translate(view, answer, translated, |it, to| it.from_all_seeing(to)) }
}

/// The reverse of `fuda_prompt_from_all_seeing`. It shows what a blind pick takes, so keep its
/// result from the players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_prompt_to_all_seeing(
    view: *const FudaView,
    answer: *const FudaAnswer,
    translated: *mut FudaAnswer,
) -> FudaStatus {
    unsafe { translate(view, answer, translated, |it, to| it.to_all_seeing(to)) }
}

/// Gives the answer that `fuda_prompt_sample` would, faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_answer_randomly(
    game: *mut FudaGame,
    seat: i32,
    rng: *mut FudaRng,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, mut rng) = unsafe { (enter(game)?, enter(rng)?) };
        let seat = held.seat(seat)?;
        let answered = held.try_change(|game| game.answer_randomly(seat, &mut *rng));
        if answered.is_err() && held.game().prompt(seat).is_none() {
            return Err(FudaErrorOutOfTurn);
        }
        report.on(answered)
    };
    unsafe { reporting(error, work) }
}

/// Plays on at random with no events, until the game ends or `limit` answers have been given.
/// `given` gets how many were, and may be null. This is the fastest way to simulate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_play_randomly(
    game: *mut FudaGame,
    rng: *mut FudaRng,
    limit: u64,
    given: *mut u64,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, mut rng, out) = unsafe { (enter(game)?, enter(rng)?, optional_out(given)?) };
        let given = report.on(held.change().play_randomly(&mut *rng, limit))?;
        out.map_or(Ok(()), |out| out.put(given))
    };
    unsafe { reporting(error, work) }
}
