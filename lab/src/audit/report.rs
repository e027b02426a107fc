//! What an audit has found.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use fuda_core::Seat;

/// The result of an [`audit`](super::audit).
#[derive(Debug, Default)]
pub struct Report<'r> {
    /// The games that were played.
    pub games: u64,
    /// Those of them that ended in a fault.
    pub faults: u64,
    /// The twins that they were compared with.
    pub pairs: u64,
    /// How often a bot's answers in a game and in a twin were compared.
    pub bot_answers: u64,
    /// A measure of the time taken that is the same on every machine: about one for each card or
    /// value that was read.
    pub work: u64,
    /// What the rules tell.
    pub lessons: BTreeMap<Lesson<'r>, Finding>,
    /// What nothing in the rules explains.
    pub leaks: BTreeMap<Leak<'r>, Finding>,
}

/// A line of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line<'r> {
    /// Its file, as the pack names it.
    pub file: &'r str,
    /// Its number, from 1.
    pub number: u32,
}

impl<'r> From<(&'r str, u32)> for Line<'r> {
    fn from((file, number): (&'r str, u32)) -> Self {
        Self { file, number }
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.number)
    }
}

/// A line through which a seat learns something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lesson<'r> {
    /// The line; `None` for code that has no source.
    pub line: Option<Line<'r>>,
    /// How it tells.
    pub channel: Channel<'r>,
}

/// A difference that no line explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leak<'r> {
    /// In what a seat is sent.
    Sent(Channel<'r>),
    /// In the answer of the bot with this name.
    Bot(&'r str),
}

/// A part of what a seat is sent. Where several differ at once, the first is likely to be the
/// cause of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel<'r> {
    /// What is said.
    Message,
    /// What is done to a card or a zone, and where the cards lie.
    Action,
    /// Who is asked.
    Asked,
    /// The faces that show.
    Face,
    /// The entry with this key.
    Entry(&'r str),
    /// The scores.
    Score,
    /// Whether the game is over, and who has won.
    Result,
    /// The chain's rows.
    Chain,
    /// What the seat is asked, and what it may answer.
    Prompt,
    /// Why it may not answer otherwise.
    Refusal,
    /// What a [`Dealer`](super::Dealer) adds.
    Aside,
}

/// What a twin has otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secret {
    /// Where cards lie that the seat has not seen.
    Cards,
    /// A random number.
    Dice,
    /// Another seat's answer.
    Answer,
    /// The order in which the cards of a hidden hand came.
    Order,
}

/// All the pairs that first differed in one way.
#[derive(Debug)]
pub struct Finding {
    /// How many they are.
    pub pairs: u64,
    /// The seats that were watching.
    pub seats: BTreeSet<Seat>,
    /// What the twins had otherwise.
    pub secrets: BTreeSet<Secret>,
    /// The shortest, of those in which the line acts in the game itself if there are any.
    pub example: Example,
}

/// One pair.
#[derive(Debug)]
pub struct Example {
    /// The seat that was watching.
    pub seat: Seat,
    /// The game's record, which ends at the first ask since the difference.
    pub record: String,
    /// What the seat is sent there.
    pub sent: String,
    /// What it is sent in the twin.
    pub otherwise: String,
    /// Lower is better: whether the line acts only in the twin, and the length of the answers.
    pub(super) rank: (bool, usize),
}

impl Lesson<'_> {
    /// Whether it only shows a card, or carries out another seat's move in the open.
    pub fn is_ordinary(&self, finding: &Finding) -> bool {
        match self.channel {
            Channel::Face => !finding.secrets.contains(&Secret::Order),
            Channel::Action => finding.is_of_answers(),
            _ => false,
        }
    }
}

impl Finding {
    /// Whether its twins differed in nothing but another seat's answer.
    pub fn is_of_answers(&self) -> bool {
        self.secrets.iter().eq(&[Secret::Answer])
    }
}

/// Counts a pair, and makes an example of it if it is the best so far.
pub(super) fn note<K: Ord>(
    findings: &mut BTreeMap<K, Finding>,
    key: K,
    (seat, secret): (Seat, Secret),
    rank: (bool, usize),
    example: impl Fn() -> Example,
) {
    let finding = findings.entry(key).or_insert_with(|| Finding {
        pairs: 0,
        seats: BTreeSet::new(),
        secrets: BTreeSet::new(),
        example: example(),
    });
    // A line that shows a card tells its face anyway, so an example of the order says more.
    let is_of_order = finding.secrets.contains(&Secret::Order);
    if (secret != Secret::Order, rank) < (!is_of_order, finding.example.rank) && finding.pairs > 0 {
        finding.example = example();
    }
    finding.pairs += 1;
    finding.seats.insert(seat);
    finding.secrets.insert(secret);
}
