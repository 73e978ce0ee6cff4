//! The observer behind `RUST_LOG`. An event's log target is its name.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use env_filter::{Builder, Filter};
use log::Metadata;
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::trace::is_xray_topic;

use crate::{Level, Notice, Observer, Problem, Topic, text};

#[derive(Clone)]
pub(super) struct LogFilter {
    directives: Filter,
    /// What a line must hold.
    text: String,
}

/// It is not the global logger, so libraries do not log through it.
pub(super) struct Log {
    filter: LogFilter,
    out: Box<dyn Write>,
    has_color: bool,
}

impl Log {
    pub fn new(filter: LogFilter, out: Box<dyn Write>, has_color: bool) -> Self {
        Self { filter, out, has_color }
    }
}

impl Observer for Log {
    fn wants(&self, topic: Topic) -> bool {
        // Menus and errors are on the screen already.
        (topic.is_of_a_game() || is_xray_topic(topic))
            && self.filter.directives.enabled(&metadata(topic))
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let (text, metadata) = (event.to_string(), metadata(event.topic()));
        let (level, target, text) = (metadata.level(), metadata.target(), printable(&text));
        if text.contains(&self.filter.text) {
            let color = match level {
                log::Level::Error | log::Level::Warn => AnsiColor::Red,
                log::Level::Info => AnsiColor::Green,
                log::Level::Debug | log::Level::Trace => AnsiColor::Blue,
            };
            let style = Style::new().fg_color(self.has_color.then_some(color.into()));
            let line =
                format!("[{style}{level:<5}{style:#} {target}] {}\n", text.replace('\n', "\n    "));
            // A log that nobody reads is no reason to fail.
            _ = self.out.write_all(line.as_bytes());
        }
        Ok(())
    }
}

// ANCHOR: metadata
fn metadata(topic: Topic) -> Metadata<'static> {
    let level = match topic.level() {
        Level::Error => log::Level::Error,
        Level::Warn => log::Level::Warn,
        Level::Debug => log::Level::Debug,
        Level::Trace => log::Level::Trace,
        _ => log::Level::Info,
    };
    Metadata::builder().target(topic.name()).level(level).build()
}
// ANCHOR_END: metadata

/// The filter that `RUST_LOG` stands for, without the directives that are wrong.
pub(super) fn filter(spec: &str, games: &[&str]) -> LogFilter {
    let mut builder = Builder::new();
    _ = builder.try_parse(&expand(spec, games));
    LogFilter { directives: builder.build(), text: parts(spec).1.unwrap_or_default().into() }
}

/// The directives in `RUST_LOG` that are wrong.
pub fn faults_in_filter(spec: &str) -> Vec<Problem> {
    let faults = parts(spec).0.filter(|directive| !is_sound(directive)).map(|directive| {
        let levels = "off, error, warn, info, debug or trace";
        let cause = format!(
            "{} is ignored; it must be NAME or NAME=LEVEL, with {levels}",
            text::quoted(directive)
        );
        Problem::new(cause).at("RUST_LOG")
    });
    faults.collect()
}

/// The directives, and the text after a `/` that a line must hold.
fn parts(spec: &str) -> (impl Iterator<Item = &str>, Option<&str>) {
    let (directives, text) =
        spec.split_once('/').map_or((spec, None), |(list, text)| (list, Some(text)));
    (directives.split(',').map(str::trim), text)
}

fn is_sound(directive: &str) -> bool {
    Builder::new().try_parse(directive).is_ok()
}

/// Rust users try the crate's name first, so `tiltyard` in a filter stands for every game.
fn expand(spec: &str, games: &[&str]) -> String {
    let (mut directives, (typed, _)) = (Vec::new(), parts(spec));
    for directive in typed.filter(|directive| is_sound(directive)) {
        match directive.strip_prefix("tiltyard") {
            Some(level) if level.is_empty() || level.starts_with('=') => {
                // In front, since a later directive for the same game should win.
                directives.splice(..0, games.iter().map(|game| format!("{game}{level}")));
            }
            _ => directives.push(directive.trim_start_matches("tiltyard::").to_owned()),
        }
    }
    directives.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crates_name_stands_for_every_game() {
        assert_eq!(
            expand("b=off, tiltyard=debug,tiltyard::a::x", &["a", "b"]),
            "a=debug,b=debug,b=off,a::x"
        );
    }
}
