//! Whatever the text, the compiler answers with a program or with mistakes, and never panics.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use townsfolk_pack::Sources;

use crate::{compile, when};

pub fn config() -> ProptestConfig {
    let cases = std::env::var("TOWNSFOLK_SEEDS").map_or(1_500, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

const WORDS: &str = "health afraid mood me nothing true 1 2.5 5s 0 'calm' '' ` `x` ' “ é ́ İ 😀 x x nearby \
    memories carried_by any best sum min clamp chance the within hour fight rest wait set check feel \
    observe invent pursue actor kind and or not if then else in where by ( ( ) ) [ ] , . : = == < + - * % \\";

fn expression() -> impl Strategy<Value = String> {
    let word = || select(Vec::from_iter(WORDS.split(' '))).prop_map(String::from);
    word().prop_recursive(4, 24, 3, move |inner| {
        let shapes = select(
            &[
                "A(B)",
                "A(B, C)",
                "A B C",
                "A.B",
                "(A)",
                "A = B",
                "A(x in B where C)",
                "A in [B, C]",
                "if A then B else C",
                "AB",
            ][..],
        );
        (shapes, word(), inner.clone(), inner)
            .prop_map(|(shape, a, b, c)| shape.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

const PLAN: &str = r#"( ( documentation "a" "b" "c" ) ( AP bake ( seconds 1 ) ( knead ( heat 180 >= ) serve ) )
    ( C serve nil ( goal ( ( queue 0 ) ) ) ( elements ( ( sell ( trigger ( ( loaf 'rye ) ) ) bake 2 "n" ) ) ( ( wait sit ) ) ) )
    ( RDC day ( goal ( closed ) ) ( drives ( ( work ( trigger ( ( queue ) ) ) serve ( hz 2 ) ) ) ( ( rest sit ) ) ) ) )"#;
const PLAN_WORDS: &str = "( ) () nil C AP DC goal trigger elements True 0 -1 1e40 1e-9 .5 4294967296 NaN \
    < = ' \" ; # é İ \u{feff} \u{2028} \r \0 bake serve Serve sit queue day agent and me if hour check \
    pursue repeat remove name was do option a.b a-b a_b (unlisted) vars $x none - _ 5s";

const PACK: &str = r#"routine . nap = { takes = [ "who: character" ] , until = "afraid" , do = [ "fight(who)" ] } ¶
    [[ goal . g . strategy ]] ¶ name = "a" ¶ on = "attack" ¶ every = "5s" ¶ with = "x in nearby" ¶
    option = [ { tries = 2 , do = "nap(x)" } , { do = [ { try = "wait(1s)" } ] } ] ¶
    [ archetype . a ] ¶ goals = [ "g" ] ¶"#;
const PACK_WORDS: &str = "[ ] [[ ]] { } , . = \" ' ''' \"\" [] {} 1 -1 1e999 nan 0x1 true 1979-05-27 \"\\u00e9\" \
    \"é\\n\" é ¶ \r # do option remove name was takes fact pack verb";

/// A good text with a few of its words replaced, dropped or added.
fn mutant(text: &'static str, words: &'static str) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4, select(Vec::from_iter(words.split(' '))));
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut words = Vec::from_iter(text.split_whitespace());
        for (at, how, word) in edits {
            let at = at.index(words.len());
            match how {
                0 => drop(words.remove(at)),
                1 => words.insert(at, word),
                _ => words[at] = word,
            }
        }
        words.join(" ").replace('¶', "\n")
    })
}

/// A plan that the importer accepts must give a pack that is sound TOML.
fn load_plan(text: &str) {
    let Ok(sources) = Sources::from_files([("plan.lap", text)]) else { return };
    sources.imported().unwrap().parse::<toml::Table>().unwrap();
    townsfolk_pack::compile(sources).unwrap().warnings();
}

#[test]
fn the_texts_that_are_mutated_are_good() {
    compile(&PACK.replace('¶', "\n")).unwrap();
    townsfolk_pack::compile(Sources::from_files([("plan.lap", PLAN)]).unwrap()).unwrap();
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_expression_is_compiled_or_refused(text in expression()) {
        let _ = compile(&when(&text)).map(|program| program.warnings().len());
        let _ = compile(&format!("goal.g = {{ on = 'attack', with = {text:?}, do = {text:?} }}"));
    }

    #[test]
    fn any_mangled_pack_is_compiled_or_refused(text in mutant(PACK, PACK_WORDS)) {
        let _ = compile(&text).map(|program| program.warnings().len());
    }

    #[test]
    fn any_mangled_plan_is_refused_or_gives_a_pack_that_compiles(text in mutant(PLAN, PLAN_WORDS)) {
        load_plan(&text);
    }

    #[test]
    fn any_characters_are_compiled_or_refused(text in ".{0,40}") {
        let _ = (compile(&text), compile(&when(&text)), townsfolk_pack::duration(&text));
        load_plan(&text);
    }
}
