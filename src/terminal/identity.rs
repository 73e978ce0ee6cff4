//! Which file a path really is, whatever links and names lead to it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many links in a row as systems follow.
const MOST_LINKS: usize = 40;

/// Where a write to `path` would go. A link is followed even if nothing is at its end yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both are one ordinary file, or would be once it is made. Devices and pipes can be shared.
pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return b.is_file() && is_open_as(a, Handle::from_path(b));
    }
    let place = |path: &Path| {
        let path = resolve(path);
        let folder = folder_of(&path);
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()?;
        Some(folder.join(path.file_name()?))
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    is_open_as(path, Handle::stdin())
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    is_open_as(path, Handle::stdout())
}

pub(super) fn is_standard_error(path: &Path) -> bool {
    is_open_as(path, Handle::stderr())
}

/// Whether the program would read back what it writes, as after `< a >> a`.
pub(super) fn do_streams_loop() -> bool {
    Handle::stdin().is_ok_and(|input| {
        let is_file = input.as_file().metadata().is_ok_and(|file| file.is_file());
        is_file
            && [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|out| out == input)
    })
}

/// Only an ordinary file is opened to find out, since opening a pipe may wait for ever.
fn is_open_as(path: &Path, other: io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other.is_ok_and(|other| file == other))
}
