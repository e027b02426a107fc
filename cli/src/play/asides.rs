//! The commands that work at any prompt. To add one, write a function and list it in [`ASIDES`].

use std::path::Path;

use anyhow::Result;
use fuda_core::{Face, Language, Place};

use super::menu::Menu;
use super::reply::{self, Complaint, names};
use super::screen::{Ink, details, flow};
use super::{Players, Session, chain};
use crate::language::tr;
use crate::suggest::fold;
use crate::terminal::{pad, safe};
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
    /// The words that call it. `help` shows the first.
    names: &'static [&'static str],
    /// What follows the name, if anything.
    argument: &'static str,
    /// What it does, in English and Japanese.
    about: [&'static str; 2],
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
        argument: "[ZONE]",
        about: [
            "list a zone's cards, or draw the table again",
            "場所のカードを見る。場所を省くと場を描き直す",
        ],
        run: look,
    },
    Aside {
        names: &["card", "カード"],
        argument: "N|NAME",
        about: ["read a card's text", "カードの説明を読む"],
        run: card,
    },
    Aside {
        names: &["chain", "チェーン"],
        argument: "",
        about: [
            "show the chain and what has just happened",
            "チェーンと直近の出来事を見る",
        ],
        run: chain::chain,
    },
    Aside {
        names: &["why", "なぜ"],
        argument: "CARD",
        about: [
            "ask why a card cannot be used now",
            "カードが今使えない理由を聞く",
        ],
        run: chain::why,
    },
    Aside {
        names: &["more", "続き"],
        argument: "",
        about: ["show the next page of a long list", "長い一覧の続きを見る"],
        run: |_| Ok(Effect::NextPage),
    },
    Aside {
        names: &["rules", "ルール"],
        argument: "",
        about: [
            "read about the game, its options and its modules",
            "ゲームの説明と設定を読む",
        ],
        run: |context| Ok(Effect::Show(details::rules(context.menu.pen))),
    },
    Aside {
        names: &["hint", "ヒント"],
        argument: "[BOT]",
        about: [
            "ask what a bot would do in your place",
            "CPUならどうするかを聞く",
        ],
        run: hint,
    },
    Aside {
        names: &["undo", "待った"],
        argument: "",
        about: ["take back your last answer", "直前の手を取り消す"],
        run: |_| Ok(Effect::Undo),
    },
    Aside {
        names: &["save", "保存"],
        argument: "FILE",
        about: ["save the game", "ゲームを保存する"],
        run: save,
    },
    Aside {
        names: &["help", "?", "ヘルプ"],
        argument: "",
        about: ["show this list", "この一覧を表示する"],
        run: help,
    },
    Aside {
        names: &["quit", "exit", "終了"],
        argument: "",
        about: ["stop playing", "やめる"],
        run: |_| Ok(Effect::Quit),
    },
];

/// The command that `line` calls, and its argument.
pub fn find<'l>(menu: &Menu<'_>, line: &'l str) -> Option<(&'static Aside, &'l str)> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = fold(name);
    let aside = ASIDES
        .iter()
        .find(|aside| aside.is_offered(menu) && aside.names.contains(&name.as_str()))?;
    let is_answer =
        !argument.is_empty() && (aside.argument.is_empty() || reply::is_whole_name(menu, line));
    (!is_answer).then_some((aside, argument.trim()))
}

fn help(context: &mut Context<'_>) -> Outcome {
    let (style, tongue) = (context.menu.pen.style, context.menu.pen.style.tongue);
    let typing = tr!(
        tongue,
        "Type a number from the screen, a name or its start, or cards like `3s 10h`.",
        "画面の番号、名前(先頭だけでも可)、または 3s 10h のようなカードで答えます。"
    );
    let mut lines = flow::prose(
        "",
        &format!("{}\n{typing}", context.menu.form()),
        style.columns,
    );
    for aside in ASIDES.iter().filter(|it| it.is_offered(context.menu)) {
        let call = pad(&format!("  {} {}", aside.names[0], aside.argument), 16);
        let about = aside.about[usize::from(tongue.is_japanese)];
        lines.extend(flow::prose(
            &style.paint(Ink::Cyan, &call),
            about,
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
        let known = known.join(pen.style.comma());
        return Err(tr!(
            pen.style.tongue,
            "There is no such zone. The game has: {known}",
            "その場所はありません。見られる場所: {known}"
        )
        .into());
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
        ([], _) => Err(tr!(
            pen.style.tongue,
            "Name a card, or give its number: `card 1`.",
            "カードの名前か番号を付けてください(例: card 1)。"
        )
        .into()),
        _ => {
            let names = Vec::from_iter(fits.iter().take(20).map(|&face| pen.face(face)));
            let which = tr!(pen.style.tongue, "Which of these?", "どのカードですか。");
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
    let hint = tr!(menu.pen.style.tongue, "Hint: {answer}", "ヒント: {answer}");
    Ok(Effect::Show(vec![hint]))
}

fn save(context: &mut Context<'_>) -> Outcome {
    let tongue = context.menu.pen.style.tongue;
    let name = context.argument.trim_matches(['"', '\'']);
    if name.is_empty() {
        return Err(tr!(
            tongue,
            "Name a file: `save game.record`.",
            "ファイル名を付けてください(例: save game.record)。"
        )
        .into());
    }
    // No shell has seen this name.
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    let path = in_home.map_or(Path::new(name).to_owned(), |(rest, home)| home.join(rest));
    context
        .session
        .save(&path)
        .map_err(|error| safe(&format!("{error:#}")))?;
    let name = shell::path(&path);
    let saved = tr!(
        tongue,
        "Saved. To go on later: fuda play --resume {name}",
        "保存しました。再開するには: fuda play --resume {name}"
    );
    Ok(Effect::Show(vec![saved]))
}
