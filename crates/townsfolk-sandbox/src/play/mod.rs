//! A MUD-style command layer over the game. The terminal, the browser and scenario files share it.
//!
//! A player has no special path into the engine: commands become the same verbs and speeches that
//! NPCs use, so any verb or speech that a pack adds is a command too.

mod find;
mod perceive;
mod report;
mod speech;

use townsfolk::{CharacterId, Status, Text, Time, Value};
use townsfolk_pack::name::{closest, fold};
use townsfolk_pack::program::{Meaning, Type};

use crate::{Game, GameError};
use find::Finder;

/// The commands, with how each is typed.
pub const COMMANDS: [(&str, &str); 23] = [
    ("look", "look [NAME]: who and what is here"),
    ("go", "go PLACE, or go NAME"),
    ("say", "say [NAME] WORDS: try hello, news or work"),
    ("emote", "emote ACTION [NAME]"),
    ("ask", "ask NAME about PERSON or THING; ask NAME who said so"),
    ("tell", "tell NAME about PERSON or THING; tell NAME that ANN stole from BOB (true or not)"),
    ("take", "take THING"),
    ("drop", "drop THING"),
    ("give", "give THING to NAME"),
    ("steal", "steal THING"),
    ("buy", "buy [THING] from NAME"),
    ("attack", "attack NAME: until one of you is beaten"),
    ("kill", "kill NAME"),
    ("accept", "accept [NAME]: take a quest"),
    ("refuse", "refuse [NAME]"),
    ("report", "report [NAME]: say that a quest is done (true or not)"),
    ("abandon", "abandon [NAME]: give a quest up"),
    ("journal", "journal: your quests"),
    ("recall", "recall: what you know, and who told you"),
    ("inventory", "inventory"),
    ("wait", "wait [10m, 2h, ...]"),
    ("why", "why NAME [OTHER]: what someone is doing, or thinks of another"),
    ("help", "help"),
];

/// The longest command, in bytes.
const LONGEST: usize = 1000;
/// How long the world runs after a command, so that answers can come.
const PAUSE: u64 = 5000;

/// What a command came to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// What to show the player now.
    pub lines: Vec<String>,
    /// Whether the command was not understood, or could not be done.
    pub refused: bool,
    /// Whether the player has begun an action. Run the clock while [`Session::is_busy`].
    pub busy: bool,
    /// How far the clock should run in any case.
    pub until: Option<Time>,
}

/// Why a command was refused, in words for the player.
type Understood<T = Reply> = Result<T, String>;

/// Turns players' commands into calls on a game, and its notices into what they perceive.
#[derive(Clone)]
pub struct Session {
    text: std::sync::Arc<Text>,
    fights: Vec<Fight>,
    /// The last tale that each player was told, and by whom.
    last_heard: Vec<(CharacterId, CharacterId, townsfolk::EventId)>,
}

/// A verb that a player keeps using on a foe.
#[derive(Clone)]
struct Fight {
    player: CharacterId,
    verb: String,
    foe: CharacterId,
    to_the_death: bool,
}

fn walking_verb(game: &Game) -> Option<&str> {
    let verbs = &game.world().pack().program().verbs;
    let walks = verbs.iter().find(|(_, verb)| {
        verb.walks_to.is_some() && matches!(verb.parameters[..], [(_, Type::Place)])
    });
    walks.map(|(verb, _)| verbs.name(verb))
}

/// What one of the [`COMMANDS`] needs that the pack does not have.
fn lacks(game: &Game, command: &str) -> Option<String> {
    let program = game.world().pack().program();
    let speech = |name| program.events.find(name).is_none().then(|| format!("speech `{name}`"));
    let meaning = |means: Meaning| {
        let missing = program.meanings[means as usize].is_none();
        missing.then(|| format!("speech that means `{}`", means.word()))
    };
    match command {
        "go" => walking_verb(game).is_none().then(|| "verb that `walks_to` a place".into()),
        "say" => speech("conversation"),
        "emote" => speech("emote"),
        "ask" => speech("enquire"),
        "buy" => speech("ask_to_buy"),
        "tell" => meaning(Meaning::Tell),
        "accept" => meaning(Meaning::Accept),
        "refuse" => meaning(Meaning::Refuse),
        "report" => meaning(Meaning::Claim),
        "abandon" => meaning(Meaning::Abandon),
        "take" | "drop" | "give" | "steal" | "attack" | "kill" => {
            game.verb_for(command).is_none().then(|| format!("verb `{command}` for players"))
        }
        _ => None,
    }
}

fn shown(lines: Vec<String>) -> Understood {
    Ok(Reply { lines, ..Reply::default() })
}

fn passing(game: &Game, milliseconds: u64) -> Understood {
    Ok(Reply { until: Some(Time(game.world().now().0 + milliseconds)), ..Reply::default() })
}

impl Session {
    /// A session in the pack's main language.
    pub fn new(game: &Game) -> Self {
        Self::with_text(Text::new(game.world().pack()))
    }

    /// A session in which NPCs speak from this text.
    pub fn with_text(text: Text) -> Self {
        Self { text: text.into(), fights: Vec::new(), last_heard: Vec::new() }
    }

    /// Brings a player in: a new one, or one of that name who has left or died.
    pub fn join(&mut self, game: &mut Game, name: &str) -> Result<CharacterId, GameError> {
        let world = game.world();
        let Some(known) = world.characters().find(|&who| fold(&world.name_of(who)) == fold(name))
        else {
            return match name.trim() {
                "" => Err(GameError::Other("a player needs a name".into())),
                name => game.join(name),
            };
        };
        match world.status(known) {
            _ if world.goals(known)?.next().is_some() => {
                return Err(GameError::Other(format!("there is already a {name} here")));
            }
            Some(Status::Unloaded) => game.world_mut().reload(known)?,
            Some(Status::Dead) => game.revive(known)?,
            _ => {}
        }
        Ok(known)
    }

    /// Takes a player out until they join again. Nobody forgets them.
    pub fn leave(&mut self, game: &mut Game, player: CharacterId) -> Result<(), GameError> {
        game.halt_player(player)?;
        Ok(game.world_mut().unload(player)?)
    }

    /// Carries out a command. This does not run the clock.
    pub fn command(&mut self, game: &mut Game, player: CharacterId, line: &str) -> Reply {
        self.understand(game, player, line.trim()).unwrap_or_else(|why| Reply {
            lines: vec![why],
            refused: true,
            ..Reply::default()
        })
    }

    /// Whether a player's command is still under way. A fight goes on from here, blow by blow.
    pub fn is_busy(&mut self, game: &mut Game, player: CharacterId) -> bool {
        let Some(position) = self
            .fights
            .iter()
            .position(|fight| fight.player == player)
            .filter(|_| game.doing(player).is_none())
        else {
            return game.doing(player).is_some();
        };
        let Fight { ref verb, foe, to_the_death, .. } = self.fights[position];
        let world = game.world();
        let beaten = |who| {
            world
                .fact(who, "health")
                .ok()
                .and_then(Value::number)
                .is_none_or(|health| health <= 35.0)
        };
        let over = world.status(foe) != Some(Status::Active)
            || world.place_of(foe) != world.place_of(player)
            || (!to_the_death && (beaten(foe) || beaten(player)));
        let goes_on = !over && game.perform(player, verb, &[foe.into()]).is_ok();
        if !goes_on {
            self.fights.remove(position);
        }
        goes_on
    }

    /// Carries out a command and runs the clock until it is over. `heard` is given every notice.
    pub fn play(
        &mut self,
        game: &mut Game,
        player: CharacterId,
        line: &str,
        mut heard: impl FnMut(&mut Self, &Game, crate::Notice),
    ) -> Result<Reply, GameError> {
        let reply = self.command(game, player, line);
        let mut step = |session: &mut Self, game: &mut Game, until| {
            let more = game.step(until)?;
            game.take_notices().into_iter().for_each(|notice| heard(session, game, notice));
            Ok::<_, GameError>(more)
        };
        // A fight in which neither can hurt the other has to end some time.
        let latest = Time(game.world().now().0 + Time::days(2).0);
        while reply.busy && self.is_busy(game, player) && step(self, game, latest)? {}
        if let Some(until) = reply.until.or(reply.busy.then(|| Time(game.world().now().0 + PAUSE)))
        {
            while step(self, game, until)? {}
        }
        Ok(reply)
    }

    fn understand(&mut self, game: &mut Game, player: CharacterId, line: &str) -> Understood {
        if line.len() > LONGEST {
            return Err(format!("A command is at most {LONGEST} bytes."));
        }
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (first, rest, find) = (fold(first), rest.trim(), Finder { game, player });
        let command = match &*first {
            "l" | "examine" | "x" => "look",
            "i" | "inv" => "inventory",
            "j" | "quests" => "journal",
            "z" | "" => "wait",
            "get" => "take",
            "yes" => "accept",
            "no" => "refuse",
            "?" => "help",
            other => other,
        };
        if let Some(lacking) = lacks(game, command) {
            return Err(format!("This pack has no {lacking}, which `{command}` needs."));
        }
        match command {
            "help" => return shown(report::help(game)),
            "look" => return self.look(find, rest).and_then(shown),
            "journal" => return shown(self.journal(game, player)),
            "recall" => return shown(self.recall(game, player)),
            "inventory" => return shown(self.inventory(game, player)),
            "why" => return report::why(find, rest).and_then(shown),
            "wait" => {
                let length =
                    if rest.is_empty() { Some(600_000) } else { townsfolk_pack::duration(rest) };
                let length = length.filter(|&length| length <= Time::days(30).0);
                let length = length.ok_or("Wait how long? Try 10m, 2h or 1d, up to 30d.")?;
                game.bide(player).map_err(|error| format!("You can't: {error}."))?;
                return passing(game, length);
            }
            _ if game.world().status(player) != Some(Status::Active) => {
                return Err("You are in no state to do that.".into());
            }
            _ => self.fights.retain(|fight| fight.player != player),
        }
        match command {
            "go" => {
                let place = find.destination(rest)?;
                let verb = walking_verb(game).unwrap_or_default().to_owned();
                begin(game, player, &verb, &[place.into()])
            }
            "attack" | "kill" => {
                let (foe, verb) =
                    (find.nearby(rest)?, game.verb_for(command).unwrap_or_default().to_owned());
                if game.world().safeguards(foe).is_ok_and(|safeguards| safeguards.never_a_target) {
                    return Err("Something stays your hand.".into());
                }
                let reply = begin(game, player, &verb, &[foe.into()])?;
                self.fights.push(Fight { player, verb, foe, to_the_death: command == "kill" });
                Ok(reply)
            }
            "say" | "emote" | "ask" | "tell" | "buy" | "accept" | "refuse" | "report"
            | "abandon" => self.talk(game, player, command, rest),
            other => self.pack_command(game, player, other, rest),
        }
    }

    /// Any verb or plain speech of the pack, with whoever and whatever the rest of the line names.
    fn pack_command(
        &mut self,
        game: &mut Game,
        player: CharacterId,
        command: &str,
        rest: &str,
    ) -> Understood {
        let (pack, find) = (game.world().pack().clone(), Finder { game, player });
        let program = pack.program();
        if let Some(verb) = game.verb_for(command).and_then(|verb| program.verbs.find(verb)) {
            let argument = |(_, ty): &(String, Type)| match ty {
                Type::Character => find.nearby(rest).map(Value::from),
                Type::Item => find.in_sight(rest).map(Value::from),
                Type::Place => find.destination(rest).map(Value::from),
                Type::Number => match rest
                    .split_whitespace()
                    .find_map(|word| word.parse::<f32>().ok())
                {
                    Some(n) if !(0.0..=1e6).contains(&n) => Err("That is not an amount.".into()),
                    n => Ok(n.unwrap_or(1.0).into()),
                },
                _ => Err("That is not something that a player can do.".into()),
            };
            let arguments = program.verbs[verb]
                .parameters
                .iter()
                .map(argument)
                .collect::<Understood<Vec<_>>>()?;
            return begin(game, player, program.verbs.name(verb), &arguments);
        }
        if report::plain_speeches(&pack).any(|speech| fold(speech) == command) {
            let listener = find.nearby(rest)?;
            return speech::speak(game, townsfolk::Event::new(command, player).target(listener));
        }
        let known = COMMANDS.iter().map(|(name, _)| *name).chain(game.verb_commands());
        Err(closest(command, known)
            .map_or("I don't know that command. Try `help`.".into(), |near| {
                format!("Did you mean `{near}`?")
            }))
    }
}

fn begin(game: &mut Game, player: CharacterId, verb: &str, arguments: &[Value<'_>]) -> Understood {
    let leaves = game
        .world()
        .pack()
        .program()
        .verbs
        .find(verb)
        .is_some_and(|n| game.world().pack().program().verbs[n].leaves);
    if leaves && game.world().fact(player, "captive") == Ok(Value::Flag(true)) {
        return Err("You are locked up. `wait` serves your sentence.".into());
    }
    game.perform(player, verb, arguments).map_err(|error| format!("You can't: {error}."))?;
    Ok(Reply { busy: true, ..Reply::default() })
}
