//! A game with its history: recording, saving, resuming and undoing.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fuda_core::{Answer, Game, Record, Rules, Save, Seat, Setup};

use super::Seating;
use super::record_file::RecordFile;
use super::save_file::SaveFiles;
use super::stored::Stored;
use crate::input;
use crate::seed::Seed;
use fuda_session::LONGER_HISTORY;

const MOST_BYTES: usize = fuda_session::Saved::MOST_BYTES;
const SEATING: &str = "# bots ";
/// How many answers can be taken back in a game that has no record.
const MOST_SNAPSHOTS: usize = 200;
/// What a record keeps free for its closing lines.
const END_BYTES: usize = 64;

/// A game that owns its memory.
pub type Table<'r> = Game<'r, Vec<u32>>;

enum History<'r> {
    /// The record so far, without its closing hash.
    Whole(String),
    /// A game from a save has no record: only its states before people's latest answers.
    SinceSave(Vec<Table<'r>>),
}

/// What came of asking to undo.
pub enum Undo {
    Done,
    Nothing,
    /// People are playing each other, and something has been shown since.
    Unfair,
}

/// A game in play.
pub struct Session<'r> {
    /// The game. Answer it through [`Session::answer`].
    pub game: Table<'r>,
    seed: Seed,
    decisions: u64,
    history: History<'r>,
    file: Option<RecordFile>,
    saves: SaveFiles,
}

impl<'r> Session<'r> {
    fn with(game: Table<'r>, seed: Seed, decisions: usize, history: History<'r>) -> Self {
        Self {
            game,
            seed,
            decisions: decisions as u64,
            history,
            file: None,
            saves: SaveFiles::default(),
        }
    }

    /// Starts a game.
    pub fn new(setup: &Setup<'r>) -> Result<Self> {
        let game = Game::new(setup, vec![0; setup.memory_words() + LONGER_HISTORY])?;
        let mut record = String::new();
        Record::begin(&mut record, setup, true)?;
        Ok(Self::with(
            game,
            Seed(setup.seed()),
            0,
            History::Whole(record),
        ))
    }

    /// Goes on from a save, or from the end of a record, which is checked on the way.
    pub fn resume(rules: &'r Rules<'r>, stored: &Stored) -> Result<Self> {
        match stored.text() {
            None => {
                let save = Save::open(stored.bytes())?;
                let game =
                    Game::restore(rules, &save, vec![0; save.memory_words() + LONGER_HISTORY])?;
                let seed = Seed::from(game.hash());
                Ok(Self::with(game, seed, 0, History::SinceSave(Vec::new())))
            }
            Some(text) => {
                let record = Record::open(text)?;
                let mut session = Self::new(&record.setup(rules)?)?;
                record.replay(&mut session.game)?;
                session.decisions = record.decisions() as u64;
                // The head is written afresh, so that it holds the pack that plays from here on.
                if let History::Whole(kept) = &mut session.history {
                    record.copy_answers(kept)?;
                }
                Ok(session)
            }
        }
    }

    /// Notes the file that the game goes on from, which may then be saved over.
    pub fn note_origin(&self, path: &Path, stored: &Stored) {
        input::release(path);
        self.saves.adopt(path, stored.bytes());
    }

    /// Notes in the record who sits where, for a later resume.
    pub fn note_seating(&mut self, bots: &str) {
        if let History::Whole(record) = &mut self.history {
            let second_line = record.find('\n').map_or(0, |end| end + 1);
            record.insert_str(second_line, &format!("{SEATING}{bots}\n"));
        }
    }

    /// Keeps the record in a file from now on.
    pub fn record_to(&mut self, path: &Path) -> Result<()> {
        let History::Whole(record) = &self.history else {
            bail!("a save holds no answers, so a game that goes on from one cannot be recorded");
        };
        self.file = Some(RecordFile::create(path, record, &self.saves)?);
        Ok(())
    }

    /// How many answers have been given.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// A seed for a bot's next decision. It is the same after a resume or an undo.
    pub fn bot_seed(&self) -> Seed {
        use rand_chacha::rand_core::RngCore;
        let mut generator = self.seed.generator();
        // The game itself draws from stream 0.
        generator.set_stream(self.decisions + 1);
        let mut seed = Seed([0; 32]);
        generator.fill_bytes(&mut seed.0);
        seed
    }

    /// Gives an answer, and adds it to the history.
    pub fn answer(&mut self, seat: Seat, answer: &Answer, by_person: bool) -> Result<()> {
        let prompt = self.game.prompt(seat).context("the seat is not asked")?;
        let checked = prompt.check(answer);
        checked.with_context(|| format!("seat {seat}'s answer was refused"))?;
        match &mut self.history {
            History::Whole(record) => {
                let kept = record.len();
                Record::answer(record, &prompt, answer)?;
                if record.len() + END_BYTES > MOST_BYTES {
                    record.truncate(kept);
                    bail!(
                        "the game's record has reached the limit of {} MiB",
                        MOST_BYTES >> 20
                    );
                }
            }
            History::SinceSave(states) if by_person => {
                states.drain(..states.len().saturating_sub(MOST_SNAPSHOTS - 1));
                states.push(self.game.clone());
            }
            History::SinceSave(_) => {}
        }
        self.decisions += 1;
        Ok(self.game.answer(seat, answer)?)
    }

    /// Takes back the last answer of any person, and all that followed.
    pub fn undo(&mut self, seating: &Seating) -> Result<Undo> {
        let people = seating.people_mask();
        let between_people = people.count_ones() > 1;
        match &mut self.history {
            History::SinceSave(states) if states.is_empty() => return Ok(Undo::Nothing),
            History::SinceSave(_) if between_people => return Ok(Undo::Unfair),
            History::SinceSave(states) => self.game = states.remove(states.len() - 1),
            History::Whole(record) => {
                let mut earlier = self.game.clone();
                let (mut kept, mut revealed) = (record.len(), false);
                // An answer that was given for the person would only be given again.
                loop {
                    let rest = Record::open(&record[..kept])?;
                    let Some(undone) = rest.undo(&mut earlier, people)? else {
                        return Ok(Undo::Nothing);
                    };
                    (kept, revealed) = (undone.kept, revealed || undone.revealed);
                    let seat = people.trailing_zeros() as Seat;
                    if seating.formality(&earlier, seat)?.is_none() {
                        break;
                    }
                }
                if revealed && between_people {
                    return Ok(Undo::Unfair);
                }
                record.truncate(kept);
                if revealed {
                    record.push_str(Record::UNDO_MARK);
                }
                self.decisions = Record::open(record)?.decisions() as u64;
                self.game = earlier;
                self.file.iter_mut().for_each(RecordFile::outdate);
            }
        }
        Ok(Undo::Done)
    }

    /// Writes the engine's save of this moment, with the pack.
    pub fn save_snapshot(&self, path: &Path) -> Result<()> {
        let mut bytes = vec![0; self.game.save_size(true)];
        self.game.save(&mut bytes, true)?;
        self.saves.write(path, &bytes)
    }

    /// Writes a file that [`Session::resume`] goes on from: the record, if there is one.
    pub fn save(&self, path: &Path) -> Result<()> {
        let History::Whole(record) = &self.history else {
            return self.save_snapshot(path);
        };
        let text = record.clone() + &hash_line(&self.game);
        self.saves.write(path, text.as_bytes())
    }

    /// Brings the record's file up to date, if there is one.
    pub fn update_record(&mut self, will_wait: bool) {
        if let (Some(file), History::Whole(record)) = (&mut self.file, &self.history)
            && file.is_due(will_wait)
        {
            file.update(record, &hash_line(&self.game), &self.saves);
        }
    }

    /// Writes that file a last time, with the closing hash.
    pub fn close_record(&mut self) -> Result<()> {
        match (&mut self.file, &self.history) {
            (Some(file), History::Whole(record)) => {
                file.rewrite(record, &hash_line(&self.game), &self.saves)
            }
            _ => Ok(()),
        }
    }
}

/// Empty unless the game asks or is over.
fn hash_line(game: &Table<'_>) -> String {
    let mut line = String::new();
    // Writing to a string cannot fail.
    _ = Record::end(&mut line, game);
    line
}
