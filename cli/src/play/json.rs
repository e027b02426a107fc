//! Lets a program play every seat that no bot has: the session's protocol, one object a line.
//!
//! All those seats share the one pair of pipes, and an answer does not name its seat. So the program
//! is sent one ask at a time, and what concerns the whole game only once.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};

use anyhow::Result;
use fuda_core::{Locale, Seat};
use fuda_session::Status;
use fuda_session::protocol::{Message, Request};

use super::{Host, console};
use crate::json;

struct Lines<'a> {
    out: &'a mut dyn Write,
    /// The streams that are sent whole, and last the one that speaks for the whole game.
    streams: Vec<Option<Seat>>,
    has_people: bool,
    /// The seats that are asked, each with its ask until that has been sent.
    asks: BTreeMap<Option<Seat>, Option<Message>>,
}

/// Plays until the game ends or the program quits.
pub fn play<'r>(
    host: &mut Host<'r>,
    locale: Locale<'r>,
    from: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<()> {
    let mut lines = Lines::open(host, locale, out)?;
    loop {
        let status = host.run();
        lines.forward(host)?;
        match status? {
            Status::Busy => continue,
            Status::Over => return Ok(()),
            Status::Waiting => {}
        }
        let seat = lines.ask()?;
        match console::read_line(from)? {
            Some(line) if line.is_empty() => {}
            Some(line) if Request::from_json(&line) != Ok(Request::Quit) => {
                // The seat's stream tells of a refusal.
                _ = host.session.request_json(seat, &line);
            }
            _ => return Ok(()),
        }
    }
}

impl<'a> Lines<'a> {
    fn open<'r>(host: &mut Host<'r>, locale: Locale<'r>, out: &'a mut dyn Write) -> Result<Self> {
        let streams = host.streams();
        let has_people = streams != [None];
        let mut start = None;
        for &seat in &streams {
            host.session.watch(seat, locale)?;
            start = host.session.poll(seat);
        }
        json::write(&start, out)?;
        Ok(Self {
            out,
            streams,
            has_people,
            asks: BTreeMap::new(),
        })
    }

    fn forward(&mut self, host: &mut Host<'_>) -> Result<()> {
        for &seat in &self.streams {
            let speaks_for_all = self.streams.last() == Some(&seat);
            while let Some(message) = host.session.poll(seat) {
                if message.view().is_some() {
                    self.asks.remove(&seat);
                }
                let line = match message {
                    Message::Ask { .. } => {
                        self.asks.insert(seat, Some(message));
                        continue;
                    }
                    Message::Over { view, .. } if !speaks_for_all => Message::View {
                        seat,
                        view,
                        time_left: None,
                    },
                    Message::Fault | Message::Trace { .. } if !speaks_for_all => continue,
                    Message::Over { .. } | Message::Fault | Message::Trace { .. } => message,
                    _ if seat.is_none() && self.has_people => continue,
                    _ => message,
                };
                json::write(&line, self.out)?;
            }
        }
        Ok(())
    }

    /// The seat that the next line speaks for, once it has been sent its ask.
    fn ask(&mut self) -> Result<Option<Seat>> {
        let Some((&seat, ask)) = self.asks.iter_mut().next() else {
            return Ok(None);
        };
        if let Some(ask) = ask.take() {
            json::write(&ask, self.out)?;
        }
        Ok(seat)
    }
}
