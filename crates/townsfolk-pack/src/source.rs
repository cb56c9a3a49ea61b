//! The files of a pack and of the packs it builds on.
//!
//! This is the only module that reads from disk. It never follows a link, so a pack reaches
//! nothing but its own folder and the packs that it names. What it names must be a pack: any other
//! file is refused unquoted, or a mod could have a stranger's settings shown, or put into a save.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::mistake::{Mistake, Mistakes, Report};
use crate::name::fold;
use crate::tree::{self, Data};
use crate::{limit, posh};

/// A stretch of one file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(file: u32, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }
}

/// What a file is for, which follows from its path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// TOML that declares content.
    Content,
    /// TOML under `tests/`.
    Scenario,
    /// Fluent text, with its language.
    Text(String),
    /// A Tiled map, or a POSH plan that has been imported.
    Other,
}

/// One file, decoded.
#[derive(Debug, Clone)]
pub struct File {
    /// Its path as messages show it.
    pub path: String,
    /// Its path within its pack.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// What it is for.
    pub role: Role,
    /// Which pack holds it. Later packs override earlier ones.
    pub layer: u32,
    line_starts: Vec<u32>,
    /// For imported text: the original file, and the offset in it of each of our lines.
    origin: Option<(u32, Vec<usize>)>,
}

impl File {
    fn line(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }
}

pub(crate) struct Excerpt<'a> {
    pub file: &'a str,
    pub line: u32,
    pub text: &'a str,
    pub range: Range<usize>,
}

/// All the text that makes up a program.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    files: Vec<File>,
    bytes: u64,
    /// Packs already gathered or being gathered, and whether each is complete.
    packs: Vec<(PathBuf, bool)>,
    layers: u32,
}

/// The files of a program, each as layer, folder, name and text.
pub type Bundle = Vec<(u32, String, String, String)>;

type Files = Vec<(String, String)>;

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

    /// Every file that a program is compiled from, as layer, folder, name and text.
    pub fn bundle(&self) -> Bundle {
        let kept = self.files.iter().filter(|file| file.origin.is_none());
        let root = |file: &File| {
            file.path[..file.path.len() - file.name.len()].trim_end_matches('/').to_owned()
        };
        // Only a folder's own name travels: the rest of its path is nobody else's business.
        let folder =
            |file: &File| root(file).rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        kept.map(|file| (file.layer, folder(file), file.name.clone(), file.text.clone())).collect()
    }

    /// The reverse of [`bundle`](Self::bundle).
    pub fn from_bundle(bundle: Bundle) -> Result<Self, Mistakes> {
        let mut sources = Self::default();
        if bundle.len() > limit::PACK_FILES * limit::PACKS
            || bundle.iter().any(|(layer, ..)| *layer as usize > limit::PACKS)
        {
            return Err(Mistake::in_file("bundle", "it has too many files or packs").into());
        }
        for (layer, root, name, text) in bundle {
            let (first, text) =
                (sources.files.len(), sources.count_and_decode(&name, text.as_bytes())?);
            sources.add(&root, name, text)?;
            sources.files[first..].iter_mut().for_each(|file| file.layer = layer);
            sources.layers = sources.layers.max(layer + 1);
        }
        match sources.files.is_empty() {
            true => Err(Mistake::in_file("bundle", "it has no files").into()),
            false => Ok(sources),
        }
    }

    fn add(&mut self, root: &str, name: String, text: String) -> Result<(), Mistakes> {
        if extension(&name) == "lap" {
            return self.import(root, name, text);
        }
        let role = role(&name);
        self.push(root, name, text, role);
        Ok(())
    }

    /// The same files, with one scenario file as a further pack on top.
    pub fn with_scenario(&self, file: u32) -> Self {
        let mut sources = self.clone();
        let file = &mut sources.files[file as usize];
        (file.role, file.layer) = (Role::Content, self.layers);
        sources.layers += 1;
        sources
    }

    /// Every file, bases first.
    pub fn files(&self) -> impl DoubleEndedIterator<Item = (u32, &File)> {
        self.files.iter().enumerate().map(|(n, file)| (n as u32, file))
    }

    /// The file at a position.
    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize]
    }

    /// The layer of the pack that was asked for, as opposed to those it builds on.
    pub fn top_layer(&self) -> u32 {
        self.layers.saturating_sub(1)
    }

    /// The pack form of an imported POSH plan.
    pub fn imported(&self) -> Option<&str> {
        self.files.iter().find(|file| file.origin.is_some()).map(|file| &*file.text)
    }

    /// The file and line at which a span starts.
    pub fn locate(&self, span: Span) -> (&str, u32) {
        let excerpt = self.excerpt(span);
        (excerpt.file, excerpt.line)
    }

    pub(crate) fn excerpt(&self, span: Span) -> Excerpt<'_> {
        let file = self.file(span.file);
        let line = file.line(span.start);
        if let Some((original, offsets)) = &file.origin {
            let at = offsets.get(line).copied().unwrap_or(0);
            return self.excerpt(Span::new(*original, at..at + 1));
        }
        let from = file.line_starts[line] as usize;
        let to = file.line_starts.get(line + 1).map_or(file.text.len(), |&next| next as usize);
        let text = file.text[from..to].trim_end_matches(['\r', '\n']);
        let start = text.floor_char_boundary(span.start as usize - from);
        let end = text.ceil_char_boundary((span.end as usize).saturating_sub(from)).max(start);
        Excerpt { file: &file.path, line: line as u32 + 1, text, range: start..end }
    }

    pub(crate) fn push(&mut self, root: &str, name: String, text: String, role: Role) -> u32 {
        let breaks = text.bytes().enumerate().filter(|&(_, b)| b == b'\n');
        let line_starts = [0].into_iter().chain(breaks.map(|(at, _)| at as u32 + 1)).collect();
        let path = if root.is_empty() { name.clone() } else { format!("{root}/{name}") };
        self.files.push(File { path, name, text, role, layer: 0, line_starts, origin: None });
        self.files.len() as u32 - 1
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
        } else if matches!(extension(&shown).as_str(), "toml" | "lap") {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let text = self.read(path)?;
            self.gather(&folder.display().to_string(), vec![(name, text)], Some(folder))?;
        } else {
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
            return Err(fail("this folder has no pack.toml; `townsfolk new` writes one".into()));
        }
        let walk = walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| {
            let hidden = entry.file_name().to_string_lossy().starts_with('.');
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
            let wanted = matches!(extension(&name).as_str(), "toml" | "ftl" | "tmx");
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
            if matches!(extension(&name).as_str(), "toml" | "ftl" | "lap" | "tmx") {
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

    fn count_and_decode(&mut self, name: &str, bytes: &[u8]) -> Result<String, Mistake> {
        self.check_room(name, bytes.len() as u64)?;
        self.bytes += bytes.len() as u64;
        decode(name, bytes)
    }

    /// Whether a path that a pack names may be read as another. A folder is checked when it is
    /// walked. A lone file must say that it is a pack, or be a plan under its own name.
    fn may_build_on(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match extension(&name).as_str() {
            _ if path.is_dir() || name.eq_ignore_ascii_case("pack.toml") => true,
            "lap" => !path.is_symlink(),
            "toml" => {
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
        files.sort_by_key(|(name, _)| (!name.eq_ignore_ascii_case("pack.toml"), name.clone()));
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
            match at.map(|folder| folder.join(&base)).filter(|path| path.exists()) {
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

    fn bases(&self, manifest: u32, report: &Report) -> Vec<(String, Span)> {
        // The tree pass reports syntax errors, along with those of every other file.
        let root = tree::parse(self, manifest, &Report::default());
        let named = root.get("pack").and_then(|pack| pack.get("builds_on"));
        let Some(named) = named else { return vec![("standard".into(), root.span)] };
        let each = named.as_list().iter().filter_map(|base| match &base.data {
            Data::Text(text) => Some((text.value.clone(), base.span)),
            _ => {
                report.error(base.span, "expected the name or path of a pack, in quotes");
                None
            }
        });
        each.collect()
    }

    fn import(&mut self, root: &str, name: String, text: String) -> Result<(), Mistakes> {
        let imported = posh::import(&text);
        let original = self.push(root, name.clone(), text, Role::Other);
        let report = Report::default();
        match imported {
            Ok(import) => {
                let file = self.push(root, name, import.toml, Role::Content);
                self.files[file as usize].origin = Some((original, import.origins));
            }
            Err(mistakes) => {
                for mistake in mistakes {
                    let span = Span::new(original, mistake.span);
                    match mistake.help {
                        Some(help) => report.error_with(span, mistake.message, help),
                        None => report.error(span, mistake.message),
                    }
                }
            }
        }
        report.result(self)
    }
}

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark says.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Mistake> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.chars().take_while(|&c| c != '\u{fffd}').filter(|&c| c == '\n').count() + 1;
        let message = format!("line {line} is not UTF-8; save the file again as UTF-8");
        return Err(Mistake::in_file(name, message));
    }
    // Fluent would read a file whose lines end in a bare carriage return as one long comment.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, end)| end.to_lowercase()).unwrap_or_default()
}

fn role(name: &str) -> Role {
    let lower = name.to_lowercase();
    match extension(name).as_str() {
        "toml" if lower.starts_with("tests/") => Role::Scenario,
        "toml" => Role::Content,
        // Both `text/en.ftl` and `text/en/quests.ftl` are English.
        "ftl" => {
            let within = lower.strip_prefix("text/").unwrap_or(&lower);
            Role::Text(within.split(['/', '.']).next().unwrap_or(within).replace('_', "-"))
        }
        _ => Role::Other,
    }
}
