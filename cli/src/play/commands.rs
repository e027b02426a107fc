//! The commands that work at any prompt. To add one, list it in [`COMMANDS`], with its phrases.
//!
//! A command only reads the menu. What it wants done, it returns as an [`Effect`].

use std::path::{Path, PathBuf};

use fuda_core::Locale;
use fuda_core::phrases::{Phrase, command, terminal as phrase};
use fuda_session::protocol::{BotInfo, Contents, Request, ZoneInfo};

use super::menu::Menu;
use super::reply::{self, Complaint, names};
use super::screen::{Color, Placed, chain, details, flow};
use crate::suggest::fold;
use crate::terminal::{pad, safe, width};

/// The most cards that are listed when several fit a name.
const MOST_LISTED: usize = 20;

/// What a command leads to.
pub enum Effect<'a> {
    /// These lines, then the same prompt.
    Show(Vec<String>),
    Redraw,
    NextPage,
    Send(Request),
    /// Asks the game why each of these cannot be used.
    Why(Vec<Placed<'a>>),
    Save(PathBuf),
    /// Goes so many steps through a record.
    Step(i64),
    Quit,
}

type Outcome<'a> = Result<Effect<'a>, Complaint>;

struct Command {
    /// The words that call it whatever the language, even if the game has a choice of that name.
    reserved: &'static [&'static str],
    /// The word that calls it otherwise, and then what follows that, if anything.
    usage: Phrase,
    about: Phrase,
    is_offered: fn(&Menu<'_>) -> bool,
    run: for<'a> fn(&Menu<'a>, &str) -> Outcome<'a>,
}

fn always(_: &Menu<'_>) -> bool {
    true
}

fn is_playing(menu: &Menu<'_>) -> bool {
    menu.prompt.is_some()
}

const COMMANDS: &[Command] = &[
    Command {
        reserved: &[],
        usage: command::NEXT,
        about: command::NEXT_HELP,
        is_offered: |menu| !is_playing(menu),
        run: |_, _| Ok(Effect::Step(1)),
    },
    Command {
        reserved: &[],
        usage: command::BACK,
        about: command::BACK_HELP,
        is_offered: |menu| !is_playing(menu),
        run: |_, _| Ok(Effect::Step(-1)),
    },
    Command {
        reserved: &["look", "見る"],
        usage: command::LOOK,
        about: command::LOOK_HELP,
        is_offered: always,
        run: look,
    },
    Command {
        reserved: &["card", "カード"],
        usage: command::CARD,
        about: command::CARD_HELP,
        is_offered: always,
        run: card,
    },
    Command {
        reserved: &["chain", "チェーン"],
        usage: command::CHAIN,
        about: command::CHAIN_HELP,
        is_offered: |menu| menu.view.chain.is_some(),
        run: |menu, _| {
            let lines = menu.view.chain.iter();
            let lines = lines.flat_map(|it| chain::lines(menu.fmt, menu.view, it));
            Ok(Effect::Show(lines.collect()))
        },
    },
    Command {
        reserved: &["なぜ"],
        usage: command::WHY,
        about: command::WHY_HELP,
        is_offered: is_playing,
        run: why,
    },
    Command {
        reserved: &["more", "続き"],
        usage: command::MORE,
        about: command::MORE_HELP,
        is_offered: is_playing,
        run: |_, _| Ok(Effect::NextPage),
    },
    Command {
        reserved: &["rules", "ルール"],
        usage: command::RULES,
        about: command::RULES_HELP,
        is_offered: always,
        run: |menu, _| Ok(Effect::Show(details::rules(menu.fmt))),
    },
    Command {
        reserved: &["hint", "ヒント"],
        usage: command::HINT,
        about: command::HINT_HELP,
        is_offered: is_playing,
        run: hint,
    },
    Command {
        reserved: &["undo", "待った"],
        usage: command::UNDO,
        about: command::UNDO_HELP,
        is_offered: is_playing,
        run: |_, _| Ok(Effect::Send(Request::Undo)),
    },
    Command {
        reserved: &["save", "保存"],
        usage: command::SAVE,
        about: command::SAVE_HELP,
        is_offered: is_playing,
        run: save,
    },
    Command {
        reserved: &[],
        usage: command::RESIGN,
        about: command::RESIGN_HELP,
        is_offered: is_playing,
        run: |_, _| Ok(Effect::Send(Request::Resign)),
    },
    Command {
        reserved: &["help", "?", "ヘルプ"],
        usage: command::HELP,
        about: command::HELP_HELP,
        is_offered: always,
        run: help,
    },
    Command {
        reserved: &["quit", "exit", "終了"],
        usage: command::QUIT,
        about: command::QUIT_HELP,
        is_offered: always,
        run: |_, _| Ok(Effect::Quit),
    },
];

/// Runs the command that `line` calls, if it calls one.
pub fn run<'a>(menu: &Menu<'a>, line: &str) -> Option<Outcome<'a>> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = fold(name);
    let english = |command: &Command| Locale::default().text(command.usage);
    let is_called = |command: &&Command| {
        let usages = [english(command), &menu.fmt.say(command.usage)].map(String::from);
        let mut words = usages.iter().filter_map(|usage| usage.split(' ').next());
        command.reserved.contains(&name.as_str())
            || words.any(|word| names::is_whole(&name, word)) && !reply::is_whole_name(menu, line)
    };
    let mut offered = COMMANDS.iter().filter(|it| (it.is_offered)(menu));
    let command = offered.find(is_called)?;
    let takes_argument = english(command).contains(' ');
    let is_answer = !argument.is_empty() && (!takes_argument || reply::is_whole_name(menu, line));
    (!is_answer).then(|| (command.run)(menu, argument.trim()))
}

fn help<'a>(menu: &Menu<'a>, _: &str) -> Outcome<'a> {
    let fmt = menu.fmt;
    let mut lines = fmt.prose("", &menu.instruction());
    if is_playing(menu) {
        lines.extend(fmt.prose("", &fmt.say(phrase::HOW_TO_TYPE)));
    }
    let offered = COMMANDS.iter().filter(|it| (it.is_offered)(menu));
    let rows = Vec::from_iter(offered.map(|it| (format!("  {}", fmt.say(it.usage)), it.about)));
    let margin = rows.iter().map(|row| width(&row.0) + 3).max().unwrap_or(0);
    for (usage, about) in rows {
        let lead = fmt.paint(Color::Cyan, &pad(&usage, margin));
        lines.extend(fmt.prose(&lead, &fmt.say(about)));
    }
    Ok(Effect::Show(lines))
}

/// `look hand` shows every seat's; `look hand 2` or `look hand Bo`, the second player's.
fn look<'a>(menu: &Menu<'a>, argument: &str) -> Outcome<'a> {
    let (fmt, typed) = (menu.fmt, fold(argument));
    if typed.is_empty() {
        return Ok(Effect::Redraw);
    }
    let is_shown = |zone: &&ZoneInfo| menu.view.shown().any(|it| it.place.zone == zone.label.key);
    let known = fmt.catalog.zones.iter().filter(is_shown);
    let zones = |name| names::best(name, known.clone(), |zone| names::of_label(&zone.label));
    let of_seat = |seat| {
        let endings = [fold(fmt.seat(seat)), (seat + 1).to_string()];
        let mut names = endings.iter().filter_map(|end| typed.strip_suffix(end));
        let found = names.find_map(|name| Some(zones(name)).filter(|it| !it.is_empty()));
        Some((found?, Some(seat)))
    };
    let (zones, seat) = match zones(&typed) {
        found if found.is_empty() => (0..fmt.seats()).find_map(of_seat).unwrap_or_default(),
        found => (found, None),
    };
    let is_wanted = |it: &&Contents| {
        let is_theirs = seat.and(it.place.seat).is_none() || it.place.seat == seat;
        is_theirs && zones.iter().any(|zone| zone.label.key == it.place.zone)
    };
    let places = menu.view.places.iter().filter(is_wanted);
    let lines = Vec::from_iter(places.flat_map(|contents| details::place(fmt, contents)));
    if lines.is_empty() {
        let known = fmt.list(known.map(|zone| safe(&zone.label.name)));
        return Err(fmt.say(phrase::no_such_zone(&known)).into());
    }
    Ok(Effect::Show(lines))
}

/// The kind of card that `typed` names, for choice one that is in sight.
fn find_face<'a>(menu: &Menu<'a>, typed: &str) -> Result<&'a str, Complaint> {
    let fmt = menu.fmt;
    if let Some(&[face]) = names::playing_cards(fmt, typed).as_deref() {
        return Ok(face);
    }
    let faces = fmt.catalog.faces.iter().map(|face| face.label.key.as_str());
    let fits = names::best(typed, faces, |face| names::of_face(fmt, face));
    let is_in_sight = |&face: &&str| Placed::all(menu.view).any(|it| it.face() == Some(face));
    let in_sight = Vec::from_iter(fits.iter().copied().filter(is_in_sight));
    match (&fits[..], &in_sight[..]) {
        (&[face], _) | (_, &[face]) => Ok(face),
        ([], _) => Err(fmt.say(phrase::NAME_A_CARD).into()),
        _ => {
            let names = Vec::from_iter(fits.iter().take(MOST_LISTED).map(|it| fmt.face(Some(it))));
            let listed = flow::cells("  ", &names, fmt.columns());
            Err(Complaint(fmt.say(phrase::WHICH_CARD), listed))
        }
    }
}

/// The number on the screen that `argument` is, if it is one.
fn screen_number(menu: &Menu<'_>, argument: &str) -> Option<i64> {
    let has_numbers = menu.range().is_some() && !(menu.has_own_numbers && menu.offers.is_empty());
    reply::number(&fold(argument)).filter(|_| has_numbers)
}

fn card<'a>(menu: &Menu<'a>, argument: &str) -> Outcome<'a> {
    let fmt = menu.fmt;
    let Some(number) = screen_number(menu, argument) else {
        return Ok(Effect::Show(details::face(fmt, find_face(menu, argument)?)));
    };
    if menu.offers.is_empty() {
        let card = reply::cards(menu, number)?[0];
        return Ok(Effect::Show(details::card(fmt, card)));
    }
    let offer = reply::offer(menu, number)?;
    let mut lines = menu.list([offer]);
    if !offer.choice.help.is_empty() {
        lines.extend(fmt.prose("    ", &safe(&offer.choice.help)));
    }
    for mention in &offer.mentions {
        let card = mention
            .card
            .and_then(|it| Placed::find(menu.view, it.handle));
        match (card, mention.face) {
            (Some(card), _) => lines.extend(details::card(fmt, card)),
            (_, Some(face)) => lines.extend(details::face(fmt, face)),
            _ => {}
        }
    }
    Ok(Effect::Show(lines))
}

fn why<'a>(menu: &Menu<'a>, argument: &str) -> Outcome<'a> {
    if argument.is_empty() {
        return Err(menu.fmt.say(phrase::WHY_NEEDS_A_CARD).into());
    }
    let mut cards = match screen_number(menu, argument) {
        Some(number) if menu.offers.is_empty() => reply::cards(menu, number)?,
        Some(number) => {
            let mut mentions = reply::offer(menu, number)?.mentions.iter();
            Vec::from_iter(mentions.find_map(|it| Placed::find(menu.view, it.card?.handle)))
        }
        None => {
            let face = Some(find_face(menu, argument)?);
            Vec::from_iter(Placed::all(menu.view).filter(|it| it.face() == face))
        }
    };
    let is_own = |it: &Placed<'_>| it.place().seat == menu.seat;
    if cards.iter().any(is_own) {
        cards.retain(is_own);
    }
    match cards.is_empty() {
        true => Err(menu.fmt.say(phrase::NOT_IN_SIGHT).into()),
        false => Ok(Effect::Why(cards)),
    }
}

fn hint<'a>(menu: &Menu<'a>, argument: &str) -> Outcome<'a> {
    let bots = || menu.fmt.catalog.bots.iter();
    let is_alike = |bot: &&BotInfo| {
        [&bot.key, &bot.name]
            .map(|it| fold(it))
            .contains(&fold(argument))
    };
    let known = bots()
        .find(|bot| bot.key == argument)
        .or(bots().find(is_alike));
    let bot = known.map_or(fold(argument), |bot| bot.key.clone());
    Ok(Effect::Send(Request::Hint(
        Some(bot).filter(|it| !it.is_empty()),
    )))
}

fn save<'a>(menu: &Menu<'a>, argument: &str) -> Outcome<'a> {
    let name = argument.trim_matches(['"', '\'']);
    if name.is_empty() {
        return Err(menu.fmt.say(phrase::NAME_A_FILE).into());
    }
    // No shell has seen this name.
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    let path = in_home.map_or(Path::new(name).to_owned(), |(rest, home)| home.join(rest));
    Ok(Effect::Save(path))
}
