//! The arena's rulebook and its encounters.

use schemars::JsonSchema;
use townsfolk_pack::schema::Removable;
use townsfolk_pack::schema::value::{Either, List, Names, Number, Table, Whole};

use crate::d20::{Save, Talent};

type Dice = Either<String, Whole<0, 10_000>>;
type Square = [Whole<-80, 80>; 2];

#[derive(JsonSchema)]
struct Arms {
    /// Its strength; 10 is average.
    strength: Whole<1, 50>,
    /// Its dexterity; 10 is average.
    dexterity: Whole<1, 50>,
    /// Its constitution; 10 is average.
    constitution: Whole<1, 50>,
    /// Its wits, which power its spells; 10 is average.
    wits: Whole<1, 50>,
    /// The damage of its weapon, such as "2d6+1".
    weapon: Dice,
    /// The damage of what it shoots or throws.
    missile: Dice,
    /// Squares a move.
    speed: Whole<1, 20>,
}

#[derive(JsonSchema)]
pub struct Class {
    /// The die whose three quarters it gains in health at each level.
    hit_die: Whole<1, 100>,
    /// The attack bonus that it gains at each level.
    attack: Number<0, 2>,
    /// The caster levels that it gains at each level.
    casting: Number<0, 1>,
    /// What its armour adds to its armour class.
    armour: Whole<0, 50>,
    /// The most that dexterity can add to that.
    dexterity_limit: Whole<0, 50>,
    /// It aims with dexterity, if that is better than its strength.
    finesse: bool,
    /// It does more harm to a foe who is flanked or held.
    sneak_attack: bool,
    /// The saving throws that it is good at.
    good_saves: List<Save>,
    #[schemars(flatten)]
    arms: Arms,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
pub struct Power {
    /// What it is for. A plan asks for a talent, and gets the strongest power that is left.
    talent: Talent,
    /// The classes that have it.
    classes: Names,
    /// For a spell, the level of the slot that it uses.
    slot: Whole<1, 9>,
    /// For any other power, its uses in a fight.
    uses: Whole<1, 100>,
    /// The level at which such a power is gained.
    from_level: Whole<1, 40>,
    /// Damage, healing, a bonus, or turns lost.
    amount: Dice,
    /// The dice that the amount has for each of its user's levels.
    dice_per_level: Number<0, 5>,
    /// What is added to the amount for each level.
    plus_per_level: Number<0, 20>,
    /// The level at which it stops growing.
    up_to_level: Whole<1, 40>,
    /// How many squares off its target may be; 0 if it centres on its user.
    range: Whole<0, 100>,
    /// How far around that it reaches.
    radius: Whole<0, 100>,
    /// The throw that resists it.
    save: Save,
    /// The creature that it calls.
    summons: String,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
struct Build {
    /// Its class; or a table of levels, whose first class gives the gear.
    class: Either<String, Table<Whole<1, 40>>>,
    /// Its level in that class. 1 by default.
    level: Whole<1, 40>,
    /// Its full health, in place of what follows from its class.
    hit_points: Whole<1, 100_000>,
    /// What a blow must reach, in place of what follows from its class.
    armour_class: Whole<0, 100>,
    /// Its healing potions.
    potions: Whole<0, 100>,
    /// What is taken off every blow and missile.
    resistance: Whole<0, 1000>,
    /// It can be turned, and cannot be bound or hit in a weak spot.
    undead: bool,
    #[schemars(flatten)]
    arms: Arms,
}

#[derive(JsonSchema)]
pub struct Creature {
    #[schemars(flatten)]
    build: Build,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
pub struct Policy {
    /// The party shares out roles before a fight.
    assigns_roles: bool,
    /// The party has a leader, who gives orders.
    led: bool,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Mirror {
    /// The classes to draw from.
    classes: Names,
    /// The size of a party: a number, or the least and the most.
    members: List<Whole<1, 12>>,
    /// Their level: a number, or the least and the most.
    level: List<Whole<1, 40>>,
    /// The squares between the two sides: a number, or the least and the most.
    distance: List<Whole<1, 100>>,
    #[schemars(flatten)]
    removable: Removable,
}

/// A fight for `townsfolk arena`.
#[derive(JsonSchema)]
#[schemars(title = "townsfolk encounter")]
pub struct EncounterFile {
    /// A note for readers.
    about: String,
    /// The squares between the two lines. 12 by default.
    distance: Whole<1, 100>,
    /// The heroes are first asked to summon and to buff.
    prepare: bool,
    /// The rounds after which it is a draw. 50 by default.
    rounds: Whole<1, 1000>,
    /// The side whose wins are counted.
    hero: List<Fighter>,
    /// The other side.
    enemy: List<Fighter>,
    /// Idle fighters, who turn on whoever harms one or stops within two squares.
    bystander: List<Fighter>,
    /// Ground that hurts whoever ends a turn on it.
    hazard: List<Hazard>,
}

#[derive(JsonSchema)]
struct Fighter {
    /// What it is called.
    name: String,
    /// How many of them there are.
    #[schemars(range(min = 1))]
    count: u32,
    /// Its square, such as `[4, -2]`. The heroes' line is left of 0.
    at: Square,
    /// One of the nine, such as "chaotic good". Neutral by default.
    alignment: String,
    /// The fraction of its turns in which it does nothing.
    holds_back: Number<0, 1>,
    #[schemars(flatten)]
    build: Build,
}

#[derive(JsonSchema)]
struct Hazard {
    /// Its middle square.
    at: Square,
    /// How far it reaches from there. 1 by default.
    radius: Whole<0, 50>,
    /// The harm that it does, such as "1d6".
    damage: Dice,
}
