//! What a name means after a dot, with or without arguments.

use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::{Arguments, Given};
use crate::names::Declared;
use crate::report::{Checked, Reported, advise, correct};
use crate::session::{Companion, Meaning};
use crate::tree::{Builtin, Expr, Kind, Make, Type};

/// Whether each value of `ty` has its own `entry`.
pub fn is_owner(ty: &Type, entry: &ast::Entry) -> bool {
    matches!(
        (entry.scope, ty),
        (ast::Scope::Seat, Type::Seat) | (ast::Scope::Card, Type::Card)
    )
}

impl<'a> Typer<'_, 'a> {
    /// `base.name` or `base.name(arguments)`.
    pub(super) fn member(
        &mut self,
        syntax: &'a ast::Expr,
        arguments: Arguments<'a>,
        hint: Option<&Type>,
        span: Span,
    ) -> Checked {
        let ast::ExprKind::Member {
            base,
            name,
            if_some,
        } = &syntax.kind
        else {
            return Err(Reported);
        };
        // `name` or `module.name`, unless it starts with a variable.
        let declared = base.as_path().filter(|path| {
            let first = path.split('.').next().unwrap_or_default();
            !if_some && self.binding(first).is_none()
        });
        if let Some(path) = &declared {
            self.note_dot_after_path(path, base.span, name.span);
        }
        if declared.is_some()
            && let (Some(Type::Enum(declared)), None) = (self.named_type(base)?, arguments)
            && (declared.position(&name.text).is_some()
                || self.functions(&name.text, name.span).is_empty())
        {
            return self
                .member_of(&declared, &name.text, name.span)
                .map(|member| Expr { span, ..member });
        }
        if let Some(path) = declared.and(syntax.as_path()) {
            if self.symbol(&path, span).is_some()
                || !self.functions(&path, span).is_empty()
                || self.message_named(&path, span).is_some()
            {
                return self.named(&path, syntax.span, arguments, hint, span);
            }
            let first = base.as_name().unwrap_or_default();
            if let Some(call) =
                self.call_companion(first, base.span, name, arguments.unwrap_or_default(), span)?
            {
                return Ok(call);
            }
            let is_module = self.names.find_module(first).is_some() && !self.names.in_library(span);
            if is_module
                && self.symbol(first, span).is_none()
                && self.functions(first, span).is_empty()
            {
                return self.unknown(&name.text, |typer| typer.unknown_in_module(first, name));
            }
        }
        let base = self.value(base, None).map_err(|_| self.skim_member(name))?;
        if !if_some {
            return self.member_of_value(base, name, arguments, span);
        }
        self.check_optional(&base, base.span, "write `.`, not `?.`")?;
        self.if_some(base, |typer, inner| {
            typer.member_of_value(inner, name, arguments, span)
        })
    }

    fn member_of_value(
        &mut self,
        base: Expr,
        name: &ast::Name,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Checked {
        self.note_dot_after_value(&base.ty, name.span);
        let functions = self.functions(&name.text, name.span);
        let base = match self.property(
            base,
            name,
            arguments.is_some() && !functions.is_empty(),
            span,
        )? {
            Ok(value) => {
                return match arguments {
                    Some(arguments) => self.call_value(value, arguments, span),
                    None => Ok(value),
                };
            }
            Err(base) => base,
        };
        if functions.is_empty() {
            return self.unknown(&name.text, |typer| typer.unknown_member(&base, name));
        }
        self.call_one_of(
            &name.text,
            name.span,
            &functions,
            Given::all(Some(base), arguments.unwrap_or_default()),
            span,
        )
    }

    /// A field, entry or attribute of `base`; or else `base` back. If a function `may_be_meant`,
    /// only one that can be called will do.
    fn property(
        &mut self,
        base: Expr,
        name: &ast::Name,
        may_be_meant: bool,
        span: Span,
    ) -> Checked<Result<Expr, Expr>> {
        let will_do = |ty: &Type| !may_be_meant || matches!(ty, Type::Callable(_));
        let field = match (&base.ty, name.text.as_str()) {
            (Type::Record(record), text) => record
                .fields
                .iter()
                .position(|(field, ty)| field == text && will_do(ty)),
            (Type::Range(_), "low") => Some(0),
            (Type::Range(_), "high") => Some(1),
            (Type::List(..) | Type::Map(..), "_count") if self.names.in_library(name.span) => {
                Some(0)
            }
            (Type::List(..) | Type::Map(..), "_items") if self.names.in_library(name.span) => {
                Some(1)
            }
            _ => None,
        };
        if let Some(index) = field {
            if let Type::Record(record) = &base.ty
                && self.session.index.is_some()
                && let Some(field) = self.names.record(&record.name).0.get(index)
            {
                self.refer(name.span, &name.text, field.name.span);
            }
            return Ok(Ok(Expr {
                span,
                ..base.part(index)
            }));
        }

        if let Some(id) = self.symbol(&name.text, name.span)
            && let Declared::Entry(entry) = self.names.declarations[id].item
            && is_owner(&base.ty, entry)
            && let Meaning::Entry(id) = self.resolve(id, name.span)?
            && will_do(&self.session.program.entries[id].ty)
        {
            return Ok(Ok(self.session.program.entry(id, vec![base], span)));
        }
        if matches!(base.ty, Type::Card | Type::Face)
            && let Some(id) = self.find_attribute(&name.text, name.span)?
            && will_do(&self.session.program.attributes[id].ty)
        {
            let op = if base.ty == Type::Card {
                Builtin::Attribute
            } else {
                Builtin::FaceAttribute
            };
            return Ok(Ok(span.op(
                op,
                self.session.program.attributes[id].ty.clone(),
                [base, span.int(id as i32)],
            )));
        }
        Ok(Err(base))
    }

    fn unknown_member(&self, base: &Expr, name: &ast::Name) -> Problem {
        let text = name.text.as_str();
        let mut known: Vec<&str> = Vec::new();
        match base.ty.required() {
            Type::Record(record) => {
                known.extend(record.fields.iter().map(|(field, _)| field.as_str()))
            }
            Type::Card | Type::Face => known.extend(
                self.names
                    .symbols
                    .keys()
                    .filter_map(|key| key.strip_prefix('.')),
            ),
            _ => {}
        }
        if matches!(base.ty.required(), Type::Card | Type::Seat) {
            let owned = self
                .names
                .declarations
                .iter()
                .filter(|declared| match declared.item {
                    Declared::Entry(entry) => entry.scope != ast::Scope::Global,
                    _ => false,
                });
            known.extend(owned.map(|declared| declared.key.as_str()));
        }
        if matches!(base.ty, Type::Optional(_)) && known.contains(&text) {
            return self.may_be_none(base);
        }
        let functions = self.names.function_keys(name.span);
        let problem = Problem::error(name.span, format!("`{}` has no `{text}`", base.ty))
            .suggest(text, known.into_iter().chain(functions));
        match text {
            "len" | "length" | "size" => correct(problem, text, "count"),
            "filter" => correct(problem, text, "where"),
            "push" | "append" => correct(problem, text, "add"),
            "contains" => advise(problem, "write `item in items`"),
            "reversed" => advise(
                problem,
                "`reversed` is only for a `for` over a range, an array or a list",
            ),
            "rank" | "suit" if !self.names.symbols.contains_key(".rank") => {
                advise(problem, "add `use playing_cards`")
            }
            "draw" | "add_playing_cards" => advise(problem, "add `use decks`"),
            _ => problem,
        }
    }

    /// `query.name(arguments)`, if `base` is a query and has a function of this name.
    fn call_companion(
        &mut self,
        base: &str,
        at: Span,
        name: &'a ast::Name,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked<Option<Expr>> {
        let (companion, left_out) = match name.text.as_str() {
            "explain" => (Companion::Explain, 0),
            "might_allow" => (Companion::MightAllow, 1),
            "might_change" => (Companion::MightChange, 1),
            _ => return Ok(None),
        };
        let Some((routine, true)) = self.names.find_hook(&self.scope.namespace, base) else {
            return Ok(None);
        };
        self.refer_to_routine(at, routine);
        let query = self.function_of(routine, span)?;
        let (syntax, types) = (
            self.names.routines[routine].syntax,
            self.parameter_types(routine)?,
        );
        let is_yes_or_no = self.session.program.functions[query].result == Type::Bool;
        if !is_yes_or_no && !matches!(companion, Companion::MightChange) {
            return self.error(
                name.span,
                format!("only a query that gives a `Bool` has `{}`", name.text),
            );
        }
        let fields = syntax
            .parameters
            .iter()
            .map(|parameter| parameter.field.name.text.clone())
            .zip(types.iter().flatten().cloned());
        let fields: Vec<_> = fields.collect();
        let key = format!("{}.{}", self.names.routines[routine].key, name.text);
        self.refer_to_fields(arguments, syntax.parameters.iter().map(|it| &it.field));
        let values = self.fill(
            &key,
            fields.get(left_out..).unwrap_or_default(),
            &[],
            arguments,
            None,
            span,
        )?;
        let function = (self.providers.companion)(self, routine, companion)?;
        let result = self.session.program.functions[function].result.clone();
        Ok(Some(span.node(
            Kind::Call(function),
            result,
            values.into_iter().flatten().collect::<Vec<_>>(),
        )))
    }

    /// The error for `module.name`, where the module declares no such thing.
    fn unknown_in_module(&self, module: &str, name: &ast::Name) -> Problem {
        let keys = self
            .names
            .symbols
            .keys()
            .chain(self.names.overloads.keys())
            .chain(self.session.messages.by_key.keys());
        let own = keys.filter_map(|key| key.strip_prefix(module)?.strip_prefix('.'));
        Problem::error(
            name.span,
            format!("the module `{module}` has no `{}`", name.text),
        )
        .suggest(&name.text, own)
    }
}
