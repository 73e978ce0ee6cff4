//! Playthroughs: the limits of a link, and explaining a past moment.

use std::time::Duration;

use super::*;
use crate::history::{Action, Playthrough, Recording};

fn read(link: &str, fixture: &Fixture) -> Playthrough {
    link::read(link, Seed::new(1), &fixture.registry).unwrap()
}

impl Player<'_> {
    /// Returns the heading of the calls that led to `moment`.
    fn explained(&mut self, moment: Moment) -> String {
        self.session
            .handle_request(HostRequest::Explain(PastEvent { moment, text: None, repeats: 0 }))
            .unwrap();
        self.finish_ticks();
        let Wait::Stepper(calls) = self.session.waits_for() else { panic!("no stepper") };
        self.session.handle_input(Input::Leave);
        self.finish_ticks();
        calls.log.steps()[0].to_string()
    }
}

#[test]
fn a_link_is_written_up_to_each_limit_and_no_further() {
    let fixture = Fixture::new();
    let start = "ants/seed=1/do=";
    let longest = start.to_owned() + &"x".repeat((1 << 20) - start.len());
    let busiest = format!("ants/seed=1/{}", vec!["do=x"; 10_000].join("&"));
    let another: fn(&mut Playthrough) = |playthrough| playthrough.inputs.push((0, Action::Undo(1)));
    for (link, more) in [
        (&*longest, another),
        (&busiest, another),
        ("ants/seed=1/cycle=1000000", |playthrough| playthrough.cycles += 1),
    ] {
        let mut playthrough = read(link, &fixture);
        assert!(link::write(&playthrough).unwrap() == link, "{link:.30}");
        more(&mut playthrough);
        assert!(link::write(&playthrough).is_none(), "{link:.30}");
    }
}

#[test]
fn a_playthrough_is_available_for_as_many_moves_as_a_link_can_hold() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&["warriors"]);
    let shared = &mut player.session.shared;
    let mut is_known_after = |moves| {
        (0..moves).for_each(|_| _ = shared.perform(Action::Undo(1)));
        shared.playthrough(shared.world.active().unwrap()).is_some()
    };
    assert_eq!([is_known_after(10_000), is_known_after(1)], [true, false]);
}

#[test]
fn a_links_lines_are_numbered_from_one() {
    let mut fixture = Fixture::new();
    let playthrough = read("warriors//line=Warrior+A+1&line=Warrior+B+2", &fixture);
    let mut player = fixture.after(&[]);
    player.session.handle_request(HostRequest::OpenLink(playthrough)).unwrap();
    player.finish_ticks();
    assert_eq!(player.explained(Moment { cycle: 0, inputs: 2 }), "Line 2 of the link");
}

#[test]
fn only_a_link_that_reaches_the_games_end_shows_a_summary() {
    for (link, summaries) in [("ants//cycle=3", 0), ("ants/size=5x5&raid-odds=100/cycle=9999", 1)] {
        let mut fixture = Fixture::new();
        let playthrough = read(link, &fixture);
        let mut player = fixture.after(&[]);
        player.session.handle_request(HostRequest::OpenLink(playthrough)).unwrap();
        player.finish_ticks();
        assert_eq!(player.type_lines(&[]).texts("ants::summary").len(), summaries, "{link}");
    }
}

#[test]
fn each_line_since_a_load_is_explained_regardless_of_snapshot_timing() {
    for tick in [Duration::ZERO, Duration::from_millis(1)] {
        let mut fixture = Fixture::new();
        fixture.host.tick = tick;
        let mut player = fixture.after(&["warriors", "save", "load"]);
        let lines: Vec<_> = (1..=20).map(|number| format!("Warrior W{number} 1")).collect();
        for line in &lines {
            player.type_lines(&[line]);
        }
        for (inputs, line) in (1..).zip(lines) {
            assert_eq!(player.explained(Moment { cycle: 0, inputs }), format!("The line '{line}'"));
        }
    }
}

#[test]
fn the_earliest_cycle_of_a_restored_game_includes_its_prologue_and_dropped_history() {
    let mut fixture = Fixture::new();
    let playthrough = read("ants//cycle=40", &fixture);
    let mut player = fixture.after(&[ENDLESS]);
    let name = playthrough.kind.game_name(None);
    player.session.shared.recordings.insert(name, Recording::new(Some(playthrough)));
    player.set_budget(20_000);
    player.type_lines(&["run 5", &"x".repeat(20_000), "run 3"]);
    let shared = player.session.shared();
    assert_eq!(shared.earliest_cycle(shared.world.active().unwrap()), 45);
}

#[test]
fn explaining_can_be_stopped() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&[ENDLESS, "run 9"]);
    let event = PastEvent { moment: Moment { cycle: 8, inputs: 1 }, text: None, repeats: 0 };
    player.session.handle_request(HostRequest::Explain(event)).unwrap();
    player.send(Input::Interrupt);
    assert_eq!(player.prompt(), "ants>");
}

#[test]
fn rejected_session_commands_in_a_link_do_not_change_the_game() {
    let saves =
        ["ants/seed=7/cycle=9", "ants/seed=7/cycle=4&do=rewind+2&do=calls&cycle=9"].map(|link| {
            let mut fixture = Fixture::new();
            let playthrough = read(link, &fixture);
            let mut player = fixture.after(&[]);
            player.session.handle_request(HostRequest::OpenLink(playthrough)).unwrap();
            player.finish_ticks();
            player.save()
        });
    assert_eq!(saves[0], saves[1]);
}
