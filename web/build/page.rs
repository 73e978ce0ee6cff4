//! The page as one file: its styles, its scripts and its engine, with nothing left to fetch.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value, json};

use crate::program::Program;

/// Every page that this builds says so.
const SIGNATURE: &str = r#"<meta name="generator" content="Tiltyard""#;

pub fn assemble(program: &Program) -> Result<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |file: &Path| {
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
    };
    let styles = files(&folder.join("styles"), "css")?;
    let styles = styles.iter().map(|file| read(file)).collect::<Result<String>>()?;

    // An import map lets the scripts stay the modules that they are, each at an address of its own.
    let mut imports = Map::new();
    for file in files(&folder.join("page"), "js")? {
        let name = file.strip_prefix(folder.join("page"))?.with_extension("");
        let name = name.to_string_lossy().replace('\\', "/");
        let script = BASE64_STANDARD.encode(format!("{}//# sourceURL={name}.js", read(&file)?));
        imports.insert(format!("#{name}"), format!("data:text/javascript;base64,{script}").into());
    }

    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&program.module)?;
    let engine = json!({
        "module": BASE64_STANDARD.encode(gzip.finish()?),
        "worker": format!("{}\n{}", program.glue, read(&folder.join("worker/worker.js"))?),
        "sources": serde_json::to_string(&program.sources)?,
    });
    Ok(read(&folder.join("index.html"))?
        .replacen("/* styles */", &styles, 1)
        .replacen(r#"{ "imports": {} }"#, &inline(&json!({ "imports": imports })), 1)
        .replacen(r#"{ "engine": {} }"#, &inline(&engine), 1))
}

/// JSON that cannot end the element in which it stands.
fn inline(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// The files in and below `folder` with this `extension`, in order.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path, extension)?);
        } else if path.extension() == Some(extension.as_ref()) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// A site may well have an `index.html` of its own.
pub fn refuse_to_replace_another(file: &Path) -> Result<()> {
    let old = match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        old => old?,
    };
    let is_ours = String::from_utf8_lossy(&old).contains(SIGNATURE);
    ensure!(is_ours, "another page is there; move it away, or name another folder");
    Ok(())
}
