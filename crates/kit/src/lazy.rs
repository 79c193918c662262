//! A part of a kit that is made when it is first looked at.

use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// A piece, or its art. Most projects use few of the built-in kit's pieces, and pay only for those.
#[derive(Debug)]
pub struct Lazy<T>(LazyLock<T, Box<dyn FnOnce() -> T + Send>>);

impl<T: Send + 'static> Lazy<T> {
    pub(crate) fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(LazyLock::new(Box::new(make)))
    }

    pub(crate) fn ready(value: T) -> Self {
        Self::new(move || value)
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

fn take<T>(half: &Mutex<Option<T>>) -> T {
    let mut half = half.lock().unwrap_or_else(PoisonError::into_inner);
    half.take().expect("each half of a pair is taken once")
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}
