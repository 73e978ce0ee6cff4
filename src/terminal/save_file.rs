//! Reading a save's file, within the limit and in the encodings that editors leave.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use tiltyard_patterns::engine::save::is_save;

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

/// The file's text as UTF-8, whatever an editor has made of it.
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
    decode(bytes)
}

/// UTF-8 is taken as it is, and UTF-16 by its byte-order mark. Any other encoding is named.
fn decode(mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let refusal = |what: &str| Err(io::Error::other(format!("{what}; save it as UTF-8")));
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            return refusal("it is in UTF-32");
        }
        [0, ..] | [_, 0, ..] => return refusal("it is in UTF-16 with no byte-order mark"),
        _ => {}
    }
    match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => _ = bytes.drain(..mark),
        Some((encoding, mark)) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            return text.map_or_else(
                || refusal("it is broken UTF-16"),
                |text| Ok(text.into_owned().into()),
            );
        }
        None => {}
    }
    match str::from_utf8(&bytes) {
        // A file that was cut off inside a character is damaged, and in no other encoding.
        Err(error) if error.error_len().is_some() => {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            refusal(&format!("line {line} is not UTF-8, but perhaps Windows-1252"))
        }
        _ => Ok(bytes),
    }
}
