//! The layout of declarations, statements and expressions.

use super::doc::{Doc, Hug};
use super::parts::{Part, parts, spelling};
use super::{INDENT, containers, prose};
use crate::tree::{Element, Kind, Node};

pub fn node(node: &Node) -> Doc {
    match node.kind() {
        Kind::File => containers::file(node),
        Kind::Block => containers::block(node).group(),
        Kind::Members => containers::members(node),
        Kind::Arguments => containers::arguments(node),
        Kind::List => containers::list(node),
        Kind::Enclosed => {
            let is_index = node
                .first_token()
                .is_some_and(|open| spelling(&open) == "[");
            containers::enclosed(node, !is_index)
        }
        Kind::Name | Kind::Type => tight(&parts(node)),
        Kind::Text => prose::text(node),
        Kind::Binary => binary(node),
        Kind::Postfix => postfix(node),
        _ => clauses(node).group(),
    }
}

pub fn part(part: &Part) -> Doc {
    match &part.element {
        Element::Node(inner) => node(inner),
        Element::Token(leaf) => Doc::text(spelling(leaf)),
    }
}

/// How far the line of a node is indented at least: by the blocks around it.
pub fn margin(node: &Node) -> usize {
    node.ancestors()
        .skip(1)
        .filter(|outer| is_block(outer.kind()))
        .count()
        * INDENT
}

fn is_block(kind: Kind) -> bool {
    matches!(kind, Kind::Block | Kind::Fields | Kind::Cases)
}

/// `doc` after `space`, which breaks only if `doc` does not fit on the line.
pub fn wrapped(space: Doc, doc: Doc) -> Doc {
    Doc::sequence([space, doc]).group()
}

/// A part after `space`, which does not break.
fn after(space: &'static str, next: &Part) -> Doc {
    Doc::sequence([next.before.or(Doc::text(space)).indent(), part(next)])
}

/// Parts with no spaces between them, but for those that a type has.
fn tight(parts: &[Part]) -> Doc {
    Doc::sequence(parts.iter().enumerate().map(|(index, next)| {
        let follows =
            |signs: &[&str]| index > 0 && signs.contains(&parts[index - 1].spelling.as_str());
        after(
            if next.is("->") || follows(&[",", ";", ":", "->"]) {
                " "
            } else {
                ""
            },
            next,
        )
    }))
}

/// What follows `=`, `=>` or an operator.
fn hanging(value: &Part) -> Doc {
    let doc = part(value);
    if value.before.has_comments() {
        return Doc::sequence([value.before.or(Doc::nothing()), doc]).indent();
    }
    let hug = hug(value.element.as_node(), &doc);
    doc.hang(hug)
}

fn hug(value: Option<&Node>, doc: &Doc) -> Hug {
    let Some(value) = value else {
        return Hug::Never;
    };
    let has_block = value.children().any(|child| is_block(child.kind()));
    let is_declared = value
        .parent()
        .is_some_and(|outer| outer.kind() == Kind::Line);
    let first_line = if has_block {
        doc.heading.or(doc.lead)
    } else {
        doc.lead
    };
    let calls = value
        .children()
        .filter(|child| child.kind() == Kind::Arguments);
    match (value.kind(), first_line) {
        (Kind::Binary, Some(width)) if has_block => Hug::Always(width),
        (Kind::Postfix, _) if is_declared && calls.count() > 1 => Hug::Never,
        (_, None) | (Kind::Binary, _) => Hug::Never,
        (Kind::If, _) if !has_block || is_declared => Hug::Never,
        (Kind::Ask, _) => Hug::Always(doc.lead.unwrap_or(0)),
        (Kind::Block | Kind::List | Kind::Match, Some(width)) => Hug::Always(width),
        (_, Some(width)) => Hug::IfLong(width),
    }
}

/// How a part is joined to the one before it.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Tight,
    Space,
    Hang,
    /// It starts a clause, which goes on the next line if it does not fit on this.
    Wrap,
    /// It starts a clause, which goes on the next line unless the whole node fits on this.
    Break,
}

/// `first` is the first part of the node, whose keyword tells what may start a line in it.
fn joint(node: Kind, first: &Part, last: &Part, next: &Part) -> Joint {
    let takes_guard_below = matches!(
        first.spelling.as_str(),
        "for" | "allow" | "forbid" | "adjust"
    ) || node == Kind::Line && first.is("on");
    match (last.spelling.as_str(), next.spelling.as_str()) {
        (_, "," | ":" | ";" | "?") | ("-", _) => Joint::Tight,
        ("score", _) if next.kind() == Kind::Enclosed => Joint::Tight,
        _ if next.kind() == Kind::Arguments => Joint::Tight,
        _ if next.kind() == Kind::Type && last.kind() == Kind::Name => Joint::Tight,
        ("=" | "=>" | "+=" | "-=" | "*=" | "/=" | "%=" | "|=" | "&=" | "^=", _) => Joint::Hang,
        (_, "else") if is_block(last.kind()) => Joint::Space,
        (_, "else") => Joint::Break,
        (",", "face") => Joint::Space,
        (",", _) | (_, "then") => Joint::Wrap,
        (_, "if") if takes_guard_below => Joint::Wrap,
        (_, "saying" | "pick" | "number" | "order" | "choose" | "play") if node == Kind::Ask => {
            Joint::Wrap
        }
        _ if next.kind() == Kind::Wording => Joint::Tight,
        _ => Joint::Space,
    }
}

/// Keywords with other things between them, which is all that most nodes are. The blocks of one node
/// open together, and so do those of an `if` and its `else if`.
fn clauses(node: &Node) -> Doc {
    let parts = parts(node);
    let mut joints = vec![Joint::Tight];
    joints.extend(
        parts
            .windows(2)
            .map(|pair| joint(node.kind(), &parts[0], &pair[0], &pair[1])),
    );
    let last_block = parts.iter().rposition(|part| is_block(part.kind()));
    let (mut docs, mut start) = (Vec::new(), 0);
    while start < parts.len() {
        let ends_clause = |&at: &usize| {
            matches!(joints[at], Joint::Wrap | Joint::Break)
                || is_block(parts[at].kind()) && joints[at] != Joint::Hang
        };
        let end = (start + 1..parts.len())
            .find(ends_clause)
            .unwrap_or(parts.len());
        // The lines of a heading stand further in than those of its block.
        let is_heading =
            last_block.is_some_and(|block| start < block && joints[block] != Joint::Hang);
        let is_first_of_heading = is_heading && start == 0;
        let clause =
            (start..end).map(|at| joined(node, &parts[at], joints[at], is_first_of_heading));
        let clause = Doc::sequence(clause);
        let space = clause_space(&parts, start);
        docs.push(match joints[start] {
            Joint::Wrap if is_heading => wrapped(space, clause).indent().indent(),
            Joint::Wrap => wrapped(space, clause).indent(),
            Joint::Break if node.kind() == Kind::If => Doc::sequence([space, clause]),
            Joint::Break => Doc::sequence([space, clause]).indent(),
            _ => clause,
        });
        start = end;
    }
    Doc::sequence(docs)
}

/// The break before a clause. After a bare `return` it is needed, or the clause would be its value.
fn clause_space(parts: &[Part], start: usize) -> Doc {
    let last = parts[..start]
        .last()
        .and_then(|last| last.element.as_node()?.last_token());
    let is_needed = last.is_some_and(|last| spelling(&last) == "return");
    parts[start].before.or(if is_needed {
        Doc::line_end()
    } else {
        Doc::break_or(" ")
    })
}

fn joined(node: &Node, next: &Part, joint: Joint, is_heading: bool) -> Doc {
    let doc = match (&next.element, joint) {
        (_, Joint::Hang) => return hanging(next),
        (Element::Node(block), _) if is_block(block.kind()) => containers::block(block),
        (Element::Node(rest), _) if is_else_if(node, rest) => clauses(rest),
        (Element::Node(test), _) if is_heading && test.kind() == Kind::Binary => {
            part(next).indent()
        }
        (Element::Node(words), _) if words.kind() == Kind::Wording => {
            return prose::wording(next, words);
        }
        _ => part(next),
    };
    let space = match joint {
        Joint::Wrap | Joint::Break => return doc,
        Joint::Tight => next.before.or(Doc::nothing()),
        _ => next.before.or(Doc::text(" ")),
    };
    let is_level = next.is("else") || is_block(next.kind());
    Doc::sequence([if is_level { space } else { space.indent() }, doc])
}

fn is_else_if(node: &Node, child: &Node) -> bool {
    node.kind() == Kind::If && child.kind() == Kind::If && {
        let parts = parts(node);
        parts[parts.len() - 2].is("else") && child.next_sibling().is_none()
    }
}

/// Operators that bind alike have the same name here.
fn family(parts: &[Part]) -> &str {
    match parts.get(1).map_or("", |operator| &operator.spelling) {
        "-" => "+",
        "/" | "%" => "*",
        "..<" | "" => "..",
        sign => sign,
    }
}

/// A chain of operators. A line may start with `and`, `or` or `??`, and has to end with any other.
fn binary(node: &Node) -> Doc {
    let mut chain = parts(node);
    let family = family(&chain).to_owned();
    if family == ".." {
        return tight(&chain);
    }
    // Only `??` leans to the right.
    loop {
        let at = if family == "??" { chain.len() - 1 } else { 0 };
        let inner = chain[at]
            .element
            .as_node()
            .filter(|inner| inner.kind() == Kind::Binary);
        let Some(mut inner) = inner
            .map(parts)
            .filter(|inner| self::family(inner) == family)
        else {
            break;
        };
        inner[0].before = std::mem::take(&mut chain[at].before);
        chain.splice(at..=at, inner);
    }
    let mut docs = vec![part(&chain[0])];
    if let [_, operator, block] = &chain[..]
        && block.kind() == Kind::Block
    {
        docs.extend([after(" ", operator), after(" ", block)]);
        return Doc::sequence(docs);
    }
    if matches!(family.as_str(), "and" | "or" | "??") {
        for pair in chain[1..].chunks(2) {
            let space = pair[0].before.or(Doc::break_or(" "));
            docs.push(Doc::sequence([space, part(&pair[0]), after(" ", &pair[1])]).indent());
        }
        return Doc::sequence(docs).group();
    }
    let mut is_after_operator = false;
    for (last, next) in chain.iter().zip(&chain[1..]) {
        let is_second_word = is_after_operator && matches!(next.spelling.as_str(), ">" | "in");
        docs.push(match (is_after_operator, is_second_word) {
            (true, false) => hanging(next),
            (true, true) if last.is(">") => after("", next),
            _ => after(" ", next),
        });
        is_after_operator = !is_after_operator || is_second_word;
    }
    Doc::sequence(docs).group()
}

/// A chain of calls breaks before each but its first.
fn postfix(node: &Node) -> Doc {
    let parts = parts(node);
    let is_call = |&at: &usize| {
        matches!(parts[at].spelling.as_str(), "." | "?.")
            && parts
                .get(at + 2)
                .is_some_and(|next| next.kind() == Kind::Arguments)
    };
    let starts_with_call = parts[1].kind() == Kind::Arguments;
    let calls = (1..parts.len())
        .filter(is_call)
        .skip(usize::from(!starts_with_call));
    let starts: Vec<_> = calls.chain([parts.len()]).collect();
    let mut docs = vec![tight(&parts[..starts[0]])];
    for link in starts.windows(2) {
        let (dot, rest) = (&parts[link[0]], &parts[link[0] + 1..link[1]]);
        docs.push(
            Doc::sequence([dot.before.or(Doc::break_or("")), part(dot), tight(rest)]).indent(),
        );
    }
    Doc::sequence(docs).group()
}
