//! Names as writers type them. Letter case, the way an accent is encoded, and the choice of `-`,
//! `_` or a space never tell two names apart.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared.
pub fn fold(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_') {
        return Cow::Borrowed(name);
    }
    let lower = name.trim().nfc().flat_map(char::to_lowercase);
    Cow::Owned(lower.map(|c| if c == '-' || c.is_whitespace() { '_' } else { c }).collect())
}

/// The known name that `typed` most likely stands for.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    // Edit distance is quadratic, and nobody mistypes a name this long.
    if typed.len() > 100 {
        return None;
    }
    let reach = (typed.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.len() <= 200)
        .filter_map(|name| {
            let folded = fold(name);
            let distance = strsim::osa_distance(&typed, &folded);
            let extends = typed.len().min(folded.len()) >= 4
                && (folded.starts_with(&*typed) || typed.starts_with(&*folded));
            (distance <= reach || extends).then_some((distance, name))
        })
        .min()
        .map(|(_, name)| name)
}

/// Declarations of one sort, in order, found by position or by name.
#[derive(Debug, Clone)]
pub struct Named<T> {
    entries: Vec<(Arc<str>, T)>,
    positions: FxHashMap<Box<str>, u16>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: FxHashMap::default() }
    }
}

impl<T> Named<T> {
    /// Adds a declaration. `None` if the name is taken or the table is full.
    pub fn add(&mut self, name: &str, value: T) -> Option<u16> {
        let key = fold(name);
        if self.entries.len() >= crate::limit::NAMES || self.positions.contains_key(&*key) {
            return None;
        }
        let position = self.entries.len() as u16;
        self.positions.insert(key.into(), position);
        self.entries.push((name.into(), value));
        Some(position)
    }

    /// Lets `alias` find the declaration at `position`. False if the name is taken.
    pub fn alias(&mut self, alias: &str, position: u16) -> bool {
        *self.positions.entry(fold(alias).into()).or_insert(position) == position
    }

    /// The position of a name.
    pub fn find(&self, name: &str) -> Option<u16> {
        self.positions.get(&*fold(name)).copied()
    }

    /// The name at a position, as it was declared.
    pub fn name(&self, position: u16) -> &str {
        &self.entries[usize::from(position)].0
    }

    /// The same, to keep.
    pub fn shared_name(&self, position: u16) -> Arc<str> {
        self.entries[usize::from(position)].0.clone()
    }

    /// All names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| &**name)
    }

    /// All positions and declarations, in order.
    pub fn iter(&self) -> impl Iterator<Item = (u16, &T)> {
        self.entries.iter().enumerate().map(|(position, (_, value))| (position as u16, value))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<T> Index<u16> for Named<T> {
    type Output = T;

    fn index(&self, position: u16) -> &T {
        &self.entries[usize::from(position)].1
    }
}

impl<T> IndexMut<u16> for Named<T> {
    fn index_mut(&mut self, position: u16) -> &mut T {
        &mut self.entries[usize::from(position)].1
    }
}
