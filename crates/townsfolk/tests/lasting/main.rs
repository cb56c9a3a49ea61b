//! Worlds last: through saves, patches, damage, a badly behaved host and extremes of size and time.

mod abuse;
mod confinement;
mod damage;
mod extremes;
mod formats;
mod patches;
mod unruly;
