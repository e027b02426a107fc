//! The layout of a file, and of what braces and brackets hold.
//!
//! The author has a say in two things. A block or a list that is written over several lines stays
//! so, and a list keeps its rows while they fit. Any other goes on one line if it fits.

use super::doc::Doc;
use super::layout::{self, margin, part};
use super::parts::{Part, Space, parts, parts_and_rest, spelling};
use super::{COLUMNS, INDENT};
use crate::tree::{Element, Kind, Node};

/// A list that has to be broken shares lines among its items if none is wider than this.
const SHORT_ITEM: usize = 40;

pub fn file(node: &Node) -> Doc {
    let (mut lines, mut rest) = parts_and_rest(node);
    let opening = lines
        .first_mut()
        .map_or(&mut rest, |line| &mut line.before)
        .opening();
    let mut docs = Vec::from_iter(opening);
    for line in &lines {
        if !docs.is_empty() {
            docs.push(next_line(line, false));
        }
        docs.push(part(line));
    }
    if !docs.is_empty() {
        docs.extend([rest.comments(false), Doc::line_end()]);
    }
    Doc::sequence(docs)
}

/// What stands between an opening and a closing bracket, and those two.
struct Bracketed {
    open: Part,
    items: Vec<Part>,
    close: Part,
}

impl Bracketed {
    fn new(node: &Node) -> Self {
        let mut items = parts(node);
        let (close, open) = (items.remove(items.len() - 1), items.remove(0));
        Self { open, items, close }
    }

    fn spaces(&self) -> impl Iterator<Item = &Space> {
        self.items
            .iter()
            .chain([&self.close])
            .map(|part| &part.before)
    }

    fn has_comments(&self) -> bool {
        self.spaces().any(|space| space.has_comments())
    }

    /// Whether it was written over several lines, and holds anything.
    fn is_open(&self) -> bool {
        self.has_comments()
            || !self.items.is_empty() && self.spaces().any(|space| space.has_line_end())
    }

    /// `inside` between the brackets, with nothing that could break.
    fn tight(&self, inside: impl IntoIterator<Item = Doc>) -> Doc {
        Doc::sequence([part(&self.open), Doc::sequence(inside), part(&self.close)])
    }

    /// `inside`, indented, and the closing bracket after `last_break`.
    fn around(&self, inside: Doc, last_break: Doc) -> Doc {
        let comments = self.close.before.comments(self.items.is_empty());
        self.tight([Doc::sequence([inside, comments]).indent(), last_break])
    }
}

/// Braces around lines. Its breaks belong to the group around it, which has its heading.
pub fn block(node: &Node) -> Doc {
    let block = Bracketed::new(node);
    let is_open = block.is_open();
    if block.items.is_empty() && !is_open {
        return block.tight([]);
    }
    let mut docs = Vec::new();
    for (index, line) in block.items.iter().enumerate() {
        docs.push(match (node.kind(), line.before.separator) {
            _ if is_open => next_line(line, index == 0),
            _ if index == 0 => Doc::break_or(" "),
            (Kind::Fields, _) | (Kind::Cases, Some(",")) => Doc::break_after(ending(line), ", "),
            _ => Doc::break_after(ending(line), "; "),
        });
        docs.push(part(line));
    }
    let last_break = if is_open {
        Doc::line_end()
    } else {
        Doc::break_or(" ")
    };
    block.around(Doc::sequence(docs).body(), last_break)
}

fn next_line(line: &Part, is_first: bool) -> Doc {
    let ending = if is_first { "" } else { ending(line) };
    Doc::sequence([Doc::text(ending), line.before.new_line(is_first)])
}

/// What has to end the line above this one: a `;` if this would otherwise read as the rest of it.
fn ending(line: &Part) -> &'static str {
    let Some(node) = line
        .element
        .as_node()
        .filter(|_| line.before.separator.is_some())
    else {
        return "";
    };
    let leaves = node
        .descendants_with_tokens()
        .filter_map(Element::into_token);
    let mut code = leaves.filter(|leaf| !matches!(leaf.kind(), Kind::Whitespace | Kind::Comment));
    let [first, second] =
        [(); 2].map(|()| code.next().map(|leaf| spelling(&leaf)).unwrap_or_default());
    let is_rest = match first.as_str() {
        "else" => second != "=>",
        "then" => true,
        _ => first.starts_with('"') && matches!(second.as_str(), "+" | "("),
    };
    if is_rest { ";" } else { "" }
}

/// The members of an `enum`: a list if commas are written between them, and otherwise lines.
pub fn members(node: &Node) -> Doc {
    let list = Bracketed::new(node);
    if list
        .items
        .iter()
        .skip(1)
        .all(|member| member.before.separator.is_none())
    {
        return block(node);
    }
    rows(node, &list, " ", list.is_open())
}

pub fn list(node: &Node) -> Doc {
    let list = Bracketed::new(node);
    let is_repeat = |item: &Part| {
        item.element
            .as_node()
            .is_some_and(|item| parts(item).iter().any(|part| part.is(";")))
    };
    if list.items.iter().all(is_repeat) && !list.has_comments() {
        return list.tight(list.items.iter().map(part));
    }
    let starts_open = list
        .items
        .first()
        .is_some_and(|first| first.before.has_line_end());
    rows(node, &list, "", starts_open || list.has_comments())
}

/// Arguments or parameters: all on one line, or else each on its own.
pub fn arguments(node: &Node) -> Doc {
    let list = Bracketed::new(node);
    match &list.items[..] {
        _ if list.has_comments() => {}
        [] => return list.tight([]),
        [only] if shares_brackets(only) => return list.tight([part(only)]),
        [others @ .., last] if ends_in_block(last) && are_brief(others) => {
            let others = others
                .iter()
                .flat_map(|other| [part(other), Doc::text(", ")]);
            return list.tight(others.chain([part(last)]));
        }
        _ => {}
    }
    let items = list.items.iter().enumerate().map(|(index, item)| {
        let space = Doc::break_or(if index == 0 { "" } else { " " });
        (item.before.or(space), part(item))
    });
    with_commas(&list, items, "", list.has_comments())
}

fn ends_in_block(argument: &Part) -> bool {
    let value = argument.element.as_node().and_then(Node::last_child);
    value.is_some_and(|value| value.kind() == Kind::Block)
}

/// Whether arguments may stay on the line of their call while a block after them opens.
fn are_brief(arguments: &[Part]) -> bool {
    let nodes = arguments
        .iter()
        .filter_map(|argument| argument.element.as_node());
    let mut inner = nodes.flat_map(Node::descendants).map(|node| node.kind());
    let is_plain = inner.all(|kind| !matches!(kind, Kind::Block | Kind::Cases | Kind::List));
    is_plain && Doc::sequence(arguments.iter().map(part)).width <= SHORT_ITEM
}

/// Whether an only argument opens on the line of its call, as in `deck.add([`.
fn shares_brackets(argument: &Part) -> bool {
    let Some(value) = argument.element.as_node().and_then(Node::last_child) else {
        return false;
    };
    let kinds = value.children_with_tokens().map(|child| child.kind());
    match value.kind() {
        Kind::Postfix => kinds
            .filter(|&kind| kind != Kind::Whitespace)
            .eq([Kind::Name, Kind::Arguments]),
        kind => matches!(kind, Kind::List | Kind::Match),
    }
}

/// Items that may share lines. `padding` is what stands inside the brackets on one line.
fn rows(node: &Node, list: &Bracketed, padding: &'static str, is_open: bool) -> Doc {
    let docs: Vec<_> = list.items.iter().map(part).collect();
    let keeps_rows = is_open && rows_fit(&list.items, &docs, margin(node));
    let shares_lines = keeps_rows || docs.iter().all(|doc| doc.width <= SHORT_ITEM);
    let items = list
        .items
        .iter()
        .zip(docs)
        .enumerate()
        .map(|(index, (item, doc))| {
            let starts_row = item.before.has_comments() || keeps_rows && item.before.has_line_end();
            if is_open && (index == 0 || starts_row) {
                (item.before.new_line(index == 0), doc)
            } else if index == 0 {
                (Doc::break_or(padding), doc)
            } else if shares_lines {
                (Doc::nothing(), layout::wrapped(Doc::break_or(" "), doc))
            } else {
                (Doc::break_or(" "), doc)
            }
        });
    with_commas(list, items, padding, is_open)
}

/// Whether each row of several items fits on a line, one step in from `margin`.
fn rows_fit(items: &[Part], docs: &[Doc], margin: usize) -> bool {
    let mut column = 0;
    items
        .iter()
        .zip(docs)
        .enumerate()
        .all(|(index, (item, doc))| {
            let starts_row = index == 0 || item.before.has_line_end();
            column = if starts_row {
                margin + INDENT
            } else {
                column + " ".len()
            };
            column += doc.width + ",".len();
            starts_row || column <= COLUMNS
        })
}

/// Each item comes with the space before it. The last has a comma if the bracket is on the next line.
fn with_commas(
    list: &Bracketed,
    items: impl Iterator<Item = (Doc, Doc)>,
    padding: &'static str,
    is_open: bool,
) -> Doc {
    let mut docs = Vec::new();
    for (space, item) in items {
        docs.extend([space, item, Doc::text(",")]);
    }
    let last_break = if is_open {
        Doc::line_end()
    } else {
        docs.pop();
        Doc::break_after(",", padding)
    };
    // The items may still share one line when the brackets have their own.
    let mut docs = docs.into_iter();
    let first_space = docs.next().unwrap_or_else(Doc::nothing);
    let inside = Doc::sequence([first_space, Doc::sequence(docs).group()]);
    list.around(inside, last_break).group()
}

/// Brackets around one expression. Those of an index do not break.
pub fn enclosed(node: &Node, may_break: bool) -> Doc {
    let brackets = Bracketed::new(node);
    let inner = &brackets.items[0];
    if !brackets.has_comments() && !may_break {
        return brackets.tight([part(inner)]);
    }
    let inside = Doc::sequence([inner.before.or(Doc::break_or("")), part(inner)]);
    let last_break = if brackets.has_comments() {
        Doc::line_end()
    } else {
        Doc::break_or("")
    };
    brackets.around(inside, last_break).group()
}
