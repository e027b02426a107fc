//! Text with the places where its lines may break, after Wadler's "A prettier printer".
//!
//! A group goes on one line if it fits. Otherwise all of its own breaks are taken, and each group
//! within it decides for itself. A document knows its widths, so that deciding is quick.

use unicode_width::UnicodeWidthStr;

/// The width of what cannot go on one line.
const UNBOUNDED: usize = usize::MAX / 4;

pub struct Doc {
    pub shape: Shape,
    /// On one line.
    pub width: usize,
    /// Up to its first break, if it has one.
    pub lead: Option<usize>,
    /// Up to the first break of a block, if it has one.
    pub heading: Option<usize>,
}

pub enum Shape {
    Text(String),
    /// A comment that follows code. It takes no room, as it moves no code.
    Remark(String),
    Break {
        /// What stands for it if it is not taken.
        joined: &'static str,
        /// What ends the line if it is.
        ending: &'static str,
    },
    Sequence(Vec<Doc>),
    Indent(Box<Doc>),
    Group(Box<Doc>),
    /// What follows `=` or an operator: after a space, or indented on the next line.
    Hang(Box<Doc>, Hug),
}

/// Whether something that hangs may start on the line of its `=` and end on a later one. If so,
/// how many columns its first line needs.
#[derive(Clone, Copy)]
pub enum Hug {
    Never,
    /// Only if the next line cannot hold it whole.
    IfLong(usize),
    Always(usize),
}

impl Doc {
    fn new(shape: Shape, width: usize, lead: Option<usize>) -> Self {
        Self {
            shape,
            width,
            lead,
            heading: None,
        }
    }

    pub fn nothing() -> Self {
        Self::sequence([])
    }

    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        let width = text.width();
        Self::new(Shape::Text(text), width, None)
    }

    pub fn remark(comment: &str) -> Self {
        Self::new(Shape::Remark(comment.to_owned()), 0, None)
    }

    pub fn break_or(joined: &'static str) -> Self {
        Self::break_after("", joined)
    }

    pub fn break_after(ending: &'static str, joined: &'static str) -> Self {
        Self::new(
            Shape::Break { joined, ending },
            joined.len(),
            Some(ending.len()),
        )
    }

    /// A break that is always taken, and so breaks every group around it.
    pub fn line_end() -> Self {
        Self {
            width: UNBOUNDED,
            ..Self::break_or("")
        }
    }

    pub fn sequence(docs: impl IntoIterator<Item = Self>) -> Self {
        let docs: Vec<_> = docs.into_iter().collect();
        let (mut width, mut lead, mut heading) = (0, None, None);
        for doc in &docs {
            lead = lead.or(doc.lead.map(|lead| width + lead));
            heading = heading.or(doc.heading.map(|heading| UNBOUNDED.min(width + heading)));
            width = UNBOUNDED.min(width + doc.width);
        }
        Self {
            shape: Shape::Sequence(docs),
            width,
            lead,
            heading,
        }
    }

    /// Marks it as the inside of a block.
    pub fn body(self) -> Self {
        Self {
            heading: self.lead,
            ..self
        }
    }

    fn within(self, shape: impl FnOnce(Box<Self>) -> Shape) -> Self {
        let (width, lead, heading) = (self.width, self.lead, self.heading);
        Self {
            shape: shape(Box::new(self)),
            width,
            lead,
            heading,
        }
    }

    pub fn indent(self) -> Self {
        self.within(Shape::Indent)
    }

    pub fn group(self) -> Self {
        self.within(Shape::Group)
    }

    pub fn hang(self, hug: Hug) -> Self {
        let doc = self.within(|doc| Shape::Hang(doc, hug));
        Self {
            width: doc.width + 1,
            lead: Some(0),
            heading: doc.heading.map(|heading| heading + 1),
            ..doc
        }
    }
}
