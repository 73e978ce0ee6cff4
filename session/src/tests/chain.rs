//! Which handler takes a line: reserved words are the session's, and declared words the game's.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Claim, Context, Game, GameKind, Help, Next, Problem, Problems, Registrar, Scene, Setting, Size,
};

use super::*;

/// A game with its own `rewind` command, which takes no number.
#[derive(Serialize, Deserialize)]
struct Tape {
    is_in_help: bool,
    rewinds: u32,
}

#[typetag::serde(name = "test.tape")]
impl Game for Tape {
    fn play(&mut self, line: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        if line == "play" {
            return Ok(Next::Run(tiltyard_patterns::Cycles::All));
        } else if line != "rewind" {
            return Err(Problem::new("the tape is jammed").into());
        }
        self.rewinds += 1;
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        let help = Help::new().entry("play", "");
        if self.is_in_help { help.entry("rewind", "").entry("?", "") } else { help }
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
        let kind = GameKind::new("rewind", "", |setup, _| {
            Ok(Tape { is_in_help: setup.has("listed"), rewinds: 0 })
        });
        let kind = kind.stepped().setting(Setting::switch("max-cycles", ""));
        registrar.add(kind.setting(Setting::switch("listed", "")));
        if self.has_claim {
            registrar.reserve(Claim::word("rewind").within(Some("rewind")));
        }
    }
}

#[test]
fn a_game_gets_a_word_that_it_declares_even_if_it_rejects_the_line() {
    for (has_claim, start) in [(true, "rewind"), (false, "rewind --listed")] {
        let mut fixture = Fixture::with(&Tapes { has_claim });
        let mut player = fixture.after(&[start, "rewind"]);
        let emitted = player.type_lines(&["rewind 2", "help"]);
        assert_eq!((emitted.errors(), &*player.status()), (vec!["error: the tape is jammed"], "1"));
        assert!(!emitted.texts("shell::picture")[0].contains("rewind [N]"));
    }
}

#[test]
fn the_session_handles_a_word_that_the_game_does_not_declare() {
    let mut fixture = Fixture::with(&Tapes { has_claim: false });
    let mut player = fixture.after(&["rewind"]);
    for line in ["rewind", "REWIND 2"] {
        assert!(player.type_lines(&[line]).said()[0].starts_with("Stopped at the start"));
    }
    assert_eq!(player.status(), "0");
    let moment = player.session.shared.moment(player.session.game().unwrap());
    assert_eq!(moment.inputs, 0, "the lines are not recorded");
}

#[test]
fn a_question_mark_shows_the_help_unless_the_game_declares_it() {
    for (start, errors, pictures) in [("rewind --listed", 1, 0), ("rewind", 0, 1)] {
        let mut fixture = Fixture::with(&Tapes { has_claim: false });
        let emitted = fixture.after(&[start]).type_lines(&["?"]);
        assert_eq!(
            (emitted.errors().len(), emitted.texts("shell::picture").len()),
            (errors, pictures)
        );
    }
}

#[test]
fn a_run_does_not_name_a_flag_that_the_game_has_replaced() {
    let mut fixture = Fixture::with(&Tapes { has_claim: false });
    fixture.preferences.max_cycles = 2;
    let emitted = fixture.after(&["rewind"]).type_lines(&["play"]);
    assert_eq!(
        emitted.said(),
        ["Stopped by the cycle limit after 2 cycles; the game has not ended."]
    );
}

#[test]
fn the_key_rewinds_even_a_game_that_has_the_word() {
    let mut fixture = Fixture::with(&Tapes { has_claim: true });
    let mut player = fixture.after(&["rewind", "watch"]);
    player.send(Input::Tick);
    player.type_lines(&["rewind"]);
    player.send(Input::Rewind(1));
    player.finish_ticks();
    assert_eq!(player.status(), "0");
}

#[test]
fn every_reserved_word_is_taken_before_the_game_in_any_case() {
    for word in PROMPT_WORDS {
        let mut fixture = Fixture::with(&Tapes { has_claim: false });
        let emitted = fixture.after(&["rewind"]).type_lines(&[&word.to_uppercase()]);
        assert!(!emitted.errors().contains(&"error: the tape is jammed"), "{word}");
    }
}

#[test]
fn a_mistake_is_reported_by_the_handler_of_its_word() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[]);
    for (line, cause) in [
        ("rewind", "choose a game first"),
        ("saved", "'saved' is not on the menu, which 'help' shows; did you mean 'saves'?"),
        ("Quit now", "'Quit' takes nothing after it"),
        ("xray bilder", "did you mean 'builder'?"),
        ("show 3", "'show every 10'"),
    ] {
        assert!(player.type_lines(&[line]).errors().concat().contains(cause), "{line}");
    }
    let emitted = player.type_lines(&["warriors", "rewind", "menu", ENDLESS, "rewind 0"]);
    assert_eq!(emitted.errors()[0], "error: this game does not run in cycles");
    assert_eq!(emitted.errors()[1], "error: '0' is not a number of cycles, 1 or more");
}
