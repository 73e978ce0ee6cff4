//! Runs the same checks on every registered game, and shows that the checks can fail.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use tiltyard::testing::Sandbox;
use tiltyard::{
    App, Context, Event, Game, GameKind, Help, Level, Next, Plugin, Problems, Registrar, Scene,
    Setting, Size, Topic, number_in,
};

use crate::plugins::examples::sandbox_with_examples;

#[test]
fn every_game_passes_the_checks() {
    let sandbox = sandbox_with_examples();
    let scripts: [(&str, &[&str]); 4] = [
        ("ants --size 9x9 --raid-odds 1", &["run 25", "run 25"]),
        ("knight --size 4x6 --difficulty hard", &["L1 F", "D2 W", "undo", "hint", "redo"]),
        ("life --size 8x8", &["run 2", "flip 1 1", "undo", "redo"]),
        (
            "warriors --weapons",
            &["Warrior A Axe 5", "Heal A 2", "Battle A A", "undo", "undo", "redo"],
        ),
    ];
    let listed = sandbox.play("plugins", &[]);
    let games = listed
        .text()
        .lines()
        .filter_map(|line| line.strip_prefix("  game ")?.split_whitespace().next());
    assert_eq!(games.count(), scripts.len(), "a game has no script");
    for (start, lines) in scripts {
        assert_eq!(sandbox.check_game(start, lines), Ok(()), "{start}");
    }
}

/// A game that ignores its seed, leaves part of its state out of saves, and accepts invalid input.
#[derive(Serialize, Deserialize)]
struct Sloppy {
    total: u32,
    #[serde(skip)]
    last: u32,
    luck: u32,
}

#[typetag::serde(name = "sloppy.game")]
impl Game for Sloppy {
    fn play(&mut self, line: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        self.total += std::mem::replace(&mut self.last, number_in(line, 1..=9).unwrap_or(1));
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        String::new()
    }
}

#[derive(Serialize)]
struct Muttered {
    luck: u32,
}

impl Event for Muttered {
    const TOPIC: Topic = Topic::new("sloppy::muttered", Level::Summary);
}

impl Display for Muttered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.luck)
    }
}

struct SloppyPlugin;

impl Plugin for SloppyPlugin {
    fn name(&self) -> &'static str {
        "sloppy"
    }

    fn register(&self, registrar: &mut Registrar) {
        static LUCK: AtomicU32 = AtomicU32::new(0);
        let sloppy = GameKind::new("sloppy", "", |setup, cx| {
            if setup.has("muttering") {
                cx.emit(|| Muttered { luck: LUCK.fetch_add(1, Ordering::Relaxed) });
            }
            Ok(Sloppy {
                total: 0,
                last: 0,
                luck: if setup.has("lucky") { LUCK.fetch_add(1, Ordering::Relaxed) } else { 0 },
            })
        });
        registrar.add(
            sloppy.setting(Setting::switch("lucky", "")).setting(Setting::switch("muttering", "")),
        );
    }
}

#[test]
fn a_sloppy_game_fails_the_checks() {
    let sandbox = Sandbox::new(App::new().plugin(SloppyPlugin)).unwrap();
    let problems = |start| sandbox.check_game(start, &["2", "3"]).unwrap_err().to_string();
    assert_eq!(
        problems("sloppy"),
        "save: a save after 1 lines does not continue like the original game\nnonsense: it changed the game\nnonsense: some of it was accepted"
    );
    assert!(problems("sloppy --lucky").starts_with("seed: the same seed produced a different run"));
    // Here only the events differ. The check must notice, however the game is named at the menu.
    for start in ["sloppy --muttering", "1 --muttering", "SLOPPY --muttering"] {
        assert!(problems(start).starts_with("seed: "), "{start}");
    }
}
