//! Makes a room's stream a dialogue, in which each ask that is shown takes just one answer.
//!
//! On one machine nothing happens between an ask and its answer. In a room, the same ask comes again
//! when another seat moves or the connection is made anew, and a clock may close it while its answer is
//! on the way. A program that answers whatever it is asked must not answer twice for that.

use fuda_session::protocol::Message;

#[derive(Default)]
pub struct Asks {
    /// What has come, but has not been shown.
    held: Vec<Message>,
    /// The ask that has been shown, and waits for the user.
    open: Option<u32>,
    /// The last one that was answered, unless that was refused, and whether the room has yet to say.
    answered: Option<u32>,
    is_verdict_due: bool,
    /// Whether the game moved on before that answer arrived, so that its refusal is old news.
    is_refusal_stale: bool,
    /// Whether the game has ended, and whether by a fault.
    pub ending: Option<Result<(), ()>>,
}

fn ask_of(message: &Message) -> Option<u32> {
    match *message {
        Message::Ask { ask, .. } => Some(ask),
        _ => None,
    }
}

impl Asks {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn open(&self) -> Option<u32> {
        self.open
    }

    pub fn hear(&mut self, message: Message) {
        let message = match message {
            Message::Refused { .. } if std::mem::take(&mut self.is_refusal_stale) => return,
            Message::Ask { ask, .. } if Some(ask) == self.answered => as_view(message),
            Message::Refused { .. } if self.is_verdict_due => {
                (self.answered, self.is_verdict_due) = (None, false);
                message
            }
            // Whatever was due was lost with the connection. An answer that is still wanted is sent again.
            Message::Start { .. } => {
                self.is_refusal_stale = false;
                self.is_verdict_due = self.answered.is_some();
                return self.held.push(message);
            }
            _ if message.view().is_some() => {
                let is_restart = matches!(self.held.last(), Some(Message::Start { .. }));
                self.is_refusal_stale |= std::mem::take(&mut self.is_verdict_due) && !is_restart;
                self.answered = None;
                message
            }
            _ => message,
        };
        self.held.push(message);
    }

    /// The room has stored the answer.
    pub fn stored(&mut self) {
        (self.is_verdict_due, self.is_refusal_stale) = (false, false);
    }

    /// The user has answered the open ask, rightly or not.
    pub fn answer(&mut self) {
        // Its refusal will come after what is held, and must not be taken for a later answer's.
        let is_late = self.is_overtaken();
        self.answered = self.open.take().filter(|_| !is_late);
        (self.is_verdict_due, self.is_refusal_stale) = (!is_late, self.is_refusal_stale || is_late);
        let is_answered = |it: &Message| self.answered.is_some() && ask_of(it) == self.answered;
        let shown = |it| if is_answered(&it) { as_view(it) } else { it };
        self.held = std::mem::take(&mut self.held)
            .into_iter()
            .map(shown)
            .collect();
    }

    /// Whether what is held closes the open ask.
    pub fn is_overtaken(&self) -> bool {
        let is_news = |it: &&Message| it.view().is_some() || **it == Message::Fault;
        let last = self.held.iter().rfind(is_news);
        self.open.is_some() && last.is_some_and(|it| ask_of(it) != self.open)
    }

    /// All that is held, which now counts as shown.
    pub fn take(&mut self) -> Vec<Message> {
        for message in &self.held {
            match message {
                Message::Over { .. } => self.ending = Some(Ok(())),
                Message::Fault => self.ending = Some(Err(())),
                Message::Event { .. } | Message::Undone { .. } => {}
                _ if message.view().is_none() => continue,
                _ => {}
            }
            self.open = ask_of(message);
        }
        std::mem::take(&mut self.held)
    }
}

fn as_view(message: Message) -> Message {
    match message {
        Message::Ask { seat, view, .. } => Message::View {
            seat,
            view,
            time_left: None,
        },
        other => other,
    }
}
