//! `calls` as a host meets it: ticks while the act is played again, and then the stepper.

use super::*;

impl Player<'_> {
    /// The texts of the steps that the stepper gets after `line`.
    fn steps_after(&mut self, line: &str) -> Vec<String> {
        self.types(&[line]);
        let Wait::Stepper(calls) = self.session.waits_for() else { panic!("no stepper") };
        assert!(self.session.voice().showing().is_full_screen);
        self.session.take(Input::Leave);
        self.tick_on();
        calls.tape.steps().iter().map(ToString::to_string).collect()
    }
}

#[test]
fn the_stepper_returns_to_the_prompt_or_the_screen_that_it_came_from() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 3"]);
    assert_eq!(player.steps_after("calls chain")[0], "The line 'run 3'");
    assert_eq!(
        (&*player.prompt(), player.session.voice().showing().is_full_screen),
        ("ants>", false)
    );

    player.types(&["watch"]);
    player.gives(Input::Tick);
    assert!(player.steps_after("calls observer")[0].ends_with("cycle 4, 4 hills left"));
    assert!(matches!(player.session.waits_for(), Wait::Screen(_)));
    player.gives(Input::Tick);
    assert!(player.steps_after("calls observer")[0].ends_with("cycle 5, 4 hills left"));
}

/// The rig's clock is so quick that a snapshot falls between nearly any two acts.
#[test]
fn the_last_cycle_is_found_wherever_the_snapshots_fall() {
    let mut rig = Rig::new();
    rig.host.tick = std::time::Duration::ZERO;
    let expected = rig.after(&[ENDLESS, "run 40"]).steps_after("calls factory,decorator,observer");
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 40"]);
    for _ in 0..40 {
        assert_eq!(player.steps_after("calls factory,decorator,observer"), expected);
    }
}

#[test]
fn the_search_can_be_stopped_and_leaves_the_game_alone() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 9"]);
    let before = player.save();
    player.gives(Input::Line("calls"));
    assert_eq!(player.gives(Input::Interrupt).said(), ["Stopped looking for the calls."]);
    assert_eq!((&*player.prompt(), player.save()), ("ants>", before));
}

#[test]
fn a_game_too_large_for_its_timeline_says_so_and_the_sessions_calls_remain() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS]);
    player.session.desk_mut().timelines.budget = 100;
    let told = player.types(&["run 2", "diagram"]);
    assert!(told.texts("shell::warning")[0].contains("cannot be replayed: it is larger than"));
    assert!(told.said().iter().any(|said| said.contains("participant P2 as Prompt")));
}
