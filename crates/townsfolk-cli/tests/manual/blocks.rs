//! Works through a page's blocks in order, as a reader would.

use std::collections::BTreeMap;
use std::io::Write;

use townsfolk::Pack;

use crate::excerpt::refreshed;
use crate::page::{Block, Page, root};
use crate::{excused, shell};

/// A block's text as it should be, or what is wrong beyond mending.
type Checked = Result<String, String>;

/// Where the files that tests and checks run are kept.
const TESTED: [&str; 7] =
    ["examples/", "Samples~/", "tests/", "template/", "packs/", "docs/recipes/", ".ci/"];

struct Reader<'a> {
    page: &'a Page,
    folder: tempfile::TempDir,
    /// The files and folders that no command has named since a block was written to them.
    unread: BTreeMap<&'a str, usize>,
}

/// The page's faults. With `update`, what is only out of date is rewritten instead.
pub fn check(page: &Page, update: bool) -> Vec<String> {
    let mut reader = Reader { page, folder: tempfile::tempdir().unwrap(), unread: BTreeMap::new() };
    let (mut faults, mut stale) = (Vec::new(), Vec::new());
    for block in &page.blocks {
        match reader.block(block) {
            Ok(fresh) if fresh == block.text => {}
            Ok(fresh) if update => stale.push((block.range.clone(), fresh)),
            Ok(fresh) => {
                let what = match block.fence.split_once("from=") {
                    Some((_, path)) => format!("this is not in {path}. The nearest is"),
                    None => "this now prints".into(),
                };
                let fault = format!("{what}:\n{fresh}Run with UPDATE_DOCS=1, and reread the page.");
                faults.push(page.fault(block.range.start, &fault));
            }
            Err(fault) => faults.push(page.fault(block.range.start, &fault)),
        }
    }
    for (path, at) in std::mem::take(&mut reader.unread) {
        let checked = reader.command(&format!("townsfolk check {path}"), "");
        faults.extend(checked.err().map(|fault| page.fault(at, &fault)));
    }
    if !stale.is_empty() {
        let mut text = page.text.clone();
        stale.into_iter().rev().for_each(|(range, fresh)| text.replace_range(range, &fresh));
        std::fs::write(root().join(&page.name), text).unwrap();
    }
    faults
}

impl<'a> Reader<'a> {
    fn block(&mut self, block: &'a Block) -> Checked {
        let Block { fence, text, range } = block;
        let (language, tag) = fence.split_once(' ').unwrap_or((fence, ""));
        let compiled = |pack: Result<Pack, _>| {
            pack.map(|_| text.clone()).map_err(|mistakes: townsfolk::Mistakes| mistakes.to_string())
        };
        match (language, tag.split_once('=')) {
            (_, Some(("from", path))) => excerpt(text, path),
            (_, Some((how @ ("file" | "add"), path))) => {
                self.write(path, text, how == "add");
                self.unread.insert(path.split('/').next().unwrap(), range.start);
                Ok(text.clone())
            }
            ("sh", None) => {
                text.lines().try_for_each(|line| self.command(line, "").map(drop))?;
                Ok(text.clone())
            }
            ("console", None) => self.transcript(text),
            _ if excused::covers(&self.page.name, text) => Ok(text.clone()),
            ("toml", None) => compiled(Pack::parse(text)),
            ("ftl", None) => compiled(Pack::from_files([("pack.toml", ""), ("text/en.ftl", text)])),
            _ => Err(format!("nothing checks a block fenced with `{fence}`")),
        }
    }

    fn write(&self, path: &str, text: &str, append: bool) {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut options = std::fs::File::options();
        options.write(true).create(true).append(append).truncate(!append);
        options.open(path).unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn transcript(&mut self, text: &str) -> Checked {
        let commands = text.strip_prefix("$ ").ok_or("a console block starts with `$ `")?;
        let mut fresh = String::new();
        for part in commands.trim_end().split("\n$ ") {
            let (line, shown) = part.split_once('\n').unwrap_or((part, ""));
            fresh += &format!("$ {line}\n{}", self.command(line, shown)?);
        }
        Ok(fresh)
    }

    /// Runs a line, and gives `shown` as it should be.
    fn command(&mut self, line: &str, shown: &str) -> Checked {
        let Some(mut arguments) = shell::arguments(line) else {
            let known = shell::is_in_ci(line) || excused::covers(&self.page.name, line);
            let fine = (known && shown.is_empty()).then(String::new);
            return fine.ok_or(format!("CI does not run `{line}`, or cannot see its output"));
        };
        self.unread.retain(|path, _| !arguments.iter().any(|argument| argument == path));
        // A file of the checkout is where a reader at its root would find it.
        for path in arguments.iter_mut().filter(|path| path.contains('/')) {
            if root().join(&path).exists() {
                *path = root().join(&path).display().to_string();
            }
        }
        let typed = shown.lines().filter_map(|line| line.strip_prefix("> "));
        let input: String = typed.flat_map(|line| [line, "\n"]).collect();
        let (succeeded, printed) = shell::run(self.folder.path(), &arguments, &input);
        if succeeded == shown.lines().any(|line| line.starts_with("error")) {
            let ended = if succeeded { "succeeded" } else { "failed" };
            return Err(format!("`{line}` {ended}:\n{printed}"));
        }
        // Paths are printed in the system's own way.
        let printed = printed.replace(std::path::MAIN_SEPARATOR, "/");
        Ok(if shown.is_empty() { String::new() } else { refreshed(shown, &printed, true) })
    }
}

fn excerpt(text: &str, path: &str) -> Checked {
    if !TESTED.iter().any(|folder| path.contains(folder)) {
        return Err(format!("{path} is not an example, a test or a shipped pack"));
    }
    let whole = std::fs::read_to_string(root().join(path)).map_err(|e| format!("{path}: {e}"))?;
    Ok(refreshed(text, &whole, false))
}
