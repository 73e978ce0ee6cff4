//! Assembles the styles, the scripts, the manual, the exercises and the engine into one HTML file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use tiltyard_learn::course::Course;

use crate::exercises::{self, Playground};
use crate::program::Program;

/// The tag that identifies a page as one that this tool built.
const SIGNATURE: &str = r#"<meta name="generator" content="Tiltyard""#;

pub fn assemble(program: &Program, course: &Course, playground: &Playground) -> Result<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let styles = find_files(&folder.join("styles"), "css")?;
    let styles = styles.iter().map(|file| read(file)).collect::<Result<String>>()?;

    let mut scripts = Map::new();
    for file in find_files(&folder.join("page"), "js")? {
        let name = file.strip_prefix(folder.join("page"))?.with_extension("");
        scripts.insert(name.to_string_lossy().replace('\\', "/"), read(&file)?.into());
    }
    let texts = json!({
        "scripts": scripts,
        "worker": format!("{}\n{}", program.glue, read(&folder.join("worker/worker.js"))?),
        "manual": manual(&folder.join(".."))?,
        "course": exercises::describe(course, playground),
        "sources": serde_json::to_string(&program.sources)?,
    });
    let template = read(&folder.join("index.html"))?;
    let template = template.replacen("PLAYGROUND", playground.allowed_source(), 1);
    tiltyard_learn::page::fill(&template, &styles, &texts, &program.module)
}

/// Returns the manual's pages and pictures, by their paths in the repository at `root`.
fn manual(root: &Path) -> Result<Map<String, Value>> {
    let pages = find_files(&root.join("docs"), "md")?;
    // The lessons are part of the program.
    let pages = pages.into_iter().filter(|page| !page.starts_with(root.join("docs/lessons")));
    let pictures = find_files(&root.join("docs/pictures"), "svg")?;
    let mut files = Map::new();
    for file in pages.chain(pictures).chain([root.join("CHANGELOG.md")]) {
        let path = file.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        files.insert(path, read(&file)?.into());
    }
    let readme = read(&root.join("README.md"))?;
    let (_, contents) = readme.split_once("## The manual").context("no contents in README.md")?;
    files.insert("README.md".into(), format!("# The manual{contents}").into());
    Ok(files)
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Returns the sorted paths of the files with this `extension` in `folder` and its subfolders.
fn find_files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(find_files(&path, extension)?);
        } else if path.extension() == Some(extension.as_ref()) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// Returns an error if `file` exists and is not a Tiltyard page, such as a site's own `index.html`.
pub fn ensure_replaceable(file: &Path) -> Result<()> {
    let old = match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        old => old?,
    };
    let is_ours = String::from_utf8_lossy(&old).contains(SIGNATURE);
    ensure!(is_ours, "the existing file is not a Tiltyard page; move it, or use another folder");
    Ok(())
}
