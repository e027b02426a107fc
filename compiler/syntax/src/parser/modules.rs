//! Modules, rule sets, hooks and queries, and the handlers that attach to those.

use super::Parser;
use crate::ast::{Body, Expr, Function, Name, Role, Type, TypeKind};
use crate::diagnostic::Problem;
use crate::tree::Kind;

use crate::modules::*;

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Module {
        let mut module = Module {
            name: self.name(),
            needs: Vec::new(),
            excludes: Vec::new(),
            items: Vec::new(),
        };
        self.braces(Kind::Block, |parser| {
            let start = parser.span();
            if parser.eat("needs") {
                module.needs.extend(parser.names());
            } else if parser.eat("excludes") {
                module.excludes.extend(parser.names());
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
                    return parser.fail(
                        Problem::error(start, format!("`{word}` cannot be inside a module"))
                            .help("move it out to the top of the file"),
                    );
                }
                module.items.extend(parser.item());
            }
        });
        module
    }

    pub(super) fn rule_set(&mut self, is_default: bool) -> RuleSet {
        let name = self.name();
        self.expect("=");
        let rules = self.expression();
        let settings = self.after("with", Self::settings).unwrap_or_default();
        RuleSet {
            name,
            is_default,
            rules,
            settings,
        }
    }

    /// Each is `name = value`, or `module.name = value`.
    pub(super) fn settings(&mut self) -> Vec<(Name, Expr)> {
        let mut settings = self.commas(|parser| {
            let name = parser.path();
            parser.expect("=");
            (name, parser.expression())
        });
        settings.retain(|(name, _)| !name.is_missing());
        settings
    }

    fn names(&mut self) -> Vec<Name> {
        let mut names = self.commas(Self::name);
        names.retain(|name| !name.is_missing());
        names
    }

    /// What follows `hook` or `query`. Both are functions to those who call them.
    pub(super) fn hook(&mut self, is_query: bool) -> Function {
        let name = self.name();
        let parameters = self.declared_parameters();
        let (result, default) = if is_query {
            let form = "write it as `query can_play(card: Card) -> Bool = true`";
            let expect = |parser: &mut Self, sign| {
                if !parser.eat(sign) {
                    parser.fail(parser.expected(&format!("`{sign}`")).help(form));
                }
            };
            expect(self, "->");
            let result = self.ty();
            expect(self, "=");
            (result, Some(self.expression()))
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
        Function {
            name,
            role: Role::Function,
            is_internal: false,
            is_checkpoint: false,
            generics: Vec::new(),
            parameters,
            result: Some(result),
            body,
            items: Vec::new(),
        }
    }

    /// What follows `on`, `adjust`, `allow` or `forbid`, which is `word`.
    pub(super) fn handler(&mut self, word: &str) -> Handler {
        let target = self.path();
        let mut parameters = self.parameters(Self::name);
        parameters.retain(|name| !name.is_missing());
        let (mut overriding, mut kind) = (Vec::new(), None);
        match word {
            "allow" => overriding = self.after("overriding", Self::names).unwrap_or_default(),
            "forbid" => kind = self.after("as", Self::name),
            _ => {}
        }
        let guard = if self.eat("if") {
            Some(self.expression())
        } else {
            None
        };
        let verb = match word {
            "on" => Verb::On(self.block()),
            "adjust" => {
                self.expect("=>");
                Verb::Adjust(self.expression())
            }
            "allow" => Verb::Allow { overriding },
            _ => Verb::Forbid {
                kind,
                reason: if self.eat("else") {
                    Some(self.expression())
                } else {
                    None
                },
            },
        };
        Handler {
            target,
            parameters,
            guard,
            verb,
        }
    }
}
