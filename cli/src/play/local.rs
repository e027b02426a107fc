//! A connection to a session in this process.

use std::path::Path;

use anyhow::{Error, Result};
use fuda_core::{Locale, Seat};
use fuda_session::Status;
use fuda_session::protocol::{Message, Request};

use super::{Connection, Host};

pub struct Local<'h, 'r> {
    host: &'h mut Host<'r>,
    streams: Vec<Option<Seat>>,
    pub same_deal: Option<String>,
    /// What stopped the game. Its streams are told only that something has.
    error: Option<Error>,
}

impl<'h, 'r> Local<'h, 'r> {
    /// Opens these streams.
    pub fn open(
        host: &'h mut Host<'r>,
        streams: Vec<Option<Seat>>,
        locale: Locale<'r>,
    ) -> Result<Self> {
        for &seat in &streams {
            host.session.watch(seat, locale)?;
        }
        Ok(Self {
            host,
            streams,
            same_deal: None,
            error: None,
        })
    }

    /// Fails if the game did.
    pub fn close(self) -> Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    fn poll(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for &seat in &self.streams {
            messages.extend(std::iter::from_fn(|| self.host.session.poll(seat)));
        }
        messages
    }
}

impl Connection for Local<'_, '_> {
    fn receive(&mut self) -> Result<Vec<Message>> {
        let (mut messages, mut is_busy) = (self.poll(), self.error.is_none());
        while messages.is_empty() && is_busy {
            let status = self.host.run();
            is_busy = matches!(status, Ok(Status::Busy));
            (messages, self.error) = (self.poll(), status.err());
        }
        Ok(messages)
    }

    fn send(&mut self, seat: Option<Seat>, request: Request) -> Result<()> {
        // The seat's stream tells of a refusal.
        _ = self.host.session.request(seat, request);
        Ok(())
    }

    fn evaluate(&self, text: &str) -> Option<Result<Vec<String>, String>> {
        self.host.evaluate(text)
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        self.host.save(path)
    }

    fn same_deal(&self) -> Option<String> {
        self.same_deal.clone()
    }
}
