//! A pack may be a stranger's. It reads nothing but its own folder and the packs that it names.

use std::fs::{create_dir, write};
use std::path::Path;

use townsfolk::Pack;

/// Loads a mod that sits beside a private file and a real pack, and gives the refusal.
fn load_mod(builds_on: &str, furnish: impl FnOnce(&Path)) -> Result<Pack, String> {
    let home = tempfile::tempdir().unwrap();
    let [folder, base] = ["mod", "base"].map(|name| home.path().join(name));
    [&folder, &base].into_iter().for_each(|folder| create_dir(folder).unwrap());
    write(home.path().join("private.toml"), "diary = 'hunter2'").unwrap();
    write(base.join("pack.toml"), "pack.builds_on = []\nverb.wave = {}").unwrap();
    write(folder.join("pack.toml"), format!("pack.builds_on = [{builds_on}]")).unwrap();
    furnish(&folder);
    let loaded = Pack::load(folder).map_err(|mistakes| mistakes.to_string());
    let shown = loaded
        .as_ref()
        .map_or_else(Clone::clone, |pack| String::from_utf8_lossy(&pack.to_bytes()).into());
    assert!(!shown.contains("hunter2"), "{shown}");
    loaded
}

#[test]
fn a_pack_reaches_the_packs_that_it_names_and_no_other_file() {
    assert_eq!(load_mod("'../base'", |_| ()).unwrap().verbs().collect::<Vec<_>>(), ["wave"]);
    assert!(load_mod("'../private.toml'", |_| ()).unwrap_err().contains("is not a pack"));
    assert!(load_mod("'..'", |_| ()).unwrap_err().contains("has no pack.toml"));
    assert!(load_mod("'.'", |_| ()).unwrap_err().contains("builds on itself"));
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere() {
    let link = |name: &'static str, to: &'static str| {
        move |folder: &Path| std::os::unix::fs::symlink(to, folder.join(name)).unwrap()
    };
    for (builds_on, name, to, refusal) in [
        ("", "more.toml", "../private.toml", "is a link"),
        ("", "en.ftl", "../private.toml", "is a link"),
        ("", "up", "..", "is a link"),
        ("'plan.lap'", "plan.lap", "../private.toml", "is not a pack"),
        ("'.more.toml'", ".more.toml", "../private.toml", "is not a pack"),
    ] {
        assert!(load_mod(builds_on, link(name, to)).unwrap_err().contains(refusal), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_waited_for() {
    let pipe = |folder: &Path| {
        let made = std::process::Command::new("mkfifo").arg(folder.join("pipe.lap")).status();
        assert!(made.unwrap().success());
    };
    assert!(load_mod("'pipe.lap'", pipe).unwrap_err().contains("not an ordinary file"));
}

#[test]
fn files_held_in_memory_are_counted_too() {
    let files = (0..=townsfolk_pack::limit::PACK_FILES).map(|n| (format!("{n}.toml"), ""));
    assert!(Pack::from_files(files).unwrap_err().to_string().contains("more than 10000 files"));
}
