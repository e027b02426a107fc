//! Declarations of functions and rule cards.

use super::{Parsed, Parser};
use crate::ast::*;
use crate::diagnostic::Problem;
use crate::source::Span;

impl Parser<'_> {
    /// Anything with parameters and a body, after its first word.
    pub(super) fn function(&mut self, keyword: Name) -> Parsed<Function> {
        let word = keyword.text.as_str();
        let is_pure = word == "host" && self.eat("pure");
        let role = match word {
            "fn" | "step" => Role::Function,
            "rule" => Role::Rule,
            "intercept" => Role::Intercept,
            "redeal" => Role::Redeal,
            "first" => self.one_of("`rule`", &[("rule", Role::FirstRule)])?,
            "inline" => self.one_of("`fn`", &[("fn", Role::Inline)])?,
            "host" if !is_pure => self.one_of(
                "`fn` or `rule`",
                &[("fn", Role::Function), ("rule", Role::Rule)],
            )?,
            _ => self.one_of("`fn`", &[("fn", Role::Function)])?,
        };
        let name = if matches!(role, Role::Intercept | Role::Redeal) {
            keyword.clone()
        } else {
            self.name()?
        };
        let generics = self
            .after("<", |parser| parser.bracketed(">", Self::name))?
            .unwrap_or_default();
        let parameters = self
            .after("(", |parser| parser.bracketed(")", Self::parameter))?
            .unwrap_or_default();
        let result = self.after("->", Self::ty)?;
        let mut items = Vec::new();
        let body = match word {
            "host" => Body::Host { is_pure },
            "native" => Body::Native(self.after("=", Self::name)?),
            "step" => Body::Native(None),
            _ if self.eat("=") => Body::Short(self.statement()?),
            _ if matches!(role, Role::Rule | Role::FirstRule) => {
                Body::Block(self.rule_body(&mut items)?)
            }
            _ => Body::Block(self.block()?),
        };
        Ok(Function {
            name,
            role,
            is_internal: false,
            generics,
            parameters,
            result,
            body,
            items,
        })
    }

    /// A rule card that starts by telling the host.
    pub(super) fn checkpoint(&mut self, at: Span) -> Parsed<Function> {
        self.one_of("`rule`", &[("rule", ())])?;
        let (name, mut items) = (self.name()?, Vec::new());
        if self.is("(") {
            let problem = Problem::error(self.span(), "a checkpoint takes no arguments");
            return Err(problem.help("keep what it needs in an entry"));
        }
        let body = self.rule_body(&mut items)?;
        let tell = Expr {
            kind: ExprKind::Name("_reach_checkpoint".to_owned()),
            span: Span {
                end: at.start,
                ..at
            },
        };
        Ok(Function {
            name,
            role: Role::Rule,
            is_internal: false,
            generics: Vec::new(),
            parameters: Vec::new(),
            result: None,
            body: Body::Block(Expr {
                span: body.span,
                kind: ExprKind::Block(vec![tell, body]),
            }),
            items,
        })
    }

    fn rule_body(&mut self, items: &mut Vec<Item>) -> Parsed<Expr> {
        let (start, mut statements) = (self.span(), Vec::new());
        self.braces(|parser| {
            if parser.is_name(1) && parser.eat("attribute") {
                let field = parser.field()?;
                items.push(Item::Entry(Entry {
                    field,
                    scope: Scope::Global,
                    visibility: Visibility::Public,
                    is_computed: false,
                }));
            } else {
                statements.push(parser.statement()?);
            }
            Ok(())
        })?;
        Ok(Expr {
            kind: ExprKind::Block(statements),
            span: self.since(start),
        })
    }

    pub(super) fn parameter(&mut self) -> Parsed<Parameter> {
        if self.spelling(1) == "(" {
            let name = self.name()?;
            for sign in ["(", "it", ":"] {
                self.expect(sign)?;
            }
            let passing = Passing::Lazy(self.ty()?);
            self.expect(")")?;
            return Ok(Parameter {
                field: Field {
                    name,
                    ty: self.after("->", Self::ty)?,
                    value: None,
                },
                passing,
            });
        }
        let passing = if self.eat("var") {
            Passing::Variable
        } else {
            Passing::Value
        };
        Ok(Parameter {
            field: self.field()?,
            passing,
        })
    }
}
