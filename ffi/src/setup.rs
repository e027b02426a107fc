//! What is settled before a game starts.

use core::ffi::{c_char, c_void};

use fuda_core::{Face, Place, Setup};

use crate::FudaStatus::{self, *};
use crate::game::game_bytes;
use crate::object::{Object, Opaque, enter, site};
use crate::pointer::{input, list, narrow, out, string};
use crate::rules::{Link, link};
use crate::status::{Checked, Report, call, reporting};
use crate::view::place_of;
use crate::{FudaError, FudaRules};

/// The memory that `fuda_setup_new` needs.
pub const FUDA_SETUP_BYTES: usize = 4096;

/// The seed, seats, options, modules and deck lists of a game. It can start any number of games,
/// which are all dealt alike and do not need it afterwards.
pub struct FudaSetup(());

pub(crate) struct Draft {
    pub(crate) link: Link,
    pub(crate) setup: Setup<'static>,
}

impl Opaque for FudaSetup {
    type Body = Draft;
    const MARK: u64 = 0x4c17_e8b2_05d9_a36f;

    #[inline]
    fn is_current(draft: &Draft) -> bool {
        draft.link.is_current()
    }
}

const _: () = assert!(Object::<FudaSetup>::SIZE <= FUDA_SETUP_BYTES);

/// Makes a setup with the pack's defaults and a seed from the operating system. Where there is none,
/// it starts no game until you set one. `memory` is `FUDA_SETUP_BYTES` long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_new(
    rules: *const FudaRules,
    memory: *mut c_void,
    memory_size: usize,
    setup: *mut *mut FudaSetup,
) -> FudaStatus {
    call(|| {
        let (link, site, out) = unsafe { (link(rules)?, site(memory, memory_size)?, out(setup)?) };
        let site = site.at_least(FUDA_SETUP_BYTES)?.at_most(FUDA_SETUP_BYTES);
        let setup = Setup::new(link.rules);
        let site = site.clear_of(&link.extents_and(0..0))?;
        out.put(site.place(Draft { link, setup })?)
    })
}

/// Sets the seed from 32 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_set_seed(setup: *mut FudaSetup, seed: *const u8) -> FudaStatus {
    call(|| {
        let (mut draft, seed) = unsafe { (enter(setup)?, input(seed.cast())?) };
        draft.setup.set_seed(*seed);
        Ok(())
    })
}

/// Sets the seed from a number, as `fuda --seed` does. That is for tests and for deals to share:
/// it can reach few of a deck's orders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_set_seed_number(
    setup: *mut FudaSetup,
    number: u64,
) -> FudaStatus {
    call(|| {
        unsafe { enter(setup)? }.setup.set_seed_number(number);
        Ok(())
    })
}

/// Sets the number of seats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_set_seats(
    setup: *mut FudaSetup,
    seats: i32,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let mut draft = unsafe { enter(setup)? };
        let seats = seats.try_into().unwrap_or(u8::MAX);
        report.on(draft.setup.set_seats(seats)).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Sets an option to a number. A switch is 0 or 1, and named values count from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_set_option(
    setup: *mut FudaSetup,
    key: *const c_char,
    value: i32,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, key) = unsafe { (enter(setup)?, string(key)?) };
        report.on(draft.setup.set_option(key, value)).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Sets an option from text: a number, `true` or `false`, or the key of a named value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_parse_option(
    setup: *mut FudaSetup,
    key: *const c_char,
    text: *const c_char,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, key, text) = unsafe { (enter(setup)?, string(key)?, string(text)?) };
        report.on(draft.setup.parse_option(key, text)).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Adds a rule set or a module after those already added; the order is their priority. The first
/// call replaces the pack's default rule set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_add_rules(
    setup: *mut FudaSetup,
    key: *const c_char,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, key) = unsafe { (enter(setup)?, string(key)?) };
        report.on(draft.setup.add_rules(key)).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Switches one module on, last in order, or off. The others stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_switch_module(
    setup: *mut FudaSetup,
    key: *const c_char,
    on: i32,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, key) = unsafe { (enter(setup)?, string(key)?) };
        let module = draft.link.rules.find_module(key);
        let module = module.ok_or_else(|| report.missing("module", key))?;
        draft.setup.switch_module(module, on != 0);
        Ok(())
    };
    unsafe { reporting(error, work) }
}

/// Switches every module off, and undoes what rule sets have set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_clear_rules(setup: *mut FudaSetup) -> FudaStatus {
    call(|| {
        unsafe { enter(setup)? }.setup.clear_rules();
        Ok(())
    })
}

impl Draft {
    fn listed(&self, zone: &str, seat: i32, face: &str, report: &Report) -> Checked<(Place, Face)> {
        let rules = self.link.rules;
        let (zone_id, face_id) = (rules.find_zone(zone), rules.find_face(face));
        let zone = zone_id.ok_or_else(|| report.missing("zone", zone))?;
        let face = face_id.ok_or_else(|| report.missing("card", face))?;
        Ok((place_of(zone.0.into(), seat)?, face))
    }
}

/// Adds `count` cards to the deck list of a zone that takes one. `zone` and `face` are keys, and
/// `seat` is `FUDA_NONE` for a shared zone. The cards are there before the first rule card runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_add_cards(
    setup: *mut FudaSetup,
    zone: *const c_char,
    seat: i32,
    face: *const c_char,
    count: i32,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, zone, face) = unsafe { (enter(setup)?, string(zone)?, string(face)?) };
        let (place, face) = draft.listed(zone, seat, face, report)?;
        let added = draft.setup.add_cards(place, face, narrow(count)?);
        report.on(added).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Stacks a deck: after the zone's first shuffle, the stacked faces are on top, the first one
/// topmost. The arguments are as for `fuda_setup_add_cards`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_stack_card(
    setup: *mut FudaSetup,
    zone: *const c_char,
    seat: i32,
    face: *const c_char,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut draft, zone, face) = unsafe { (enter(setup)?, string(zone)?, string(face)?) };
        let (place, face) = draft.listed(zone, seat, face, report)?;
        report.on(draft.setup.stack_card(place, face)).map(drop)
    };
    unsafe { reporting(error, work) }
}

/// Checks the seats, the modules' needs and exclusions and the host's bodies, as starting a game
/// does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_check(
    setup: *const FudaSetup,
    error: *mut FudaError,
) -> FudaStatus {
    unsafe { reporting(error, |report| report.on(enter(setup)?.setup.check())) }
}

/// The number of seats, whether set, given by a rule set or the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_seats(setup: *const FudaSetup, seats: *mut i32) -> FudaStatus {
    call(|| {
        let (draft, seats) = unsafe { (enter(setup)?, out(seats)?) };
        seats.put(draft.setup.seats().into())
    })
}

/// Writes the 32 bytes of the seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_seed(setup: *const FudaSetup, seed: *mut u8) -> FudaStatus {
    call(|| {
        let (draft, seed) = unsafe { (enter(setup)?, out(seed.cast())?) };
        seed.put(draft.setup.seed())
    })
}

/// An option's value, whether set, given by a rule set or the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_option(
    setup: *const FudaSetup,
    key: *const c_char,
    value: *mut i32,
) -> FudaStatus {
    call(|| {
        let (draft, key, value) = unsafe { (enter(setup)?, string(key)?, out(value)?) };
        let option = draft.link.rules.find_option(key).ok_or(FudaErrorNotFound)?;
        value.put(draft.setup.option(option))
    })
}

/// Lists the IDs of the modules that are on, in order of priority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_modules(
    setup: *const FudaSetup,
    modules: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (draft, list) = unsafe { (enter(setup)?, list(modules, capacity, count)?) };
        list.fill(draft.setup.modules().map(|id| id.0.into()))
    })
}

/// How many bytes of memory a game of this setup should have: a few thousand for most. If its rules
/// have `keeps_history`, this includes room for about 3,000 decisions. Such a game uses any more
/// that it is lent, and also plays in less: see `fuda_game_has_history`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_setup_game_size(
    setup: *const FudaSetup,
    size: *mut usize,
) -> FudaStatus {
    call(|| {
        let (draft, size) = unsafe { (enter(setup)?, out(size)?) };
        size.put(game_bytes(draft.setup.memory_words()))
    })
}
