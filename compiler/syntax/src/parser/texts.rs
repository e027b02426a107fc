//! `text` blocks.

use super::{Parsed, Parser};
use crate::ast::*;

impl Parser<'_> {
    pub(super) fn text_block(&mut self) -> Parsed<TextBlock> {
        let mut language = self.name()?;
        while self.eat_on_line("-") {
            language.text.extend(["-", &self.name()?.text]);
        }
        if self.is_text() {
            return Ok(TextBlock {
                language,
                lines: vec![self.text_line(None, None)?],
            });
        }
        let lines = self.lines(|parser| {
            let key = if parser.is_text() {
                parser.text()?
            } else if parser.is("@") {
                parser.phrase_key()?
            } else {
                parser.path()?
            };
            let parameters = parser.after("(", |parser| parser.bracketed(")", Self::field))?;
            parser.text_line(Some(key), parameters)
        })?;
        Ok(TextBlock { language, lines })
    }

    /// The key of one of the engine's phrases. It keeps its `@`, which no name of a game's can have.
    fn phrase_key(&mut self) -> Parsed<Name> {
        let start = self.span();
        self.advance();
        Ok(Name {
            text: format!("@{}", self.path()?.text),
            span: self.since(start),
        })
    }

    fn text_line(&mut self, key: Option<Name>, parameters: Option<Vec<Field>>) -> Parsed<TextLine> {
        let text = self.text()?;
        // On a new line, text that more text follows is the next key: the name of a card.
        let next = self.ahead(1);
        let is_key = self.token().starts_line
            && !next.starts_line
            && matches!(next.kind, super::TokenKind::Text(_));
        let help = if self.is_text() && !is_key {
            Some(self.text()?)
        } else {
            None
        };
        Ok(TextLine {
            key,
            parameters,
            text,
            help,
        })
    }
}
