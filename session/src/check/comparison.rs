//! Compares the game's output with another program's, one line at a time and without storing it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};
use tiltyard_patterns::{Level, Notice, Observer, Problem, Topic};
use unicode_normalization::UnicodeNormalization;

use super::report::DifferenceKind;

/// The output to check.
pub struct Submission {
    pub file: String,
    pub lines: Box<dyn Iterator<Item = Result<String, Problem>>>,
}

/// The first line that differs. `None` means that the output has ended.
pub(crate) struct Difference {
    pub expected: Option<String>,
    pub found: Option<String>,
    pub kind: DifferenceKind,
}

pub(crate) struct Comparison {
    submission: Submission,
    pub matched_lines: u64,
    /// The cases of the game's rules that have occurred.
    pub cases: BTreeSet<&'static str>,
    /// An error means that the submission's next line could not be read.
    pub difference: Option<Result<Difference, Problem>>,
    /// False once the game's line after the difference has been seen.
    needs_next_line: bool,
}

impl Comparison {
    pub fn new(submission: Submission) -> Self {
        Self {
            submission,
            matched_lines: 0,
            cases: BTreeSet::new(),
            difference: None,
            needs_next_line: true,
        }
    }

    pub fn file(&self) -> &str {
        &self.submission.file
    }

    /// Compares the submission's next line with the game's. `None` ends the game's output.
    pub fn expect(&mut self, expected: Option<&str>) {
        match &mut self.difference {
            None => self.difference = self.compare(expected).transpose(),
            Some(Ok(difference)) if self.needs_next_line => {
                self.needs_next_line = false;
                if is_same(difference.found.as_deref(), expected) {
                    difference.kind = DifferenceKind::Missing;
                }
            }
            Some(_) => {}
        }
    }

    fn compare(&mut self, expected: Option<&str>) -> Result<Option<Difference>, Problem> {
        let found = self.submission.lines.next().transpose()?;
        if is_same(found.as_deref(), expected) {
            self.matched_lines += u64::from(expected.is_some());
            return Ok(None);
        }
        if found.as_deref().is_some_and(is_garbled) {
            return Err(Problem::new(NOT_UTF_8));
        }
        let next = expected.and_then(|_| self.submission.lines.next()?.ok());
        let is_extra = next.is_some() && is_same(next.as_deref(), expected);
        let kind = if is_extra { DifferenceKind::Extra } else { DifferenceKind::Other };
        Ok(Some(Difference { expected: expected.map(String::from), found, kind }))
    }
}

/// Compares in Unicode normal form, because an editor may have changed how accents are encoded.
fn is_same(found: Option<&str>, expected: Option<&str>) -> bool {
    found == expected || found.zip(expected).is_some_and(|(a, b)| a.nfc().eq(b.nfc()))
}

/// Receives the text that would otherwise go to standard output.
pub(crate) struct Listener(pub Rc<RefCell<Comparison>>);

impl Observer for Listener {
    fn wants(&self, topic: Topic) -> bool {
        (Level::Summary..=Level::Info).contains(&topic.level())
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let mut comparison = self.0.borrow_mut();
        comparison.cases.extend(event.case());
        if comparison.needs_next_line {
            event.plain_text().split('\n').for_each(|line| comparison.expect(Some(line)));
        }
        Ok(())
    }
}
