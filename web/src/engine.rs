//! Sessions, for a page that can only send and receive text.

use fuda_core::{Locale, NativeCode, Record, RecordError, Rules, Seat};
use fuda_session::protocol::{Message, Request};
use fuda_session::{Options, Saved, Session, Status, UndoPolicy};
use self_cell::self_cell;

use crate::{Description, Failure, Settings, decode};

/// The most sessions that are open at once. A page that is reloaded cannot close its own, so the
/// oldest makes room.
const MOST_SESSIONS: usize = 64;

wire! {
    Deserialize:

    /// What a page asks of an [`Engine`]. A pack or a save is in Base64.
    #[serde(rename_all = "snake_case")]
    #[allow(missing_docs)] // For the fields whose names tell all.
    pub enum Call {
        /// Gives a [`Description`].
        Describe { pack: String, settings: Settings, language: String },
        /// Starts a game, and gives [`Opened`].
        Start { pack: String, settings: Settings, players: Vec<String>, names: Vec<String> },
        /// Goes on from a save, and gives [`Opened`].
        Resume {
            save: String,
            /// For a save that holds none.
            pack: Option<String>,
            /// Plays as many of its answers as are legal under `pack`, whatever pack it holds.
            follow: bool,
        },
        /// Opens a seat's stream.
        Watch { session: u32, seat: Option<Seat>, language: String },
        /// Passes on a seat's request. Any reply or refusal is in the seat's stream.
        Request { session: u32, seat: Option<Seat>, request: Request },
        /// Plays on, unless `fuel` is 0, and gives [`Progress`]. `taken` is how many milliseconds
        /// the last run took.
        Run {
            session: u32,
            fuel: u32,
            taken: Option<u32>,
        },
        /// Gives the session's save.
        Save { session: u32 },
        /// Ends a session.
        Close { session: u32 },
    }
}

wire! {
    Serialize:

    /// A session that has been opened.
    pub struct Opened {
        /// What later calls name it by.
        session: u32,
        /// The game's key.
        game: String,
        /// The hash of its pack.
        pack_hash: String,
        /// For each seat, `human` or the name of its bot.
        players: Vec<String>,
        /// The settings that deal the same game, if any do.
        settings: Option<Settings>,
    }

    /// What a session has done.
    pub struct Progress {
        /// Whether more fuel would do more.
        busy: bool,
        /// Whether the game has ended.
        over: bool,
        /// What went wrong, if the game has stopped.
        error: Option<String>,
        /// Changes whenever the save does.
        version: String,
        /// The new messages of each stream that has any.
        streams: Vec<Stream>,
    }

    struct Stream {
        seat: Option<Seat>,
        messages: Vec<Message>,
    }

    #[serde(untagged)]
    enum Reply {
        Description(Description),
        Opened(Opened),
        Progress(Progress),
        Save(String),
        Nothing,
    }
}

self_cell! {
    struct OwnedRules {
        owner: Vec<u8>,
        #[covariant]
        dependent: Rules,
    }
}

self_cell! {
    struct OwnedSession {
        owner: OwnedRules,
        #[covariant]
        dependent: Session,
    }
}

/// The sessions of one page.
#[derive(Default)]
pub struct Engine {
    /// Each with its number, oldest first.
    sessions: Vec<(u32, OwnedSession)>,
    last: u32,
    native: &'static [&'static NativeCode],
}

impl Engine {
    /// One that runs these packs as native code.
    pub fn with_native(native: &'static [&'static NativeCode]) -> Self {
        Self {
            native,
            ..Self::default()
        }
    }

    /// Replies to a [`Call`] in JSON: with `{"ok": …}`, or with `{"error": "…"}`.
    pub fn call(&mut self, call: &[u8]) -> String {
        crate::reply(call, |call| self.handle(call))
    }

    fn handle(&mut self, call: Call) -> Result<Reply, Failure> {
        match call {
            Call::Describe {
                pack,
                settings,
                language,
            } => {
                let description = settings.describe(&Rules::load(&decode(&pack)?)?, &language);
                Ok(Reply::Description(description?))
            }
            Call::Start {
                pack,
                settings,
                players,
                names,
            } => self.open(decode(&pack)?, |rules| {
                let mut options = options();
                (options.players, options.names) = (players, names);
                Ok(Session::new(&settings.apply(rules)?, options)?)
            }),
            Call::Resume { save, pack, follow } => {
                let (save, given) = (decode(&save)?, pack.as_deref().map(decode).transpose()?);
                let saved = Saved::open(&save)?;
                let pack = saved.pack()?.filter(|_| !follow).or(given);
                self.open(
                    pack.ok_or("the save holds no pack")?,
                    |rules| match follow {
                        true => follow_record(rules, str::from_utf8(&save)?),
                        false => Ok(resume(rules, &saved)?),
                    },
                )
            }
            Call::Watch {
                session,
                seat,
                language,
            } => self.with(session, |session| {
                session.watch(seat, Locale::choose(session.game().rules(), &language))?;
                Ok(Reply::Nothing)
            }),
            Call::Request {
                session,
                seat,
                request,
            } => self.with(session, |session| {
                _ = session.request(seat, request);
                Ok(Reply::Nothing)
            }),
            Call::Run {
                session,
                fuel,
                taken,
            } => self.with(session, |it| {
                it.pass_time(std::time::Duration::from_millis(taken.unwrap_or(0).into()));
                Ok(Reply::Progress(run(it, fuel)))
            }),
            Call::Save { session } => self.with(session, |session| Ok(Reply::Save(session.save()))),
            Call::Close { session } => {
                self.sessions.retain(|it| it.0 != session);
                Ok(Reply::Nothing)
            }
        }
    }

    fn with(
        &mut self,
        session: u32,
        act: impl FnOnce(&mut Session<'_>) -> Result<Reply, Failure>,
    ) -> Result<Reply, Failure> {
        let found = self.sessions.iter_mut().find(|it| it.0 == session);
        let (_, owned) = found.ok_or("the session has been closed")?;
        owned.with_dependent_mut(|_, session| act(session))
    }

    fn open(
        &mut self,
        pack: Vec<u8>,
        start: impl for<'r> FnOnce(&'r Rules<'r>) -> Result<Session<'r>, Failure>,
    ) -> Result<Reply, Failure> {
        let rules = OwnedRules::try_new(pack, |pack| {
            Rules::load(pack).map(|rules| rules.with_native(self.native))
        })?;
        let owned = OwnedSession::try_new(rules, |rules| start(rules.borrow_dependent()))?;
        let session = owned.borrow_dependent();
        let (rules, save) = (session.game().rules(), session.save_without_pack());
        let setup = Record::open(&save)?.setup(rules).ok();
        self.last += 1;
        let opened = Opened {
            session: self.last,
            game: rules.name().key().into(),
            pack_hash: format!("{:016x}", rules.hash()),
            players: session.seating().players().to_vec(),
            settings: setup.as_ref().and_then(Settings::of),
        };
        if self.sessions.len() == MOST_SESSIONS {
            self.sessions.remove(0);
        }
        self.sessions.push((self.last, owned));
        Ok(Reply::Opened(opened))
    }
}

/// All the people of a page's session are at its one screen.
fn options() -> Options {
    let mut options = Options::default();
    options.undo = UndoPolicy::Anyones;
    options
}

/// A game in which nobody has answered starts afresh, so that its deal is seen.
fn resume<'r>(rules: &'r Rules<'r>, saved: &Saved<'_>) -> Result<Session<'r>, fuda_session::Error> {
    let is_unplayed = |record: &Record<'_>| {
        let mut lines = String::new();
        record.copy_answers(&mut lines).is_ok() && lines.is_empty()
    };
    let record = saved.record().filter(is_unplayed);
    let mut options = options();
    match record.and_then(|record| record.setup(rules).ok()) {
        Some(setup) => {
            (options.players, options.names) = (saved.players(), saved.names()?);
            Session::new(&setup, options)
        }
        None => Session::resume(rules, saved, options),
    }
}

/// Plays a record under rules that have changed, up to the first answer that they refuse.
fn follow_record<'r>(rules: &'r Rules<'r>, record: &str) -> Result<Session<'r>, Failure> {
    let mut lines = Vec::from_iter(record.split_inclusive('\n'));
    lines.retain(|line| !line.starts_with("hash "));
    let open = |lines: &[&str]| resume(rules, &Saved::open(lines.concat().as_bytes())?);
    let session = open(&lines);
    if let Err(fuda_session::Error::Record(error)) = &session
        && let RecordError::Refused(line) = **error
    {
        return Ok(open(&lines[..line as usize - 1])?);
    }
    Ok(session?)
}

fn run(session: &mut Session<'_>, fuel: u32) -> Progress {
    let status = (fuel > 0).then(|| session.run(fuel)).transpose();
    let seats = (0..session.game().seats()).map(Some).chain([None]);
    let mut streams = Vec::from_iter(seats.map(|seat| Stream {
        seat,
        messages: std::iter::from_fn(|| session.poll(seat)).collect(),
    }));
    streams.retain(|stream| !stream.messages.is_empty());
    let (revision, lines) = session.lines_of_play();
    Progress {
        busy: status == Ok(Some(Status::Busy)),
        over: session.winners().is_some(),
        error: status.err().map(|error| error.to_string()),
        version: format!("{revision}.{}", lines.len()),
        streams,
    }
}
