//! How a session ends when it is interrupted, and with which exit status.

use std::io;

use tiltyard_patterns::{Cycles, Notice, Observer, ObserverKind, Problem, Registrar, Topic};

use super::*;
use crate::host::{Displays, FailedStream};

#[test]
fn invalid_settings_end_the_session_with_a_usage_error() {
    let mut fixture = Fixture::new();
    let kind = GameKind::named("ants", &fixture.registry).unwrap().clone();
    let values =
        SettingValues { given: [("hills", "0".into())].into(), ..SettingValues::default() };
    let launch = Launch {
        kind,
        values,
        resumed: None,
        file: None,
        submission: None,
        after_launch: AfterLaunch::Play,
    };
    assert_eq!(fixture.open(Startup::Game(launch.into())).session.waits_for(), Wait::Nothing);
    assert_eq!(fixture.output.finish(), ExitStatus::Usage);
}

struct NoScreen;

impl Displays for NoScreen {
    fn attach(&mut self, display_options: DisplayOptions, _: &mut Bus) -> Result<(), Problem> {
        if display_options.is_full_screen { Err(Problem::new("no screen")) } else { Ok(()) }
    }

    fn remove_failed(&mut self, _: &str) -> Option<FailedStream> {
        None
    }
}

#[test]
fn a_screen_that_cannot_open_is_fatal_only_if_there_is_no_prompt() {
    for (is_full_screen, status) in [(false, ExitStatus::Done), (true, ExitStatus::Failed)] {
        let mut fixture = Fixture::new();
        fixture.preferences.is_full_screen = is_full_screen;
        fixture.output.set_displays(Box::new(NoScreen));
        let emitted = fixture.launch("warriors", None, AfterLaunch::Play).type_lines(&["watch"]);
        assert_eq!((emitted.errors(), fixture.output.finish()), (vec!["error: no screen"], status));
    }
}

#[test]
fn an_interrupted_file_fails_a_batch_but_not_an_interactive_session() {
    let mut fixture = Fixture::new();
    let mut player = fixture.after(&["warriors", "run w.txt"]);
    assert_eq!(player.send(Input::Interrupt).errors(), ["w.txt:1: error: stopped here by Ctrl-C"]);
    assert_eq!(player.prompt(), "warriors>");
    drop(player);
    assert_eq!(fixture.output.finish(), ExitStatus::Done);

    let mut fixture = Fixture::new();
    let mut player = fixture.launch("warriors", Some("w.txt"), AfterLaunch::Stop);
    player.send(Input::File(FileInput::Line("nonsense")));
    player.send(Input::Quit);
    drop(player);
    assert_eq!(fixture.output.finish(), ExitStatus::Failed);
}

#[test]
fn a_batch_quit_before_its_first_cycle_shows_the_game_and_its_summary() {
    let mut fixture = Fixture::new();
    fixture.preferences = Preferences::default();
    let mut player = fixture.launch("ants", None, AfterLaunch::Run(Cycles::All));
    player.events.take();
    let emitted = player.send(Input::Quit);
    assert_eq!(["shell::picture", "ants::summary"].map(|name| emitted.texts(name).len()), [1, 1]);
}

/// Panics at any warning, including the warning about recovery after a panic.
struct Panicky;

impl Observer for Panicky {
    fn wants(&self, topic: Topic) -> bool {
        topic.name() == "shell::warning"
    }

    fn notify(&mut self, _: Notice<'_>) -> io::Result<()> {
        panic!("once more")
    }
}

impl Plugin for Panicky {
    fn name(&self) -> &'static str {
        "touchy"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("touchy", "", || Panicky));
    }
}

#[test]
fn after_a_panic_between_actions_the_game_is_saved_without_notifying_plugins() {
    let mut fixture = Fixture::with(&Panicky);
    fixture.output.attach_plugins(&fixture.registry);
    let mut player = fixture.after(&["warriors", "Warrior A 1"]);
    let save = player.save();
    player.session.close_after_panic();
    assert!(fixture.storage.files.values().eq([save.as_bytes()]));
}

#[test]
fn a_panic_in_a_batch_with_no_save_does_not_report_a_kept_game() {
    let mut fixture = Fixture::new();
    fixture.launch("ants", None, AfterLaunch::Run(Cycles::All)).session.close_after_panic();
    assert_eq!(Emitted(fixture.events.take()).texts("shell::warning"), [""; 0]);
}
