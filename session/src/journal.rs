//! A game's past: where it started, and a record of all that the players have done since.
//!
//! Saving, resuming, undoing and stepping through a game all come from these two.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use fuda_core::{Answer, Prompt, Record, Rules, Save, Seat, Setup, limits};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::saved::Contents;
use crate::{Error, Game, Saved, Seating};

/// Starts the comment in which a record keeps who sat where, with commas between.
pub const PLAYERS: &str = "# bots ";
/// Starts the one with their names, as a list in JSON.
pub const NAMES: &str = "# names ";
/// As [`Record::begin`] writes it.
const FIRST_LINE: &str = "fuda record 2\n";
/// Words that a game with a history may have beyond what it first asks for, so that `search` can follow
/// some 20,000 decisions.
pub const LONGER_HISTORY: usize = 1 << 16;
/// The words that a history grows by between two moves: half the room that a game asks to have spare.
const HISTORY_STEP: usize = 1 << 12;
/// What a record keeps free for the players' names and its closing lines.
const SPARE_BYTES: usize = 1 << 13;

/// One line of play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line<'a> {
    /// An answer, in the record's notation.
    Answer(Seat, &'a str),
    /// The answer before was given for this seat, whose time had run out.
    Timeout(Seat),
    Resign(Seat),
    /// An undo here went back past something that a seat may have learnt.
    Undo,
}

impl<'a> Line<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "undo" => Some(Self::Undo),
            "timeout" => rest.parse().ok().map(Self::Timeout),
            "resign" => rest.parse().ok().map(Self::Resign),
            _ => word.parse().ok().map(|seat| Self::Answer(seat, rest)),
        }
    }
}

/// What an undo would do.
pub struct Rewind<'r> {
    /// The game just before the answer that is taken back.
    pub game: Game<'r>,
    /// How many bytes of the lines still hold.
    pub kept: usize,
    /// Whether a seat may have learnt something in those that do not.
    pub revealed: bool,
}

pub struct Journal<'r> {
    start: Game<'r>,
    /// The record's lines that say where the game started, without its pack.
    head: String,
    /// A record of its own that has only the lines of play.
    play: String,
    /// Where in `play` each answer starts.
    answers: Vec<usize>,
    /// For each seat, how many asks have been closed: by an answer, or by an undo.
    closed_asks: [u32; limits::SEATS],
    /// The seats that have resigned, a bit for each.
    resigned: u16,
    /// How often lines have been cut.
    revision: u32,
    /// What the bots' seeds are drawn from.
    seed: [u8; 32],
}

impl<'r> Journal<'r> {
    pub fn of_setup(setup: &Setup<'r>) -> Result<Self, Error> {
        let start = Game::new(setup, vec![0; setup.memory_words()])?;
        let mut head = String::new();
        Record::begin(&mut head, setup, false)?;
        Self::new(&start, head, setup.seed())
    }

    /// Starts from a game at any moment, which the record then holds as a save.
    pub fn of_game(start: Game<'r>) -> Result<Self, Error> {
        let (mut save, mut head) = (vec![0; start.save_size(false)], String::new());
        Record::begin_from_save(&mut head, start.rules(), start.save(&mut save, false)?)?;
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&start.hash().to_le_bytes());
        Self::new(&start, head, seed)
    }

    /// Also gives the game as it stands after the last answer, each of which is checked on the way.
    pub fn resume(rules: &'r Rules<'r>, saved: &Saved<'_>) -> Result<(Self, Game<'r>), Error> {
        let restore = |save: &Save<'_>| {
            Self::of_game(Game::restore(rules, save, vec![0; save.memory_words()])?)
        };
        let mut journal = match saved.0 {
            Contents::Moment(save) => restore(&save)?,
            Contents::Record(record, _) if record.save_size() == 0 => {
                Self::of_setup(&record.setup(rules)?)?
            }
            Contents::Record(record, _) => {
                let mut save = vec![0; record.save_size()];
                record.read_save(&mut save)?;
                restore(&Save::open(&save)?)?
            }
        };
        let mut game = journal.first_game_in(journal.most_words())?;
        if let Some(record) = saved.record() {
            record.play_on(&mut game)?;
            record.copy_answers(&mut journal.play)?;
            journal.index()?;
        }
        Ok((journal, game))
    }

    fn new(start: &Game<'r>, head: String, seed: [u8; 32]) -> Result<Self, Error> {
        // It is only ever copied, so its history needs no room to grow.
        let history = (start.save_size(false) - start.least_save_size(false)) / 4;
        Ok(Self {
            start: start.copy_to(vec![0; start.least_memory_words() + history])?,
            head,
            play: FIRST_LINE.into(),
            answers: Vec::new(),
            closed_asks: [0; limits::SEATS],
            resigned: 0,
            revision: 0,
            seed,
        })
    }

    /// The game before any of the lines.
    pub fn start(&self) -> &Game<'r> {
        &self.start
    }

    /// A copy of that to play on, whose history must [be given room](Self::make_room).
    pub fn first_game(&self) -> Result<Game<'r>, Error> {
        self.first_game_in(self.start.memory_words())
    }

    fn first_game_in(&self, words: usize) -> Result<Game<'r>, Error> {
        let mut game = self.start.copy_to(vec![0; words])?;
        game.set_events(true);
        Ok(game)
    }

    fn most_words(&self) -> usize {
        self.start.memory_words() + usize::from(self.start.has_history()) * LONGER_HISTORY
    }

    /// Moves a game to more memory as its history grows, since a server has thousands that never need
    /// it. `before` is how many words the game asked for before its last answer.
    pub fn make_room(&self, game: &mut Game<'r>, before: usize) -> Result<(), Error> {
        let wanted = game.memory_words();
        if wanted / HISTORY_STEP > before / HISTORY_STEP {
            *game = game.copy_to(vec![0; wanted.min(self.most_words())])?;
        }
        Ok(())
    }

    /// Works out again all that is kept about the lines.
    fn index(&mut self) -> Result<(), Error> {
        self.answers.clear();
        (self.closed_asks, self.resigned) = ([0; limits::SEATS], 0);
        self.index_from(FIRST_LINE.len())
    }

    fn index_from(&mut self, mut offset: usize) -> Result<(), Error> {
        for text in self.play[offset..].split_terminator('\n') {
            let is_seat = |seat| seat < self.start.seats();
            match Line::read(text) {
                Some(Line::Answer(seat, _)) if is_seat(seat) => {
                    self.answers.push(offset);
                    self.closed_asks[usize::from(seat)] += 1;
                }
                Some(line @ (Line::Resign(seat) | Line::Timeout(seat))) if is_seat(seat) => {
                    self.resigned |= u16::from(line == Line::Resign(seat)) << seat;
                }
                Some(Line::Undo) => {}
                _ => return Err(Error::NoSuchSeat(text.into())),
            }
            offset += text.len() + 1;
        }
        Ok(())
    }

    fn add(&mut self, lines: &str) -> Result<(), Error> {
        let (offset, pack) = (self.play.len(), self.start.rules().bytes());
        // A line of the pack has 134 bytes for each 64.
        let others = self.head.len() + pack.len().div_ceil(64) * 134 + SPARE_BYTES;
        if others + offset + lines.len() > Saved::MOST_BYTES {
            return Err(Error::TooLong);
        }
        self.play.push_str(lines);
        self.index_from(offset)
    }

    /// Notes a legal answer that is about to be given.
    pub fn answer(&mut self, prompt: &Prompt<'_>, answer: &Answer) -> Result<(), Error> {
        let mut line = String::new();
        Record::answer(&mut line, prompt, answer)?;
        self.add(&line)
    }

    pub fn timeout(&mut self, seat: Seat) -> Result<(), Error> {
        self.add(&format!("timeout {seat}\n"))
    }

    pub fn resign(&mut self, seat: Seat) -> Result<(), Error> {
        self.add(&format!("resign {seat}\n"))
    }

    pub fn decisions(&self) -> usize {
        self.answers.len()
    }

    /// The number of the ask that a seat answers next. It only rises.
    pub fn ask_number(&self, seat: Seat) -> u32 {
        self.closed_asks
            .get(usize::from(seat))
            .map_or(0, |given| given + 1)
    }

    pub fn resigned(&self) -> u16 {
        self.resigned
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// A seed for a bot's next decision, or for a hint to a seat, which must not foretell that. It is
    /// the same after a resume or an undo.
    pub fn bot_seed(&self, hinted: Option<Seat>) -> [u8; 32] {
        self.draw(hinted.map_or(0, |seat| u64::from(seat) + 1))
    }

    /// A number for a seat at this decision, which tells nothing of any seed.
    pub fn lot(&self, seat: Seat) -> u8 {
        self.draw(limits::SEATS as u64 + 1 + u64::from(seat))[0]
    }

    fn draw(&self, series: u64) -> [u8; 32] {
        let (mut generator, mut seed) = (ChaCha8Rng::from_seed(self.seed), [0; 32]);
        // The game itself draws from stream 0.
        generator.set_stream(series << 32 | (self.answers.len() as u64 + 1));
        generator.fill_bytes(&mut seed);
        seed
    }

    /// The lines from the byte `offset` on.
    pub fn lines_from(&self, offset: usize) -> impl Iterator<Item = Line<'_>> + Clone {
        self.play[offset..].lines().filter_map(Line::read)
    }

    /// The answer that leads to a step and the lines up to the next. Step 0 has no answer.
    pub fn lines_of(&self, step: usize) -> impl Iterator<Item = Line<'_>> + Clone {
        let start = step.checked_sub(1).map_or(0, |last| self.answers[last]);
        let end = self.answers.get(step).copied().unwrap_or(self.play.len());
        self.play[start..end].lines().filter_map(Line::read)
    }

    /// What taking back the last answer of any of `seats` would do; `None` if they have given none.
    /// It goes on past answers that `is_automatic`, which would only be given again.
    pub fn rewind(
        &self,
        now: &Game<'r>,
        seats: u16,
        is_automatic: impl Fn(&Game<'r>) -> bool,
    ) -> Result<Option<Rewind<'r>>, Error> {
        let (mut game, mut kept, mut revealed) = (now.clone(), self.play.len(), false);
        loop {
            let record = Record::open(&self.play[..kept])?;
            let Some(undone) = record.undo_from(&self.start, &mut game, seats)? else {
                return Ok(None);
            };
            (kept, revealed) = (undone.kept, revealed || undone.revealed);
            if !is_automatic(&game) {
                return Ok(Some(Rewind {
                    game,
                    kept,
                    revealed,
                }));
            }
        }
    }

    /// Drops the lines that a rewind has gone back past.
    pub fn cut(&mut self, rewind: &Rewind<'_>) -> Result<(), Error> {
        self.play.truncate(rewind.kept);
        if rewind.revealed {
            self.play.push_str(Record::UNDO_MARK);
        }
        self.revision += 1;
        let closed_asks = self.closed_asks.map(|count| count + 1);
        self.index()?;
        self.closed_asks = closed_asks;
        Ok(())
    }

    /// The lines of play.
    pub fn play(&self) -> &str {
        &self.play[FIRST_LINE.len()..]
    }

    /// The whole record, but for its closing hash.
    pub fn write(&self, seating: &Seating, with_pack: bool) -> String {
        let (first, rest) = self.head.split_at(FIRST_LINE.len());
        let mut text = format!("{first}{PLAYERS}{}\n", seating.players().join(","));
        if !seating.names().is_empty() {
            text += &format!("{NAMES}{}\n", serde_json::Value::from(seating.names()));
        }
        text += rest;
        if with_pack {
            // Writing to a string cannot fail.
            _ = Record::add_pack(&mut text, self.start.rules());
        }
        text + self.play()
    }
}
