//! The observer behind `RUST_LOG`. An event's log target is its name.

use std::io;

use env_logger::{Builder, Logger, WriteStyle};
use log::{Log as _, Metadata, Record};
use tiltyard_patterns::support::text::printable;
use tiltyard_patterns::trace::is_xray_topic;

use crate::{Level, Notice, Observer, Topic};

/// The logger is this observer's own and not the global one, so libraries do not log through it.
pub(super) struct Log(Logger);

impl Log {
    pub fn new(filter: &str, has_color: bool) -> Self {
        let style = if has_color { WriteStyle::Always } else { WriteStyle::Never };
        Self(Builder::new().parse_filters(filter).write_style(style).build())
    }
}

impl Observer for Log {
    fn wants(&self, topic: Topic) -> bool {
        // Menus and errors are on the screen already.
        (topic.is_of_a_game() || is_xray_topic(topic)) && self.0.enabled(&metadata(topic))
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let text = event.to_string();
        let text = printable(&text);
        self.0.log(
            &Record::builder()
                .metadata(metadata(event.topic()))
                .args(format_args!("{text}"))
                .build(),
        );
        Ok(())
    }
}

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

/// Rust users try the crate's name first, so `tiltyard` in a filter stands for every game.
pub(super) fn expand(filter: &str, games: &[&str]) -> String {
    let mut directives = Vec::new();
    for directive in filter.split(',').map(str::trim) {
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
