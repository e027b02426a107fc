//! What a host settles about a session.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

/// Who plays, and by what customs. The default suits people who each have their own screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Who sits where: `human`, or a bot's name. A list that is short of the seats and has no `human`
    /// names the opponents of a person in the first seat, and its last bot takes any seats left over.
    /// With none, a game with hidden hands seats one person against its usual bot, any other game
    /// seats only people, and a saved game seats whom it did.
    pub players: Vec<String>,
    /// What to call each seat, in order. One with no name is "Player 2", in each stream's language.
    /// With none, a saved game keeps its names.
    pub names: Vec<String>,
    /// Whose answers a person may take back.
    pub undo: UndoPolicy,
    /// How long people have for each ask. The usual bot then answers for them.
    pub time_limit: Option<Duration>,
    /// How long a bot may think before it gives its best answer so far. With a limit, how it plays
    /// depends on the speed of the machine.
    pub think_limit: Option<Duration>,
    /// Whether streams tell of each rule card as it starts, which may give secrets away.
    pub trace: bool,
    /// The most games that a search imagines for one answer or hint, whatever its `search:N` says.
    pub search_limit: Option<u32>,
    /// Lets the session pass for a person who has no choice, though other people are at the table.
    /// Whatever it answers to a discreet ask then waits from one to three times this long.
    pub pause: Option<Duration>,
    /// Whether the host keeps a log of [acts](crate::Act). The session then only
    /// [proposes](crate::Session::proposal) its own answers, and a person's must name its ask.
    pub logged: bool,
    /// The number after which asks are numbered, so that they go on rising from game to game.
    pub asks_before: u32,
}

impl Options {
    /// For people who meet over a network, with so long for each ask.
    pub fn online(time_limit: Option<Duration>) -> Self {
        Self {
            undo: UndoPolicy::Agreed,
            time_limit,
            think_limit: Some(Duration::from_secs(1)),
            search_limit: Some(20_000),
            pause: Some(Duration::from_millis(600)),
            logged: true,
            ..Self::default()
        }
    }
}

/// Whose answers a person may take back. Whatever the policy, a resignation and a time-out stand.
/// Between people, so does an answer after which anyone may have learnt something, unless all agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UndoPolicy {
    /// Their own last one, until another person has answered.
    #[default]
    Own,
    /// The last one of any person: for people at one screen, who can talk it over.
    Anyones,
    /// Their own last one and all that followed, once every person has asked for the undo, and only
    /// before the game is over. The vote ends if one declines it or answers.
    Agreed,
    /// None.
    Never,
}
