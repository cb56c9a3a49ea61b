//! Names as writers type them. Letter case, the way an accent is encoded, and the choice of `-`,
//! `_` or a space never tell two names apart, nor does what a word processor makes of those.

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
    let plain = |c: char| match c {
        _ if is_dash(c) || c.is_whitespace() => '_',
        '‘' | '’' => '\'',
        _ => c,
    };
    Cow::Owned(match name.is_ascii() {
        true => name.trim().chars().map(|c| plain(c.to_ascii_lowercase())).collect(),
        false => {
            let seen = name.trim_matches(is_blank).chars().filter(|&c| !is_invisible(c));
            seen.nfkc().flat_map(char::to_lowercase).map(plain).collect()
        }
    })
}

/// A hyphen, or one of the dashes and minus signs that look like it.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// What comes along unseen with text that is copied from a web page.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// How many of each letter a name has. Letters may share a count.
fn letters(name: &str) -> [u8; 64] {
    let mut counts = [0; 64];
    name.chars().for_each(|c| counts[c as usize % 64] += 1);
    counts
}

/// The known name that `typed` most likely stands for.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 200;
    let typed = Some(fold(typed)).filter(|typed| typed.len() <= LONGEST / 2)?;
    let (reach, own) = ((typed.chars().count() / 3).max(1), letters(&typed));
    // Each edit brings in at most one letter and takes out at most one.
    let least_edits = |name: &str| {
        let other = letters(name);
        let surplus = |a: &[u8; 64], b: &[u8; 64]| {
            a.iter().zip(b).fold(0, |sum: u8, (a, b)| sum.wrapping_add(a.saturating_sub(*b)))
        };
        usize::from(surplus(&own, &other).max(surplus(&other, &own)))
    };
    let candidates = known.into_iter().filter_map(|name| {
        let folded = Some(fold(name)).filter(|folded| folded.len() <= LONGEST)?;
        let extends = typed.len().min(folded.len()) >= 4
            && (folded.starts_with(&*typed) || typed.starts_with(&*folded));
        let (least, most) = (least_edits(&folded), if extends { LONGEST } else { reach });
        (least <= most).then_some((least, most, name))
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_key(|&(least, ..)| least);
    let mut best: Option<(usize, &str)> = None;
    for (least, most, name) in candidates {
        if best.is_none_or(|best| (least, name) < best) {
            let found = (strsim::osa_distance(&typed, &fold(name)), name);
            best = [best, Some(found).filter(|_| found.0 <= most)].into_iter().flatten().min();
        }
    }
    best.map(|(_, name)| name)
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
    pub(crate) fn alias(&mut self, alias: &str, position: u16) -> bool {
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
