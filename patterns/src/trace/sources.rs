//! Source code, and the search in it for the method that a call ran.
//!
//! Rust can name the type behind a trait object, but not the line of one of its methods. So the
//! method is looked up in the source, by type and name.

use std::borrow::Cow;
use std::cell::{LazyCell, OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::Path;

use include_dir::{Dir, DirEntry};

use super::call::{Origin, Request};
use super::highlight::highlighted;
use super::names::TypeName;
use super::outline::{Block, Outline};
use super::step::Step;
use crate::support::scene::Span;

/// The source code of this crate, which the stepper shows.
static SOURCE: EmbeddedSource = EmbeddedSource {
    crate_name: env!("CARGO_CRATE_NAME"),
    any_file: file!(),
    folder: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
};

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The file's path as the compiler had it, with forward slashes.
    file: String,
    /// The line, from 1.
    pub line: u32,
}

impl Place {
    fn of(origin: Origin) -> Self {
        Self { file: origin.file().replace('\\', "/"), line: origin.line() }
    }

    /// A dependency's files have absolute paths. This keeps the part from its crate's folder on.
    pub fn short_file(&self) -> &str {
        let crate_folder = self.file.rfind("/src/").and_then(|src| self.file[..src].rfind('/'));
        match crate_folder {
            Some(slash) if Path::new(&self.file).has_root() => &self.file[slash + 1..],
            _ => &self.file,
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.short_file(), self.line)
    }
}

/// The `src` folder that `file` is in.
pub fn src_of(file: &Path) -> Option<&Path> {
    file.ancestors().find(|folder| folder.ends_with("src"))
}

/// One file of Rust.
pub struct SourceFile {
    path: String,
    text: Cow<'static, str>,
    outline: OnceCell<Outline>,
    lines: OnceCell<Vec<Vec<Span>>>,
}

impl SourceFile {
    /// A file with this `text`, which the compiler knew by `path`.
    pub fn new(path: &Path, text: impl Into<Cow<'static, str>>) -> Self {
        let path = path.to_string_lossy().replace('\\', "/");
        Self { path, text: text.into(), outline: OnceCell::new(), lines: OnceCell::new() }
    }

    /// What it holds.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.text))
    }

    /// The modules around `block`, as far as the file's path tells them.
    fn modules<'a>(&'a self, block: &'a Block) -> Vec<&'a str> {
        let below_src = self.path.rsplit("src/").next().unwrap_or_default();
        let folders = below_src.trim_end_matches(".rs").split('/');
        let folders = folders.filter(|name| !["lib", "main", "mod"].contains(name));
        folders.chain(block.within.iter().map(String::as_str)).collect()
    }
}

/// What is known of one crate's source.
pub struct Crate {
    /// Its name, with which the names of its types begin.
    pub name: &'static str,
    /// Its files, if they were found.
    pub files: Vec<SourceFile>,
    /// Where its plugins added things.
    pub registrations: Vec<Origin>,
}

/// A crate's `src` folder, compiled into the program so that an installed binary has it too.
pub struct EmbeddedSource {
    /// The name of the crate.
    pub crate_name: &'static str,
    /// The `file!()` of any file in the crate. It shows how the compiler spells the folder's path.
    pub any_file: &'static str,
    /// The contents of the folder.
    pub folder: Dir<'static>,
}

impl EmbeddedSource {
    /// Returns whether `origin` is in this crate. The crate's name would not show that, because a
    /// plugin's crate may have the same name.
    pub fn contains(&self, origin: Origin) -> bool {
        src_of(origin.file().as_ref()) == src_of(self.any_file.as_ref())
    }

    /// Collects the files.
    pub fn to_crate(&'static self) -> Crate {
        let folder = src_of(self.any_file.as_ref()).unwrap_or("src".as_ref());
        let (mut files, mut entries) = (Vec::new(), Vec::from_iter(self.folder.entries()));
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let DirEntry::File(file) = entry {
                let path = folder.join(file.path());
                files.extend(file.contents_utf8().map(|text| SourceFile::new(&path, text)));
            }
        }
        Crate { name: self.crate_name, files, registrations: Vec::new() }
    }
}

impl Crate {
    /// The blocks of each file that mentions `name`. Other files need not be read.
    fn blocks_near(&self, name: &str) -> impl Iterator<Item = (&SourceFile, &Block)> {
        let files = self.files.iter().filter(move |file| file.text.contains(name));
        files.flat_map(|file| file.outline().blocks.iter().map(move |block| (file, block)))
    }

    /// The `impl` block that answers `request`.
    fn find_impl(&self, request: &Request) -> Option<(&SourceFile, &Block)> {
        let (name, path) = (request.to.base(), request.to.modules());
        let path = path.get(1..).unwrap_or_default();
        let is_of_trait = |block: &Block| {
            request.of_trait.is_some() && block.of_trait.as_deref() == request.of_trait
        };
        let fitting = self.blocks_near(name).filter(|(_, block)| {
            block.of_type.as_deref() == Some(name)
                && (is_of_trait(block) || block.line_of(request.method).is_some())
        });
        // Two modules may each have a type of this name.
        fitting.max_by_key(|(file, block)| {
            let modules = file.modules(block);
            let shared = modules.iter().zip(path).take_while(|(a, b)| a == b).count();
            let has_registered =
                self.registrations.iter().any(|at| Place::of(at).file == file.path);
            (modules == path, shared, has_registered, is_of_trait(block))
        })
    }
}

/// The part of a file around a [`Place`].
pub struct Excerpt<'a> {
    /// All the lines of the file.
    pub lines: &'a [Vec<Span>],
    /// The lines of the function that the place is in.
    pub function: Option<RangeInclusive<u32>>,
    /// Those of the `impl` block or the trait that it is in.
    pub block: Option<RangeInclusive<u32>>,
    /// Whether it is in a trait, and so in a default method.
    pub is_default: bool,
}

/// A type, perhaps a trait, and a method's name.
type MethodKey = (TypeName, Option<&'static str>, &'static str);

type Gather = Box<dyn FnOnce() -> Vec<Crate>>;

/// The source of every crate that is known, read when it is first needed.
pub struct Sources {
    crates: LazyCell<Vec<Crate>, Gather>,
    methods: RefCell<HashMap<MethodKey, Option<Place>>>,
}

impl Default for Sources {
    fn default() -> Self {
        Self::new(Vec::new)
    }
}

impl Sources {
    /// The framework's own source, and that of the `others`.
    pub fn new(others: impl FnOnce() -> Vec<Crate> + 'static) -> Self {
        let gather: Gather =
            Box::new(move || others().into_iter().chain([SOURCE.to_crate()]).collect());
        Self { crates: LazyCell::new(gather), methods: RefCell::default() }
    }

    /// The line that `step` points at. For a call or a return, that is the method's first.
    ///
    /// Without the source it is some line that is known to be in the method, or else the one where
    /// the type's plugin registered.
    pub fn place(&self, step: &Step) -> Option<Place> {
        let request = match step {
            Step::Call(_, request) | Step::Return(_, request, _) => request,
            Step::Note(.., origin) | Step::Told(_, origin) => return Some(Place::of(origin)),
            Step::Heading(_) => return None,
        };
        let mut methods = self.methods.borrow_mut();
        let found = methods
            .entry((request.to, request.of_trait, request.method))
            .or_insert_with(|| self.find(request));
        let registered =
            || self.crates_of(request.to).find_map(|one| one.registrations.first().copied());
        let guess = || Place::of(request.near.or_else(registered).unwrap_or(request.described_at));
        Some(found.clone().unwrap_or_else(guess))
    }

    /// The line that made a call: the one with its method's name that is nearest to where it was
    /// traced, in the same function. `None` if there is no such line.
    pub fn call_site(&self, request: &Request) -> Option<Place> {
        let traced = Place::of(request.site?);
        let file = self.file(&traced)?;
        let function =
            file.outline().functions.iter().find(|lines| lines.contains(&traced.line))?;
        let call = format!(".{}(", request.method);
        let lines = (1..).zip(file.text.lines());
        let calling = lines.filter(|(line, text)| function.contains(line) && text.contains(&call));
        let line = calling.map(|(line, _)| line).min_by_key(|line| line.abs_diff(traced.line))?;
        Some(Place { line, ..traced })
    }

    /// The source around `place`, if its file is known.
    pub fn excerpt(&self, place: &Place) -> Option<Excerpt<'_>> {
        let file = self.file(place)?;
        let Outline { blocks, functions } = file.outline();
        let block = blocks.iter().find(|block| block.lines.contains(&place.line));
        Some(Excerpt {
            lines: file.lines.get_or_init(|| highlighted(&file.text)),
            function: functions.iter().find(|lines| lines.contains(&place.line)).cloned(),
            block: block.map(|block| block.lines.clone()),
            is_default: block.is_some_and(|block| block.of_type.is_none()),
        })
    }

    fn file(&self, place: &Place) -> Option<&SourceFile> {
        self.crates.iter().flat_map(|one| &one.files).find(|file| file.path == place.file)
    }

    /// A program may have the same name as a library.
    fn crates_of(&self, name: TypeName) -> impl Iterator<Item = &Crate> {
        self.crates.iter().filter(move |one| one.name == name.crate_name())
    }

    fn find<'a>(&'a self, request: &Request) -> Option<Place> {
        let place = |(file, block): (&SourceFile, &Block)| {
            Some(Place { file: file.path.clone(), line: block.line_of(request.method)? })
        };
        let find = |one: &'a Crate| one.find_impl(request);
        let found = match self.crates_of(request.to).next() {
            Some(_) => self.crates_of(request.to).find_map(find),
            // A package's library is a crate of its own, but shares a folder with its program.
            None => self.crates.iter().filter(|one| !one.registrations.is_empty()).find_map(find),
        };
        // An `impl` without the method has the trait's default.
        place(found?).or_else(|| {
            let name = request.of_trait?;
            let blocks = self.crates.iter().flat_map(|one| one.blocks_near(name));
            let is_trait =
                |block: &Block| block.of_type.is_none() && block.of_trait.as_deref() == Some(name);
            blocks.filter(|(_, block)| is_trait(block)).find_map(place)
        })
    }
}

#[cfg(test)]
mod tests;
