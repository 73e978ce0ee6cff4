//! Resolves symbolic links, and decides whether two paths or streams are the same file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use super::sink::Sink;

/// The longest chain of symbolic links that operating systems follow.
const MAX_LINKS: usize = 40;

/// Returns the file that a write to `path` would change, even if a link's target is missing.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns whether `a` and `b` are the same regular file, or would be once it is created. Devices
/// and pipes never count as the same, because they can safely be shared.
pub fn is_same(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return b.is_file() && is_open_as(a, Handle::from_path(b));
    }
    let absolute = |path: &Path| {
        let path = resolve(path);
        let folder = folder_of(&path);
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()?;
        Some(folder.join(path.file_name()?))
    };
    absolute(a).is_some_and(|a| Some(a) == absolute(b))
}

pub fn is_standard_input(path: &Path) -> bool {
    is_open_as(path, Handle::stdin())
}

/// Returns standard output or standard error, if it has been redirected to `path`.
pub fn standard_output_at(path: &Path) -> Option<Sink> {
    let stdout = is_open_as(path, Handle::stdout()).then_some(Sink::Stdout);
    stdout.or_else(|| is_open_as(path, Handle::stderr()).then_some(Sink::Stderr))
}

/// Returns whether the program would read its own output, as with `< a >> a`.
pub fn reads_own_output() -> bool {
    Handle::stdin().is_ok_and(|input| {
        let is_file = input.as_file().metadata().is_ok_and(|file| file.is_file());
        is_file
            && [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|out| out == input)
    })
}

/// Returns whether `path` is the file behind `other`. Only a regular file is opened for the
/// comparison, because opening a pipe may block forever.
fn is_open_as(path: &Path, other: io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other.is_ok_and(|other| file == other))
}
