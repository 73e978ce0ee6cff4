//! Problems: what is wrong and where, collected so that one error can list them all.

use std::error::Error;
use std::fmt::{self, Debug, Display};

use crate::support::text;

/// One thing that is wrong, with its cause and, where known, its place.
#[derive(Clone, PartialEq, Eq)]
pub struct Problem(Box<Details>);

/// Boxed, so that a `Result` which nearly always succeeds stays small.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    place: Place,
    cause: String,
}

#[derive(Clone, PartialEq, Eq)]
enum Place {
    Unknown,
    Part(String),
    File(String),
}

impl Problem {
    /// A problem with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(Details { place: Place::Unknown, cause: cause.to_string() }))
    }

    /// `word` names no known `noun`. The cause lists the known ones and suggests the nearest.
    pub fn unknown<'a>(noun: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let guess = text::did_you_mean(word, known.iter().copied());
        let (word, list) = (text::quoted(word), known.join(", "));
        let known =
            if known.is_empty() { "there is none".into() } else { format!("known: {list}") };
        Self::new(format!("unknown {noun} {word}{guess} ({known})"))
    }

    /// Places the problem in a setting or a field. Repeated calls build a path from the inside out.
    #[must_use]
    pub fn at(mut self, part: impl Display) -> Self {
        self.0.place = match self.0.place {
            Place::Unknown => Place::Part(part.to_string()),
            Place::Part(inner) => Place::Part(format!("{part}.{inner}")),
            file @ Place::File(_) => file,
        };
        self
    }

    /// Places the problem in a file, given as `NAME` or `NAME:LINE`.
    #[must_use]
    pub fn in_file(self, file: impl Display) -> Self {
        Self(Box::new(Details { cause: self.to_string(), place: Place::File(file.to_string()) }))
    }

    /// The file at fault, if it is a file.
    pub fn file(&self) -> Option<&str> {
        match &self.0.place {
            Place::File(file) => Some(file),
            Place::Unknown | Place::Part(_) => None,
        }
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

/// The setting or the field at which `problem` was placed, if it was.
pub fn part_of(problem: &Problem) -> Option<&str> {
    match &problem.0.place {
        Place::Part(part) => Some(part),
        Place::Unknown | Place::File(_) => None,
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.place {
            Place::Unknown => f.write_str(&self.0.cause),
            Place::Part(place) | Place::File(place) => write!(f, "{place}: {}", self.0.cause),
        }
    }
}

/// The same as `Display`, so that `unwrap` in a test shows a readable message.
impl Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Error for Problem {}

/// Every problem found so far. As an error it shows one on each line.
#[derive(Default, Clone, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// No problems yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem.
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Adds a problem at `part` unless `holds`.
    pub fn require(&mut self, holds: bool, part: impl Display, cause: impl Display) {
        if !holds {
            self.push(Problem::new(cause).at(part));
        }
    }

    /// Gives the value of `result`, or keeps its problems so that checking can go on.
    #[inline]
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.0.extend(problems.into().0)).ok()
    }

    /// Places every problem inside `part`; see [`Problem::at`].
    #[must_use]
    pub fn at(self, part: impl Display) -> Self {
        Self(self.0.into_iter().map(|problem| problem.at(&part)).collect())
    }

    /// The problems, in the order found.
    pub fn list(&self) -> &[Problem] {
        &self.0
    }

    /// Ends the checking.
    ///
    /// # Errors
    /// All the problems, if there are any.
    #[inline]
    pub fn finish(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The same as `Display`, so that `unwrap` in a test shows a readable message.
impl Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Error for Problems {}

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
    fn places_nest_from_the_inside_out() {
        let problems = Problems::from(Problem::new("too far").at("at")).at("hills[0]");
        assert_eq!(problems.to_string(), "hills[0].at: too far");
        let problem = &problems.list()[0];
        assert_eq!((part_of(problem), problem.file()), (Some("hills[0].at"), None));
    }

    #[test]
    fn a_file_stays_the_place() {
        let problem = Problem::new("bad").at("size").in_file("a.txt:3").at("--board");
        assert_eq!((problem.file(), problem.cause()), (Some("a.txt:3"), "size: bad"));
    }

    #[test]
    fn an_unknown_word_gets_the_list_and_the_nearest_match() {
        assert_eq!(
            Problem::unknown("perk", "armor", ["armour", "blade"]).to_string(),
            "unknown perk 'armor'; did you mean 'armour'? (known: armour, blade)"
        );
    }
}
