//! The packs that ship with townsfolk. This folder is a crate so that its files travel with
//! `cargo package` and `cargo install`.

use include_dir::{Dir, include_dir};

static PACKS: &[(&str, Dir<'static>)] = &[
    ("arena", include_dir!("$CARGO_MANIFEST_DIR/arena")),
    ("fleet", include_dir!("$CARGO_MANIFEST_DIR/fleet")),
    ("poison", include_dir!("$CARGO_MANIFEST_DIR/poison")),
    ("standard", include_dir!("$CARGO_MANIFEST_DIR/standard")),
    ("station", include_dir!("$CARGO_MANIFEST_DIR/station")),
    ("thief", include_dir!("$CARGO_MANIFEST_DIR/thief")),
    ("village", include_dir!("$CARGO_MANIFEST_DIR/village")),
];

/// The names of the built-in packs.
pub fn names() -> impl Iterator<Item = &'static str> {
    PACKS.iter().map(|(name, _)| *name)
}

/// Every file of a built-in pack, by its path within the pack.
pub fn files(pack: &str) -> Option<Vec<(String, &'static [u8])>> {
    let mut folders = vec![&PACKS.iter().find(|(name, _)| *name == pack)?.1];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder.files().map(|f| (f.path().to_string_lossy().replace('\\', "/"), f.contents())),
        );
    }
    Some(files)
}
