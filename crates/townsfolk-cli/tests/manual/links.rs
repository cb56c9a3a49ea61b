//! What a page's prose names: other pages, files, tests, and the command's options.

use crate::page::{Link, Page, root};
use crate::shell;

pub fn check(page: &Page) -> Vec<String> {
    let links = page.links.iter().filter_map(|link| Some((link.at, check_link(link)?)));
    let code = page.code.iter().filter_map(|(at, code)| Some((*at, check_code(code)?)));
    links.chain(code).map(|(at, fault)| page.fault(at, &fault)).collect()
}

/// A link whose text is code names its file, or something in that file, such as a test.
fn check_link(Link { address, file, code, .. }: &Link) -> Option<String> {
    if address.starts_with("https://") {
        return None;
    }
    let Some(file) = file else { return Some(format!("{address} does not exist")) };
    if file.extension().is_some_and(|extension| extension == "md") {
        let known = Page::read(file).anchors.contains(&address.split_once('#')?.1.into());
        return (!known).then(|| format!("{address}: no such heading"));
    }
    let name = code.as_ref().filter(|name| !address.contains(name.as_str()))?;
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    (!words.any(|word| word == name)).then(|| format!("`{name}` is not in {address}"))
}

fn check_code(code: &str) -> Option<String> {
    let folders = [".ci/", "bindings/", "crates/", "docs/", "packs/", "scoreboard/"];
    if folders.iter().any(|folder| code.starts_with(folder)) && !code.contains([' ', '*']) {
        return (!root().join(code).exists()).then(|| format!("{code} does not exist"));
    }
    // A command in a sentence has placeholders, so it cannot be run.
    let mut words = code.strip_prefix("townsfolk ")?.split([' ', '[', ']']);
    let help = shell::townsfolk(&root()).args([words.next()?, "--help"]).output().unwrap();
    let options = String::from_utf8(help.stdout).unwrap();
    let known = |word| options.split_whitespace().any(|option| option == word);
    (!help.status.success() || words.any(|word| word.starts_with("--") && !known(word)))
        .then(|| format!("`{code}`: no such option or command"))
}
