//! Rule cards and functions whose bodies the host supplies.
//!
//! A pack declares such a body by name and has no code for it. When the machine reaches one it stops,
//! and the [`Host`] runs the body on a [`Table`], which is the whole game, open to change.
//!
//! A body runs on the processor's stack, which no save could hold, so it cannot wait for an answer as
//! bytecode does. It returns a [`Question`] with a *tag* instead. The ask is put in the block like any
//! other, and once it is answered the body is called again from its start, with the tag and the answer.

pub(crate) mod table;

use crate::pack::format::{ABSENT, AskRecord, copy, function_flags, span};
use crate::pack::verify_code::HOST_ASK_WORDS;
use crate::pack::{AskKind, Op};
use crate::state::{header, phase};
use crate::vm::driver::frames;
use crate::vm::{Machine, Trap};
use crate::{CardSet, FaultKind, MessageId, RuleId, Seat, Table};

/// The bodies of a pack's `host rule`s and `host fn`s. An array of names and [`Body`]s is one.
///
/// A body cannot suspend. To ask, it returns [`Next::Ask`], and is called again when the answer
/// is in. It must keep its state and draw its randomness in the game, or saves and records will
/// not hold them.
pub trait Host: Sync {
    /// Whether it has a body of this name.
    fn supplies(&self, name: &str) -> bool;

    /// Runs the body of this name.
    fn run(&self, name: &str, table: &mut Table<'_>) -> Result<Next, FaultKind>;
}

/// A host's body as a plain function.
pub type Body = fn(&mut Table<'_>) -> Result<Next, FaultKind>;

impl<const N: usize> Host for [(&str, Body); N] {
    fn supplies(&self, name: &str) -> bool {
        self.iter().any(|(own, _)| *own == name)
    }

    fn run(&self, name: &str, table: &mut Table<'_>) -> Result<Next, FaultKind> {
        self.iter()
            .find(|(own, _)| *own == name)
            .ok_or(FaultKind::NoSuchRule)?
            .1(table)
    }
}

/// What a host's body wants to happen next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Next {
    /// It has finished.
    Done,
    /// Ask a seat, then call it again: see [`Table::answer`]. A body that has finished the game
    /// asks nobody.
    Ask(Question),
    /// As the [reason](Question::reason) of a question: refuse with this message.
    Refuse(MessageId),
}

/// What a host's rule card asks.
#[derive(Clone, Debug)]
pub struct Question {
    seat: Seat,
    tag: u32,
    kind: AskKind,
    range: [i32; 2],
    cards: CardSet,
    choices: heapless::Vec<u16, HOST_ASK_WORDS>,
    text: Option<MessageId>,
    refusal: Option<MessageId>,
    reason: Option<RuleId>,
}

impl Question {
    fn new(seat: Seat, kind: AskKind, range: [i32; 2], cards: CardSet) -> Self {
        Self {
            seat,
            tag: 0,
            kind,
            range,
            cards,
            choices: heapless::Vec::new(),
            text: None,
            refusal: None,
            reason: None,
        }
    }

    /// One of these cards.
    pub fn card(seat: Seat, from: CardSet) -> Self {
        Self::new(seat, AskKind::Card, [0; 2], from)
    }

    /// From `min` to `max` of these cards.
    pub fn cards(seat: Seat, min: u8, max: u8, from: CardSet) -> Self {
        Self::new(seat, AskKind::Cards, [min.into(), max.into()], from)
    }

    /// An order of these cards, which may be up to 23.
    pub fn order(seat: Seat, of: CardSet) -> Self {
        Self::new(seat, AskKind::Order, [0; 2], of)
    }

    /// A number from `min` to `max`.
    pub fn number(seat: Seat, min: i32, max: i32) -> Self {
        Self::new(seat, AskKind::Number, [min, max], CardSet::default())
    }

    /// One of up to 24 messages that have no arguments.
    pub fn choice(seat: Seat, choices: &[MessageId]) -> Result<Self, FaultKind> {
        let mut question = Self::new(seat, AskKind::Choice, [0; 2], CardSet::default());
        choices
            .iter()
            .try_for_each(|id| question.choices.push(id.0))
            .map_err(|_| FaultKind::Full)?;
        Ok(question)
    }

    /// Sets the tag that comes back with the answer, to say where the card had got to.
    #[must_use]
    pub fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Words the question with a message that has no arguments.
    #[must_use]
    pub fn saying(self, message: MessageId) -> Self {
        Self {
            text: Some(message),
            ..self
        }
    }

    /// Sets the message, with no arguments, that refuses a wrong card or number.
    #[must_use]
    pub fn refusing(self, message: MessageId) -> Self {
        Self {
            refusal: Some(message),
            ..self
        }
    }

    /// Names a pure function of the seat and the wrong card or number, which may refuse it with
    /// another message.
    #[must_use]
    pub fn reason(self, function: RuleId) -> Self {
        Self {
            reason: Some(function),
            ..self
        }
    }
}

/// How a call of the host ended.
pub(crate) enum Hosted {
    Done,
    Asked,
    Refused(u16),
}

impl Machine<'_> {
    /// Carries out the `Host` instruction at `pc`.
    #[inline(never)]
    pub(crate) fn call_host(&mut self, resumed: bool) -> Result<Hosted, Trap> {
        if !cfg!(feature = "hosts") {
            return Err(FaultKind::NoSuchRule.into());
        }
        let (rules, pc) = (self.block.rules, self.cpu.pc);
        let function = rules.function_at(pc);
        let is_host = rules
            .tables
            .code
            .get(pc)
            .is_some_and(|code| code[0] == Op::Host as u8);
        let host = rules
            .host
            .filter(|_| is_host)
            .ok_or(FaultKind::NoSuchRule)?;
        let machine = Machine {
            block: self.block.reborrow(),
            stack: self.stack,
            cpu: self.cpu,
            interrupted: (self.interrupted.as_mut()).map(|(stack, cpu)| (&mut **stack, *cpu)),
        };
        let mut table = Table::inside(machine, function, resumed);
        let next = host.run(
            rules.label(rules.tables.function(function).name()).key(),
            &mut table,
        );
        let (may_act, owes_result) = (table.may_act(), table.owes_result());
        self.cpu = table.into_machine().cpu;
        self.cpu.fuel -= 1;
        if resumed {
            self.block.close_asks();
        }
        let hosted = next.map_err(Trap::from).and_then(|next| match next {
            Next::Done if owes_result => Err(FaultKind::Missing.into()),
            Next::Done => Ok(Hosted::Done),
            Next::Refuse(message) => Ok(Hosted::Refused(message.0)),
            Next::Ask(_) if self.block.word(header::PHASE) == phase::OVER => Ok(Hosted::Done),
            Next::Ask(question) => may_act
                .map_err(Trap::from)
                .and_then(|()| self.put_question(&question)),
        });
        self.cpu.pc += usize::from(matches!(hosted, Ok(Hosted::Done)));
        // A body has no line, and a fault names only rule cards, so a function's lies at its call.
        let is_rule = rules.tables.function(function).flags() & function_flags::RULE != 0;
        hosted.map_err(|trap| {
            let call = frames(rules, self.stack, self.cpu)
                .nth(1)
                .filter(|_| !is_rule);
            trap.at(call.map_or(pc, |(call, _)| call))
        })
    }

    fn put_question(&mut self, question: &Question) -> Result<Hosted, Trap> {
        let (rules, set_words) = (self.block.rules, self.block.layout.set_words);
        let mut words = [0; HOST_ASK_WORDS];
        copy(&mut words, &question.range);
        let answer_words = match question.kind {
            AskKind::Cards => {
                copy(&mut words[2..], &question.cards.0);
                set_words
            }
            AskKind::Card | AskKind::Order => {
                copy(&mut words, &question.cards.0);
                HOST_ASK_WORDS
            }
            _ => 2,
        };
        for (word, &message) in words.iter_mut().zip(&question.choices) {
            if usize::from(message) >= rules.tables.messages.len()
                || rules.tables.message(message).words() != 0
            {
                return Err(FaultKind::NotAllowed.into());
            }
            *word = message.into();
        }
        let [text, refusal] =
            [question.text, question.refusal].map(|id| id.map_or(ABSENT, |id| id.0));
        let (captures, reason) = (
            question.choices.len(),
            question.reason.map_or(ABSENT, |id| id.0),
        );
        let record = AskRecord::encode(
            question.kind as u8,
            0,
            captures as u8,
            answer_words as u8,
            text,
            ABSENT,
            reason,
            refusal,
        );
        if !rules.valid_ask(AskRecord(&record)) || rules.tables.message(text).words() != 0 {
            return Err(FaultKind::NotAllowed.into());
        }
        let seat = self.block.read().seat(question.seat.into())?;
        self.block.close_asks();
        self.block.open(
            seat,
            AskRecord(&record),
            span(&words, 0, question.kind.head_words(set_words) + captures),
        )?;
        self.block.set(header::TAG, question.tag as i32);
        Ok(Hosted::Asked)
    }
}
