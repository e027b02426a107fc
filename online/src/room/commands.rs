//! What a room makes of a client's message: a reply, a refusal, or an entry for the log.

use fuda_session::protocol::Request;

use super::{Room, context};
use crate::clients::ClientId;
use crate::log::Entry;
use crate::protocol::{Code, Command, Error, Incoming, Notice, Phase};
use crate::table::Context;
use crate::{limits, lobby};

/// How many messages one counts as. Those that replay a game, or make all of it be sent, count more.
fn cost(message: &Result<Incoming, Error>) -> u32 {
    match message {
        Ok(Incoming::Request(Ok(Request::CatchUp | Request::Undo))) => 10,
        Ok(Incoming::Command(Command::Plan { .. })) => 4,
        _ => 1,
    }
}

impl Room<'_> {
    pub(super) fn judge(
        &mut self,
        id: ClientId,
        message: &Result<Incoming, Error>,
        is_counted: bool,
    ) -> Result<Option<Entry>, Error> {
        let Some(client) = self.clients.get(id) else {
            return Ok(None);
        };
        let rate = limits::MESSAGES;
        if !is_counted && !client.allowance.take(rate, cost(message), self.now) {
            let why = format!("a client may send {} messages a second", rate.per_second);
            self.close(id, Some(Code::TooFast.because(why)));
            return Ok(None);
        }
        let (member, own) = (client.member.clone(), client.seat);
        let seated = || own.ok_or_else(|| Code::NotSeated.because("you have no seat"));
        let message = message.as_ref().map_err(Error::clone)?;
        let entry = match message {
            Incoming::Request(Ok(Request::Quit)) => {
                self.close(id, None);
                return Ok(None);
            }
            Incoming::Command(Command::Ping) => {
                client.send(&Notice::Pong);
                return Ok(None);
            }
            Incoming::Command(Command::Create(_) | Command::Join(_)) => {
                return Err(Code::Unreadable.because("this connection is in a room already"));
            }
            // These were sent again, by a client that had not heard of the start.
            Incoming::Command(Command::Sit { .. } | Command::Start | Command::Rematch { .. })
                if own.is_some() && self.lobby.phase() == Phase::Playing =>
            {
                return Ok(None);
            }
            Incoming::Command(Command::Sit {
                name,
                entropy,
                seat,
            }) => {
                let seat = seat.or(own).or(self.lobby.open_seats().next());
                Entry::Sit {
                    member,
                    seat: seat.ok_or_else(|| Code::RoomFull.because("every seat is taken"))?,
                    name: name.trim().into(),
                    entropy: entropy.clone(),
                }
            }
            Incoming::Command(Command::Stand) => Entry::Stand { seat: seated()? },
            Incoming::Command(Command::Rematch { entropy }) => Entry::Rematch {
                seat: seated()?,
                entropy: entropy.clone(),
            },
            Incoming::Command(Command::Plan { plan }) => {
                self.check_host(id)?;
                Entry::Plan(lobby::checked_plan(plan.clone(), self.rules)?)
            }
            Incoming::Command(Command::Start) => {
                self.check_host(id)?;
                Entry::Start
            }
            _ => return self.table.receive(id, message, context!(self)),
        };
        let mut changed = self.lobby.clone();
        changed.apply(&entry)?;
        Ok((changed != self.lobby).then_some(entry))
    }

    /// The host has a say only in the lobby. A rematch is for all to agree on.
    fn check_host(&self, id: ClientId) -> Result<(), Error> {
        if self.lobby.phase() != Phase::Lobby {
            return Err(Code::WrongPhase.because("the game has already started"));
        }
        match self
            .clients
            .iter()
            .any(|it| it.id == id && self.is_host(it))
        {
            true => Ok(()),
            false => Err(Code::NotHost.because("only the room's host may do that")),
        }
    }
}
