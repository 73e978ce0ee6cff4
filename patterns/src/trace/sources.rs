//! Finds the source code of the method that a call ran.
//!
//! Rust can report the type behind a trait object, but not the line of one of its methods. So the
//! method is looked up in the source, by type and name.

use std::borrow::Cow;
use std::cell::{LazyCell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;

use derive_more::Display;
use include_dir::{Dir, DirEntry};
use memchr::memmem;

use super::call::{CallStart, Origin};
use super::step::Step;
use super::syntax::{Block, Outline, highlight};
use super::type_name::TypeName;
use crate::support::scene::Span;

/// The source code of this crate, which the stepper shows.
static SOURCE: EmbeddedSource = crate::embed_source!();

#[derive(Debug, Clone, PartialEq, Eq, Display)]
#[display("{}:{line}", self.short_file())]
pub struct SourceLine {
    /// The file's path as the compiler saw it, with forward slashes.
    file: String,
    /// The line number, starting at 1.
    pub line: u32,
}

impl SourceLine {
    fn of(origin: Origin) -> Self {
        Self { file: origin.file().replace('\\', "/"), line: origin.line() }
    }

    /// Returns the path for display. An absolute path is shortened to start at its crate's folder.
    pub fn short_file(&self) -> &str {
        let crate_folder = self.file.rfind("/src/").and_then(|src| self.file[..src].rfind('/'));
        match crate_folder {
            Some(slash) if Path::new(&self.file).has_root() => &self.file[slash + 1..],
            _ => &self.file,
        }
    }
}

pub fn src_folder_of(file: &Path) -> Option<&Path> {
    file.ancestors().find(|folder| folder.ends_with("src"))
}

pub struct SourceFile {
    path: String,
    text: Cow<'static, str>,
    outline: OnceCell<Outline>,
    lines: OnceCell<Vec<Vec<Span>>>,
}

impl SourceFile {
    /// Creates a file with this `text`. `path` is its path as the compiler saw it.
    pub fn new(path: &Path, text: impl Into<Cow<'static, str>>) -> Self {
        let path = path.to_string_lossy().replace('\\', "/");
        Self { path, text: text.into(), outline: OnceCell::new(), lines: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.text))
    }

    /// Returns whether `name` may be in the header of an `impl` block or a trait. This is much
    /// faster than parsing the file.
    fn may_have_block_for(&self, name: &str) -> bool {
        memmem::find_iter(self.text.as_bytes(), name).any(|at| {
            let header = self
                .text
                .get(..at)
                .and_then(|before| before.rsplit(['{', '}']).next())
                .unwrap_or_default();
            header.contains("impl") || header.contains("trait")
        })
    }

    /// Returns the modules that enclose `block`, as far as the file's path shows them.
    fn modules<'a>(&'a self, block: &'a Block) -> Vec<&'a str> {
        let below_src = self.path.rsplit("src/").next().unwrap_or_default();
        let folders = below_src.trim_end_matches(".rs").split('/');
        let folders = folders.filter(|name| !["lib", "main", "mod"].contains(name));
        folders.chain(block.within.iter().map(String::as_str)).collect()
    }
}

pub struct CrateSource {
    /// The crate's name, which is the first part of its type names.
    pub name: &'static str,
    /// Its files, if they were found.
    pub files: Vec<SourceFile>,
    /// The lines at which its plugins added extensions.
    pub registrations: Vec<Origin>,
}

/// A crate's `src` folder, compiled into the program so that an installed binary has it too.
pub struct EmbeddedSource {
    pub crate_name: &'static str,
    /// The `file!()` of any file in the crate. It shows how the compiler spells the folder's path.
    pub any_file: &'static str,
    pub folder: Dir<'static>,
}

/// Embeds the calling crate's `src` folder. That crate must depend on `include_dir`.
#[macro_export]
macro_rules! embed_source {
    () => {
        $crate::trace::EmbeddedSource {
            crate_name: env!("CARGO_CRATE_NAME"),
            any_file: file!(),
            folder: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
        }
    };
}

impl EmbeddedSource {
    /// Returns whether `origin` is in this crate. The crate's name would not show that, because a
    /// plugin's crate may have the same name.
    pub fn contains(&self, origin: Origin) -> bool {
        src_folder_of(origin.file().as_ref()) == src_folder_of(self.any_file.as_ref())
    }

    pub fn to_crate(&'static self) -> CrateSource {
        let folder = src_folder_of(self.any_file.as_ref()).unwrap_or("src".as_ref());
        let (mut files, mut entries) = (Vec::new(), Vec::from_iter(self.folder.entries()));
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let DirEntry::File(file) = entry {
                let path = folder.join(file.path());
                files.extend(file.contents_utf8().map(|text| SourceFile::new(&path, text)));
            }
        }
        CrateSource { name: self.crate_name, files, registrations: Vec::new() }
    }
}

impl CrateSource {
    /// Returns the blocks of each file that may have one for `name`.
    fn candidate_blocks(&self, name: &str) -> impl Iterator<Item = (&SourceFile, &Block)> {
        let files = self.files.iter().filter(move |file| file.may_have_block_for(name));
        files.flat_map(|file| file.outline().blocks.iter().map(move |block| (file, block)))
    }

    /// Returns the `impl` block that `request` calls into.
    fn find_impl(&self, request: &CallStart) -> Option<(&SourceFile, &Block)> {
        let (name, path) = (request.to.base(), request.to.modules());
        let path = path.get(1..).unwrap_or_default();
        let is_of_trait = |block: &Block| {
            request.of_trait.is_some() && block.of_trait.as_deref() == request.of_trait
        };
        let candidates = self.candidate_blocks(name).filter(|(_, block)| {
            block.of_type.as_deref() == Some(name)
                && (is_of_trait(block) || block.line_of(request.method).is_some())
        });
        // Two modules may each have a type of this name.
        candidates.max_by_key(|(file, block)| {
            let modules = file.modules(block);
            let shared = modules.iter().zip(path).take_while(|(a, b)| a == b).count();
            let has_registered =
                self.registrations.iter().any(|at| SourceLine::of(at).file == file.path);
            (modules == path, shared, has_registered, is_of_trait(block))
        })
    }
}

/// A file's lines, and the items that enclose one [`SourceLine`] in it.
pub struct Excerpt<'a> {
    pub lines: &'a [Vec<Span>],
    /// The lines of the enclosing function.
    pub function: Option<RangeInclusive<u32>>,
    /// The lines of the enclosing `impl` block or trait.
    pub block: Option<RangeInclusive<u32>>,
    /// Whether the place is in a trait, and therefore in a default method.
    pub is_default: bool,
}

/// A type, an optional trait, and a method name.
type MethodKey = (TypeName, Option<&'static str>, &'static str);

type LoadCrates = Box<dyn FnOnce() -> Vec<CrateSource>>;

/// The source of every known crate. It is loaded on first use.
pub struct Sources {
    crates: LazyCell<Vec<CrateSource>, LoadCrates>,
    methods: RefCell<HashMap<MethodKey, Option<SourceLine>>>,
}

impl Default for Sources {
    fn default() -> Self {
        Self::new(Vec::new)
    }
}

impl Sources {
    /// Combines this crate's source with the crates that `others` returns.
    pub fn new(others: impl FnOnce() -> Vec<CrateSource> + 'static) -> Self {
        let load: LoadCrates =
            Box::new(move || others().into_iter().chain([SOURCE.to_crate()]).collect());
        Self { crates: LazyCell::new(load), methods: RefCell::default() }
    }

    /// Returns the line that `step` points at. For a call or a return, it is the method's first.
    ///
    /// If the source is not found, it falls back to a line known to be in the method, then to the
    /// line where the type's plugin registered, and then to the line that described the call.
    pub fn line_of(&self, step: &Step) -> Option<SourceLine> {
        let request = match step {
            Step::Call(_, request) | Step::Return(_, request, _) => request,
            Step::Note(.., origin) | Step::Output(_, origin) | Step::Cause(_, origin) => {
                return Some(SourceLine::of(origin));
            }
            Step::Heading(_) => return None,
        };
        let mut methods = self.methods.borrow_mut();
        let found = methods
            .entry((request.to, request.of_trait, request.method))
            .or_insert_with(|| self.find(request));
        let registered =
            || self.crates_of(request.to).find_map(|source| source.registrations.first().copied());
        let guess =
            || SourceLine::of(request.near.or_else(registered).unwrap_or(request.described_at));
        Some(found.clone().unwrap_or_else(guess))
    }

    /// Returns the line that made a call. This is the line of the calling function that names the
    /// method, and is closest to where the call was traced.
    pub fn call_site(&self, request: &CallStart) -> Option<SourceLine> {
        let traced = match &request.calling_method {
            Some(method) => self.find(method)?,
            None => SourceLine::of(request.site?),
        };
        let file = self.file(&traced)?;
        let function =
            file.outline().functions.iter().find(|lines| lines.contains(&traced.line))?;
        let call = format!(".{}(", request.method);
        let lines = (1..).zip(file.text.lines());
        let calling = lines.filter(|(line, text)| function.contains(line) && text.contains(&call));
        let line = calling.map(|(line, _)| line).min_by_key(|line| line.abs_diff(traced.line))?;
        Some(SourceLine { line, ..traced })
    }

    /// Returns the source around `place`, if its file is known.
    pub fn excerpt(&self, place: &SourceLine) -> Option<Excerpt<'_>> {
        let file = self.file(place)?;
        let Outline { blocks, functions } = file.outline();
        let block = blocks.iter().find(|block| block.lines.contains(&place.line));
        Some(Excerpt {
            lines: file.lines.get_or_init(|| highlight(&file.text)),
            function: functions.iter().find(|lines| lines.contains(&place.line)).cloned(),
            block: block.map(|block| block.lines.clone()),
            is_default: block.is_some_and(|block| block.of_type.is_none()),
        })
    }

    fn file(&self, place: &SourceLine) -> Option<&SourceFile> {
        self.crates.iter().flat_map(|source| &source.files).find(|file| file.path == place.file)
    }

    /// Returns the crates that may declare a type. A binary and a library can have the same name.
    fn crates_of(&self, name: TypeName) -> impl Iterator<Item = &CrateSource> {
        self.crates.iter().filter(move |source| source.name == name.crate_name())
    }

    fn find<'a>(&'a self, request: &CallStart) -> Option<SourceLine> {
        let place = |(file, block): (&SourceFile, &Block)| {
            Some(SourceLine { file: file.path.clone(), line: block.line_of(request.method)? })
        };
        let find = |source: &'a CrateSource| source.find_impl(request);
        let found = match self.crates_of(request.to).next() {
            Some(_) => self.crates_of(request.to).find_map(find),
            // A package's library is a separate crate, but shares a folder with its binary.
            None => {
                self.crates.iter().filter(|source| !source.registrations.is_empty()).find_map(find)
            }
        };
        // If the `impl` does not define the method, the trait's default method ran.
        place(found?).or_else(|| {
            let name = request.of_trait?;
            let blocks = self.crates.iter().flat_map(|source| source.candidate_blocks(name));
            let is_trait =
                |block: &Block| block.of_type.is_none() && block.of_trait.as_deref() == Some(name);
            blocks.filter(|(_, block)| is_trait(block)).find_map(place)
        })
    }
}

#[cfg(test)]
mod tests;
