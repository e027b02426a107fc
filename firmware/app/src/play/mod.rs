//! Runs a game: advances the engine, has people and bots answer, and saves as it goes.

mod bots;
mod choices;
mod journal;
mod memory;
mod packing;
mod save;
mod scene;
mod words;

use fuda_core::{Answer, Event, Fault, Game, Rules, Seat, Step, limits};

use crate::board::{Board, Off};
use crate::draw::format;
use crate::screens::{notice, report};
use crate::storage::GameId;
use crate::tables::{self, TableScreen};
use crate::{Arena, Device, Phrase, phrase};
use bots::Opponent;
pub use choices::Choices;
pub use journal::JOURNAL_BYTES;
use journal::Journal;
pub use scene::Scene;
pub use words::Line;

/// Steps between looks at the buttons: a few milliseconds.
const FUEL: u32 = 1000;
/// How long a message or a bot's move stays up, unless the player hurries it.
pub const BEAT_MILLIS: u32 = 650;

/// Why a game's screen was left early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Off,
    /// The player went to the menu. The game is in its save.
    Leave,
    /// The game cannot go on, and the player has been told why.
    Broken,
    /// The game is over for the people in it.
    Ended,
}

impl From<Off> for Stop {
    fn from(_: Off) -> Self {
        Self::Off
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

/// A byte for each seat in which a table may remember what the game does not. They are saved.
pub type Notes = [u8; limits::SEATS];

struct Session<'g> {
    id: GameId,
    game: Game<'g>,
    /// The seats that people have, a bit for each.
    people: u16,
    /// Whose cards may be shown: who is holding the device. A spectator until that is known.
    viewer: Seat,
    journal: Journal<'g>,
    notes: Notes,
    /// The arena beyond the game: a bot's memory, or room to write a snapshot. See [`memory`].
    spare: &'g mut [u32],
    answers_since_snapshot: u16,
    /// Whether the player has been told that saving fails.
    is_unsaved: bool,
}

/// Plays a new game until it ends or is left.
pub fn start<B: Board>(
    device: &mut Device<'_, B>,
    arena: &mut Arena,
    id: GameId,
    choices: &mut Choices<'_>,
) -> Flow {
    let seed = device.seed();
    let setup = choices.setup.set_seed(seed);
    let words = memory::game_words(setup.least_memory_words(), setup.memory_words());
    let (memory, spare) = arena.words.split_at_mut(words);
    let game = match Game::new(setup, memory) {
        Ok(game) => game,
        Err(error) => {
            return Err(broken(
                device,
                phrase::CANNOT_START,
                format_args!("{error}"),
            ));
        }
    };
    log!(
        "new game {=str} seats {} seed {=[u8]}",
        game.rules().name().key(),
        game.seats(),
        seed[..]
    );
    arena.journal.fill(0);
    let mut session = Session::new(id, game, choices.people(), &mut arena.journal, spare);
    session.save_afresh(device, true)?;
    tables::with_table(id, session.game.rules(), |table| {
        session.play(device, table)
    })
}

/// Goes on from a save until the game ends or is left.
pub fn resume<B: Board>(device: &mut Device<'_, B>, arena: &mut Arena, id: GameId) -> Flow {
    let pack = device.storage.load(id).map(|save| save.pack);
    let rules = pack.as_deref().ok().and_then(|pack| Rules::load(pack).ok());
    let Some(rules) = &rules else {
        return Err(unreadable(device));
    };
    tables::with_table(id, rules, |table| {
        let Some(mut session) = Session::restore(device, arena, id, rules, table) else {
            return Err(unreadable(device));
        };
        log!("resumed at hash {=u64:016x}", session.game.hash());
        session.play(device, table)
    })
}

fn unreadable(device: &mut Device<'_, impl Board>) -> Stop {
    let why = device.language().of(phrase::SAVE_UNREADABLE);
    // The save is kept, as other firmware may be able to read it.
    notice(device, device.language().of(phrase::CANNOT_RESUME), why)
        .map_or(Stop::Off, |()| Stop::Leave)
}

fn broken(
    device: &mut Device<'_, impl Board>,
    title: Phrase,
    why: core::fmt::Arguments<'_>,
) -> Stop {
    let why = format::<320>(why);
    log!("stopped: {=str}", why.as_str());
    notice(device, device.language().of(title), &why).map_or(Stop::Off, |()| Stop::Broken)
}

/// Shows a fault with its rule card.
pub fn faulted(device: &mut Device<'_, impl Board>, fault: &Fault) -> Stop {
    let card = device.language().of(phrase::RULE_CARD);
    let (rule, file, line, kind, note) = (
        fault.rule(),
        fault.file(),
        fault.line(),
        fault.kind(),
        fault.note(),
    );
    broken(
        device,
        phrase::RULES_FAULT,
        format_args!("{card}: {rule}\n{file}:{line}\n{kind}\n{note}"),
    )
}

impl<'g> Session<'g> {
    fn new(
        id: GameId,
        game: Game<'g>,
        people: u16,
        journal: &'g mut [u8; JOURNAL_BYTES],
        spare: &'g mut [u32],
    ) -> Self {
        let viewer = if people.count_ones() == 1 {
            people.trailing_zeros() as Seat
        } else {
            Seat::MAX
        };
        let journal = Journal::new(journal, people);
        Self {
            id,
            game,
            people,
            viewer,
            journal,
            notes: Notes::default(),
            spare,
            answers_since_snapshot: 0,
            is_unsaved: false,
        }
    }

    fn scene(
        &self,
        device: &Device<'_, impl Board>,
        table: &dyn TableScreen<impl Board>,
    ) -> Scene<'_> {
        let scene = Scene::new(
            self.game.view(self.viewer),
            self.people,
            &device.profile,
            &self.notes,
            table.behaviour(),
        );
        Scene {
            id: self.id,
            journal: self.journal.page(self.viewer),
            ..scene
        }
    }

    fn play<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &mut dyn TableScreen<B>,
    ) -> Flow {
        // Only now, so that a save which cannot be opened is not opened again at every start.
        device.profile.playing = Some(self.id);
        let outcome = device.save_profile();
        report(device, outcome)?;
        match self.game.has_history() {
            true => self.play_with_lasting_bots(device, table),
            false => self.take_steps(device, table, &mut []),
        }
    }

    #[inline(never)]
    fn take_steps<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &mut dyn TableScreen<B>,
        opponents: &mut [Opponent<'g>],
    ) -> Flow {
        // Whether the journal has a message that has not had its moment on the screen.
        let mut has_news = false;
        loop {
            match self
                .game
                .advance(FUEL)
                .map_err(|fault| faulted(device, &fault))?
            {
                Step::Event => {
                    let is_message =
                        matches!(self.game.view(self.viewer).event(), Some(Event::Said(_)));
                    if is_message
                        && table.behaviour().is_general
                        && core::mem::replace(&mut has_news, true)
                    {
                        self.beat(device, table)?;
                    }
                    self.take_note(device, table);
                    let scene = self.scene(device, table);
                    if let Some(event) = scene.view.event() {
                        table.animate(device, &scene, event)?;
                    }
                }
                Step::Paused => _ = self.scene(device, table).pause(device, 0)?,
                Step::Ask(first) => {
                    self.take_turn(device, table, opponents, first, &mut has_news)?
                }
                Step::Over => {
                    log!("game over at hash {=u64:016x}", self.game.hash());
                    if table.behaviour().is_general {
                        self.beat(device, table)?;
                    }
                    let scene = self.scene(device, table);
                    return self
                        .game
                        .outcome()
                        .map_or(Ok(()), |outcome| table.finish(device, &scene, outcome));
                }
            }
        }
    }

    fn show<B: Board>(&self, device: &mut Device<'_, B>, table: &dyn TableScreen<B>) {
        let scene = self.scene(device, table);
        table.draw(&mut device.canvas, &scene);
        device.show();
    }

    fn beat<B: Board>(&self, device: &mut Device<'_, B>, table: &dyn TableScreen<B>) -> Flow {
        self.show(device, table);
        self.scene(device, table)
            .pause(device, BEAT_MILLIS)
            .map(drop)
    }

    /// Writes the current event into the table's notes and each person's journal.
    fn take_note<B: Board>(&mut self, device: &Device<'_, B>, table: &dyn TableScreen<B>) {
        let spectator = self.game.spectator_view();
        if let Some(event) = spectator.event() {
            table.note(spectator, event, &mut self.notes);
        }
        for seat in self.journal.readers() {
            let scene = Scene::new(
                self.game.view(seat),
                self.people,
                &device.profile,
                &self.notes,
                table.behaviour(),
            );
            self.journal.record(seat, &scene);
        }
    }

    fn take_turn<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &mut dyn TableScreen<B>,
        opponents: &mut [Opponent<'g>],
        first: Seat,
        has_news: &mut bool,
    ) -> Flow {
        // Of several who are asked at once, whoever has the device goes first.
        let seat = if self.game.prompt(self.viewer).is_some() {
            self.viewer
        } else {
            first
        };
        let prompt = self.game.prompt(seat).ok_or(Stop::Leave)?;
        let is_person = self.people >> seat & 1 == 1;
        // A person who can only pass is passed for, unless another person could tell.
        let formality = match self.people == 1 << seat {
            true => prompt
                .formality()
                .map_err(|fault| faulted(device, &fault))?,
            false => None,
        };
        let is_typed = is_person && formality.is_none();
        let answer = match formality {
            Some(answer) => answer,
            // A pause would tell whether the bot had a choice, and most have none.
            None if !is_person && prompt.is_discreet() => {
                self.ask_bot(device, table, opponents, seat, 0)?
            }
            None if !is_person => {
                *has_news = false;
                self.show(device, table);
                self.ask_bot(device, table, opponents, seat, table.behaviour().bot_millis)?
            }
            None => {
                // Whoever has the device is told how their turn ended before they pass it on.
                if core::mem::take(has_news) && self.viewer != seat && self.viewer != Seat::MAX {
                    self.beat(device, table)?;
                }
                self.ask_person(device, table, seat)?
            }
        };
        let stored = self
            .game
            .prompt(seat)
            .and_then(|it| it.to_all_seeing(&answer));
        if let Err(refusal) = self.answer(seat, &answer) {
            return Err(broken(
                device,
                phrase::RULES_FAULT,
                format_args!("{refusal}"),
            ));
        }
        log!("seat {} answers {}", seat, answer);
        self.save_answer(device, seat, &stored.unwrap_or(answer))?;
        if is_typed && table.behaviour().is_general {
            // The rules may take a while, and the player should see that the answer was taken.
            self.show(device, table);
        }
        Ok(())
    }

    fn answer(&mut self, seat: Seat, answer: &Answer) -> Result<(), fuda_core::Refusal> {
        self.game.answer(seat, answer)?;
        self.journal.mark_read(seat);
        self.answers_since_snapshot += 1;
        Ok(())
    }

    fn ask_person<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &mut dyn TableScreen<B>,
        seat: Seat,
    ) -> Flow<Answer> {
        if self.viewer != seat && table.behaviour().has_secrets {
            self.viewer = Seat::MAX;
            self.scene(device, table).pass_device(device, seat)?;
            self.viewer = seat;
            self.scene(device, table).catch_up(device)?;
        }
        self.viewer = seat;
        if self.is_snapshot_due() {
            self.show(device, table);
            self.save_afresh(device, false)?;
        }
        log!("asking {} at hash {=u64:016x}", seat, self.game.hash());
        let scene = self.scene(device, table);
        table.ask(device, &scene, &scene.view.prompt().ok_or(Stop::Leave)?)
    }
}
