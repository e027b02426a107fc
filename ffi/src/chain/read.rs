//! The moments, the links and what waits, as far as a view may know them.

use fuda_core::pack::Timing;
use fuda_core::{Card, EffectId, Face, Happening, Link, Negation, Place, Value, View};

use crate::FudaStatus::{self, *};
use crate::pointer::{list, narrow, optional_out, out};
use crate::rules::loaded;
use crate::status::{Checked, call};
use crate::value::Root;
use crate::view::{OpenView, handle_of, numbers_of, watch};
use crate::{FUDA_NONE, FudaCard, FudaHandle, FudaRefusal, FudaRules, FudaValue, FudaView};

/// How an effect comes to be a link.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaTiming {
    /// A player chooses to use it.
    Activated = 0,
    /// An optional trigger that misses the timing unless its event is in the last moment.
    When = 1,
    /// An optional trigger that never misses.
    If = 2,
    /// A trigger that must be used, and never misses.
    Mandatory = 3,
}

/// How much of a link has been negated.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaNegation {
    /// Nothing.
    None = 0,
    /// It counts as never having been activated, though its cost stays paid.
    Activation = 1,
    /// It was activated, and resolves as nothing.
    Effect = 2,
}

/// One of the chain's lists.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaChainPart {
    /// The links, from the first, which resolves last.
    Links = 0,
    /// The triggers that wait and those that have missed the timing, of cards that the view knows.
    Triggers = 1,
    /// The lasting effects that are in force.
    Lasting = 2,
}

/// Something that a card can do through the chain.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaEffectInfo {
    /// How it comes to be a link.
    pub timing: FudaTiming,
    /// The speed of its links.
    pub speed: i32,
    /// Zero.
    pub reserved: [i32; 6],
}

/// Something that happened in a moment, with its card as that last was.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaHappening {
    /// What happened, as a value of the game's type of causes.
    pub cause: FudaValue,
    /// 0 for the last moment. Those that agree were simultaneous.
    pub moments_ago: i32,
    /// The card as it is now. Its handle is 0 if it has been shuffled away or destroyed.
    pub card: FudaCard,
    /// The card whose link did it, or one whose handle is 0.
    pub by: FudaCard,
    /// The face that the card had, or `FUDA_NONE` if the view did not know it.
    pub face: i32,
    /// Whether it was face up before.
    pub was_face_up: i32,
    /// Where it lay before, or `FUDA_NONE`.
    pub from_zone: i32,
    /// Whose zone that is, or `FUDA_NONE`.
    pub from_seat: i32,
    /// Where it lay after, or `FUDA_NONE`.
    pub to_zone: i32,
    /// Whose zone that is, or `FUDA_NONE`.
    pub to_seat: i32,
    /// The seat that it happened to, or `FUDA_NONE`.
    pub seat: i32,
    /// The game's own number, such as damage.
    pub amount: i32,
    /// Zero.
    pub reserved: [i32; 5],
}

/// A link of the chain, a trigger that waits to be one, or a lasting effect.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaLink {
    /// What it answers; if it has missed the timing, what happened last instead. If there is no
    /// such thing, the cause is `FUDA_VALUE_NONE`.
    pub happening: FudaHappening,
    /// Its `FUDA_KIND_EFFECT`, or `FUDA_NONE` for one that the game's rules make.
    pub effect: i32,
    /// Its source as that is now. The handle is 0 if it has been shuffled away or destroyed.
    pub card: FudaCard,
    /// The face that its source had, or `FUDA_NONE`.
    pub face: i32,
    /// Whether its source has left its zone since, and so is a new card.
    pub has_left: i32,
    /// Whose it is.
    pub seat: i32,
    /// Its speed, or 0 for a lasting effect.
    pub speed: i32,
    /// For a lasting effect, the game's number for when it ends, if it has one. Else `FUDA_NONE`.
    pub until: i32,
    /// Whether it was given targets: see `fuda_view_targets`.
    pub is_targeted: i32,
    /// The game's own number.
    pub value: i32,
    /// The game's number for what kind of thing it is, such as a boost or a ban.
    pub kind: i32,
    /// How much of it has been negated.
    pub negated: FudaNegation,
    /// Whether it has started to resolve.
    pub is_resolving: i32,
    /// Whether it is a trigger that has missed the timing.
    pub has_missed: i32,
    /// Zero.
    pub reserved: [i32; 5],
}

fn link_at(view: View<'_>, part: i32, index: usize) -> Checked<Option<Link<'_>>> {
    let (chain, is) = (view.chain(), |wanted: FudaChainPart| part == wanted as i32);
    match () {
        () if is(FudaChainPart::Links) => Ok(chain.links().nth(index)),
        () if is(FudaChainPart::Triggers) => Ok(chain.triggers().nth(index)),
        () if is(FudaChainPart::Lasting) => Ok(chain.lasting().nth(index)),
        () => Err(FudaErrorOutOfRange),
    }
}

/// The cause of a row of a `FudaChainPart`, or with `FUDA_NONE` of a happening.
pub(crate) fn cause_of(view: View<'_>, part: i32, index: usize) -> Checked<Value<'_>> {
    let happening = match part {
        FUDA_NONE => view.chain().happenings().nth(index),
        _ => link_at(view, part, index)?.and_then(|link| link.happening),
    };
    Ok(happening.map_or(Value::None, |it| it.cause))
}

fn card_or_none(card: Option<Card>) -> FudaCard {
    card.map_or(FudaCard::NONE, FudaCard::from)
}

fn face_or_none(face: Option<Face>) -> i32 {
    face.map_or(FUDA_NONE, |face| face.0.into())
}

impl OpenView {
    fn happening(&self, it: Option<Happening<'_>>, root: Root<'_>) -> FudaHappening {
        let numbers = |place: Option<Place>| place.map_or((FUDA_NONE, FUDA_NONE), numbers_of);
        let (from_zone, from_seat) = numbers(it.and_then(|it| it.from));
        let (to_zone, to_seat) = numbers(it.and_then(|it| it.to));
        FudaHappening {
            cause: self.show(it.map_or(Value::None, |it| it.cause), root),
            moments_ago: it.map_or(0, |it| it.moments_ago as i32),
            card: card_or_none(it.and_then(|it| it.card)),
            by: card_or_none(it.and_then(|it| it.by)),
            face: face_or_none(it.and_then(|it| it.face)),
            was_face_up: it.is_some_and(|it| it.was_face_up).into(),
            from_zone,
            from_seat,
            to_zone,
            to_seat,
            seat: it.and_then(|it| it.seat).map_or(FUDA_NONE, i32::from),
            amount: it.map_or(0, |it| it.amount),
            reserved: [0; 5],
        }
    }

    fn link(&self, link: Link<'_>, part: i32, index: u16) -> FudaLink {
        FudaLink {
            happening: self.happening(link.happening, Root::Cause(part, index)),
            effect: link.effect.map_or(FUDA_NONE, |effect| effect.id.0.into()),
            card: card_or_none(link.card),
            face: face_or_none(link.face),
            has_left: link.has_left.into(),
            seat: link.seat.into(),
            speed: link.speed,
            until: link.until.unwrap_or(FUDA_NONE),
            is_targeted: link.is_targeted.into(),
            value: link.value,
            kind: link.kind,
            negated: match link.negated {
                None => FudaNegation::None,
                Some(Negation::Activation) => FudaNegation::Activation,
                Some(_) => FudaNegation::Effect,
            },
            is_resolving: link.is_resolving.into(),
            has_missed: link.has_missed.into(),
            reserved: [0; 5],
        }
    }
}

/// Tells about the effect with this ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_rules_effect(
    rules: *const FudaRules,
    effect: i32,
    info: *mut FudaEffectInfo,
) -> FudaStatus {
    call(|| {
        let (rules, info) = unsafe { (loaded(rules)?, out(info)?) };
        let effect = rules.effect(EffectId(narrow(effect)?));
        let effect = effect.ok_or(FudaErrorOutOfRange)?;
        info.put(FudaEffectInfo {
            timing: match effect.timing {
                Timing::When => FudaTiming::When,
                Timing::If => FudaTiming::If,
                Timing::Mandatory => FudaTiming::Mandatory,
                _ => FudaTiming::Activated,
            },
            speed: effect.speed.into(),
            reserved: [0; 6],
        })
    })
}

/// Lists the IDs of a face's effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_rules_effects(
    rules: *const FudaRules,
    face: i32,
    effects: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (rules, list) = unsafe { (loaded(rules)?, list(effects, capacity, count)?) };
        let face = Face(narrow(face)?);
        rules.face(face).ok_or(FudaErrorOutOfRange)?;
        list.fill(rules.effects(face).map(|effect| effect.id.0.into()))
    })
}

/// Lists what has happened lately, oldest first. In a game with no chain, this list and those of
/// `fuda_view_chain` are empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_happenings(
    view: *const FudaView,
    happenings: *mut FudaHappening,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, mut list) = unsafe { (watch(view)?, list(happenings, capacity, count)?) };
        for (it, index) in open.view().chain().happenings().zip(0..) {
            list.push(|| open.happening(Some(it), Root::Cause(FUDA_NONE, index)));
        }
        list.finish()
    })
}

/// Lists the links, the triggers or the lasting effects: `part` is a `FudaChainPart`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_chain(
    view: *const FudaView,
    part: i32,
    links: *mut FudaLink,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, mut list) = unsafe { (watch(view)?, list(links, capacity, count)?) };
        let mut index = 0u16;
        while let Some(link) = link_at(open.view(), part, index.into())? {
            list.push(|| open.link(link, part, index));
            index += 1;
        }
        list.finish()
    })
}

/// Lists the targets, other than those that have left their zones, of the item at `index` in the
/// list that `fuda_view_chain` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_targets(
    view: *const FudaView,
    part: i32,
    index: i32,
    cards: *mut FudaCard,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, list) = unsafe { (watch(view)?, list(cards, capacity, count)?) };
        let link = link_at(open.view(), part, narrow(index)?)?;
        list.fill(link.ok_or(FudaErrorOutOfRange)?.targets.map(FudaCard::from))
    })
}

/// Whether the link that started to resolve last is part of an endless mandatory loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_is_looping(
    view: *const FudaView,
    is_looping: *mut i32,
) -> FudaStatus {
    call(|| {
        let (open, is_looping) = unsafe { (watch(view)?, out(is_looping)?) };
        is_looping.put(open.view().chain().is_looping().into())
    })
}

/// Why the view's seat cannot use a card now. If the game gives a reason, this is
/// `FUDA_ERROR_REFUSED` and fills `refusal`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_why(
    view: *const FudaView,
    card: FudaHandle,
    refusal: *mut FudaRefusal,
) -> FudaStatus {
    call(|| {
        let (open, out) = unsafe { (watch(view)?, optional_out(refusal)?) };
        let card = open.view().card(handle_of(card));
        let why = open.view().why(card.ok_or(FudaErrorStale)?.handle);
        why.map_or(Ok(()), |why| open.refuse(&why, out))
    })
}
