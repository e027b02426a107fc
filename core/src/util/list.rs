//! The list that the engine hands out, so that no other crate's type is part of its interface.

use core::fmt;
use core::ops::Deref;

/// Up to `N` items, held in place. Read it as a slice.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct List<T, const N: usize>(pub(crate) heapless::Vec<T, N>);

impl<T, const N: usize> List<T, N> {
    /// `None` if there are more than `N` items.
    pub(crate) fn of(items: impl IntoIterator<Item = T>) -> Option<Self> {
        let mut list = Self::default();
        for item in items {
            list.0.push(item).ok()?;
        }
        Some(list)
    }
}

impl<T, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self(heapless::Vec::new())
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T, const N: usize> IntoIterator for List<T, N> {
    type Item = T;
    type IntoIter = ListIter<T, N>;

    fn into_iter(self) -> Self::IntoIter {
        ListIter(self.0.into_iter())
    }
}

/// The items of a [`List`], by value.
pub struct ListIter<T, const N: usize>(<heapless::Vec<T, N> as IntoIterator>::IntoIter);

impl<T, const N: usize> Iterator for ListIter<T, N> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }
}
