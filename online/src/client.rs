//! A client of either kind of room, with no I/O: what it says on each new connection, and what it must
//! then say again. In a relayed room it has a [`Replica`], so that its user sees no difference.

use std::collections::VecDeque;
use std::time::Duration;

use fuda_session::protocol::{Message, Request};

use crate::protocol::{Code, Command, Create, Error, Hello, Kind, Notice};
use crate::relay::Replica;
use crate::relay::frame::Device;

/// How long it waits before it repeats what the server could not store.
const RETRY: Duration = Duration::from_secs(1);

/// One line from a room.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant)] // Each is taken apart at once.
pub enum Heard {
    /// It is the room's.
    Notice(Notice),
    /// It is the session's.
    Message(Message),
}

/// One person's side of a room. Its driver connects, gives it the server's messages,
/// [runs](Self::run) it, and carries what it has for the server and for the user.
pub struct Client {
    /// Messages for the server. One that cannot be sent may be dropped.
    pub to_server: VecDeque<String>,
    /// What the user is to hear.
    pub to_user: VecDeque<Heard>,
    hello: Hello,
    /// The room to make, until it has an `id`.
    create: Option<Create>,
    id: Option<String>,
    device: Device,
    replica: Option<Replica>,
    /// Whether this connection has yet to be told of the room.
    is_new: bool,
    /// The user's last command or answer, while it is not known to have been stored.
    sit: Option<String>,
    answer: Option<(u32, String)>,
    /// Whether the answer may have been lost, and when to send it again.
    is_in_doubt: bool,
    retry_at: Option<Duration>,
}

impl Client {
    /// One that joins the room which its driver connects to. `device` is drawn at random.
    pub fn join(hello: Hello, device: Device) -> Self {
        Self {
            to_server: VecDeque::new(),
            to_user: VecDeque::new(),
            hello,
            create: None,
            id: None,
            device,
            replica: None,
            is_new: true,
            sit: None,
            answer: None,
            is_in_doubt: false,
            retry_at: None,
        }
    }

    /// One that makes a room. Only a relayed one is given the `pack`.
    pub fn create(create: Create, pack: &[u8], device: Device) -> Result<Self, Error> {
        let mut client = Self::join(create.hello.clone(), device);
        if create.kind == Kind::Relayed {
            let replica = Replica::new(device, &client.hello.language);
            client.replica.insert(replica).give_pack(pack)?;
        }
        client.create = Some(create);
        Ok(client)
    }

    /// The room that it is in, once it has been told. One that made it connects there from then on.
    pub fn room_id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Whether the latest connection has been let into the room.
    pub fn is_in_room(&self) -> bool {
        !self.is_new
    }

    /// A connection has been made.
    pub fn connected(&mut self) {
        let first = match self.create.clone().filter(|_| self.id.is_none()) {
            Some(create) => Command::Create(create),
            None => Command::Join(self.hello.clone()),
        };
        self.to_server = [first.to_json()].into();
        (self.is_new, self.is_in_doubt) = (true, true);
    }

    /// Takes one message from the server.
    pub fn receive(&mut self, message: &str, now: Duration) {
        let first = message.lines().next().filter(|_| self.is_new);
        if let Some(Ok(Notice::Room(room))) = first.map(Notice::from_json) {
            if room.kind == Kind::Relayed {
                let replica = || Replica::new(self.device, &self.hello.language);
                self.replica.get_or_insert_with(replica);
            }
            (self.id, self.is_new) = (Some(room.id), false);
            self.to_server
                .extend(self.sit.clone().filter(|_| room.you.is_none()));
        }
        match &mut self.replica {
            Some(replica) => replica.receive(message),
            None => message.lines().for_each(|line| self.hear(line, now)),
        }
    }

    /// Takes one of the user's commands.
    pub fn command(&mut self, command: &Command) {
        let text = command.to_json();
        if let Command::Sit { .. } = command {
            self.sit = Some(text.clone());
        }
        self.pass_on(text);
    }

    /// Takes one of the user's requests, in JSON.
    pub fn request(&mut self, text: String) {
        // A replica does its own resending.
        if let Ok(Request::Answer { ask: Some(ask), .. }) = Request::from_json(&text)
            && self.replica.is_none()
        {
            self.answer = Some((ask, text.clone()));
            // It goes when its ask comes again, or it would go twice.
            if self.is_in_doubt {
                return;
            }
        }
        self.pass_on(text);
    }

    /// Does a slice of work, and says when to run it again if nothing comes first. That is `now`
    /// while it is busy.
    pub fn run(&mut self, now: Duration, fuel: u32) -> Option<Duration> {
        if self.retry_at.take_if(|at| *at <= now).is_some() {
            self.to_server.extend(self.sit.clone());
            self.to_server.extend(self.answer.clone().map(|it| it.1));
        }
        let Some(replica) = &mut self.replica else {
            return self.retry_at;
        };
        let wake_at = replica.run(now, fuel);
        self.to_server.append(&mut replica.to_server);
        for line in std::mem::take(&mut replica.to_user) {
            self.hear(&line, now);
        }
        wake_at.into_iter().chain(self.retry_at).min()
    }

    fn pass_on(&mut self, text: String) {
        match &mut self.replica {
            Some(replica) => replica.send(&text),
            None => self.to_server.push_back(text),
        }
    }

    /// What is of a later release is skipped.
    fn hear(&mut self, line: &str, now: Duration) {
        let heard = match Message::from_json(line) {
            Ok(Message::Unknown) => Notice::from_json(line).map(Heard::Notice),
            message => message.map(Heard::Message),
        };
        let Ok(heard) = heard else { return };
        match &heard {
            Heard::Notice(Notice::Other) => return,
            Heard::Notice(Notice::Room(room)) if room.you.is_some() => self.sit = None,
            Heard::Notice(Notice::Stored { ask }) => _ = self.answer.take_if(|it| it.0 == *ask),
            Heard::Notice(Notice::Error(error)) if error.code == Code::NotStored => {
                self.retry_at = Some(now + RETRY);
            }
            Heard::Message(Message::Ask { ask, .. }) => {
                self.answer.take_if(|it| it.0 != *ask);
                if std::mem::take(&mut self.is_in_doubt) {
                    self.to_server.extend(self.answer.clone().map(|it| it.1));
                }
            }
            _ => {}
        }
        self.to_user.push_back(heard);
    }
}
