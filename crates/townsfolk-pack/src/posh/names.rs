//! A pack's rules for names, which are looser than a plan's: letter case is ignored, and `-`, `_`
//! and space are alike.

use std::collections::{HashMap, HashSet};

use crate::syntax::KEYWORDS;

/// Two names are the same to a pack if this is.
pub(super) fn fold(name: &str) -> String {
    crate::name::fold(name).into_owned()
}

/// The name as an expression writes it.
pub(super) fn identifier(name: &str) -> String {
    let bare = name.replace('-', "_");
    let is_bare = bare.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(&bare));
    if is_bare { bare } else { format!("`{name}`") }
}

/// Numbers the names that repeat an earlier one or one in `taken`, which holds folded names.
pub(super) fn distinct<'a>(
    names: impl Iterator<Item = &'a str>,
    mut taken: HashSet<String>,
) -> Vec<String> {
    // Claim first, so that an invented `walk-2` never displaces the plan's own `walk-2`.
    let claims: Vec<_> = names.map(|name| (name, taken.insert(fold(name)))).collect();
    let mut last_suffix = HashMap::new();
    let rename = |(name, claimed): (&str, bool)| {
        if claimed {
            return name.to_owned();
        }
        let suffix = last_suffix.entry(fold(name)).or_insert(1_usize);
        loop {
            *suffix += 1;
            let numbered = format!("{name}-{suffix}");
            if taken.insert(fold(&numbered)) {
                return numbered;
            }
        }
    };
    claims.into_iter().map(rename).collect()
}
