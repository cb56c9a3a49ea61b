//! The commands and blocks that CI does not run as they are written. Keep this short.

const OWN_GAME: &str = "it has the paths of the reader's own game";
const INSTALLS: &str = "its check in .ci installs the same package, from a debug build";
const LINKS: &str = "its check in .ci does the same with a debug build, in another folder";
const GENERATES: &str = "it rewrites the checkout; .ci runs the same generator and compares";
const SLOW: &str = "it takes many minutes";

/// The page, how the command or block starts, and why.
pub const ALL: &[(&str, &str, &str)] = &[
    ("README.md", "cargo install", "it builds and installs the command that every page runs"),
    ("docs/bindings.md", "[dependencies]", OWN_GAME),
    ("docs/bindings.md", "cc ", LINKS),
    ("docs/bindings.md", "./tutorial", LINKS),
    ("docs/bindings.md", "dotnet pack", LINKS),
    ("docs/bindings.md", "UPDATE_DOCS=1", GENERATES),
    ("docs/bindings.md", "python3 bindings/csharp/generate.py", GENERATES),
    ("docs/bindings.md", "(cd bindings/python && python3 -m generate", GENERATES),
    ("docs/bindings.md", "cargo run -p townsfolk-header", GENERATES),
    ("docs/deciding.md", "Ann, day 1", "tests/deciding/why.rs compares it with the engine's"),
    ("docs/evennia.md", "pip install", INSTALLS),
    ("docs/evennia.md", "# server/conf", "tests/conftest.py makes the same three changes"),
    ("docs/evennia.md", "from townsfolk_evennia import server", OWN_GAME),
    ("docs/inspector.md", "[features]", OWN_GAME),
    ("docs/javascript.md", "cd bindings/js &&", INSTALLS),
    ("docs/javascript.md", "npm install", INSTALLS),
    ("docs/javascript.md", "<script", OWN_GAME),
    ("docs/performance.md", "cargo run --release -p scoreboard", SLOW),
    ("docs/python.md", "pip install", INSTALLS),
    ("docs/python.md", "python bindings/python/examples/", "tests/test_examples.py runs it"),
    ("docs/python.md", "cd bindings/python && python -m generate", GENERATES),
    ("docs/saves.md", "cargo run --release -p townsfolk-sandbox --example soak", SLOW),
];

pub fn covers(page: &str, text: &str) -> bool {
    ALL.iter().any(|(excused, start, _)| *excused == page && text.starts_with(start))
}
