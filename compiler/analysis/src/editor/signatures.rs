//! The call around a position, and the parameter that is being given.

use std::ops::Range;

use super::analysis::Analysis;
use super::symbol::Symbol;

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

impl Analysis {
    /// The innermost call that has a position between its brackets.
    pub fn signatures(&self, file: u32, offset: u32) -> Option<Signatures> {
        let text = &self.files().get(file as usize)?.text;
        let calls = self.index.calls.iter().filter(|(span, call)| {
            let is_open = || !text[..span.end as usize].ends_with([')', '）']);
            let trails = || {
                text.get(span.end as usize..offset as usize)
                    .is_some_and(|it| it.trim_start_matches([' ', ',']).is_empty())
            };
            span.file == file
                && call.callee.end < offset
                && span.end > call.callee.end
                && (offset < span.end || is_open() && trails())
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

        let is_past = |end: u32| {
            text.get(end as usize..offset as usize)
                .is_some_and(|it| it.contains([',', '，']))
        };
        let given = call
            .arguments
            .iter()
            .take_while(|(value, _)| is_past(value.end))
            .count();
        let has_receiver = call.base.is_some()
            && !matches!(
                self.index
                    .dots
                    .iter()
                    .find(|(name, _)| name.file == file && name.end == call.callee.end),
                Some((_, crate::index::Owner::Declaration(_)))
            );
        let named = call.arguments.get(given).and_then(|(_, name)| {
            let name_of = |range: &Range<usize>| {
                callee.signature[range.clone()]
                    .trim_start_matches("var ")
                    .split([':', '('])
                    .next()
            };
            callee
                .parameters
                .iter()
                .position(|range| name_of(range) == Some(name.as_deref().unwrap_or_default()))
        });
        let forms = symbols.into_iter().map(|symbol| Form {
            label: symbol.signature.clone(),
            parameters: symbol.parameters.clone(),
            doc: symbol.doc.clone(),
        });
        let parameter = named.unwrap_or(given + usize::from(has_receiver));
        Some(Signatures {
            forms: forms.collect(),
            form,
            parameter,
        })
    }
}
