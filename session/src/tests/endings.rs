//! How a session ends when it is cut short, and with which status.

use std::io;

use tiltyard_patterns::{Cycles, Notice, Observer, ObserverKind, Problem, Registrar, Topic};

use super::*;
use crate::host::{Displays, Loss};

#[test]
fn a_game_that_refuses_to_start_ends_the_session_as_a_wrong_command_line() {
    let mut rig = Rig::new();
    let kind = GameKind::named("ants", &rig.registry).unwrap().clone();
    let values = Values { given: [("hills", "0".into())].into(), ..Values::default() };
    let launch = Launch {
        kind,
        values,
        resumed: None,
        file: None,
        theirs: None,
        afterwards: Afterwards::Play,
    };
    assert_eq!(rig.open(Opening::Game(launch.into())).session.waits_for(), Wait::Nothing);
    assert_eq!(rig.voice.finish(), Status::Usage);
}

struct NoScreen;

impl Displays for NoScreen {
    fn attach(&mut self, showing: Showing, _: &mut Bus) -> Result<(), Problem> {
        if showing.is_full_screen { Err(Problem::new("no screen")) } else { Ok(()) }
    }

    fn lose(&mut self, _: &str) -> Option<Loss> {
        None
    }
}

#[test]
fn a_screen_that_cannot_open_is_a_failure_only_with_no_prompt_to_stay_at() {
    for (is_full_screen, status) in [(false, Status::Done), (true, Status::Failed)] {
        let mut rig = Rig::new();
        rig.preferences.is_full_screen = is_full_screen;
        rig.voice.redirect(Box::new(NoScreen));
        let told = rig.launch("warriors", None, Afterwards::Play).types(&["watch"]);
        assert_eq!((told.errors(), rig.voice.finish()), (vec!["error: no screen"], status));
    }
}

#[test]
fn a_file_that_is_cut_short_fails_a_batch_and_not_a_person_at_the_prompt() {
    let mut rig = Rig::new();
    let mut player = rig.after(&["warriors", "run w.txt"]);
    assert_eq!(player.gives(Input::Interrupt).errors(), ["w.txt:1: error: stopped here by Ctrl-C"]);
    assert_eq!(player.prompt(), "warriors>");
    drop(player);
    assert_eq!(rig.voice.finish(), Status::Done);

    let mut rig = Rig::new();
    let mut player = rig.launch("warriors", Some("w.txt"), Afterwards::Stop);
    player.gives(Input::File(FromFile::Line("nonsense")));
    player.gives(Input::Quit);
    drop(player);
    assert_eq!(rig.voice.finish(), Status::Failed);
}

#[test]
fn a_batch_that_is_quit_before_its_first_cycle_still_shows_the_game_and_sums_up() {
    let mut rig = Rig::new();
    rig.preferences = Preferences::default();
    let mut player = rig.launch("ants", None, Afterwards::Run(Cycles::All));
    player.events.take();
    let told = player.gives(Input::Quit);
    assert_eq!(["shell::picture", "ants::summary"].map(|name| told.texts(name).len()), [1, 1]);
}

/// It panics at any warning, such as that of a salvage.
struct Touchy;

impl Observer for Touchy {
    fn wants(&self, topic: Topic) -> bool {
        topic.name() == "shell::warning"
    }

    fn notify(&mut self, _: Notice<'_>) -> io::Result<()> {
        panic!("once more")
    }
}

impl Plugin for Touchy {
    fn name(&self) -> &'static str {
        "touchy"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(ObserverKind::new("touchy", "", || Touchy));
    }
}

#[test]
fn after_a_panic_between_two_acts_the_game_is_saved_as_it_is_and_unseen_by_plugins() {
    let mut rig = Rig::with(Touchy);
    rig.voice.admit_plugins(&rig.registry);
    let mut player = rig.after(&["warriors", "Warrior A 1"]);
    let save = player.save();
    player.session.salvage();
    assert!(rig.storage.files.values().eq([save.as_bytes()]));
}

#[test]
fn after_a_panic_in_a_batch_with_no_save_nothing_is_said_to_be_kept() {
    let mut rig = Rig::new();
    rig.launch("ants", None, Afterwards::Run(Cycles::All)).session.salvage();
    assert_eq!(Told(rig.events.take()).texts("shell::warning"), [""; 0]);
}
