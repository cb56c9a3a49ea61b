//! Typed expressions. They have no loops and no effects.

use super::worded;
use crate::source::Span;

worded! {
    /// The type of a value.
    Type {
        /// True or false.
        Flag = "flag",
        /// The bits of a finite `f32`.
        Number = "number",
        /// A position in the table of words.
        Word = "word",
        /// A character.
        Character = "character",
        /// A place.
        Place = "place",
        /// An item.
        Item = "item",
        /// An event.
        Event = "event",
        /// A quest.
        Quest = "quest",
    }
}

impl Type {
    /// Those that a fact or a verb's answer can have.
    pub(crate) const STORABLE: &[(&str, Self)] = Self::ALL.split_at(Self::Event as usize).0;
}

/// The bits of a number, kept finite and without a negative zero so that equal numbers have equal
/// bits on every platform.
#[inline]
pub fn number(n: f32) -> u32 {
    match n.is_finite() {
        true => (n + 0.0).to_bits(),
        false if n.is_nan() => 0,
        false => f32::MAX.copysign(n).to_bits(),
    }
}

/// An expression with its names resolved.
#[derive(Debug, Clone)]
pub enum Expr {
    /// A fixed value.
    Const(u32),
    /// A register.
    Var(u8),
    /// The thinker.
    Me,
    /// One of the thinker's own facts, or one of the world's.
    Own(u16),
    /// A fact of somebody or something else, as far as the thinker can know it.
    Fact(u16, Box<Expr>),
    /// The opposite.
    Not(Box<Expr>),
    /// True if all are.
    All(Box<[Expr]>),
    /// True if any is.
    Any(Box<[Expr]>),
    /// True if both have the same value.
    Same(Box<[Expr; 2]>),
    /// Arithmetic, or an ordering of two numbers.
    Math(Math, Box<[Expr; 2]>),
    /// Test, then value, else value.
    If(Box<[Expr; 3]>),
    /// Stores the first value in a register, then gives the second.
    Let(u8, Box<[Expr; 2]>),
    /// A detail of an event.
    Detail(Detail, Box<Expr>),
    /// A term of a quest.
    Term(Term, Box<Expr>),
    /// The strength of an emotion toward a character.
    Feeling(u16, Box<Expr>),
    /// A built-in function.
    Call(Function, Box<[Expr]>),
    /// A number from 0 up to 1. The key tells this roll from the others.
    Roll(u64),
    /// A search through a collection.
    Search(Box<Search>),
}

worded! {
    /// Operations on two numbers.
    Math {
        /// Sum.
        Add = "+",
        /// Difference.
        Subtract = "-",
        /// Product.
        Multiply = "*",
        /// Quotient; 0 when dividing by 0.
        Divide = "/",
        /// Remainder, never negative; 0 when dividing by 0.
        Remainder = "%",
        /// Less than.
        Below = "<",
        /// At most.
        AtMost = "<=",
        /// More than.
        Above = ">",
        /// At least.
        AtLeast = ">=",
        /// The smaller.
        Min = "min",
        /// The larger.
        Max = "max",
    }
}

impl Math {
    /// Works it out, from and to the bits of values.
    #[inline(always)]
    pub fn apply(self, left: u32, right: u32) -> u32 {
        let (left, right) = (f32::from_bits(left), f32::from_bits(right));
        number(match self {
            Self::Below => return (left < right).into(),
            Self::AtMost => return (left <= right).into(),
            Self::Above => return (left > right).into(),
            Self::AtLeast => return (left >= right).into(),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::Remainder if right == 0.0 => 0.0,
            Self::Divide => left / right,
            Self::Remainder => match libm::fmodf(left, right) {
                rest if rest < 0.0 => rest + right.abs(),
                rest => rest,
            },
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }

    /// The comparison that holds when this one does not.
    fn opposite(self) -> Option<Self> {
        match self {
            Self::Below => Some(Self::AtLeast),
            Self::AtMost => Some(Self::Above),
            Self::Above => Some(Self::AtMost),
            Self::AtLeast => Some(Self::Below),
            _ => None,
        }
    }
}

worded! {
    /// What an event records.
    Detail {
        /// Who did it.
        Actor = "actor",
        /// To whom.
        Target = "target",
        /// A third person.
        Other = "other",
        /// With what.
        Item = "item",
        /// Where.
        Place = "place",
        /// How much.
        Amount = "amount",
        /// A keyword or topic.
        Word = "word",
        /// The event that it tells of.
        About = "about",
        /// The quest that it concerns.
        Quest = "quest",
        /// The name of its kind. This one is not stored.
        Kind = "kind",
    }
}

impl Detail {
    /// How many details an event stores.
    pub const STORED: usize = Self::Kind as usize;

    /// The type of this detail.
    pub fn ty(self) -> Type {
        match self {
            Self::Actor | Self::Target | Self::Other => Type::Character,
            Self::Item => Type::Item,
            Self::Place => Type::Place,
            Self::Amount => Type::Number,
            Self::Word | Self::Kind => Type::Word,
            Self::About => Type::Event,
            Self::Quest => Type::Quest,
        }
    }
}

worded! {
    /// What a quest records. The terms before `Giver` are those that a motive may name.
    Term {
        /// The person it is about.
        Target = "target",
        /// A second person.
        Other = "other",
        /// The item it is about.
        Item = "item",
        /// The place it is about.
        Place = "place",
        /// How many or how much.
        Amount = "amount",
        /// A kind of thing that is wanted.
        Word = "word",
        /// The event behind it.
        Cause = "cause",
        /// The quest that it serves.
        Parent = "parent",
        /// Who asked.
        Giver = "giver",
        /// Who was asked.
        Taker = "taker",
        /// What was promised.
        Reward = "reward",
        /// The name of its kind. This and the rest are worked out when read.
        Kind = "kind",
        /// The name of the step in hand.
        Step = "step",
        /// Accepted, and not yet ended.
        Open = "open",
        /// Every step is done, and only the report is left.
        Done = "done",
        /// Somebody else has taken on a part of it.
        Delegated = "delegated",
        /// Whether it does its target harm.
        Hostile = "hostile",
        /// The event that finished the latest step.
        Proof = "proof",
    }
}

impl Term {
    /// How many terms a motive may name.
    pub const CHOSEN: usize = Self::Giver as usize;
    /// How many terms a quest stores.
    pub const STORED: usize = Self::Kind as usize;

    /// The type of this term.
    pub fn ty(self) -> Type {
        match self {
            Self::Target | Self::Other | Self::Giver | Self::Taker => Type::Character,
            Self::Item => Type::Item,
            Self::Place => Type::Place,
            Self::Amount | Self::Reward => Type::Number,
            Self::Word | Self::Kind | Self::Step => Type::Word,
            Self::Cause | Self::Proof => Type::Event,
            Self::Parent => Type::Quest,
            Self::Open | Self::Done | Self::Delegated | Self::Hostile => Type::Flag,
        }
    }
}

worded! {
    /// Built-in functions. Each answers from what the thinker believes.
    Function {
        /// The hour of the day, 0 to 23.
        Hour = "hour",
        /// The minute of the hour.
        Minute = "minute",
        /// The day, from 1.
        Day = "day",
        /// Without its sign.
        Abs = "abs",
        /// Rounded down.
        Floor = "floor",
        /// The place the thinker is in.
        Here = "here",
        /// The place of a kind in the thinker's region.
        PlaceOfKind = "the",
        /// The kind of a place.
        PlaceKind = "place.kind",
        /// The kind of an item.
        ItemKind = "item.kind",
        /// The archetype of a character.
        Archetype = "character.kind",
        /// Whether a character is alive and in the same place.
        Near = "near",
        /// Whether an item is in the same place, lying or carried.
        InSight = "in_sight",
        /// Who carries an item that is in sight.
        Holder = "holder",
        /// The place of a character who is in sight.
        PlaceOf = "place_of",
        /// Whether a character is believed to live.
        Alive = "alive",
        /// Whether a character has no plan.
        Player = "player",
        /// Whether the story forbids harming a character.
        Protected = "protected",
        /// Good feelings less bad ones.
        Regard = "regard",
        /// What a character is to the thinker.
        Tie = "tie",
        /// The remembered event that most turned the thinker against a character.
        Grievance = "grievance",
        /// The remembered event that most won the thinker over.
        Favour = "favour",
        /// Where a character was in the latest remembered event.
        LastSeen = "last_seen",
        /// Whether an event is remembered and believed.
        Remembers = "remembers",
        /// Whether an event is known at first hand.
        Saw = "saw",
        /// Who told of an event.
        Source = "source",
        /// How much an event matters to the thinker.
        Weight = "weight",
        /// Whether a quest has dealt with an event.
        Settled = "settled",
        /// Whether an event means that its target is dead.
        Fatal = "fatal",
        /// Whether the thinker made an event up.
        Invented = "invented",
        /// Whether an event happened no longer ago than a duration.
        Within = "within",
        /// How many perceptions wait in short-term memory.
        Unprocessed = "unprocessed",
        /// Whether somebody has said something that the thinker has not yet taken in.
        Addressed = "addressed",
        /// The memory most worth telling a listener.
        News = "news",
        /// Whether the thinker would take a quest.
        Willing = "willing",
        /// Whether a member of the thinker's party has a role.
        HasRole = "has_role",
        /// The first member of the thinker's party who has a role.
        InRole = "in_role",
        /// What a member of the thinker's party last said of one of its capabilities.
        Claimed = "claimed",
        /// How far the thinker's party trusts one of its members, from 0 to 1.
        TrustIn = "trust_in",
        /// Who leads the thinker's party.
        PartyLeader = "party_leader",
        /// The foe whom the thinker's party was last set on.
        PartyFocus = "party_focus",
        /// Whether the thinker has been ordered to use a tactic.
        Ordered = "ordered",
        /// On whom.
        OrderTarget = "order_target",
        /// By whom.
        OrderGiver = "order_giver",
        /// How far apart two characters stand.
        Distance = "distance",
    }
}

impl Function {
    /// The types that it takes, and the type that it gives.
    pub(crate) fn signature(self) -> (&'static [Type], Type) {
        use Type::{Character, Event, Flag, Item, Number, Place, Quest, Word};
        match self {
            Self::Hour | Self::Minute | Self::Day | Self::Unprocessed => (&[], Number),
            Self::Abs | Self::Floor => (&[Number], Number),
            Self::Here => (&[], Place),
            Self::PlaceOfKind => (&[Word], Place),
            Self::PlaceKind => (&[Place], Word),
            Self::ItemKind => (&[Item], Word),
            Self::Archetype | Self::Tie => (&[Character], Word),
            Self::Near | Self::Alive | Self::Player | Self::Protected => (&[Character], Flag),
            Self::InSight => (&[Item], Flag),
            Self::Holder => (&[Item], Character),
            Self::Regard => (&[Character], Number),
            Self::Grievance | Self::Favour | Self::News => (&[Character], Event),
            Self::LastSeen | Self::PlaceOf => (&[Character], Place),
            Self::Remembers | Self::Saw | Self::Settled | Self::Fatal | Self::Invented => {
                (&[Event], Flag)
            }
            Self::Source => (&[Event], Character),
            Self::Weight => (&[Event], Number),
            Self::Within => (&[Event, Number], Flag),
            Self::Addressed => (&[], Flag),
            Self::Willing => (&[Quest], Flag),
            Self::HasRole => (&[Character, Word], Flag),
            Self::InRole => (&[Word], Character),
            Self::Claimed => (&[Character, Word], Number),
            Self::TrustIn => (&[Character], Number),
            Self::Ordered => (&[Word], Flag),
            Self::PartyLeader | Self::PartyFocus | Self::OrderTarget | Self::OrderGiver => {
                (&[], Character)
            }
            Self::Distance => (&[Character, Character], Number),
        }
    }
}

worded! {
    /// What a search can run over. Each is bounded.
    Collection {
        /// The living in the same place.
        Nearby = "nearby",
        /// The living in a place, if the thinker is there to see them.
        PeopleIn = "people_in",
        /// The dead in the same place.
        Bodies = "bodies",
        /// Those the thinker has an opinion of.
        Known = "known",
        /// Remembered events that are still believed.
        Memories = "memories",
        /// What the thinker carries.
        Carried = "carried",
        /// What a character in sight carries.
        CarriedBy = "carried_by",
        /// What lies in this place.
        Items = "items",
        /// The places of this region.
        Places = "places",
        /// The places that adjoin this one.
        Exits = "exits",
        /// Open quests that the thinker has taken.
        Errands = "errands",
        /// Open quests that the thinker has given.
        Requests = "requests",
        /// The thinker, and the living members of its party who are in the same place.
        Party = "party",
    }
}

impl Collection {
    /// The type of its members.
    pub fn ty(self) -> Type {
        match self {
            Self::Nearby | Self::PeopleIn | Self::Bodies | Self::Known | Self::Party => {
                Type::Character
            }
            Self::Memories => Type::Event,
            Self::Carried | Self::CarriedBy | Self::Items => Type::Item,
            Self::Places | Self::Exits => Type::Place,
            Self::Errands | Self::Requests => Type::Quest,
        }
    }
}

worded! {
    /// What a search gives.
    Tally {
        /// Whether any member passes.
        Any = "any",
        /// How many pass.
        Count = "count",
        /// The sum of their scores.
        Sum = "sum",
        /// The one with the highest score; the first, on a tie.
        Best = "best",
    }
}

/// `name in collection where filter by score`.
#[derive(Debug, Clone)]
pub struct Search {
    /// What it gives.
    pub tally: Tally,
    /// The register that holds each member in turn.
    pub register: u8,
    /// What it runs over.
    pub among: Collection,
    /// Whose collection it is.
    pub of: Expr,
    /// Which members count.
    pub filter: Option<Expr>,
    /// What each is worth.
    pub score: Option<Expr>,
}

/// Clauses that must all hold, kept apart so that an explanation can name the one that did not.
#[derive(Debug, Clone, Default)]
pub struct Condition(pub Vec<Clause>);

/// One part of a condition.
#[derive(Debug, Clone)]
pub struct Clause {
    /// The test.
    pub expr: Expr,
    /// Whether it rolls dice.
    pub random: bool,
    /// As the writer typed it.
    pub text: Box<str>,
    /// Where.
    pub span: Span,
    /// The values that it rests on.
    pub probes: Box<[Probe]>,
}

/// A named value within a clause.
#[derive(Debug, Clone)]
pub struct Probe {
    /// As the writer typed it.
    pub text: Box<str>,
    /// How to get it.
    pub expr: Expr,
    /// Its type.
    pub ty: Type,
}

/// Gives a name to a value, or to the best member of a collection.
#[derive(Debug, Clone)]
pub struct Binding {
    /// Where the value goes.
    pub register: u8,
    /// The value.
    pub expr: Expr,
    /// For a search: what a member must satisfy. Finding none makes the binding fail.
    pub wanted: Option<Condition>,
    /// As the writer typed it.
    pub text: Box<str>,
    /// Where.
    pub span: Span,
}

/// Bindings, then a condition on them.
#[derive(Debug, Clone, Default)]
pub struct Guard {
    /// Evaluated in order.
    pub with: Vec<Binding>,
    /// Tested last, apart from the first `early` clauses.
    pub when: Condition,
    /// How many clauses need no binding, and so can spare the searches by failing first.
    pub early: usize,
}

impl Guard {
    /// Puts the clauses that need no binding first.
    pub fn new(with: Vec<Binding>, mut when: Condition) -> Self {
        let is_late =
            |clause: &Clause| with.iter().any(|binding| clause.expr.reads(binding.register));
        when.0.sort_by_key(is_late);
        Self { early: when.0.partition_point(|clause| !is_late(clause)), with, when }
    }
}

impl Expr {
    /// Arithmetic, done now if both sides are fixed.
    pub(crate) fn math(math: Math, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Const(left), &Self::Const(right)) => Self::Const(math.apply(left, right)),
            _ => Self::Math(math, Box::new([left, right])),
        }
    }

    /// Its opposite, in as few parts as may be.
    pub(crate) fn negated(self) -> Self {
        match self.tested() {
            Self::Math(math, parts) if let Some(opposite) = math.opposite() => {
                Self::Math(opposite, parts)
            }
            other => Self::Not(Box::new(other)),
        }
    }

    /// The same for a use that asks only whether it is zero.
    pub(crate) fn tested(self) -> Self {
        match self {
            Self::Not(inner) => match *inner {
                Self::Not(value) => value.tested(),
                inner => Self::Not(Box::new(inner)),
            },
            other => other,
        }
    }

    /// The expressions directly within it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let (parts, more): (&[Self], _) = match self {
            Self::Const(_) | Self::Var(_) | Self::Me | Self::Own(_) | Self::Roll(_) => (&[], None),
            Self::Fact(_, of)
            | Self::Not(of)
            | Self::Detail(_, of)
            | Self::Term(_, of)
            | Self::Feeling(_, of) => (std::slice::from_ref(of), None),
            Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => (parts, None),
            Self::Same(parts) | Self::Math(_, parts) | Self::Let(_, parts) => (&**parts, None),
            Self::If(parts) => (&**parts, None),
            Self::Search(search) => (std::slice::from_ref(&search.of), Some(search)),
        };
        parts.iter().chain(more.into_iter().flat_map(|s| s.filter.iter().chain(&s.score)))
    }

    fn reads(&self, register: u8) -> bool {
        matches!(self, Self::Var(own) if *own == register)
            || self.parts().any(|part| part.reads(register))
    }
}
