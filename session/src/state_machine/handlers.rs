//! The handlers for the session's own commands. Each mode builds its chain from some of these.

use std::num::NonZeroU64;

use tiltyard_patterns::{Game, Pattern, Problem, number_in, text};

use super::SharedState;
use super::chain::{Handler, HandlerResult, STAY, Verdict};
use super::modes::{Destination, Task, Transition};
use crate::commands::{self, CALLS, DIAGRAM, REPLAY_WORDS, TypedLine, listings, menu_entries};
use crate::history::{Action, MAX_REPEATS};
use crate::saves::Overwrite;
use crate::xray::{CallLog, CallsFormat};

/// Handles the commands that work at every prompt, with or without a game.
pub struct GlobalCommands {
    /// Where the session goes after `load`.
    pub after_load: Destination,
}

impl Handler for GlobalCommands {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        let name = text::unquoted(line.rest);
        match &*line.word {
            "save" => save(name, shared).inspect_err(|_| shared.output.fail_if_scripted())?,
            "load" => {
                load(name, shared).inspect_err(|_| shared.output.fail_if_scripted())?;
                return Ok(Verdict::Handled(Transition::Goto(self.after_load)));
            }
            "xray" => set_xray(line.rest, shared)?,
            "show" => set_show_every(line.rest, shared)?,
            _ if line.is_one_of(&["quit"])? => return Ok(Verdict::Handled(Transition::Quit)),
            _ => return Ok(Verdict::NotHandled),
        }
        Ok(STAY)
    }
}

fn save(name: &str, shared: &mut SharedState<'_>) -> Result<(), Problem> {
    let location = shared.saves.location_or_latest(name)?;
    let overwrite = if name.is_empty() { Overwrite::SameGame } else { Overwrite::SameName };
    shared.saves.save(&location, overwrite, &shared.world, shared.output)?;
    shared.output.say(format_args!("Saved to {}", location.path.display()));
    Ok(())
}

fn load(name: &str, shared: &mut SharedState<'_>) -> Result<(), Problem> {
    shared.load(shared.saves.location_or_latest(name)?)
}

fn set_xray(list: &str, shared: &mut SharedState<'_>) -> Result<(), Problem> {
    let patterns = commands::parse_xray(list)?;
    let names: Vec<_> = patterns.iter().map(Pattern::name).collect();
    let names = if names.is_empty() { "off".into() } else { names.join(", ") };
    shared.output.say(format_args!("X-ray: {names}"));
    shared.output.pending_xray = Some(patterns);
    Ok(())
}

fn set_show_every(rest: &str, shared: &mut SharedState<'_>) -> Result<(), Problem> {
    let (every, number) = text::first_word(rest);
    if !every.eq_ignore_ascii_case("every") || number.is_empty() {
        let usage = "'show' is used as in 'show every 10'; 'state' shows the game now";
        return Err(Problem::new(usage));
    }
    let cycles = NonZeroU64::new(number_in(number, 0..=u64::MAX)?);
    if let Some(active) = shared.world.active() {
        active.kind.require_cycles()?;
    }
    shared.preferences.show_every = cycles;
    let when =
        cycles.map_or("at its end".into(), |n| format!("every {}", text::counted(n, "cycle")));
    shared.output.say(format_args!("A run now shows the state {when}."));
    Ok(())
}

/// The words of [`GameCommands`]. Modes that have no game handle them differently.
pub const GAME_COMMANDS: [&str; 7] = ["help", "?", "state", "undo", "redo", "watch", "menu"];

/// Handles the commands that apply to the active game.
pub struct GameCommands;

impl Handler for GameCommands {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        match &*line.word {
            "?" if shared.game_declares("?") => return Ok(Verdict::NotHandled),
            "undo" => _ = shared.perform(Action::Undo(repeat_count(line)?))?,
            "redo" => _ = shared.perform(Action::Redo(repeat_count(line)?))?,
            _ if !line.is_one_of(&GAME_COMMANDS)? => return Ok(Verdict::NotHandled),
            "watch" => return Ok(Verdict::Handled(Transition::Goto(Destination::Screen))),
            "menu" => return Ok(Verdict::Handled(Transition::Goto(Destination::Menu))),
            "state" => shared.with_game(Game::show),
            _ => {
                let (game, options) =
                    (shared.world.require_active()?, shared.output.display_options());
                let is_terminal = shared.preferences.is_terminal;
                shared.output.show(&listings::help(game, shared.registry, options, is_terminal));
            }
        }
        Ok(STAY)
    }
}

/// Parses the number after `undo` or `redo`.
fn repeat_count(line: &TypedLine<'_>) -> Result<u32, Problem> {
    if line.rest.is_empty() {
        return Ok(1);
    }
    number_in(line.rest, 1..=MAX_REPEATS).map_err(|problem| problem.at(&line.word))
}

/// Handles `rewind`, `calls` and `diagram`. These words are not reserved, so it passes on a word
/// that the active game declares or, at the menu, one that names a menu entry.
pub enum ReplayCommands {
    AtMenu,
    InGame,
}

impl Handler for ReplayCommands {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        let word = line.word.as_str();
        if !REPLAY_WORDS.contains(&word) {
            return Ok(Verdict::NotHandled);
        }
        let belongs_to_game = match self {
            Self::AtMenu => menu_entries::find(word, shared.registry).is_ok(),
            Self::InGame => shared.game_declares(word),
        };
        let task = match (word, self) {
            _ if belongs_to_game => return Ok(Verdict::NotHandled),
            (CALLS, _) => find_calls(line.rest, CallsFormat::Steps, shared)?,
            (DIAGRAM, _) => find_calls(line.rest, CallsFormat::Diagram, shared)?,
            (_, Self::InGame) => rewind(line.rest)?,
            (_, Self::AtMenu) => return Err(Problem::new("choose a game first").into()),
        };
        Ok(Verdict::Handled(Transition::Call(task)))
    }
}

fn rewind(typed: &str) -> Result<Task, Problem> {
    let cycles = if typed.is_empty() { Ok(1) } else { number_in(typed, 1..=u64::MAX) };
    cycles.map(Task::Rewind).map_err(|_| {
        Problem::new(format!("{} is not a number of cycles, 1 or more", text::quoted(typed)))
    })
}

fn find_calls(
    list: &str,
    format: CallsFormat,
    shared: &mut SharedState<'_>,
) -> Result<Task, Problem> {
    shared.output.with_call_log(CallLog::skip_line);
    let patterns = commands::parse_patterns(list)?;
    Ok(Task::FindCalls((!patterns.is_empty()).then_some(patterns), format))
}
