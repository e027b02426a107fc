//! A table of results, in Markdown.

use std::fmt;

pub struct Table(String);

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        let rule = "|---".repeat(headings.len());
        Self(format!("| {} |\n{rule}|\n", headings.join(" | ")))
    }

    pub fn row(&mut self, what: &str, cells: impl IntoIterator<Item = String>) {
        self.0 += &format!("| {what} | {} |\n", Vec::from_iter(cells).join(" | "));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A time in the unit that suits it, to two or three digits.
pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let unit = units.into_iter().find(|&(size, _)| nanoseconds >= size);
    let (size, unit) = unit.unwrap_or((1.0, "ns"));
    let figure = nanoseconds / size;
    let decimals = usize::from(figure < 100.0) + usize::from(figure < 10.0 && size > 1.0);
    format!("{figure:.decimals$} {unit}")
}

/// A time, and how many times as fast as `other` that is.
pub fn against(own: f64, other: f64) -> String {
    format!("{}, {:.2}×", time(own), other / own)
}
