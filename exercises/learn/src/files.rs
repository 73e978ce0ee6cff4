//! Reading text, and replacing a file without ever leaving half of it.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Returns the root of the clone that this program was built in.
pub fn repository_root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).unwrap_or(package)
}

/// Returns the context for an error, as in "cannot read PATH".
pub fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn() -> String + 'a {
    move || format!("cannot {verb} {}", path.display())
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Invalid bytes become U+FFFD, so that an accent
/// in a comment cannot cost a mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&fs::read(path).with_context(cannot("read", path))?))
}

/// Returns `None` if the file does not exist.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).with_context(cannot("read", path)),
    }
}

/// Writes a file atomically.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    prepare(path, content)?.persist(path).map(drop).with_context(cannot("write", path))
}

/// Writes `content` to a temporary file beside `path`, which can then be renamed to `path`.
pub fn prepare(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let write = || -> io::Result<NamedTempFile> {
        let folder = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        // The default for a temporary file is that only its owner can read it.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder, create)?;
        file.write_all(content).map(|()| file)
    };
    write().with_context(cannot("write", path))
}
