//! Labels, in the form in which a pack's definition borrows them.

use crate::ir::{Label, Program};
use fuda_core::pack::Name;
use std::collections::HashMap;

/// Labels in the borrowed form that a [`Name`] needs.
pub struct Labels<'p>(HashMap<&'p str, [Vec<&'p str>; 2]>);

pub fn borrowed(label: &Label) -> [Vec<&str>; 2] {
    let texts = |all: &'_ [String]| {
        all.iter()
            .rposition(|text| !text.is_empty())
            .map_or(0, |last| last + 1)
    };
    [&label.text, &label.help].map(|all| all[..texts(all)].iter().map(String::as_str).collect())
}

pub fn labelled<'p>(key: &'p str, label: Option<&'p [Vec<&'p str>; 2]>) -> Name<'p> {
    let mut name = Name::new(key);
    if let Some([text, help]) = label {
        (name.text, name.help) = (text, help);
    }
    name
}

impl<'p> Labels<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self(
            program
                .labels
                .iter()
                .map(|(key, label)| (key.as_str(), borrowed(label)))
                .collect(),
        )
    }

    /// The label of `key`, or else that of `otherwise`.
    pub fn either(&self, key: &str, otherwise: &str) -> Option<&[Vec<&'p str>; 2]> {
        self.0.get(key).or(self.0.get(otherwise))
    }

    pub fn name<'n>(&'n self, key: &'n str) -> Name<'n> {
        labelled(key.strip_prefix('"').unwrap_or(key), self.0.get(key))
    }
}
