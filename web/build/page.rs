//! The page as one file: its styles, its scripts and its engine, with nothing left to fetch.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use libdeflater::{CompressionLvl, Compressor};
use serde_json::{Map, json};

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

    let mut scripts = Map::new();
    for file in files(&folder.join("page"), "js")? {
        let name = file.strip_prefix(folder.join("page"))?.with_extension("");
        scripts.insert(name.to_string_lossy().replace('\\', "/"), read(&file)?.into());
    }
    let texts = json!({
        "scripts": scripts,
        "worker": format!("{}\n{}", program.glue, read(&folder.join("worker/worker.js"))?),
        "sources": serde_json::to_string(&program.sources)?,
    });
    Ok(read(&folder.join("index.html"))?
        .replacen("/* styles */", &styles, 1)
        .replacen("/* boot */", &read(&folder.join("boot.js"))?, 1)
        .replacen("PACKED-TEXTS", &packed(texts.to_string().as_bytes())?, 1)
        .replacen("PACKED-MODULE", &packed(&program.module)?, 1))
}

/// `boot.js` unpacks this. Z85 adds a quarter to the size, where Base64 would add a third.
fn packed(content: &[u8]) -> Result<String> {
    let mut gzip = Compressor::new(CompressionLvl::best());
    let mut bytes = vec![0; gzip.gzip_compress_bound(content.len())];
    let length = gzip.gzip_compress(content, &mut bytes)?;
    // It takes four bytes at a time.
    bytes.resize(length.next_multiple_of(4), 0);
    Ok(format!("{length} {}", z85::encode(bytes)))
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
