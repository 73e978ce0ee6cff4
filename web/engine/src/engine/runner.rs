//! The host's loop. It sends the session the inputs that it waits for, until the time slice ends,
//! and collects the results in a report.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use tiltyard_patterns::engine::GameInstance;
use tiltyard_patterns::engine::save::Fingerprint;
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::observer::BusControl;
use tiltyard_patterns::support::scene::{Part, Span};
use tiltyard_patterns::{Game, Problem, Problems, Scene, Tint};
use tiltyard_session::host::{Host, LINE_TOO_LONG, MAX_LINE_BYTES};
use tiltyard_session::{FileInput, HostRequest, Input, Session, Wait};

use crate::host::Platform;
use crate::host::observers::{Observed, TEXT};
use crate::protocol::picture::MAX_SIZE;
use crate::protocol::view::Sample;
use crate::protocol::{GameEvent, Progress, Report};

/// A report with too many events keeps this many of the latest, and some earlier turning points.
const MAX_EVENTS: usize = 2500;

/// A file of commands that the session is reading.
pub struct InputFile {
    /// The remaining lines.
    pub lines: std::vec::IntoIter<String>,
    total: usize,
}

impl InputFile {
    pub fn new(text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(String::from).collect();
        Self { total: lines.len(), lines: lines.into_iter() }
    }

    fn progress(&self) -> Progress {
        Progress { done: (self.total - self.lines.len()) as u64, total: Some(self.total as u64) }
    }
}

pub struct Runner {
    pub session: Session<'static>,
    pub report: Report,
    pub file: Option<InputFile>,
    receiver: Receiver<Observed>,
    platform: Platform,
    sampler: Sampler,
}

impl Runner {
    pub fn new(
        session: Session<'static>,
        receiver: Receiver<Observed>,
        platform: Platform,
    ) -> Self {
        // Discard the main menu, which the page does not show.
        receiver.try_iter().for_each(drop);
        Self {
            session,
            report: Report::default(),
            file: None,
            receiver,
            platform,
            sampler: Sampler::default(),
        }
    }

    pub fn send(&mut self, input: Input<'_>) {
        let was_typed = matches!(input, Input::Line(_));
        self.session.handle_input(input);
        self.update_report(was_typed);
    }

    /// Sends a typed line, and notes whether that changes a game which runs in cycles.
    pub fn send_line(&mut self, line: &str) {
        let state = |session: &Session<'_>| {
            session.game().filter(|active| active.kind.is_stepped).and_then(Fingerprint::of)
        };
        let before = state(&self.session);
        self.send(Input::Line(line));
        self.report.is_future_changed = state(&self.session) != before;
    }

    pub fn request(&mut self, request: HostRequest) -> Result<(), Problems> {
        let result = self.session.handle_request(request);
        self.sampler = Sampler::default();
        self.update_report(false);
        result
    }

    /// Continues any unfinished work, and then runs up to `cycles` cycles. Stops at `deadline`.
    pub fn run(&mut self, mut cycles: Cycle, deadline: Duration) {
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
                    progress.map(|ticks| Progress { done: ticks.cycles, total: ticks.total })
                }
                Wait::File(_) => self.file.as_ref().map(InputFile::progress),
                Wait::Stepper(calls) => {
                    self.report.trace = Some((&*calls).into());
                    self.send(Input::Leave);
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
            Wait::File(_) => self.end_file(FileInput::ReadFailed(Problem::new("stopped here"))),
            _ => self.send(Input::Interrupt),
        }
    }

    fn advance(&mut self) {
        let Wait::File(path) = self.session.waits_for() else { return self.send(Input::Tick) };
        match self.file.as_mut().map(|file| file.lines.next()) {
            Some(Some(line)) if line.len() > MAX_LINE_BYTES => {
                self.send(Input::File(FileInput::Skipped(Problem::new(LINE_TOO_LONG))));
            }
            Some(Some(line)) => self.send(Input::File(FileInput::Line(&line))),
            Some(None) => self.end_file(FileInput::End),
            None => {
                let cause = "a page cannot open a file by its name; drop it on the editor";
                self.end_file(FileInput::OpenFailed(Problem::new(cause).in_file(path.display())));
            }
        }
    }

    fn end_file(&mut self, ending: FileInput<'_>) {
        self.send(Input::File(ending));
        self.file = None;
        self.session.output().env.bus.detach(TEXT);
    }

    /// Leaves the prompt or menu, since the page has neither. Returns `false` if there is no game.
    fn return_to_game(&mut self) -> bool {
        let name = self.session.game().map(|active| active.name);
        name.is_some_and(|name| self.request(HostRequest::Activate(name)).is_ok())
    }

    fn is_over(&self) -> bool {
        self.session.game().is_none_or(|active| active.game.is_over())
    }

    /// Adds the results of the latest input to the report. Pictures other than summaries are added
    /// only if the input `was_typed`, because replaying a link produces many of them.
    fn update_report(&mut self, was_typed: bool) {
        self.session.output().flush();
        self.session.output().check_observers();
        let (active, report) = (self.session.game(), &mut self.report);
        let moment = active.map(|game| self.session.shared().moment(game)).unwrap_or_default();
        let event = |line: &Span, text, is_turning_point| GameEvent {
            line: line.into(),
            moment,
            text,
            is_turning_point,
        };
        for observed in self.receiver.try_iter() {
            match observed {
                Observed::News { line, text, is_turning_point } => {
                    report.events.push(event(&line, Some(text), is_turning_point));
                }
                Observed::Xray(line) => {
                    report.events.push(event(&Span::new(line, Tint::Faint), None, false));
                }
                Observed::Picture(scene) if !was_typed || duplicates_view(&scene, active) => {}
                Observed::Milestone(scene) => report.milestone = was_typed.then(|| (&scene).into()),
                // The view has the summary of such a game.
                Observed::Summary(_) if active.is_some_and(|active| active.kind.is_stepped) => {}
                Observed::Picture(scene) | Observed::Summary(scene) => {
                    report.picture = Some((&scene).into());
                }
                Observed::Remark(remark) => report.remarks.push(remark),
                Observed::Trouble(trouble) => report.troubles.push(trouble),
                Observed::Output(text) => report.output.push(text),
            }
        }
        if report.events.len() > 2 * MAX_EVENTS {
            let older = ..report.events.len() - MAX_EVENTS;
            let turning_points = report.events.drain(older).filter(|event| event.is_turning_point);
            let kept: Vec<_> = turning_points.take(MAX_EVENTS / 2).collect();
            report.events.splice(..0, kept);
            report.has_dropped_events = true;
        }
        if let Some(active) = active.filter(|active| active.kind.is_stepped) {
            let edition = self.session.shared().edition(active);
            if edition != self.sampler.edition {
                self.sampler = Sampler { edition, ..Sampler::default() };
            }
            report.samples.extend(self.sampler.sample(&*active.game, moment.cycle, &self.platform));
        }
    }
}

/// Returns whether `scene` only shows the game, like the picture after each move.
fn duplicates_view(scene: &Scene, active: Option<&GameInstance>) -> bool {
    let is_board = |part: &Part| part.board().is_some();
    let has_heading =
        matches!(Part::of(scene), [Part::Line(line), ..] if line.tint == Tint::Strong);
    (!has_heading && Part::of(scene).iter().any(is_board))
        || active.is_some_and(|active| active.game.scene(MAX_SIZE) == *scene)
}

/// Decides when to take a sample for the chart. The page cannot take the samples itself, because
/// at full speed a whole game may pass between two frames.
#[derive(Default)]
struct Sampler {
    /// The edition of the game that is being sampled.
    edition: u64,
    /// The time at which the game will have played long enough to justify the samples so far.
    paid_off_at: Duration,
    /// The cycle of the latest sample, and how long it took.
    latest: Option<(Cycle, Duration)>,
}

impl Sampler {
    /// Roughly the number of points that a chart needs.
    const POINTS: Cycle = 256;
    /// Sampling a large game costs as much as a cycle. So a game must play this many times as long
    /// as its samples take, although sampling may run ahead of that by `HEAD_START`.
    const PLAY_TIME_FACTOR: u32 = 80;
    const HEAD_START: Duration = Duration::from_secs(4);

    /// Returns a sample of `game`, if one is due.
    fn sample(&mut self, game: &dyn Game, cycle: Cycle, host: &dyn Host) -> Option<Sample> {
        let gap = if game.is_over() { 0 } else { cycle / Self::POINTS };
        if self.latest.is_some_and(|(latest, _)| latest.abs_diff(cycle) <= gap) {
            return None;
        }
        let now = host.now();
        if now + Self::HEAD_START < self.paid_off_at && !game.is_over() {
            return None;
        }
        let sample = Sample::new(game, cycle);
        let elapsed = host.now().saturating_sub(now);
        // Use the faster of the last two samples, since the machine may have been busy during one.
        let cost = self.latest.map_or(Duration::ZERO, |(_, previous)| previous.min(elapsed));
        self.paid_off_at = self.paid_off_at.max(now) + cost * Self::PLAY_TIME_FACTOR;
        self.latest = Some((cycle, elapsed));
        Some(sample)
    }
}
