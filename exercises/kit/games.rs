//! Lets a check play the real games with a student's plugin.

use std::cell::RefCell;
use std::iter;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Perk, Report, RoomKind, Temperament, TemperamentKind};
use tiltyard::{Builtins, Bus, Extension, Plugin, Registrar};
use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::observer::{Record, Recorder};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::host::DisplayOptions;
use tiltyard_session::host::memory::{FakeHost, MemoryStorage, NoDisplays};
use tiltyard_session::saves::Saves;
use tiltyard_session::{
    ExitStatus, Input, Output, Preferences, Session, SharedState, Startup, Wait,
};

use crate::check::{CheckError, CheckResult, ensure};

/// A file that every session can read: a knight in the middle of a 7x7 board of enemies.
const FULL_BOARD: (&str, &str) =
    ("board.txt", "|1111111\n|1111111\n|1111111\n|111$111\n|1111111\n|1111111\n|1111111\n");

/// The built-in games, with one more plugin.
pub struct Games {
    registry: Registry,
}

impl Games {
    /// Adds `plugin` to the games. Fails if the program would refuse to start with it.
    #[expect(clippy::needless_pass_by_value, reason = "a check is easier to read without borrows")]
    pub fn with(plugin: impl Plugin) -> CheckResult<Self> {
        match build_registry(&[&Builtins, &plugin]) {
            Ok(registry) => Ok(Self { registry }),
            Err(problems) => {
                Err(format!("The program does not start with your plugin.\n{problems}").into())
            }
        }
    }

    /// Returns whether an attack, a verb or any other extension has this name.
    pub fn has(&self, name: &str) -> bool {
        self.registry.entries().iter().any(|entry| entry.has_name(name))
    }

    /// Types `lines`, starting at the main menu. Fails if the game reports an error.
    pub fn play(&self, lines: &[&str]) -> CheckResult<Played> {
        let played = self.try_play(lines);
        let (typed, errors) = (lines.join("; "), played.errors());
        ensure(errors.is_empty(), format!("The game reports an error for '{typed}'.\n{errors}"))?;
        Ok(played)
    }

    /// Like [`Self::play`], but leaves any errors in the result.
    pub fn try_play(&self, lines: &[&str]) -> Played {
        let mut bus = Bus::new();
        let recorder = Recorder::attach(&mut bus);
        self.run(lines, bus);
        Played(recorder.take())
    }

    /// Uses the attack with this `letter` in the middle of a board that is full of enemies.
    pub fn try_attack(&self, letter: &str) -> CheckResult<AttackEffect> {
        /// The knight's row and column, as events number them.
        const CENTRE: i8 = 4;

        let played = self.play(&[&format!("knight --board {}", FULL_BOARD.0), letter])?;
        let events = played.events("knight::attacked");
        let attacked = events.first().ok_or(format!("'{letter}' is not an attack."))?;
        let struck: Vec<(i8, i8)> = attacked.field("struck").unwrap_or_default();
        let mut cells: Vec<_> =
            struck.iter().map(|(row, column)| (CENTRE - row, column - CENTRE)).collect();
        cells.sort_unstable();
        Ok(AttackEffect { cost: attacked.field("cost").unwrap_or_default(), cells })
    }

    /// Checks that the perk called `name` forwards every method, and survives a save and a load.
    pub fn check_perk(&self, name: &str) -> CheckResult {
        let perks = self.registry.catalogue::<Perk>();
        let find = |name: &str| perks.find(name).map(|perk| perk.kind());
        Ok(tiltyard_games::check_perk(find(name)?, find)?)
    }

    /// Checks that the room for `caste` always hatches one role, and survives a save and a load.
    pub fn check_room(&self, caste: &str) -> CheckResult {
        Ok(tiltyard_games::check_room(self.find(caste)?)?)
    }

    /// Checks that the queen called `name` is registered, and looks for no misspelled caste.
    pub fn check_queen(&self, name: &str) -> CheckResult {
        let rooms: Vec<_> = self.registry.catalogue::<RoomKind>().iter().collect();
        Ok(tiltyard_games::check_names(self.find(name)?, &rooms, iter::empty())?)
    }

    fn find<T: Extension>(&self, name: &str) -> CheckResult<&T> {
        Ok(self.registry.catalogue::<T>().find(name)?.kind())
    }

    fn run(&self, lines: &[&str], bus: Bus) -> ExitStatus {
        let (host, mut storage) = (FakeHost::default(), MemoryStorage::default());
        storage.files.insert(FULL_BOARD.0.into(), FULL_BOARD.1.into());
        let displays = Box::new(NoDisplays);
        let mut output =
            Output::new(bus, Rc::default(), displays, DisplayOptions::default(), false);
        output.attach_plugins(&self.registry);
        let saves = Saves::new(&mut storage, &self.registry);
        let preferences = Preferences { show_every: None, ..Preferences::default() };
        let shared = SharedState::new(&self.registry, &host, &mut output, saves, preferences);
        let mut session = Session::open(shared, None, Startup::Menu, None, None);
        for line in lines {
            session.handle_input(Input::Line(line));
            while let Wait::Tick(_) = session.waits_for() {
                session.handle_input(Input::Tick);
            }
            session.output().check_observers();
        }
        drop(session);
        output.finish()
    }
}

/// Every event of one session.
pub struct Played(Vec<Record>);

impl Played {
    /// Returns the events whose names start with `prefix`, in order.
    pub fn events(&self, prefix: &str) -> Vec<&Record> {
        self.0.iter().filter(|event| event.name().starts_with(prefix)).collect()
    }

    /// Returns the lines of text of the events whose names start with `prefix`.
    pub fn lines(&self, prefix: &str) -> Vec<&str> {
        self.events(prefix).into_iter().flat_map(|event| event.text().lines()).collect()
    }

    /// Returns the error messages, one on each line.
    pub fn errors(&self) -> String {
        self.lines("shell::error").join("\n")
    }
}

/// What one of the knight's attacks does.
#[derive(Debug, PartialEq, Eq)]
pub struct AttackEffect {
    /// The price, in coins.
    pub cost: u32,
    /// The cells that it strikes, sorted. Each is `(ahead, right)`, relative to the knight.
    pub cells: Vec<(i8, i8)>,
}

type OrdersCallback = Box<dyn FnMut(&Report<'_>) -> CheckResult<Orders>>;

thread_local! {
    /// The callback of the current war, or the first error that it returned. A queen is created by
    /// a plain function, which captures nothing, so this is the only way for her to reach it.
    static CALLBACK: RefCell<Option<CheckResult<OrdersCallback>>> = const { RefCell::new(None) };
}

/// Plays a war between four ant hills. One of them calls `callback` for its orders in each cycle.
/// Returns the first error that `callback` returns.
pub fn play_war(
    seed: u64,
    callback: impl FnMut(&Report<'_>) -> CheckResult<Orders> + 'static,
) -> CheckResult {
    CALLBACK.set(Some(Ok(Box::new(callback))));
    let queens = "--queens puppet,warlike,balanced,industrious";
    let start = format!("ants --rules trails --seed {seed} {queens}");
    let status = Games::with(PuppetQueen)?.run(&[&start, "run 900"], Bus::new());
    CALLBACK.take().transpose()?;
    ensure(status == ExitStatus::Done, "The war could not be played.")
}

/// A queen who delegates to [`CALLBACK`]. The same type is the plugin that registers her.
#[derive(Serialize, Deserialize)]
struct PuppetQueen;

#[typetag::serde(name = "puppet.puppet")]
impl Temperament for PuppetQueen {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        CALLBACK.with_borrow_mut(|slot| {
            let Some(Ok(callback)) = slot else { return Orders::usual(report) };
            callback(report).unwrap_or_else(|CheckError(message)| {
                *slot = Some(Err(CheckError(format!("{message}\n  report:   {report}"))));
                Orders::usual(report)
            })
        })
    }
}

impl Plugin for PuppetQueen {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("gets her orders from a check", || Box::new(Self)));
    }
}
