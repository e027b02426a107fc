//! What a room and its clients say to each other, over a WebSocket.
//!
//! It wraps [the session's protocol](fuda_session::protocol), whose messages and requests travel
//! unchanged. A client sends one JSON object in each message: a [`Command`], which has a `type`, or a
//! request, which has none. It gets one or more lines in each, and each line is a [`Notice`] or one of
//! the session's messages. `docs/online.schema.json` describes them.

use std::fmt;

use fuda_core::Seat;
use fuda_session::protocol::{Request, RequestError};
use fuda_session::{Settings, UndoVote};

use crate::relay::frame::{ToReplica, ToWitness};

/// Rises only if a client of an earlier release could no longer follow.
pub const VERSION: u32 = 1;

/// Declares types that travel as JSON.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )*};
}

wire! {
    /// What a client says to a room, besides the session's requests.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Command {
        /// The first message to `rooms`: makes a room, and joins it as its host.
        Create(Create),
        /// The first message to `rooms/ID`, also after a lost connection.
        Join(Hello),
        /// Takes a seat in the lobby, or moves to another, or changes one's name.
        Sit {
            /// Up to 32 characters on one line. With none, the seat is "Player 2".
            #[serde(default)]
            name: String,
            /// 32 to 64 random hexadecimal digits in lower case, which go into the seed. Draw them
            /// after the room's `commitment` has come.
            entropy: String,
            /// Which seat, if not the first that is open.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            seat: Option<Seat>,
        },
        /// Gives one's seat up, in the lobby.
        Stand,
        /// From the host, in the lobby: changes what is to be played.
        Plan {
            /// The whole of the new plan.
            plan: Plan,
        },
        /// From the host: starts the game. Bots fill the empty seats.
        Start,
        /// Ends the vote on an undo. The request `{"undo": true}` starts one, or agrees.
        Decline,
        /// Asks for another game, which starts once all who have not gone have asked.
        Rematch {
            /// As for `sit`.
            entropy: String,
        },
        /// Asks for a `pong`, to find out whether the connection still works.
        Ping,
        /// From a relayed room's replica.
        #[cfg_attr(feature = "schema", schemars(skip))]
        Relay(ToWitness),
    }

    /// Who a client is.
    pub struct Hello {
        /// The protocol's version, which is 1.
        pub protocol: u32,
        /// 32 to 128 characters that the client draws at random for this room, and keeps. Whoever
        /// shows them has the seat that was taken with them.
        pub token: String,
        /// The tag of the language that it reads.
        #[serde(default)]
        pub language: String,
    }

    /// A room to make.
    pub struct Create {
        /// Who makes it.
        #[serde(flatten)]
        pub hello: Hello,
        /// Who is to run the rules.
        #[serde(default)]
        pub kind: Kind,
        /// The game's key.
        pub game: String,
        /// What is to be played.
        #[serde(default)]
        pub plan: Plan,
    }

    /// Who runs a room's rules.
    #[derive(Copy, Default, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Kind {
        /// The server, which sends each seat only what it may know.
        #[default]
        Hosted,
        /// The clients, each of which holds the whole game, with every hidden card.
        Relayed,
    }

    /// What is to be played, and by whom.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct Plan {
        /// The game's rules and options. A hosted room takes no `seed`.
        pub settings: Settings,
        /// For each seat, `human` if a person may take it, or else its bot. In a hosted room, none
        /// means that all of the settings' seats are open.
        pub players: Vec<String>,
        /// The seconds that people have for each ask, after which a bot answers for them.
        pub clock: Option<u32>,
        /// Whether the game starts by itself once every open seat is taken.
        pub start_when_full: bool,
    }

    /// What a room says to a client, besides the session's messages.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Notice {
        /// Comes first, and again whenever any of it changes.
        Room(Box<RoomState>),
        /// The client's answer has been stored, and will not be lost.
        Stored {
            /// The number of the ask that it answered.
            ask: u32,
        },
        /// The game has ended.
        Record {
            /// Its record, with the pack, and the proof of a fair deal.
            record: String,
        },
        /// Something was refused, and nothing changed.
        Error(Error),
        /// The reply to a `ping`.
        Pong,
        /// For a relayed room's replica.
        #[cfg_attr(feature = "schema", schemars(skip))]
        Relay(ToReplica),
        /// One of the session's messages, or a notice of a later release.
        #[serde(other)]
        #[cfg_attr(feature = "schema", schemars(skip))]
        Other,
    }

    /// A room, as one client is shown it.
    pub struct RoomState {
        /// The last part of its link.
        pub id: String,
        /// What to send to others. A browser opens it as a page, and a program as a WebSocket.
        pub link: String,
        /// Who runs the rules.
        pub kind: Kind,
        /// The game's key.
        pub game: String,
        /// How far it has got.
        pub phase: Phase,
        /// How many games have started.
        pub round: u32,
        /// What is played.
        pub plan: Plan,
        /// Who sits where.
        pub seats: Vec<SeatState>,
        /// How many clients have no seat.
        pub spectators: u32,
        /// This client's seat; null for a spectator.
        pub you: Option<Seat>,
        /// Whether this client may change the plan and start the game.
        pub is_host: bool,
        /// The SHA-256 of the server's part of the seed: for the game being played, or else the next.
        pub commitment: String,
        /// The undo that is being voted on.
        pub undo: Option<UndoVote>,
        /// In a relayed room, the seat whose device runs the bots and the clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub leader: Option<Seat>,
        /// In a relayed room with no majority awake: it goes on when enough of these seats return.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub awaits: Vec<Seat>,
    }

    /// How far a room has got.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Phase {
        /// People may sit down.
        Lobby,
        /// A game is being played.
        Playing,
        /// It has ended, and there may be a rematch.
        Over,
    }

    /// One seat of a room.
    pub struct SeatState {
        /// Its person's name, which may be empty.
        pub name: String,
        /// Its bot, if it has one.
        pub bot: Option<String>,
        /// Whether a person has it.
        pub taken: bool,
        /// Whether that person is connected.
        pub present: bool,
        /// Whether a bot plays for them until they return.
        pub stand_in: bool,
        /// Whether they have asked for a rematch.
        pub rematch: bool,
    }

    /// Why something was refused.
    #[cfg_attr(feature = "schema", schemars(rename = "RoomError"))]
    pub struct Error {
        /// What kind of refusal it is.
        pub code: Code,
        /// The cause, in English.
        pub message: String,
        /// Whether the connection now ends for good. After any other end, connect again.
        pub fatal: bool,
    }

    /// A kind of refusal.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    #[allow(missing_docs)] // For those whose names tell all.
    pub enum Code {
        Unreadable,
        WrongVersion,
        NoSuchRoom,
        NoSuchGame,
        BadPlan,
        BadName,
        NameTaken,
        SeatTaken,
        RoomFull,
        NotHost,
        NotSeated,
        WrongPhase,
        TooLarge,
        TooFast,
        TooManyRooms,
        TooManyClients,
        /// The room's log has reached its limit.
        TooLong,
        /// The server's disk is full, or its store is down. It may work later.
        NotStored,
        /// The server cannot open the room.
        Unavailable,
        /// The token is in use by too many newer connections.
        Replaced,
        /// A relayed room's pack cannot be played.
        BadPack,
        /// A relayed room's leader broke the rules, and is being replaced.
        WrongLeader,
        /// A code of a later release.
        #[serde(other)]
        #[cfg_attr(feature = "schema", schemars(skip))]
        Other,
    }
}

impl Code {
    /// An error of this kind, after which the client may go on.
    pub fn because(self, message: impl fmt::Display) -> Error {
        Error {
            code: self,
            message: message.to_string(),
            fatal: false,
        }
    }
}

impl Error {
    /// The same, as the end of the connection.
    #[must_use]
    pub fn fatal(self) -> Self {
        let fatal = true;
        Self { fatal, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Hello {
    /// Refuses another version, and a token that could be guessed for its shortness.
    pub fn check(&self) -> Result<(), Error> {
        use crate::limits::{KEY_BYTES, TOKEN_LENGTH};
        let (least, most) = TOKEN_LENGTH.into_inner();
        let error = if self.protocol != VERSION {
            Code::WrongVersion.because(format_args!("this server speaks protocol {VERSION}"))
        } else if !TOKEN_LENGTH.contains(&self.token.chars().count()) {
            Code::Unreadable.because(format_args!("a token has {least} to {most} characters"))
        } else if self.language.len() > KEY_BYTES {
            Code::Unreadable.because(format_args!("a language has at most {KEY_BYTES} bytes"))
        } else {
            return Ok(());
        };
        Err(error.fatal())
    }
}

/// One message from a client.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant)] // Only a few wait at a time.
pub enum Incoming {
    /// It is for the room.
    Command(Command),
    /// It is for the session, which also words the refusal of one that cannot be read.
    Request(Result<Request, RequestError>),
}

impl Incoming {
    /// Reads one object of JSON.
    pub fn read(text: &str) -> Result<Self, Error> {
        #[derive(serde::Deserialize)]
        struct Typed {
            #[serde(rename = "type")]
            _type: serde::de::IgnoredAny,
        }
        if !text.contains("\"type\"") || serde_json::from_str::<Typed>(text).is_err() {
            return Ok(Self::Request(Request::from_json(text)));
        }
        let command = serde_json::from_str(text).map_err(|error| Code::Unreadable.because(error));
        command.map(Self::Command)
    }
}

impl Command {
    /// It as one line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        // Only a map whose keys are not text could fail, and the protocol has none.
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Notice {
    /// Reads one line from a room.
    pub fn from_json(line: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(line)
    }

    /// It as one line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
