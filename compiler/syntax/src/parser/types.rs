//! Types as they are written.

use super::{Parsed, Parser};
use crate::ast::Calling;
use crate::ast::{Type, TypeKind};

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        let start = self.span();
        let kind = self.nested(Self::type_kind)?;
        let ty = Type {
            kind,
            span: self.since(start),
        };
        if self.eat_on_line("?") {
            return Ok(Type {
                kind: TypeKind::Optional(Box::new(ty)),
                span: self.since(start),
            });
        }
        Ok(ty)
    }

    fn type_kind(&mut self) -> Parsed<TypeKind> {
        if self.eat("(") {
            let inner = self.ty()?;
            return self.expect(")").map(|()| inner.kind);
        }
        if self.eat("[") {
            let (item, size) = (self.ty()?, self.after(";", Self::sum)?);
            return self
                .expect("]")
                .map(|()| TypeKind::Array(Box::new(item), size.map(Box::new)));
        }
        let callings = [
            ("rule", Calling::Rule),
            ("fn", Calling::Pure),
            ("action", Calling::Action),
        ];
        if let Some((_, calling)) = callings.into_iter().find(|(word, _)| self.eat(word)) {
            let parameters = self
                .after("(", |parser| parser.bracketed(")", Self::ty))?
                .unwrap_or_default();
            return Ok(TypeKind::Callable(
                calling,
                parameters,
                self.after("->", Self::ty)?.map(Box::new),
            ));
        }
        if !self.is_name(0) {
            return Err(self.expected("a type"));
        }
        let name = self.path()?;
        let (mut arguments, mut size) = (Vec::new(), None);
        if self.eat_on_line("<") {
            arguments.push(self.ty()?);
            if name.text == "Map" {
                self.expect(",")?;
                arguments.push(self.ty()?);
            }
            size = self.after(",", Self::sum)?.map(Box::new);
            self.expect(">")?;
        }
        Ok(TypeKind::Named {
            name,
            arguments,
            size,
        })
    }
}
