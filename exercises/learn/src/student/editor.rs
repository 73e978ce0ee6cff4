//! The files that make a workbook a project for an editor and for Git.

use std::path::Path;

use anyhow::Result;

use super::workbook::create_if_missing;
use crate::course::Course;
use crate::files::{self, repository_root};

const GITIGNORE: &str = "/target\n/Cargo.lock\n*.rs.old*\n";

/// Lets `cargo learn` work in the default workbook, which is a workspace of its own.
const CARGO_CONFIG: &str = "[alias]
learn = \"run --manifest-path ../Cargo.toml -p tiltyard-learn --profile learn --example learn --\"
";

/// A manifest starts with a list of the workbook's files, and this text ends the list.
const END_OF_LIST: &str = "]\n\n# This file is only for your editor.";

const MANIFEST: &str = r#" `cargo learn` does not read it.
[package]
name = "workbook"
edition = "2024"

[dependencies]
serde = { version = "1", features = ["derive"] }
serde_json = "1"
tiltyard = { path = TILTYARD }
typetag = "0.2"

[lints.rust]
dead_code = "allow"
unexpected_cfgs = "allow"

[workspace]
"#;

pub fn make_project(folder: &Path, course: &Course) -> Result<()> {
    create_if_missing(&folder.join(".gitignore"), GITIGNORE)?;
    if folder == repository_root().join("workbook") {
        create_if_missing(&folder.join(".cargo/config.toml"), CARGO_CONFIG)?;
    }

    let path = folder.join("Cargo.toml");
    let rest = MANIFEST.replace("TILTYARD", &serde_json::to_string(&path_to_tiltyard(folder))?);
    create_if_missing(&path, &format!("example = [\n{END_OF_LIST}{rest}"))?;

    // Add any file that is new in the course. A manifest that the student wrote has no such list.
    let manifest = files::read_text(&path)?;
    let targets = course.work_files().map(|file| file.name);
    let missing: Vec<_> = targets
        .filter(|name| !manifest.contains(&format!("\"{name}.rs\"")))
        .map(|name| {
            format!("    {{ name = \"{name}\", path = \"{name}.rs\", crate-type = [\"lib\"] }},\n")
        })
        .collect();
    let updated = manifest.replacen(END_OF_LIST, &(missing.concat() + END_OF_LIST), 1);
    if updated == manifest { Ok(()) } else { files::replace(&path, updated.as_bytes()) }
}

/// Inside the clone the path is relative, so that it still works after the clone is moved or pushed.
fn path_to_tiltyard(folder: &Path) -> String {
    let inside = folder.strip_prefix(repository_root()).ok();
    match inside.filter(|inside| inside.iter().all(|part| part != "..")) {
        Some(inside) => vec![".."; inside.iter().count()].join("/"),
        None => repository_root().display().to_string(),
    }
}
