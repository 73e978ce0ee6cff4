//! The two modes in which a game is played: at its prompt, and in full screen.

use tiltyard_patterns::Game;
use tiltyard_patterns::engine::CycleCounter;

use super::{Destination, Mode, Task, Transition};
use crate::commands::TypedLine;
use crate::commands::completion::Completions;
use crate::host::{Input, ScreenState, Wait};
use crate::output::events::Opened;
use crate::state_machine::SharedState;
use crate::state_machine::adapter::{GameAdapter, Question};
use crate::state_machine::chain::{Handler, pass_down};
use crate::state_machine::handlers::{GameCommands, GlobalCommands, ReplayCommands};

/// The mode at a game's prompt.
#[derive(Default)]
pub struct Prompt {
    question: Option<Question>,
}

impl Mode for Prompt {
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        shared.with_game(Game::enter);
        Transition::Stay
    }

    fn waits_for(&self, shared: &SharedState<'_>) -> Wait {
        let question = self.question.as_ref().map(|question| question.text.clone());
        let game_prompt = || shared.world.active().map(|active| active.game.prompt());
        Wait::Line(question.or_else(game_prompt).unwrap_or_default())
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        match input {
            Input::Line(text) => handle_line(text, &mut self.question, Destination::Prompt, shared),
            _ => Transition::Stay,
        }
    }

    fn quit(&mut self, shared: &mut SharedState<'_>) {
        shared.with_game(Game::quit);
    }

    fn completions(&self, shared: &SharedState<'_>) -> Completions {
        Completions::in_game(shared.saves.storage(), shared.world.active(), shared.registry)
    }
}

/// The full-screen mode. The host draws the game and sends ticks, and the player can still type.
#[derive(Default)]
pub struct Watching {
    question: Option<Question>,
    /// A run that the player typed. It continues in this mode instead of in `Running`, so that the
    /// game stays visible and accepts lines.
    run: Option<CycleCounter>,
}

impl Watching {
    fn step(&mut self, shared: &mut SharedState<'_>) {
        if self.run.is_none() {
            shared.output.with_call_log(|log| log.start_section("While the game ran"));
        }
        let mut run = self.run.unwrap_or(CycleCounter::up_to(1));
        if shared.step(&mut run) && shared.is_game_over() {
            shared.with_game(Game::summarise);
        }
        self.set_run(run, shared);
    }

    /// Cancels any open question or run, because they do not apply to the earlier state.
    fn rewind(&mut self, cycles: u64) -> Transition {
        *self = Self::default();
        Transition::Call(Task::Rewind(cycles))
    }

    fn set_run(&mut self, run: CycleCounter, shared: &SharedState<'_>) {
        self.run = (!shared.is_finished(&run)).then_some(run);
    }
}

impl Mode for Watching {
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        shared.output.env.bus.emit(|| Opened);
        Transition::Stay
    }

    fn waits_for(&self, shared: &SharedState<'_>) -> Wait {
        Wait::Screen(ScreenState {
            cycle: shared.world.active().map_or(0, |game| shared.recordings.get(game).cycle()),
            cycles_left: self.run.map(|run| run.limit() - run.done()),
            question: self.question.as_ref().map(|question| question.text.clone()),
        })
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        match input {
            Input::Tick => self.step(shared),
            Input::Interrupt if self.question.is_some() => self.question = None,
            Input::Interrupt => self.run = None,
            Input::Leave => return Transition::Goto(Destination::Prompt),
            Input::Rewind(cycles) => return self.rewind(cycles),
            Input::Line(text) => {
                match handle_line(text, &mut self.question, Destination::Screen, shared) {
                    Transition::Call(Task::Run(cycles)) => {
                        self.set_run(shared.preferences.run(cycles), shared);
                    }
                    Transition::Call(Task::Rewind(cycles)) => return self.rewind(cycles),
                    // The final picture stays on the screen until the player leaves.
                    Transition::GameOver => {}
                    transition => return transition,
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn quit(&mut self, shared: &mut SharedState<'_>) {
        shared.with_game(Game::quit);
    }

    fn completions(&self, shared: &SharedState<'_>) -> Completions {
        Completions::in_game(shared.saves.storage(), shared.world.active(), shared.registry)
    }
}

/// Sends a line down the chain, and updates the game's `question`. A question stays open until the
/// game accepts an answer.
fn handle_line(
    text: &str,
    question: &mut Option<Question>,
    here: Destination,
    shared: &mut SharedState<'_>,
) -> Transition {
    let Some(line) = TypedLine::new(text) else { return Transition::Stay };
    let mut global = GlobalCommands { after_load: here };
    let mut adapter = GameAdapter { question: question.take(), was_called: false };
    let chain: &mut [&mut dyn Handler] =
        &mut [&mut global, &mut GameCommands, &mut ReplayCommands::InGame, &mut adapter];
    let transition = pass_down(chain, &line, shared);

    // At the prompt, a session command cancels the question. In full screen it does not, because
    // the command may come from a key pressed while the answer is being typed.
    let keeps_question = adapter.was_called || here == Destination::Screen;
    if keeps_question && matches!(transition, Transition::Stay) {
        *question = adapter.question;
    }
    transition
}
