//! What Tab completes at a prompt: the session's words, and files where one may be named.

use std::fs;
use std::path::{self, Path};

use tiltyard_session::{PathStyle, Vocabulary};

use crate::terminal::disk::with_home;
use crate::text;

/// Where the text to replace starts in `line`, and all that could stand there.
pub(super) fn candidates(line: &str, words: &Vocabulary) -> (usize, Vec<String>) {
    let start = word_start(line, words);
    let (before, typed) = line.split_at(start);
    let mut fitting = words.fitting(before, typed);
    let quote = typed.get(..1).filter(|first| first.contains(QUOTES)).unwrap_or_default();
    match words.path_style(before) {
        // With nothing typed, files would only drown the words.
        _ if typed.is_empty() && !fitting.is_empty() => {}
        Some(PathStyle::Escaped) if quote.is_empty() => {
            let files = files(
                &ESCAPES
                    .iter()
                    .fold(typed.into(), |path: String, (raw, escaped)| path.replace(escaped, raw)),
            );
            let escape = |file| {
                ESCAPES.iter().fold(file, |path: String, (raw, escaped)| path.replace(raw, escaped))
            };
            fitting.extend(files.into_iter().map(escape));
        }
        Some(_) => {
            let close = |file: &str| if file.ends_with(path::is_separator) { "" } else { quote };
            let files = files(&typed[quote.len()..]).into_iter();
            fitting.extend(files.map(|file| format!("{quote}{file}{}", close(&file))));
        }
        None => {}
    }
    (start, fitting)
}

const QUOTES: [char; 2] = ['"', '\''];
const ESCAPES: [(&str, &str); 3] = [(" ", "\\ "), ("'", "\\'"), ("\"", "\\\"")];

/// Whether a Tab after `line` has nothing to complete, and so parts two words as it would in a file.
/// That is what keeps pasted lines whole.
pub(super) fn is_white_space(line: &str, words: &Vocabulary) -> bool {
    let (start, fitting) = candidates(line, words);
    let (before, typed) = line.split_at(start);
    let is_whole = words.fitting(before, typed).iter().any(|word| word.eq_ignore_ascii_case(typed));
    is_whole || (fitting.is_empty() && words.path_style(before) != Some(PathStyle::RestOfLine))
}

/// Where the last word starts. A file or a save that is the rest of the line may have spaces.
fn word_start(line: &str, words: &Vocabulary) -> usize {
    let is_break =
        |&(index, c): &(usize, char)| matches!(c, ' ' | ',') && !line[..index].ends_with('\\');
    let last = line.char_indices().rfind(is_break).map_or(0, |(index, _)| index + 1);
    let (before, typed) = line.split_at(last);
    match words.path_style(before) {
        Some(PathStyle::RestOfLine) => {}
        Some(PathStyle::Escaped) => {
            let value = typed.find('=').filter(|_| typed.starts_with("--"));
            return open_quote(line).unwrap_or(value.map_or(last, |equals| last + equals + 1));
        }
        None => return last,
    }
    let rest = line.trim_start().split_once(' ').map_or("", |(_, rest)| rest.trim_start());
    let is_long_name = !words.fitting(before, rest).is_empty()
        || !files(rest.trim_start_matches(QUOTES)).is_empty();
    if is_long_name || words.fitting(before, typed).is_empty() {
        line.len() - rest.len()
    } else {
        last
    }
}

/// Where a quote starts that is still open at the end of `line`.
fn open_quote(line: &str) -> Option<usize> {
    let quotes = line.match_indices(QUOTES).filter(|&(index, _)| !line[..index].ends_with('\\'));
    let open = quotes.fold(None, |open, (index, quote)| match open {
        Some((_, opening)) if opening == quote => None,
        _ => open.or(Some((index, quote))),
    });
    open.map(|(index, _)| index)
}

/// The paths that start with `typed`. A folder's ends in a separator.
fn files(typed: &str) -> Vec<String> {
    let (folder, start) =
        typed.split_at(typed.rfind(path::is_separator).map_or(0, |index| index + 1));
    let entries = fs::read_dir(with_home(Path::new(if folder.is_empty() { "." } else { folder })));
    let fitting = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let ending = if entry.path().is_dir() { path::MAIN_SEPARATOR_STR } else { "" };
        (name.starts_with(start) && !name.contains(text::is_control))
            .then(|| format!("{folder}{name}{ending}"))
    });
    let mut paths: Vec<_> = fitting.collect();
    paths.sort();
    paths
}
