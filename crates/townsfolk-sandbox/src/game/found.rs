//! Sets a game up: as many linked villages as are needed, each a copy of the pack's own.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rand::Rng;
use townsfolk::{Character, CharacterId, Pack, PlaceId, Population, Time, Value, World};

use super::{Body, Game, GameError, Ground, Lasting, Result, Settings, Town};

/// The most NPCs in one game.
const MOST_NPCS: usize = 2_000_000;

/// How to set a game up.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    /// Decides everything that is left to chance.
    pub seed: u64,
    /// How many NPCs; by default, the pack's cast.
    pub npcs: Option<usize>,
    /// A Tiled map to use instead of the pack's own.
    pub map: Option<PathBuf>,
    /// Only these of the cast.
    pub only: Option<Vec<String>>,
    /// Whether to collect notices from the start, so that the backstory is among them.
    pub watch: bool,
}

impl Game {
    /// Sets up a game at time 0.
    pub fn new(pack: &Pack, setup: &Setup) -> Result<Self> {
        let (program, world) = (pack.program(), World::new(pack, setup.seed));
        let mut left = setup.npcs.unwrap_or(program.cast.len());
        if left > MOST_NPCS {
            return Err(GameError::Other("the sandbox holds at most 2,000,000 NPCs".into()));
        } else if program.cast.is_empty() && left > 0 {
            return Err(GameError::Other("this pack has no [cast] to fill a village with".into()));
        }
        let map = setup
            .map
            .as_ref()
            .map(|path| std::path::absolute(path).unwrap_or_else(|_| path.clone()));
        let place_keys = program.places.names().map(Into::into).collect();
        let mut game = Self::assemble(
            world,
            Lasting { seed: setup.seed, next_id: 1, map, place_keys, ..Lasting::default() },
        )?;
        game.watch(setup.watch);
        let mut names = program.cast.iter().map(|(_, member)| member.name.clone()).collect();
        loop {
            let count = left.min(program.cast.len());
            game.found_town(count, setup.only.as_deref(), &mut names)?;
            left -= count;
            if left == 0 {
                break;
            }
        }
        game.advance(Time(0))?;
        Ok(game)
    }

    /// Builds everything that follows from the world, the pack and what lasts.
    pub(super) fn assemble(world: World, lasting: Lasting) -> Result<Self> {
        let settings = Settings::read(world.pack())?;
        let ground = Ground::new(world.pack(), &settings, &lasting)?;
        let (bodies, sites, agenda) = Default::default();
        let (present, outputs) = (Vec::new(), Vec::new());
        let mut game = Self {
            world,
            settings,
            ground,
            lasting,
            bodies,
            sites,
            present,
            agenda,
            clock: 0,
            outputs,
            notices: None,
        };
        (0..game.lasting.towns.len()).for_each(|town| game.index_town(town));
        (0..game.lasting.bodies.len()).for_each(|body| game.index_body(body));
        Ok(game)
    }

    fn index_town(&mut self, town: usize) {
        let places = self.lasting.towns[town].places.iter().enumerate();
        self.sites.extend(places.map(|(site, &place)| (place, (town as u32, site))));
        self.present.push(BTreeSet::new());
    }

    fn index_body(&mut self, position: usize) {
        let body = &self.lasting.bodies[position];
        self.bodies.insert(body.id, position);
        self.agenda.extend(body.due.map(|due| (due, position)));
        self.present[body.town as usize].extend(body.died.is_none().then_some(position));
    }

    fn found_town(
        &mut self,
        count: usize,
        only: Option<&[String]>,
        names: &mut BTreeSet<String>,
    ) -> Result {
        let (pack, number) = (self.world.pack().clone(), self.lasting.towns.len());
        let mut population =
            Population::from_id(self.lasting.next_id).region(number as u32).at_most(count);
        if let Some(only) = only {
            population = population.only(only.iter().map(String::as_str));
        }
        let town = self.world.populate(population)?;
        self.lasting.next_id +=
            town.items.len().max(town.places.len()).max(pack.program().cast.len()) as u64;

        let (given, fallback) = (
            &self.settings.towns,
            if pack.name().is_empty() { "the village" } else { pack.name() },
        );
        let (base, round) = (
            given.get(number % given.len().max(1)).map_or(fallback, String::as_str),
            number / given.len().max(1),
        );
        let name = if round == 0 { base.to_owned() } else { format!("{base} {}", round + 1) };
        let places: Vec<_> = self.lasting.place_keys.iter().map(|key| town.places[key]).collect();
        if let (Some(last), Some(gate)) = (self.lasting.towns.last(), self.gate()) {
            self.world.set_exit(last.places[gate], places[gate], true)?;
            self.world.set_exit(places[gate], last.places[gate], true)?;
        }
        let first_place = places.first().copied();
        self.lasting.towns.push(Town { name, places });
        self.index_town(number);

        for key in pack.program().cast.names() {
            let Some(&id) = town.cast.get(key) else { continue };
            if number > 0 {
                let name = self.make_name(id, |name| names.contains(name));
                self.world.rename(id, &name)?;
                names.insert(name);
            }
            let is = |fact| self.world.fact(id, fact).unwrap_or(Value::Nothing);
            let start = self.world.place_of(id)?.or(is("home").place()).or(first_place);
            let start = start.filter(|_| is("bodiless") != Value::Flag(true));
            let key = if number == 0 { key.to_owned() } else { format!("{key}-{}", number + 1) };
            self.add_body(id, key, true, number as u32, start)?;
        }
        self.form_parties(number)
    }

    /// The site from which roads lead to other villages.
    pub(super) fn gate(&self) -> Option<usize> {
        let keys = &self.lasting.place_keys;
        keys.iter()
            .position(|key| Some(key) == self.settings.gate.as_ref())
            .or((!keys.is_empty()).then_some(0))
    }

    pub(super) fn gate_of(&self, town: u32) -> Option<PlaceId> {
        Some(self.lasting.towns[town as usize].places[self.gate()?])
    }

    /// A name for somebody like `like`, from the pack's lists.
    pub(super) fn make_name(&mut self, like: CharacterId, taken: impl Fn(&str) -> bool) -> String {
        let mut luck = self.luck();
        let mut pick =
            |list: &[String]| list.get(luck.next_u32() as usize % list.len().max(1)).cloned();
        let (settings, own) = (&self.settings, self.world.name_of(like));
        let given = self
            .world
            .gender_of(like)
            .ok()
            .flatten()
            .and_then(|gender| settings.names.get(&gender.to_lowercase()));
        let mut attempt = || {
            let given = given.and_then(|names| pick(names)).unwrap_or_else(|| own.to_string());
            pick(&settings.surnames).map_or(given.clone(), |surname| format!("{given} {surname}"))
        };
        let found = (0..8).map(|_| attempt()).find(|name| !taken(name));
        found.unwrap_or_else(|| format!("{} {}", attempt(), self.lasting.bodies.len()))
    }

    pub(super) fn add_body(
        &mut self,
        id: CharacterId,
        key: String,
        original: bool,
        town: u32,
        at: Option<PlaceId>,
    ) -> Result<usize> {
        let body = Body {
            id,
            key,
            original,
            town,
            tile: None,
            action: None,
            unfinished: None,
            due: None,
            died: None,
        };
        self.lasting.bodies.push(body);
        let position = self.lasting.bodies.len() - 1;
        self.index_body(position);
        at.map(|place| self.put(position, place)).transpose()?;
        Ok(position)
    }

    /// Adds a player, at the first place of the first village.
    pub fn join(&mut self, name: &str) -> Result<CharacterId> {
        let (id, mut key) =
            (CharacterId(self.lasting.next_id), townsfolk_pack::name::fold(name).into_owned());
        let character = Character::new(id).name(name);
        let has_archetype = self.world.pack().program().archetypes.find("player").is_some();
        self.world.spawn(if has_archetype { character.archetype("player") } else { character })?;
        self.fresh_id();
        if self.characters().any(|(other, _)| other == key) {
            key = format!("{key}-{}", id.0);
        }
        let start = self.lasting.towns.first().and_then(|town| town.places.first().copied());
        self.add_body(id, key, false, 0, start)?;
        self.enlist(id).map(|()| id)
    }

    /// How long the pack wants its world to run before a player arrives.
    pub fn history(&self) -> Time {
        Time(self.settings.history)
    }
}
