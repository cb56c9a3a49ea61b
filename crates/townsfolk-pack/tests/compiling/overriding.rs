//! A pack can change or remove any part of those that it builds on.

use townsfolk_pack::{Mistakes, Program, Sources};

const BASE: &str = r#"pack.builds_on = []
verb = { rest = {}, flee = {}, hide = {} }
fact.health = 100
goal.idle.do = ["rest()", "hide()"]
goal.survive.priority = 50
goal.survive.strategy = [
    { name = "flee", when = "health < 30", do = "flee()" },
    { name = "hide", do = "hide()" },
]"#;

/// Each rule, as its name, priority, condition and steps.
fn rules(text: &str) -> Result<Vec<String>, Mistakes> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.toml");
    std::fs::write(folder.path().join("base.toml"), BASE).unwrap();
    std::fs::write(&path, format!("pack.builds_on = ['base.toml']\n{text}")).unwrap();
    let Program { rules, origins, .. } = townsfolk_pack::compile(Sources::load(&path)?)?;
    let described = rules.iter().filter(|rule| rule.goal.is_some()).map(|rule| {
        let when: String = rule.guard.when.0.iter().map(|c| format!(" if {}", c.text)).collect();
        let steps: String = rule.nodes.clone().map(|node| &*origins[node as usize].text).collect();
        format!("{} {}{when}: {steps}", rule.name, rule.priority)
    });
    Ok(described.collect())
}

#[test]
fn one_key_can_be_changed_and_the_rest_kept() {
    let changes =
        "[goal.survive]\npriority = 9\nstrategy = [{ name = 'Flee', when = 'health < 5' }]";
    assert_eq!(
        rules(changes).unwrap()[1..],
        ["survive.Flee 9 if health < 5: flee()", "survive.hide 9: hide()"]
    );
}

#[test]
fn a_new_strategy_comes_after_the_inherited_ones() {
    let rules = rules("goal.survive.strategy = [{ name = 'nap', do = 'rest()' }]").unwrap();
    assert_eq!(rules[2..], ["survive.hide 50: hide()", "survive.nap 50: rest()"]);
}

#[test]
fn a_body_replaces_the_whole_earlier_body_in_any_form() {
    assert_eq!(rules("goal.idle.do = ['flee()']").unwrap()[0], "idle 0: flee()");
    assert_eq!(rules("goal.idle.option = [{ do = 'flee()' }]").unwrap()[0], "idle 0: flee()");
    assert_eq!(rules("goal.survive.do = 'rest()'").unwrap()[1..], ["survive 50: rest()"]);
}

#[test]
fn remove_deletes_a_declaration_a_strategy_or_a_key() {
    assert_eq!(rules("goal.survive.remove = true").unwrap(), ["idle 0: rest()hide()"]);
    let without_flee = rules("goal.survive.strategy = [{ name = 'flee', remove = true }]");
    assert_eq!(without_flee.unwrap()[1..], ["survive.hide 50: hide()"]);
    let without_when = rules("goal.survive.strategy = [{ name = 'flee', when.remove = true }]");
    assert_eq!(without_when.unwrap()[1], "survive.flee 50: flee()");
}

#[test]
fn removing_what_is_not_there_or_is_still_used_is_a_mistake() {
    for text in
        ["goal.survve.remove = true", "goal.survive.strategy = [{ name = 'x', remove = true }]"]
    {
        assert!(rules(text).unwrap_err().to_string().contains("has that to remove"), "{text}");
    }
    let mistakes = rules("verb.flee.remove = true").unwrap_err();
    assert!(mistakes[0].file.ends_with("base.toml") && mistakes[0].line == 7, "{mistakes}");
}

#[test]
fn two_files_of_one_pack_may_not_set_the_same_key() {
    assert_eq!(crate::refusal("fact.health = 5")[0].message, "`health` is set twice in this pack");
}

#[test]
fn a_bare_value_changes_only_the_default_of_a_fact_and_no_name_is_inherited() {
    let sources = Sources::from_files([("pack.toml", "fact.health = 50")]).unwrap();
    let Program { facts, name, .. } = townsfolk_pack::compile(sources).unwrap();
    let health = &facts[facts.find("health").unwrap()];
    assert_eq!((f32::from_bits(health.default), health.known.word(), &*name), (50.0, "sight", ""));
}
