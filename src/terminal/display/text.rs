//! The observer that writes events as lines of text.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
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
        _ => Style::new().fg_color(color_of(tint)),
    };
    write!(out, "{style}{text}{style:#}")
}

/// Each can be read on white as well as on black, which rules out yellow and most bright colours.
pub fn color_of(tint: Tint) -> Option<Color> {
    // After the terminal's own cyan: orange, orchid, blue, olive, rose, teal, purple and brown.
    const SIDES: [u8; 8] = [166, 164, 32, 64, 168, 30, 98, 130];
    Some(match tint {
        Tint::Good => AnsiColor::Green.into(),
        Tint::Bad => AnsiColor::Red.into(),
        Tint::Side(side) => match side as usize % (SIDES.len() + 1) {
            0 => AnsiColor::Cyan.into(),
            other => Ansi256Color(SIDES[other - 1]).into(),
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's relative luminance of a colour in the 6x6x6 cube.
    fn luminance(index: u8) -> f64 {
        let level = |place: u8| {
            [0.0, 95.0, 135.0, 175.0, 215.0, 255.0][usize::from((index - 16) / place % 6)]
        };
        let linear = |level: f64| {
            if level == 0.0 { 0.0 } else { ((level / 255.0 + 0.055) / 1.055).powf(2.4) }
        };
        0.2126 * linear(level(36)) + 0.7152 * linear(level(6)) + 0.0722 * linear(level(1))
    }

    #[test]
    fn every_side_stands_out_from_white_and_from_black() {
        for side in 1..9 {
            let Some(Color::Ansi256(color)) = color_of(Tint::Side(side)) else { panic!("{side}") };
            let light = luminance(color.index()) + 0.05;
            assert!(1.05 / light > 3.5 && light / 0.05 > 3.5, "{color:?}");
        }
    }
}
