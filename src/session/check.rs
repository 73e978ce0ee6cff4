//! Checking another program's output against the game's own, as a file is fed to it.

mod report;

use std::borrow::Cow;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};

use tiltyard_patterns::engine::{InPlay, Reading, Stage};
use tiltyard_patterns::memento::Originator;
use tiltyard_patterns::observer::{Wiring, plain_text};
use unicode_normalization::UnicodeNormalization;

use self::report::{Mistake, Slip};
use super::act::Act;
use super::desk::Desk;
use super::voice::Status;
use crate::{Level, Notice, Observer, Problem, Topic, text};

/// No plugin's observer can have this name.
const LISTENER: &str = "--check";

/// The output that is to be checked.
pub struct Submission {
    pub file: String,
    pub lines: Box<dyn Iterator<Item = Result<String, Problem>>>,
}

pub(super) struct Check {
    theirs: Submission,
    /// How many of their lines were right.
    right: u64,
    /// What the game says, which is not shown meanwhile.
    said: Receiver<String>,
    text: Option<Level>,
    /// A copy of the game that is one line behind, to show how things stood before a mistake.
    behind: InPlay,
}

impl Check {
    pub fn begin(theirs: Submission, desk: &mut Desk<'_>) -> Result<Self, Problem> {
        let game = desk.world.playing()?;
        let behind = game.restore(&game.snapshot(usize::MAX)?)?;
        let ((listener, said), text) = (channel(), desk.voice.showing().text);
        desk.voice.show_text(None);
        desk.voice.stage.bus.attach(LISTENER, Box::new(Listener(listener)));
        Ok(Self { theirs, right: 0, said, text, behind })
    }

    /// Compares what the game has said to `line`, which it was just fed.
    pub fn compare(
        &mut self,
        reading: &Reading,
        line: &str,
        desk: &Desk<'_>,
    ) -> Result<(), Problem> {
        let said: Vec<_> = self.said.try_iter().collect();
        let mut lines = said.iter().flat_map(|said| said.split('\n'));
        while let Some(expected) = lines.next() {
            let found = self.their_next()?;
            if !is_same(found.as_deref(), expected) {
                let slip = if lines.next().is_some_and(|next| is_same(found.as_deref(), next)) {
                    Slip::Missing
                } else if is_same(self.their_next().ok().flatten().as_deref(), expected) {
                    Slip::Extra
                } else {
                    Slip::Other
                };
                let cause = Some((reading, line));
                return Err(self.report(cause, (Some(expected), found.as_deref()), slip, desk));
            }
            self.right += 1;
        }
        // A line that is refused has been reported already.
        _ = Act::Feed(Cow::Borrowed(reading), line.into())
            .on(&mut self.behind, &mut Stage::unseen());
        Ok(())
    }

    /// Once the game has had every line, their output must end too.
    pub fn compare_ends(&mut self, desk: &Desk<'_>) -> Result<(), Problem> {
        match self.their_next()? {
            Some(found) => Err(self.report(None, (None, Some(&found)), Slip::Other, desk)),
            None => Ok(()),
        }
    }

    /// Tells the `verdict`, which is `None` if the check was broken off.
    pub fn end(self, verdict: Option<Result<(), Problem>>, desk: &mut Desk<'_>) {
        desk.voice.stage.bus.detach(LISTENER);
        desk.voice.show_text(self.text);
        let (file, lines) = (self.theirs.file, text::counted(self.right, "line"));
        match verdict {
            Some(Ok(())) => {
                desk.voice.say(format_args!("{file} is right: {lines}, and no difference."));
            }
            Some(Err(problem)) => desk.voice.fail(Status::Failed, problem),
            None => desk.voice.worsen(Status::Failed),
        }
    }

    fn their_next(&mut self) -> Result<Option<String>, Problem> {
        self.theirs.lines.next().transpose().map_err(|problem| self.placed(problem))
    }

    fn report(
        &self,
        cause: Option<(&Reading, &str)>,
        (expected, found): (Option<&str>, Option<&str>),
        slip: Slip,
        desk: &Desk<'_>,
    ) -> Problem {
        let before = self.behind.game.figures();
        let after = desk.world.active().map(|active| active.game.figures()).unwrap_or_default();
        self.placed(Problem::new(Mistake { cause, expected, found, slip, before, after }))
    }

    fn placed(&self, problem: Problem) -> Problem {
        problem.in_file(format_args!("{}:{}", self.theirs.file, self.right + 1))
    }
}

/// An editor may have stored the accents in their other form.
fn is_same(found: Option<&str>, expected: &str) -> bool {
    found.is_some_and(|found| found == expected || found.nfc().eq(expected.nfc()))
}

/// Hears what would have gone to standard output.
struct Listener(Sender<String>);

impl Observer for Listener {
    fn wants(&self, topic: Topic) -> bool {
        (Level::Summary..=Level::Info).contains(&topic.level())
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        self.0.send(plain_text(event)).map_err(io::Error::other)
    }
}
