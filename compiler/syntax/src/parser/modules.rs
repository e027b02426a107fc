//! Modules, rule sets, hooks and queries, and the handlers that attach to those.

use super::{Parsed, Parser};
use crate::ast::{Body, Expr, Function, Name, Role, Type, TypeKind};
use crate::diagnostic::Problem;

use crate::modules::*;

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Parsed<Module> {
        let mut module = Module {
            name: self.name()?,
            needs: Vec::new(),
            excludes: Vec::new(),
            items: Vec::new(),
        };
        self.braces(|parser| {
            let start = parser.span();
            if parser.eat("needs") {
                module.needs.extend(parser.commas(Self::name)?);
            } else if parser.eat("excludes") {
                module.excludes.extend(parser.commas(Self::name)?);
            } else {
                let word = parser.spelling(0).to_owned();
                if matches!(
                    &*word,
                    "game"
                        | "use"
                        | "module"
                        | "ruleset"
                        | "default"
                        | "first"
                        | "intercept"
                        | "redeal"
                        | "bot"
                        | "chain"
                        | "style"
                        | "step"
                ) {
                    return Err(Problem::error(
                        start,
                        format!("`{word}` cannot be inside a module"),
                    )
                    .help("move it out to the top of the file"));
                }
                module.items.push(parser.item()?);
            }
            Ok(())
        })?;
        Ok(module)
    }

    pub(super) fn rule_set(&mut self, is_default: bool) -> Parsed<RuleSet> {
        let name = self.name()?;
        self.expect("=")?;
        let rules = self.expression()?;
        let settings = self
            .after("with", |parser| parser.commas(Self::setting))?
            .unwrap_or_default();
        Ok(RuleSet {
            name,
            is_default,
            rules,
            settings,
        })
    }

    /// `name = value`, or `module.name = value`.
    pub(super) fn setting(&mut self) -> Parsed<(Name, Expr)> {
        let name = self.path()?;
        self.expect("=")?;
        Ok((name, self.expression()?))
    }

    /// What follows `hook` or `query`. Both are functions to those who call them.
    pub(super) fn hook(&mut self, is_query: bool) -> Parsed<Function> {
        let name = self.name()?;
        let parameters = self
            .after("(", |parser| parser.bracketed(")", Self::parameter))?
            .unwrap_or_default();
        let (result, default) = if is_query {
            let form = "write it as `query can_play(card: Card) -> Bool = true`";
            self.expect("->").map_err(|problem| problem.help(form))?;
            let result = self.ty()?;
            self.expect("=").map_err(|problem| problem.help(form))?;
            (result, Some(self.expression()?))
        } else {
            let name = Name {
                text: "Bool".to_owned(),
                span: name.span,
            };
            (
                Type {
                    span: name.span,
                    kind: TypeKind::Named {
                        name,
                        arguments: Vec::new(),
                        size: None,
                    },
                },
                None,
            )
        };
        let body = Body::Handlers { default };
        Ok(Function {
            name,
            role: Role::Function,
            is_internal: false,
            generics: Vec::new(),
            parameters,
            result: Some(result),
            body,
            items: Vec::new(),
        })
    }

    /// What follows `on`, `adjust`, `allow` or `forbid`, which is `word`.
    pub(super) fn handler(&mut self, word: &str) -> Parsed<Handler> {
        let target = self.path()?;
        let parameters = self
            .after("(", |parser| parser.bracketed(")", Self::name))?
            .unwrap_or_default();
        let (mut overriding, mut kind) = (Vec::new(), None);
        match word {
            "allow" => {
                overriding = self
                    .after("overriding", |parser| parser.commas(Self::name))?
                    .unwrap_or_default()
            }
            "forbid" => kind = self.after("as", Self::name)?,
            _ => {}
        }
        let guard = if self.eat("if") {
            Some(self.expression()?)
        } else {
            None
        };
        let verb = match word {
            "on" => Verb::On(self.block()?),
            "adjust" => {
                self.expect("=>")?;
                Verb::Adjust(self.expression()?)
            }
            "allow" => Verb::Allow { overriding },
            _ => Verb::Forbid {
                kind,
                reason: if self.eat("else") {
                    Some(self.expression()?)
                } else {
                    None
                },
            },
        };
        Ok(Handler {
            target,
            parameters,
            guard,
            verb,
        })
    }
}
