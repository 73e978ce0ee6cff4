//! The observer that writes events as lines of text.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};
use tiltyard_patterns::support::scene::{Part, TEXT_ROOM};
use tiltyard_patterns::support::text::printable;

use crate::{Level, Notice, Observer, Pattern, Tint, Topic};

pub(super) struct Text {
    out: BufWriter<Box<dyn Write + Send>>,
    levels: RangeInclusive<Level>,
    xray: Vec<Pattern>,
    has_color: bool,
    /// Reused for each event.
    line: String,
}

impl Text {
    pub fn new(
        out: BufWriter<Box<dyn Write + Send>>,
        levels: RangeInclusive<Level>,
        xray: Vec<Pattern>,
        has_color: bool,
    ) -> Self {
        Self { out, levels, xray, has_color, line: String::new() }
    }
}

impl Observer for Text {
    fn wants(&self, topic: Topic) -> bool {
        self.levels.contains(&topic.level())
            || self.xray.iter().any(|pattern| pattern.topic() == topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let Self { out, line, has_color, .. } = self;
        if let Some(scene) = event.scene(TEXT_ROOM) {
            for spans in Part::of(&scene).iter().flat_map(Part::lines) {
                spans.iter().try_for_each(|span| paint(out, &span.text, span.tint, *has_color))?;
                out.write_all(b"\n")?;
            }
            return Ok(());
        }
        line.clear();
        write!(line, "{event}").map_err(io::Error::other)?;
        paint(out, line, event.tint(), *has_color)?;
        out.write_all(b"\n")
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// All text passes through here, so none of a user's can reach the terminal as an escape code.
fn paint(out: &mut impl Write, text: &str, tint: Tint, has_color: bool) -> io::Result<()> {
    let text = printable(text);
    if !has_color {
        return out.write_all(text.as_bytes());
    }
    let style = match tint {
        Tint::Faint => Style::new().dimmed(),
        Tint::Strong => Style::new().bold(),
        Tint::Marked => Style::new().invert(),
        _ => Style::new().fg_color(color_of(tint).map(Into::into)),
    };
    write!(out, "{style}{text}{style:#}")
}

pub fn color_of(tint: Tint) -> Option<AnsiColor> {
    use AnsiColor::{
        Blue, BrightBlue, BrightCyan, BrightMagenta, BrightRed, BrightYellow, Cyan, Green, Magenta,
        Red, Yellow,
    };
    const SIDES: [AnsiColor; 9] = [
        Cyan,
        Yellow,
        Magenta,
        BrightBlue,
        BrightRed,
        BrightCyan,
        BrightYellow,
        BrightMagenta,
        Blue,
    ];
    match tint {
        Tint::Good => Some(Green),
        Tint::Bad => Some(Red),
        Tint::Side(side) => Some(SIDES[side as usize % SIDES.len()]),
        _ => None,
    }
}
