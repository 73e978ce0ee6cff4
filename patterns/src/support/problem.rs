//! The error types. [`Problem`] is one error, and [`Problems`] collects several to report together.
//!
//! Their `Debug` is the same as `Display`, so that `unwrap` in a test shows a readable message.

use std::fmt::Display;

use derive_more::Display;

use crate::support::text;

/// An error for the user: a cause and, if it is known, a location.
#[derive(Clone, PartialEq, Eq, derive_more::Debug, thiserror::Error)]
#[error("{}{}", .0.location, .0.cause)]
#[debug("{self}")]
pub struct Problem(Box<Details>);

/// This is boxed to keep a `Result` small, since nearly all results are `Ok`.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    location: Location,
    cause: String,
}

#[derive(Clone, PartialEq, Eq, Display)]
enum Location {
    #[display("")]
    Unknown,
    #[display("{_0}: ")]
    Field(String),
    #[display("{_0}: ")]
    File(String),
}

impl Problem {
    /// Creates an error with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(Details { location: Location::Unknown, cause: cause.to_string() }))
    }

    /// Creates an error for a `word` that is not a known `noun`. The message lists the `known`
    /// words and suggests the closest.
    pub fn unknown<'a>(noun: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let guess = text::did_you_mean(word, known.iter().copied());
        let (word, list) = (text::quoted(word), known.join(", "));
        let known =
            if known.is_empty() { "none is available".into() } else { format!("known: {list}") };
        Self::new(format!("unknown {noun} {word}{guess} ({known})"))
    }

    /// Adds the setting or field where the error is. Repeated calls build a path, innermost part
    /// first. It has no effect after [`in_file`](Self::in_file).
    #[must_use]
    pub fn at(mut self, part: impl Display) -> Self {
        self.0.location = match self.0.location {
            Location::Unknown => Location::Field(part.to_string()),
            Location::Field(inner) => Location::Field(format!("{part}.{inner}")),
            file @ Location::File(_) => file,
        };
        self
    }

    /// Adds the file where the error is, written as `NAME` or `NAME:LINE`.
    #[must_use]
    pub fn in_file(self, file: impl Display) -> Self {
        Self(Box::new(Details {
            cause: self.to_string(),
            location: Location::File(file.to_string()),
        }))
    }

    /// Returns the file that [`in_file`](Self::in_file) added.
    pub fn file(&self) -> Option<&str> {
        if let Location::File(file) = &self.0.location { Some(file) } else { None }
    }

    /// Returns the path of the setting or field that [`at`](Self::at) added.
    pub fn field(&self) -> Option<&str> {
        if let Location::Field(path) = &self.0.location { Some(path) } else { None }
    }

    /// Returns the message without the location.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

/// A list of errors. It displays one on each line.
#[derive(Default, Clone, PartialEq, Eq, derive_more::Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[debug("{self}")]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Creates an empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an error.
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Adds an error at `part` if `condition` is false.
    pub fn require(&mut self, condition: bool, part: impl Display, cause: impl Display) {
        if !condition {
            self.push(Problem::new(cause).at(part));
        }
    }

    /// Returns the value of `result`, or stores its errors so that validation can continue.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.0.extend(problems.into().0)).ok()
    }

    /// Calls [`Problem::at`] on every error.
    #[must_use]
    pub fn at(self, part: impl Display) -> Self {
        self.0.into_iter().map(|problem| problem.at(&part)).collect()
    }

    /// Returns the errors in the order in which they were found.
    pub fn list(&self) -> &[Problem] {
        &self.0
    }

    /// Returns the list as an error, or `Ok` if it is empty.
    pub fn finish(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

/// Returns the value of the choice that is named `word`, ignoring case.
///
/// # Errors
/// If there is no such choice. The error calls it a `noun`, and lists the names.
pub fn choose<'a, T>(
    noun: &str,
    word: &str,
    choices: impl IntoIterator<Item = (&'a str, T), IntoIter: Clone>,
) -> Result<T, Problem> {
    let (choices, wanted) = (choices.into_iter(), word.trim_matches(text::is_space).to_lowercase());
    let found = choices.clone().find(|(name, _)| name.to_lowercase() == wanted);
    let unknown = || Problem::unknown(noun, word, choices.map(|(name, _)| name));
    found.map(|(_, value)| value).ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_error_lists_every_problem() {
        let mut problems = Problems::new();
        problems.require(false, "rows", "too few");
        problems.require(true, "columns", "too few");
        assert_eq!(problems.keep(Err::<u8, _>(Problem::new("no queen"))), None);
        assert_eq!(problems.keep(Ok::<_, Problem>(3)), Some(3));
        assert_eq!(problems.finish().unwrap_err().to_string(), "rows: too few\nno queen");
    }

    #[test]
    fn no_problem_is_success() {
        assert_eq!(Problems::new().finish(), Ok(()));
    }

    #[test]
    fn a_path_is_built_from_the_innermost_part() {
        let problems = Problems::from(Problem::new("too far").at("at")).at("hills[0]");
        assert_eq!(problems.to_string(), "hills[0].at: too far");
        let problem = &problems.list()[0];
        assert_eq!((problem.field(), problem.file()), (Some("hills[0].at"), None));
    }

    #[test]
    fn a_file_location_is_not_replaced() {
        let problem = Problem::new("bad").at("size").in_file("a.txt:3").at("--board");
        assert_eq!((problem.file(), problem.cause()), (Some("a.txt:3"), "size: bad"));
    }

    #[test]
    fn an_unknown_word_lists_the_known_ones_and_suggests_the_closest() {
        assert_eq!(
            Problem::unknown("perk", "armor", ["armour", "blade"]).to_string(),
            "unknown perk 'armor'; did you mean 'armour'? (known: armour, blade)"
        );
    }
}
