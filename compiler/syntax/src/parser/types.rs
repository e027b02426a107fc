//! Types as they are written.

use super::Parser;
use crate::ast::Calling;
use crate::ast::{Type, TypeKind};
use crate::tree::Kind;

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Type {
        let (first, start) = (self.at, self.span());
        let mut ty = Type {
            kind: self.nested(Self::whole_type),
            span: self.since(start),
        };
        if self.eat_on_line("?") {
            ty = Type {
                kind: TypeKind::Optional(Box::new(ty)),
                span: self.since(start),
            };
        }
        self.mark(Kind::Type, first);
        ty
    }

    /// One that is broken anywhere is an error as a whole.
    fn whole_type(&mut self) -> TypeKind {
        let kind = self.type_kind();
        if self.is_lost { TypeKind::Error } else { kind }
    }

    fn type_kind(&mut self) -> TypeKind {
        if self.eat("(") {
            let inner = self.ty();
            self.expect(")");
            return inner.kind;
        }
        if self.eat("[") {
            let (item, size) = (self.ty(), self.after(";", Self::sum));
            self.expect("]");
            return TypeKind::Array(Box::new(item), size.map(Box::new));
        }
        let callings = [
            ("rule", Calling::Rule),
            ("fn", Calling::Pure),
            ("action", Calling::Action),
        ];
        if let Some((_, calling)) = callings.into_iter().find(|(word, _)| self.eat(word)) {
            let parameters = self.parameters(Self::ty);
            return TypeKind::Callable(
                calling,
                parameters,
                self.after("->", Self::ty).map(Box::new),
            );
        }
        if !self.is_name(0) {
            self.fail(self.expected("a type"));
            return TypeKind::Error;
        }
        let name = self.path();
        let (mut arguments, mut size) = (Vec::new(), None);
        if self.eat_on_line("<") {
            arguments.push(self.ty());
            if name.text == "Map" {
                self.expect(",");
                arguments.push(self.ty());
            }
            size = self.after(",", Self::sum).map(Box::new);
            self.expect(">");
        }
        TypeKind::Named {
            name,
            arguments,
            size,
        }
    }
}
