//! Matches arguments with parameters, and calls what has one form only: a function as a value.

use fuda_syntax::ast::{self, Calling, ExprKind};
use fuda_syntax::diagnostic::{Problem, counted};
use fuda_syntax::source::Span;

use super::Typer;
use crate::names::Purpose;
use crate::report::{Checked, Reported};
use crate::tree::{Expr, Kind, Make, Signature, Type};

/// An argument, which may be checked already.
#[derive(Clone)]
pub enum Given<'a> {
    Written(&'a ast::Argument),
    Checked(Expr),
}

impl<'a> Given<'a> {
    pub fn all(receiver: Option<Expr>, arguments: &'a [ast::Argument]) -> Vec<Self> {
        receiver
            .map(Self::Checked)
            .into_iter()
            .chain(arguments.iter().map(Self::Written))
            .collect()
    }

    pub fn name(&self) -> Option<&'a ast::Name> {
        self.written()?.name.as_ref()
    }

    pub fn written(&self) -> Option<&'a ast::Argument> {
        match self {
            Self::Written(argument) => Some(argument),
            Self::Checked(_) => None,
        }
    }

    fn span(&self) -> Span {
        match self {
            Self::Written(argument) => argument.value.span,
            Self::Checked(value) => value.span,
        }
    }
}

/// What is in the brackets after a name, if it has any.
pub type Arguments<'a> = Option<&'a [ast::Argument]>;

/// A checked argument.
pub struct Passed {
    pub value: Expr,
    /// For an `it` parameter, the local that `it` is.
    pub it: Option<usize>,
}

/// Whether a syntax error ends the arguments, so that how many there are means nothing.
pub fn is_cut_short(arguments: &[ast::Argument]) -> bool {
    arguments
        .last()
        .is_some_and(|last| matches!(last.value.kind, ExprKind::Error))
}

/// What an argument with an `it` calls the item, where it does so, and the rest of it.
pub fn item_and_body(argument: &ast::Expr) -> (&str, Span, &ast::Expr) {
    match &argument.kind {
        ExprKind::Lambda(name, body) => (&name.text, name.span, body),
        _ => (
            "it",
            Span {
                end: argument.span.start,
                ..argument.span
            },
            argument,
        ),
    }
}

/// A parameter's name, and whether it may be left out.
type Slot<'n> = (&'n str, bool);

/// The parameter that each argument is for.
pub fn assign_slots(
    callee: &str,
    slots: &[Slot],
    given: &[Given],
    span: Span,
) -> Result<Vec<usize>, Problem> {
    let (mut taken, mut is_taken) = (Vec::with_capacity(given.len()), vec![false; slots.len()]);
    for argument in given {
        let slot = match argument.name() {
            Some(name) => slots
                .iter()
                .position(|(slot, _)| *slot == name.text)
                .ok_or_else(|| {
                    Problem::error(name.span, format!("`{callee}` has no `{}`", name.text))
                        .suggest(&name.text, slots.iter().map(|(slot, _)| *slot))
                })?,
            None => is_taken
                .iter()
                .position(|is_taken| !is_taken)
                .ok_or_else(|| {
                    Problem::error(
                        argument.span(),
                        format!(
                            "`{callee}` takes {}, not {}",
                            counted(slots.len(), "argument"),
                            given.len()
                        ),
                    )
                })?,
        };
        if std::mem::replace(&mut is_taken[slot], true) {
            return Err(Problem::error(
                argument.span(),
                format!("`{}` is given twice", slots[slot].0),
            ));
        }
        taken.push(slot);
    }
    match (0..slots.len()).find(|&slot| !slots[slot].1 && !is_taken[slot]) {
        Some(missing) => Err(Problem::error(
            span,
            format!("`{callee}` needs its `{}`", slots[missing].0),
        )),
        None => Ok(taken),
    }
}

impl<'a> Typer<'_, 'a> {
    /// Arguments for the fields of a record or the parameters of a message or rule card, in their
    /// order. `default` gives those that may be left out. `statements` are to run before them.
    pub(super) fn fill(
        &mut self,
        callee: &str,
        fields: &[(String, Type)],
        defaults: &[Option<&'a ast::Expr>],
        arguments: &'a [ast::Argument],
        statements: Option<&mut Vec<Expr>>,
        span: Span,
    ) -> Checked<Vec<Option<Expr>>> {
        let has_default = |index: usize| defaults.get(index).is_some_and(Option::is_some);
        let slots: Vec<_> = fields
            .iter()
            .enumerate()
            .map(|(index, (name, _))| (name.as_str(), has_default(index)))
            .collect();
        let taken = assign_slots(callee, &slots, &Given::all(None, arguments), span).map_err(
            |problem| {
                if is_cut_short(arguments) {
                    return Reported;
                }
                let fields: Vec<_> = fields
                    .iter()
                    .map(|(name, ty)| format!("{name}: {ty}"))
                    .collect();
                let help = problem
                    .help
                    .clone()
                    .unwrap_or_else(|| format!("it is `{callee}({})`", fields.join(", ")));
                self.report(problem.help(help))
            },
        )?;
        let mut written = Vec::new();
        for (argument, &slot) in arguments.iter().zip(&taken) {
            written.push((slot, self.expect(&argument.value, &fields[slot].1)?));
        }
        self.note_argument_order(&Vec::from_iter(
            written.iter().map(|(slot, value)| (*slot, value)),
        ));
        if let Some(statements) = statements {
            let written = written.iter_mut().map(|(slot, value)| (*slot, value));
            self.keep_written_order(written.collect(), statements);
        }
        let mut values = vec![None; fields.len()];
        for (slot, value) in written {
            values[slot] = Some(value);
        }
        Ok(values)
    }

    /// A node of this `kind`, which calls or pushes a function or rule card that is a value.
    pub(super) fn apply(
        &mut self,
        kind: Kind,
        mut callee: Expr,
        signature: &Signature,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked {
        let mut statements = Vec::new();
        let routine = match callee.kind {
            Kind::Function(function) => self.session.resolved.routines.get(&function).copied(),
            _ => None,
        };
        let routine =
            routine.filter(|&id| !matches!(self.names.routines[id].purpose, Purpose::OfCard));
        let declared = routine.map_or(&[][..], |routine| {
            &self.names.routines[routine].syntax.parameters
        });
        self.refer_to_fields(arguments, declared.iter().map(|parameter| &parameter.field));
        let name = |index: usize| {
            declared
                .get(index)
                .map_or(format!("argument {}", index + 1), |parameter| {
                    parameter.field.name.text.clone()
                })
        };
        let fields: Vec<_> = signature
            .parameters
            .iter()
            .enumerate()
            .map(|(index, ty)| (name(index), ty.clone()))
            .collect();
        let defaults: Vec<_> = declared
            .iter()
            .map(|parameter| parameter.field.value.as_ref())
            .collect();
        let values = self.fill(
            self.names.files.text(callee.span),
            &fields,
            &defaults,
            arguments,
            Some(&mut statements),
            span,
        )?;
        if !statements.is_empty() {
            let mut first = Vec::new();
            callee = self.session.program.hold(callee, &mut first);
            statements.splice(..0, first);
        }
        let complete =
            values
                .into_iter()
                .enumerate()
                .map(|(index, value)| match (value, routine) {
                    (Some(value), _) => Ok(value),
                    (None, Some(routine)) => self
                        .signature(routine, &Vec::new())
                        .initial_value(&declared[index].field),
                    (None, None) => Err(Reported),
                });
        let values = [Ok(callee)]
            .into_iter()
            .chain(complete)
            .collect::<Checked<Vec<_>>>()?;
        Ok(span.block(
            statements,
            span.node(kind, signature.result.clone(), values),
        ))
    }

    pub(super) fn call_value(
        &mut self,
        callee: Expr,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked {
        let signature = match &callee.ty {
            Type::Callable(signature) if signature.calling == Calling::Rule => {
                return self.fail(self.rule_is_not_called(span));
            }
            Type::Callable(signature) => signature.clone(),
            Type::Optional(_) => return self.fail(self.may_be_none(&callee)),
            ty => {
                return self.error(
                    callee.span,
                    format!("this is a `{ty}`, which cannot be called"),
                );
            }
        };
        let is_pure = signature.calling == Calling::Pure;
        self.apply(
            Kind::CallValue { is_pure },
            callee,
            &signature,
            arguments,
            span,
        )
    }

    pub(super) fn rule_is_not_called(&self, span: Span) -> Problem {
        let text = self.names.files.text(span);
        Problem::error(span, "a rule card is not called like a function").help(format!(
            "write `run {text}` to run it now, or `push {text}` to run it after this one"
        ))
    }
}
