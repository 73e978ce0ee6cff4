//! Assembles the program from plugins that the student has not seen.

use tiltyard_exercises::{CheckResult, ensure, ensure_eq};

use super::answer::{Ants, Knight, Plugin, Program, Registrar};

/// A plugin with a name, and the names of the games that it registers.
struct ThirdParty(&'static str, &'static [&'static str]);

impl Plugin for ThirdParty {
    fn name(&self) -> &'static str {
        self.0
    }

    fn register(&self, registrar: &mut Registrar) {
        for game in self.1 {
            registrar.add(game, || "A third-party game".into());
        }
    }
}

pub fn check() -> CheckResult {
    let (empty, no_games) = (Program::assemble(&[])?, [""; 0]);
    ensure_eq(
        empty.menu(),
        no_games,
        "With no plugins, the menu should be empty. The program must not list any game itself.",
    )?;
    ensure_eq(
        empty.start("ants"),
        None,
        "With no plugins, `start` should return `None`. The program must not know any game by name.",
    )?;

    let program = Program::assemble(&[&Knight, &ThirdParty("Pond", &["life", "frogs"]), &Ants])?;
    let menu = ["ants", "frogs", "knight", "life"];
    ensure_eq(
        program.menu(),
        menu,
        "The menu should list the games of all plugins, in alphabetical order.",
    )?;
    let start = |game| program.start(game).unwrap_or_default();
    ensure_eq(
        start("life"),
        "A third-party game",
        "`start` should start a game from any plugin, not only from `Ants` and `Knight`.",
    )?;
    ensure_eq(
        start("ants"),
        "Four hills are founded.",
        "The plugin `Ants` should register `start_ants` as \"ants\".",
    )?;
    ensure_eq(
        start("knight"),
        "Make your move:",
        "The plugin `Knight` should register `start_knight` as \"knight\".",
    )?;

    let error = Program::assemble(&[&ThirdParty("Hive", &["ants"]), &Knight, &Ants]).err();
    let error = error
        .ok_or("Two plugins register the game \"ants\", so `assemble` should return an error.")?;
    ensure(
        error.contains("Hive") && error.contains("Ants"),
        format!(
            "The error for a duplicate game should name both plugins, Hive and Ants, but it says: {error}"
        ),
    )
}
