//! Files as people save and type them give the same program as clean ones, or a message that
//! names the cause.

use townsfolk_pack::{Mistakes, Program, Sources};

use crate::{compile, refusal, when};

const PACK: &str = "pack.builds_on = []\ncast.zoe.name = \"Zoë\"\n";

fn from_files<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Result<Program, Mistakes> {
    townsfolk_pack::compile(Sources::from_files(files.iter().map(|(name, bytes)| (name, bytes)))?)
}

#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T, Mistakes>, expected: &str) {
    let mistakes = result.unwrap_err().to_string();
    assert!(mistakes.contains(expected), "{mistakes}");
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn marks_and_line_ends_make_no_difference() {
    let windows = format!("\u{feff}{}", PACK.replace('\n', "\r\n"));
    for bytes in [utf16(&windows), windows.into_bytes(), PACK.replace('\n', "\r").into_bytes()] {
        assert_eq!(from_files(&[("PACK.TOML", bytes)]).unwrap().sources.file(0).text, PACK);
    }
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let windows_1252 = PACK.chars().map(|c| c as u8).collect();
    says(from_files::<Vec<u8>>(&[("pack.toml", windows_1252)]), "line 2 is not UTF-8");
    says(from_files(&[("pack.toml", utf16("a = 1"))]), "line 1 is not UTF-8");
}

#[test]
fn an_ending_that_an_editor_added_is_named() {
    says(from_files(&[("pack.toml", PACK), ("text/en.ftl.TXT", "")]), "added `.TXT`");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml.txt"), PACK).unwrap();
    for path in [folder.path(), &folder.path().join("pack.toml.txt")] {
        says(Sources::load(path), "save it as plain text, as pack.toml");
    }
}

#[test]
fn editors_settings_and_archivers_litter_are_no_part_of_a_pack() {
    let litter = [".taplo.toml", "__MACOSX/._pack.toml", "text/._en.ftl", "notes.txt"];
    let files: Vec<_> =
        litter.map(|name| (name, "\0 =")).into_iter().chain([("pack.toml", PACK)]).collect();
    assert_eq!(from_files(&files).unwrap().sources.files().count(), 1);
}

#[test]
fn a_capital_in_a_files_name_does_not_reorder_its_declarations() {
    let files = [
        ("pack.toml", "pack.builds_on = []"),
        ("B.toml", "place.b = {}"),
        ("a.toml", "place.a = {}"),
    ];
    assert!(from_files(&files).unwrap().places.names().eq(["a", "b"]));
}

#[test]
fn an_expression_from_a_word_processor_means_the_same() {
    let meaning =
        |text| format!("{:?}", compile(&when(text)).unwrap().rules[0].guard.when.0[0].expr);
    assert_eq!(
        meaning("Health\u{a0}– 2 × 3 ≥ −5 OR\u{200b} mood ≠ ‘Calm’ or mood == „cross“"),
        meaning("health - 2 * 3 >= -5 or mood != 'calm' or mood == 'cross'")
    );
}

#[test]
fn so_do_names_and_durations() {
    let text = "place.\"o'neil-inn\" = {}\ncast.a.at = \"\u{200b}Ｏ’Neil–Inn\u{a0}\"\nverb.v.timeout = \"1h\u{a0}30\u{202f}M\"";
    let program = compile(text).unwrap();
    assert_eq!(program.cast[0].at, Some(0));
    assert_eq!(program.verbs[program.verbs.find("v").unwrap()].timeout, 5_400_000);
}

#[test]
fn what_toml_cannot_read_is_explained() {
    for (text, expected) in [
        ("fact.x = “a”", "curly quotes"),
        ("fact.x\u{a0}= 1", "no-break space"),
        ("\u{200b}fact.x = 1", "invisible character, U+200B"),
        ("fact.x = –5", "long dash"),
        ("fact.x = True", "in small letters"),
        ("fact.x = 0,5", "no commas"),
        ("```toml", "pasted example"),
        ("{\\rtf1\\ansi", "rich text"),
        ("pack.about = \"C:\\packs\"", "in a path, `/`"),
        ("fact.health = 1", "also set at pack.toml:2"),
    ] {
        let mistakes = refusal(text).to_string();
        assert!(mistakes.contains(expected), "{mistakes}");
    }
}

#[test]
fn text_that_fluent_would_refuse_or_render_wrongly_is_a_mistake() {
    let choice = |by, key| format!("a = {{ ${by} ->\n [{key}] x\n *[other] y\n}}");
    for (text, expected) in [
        ("a = x\n\t.alt1 = y", "takes a tab as text"),
        ("#note\na = x", "a space after its `#`"),
        ("#\u{a0}note\na = x", "no-break space"),
        ("grüß = x", "only the letters A to Z"),
        ("a = x\ny z", "indent text that runs on"),
        ("a = { $actor ->\n [x] y\n}", "as in `*[other]`"),
        ("who = x\na = { Who }", "did you mean `who`?"),
        ("a = { $Actor }", "did you mean `actor`?"),
        ("a = { -brand }", "unknown line `-brand`"),
        ("-t = { $actor }\na = { -t }", "is not given its `$actor`"),
        ("b = x\n .plural = y\na = { b.plurals }", "did you mean `plural`?"),
        ("b =\n .plural = y\na = { b }", "no text of its own"),
        ("a = { b }\nb = { c }\nc = { a }", "quoting itself"),
        ("a = { DATETIME($days) }", "unknown function `DATETIME`"),
        ("a = x\n .Alt1 = y", "write `alt1`"),
        ("a = x\n .gender = Female", "write `female`"),
        (&choice("actor_gender", "Male"), "write `male`"),
        (&choice("actor_is", "me"), "unknown choice `me`"),
        (&choice("amount", "One"), "did you mean `one`?"),
    ] {
        says(from_files(&[("pack.toml", PACK), ("text/en.ftl", text)]), expected);
    }
    let sound =
        "-t = { $n }\na = { -t(n: 1) } { NUMBER($amount) }\n .alt1 = { a } { b }\nb = { a }";
    from_files(&[("pack.toml", PACK), ("text/en.ftl", sound)]).unwrap();
}
