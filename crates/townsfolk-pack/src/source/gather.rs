//! Finds the files of a pack and of the packs it builds on.
//!
//! This is the only module that reads from disk. It never follows a link, so a pack reaches
//! nothing but its own folder and the packs that it names. What it names must be a pack: any other
//! file is refused unquoted, or a mod could have a stranger's settings shown, or put into a save.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Role, Sources, Span, decode};
use crate::limit;
use crate::mistake::{Mistake, Mistakes, Report};
use crate::name::fold;
use crate::tree::{self, Data};

type Files = Vec<(String, String)>;

/// Editors' settings and the litter of archivers, which are no part of a pack.
fn is_hidden(name: &str) -> bool {
    name.split('/')
        .any(|part| part == "__MACOSX" || (part.starts_with('.') && ![".", ".."].contains(&part)))
}

/// Notepad and TextEdit add an ending of their own, which the file manager then hides.
fn refuse_double_ending(path: &str) -> Result<(), Mistake> {
    let ours = |name| {
        matches!(Role::of(name), Role::Content | Role::Scenario | Role::Text(_) | Role::Plan)
    };
    match path.rsplit_once('.') {
        Some((meant, added)) if ["txt", "rtf"].contains(&&*added.to_lowercase()) && ours(meant) => {
            let meant = meant.rsplit(['/', '\\']).next().unwrap_or(meant);
            let message = format!(
                "an editor has added `.{added}` to this name; save it as plain text, as {meant}"
            );
            Err(Mistake::in_file(path, message))
        }
        _ => Ok(()),
    }
}

impl Sources {
    /// Reads a pack folder, a single `.toml` file or a `.lap` plan.
    pub fn load(path: &Path) -> Result<Self, Mistakes> {
        let mut sources = Self::default();
        sources.gather_path(path)?;
        Ok(sources)
    }

    /// One of the packs that ship with townsfolk.
    pub fn builtin(name: &str) -> Result<Self, Mistakes> {
        let mut sources = Self::default();
        if !sources.gather_builtin(name)? {
            let names: Vec<_> = townsfolk_builtin::names().collect();
            let message = format!("no such built-in pack; there are: {}", names.join(", "));
            return Err(Mistake::in_file(name, message).into());
        }
        Ok(sources)
    }

    /// A pack held in memory, as paths and contents. It may build on built-in packs.
    pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Self, Mistakes> {
        let mut sources = Self::default();
        let files = sources.decode_all(files)?;
        sources.gather("", files, None)?;
        Ok(sources)
    }

    /// False if the pack was gathered before.
    fn enter(&mut self, key: PathBuf, shown: &str) -> Result<bool, Mistake> {
        match self.packs.iter().find(|(pack, _)| *pack == key) {
            Some((_, true)) => Ok(false),
            Some(_) => Err(Mistake::in_file(shown, "this pack builds on itself")),
            None if self.packs.len() >= limit::PACKS => {
                Err(Mistake::in_file(shown, format!("more than {} packs", limit::PACKS)))
            }
            None => {
                self.packs.push((key, false));
                Ok(true)
            }
        }
    }

    fn gather_builtin(&mut self, name: &str) -> Result<bool, Mistakes> {
        let name = fold(name);
        let Some(files) = townsfolk_builtin::files(&name) else { return Ok(false) };
        let position = self.packs.len();
        if self.enter(PathBuf::from(&*name), &name)? {
            let files = self.decode_all(files)?;
            self.gather(&name, files, None)?;
            self.packs[position].1 = true;
        }
        Ok(true)
    }

    fn gather_path(&mut self, path: &Path) -> Result<(), Mistakes> {
        let shown = path.display().to_string();
        let real = path.canonicalize().map_err(|e| Mistake::in_file(&shown, e.to_string()))?;
        let position = self.packs.len();
        if !self.enter(real, &shown)? {
            return Ok(());
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        if path.is_dir() {
            let files = self.read_folder(path)?;
            self.gather(shown.trim_end_matches(['/', '\\']), files, Some(path))?;
        } else if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("pack.toml")) {
            self.gather_path(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })?;
        } else if matches!(Role::of(&shown), Role::Content | Role::Scenario | Role::Plan) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let text = self.read(path)?;
            self.gather(&folder.display().to_string(), vec![(name, text)], Some(folder))?;
        } else {
            refuse_double_ending(&shown)?;
            let message = "expected a pack folder, a .toml file or a .lap plan";
            return Err(Mistake::in_file(shown, message).into());
        }
        self.packs[position].1 = true;
        Ok(())
    }

    fn read_folder(&mut self, folder: &Path) -> Result<Files, Mistake> {
        let fail = |message: String| Mistake::in_file(folder.display().to_string(), message);
        let is_pack = |path: &Path| {
            let mut entries = std::fs::read_dir(path).into_iter().flatten().flatten();
            entries.any(|entry| entry.file_name().eq_ignore_ascii_case("pack.toml"))
        };
        if !is_pack(folder) {
            for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
                refuse_double_ending(&entry.path().display().to_string())?;
            }
            return Err(fail("this folder has no pack.toml; `townsfolk new` writes one".into()));
        }
        let walk = walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| {
            let hidden = is_hidden(&entry.file_name().to_string_lossy());
            !(hidden || (entry.file_type().is_dir() && is_pack(entry.path())))
        });
        let mut files = Vec::new();
        for (count, entry) in walk.enumerate() {
            let entry = entry.map_err(|e| fail(e.to_string()))?;
            if count >= limit::PACK_FILES {
                return Err(fail(format!("more than {} files", limit::PACK_FILES)));
            }
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let name = name.to_string_lossy().replace('\\', "/");
            refuse_double_ending(&entry.path().display().to_string())?;
            let wanted = !matches!(Role::of(&name), Role::Plan | Role::Other);
            if entry.path_is_symlink() && (wanted || entry.path().is_dir()) {
                return Err(fail(format!("{name} is a link; copy it in, or use `builds_on`")));
            }
            if wanted && entry.file_type().is_file() {
                files.push((name, self.read(entry.path())?));
            }
        }
        Ok(files)
    }

    fn read(&mut self, path: &Path) -> Result<String, Mistake> {
        let shown = path.display().to_string();
        let fail = |error: std::io::Error| Mistake::in_file(&shown, error.to_string());
        let metadata = std::fs::metadata(path).map_err(fail)?;
        if !metadata.is_file() {
            // A pipe or a device might never end.
            return Err(Mistake::in_file(&shown, "this is not an ordinary file"));
        }
        self.check_room(&shown, metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        std::fs::File::open(path)
            .and_then(|file| file.take(limit::PACK_BYTES + 1).read_to_end(&mut bytes))
            .map_err(fail)?;
        self.count_and_decode(&shown, &bytes)
    }

    fn decode_all<N: AsRef<str>, B: AsRef<[u8]>>(
        &mut self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Files, Mistake> {
        let mut decoded = Vec::new();
        for (count, (name, bytes)) in files.into_iter().enumerate() {
            let name = name.as_ref().replace('\\', "/");
            if count >= limit::PACK_FILES {
                return Err(Mistake::in_file(
                    name,
                    format!("more than {} files", limit::PACK_FILES),
                ));
            }
            if is_hidden(&name) {
                continue;
            }
            refuse_double_ending(&name)?;
            if Role::of(&name) != Role::Other {
                let text = self.count_and_decode(&name, bytes.as_ref())?;
                decoded.push((name, text));
            }
        }
        Ok(decoded)
    }

    fn check_room(&self, name: &str, length: u64) -> Result<(), Mistake> {
        if length > limit::PACK_BYTES - self.bytes {
            let message = format!("the pack is larger than {} MiB", limit::PACK_BYTES >> 20);
            return Err(Mistake::in_file(name, message));
        }
        Ok(())
    }

    pub(super) fn count_and_decode(&mut self, name: &str, bytes: &[u8]) -> Result<String, Mistake> {
        self.check_room(name, bytes.len() as u64)?;
        self.bytes += bytes.len() as u64;
        decode(name, bytes)
    }

    /// Whether a path that a pack names may be read as another. A folder is checked when it is
    /// walked. A lone file must say that it is a pack, or be a plan under its own name.
    fn may_build_on(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match Role::of(&name) {
            _ if path.is_dir() || name.eq_ignore_ascii_case("pack.toml") => true,
            Role::Plan => !path.is_symlink(),
            Role::Content => {
                let mut alone = Self { bytes: self.bytes, ..Self::default() };
                alone.read(path).is_ok_and(|text| {
                    let file = alone.push("", name.into_owned(), text, Role::Content);
                    tree::parse(&alone, file, &Report::default()).get("pack").is_some()
                })
            }
            _ => false,
        }
    }

    /// Adds one pack's files, after those of the packs it builds on.
    fn gather(&mut self, root: &str, mut files: Files, at: Option<&Path>) -> Result<(), Mistakes> {
        // Order settles ties between rules, so a capital in a file's name must not change it.
        files.sort_by_cached_key(|(name, _)| {
            (!name.eq_ignore_ascii_case("pack.toml"), name.to_lowercase(), name.clone())
        });
        let first = self.files.len();
        for (name, text) in files {
            self.add(root, name, text)?;
        }
        let own = first..self.files.len();
        let Some(manifest) = own.clone().find(|&n| self.files[n].role == Role::Content) else {
            return Err(Mistake::in_file(root, "a pack needs at least one .toml file").into());
        };
        let report = Report::default();
        for (base, span) in self.bases(manifest as u32, &report) {
            if self.gather_builtin(&base)? {
                continue;
            }
            match at.map(|folder| folder.join(base.replace('\\', "/"))).filter(|path| path.exists()) {
                Some(path) if self.may_build_on(&path) => self.gather_path(&path)?,
                Some(_) => report.error_with(
                    span,
                    format!("`{base}` is not a pack"),
                    "name a folder with a pack.toml, a .toml file with a [pack] table, or a .lap plan",
                ),
                None => report.unknown(span, "pack", &base, townsfolk_builtin::names()),
            }
        }
        report.result(self)?;
        for file in &mut self.files[own] {
            file.layer = self.layers;
        }
        self.layers += 1;
        Ok(())
    }

    fn bases(&mut self, manifest: u32, report: &Report) -> Vec<(String, Span)> {
        let slips = Report::default();
        let root = tree::parse(self, manifest, &slips);
        let named = root.get("pack").and_then(|pack| pack.get("builds_on")).cloned();
        let whole_file = root.span;
        // The tree pass reports syntax errors, along with those of every other file.
        if slips.is_empty() {
            self.parsed.insert(manifest, root);
        }
        let Some(named) = named else { return vec![("standard".into(), whole_file)] };
        let each = named.as_list().iter().filter_map(|base| match &base.data {
            Data::Text(text) => Some((text.value.clone(), base.span)),
            _ => {
                report.error(base.span, "expected the name or path of a pack, in quotes");
                None
            }
        });
        each.collect()
    }
}
