//! Flags, values and menu entries that are newer than a plugin's game yield to it.

use serde::{Deserialize, Serialize};
use tiltyard::testing::Sandbox;
use tiltyard::{
    App, Builtins, Context, Game, GameKind, Help, Next, Plugin, Problems, Registrar, Scene,
    Setting, Setup, Size,
};

use crate::support::column;

const FLAGS: [&str; 4] = ["without", "series", "resume", "tournament"];

/// It says what it was given, and reports no settings.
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

struct Older;

impl Plugin for Older {
    fn name(&self) -> &'static str {
        "older"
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

#[test]
fn a_game_keeps_its_flags_its_values_and_its_name() {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(Older)).unwrap();
    let flags = "trails --without a --series b --resume c --tournament d";
    assert_eq!(sandbox.play(&format!("{flags} --cycles 1"), &[]).text(), "a b c d\n");
    let menu = sandbox.play("", &[flags]);
    assert!(menu.text().contains("\na b c d\n") && !menu.text().contains("Ant war"));

    let table = sandbox.play("trails --runs 1 --cycles 1 --vary without=1..3,x --csv -", &[]);
    assert_eq!(column(table.text(), "without"), ["1..3", "x"]);
}
