//! The command as a user meets it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Whether it succeeded, then its standard output and standard error.
fn townsfolk(folder: &Path, arguments: &str, input: &str) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_townsfolk"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let (ok, out, errors) = townsfolk(folder, arguments, "");
    assert!(ok, "{arguments}\n{out}{errors}");
    out
}

#[test]
fn a_new_pack_checks_runs_and_passes_its_test_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "new hamlet");
    assert_eq!(townsfolk(folder.path(), "check hamlet", "").2, "");
    assert!(succeeds(folder.path(), "run hamlet").contains("Otto bragged"));
    assert!(succeeds(folder.path(), "test hamlet").contains("bragging annoys everyone"));
    assert!(townsfolk(folder.path(), "new hamlet", "").2.contains("not empty"));
}

#[test]
fn load_goes_on_under_the_pack_in_the_save() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "new deep --from station");
    succeeds(folder.path(), "run --days 1 --quiet --save village.save");
    let input = "save own.save\nload own.save\nload village.save\ninventory\n";
    let (_, out, _) = townsfolk(folder.path(), "play deep --history 0", input);
    let (own, other) = out.split_once("> load village.save").unwrap();
    assert!(own.contains("The concourse") && !own.contains("the pack in the save"), "{out}");
    assert!(other.contains("the pack in the save") && other.contains("Coins: 20"), "{out}");
}

#[test]
fn check_shows_every_mistake_with_its_place_and_a_suggestion() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("pack.toml"),
        "[goal.nap]\nprority = 3\nwhen = 'helth < 5'\ndo = 'sleep()'",
    )
    .unwrap();
    let (ok, out, errors) = townsfolk(folder.path(), "check .", "");
    assert!(!ok && out.is_empty());
    for part in [
        "pack.toml:2",
        "prority = 3",
        "did you mean `priority`?",
        "pack.toml:3",
        "did you mean `health`?",
    ] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn the_chronicle_tells_of_a_theft_a_grudge_and_a_quest_with_its_reason() {
    let chronicle = succeeds(Path::new("."), "run");
    for part in [
        " stole ",
        " told ",
        "took against",
        "from me. Will you get",
        "agreed.",
        "thanked",
        "of 31 are alive",
    ] {
        assert!(chronicle.contains(part), "{part}");
    }
}

#[test]
fn json_ends_in_a_summary_and_quiet_prints_only_that() {
    let all = succeeds(Path::new("."), "run --days 2 --npcs 40 --json");
    let lines: Vec<serde_json::Value> =
        all.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&lines[0]["type"], &lines[0]["t"]), (&"event".into(), &0.into()));
    assert_eq!(
        (&lines.last().unwrap()["npcs"], &lines.last().unwrap()["t"]),
        (&40.into(), &172_800_000.into())
    );
    assert_eq!(
        succeeds(Path::new("."), "run --days 2 --npcs 40 --json --quiet").trim(),
        all.lines().last().unwrap()
    );
}

#[test]
fn bad_input_exits_non_zero_and_names_the_cause() {
    for (arguments, cause) in [
        ("run nowhere", "nowhere"),
        ("run standard", "no [cast]"),
        ("run --map none.tmx", "none.tmx"),
        ("run --npcs 99999999", "at most"),
        ("run --save no/such/folder/x", "cannot write"),
        ("play --language xx", "no text in `xx`"),
        ("import Cargo.toml", "Cargo.toml"),
    ] {
        let (ok, _, errors) = townsfolk(Path::new("."), arguments, "");
        assert!(
            !ok && errors.contains(cause) && !errors.contains("panicked"),
            "{arguments}: {errors}"
        );
    }
}

#[test]
fn play_reads_from_a_pipe_and_a_name_cannot_command_the_terminal() {
    let (ok, out, _) = townsfolk(
        Path::new("."),
        "play --name Ro\u{1b}[2Jbin",
        "\u{feff}accept\r\nJOURNAL\r\n\r\nsay Agnes hello\r\nwhy Agnes me\r\n",
    );
    assert!(ok && out.contains("Next: ") && out.contains("Agnes on Ro\u{fffd}[2Jbin"), "{out}");
    assert!(!out.contains('\u{1b}'));
}
