//! Spells and other powers. A plan never names one: it asks for a talent, and the rules use the
//! strongest power of that talent that the fighter has left.

use super::Dice;

/// Spell levels, and then the powers that have uses of their own.
pub(super) const POOLS: usize = 32;
pub(super) const SPELL_LEVELS: u8 = 9;

/// What a power is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(inline, rename_all = "snake_case")
)]
pub enum Talent {
    /// Harms one foe.
    Bolt,
    /// Harms everyone around a target, friend or foe.
    Blast,
    /// Harms only the foes around a target.
    Burst,
    /// Stops one living foe from acting.
    Bind,
    /// Stops the undead foes around the user from acting.
    Turn,
    /// Heals one, by touch.
    Heal,
    /// Heals the friends around the user.
    HealMany,
    /// Calls a creature to fight.
    Summon,
    /// Calls a lasting companion.
    Familiar,
    /// Betters the user's own blows.
    EnhanceSelf,
    /// Betters one friend's blows.
    EnhanceOther,
    /// Betters the blows of the friends around the user.
    EnhanceMany,
    /// Betters the user's own armour.
    ProtectSelf,
    /// Betters one friend's armour.
    ProtectOther,
    /// Betters the armour of the friends around the user.
    ProtectMany,
    /// The same, and it adds to that.
    Aura,
    /// Betters the blows of the friends around the user, on top of any spell.
    Song,
}

/// A bonus that lasts the fight. Two of one sort do not add up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boon {
    /// Better blows, from a spell on one.
    Enhanced,
    /// Better blows, from a spell on many.
    Rallied,
    /// Better blows, from a song.
    Inspired,
    /// Better armour, from a spell on one.
    Warded,
    /// Better armour, from a spell on many.
    Sheltered,
    /// Better armour, from an aura.
    Haloed,
}

impl Boon {
    /// The fact that shows each. The first three add to attack and damage, the rest to armour.
    pub(crate) const FACTS: [&str; 6] =
        ["enhanced", "rallied", "inspired", "warded", "sheltered", "haloed"];
}

impl Talent {
    /// Every talent, with the word for it.
    pub(crate) const ALL: [(&str, Self); 17] = [
        ("bolt", Self::Bolt),
        ("blast", Self::Blast),
        ("burst", Self::Burst),
        ("bind", Self::Bind),
        ("turn", Self::Turn),
        ("heal", Self::Heal),
        ("heal_many", Self::HealMany),
        ("summon", Self::Summon),
        ("familiar", Self::Familiar),
        ("enhance_self", Self::EnhanceSelf),
        ("enhance_other", Self::EnhanceOther),
        ("enhance_many", Self::EnhanceMany),
        ("protect_self", Self::ProtectSelf),
        ("protect_other", Self::ProtectOther),
        ("protect_many", Self::ProtectMany),
        ("aura", Self::Aura),
        ("song", Self::Song),
    ];

    /// The word for it.
    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The bonus that it gives, if it gives one.
    pub fn boon(self) -> Option<Boon> {
        Some(match self {
            Self::EnhanceSelf | Self::EnhanceOther => Boon::Enhanced,
            Self::EnhanceMany => Boon::Rallied,
            Self::Song => Boon::Inspired,
            Self::ProtectSelf | Self::ProtectOther => Boon::Warded,
            Self::ProtectMany => Boon::Sheltered,
            Self::Aura => Boon::Haloed,
            _ => return None,
        })
    }

    pub(super) fn is_hostile(self) -> bool {
        matches!(self, Self::Bolt | Self::Blast | Self::Burst | Self::Bind | Self::Turn)
    }
}

/// A saving throw. Making it halves harm, and shrugs off anything else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(inline, rename_all = "snake_case")
)]
pub enum Save {
    /// By toughness.
    Fortitude,
    /// By dodging.
    Reflex,
    /// By strength of mind.
    Will,
}

impl Save {
    pub(super) const ALL: [(&str, Self); 3] =
        [("fortitude", Self::Fortitude), ("reflex", Self::Reflex), ("will", Self::Will)];
}

/// A power as one fighter has it.
#[derive(Debug, Clone, PartialEq)]
pub struct Power {
    /// Its name in the pack.
    pub name: String,
    /// What it is for.
    pub talent: Talent,
    /// Damage, healing, a bonus, or turns lost.
    pub amount: Dice,
    /// How many squares off its target may be; 0 if it centres on the user.
    pub range: i32,
    /// How far around that it reaches.
    pub radius: i32,
    /// The throw that resists it, and what that must reach.
    pub save: Option<(Save, i32)>,
    /// The level of the least full caster who could use it.
    pub level: u8,
    /// The position in the rulebook of the creature that it calls.
    pub summons: Option<u16>,
    /// The store of uses that it draws on.
    pub(super) pool: u8,
}

impl Power {
    /// Whether it is a spell, which drops the caster's guard.
    pub(crate) fn is_spell(&self) -> bool {
        self.pool <= SPELL_LEVELS
    }
}
