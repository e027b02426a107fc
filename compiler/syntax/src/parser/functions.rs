//! Declarations of functions and rule cards.

use super::Parser;
use crate::ast::*;
use crate::diagnostic::Problem;

use crate::tree::Kind;

impl Parser<'_> {
    /// Anything with parameters and a body, after its first word.
    pub(super) fn function(&mut self, keyword: Name) -> Function {
        let word = keyword.text.as_str();
        let is_pure = word == "host" && self.eat("pure");
        let role = match word {
            "fn" | "step" => Some(Role::Function),
            "rule" => Some(Role::Rule),
            "intercept" => Some(Role::Intercept),
            "redeal" => Some(Role::Redeal),
            "first" => self.one_of("`rule`", &[("rule", Role::FirstRule)]),
            "inline" => self.one_of("`fn`", &[("fn", Role::Inline)]),
            "host" if !is_pure => self.one_of(
                "`fn` or `rule`",
                &[("fn", Role::Function), ("rule", Role::Rule)],
            ),
            _ => self.one_of("`fn`", &[("fn", Role::Function)]),
        };
        let role = role.unwrap_or(Role::Function);
        let name = if matches!(role, Role::Intercept | Role::Redeal) {
            keyword.clone()
        } else {
            self.name()
        };
        let generics = self.after("<", Self::generics).unwrap_or_default();
        let parameters = self.declared_parameters();
        let result = self.after("->", Self::ty);
        let mut items = Vec::new();
        let body = match word {
            "host" => Body::Host { is_pure },
            "native" => Body::Native(self.after("=", Self::name)),
            "step" => Body::Native(None),
            _ if self.eat("=") => Body::Short(self.statement()),
            _ if matches!(role, Role::Rule | Role::FirstRule) => {
                Body::Block(self.rule_body(&mut items))
            }
            _ => Body::Block(self.block()),
        };
        Function {
            name,
            role,
            is_internal: false,
            is_checkpoint: false,
            generics,
            parameters,
            result,
            body,
            items,
        }
    }

    /// What follows `checkpoint`.
    pub(super) fn checkpoint(&mut self) -> Function {
        self.one_of("`rule`", &[("rule", ())]);
        let (name, mut items) = (self.name(), Vec::new());
        if self.is("(") {
            let problem = Problem::error(self.span(), "a checkpoint takes no arguments");
            self.fail(problem.help("keep what it needs in an entry"));
        }
        let body = self.rule_body(&mut items);

        Function {
            name,
            role: Role::Rule,
            is_internal: false,
            is_checkpoint: true,
            generics: Vec::new(),
            parameters: Vec::new(),
            result: None,
            body: Body::Block(body),
            items,
        }
    }

    fn rule_body(&mut self, items: &mut Vec<Item>) -> Expr {
        self.block_with(|parser| {
            let is_entry = parser.is_name(1) && parser.eat("attribute");
            if is_entry {
                items.push(Item::Entry(Entry {
                    field: parser.field(),
                    scope: Scope::Global,
                    visibility: Visibility::Public,
                    is_computed: false,
                }));
            }
            is_entry
        })
    }

    /// What follows `<`.
    fn generics(&mut self) -> Vec<Name> {
        let (first, mut names) = (self.at - 1, Vec::new());
        while !self.is(">") {
            names.extend(Some(self.name()).filter(|name| !name.is_missing()));
            if !self.eat(",") {
                break;
            }
        }
        self.expect(">");
        self.mark(Kind::Type, first);
        names
    }

    /// `( … )`, which may be left out.
    pub(super) fn parameters<T>(&mut self, read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        self.after("(", |parser| parser.bracketed(Kind::Arguments, read).0)
            .unwrap_or_default()
    }

    /// If any is broken they end in one with no name, as nobody can tell how many were meant.
    pub(super) fn declared_parameters(&mut self) -> Vec<Parameter> {
        let mut parameters = self.parameters(Self::parameter);
        if self.is_faulty {
            parameters.retain(|parameter| !parameter.field.name.is_missing());
            let ty = Type {
                kind: TypeKind::Error,
                span: self.gap(),
            };
            parameters.push(Parameter {
                field: Field {
                    name: self.missing_name(),
                    ty: Some(ty),
                    value: None,
                },
                passing: Passing::Value,
            });
        }
        parameters
    }

    fn parameter(&mut self) -> Parameter {
        if self.spelling(1) == "(" {
            let (name, first) = (self.name(), self.at);
            for sign in ["(", "it", ":"] {
                self.expect(sign);
            }
            let passing = Passing::Lazy(self.ty());
            self.expect(")");
            self.mark(Kind::Type, first);
            return Parameter {
                field: Field {
                    name,
                    ty: self.after("->", Self::ty),
                    value: None,
                },
                passing,
            };
        }
        let passing = if self.eat("var") {
            Passing::Variable
        } else {
            Passing::Value
        };
        Parameter {
            field: self.field(),
            passing,
        }
    }
}
