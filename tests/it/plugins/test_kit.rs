//! Runs each check of the test kit on content with the fault that it should detect.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use tiltyard::ants::{
    Bout, Caste, Fighter, Hatchling, Inner, Orders, Perk, Points, Report, Room, RoomKind, Share,
    Temperament, TemperamentKind,
};
use tiltyard::testing::Sandbox;
use tiltyard::warriors::{Name, Order, Roster, Strength, Verb};
use tiltyard::{
    App, Builtins, Bus, Command, Context, Cue, Game, GameKind, Help, Lesson, Next, Pattern, Plugin,
    Problem, Problems, Registrar, Scene, Setting, Setup, Size, number_in,
};

/// A plugin that registers whatever its closure adds.
struct ClosurePlugin<F>(F);

impl<F: Fn(&mut Registrar)> Plugin for ClosurePlugin<F> {
    fn name(&self) -> &'static str {
        "kit"
    }

    fn register(&self, registrar: &mut Registrar) {
        self.0(registrar);
    }
}

fn sandbox_with(add: impl Fn(&mut Registrar) + 'static) -> Sandbox {
    Sandbox::new(App::new().plugin(Builtins).plugin(ClosurePlugin(add))).unwrap()
}

#[track_caller]
fn assert_fails(result: Result<(), Problems>, cause: &str) {
    let problems = result.unwrap_err().to_string();
    assert!(problems.contains(cause), "{problems}");
}

#[derive(Serialize, Deserialize)]
struct Club {
    inner: Inner,
    forwards: bool,
    #[serde(skip)]
    weight: u32,
}

#[typetag::serde(name = "kit.club")]
impl Fighter for Club {
    fn name(&self) -> &'static str {
        "club"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.inner)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.inner)
    }

    fn strike(&self, roll: Points, bout: &mut Bout) -> Points {
        let blow = if self.forwards { self.inner.strike(roll, bout) } else { roll };
        blow + Points::new(self.weight)
    }
}

#[test]
fn a_perk_must_forward_and_survive_a_save() {
    fn club<const FORWARDS: bool, const WEIGHT: u32>(registrar: &mut Registrar) {
        registrar.add(Perk::new("", |inner| {
            Box::new(Club { inner, forwards: FORWARDS, weight: WEIGHT })
        }));
    }
    sandbox_with(club::<true, 0>).check_perk("club").unwrap();
    assert_fails(
        sandbox_with(club::<false, 0>).check_perk("club"),
        "strike: club does not forward it",
    );
    assert_fails(sandbox_with(club::<true, 3>).check_perk("club"), "a field is not saved");
    assert_fails(sandbox_with(club::<true, 0>).check_perk("clubs"), "did you mean 'club'?");
}

#[derive(Serialize, Deserialize)]
struct Nursery {
    #[serde(skip)]
    is_for_foragers: bool,
    alternates: bool,
}

#[typetag::serde(name = "kit.nursery")]
impl Room for Nursery {
    fn caste(&self) -> &'static str {
        "nurse"
    }

    fn hatch(&self) -> Hatchling {
        static HATCHED: AtomicU64 = AtomicU64::new(0);
        let is_odd = self.alternates && HATCHED.fetch_add(1, Ordering::Relaxed) % 2 == 1;
        if self.is_for_foragers || is_odd { Hatchling::forager() } else { Hatchling::worker() }
    }
}

#[test]
fn a_room_must_hatch_one_role_before_and_after_a_save() {
    fn nursery<const FORAGERS: bool, const ALTERNATES: bool>(registrar: &mut Registrar) {
        registrar.add(RoomKind::new("", || {
            Box::new(Nursery { is_for_foragers: FORAGERS, alternates: ALTERNATES })
        }));
    }
    sandbox_with(nursery::<false, false>).check_room("nurse").unwrap();
    assert_fails(sandbox_with(nursery::<true, false>).check_room("nurse"), "a field is not saved");
    assert_fails(
        sandbox_with(nursery::<false, true>).check_room("nurse"),
        "its ants have different roles",
    );
}

#[derive(Serialize, Deserialize)]
struct Queen {
    shares: String,
    picks: String,
    is_forgetful: bool,
    #[serde(skip)]
    days: u32,
}

#[typetag::serde(name = "kit.queen")]
impl Temperament for Queen {
    fn name(&self) -> &'static str {
        "hasty"
    }

    fn share(&self, caste: &str) -> Option<Share> {
        (caste == self.shares).then(|| Share::new(4))
    }

    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        castes.iter().find(|caste| caste.name() == self.picks).or(castes.first())
    }

    fn orders(&mut self, _: &Report<'_>) -> Orders {
        self.days += 1;
        Orders::breed(1, (self.is_forgetful && self.days > 50).into())
    }
}

#[test]
fn a_queens_castes_must_exist_and_her_state_must_be_saved() {
    fn queen(shares: &str, picks: &str, is_forgetful: bool) -> Box<dyn Temperament> {
        Box::new(Queen { shares: shares.into(), picks: picks.into(), is_forgetful, days: 0 })
    }
    let check = |make: fn() -> Box<dyn Temperament>| {
        sandbox_with(move |registrar| _ = registrar.add(TemperamentKind::new("", make)))
            .check_queen("hasty")
    };
    check(|| queen("worker", "warrior", false)).unwrap();
    assert_fails(check(|| queen("workshops", "", false)), "looks for an unknown caste 'workshops'");
    assert_fails(
        check(|| queen("", "Warriors", false)),
        "pick_room: 'hasty' looks for an unknown caste",
    );
    assert_fails(check(|| queen("forrager", "", false)), "did you mean 'forager'?");
    assert_fails(
        check(|| queen("", "", true)),
        "a trails war continues differently after a save and a load",
    );
}

#[derive(Serialize, Deserialize)]
struct Train(Name);

impl Command<Roster> for Train {
    fn execute(&self, roster: &mut Roster, _: &mut Bus) -> Result<(), Problem> {
        static LESSONS: AtomicU64 = AtomicU64::new(10);
        let id = roster.find(&self.0)?;
        roster.set_strength(id, Strength::new(LESSONS.fetch_add(1, Ordering::Relaxed)));
        Ok(())
    }
}

#[typetag::serde(name = "kit.train")]
impl Order for Train {}

impl Display for Train {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Train {}", self.0)
    }
}

#[test]
fn a_command_must_keep_no_state_that_undo_cannot_restore() {
    let sandbox = sandbox_with(|registrar| {
        registrar.add(Verb::new("Train Ada", "", |words| Ok(Box::new(Train(words.name()?)))));
    });
    let check = |line| sandbox.check_undo("warriors", &["Warrior Ada 1", line]);
    check("Warrior Bors 2").unwrap();
    assert_fails(check("Train Ada"), "'Train Ada': it behaves differently after an undo");
    assert_fails(check("Train Bors"), "the game rejected it");
    assert_fails(
        sandbox.check_undo("ants", &["run 3"]),
        "undo does not restore the previous state",
    );
}

#[derive(Serialize, Deserialize)]
struct Heap(u32);

#[typetag::serde(name = "kit.heap")]
impl Game for Heap {
    fn play(&mut self, line: &str, _: &mut Context<'_>) -> Result<Next, Problems> {
        self.0 += number_in::<u32>(line, 1..=9)?;
        Ok(Next::Ready)
    }

    fn scene(&self, _: Size) -> Scene {
        Scene::new()
    }

    fn help(&self) -> Help {
        Help::new()
    }

    fn status(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn a_setting_must_be_declared_with_the_default_that_the_code_uses() {
    fn start(setup: Setup<'_>, _: &mut Context<'_>) -> Result<Heap, Problems> {
        Ok(Heap(setup.get("stones", 5, |word| number_in(word, 1..=99))?))
    }
    let heap = |name, default| {
        sandbox_with(move |registrar| {
            let setting = Setting::value(name, "N", "").default(default);
            registrar.add(GameKind::new("heap", "", start).setting(setting));
        })
    };
    heap("stones", "5").check_game("heap", &["1"]).unwrap();
    let cause = "says that the default is 6, but its code uses another";
    assert_fails(heap("stones", "6").check_game("heap", &["1"]), cause);
    assert!(heap("stones", "6").play("heap", &[]).errors().contains(cause));
    assert_fails(
        heap("stone", "5").check_game("heap", &["1"]),
        "its code reads an unknown setting 'stones'",
    );
}

#[test]
fn a_scene_fails_if_a_line_is_rejected_unexpectedly() {
    let check = |cue: Cue| {
        let cues = [Cue::unseen("warriors"), cue];
        let lesson = move || Lesson::new("mine", "# Mine").scene(Pattern::Command, &cues, "");
        sandbox_with(move |registrar| _ = registrar.add(lesson())).check_lesson("mine")
    };
    check(Cue::shown("Warrior Ada 1", "")).unwrap();
    assert_fails(
        check(Cue::shown("Warior Ada 1", "")),
        "the scene's line 'Warior Ada 1' is refused",
    );
    check(Cue::shown("Warior Ada 1", "").mistake()).unwrap();
}

#[test]
fn a_failed_check_is_readable_through_unwrap() {
    let problems = sandbox_with(|_| {}).check_perk("blades").unwrap_err();
    assert_eq!(format!("{problems:?}").trim(), problems.to_string());
}

#[test]
fn lines_are_played_at_the_prompt_of_a_game_that_has_a_default_file() {
    let lines = ["Warrior Ada 9", "Warrior Bors 4", "Battle Ada Bors", "undo"];
    let played = sandbox_with(|_| ()).play("warriors", &lines);
    assert_eq!((played.status(), played.errors()), (0, ""));
    assert!(played.text().contains("Ada defeats Bors\nwarriors>\nUndone: Battle Ada Bors"));
    assert_eq!(played.events("warriors::battle").len(), 1);
}

#[test]
fn lines_that_would_not_be_played_are_an_error() {
    for args in ["ants --cycles 5", "ants --runs 2", "warriors warriors.txt"] {
        let played = sandbox_with(|_| ()).play(args, &["help"]);
        assert!(played.status() == 2 && played.errors().contains("would not be played"), "{args}");
    }
}
