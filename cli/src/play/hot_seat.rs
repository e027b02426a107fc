//! A game for the people who share one terminal.
//!
//! It listens until the game waits for one of them, tells that person their news, draws their view
//! and reads lines until one is an answer. With one person, or in a game with nothing to hide, news
//! is told as it comes. Otherwise the screen belongs to one person at a time, and is wiped, with its
//! scrollback, before the next: each has a log of their own, which waits for their turn.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use fuda_core::Seat;
use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Message, Request};

use super::commands::{self, Effect};
use super::console::Console;
use super::menu::Menu;
use super::reply::{self, Complaint};
use super::screen::log::Item;
use super::screen::{Color, Formatter, Placed, board, details};
use super::watchers::{Ask, Ending, Watcher, Watchers};
use super::{Connection, Typed};
use crate::shell;
use crate::terminal::{safe, safe_lines};

/// Plays until the game ends or someone quits.
pub fn play(connection: &mut dyn Connection, out: &mut dyn Write) -> Result<()> {
    let messages = connection.receive()?;
    let fmt = messages.first().and_then(Formatter::new);
    let fmt = &fmt.context("the game's messages do not begin with `start`")?;
    let mut hot_seat = HotSeat {
        connection,
        console: Console::new(out),
        fmt,
        watchers: Watchers::new(fmt, &messages),
        at_screen: None,
        shows_answer: false,
        is_after_greeting: true,
    };
    hot_seat.watchers.hear(fmt, messages);
    hot_seat.play()
}

struct HotSeat<'a> {
    connection: &'a mut dyn Connection,
    console: Console<'a>,
    fmt: &'a Formatter,
    watchers: Watchers,
    at_screen: Option<Seat>,
    /// Whether the screen shows what that person has typed, which the rules may never announce.
    shows_answer: bool,
    is_after_greeting: bool,
}

impl HotSeat<'_> {
    fn play(&mut self) -> Result<()> {
        let fmt = self.fmt;
        self.console.lines(&details::greeting(fmt))?;
        if self.watchers.people().next().is_some() {
            (self.console).line(&fmt.paint(Color::Dim, &fmt.say(phrase::TIP)))?;
        }
        loop {
            self.tell_everyone()?;
            if self.listen()? {
                continue;
            }
            let mut watchers = self.watchers.all.iter();
            let Some((seat, ask)) = watchers.find_map(|it| it.seat.zip(it.ask.clone())) else {
                return self.finish();
            };
            if self.take_turn(seat, &ask)?.is_break() {
                self.hide_answers()?;
                return self.console.line(&fmt.say(phrase::GOODBYE));
            }
        }
    }

    /// Takes in the next messages, and says whether there were any.
    fn listen(&mut self) -> Result<bool> {
        self.console.flush()?;
        let messages = self.connection.receive()?;
        let has_any = !messages.is_empty();
        self.watchers.hear(self.fmt, messages);
        Ok(has_any)
    }

    /// Sends a request, and gives the reply. There is none if the game has moved on.
    fn request(&mut self, seat: Seat, request: Request) -> Result<Option<Message>> {
        let open_ask = |watcher: &Watcher| watcher.ask.as_ref().map(|ask| ask.number);
        let asked = open_ask(self.watchers.get(Some(seat))?);
        self.connection.send(Some(seat), request)?;
        while self.listen()? {
            let watcher = self.watchers.get(Some(seat))?;
            if watcher.reply.is_some() || open_ask(watcher) != asked {
                return Ok(watcher.reply.take());
            }
        }
        Ok(None)
    }

    /// Wipes a person's answers from a shared screen.
    fn hide_answers(&mut self) -> Result<()> {
        match std::mem::take(&mut self.shows_answer) {
            true => self.console.clear(),
            false => Ok(()),
        }
    }

    /// Tells the news that all may hear as it happens, since bots can take their time.
    fn tell_everyone(&mut self) -> Result<()> {
        let audience = self.watchers.audience();
        let watcher = self.watchers.get(audience)?;
        if !watcher.is_at_rest || watcher.ending.is_some() {
            return Ok(());
        }
        if self.at_screen.is_some() && self.watchers.get(self.at_screen)?.ask.is_none() {
            self.hide_answers()?;
        }
        match self.watchers.needs_privacy() {
            true => Ok(()),
            false => self.tell(audience),
        }
    }

    /// Tells a watcher their news. What is on an open screen, all have heard.
    fn tell(&mut self, seat: Option<Seat>) -> Result<()> {
        let items = self.watchers.get(seat)?.log.take();
        let is_private = self.watchers.needs_privacy();
        for watcher in &mut self.watchers.all {
            if !is_private || watcher.seat.is_none() {
                watcher.log.take();
            }
        }
        self.show(items)
    }

    fn show(&mut self, items: Vec<Item>) -> Result<()> {
        let (fmt, has_people) = (self.fmt, self.watchers.people().next().is_some());
        if !items.is_empty() && std::mem::take(&mut self.is_after_greeting) {
            self.console.line("")?;
        }
        for item in items {
            let (Item::Lines(lines) | Item::Glimpse(lines)) = &item;
            self.console.lines(lines)?;
            if matches!(item, Item::Glimpse(_)) && has_people {
                let lead = fmt.paint(Color::Dim, &fmt.say(phrase::TURN_BACK));
                self.console.pause(&lead, || self.connection.read_line())?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, menu: &Menu<'_>) -> Result<()> {
        self.is_after_greeting = false;
        self.console.lines(&board::lines(menu))?;
        self.console.line("")
    }

    /// Reads lines until the game has moved on, or breaks if the person quits.
    fn take_turn(&mut self, seat: Seat, ask: &Ask) -> Result<ControlFlow<()>> {
        let fmt = self.fmt;
        if self.watchers.needs_privacy() && self.at_screen != Some(seat) {
            (self.console).hand_over(&fmt.say(phrase::pass_to(&fmt.seat(seat))))?;
        }
        self.at_screen = Some(seat);
        fmt.measure();
        self.tell(Some(seat))?;
        let menu = Menu::new(fmt, &ask.view, Some(seat), Some(&ask.prompt));
        self.draw(&menu)?;
        self.console.lines(&menu.page(0))?;
        let name = Some(fmt.seat(seat)).filter(|_| self.watchers.is_shared());
        let lead = fmt.paint(Color::Bold, &format!("{}> ", name.unwrap_or_default()));
        let mut page = 0;
        loop {
            let line = match self
                .console
                .read_from(&lead, || self.connection.read_line())?
            {
                Typed::Line(line) => line,
                Typed::End => break,
                Typed::Overtaken => return Ok(ControlFlow::Continue(())),
            };
            let lines = match self.effect(&menu, ask.number, &line) {
                Err(complaint) => complaint.lines(fmt),
                Ok(Effect::Show(lines)) => lines,
                Ok(Effect::Redraw) => self.draw(&menu).map(|()| menu.page(0))?,
                Ok(Effect::NextPage | Effect::Step(_)) => {
                    page += 1;
                    menu.page(page)
                }
                Ok(Effect::Send(request)) => match self.request(seat, request)? {
                    Some(reply) => word_reply(&menu, reply),
                    None => {
                        self.shows_answer = self.watchers.is_shared();
                        return Ok(ControlFlow::Continue(()));
                    }
                },
                Ok(Effect::Why(cards)) => self.why(seat, &cards)?,
                Ok(Effect::Save(path)) => self.save(&path),
                Ok(Effect::Quit) => break,
            };
            self.console.lines(&lines)?;
        }
        Ok(ControlFlow::Break(()))
    }

    fn effect<'m>(&self, menu: &Menu<'m>, ask: u32, line: &str) -> Result<Effect<'m>, Complaint> {
        let has_one_answer = match &menu.offers[..] {
            [only] => only.amounts().is_none_or(|(low, high)| low == high),
            _ => false,
        };
        let line = match line {
            "" if has_one_answer && self.console.is_live() => "1",
            "" => return Ok(Effect::NextPage),
            line => line,
        };
        let printed = line.strip_prefix("print ");
        if let Some(result) = printed.and_then(|text| self.connection.evaluate(text)) {
            let lines = result.map_err(|errors| Complaint::from(safe_lines(&errors)))?;
            return Ok(Effect::Show(lines.iter().map(|it| safe(it)).collect()));
        }
        commands::run(menu, line).unwrap_or_else(|| {
            let (answer, ask) = (reply::read(menu, line)?, Some(ask));
            Ok(Effect::Send(Request::Answer { answer, ask }))
        })
    }

    fn why(&mut self, seat: Seat, cards: &[Placed<'_>]) -> Result<Vec<String>> {
        let (fmt, mut reasons) = (self.fmt, Vec::new());
        for card in cards {
            let reply = self.request(seat, Request::Why(card.card.handle))?;
            if let Some(Message::Why { reason, .. }) = reply {
                let name = format!("{} ({})", fmt.face(card.face()), safe(&card.contents.name));
                let reason = reason.map_or(fmt.say(phrase::CAN_BE_USED), |it| safe_lines(&it));
                let line = format!("{} {reason}", fmt.say(phrase::label(&name)));
                if !reasons.contains(&line) {
                    reasons.push(line);
                }
            }
        }
        Ok(reasons.iter().flat_map(|it| fmt.prose("", it)).collect())
    }

    fn save(&mut self, path: &Path) -> Vec<String> {
        match self.connection.save(path) {
            Ok(()) => vec![self.fmt.say(phrase::saved(&shell::path(path)))],
            Err(error) => Complaint::from(safe(&format!("{error:#}"))).lines(self.fmt),
        }
    }

    /// Tells how the game ended, or what led up to its fault.
    fn finish(&mut self) -> Result<()> {
        let (fmt, audience) = (self.fmt, self.watchers.audience());
        if self.watchers.needs_privacy() || self.shows_answer {
            self.console.clear()?;
        }
        let watcher = self.watchers.get(audience)?;
        let Some(Ending::Over(view, outcome)) = watcher.ending.take() else {
            return self.tell(audience);
        };
        let (last_words, summary) = (watcher.log.take_last_words(), watcher.to_share.take());
        self.tell(audience)?;
        self.draw(&Menu::new(fmt, &view, audience, None))?;
        self.show(last_words)?;
        self.console.lines(&details::outcome(fmt, &outcome))?;
        if let Some(summary) = summary {
            // Unwrapped, so that it pastes as it is.
            let mut lines = vec![String::new(), fmt.title(), summary];
            lines.extend(self.connection.same_deal());
            self.console.lines(&lines)?;
        }
        Ok(())
    }
}

fn word_reply(menu: &Menu<'_>, reply: Message) -> Vec<String> {
    let fmt = menu.fmt;
    match reply {
        Message::Refused { message, .. } => Complaint::from(safe_lines(&message)).lines(fmt),
        Message::Hint {
            answer, unsearched, ..
        } => {
            let mut lines = vec![fmt.say(phrase::hint(&menu.describe(&answer)))];
            if unsearched {
                lines.extend(fmt.prose("", &fmt.say(phrase::UNSEARCHED)));
            }
            lines
        }
        _ => Vec::new(),
    }
}
