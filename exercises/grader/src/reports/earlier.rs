//! Keeps the results that a new run replaces, because a teacher may have edited them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_learn::files::{self, cannot};
use tiltyard_learn::terminal;

/// Returns the folder for the earlier versions of `output`, which is a table or a folder.
pub fn folder_for(output: &Path) -> PathBuf {
    output.with_file_name("earlier-results")
}

/// Copies the file at `path`, if it differs from its `new` content.
pub(super) fn keep_file(path: &Path, new: &[u8]) -> Result<()> {
    let copy = unused_path(path);
    copy_if_different(path, new, &copy)?;
    announce(path, &copy);
    Ok(())
}

/// Copies each file in `folder` that differs from its new content.
pub fn keep_folder(folder: &Path, contents: &[(&PathBuf, Vec<u8>)]) -> Result<()> {
    let copy = unused_path(folder);
    for (path, new) in contents {
        copy_if_different(path, new, &copy.join(path.file_name().unwrap_or_default()))?;
    }
    announce(folder, &copy);
    Ok(())
}

fn copy_if_different(path: &Path, new: &[u8], copy: &Path) -> Result<()> {
    let old = files::read_if_present(path)?.filter(|old| !old.is_empty() && old != new);
    let (Some(old), Some(folder)) = (old, copy.parent()) else { return Ok(()) };
    fs::create_dir_all(folder).with_context(cannot("create", folder))?;
    files::replace(copy, &old)
}

fn announce(output: &Path, copy: &Path) {
    if copy.exists() {
        let (output, copy) = (output.display(), copy.display());
        terminal::print_line(format_args!("The earlier {output} is kept as {copy}."));
    }
}

/// Returns a path such as `earlier-results/2-grades.csv`, with the first number that is free.
fn unused_path(output: &Path) -> PathBuf {
    let name = output.file_name().unwrap_or_default().display();
    let mut paths = (1..u32::MAX).map(|number| folder_for(output).join(format!("{number}-{name}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
