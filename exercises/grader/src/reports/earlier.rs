//! Keeps the results that grading replaces, because a teacher may have edited them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_learn::files::{self, cannot};
use tiltyard_learn::terminal;

/// Returns the folder for the earlier versions of `output`, which is a table or a folder.
pub fn folder_for(output: &Path) -> PathBuf {
    output.with_file_name("earlier-results")
}

/// Copies each existing file of `output` that differs from its new content.
pub(super) fn keep(output: &Path, contents: &[(&PathBuf, Vec<u8>)]) -> Result<()> {
    let copy = unused_path(output);
    for (path, new) in contents {
        let target = match path.file_name() {
            _ if *path == output => copy.clone(),
            Some(name) if path.parent() == Some(output) && output.is_dir() => copy.join(name),
            _ => continue,
        };
        if let Some(old) = files::read_if_present(path)?.filter(|old| !old.is_empty() && old != new)
        {
            let folder = target.parent().unwrap_or(&target);
            fs::create_dir_all(folder).with_context(cannot("create", folder))?;
            files::replace(&target, &old)?;
        }
    }
    if copy.exists() {
        let (output, copy) = (output.display(), copy.display());
        terminal::print_line(format_args!("The earlier {output} is kept as {copy}."));
    }
    Ok(())
}

/// Returns a path such as `earlier-results/2-grades.csv`, with the first number that is free.
fn unused_path(output: &Path) -> PathBuf {
    let name = output.file_name().unwrap_or_default().display();
    let mut paths = (1..u32::MAX).map(|number| folder_for(output).join(format!("{number}-{name}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
