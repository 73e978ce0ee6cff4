//! Finds the source files of plugins on disk, starting from the places where they called `add`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::{Origin, SourceFile, Sources, src_folder_of};
use tiltyard_session::xray;

/// Limits on the search for source files.
const MAX_DEPTH: usize = 8;
const MAX_DEPTH_OUTSIDE_SRC: usize = 2;
const MAX_FILES: usize = 2000;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Returns the source of the program and its plugins. The files are read only when needed.
pub fn sources(registry: &Registry) -> Rc<Sources> {
    xray::sources(&crate::builtins::SOURCES, registry, files_around)
}

/// Returns the source files in the folders that contain these `registrations`.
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
        // Require a Cargo.toml, because some people keep all their projects in `src`.
        let src =
            src_folder_of(file).filter(|src| root.join(src).with_file_name("Cargo.toml").exists());
        if let Some(folder) = src.or(file.parent()).filter(|folder| !folders.contains(folder)) {
            folders.push(folder);
            let depth = if src.is_some() { MAX_DEPTH } else { MAX_DEPTH_OUTSIDE_SRC };
            gather(&root, folder, depth, &mut files);
        }
    }
    files
}

/// Returns the folders that `file` may be relative to. An absolute path matches any of them.
fn roots(file: &Path) -> impl Iterator<Item = PathBuf> {
    let program = env::current_exe().ok();
    // Cargo writes a `.d` file beside the executable, with the full path of each source file.
    let listed =
        program.as_ref().and_then(|path| fs::read_to_string(path.with_extension("d")).ok());
    let listed = listed.unwrap_or_default().replace("\\ ", "\0");
    let listed = listed.split_whitespace().map(|path| PathBuf::from(path.replace('\0', " ")));
    let starts =
        listed.filter(|path| path.ends_with(file)).chain(program).chain(env::current_dir());
    let roots = starts.flat_map(|start| start.ancestors().map(PathBuf::from).collect::<Vec<_>>());
    roots.collect::<Vec<_>>().into_iter()
}

/// Returns whether the file has an `add` call at `origin`, and so is probably the compiled one.
fn has_registration(path: &Path, origin: Origin) -> bool {
    let text = read(path).unwrap_or_default();
    let line = text.lines().nth(origin.line() as usize - 1).unwrap_or_default();
    line.chars().skip(origin.column() as usize - 1).take(3).eq("add".chars())
}

fn read(path: &Path) -> Option<String> {
    let is_readable =
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES);
    is_readable.then(|| fs::read_to_string(path).ok())?
}

fn gather(root: &Path, folder: &Path, depth: usize, files: &mut Vec<SourceFile>) {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    for path in paths {
        if path.extension().is_some_and(|extension| extension == "rs") && files.len() < MAX_FILES {
            files.extend(read(&root.join(&path)).map(|text| SourceFile::new(&path, text)));
        } else if depth > 0 && !path.ends_with("target") && !root.join(&path).is_symlink() {
            gather(root, &path, depth - 1, files);
        }
    }
}
