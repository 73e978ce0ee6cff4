//! Reads a save file, within the size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use tiltyard_patterns::engine::save::is_save;
use tiltyard_patterns::support::text::is_garbled;

use super::draft::{LARGEST_SAVE, check_size};

/// Whether the file is a save, even a damaged one.
pub(super) fn holds_save(path: &Path) -> bool {
    let mut start = Vec::new();
    let begins_as_ours =
        |file: File| file.take(64).read_to_end(&mut start).is_ok() && is_save(&start);
    path.is_file()
        && (File::open(path).is_ok_and(begins_as_ours)
            || read(path).is_ok_and(|json| is_save(&json)))
}

/// The file's text, in UTF-8.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    let (mut file, mut bytes) = (file.take(LARGEST_SAVE + 1), Vec::new());
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    // A look at the start refuses what is endless or huge before it fills the memory.
    let start = bytes.iter().filter(|byte| !b" \t\r\n\0\xef\xbb\xbf\xfe\xff".contains(byte));
    if !start.take(2).eq(b"{\"") {
        return Err(io::Error::other(if bytes.is_empty() {
            "the file is empty"
        } else {
            "not a Tiltyard save"
        }));
    }
    file.read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    let (text, _, has_errors) = UTF_8.decode(&bytes);
    // A file that ends inside a character or in zeros is damaged, which the parser will report.
    let whole = text.trim_end_matches([char::REPLACEMENT_CHARACTER, '\0']);
    if (has_errors || whole.contains('\0'))
        && let Some(index) = whole.lines().position(is_garbled)
    {
        let line = index + 1;
        return Err(io::Error::other(format!("line {line} is not UTF-8 text; save it as UTF-8")));
    }
    Ok(text.into_owned().into())
}
