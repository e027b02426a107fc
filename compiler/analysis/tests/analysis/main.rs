//! Tests of analysis alone. What it accepts is tested through `fuda-compiler`, by playing it.

mod editor;
mod errors;

use fuda_analysis::{Analysis, analyse};
use fuda_syntax::source::{Source, Span};

const GAME: &str = r#"game base { seats 2..4 }
use decks
zone deck: deck
zone hand: hand, per seat
var turn: Seat
# What each seat has won.
var score: Int per seat
first rule start {}
text en { hello "Hello"; score "Score" }
"#;

/// The number of the file that a test adds to [`GAME`].
const ADDED: u32 = 1;

fn sources(added: &str) -> [Source; 2] {
    [
        Source::new("base.fuda", GAME),
        Source::new("added.fuda", added),
    ]
}

fn with(added: &str) -> Analysis {
    analyse(&sources(added))
}

fn text(analysis: &Analysis, span: Span) -> &str {
    &analysis.files()[span.file as usize].text[span.start as usize..span.end as usize]
}
