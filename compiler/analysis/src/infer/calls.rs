//! Calls: choosing among the functions of one name, and passing them their arguments.

use fuda_syntax::ast::{self, Body, Passing};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::{Given, Passed, assign_slots, is_cut_short, item_and_body};
use super::members::is_owner;
use super::scope::Generics;
use crate::names::{Declared, Routine};
use crate::passes::purity::TEST_OF_CARDS;
use crate::report::{Checked, Reported};
use crate::tree::{Expr, Kind, Make, Mutability, Type};

/// What a parameter that fits many types costs, so that one that fits exactly wins.
const OPEN_COST: u32 = 2;

pub struct Candidate<'a> {
    pub routine: usize,
    pub syntax: &'a ast::Function,
    slots: Vec<usize>,
    generics: Generics<'a>,
    cost: u32,
    /// Whether it is the library's and the call is the game's.
    is_foreign: bool,
}

impl<'a> Candidate<'a> {
    fn parameter(&self, argument: usize) -> &'a ast::Parameter {
        &self.syntax.parameters[self.slots[argument]]
    }
}

impl<'a> Typer<'_, 'a> {
    /// Calls a function of the library on the compiler's own behalf.
    pub fn call_library(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = Expr>,
        span: Span,
    ) -> Checked {
        let mut routines = self.names.overloads.get(name).cloned().unwrap_or_default();
        routines.retain(|&routine| {
            self.names
                .in_library(self.names.routines[routine].syntax.name.span)
        });
        let given = arguments.into_iter().map(Given::Checked).collect();
        self.call_one_of(
            name,
            Span {
                end: span.start,
                ..span
            },
            &routines,
            given,
            span,
        )
    }

    /// Calls the best of `routines`, whose `name` is written `at`.
    pub(super) fn call_one_of(
        &mut self,
        name: &str,
        at: Span,
        routines: &[usize],
        given: Vec<Given<'a>>,
        span: Span,
    ) -> Checked {
        let (chosen, arguments) = self.best_fit(name, at, routines, given, span)?;
        self.call_chosen(chosen, arguments, None, span)
    }

    /// Calls `chosen`; or for a step, the `test` of it, with this value for `explaining`.
    pub(super) fn call_chosen(
        &mut self,
        chosen: Candidate<'a>,
        arguments: Vec<Passed>,
        test: Option<(usize, Expr)>,
        span: Span,
    ) -> Checked {
        let written = chosen.slots.iter().zip(&arguments);
        let eager = written.filter(|(_, passed)| passed.it.is_none());
        self.note_argument_order(&Vec::from_iter(
            eager.map(|(&slot, passed)| (slot, &passed.value)),
        ));
        if self.names.in_library(chosen.syntax.name.span) && !self.names.in_library(span) {
            self.check_library_call(&chosen.syntax.name.text, &arguments, span)?;
        }
        let (mut arguments, mut statements) = (self.complete(&chosen, arguments)?, Vec::new());
        let mut written = Vec::from_iter(arguments.iter_mut().enumerate());
        written.retain(|(slot, passed)| {
            let is_shared = matches!(chosen.syntax.parameters[*slot].passing, Passing::Variable);
            chosen.slots.contains(slot) && passed.it.is_none() && !is_shared
        });
        written.sort_by_key(|(slot, _)| chosen.slots.iter().position(|taken| taken == slot));
        let written = written
            .into_iter()
            .map(|(slot, passed)| (slot, &mut passed.value));
        self.keep_written_order(written.collect(), &mut statements);
        let mut chosen = chosen;
        if let Some((routine, value)) = test {
            chosen.routine = routine;
            arguments.push(Passed { value, it: None });
        }
        Ok(span.block(statements, self.call(chosen, arguments, span)?))
    }

    /// Adds `value` to the arguments, if `chosen` has a parameter `name` for it that is left out.
    pub(super) fn supply(
        &mut self,
        chosen: &mut Candidate<'a>,
        arguments: &mut Vec<Passed>,
        name: &str,
        value: Expr,
    ) -> Checked<()> {
        let mut parameters = chosen.syntax.parameters.iter();
        let slot = parameters.position(|parameter| parameter.field.name.text == name);
        if let Some(slot) = slot.filter(|slot| !chosen.slots.contains(slot)) {
            chosen.slots.push(slot);
            match self.fit(chosen, arguments.len(), &value)? {
                Ok(_) => arguments.push(Passed { value, it: None }),
                Err(_) => _ = chosen.slots.pop(),
            }
        }
        Ok(())
    }

    /// The one of `routines` that fits best, and the arguments as they are written.
    pub(super) fn best_fit(
        &mut self,
        name: &str,
        at: Span,
        routines: &[usize],
        given: Vec<Given<'a>>,
        span: Span,
    ) -> Checked<(Candidate<'a>, Vec<Passed>)> {
        self.refer_to_any(at, routines);
        let mut candidates = self.candidates(name, routines, &given, span)?;
        let written = Vec::from_iter(given.iter().filter_map(Given::written));
        let mut arguments = Vec::new();
        for (index, argument) in given.into_iter().enumerate() {
            let passed = self.argument(&mut candidates, index, argument)?;
            let (mut fitting, mut wanted) = (Vec::new(), Vec::new());
            for mut candidate in candidates {
                match self.fit(&mut candidate, index, &passed.value)? {
                    Ok(cost) => fitting.push(Candidate {
                        cost: candidate.cost + cost,
                        ..candidate
                    }),
                    Err(ty) => wanted.push(ty),
                }
            }
            if fitting.is_empty() {
                return Err(self.misfit(name, routines, &passed.value, &wanted));
            }
            fitting.sort_by_key(|candidate| (candidate.cost, candidate.is_foreign));
            candidates = fitting;
            arguments.push(passed);
        }
        let chosen = candidates.swap_remove(0);
        self.refer_to_routine(at, chosen.routine);
        self.refer_to_fields(written, chosen.syntax.parameters.iter().map(|it| &it.field));
        Ok((chosen, arguments))
    }

    fn candidates(
        &mut self,
        name: &str,
        routines: &[usize],
        given: &[Given],
        span: Span,
    ) -> Checked<Vec<Candidate<'a>>> {
        let (mut candidates, mut refusal) = (Vec::new(), None);
        let last = given.last().and_then(Given::written);
        let mut is_broken = last.is_some_and(|last| is_cut_short(std::slice::from_ref(last)));
        for &routine in routines {
            let syntax = self.names.routines[routine].syntax;
            if self.has_broken_heading(syntax) {
                return Err(Reported);
            }
            is_broken |= syntax
                .parameters
                .last()
                .is_some_and(|last| last.field.name.is_missing());
            let slots: Vec<_> = syntax
                .parameters
                .iter()
                .map(|ast::Parameter { field, .. }| {
                    (field.name.text.as_str(), field.value.is_some())
                })
                .collect();
            let is_foreign = self.names.in_library(syntax.name.span) != self.names.in_library(span);
            match assign_slots(name, &slots, given, span) {
                Ok(slots) => candidates.push(Candidate {
                    routine,
                    syntax,
                    slots,
                    generics: Vec::new(),
                    cost: 0,
                    is_foreign,
                }),
                Err(problem) => refusal = refusal.or(Some(problem)),
            }
        }
        candidates.sort_by_key(|candidate| candidate.is_foreign);
        match refusal.filter(|_| candidates.is_empty()) {
            Some(_) if is_broken => Err(Reported),
            Some(problem) if problem.help.is_some() => self.fail(problem),
            Some(problem) if routines.len() == 1 => self.fail(problem.help(self.forms(routines))),
            Some(_) => self.fail(
                Problem::error(span, format!("no `{name}` takes these arguments"))
                    .help(self.forms(routines)),
            ),
            None if candidates.is_empty() => {
                self.error(span, format!("there is no function `{name}`"))
            }
            None => Ok(candidates),
        }
    }

    /// Whether a syntax error hides what `function` takes or gives.
    fn has_broken_heading(&self, function: &ast::Function) -> bool {
        let Body::Block(body) = &function.body else {
            return false;
        };
        let heading = Span {
            end: body.span.start,
            ..function.name.span
        };
        self.session.report.is_cut_short(heading)
    }

    /// The declarations of `routines`, for a help text.
    pub fn forms(&self, routines: &[usize]) -> String {
        let form = |&routine: &usize| {
            let syntax = self.names.routines[routine].syntax;
            let parameters =
                syntax
                    .parameters
                    .iter()
                    .map(
                        |ast::Parameter { field, passing }| match (passing, &field.ty) {
                            (Passing::Lazy(_), _) | (_, None) => field.name.text.clone(),
                            (_, Some(ty)) => format!(
                                "{}: {}",
                                field.name.text,
                                self.names.files.text(ty.span).trim_start_matches('_')
                            ),
                        },
                    );
            format!(
                "`{}({})`",
                syntax.name.text,
                parameters.collect::<Vec<_>>().join(", ")
            )
        };
        format!(
            "there is {}",
            routines
                .iter()
                .take(6)
                .map(form)
                .collect::<Vec<_>>()
                .join(" and ")
        )
    }

    fn misfit(
        &mut self,
        name: &str,
        routines: &[usize],
        value: &Expr,
        wanted: &[Option<Type>],
    ) -> Reported {
        let problem = match wanted {
            [Some(first), rest @ ..] if rest.iter().all(|ty| ty.as_ref() == Some(first)) => {
                self.mismatch(value, first, value.span)
            }
            _ if matches!(value.ty, Type::Optional(_)) => self.may_be_none(value),
            _ => Problem::error(
                value.span,
                format!("`{name}` cannot take a `{}` here", value.ty),
            ),
        };
        let help = problem.help.clone().unwrap_or_else(|| self.forms(routines));
        self.report(problem.help(help))
    }

    /// The type of a parameter, if it is known by now.
    fn wanted(&mut self, candidate: &Candidate<'a>, slot: usize) -> Checked<Option<Type>> {
        match (
            &self.parameter_types(candidate.routine)?[slot],
            &candidate.syntax.parameters[slot].field.ty,
        ) {
            (None, Some(pattern)) => self.closed(candidate.routine, &candidate.generics, pattern),
            (known, _) => Ok(known.clone()),
        }
    }

    /// Checks an argument, once, as the best candidate so far would have it.
    fn argument(
        &mut self,
        candidates: &mut Vec<Candidate<'a>>,
        index: usize,
        given: Given<'a>,
    ) -> Checked<Passed> {
        let is_lazy =
            |candidate: &Candidate| matches!(candidate.parameter(index).passing, Passing::Lazy(_));
        let best_is_lazy = is_lazy(&candidates[0]);
        candidates.retain(|candidate| is_lazy(candidate) == best_is_lazy);
        let best = &candidates[0];
        let (Passing::Lazy(item), Given::Written(ast::Argument { value, .. })) =
            (&best.parameter(index).passing, &given)
        else {
            let value = match given {
                Given::Checked(value) => value,
                Given::Written(argument) => {
                    let hint = self.wanted(best, best.slots[index])?;
                    self.value(&argument.value, hint.as_ref())?
                }
            };
            let it =
                best_is_lazy.then(|| self.session.program.local(Type::Nothing, Mutability::Fixed));
            return Ok(Passed { value, it });
        };
        let hint = self.wanted(best, best.slots[index])?;
        let Some(item) = self.closed(best.routine, &best.generics, item)? else {
            return self.error(
                item.span,
                "the type of `it` has to follow from an earlier argument",
            );
        };
        let (name, at, body) = item_and_body(value);
        self.scoped(|typer| {
            let it = Some(typer.bind(name, at, item, Mutability::Fixed));
            let value = typer.expr(body, hint.as_ref())?;
            Ok(Passed {
                value: if hint == Some(Type::Nothing) {
                    body.span.statement(Kind::Block, [value])
                } else {
                    value
                },
                it,
            })
        })
    }

    /// What it costs to pass `value`; or else the type that is wanted, if that is known.
    fn fit(
        &mut self,
        candidate: &mut Candidate<'a>,
        index: usize,
        value: &Expr,
    ) -> Checked<Result<u32, Option<Type>>> {
        let parameter = candidate.parameter(index);
        Ok(
            match (
                self.wanted(candidate, candidate.slots[index])?,
                &parameter.field.ty,
            ) {
                (Some(ty), _)
                    if matches!(parameter.passing, Passing::Variable) && ty != value.ty =>
                {
                    Err(Some(ty))
                }
                (Some(ty), _) => self.cost(value, &ty).ok_or(Some(ty)),
                (None, Some(pattern))
                    if self.unify(
                        candidate.routine,
                        &mut candidate.generics,
                        pattern,
                        &value.ty,
                    )? =>
                {
                    Ok(OPEN_COST)
                }
                (None, _) => Err(None),
            },
        )
    }

    /// The arguments in the order of the parameters, converted, with defaults for the rest.
    fn complete(&mut self, chosen: &Candidate<'a>, arguments: Vec<Passed>) -> Checked<Vec<Passed>> {
        let mut arguments: Vec<_> = arguments.into_iter().map(Some).collect();
        let mut complete = Vec::new();
        for (slot, parameter) in chosen.syntax.parameters.iter().enumerate() {
            let given = chosen
                .slots
                .iter()
                .position(|&taken| taken == slot)
                .and_then(|index| arguments[index].take());
            let Passed { mut value, it } = match given {
                Some(passed) => passed,
                None => {
                    let value = self
                        .signature(chosen.routine, &chosen.generics)
                        .initial_value(&parameter.field)?;
                    Passed { value, it: None }
                }
            };
            if matches!(parameter.passing, Passing::Variable) {
                self.check_assignable(&value)?;
            } else if let Some(ty) = self.wanted(chosen, slot)? {
                let span = value.span;
                value = self.coerce(value, &ty, span)?;
            }
            complete.push(Passed { value, it });
        }
        Ok(complete)
    }

    fn call(&mut self, chosen: Candidate<'a>, arguments: Vec<Passed>, span: Span) -> Checked {
        let Candidate {
            routine,
            syntax,
            generics,
            ..
        } = chosen;
        let is_native = matches!(syntax.body, Body::Native(_));
        if !is_native && self.names.routines[routine].is_expanded() {
            return self.expand(routine, generics, arguments, span);
        }
        let it = arguments.last().and_then(|passed| passed.it);
        let mut values: Vec<_> = arguments.into_iter().map(|passed| passed.value).collect();
        if !is_native {
            let function = self.function_of(routine, span)?;
            return Ok(span.node(
                Kind::Call(function),
                self.session.program.functions[function].result.clone(),
                values,
            ));
        }
        if let (Some(local), Body::Native(Some(name))) = (it, &syntax.body) {
            let test = values.remove(1).pure(TEST_OF_CARDS);
            let one_will_do = name.text == "Exists";
            let ty = if one_will_do { Type::Bool } else { Type::Cards };
            return Ok(span.node(
                Kind::Filter { local, one_will_do },
                ty,
                [values.remove(0), test],
            ));
        }
        let result = syntax.result.as_ref().map_or(Ok(Type::Nothing), |ty| {
            self.signature(routine, &generics).ty(ty)
        })?;
        self.native(syntax, values, result, span)
    }

    /// The declarations that may follow a dot after a `ty` at `at`: fields, entries, attributes,
    /// and the functions that take one first.
    pub fn members_of(&mut self, ty: &Type, at: Span) -> Vec<Span> {
        let (names, value) = (self.names, at.node(Kind::Undefined, ty.clone(), []));
        let mut members = Vec::new();
        if let Type::Record(record) = ty {
            members.extend(
                names
                    .record(&record.name)
                    .0
                    .iter()
                    .map(|field| field.name.span),
            );
        }
        for (id, declared) in names.declarations.iter().enumerate() {
            let is_member = match (&declared.item, ty) {
                (Declared::Attribute(_), Type::Card | Type::Face) => true,
                (Declared::Entry(entry), _) => {
                    is_owner(ty, entry) && self.symbol(&entry.field.name.text, at) == Some(id)
                }
                _ => false,
            };
            members.extend(is_member.then_some(declared.span));
        }
        for (routine, Routine { syntax, .. }) in names.routines.iter().enumerate() {
            let mut candidate = Candidate {
                routine,
                syntax,
                slots: vec![0],
                generics: Vec::new(),
                cost: 0,
                is_foreign: false,
            };
            let is_member = !syntax.parameters.is_empty()
                && self.functions(&syntax.name.text, at).contains(&routine)
                && matches!(self.fit(&mut candidate, 0, &value), Ok(Ok(_)));
            members.extend(is_member.then_some(syntax.name.span));
        }
        members
    }
}
