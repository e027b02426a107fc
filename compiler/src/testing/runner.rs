//! Plays one test.

use fuda_core::{Event, Fault, Game, MessageId, RuleId, Rules, Seat, Setup};

use super::values::{Datum, Decoder};
use super::{Expectation, Pattern, Probe, Step, Test};
use crate::Built;
use crate::ir::Type;
use fuda_syntax::diagnostic::Problem;

/// Why a step failed.
pub type Outcome<T = ()> = Result<T, String>;

pub struct Runner<'r> {
    pub built: &'r Built<'r>,
    pub rules: &'r Rules<'r>,
    pub game: Game<'r, Vec<u32>>,
    /// What was said since the last answer.
    pub said: Vec<Datum>,
    pub fault: Option<Fault>,
    /// How many cards the test has added, which do not count against the game's `cards`.
    own_cards: usize,
}

/// A [`Pattern`] with its arguments worked out.
pub struct Wanted(MessageId, Vec<(usize, Datum)>);

impl Wanted {
    pub fn matches(&self, text: &Datum) -> bool {
        let Datum::Text(message, arguments) = text else {
            return false;
        };
        *message == self.0
            && self.1.iter().all(|(index, wanted)| {
                arguments
                    .get(*index)
                    .is_some_and(|actual| wanted.matches(actual))
            })
    }
}

fn new_game<'r>(
    built: &Built,
    rules: &'r Rules<'r>,
    test: &Test,
) -> Result<Game<'r, Vec<u32>>, fuda_core::SetupError> {
    let mut setup = Setup::new(rules);
    setup.clear_rules().set_seed_number(test.seed);
    for &module in &test.choices.modules {
        setup.switch_module(fuda_core::ModuleId(module as u16), true);
    }
    if let Some(seats) = test.choices.seats {
        setup.set_seats(seats)?;
    }
    for &(option, value) in &test.choices.options {
        setup.set_option(&built.program.options[option].key, value)?;
    }
    Game::new(&setup, vec![0; setup.memory_words()])
}

pub fn run<'r>(built: &'r Built<'r>, rules: &'r Rules<'r>, test: &Test) -> Result<(), Problem> {
    let game = new_game(built, rules, test)
        .map_err(|error| Problem::error(test.span, error.to_string()))?;
    let mut runner = Runner {
        built,
        rules,
        game,
        said: Vec::new(),
        fault: None,
        own_cards: 0,
    };
    let opening = test
        .steps
        .iter()
        .take_while(|(step, _)| !matches!(step, Step::Answer { .. }));
    let first_to_play = opening
        .into_iter()
        .position(|(step, _)| matches!(step, Step::Start(_)))
        .map_or(0, |start| start + 1);
    let mut last_cause = test.span;
    for (index, (step, span)) in test.steps.iter().enumerate() {
        let follows_given = matches!(step, Step::Given(_) | Step::Start(_))
            && index > 0
            && matches!(test.steps[index - 1].0, Step::Given(_));
        if index >= first_to_play && !follows_given {
            runner.play_on();
        }
        let expects_fault = matches!(
            step,
            Step::Expect {
                is_negated: false,
                expectation: Expectation::Fault
            }
        );
        if !expects_fault {
            runner
                .check_fault()
                .map_err(|fault| Problem::error(last_cause, fault))?;
        }
        runner
            .step(step)
            .map_err(|failure| Problem::error(*span, failure))?;
        match step {
            _ if expects_fault => return Ok(()),
            Step::Expect { .. } | Step::Let(_) => {}
            _ => last_cause = *span,
        }
    }
    runner.play_on();
    runner
        .check_fault()
        .map_err(|fault| Problem::error(last_cause, fault))
}

impl Runner<'_> {
    /// Runs the game until it asks, ends or faults.
    fn play_on(&mut self) {
        while self.fault.is_none() {
            match self.game.advance(u32::MAX) {
                Ok(fuda_core::Step::Event) => {
                    if let Some(Event::Said(text)) = self.game.all_seeing_view().event() {
                        self.said.push(Datum::text(text));
                    }
                }
                Ok(fuda_core::Step::Paused) => {}
                Ok(fuda_core::Step::Ask(seat)) if self.pass_for(seat) => {}
                Ok(_) => break,
                Err(fault) => self.fault = Some(fault),
            }
        }
    }

    /// Answers a formality of the library's, which a game's tests need not know of.
    fn pass_for(&mut self, seat: Seat) -> bool {
        let Built { program, plan, .. } = self.built;
        let answer = self.game.prompt(seat).and_then(|prompt| {
            let question = prompt.question()?.id().0;
            let mut asks = plan.asks.order.iter().map(|&ask| &program.asks[ask]);
            asks.find(|ask| {
                ask.is_in_library && ask.question.map(|it| plan.messages.of(it)) == Some(question)
            })?;
            prompt.formality().ok()?
        });
        answer.is_some_and(|answer| self.game.answer(seat, &answer).is_ok())
    }

    fn check_fault(&self) -> Outcome {
        if let Some(fault) = &self.fault {
            return Err(fault.to_string());
        }
        let made = self.cards().len().saturating_sub(self.own_cards);
        match usize::from(self.built.program.cards) {
            room if made > room => Err(format!(
                "the rules have made {made} cards, but the game has room for {room} (see `cards N`)"
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn invoke(&mut self, probe: &Probe) -> Outcome<Vec<i32>> {
        let plan = &self.built.plan;
        let mut words = vec![0; plan.widths.of(&probe.ty)];
        let function = RuleId(plan.functions.of(probe.function));
        self.game
            .invoke(function, &[], &mut words)
            .map_err(|fault| fault.to_string())?;
        Ok(words)
    }

    pub(super) fn read(&mut self, probe: &Probe) -> Outcome<Datum> {
        let words = self.invoke(probe)?;
        let mut cards = Vec::new();
        if probe
            .ty
            .holds(|ty| matches!(ty, Type::Card | Type::Cards | Type::Text))
        {
            // An edit would have the open ask put afresh, so the words are read from a copy.
            let all = self.cards();
            self.game.clone().edit(|table| {
                cards.extend(
                    all.into_iter()
                        .filter_map(|card| Some((table.card_word(card.handle).ok()?, card))),
                )
            });
        }
        Ok(Decoder {
            built: self.built,
            rules: self.rules,
            cards,
        }
        .decode(&probe.ty, &words))
    }

    pub(super) fn cards(&self) -> Vec<fuda_core::Card> {
        let view = self.game.all_seeing_view();
        view.places().flat_map(|place| view.cards(place)).collect()
    }

    pub(super) fn seat(&mut self, probe: &Probe) -> Outcome<Seat> {
        Ok(self.read(probe)?.as_word() as Seat)
    }

    pub(super) fn wanted(&mut self, pattern: &Pattern) -> Outcome<Wanted> {
        let arguments = pattern
            .arguments
            .iter()
            .map(|(index, probe)| Ok((*index, self.read(probe)?)))
            .collect::<Outcome<_>>()?;
        Ok(Wanted(
            MessageId(self.built.plan.messages.of(pattern.message)),
            arguments,
        ))
    }

    fn step(&mut self, step: &Step) -> Outcome {
        match step {
            Step::Given(code) => {
                let before = self.cards().len();
                self.invoke(code)?;
                self.own_cards += self.cards().len().saturating_sub(before);
                self.game.ask_afresh();
                Ok(())
            }
            Step::Let(code) => self.invoke(code).map(drop),
            Step::Start(code) => {
                self.game.clear_stack();
                self.said.clear();
                self.invoke(code).map(drop)
            }
            Step::Answer {
                seat,
                answer,
                refused,
            } => {
                let seat = self.seat(seat)?;
                let reason = refused
                    .iter()
                    .flatten()
                    .next()
                    .map(|pattern| self.wanted(pattern))
                    .transpose()?;
                self.answer(seat, answer, refused.is_some(), reason)
            }
            Step::Expect {
                is_negated,
                expectation,
            } => match self.judge(expectation)? {
                (holds, _) if holds != *is_negated => Ok(()),
                (_, facts) => Err(facts),
            },
        }
    }

    pub(super) fn waiting(&self) -> String {
        match self.game.all_seeing_view().waiting() {
            0 => "the game is over".to_owned(),
            seats if seats.count_ones() == 1 => format!("seat {} is asked", seats.trailing_zeros()),
            seats => format!("seats {} are asked", Datum::seats(seats).show(self.rules)),
        }
    }
}
