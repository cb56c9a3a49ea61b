//! A player in the village, by typed commands.

use townsfolk::{CharacterId, Pack, QuestState};
use townsfolk_sandbox::play::Session;
use townsfolk_sandbox::{Game, Setup};

use crate::run::VILLAGE;

struct Table {
    game: Game,
    session: Session,
}

impl Table {
    fn new(seed: u64) -> Self {
        let mut game = Game::new(&VILLAGE, &Setup { seed, ..Setup::default() }).unwrap();
        game.run_until(game.history()).unwrap();
        Self::of(game)
    }

    fn of(mut game: Game) -> Self {
        game.watch(true);
        Self { session: Session::new(&game), game }
    }

    fn join(&mut self, name: &str) -> CharacterId {
        self.session.join(&mut self.game, name).unwrap()
    }

    fn play(&mut self, player: CharacterId, line: &str) -> String {
        let mut heard = Vec::new();
        let reply = self.session.play(&mut self.game, player, line, |session, game, notice| {
            heard.extend(session.describe(game, player, &notice))
        });
        [reply.unwrap().lines, heard].concat().join("\n")
    }
}

#[test]
fn a_newcomer_is_offered_a_quest_with_a_real_cause_on_arrival() {
    for seed in 201..213 {
        let mut table = Table::new(seed);
        let you = table.join("Robin");
        assert!(table.play(you, "wait 2m").contains("(accept or refuse?)"), "seed {seed}");
        let quest = table.game.world().quests_of(you).unwrap().next().unwrap();
        assert!(
            quest.state == QuestState::Offered && quest.reason.event.is_some(),
            "seed {seed}: {quest:?}"
        );
        table.play(you, "accept");
        assert!(table.play(you, "journal").contains("Next: "));
    }
}

#[test]
fn players_come_and_go_and_are_remembered() {
    let mut table = Table::new(1);
    let (robin, kit) = (table.join("Robin"), table.join("Kit"));
    assert!(table.play(kit, "look").contains("Robin"));
    table.play(robin, "insult Hester");
    assert!(table.play(kit, "recall").contains("Robin insulted Hester"));
    table.session.leave(&mut table.game, robin).unwrap();
    assert!(!table.play(kit, "look").contains("Robin"));
    assert_eq!(table.join("robin"), robin);
    assert!(table.play(kit, "why hester robin").contains("insult by Robin to Hester"));
    assert!(table.session.join(&mut table.game, "Hester").is_err());
}

#[test]
fn a_player_can_lie_and_knows_it() {
    let mut table = Table::new(1);
    let you = table.join("Robin");
    assert!(
        table.play(you, "tell Hester that Anselm attacked Nessa").contains("Anselm attacked Nessa")
    );
    assert!(table.play(you, "why hester anselm").contains("heard from Robin"));
    assert!(table.play(you, "recall").contains("(or so you say)"));
}

#[test]
fn no_command_however_garbled_ends_the_game() {
    let mut table = Table::new(1);
    let you = table.join("Zoë");
    let verbs = townsfolk_sandbox::play::COMMANDS.map(|(name, _)| name);
    for verb in verbs
        .into_iter()
        .filter(|verb| !["wait", "kill"].contains(verb))
        .chain(["pay", "İ", "seize"])
    {
        for rest in [
            "",
            "me",
            "THAT",
            "about",
            "é about ß who",
            "bram that",
            "bram -5",
            "from to",
            &"x".repeat(2000),
        ] {
            table.play(you, &format!("{verb} {rest}"));
        }
    }
    table.game.world().check_invariants().unwrap();
    assert_eq!(table.play(you, "stael ring"), "Did you mean `steal`?");
}

#[test]
fn words_are_not_taken_for_their_opposite_or_said_to_the_wrong_person() {
    let mut table = Table::new(1);
    let you = table.join("Robin");
    for claim in ["Anselm didn't attack Nessa", "Anselm was attacked by Nessa"] {
        assert!(table.play(you, &format!("tell Hester that {claim}")).starts_with("Say plainly"));
    }
    let kit = table.join("Kit");
    table.session.leave(&mut table.game, kit).unwrap();
    let world = table.game.world();
    let elsewhere = |&who: &CharacterId| world.place_of(who).ok() != world.place_of(you).ok();
    let absent = world
        .characters()
        .find(elsewhere)
        .map_or("Kit".into(), |who| world.name_of(who).to_string());
    assert!(table.play(you, &format!("say {absent} hello")).contains("is not here"));
}

#[test]
fn a_mistyped_name_is_never_taken_for_somebody_else() {
    let mut table = Table::new(1);
    let you = table.join("Robin");
    assert_eq!(table.play(you, "say Hestre hello"), "Do you mean Hester?");
    assert!(table.play(you, "say hello Zzz").starts_with("Whom?"));
    assert!(table.play(you, "say good morning").contains("says to you"));

    let pack = Pack::parse("place.lane = {}\ncast.ann = {}").unwrap();
    let mut table = Table::of(Game::new(&pack, &Setup::default()).unwrap());
    let you = table.join("Robin");
    assert!(table.play(you, "attack Zzz").starts_with("Whom?"));
    assert!(table.play(you, "pay 5").contains("You paid ann 5 coins"));
}

#[test]
fn the_pack_decides_which_commands_there_are_and_which_facts_are_shown() {
    let toml = r#"pack.builds_on = []
        fact = { fuel = 3, secret = 1, lit = { of = "place", default = true } }
        place.deck = {}
        verb = { refuel.effects = "set(fuel, 9)", cheat = {} }
        host.sandbox.commands = { fill = "refuel", cheat = false }"#;
    let text = "fact-fuel = Fuel\nfact-lit = The lamps are on.";
    let pack = Pack::from_files([("pack.toml", toml), ("text/en.ftl", text)]).unwrap();
    let mut table = Table::of(Game::new(&pack, &Setup::default()).unwrap());
    let you = table.join("Robin");
    let help = table.play(you, "help");
    assert!(help.contains("too: refuel, fill.") && !help.contains("steal"), "{help}");
    assert!(table.play(you, "cheat").starts_with("I don't know"));
    assert!(table.play(you, "say hello").contains("no speech `conversation`"));
    assert!(table.play(you, "look").contains("The lamps are on."));
    table.play(you, "fill");
    assert_eq!(table.play(you, "inventory"), "You carry nothing.\nFuel: 9.");
}
