//! Packs a web page into one HTML file, for `cargo web` and for the tournament.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::files::{read_text, repository_root};

/// Fills the placeholders in `template`. `texts` has the scripts and the data, and `module` is the
/// WebAssembly program. `web/boot.js` unpacks both, and starts the script called `main`.
pub fn fill(template: &str, styles: &str, texts: &Value, module: &[u8]) -> Result<String> {
    let boot = read_text(&repository_root().join("web").join("boot.js"))?;
    Ok(template
        .replacen("/* styles */", styles, 1)
        .replacen("/* boot */", &boot, 1)
        .replacen("PACKED-TEXTS", &pack(texts.to_string().as_bytes())?, 1)
        .replacen("PACKED-MODULE", &pack(module)?, 1))
}

/// Compresses `content` with gzip and encodes it as Base64.
fn pack(content: &[u8]) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(content)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}
