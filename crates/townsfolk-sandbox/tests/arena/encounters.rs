//! Encounter files.

use townsfolk::Pack;
use townsfolk_sandbox::arena::{Arena, Encounter, Fight};
use townsfolk_sandbox::d20::{Action, Side};

use crate::stage::{ARENA, encounter, mustered, turns};

#[test]
fn the_built_in_packs_have_no_warnings() {
    for name in ["arena", "fleet"] {
        assert_eq!(Pack::builtin(name).unwrap().warnings(), []);
    }
}

#[test]
fn a_mistake_is_shown_at_its_line_with_a_way_to_mend_it() {
    for (hero, why) in [
        ("class = \"figther\"", "did you mean `fighter`?"),
        ("class = \"monk\"\nhitpoints = 3", "did you mean `hit_points`?"),
        ("class = \"monk\"\nlevel = 0", "from 1 to 40"),
        ("class = \"monk\"\nweapon = \"d\"", "such as \"1d8\""),
        ("class = \"monk\"\nalignment = \"nice\"", "lawful_good"),
        ("class = \"monk\"\nat = [1]", "such as [4, -2]"),
        ("class = { monk = 2 }\nlevel = 2", "gives the levels already"),
        ("class = {}", "at least one class"),
        ("level = 2", "`class` is missing"),
        ("class = \"monk\"\ncount = 128", "more than 128 fighters"),
    ] {
        let text = format!("[[enemy]]\nclass = \"monk\"\n[[hero]]\n{hero}");
        let mistakes = ARENA.parse_encounter(&text).unwrap_err();
        assert!(mistakes.to_string().contains(why) && mistakes[0].line > 0, "{mistakes}");
    }
    assert!(ARENA.parse_encounter("").unwrap_err().to_string().contains("at least one [[hero]]"));
}

#[test]
fn case_and_line_ends_do_not_matter() {
    let retyped =
        Encounter::PAPER.replace('\n', "\r\n").replace("class = \"wizard\"", "Class = 'WIZARD'");
    assert_eq!(encounter(&format!("\u{feff}{retyped}")), encounter(Encounter::PAPER));
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw() {
    let staged = encounter(
        r#"rounds = 7
           hero = [{ class = "fighter", hit_points = 100000 }]
           enemy = [{ class = "fighter", hit_points = 100000 }]"#,
    );
    let mut fight = mustered(&staged, "leader", 0);
    assert_eq!(turns(&mut fight).len(), 14);
    assert_eq!((fight.ending().winner, fight.ending().rounds), (None, 7));
}

#[test]
fn fifty_against_fifty_is_fought_to_the_end_under_every_policy() {
    let staged = encounter(
        r#"hero = [{ class = "fighter", count = 50, level = 3 }]
           enemy = [{ class = "commoner", count = 50 }]"#,
    );
    for policy in ["default", "roles", "solo", "leader"] {
        let mut fight = mustered(&staged, policy, 0);
        let turns = turns(&mut fight);
        let first = turns.iter().find(|(who, _)| *who == 0).unwrap();
        assert!(policy == "leader" || matches!(first.1, Action::Strike(_) | Action::Shoot(_)));
        assert_eq!(fight.ending().winner, Some(Side::Heroes), "{policy}");
    }
}

#[test]
fn a_pack_can_add_a_policy_and_a_refused_action_falls_through() {
    let pack = r#"
        pack.builds_on = ["arena"]
        archetype.thirsty = { like = "default", goals = ["swig"] }
        goal.swig = { priority = 50, when = "my_turn", do = "quaff()" }
    "#;
    let arena = Arena::new(&Pack::parse(pack).unwrap()).unwrap();
    let staged =
        "hero = [{ class = \"monk\", level = 9, potions = 2 }]\nenemy = [{ class = \"commoner\" }]";
    let staged = arena.parse_encounter(staged).unwrap();
    let policies = ["thirsty", "default"].map(|name| arena.policy(name).unwrap());
    let mut fight = Fight::new(&arena, &staged, policies, 0).unwrap().narrated();
    assert_eq!(fight.play().unwrap().deaths, 0);
    assert_eq!(fight.story.iter().filter(|line| line.contains("drinks a potion")).count(), 2);
    assert_eq!(fight.story.last().unwrap(), "  commoner falls.");
}
