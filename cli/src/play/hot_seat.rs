//! The interface for people who share one terminal.

use std::io::Write;

use anyhow::{Context as _, Result};
use fuda_core::pack::Visibility;
use fuda_core::phrases::terminal as phrase;
use fuda_core::{Event, Locale, RuleId, Seat, Value};

use super::asides::{self, Context, Effect};
use super::console::Console;
use super::menu::Menu;
use super::screen::board::Board;
use super::screen::news::{Item, News};
use super::screen::{Ink, Pen, Style, flow};
use super::session::Undo;
use super::{Interface, Players, Seating, Session, Table, Turn, players, reply};
use crate::terminal::{self, safe};

/// The watcher who has no seat.
const SPECTATOR: Seat = Seat::MAX;

/// Shows each person their own view, and hides it before another's turn.
pub struct HotSeat<'o> {
    console: Console<'o>,
    style: Style<'o>,
    seating: Seating,
    /// The news for each person, and last for a spectator.
    news: Vec<(Seat, News)>,
    /// Whether people know different things, and so must not see each other's screens.
    has_secrets: bool,
    at_screen: Option<Seat>,
    /// Whether the screen shows what that person has typed, which the rules may never announce.
    shows_answer: bool,
    is_after_greeting: bool,
    /// The game's own summary, which is kept for the very end.
    to_share: Option<String>,
    /// The command that deals the same game, to follow that summary.
    same_deal: Option<String>,
}

impl<'o> HotSeat<'o> {
    /// Greets the players.
    pub fn new(
        out: &'o mut dyn Write,
        game: &Table<'_>,
        seating: Seating,
        locale: Locale<'o>,
        same_deal: Option<String>,
    ) -> Result<Self> {
        let (rules, style) = (game.rules(), Style::for_stdout(locale));
        let mut console = Console::new(out);
        console.line(&style.paint(Ink::Bold, &style.label(rules.name())))?;
        for line in rules.name().help(locale.language()).lines() {
            console.lines(&flow::prose("", &safe(line), style.columns))?;
        }
        if seating.people().next().is_some() {
            let tip = style.say(phrase::TIP);
            console.line(&style.paint(Ink::Dim, &tip))?;
        }
        let has_hidden_entries = rules
            .entries()
            .any(|it| it.visibility != Visibility::Public);
        Ok(Self {
            console,
            style,
            news: seating
                .people()
                .chain([SPECTATOR])
                .map(|seat| (seat, News::default()))
                .collect(),
            seating,
            has_secrets: players::has_hidden_hands(rules) || has_hidden_entries,
            at_screen: None,
            shows_answer: false,
            is_after_greeting: true,
            to_share: None,
            same_deal,
        })
    }

    fn is_shared(&self) -> bool {
        self.seating.people().count() > 1
    }

    /// Wipes a person's answers from a shared screen.
    fn hide_answers(&mut self) -> Result<()> {
        match std::mem::take(&mut self.shows_answer) {
            true => self.console.clear(),
            false => Ok(()),
        }
    }

    /// Whose view everyone at the terminal may see.
    fn audience(&self) -> Seat {
        let only = self.seating.people().next().filter(|_| !self.is_shared());
        only.unwrap_or(SPECTATOR)
    }

    /// Tells a watcher their news. What is on an open screen, all have heard.
    fn tell(&mut self, game: &Table<'_>, watcher: Seat) -> Result<()> {
        let mut items = Vec::new();
        for (seat, news) in &mut self.news {
            if *seat == watcher {
                items = news.take(self.style.on(game.view(watcher)));
            } else if !self.has_secrets || *seat == SPECTATOR {
                *news = News::default();
            }
        }
        if std::mem::take(&mut self.is_after_greeting) && !items.is_empty() {
            self.console.line("")?;
        }
        for item in items {
            let (Item::Lines(lines) | Item::Glimpse(lines)) = &item;
            self.console.lines(lines)?;
            if matches!(item, Item::Glimpse(_)) && self.seating.people().next().is_some() {
                let lead = self.style.say(phrase::TURN_BACK);
                self.console.pause(&self.style.paint(Ink::Dim, &lead))?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, menu: &Menu<'_>) -> Result<()> {
        let board = Board {
            pen: menu.pen,
            seating: &self.seating,
            number: &|handle| menu.number(handle),
        };
        self.console.lines(&board.lines())?;
        self.console.line("")?;
        self.console.lines(&menu.page(0))
    }

    /// Reads lines until one is an answer, or a command that needs more than the menu.
    fn converse(
        &mut self,
        menu: &Menu<'_>,
        session: &Session<'_>,
        players: &mut Players,
    ) -> Result<Turn> {
        let name = if self.is_shared() {
            menu.pen.seat(menu.prompt.seat())
        } else {
            String::new()
        };
        let lead = self.style.paint(Ink::Bold, &format!("{name}> "));
        let mut page = 0;
        while let Some(mut line) = self.console.read(&lead)? {
            if line.is_empty()
                && self.console.is_live()
                && menu.prompt.count() == Ok(1)
                && menu.offers.len() == 1
            {
                line.push('1');
            }
            let effect = match asides::find(menu, &line) {
                Some((aside, argument)) => (aside.run)(&mut Context {
                    menu,
                    session,
                    players,
                    argument,
                }),
                None if line.is_empty() => Ok(Effect::NextPage),
                None => match reply::read(menu, &line) {
                    Ok(answer) => return Ok(Turn::Answer(answer)),
                    Err(complaint) => Err(complaint),
                },
            };
            match effect {
                Err(complaint) => self.console.lines(&complaint.lines(menu))?,
                Ok(Effect::Show(lines)) => self.console.lines(&lines)?,
                Ok(Effect::Redraw) => self.draw(menu)?,
                Ok(Effect::NextPage) => {
                    page += 1;
                    self.console.lines(&menu.page(page))?;
                }
                Ok(Effect::Undo) => return Ok(Turn::Undone),
                Ok(Effect::Quit) => break,
            }
        }
        Ok(Turn::Quit)
    }

    fn undo(&mut self, session: &mut Session<'_>) -> Result<bool> {
        let (undo, style) = (session.undo(&self.seating)?, self.style);
        let notice = match undo {
            Undo::Done => style.say(fuda_core::phrases::session::UNDONE),
            Undo::Nothing => style.say(fuda_core::phrases::session::NOTHING_TO_UNDO),
            Undo::Unfair => style.say(fuda_core::phrases::session::UNFAIR_UNDO),
        };
        if !matches!(undo, Undo::Done) {
            self.console.line(&self.style.paint(Ink::Yellow, &notice))?;
            return Ok(false);
        }
        for (seat, news) in &mut self.news {
            news.tell(self.style.on(session.game.view(*seat)), notice.clone());
        }
        Ok(true)
    }

    fn result(&self, pen: Pen<'_>, outcome: fuda_core::Outcome<'_>) -> Vec<String> {
        let (style, winners) = (self.style, outcome.winners);
        let names = pen.value(Value::Seats(winners));
        let is_yours = !self.is_shared() && winners == self.seating.people_mask();
        let verdict = match winners.count_ones() {
            0 => style.say(fuda_core::phrases::session::GAME_OVER),
            _ if is_yours => style.say(fuda_core::phrases::session::YOU_WIN),
            1 => style.say(fuda_core::phrases::session::wins(&names)),
            _ => style.say(fuda_core::phrases::session::share_the_win(&names)),
        };
        let mut lines = vec![self.style.paint(Ink::Bold, &verdict)];
        if outcome.scores.len() > 1 && outcome.scores.iter().any(|&score| score != 0) {
            let score = |(seat, score)| format!("{}: {score}", pen.seat(seat));
            let scores = Vec::from_iter((0..).zip(outcome.scores).map(score));
            lines.extend(flow::cells(
                &style.say(phrase::SCORES),
                &scores,
                self.style.columns,
            ));
        }
        lines
    }
}

/// The rule stack as a rule card starts: `start > deal  | waiting: choose, bottom`.
fn trace(game: &Table<'_>) -> String {
    let key = |rule: RuleId| Some(safe(game.rules().function(rule)?.label.key()));
    let mut running = Vec::from_iter(game.running_rules().filter_map(key));
    running.reverse();
    let waiting = Vec::from_iter(game.pushed_rules().filter_map(key));
    format!(
        "trace: {}  stack: [{}]",
        running.join(" > "),
        waiting.join(", ")
    )
}

/// Whether the current event shows a seat more than it shows a spectator.
fn is_secret(game: &Table<'_>, seat: Seat) -> bool {
    let gist = |watcher| format!("{:?}", game.view(watcher).event());
    gist(seat) != gist(SPECTATOR)
}

impl Interface for HotSeat<'_> {
    fn event(&mut self, session: &Session<'_>) -> Result<()> {
        let game = &session.game;
        if !self.has_secrets && self.is_shared() {
            self.has_secrets = self.seating.people().any(|seat| is_secret(game, seat));
        }
        if let Some(Event::Said(text)) = game.spectator_view().event()
            && text.key() == super::TO_SHARE
        {
            let plain = Style {
                has_color: false,
                ..self.style
            };
            self.to_share = Some(plain.on(game.spectator_view()).text(text));
            return Ok(());
        }
        let has_started = matches!(game.all_seeing_view().event(), Some(Event::Started(_)));
        for (seat, news) in &mut self.news {
            let pen = self.style.on(game.view(*seat));
            match has_started {
                true => news.tell(pen, self.style.paint(Ink::Dim, &trace(game))),
                false => news.hear(pen),
            }
        }
        Ok(())
    }

    fn rest(&mut self, session: &Session<'_>) -> Result<()> {
        for (seat, news) in &mut self.news {
            news.settle(self.style.on(session.game.view(*seat)));
        }
        if (self.at_screen).is_some_and(|seat| session.game.prompt(seat).is_none()) {
            self.hide_answers()?;
        }
        // News that all may hear is told as it happens, since bots can take their time.
        match self.has_secrets && self.is_shared() {
            true => Ok(()),
            false => self.tell(&session.game, self.audience()),
        }
    }

    fn ask(
        &mut self,
        session: &mut Session<'_>,
        players: &mut Players,
        seat: Seat,
    ) -> Result<Turn> {
        self.style.columns = terminal::columns();
        // A sealed answer is a secret too, until all are in.
        let is_sealed = |other: Seat| other != seat && session.game.prompt(other).is_some();
        self.has_secrets |= self.seating.people().any(is_sealed);
        if self.has_secrets && self.is_shared() && self.at_screen != Some(seat) {
            let name = self.style.on(session.game.view(seat)).seat(seat);
            let notice = self.style.say(phrase::pass_to(&name));
            self.console.hand_over(&notice)?;
        }
        self.at_screen = Some(seat);
        self.tell(&session.game, seat)?;
        let mut is_drawn = false;
        loop {
            let prompt = session.game.prompt(seat).context("the seat is not asked")?;
            let menu = Menu::new(self.style.on(prompt.view()), prompt)?;
            if !std::mem::replace(&mut is_drawn, true) {
                self.draw(&menu)?;
            }
            match self.converse(&menu, session, players)? {
                Turn::Undone if !self.undo(session)? => {}
                Turn::Quit => {
                    self.hide_answers()?;
                    self.console.line(&self.style.say(phrase::GOODBYE))?;
                    return Ok(Turn::Quit);
                }
                turn => {
                    self.shows_answer = self.is_shared();
                    return Ok(turn);
                }
            }
        }
    }

    fn finish(&mut self, session: &Session<'_>) -> Result<()> {
        let game = &session.game;
        let watcher = self.audience();
        if self.is_shared() && (self.has_secrets || self.shows_answer) {
            self.console.clear()?;
        }
        let pen = self.style.on(game.view(watcher));
        let Some(outcome) = game.outcome() else {
            return self.tell(game, watcher);
        };
        let own = self.news.iter_mut().find(|(seat, _)| *seat == watcher);
        let last_words = own.map(|(_, news)| news.last_words()).unwrap_or_default();
        self.tell(game, watcher)?;
        let board = Board {
            pen,
            seating: &self.seating,
            number: &|_| None,
        };
        self.console.lines(&board.lines())?;
        self.console.line("")?;
        self.console.lines(&last_words)?;
        self.console.lines(&self.result(pen, outcome))?;
        let Some(summary) = self.to_share.take() else {
            return Ok(());
        };
        // Unwrapped, so that it pastes as it is.
        let name = game.rules().name();
        let mut lines = vec![String::new(), self.style.label(name), summary];
        lines.extend(self.same_deal.take());
        self.console.lines(&lines)
    }
}
