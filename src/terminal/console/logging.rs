//! Installs `env_logger` as the process's logger, configured by `RUST_LOG` and `RUST_LOG_STYLE`.

use std::env;
use std::ffi::OsString;

use env_logger::WriteStyle;
use log::LevelFilter;

use crate::terminal::cli;
use crate::terminal::files::sink::Sink;
use crate::{Problem, text};

/// These libraries log every key press, which would garble the line being typed. They log only
/// if the filter names them.
const NOISY_LIBRARIES: [&str; 2] = ["rustyline", "mio"];

/// Installs the logger, unless the program has installed its own.
///
/// `games` returns the names of all games, and is called only if there is a filter.
pub fn install_logger(args: &[OsString], games: impl FnOnce() -> Vec<&'static str>) {
    let mut builder = env_logger::Builder::new();
    if let Some(filter) = rust_log() {
        for library in NOISY_LIBRARIES {
            builder.filter_module(library, LevelFilter::Off);
        }
        builder.parse_filters(&expand(&filter, &games()));
    }
    let style = env::var("RUST_LOG_STYLE").ok().and_then(|style| cli::parse_color(&style).ok());
    let has_color =
        Sink::Stderr.has_color(style.or(cli::find_color_flag(args)).unwrap_or_default());
    builder.write_style(if has_color { WriteStyle::Always } else { WriteStyle::Never });
    _ = builder.format_timestamp(None).try_init();
}

/// Returns the value of `RUST_LOG`, unless it is unset or empty.
pub fn rust_log() -> Option<String> {
    env::var("RUST_LOG").ok().filter(|filter| !filter.is_empty())
}

/// Returns a warning for each invalid part of `filter`.
pub fn warnings(filter: &str) -> Vec<Problem> {
    let warning = |part: &str| {
        let rule = if part.starts_with('/') {
            "a filter can have only one '/'"
        } else {
            "it must be NAME or NAME=LEVEL, with off, error, warn, info, debug or trace"
        };
        Problem::new(format!("{} is ignored; {rule}", text::quoted(part))).at("RUST_LOG")
    };
    let (directives, text) = split(filter);
    directives.chain([text]).filter(|part| !is_valid(part)).map(warning).collect()
}

/// Splits a filter into its directives and its `/text`, which may be empty.
fn split(filter: &str) -> (impl Iterator<Item = &str>, &str) {
    let (directives, text) = filter.split_at(filter.find('/').unwrap_or(filter.len()));
    (directives.split(',').map(str::trim), text)
}

/// Returns whether `part` is a valid filter. `env_logger` must get only valid parts, because it
/// reports an invalid one with `eprintln!`, which panics if the terminal is closed.
fn is_valid(part: &str) -> bool {
    env_filter::Builder::new().try_parse(part).is_ok()
}

/// Removes the invalid parts of `filter`, and lets module paths select events.
///
/// An event's target is its name, `GAME::EVENT`. But Rust users expect module paths to select it
/// too: `tiltyard`, `tiltyard_games::GAME` or `tiltyard::games::GAME`.
fn expand(filter: &str, games: &[&str]) -> String {
    let (directives, text) = split(filter);
    let (mut for_all_games, mut others) = (Vec::new(), Vec::new());
    for directive in directives.filter(|directive| is_valid(directive)) {
        let (target, level) = directive.split_at(directive.find('=').unwrap_or(directive.len()));
        if matches!(target, "tiltyard" | "tiltyard::games" | "tiltyard_games") {
            for_all_games.extend(games.iter().map(|game| format!("{game}{level}")));
        } else if let Some(("tiltyard" | "tiltyard_games", event)) = directive.split_once("::") {
            others.push(event.trim_start_matches("games::").to_owned());
        }
        others.push(directive.to_owned());
    }
    // The last directive for a target wins, so the directives for a single game come last.
    [for_all_games, others].concat().join(",") + if is_valid(text) { text } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn module_paths_select_events_and_invalid_parts_are_removed() {
        for (filter, expanded) in [
            ("b=off, tiltyard=debug", "a=debug,b=debug,b=off,tiltyard=debug"),
            ("tiltyard::games::a=info/x", "a=info,tiltyard::games::a=info/x"),
            ("tiltyard::a::x", "a::x,tiltyard::a::x"),
            ("tiltyard_games::a=debug", "a=debug,tiltyard_games::a=debug"),
            ("tiltyard_games=info", "a=info,b=info,tiltyard_games=info"),
            ("a=loud,b/x/y", "b"),
        ] {
            assert_eq!(expand(filter, &["a", "b"]), expanded);
        }
        assert_eq!(warnings("a=loud,b/x/y").len(), 2);
    }
}
