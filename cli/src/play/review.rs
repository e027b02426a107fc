//! Steps through a game's past, forwards and back, as one seat saw it.

use std::io::Write;

use anyhow::{Context, Result, bail};
use fuda_core::Seat;
use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Message, Request, View};

use super::Connection;
use super::commands::{self, Effect};
use super::console::Console;
use super::menu::Menu;
use super::reply::{self, Complaint};
use super::screen::log::{Item, Log};
use super::screen::{Color, Formatter, board, details};
use crate::json;
use crate::suggest::fold;

/// Starts at the deal, and goes on until the person quits. The connection has one stream open.
pub fn review(connection: &mut dyn Connection, out: &mut dyn Write) -> Result<()> {
    let messages = connection.receive()?;
    let start = messages
        .first()
        .and_then(|it| Some((Formatter::new(it)?, it.seat())));
    let (fmt, seat) = start.context("the game's messages do not begin with `start`")?;
    let mut review = Review {
        connection,
        console: Console::new(out),
        fmt: &fmt,
        seat,
    };
    review.console.line(&fmt.paint(Color::Bold, &fmt.title()))?;
    let how = fmt.paint(Color::Dim, &fmt.say(phrase::HOW_TO_STEP));
    review.console.lines(&fmt.prose("", &how))?;
    let mut wanted = Some(0);
    while let Some(step) = wanted {
        fmt.measure();
        let (view, last) = review.show(step)?;
        wanted = review.ask(&Menu::new(&fmt, &view, seat, None), step, last)?;
    }
    Ok(())
}

/// Writes `start`, and then every `step` up to the `last`, as lines of JSON.
pub fn print_all(connection: &mut dyn Connection, last: usize, out: &mut dyn Write) -> Result<()> {
    let messages = connection.receive()?;
    let start = messages.first().context("the game has sent no `start`")?;
    json::write(start, out)?;
    for step in 0..=last {
        json::write(&fetch(connection, start.seat(), step)?, out)?;
    }
    Ok(())
}

fn fetch(connection: &mut dyn Connection, seat: Option<Seat>, step: usize) -> Result<Message> {
    connection.send(seat, Request::Step(step))?;
    for message in connection.receive()? {
        match message {
            Message::Step { .. } => return Ok(message),
            Message::Refused { message, .. } => bail!("step {step}: {message}"),
            _ => {}
        }
    }
    bail!("the game has not sent step {step}")
}

struct Review<'a> {
    connection: &'a mut dyn Connection,
    console: Console<'a>,
    fmt: &'a Formatter,
    seat: Option<Seat>,
}

impl Review<'_> {
    /// Tells a step's news and draws its table. Gives that, and the number of the last step.
    fn show(&mut self, step: usize) -> Result<(View, usize)> {
        let (fmt, mut log) = (self.fmt, Log::default());
        if let Some(earlier) = step.checked_sub(1)
            && let Message::Step { view, .. } = fetch(self.connection, self.seat, earlier)?
        {
            log.follow(fmt, &view);
        }
        let Message::Step {
            steps,
            by,
            answer,
            events,
            view,
            outcome,
            ..
        } = fetch(self.connection, self.seat, step)?
        else {
            bail!("the game has not sent step {step}");
        };
        let heading = match (by.map(|seat| fmt.seat(seat)), answer) {
            (None, _) => fmt.say(phrase::FIRST_STEP),
            (Some(name), None) => fmt.say(phrase::answered(&name)),
            (Some(name), Some(answer)) => {
                fmt.say(phrase::answered_with(&name, &fmt.with_backs(&answer)))
            }
        };
        self.console.line("")?;
        (self.console).lines(&fmt.prose("", &fmt.paint(Color::Bold, &heading)))?;
        events.iter().for_each(|event| log.hear(fmt, event));
        for Item::Lines(lines) | Item::Glimpse(lines) in log.take() {
            self.console.lines(&lines)?;
        }
        (self.console).lines(&board::lines(&Menu::new(fmt, &view, self.seat, None)))?;
        self.console.line("")?;
        if let Some(outcome) = outcome {
            self.console.lines(&details::outcome(fmt, &outcome))?;
        }
        Ok((view, steps))
    }

    /// Reads lines until one names a step, or gives `None` if the person quits.
    fn ask(&mut self, menu: &Menu<'_>, step: usize, last: usize) -> Result<Option<usize>> {
        let fmt = self.fmt;
        let lead = fmt.paint(Color::Bold, &format!("{step}/{last}> "));
        let (step, last) = (step as i64, last as i64);
        while let Some(line) = self.console.read(&lead)? {
            let effect = match reply::number(&fold(&line)) {
                _ if line.is_empty() => Some(Ok(Effect::Step(1))),
                Some(number) => Some(Ok(Effect::Step(number.saturating_sub(step)))),
                None => commands::run(menu, &line),
            };
            let lines = match effect {
                Some(Ok(Effect::Step(by))) => match step.saturating_add(by) {
                    wanted if (0..=last).contains(&wanted) => return Ok(Some(wanted as usize)),
                    wanted => Complaint::out_of_range(fmt, wanted, (0, last)).lines(fmt),
                },
                Some(Ok(Effect::Quit)) => break,
                Some(Ok(Effect::Show(lines))) => lines,
                Some(Ok(_)) => board::lines(menu),
                Some(Err(complaint)) => complaint.lines(fmt),
                None => Complaint::from(menu.instruction()).lines(fmt),
            };
            self.console.lines(&lines)?;
        }
        Ok(None)
    }
}
