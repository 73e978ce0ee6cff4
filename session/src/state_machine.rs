//! The session's state machine. [`Session`] is the context of the State pattern: it delegates each
//! input to the current mode, and then follows the transition that the mode returns.

mod adapter;
mod chain;
mod handlers;
mod modes;
mod requests;
mod scene_runner;
mod shared;
mod xray;

use std::collections::VecDeque;

use tiltyard_patterns::engine::GameInstance;
use tiltyard_patterns::observer::BusControl;
use tiltyard_patterns::{Problem, Problems, text};

use self::modes::{
    Asking, Destination, Feeding, Menu, Mode, Prompt, Replaying, Running, Stepping, Task,
    Transition, Watching,
};
pub use self::requests::{AfterLaunch, HostRequest, Launch, Startup};
pub use self::scene_runner::run_scene;
pub use self::shared::SharedState;
use crate::commands::completion::Completions;
use crate::history::recovery::{Recovery, RecoveryWriter};
use crate::host::{Input, SaveLocation, Wait};
use crate::output::events::Frame;
use crate::output::{ExitStatus, Output};
use crate::saves::LoadedSave;
use crate::xray::CallLog;

/// One run of the program, from start-up until the player quits.
pub struct Session<'a> {
    pub(crate) shared: SharedState<'a>,
    /// A stack. The last mode is the current one, and each mode was called by the one before it.
    modes: Vec<Box<dyn Mode>>,
    /// The remaining start-up steps. Each is followed when the previous one has returned.
    startup_steps: VecDeque<Transition>,
    /// If the player never visited the menu, the session ends when the game does.
    has_seen_menu: bool,
    /// Where to save the world when the session closes.
    final_save: Option<SaveLocation>,
}

impl<'a> Session<'a> {
    /// Starts a session. With `recovery`, the last good state can be saved after a plugin fails.
    pub fn open(
        mut shared: SharedState<'a>,
        loaded: Option<LoadedSave>,
        startup: Startup,
        final_save: Option<SaveLocation>,
        recovery: Option<Recovery>,
    ) -> Self {
        let is_interactive = startup.is_interactive();
        shared.recordings.is_enabled = is_interactive;
        shared.output.call_log = is_interactive.then(CallLog::new);
        shared.saves.is_interactive = is_interactive;
        shared.saves.is_autosaving = is_interactive && shared.output.is_attended;
        if let Some(loaded) = loaded {
            shared.world = shared.saves.adopt(loaded, shared.output);
        }
        let startup_steps = startup.into_steps(&mut shared.world);
        let will_save = final_save.is_some() || shared.saves.is_autosaving;
        shared.recovery = recovery.filter(|_| will_save).map(RecoveryWriter::new);
        shared.set_restore_point();
        let mut session =
            Self { shared, modes: Vec::new(), startup_steps, has_seen_menu: false, final_save };
        session.follow_traced(Transition::Return);
        session
    }

    /// Returns the kind of input that the session needs next.
    pub fn waits_for(&self) -> Wait {
        self.modes.last().map_or(Wait::Nothing, |mode| mode.waits_for(&self.shared))
    }

    /// Delegates `input` to the current mode, and follows the resulting transition.
    pub fn handle_input(&mut self, input: Input<'_>) {
        let Some(mode) = self.modes.last_mut() else { return };
        let transition = match input {
            Input::Quit => Transition::Quit,
            Input::Line(text) => send_line(&mut **mode, text, &mut self.shared),
            other => send_other_input(&mut **mode, other, &mut self.shared),
        };
        if !matches!(transition, Transition::Stay) {
            self.follow_traced(transition);
        }
    }

    /// Starts to carry out `request`. If this returns an error, nothing has changed.
    pub fn handle_request(&mut self, request: HostRequest) -> Result<(), Problems> {
        self.shared.output.with_call_log(|log| log.start_section("A request from the page"));
        let transition = request.start(&mut self.shared)?;
        self.follow_traced(transition);
        Ok(())
    }

    /// Ends the session, and writes the final save and the autosave.
    pub fn close(mut self) {
        self.follow(Transition::End);
        self.shared.saves.close(self.final_save.as_ref(), &self.shared.world, self.shared.output);
    }

    /// Ends the session after a panic. The current world may be half changed, so this saves the
    /// latest restore point instead.
    pub fn close_after_panic(mut self) {
        self.shared.output.env.bus.end_dry_run();
        self.shared.output.detach_plugin_observers(self.shared.registry);
        self.follow(Transition::End);
        let SharedState { recovery, saves, registry, output, .. } = &mut self.shared;
        if let Some(point) = recovery.as_ref().and_then(|writer| writer.recovery.latest()) {
            let saved = point
                .replayed(registry)
                .and_then(|point| point.save("the panic", self.final_save.as_ref(), saves, output));
            if let Err(cause) = saved {
                let message = format!("the game cannot be saved after the panic: {cause}");
                output.warn(&Problem::new(message));
            }
        }
        output.flush();
    }

    pub fn output(&mut self) -> &mut Output {
        self.shared.output
    }

    pub fn shared(&self) -> &SharedState<'a> {
        &self.shared
    }

    pub fn game(&self) -> Option<&GameInstance> {
        self.shared.world.active()
    }

    /// Emits a [`Frame`] for the host to draw: the game now, or a preview of a `proposed` line.
    pub fn show_frame(&mut self, proposed: Option<&str>) {
        self.shared.with_game(|game, cx| cx.emit(|| Frame { game, proposed }));
    }

    /// Returns the words that can be completed in the current mode.
    pub fn completions(&self) -> Completions {
        self.modes.last().map(|mode| mode.completions(&self.shared)).unwrap_or_default()
    }

    fn follow_traced(&mut self, transition: Transition) {
        let call = xray::begin_follow(&transition, &self.modes, &mut self.shared);
        self.follow(transition);
        xray::end_follow(call, &self.modes, &mut self.shared);
    }

    /// Follows `transition`. Entering a mode returns another transition, so this loops until a
    /// mode returns `Stay`.
    fn follow(&mut self, mut transition: Transition) {
        loop {
            let next = match transition {
                Transition::Stay => return,
                Transition::Goto(destination) => self.goto(destination),
                Transition::Call(task) => self.call(task),
                Transition::Replace(task) => {
                    self.modes.pop();
                    self.call(task)
                }
                Transition::Return => Ok(self.return_to_caller()),
                Transition::GameOver if self.has_seen_menu => self.goto(Destination::Menu),
                Transition::GameOver | Transition::End => {
                    self.leave_all();
                    return;
                }
                Transition::Quit => {
                    for mode in self.leave_all().iter_mut().rev() {
                        mode.quit(&mut self.shared);
                    }
                    return;
                }
            };
            match next {
                Ok(next) => transition = next,
                // There is no mode to stay in, so the session cannot continue.
                Err(problem) if self.modes.is_empty() => {
                    return self.shared.output.fail(ExitStatus::Failed, problem);
                }
                Err(problem) => return self.shared.output.error(problem),
            }
        }
    }

    fn goto(&mut self, destination: Destination) -> Result<Transition, Problem> {
        let destination = match destination {
            _ if self.shared.world.active().is_none() => Destination::Menu,
            Destination::Game if self.shared.preferences.is_full_screen => Destination::Screen,
            other => other,
        };
        self.shared.output.set_full_screen(destination == Destination::Screen)?;
        self.has_seen_menu |= destination == Destination::Menu;
        self.shared.sync_best_scores();
        self.shared.set_restore_point();
        self.startup_steps.clear();
        self.modes.clear();
        Ok(self.enter(match destination {
            Destination::Menu => Box::new(Menu),
            Destination::Game | Destination::Prompt => Box::new(Prompt::default()),
            Destination::Screen => Box::new(Watching::default()),
        }))
    }

    fn call(&mut self, task: Task) -> Result<Transition, Problem> {
        // If there is no mode to return to, the task is a start-up step and nobody is at a prompt.
        let is_batch = self.modes.is_empty();
        let shared = &mut self.shared;
        let mode: Box<dyn Mode> = match task {
            Task::Start(game) => Box::new(Asking::new(*game)),
            Task::Run(cycles) => Box::new(Running::new(cycles, is_batch, shared)),
            Task::Feed(path, None) => Box::new(Feeding::new(path, is_batch)),
            Task::Feed(path, Some(submission)) => {
                Box::new(Feeding::with_check(path, submission, shared)?)
            }
            Task::Rewind(cycles) => Box::new(Replaying::rewind(cycles, shared)?),
            Task::FollowLink(playthrough) => Box::new(Replaying::follow_link(*playthrough, shared)),
            Task::FindCalls(patterns, format) => {
                Box::new(Replaying::find_calls(patterns, format, shared))
            }
            Task::Explain(event) => Box::new(Replaying::explain(event, shared)?),
            Task::Step(calls) => Box::new(Stepping::new(calls, shared)),
        };
        Ok(self.enter(mode))
    }

    fn enter(&mut self, mode: Box<dyn Mode>) -> Transition {
        let call = xray::begin_enter(&*mode, &mut self.shared);
        let transition = self.modes.push_mut(mode).enter(&mut self.shared);
        xray::end_mode_call(call, &transition, &mut self.shared);
        transition
    }

    fn return_to_caller(&mut self) -> Transition {
        self.modes.pop();
        if self.modes.is_empty() {
            self.startup_steps.pop_front().unwrap_or(Transition::End)
        } else {
            Transition::Stay
        }
    }

    fn leave_all(&mut self) -> Vec<Box<dyn Mode>> {
        self.shared.output.leave_full_screen();
        std::mem::take(&mut self.modes)
    }
}

/// Sends a line to `mode`, and does the work that is due after every line.
fn send_line(mode: &mut dyn Mode, line: &str, shared: &mut SharedState<'_>) -> Transition {
    let trimmed = line.trim_matches(text::is_space);
    if let Err(problem) = shared.check_encoding(line) {
        shared.output.error(problem.at(text::quoted(trimmed)));
        shared.output.fail_if_scripted();
        return Transition::Stay;
    }
    let call = xray::begin_line(mode, trimmed, shared);
    let transition = mode.handle_input(Input::Line(line), shared);
    xray::end_mode_call(call, &transition, shared);

    shared.sync_best_scores();
    if trimmed.is_empty() && matches!(transition, Transition::Stay) {
        shared.output.with_call_log(CallLog::skip_line);
    }
    shared.output.apply_pending_xray();
    transition
}

fn send_other_input(
    mode: &mut dyn Mode,
    input: Input<'_>,
    shared: &mut SharedState<'_>,
) -> Transition {
    let description = xray::begin_other_input(&input, shared);
    let transition = mode.handle_input(input, shared);
    xray::end_other_input(mode, description, &transition, shared);
    transition
}
