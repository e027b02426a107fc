//! A game as one seat may see it.

use core::ffi::{c_char, c_void};

use fuda_core::pack::{Scope, Visibility};
use fuda_core::{Card, EntryId, Game, Handle, Memory, Owner, Place, Seat, View, ZoneId};

use crate::FudaStatus::{self, *};
use crate::game::padded_scores;
use crate::object::{Entered, enter};
use crate::pointer::{input, list, narrow, out, string};
use crate::status::{Checked, call};
use crate::value::Root;
use crate::{FUDA_NONE, FudaGame, FudaTable, FudaValue};

/// In place of a seat, for a stream or a view: someone who has none.
pub const FUDA_SPECTATOR: i32 = -1;
/// In place of a seat, for a view: everything, hidden or not.
pub const FUDA_ALL_SEEING: i32 = -2;

/// A game as one seat may see it. It always shows the game as it is now, and can be copied and
/// kept for as long as its game lives. Do not change its fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaView {
    /// What it shows.
    pub source: *const c_void,
    /// Whose view it is: a seat, `FUDA_SPECTATOR` or `FUDA_ALL_SEEING`.
    pub seat: i32,
    /// What more the library keeps.
    pub opaque: [i32; 3],
}

/// What a view shows, for the length of one call.
pub(crate) enum Source {
    Game(Entered<FudaGame>),
    Table(Entered<FudaTable>),
    #[cfg(feature = "session")]
    Session(Entered<crate::FudaSession>),
}

/// A view whose source has been entered, for the length of one call.
pub(crate) struct OpenView {
    pub(crate) source: Source,
    pub(crate) origin: FudaView,
}

pub(crate) unsafe fn watch(view: *const FudaView) -> Checked<OpenView> {
    let origin = *unsafe { input(view)? };
    let source = match origin.opaque {
        FudaView::OF_GAME => Source::Game(unsafe { enter(origin.source.cast())? }),
        FudaView::OF_TABLE => Source::Table(unsafe { enter(origin.source.cast())? }),
        #[cfg(feature = "session")]
        FudaView::OF_SESSION => Source::Session(unsafe { enter(origin.source.cast())? }),
        _ => return Err(FudaErrorStale),
    };
    match &source {
        Source::Game(held) if !origin.is_seatless() => _ = held.seat(origin.seat)?,
        #[cfg(feature = "session")]
        Source::Session(held) if !origin.is_seatless() => _ = held.reader(origin.seat)?,
        _ => {}
    }
    Ok(OpenView { source, origin })
}

impl FudaView {
    /// cbindgen:ignore
    const OF_GAME: [i32; 3] = [0, 0, 0];
    /// cbindgen:ignore
    const OF_TABLE: [i32; 3] = [1, 0, 0];
    /// cbindgen:ignore
    #[cfg(feature = "session")]
    pub(crate) const OF_SESSION: [i32; 3] = [2, 0, 0];

    pub(crate) fn of_game(game: *const FudaGame, seat: i32) -> Self {
        Self {
            source: game.cast(),
            seat,
            opaque: Self::OF_GAME,
        }
    }

    pub(crate) fn of_table(table: *const FudaTable) -> Self {
        Self {
            source: table.cast(),
            seat: FUDA_ALL_SEEING,
            opaque: Self::OF_TABLE,
        }
    }

    #[inline]
    fn of<'a>(self, game: &'a Game<'_, impl Memory>) -> View<'a> {
        match self.seat {
            FUDA_ALL_SEEING => game.all_seeing_view(),
            FUDA_SPECTATOR => game.spectator_view(),
            seat => game.view(seat as u8),
        }
    }

    fn is_seatless(self) -> bool {
        matches!(self.seat, FUDA_SPECTATOR | FUDA_ALL_SEEING)
    }
}

impl OpenView {
    pub(crate) fn view(&self) -> View<'_> {
        match &self.source {
            Source::Table(context) => context.table().view(),
            Source::Game(held) => self.origin.of(held.game()),
            #[cfg(feature = "session")]
            Source::Session(held) => self.origin.of(held.game()),
        }
    }

    /// Why an entry gives no value: it is hidden from this view, or else computing it faults.
    pub(crate) fn why_unread(&self, entry: EntryId, owner: Owner) -> FudaStatus {
        let view = self.view();
        let is_own = match owner {
            Owner::Seat(seat) => view.seat() == Some(seat),
            Owner::Card(card) => match view.card(card).filter(|card| card.remembered.is_some()) {
                Some(card) => card.face.is_some(),
                None => return FudaErrorHidden,
            },
            _ => false,
        };
        match view.rules().entry(entry).map(|entry| entry.visibility) {
            _ if self.origin.seat == FUDA_ALL_SEEING => FudaErrorFault,
            Some(Visibility::Public) => FudaErrorFault,
            Some(Visibility::Private) if is_own => FudaErrorFault,
            _ => FudaErrorHidden,
        }
    }

    pub(crate) fn revision(&self) -> u32 {
        match &self.source {
            Source::Game(held) => held.revision,
            Source::Table(_) => 0,
            #[cfg(feature = "session")]
            Source::Session(held) => held.revision,
        }
    }
}

/// How one view points at a card. It says nothing of the face, and lasts while that view can follow
/// the card: see `FudaEvent`. Other views may call the card otherwise. The cards of a hidden hand are
/// *backs*, whose handles only count them: whichever is picked, the card is drawn by lot. Zero is
/// never a handle.
pub type FudaHandle = i32;

pub(crate) fn handle_of(handle: FudaHandle) -> Handle {
    Handle(handle as u32)
}

/// A card, as far as a view shows it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaCard {
    /// How to point at it.
    pub handle: FudaHandle,
    /// The zone in which it lies.
    pub zone: i32,
    /// Whose zone that is, or `FUDA_NONE` for a shared one.
    pub seat: i32,
    /// Whether it is face up.
    pub face_up: i32,
    /// Its face, or `FUDA_NONE` if that cannot be seen now. This is what an interface draws.
    pub face: i32,
    /// Its face, if that has been seen and a perfect memory could have followed it since. A back
    /// has none: see `fuda_view_somewhere_in`.
    pub remembered: i32,
    /// Zero.
    pub reserved: [i32; 2],
}

impl FudaCard {
    /// cbindgen:ignore
    pub(crate) const NONE: Self = Self {
        handle: 0,
        zone: FUDA_NONE,
        seat: FUDA_NONE,
        face_up: 0,
        face: FUDA_NONE,
        remembered: FUDA_NONE,
        reserved: [0; 2],
    };
}

impl From<Card> for FudaCard {
    fn from(card: Card) -> Self {
        let (zone, seat) = numbers_of(card.place);
        Self {
            handle: card.handle.0 as i32,
            zone,
            seat,
            face_up: card.face_up.into(),
            face: card.face.map_or(FUDA_NONE, |face| face.0.into()),
            remembered: card.remembered.map_or(FUDA_NONE, |face| face.0.into()),
            reserved: [0; 2],
        }
    }
}

#[inline]
pub(crate) fn seat_among(seats: u8, seat: i32) -> Checked<Seat> {
    let seat = narrow(seat)?;
    (seat < seats).then_some(seat).ok_or(FudaErrorOutOfRange)
}

pub(crate) fn numbers_of(place: Place) -> (i32, i32) {
    (place.zone.0.into(), place.seat.map_or(FUDA_NONE, i32::from))
}

pub(crate) fn place_of(zone: i32, seat: i32) -> Checked<Place> {
    let zone = ZoneId(narrow(zone)?);
    match seat {
        FUDA_NONE => Ok(zone.shared()),
        _ => Ok(zone.of(narrow(seat)?)),
    }
}

/// As [`place_of`], for a place that the game has.
fn place_in(view: View<'_>, zone: i32, seat: i32) -> Checked<Place> {
    let place = place_of(zone, seat)?;
    let zone = view.rules().zone(place.zone).ok_or(FudaErrorOutOfRange)?;
    let exists = zone.per_seat == place.seat.is_some() && place.seat < Some(view.seats());
    exists.then_some(place).ok_or(FudaErrorOutOfRange)
}

/// The owner that a number stands for, given the entry's scope.
pub(crate) fn owner_of(view: View<'_>, entry: EntryId, owner: i32) -> Checked<Owner> {
    let scope = view.rules().entry(entry).ok_or(FudaErrorOutOfRange)?.scope;
    match scope {
        Scope::Global if owner == FUDA_NONE => Ok(Owner::Global),
        Scope::Seat => seat_among(view.seats(), owner).map(Owner::Seat),
        Scope::Card => {
            let card = view.card(handle_of(owner)).ok_or(FudaErrorStale)?;
            Ok(Owner::Card(card.handle))
        }
        _ => Err(FudaErrorOutOfRange),
    }
}

/// Gives the view of a seat, of a `FUDA_SPECTATOR` or of the `FUDA_ALL_SEEING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_view(
    game: *const FudaGame,
    seat: i32,
    view: *mut FudaView,
) -> FudaStatus {
    call(|| {
        let (open, view) = unsafe { (watch(&FudaView::of_game(game, seat))?, out(view)?) };
        view.put(open.origin)
    })
}

/// How the seats stand.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaSeats {
    /// How many there are.
    pub count: i32,
    /// Those that have been asked and have not answered, a bit for each.
    pub waiting: i32,
    /// Each one's score so far.
    pub scores: [i32; 16],
    /// Zero.
    pub reserved: [i32; 4],
}

/// Tells how many seats there are, who is being asked, and the scores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_seats(
    view: *const FudaView,
    seats: *mut FudaSeats,
) -> FudaStatus {
    call(|| {
        let (open, seats) = unsafe { (watch(view)?, out(seats)?) };
        let view = open.view();
        seats.put(FudaSeats {
            count: view.seats().into(),
            waiting: view.waiting().into(),
            scores: padded_scores(view.scores()),
            reserved: [0; 4],
        })
    })
}

/// Lists a zone's cards from the bottom up, or sorted if the zone says so. `seat` is whose zone it
/// is, or `FUDA_NONE` for a shared one. A hidden hand gives its backs, then any cards that show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_cards(
    view: *const FudaView,
    zone: i32,
    seat: i32,
    cards: *mut FudaCard,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, list) = unsafe { (watch(view)?, list(cards, capacity, count)?) };
        let view = open.view();
        list.fill(view.cards(place_in(view, zone, seat)?).map(FudaCard::from))
    })
}

/// Lists the faces that the view remembers among the backs of a hidden hand, lowest first. It keeps
/// them through a shuffle of the hand, and loses them all when a card leaves it unseen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_somewhere_in(
    view: *const FudaView,
    zone: i32,
    seat: i32,
    faces: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, list) = unsafe { (watch(view)?, list(faces, capacity, count)?) };
        let view = open.view();
        let faces = view.somewhere_in(place_in(view, zone, seat)?);
        list.fill(faces.map(|face| face.0.into()))
    })
}

/// The card with this handle. One that has lapsed, or that this view never had, is stale; but the
/// current event's `old_handle` still finds the card, under its new handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_card(
    view: *const FudaView,
    handle: FudaHandle,
    card: *mut FudaCard,
) -> FudaStatus {
    call(|| {
        let (open, card) = unsafe { (watch(view)?, out(card)?) };
        let (view, handle) = (open.view(), handle_of(handle));
        let renamed = || view.card(view.lapse().filter(|lapse| lapse.old == handle)?.new);
        let found = view.card(handle).or_else(renamed);
        card.put(found.ok_or(FudaErrorStale)?.into())
    })
}

/// Reads an entry of the dictionary. `owner` is `FUDA_NONE`, a seat or a card's handle, as the
/// entry's `FudaScope` says. An entry that the view may not read, as of a card that it has lost
/// track of, is `FUDA_ERROR_HIDDEN`. A computed one that faults is `FUDA_ERROR_FAULT`; the game can
/// go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_entry(
    view: *const FudaView,
    key: *const c_char,
    owner: i32,
    value: *mut FudaValue,
) -> FudaStatus {
    call(|| {
        let (open, key, value) = unsafe { (watch(view)?, string(key)?, out(value)?) };
        let entry = open.view().rules().find_entry(key);
        value.put(open.read(Root::Entry(entry.ok_or(FudaErrorNotFound)?, owner))?)
    })
}

/// Reads an attribute of a face.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_attribute(
    view: *const FudaView,
    face: i32,
    key: *const c_char,
    value: *mut FudaValue,
) -> FudaStatus {
    call(|| {
        let (open, key, value) = unsafe { (watch(view)?, string(key)?, out(value)?) };
        let rules = open.view().rules();
        let face = rules.face(fuda_core::Face(narrow(face)?));
        let face = face.ok_or(FudaErrorOutOfRange)?.id;
        let attribute = rules.find_attribute(key).ok_or(FudaErrorNotFound)?;
        value.put(open.read(Root::Attribute(face, attribute))?)
    })
}

/// Reads an option.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_option(
    view: *const FudaView,
    key: *const c_char,
    value: *mut FudaValue,
) -> FudaStatus {
    call(|| {
        let (open, key, value) = unsafe { (watch(view)?, string(key)?, out(value)?) };
        let option = open.view().rules().find_option(key);
        value.put(open.read(Root::Option(option.ok_or(FudaErrorNotFound)?))?)
    })
}

/// Lists the IDs of the modules that are on, in order of priority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_view_modules(
    view: *const FudaView,
    modules: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (open, list) = unsafe { (watch(view)?, list(modules, capacity, count)?) };
        list.fill(open.view().modules().map(|id| id.0.into()))
    })
}
