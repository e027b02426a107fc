//! The proof that nobody chose a game's deal.
//!
//! The server draws a secret, and shows only its SHA-256, the *commitment*. Each player then adds some
//! random digits. The seed is the SHA-256 of all these, as text with spaces between, and the record
//! ends up with that text in a `# deal` line. So the server cannot choose the seed, having committed
//! first, and no player can, not knowing the secret.

use fuda_core::Setup;
use fuda_session::Seating;
use sha2::{Digest, Sha256};

/// Starts the record's line.
const PREFIX: &str = "# deal ";
/// Stands for a seat that has added nothing.
const NOTHING: &str = "-";

/// Two digits in lower case for each byte.
pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    (digits.filter_map(|digit| char::from_digit(digit.into(), 16))).collect()
}

/// The SHA-256 of some text, in hexadecimal.
pub fn sha256(text: &str) -> String {
    hex(&Sha256::digest(text))
}

/// All that a seed is made of. It must stay secret until the game is over.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Deal(String);

impl Deal {
    /// From the server's secret, and what each seat has added.
    pub fn new<'a>(secret: &str, entropy: impl Iterator<Item = Option<&'a str>>) -> Self {
        let parts = entropy.map(|it| it.unwrap_or(NOTHING));
        Self(parts.fold(secret.to_owned(), |text, part| text + " " + part))
    }

    /// The one that a record tells of, if it tells of one.
    pub fn of_record(record: &str) -> Option<Self> {
        let text = record.lines().find_map(|line| line.strip_prefix(PREFIX))?;
        Some(Self(text.trim_end().to_owned()))
    }

    /// The game's seed.
    pub fn seed(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }

    /// What the room showed before the game.
    pub fn commitment(&self) -> String {
        sha256(self.0.split(' ').next().unwrap_or_default())
    }

    /// Whether a game with this setup and these players was dealt from it. A part for anyone but a
    /// person could be the server's own, chosen last.
    pub fn explains(&self, setup: &Setup<'_>, players: &[String]) -> bool {
        let parts = Vec::from_iter(self.0.split(' ').skip(1));
        let is_own =
            |(part, player): (&&str, &String)| *part == NOTHING || player == Seating::HUMAN;
        setup.seed() == self.seed()
            && [parts.len(), players.len()] == [usize::from(setup.seats()); 2]
            && parts.iter().zip(players).all(is_own)
    }

    /// A record, with the line that tells of this.
    pub fn added_to(&self, record: &str) -> String {
        let (first, rest) = record.split_once('\n').unwrap_or((record, ""));
        format!("{first}\n{PREFIX}{}\n{rest}", self.0)
    }
}
