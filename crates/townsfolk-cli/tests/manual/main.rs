//! The manual is true: its blocks run, and its links lead somewhere.
//!
//! A block's fence says how it is checked. Each page has a scratch folder of its own.
//!
//! | Fence | Check |
//! |---|---|
//! | `toml`, `ftl` | It compiles, as a pack by itself. |
//! | `LANGUAGE from=PATH` | It is an excerpt of that example, test or shipped pack, apart from indentation. |
//! | `LANGUAGE file=PATH`, `add=PATH` | It is written to, or added to, that scratch file. Unless a later command names the file or its folder, `townsfolk check` must accept it. |
//! | `sh` | Each `townsfolk` command succeeds. Any other must be one that `.ci` runs. |
//! | `console` | The same, after `$ `. Any output that is shown must match. `play` is fed the lines that start with `> `, and a command must fail if it is shown with an error. |
//!
//! A line of `...` stands for any lines. Any other block fails, unless it is in `excused.rs`.
//!
//! `UPDATE_DOCS=1` rewrites the outputs and excerpts that have changed, and `PAGE=tutorial` runs
//! the blocks of that page alone.

mod blocks;
mod excerpt;
mod excused;
mod links;
mod page;
mod shell;

use page::Page;

fn none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n\nSee {} for the rules.", faults.join("\n\n"), file!());
}

#[test]
fn every_block_runs_or_is_an_excerpt_of_something_that_does() {
    let update = std::env::var_os("UPDATE_DOCS").is_some();
    let only = std::env::var("PAGE").unwrap_or_default();
    let pages = Page::manual();
    let faults: Vec<String> = std::thread::scope(|scope| {
        let chosen = pages.iter().filter(|page| page.name.contains(&only));
        let runs: Vec<_> =
            chosen.map(|page| scope.spawn(move || blocks::check(page, update))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    none(&faults);
}

#[test]
fn every_link_path_and_option_that_is_named_exists() {
    let mut pages = Page::manual();
    pages.push(Page::read("ARCHITECTURE.md"));
    none(&pages.iter().flat_map(links::check).collect::<Vec<_>>());
}

#[test]
fn every_page_is_linked_from_another() {
    let pages = Page::manual();
    let linked = |name: &str| {
        let file = page::root().join(name).canonicalize().unwrap();
        let others = pages.iter().filter(|other| other.name != name);
        others.flat_map(|other| &other.links).any(|link| link.file.as_ref() == Some(&file))
    };
    let lost = pages.iter().filter(|page| page.name != "README.md" && !linked(&page.name));
    none(&lost.map(|page| format!("nothing links to {}", page.name)).collect::<Vec<_>>());
}

#[test]
fn every_excuse_is_still_needed() {
    let unused = excused::ALL.iter().filter(|(page, start, _)| {
        !Page::read(page).blocks.iter().any(|block| block.text.contains(start))
    });
    none(&unused.map(|excuse| format!("nothing needs {excuse:?}")).collect::<Vec<_>>());
}

#[test]
fn each_kind_of_untruth_is_caught() {
    for (text, fault) in [
        ("```python\nprint(1)\n```", "nothing checks"),
        ("```toml\n[goal.nap]\nprority = 1\n```", "priority"),
        ("```toml file=mine/pack.toml\n[goal.nap]\nprority = 1\n```", "priority"),
        ("```toml from=packs/thief/pack.toml\n[goal.nap]\n```", "is not in"),
        ("```toml from=Cargo.toml\n[workspace]\n```", "not an example"),
        ("```sh\ntownsfolk check nowhere\n```", "failed"),
        ("```sh\ncargo publish\n```", "does not run"),
        ("```console\n$ townsfolk --version\ntownsfolk 0\n```", "prints"),
        ("```console\n$ townsfolk --version\nerror: no\n```", "succeeded"),
        ("[a](nowhere.md)", "does not exist"),
        ("[a](cli.md#nowhere)", "no such heading"),
        ("[`no_such_test`](../packs/lib.rs)", "is not in"),
        ("`packs/nowhere`", "does not exist"),
        ("`townsfolk run --nowhere`", "no such option"),
    ] {
        let page = Page::parse("docs/untrue.md", text.into());
        let faults = [blocks::check(&page, false), links::check(&page)].concat();
        assert!(faults.len() == 1 && faults[0].contains(fault), "{text}\n{faults:?}");
    }
}
