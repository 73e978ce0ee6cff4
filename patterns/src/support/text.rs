//! Helpers for text that a user typed: splitting it, quoting it safely and suggesting corrections.

use std::borrow::Cow;

/// The maximum length of a word that is quoted in full or compared for similarity.
const MAX_WORD_CHARS: usize = 60;

/// Returns whether `c` is white space, including the zero-width spaces in text from web pages.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Returns whether `c` is a control character, or changes the direction of text.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns whether `c` is invisible, like Unicode's default ignorable characters.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The error message for text that [is garbled](is_garbled).
pub const NOT_UTF_8: &str = "this line is not UTF-8 text; save it as UTF-8";

/// Returns whether `text` was decoded from a file that is neither UTF-8 nor UTF-16 with a
/// byte-order mark. Decoding replaces invalid bytes with U+FFFD, and wider encodings leave zeros.
pub fn is_garbled(text: &str) -> bool {
    // This runs for every line of a file, so first look for a byte that starts either character.
    memchr::memchr2(0xef, 0, text.as_bytes()).is_some()
        && text.contains([char::REPLACEMENT_CHARACTER, '\0'])
}

/// Splits `line` into its first word and the rest. Both are trimmed.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_matches(is_space);
    let (word, rest) = line.split_once(is_space).unwrap_or((line, ""));
    (word, rest.trim_start_matches(is_space))
}

/// Removes one pair of quotes around `text`. Pasted paths often have them.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Escapes every control character except the line feed, so that `text` is safe for a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Nearly all text is plain ASCII. A fold has no early exit, so the compiler can vectorise it.
    if text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n')) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\n' && is_control(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

/// Like [`printable`], but keeps tabs. Use it for a game's output, where user input is [`quoted`].
pub fn printable_with_tabs(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return printable(text);
    }
    text.split('\t').map(printable).collect::<Vec<_>>().join("\t").into()
}

/// Formats a user's word for a message: quoted, escaped, and truncated if it is very long.
/// Invisible characters are escaped too, since they may be the only mistake in it.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(MAX_WORD_CHARS).collect();
    let ellipsis = if start.len() < word.len() { "..." } else { "" };
    let shown = |c: char| match c {
        _ if is_control(c) || is_invisible(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    format!("'{}{ellipsis}'", start.chars().map(shown).collect::<String>())
}

/// Returns `; did you mean 'x'?` for the known word closest to `word`, or `""` if none is close.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (typed, word) = (word, visible_lowercase(word));
    let length = word.chars().count();
    if length > MAX_WORD_CHARS {
        return String::new();
    }
    let max_edits = length.div_ceil(3).min(2);
    let visible_length = |other: &str| other.chars().filter(|&c| !is_invisible(c)).count();
    let nearest = known
        .into_iter()
        .filter(|other| visible_length(other).abs_diff(length) <= max_edits)
        .map(|other| (strsim::osa_distance(&word, &visible_lowercase(other)), other))
        .filter(|&(distance, _)| distance <= max_edits && distance < length)
        .min_by_key(|&(distance, _)| distance);
    let Some((_, nearest)) = nearest else { return String::new() };
    format!("; did you mean {}?{}", quoted(nearest), look_alike_hint(typed, nearest))
}

fn visible_lowercase(word: &str) -> String {
    word.to_lowercase().replace(is_invisible, "")
}

/// Returns a hint about the first letter in which two words differ, if one is Latin and the other
/// is Greek or Cyrillic. Such letters can look the same.
fn look_alike_hint(typed: &str, meant: &str) -> String {
    let may_look_alike =
        |a: char, b: char| a.is_ascii_alphabetic() && matches!(b, '\u{370}'..='\u{52f}');
    match typed.chars().zip(meant.chars()).find(|(a, b)| a != b) {
        Some((a, b)) if may_look_alike(a, b) || may_look_alike(b, a) => {
            let [typed_code, meant_code] = [a, b].map(u32::from);
            format!(" (U+{typed_code:04X} is not U+{meant_code:04X}, a letter of another script)")
        }
        _ => String::new(),
    }
}

/// Formats a number with its noun, as in `1 hill` and `3 hills`.
pub fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Lists each name once with its count, in order of first appearance: `blade x2, armour`.
pub fn tallied<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in names {
        match counts.iter_mut().find(|(seen, _)| *seen == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    let parts = counts.iter().map(|&(name, count)| match count {
        1 => name.to_owned(),
        _ => format!("{name} x{count}"),
    });
    parts.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_at_any_white_space() {
        assert_eq!(first_word("\u{feff} save\u{a0}\tmy game "), ("save", "my game"));
        assert_eq!(first_word("quit"), ("quit", ""));
    }

    #[test]
    fn only_a_matching_pair_of_quotes_is_dropped() {
        assert_eq!(["\"a b\"", "'a'", "'a\""].map(unquoted), ["a b", "a", "'a\""]);
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("é\x1b[0m\n\u{9b}\u{202e}"), "é\\u{1b}[0m\n\\u{9b}\\u{202e}");
        assert_eq!(printable("a\x7f"), "a\\u{7f}");
        assert_eq!(
            [printable, printable_with_tabs].map(|safe| safe("\ta\r")),
            ["\\ta\\r", "\ta\\r"]
        );
        assert_eq!(quoted("a\nb"), "'a\\nb'");
    }

    #[test]
    fn a_long_word_is_truncated() {
        assert_eq!(quoted(&"é".repeat(61)), format!("'{}...'", "é".repeat(60)));
    }

    #[test]
    fn only_a_similar_word_is_suggested() {
        let guess = |word| did_you_mean(word, ["Battles", "Battle", "Status", "x"]);
        assert_eq!(guess("batlte"), "; did you mean 'Battle'?");
        assert_eq!(guess("sttas"), "; did you mean 'Status'?");
        assert_eq!(guess("Noble"), "");
        assert_eq!(guess("y"), "");
        let (longest, longer) = ("a".repeat(60), "a".repeat(61));
        assert_ne!(did_you_mean(&longest, [&*longer]), "");
        assert_eq!(did_you_mean(&longer, [&*longest]), "");
    }

    #[test]
    fn words_that_look_the_same_are_distinguished() {
        assert_eq!(quoted("Ada\u{200e}e\u{301}"), "'Ada\\u{200e}e\u{301}'");
        assert_eq!(did_you_mean("A\u{ad}\u{ad}\u{2060}", ["A"]), "; did you mean 'A'?");
        assert_eq!(did_you_mean("Ada", ["Ad\u{200d}a"]), "; did you mean 'Ad\\u{200d}a'?");
        assert_eq!(
            did_you_mean("\u{410}da", ["Ada"]),
            "; did you mean 'Ada'? (U+0410 is not U+0041, a letter of another script)"
        );
    }

    #[test]
    fn one_is_singular() {
        assert_eq!([0, 1].map(|n| counted(n, "hill")), ["0 hills", "1 hill"]);
    }
}
