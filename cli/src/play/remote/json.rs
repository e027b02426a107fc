//! Lets a program play a seat of a room, just as it plays one of a game on its own machine.

use std::io::Write;

use anyhow::Result;
use fuda_session::protocol::{Message, Request};

use super::Remote;
use crate::json;
use crate::play::{Connection, Typed};

/// Plays until the game ends or the program quits.
pub fn play(remote: &mut Remote, out: &mut dyn Write) -> Result<()> {
    // The ask that the program has been sent, and has yet to answer.
    let mut asked: Option<Message> = None;
    let mut repeat = None;
    loop {
        let messages = remote.receive()?;
        for message in &messages {
            repeat = None;
            match (message, &asked) {
                (Message::Ask { ask, .. }, Some(Message::Ask { ask: sent, .. })) if ask == sent => {
                    continue;
                }
                (Message::Ask { .. }, _) => asked = Some(message.clone()),
                _ => {}
            }
            json::write(message, out)?;
        }
        if !messages.is_empty() {
            continue;
        }
        if remote.asks.ending.is_some() {
            return Ok(());
        }
        // An undo that waits for the others has no reply, and the program would wait for one.
        if let Some(ask) = repeat.take() {
            json::write(&ask, out)?;
        }
        let line = match remote.read_line()? {
            Typed::Line(line) if !line.is_empty() => line,
            Typed::Line(_) | Typed::Overtaken => continue,
            Typed::End => return Ok(()),
        };
        match Request::from_json(&line) {
            Ok(Request::Quit) => return Ok(()),
            Ok(request) => {
                match request {
                    Request::Answer { .. } | Request::CatchUp => asked = None,
                    Request::Undo => repeat.clone_from(&asked),
                    _ => {}
                }
                remote.send(None, request)?;
            }
            Err(error) => {
                let (seat, message) = (remote.seat(), error.to_string());
                json::write(&Message::Refused { seat, message }, out)?;
                repeat.clone_from(&asked);
            }
        }
    }
}
