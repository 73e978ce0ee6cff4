//! Lists the files in a folder or a zip archive, including those in the archives inside it.
//!
//! Archives are read in memory, so a path in one can never lead to a file on this machine.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tiltyard_learn::files::{self, cannot};
use tiltyard_learn::process::StopSignal;
use zip::ZipArchive;

use super::names::has_extension;

const MIB: u64 = 1 << 20;
const MAX_ANSWER_BYTES: u64 = MIB;
/// The limit for an archive inside the download, and for all that is unpacked from it.
const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
/// The limit for all that is unpacked from a download that is itself an archive.
const MAX_DOWNLOAD_BYTES: u64 = 8192 * MIB;
const MAX_ARCHIVE_DEPTH: usize = 4;
const MAX_ARCHIVE_ENTRIES: usize = 200_000;
const MAX_PATH_DEPTH: usize = 32;

/// The parts of a file's path. An archive counts as a folder.
pub type FilePath = Vec<String>;

#[derive(PartialEq)]
pub enum Entry {
    /// A folder, or an archive that could be opened.
    Folder,
    Answer(String),
    /// Any other file, or a folder that cannot hold a student's work.
    Other,
    /// Something that may hold an answer, but that the student handed in in an unusable form.
    Unusable(String),
}

pub struct Reader<'a> {
    /// Tells from a file's name whether to read it.
    pub is_answer: &'a dyn Fn(&str) -> bool,
    /// The canonical paths of the grader's own results.
    pub excluded: Vec<PathBuf>,
    /// Whether the teacher made any link at the top. A student's link could point at our solutions.
    pub follows_top_links: bool,
    pub stop: &'a StopSignal,
    pub entries: BTreeMap<FilePath, Entry>,
}

impl Reader<'_> {
    /// Fails if this machine cannot read something, because that is not the student's fault.
    pub fn read(mut self, download: &Path) -> Result<BTreeMap<FilePath, Entry>> {
        if download.is_dir() {
            self.read_folder(download, &[])?;
        } else {
            let file = File::open(download).with_context(cannot("read", download))?;
            let mut budget = MAX_DOWNLOAD_BYTES;
            let read = self.read_archive(BufReader::new(file), &[], 0, &mut budget);
            read.map_err(|reason| anyhow!(reason)).with_context(cannot("read", download))?;
        }
        self.stop.check().map(|()| self.entries)
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) -> Result<()> {
        for entry in fs::read_dir(folder).with_context(cannot("read", folder))? {
            self.stop.check()?;
            let entry = entry.with_context(cannot("read", folder))?;
            let (file, name) = (entry.path(), entry.file_name().display().to_string());
            if is_metadata(&name)
                || fs::canonicalize(&file).is_ok_and(|it| self.excluded.contains(&it))
            {
                continue;
            }
            let follows_link = parent.is_empty() && self.follows_top_links;
            let metadata = if follows_link { fs::metadata(&file) } else { entry.metadata() };
            let metadata = metadata.with_context(cannot("read", &file))?;
            let path = [parent, std::slice::from_ref(&name)].concat();
            let entry = if metadata.is_dir() && !is_skipped_folder(&path) {
                self.read_folder(&file, &path).map(|()| Entry::Folder)?
            } else if metadata.is_symlink() {
                Entry::Unusable("it is a link, and not a file".into())
            } else if let Some(limit) = self.size_limit(&name).filter(|_| metadata.is_file()) {
                let bytes = File::open(&file).and_then(|file| read_up_to(file, limit));
                let mut budget = MAX_ARCHIVE_BYTES;
                self.examine(bytes.with_context(cannot("read", &file))?, &path, 0, &mut budget)
            } else {
                other_file(&name)
            };
            self.entries.insert(path, entry);
        }
        Ok(())
    }

    /// `budget` is the number of bytes that may still be unpacked. The error is for the student.
    fn read_archive(
        &mut self,
        bytes: impl Read + Seek,
        parent: &[String],
        depth: usize,
        budget: &mut u64,
    ) -> Result<(), String> {
        let damaged = |error| format!("it is not a complete zip archive ({error})");
        let mut archive = ZipArchive::new(bytes).map_err(damaged)?;
        if archive.len() > MAX_ARCHIVE_ENTRIES {
            return Err(format!("it has more than {MAX_ARCHIVE_ENTRIES} files"));
        }
        for index in (0..archive.len()).take_while(|_| self.stop.check().is_ok()) {
            let header = archive.by_index_raw(index).map_err(damaged)?;
            // Many programs write UTF-8 names without saying so.
            let name =
                str::from_utf8(header.name_raw()).unwrap_or(header.name()).replace('\\', "/");
            let is_link = header.is_symlink();
            drop(header);
            let parts = name.split('/').filter(|part| !["", ".", ".."].contains(part));
            let path: FilePath = parent.iter().cloned().chain(parts.map(String::from)).collect();
            let Some(file_name) = path.get(parent.len()..).and_then(<[_]>::last) else { continue };
            if path.iter().any(|part| is_metadata(part)) {
                continue;
            }
            if let Some(end) =
                (parent.len() + 1..path.len()).find(|&end| is_skipped_folder(&path[..end]))
            {
                self.entries.insert(path[..end].into(), Entry::Other);
                continue;
            }
            let entry = match self.size_limit(file_name) {
                _ if name.ends_with('/') => Entry::Folder,
                _ if is_link => Entry::Unusable("it is a link, and not a file".into()),
                None => other_file(file_name),
                Some(_) if *budget == 0 => return Err("it is too large when it is unpacked".into()),
                Some(limit) => {
                    let file = archive.by_index(index).map_err(io::Error::other);
                    match file.and_then(|file| read_up_to(file, limit)) {
                        Ok(bytes) => {
                            *budget = budget.saturating_sub(bytes.len() as u64);
                            // Each archive in the download has its own budget, so that one
                            // student cannot use up another's.
                            let mut own_budget = MAX_ARCHIVE_BYTES;
                            let budget =
                                if parent.is_empty() { &mut own_budget } else { &mut *budget };
                            self.examine(bytes, &path, depth, budget)
                        }
                        Err(error) => {
                            *budget = budget.saturating_sub(limit.min(MAX_ARCHIVE_BYTES / 8));
                            Entry::Unusable(format!("it cannot be unpacked ({error})"))
                        }
                    }
                }
            };
            self.entries.insert(path, entry);
        }
        Ok(())
    }

    /// Returns `None` for a file that need not be read.
    fn size_limit(&self, name: &str) -> Option<u64> {
        if has_extension(name, &["zip"]) {
            return Some(MAX_ARCHIVE_BYTES);
        }
        (self.is_answer)(name).then_some(MAX_ANSWER_BYTES)
    }

    /// Decodes an answer, or opens an archive that is inside `depth` others.
    fn examine(
        &mut self,
        bytes: Vec<u8>,
        path: &[String],
        depth: usize,
        budget: &mut u64,
    ) -> Entry {
        let name = path.last().map_or("", String::as_str);
        let limit = self.size_limit(name).unwrap_or_default();
        if bytes.len() as u64 > limit {
            Entry::Unusable(format!("it is larger than the limit of {} MiB", limit / MIB))
        } else if !has_extension(name, &["zip"]) {
            Entry::Answer(files::decode(&bytes))
        } else if depth >= MAX_ARCHIVE_DEPTH {
            Entry::Unusable("it is inside too many other archives".into())
        } else {
            let read = self.read_archive(Cursor::new(bytes), path, depth + 1, budget);
            read.map_or_else(Entry::Unusable, |()| Entry::Folder)
        }
    }
}

/// Reads at most one byte more than `limit`, which is enough to tell that a file is too large.
fn read_up_to(file: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn other_file(name: &str) -> Entry {
    if has_extension(name, &["7z", "rar", "tar", "gz", "tgz", "xz"]) {
        return Entry::Unusable("only zip archives can be opened".into());
    }
    Entry::Other
}

/// Returns whether Git or an operating system made this file or folder.
fn is_metadata(name: &str) -> bool {
    [".git", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
        || name.starts_with("._")
}

/// A student may hand in a whole clone. It has build products, our own starters and solutions, and
/// the workbooks that our tests use.
fn is_skipped_folder(path: &[String]) -> bool {
    match path {
        [.., name] if name.starts_with('.') || path.len() > MAX_PATH_DEPTH => true,
        [.., parent, name] if parent == "exercises" => {
            ["course", "starters", "solutions", "checks"].contains(&name.as_str())
        }
        [.., parent, name] if parent == "tests" && name == "frozen" => true,
        [_, .., name] => name == "target" || name == "node_modules",
        _ => false,
    }
}
