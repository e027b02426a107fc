//! Checks any expression: the simple kinds here, and the rest through the other files.

use fuda_core::FaultKind;
use fuda_core::pack::Scope;
use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::is_cut_short;
use crate::report::{Checked, Reported};
use crate::session::Meaning;
use crate::tree::{Builtin, Expr, Kind, Make, NONE, Negate, RecordType, Type};

const STRAY_LAMBDA: &str = "`name => …` is only for an argument that has an `it`";

const STRAY_BINDING: &str =
    "this `let` has to be a condition of an `if` or `while`, joined to others only by `and`";

impl<'a> Typer<'_, 'a> {
    /// `hint` is the type that is wanted. It settles what could be read in several ways, but the
    /// result may be of any type.
    pub fn expr(&mut self, syntax: &'a ast::Expr, hint: Option<&Type>) -> Checked {
        let (span, finished) = (syntax.span, self.scope.finished.len());
        let around = self.scope.around.replace(span);
        if around.is_none() {
            self.note_outermost(span);
        }
        let value = self.deeper(span, |typer| {
            let value = typer.any_expr(syntax, hint);
            value.inspect_err(|_| typer.skim_the_rest(syntax, finished, hint))
        });
        self.scope.around = around;
        self.scope.finished.truncate(finished);
        self.scope.finished.push(syntax);
        let value = value?;
        self.note_type(span, &value.ty);
        // A block of one statement is that statement, which keeps its own line.
        if matches!(syntax.kind, ExprKind::Block(_)) && value.ty == Type::Nothing {
            return Ok(value);
        }
        Ok(Expr { span, ..value })
    }

    /// An expression that gives a value.
    pub fn value(&mut self, syntax: &'a ast::Expr, hint: Option<&Type>) -> Checked {
        let value = self.expr(syntax, hint)?;
        if value.ty != Type::Nothing {
            return Ok(value);
        }
        let problem = Problem::error(syntax.span, "this gives no value");
        self.fail(match syntax.kind {
            ExprKind::If(_, _, None) => problem.help("an `if` needs an `else` to give one"),
            ExprKind::Call(..) if matches!(value.kind, Kind::Call(_)) => {
                problem.help("a function that gives one says so, as in `-> Int`")
            }
            _ => problem,
        })
    }

    fn any_expr(&mut self, syntax: &'a ast::Expr, hint: Option<&Type>) -> Checked {
        let span = syntax.span;
        match &syntax.kind {
            ExprKind::Int(number) => Ok(span.int(*number)),
            ExprKind::Bool(value) => Ok(span.bool(*value)),
            ExprKind::None => Ok(span.word(NONE, Type::None)),
            ExprKind::Quoted(name) => self.quoted_card(name, hint, span),
            ExprKind::Playing(number) => self.playing_card(*number, span),
            ExprKind::Name(name) => self.named(name, span, None, hint, span),
            ExprKind::Member { .. } => self.member(syntax, None, hint, span),
            ExprKind::Call(callee, arguments) => self.any_call(callee, arguments, hint, span),
            ExprKind::Can { call, explains } => self.test_of_step(call, call.span.bool(*explains)),
            ExprKind::Then { first, word, rest } => self.then(first, *word, rest, span),
            ExprKind::List(items) => self.list(items, hint, span),
            ExprKind::Repeat(item, count) => self.repeat(item, count, hint, span),
            ExprKind::Negate(value) => {
                self.expect(value, &Type::Int)
                    .map(|value| match value.as_word() {
                        Some(number) => span.int(number.saturating_neg()),
                        None => span.op(Builtin::Negate, Type::Int, [value]),
                    })
            }
            ExprKind::Not(value) => Ok(span.not(self.expect(value, &Type::Bool)?)),
            ExprKind::Binary(operator, left, right) => {
                self.binary(*operator, left, right, hint, span)
            }
            ExprKind::Index(base, index) => self.index(base, index, span),
            ExprKind::Force(value) => self.force(value, span),
            ExprKind::Lambda(..) => self.error(span, STRAY_LAMBDA),
            ExprKind::Block(statements) => self.block(statements, hint, span),
            ExprKind::If(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise.as_deref(), hint, span)
            }
            ExprKind::Bind(..) => self.error(span, STRAY_BINDING),
            ExprKind::Match(subject, cases) => self.cases(subject, cases, hint, span),
            ExprKind::Let { .. } => self.block(std::slice::from_ref(syntax), hint, span),
            ExprKind::Assign(operator, place, value) => {
                self.assignment(*operator, place, value, span)
            }
            ExprKind::For {
                clauses,
                guard,
                body,
            } => self.for_loop(clauses, guard.as_deref(), body, span),
            ExprKind::While(condition, body) => self.while_loop(condition, body, span),
            ExprKind::Break => self.leave_loop("break", span),
            ExprKind::Continue => self.leave_loop("continue", span),
            ExprKind::Return(value) => self.leave_function(value.as_deref(), span),
            ExprKind::Push(cards) => self.pushes(cards.iter(), span),
            ExprKind::Run(cards) => self.run(cards, span),
            ExprKind::Say(text, audience) => self.say(text, audience.as_deref(), span),
            ExprKind::Print(values) => self.print(values, span),
            ExprKind::Refuse(text) => self.refuse(text),
            ExprKind::Offer(text, range) => self.offer(text, range.as_deref(), span),
            ExprKind::Fail(note) => Ok(span.fail(FaultKind::Failed, Some(note))),
            ExprKind::Error => Err(Reported),
            ExprKind::Assert(condition) => {
                let failure = span.fail(
                    FaultKind::Failed,
                    Some(
                        self.names
                            .files
                            .text(span)
                            .lines()
                            .next()
                            .unwrap_or_default(),
                    ),
                );
                Ok(span.when(span.not(self.expect(condition, &Type::Bool)?), failure))
            }
            ExprKind::Ask(ask) => self.ask(ask, hint, span),
            ExprKind::Arm(arm) => self.arm(arm, span),
            ExprKind::BotStep(step) => self.bot_step(step, span),
        }
    }

    fn list(&mut self, items: &'a [ast::Expr], hint: Option<&Type>, span: Span) -> Checked {
        let hint = hint.and_then(|ty| ty.required().item());
        let mut values = items
            .iter()
            .map(|item| self.value(item, hint.as_ref()))
            .collect::<Checked<Vec<_>>>()?;
        let item = self.common_type(&mut values, hint.as_ref())?;
        let ty = self.within_limits(
            item.array(values.len().try_into().unwrap_or(u16::MAX)),
            span,
        )?;
        if values.len() > usize::from(u16::MAX) {
            return self.error(span, "a list may have 65535 items at most");
        }
        Ok(span.node(Kind::Group, ty, values))
    }

    fn repeat(
        &mut self,
        item: &'a ast::Expr,
        count: &'a ast::Expr,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let (hint, (count, index)) = (hint.and_then(|ty| ty.required().item()), self.size(count)?);
        let mut values = vec![self.value(item, hint.as_ref())?];
        let item = self.common_type(&mut values, hint.as_ref())?;
        let ty = self.within_limits(Type::Array(item.into(), count, index.into()), span)?;
        self.spend(count.into(), span)?;
        let mut statements = Vec::new();
        let value = self.session.program.hold(values.remove(0), &mut statements);
        Ok(span.block(
            statements,
            span.node(Kind::Group, ty, vec![value; count.into()]),
        ))
    }

    /// `Type(arguments)`: a record, or a conversion.
    pub(super) fn construct(
        &mut self,
        ty: Type,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked {
        if let Type::Record(record) = &ty {
            let mut statements = Vec::new();
            let fields = self.record_fields(record, arguments, &mut statements, span)?;
            return Ok(span.block(statements, span.node(Kind::Group, ty, fields)));
        }
        if is_cut_short(arguments) {
            return Err(Reported);
        }
        let [argument] = arguments else {
            return self.error(span, format!("`{ty}(…)` converts one value"));
        };
        let value = self.value(&argument.value, None)?;
        self.check_listable(&ty, span)?;
        let count = match (&value.ty, &ty) {
            (Type::Seat | Type::Enum(_) | Type::Bool | Type::Set(_), Type::Int) => {
                return Ok(value.typed(ty));
            }
            (Type::Int, Type::Set(item)) if **item == Type::Seat => {
                let seats = span.op(Builtin::Seats, Type::Int, []);
                span.op(Builtin::ShiftUp, Type::Int, [span.int(1), seats])
            }
            (Type::Int, Type::Seat) => span.op(Builtin::Seats, Type::Int, []),
            (Type::Int, Type::Enum(declared)) => span.int(declared.members.len() as i32),
            _ => return self.coerce(value, &ty, argument.value.span),
        };
        Ok(self.checked_index(value, count).typed(ty))
    }

    fn record_fields(
        &mut self,
        record: &RecordType,
        arguments: &'a [ast::Argument],
        statements: &mut Vec<Expr>,
        span: Span,
    ) -> Checked<Vec<Expr>> {
        let (declared, namespace) = self.names.record(&record.name);
        self.refer_to_fields(arguments, declared.iter());
        let defaults: Vec<_> = declared.iter().map(|field| field.value.as_ref()).collect();
        let given = self.fill(
            &record.name,
            &record.fields,
            &defaults,
            arguments,
            Some(statements),
            span,
        )?;
        let complete = given
            .into_iter()
            .enumerate()
            .map(|(index, value)| match value {
                Some(value) => Ok(value),
                None => self.top(&namespace).initial_value(&declared[index]),
            });
        complete.collect()
    }

    fn index(&mut self, base: &'a ast::Expr, index: &'a ast::Expr, span: Span) -> Checked {
        match self.entry_per_card(base)? {
            Some(entry) => {
                let card = self.expect(index, &Type::Card)?;
                Ok(self.session.program.entry(entry, vec![card], span))
            }
            None => {
                let base = self.value(base, None)?;
                self.index_value(base, index, span)
            }
        }
    }

    pub(super) fn entry_per_card(&mut self, syntax: &ast::Expr) -> Checked<Option<usize>> {
        let symbol = syntax
            .as_path()
            .filter(|path| self.binding(path).is_none())
            .and_then(|path| self.symbol(&path, syntax.span));
        Ok(
            match symbol.map(|id| self.resolve(id, syntax.span)).transpose()? {
                Some(Meaning::Entry(id))
                    if self.session.program.entries[id].scope == Scope::Card =>
                {
                    Some(id)
                }
                _ => None,
            },
        )
    }

    pub(super) fn index_value(&mut self, base: Expr, index: &'a ast::Expr, span: Span) -> Checked {
        let (index_type, count) = match &base.ty {
            Type::Zones => {
                let seat = self.expect(index, &Type::Seat)?;
                return Ok(match base.kind {
                    Kind::Word(_) => span.op(Builtin::SeatPlace, Type::Zone, [seat, base]),
                    _ => span.op(Builtin::Add, Type::Zone, [base, seat]),
                });
            }
            Type::Map(pair, _) => {
                let key = self.expect(index, &pair.fields[0].1)?;
                // As with an array, the map is looked at once the key is known.
                let mut statements = Vec::new();
                let map = self.session.program.pin(base, &mut statements);
                let key = self.session.program.hold(key, &mut statements);
                let value = self.call_library("_get", [map, key], span)?;
                return Ok(span.block(statements, value));
            }
            Type::Array(_, count, index) => ((**index).clone(), *count),
            Type::List(_, count) => (Type::Int, *count),
            Type::Optional(_) => return self.fail(self.may_be_none(&base)),
            ty => {
                let problem =
                    Problem::error(base.span, format!("this is a `{ty}`, which has no `[…]`"));
                return self.fail(match (ty, &base.kind) {
                    (Type::Zone, _) => problem.help(
                        "declare the zone `per seat` if each seat has one; \
                    for a card by position, write `.at(i)`",
                    ),
                    (_, Kind::Entry(_)) => {
                        problem.help("declare it `per seat` if each seat has one")
                    }
                    _ => problem,
                });
            }
        };
        let index = self.expect(index, &index_type)?;
        if index
            .as_word()
            .is_some_and(|known| !(0..count.into()).contains(&known))
            && !self.names.in_library(span)
        {
            return self.error(
                index.span,
                format!(
                    "this index is out of range: a `{}` is indexed from 0 to {}",
                    base.ty,
                    i32::from(count) - 1
                ),
            );
        }
        // Inlining may turn a call into the place that it reads, which an index could then change.
        if !base.is_place() && self.order_matters([&base], &index) {
            let mut statements = Vec::new();
            let base = self.session.program.hold(base, &mut statements);
            return Ok(span.block(statements, self.session.program.item(base, index, span)));
        }
        Ok(self.session.program.item(base, index, span))
    }

    fn force(&mut self, syntax: &'a ast::Expr, span: Span) -> Checked {
        let value = self.value(syntax, None)?;
        self.check_optional(&value, span, "leave out the `!`")?;
        Ok(self.or_else(value, |inner| inner, span.fail(FaultKind::Missing, None)))
    }

    /// `convert` of an optional's value, or else `otherwise`.
    pub fn or_else(
        &mut self,
        optional: Expr,
        convert: impl FnOnce(Expr) -> Expr,
        otherwise: Expr,
    ) -> Expr {
        let (span, mut statements) = (optional.span, Vec::new());
        let optional = self.session.program.hold(optional, &mut statements);
        let value = convert(optional.clone().payload());
        if otherwise.ty == Type::Never {
            statements.push(span.when(span.not(optional.has_value()), otherwise));
            return span.block(statements, value);
        }
        span.block(
            statements,
            span.branch(optional.has_value(), value, otherwise),
        )
    }

    /// A range of numbers, or one number as a range.
    pub(super) fn number_or_range(&mut self, syntax: &'a ast::Expr) -> Checked {
        let (span, value) = (syntax.span, self.value(syntax, Some(&Type::Int))?);
        if value.ty != Type::Int {
            return self.coerce(value, &Type::Int.range(), span);
        }
        let mut statements = Vec::new();
        let number = self.session.program.hold(value, &mut statements);
        Ok(span.block(
            statements,
            span.node(Kind::Group, Type::Int.range(), [number.clone(), number]),
        ))
    }

    fn any_call(
        &mut self,
        callee: &'a ast::Expr,
        arguments: &'a [ast::Argument],
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        self.note_call(span, callee, arguments);
        match &callee.kind {
            ExprKind::Name(name) => self.named(name, callee.span, Some(arguments), hint, span),
            ExprKind::Member { .. } => self.member(callee, Some(arguments), hint, span),
            _ => {
                let callee = self.value(callee, None)?;
                self.call_value(callee, arguments, span)
            }
        }
    }
}
