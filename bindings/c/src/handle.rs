//! Handles are numbers that are never reused, so a stale one is noticed and not followed.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use townsfolk_contract::{Error, Kind, Pack, Result, Session};

use crate::batch::TfNews;

/// A compiled pack, which any number of worlds can share. Zero is no pack.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TfPack {
    /// Opaque.
    pub handle: u64,
}

/// A world of minds. Zero is no world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TfWorld {
    /// Opaque.
    pub handle: u64,
}

pub(crate) struct Entry {
    pub session: Session,
    /// What `tf_news` last lent out, and the text that it points into.
    pub news: (Vec<TfNews>, Vec<CString>),
}

// The only pointers are those in `news`, which point into strings that move with the entry.
unsafe impl Send for Entry {}

pub(crate) struct Table<T> {
    sort: &'static str,
    live: Mutex<BTreeMap<u64, T>>,
}

pub(crate) static PACKS: Table<Pack> = Table::new("pack");
pub(crate) static WORLDS: Table<Arc<Mutex<Entry>>> = Table::new("world");

/// A session keeps its own mark of a panic, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Clone> Table<T> {
    const fn new(sort: &'static str) -> Self {
        Self { sort, live: Mutex::new(BTreeMap::new()) }
    }

    fn add(&self, value: T) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&self.live).insert(handle, value);
        handle
    }

    pub fn get(&self, handle: u64) -> Result<T> {
        lock(&self.live).get(&handle).cloned().ok_or_else(|| self.stale())
    }

    pub fn remove(&self, handle: u64) -> Result {
        // Dropped after the lock is, since freeing a large world takes a while.
        let removed = lock(&self.live).remove(&handle);
        if removed.is_some() || handle == 0 { Ok(()) } else { Err(self.stale()) }
    }

    fn stale(&self) -> Error {
        Kind::StaleHandle.because(format!("this {} has been freed, or never existed", self.sort))
    }
}

impl From<Pack> for TfPack {
    fn from(pack: Pack) -> Self {
        Self { handle: PACKS.add(pack) }
    }
}

impl From<Session> for TfWorld {
    fn from(session: Session) -> Self {
        let entry = Entry { session, news: Default::default() };
        Self { handle: WORLDS.add(Arc::new(Mutex::new(entry))) }
    }
}

impl TfWorld {
    pub(crate) fn entry<T>(self, work: impl FnOnce(&mut Entry) -> Result<T>) -> Result<T> {
        work(&mut lock(&*WORLDS.get(self.handle)?))
    }

    pub(crate) fn with<T>(self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        self.entry(|entry| work(&mut entry.session))
    }
}
