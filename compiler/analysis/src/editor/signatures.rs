//! The call around a position, and the parameter that is being given.

use std::ops::Range;

use fuda_syntax::source::Span;

use super::analysis::Analysis;
use super::symbol::Symbol;
use crate::index::Owner;

/// One way to call a name.
#[derive(Clone, Debug)]
pub struct Form {
    /// As [`Symbol::signature`].
    pub label: String,
    /// The bytes of `label` that are each parameter.
    pub parameters: Vec<Range<usize>>,
    /// As [`Symbol::doc`].
    pub doc: String,
}

/// The ways to call the name of a call.
#[derive(Clone, Debug)]
pub struct Signatures {
    /// One for each function of that name.
    pub forms: Vec<Form>,
    /// The position of the one that fits best.
    pub form: usize,
    /// The position of its parameter that the cursor is at. It may be past the last.
    pub parameter: usize,
}

fn parameter_named(callee: &Symbol, name: &str) -> Option<usize> {
    callee.parameters.iter().position(|range| {
        let written = callee.signature[range.clone()].trim_start_matches("var ");
        written.split([':', '(']).next() == Some(name)
    })
}

impl Analysis {
    /// The innermost call that has a position between its brackets.
    pub fn signatures(&self, file: u32, offset: u32) -> Option<Signatures> {
        let text = &self.files().get(file as usize)?.text;
        let since = |end: u32| text.get(end as usize..offset as usize);
        let calls = self.index.calls.iter().filter(|(span, call)| {
            if span.file != file || offset <= call.callee.end || span.end == call.callee.end {
                return false;
            }
            // A call that is not closed yet goes on through the blanks after it.
            let is_open = !text[..span.end as usize].ends_with([')', '）']);
            let is_blank = |after: &str| after.trim_start_matches([' ', ',']).is_empty();
            offset < span.end || is_open && since(span.end).is_some_and(is_blank)
        });
        let (_, call) = calls.max_by_key(|(_, call)| call.callee.end)?;
        let callee = self
            .definition(file, call.callee.end)
            .filter(|it| !it.parameters.is_empty())?;
        let is_form = |symbol: &&Symbol| {
            std::ptr::eq(*symbol, callee)
                || symbol.name == callee.name
                    && symbol.kind == callee.kind
                    && symbol.namespace.is_some()
                    && symbol.namespace == callee.namespace
        };
        let symbols = Vec::from_iter(self.symbols.iter().filter(is_form));
        let form = symbols
            .iter()
            .position(|&symbol| std::ptr::eq(symbol, callee))?;

        let forms = symbols.into_iter().map(|symbol| Form {
            label: symbol.signature.clone(),
            parameters: symbol.parameters.clone(),
            doc: symbol.doc.clone(),
        });
        let is_past = |value: Span| since(value.end).is_some_and(|it| it.contains([',', '，']));
        let given = call
            .arguments
            .iter()
            .take_while(|(value, _)| is_past(*value))
            .count();
        let name = call
            .arguments
            .get(given)
            .and_then(|(_, name)| name.as_deref());
        let named = name.and_then(|name| parameter_named(callee, name));
        // In `x.f(y)` the first argument comes before the dot, but not in `module.f(y)`.
        let owner = call.member.and_then(|name| self.index.dots.get(&name));
        let has_receiver = call.member.is_some() && !matches!(owner, Some(Owner::Declaration(_)));
        let parameter = named.unwrap_or(given + usize::from(has_receiver));
        Some(Signatures {
            forms: forms.collect(),
            form,
            parameter,
        })
    }
}
