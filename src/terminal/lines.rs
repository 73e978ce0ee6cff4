//! Reads text as people save it, a line at a time and in bounded memory.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Problem;
use crate::session::{LINE_TOO_LONG, LONGEST_LINE};

pub(super) const LEGACY: &str = "this is not UTF-8, so it was read as Windows-1252";

/// A line that is too long is skipped, but one this long is taken to have no end.
const ENDLESS_LINE: usize = 16 * LONGEST_LINE;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Text(&'a str),
    /// It was not UTF-8, and has been read as Windows-1252.
    Legacy(&'a str),
    TooLong,
}

/// Lines that end in LF, CRLF or CR, in UTF-8, UTF-16 or Windows-1252.
pub(super) struct Lines {
    source: BufReader<Box<dyn Read>>,
    has_begun: bool,
    is_after_cr: bool,
    bytes: Vec<u8>,
    decoded: String,
}

impl Lines {
    pub fn new(source: impl Read + 'static) -> Self {
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as _);
        Self {
            source,
            has_begun: false,
            is_after_cr: false,
            bytes: Vec::new(),
            decoded: String::new(),
        }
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
        if !std::mem::replace(&mut self.has_begun, true) {
            self.decode_if_utf16()?;
        }
        let Some(length) = self.read_bytes()? else { return Ok(None) };
        Ok(Some(match str::from_utf8(&self.bytes) {
            _ if length > LONGEST_LINE => Line::TooLong,
            Ok(text) => Line::Text(text),
            Err(_) => {
                let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
                self.decoded = WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
                Line::Legacy(&self.decoded)
            }
        }))
    }

    /// Looks only at bytes that have already come, so a program that waits for an answer gets one.
    fn decode_if_utf16(&mut self) -> io::Result<()> {
        let encoding: &'static Encoding = match self.source.fill_buf()? {
            [0xff, 0xfe, 0, 0, ..]
            | [0, 0, 0xfe, 0xff, ..]
            | [1..0x80, 0, 0, 0, ..]
            | [0, 0, 0, 1..0x80, ..] => {
                return Err(io::Error::other("it is in UTF-32; save it as UTF-8"));
            }
            [0xff] | [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => UTF_16LE,
            [0xfe] | [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => UTF_16BE,
            _ => return Ok(()),
        };
        let raw = std::mem::replace(&mut self.source, BufReader::new(Box::new(io::empty())));
        *self.source.get_mut() =
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(raw));
        Ok(())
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

/// The whole text of a small file, with lines ending in `\n`, and whether any was Windows-1252.
pub(super) fn read_small(path: &Path) -> Result<(String, bool), Problem> {
    let (mut lines, mut text, mut is_legacy) = (Lines::open(path)?, String::new(), false);
    loop {
        match lines.next().map_err(|error| unreadable(&error).in_file(path.display()))? {
            None => return Ok((text, is_legacy)),
            Some(found @ (Line::Text(line) | Line::Legacy(line)))
                if text.len() + line.len() <= LONGEST_LINE =>
            {
                is_legacy |= matches!(found, Line::Legacy(_));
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
        assert_eq!(all(Lines::new(&b"a\n\x80\xe9"[..])), ["Text(\"a\")", "Legacy(\"€é\")"]);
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
