//! The page's loop: it gives the session what that waits for, until it is time for a frame.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use tiltyard_patterns::engine::InPlay;
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::{Problem, Problems, Scene, Tint};
use tiltyard_session::host::Host;
use tiltyard_session::{FromFile, Input, LINE_TOO_LONG, LONGEST_LINE, Request, Session, Wait};

use super::chart::Sampler;
use super::editions::Editions;
use super::observers::{Seen, TEXT};
use super::picture::ROOM;
use super::platform::Platform;
use super::protocol::{Happening, Progress, Report};

/// A report has no more than so many of the latest events, but for turning points.
const MOST_EVENTS: usize = 200;

/// A file that is being fed.
pub(super) struct Upload {
    /// Those still to come.
    pub lines: std::vec::IntoIter<String>,
    total: usize,
}

impl Upload {
    pub fn of(text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(String::from).collect();
        Self { total: lines.len(), lines: lines.into_iter() }
    }

    fn progress(&self) -> Progress {
        Progress { done: (self.total - self.lines.len()) as u64, total: Some(self.total as u64) }
    }
}

pub(super) struct Work {
    pub session: Session<'static>,
    pub report: Report,
    pub file: Option<Upload>,
    pub editions: Editions,
    seen: Receiver<Seen>,
    platform: Platform,
    sampler: Sampler,
}

impl Work {
    pub fn new(session: Session<'static>, seen: Receiver<Seen>, platform: Platform) -> Self {
        // The page has no use for the main menu.
        seen.try_iter().for_each(drop);
        Self {
            session,
            report: Report::default(),
            file: None,
            editions: Editions::default(),
            seen,
            platform,
            sampler: Sampler::default(),
        }
    }

    pub fn take(&mut self, input: Input<'_>) {
        let is_asked_for = matches!(input, Input::Line(_));
        self.session.take(input);
        self.gather(is_asked_for);
    }

    pub fn ask(&mut self, request: Request) -> Result<(), Problems> {
        let granted = self.session.ask(request);
        self.sampler = Sampler::default();
        self.gather(false);
        granted
    }

    /// Goes on with what is under way, and then runs up to `cycles`, but not past `deadline`.
    pub fn go_on(&mut self, mut cycles: Cycle, deadline: Duration) {
        let mut is_late = false;
        loop {
            let progress = match self.session.waits_for() {
                Wait::Screen(watched) => match watched.cycles_left {
                    Some(_) => Some(Progress { done: watched.cycle, total: None }),
                    None if cycles == 0 || is_late || self.is_over() => return,
                    None => {
                        cycles -= 1;
                        None
                    }
                },
                Wait::Tick(progress) => {
                    progress.map(|it| Progress { done: it.cycles, total: it.total })
                }
                Wait::File(_) => self.file.as_ref().map(Upload::progress),
                Wait::Stepper(calls) => {
                    self.report.trace = Some((&*calls).into());
                    self.take(Input::Leave);
                    continue;
                }
                Wait::Line(_) | Wait::Nothing if self.return_to_game() => continue,
                Wait::Line(_) | Wait::Nothing => return,
            };
            if is_late && progress.is_some() {
                self.report.progress = progress;
                return;
            }
            self.advance();
            is_late = self.platform.now() >= deadline;
        }
    }

    pub fn stop(&mut self) {
        match self.session.waits_for() {
            Wait::File(_) => self.end_file(FromFile::Broken(Problem::new("stopped here"))),
            _ => self.take(Input::Interrupt),
        }
    }

    fn advance(&mut self) {
        let Wait::File(path) = self.session.waits_for() else { return self.take(Input::Tick) };
        match self.file.as_mut().map(|file| file.lines.next()) {
            Some(Some(line)) if line.len() > LONGEST_LINE => {
                self.take(Input::File(FromFile::Skipped(Problem::new(LINE_TOO_LONG))));
            }
            Some(Some(line)) => self.take(Input::File(FromFile::Line(&line))),
            Some(None) => self.end_file(FromFile::End),
            None => {
                let cause = "a page cannot open a file by its name; drop it on the editor";
                self.end_file(FromFile::Unopened(Problem::new(cause).in_file(path.display())));
            }
        }
    }

    fn end_file(&mut self, how: FromFile<'_>) {
        self.take(Input::File(how));
        self.file = None;
        self.session.voice().stage.bus.detach(TEXT);
    }

    /// The page has no prompt and no menu. Says whether there is a game to go back to.
    fn return_to_game(&mut self) -> bool {
        let name = self.session.game().map(|active| active.name);
        name.is_some_and(|name| self.ask(Request::Show(name)).is_ok())
    }

    fn is_over(&self) -> bool {
        self.session.game().is_none_or(|active| active.game.is_over())
    }

    /// Adds to the report what the latest input has led to. A picture counts only if it
    /// `is_asked_for`, and is not one of many that a link's moves bring.
    fn gather(&mut self, is_asked_for: bool) {
        self.session.voice().flush();
        self.session.voice().check_heard();
        if self.editions.note(self.session.desk()) {
            self.sampler = Sampler::default();
        }
        let (active, report) = (self.session.game(), &mut self.report);
        let moment = active.map(|game| self.session.desk().moment(game)).unwrap_or_default();
        let happening = |line: &Span, text, is_turning_point| Happening {
            line: line.into(),
            moment,
            text,
            is_turning_point,
        };
        for seen in self.seen.try_iter() {
            match seen {
                Seen::News { line, text, is_turning_point } => {
                    report.events.push(happening(&line, Some(text), is_turning_point));
                }
                Seen::Xray(line) => {
                    report.events.push(happening(&Span::new(line, Tint::Faint), None, false));
                }
                Seen::Picture(scene) if !is_asked_for || is_on_view(&scene, active) => {}
                Seen::Picture(scene) | Seen::Summary(scene) => {
                    report.picture = Some((&scene).into());
                }
                Seen::Remark(remark) => report.remarks.push(remark),
                Seen::Trouble(trouble) => report.troubles.push(trouble),
                Seen::Output(text) => report.output.push(text),
            }
        }
        if report.events.len() > 2 * MOST_EVENTS {
            let older = ..report.events.len() - MOST_EVENTS;
            let turns: Vec<_> =
                report.events.drain(older).filter(|it| it.is_turning_point).collect();
            report.events.splice(..0, turns.into_iter().take(MOST_EVENTS / 2));
        }
        if let Some(active) = active.filter(|active| active.kind.is_stepped) {
            report.samples.extend(self.sampler.sample(&*active.game, moment.cycle, &self.platform));
        }
    }
}

/// Whether `scene` only shows the game, as it does after each move.
fn is_on_view(scene: &Scene, active: Option<&InPlay>) -> bool {
    let is_board = |part: &Part| part.board().is_some();
    let is_headed = matches!(Part::of(scene), [Part::Line(line), ..] if line.tint == Tint::Strong);
    (!is_headed && Part::of(scene).iter().any(is_board))
        || active.is_some_and(|active| active.game.scene(ROOM) == *scene)
}
