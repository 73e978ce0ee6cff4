//! Simple questions about the text of a Rust file.

/// The crates that an answer and its check can use, besides the standard library.
pub const LIBRARIES: [&str; 4] = ["tiltyard", "serde", "serde_json", "typetag"];

const READS_OUTSIDE: &str =
    "an answer is one file, and may not read files or variables when it is compiled";
const NOT_IN_SANDBOX: &str = "the grader's sandbox has no threads and no clock";

/// Code that cannot work in the grader, with the reason. Every checker refuses it, so that an
/// answer cannot pass for the student and then fail when it is graded.
pub const FORBIDDEN: [(&str, &str); 10] = [
    ("include!(", READS_OUTSIDE),
    ("include_str!(", READS_OUTSIDE),
    ("include_bytes!(", READS_OUTSIDE),
    ("env!(", READS_OUTSIDE),
    ("#[path", READS_OUTSIDE),
    ("thread::spawn", NOT_IN_SANDBOX),
    ("thread::scope", NOT_IN_SANDBOX),
    ("thread::sleep", NOT_IN_SANDBOX),
    ("Instant::now", NOT_IN_SANDBOX),
    ("SystemTime::now", NOT_IN_SANDBOX),
];

/// Returns a message about the first use of anything in [`FORBIDDEN`].
pub fn find_forbidden(source: &str) -> Option<String> {
    code_lines(source).zip(1..).find_map(|(line, number): (_, usize)| {
        let (code, reason) = FORBIDDEN.iter().find(|(code, _)| line.contains(code))?;
        Some(format!("Line {number} uses `{}`, but {reason}.", code.trim_end_matches('(')))
    })
}

pub fn uses_libraries(source: &str) -> bool {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let mut words = code_lines(source).flat_map(|line| line.split(is_separator));
    words.any(|word| LIBRARIES.contains(&word))
}

/// Returns whether the file has the plugin that `cargo learn` builds programs with.
pub fn is_plugin(source: &str) -> bool {
    let has_impl = |line: String| line.starts_with("impl") && line.contains("PluginforHomework");
    source.lines().map(fingerprint).any(has_impl)
}

/// Returns whether the file has such a plugin, and a queen.
pub fn is_queen(source: &str) -> bool {
    is_plugin(source) && fingerprint(source).contains("Temperament")
}

/// Returns the code without line comments and white space, for comparing two files.
pub fn fingerprint(source: &str) -> String {
    code_lines(source).flat_map(str::split_whitespace).collect()
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_not_code() {
        assert_eq!(fingerprint("// a\nfn f() {\n  1 } // b"), fingerprint("fn f(){1}"));
        assert!(!uses_libraries("use tiltyard_exercises::ensure; // not tiltyard::App"));
        assert!(uses_libraries("#[derive(serde::Serialize)]"));
        assert_eq!(find_forbidden("// Instant::now()"), None);
        let found = find_forbidden("\nlet home = option_env!(\"HOME\");").unwrap();
        assert!(found.starts_with("Line 2 uses `env!`, but an answer is one file"), "{found}");
    }
}
