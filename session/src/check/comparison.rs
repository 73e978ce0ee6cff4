//! Compares the game's output with another program's, one line at a time and without storing it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use tiltyard_patterns::observer::plain_text;
use tiltyard_patterns::support::text::{NOT_UTF_8, is_garbled};
use tiltyard_patterns::{Level, Notice, Observer, Problem, Topic};
use unicode_normalization::UnicodeNormalization;

use super::report::Slip;

/// The output that is to be checked.
pub struct Submission {
    pub file: String,
    pub lines: Box<dyn Iterator<Item = Result<String, Problem>>>,
}

/// The first line that differs. `None` stands for the end of an output.
pub(super) struct Difference {
    pub expected: Option<String>,
    pub found: Option<String>,
    pub slip: Slip,
}

pub(super) struct Comparison {
    theirs: Submission,
    pub matched_lines: u64,
    /// The cases of the game's rules that have come up.
    pub cases: BTreeSet<&'static str>,
    /// An error means that their next line could not be read.
    difference: Option<Result<Difference, Problem>>,
    /// Whether the game's line after the difference is still to come.
    needs_next_line: bool,
}

impl Comparison {
    pub fn new(theirs: Submission) -> Self {
        Self {
            theirs,
            matched_lines: 0,
            cases: BTreeSet::new(),
            difference: None,
            needs_next_line: true,
        }
    }

    pub fn file(&self) -> &str {
        &self.theirs.file
    }

    /// Compares their next line with the game's. `None` is the end of the game's output.
    pub fn expect(&mut self, expected: Option<&str>) {
        match &mut self.difference {
            None => self.difference = self.compare(expected).transpose(),
            Some(Ok(difference)) if self.needs_next_line => {
                self.needs_next_line = false;
                if is_same(difference.found.as_deref(), expected) {
                    difference.slip = Slip::Missing;
                }
            }
            Some(_) => {}
        }
    }

    pub fn take_difference(&mut self) -> Option<Result<Difference, Problem>> {
        self.difference.take()
    }

    fn compare(&mut self, expected: Option<&str>) -> Result<Option<Difference>, Problem> {
        let found = self.theirs.lines.next().transpose()?;
        if is_same(found.as_deref(), expected) {
            self.matched_lines += u64::from(expected.is_some());
            return Ok(None);
        }
        if found.as_deref().is_some_and(is_garbled) {
            return Err(Problem::new(NOT_UTF_8));
        }
        let next = expected.and_then(|_| self.theirs.lines.next()?.ok());
        let is_extra = next.is_some() && is_same(next.as_deref(), expected);
        let slip = if is_extra { Slip::Extra } else { Slip::Other };
        Ok(Some(Difference { expected: expected.map(String::from), found, slip }))
    }
}

/// An editor may have stored the accents in their other form.
fn is_same(found: Option<&str>, expected: Option<&str>) -> bool {
    found == expected || found.zip(expected).is_some_and(|(a, b)| a.nfc().eq(b.nfc()))
}

/// Receives what would have gone to standard output.
pub(super) struct Listener(pub Rc<RefCell<Comparison>>);

impl Observer for Listener {
    fn wants(&self, topic: Topic) -> bool {
        (Level::Summary..=Level::Info).contains(&topic.level())
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let mut comparison = self.0.borrow_mut();
        comparison.cases.extend(event.case());
        if comparison.needs_next_line {
            plain_text(event).split('\n').for_each(|line| comparison.expect(Some(line)));
        }
        Ok(())
    }
}
