//! The main menu's mode, and the handlers that only it uses.

use tiltyard_patterns::engine::{Environment, GameInstance, GameName};
use tiltyard_patterns::{Problem, Scene, Table, Tint, text};

use super::{Destination, Mode, NewGame, StartedFrom, Task, Transition};
use crate::commands::completion::Completions;
use crate::commands::flags::ParsedFlags;
use crate::commands::menu_entries::MenuEntry;
use crate::commands::{TypedLine, flags, listings, menu_entries};
use crate::history::Action;
use crate::host::{Input, Wait};
use crate::lessons;
use crate::saves::autosave;
use crate::state_machine::SharedState;
use crate::state_machine::chain::{Handler, HandlerResult, STAY, Verdict, pass_down};
use crate::state_machine::handlers::{GAME_COMMANDS, GlobalCommands, ReplayCommands};

pub struct Menu;

impl Mode for Menu {
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        let menu = menu_scene(shared);
        shared.output.show(&menu);
        Transition::Stay
    }

    fn waits_for(&self, _: &SharedState<'_>) -> Wait {
        Wait::Line("menu>".into())
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        let Input::Line(text) = input else { return Transition::Stay };
        let Some(line) = TypedLine::new(text) else { return Transition::Stay };
        let mut global = GlobalCommands { after_load: Destination::Game };
        let chain: &mut [&mut dyn Handler] =
            &mut [&mut global, &mut MenuCommands, &mut ReplayCommands::AtMenu, &mut GameNames];
        pass_down(chain, &line, shared)
    }

    fn completions(&self, shared: &SharedState<'_>) -> Completions {
        Completions::at_menu(shared.saves.storage(), shared.registry)
    }
}

fn menu_scene(shared: &SharedState<'_>) -> Scene {
    let mut table = Table::default();
    for (entry, number) in menu_entries::all(shared.registry).zip(1..) {
        table.row(Tint::Plain, [format!("  {number}) {}", entry.name), entry.about.into()]);
        if let Some(existing) = shared.world.get(entry.game) {
            let state = if existing.game.is_over() { "last game" } else { "in progress" };
            let status = existing.game.status();
            table.row(Tint::Good, [String::new(), format!("  {state}: {status}")]);
        }
    }
    let storage = shared.saves.storage();
    let resumed = match (shared.world.active(), autosave::newest(storage)) {
        (Some(active), _) => format!("go on with {}", active.name),
        (None, Some(_)) => "resume the autosave".into(),
        (None, None) => "resume the autosave (there is none yet)".into(),
    };
    table.row(Tint::Plain, ["  continue".into(), resumed]);
    for (name, contents) in shared.saves.autosaves_with_other_games() {
        if shared.world.active().is_some() || name != autosave::NAMES[0] {
            table.row(Tint::Plain, [format!("  load {name}"), "resume an earlier game".into()]);
        }
        for game in contents.games {
            table.row(Tint::Good, [String::new(), format!("  {game}")]);
        }
    }
    for (form, meaning) in [
        ("new GAME [--flags]", "start a game over; 'new GAME --help' lists its settings"),
        ("explain [PATTERN]", "the lessons on design patterns"),
        ("watch", "at any game's prompt: play it in full screen"),
        ("xray on|off", "show the patterns at work while you play"),
        ("save, load [NAME]", "save or load every game in progress"),
        ("saves, plugins", "list them"),
        ("help, quit", "show this menu; leave"),
    ] {
        table.row(Tint::Plain, [format!("  {form}"), meaning.into()]);
    }
    Scene::new().tinted_line("Tiltyard. Type a number or a word:", Tint::Strong).table(table)
}

const PLAY: Verdict = Verdict::Handled(Transition::Goto(Destination::Game));

struct MenuCommands;

impl Handler for MenuCommands {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        let scene = match (&*line.word, line.rest) {
            _ if line.is_one_of(&["undo", "redo", "watch"])? => {
                return Err(Problem::new("choose a game first").into());
            }
            _ if line.is_one_of(&GAME_COMMANDS)? => {
                return Ok(Verdict::Handled(Transition::Goto(Destination::Menu)));
            }
            ("continue", _) => return Ok(resume(shared).map(|()| PLAY)?),
            ("new", "") => return Err(Problem::new("'new' needs a game's name or number").into()),
            ("new", rest) => {
                let (game, flags) = text::first_word(rest);
                return start(&menu_entries::find(game, shared.registry)?, flags, true, shared);
            }
            ("explain" | "lessons", rest) => return Ok(explain(rest, shared)?),
            ("saves", _) => listings::saves(shared.saves.storage(), shared.registry, shared.host)?,
            ("plugins", _) => listings::plugins(shared.registry),
            _ => return Ok(Verdict::NotHandled),
        };
        shared.output.show(&scene);
        Ok(STAY)
    }
}

fn explain(typed: &str, shared: &mut SharedState<'_>) -> Result<Verdict, Problem> {
    let words = typed.split(text::is_space).filter(|word| !word.is_empty());
    let (flags, names): (Vec<_>, Vec<_>) = words.partition(|word| word.starts_with("--"));
    let name = Some(names.join(" ")).filter(|name| !name.is_empty());
    let scene = |name| lessons::scene(name, shared.registry, shared.host, &shared.output.sources);
    match (name.as_deref(), &flags[..]) {
        (name, []) => shared.output.show(&lessons::explain(name, shared.registry, shared.host)?),
        (Some(name), ["--step"]) => {
            return Ok(Verdict::Handled(Transition::Call(Task::Step(scene(name)?.into()))));
        }
        (Some(name), ["--diagram"]) => {
            let diagram = scene(name)?.diagram();
            shared.output.say(diagram);
        }
        _ => return Err(Problem::new("'explain PATTERN' may have --step or --diagram after it")),
    }
    Ok(STAY)
}

fn resume(shared: &mut SharedState<'_>) -> Result<(), Problem> {
    if shared.world.active().is_none() {
        let location = autosave::newest(shared.saves.storage());
        let location = location.ok_or_else(|| Problem::new("there is no game to continue yet"))?;
        let world = shared.saves.load_autosave(location, shared.output);
        let world = world.inspect_err(|_| shared.output.fail_if_scripted())?;
        shared.replace_world(world);
    }
    Ok(())
}

/// Handles a menu entry's name or number. It is the last handler, so it rejects any other line.
struct GameNames;

impl Handler for GameNames {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        let entry = menu_entries::find(text::first_word(line.text).0, shared.registry)?;
        if line.rest.is_empty() && is_in_progress(entry.game, shared) {
            shared.world.activate(entry.game);
            send_entry_name_to_game(entry.name, shared);
            return Ok(PLAY);
        }
        start(&entry, line.rest, false, shared)
    }
}

/// A menu entry such as `puzzles` may also be a command of its game. If so, it should do the same
/// at the menu. The command's output is hidden, because the game is about to be shown anyway.
fn send_entry_name_to_game(word: &'static str, shared: &mut SharedState<'_>) {
    let is_variant = shared.world.active().is_some_and(|game| game.name.variant.is_some());
    if is_variant && shared.game_declares(word) {
        let real_env = std::mem::replace(&mut shared.output.env, Environment::silent());
        _ = shared.perform(Action::Play(word.into()));
        shared.output.env = real_env;
    }
}

fn is_in_progress(name: GameName, shared: &SharedState<'_>) -> bool {
    shared.world.get(name).is_some_and(|existing| !existing.game.is_over())
}

fn start(
    entry: &MenuEntry<'_>,
    typed: &str,
    may_replace: bool,
    shared: &mut SharedState<'_>,
) -> HandlerResult {
    let (kind, typed) = (entry.kind, format!("{} {typed}", entry.flags));
    let typed = typed.trim_matches(text::is_space);
    let (flags, seed) = match flags::parse(kind, typed)? {
        ParsedFlags::Flags(flags, seed) => (flags, seed.or(shared.preferences.seed)),
        ParsedFlags::Help(help) => {
            shared.output.say(help);
            return Ok(STAY);
        }
    };
    let seed = seed.unwrap_or_else(|| shared.host.new_seed());
    let mut values = flags.values(seed, shared.saves.storage())?;
    values.without.extend(shared.preferences.excluded_content(kind, shared.registry));
    let name = GameInstance::check(kind, &values, shared.registry)?;
    if is_in_progress(name, shared) && !may_replace {
        let hint = format!("'{name}' resumes it, and 'new {} ...' starts over", entry.name);
        return Err(Problem::new(format!("{name} is in progress; {hint}")).into());
    }
    let started_from =
        if typed.is_empty() { StartedFrom::Menu } else { StartedFrom::MenuWithFlags };
    let game = NewGame { kind: kind.clone(), values, started_from };
    Ok(Verdict::Handled(Transition::Call(Task::Start(Box::new(game)))))
}
