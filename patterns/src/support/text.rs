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

/// Whether `c` takes no room and leaves no trace, as Unicode's default ignorables do.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The cause of the error for text that [is garbled](is_garbled).
pub const NOT_UTF_8: &str = "this line is not UTF-8 text; save it as UTF-8";

/// Whether `text` was decoded from a file in some other encoding than UTF-8, or UTF-16 with a
/// byte-order mark. Decoding replaces invalid bytes with U+FFFD, and wider encodings leave zeros.
#[inline]
pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER) || text.contains('\0')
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

/// As [`printable`], but tabs stay. It is for a game's own text, which [quotes](quoted) a user's.
pub fn printable_with_tabs(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return printable(text);
    }
    text.split('\t').map(printable).collect::<Vec<_>>().join("\t").into()
}

/// A user's word for a message: in quotes, printable, and cut short if it is very long. Invisible
/// marks are spelled out, since they may be all that is wrong with it.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(LONGEST_WORD).collect();
    let more = if start.len() < word.len() { "..." } else { "" };
    let shown = |c: char| match c {
        _ if is_control(c) || is_invisible(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    format!("'{}{more}'", start.chars().map(shown).collect::<String>())
}

/// `; did you mean 'x'?` for the known word nearest to `word`, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (typed, word) = (word, visible_lowercase(word));
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return String::new();
    }
    let slips = length.div_ceil(3).min(2);
    known
        .into_iter()
        .filter(|other| {
            other.chars().filter(|&c| !is_invisible(c)).count().abs_diff(length) <= slips
        })
        .map(|other| (strsim::osa_distance(&word, &visible_lowercase(other)), other))
        .filter(|&(distance, _)| distance <= slips && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, nearest)| {
            format!("; did you mean {}?{}", quoted(nearest), look_alike(typed, nearest))
        })
        .unwrap_or_default()
}

fn visible_lowercase(word: &str) -> String {
    word.to_lowercase().replace(is_invisible, "")
}

/// Names the first letter in which two words differ, if one is Latin and the other Greek or
/// Cyrillic. The two may then look the same.
fn look_alike(typed: &str, meant: &str) -> String {
    let is_twin = |a: char, b: char| a.is_ascii_alphabetic() && matches!(b, '\u{370}'..='\u{52f}');
    match typed.chars().zip(meant.chars()).find(|(a, b)| a != b) {
        Some((a, b)) if is_twin(a, b) || is_twin(b, a) => {
            let [ours, theirs] = [a, b].map(u32::from);
            format!(" (U+{ours:04X} is not U+{theirs:04X}, a letter of another script)")
        }
        _ => String::new(),
    }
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
        assert_eq!(
            [printable, printable_with_tabs].map(|safe| safe("\ta\r")),
            ["\\ta\\r", "\ta\\r"]
        );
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
    fn words_that_look_the_same_are_told_apart() {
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
