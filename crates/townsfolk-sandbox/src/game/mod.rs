//! The game's state and its loop.
//!
//! Time moves from one due moment to the next: the end of an action, or whenever the engine says
//! that somebody needs to think. So a quiet night costs nothing.

mod action;
mod found;
mod ground;
mod mortality;
mod party;
mod save;
mod settings;

use std::collections::BTreeSet;
use std::path::PathBuf;

use action::Action;
pub use found::Setup;
use ground::Ground;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use settings::Settings;
use townsfolk::{
    CharacterId, ChronicleEntry, Happening, Intent, Line, Output, PlaceId, Status, Time, World,
};

use crate::map::{Map, MapError, Tile};

/// Why a game could not be set up, loaded or played.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// The pack's `[host.sandbox]` table is wrong.
    #[error(transparent)]
    Pack(#[from] townsfolk::Mistakes),
    /// The map cannot be used.
    #[error(transparent)]
    Map(#[from] MapError),
    /// The engine refused a call.
    #[error(transparent)]
    Engine(#[from] townsfolk::Error),
    /// The save cannot be used.
    #[error(transparent)]
    Save(#[from] townsfolk::SaveError),
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

pub(crate) type Result<T = ()> = std::result::Result<T, GameError>;

/// Something that an onlooker may want to show.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Notice {
    /// From the engine's chronicle.
    Chronicle(ChronicleEntry),
    /// Somebody spoke.
    Say(Box<Line>),
    /// An NPC began an action.
    Start(Intent),
    /// An action had an effect that these saw, whether or not it is worth remembering.
    Seen(Happening, Vec<CharacterId>),
    /// Somebody left one place or reached another.
    Moved(CharacterId, Option<PlaceId>, Option<PlaceId>),
    /// A player's action ended; with a reason, it failed.
    Ended(CharacterId, Option<String>),
    /// A newcomer has taken the place of one who died.
    Newcomer(CharacterId, CharacterId),
}

/// A character as the game knows it.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Body {
    id: CharacterId,
    /// Unique in the run.
    key: String,
    /// Whether it was there at the start.
    original: bool,
    /// The village that it is in.
    town: u32,
    /// Where it stands, or set out from. `None` if it has no body, or there is no map.
    tile: Option<(i32, i32)>,
    action: Option<Action>,
    /// The verb that was last cut short, and how long it still had to go.
    unfinished: Option<(String, u64)>,
    /// When it next needs attention.
    due: Option<u64>,
    died: Option<u64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Town {
    name: String,
    /// Its places, in the order of `Lasting::place_keys`.
    places: Vec<PlaceId>,
}

/// What a save holds, beside the engine's own state.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Lasting {
    seed: u64,
    rolls: u64,
    next_id: u64,
    map: Option<PathBuf>,
    place_keys: Vec<String>,
    towns: Vec<Town>,
    bodies: Vec<Body>,
    /// Members of parties who have been in a fight that is not yet over.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    fighting: BTreeSet<CharacterId>,
}

/// A running game.
#[derive(Debug, Clone)]
pub struct Game {
    world: World,
    settings: Settings,
    ground: Ground,
    lasting: Lasting,
    bodies: FxHashMap<CharacterId, usize>,
    /// Each place's village and site.
    sites: FxHashMap<PlaceId, (u32, usize)>,
    /// The living in each village.
    present: Vec<BTreeSet<usize>>,
    agenda: BTreeSet<(u64, usize)>,
    /// The moment being played out. Actions end just before the engine is brought up to it.
    clock: u64,
    outputs: Vec<Output>,
    notices: Option<Vec<Notice>>,
}

impl Game {
    /// The minds.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The minds, for a caller that plays a part. Use the game's own calls to move, add or kill.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Starts or stops collecting notices.
    pub fn watch(&mut self, on: bool) {
        self.notices = on.then(|| self.notices.take().unwrap_or_default());
        self.world.keep_chronicle(on);
    }

    /// The notices since the last call, in order.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.collect_records();
        self.notices.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn collect_records(&mut self) {
        if let Some(notices) = &mut self.notices {
            notices.extend(self.world.take_chronicle().into_iter().map(Notice::Chronicle));
        }
    }

    fn notice(&mut self, notice: impl FnOnce(&World) -> Option<Notice>) {
        if let Some(notices) = &mut self.notices {
            notices.extend(notice(&self.world));
        }
    }

    /// Runs to the next moment at which anything is due, or to `limit` if that comes first. Returns
    /// false once the clock stands at `limit` with nothing left to do.
    pub fn step(&mut self, limit: Time) -> Result<bool> {
        let own = self.agenda.first().map(|&(due, _)| Time(due));
        let due = [own, self.world.next_due()].into_iter().flatten().min();
        // The clock ticks in whole seconds, so a reply takes a moment and much happens in one step.
        let due = due
            .map(|due| Time(due.0.div_ceil(1000).saturating_mul(1000)))
            .filter(|&due| due <= limit);
        if due.is_none() && self.world.now() >= limit {
            return Ok(false);
        }
        self.advance(due.unwrap_or(limit)).map(|()| true)
    }

    /// Runs until `limit`.
    pub fn run_until(&mut self, limit: Time) -> Result {
        while self.step(limit)? {}
        Ok(())
    }

    fn advance(&mut self, now: Time) -> Result {
        let now = now.max(self.world.now());
        self.clock = now.0;
        while let Some(&(due, body)) = self.agenda.first().filter(|(due, _)| *due <= now.0) {
            self.set_due(body, None);
            match self.lasting.bodies[body].died {
                Some(died) => self.attend_the_dead(body, died, due)?,
                None => self.carry_on(body, now.0)?,
            }
        }
        let mut outputs = std::mem::take(&mut self.outputs);
        self.world.advance_into(now, &mut outputs)?;
        self.collect_records();
        for output in outputs.drain(..) {
            match output {
                Output::Start(intent) => self.start(intent)?,
                Output::Cancel(ticket) => self.cancel(ticket)?,
                Output::Say(line) => self.notice(|_| Some(Notice::Say(line))),
                Output::Quest(_) => {}
            }
        }
        self.outputs = outputs;
        Ok(())
    }

    fn set_due(&mut self, body: usize, due: Option<u64>) {
        if let Some(old) = std::mem::replace(&mut self.lasting.bodies[body].due, due) {
            self.agenda.remove(&(old, body));
        }
        self.agenda.extend(due.map(|due| (due, body)));
    }

    fn body(&self, who: CharacterId) -> Result<usize> {
        self.bodies.get(&who).copied().ok_or(townsfolk::Error::UnknownCharacter(who).into())
    }

    /// A generator for one use. Only the count of uses needs saving.
    fn luck(&mut self) -> Pcg32 {
        self.lasting.rolls += 1;
        Pcg32::seed_from_u64(self.lasting.seed.rotate_left(32) ^ self.lasting.rolls)
    }

    fn fresh_id(&mut self) -> u64 {
        self.lasting.next_id += 1;
        self.lasting.next_id - 1
    }

    /// The id by which the command line knows a character, such as `bram` or `bram-2`.
    pub fn key(&self, who: CharacterId) -> &str {
        self.bodies.get(&who).map_or("", |&body| &self.lasting.bodies[body].key)
    }

    /// Everyone who has ever been in the game, with their keys.
    pub fn characters(&self) -> impl Iterator<Item = (&str, CharacterId)> {
        self.lasting.bodies.iter().map(|body| (&*body.key, body.id))
    }

    /// How many NPCs there were at the start, and how many of those still live.
    pub fn census(&self) -> (usize, usize) {
        let original = || self.lasting.bodies.iter().filter(|body| body.original);
        (
            original().count(),
            original().filter(|body| self.world.status(body.id) == Some(Status::Active)).count(),
        )
    }

    /// Each village's name and places.
    pub fn towns(&self) -> impl Iterator<Item = (&str, &[PlaceId])> {
        self.lasting.towns.iter().map(|town| (&*town.name, &*town.places))
    }

    /// The village that a character is in, by its position in [`towns`](Self::towns).
    pub fn town_of(&self, who: CharacterId) -> Option<usize> {
        self.bodies.get(&who).map(|&body| self.lasting.bodies[body].town as usize)
    }

    /// The map that every village is laid out on, if there is one.
    pub fn map(&self) -> Option<&Map> {
        self.ground.mapped().map(|(map, _)| map)
    }

    /// Where on the map a place is.
    pub fn site(&self, place: PlaceId) -> Option<&crate::map::Site> {
        Some(self.ground.mapped()?.1.site(self.sites.get(&place)?.1))
    }

    /// The tile that a character is on now.
    pub fn tile(&self, who: CharacterId) -> Option<Tile> {
        self.tile_at(*self.bodies.get(&who)?, self.world.now().0)
    }

    /// The verb that a character is performing.
    pub fn doing(&self, who: CharacterId) -> Option<&str> {
        self.lasting.bodies[*self.bodies.get(&who)?].action.as_ref().map(|action| &*action.verb)
    }
}
