//! Who gets a line: the first release's words, then the game, then the words added since.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Claim, Context, Game, GameKind, Help, Next, Problem, Problems, Registrar, Scene, Setting, Size,
};

use super::*;

/// An older game that has a `rewind` of its own, which takes no number.
#[derive(Serialize, Deserialize)]
struct Tape {
    is_in_help: bool,
    rewinds: u32,
}

#[typetag::serde(name = "test.tape")]
impl Game for Tape {
    fn play(&mut self, line: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        if line != "rewind" {
            return Err(Problem::new("the tape is jammed").into());
        }
        self.rewinds += 1;
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        Help::new().entry(if self.is_in_help { "rewind" } else { "play" }, "")
    }

    fn status(&self) -> String {
        self.rewinds.to_string()
    }
}

struct Tapes {
    has_claim: bool,
}

impl Plugin for Tapes {
    fn name(&self) -> &'static str {
        "tapes"
    }

    fn register(&self, registrar: &mut Registrar) {
        let tape = GameKind::new("rewind", "", |setup, _| {
            Ok(Tape { is_in_help: setup.has("listed"), rewinds: 0 })
        });
        registrar.add(tape.stepped().setting(Setting::switch("listed", "")));
        if self.has_claim {
            registrar.reserve(Claim::word("rewind").within(Some("rewind")));
        }
    }
}

#[test]
fn a_game_keeps_a_word_that_it_claims_or_lists_even_when_it_refuses_the_line() {
    for (has_claim, start) in [(true, "rewind"), (false, "rewind --listed")] {
        let mut rig = Rig::with(Tapes { has_claim });
        let mut player = rig.after(&[start, "rewind"]);
        let told = player.types(&["rewind 2", "help"]);
        assert_eq!((told.errors(), &*player.status()), (vec!["error: the tape is jammed"], "1"));
        assert!(!told.texts("shell::picture")[0].contains("rewind [N]"));
    }
}

#[test]
fn a_game_keeps_a_line_that_it_takes_and_passes_on_one_that_it_does_not() {
    let mut rig = Rig::with(Tapes { has_claim: false });
    let mut player = rig.after(&["rewind", "rewind"]);
    assert_eq!(player.status(), "1");
    assert!(player.types(&["REWIND 2"]).said()[0].starts_with("Stopped at the start"));
}

#[test]
fn the_key_rewinds_even_a_game_that_has_the_word() {
    let mut rig = Rig::with(Tapes { has_claim: true });
    let mut player = rig.after(&["rewind", "watch"]);
    player.gives(Input::Tick);
    player.types(&["rewind"]);
    player.gives(Input::Rewind(1));
    player.tick_on();
    assert_eq!(player.status(), "0");
}

#[test]
fn every_reserved_word_is_taken_before_the_game_in_any_case() {
    for word in PROMPT_WORDS {
        let mut rig = Rig::with(Tapes { has_claim: false });
        let told = rig.after(&["rewind"]).types(&[&word.to_uppercase()]);
        assert!(!told.errors().contains(&"error: the tape is jammed"), "{word}");
    }
}

#[test]
fn a_mistake_is_named_by_the_link_that_knows_the_word() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[]);
    for (line, cause) in [
        ("rewind", "choose a game first"),
        ("saved", "'saved' is not on the menu, which 'help' shows; did you mean 'saves'?"),
        ("Quit now", "'Quit' takes nothing after it"),
        ("xray bilder", "did you mean 'builder'?"),
        ("show 3", "'show every 10'"),
    ] {
        assert!(player.types(&[line]).errors().concat().contains(cause), "{line}");
    }
    let told = player.types(&["warriors", "rewind", "menu", ENDLESS, "rewind 0"]);
    assert_eq!(told.errors()[0], "error: this game does not run in cycles");
    assert_eq!(told.errors()[1], "error: '0' is not a number of cycles, 1 or more");
}
