//! The session itself: a stack of modes, and the one place where it moves between them.

use std::collections::VecDeque;

use tiltyard_patterns::engine::InPlay;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::{Pattern, Problem, Problems, text};

use super::check::Check;
use super::desk::Desk;
use super::events::Frame;
use super::journal::Journal;
use super::mode::{Errand, Mode, Place, Transition};
use super::modes::{
    Asking, Explaining, Feeding, Menu, Prompt, Retelling, Retracing, Rewinding, Running, Stepping,
    Watching,
};
use super::opening::Opening;
use super::protocol::{Input, Wait};
use super::recovery::{Recorder, Recovery};
use super::request::Request;
use super::saves::Loaded;
use super::slot::Slot;
use super::transitions;
use super::vocabulary::Vocabulary;
use super::voice::{Status, Voice};

pub struct Session<'a> {
    desk: Desk<'a>,
    /// The present mode last, above those that called it.
    modes: Vec<Box<dyn Mode>>,
    /// What the opening still has to do, each when the one before has returned.
    agenda: VecDeque<Transition>,
    /// Someone who came for one game is done when it is over.
    has_seen_menu: bool,
    /// Where the world is saved in the end.
    last_save: Option<Slot>,
}

impl<'a> Session<'a> {
    /// With `recovery`, the last good state can be saved even after a plugin fails.
    pub fn open(
        mut desk: Desk<'a>,
        loaded: Option<Loaded>,
        opening: Opening,
        last_save: Option<Slot>,
        recovery: Option<Recovery>,
    ) -> Self {
        let is_interactive = opening.is_interactive();
        desk.timelines.are_kept = is_interactive;
        desk.voice.journal = is_interactive.then(Journal::new);
        desk.saves.is_interactive = is_interactive;
        desk.saves.is_autosaving = is_interactive && desk.voice.is_attended();
        if let Some(loaded) = loaded {
            desk.world = desk.saves.adopt(loaded, desk.voice);
        }
        let agenda = opening.agenda(&mut desk.world);
        let will_save = last_save.is_some() || desk.saves.is_autosaving;
        desk.recorder = recovery.filter(|_| will_save).map(Recorder::new);
        desk.set_restore_point();
        let mut session = Self { desk, modes: Vec::new(), agenda, has_seen_menu: false, last_save };
        session.transit(Transition::Return);
        session
    }

    #[inline]
    pub fn waits_for(&self) -> Wait {
        self.modes.last().map_or(Wait::Nothing, |mode| mode.waits_for(&self.desk))
    }

    #[inline]
    pub fn take(&mut self, input: Input<'_>) {
        let Some(mode) = self.modes.last_mut() else { return };
        let transition = match input {
            Input::Quit => Transition::Quit,
            Input::Line(text) => give_line(&mut **mode, text, &mut self.desk),
            other => give(&mut **mode, other, &mut self.desk),
        };
        if !matches!(transition, Transition::Stay) {
            self.transit(transition);
        }
    }

    /// Begins on a `request`. If that is refused, nothing has changed.
    pub fn ask(&mut self, request: Request) -> Result<(), Problems> {
        self.desk.voice.in_journal(|journal| journal.turn_page_for("A request of the page's"));
        request.grant(&mut self.desk).map(|transition| self.transit(transition))
    }

    /// Makes the last saves: the one that was asked for, and the autosave.
    pub fn close(mut self) {
        self.follow(Transition::End);
        self.desk.saves.close(self.last_save.as_ref(), &self.desk.world, self.desk.voice);
    }

    /// Closes a session in which something has panicked. Only a sound world is saved.
    pub fn salvage(mut self) {
        self.desk.voice.stage.bus.end_rehearsal();
        self.desk.voice.dismiss_plugins(self.desk.registry);
        self.follow(Transition::End);
        let Desk { recorder, saves, registry, voice, .. } = &mut self.desk;
        if let Some(point) = recorder.as_ref().and_then(|recorder| recorder.recovery.latest()) {
            let saved = point.replayed(registry).and_then(|point| {
                point.save("the panic", self.last_save.as_ref(), saves, registry, voice)
            });
            if let Err(cause) = saved {
                voice.warn(&Problem::new(format!(
                    "the game cannot be saved after the panic: {cause}"
                )));
            }
        }
        voice.flush();
    }

    pub fn voice(&mut self) -> &mut Voice {
        self.desk.voice
    }

    /// The game that is being played.
    pub fn game(&self) -> Option<&InPlay> {
        self.desk.world.active()
    }

    /// Emits the game as it stands, or as a `proposed` line would leave it, for a host to draw.
    pub fn show_frame(&mut self, proposed: Option<&str>) {
        self.desk.tell(|game, cx| cx.emit(|| Frame { game, proposed }));
    }

    /// The words that can be completed just now.
    pub fn vocabulary(&self) -> Vocabulary {
        self.modes.last().map(|mode| mode.vocabulary(&self.desk)).unwrap_or_default()
    }

    pub fn desk(&self) -> &Desk<'a> {
        &self.desk
    }

    pub(super) fn desk_mut(&mut self) -> &mut Desk<'a> {
        &mut self.desk
    }

    /// Follows `transition` under the x-ray.
    fn transit(&mut self, transition: Transition) {
        let before = transitions::present(&self.modes);
        let call = self.desk.voice.enter(Pattern::State, transitions::follow(&transition));
        self.follow(transition);
        let after = transitions::present(&self.modes);
        self.desk.voice.leave(call, transitions::followed(before, after));
    }

    // ANCHOR: follow
    /// Goes from mode to mode, until one stays.
    fn follow(&mut self, mut transition: Transition) {
        loop {
            let next = match transition {
                Transition::Stay => return,
                Transition::Goto(place) => self.goto(place),
                Transition::Call(errand) => self.call(errand),
                Transition::HandOver(errand) => {
                    self.modes.pop();
                    self.call(errand)
                }
                Transition::Return => Ok(self.return_to_caller()),
                Transition::GameOver if self.has_seen_menu => Ok(Transition::Goto(Place::Menu)),
                Transition::GameOver | Transition::End => return drop(self.leave_all()),
                Transition::Quit => {
                    for mode in self.leave_all().iter_mut().rev() {
                        mode.quit(&mut self.desk);
                    }
                    return;
                }
            };
            match next {
                Ok(next) => transition = next,
                // With no mode to stay in, the session cannot go on.
                Err(problem) if self.modes.is_empty() => {
                    return self.desk.voice.fail(Status::Failed, problem);
                }
                Err(problem) => return self.desk.voice.complain(problem),
            }
        }
    }
    // ANCHOR_END: follow

    fn goto(&mut self, place: Place) -> Result<Transition, Problem> {
        let place = match place {
            _ if self.desk.world.active().is_none() => Place::Menu,
            Place::Game if self.desk.preferences.is_full_screen => Place::Screen,
            place => place,
        };
        self.desk.voice.set_full_screen(place == Place::Screen)?;
        self.has_seen_menu |= place == Place::Menu;
        self.desk.exchange_bests();
        self.desk.set_restore_point();
        self.agenda.clear();
        self.modes.clear();
        Ok(self.enter(match place {
            Place::Menu => Box::new(Menu),
            Place::Game | Place::Prompt => Box::new(Prompt::default()),
            Place::Screen => Box::new(Watching::default()),
        }))
    }

    fn call(&mut self, errand: Errand) -> Result<Transition, Problem> {
        // With no mode to return to, the errand is the opening's, and nobody is at a prompt.
        let is_batch = self.modes.is_empty();
        let mode: Box<dyn Mode> = match errand {
            Errand::Start(game) => Box::new(Asking::new(*game)),
            Errand::Run(cycles) => Box::new(Running::new(cycles, is_batch, &self.desk)),
            Errand::Feed(path) => Box::new(Feeding::new(path, is_batch)),
            Errand::Check(path, theirs) => {
                Box::new(Feeding::checking(path, Check::begin(theirs, &mut self.desk)?))
            }
            Errand::Rewind(cycles) => Box::new(Rewinding::new(cycles, &self.desk)?),
            Errand::Retrace(inquiry) => Box::new(Retracing::new(&inquiry, &self.desk)),
            Errand::Explain(event) => Box::new(Explaining::new(event, &self.desk)?),
            Errand::Retell(story) => Box::new(Retelling::new(*story)),
            Errand::Step(calls) => Box::new(Stepping::new(calls, &self.desk)),
        };
        Ok(self.enter(mode))
    }

    fn enter(&mut self, mode: Box<dyn Mode>) -> Transition {
        let call = self.desk.voice.enter(Pattern::State, transitions::enter(&*mode));
        let transition = self.modes.push_mut(mode).enter(&mut self.desk);
        self.desk.voice.leave(call, transitions::reply(&transition));
        transition
    }

    fn return_to_caller(&mut self) -> Transition {
        self.modes.pop();
        if self.modes.is_empty() {
            self.agenda.pop_front().unwrap_or(Transition::End)
        } else {
            Transition::Stay
        }
    }

    fn leave_all(&mut self) -> Vec<Box<dyn Mode>> {
        self.desk.voice.leave_full_screen();
        std::mem::take(&mut self.modes)
    }
}

/// Gives `mode` a line, and does what is due after each.
fn give_line(mode: &mut dyn Mode, line: &str, desk: &mut Desk<'_>) -> Transition {
    let trimmed = line.trim_matches(text::is_space);
    if let Err(problem) = desk.check_encoding(line) {
        desk.voice.complain(problem.at(text::quoted(trimmed)));
        desk.voice.note_failure();
        return Transition::Stay;
    }
    desk.line_holder = mode.concrete_type();
    desk.voice.in_journal(|journal| journal.turn_page(trimmed));

    let call = desk.voice.enter(Pattern::State, transitions::take_line(mode));
    let transition = mode.take(Input::Line(line), desk);
    desk.voice.leave(call, transitions::reply(&transition));

    desk.exchange_bests();
    if trimmed.is_empty() && matches!(transition, Transition::Stay) {
        desk.voice.in_journal(Journal::pass_over);
    }
    desk.voice.switch_xray();
    transition
}

/// Ticks and a file's lines come in floods, so the x-ray shows only one that leads somewhere.
#[inline]
fn give(mode: &mut dyn Mode, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
    if let Input::Rewind(_) = input {
        desk.voice.in_journal(|journal| journal.turn_page_for("The key for rewind"));
    }
    let cause = transitions::cause(&input);
    let transition = mode.take(input, desk);
    if !matches!(transition, Transition::Stay) {
        desk.voice.trace(Pattern::State, || transitions::taken(mode, cause, &transition));
    }
    transition
}
