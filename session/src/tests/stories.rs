//! A game's story: the limits of its link, and explaining one of its moments.

use std::time::Duration;

use super::*;
use crate::act::Act;
use crate::story::Story;

fn read(link: &str, rig: &Rig) -> Story {
    link::read(link, Seed::new(1), &rig.registry).unwrap()
}

impl Player<'_> {
    /// The heading of the calls behind `moment`.
    fn explained(&mut self, moment: Moment) -> String {
        self.session.ask(Request::Explain(Occurrence { moment, text: None })).unwrap();
        self.tick_on();
        let Wait::Stepper(calls) = self.session.waits_for() else { panic!("no stepper") };
        self.session.take(Input::Leave);
        self.tick_on();
        calls.tape.steps()[0].to_string()
    }
}

#[test]
fn a_link_is_written_up_to_each_limit_and_no_further() {
    let rig = Rig::new();
    let start = "ants/seed=1/do=";
    let longest = start.to_owned() + &"x".repeat((1 << 20) - start.len());
    let busiest = format!("ants/seed=1/{}", vec!["do=x"; 10_000].join("&"));
    let another: fn(&mut Story) = |story| story.inputs.push((0, Act::Undo(1)));
    for (link, more) in [
        (&*longest, another),
        (&busiest, another),
        ("ants/seed=1/cycle=1000000", |story| story.cycles += 1),
    ] {
        let mut story = read(link, &rig);
        assert!(link::write(&story).unwrap() == link, "{link:.30}");
        more(&mut story);
        assert!(link::write(&story).is_none(), "{link:.30}");
    }
}

#[test]
fn a_story_is_known_for_as_many_moves_as_a_link_can_hold() {
    let mut rig = Rig::new();
    let mut player = rig.after(&["warriors"]);
    let desk = player.session.desk_mut();
    let mut is_known_after = |moves| {
        (0..moves).for_each(|_| _ = desk.act(Act::Undo(1)));
        desk.story(desk.world.active().unwrap()).is_some()
    };
    assert_eq!([is_known_after(10_000), is_known_after(1)], [true, false]);
}

#[test]
fn a_links_lines_are_numbered_from_one() {
    let mut rig = Rig::new();
    let story = read("warriors//line=Warrior+A+1&line=Warrior+B+2", &rig);
    let mut player = rig.after(&[]);
    player.session.ask(Request::Tell(story)).unwrap();
    player.tick_on();
    assert_eq!(player.explained(Moment { cycle: 0, inputs: 2 }), "Line 2 of the link");
}

#[test]
fn only_a_story_that_reaches_the_games_end_has_a_summary() {
    for (link, summaries) in [("ants//cycle=3", 0), ("ants/size=5x5&raid-odds=100/cycle=9999", 1)] {
        let mut rig = Rig::new();
        let story = read(link, &rig);
        let mut player = rig.after(&[]);
        player.session.ask(Request::Tell(story)).unwrap();
        player.tick_on();
        assert_eq!(player.types(&[]).texts("ants::summary").len(), summaries, "{link}");
    }
}

#[test]
fn each_line_since_a_load_is_explained_wherever_the_snapshots_fall() {
    for tick in [Duration::ZERO, Duration::from_millis(1)] {
        let mut rig = Rig::new();
        rig.host.tick = tick;
        let mut player = rig.after(&["warriors", "save", "load"]);
        let lines: Vec<_> = (1..=20).map(|number| format!("Warrior W{number} 1")).collect();
        for line in &lines {
            player.types(&[line]);
        }
        for (inputs, line) in (1..).zip(lines) {
            assert_eq!(player.explained(Moment { cycle: 0, inputs }), format!("The line '{line}'"));
        }
    }
}

#[test]
fn the_earliest_cycle_of_a_restored_game_counts_its_story_and_what_its_timeline_has_lost() {
    let mut rig = Rig::new();
    let story = read("ants//cycle=40", &rig);
    let mut player = rig.after(&[ENDLESS]);
    let timelines = &mut player.session.desk_mut().timelines;
    timelines.begin(story.kind.named_by(None), Some(story));
    timelines.budget = 20_000;
    player.types(&["run 5", &"x".repeat(20_000), "run 3"]);
    let desk = player.session.desk();
    assert_eq!(desk.earliest(desk.world.active().unwrap()), 45);
}

#[test]
fn explaining_can_be_stopped() {
    let mut rig = Rig::new();
    let mut player = rig.after(&[ENDLESS, "run 9"]);
    let event = Occurrence { moment: Moment { cycle: 8, inputs: 1 }, text: None };
    player.session.ask(Request::Explain(event)).unwrap();
    player.gives(Input::Interrupt);
    assert_eq!(player.prompt(), "ants>");
}
