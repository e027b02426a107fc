//! A node's children: a `Vec` that can be cloned and dropped however deep the tree is.

use std::ops::{Deref, DerefMut};

use crate::stack::with_room;

#[derive(Debug)]
pub struct Args<T>(Vec<T>);

impl<T: Clone> Clone for Args<T> {
    fn clone(&self) -> Self {
        match self.0.is_empty() {
            true => Self::default(),
            false => with_room(|| Self(self.0.clone())),
        }
    }
}

impl<T> Drop for Args<T> {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            with_room(|| self.0.clear());
        }
    }
}

impl<T> Default for Args<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Args<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Args<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> From<Vec<T>> for Args<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> From<Args<T>> for Vec<T> {
    fn from(mut args: Args<T>) -> Self {
        std::mem::take(&mut args.0)
    }
}

impl<T> FromIterator<T> for Args<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items))
    }
}

impl<T> IntoIterator for Args<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(self).into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Args<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
