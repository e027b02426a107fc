//! Plays one test.

use fuda_core::{Event, Fault, Game, Language, MessageId, PRINTED, RuleId, Rules, Seat, Setup};

use super::stale::LateGiven;
use super::values::{Datum, Decoder};
use super::{Expectation, Pattern, Printed, Probe, Step, Test};
use crate::Built;
use crate::ir::Type;
use fuda_syntax::diagnostic::Problem;

/// Why a step failed.
pub type Outcome<T = ()> = Result<T, String>;

pub struct Runner<'b, 'r> {
    pub built: &'b Built<'b>,
    pub rules: &'r Rules<'r>,
    pub game: Game<'r, Vec<u32>>,
    /// What was said since the last answer.
    pub said: Vec<Datum>,
    pub fault: Option<Fault>,
    /// How many cards the test has added, which do not count against the game's `cards`.
    own_cards: usize,
    printed: Vec<String>,
    late_givens: Vec<LateGiven>,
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

/// How a test went.
#[derive(Default)]
pub struct Run<'r> {
    /// As the test left it, unless it could not be set up.
    pub game: Option<Game<'r, Vec<u32>>>,
    pub failure: Option<Problem>,
    pub printed: Vec<String>,
    pub late_givens: Vec<LateGiven>,
}

impl Run<'_> {
    pub fn has_faulted(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.backtrace().is_some())
    }
}

pub fn run<'r>(built: &Built, rules: &'r Rules<'r>, test: &Test) -> Run<'r> {
    let mut runner = match new_game(built, rules, test) {
        Ok(game) => Runner::new(built, game),
        Err(error) => {
            return Run {
                failure: Some(Problem::error(test.span, error.to_string())),
                ..Run::default()
            };
        }
    };
    Run {
        failure: runner.play(test).err(),
        game: Some(runner.game),
        printed: runner.printed,
        late_givens: runner.late_givens,
    }
}

/// The lines of a `print` step, in a game that no test has played.
pub fn print(built: &Built, game: Game<Vec<u32>>, values: &[Printed]) -> Outcome<Vec<String>> {
    let mut runner = Runner::new(built, game);
    runner.print(values).map(|()| runner.printed)
}

impl<'b, 'r> Runner<'b, 'r> {
    fn new(built: &'b Built<'b>, game: Game<'r, Vec<u32>>) -> Self {
        Self {
            built,
            rules: game.rules(),
            game,
            said: Vec::new(),
            fault: None,
            own_cards: 0,
            printed: Vec::new(),
            late_givens: Vec::new(),
        }
    }

    fn play(&mut self, test: &Test) -> Result<(), Problem> {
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
                self.play_on();
            }
            let expects_fault = matches!(
                step,
                Step::Expect {
                    is_negated: false,
                    expectation: Expectation::Fault
                }
            );
            if !expects_fault {
                self.check_fault()
                    .map_err(|fault| Problem::error(last_cause, fault))?;
            }
            self.step(step)
                .map_err(|failure| Problem::error(*span, failure))?;
            match step {
                _ if expects_fault => return Ok(()),
                Step::Expect { .. } | Step::Let(_) | Step::Print(_) => {}
                _ => last_cause = *span,
            }
        }
        self.play_on();
        self.check_fault()
            .map_err(|fault| Problem::error(last_cause, fault))
    }

    /// Runs the game until it asks, ends or faults.
    fn play_on(&mut self) {
        while self.fault.is_none() {
            match self.game.advance(u32::MAX) {
                Ok(fuda_core::Step::Event) => match self.game.all_seeing_view().event() {
                    Some(Event::Said(text)) if text.key().starts_with(PRINTED) => {
                        self.printed.push(text.display(Language(0)).to_string());
                    }
                    Some(Event::Said(text)) => self.said.push(Datum::text(text)),
                    _ => {}
                },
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
            let backtrace = self.game.backtrace().map(|it| it.to_string());
            return Err(format!("{fault}{}", backtrace.unwrap_or_default()));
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

    fn print(&mut self, values: &[Printed]) -> Outcome {
        for (lead, value) in values {
            let value = value.as_ref().map(|it| self.read(it)).transpose()?;
            let value = value.map(|it| it.show(self.rules));
            self.printed
                .push(format!("{lead}{}", value.unwrap_or_default()));
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Outcome {
        match step {
            Step::Given(code) => {
                let is_asking = self.game.all_seeing_view().waiting() != 0;
                if let Some((file, line)) = self.game.line().filter(|_| is_asking) {
                    self.late_givens.push(LateGiven {
                        function: code.function,
                        ask: (file.to_owned(), line as usize),
                    });
                }
                let before = self.cards().len();
                self.invoke(code)?;
                self.own_cards += self.cards().len().saturating_sub(before);
                self.game.ask_afresh();
                Ok(())
            }
            Step::Let(code) => self.invoke(code).map(drop),
            Step::Print(values) => self.print(values),
            Step::Start(code) => {
                self.late_givens.clear();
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
