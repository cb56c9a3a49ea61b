//! Saves and recordings through the command, each step in a new process.

use std::fs::{File, read, read_dir, write};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

const TOWNSFOLK: &str = env!("CARGO_BIN_EXE_townsfolk");

/// What it printed; or, if it failed, its complaint.
fn outcome(command: &mut Command, folder: &Path, arguments: &str) -> Result<String, String> {
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!error.contains("panicked") && !error.contains("memory allocation"), "{error}");
    if output.status.success() { Ok(out) } else { Err(error) }
}

fn townsfolk(folder: &Path, arguments: &str) -> Result<String, String> {
    outcome(&mut Command::new(TOWNSFOLK), folder, arguments)
}

/// The same, after a line of shell that sets its limits.
#[cfg(target_os = "linux")]
fn limited(limits: &str, folder: &Path, arguments: &str) -> Result<String, String> {
    let script = format!("{limits}; exec \"$0\" \"$@\"");
    outcome(Command::new("sh").args(["-c", &script, TOWNSFOLK]), folder, arguments)
}

#[test]
fn a_run_that_is_saved_and_loaded_in_a_new_process_has_the_same_future() {
    let folder = tempdir().unwrap();
    let run =
        |arguments: &str| townsfolk(folder.path(), &format!("run --json {arguments}")).unwrap();
    let (whole, first) = (run("--seed 3 --days 8"), run("--seed 3 --days 5 --save a.save"));
    let (first, _summary) = first.trim_end().rsplit_once('\n').unwrap();
    let under_way = first.matches("\"accepted\"").count();
    assert!(under_way > first.matches("\"completed\"").count(), "no errand was in hand");
    assert_eq!(format!("{first}\n{}", run("--load a.save --days 3")), whole);
}

#[test]
fn a_recording_replays_to_the_same_hash_and_can_be_asked_why() {
    let folder = tempdir().unwrap();
    let call = |arguments| townsfolk(folder.path(), arguments);
    call("run --quiet --npcs 8 --days 1 --save a.save").unwrap();
    let ran = call("run --quiet --load a.save --days 1 --record bug.rec --save b.save").unwrap();
    let hash = ran.rsplit(' ').next().unwrap();
    assert!(call("replay bug.rec --save c.save").unwrap().ends_with(hash));
    assert_eq!(call("why c.save Bram").unwrap(), call("why b.save bram").unwrap());
    assert!(call("why b.save bram hester").unwrap().contains("sister"));
    assert!(call("why b.save brom").unwrap_err().contains("did you mean Bram?"));
    assert!(call("run --load bug.rec").unwrap_err().contains("a recording, not a save"));
}

#[test]
fn a_damaged_save_is_refused_with_the_cause_and_nothing_is_written() {
    let folder = tempdir().unwrap();
    townsfolk(folder.path(), "run --quiet --npcs 4 --days 0 --save a.save").unwrap();
    let save = read(folder.path().join("a.save")).unwrap();
    let with = |at: usize| [&save[..at], &[save[at] + 1], &save[at + 1..]].concat();
    for (bytes, cause) in [
        (save[..500].to_vec(), "cut short"),
        (with(40), "checksum"),
        (with(8), "newer townsfolk"),
        (Vec::new(), "not a townsfolk save"),
    ] {
        write(folder.path().join("bad.save"), bytes).unwrap();
        let refusal = townsfolk(folder.path(), "run --load bad.save --save a.save").unwrap_err();
        assert!(refusal.contains("bad.save") && refusal.contains(cause), "{refusal}");
    }
    assert!(read(folder.path().join("a.save")).unwrap() == save);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_crash_while_saving_leaves_the_old_save_whole() {
    let folder = tempdir().unwrap();
    townsfolk(folder.path(), "run --quiet --npcs 4 --days 0 --save a.save").unwrap();
    let (path, again) =
        (folder.path().join("a.save"), "run --quiet --load a.save --days 1 --save a.save");
    let old = read(&path).unwrap();
    // A limit on the size of files makes writing fail part-way; unless its signal is ignored, it
    // kills the process there.
    let refusal = limited("trap '' XFSZ; ulimit -f 8", folder.path(), again).unwrap_err();
    assert!(refusal.contains("cannot write a.save"), "{refusal}");
    assert_eq!(read_dir(folder.path()).unwrap().count(), 1, "a part was left behind");
    limited("ulimit -c 0; ulimit -f 8", folder.path(), again).unwrap_err();
    assert!(read(&path).unwrap() == old);
    townsfolk(folder.path(), again).unwrap();
    assert!(read(&path).unwrap() != old);
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_within_256_mib_and_a_few_seconds() {
    let folder = tempdir().unwrap();
    let file = |name| folder.path().join(name);
    for (name, length) in [("huge.toml", 1 << 30), ("huge.save", 5 << 30), ("film.save", 3 << 30)] {
        File::create(file(name)).unwrap().set_len(length).unwrap();
    }
    let doubling = (1..40).map(|n| format!("routine.r{n}.do = ['r{0}()', 'r{0}()']\n", n - 1));
    let doubling: String = doubling.collect();
    write(
        file("doubling.toml"),
        format!("routine.r0.do = 'work()'\ngoal.g.do = 'r39()'\n{doubling}"),
    )
    .unwrap();
    write(
        file("deep.toml"),
        format!("goal.g = {{ do = 'work()', when = '{}' }}", "(".repeat(1 << 20)),
    )
    .unwrap();
    write(file("deep.lap"), "(".repeat(1 << 20)).unwrap();
    for (arguments, cause) in [
        ("check huge.toml", "larger than 64 MiB"),
        ("check doubling.toml", "steps"),
        ("check deep.toml", "deep"),
        ("check deep.lap", "deep"),
        ("run --load huge.save", "at most 4 GiB"),
        ("why film.save bram", "not a townsfolk save"),
        ("run --npcs 1000000000", "at most 2,000,000"),
    ] {
        let refusal =
            limited("ulimit -v 262144; ulimit -t 10", folder.path(), arguments).unwrap_err();
        assert!(refusal.contains(cause), "{arguments}: {refusal:.300}");
    }
}

#[test]
fn play_saves_loads_and_picks_up_edits_but_not_broken_ones() {
    let folder = tempdir().unwrap();
    townsfolk(folder.path(), "new hamlet").unwrap();
    let mut command = Command::new(TOWNSFOLK);
    command
        .args(["play", "hamlet"])
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut typed, mut shown) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    // Saving says when all that came before it has been done.
    let mut turn = |line: &str| {
        writeln!(typed, "{line}\nsave hamlet/mark.save").unwrap();
        shown
            .by_ref()
            .map(Result::unwrap)
            .take_while(|line| line != "Saved.")
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(!turn("look").contains("reloaded"));
    let edit = folder.path().join("hamlet/edit.toml");
    write(&edit, "place.green.name = ").unwrap();
    let broken = turn("look");
    assert!(
        broken.contains("The pack as it was goes on.") && !broken.contains("reloaded"),
        "{broken}"
    );
    write(&edit, "fact.whimsy.default = 3").unwrap();
    assert!(turn("look").contains("The pack has been reloaded; intentions kept"));
    assert!(turn("load nothing.save").contains("cannot read nothing.save"));
    assert!(turn("load hamlet/mark.save").to_lowercase().contains("the green"));
    drop(typed);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_file_that_is_not_a_save_is_never_written_over() {
    let folder = tempdir().unwrap();
    write(folder.path().join("pack.toml"), "[pack]").unwrap();
    let refusal = townsfolk(folder.path(), "run --days 1 --save pack.toml").unwrap_err();
    assert!(refusal.contains("is not a save or a recording"), "{refusal}");
    assert_eq!(read(folder.path().join("pack.toml")).unwrap(), b"[pack]");
}

#[test]
fn a_pack_bundle_is_never_written_over() {
    let (folder, bundle) =
        (tempdir().unwrap(), townsfolk::Pack::builtin("village").unwrap().to_bytes());
    write(folder.path().join("village.bundle"), &bundle).unwrap();
    let refusal = townsfolk(folder.path(), "run --days 1 --save village.bundle").unwrap_err();
    assert!(refusal.contains("is not a save or a recording"), "{refusal}");
    assert!(read(folder.path().join("village.bundle")).unwrap() == bundle);
}
