//! Objects behind opaque pointers. All but a session live in the caller's memory.
//!
//! An object starts with a seal made of its type and its address, so a pointer to a closed or
//! moved object, or to anything else, is found stale. A busy mark turns a call from inside a
//! callback into an error before a second reference can exist.
//!
//! Each `unsafe fn` here needs its pointers to keep the crate's terms.

use core::cell::{Cell, UnsafeCell};
use core::ffi::c_void;
use core::ops::{Deref, DerefMut, Range};
use core::ptr::NonNull;

use crate::FudaStatus::*;
use crate::pointer::{checked, checked_array};
use crate::status::{Checked, Done};

/// A type that C sees only through pointers.
pub(crate) trait Opaque: 'static {
    /// What such a pointer leads to.
    type Body: 'static;
    /// Tells its seals from those of other types.
    const MARK: u64;

    /// Whether all that the body borrows is still there.
    fn is_current(_: &Self::Body) -> bool {
        true
    }
}

/// cbindgen:ignore
#[repr(C)]
pub(crate) struct Object<O: Opaque> {
    seal: Cell<u64>,
    is_busy: Cell<bool>,
    body: UnsafeCell<O::Body>,
}

fn seal_of<O: Opaque>(address: *const Object<O>) -> u64 {
    O::MARK ^ address.addr() as u64
}

impl<O: Opaque> Object<O> {
    /// The bytes that it takes, before any that trail it.
    pub(crate) const SIZE: usize = size_of::<Self>();

    /// An object for the stack, which stays stale until it is [lent](Self::lend).
    pub(crate) fn unsealed(body: O::Body) -> Self {
        Self {
            seal: Cell::new(0),
            is_busy: Cell::new(false),
            body: UnsafeCell::new(body),
        }
    }

    /// Lets `visitor` reach it through a pointer.
    pub(crate) fn lend<T>(&mut self, visitor: impl FnOnce(*mut O) -> T) -> (T, &mut O::Body) {
        self.seal.set(seal_of(self));
        let result = visitor(core::ptr::from_ref(self).cast_mut().cast());
        // SAFETY: the seal is ours. A plain store to a dying object would be optimised away.
        unsafe { self.seal.as_ptr().write_volatile(0) };
        (result, self.body.get_mut())
    }
}

#[inline]
unsafe fn sealed<O: Opaque>(pointer: *const O) -> Checked<&'static Object<O>> {
    let object = checked(pointer.cast::<Object<O>>())?;
    // Only the seal is read until it has shown that the rest is there.
    if unsafe { object.cast::<u64>().read() } == seal_of(object.as_ptr()) {
        Ok(unsafe { object.as_ref() })
    } else {
        Err(FudaErrorStale)
    }
}

/// The body of a type of object that is never [entered](enter), and so can be shared by threads.
#[inline]
pub(crate) unsafe fn share<O: Opaque>(pointer: *const O) -> Checked<&'static O::Body> {
    Ok(unsafe { &*sealed(pointer)?.body.get() })
}

/// The sole access to an object, for the length of one call.
pub(crate) struct Entered<O: Opaque>(&'static Object<O>);

#[inline]
pub(crate) unsafe fn enter<O: Opaque>(pointer: *const O) -> Checked<Entered<O>> {
    let object = unsafe { sealed(pointer)? };
    if object.is_busy.replace(true) {
        return Err(FudaErrorBusy);
    }
    let entered = Entered(object);
    O::is_current(&entered)
        .then_some(entered)
        .ok_or(FudaErrorStale)
}

pub(crate) unsafe fn close<O: Opaque>(pointer: *mut O) -> Done {
    let object = unsafe { sealed(pointer)? };
    if object.is_busy.get() {
        return Err(FudaErrorBusy);
    }
    object.seal.set(0);
    Ok(())
}

/// Makes an object on the heap, for [`free`].
#[cfg(feature = "session")]
pub(crate) fn allocate<O: Opaque>(body: O::Body) -> *mut O {
    let object = Box::into_raw(Box::new(Object::<O>::unsealed(body)));
    // SAFETY: it has just been made.
    unsafe { (*object).seal.set(seal_of(object)) };
    object.cast()
}

/// For a type of object that only [`allocate`] makes.
#[cfg(feature = "session")]
pub(crate) unsafe fn free<O: Opaque>(pointer: *mut O) -> Done {
    unsafe { close(pointer)? };
    // SAFETY: its seal showed that it is ours, and no call is using it.
    drop(unsafe { Box::from_raw(pointer.cast::<Object<O>>()) });
    Ok(())
}

impl<O: Opaque> Entered<O> {
    /// The addresses of the object and of `trailing` bytes after it.
    pub(crate) fn extent(&self, trailing: usize) -> Range<usize> {
        let start = core::ptr::from_ref(self.0).addr();
        start..start + Object::<O>::SIZE + trailing
    }
}

impl<O: Opaque> Deref for Entered<O> {
    type Target = O::Body;

    #[inline]
    fn deref(&self) -> &O::Body {
        // SAFETY: the busy mark keeps every other access out.
        unsafe { &*self.0.body.get() }
    }
}

impl<O: Opaque> DerefMut for Entered<O> {
    #[inline]
    fn deref_mut(&mut self) -> &mut O::Body {
        // SAFETY: the busy mark keeps every other access out.
        unsafe { &mut *self.0.body.get() }
    }
}

impl<O: Opaque> Drop for Entered<O> {
    #[inline]
    fn drop(&mut self) {
        self.0.is_busy.set(false);
    }
}

/// Memory that the caller lends for a new object.
pub(crate) struct Site {
    start: NonNull<u8>,
    size: usize,
}

pub(crate) unsafe fn site(memory: *mut c_void, size: usize) -> Checked<Site> {
    let start = checked(memory.cast::<u8>())?;
    checked_array(start.as_ptr(), size)?;
    start
        .addr()
        .get()
        .is_multiple_of(align_of::<u64>())
        .then_some(Site { start, size })
        .ok_or(FudaErrorMisaligned)
}

impl Site {
    /// Refuses memory that holds something which the new object is made from.
    pub(crate) fn clear_of(self, others: &[Range<usize>]) -> Checked<Self> {
        let start = self.start.addr().get();
        let meets = |other: &Range<usize>| other.start < start + self.size && start < other.end;
        if others.iter().any(meets) {
            Err(FudaErrorOverlap)
        } else {
            Ok(self)
        }
    }

    /// Refuses memory that is shorter than the header promises to need.
    pub(crate) fn at_least(self, size: usize) -> Checked<Self> {
        (self.size >= size)
            .then_some(self)
            .ok_or(FudaErrorShortBuffer)
    }

    /// Makes an object here, in place of any other. `make` gets the rest of the memory, filled with
    /// `blank`; if it fails, there is no object.
    pub(crate) fn build<O: Opaque, T: Clone + 'static>(
        self,
        blank: T,
        make: impl FnOnce(&'static mut [T]) -> Checked<O::Body>,
    ) -> Checked<*mut O> {
        const { assert!(align_of::<Object<O>>() == align_of::<u64>()) };
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let rest = self.size.checked_sub(Object::<O>::SIZE);
        let count = rest.ok_or(FudaErrorShortBuffer)? / size_of::<T>();
        let object = self.start.cast::<Object<O>>();
        // SAFETY: `site` was promised this memory for the object's life. It is aligned, and long
        // enough for the object and `count` items, which are written before they are lent.
        unsafe {
            object.cast::<u64>().write(0);
            let items = object.add(1).cast::<T>();
            (0..count).for_each(|index| items.add(index).write(blank.clone()));
            let body = make(core::slice::from_raw_parts_mut(items.as_ptr(), count))?;
            object.write(Object::unsealed(body));
            object.as_ref().seal.set(seal_of(object.as_ptr()));
        }
        Ok(object.as_ptr().cast())
    }

    /// Makes an object that needs no more than its own size.
    pub(crate) fn place<O: Opaque>(self, body: O::Body) -> Checked<*mut O> {
        self.at_most(Object::<O>::SIZE).build(0u8, |_| Ok(body))
    }

    /// Leaves alone what the object could never use.
    pub(crate) fn at_most(self, size: usize) -> Self {
        Self {
            size: self.size.min(size),
            ..self
        }
    }
}
