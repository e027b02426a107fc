//! What a name means after a dot, with or without arguments.

use super::arguments::Given;
use super::names::Arguments;
use super::{Checked, Checker, Meaning, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Make};
use crate::source::Span;
use crate::syntax::ast::{self, Item};
use crate::types::Type;
use fuda_core::pack::Op;

impl<'a> Checker<'a> {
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
                self.call_companion(first, name, arguments.unwrap_or_default(), span)?
            {
                return Ok(call);
            }
            let is_module = self.find_module(first).is_some() && !self.in_library(span);
            if is_module
                && self.symbol(first, span).is_none()
                && self.functions(first, span).is_empty()
            {
                return self.fail(self.unknown_in_module(first, name));
            }
        }
        let base = self.value(base, None)?;
        if !if_some {
            return self.member_of_value(base, name, arguments, span);
        }
        self.check_optional(&base, base.span, "write `.`, not `?.`")?;
        self.if_some(base, |checker, inner| {
            checker.member_of_value(inner, name, arguments, span)
        })
    }

    fn member_of_value(
        &mut self,
        base: Expr,
        name: &ast::Name,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Checked {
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
            return self.fail(self.unknown_member(&base, name));
        }
        self.call_one_of(
            &name.text,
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
            (Type::List(..) | Type::Map(..), "_count") if self.in_library(name.span) => Some(0),
            (Type::List(..) | Type::Map(..), "_items") if self.in_library(name.span) => Some(1),
            _ => None,
        };
        if let Some(index) = field {
            return Ok(Ok(Expr {
                span,
                ..base.part(index)
            }));
        }

        if let Some(id) = self.symbol(&name.text, name.span)
            && let Item::Entry(entry) = self.declarations[id].item
            && matches!(
                (entry.scope, &base.ty),
                (ast::Scope::Seat, Type::Seat) | (ast::Scope::Card, Type::Card)
            )
            && let Meaning::Entry(id) = self.resolve(id, name.span)?
            && will_do(&self.program.entries[id].ty)
        {
            return Ok(Ok(self.program.entry(id, vec![base], span)));
        }
        if matches!(base.ty, Type::Card | Type::Face)
            && let Some(id) = self.find_attribute(&name.text, name.span)?
            && will_do(&self.program.attributes[id].ty)
        {
            let op = if base.ty == Type::Card {
                Op::Attribute
            } else {
                Op::FaceAttribute
            };
            return Ok(Ok(span.op(
                op,
                self.program.attributes[id].ty.clone(),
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
            Type::Card | Type::Face => {
                known.extend(self.symbols.keys().filter_map(|key| key.strip_prefix('.')))
            }
            _ => {}
        }
        if matches!(base.ty.required(), Type::Card | Type::Seat) {
            let owned = self
                .declarations
                .iter()
                .filter(|declared| match declared.item {
                    Item::Entry(entry) => entry.scope != ast::Scope::Global,
                    _ => false,
                });
            known.extend(owned.map(|declared| declared.key.as_str()));
        }
        if matches!(base.ty, Type::Optional(_)) && known.contains(&text) {
            return self.may_be_none(base);
        }
        let functions = self.function_keys(name.span);
        let problem = Problem::error(name.span, format!("`{}` has no `{text}`", base.ty))
            .suggest(text, known.into_iter().chain(functions));
        match text {
            "len" | "length" | "size" => problem.help("did you mean `count`?"),
            "filter" => problem.help("did you mean `where`?"),
            "push" | "append" => problem.help("did you mean `add`?"),
            "contains" => problem.help("write `item in items`"),
            "reversed" => {
                problem.help("`reversed` is only for a `for` over a range, an array or a list")
            }
            "rank" | "suit" if !self.symbols.contains_key(".rank") => {
                problem.help("add `use playing_cards`")
            }
            "draw" | "add_playing_cards" => problem.help("add `use decks`"),
            _ => problem,
        }
    }
}
