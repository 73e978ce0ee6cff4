//! A few core flags are reserved. Any other flag or menu entry that a game declares is that game's.
//!
//! The same rule for keys is tested beside the game screen, in `src/terminal/tui/screen/tests.rs`.

use serde::{Deserialize, Serialize};
use tiltyard::testing::Sandbox;
use tiltyard::{
    App, Builtins, Context, Game, GameKind, Help, Next, Plugin, Problems, Registrar, Scene,
    Setting, Setup, Size,
};

use crate::support::column;

const FLAGS: [&str; 4] = ["without", "series", "resume", "tournament"];

/// A game that shows the values that it was started with, and reports no settings.
#[derive(Serialize, Deserialize)]
struct Parrot(String);

#[typetag::serde]
impl Game for Parrot {
    fn play(&mut self, _: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new().line(&self.0)
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        self.0.clone()
    }
}

fn start(setup: Setup<'_>, _: &mut Context<'_>) -> Result<Parrot, Problems> {
    let given = FLAGS.iter().map(|flag| setup.get(flag, "-".into(), |word| Ok(word.to_owned())));
    Ok(Parrot(given.collect::<Result<Vec<_>, _>>()?.join(" ")))
}

struct Trails;

impl Plugin for Trails {
    fn name(&self) -> &'static str {
        "own-trails"
    }

    fn register(&self, registrar: &mut Registrar) {
        let settings = FLAGS.into_iter().map(|flag| Setting::value(flag, "X", ""));
        registrar
            .add(settings.fold(GameKind::new("trails", "", start).stepped(), GameKind::setting));
    }
}

#[test]
fn a_game_that_reads_files_keeps_its_check_and_the_name_puzzles() {
    struct Reader;
    impl Plugin for Reader {
        fn name(&self) -> &'static str {
            "reader"
        }

        fn register(&self, registrar: &mut Registrar) {
            let check = Setting::switch("check", "");
            registrar.add(
                GameKind::new("puzzles", "", |_, _| Ok(Parrot("hello".into())))
                    .reads("-")
                    .setting(check),
            );
        }
    }
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Reader)).unwrap();
    assert_eq!(sandbox.play("puzzles - --check", &[]).status(), 0);
    assert!(sandbox.play("", &["puzzles"]).text().contains("\nhello\n"));
}

/// The names of the built-in arguments that are not reserved.
const UNRESERVED: &str = "cycles max-cycles show-every quiet series runs vary jobs csv resume \
                          tournament check without step operand";

fn read_unreserved(setup: Setup<'_>, _: &mut Context<'_>) -> Result<Parrot, Problems> {
    let mut text = String::new();
    for flag in UNRESERVED.split(' ') {
        text += &setup.get(flag, String::new(), |word| Ok(word.to_owned()))?;
    }
    Ok(Parrot(text))
}

/// A stepped game, with a setting for each word of `flags`.
struct Declares {
    flags: &'static str,
    start: fn(Setup<'_>, &mut Context<'_>) -> Result<Parrot, Problems>,
}

impl Plugin for Declares {
    fn name(&self) -> &'static str {
        "declares"
    }

    fn register(&self, registrar: &mut Registrar) {
        let settings = self.flags.split(' ').map(|flag| Setting::value(flag, "X", ""));
        let kind = GameKind::new("parrot", "", self.start).stepped();
        registrar.add(settings.fold(kind, GameKind::setting));
    }
}

fn declaring(flags: &'static str) -> Sandbox {
    let game = Declares { flags, start: |_, _| Ok(Parrot(String::new())) };
    Sandbox::new(App::new().plugin(game)).unwrap()
}

#[test]
fn a_game_may_declare_any_flag_that_is_not_reserved() {
    let game = Declares { flags: UNRESERVED, start: read_unreserved };
    let sandbox = Sandbox::new(App::new().plugin(game)).unwrap();
    for flag in UNRESERVED.split(' ') {
        let played = sandbox.play(&format!("parrot --{flag} mine"), &["state"]);
        assert_eq!((played.status(), played.errors()), (0, ""), "{flag}");
        assert!(played.text().contains("mine\n"), "{flag}: {}", played.text());
    }
}

#[test]
fn a_game_cannot_declare_a_reserved_flag() {
    for flag in "seed load save saves events events-level xray tui color help version".split(' ') {
        let played = declaring(flag).play("parrot", &[]);
        assert!(
            played.status() != 0 && played.errors().contains(&format!("the flag '{flag}'")),
            "{flag}"
        );
    }
}

#[test]
fn an_experiment_works_with_the_flags_that_the_game_has_left() {
    let played = declaring("vary").play("parrot --vary x --runs 1 --cycles 1 --csv -", &[]);
    assert_eq!(column(played.text(), "vary"), ["x"]);

    // The table has two columns called `cycles`: the result, and then the game's setting.
    let sandbox = declaring("cycles");
    let table = sandbox.saves().join("table.csv");
    let run = |value| {
        let flags =
            format!("--seed 1 --runs 3 --max-cycles 2 --resume --csv '{}'", table.display());
        sandbox.play(&format!("parrot --cycles {value} {flags}"), &[]).status()
    };
    assert_eq!([run(77), run(77), run(78)], [0, 0, 1]);
    assert!(std::fs::read_to_string(&table).unwrap().contains(",77,"));
}

#[test]
fn a_game_keeps_its_flags_its_values_and_its_name() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Trails)).unwrap();
    let flags = "trails --without a --series b --resume c --tournament d";
    assert_eq!(sandbox.play(&format!("{flags} --cycles 1"), &[]).text(), "a b c d\n");
    let menu = sandbox.play("", &[flags]);
    assert!(menu.text().contains("\na b c d\n") && !menu.text().contains("Ant war"));

    let table = sandbox.play("trails --runs 1 --cycles 1 --vary without=1..3,x --csv -", &[]);
    assert_eq!(column(table.text(), "without"), ["1..3", "x"]);
}
