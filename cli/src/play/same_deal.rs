//! The command that deals the same game, for a player to pass on.

use fuda_core::{Record, Rules, Setup};
use fuda_session::protocol::TO_SHARE;

use super::Stored;
use crate::seed::Seed;
use crate::setup::SetupArgs;
use crate::shell;
use crate::source::{self, GameArgs};

/// For a new game. `setup` has its seed.
pub fn of_new(game: &GameArgs, setup: &SetupArgs) -> String {
    let mut words = vec!["fuda play".to_owned(), shell::path(&game.game)];
    words.extend((game.with.iter()).map(|file| format!("--with {}", shell::path(file))));
    words.extend(setup.flags());
    words.join(" ")
}

/// A record does not name the files that it came from, so there is a command only for a bundled
/// game that was set up with nothing but a seed.
pub fn of_stored(stored: &Stored, rules: &Rules<'_>) -> Option<String> {
    rules.find_message(TO_SHARE)?;
    let setup = stored.record()?.setup(rules).ok()?;
    let game = source::bundled(rules.name().key())?;
    let pack = source::bundled_pack(game).ok()?;
    let bundled = Rules::load(&pack).ok()?;
    let head = |setup: &Setup<'_>| {
        let mut head = String::new();
        Record::begin(&mut head, setup, false).map(|()| head)
    };
    let usual = SetupArgs {
        seed: Some(Seed(setup.seed())),
        ..SetupArgs::default()
    };
    (head(&setup) == head(&usual.apply(&bundled).ok()?))
        .then(|| of_new(&GameArgs::named(game.name), &usual))
}
