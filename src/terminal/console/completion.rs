//! Tab completion at the prompt: the session's words, and file names where a path is allowed.

use std::fs;
use std::path::{self, Path};

use tiltyard_session::commands::completion::{Completions, PathStyle};

use crate::terminal::files::disk::expand_home;
use crate::text;

/// Returns the position in `line` where the text to replace starts, and all its completions.
pub fn candidates(line: &str, words: &Completions) -> (usize, Vec<String>) {
    let start = word_start(line, words);
    let (before, typed) = line.split_at(start);
    let mut matches = words.matching(before, typed);
    let quote = typed.get(..1).filter(|first| first.contains(QUOTES)).unwrap_or_default();
    match words.path_style(before) {
        // If nothing is typed yet, a list of files would hide the words.
        _ if typed.is_empty() && !matches.is_empty() => {}
        Some(PathStyle::Escaped) if quote.is_empty() => {
            let mut path = typed.to_owned();
            for (raw, escaped) in ESCAPES {
                path = path.replace(escaped, raw);
            }
            for mut file in files(&path) {
                for (raw, escaped) in ESCAPES {
                    file = file.replace(raw, escaped);
                }
                matches.push(file);
            }
        }
        Some(_) => {
            let close = |file: &str| if file.ends_with(path::is_separator) { "" } else { quote };
            let files = files(&typed[quote.len()..]).into_iter();
            matches.extend(files.map(|file| format!("{quote}{file}{}", close(&file))));
        }
        None => {}
    }
    (start, matches)
}

const QUOTES: [char; 2] = ['"', '\''];
const ESCAPES: [(&str, &str); 3] = [(" ", "\\ "), ("'", "\\'"), ("\"", "\\\"")];

/// Returns whether a Tab after `line` has nothing to complete. Such a Tab separates two words, as
/// it does in a file, so pasted lines that contain tabs stay intact.
pub fn is_separator_tab(line: &str, words: &Completions) -> bool {
    let (start, matches) = candidates(line, words);
    let (before, typed) = line.split_at(start);
    let is_whole =
        words.matching(before, typed).iter().any(|word| word.eq_ignore_ascii_case(typed));
    is_whole || (matches.is_empty() && words.path_style(before) != Some(PathStyle::RestOfLine))
}

/// Returns where the last word starts. A path or save name that takes up the rest of the line
/// counts as one word, even if it contains spaces.
fn word_start(line: &str, words: &Completions) -> usize {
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
    let is_long_name = !words.matching(before, rest).is_empty()
        || !files(rest.trim_start_matches(QUOTES)).is_empty();
    if is_long_name || words.matching(before, typed).is_empty() {
        line.len() - rest.len()
    } else {
        last
    }
}

/// Returns the position of a quote that is still open at the end of `line`.
fn open_quote(line: &str) -> Option<usize> {
    let quotes = line.match_indices(QUOTES).filter(|&(index, _)| !line[..index].ends_with('\\'));
    let mut open = None;
    for (index, quote) in quotes {
        match open {
            None => open = Some((index, quote)),
            Some((_, opening)) if opening == quote => open = None,
            Some(_) => {}
        }
    }
    open.map(|(index, _)| index)
}

/// Returns the paths that start with `typed`. The path of a folder ends with a separator.
fn files(typed: &str) -> Vec<String> {
    let (folder, start) =
        typed.split_at(typed.rfind(path::is_separator).map_or(0, |index| index + 1));
    let entries =
        fs::read_dir(expand_home(Path::new(if folder.is_empty() { "." } else { folder })));
    let matches = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let ending = if entry.path().is_dir() { path::MAIN_SEPARATOR_STR } else { "" };
        (name.starts_with(start) && !name.contains(text::is_control))
            .then(|| format!("{folder}{name}{ending}"))
    });
    let mut paths: Vec<_> = matches.collect();
    paths.sort();
    paths
}
