//! What a client may say.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use fuda_core::limits;

use super::{Handle, is_default};

wire! {
    /// What a seat says to a prompt.
    #[serde(untagged)]
    #[allow(missing_docs)] // Each variant tells of its fields.
    pub enum Answer {
        /// The choice with this index, and its `number` if it takes one.
        Choice {
            choice: u32,
            #[serde(default)]
            number: i32,
        },
        /// Some cards, or an order of cards.
        Cards { cards: Vec<Handle> },
        /// A number.
        Number { number: i32 },
    }

    /// One thing that a client asks of its session.
    #[serde(try_from = "Keys", into = "Keys")]
    #[non_exhaustive]
    pub enum Request {
        /// Answers the open ask.
        Answer {
            /// What the seat says.
            answer: Answer,
            /// The number of the ask that it is meant for.
            ask: Option<u32>,
        },
        /// Asks what the bot with this name would answer, or else the usual one.
        Hint(Option<String>),
        /// Asks why a card cannot be used now.
        Why(Handle),
        /// Takes an answer back.
        Undo,
        /// Gives the game up.
        Resign,
        /// Asks for the moment after so many answers.
        Step(usize),
        /// Starts the stream again, from the game as it stands.
        CatchUp,
        /// Ends the stream. The seat stays in the game.
        Quit,
    }

    /// An object with the keys of one request: an answer's `cards`, `choice` or `number`, or else one
    /// of the others.
    #[derive(Default)]
    #[serde(default, expecting = "a JSON object")]
    #[cfg_attr(feature = "schema", schemars(rename = "Request"))]
    struct Keys {
        /// Answers with these cards, in this order.
        #[serde(skip_serializing_if = "is_default")]
        cards: Option<Vec<Handle>>,
        /// Answers with the choice that has this index.
        #[serde(skip_serializing_if = "is_default")]
        choice: Option<u32>,
        /// Answers with a number, or gives a choice its number.
        #[serde(skip_serializing_if = "is_default")]
        number: Option<i32>,
        /// With an answer: it is refused unless this is the number of the open ask.
        #[serde(skip_serializing_if = "is_default")]
        ask: Option<u32>,
        /// Asks what a bot would answer.
        #[serde(skip_serializing_if = "is_default")]
        hint: bool,
        /// With `hint`: which bot, if not the usual one.
        #[serde(skip_serializing_if = "is_default")]
        bot: Option<String>,
        /// Asks why this card cannot be used now.
        #[serde(skip_serializing_if = "is_default")]
        why: Option<Handle>,
        /// Takes an answer back.
        #[serde(skip_serializing_if = "is_default")]
        undo: bool,
        /// Gives the game up.
        #[serde(skip_serializing_if = "is_default")]
        resign: bool,
        /// Asks for the moment after so many answers.
        #[serde(skip_serializing_if = "is_default")]
        step: Option<usize>,
        /// Starts the stream again, from the game as it stands.
        #[serde(skip_serializing_if = "is_default")]
        catch_up: bool,
        /// Ends the stream.
        #[serde(skip_serializing_if = "is_default")]
        quit: bool,
    }
}

/// Why some text is not a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestError(String);

impl fmt::Display for RequestError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl core::error::Error for RequestError {}

impl Request {
    /// The longest JSON that [`from_json`](Self::from_json) reads, in bytes.
    pub const MOST_BYTES: usize = 1 << 16;

    /// Reads one object of JSON.
    pub fn from_json(json: &str) -> Result<Self, RequestError> {
        if json.len() > Self::MOST_BYTES {
            let limit = Self::MOST_BYTES;
            return Err(RequestError(alloc::format!(
                "the request is longer than the limit of {limit} bytes"
            )));
        }
        // Read as a map first, since serde would also take a list for a struct.
        let object: serde_json::Map<_, _> = serde_json::from_str(json).map_err(|error| {
            RequestError(alloc::format!("the line is not a JSON object: {error}"))
        })?;
        let keys: Keys = serde_path_to_error::deserialize(object).map_err(|error| {
            RequestError(alloc::format!("`{}`: {}", error.path(), error.inner()))
        })?;
        keys.try_into()
    }

    /// It as one line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl From<Answer> for Request {
    fn from(answer: Answer) -> Self {
        Self::Answer { answer, ask: None }
    }
}

impl TryFrom<Keys> for Request {
    type Error = RequestError;

    fn try_from(keys: Keys) -> Result<Self, RequestError> {
        let fail = |reason: &dyn fmt::Display| Err(RequestError(reason.to_string()));
        let answer = match (keys.choice, keys.cards, keys.number) {
            _ if keys.quit => return Ok(Self::Quit),
            (None, None, None) => None,
            (Some(choice), None, number) => Some(Answer::Choice {
                choice,
                number: number.unwrap_or(0),
            }),
            (None, Some(cards), None) if cards.len() > limits::ANSWER_CARDS => {
                let limit = limits::ANSWER_CARDS;
                return fail(&format_args!("`cards` is longer than the limit of {limit}"));
            }
            (None, Some(cards), None) => Some(Answer::Cards { cards }),
            (None, None, Some(number)) => Some(Answer::Number { number }),
            (_, Some(_), _) => return fail(&"an answer with `cards` has no `choice` or `number`"),
        };
        let ask = keys.ask;
        let requests = [
            answer.map(|answer| Self::Answer { answer, ask }),
            keys.hint.then_some(Self::Hint(keys.bot)),
            keys.why.map(Self::Why),
            keys.undo.then_some(Self::Undo),
            keys.resign.then_some(Self::Resign),
            keys.step.map(Self::Step),
            keys.catch_up.then_some(Self::CatchUp),
        ];
        let mut requests = requests.into_iter().flatten();
        match (requests.next(), requests.next()) {
            (Some(request), None) => Ok(request),
            (Some(_), Some(_)) => fail(&"the object holds more than one request"),
            (None, _) => fail(&"an answer has `choice`, `cards` (a list of handles) or `number`"),
        }
    }
}

impl From<Request> for Keys {
    fn from(request: Request) -> Self {
        let mut keys = Self::default();
        match request {
            Request::Answer { answer, ask } => {
                keys.ask = ask;
                match answer {
                    Answer::Choice { choice, number } => {
                        (keys.choice, keys.number) = (Some(choice), Some(number));
                    }
                    Answer::Cards { cards } => keys.cards = Some(cards),
                    Answer::Number { number } => keys.number = Some(number),
                }
            }
            Request::Hint(bot) => (keys.hint, keys.bot) = (true, bot),
            Request::Why(card) => keys.why = Some(card),
            Request::Undo => keys.undo = true,
            Request::Resign => keys.resign = true,
            Request::Step(step) => keys.step = Some(step),
            Request::CatchUp => keys.catch_up = true,
            Request::Quit => keys.quit = true,
        }
        keys
    }
}

impl Answer {
    /// The engine's form of it; `None` if it has more cards than any prompt takes.
    pub fn for_engine(&self) -> Option<fuda_core::Answer> {
        match *self {
            Self::Choice { choice, number } => Some(fuda_core::Answer::Choice {
                index: choice,
                number,
            }),
            Self::Cards { ref cards } => {
                fuda_core::Answer::cards(cards.iter().copied().map(fuda_core::Handle))
            }
            Self::Number { number } => Some(fuda_core::Answer::Number(number)),
        }
    }
}

impl From<&fuda_core::Answer> for Answer {
    fn from(answer: &fuda_core::Answer) -> Self {
        match *answer {
            fuda_core::Answer::Choice { index, number } => Self::Choice {
                choice: index,
                number,
            },
            fuda_core::Answer::Number(number) => Self::Number { number },
            _ => Self::Cards {
                cards: answer.handles().iter().map(|handle| handle.0).collect(),
            },
        }
    }
}
