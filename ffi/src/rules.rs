//! Loading a pack.

use core::cell::{Cell, OnceCell};
use core::ffi::c_void;
use core::ops::Range;

use fuda_core::Rules;

use crate::FudaStatus::{self, *};
use crate::binding::{Binding, Bindings};
use crate::object::{Object, Opaque, Site, close, share, site};
use crate::pointer::{array, extent, out};
use crate::status::{Checked, FudaError, Report, call, reporting};

/// The memory that `fuda_rules_load` needs. It has room for 32 bodies of the host; add 32 bytes
/// for each further one.
pub const FUDA_RULES_BYTES: usize = 2048;

/// A pack that has been checked. Any number of games, on any threads, can share one.
pub struct FudaRules(());

pub(crate) struct Loaded {
    /// It points at `bindings`, so it is set once they are in place.
    rules: OnceCell<Rules<'static>>,
    pub(crate) bindings: Bindings,
    stamp: u64,
}

impl Opaque for FudaRules {
    type Body = Loaded;
    const MARK: u64 = 0x9d3a_61c5_7be0_42f1;
}

const _: () = assert!(size_of::<Option<Binding>>() <= 32);
const _: () = assert!(Object::<FudaRules>::SIZE + 32 * 32 <= FUDA_RULES_BYTES);

/// How a setup or a game holds on to its rules, and finds out that they have gone.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) rules: &'static Rules<'static>,
    pub(crate) object: *const FudaRules,
    stamp: u64,
}

pub(crate) unsafe fn link(object: *const FudaRules) -> Checked<Link> {
    let loaded = unsafe { share(object)? };
    Ok(Link {
        rules: loaded.rules.get().ok_or(FudaErrorStale)?,
        object,
        stamp: loaded.stamp,
    })
}

pub(crate) unsafe fn loaded(object: *const FudaRules) -> Checked<&'static Rules<'static>> {
    unsafe { link(object) }.map(|link| link.rules)
}

impl Link {
    /// False once the rules have been closed, or another pack has been loaded in their memory.
    #[inline]
    pub(crate) fn is_current(self) -> bool {
        // SAFETY: the memory of rules outlives all that is made from them.
        unsafe { share(self.object) }.is_ok_and(|loaded| loaded.stamp == self.stamp)
    }

    /// What a new object must stay clear of: these rules, their pack, and one thing more.
    pub(crate) fn extents_and(self, other: Range<usize>) -> [Range<usize>; 3] {
        // SAFETY: as in `is_current`.
        let slots = unsafe { share(self.object) }.map_or(0, |loaded| loaded.bindings.end());
        [self.object.addr()..slots, extent(self.rules.bytes()), other]
    }
}

/// The games that this build of the library has as native code.
const NATIVE: &[&fuda_core::NativeCode] = include!(concat!(env!("OUT_DIR"), "/native.rs"));

pub(crate) fn load(pack: &'static [u8], site: Site, report: &Report) -> Checked<*mut FudaRules> {
    let site = site.at_least(FUDA_RULES_BYTES)?;
    let rules = report.on(Rules::load(pack))?.with_native(NATIVE);
    let bodies = rules.functions().filter(|it| it.is_host).count();
    let site = site.at_most(Object::<FudaRules>::SIZE + bodies * size_of::<Option<Binding>>());
    let object =
        site.clear_of(&[extent(pack)])?
            .build::<FudaRules, _>(Cell::new(None), |slots| {
                Ok(Loaded {
                    rules: OnceCell::new(),
                    bindings: Bindings::new(slots),
                    stamp: rules.hash() ^ pack.as_ptr().addr() as u64,
                })
            })?;
    let loaded = unsafe { share(object)? };
    let rules = report.on(loaded.bindings.attach_to(rules))?;
    loaded.rules.set(rules).map_err(|_| FudaErrorBusy)?;
    Ok(object)
}

/// Checks a pack, whatever its origin. The pack is read in place, so it must outlive the rules and
/// stay as it is; it needs no alignment and can lie in flash. `memory` is `FUDA_RULES_BYTES` long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_rules_load(
    pack: *const u8,
    pack_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    rules: *mut *mut FudaRules,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (pack, site, out) = unsafe {
            (
                array(pack, pack_size)?,
                site(memory, memory_size)?,
                out(rules)?,
            )
        };
        out.put(load(pack, site, report)?)
    };
    unsafe { reporting(error, work) }
}

/// Makes the rules stale, and with them their setups, games and sessions. Closing is never required, as
/// they own nothing; it turns a later use into an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_rules_close(rules: *mut FudaRules) -> FudaStatus {
    call(|| unsafe { close(rules) })
}

/// What holds for a whole pack.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaRulesInfo {
    /// The hash by which saves and records name the pack.
    pub hash: u64,
    /// The fewest seats.
    pub min_seats: i32,
    /// The most seats.
    pub max_seats: i32,
    /// How many cards can exist at once.
    pub card_capacity: i32,
    /// The rule set of a setup that does not say, or `FUDA_NONE`.
    pub default_rule_set: i32,
    /// Whether its games keep their history for `search`, as they do unless it says
    /// `bot search { redeal }`.
    pub keeps_history: i32,
    /// Zero.
    pub reserved: [i32; 5],
}

/// Tells the pack's hash and its limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_rules_info(
    rules: *const FudaRules,
    info: *mut FudaRulesInfo,
) -> FudaStatus {
    call(|| {
        let (rules, info) = unsafe { (loaded(rules)?, out(info)?) };
        let default = rules.rule_sets().position(|set| set.is_default);
        let setup = fuda_core::Setup::new(rules);
        info.put(FudaRulesInfo {
            hash: rules.hash(),
            min_seats: (*rules.seats().start()).into(),
            max_seats: (*rules.seats().end()).into(),
            card_capacity: rules.card_capacity() as i32,
            default_rule_set: default.map_or(crate::FUDA_NONE, |index| index as i32),
            keeps_history: (setup.memory_words() > setup.least_memory_words()).into(),
            reserved: [0; 5],
        })
    })
}
