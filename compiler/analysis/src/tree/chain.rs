//! A checked chain, and its effects.

use fuda_core::pack::{Timing, Watch};

pub struct Chain {
    /// For happenings, links, triggers and lasting effects.
    pub capacities: [u8; 4],
    pub handles_loops: bool,
    pub why: Option<usize>,
    /// In the order of their faces.
    pub effects: Vec<Effect>,
}

pub struct Effect {
    pub key: String,
    /// The key of its label.
    pub label: String,
    pub face: u16,
    pub timing: Timing,
    pub speed: u8,
    /// Where it works face down, and face up.
    pub zones: [u32; 2],
    pub causes: u32,
    pub watch: Watch,
    pub condition: Option<usize>,
    pub style: usize,
    /// The tests of the effect and of its cost; then paying, targeting and resolving.
    pub functions: [Option<usize>; 5],
}

impl Chain {
    /// The functions that the engine calls.
    pub fn queries(&self) -> impl Iterator<Item = usize> {
        self.why
            .into_iter()
            .chain(self.effects.iter().filter_map(|effect| effect.condition))
    }
}
