//! Chooses where the lines of a [`Doc`] break, and aligns the comments at their ends.

use unicode_width::UnicodeWidthStr;

use super::doc::{Doc, Hug, Shape};
use super::{COLUMNS, INDENT};

/// The least space between code and its comment.
const MARGIN: usize = 2;
/// Comments are aligned if no more than so many lines lie between them, none of them empty.
const NEARBY: usize = 2;

#[derive(Default)]
struct Line {
    code: String,
    remark: Option<String>,
}

#[derive(Clone, Copy)]
struct Task<'d> {
    doc: &'d Doc,
    indent: usize,
    is_flat: bool,
}

#[derive(Default)]
struct Printer<'d> {
    /// What is still to print, with the next on top.
    tasks: Vec<Task<'d>>,
    lines: Vec<Line>,
    line: Line,
    column: usize,
}

pub fn print(doc: &Doc) -> String {
    let mut printer = Printer::default();
    printer.tasks.push(Task {
        doc,
        indent: 0,
        is_flat: false,
    });
    while let Some(task) = printer.tasks.pop() {
        printer.run(task);
    }
    let mut text = String::new();
    let mut rest = &printer.lines[..];
    while !rest.is_empty() {
        let (count, column) = aligned(rest);
        for line in &rest[..count] {
            text += &line.code;
            if let Some(remark) = &line.remark {
                text.extend([&" ".repeat(column - line.code.width()), remark.as_str()]);
            }
            text.push('\n');
        }
        rest = &rest[count..];
    }
    text
}

/// How many of the first lines have their comments aligned, and at which column.
fn aligned(lines: &[Line]) -> (usize, usize) {
    let (mut count, mut column, mut longest) = (0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        match &line.remark {
            Some(remark) => {
                let wider = column.max(line.code.width() + MARGIN);
                longest = remark.width().max(longest);
                if index > 0 && wider + longest > COLUMNS {
                    break;
                }
                (count, column) = (index + 1, wider);
            }
            None if index == 0 || line.code.is_empty() || index == count + NEARBY => break,
            None => {}
        }
    }
    (count.max(1), column)
}

impl<'d> Printer<'d> {
    fn run(&mut self, task: Task<'d>) {
        match &task.doc.shape {
            Shape::Text(text) => self.write(text, task.doc.width),
            Shape::Remark(comment) => self.line.remark = Some(comment.clone()),
            Shape::Break { joined, .. } if task.is_flat => self.write(joined, joined.len()),
            Shape::Break { ending, .. } => {
                self.write(ending, ending.len());
                self.start_line(task.indent);
            }
            Shape::Sequence(docs) => self
                .tasks
                .extend(docs.iter().rev().map(|doc| Task { doc, ..task })),
            Shape::Indent(doc) => self.tasks.push(Task {
                doc,
                indent: task.indent + INDENT,
                ..task
            }),
            Shape::Group(doc) => {
                let is_flat = task.is_flat || self.fits(self.column, doc);
                self.tasks.push(Task {
                    doc,
                    is_flat,
                    ..task
                });
            }
            Shape::Hang(doc, hug) => self.hang(Task { doc, ..task }, *hug),
        }
    }

    fn hang(&mut self, mut task: Task<'d>, hug: Hug) {
        let (here, below) = (self.column + 1, task.indent + INDENT);
        let stays = task.is_flat
            || self.fits(here, task.doc)
            || here <= below
            || match hug {
                Hug::Never => false,
                Hug::IfLong(width) => here + width <= COLUMNS && !self.fits(below, task.doc),
                Hug::Always(width) => here + width <= COLUMNS,
            };
        if stays {
            self.write(" ", 1);
        } else {
            task.indent = below;
            self.start_line(below);
        }
        self.tasks.push(task);
    }

    /// Whether a line can hold `doc` from `column` on, and what follows it up to a break.
    fn fits(&self, column: usize, doc: &Doc) -> bool {
        let mut end = column + doc.width;
        for Task { doc, .. } in self.tasks.iter().rev() {
            end += doc.lead.unwrap_or(doc.width);
            if doc.lead.is_some() || end > COLUMNS {
                break;
            }
        }
        end <= COLUMNS
    }

    fn write(&mut self, text: &str, width: usize) {
        self.line.code += text;
        self.column += width;
    }

    fn start_line(&mut self, indent: usize) {
        let next = Line {
            code: " ".repeat(indent),
            remark: None,
        };
        let mut line = std::mem::replace(&mut self.line, next);
        line.code.truncate(line.code.trim_end().len());
        self.lines.push(line);
        self.column = indent;
    }
}
