//! The main menu.

use tiltyard_patterns::{Scene, Table, Tint};

use crate::autosave;
use crate::chain::{Line, pass_down};
use crate::desk::Desk;
use crate::handlers::{AddedWords, GameNames, MenuWords, WorldWords};
use crate::mode::{Mode, Place, Transition};
use crate::offers::choices;
use crate::protocol::{Input, Wait};
use crate::vocabulary::Vocabulary;

pub struct Menu;

impl Mode for Menu {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        let menu = scene(desk);
        desk.voice.show(&menu);
        Transition::Stay
    }

    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Line("menu>".into())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        let Input::Line(text) = input else { return Transition::Stay };
        let Some(line) = Line::new(text) else { return Transition::Stay };
        let world = &mut WorldWords { after_load: Place::Game };
        pass_down(
            &mut [world, &mut MenuWords, &mut GameNames, &mut AddedWords::AtMenu],
            &line,
            desk,
        )
    }

    fn vocabulary(&self, desk: &Desk<'_>) -> Vocabulary {
        Vocabulary::common(desk.saves.storage()).at_menu(desk.registry)
    }
}

fn scene(desk: &Desk<'_>) -> Scene {
    let mut table = Table::default();
    for (choice, number) in choices(desk.registry).zip(1..) {
        table.row(Tint::Plain, [format!("  {number}) {}", choice.name), choice.about.into()]);
        if let Some(old) = desk.world.get(choice.game) {
            let how = if old.game.is_over() { "last game" } else { "in progress" };
            table.row(Tint::Good, [String::new(), format!("  {how}: {}", old.game.status())]);
        }
    }
    let storage = desk.saves.storage();
    let resumed = match (desk.world.active(), autosave::newest(storage)) {
        (Some(active), _) => format!("go on with {}", active.name),
        (None, Some(_)) => "resume the autosave".into(),
        (None, None) => "resume the autosave (there is none yet)".into(),
    };
    table.row(Tint::Plain, ["  continue".into(), resumed]);
    for (name, contents) in desk.saves.autosaves_with_other_games() {
        if desk.world.active().is_some() || name != autosave::NAMES[0] {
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
