//! What is at a position, where that is declared, and where else it is used.

use std::collections::HashMap;

use fuda_syntax::ast::Item;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::{Files, Span};

use super::outline::outline;
use super::symbol::{Symbol, SymbolKind};
use crate::index::{Index, Target, Variable};
use crate::tree::Type;

/// All that is known of a game, whatever errors it has.
pub struct Analysis {
    files: Vec<File>,
    problems: Vec<Problem>,
    /// The declarations, and then the variables that are not among them.
    pub(super) symbols: Vec<Symbol>,
    /// The position of each declaration's symbol, by its span.
    pub(super) declared: HashMap<Span, usize>,
    /// The position of the symbol of each of the index's variables.
    pub(super) variables: Vec<usize>,
    /// Each name in the source with the position of its symbol, in the order of the source.
    occurrences: Vec<(Span, usize)>,
    pub(super) index: Index,
}

/// One of a game's sources, or a file of a library that it uses.
#[derive(Clone, Debug)]
pub struct File {
    /// A library's is like `std/decks.fuda`.
    pub name: String,
    /// What spans are bytes of.
    pub text: String,
    /// Whether it belongs to the standard library.
    pub is_library: bool,
}

/// What is at a position.
#[derive(Clone, Debug)]
pub struct Hover {
    /// The name, or else the smallest expression, that is there.
    pub span: Span,
    /// The signature of what the name stands for, or the expression's type.
    pub signature: String,
    /// The type of the expression that ends with it, if that gives a value.
    pub ty: Option<String>,
    /// As [`Symbol::doc`].
    pub doc: String,
}

/// Whether a cursor at `offset` is in `span`, or at its end.
pub(super) fn touches(span: Span, file: u32, offset: u32) -> bool {
    span.file == file && (span.start..=span.end).contains(&offset)
}

fn variable_symbol(
    Variable {
        name,
        span,
        can_change,
        types,
        ..
    }: &Variable,
) -> Symbol {
    let word = if *can_change { "var" } else { "let" };
    Symbol {
        name: name.clone(),
        kind: SymbolKind::Variable,
        span: *span,
        extent: *span,
        signature: match &types[..] {
            [only] => format!("{word} {name}: {only}"),
            _ => format!("{word} {name}"),
        },
        parameters: Vec::new(),
        doc: String::new(),
        parent: None,
        namespace: None,
    }
}

/// The span of a card's name without its quotes.
fn unquoted(files: &Files, span: Span) -> Span {
    let (text, quotes) = (files.text(span), ['"', '＂']);
    let rest = text.strip_prefix(quotes).unwrap_or(text);
    let inside = rest.strip_suffix(quotes).unwrap_or(rest);
    let start = span.start + (text.len() - rest.len()) as u32;
    Span {
        start,
        end: start + inside.len() as u32,
        ..span
    }
}

impl Analysis {
    pub(crate) fn new(files: &Files, items: &[Item], problems: Vec<Problem>, index: Index) -> Self {
        let mut symbols = outline(files, items, &index.declared);
        // A translation, a label and a card's own function only use a name that is declared
        // elsewhere.
        let is_use = |span| match index.references.get(&span) {
            Some(&Target::Declared(declaration)) => declaration != span,
            _ => false,
        };
        symbols.retain(|symbol| !is_use(symbol.span) && symbol.span.start < symbol.span.end);
        let declared: HashMap<_, _> = symbols.iter().map(|symbol| symbol.span).zip(0..).collect();
        let mut variables = Vec::new();
        for variable in &index.variables {
            let parameter = declared.get(&variable.span).copied();
            variables.push(parameter.unwrap_or(symbols.len()));
            symbols.extend(parameter.is_none().then(|| variable_symbol(variable)));
        }

        let uses = index
            .references
            .iter()
            .filter_map(|(&at, target)| match target {
                Target::Declared(span) => Some((at, *declared.get(span)?)),
                Target::Variable(number) => Some((at, variables[*number])),
            });
        let definitions = symbols.iter().map(|symbol| symbol.span).zip(0..);
        let written = definitions
            .chain(uses)
            .filter(|(span, _)| span.start < span.end);
        let mut occurrences = Vec::from_iter(written.map(|(span, id)| (unquoted(files, span), id)));
        occurrences.sort_unstable();
        occurrences.dedup();
        for symbol in &mut symbols {
            symbol.parent = symbol
                .parent
                .filter(|it| declared.contains_key(it))
                .map(|it| unquoted(files, it));
            symbol.span = unquoted(files, symbol.span);
        }
        let files = files.iter().map(|file| File {
            name: file.name.clone(),
            text: file.text.to_owned(),
            is_library: file.is_library,
        });
        Self {
            files: files.collect(),
            problems,
            symbols,
            declared,
            variables,
            occurrences,
            index,
        }
    }

    /// The sources in their order, and then the libraries. A [`Span`]'s `file` is a position here.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// What is wrong with the syntax and the meaning: errors and then warnings, each once.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Every symbol: those of the libraries, parameters and variables too.
    pub fn definitions(&self) -> &[Symbol] {
        &self.symbols
    }

    /// A file's declarations in their order, without parameters and variables.
    pub fn symbols(&self, file: u32) -> impl Iterator<Item = &Symbol> {
        use SymbolKind::{Parameter, TypeParameter, Variable};
        let of_file = self
            .symbols
            .iter()
            .filter(move |symbol| symbol.span.file == file);
        of_file.filter(|symbol| !matches!(symbol.kind, Parameter | TypeParameter | Variable))
    }

    /// Every name that is known to stand for something, in the order of the source.
    pub fn occurrences(&self) -> impl Iterator<Item = (Span, &Symbol)> {
        self.occurrences
            .iter()
            .map(|&(span, id)| (span, &self.symbols[id]))
    }

    fn occurrence(&self, file: u32, offset: u32) -> Option<(Span, usize)> {
        let after = self
            .occurrences
            .partition_point(|(span, _)| (span.file, span.start) <= (file, offset));
        self.occurrences[..after]
            .last()
            .copied()
            .filter(|&(span, _)| touches(span, file, offset))
    }

    /// What the name at a position stands for.
    pub fn definition(&self, file: u32, offset: u32) -> Option<&Symbol> {
        self.occurrence(file, offset)
            .map(|(_, id)| &self.symbols[id])
    }

    /// Each place where the name at a position is written for the same thing, with its declaration.
    pub fn references(&self, file: u32, offset: u32) -> Vec<Span> {
        let wanted = self.occurrence(file, offset).map(|(_, id)| id);
        let same = self
            .occurrences
            .iter()
            .filter(|&&(_, id)| Some(id) == wanted);
        same.map(|&(span, _)| span).collect()
    }

    /// The type of the expression that is exactly `span`, if it gives a value.
    pub fn type_at(&self, span: Span) -> Option<String> {
        let ty = self.index.types.get(&span)?.as_ref()?;
        (!matches!(ty, Type::Nothing | Type::Never | Type::Unknown)).then(|| ty.to_string())
    }

    /// What is at a position.
    pub fn hover(&self, file: u32, offset: u32) -> Option<Hover> {
        let around = self
            .index
            .types
            .keys()
            .filter(|span| touches(**span, file, offset));
        let expression = around
            .min_by_key(|span| (span.end - span.start, span.start))
            .copied();
        let Some((span, id)) = self.occurrence(file, offset) else {
            let (span, ty) = (expression?, self.type_at(expression?)?);
            return Some(Hover {
                span,
                signature: ty.clone(),
                ty: Some(ty),
                doc: String::new(),
            });
        };
        let is_named = |expression: &Span| match self.index.calls.get(expression) {
            Some(call) => call.callee.end == span.end,
            None => expression.end == span.end,
        };
        let Symbol { signature, doc, .. } = self.symbols[id].clone();
        let ty = expression.filter(is_named).and_then(|it| self.type_at(it));
        Some(Hover {
            span,
            signature,
            ty,
            doc,
        })
    }
}
