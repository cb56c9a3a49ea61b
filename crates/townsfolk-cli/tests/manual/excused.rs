//! The commands and blocks that CI does not run as they are written. Keep this short.

const OWN_GAME: &str = "it has the paths of the reader's own game";
const SLOW: &str = "it takes many minutes";

/// The page, how the command or block starts, and why.
pub const ALL: &[(&str, &str, &str)] = &[
    ("README.md", "cargo install", ".ci/checks/install installs the same crate, from git"),
    ("README.md", "cargo run --release -- run", "it is `townsfolk run`, which docs/cli.md runs"),
    ("docs/deciding.md", "Ann, day 1", "tests/deciding/why.rs compares it with the engine's"),
    ("docs/inspector.md", "[features]", OWN_GAME),
    ("docs/performance.md", "cargo run --release -p scoreboard", SLOW),
    (
        "docs/python.md",
        "python bindings/python/examples/sweep.py",
        "tests/test_examples.py runs it",
    ),
    ("docs/saves.md", "cargo run --release -p townsfolk-sandbox --example soak", SLOW),
];

pub fn covers(page: &str, text: &str) -> bool {
    ALL.iter().any(|(excused, start, _)| *excused == page && text.starts_with(start))
}
