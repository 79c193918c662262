//! A part of a kit that is made when it is first looked at.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

/// A piece, or its art. Most projects use few of the built-in kit's pieces, and pay only for those.
pub struct Lazy<T> {
    value: OnceLock<T>,
    /// Taken when the value is made.
    make: Mutex<Option<Box<dyn FnOnce() -> T + Send>>>,
}

impl<T: Send + 'static> Lazy<T> {
    pub(crate) fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self {
            value: OnceLock::new(),
            make: Mutex::new(Some(Box::new(make))),
        }
    }

    pub(crate) fn ready(value: T) -> Self {
        Self::new(move || value)
    }

    /// Changes the value: now if it has been made, and else when it is.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut T) + Send + 'static) {
        if let Some(value) = self.value.get_mut() {
            return change(value);
        }
        let make = take(&self.make);
        *self = Self::new(move || {
            let mut value = make();
            change(&mut value);
            value
        });
    }
}

impl<T: fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<A: Send + 'static, B: Send + 'static> Lazy<(A, B)> {
    /// Two values that are made together, when either is first looked at.
    pub(crate) fn pair(make: impl FnOnce() -> (A, B) + Send + 'static) -> (Lazy<A>, Lazy<B>) {
        let both = Arc::new(LazyLock::new(move || {
            let (first, second) = make();
            (Mutex::new(Some(first)), Mutex::new(Some(second)))
        }));
        let shared = Arc::clone(&both);
        (
            Lazy::new(move || take(&shared.0)),
            Lazy::new(move || take(&both.1)),
        )
    }
}

fn take<T>(slot: &Mutex<Option<T>>) -> T {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    slot.take().expect("a value is made once")
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| take(&self.make)())
    }
}
