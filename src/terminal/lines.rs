//! Reads text a line at a time, in bounded memory.

use std::io::{self, BufRead, Read};
use std::path::Path;

use tiltyard_session::{LINE_TOO_LONG, LONGEST_LINE};

use super::decoding::Decoded;
use crate::Problem;

/// A line that is too long is skipped, but one this long is taken to have no end.
const ENDLESS_LINE: usize = 16 * LONGEST_LINE;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Text(&'a str),
    TooLong,
}

/// Lines that end in LF, CRLF or CR.
pub(super) struct Lines {
    source: Decoded,
    is_after_cr: bool,
    bytes: Vec<u8>,
}

impl Lines {
    pub fn new(source: impl Read + 'static) -> Self {
        Self { source: Decoded::new(source), is_after_cr: false, bytes: Vec::new() }
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        // Some systems open a folder as they do a file, and fail only at the first read.
        let file = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            std::fs::File::open(path)
        };
        file.map(Self::new).map_err(|error| unreadable(&error).in_file(path.display()))
    }

    /// Whether the next line may have to be waited for.
    pub fn may_block(&self) -> bool {
        self.source.buffer().len() <= usize::from(self.is_after_cr)
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        Ok(match self.read_bytes()? {
            None => None,
            Some(length) if length > LONGEST_LINE => Some(Line::TooLong),
            Some(_) => Some(Line::Text(str::from_utf8(&self.bytes).map_err(io::Error::other)?)),
        })
    }

    /// Reads a line into `bytes`, as far as the limit, and gives its whole length.
    fn read_bytes(&mut self) -> io::Result<Option<usize>> {
        self.bytes.clear();
        if std::mem::take(&mut self.is_after_cr) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let mut length = 0;
        while length <= ENDLESS_LINE {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok((length > 0).then_some(length));
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= LONGEST_LINE {
                self.bytes.extend_from_slice(part);
            }
            self.is_after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() {
                return Ok(Some(length));
            }
        }
        Err(io::Error::other(format!("{LINE_TOO_LONG}, and has no end in sight")))
    }
}

pub(super) fn unreadable(error: &io::Error) -> Problem {
    Problem::new(format!("cannot read: {error}"))
}

/// The whole text of a small file, with lines ending in `\n`.
pub(super) fn read_small(path: &Path) -> Result<String, Problem> {
    let (mut lines, mut text) = (Lines::open(path)?, String::new());
    loop {
        match lines.next().map_err(|error| unreadable(&error).in_file(path.display()))? {
            None => return Ok(text),
            Some(Line::Text(line)) if text.len() + line.len() <= LONGEST_LINE => {
                text.extend([line, "\n"]);
            }
            Some(_) => {
                return Err(Problem::new("larger than the limit of 1 MiB").in_file(path.display()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle(std::vec::IntoIter<u8>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
        }
    }

    fn all(mut lines: Lines) -> Vec<String> {
        std::iter::from_fn(|| lines.next().unwrap().map(|line| format!("{line:?}"))).collect()
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        let text = "é\r\n\rb\n\nc";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let expected = ["é", "", "b", "", "c"].map(|line| format!("Text({line:?})"));
        for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(all(Lines::new(io::Cursor::new(bytes.clone()))), expected);
            assert_eq!(all(Lines::new(Trickle(bytes.into_iter()))), expected);
        }
    }

    #[test]
    fn an_invalid_byte_spoils_only_its_own_line() {
        let lines = all(Lines::new(&b"\xe9\n\xc3\xa9"[..]));
        assert_eq!(lines, ["Text(\"\u{fffd}\")", "Text(\"é\")"]);
    }

    #[test]
    fn a_long_line_is_skipped_and_an_endless_one_refused() {
        let line = |length: usize| io::repeat(b'x').take(length as u64).chain(&b"\n"[..]);
        let lines =
            all(Lines::new(line(LONGEST_LINE).chain(line(LONGEST_LINE + 1)).chain(line(1))));
        assert!(lines[0].starts_with("Text") && lines[1..] == ["TooLong", "Text(\"x\")"]);
        assert!(Lines::new(io::repeat(0)).next().unwrap_err().to_string().contains("1 MiB"));
    }
}
