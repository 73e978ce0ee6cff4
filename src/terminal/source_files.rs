//! Finds plugins' source on disk. All that is known of it is where each plugin called `add`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Origin, SourceFile, Sources, src_of};
use tiltyard_session::calls;

/// A crate's folder is searched no deeper than this, and for no more or larger files.
const DEEPEST: usize = 8;
const DEEPEST_OUTSIDE_SRC: usize = 2;
const MOST_FILES: usize = 2000;
const LARGEST: u64 = 1 << 20;

/// The program's own source and its plugins'. Nothing is read until a call has to be placed.
pub(super) fn sources(registry: &Registry) -> Rc<Sources> {
    calls::sources(&crate::builtins::SOURCES, registry, files_around)
}

/// The files of the folders in which these `registrations` stand.
pub fn files_around(registrations: &[Origin]) -> Vec<SourceFile> {
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for origin in registrations {
        let file = Path::new(origin.file());
        if folders.iter().any(|&known| file.parent() == Some(known)) {
            continue;
        }
        let Some(root) = roots(file).find(|root| has_registration(&root.join(file), origin)) else {
            continue;
        };
        // People also keep all their projects in a folder of that name.
        let src = src_of(file).filter(|src| root.join(src).with_file_name("Cargo.toml").exists());
        if let Some(folder) = src.or(file.parent()).filter(|folder| !folders.contains(folder)) {
            folders.push(folder);
            let depth = if src.is_some() { DEEPEST } else { DEEPEST_OUTSIDE_SRC };
            gather(&root, folder, depth, &mut files);
        }
    }
    files
}

/// The folders from which the compiler may have seen `file`. An absolute path fits any.
fn roots(file: &Path) -> impl Iterator<Item = PathBuf> {
    let program = env::current_exe().ok();
    // Beside a program, Cargo lists the whole path of each file that it was built from.
    let listed =
        program.as_ref().and_then(|path| fs::read_to_string(path.with_extension("d")).ok());
    let listed = listed.unwrap_or_default().replace("\\ ", "\0");
    let listed = listed.split_whitespace().map(|path| PathBuf::from(path.replace('\0', " ")));
    let starts =
        listed.filter(|path| path.ends_with(file)).chain(program).chain(env::current_dir());
    let roots = starts.flat_map(|start| start.ancestors().map(PathBuf::from).collect::<Vec<_>>());
    roots.collect::<Vec<_>>().into_iter()
}

/// Whether this is the file that was compiled, as far as can be told.
fn has_registration(path: &Path, origin: Origin) -> bool {
    let text = read(path).unwrap_or_default();
    let line = text.lines().nth(origin.line() as usize - 1).unwrap_or_default();
    line.chars().skip(origin.column() as usize - 1).take(3).eq("add".chars())
}

fn read(path: &Path) -> Option<String> {
    let is_fit = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST);
    is_fit.then(|| fs::read_to_string(path).ok())?
}

fn gather(root: &Path, folder: &Path, depth: usize, files: &mut Vec<SourceFile>) {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    for path in paths {
        if path.extension().is_some_and(|ending| ending == "rs") && files.len() < MOST_FILES {
            files.extend(read(&root.join(&path)).map(|text| SourceFile::new(&path, text)));
        } else if depth > 0 && !path.ends_with("target") && !root.join(&path).is_symlink() {
            gather(root, &path, depth - 1, files);
        }
    }
}
