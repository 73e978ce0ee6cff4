//! The links at the main menu: its own words, and then the games' names.

use tiltyard_patterns::engine::{GameName, InPlay, Stage};
use tiltyard_patterns::{Problem, Problems, text};

use super::game::GAME_WORDS;
use crate::act::Act;
use crate::chain::{DONE, Handler, Line, Verdict};
use crate::desk::Desk;
use crate::flags::{self, Typed};
use crate::mode::{Errand, NewGame, Occasion, Place, Transition};
use crate::offers::{self, Choice};
use crate::{autosave, lessons, listings, words};

const PLAY: Verdict = Verdict::Taken(Transition::Goto(Place::Game));

pub struct MenuWords;

impl Handler for MenuWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        let scene = match (&*line.word, line.rest) {
            _ if line.is_one_of(&["undo", "redo", "watch"])? => {
                return Err(Problem::new("choose a game first").into());
            }
            _ if line.is_one_of(&GAME_WORDS)? => {
                return Ok(Verdict::Taken(Transition::Goto(Place::Menu)));
            }
            ("continue", _) => return Ok(resume(desk).map(|()| PLAY)?),
            ("new", "") => return Err(Problem::new("'new' needs a game's name or number").into()),
            ("new", rest) => {
                let (game, flags) = text::first_word(rest);
                return start(&offers::find(game, desk.registry)?, flags, true, desk);
            }
            ("explain" | "lessons", rest) => return Ok(explain(rest, desk)?),
            ("saves", _) => listings::saves(desk.saves.storage(), desk.registry, desk.host)?,
            ("plugins", _) => listings::plugins(desk.registry),
            _ => return Ok(Verdict::Passed),
        };
        desk.voice.show(&scene);
        Ok(DONE)
    }
}

fn explain(typed: &str, desk: &mut Desk<'_>) -> Result<Verdict, Problem> {
    let (flags, names): (Vec<_>, Vec<_>) = typed
        .split(text::is_space)
        .filter(|word| !word.is_empty())
        .partition(|word| word.starts_with("--"));
    let name = Some(names.join(" ")).filter(|name| !name.is_empty());
    let scene = |name| lessons::scene(name, desk.registry, desk.host, &desk.voice.sources);
    match (name.as_deref(), &flags[..]) {
        (name, []) => desk.voice.show(&lessons::explain(name, desk.registry, desk.host)?),
        (Some(name), ["--step"]) => {
            return Ok(Verdict::Taken(Transition::Call(Errand::Step(scene(name)?.into()))));
        }
        (Some(name), ["--diagram"]) => {
            let diagram = scene(name)?.diagram();
            desk.voice.say(diagram);
        }
        _ => return Err(Problem::new("'explain PATTERN' may have --step or --diagram after it")),
    }
    Ok(DONE)
}

fn resume(desk: &mut Desk<'_>) -> Result<(), Problem> {
    if desk.world.active().is_none() {
        let slot = autosave::newest(desk.saves.storage());
        let slot = slot.ok_or_else(|| Problem::new("there is no game to continue yet"))?;
        let world = desk.saves.load_autosave(slot, desk.voice);
        let world = world.inspect_err(|_| desk.voice.note_failure())?;
        desk.replace_world(world);
    }
    Ok(())
}

pub struct GameNames;

impl Handler for GameNames {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        let choice = match offers::find(text::first_word(line.text).0, desk.registry) {
            Ok(choice) => choice,
            Err(unknown) => return Ok(Verdict::Refused(unknown.into())),
        };
        if line.rest.is_empty() && is_in_progress(choice.game, desk) {
            desk.world.activate(choice.game);
            repeat_in_game(choice.name, desk);
            return Ok(PLAY);
        }
        start(&choice, line.rest, false, desk)
    }
}

/// A menu entry such as `puzzles` may also be one of its game's words. It then means the same at
/// the menu. The line is played unseen, since the game is about to be shown anyway.
fn repeat_in_game(word: &'static str, desk: &mut Desk<'_>) {
    let is_its_word =
        |game: &InPlay| game.name.offer.is_some() && words::is_games_own(word, game, desk.registry);
    if desk.world.active().is_some_and(is_its_word) {
        let seen = std::mem::replace(&mut desk.voice.stage, Stage::unseen());
        _ = desk.act(Act::Play(word.into()));
        desk.voice.stage = seen;
    }
}

fn is_in_progress(name: GameName, desk: &Desk<'_>) -> bool {
    desk.world.get(name).is_some_and(|old| !old.game.is_over())
}

fn start(
    choice: &Choice<'_>,
    typed: &str,
    may_replace: bool,
    desk: &mut Desk<'_>,
) -> Result<Verdict, Problems> {
    let (kind, typed) = (choice.kind, format!("{} {typed}", choice.flags));
    let typed = typed.trim_matches(text::is_space);
    let (flags, seed) = match flags::parse(kind, typed)? {
        Typed::Flags(flags, seed) => (flags, seed.or(desk.preferences.seed)),
        Typed::Help(help) => {
            desk.voice.say(help);
            return Ok(DONE);
        }
    };
    let seed = seed.unwrap_or_else(|| desk.host.fresh_seed());
    let mut values = flags.values(seed, desk.saves.storage())?;
    values.without.extend(desk.preferences.left_out_of(kind, desk.registry));
    let name = InPlay::check(kind, &values, desk.registry)?;
    if is_in_progress(name, desk) && !may_replace {
        let ways = format!("'{name}' resumes it, and 'new {} ...' starts over", choice.name);
        return Err(Problem::new(format!("{name} is in progress; {ways}")).into());
    }
    let occasion = if typed.is_empty() { Occasion::Menu } else { Occasion::MenuWithFlags };
    let game = NewGame { kind: kind.clone(), values, occasion };
    Ok(Verdict::Taken(Transition::Call(Errand::Start(Box::new(game)))))
}
