//! The observer that writes events as lines of text.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use tiltyard_patterns::support::scene::{Part, Span, TEXT_GRID_SIZE};
use tiltyard_patterns::support::text::{printable, printable_with_tabs};
use tiltyard_patterns::trace::PatternSet;

use crate::terminal::console::pager::{Pager, StyledLine};
use crate::{Level, Notice, Observer, Scene, Tint, Topic};

pub struct Text {
    out: BufWriter<Box<dyn Write + Send>>,
    levels: RangeInclusive<Level>,
    xray: PatternSet,
    has_color: bool,
    pager: Pager,
    /// A buffer that is reused for each event.
    line: String,
}

impl Text {
    /// Creates an observer that writes the events of these `levels` to `out`.
    pub fn new(
        out: BufWriter<Box<dyn Write + Send>>,
        levels: RangeInclusive<Level>,
        xray: PatternSet,
        has_color: bool,
        pager: Pager,
    ) -> Self {
        Self { out, levels, xray, has_color, pager, line: String::new() }
    }

    fn show(&mut self, scene: &Scene) -> io::Result<()> {
        let painted = |spans: Vec<Span>| {
            let mut bytes = Vec::new();
            for span in &spans {
                paint(&mut bytes, &printable_with_tabs(&span.text), span.tint, self.has_color)?;
            }
            bytes.push(b'\n');
            let is_heading = spans.first().is_some_and(|span| span.tint == Tint::Strong);
            Ok(StyledLine { bytes, width: spans.iter().map(Span::width).sum(), is_heading })
        };
        let columns = self.pager.columns();
        let lines = Part::of(scene).iter().flat_map(|part| match (part, columns) {
            (Part::Table(_), Some(columns)) => {
                part.lines().iter().flatten().flat_map(|row| wrapped(row, columns)).collect()
            }
            _ => part.lines(),
        });
        let mut lines = lines.map(painted);
        if !self.pager.is_on() {
            return lines
                .try_for_each(|line: io::Result<StyledLine>| self.out.write_all(&line?.bytes));
        }
        self.out.flush()?;
        self.pager.hold(lines.collect::<Result<_, _>>()?);
        Ok(())
    }
}

impl Observer for Text {
    fn wants(&self, topic: Topic) -> bool {
        self.levels.contains(&topic.level()) || self.xray.contains_topic(topic)
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        self.pager.release();
        if let Some(scene) = event.scene(TEXT_GRID_SIZE) {
            return self.show(&scene);
        }
        let Self { out, line, has_color, .. } = self;
        line.clear();
        write!(line, "{event}").map_err(io::Error::other)?;
        let text = match printable(line) {
            Cow::Owned(_) if event.topic().is_of_a_game() => printable_with_tabs(line),
            text => text,
        };
        paint(out, &text, event.tint(), *has_color)?;
        out.write_all(b"\n")
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Wraps a table row between words. The terminal itself would break it in the middle of a word.
fn wrapped(row: &Span, columns: usize) -> Vec<Vec<Span>> {
    let lines =
        textwrap::wrap(&row.text, textwrap::Options::new(columns).subsequent_indent("    "));
    lines.iter().map(|line| vec![Span::new(line, row.tint)]).collect()
}

/// Writes `text` in the style of `tint`. The caller must have made `text` printable, so that user
/// input never reaches the terminal as an escape code.
fn paint(out: &mut impl Write, text: &str, tint: Tint, has_color: bool) -> io::Result<()> {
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

/// Returns the colour of `tint`. Every colour is readable on both white and black, which rules out
/// yellow and most bright colours.
pub fn color_of(tint: Tint) -> Option<Color> {
    // The sides after cyan: orange, orchid, blue, olive, rose, teal, purple and brown.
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

    /// Returns the WCAG relative luminance of a colour in the 6x6x6 cube.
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
    fn every_side_colour_contrasts_with_white_and_black() {
        for side in 1..9 {
            let Some(Color::Ansi256(color)) = color_of(Tint::Side(side)) else { panic!("{side}") };
            let light = luminance(color.index()) + 0.05;
            assert!(1.05 / light > 3.5 && light / 0.05 > 3.5, "{color:?}");
        }
    }
}
