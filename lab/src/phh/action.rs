//! One string of a hand's `actions`.

use std::fmt;

use fuda_core::{PlayingCard, Seat};

use crate::card_text;
use crate::error::{Context, Result, bail, ensure};
use crate::suggest::fold;

/// Cards, of which the unknown ones are `None`.
pub type Cards = Vec<Option<PlayingCard>>;

/// What the dealer or a player did.
#[derive(Clone, Debug, PartialEq)]
pub enum ActionKind {
    /// `d dh p1 Ac2d`
    Deal(Seat, Cards),
    /// `d db Jc3d5c`
    Board(Cards),
    /// `p1 f`
    Fold(Seat),
    /// `p1 cc`
    Call(Seat),
    /// `p1 cbr 600`, with the amount as it is written.
    RaiseTo(Seat, f64),
    /// `p1 sm Ac2d`, or `p1 sm -`, which shows what was dealt and names no cards.
    Show(Seat, Cards),
    /// `p1 sm`
    Muck(Seat),
}

/// What was done, and where the file has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// Its position in `actions`, from 1.
    pub number: usize,
    /// Its words, without the comment.
    pub text: String,
    /// What they mean.
    pub kind: ActionKind,
}

fn place(number: usize, text: &str) -> String {
    format!("action {number}, \"{text}\"")
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&place(self.number, &self.text))
    }
}

impl Action {
    /// `None` for an action that is empty or only a comment.
    pub fn read(number: usize, text: &str, players: usize) -> Result<Option<Self>> {
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.is_empty() {
            return Ok(None);
        }
        let kind = read_kind(text, players).with_context(|| place(number, text))?;
        let text = text.to_owned();
        Ok(Some(Self { number, text, kind }))
    }
}

fn read_kind(text: &str, players: usize) -> Result<ActionKind> {
    let text = fold(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let player = |word: &str| {
        let number = word.strip_prefix('p').and_then(|it| it.parse::<u8>().ok());
        let number = number.filter(|&it| (1..=players).contains(&it.into()));
        let seat = number.map(|number| number - 1);
        seat.with_context(|| format!("the players are p1 to p{players}, not {word}"))
    };
    Ok(match words[..] {
        ["d", "dh", who, ref rest @ ..] => ActionKind::Deal(player(who)?, cards(rest)?),
        ["d", "db", ref rest @ ..] => ActionKind::Board(cards(rest)?),
        [who, "f"] => ActionKind::Fold(player(who)?),
        [who, "cc"] => ActionKind::Call(player(who)?),
        [who, "cbr", amount] => {
            let number = amount.parse().ok().filter(|it: &f64| it.is_finite());
            let number = number.with_context(|| format!("{amount} is not an amount"))?;
            ActionKind::RaiseTo(player(who)?, number)
        }
        [who, "sm"] => ActionKind::Muck(player(who)?),
        [who, "sm", "-"] => ActionKind::Show(player(who)?, Vec::new()),
        [who, "sm", ref rest @ ..] => ActionKind::Show(player(who)?, cards(rest)?),
        _ => bail!(
            "hold'em has no such action; it has \"d dh p1 CARDS\", \"d db CARDS\", \"p1 f\", \
             \"p1 cc\", \"p1 cbr AMOUNT\" and \"p1 sm [CARDS]\""
        ),
    })
}

fn cards(words: &[&str]) -> Result<Cards> {
    let cards = card_text::parse(&words.join(" "))?;
    ensure!(!cards.is_empty(), "it names no cards");
    ensure!(
        !cards.contains(&Some(PlayingCard::JOKER)),
        "a hand history has no jokers"
    );
    Ok(cards)
}
