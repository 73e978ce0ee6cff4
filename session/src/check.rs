//! Checking another program's output against the game's own, as a file is fed to it.

mod comparison;
mod report;

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use tiltyard_patterns::engine::{FileGrammar, InPlay, Reading, Stage};
use tiltyard_patterns::memento::Originator;
use tiltyard_patterns::observer::Wiring;

pub use self::comparison::Submission;
use self::comparison::{Comparison, Difference, Listener};
use self::report::Mistake;
use super::act::Act;
use super::desk::Desk;
use super::voice::Status;
use tiltyard_patterns::{Level, Problem, Problems, text};

/// No plugin's observer can have this name.
const LISTENER: &str = "--check";

pub(super) struct Check {
    /// Shared with the [`Listener`], which compares each line as the game emits it.
    comparison: Rc<RefCell<Comparison>>,
    /// How much text was shown before the check, which shows none.
    text: Option<Level>,
    /// A copy of the game that is one line behind, to show how things stood before a mistake.
    behind: InPlay,
    accepted_lines: u64,
    rejected_lines: u64,
    /// The first line of the file that could not be read or parsed.
    misunderstood: Option<Problem>,
}

impl Check {
    pub fn begin(theirs: Submission, desk: &mut Desk<'_>) -> Result<Self, Problem> {
        let game = desk.world.playing()?;
        let behind = game.restore(&game.snapshot(usize::MAX)?)?;
        let (comparison, text) =
            (Rc::new(RefCell::new(Comparison::new(theirs))), desk.voice.showing().text);
        desk.voice.show_text(None);
        desk.voice.stage.bus.attach(LISTENER, Box::new(Listener(comparison.clone())));
        Ok(Self {
            comparison,
            text,
            behind,
            accepted_lines: 0,
            rejected_lines: 0,
            misunderstood: None,
        })
    }

    /// Notes a line that never reached the game, or that the game could not parse.
    pub fn note_misunderstood(&mut self, reading: &Reading, problem: Problem) {
        self.rejected_lines += 1;
        let place = format_args!("{}:{}", reading.file, reading.line);
        self.misunderstood.get_or_insert_with(|| problem.in_file(place));
    }

    /// Call this after the game was fed `line`, with any `rejection`. Fails at the first difference.
    pub fn after_line(
        &mut self,
        reading: &Reading,
        line: &str,
        rejection: Option<&Problems>,
        desk: &Desk<'_>,
    ) -> Result<(), Problem> {
        match rejection.and_then(|problems| problems.list().first()) {
            None => self.accepted_lines += u64::from(!line.trim().is_empty()),
            // A file may test on purpose how a program treats a command that cannot run.
            Some(_) if matches!(desk.commands_in(line), Some(Ok(_))) => self.rejected_lines += 1,
            Some(problem) => self.note_misunderstood(reading, problem.clone()),
        }
        self.require_no_difference(Some((reading, line)), desk)?;
        // A line that is refused has been reported already.
        _ = Act::Feed(Cow::Borrowed(reading), line.into())
            .on(&mut self.behind, &mut Stage::unseen());
        Ok(())
    }

    /// Call this once the game has had every line of `file`.
    pub fn after_file(&self, file: &str, desk: &Desk<'_>) -> Result<(), Problem> {
        self.comparison.borrow_mut().expect(None);
        self.require_no_difference(None, desk)?;
        let is_empty = self.comparison.borrow().matched_lines == 0;
        match &self.misunderstood {
            Some(cause) if is_empty || self.rejected_lines > self.accepted_lines => {
                Err(self.cannot_check(cause, ""))
            }
            _ if is_empty => {
                Err(Problem::new("it prints nothing, so there is nothing to check").in_file(file))
            }
            _ => Ok(()),
        }
    }

    /// Shows the `verdict`, which is `None` if the check was broken off.
    pub fn end(self, verdict: Option<Result<(), Problem>>, desk: &mut Desk<'_>) {
        desk.voice.stage.bus.detach(LISTENER);
        desk.voice.show_text(self.text);
        match verdict {
            Some(Ok(())) => desk.voice.say(self.approval()),
            Some(Err(problem)) => desk.voice.fail(Status::Failed, problem),
            None => desk.voice.worsen(Status::Failed),
        }
    }

    /// Says that the output is right, and what that does not prove.
    fn approval(&self) -> String {
        let comparison = self.comparison.borrow();
        let (file, lines) = (comparison.file(), text::counted(comparison.matched_lines, "line"));
        let mut approval = vec![format!("{file} is right: {lines}, and no difference.")];
        if self.rejected_lines > 0 {
            let rejected = text::counted(self.rejected_lines, "line");
            approval.push(format!("Commands were rejected on {rejected}, and printed nothing."));
        }
        let cases =
            self.behind.game.abilities().file_grammar.map(FileGrammar::cases).unwrap_or_default();
        let mut missed = cases.iter().filter(|case| !comparison.cases.contains(*case)).peekable();
        if missed.peek().is_some() {
            approval.push("The commands never reached these cases, so they are untested:".into());
            approval.extend(missed.map(|case| format!("  {case}")));
        }
        approval.join("\n")
    }

    /// `command` is the line that the game was just fed, unless the file has ended.
    fn require_no_difference(
        &self,
        command: Option<(&Reading, &str)>,
        desk: &Desk<'_>,
    ) -> Result<(), Problem> {
        let mut comparison = self.comparison.borrow_mut();
        let Some(difference) = comparison.take_difference() else { return Ok(()) };
        let place = format!("{}:{}", comparison.file(), comparison.matched_lines + 1);
        drop(comparison);
        let Difference { expected, found, slip } = difference.map_err(|it| it.in_file(&place))?;
        if let Some(cause) = &self.misunderstood {
            return Err(self.cannot_check(cause, &format!("\n  The outputs differ at {place}.")));
        }
        let mistake = Mistake {
            cause: command,
            expected: expected.as_deref(),
            found: found.as_deref(),
            slip,
            before: self.behind.game.figures(),
            after: desk.world.active().map(|active| active.game.figures()).unwrap_or_default(),
        };
        Err(Problem::new(mistake).in_file(place))
    }

    /// If the file is not read as its author meant, our own output is not the right one.
    fn cannot_check(&self, cause: &Problem, details: &str) -> Problem {
        Problem::new(format!(
            "cannot check {}, because this line is not understood: {}{details}",
            self.comparison.borrow().file(),
            cause.cause(),
        ))
        .in_file(cause.file().unwrap_or_default())
    }
}
