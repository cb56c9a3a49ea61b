//! The engine's one source of chance: Steele, Lea and Flood's SplitMix64, used as a keyed hash.
//!
//! A roll is a pure function of the seed and of what it is for. So thinking twice gives the same
//! answer, explaining a choice repeats its rolls, and no character's luck depends on another's.

/// Folds one more value into a key.
#[inline]
pub(crate) fn mix(key: u64, value: u64) -> u64 {
    let mut z = (key ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A number from 0 up to 1.
#[inline]
pub(crate) fn unit(key: u64) -> f32 {
    (key >> 40) as f32 / (1 << 24) as f32
}

/// A whole number from 0 up to `bound`.
#[inline]
pub(crate) fn below(key: u64, bound: u32) -> u32 {
    (((key >> 32) * u64::from(bound)) >> 32) as u32
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_generator_gives_splitmix64s_first_value_for_seed_zero() {
        assert_eq!(super::mix(0, 0), 0xe220_a839_7b1d_cdaf);
    }
}
