//! Values as a trace keeps them: as text, on one line, and never long.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// The most bytes that are kept of one value.
const LONGEST: usize = 200;

/// Named values, in order.
#[derive(Debug, Default, Clone)]
pub struct Values(pub Vec<(&'static str, String)>);

impl Values {
    pub(super) fn add(&mut self, name: &'static str, value: impl Display) {
        self.0.push((name, clipped(value)));
    }
}

impl Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.0.iter().enumerate() {
            write!(f, "{}{name}: {value}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// The start of `value`, on one line. The rest is never written, so a huge one costs no more.
pub(super) fn clipped(value: impl Display) -> String {
    let mut start = Start(String::new());
    if write!(start, "{value}").is_err() {
        start.0.push_str("...");
    }
    start.0.replace('\n', "; ")
}

struct Start(String);

impl fmt::Write for Start {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fitting = more.floor_char_boundary(LONGEST.saturating_sub(self.0.len()));
        self.0.push_str(&more[..fitting]);
        if fitting == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// What a save would hold of `value`, as in `{at: [1, 2], facing: up}`, for one with no `Display`.
pub(crate) fn fields_of(value: &impl Serialize) -> String {
    let mut start = io::Cursor::new([0; LONGEST + 1]);
    // It fails once it is full, and what it has by then is enough.
    _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut start, Unquoted));
    String::from_utf8_lossy(start.get_ref()).trim_end_matches('\0').into()
}

struct Unquoted;

impl Formatter for Unquoted {
    fn begin_string<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        Ok(())
    }

    fn end_string<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        Ok(())
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_takes_one_short_line() {
        assert_eq!(clipped("a\nb"), "a; b");
        assert_eq!(clipped("é".repeat(100)), "é".repeat(100));
        assert_eq!(
            clipped(format_args!("x{}", "é".repeat(100))),
            format!("x{}...", "é".repeat(99))
        );
    }

    #[test]
    fn saved_fields_read_without_their_quotes() {
        assert_eq!(fields_of(&json!({"at": [1, 2], "name": "a:b"})), "{at: [1, 2], name: a:b}");
        assert!(clipped(fields_of(&vec![7; 1000])).ends_with("7, 7..."));
    }
}
