//! The commands that work at any prompt. To add one, write a function and list it in [`ASIDES`].

use std::path::Path;

use anyhow::Result;
use fuda_core::phrases::{Phrase, command, terminal as phrase};
use fuda_core::{Face, Language, Locale, Place};

use super::menu::Menu;
use super::reply::{self, Complaint, names};
use super::screen::{Ink, details, flow};
use super::{Players, Session, chain};
use crate::suggest::fold;
use crate::terminal::{pad, safe, width};
use crate::{bots, shell};

/// What a command may use.
pub struct Context<'a> {
    pub menu: &'a Menu<'a>,
    pub session: &'a Session<'a>,
    pub players: &'a mut Players,
    /// What followed the command's name, as typed.
    pub argument: &'a str,
}

/// What a command leads to.
pub enum Effect {
    /// These lines, then the same prompt.
    Show(Vec<String>),
    Redraw,
    NextPage,
    Undo,
    Quit,
}

pub type Outcome = Result<Effect, Complaint>;

pub struct Aside {
    /// The words that call it in any language.
    names: &'static [&'static str],
    /// The word that calls it in the reader's language, and what follows that, if anything.
    usage: Phrase,
    about: Phrase,
    pub run: fn(&mut Context<'_>) -> Outcome,
}

impl Aside {
    fn is_offered(&self, menu: &Menu<'_>) -> bool {
        menu.pen.view.rules().has_chain() || !matches!(self.names[0], "chain" | "why")
    }
}

const ASIDES: &[Aside] = &[
    Aside {
        names: &["look", "見る"],
        usage: command::LOOK,
        about: command::LOOK_HELP,
        run: look,
    },
    Aside {
        names: &["card", "カード"],
        usage: command::CARD,
        about: command::CARD_HELP,
        run: card,
    },
    Aside {
        names: &["chain", "チェーン"],
        usage: command::CHAIN,
        about: command::CHAIN_HELP,
        run: chain::chain,
    },
    Aside {
        names: &["why", "なぜ"],
        usage: command::WHY,
        about: command::WHY_HELP,
        run: chain::why,
    },
    Aside {
        names: &["more", "続き"],
        usage: command::MORE,
        about: command::MORE_HELP,
        run: |_| Ok(Effect::NextPage),
    },
    Aside {
        names: &["rules", "ルール"],
        usage: command::RULES,
        about: command::RULES_HELP,
        run: |context| Ok(Effect::Show(details::rules(context.menu.pen))),
    },
    Aside {
        names: &["hint", "ヒント"],
        usage: command::HINT,
        about: command::HINT_HELP,
        run: hint,
    },
    Aside {
        names: &["undo", "待った"],
        usage: command::UNDO,
        about: command::UNDO_HELP,
        run: |_| Ok(Effect::Undo),
    },
    Aside {
        names: &["save", "保存"],
        usage: command::SAVE,
        about: command::SAVE_HELP,
        run: save,
    },
    Aside {
        names: &["help", "?", "ヘルプ"],
        usage: command::HELP,
        about: command::HELP_HELP,
        run: help,
    },
    Aside {
        names: &["quit", "exit", "終了"],
        usage: command::QUIT,
        about: command::QUIT_HELP,
        run: |_| Ok(Effect::Quit),
    },
];

/// The command that `line` calls, and its argument.
pub fn find<'l>(menu: &Menu<'_>, line: &'l str) -> Option<(&'static Aside, &'l str)> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = fold(name);
    // A game's own choice comes before a translated command of the same name.
    let is_translation = |aside: &Aside| {
        let usage = fold(menu.pen.style.locale.text(aside.usage));
        usage.split(' ').next() == Some(&name) && !reply::is_whole_name(menu, line)
    };
    let mut offered = ASIDES.iter().filter(|aside| aside.is_offered(menu));
    let aside = offered.find(|it| it.names.contains(&name.as_str()) || is_translation(it))?;
    let takes_argument = Locale::default().text(aside.usage).contains(' ');
    let is_answer = !argument.is_empty() && (!takes_argument || reply::is_whole_name(menu, line));
    (!is_answer).then_some((aside, argument.trim()))
}

fn help(context: &mut Context<'_>) -> Outcome {
    let style = context.menu.pen.style;
    let typing = style.say(phrase::HOW_TO_TYPE);
    let mut lines = flow::prose(
        "",
        &format!("{}\n{typing}", context.menu.form()),
        style.columns,
    );
    let usage = |aside: &Aside| format!("  {} ", style.say(aside.usage));
    let column = ASIDES
        .iter()
        .map(|it| width(&usage(it)))
        .fold(16, usize::max);
    for aside in ASIDES.iter().filter(|it| it.is_offered(context.menu)) {
        let call = pad(&usage(aside), column);
        lines.extend(flow::prose(
            &style.paint(Ink::Cyan, &call),
            &style.say(aside.about),
            style.columns,
        ));
    }
    Ok(Effect::Show(lines))
}

/// `look hand` shows every seat's; `look hand 2`, the second player's.
fn look(context: &mut Context<'_>) -> Outcome {
    let (pen, typed) = (context.menu.pen, fold(context.argument));
    if typed.is_empty() {
        return Ok(Effect::Redraw);
    }
    let rules = pen.view.rules();
    let name = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let player: Option<u8> = typed[name.len()..].parse().ok();
    let zones = |name| {
        names::best(name, rules.zones(), |zone| {
            let languages = (0..rules.languages().len() as u8).map(Language);
            let texts = languages.map(|language| zone.label.text(language));
            texts.chain([zone.label.key()]).map(String::from).collect()
        })
    };
    let (zones, player) = match zones(&typed) {
        found if found.is_empty() => (zones(name), player),
        found => (found, None),
    };
    let is_wanted = |place: &Place| {
        zones.iter().any(|zone| zone.id == place.zone)
            && player.is_none_or(|player| place.seat.is_none_or(|seat| seat + 1 == player))
    };
    let places = Vec::from_iter(pen.view.places().filter(is_wanted));
    if places.is_empty() {
        let known = Vec::from_iter(rules.zones().map(|zone| pen.style.label(zone.label)));
        let known = known.join(&pen.style.comma());
        return Err(pen.style.say(phrase::no_such_zone(&known)).into());
    }
    Ok(Effect::Show(
        places
            .into_iter()
            .flat_map(|place| details::place(pen, place))
            .collect(),
    ))
}

/// The kind of card that `typed` names, for choice one that is in sight.
pub fn find_face(menu: &Menu<'_>, typed: &str) -> Result<Face, Complaint> {
    let (pen, rules) = (menu.pen, menu.pen.view.rules());
    if let Some(&[face]) = names::playing_cards(rules, typed).as_deref() {
        return Ok(face);
    }
    let fits = names::best(typed, rules.faces().map(|face| face.id), |&face| {
        names::of_face(rules, face)
    });
    let cards = Vec::from_iter(pen.view.places().flat_map(|place| pen.view.cards(place)));
    let in_sight = fits
        .iter()
        .copied()
        .filter(|&face| cards.iter().any(|card| card.face == Some(face)));
    match (&fits[..], &Vec::from_iter(in_sight)[..]) {
        (&[face], _) | (_, &[face]) => Ok(face),
        ([], _) => Err(pen.style.say(phrase::NAME_A_CARD).into()),
        _ => {
            let names = Vec::from_iter(fits.iter().take(20).map(|&face| pen.face(face)));
            let which = pen.style.say(phrase::WHICH_CARD);
            Err(Complaint(
                which,
                flow::cells("  ", &names, pen.style.columns),
            ))
        }
    }
}

fn card(context: &mut Context<'_>) -> Outcome {
    let (menu, pen) = (context.menu, context.menu.pen);
    let Some(number) = reply::number(&fold(context.argument)).filter(|_| menu.len() > 0) else {
        return Ok(Effect::Show(details::face(
            pen,
            find_face(menu, context.argument)?,
        )));
    };
    let position = reply::position(menu, number)?;
    let Some(offer) = menu.offers.get(position) else {
        return Ok(Effect::Show(details::card(pen, menu.cards[position])));
    };
    let mut lines = menu.list(&[offer]);
    if !offer.help.is_empty() {
        lines.extend(flow::prose("    ", &offer.help, pen.style.columns));
    }
    for mention in &offer.mentions {
        match *mention {
            (Some(card), _) => lines.extend(details::card(pen, card)),
            (_, Some(face)) => lines.extend(details::face(pen, face)),
            _ => {}
        }
    }
    Ok(Effect::Show(lines))
}

fn hint(context: &mut Context<'_>) -> Outcome {
    let (menu, session, seat) = (context.menu, context.session, context.menu.prompt.seat());
    let answer = match context.argument {
        "" => context.players.decide(session, seat),
        name => bots::find(session.game.rules(), name)
            .map_err(anyhow::Error::from)
            .and_then(|strategy| context.players.decide_by(strategy, session, seat)),
    };
    let answer = menu.describe(&answer.map_err(|error| safe(&format!("{error:#}")))?);
    let hint = menu.pen.style.say(phrase::hint(&answer));
    Ok(Effect::Show(vec![hint]))
}

fn save(context: &mut Context<'_>) -> Outcome {
    let style = context.menu.pen.style;
    let name = context.argument.trim_matches(['"', '\'']);
    if name.is_empty() {
        return Err(style.say(phrase::NAME_A_FILE).into());
    }
    // No shell has seen this name.
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    let path = in_home.map_or(Path::new(name).to_owned(), |(rest, home)| home.join(rest));
    context
        .session
        .save(&path)
        .map_err(|error| safe(&format!("{error:#}")))?;
    let name = shell::path(&path);
    let saved = style.say(phrase::saved(&name));
    Ok(Effect::Show(vec![saved]))
}
