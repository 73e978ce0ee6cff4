//! The `calls` command from the host's side: ticks during the replay, and then the stepper.

use super::*;

impl Player<'_> {
    /// Types `line`, and returns the text of each step that the stepper receives.
    fn steps_after(&mut self, line: &str) -> Vec<String> {
        self.type_lines(&[line]);
        let Wait::Stepper(calls) = self.session.waits_for() else { panic!("no stepper") };
        assert!(self.session.output().display_options().is_full_screen);
        self.session.handle_input(Input::Leave);
        self.finish_ticks();
        calls.log.steps().iter().map(ToString::to_string).collect()
    }
}

#[test]
fn the_stepper_returns_to_the_prompt_or_the_screen_that_it_came_from() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 3"]);
    assert_eq!(player.steps_after("calls chain")[0], "The line 'run 3'");
    assert_eq!(
        (&*player.prompt(), player.session.output().display_options().is_full_screen),
        ("ants>", false)
    );

    player.type_lines(&["watch"]);
    player.send(Input::Tick);
    assert!(player.steps_after("calls observer")[0].ends_with("cycle 4, 4 hills left"));
    assert!(matches!(player.session.waits_for(), Wait::Screen(_)));
    player.send(Input::Tick);
    assert!(player.steps_after("calls observer")[0].ends_with("cycle 5, 4 hills left"));
}

/// The fake clock is so fast that there is a snapshot between almost any two actions.
#[test]
fn the_last_cycle_is_found_regardless_of_snapshot_timing() {
    let mut fixture = Fixture::new();
    fixture.host.tick = std::time::Duration::ZERO;
    let expected =
        fixture.after(&[ENDLESS, "run 40"]).steps_after("calls factory,decorator,observer");
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 40"]);
    for _ in 0..40 {
        assert_eq!(player.steps_after("calls factory,decorator,observer"), expected);
    }
}

#[test]
fn the_search_can_be_stopped_and_leaves_the_game_alone() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 9"]);
    let before = player.save();
    player.send(Input::Line("calls"));
    assert_eq!(player.send(Input::Interrupt).said(), ["Stopped looking for the calls."]);
    assert_eq!((&*player.prompt(), player.save()), ("ants>", before));
}

#[test]
fn a_game_too_large_for_its_timeline_says_so_and_the_sessions_calls_remain() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS]);
    player.set_budget(100);
    let emitted = player.type_lines(&["run 2", "diagram"]);
    assert!(emitted.texts("shell::warning")[0].contains("cannot be replayed: it is larger than"));
    assert!(emitted.said().iter().any(|said| said.contains("participant P2 as Prompt")));
}
