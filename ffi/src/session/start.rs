//! The ways to start a session, and its end.

use core::ffi::c_char;
use core::time::Duration;

use fuda_core::{Locale, Rules, Setup};
use fuda_session::{Options, Saved, Session, UndoPolicy};

use super::{FudaSession, HeldSession};
use crate::FudaStatus::{self, *};
use crate::object::{allocate, enter, free, site};
use crate::pointer::{array, input, optional_string, out, string, unused};
use crate::rules::{Link, link, load};
use crate::status::{Checked, Report, call, reporting};
use crate::{FUDA_MAX_SEATS, FUDA_RULES_BYTES, FudaError, FudaGame, FudaRules, FudaSetup};

/// Whose answers a person may take back. Between people, one after which anyone may have learnt
/// something always stands.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaUndoPolicy {
    /// Their own last one, until another person has answered.
    Own = 0,
    /// The last one of any person: for people at one screen.
    Anyones = 1,
    /// None.
    Never = 2,
}

/// Who plays, and how. Zeros give the defaults, and so does a null pointer in its place.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaSessionOptions {
    /// For each seat, `human` or a bot's name, such as `default`. A short list with no `human` names
    /// the opponents of a person in seat 0. With none, a game with hidden hands seats one person
    /// against its usual bot, any other seats only people, and a save seats whom it did.
    pub players: *const *const c_char,
    /// How many.
    pub player_count: usize,
    /// What messages call each seat. One with no name, or an empty one, is "Player 2".
    pub names: *const *const c_char,
    /// How many.
    pub name_count: usize,
    /// The language of the messages, as a tag such as `ja` or `fr_FR.UTF-8`. Null is English.
    pub language: *const c_char,
    /// A `FudaUndoPolicy`.
    pub undo: i32,
    /// The milliseconds that a person has for each ask, before a bot answers for them. 0 is no limit.
    pub time_limit: u32,
    /// The milliseconds that a bot may think, likewise.
    pub think_limit: u32,
    /// Whether streams tell of each rule card as it starts, which may give secrets away.
    pub trace: i32,
    /// Zero.
    pub reserved: [i32; 8],
}

/// A host's options, in Rust's terms.
struct Wishes {
    options: Options,
    language: String,
}

unsafe fn strings(items: *const *const c_char, count: usize) -> Checked<Vec<String>> {
    if count > FUDA_MAX_SEATS {
        return Err(FudaErrorOutOfRange);
    }
    let items = unsafe { array(items, count)? }.iter();
    (items.map(|&item| unsafe { string(item) }.map(String::from))).collect()
}

unsafe fn wishes(given: *const FudaSessionOptions) -> Checked<Wishes> {
    let (mut options, mut language) = (Options::default(), None);
    if !given.is_null() {
        let given = unsafe { input(given)? };
        let limit = |time: u32| (time > 0).then(|| Duration::from_millis(time.into()));
        let policies = [UndoPolicy::Own, UndoPolicy::Anyones, UndoPolicy::Never];
        unused(&given.reserved)?;
        options.players = unsafe { strings(given.players, given.player_count)? };
        options.names = unsafe { strings(given.names, given.name_count)? };
        options.undo = *(policies.get(given.undo as usize)).ok_or(FudaErrorOutOfRange)?;
        options.time_limit = limit(given.time_limit);
        options.think_limit = limit(given.think_limit);
        options.trace = given.trace != 0;
        language = unsafe { optional_string(given.language)? };
    }
    let language = language.unwrap_or("en").into();
    Ok(Wishes { options, language })
}

/// A pack, and the memory of its rules, for a session whose host has none.
pub(super) struct OwnRules {
    _pack: Vec<u8>,
    _memory: Vec<u64>,
}

/// Rules for a session to run under, and whatever it must keep for them.
type Footing = (Link, Option<OwnRules>);

fn own_rules(pack: Vec<u8>, report: &Report) -> Checked<Footing> {
    // A body takes at least as many bytes in the pack as its binding does.
    let mut memory = vec![0u64; (FUDA_RULES_BYTES + pack.len()).div_ceil(8)];
    // SAFETY: neither buffer moves or is touched again until the session is dropped.
    let link = unsafe {
        let site = site(memory.as_mut_ptr().cast(), 8 * memory.len())?;
        link(load(array(pack.as_ptr(), pack.len())?, site, report)?)?
    };
    let kept = OwnRules {
        _pack: pack,
        _memory: memory,
    };
    Ok((link, Some(kept)))
}

/// Makes a session, and opens the streams of its people before anything can happen.
fn start(
    (link, rules): Footing,
    Wishes { options, language }: Wishes,
    report: &Report,
    make: impl FnOnce(&'static Rules<'static>, Options) -> Checked<Session<'static>>,
) -> Checked<*mut FudaSession> {
    let mut session = make(link.rules, options)?;
    let mut readers: Vec<_> = session.seating().people().map(Some).collect();
    if readers.is_empty() {
        readers.push(None);
    }
    for reader in readers {
        report.on(session.watch(reader, Locale::choose(link.rules, &language)))?;
    }
    Ok(allocate(HeldSession {
        session,
        link,
        language,
        revision: 0,
        _rules: rules,
    }))
}

/// Starts a game with a pack's default setup, more seats if the options name more players, and a seed
/// from the operating system. The session keeps a copy of the pack. Like every new session, it has a
/// stream open for each person, or if there are none for the `FUDA_SPECTATOR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_from_pack(
    pack: *const u8,
    pack_size: usize,
    options: *const FudaSessionOptions,
    session: *mut *mut FudaSession,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (pack, wishes, out) =
            unsafe { (array(pack, pack_size)?, wishes(options)?, out(session)?) };
        let footing = own_rules(pack.into(), report)?;
        out.put(start(footing, wishes, report, |rules, options| {
            let mut setup = Setup::new(rules);
            let named = options.players.len().max(options.names.len()) as u8;
            if named > setup.seats() && rules.seats().contains(&named) {
                report.on(setup.set_seats(named))?;
            }
            report.on(Session::new(&setup, options))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Starts a game with your own seed, seats, options, decks or bodies. The setup's rules must outlive
/// the session.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_new(
    setup: *const FudaSetup,
    options: *const FudaSessionOptions,
    session: *mut *mut FudaSession,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (draft, wishes, out) = unsafe { (enter(setup)?, wishes(options)?, out(session)?) };
        out.put(start((draft.link, None), wishes, report, |_, options| {
            report.on(Session::new(&draft.setup, options))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Goes on from what `fuda_session_save` wrote, or from any other record or save, which need not be
/// trusted. If `rules` is null, it plays under the pack that the save holds. Give rules, which must
/// outlive the session, if the save has no pack or the game has bodies in C.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_from_save(
    save: *const u8,
    save_size: usize,
    rules: *const FudaRules,
    options: *const FudaSessionOptions,
    session: *mut *mut FudaSession,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (bytes, wishes, out) =
            unsafe { (array(save, save_size)?, wishes(options)?, out(session)?) };
        let saved = report.on(Saved::open(bytes))?;
        let footing = if rules.is_null() {
            let lack = || report.tell(FudaErrorSave, &"the save holds no pack, so give its rules");
            own_rules(report.on(saved.pack())?.ok_or_else(lack)?, report)?
        } else {
            (unsafe { link(rules)? }, None)
        };
        out.put(start(footing, wishes, report, |rules, options| {
            report.on(Session::resume(rules, &saved, options))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Goes on from a copy of a game, such as one that was edited or imported. No undo goes back further.
/// The game's rules must outlive the session.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_from_game(
    game: *const FudaGame,
    options: *const FudaSessionOptions,
    session: *mut *mut FudaSession,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (held, wishes, out) = unsafe { (enter(game)?, wishes(options)?, out(session)?) };
        out.put(start((held.link, None), wishes, report, |_, options| {
            report.on(Session::from_game(held.game(), options))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Ends a session, which may be null, even after its rules have gone. Use neither it nor its views
/// again. Messages that you have polled stay good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_session_free(session: *mut FudaSession) -> FudaStatus {
    call(|| match session.is_null() {
        true => Ok(()),
        false => unsafe { free(session) },
    })
}
