//! Decodes text, and reads it one line at a time in bounded memory.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};
use tiltyard_session::host::{FileInput, LINE_TOO_LONG, MAX_LINE_BYTES};

use crate::Problem;

/// A line that is too long is skipped, but one longer than this is an error: it may never end.
const ENDLESS_LINE_BYTES: usize = 16 * MAX_LINE_BYTES;

/// A reader of lines that end in LF, CRLF or CR.
pub struct Lines {
    source: Utf8Reader,
    is_after_cr: bool,
    line: String,
}

impl Lines {
    pub fn new(source: impl Read + 'static) -> Self {
        Self { source: Utf8Reader::new(source), is_after_cr: false, line: String::new() }
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        // Some systems can open a folder like a file, and fail only at the first read.
        let file = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            std::fs::File::open(path)
        };
        file.map(Self::new).map_err(|error| read_error(&error).in_file(path.display()))
    }

    pub fn may_block(&self) -> bool {
        self.source.buffer().len() <= usize::from(self.is_after_cr)
    }

    pub fn next(&mut self) -> FileInput<'_> {
        match self.read_line() {
            Ok(None) => FileInput::End,
            Ok(Some(..=MAX_LINE_BYTES)) => FileInput::Line(&self.line),
            Ok(Some(_)) => FileInput::Skipped(Problem::new(LINE_TOO_LONG)),
            Err(error) => FileInput::ReadFailed(read_error(&error)),
        }
    }

    /// Reads a line into `line`, up to the length limit. Returns the line's full length.
    fn read_line(&mut self) -> io::Result<Option<usize>> {
        self.line.clear();
        if std::mem::take(&mut self.is_after_cr) && self.source.fill_text()?.starts_with('\n') {
            self.source.consume(1);
        }
        let mut length = 0;
        while length <= ENDLESS_LINE_BYTES {
            let buffer = self.source.fill_text()?;
            if buffer.is_empty() {
                return Ok((length > 0).then_some(length));
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer.as_bytes());
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= MAX_LINE_BYTES {
                self.line.push_str(part);
            }
            self.is_after_cr = end.is_some_and(|end| buffer.as_bytes()[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() {
                return Ok(Some(length));
            }
        }
        Err(io::Error::other(format!("{LINE_TOO_LONG}, and seems to be endless")))
    }
}

fn read_error(error: &io::Error) -> Problem {
    Problem::new(format!("cannot read: {error}"))
}

/// Reads a whole file of up to 1 MiB, and converts its line endings to `\n`.
pub fn read_small(path: &Path) -> Result<String, Problem> {
    let (mut lines, mut text) = (Lines::open(path)?, String::new());
    loop {
        let problem = match lines.next() {
            FileInput::End => return Ok(text),
            FileInput::Line(line) if text.len() + line.len() <= MAX_LINE_BYTES => {
                text.extend([line, "\n"]);
                continue;
            }
            FileInput::ReadFailed(problem) => problem,
            _ => Problem::new("larger than the limit of 1 MiB"),
        };
        return Err(problem.in_file(path.display()));
    }
}

const BUFFER_BYTES: usize = 1 << 16;

/// A reader that converts its source to UTF-8. The source is UTF-8, or UTF-16 with a byte-order
/// mark. Invalid bytes become U+FFFD.
///
/// It never waits for more bytes than it needs, so a program can send a line and await the reply.
pub struct Utf8Reader {
    source: BufReader<Box<dyn Read>>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    text: String,
    /// How much of `text` has been consumed.
    position: usize,
}

impl Utf8Reader {
    pub fn new(source: impl Read + 'static) -> Self {
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(source)),
            decoder: Some(UTF_8.new_decoder()),
            text: String::with_capacity(BUFFER_BYTES),
            position: 0,
        }
    }

    /// Returns the text that can be read without blocking.
    fn buffer(&self) -> &[u8] {
        &self.text.as_bytes()[self.position..]
    }

    /// The same as `fill_buf`, for a caller that consumes only whole characters.
    fn fill_text(&mut self) -> io::Result<&str> {
        self.fill_buf()?;
        Ok(&self.text[self.position..])
    }
}

impl BufRead for Utf8Reader {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            self.text.clear();
            self.position = 0;
            let (_, used, _) = decoder.decode_to_string(bytes, &mut self.text, is_last);
            self.source.consume(used);
            self.decoder.take_if(|_| is_last);
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }
}

impl Read for Utf8Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A reader that returns one byte at a time, like a slow pipe.
    struct Trickle(std::vec::IntoIter<u8>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
        }
    }

    fn all(mut lines: Lines) -> Vec<String> {
        std::iter::from_fn(|| Some(format!("{:?}", lines.next())).filter(|line| line != "End"))
            .collect()
    }

    #[test]
    fn all_line_endings_and_encodings_produce_the_same_lines() {
        let text = "é\r\n\rb\n\nc";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let expected = ["é", "", "b", "", "c"].map(|line| format!("Line({line:?})"));
        for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(all(Lines::new(io::Cursor::new(bytes.clone()))), expected);
            assert_eq!(all(Lines::new(Trickle(bytes.into_iter()))), expected);
        }
    }

    #[test]
    fn an_invalid_byte_affects_only_its_own_line() {
        let lines = all(Lines::new(&b"\xe9\n\xc3\xa9"[..]));
        assert_eq!(lines, ["Line(\"\u{fffd}\")", "Line(\"é\")"]);
    }

    #[test]
    fn a_long_line_is_skipped_and_an_endless_one_refused() {
        let line = |length: usize| io::repeat(b'x').take(length as u64).chain(&b"\n"[..]);
        let lines =
            all(Lines::new(line(MAX_LINE_BYTES).chain(line(MAX_LINE_BYTES + 1)).chain(line(1))));
        assert!(lines[0].starts_with("Line") && lines[1].starts_with("Skipped"));
        assert_eq!(lines[2..], ["Line(\"x\")"]);
        let mut endless = Lines::new(io::repeat(0));
        let FileInput::ReadFailed(problem) = endless.next() else {
            panic!("the read did not fail")
        };
        assert!(problem.cause().contains("1 MiB"));
    }
}
