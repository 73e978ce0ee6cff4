//! Care for text that a user typed: splitting it, quoting it safely and guessing what was meant.

use std::borrow::Cow;

/// The longest word that is quoted in full or compared for likeness, in characters.
const LONGEST_WORD: usize = 60;

/// White space of any script, and the invisible spaces that come with text from web pages.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Whether a terminal would obey `c` rather than show it. Direction overrides count too.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first word of `line`, and the rest without the space around it.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_matches(is_space);
    let (word, rest) = line.split_once(is_space).unwrap_or((line, ""));
    (word, rest.trim_start_matches(is_space))
}

/// `text` without one pair of quotes around it, as a pasted path often has.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// `text` with every control character but the line feed spelled out, fit for a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Nearly all text is plain ASCII, and a fold without an early exit is vectorised.
    let plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n');
    if text.bytes().fold(true, |all, byte| all & plain(byte)) {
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

/// A user's word for a message: in quotes, printable, and cut short if it is very long.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(LONGEST_WORD).collect();
    let more = if start.len() < word.len() { "..." } else { "" };
    format!("'{}{more}'", printable(&start).replace('\n', "\\n"))
}

/// `; did you mean 'x'?` for the known word nearest to `word`, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return String::new();
    }
    let slips = length.div_ceil(3).min(2);
    known
        .into_iter()
        .filter(|other| other.chars().count().abs_diff(length) <= slips)
        .map(|other| (strsim::osa_distance(&word, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= slips && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, nearest)| format!("; did you mean {}?", quoted(nearest)))
        .unwrap_or_default()
}

/// A number with its noun, as in `1 hill` and `3 hills`.
pub fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// A list in brief, in order of first mention and with repeats counted: `blade x2, armour`.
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
    fn words_part_at_any_space() {
        assert_eq!(first_word("\u{feff} save\u{a0}\tmy game "), ("save", "my game"));
        assert_eq!(first_word("quit"), ("quit", ""));
    }

    #[test]
    fn only_a_matching_pair_of_quotes_is_dropped() {
        assert_eq!(["\"a b\"", "'a'", "'a\""].map(unquoted), ["a b", "a", "'a\""]);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\x1b[0m\n\u{9b}\u{202e}"), "é\\u{1b}[0m\n\\u{9b}\\u{202e}");
        assert_eq!(printable("a\x7f"), "a\\u{7f}");
        assert_eq!(quoted("a\nb"), "'a\\nb'");
    }

    #[test]
    fn a_long_word_is_cut_short() {
        assert_eq!(quoted(&"é".repeat(61)), format!("'{}...'", "é".repeat(60)));
    }

    #[test]
    fn only_a_near_word_is_suggested() {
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
    fn one_is_singular() {
        assert_eq!([0, 1].map(|n| counted(n, "hill")), ["0 hills", "1 hill"]);
    }
}
