//! `text` blocks.

use super::Parser;
use crate::ast::*;
use crate::tree::Kind;

impl Parser<'_> {
    pub(super) fn text_block(&mut self) -> TextBlock {
        let language = self.node(Kind::Name, |parser| parser.joined("-"));
        if self.is_text() {
            return TextBlock {
                language,
                lines: vec![self.text_line(None, None)],
            };
        }
        let mut lines = self.lines(Kind::Block, |parser| {
            let key = if parser.is_text() {
                parser.text()
            } else if parser.is("@") {
                parser.node(Kind::Name, Self::phrase_key)
            } else {
                parser.path()
            };
            let parameters = parser.after("(", |parser| {
                parser.bracketed(Kind::Arguments, Self::field).0
            });
            parser.text_line(Some(key), parameters)
        });
        lines.retain(|line| !line.key.as_ref().is_some_and(Name::is_missing));
        TextBlock { language, lines }
    }

    /// The key of one of the engine's phrases. It keeps its `@`, which no name of a game's can have.
    fn phrase_key(&mut self) -> Name {
        let start = self.span();
        self.advance();
        Name {
            text: format!("@{}", self.joined(".").text),
            span: self.since(start),
        }
    }

    fn text_line(&mut self, key: Option<Name>, parameters: Option<Vec<Field>>) -> TextLine {
        let (first, text) = (self.at, self.text());
        // On a new line, text that more text follows is the next key: the name of a card.
        let next = self.ahead(1);
        let is_key = self.token().starts_line
            && !next.starts_line
            && matches!(next.kind, super::TokenKind::Text(_));
        let help = if self.is_text() && !is_key {
            Some(self.text())
        } else {
            None
        };
        self.mark(Kind::Wording, first);
        TextLine {
            key,
            parameters,
            text,
            help,
        }
    }
}
