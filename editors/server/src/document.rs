//! A text, and positions in it. The protocol counts in lines and UTF-16 units; the compiler, in bytes.

use std::ops;

use lsp_types::{Position, Range, TextEdit};

pub struct Document {
    pub text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(text: String) -> Self {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        Self { text, line_starts }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let past = self.text[start..].find(|c: char| {
            units += c.len_utf16();
            units > position.character as usize || matches!(c, '\n' | '\r')
        });
        past.map_or(self.text.len(), |past| start + past)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let before = self
            .text
            .get(self.line_starts[line]..offset)
            .unwrap_or_default();
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    pub fn bytes(&self, range: Range) -> ops::Range<usize> {
        self.offset(range.start.min(range.end))..self.offset(range.end.max(range.start))
    }

    pub fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// `new` has `\n` for a line end, which becomes the one that this text uses.
    pub fn edit(&self, bytes: ops::Range<usize>, new: &str) -> TextEdit {
        let has_returns = self
            .line_starts
            .get(1)
            .is_some_and(|&next| self.text[..next].ends_with("\r\n"));
        TextEdit::new(
            self.range(bytes),
            new.replace('\n', if has_returns { "\r\n" } else { "\n" }),
        )
    }
}
