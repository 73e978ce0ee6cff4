//! The events that the farm emits under every rule set, and the context that emits them.
//!
//! Scripts rely on the names of the events and their fields, so these must not change.

use std::fmt::{self, Display};

use derive_more::Display;
use serde::{Deserialize, Serialize};
use tiltyard_patterns::{
    Context, Count, Event, Level, News, Position, Scene, Seed, Size, Tint, Topic, impl_event, text,
};

use super::rooms::Role;
use super::units::{AntId, Food, HillId};

/// The cycle being played. It wraps the game's [`Context`] and adds its number to every event.
pub(crate) struct Cycle<'a, 'cx> {
    pub number: Count,
    pub cx: &'a mut Context<'cx>,
    pub are_fights_news: bool,
}

impl<'a, 'cx> Cycle<'a, 'cx> {
    pub fn new(number: Count, cx: &'a mut Context<'cx>) -> Self {
        Self { number, cx, are_fights_news: true }
    }

    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        let cycle = self.number;
        self.cx.emit(|| WithCycle { cycle, event: event(), is_routine: false });
    }

    #[track_caller]
    pub fn emit_repeated<E: Event>(&mut self, times: u32, event: impl Fn() -> E) {
        if self.cx.bus().is_observed(E::TOPIC) {
            for _ in 0..times {
                self.emit(&event);
            }
        }
    }

    /// Emits an event about one fight. The news feed shows it only if `are_fights_news` is set.
    #[track_caller]
    pub fn emit_fight<E: Event>(&mut self, event: impl FnOnce() -> E) {
        let (cycle, is_routine) = (self.number, !self.are_fights_news);
        self.cx.emit(|| WithCycle { cycle, event: event(), is_routine });
    }
}

/// An event with the number of the cycle in which it happened.
#[derive(Display, Serialize)]
#[display("Cycle {cycle}: {event}")]
struct WithCycle<E> {
    cycle: Count,
    #[serde(flatten)]
    event: E,
    #[serde(skip)]
    is_routine: bool,
}

impl<E: Event> Event for WithCycle<E> {
    const TOPIC: Topic = E::TOPIC;

    fn tint(&self) -> Tint {
        self.event.tint()
    }

    fn scene(&self, room: Size) -> Option<Scene> {
        self.event.scene(room)
    }

    fn news(&self) -> News {
        let with_cycle = |line| format!("{}: {line}", self.cycle);
        match (!self.is_routine).then(|| self.event.news()) {
            Some(News::Line(line)) => News::Line(with_cycle(line)),
            Some(News::TurningPoint(line)) => News::TurningPoint(with_cycle(line)),
            _ => News::Routine,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FallCause {
    #[display("a raid")]
    Raid,
    #[display("hunger")]
    Starved,
}

#[derive(Display, Serialize)]
#[display("an ant farm of {size} with {hills} hills. Seed: {seed}")]
pub(crate) struct Started {
    pub seed: Seed,
    pub size: Size,
    pub hills: usize,
}

impl_event!(Started, "ants::started", Info);

#[derive(Display, Serialize)]
#[display("hill {hill}, {name}, is founded at {at}; its queen is {temperament}")]
pub(crate) struct Founded<'a> {
    pub hill: HillId,
    pub name: &'a str,
    pub at: Position,
    pub food: Food,
    pub rooms: Vec<&'a str>,
    pub temperament: &'a str,
}

impl_event!(Founded<'_>, "ants::founded", Info, |event| event.hill.tint());

#[derive(Display, Serialize)]
#[display("{caste} {ant} is born in hill {hill}")]
pub(crate) struct Born<'a> {
    pub hill: HillId,
    pub ant: AntId,
    pub caste: &'a str,
    pub role: Role,
    #[serde(skip_serializing_if = "crate::ants::is_default")]
    pub cost: Food,
}

impl_event!(Born<'_>, "ants::born", Debug);

#[derive(Display, Serialize)]
#[display("worker {worker} of hill {hill} gives its life for a {caste} room")]
pub(crate) struct RoomBuilt<'a> {
    pub hill: HillId,
    pub worker: AntId,
    pub caste: &'a str,
}

impl Event for RoomBuilt<'_> {
    const TOPIC: Topic = Topic::new("ants::room_built", Level::Info).routine();

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

#[derive(Display, Serialize)]
#[display("food grows at {at}")]
pub(crate) struct FoodGrown {
    pub at: Position,
}

impl_event!(FoodGrown, "ants::food_grown", Trace);

#[derive(Display, Serialize)]
#[display("ant {ant} steps to {at}")]
pub(crate) struct Moved {
    pub ant: AntId,
    pub at: Position,
}

impl_event!(Moved, "ants::moved", Trace);

#[derive(Display, Serialize)]
#[display("forager {ant} of hill {hill} finds food at {at}")]
pub(crate) struct FoodFound {
    pub ant: AntId,
    pub hill: HillId,
    pub at: Position,
}

impl Event for FoodFound {
    const TOPIC: Topic = Topic::new("ants::food_found", Level::Info).routine();

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

#[derive(Display, Serialize)]
#[display("forager {ant} delivers food to hill {hill}")]
pub(crate) struct FoodDelivered {
    pub ant: AntId,
    pub hill: HillId,
}

impl Event for FoodDelivered {
    const TOPIC: Topic = Topic::new("ants::food_delivered", Level::Info).routine();

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

#[derive(Display, Serialize)]
#[display(
    "warrior {warrior} of hill {hill} {} forager {forager} of hill {rival} at {at}",
    if *killed { "kills" } else { "misses" }
)]
pub(crate) struct Ambush {
    pub warrior: AntId,
    pub hill: HillId,
    pub forager: AntId,
    pub rival: HillId,
    pub at: Position,
    pub killed: bool,
    /// The number of foragers that the warrior's hill has now killed, if that is news.
    #[serde(skip)]
    pub milestone: Option<u64>,
}

impl Event for Ambush {
    const TOPIC: Topic = Topic::new("ants::ambush", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        match self.milestone {
            Some(kills) => News::Line(format!("hill {} has killed {kills} foragers", self.hill)),
            None if self.killed => News::Line(self.to_string()),
            None => News::Routine,
        }
    }
}

#[derive(Display, Serialize)]
#[display("warrior {winner} of hill {hill} wins a duel with {loser} of hill {rival} at {at}")]
pub(crate) struct Duel {
    pub winner: AntId,
    pub hill: HillId,
    pub loser: AntId,
    pub rival: HillId,
    pub at: Position,
}

impl_event!(Duel, "ants::duel", Info, |event| event.hill.tint());

#[derive(Display, Serialize)]
#[display("warrior {warrior} of hill {hill} earns the perk {perk}")]
pub(crate) struct PerkWon<'a> {
    pub warrior: AntId,
    pub hill: HillId,
    pub perk: &'a str,
    #[serde(skip)]
    pub wins: Count,
}

impl PerkWon<'_> {
    /// Returns `true` for a warrior's 15th, 30th, 60th win and so on. These are always shown in the
    /// news feed, because one strong warrior can decide a battle.
    pub fn is_milestone(wins: Count) -> bool {
        wins.get().is_multiple_of(15) && (wins.get() / 15).is_power_of_two()
    }
}

impl Event for PerkWon<'_> {
    const TOPIC: Topic = Topic::new("ants::perk", Level::Info);

    fn news(&self) -> News {
        let Self { hill, wins, .. } = *self;
        let milestone = || format!("one warrior of hill {hill} has won {wins} fights");
        News::Line(if Self::is_milestone(wins) { milestone() } else { self.to_string() })
    }

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

#[derive(Display, Serialize)]
#[display(
    "warrior {warrior} of hill {hill} raids hill {target} and {}",
    if *destroyed { "destroys it" } else { "dies" }
)]
pub(crate) struct Raid {
    pub warrior: AntId,
    pub hill: HillId,
    pub target: HillId,
    pub destroyed: bool,
}

impl Event for Raid {
    const TOPIC: Topic = Topic::new("ants::raid", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        let Self { hill, target, .. } = self;
        News::Line(if self.destroyed {
            format!("hill {hill} destroys hill {target}")
        } else {
            self.to_string()
        })
    }
}

#[derive(Display, Serialize)]
#[display("hill {hill}, {name}, is destroyed by {cause}")]
pub(crate) struct HillDestroyed<'a> {
    pub hill: HillId,
    pub name: &'a str,
    pub cause: FallCause,
    /// The number of the hill's warriors that were alive but away from home.
    #[serde(skip)]
    pub warriors_away: usize,
}

impl Event for HillDestroyed<'_> {
    const TOPIC: Topic = Topic::new("ants::hill_destroyed", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Bad
    }

    fn news(&self) -> News {
        let (hill, army) = (self.hill, text::counted(self.warriors_away, "warrior"));
        News::TurningPoint(match (self.cause, self.warriors_away) {
            (FallCause::Raid, 0) => format!("hill {hill} falls, with no warrior left"),
            (FallCause::Raid, _) => format!("hill {hill} falls, with {army} away"),
            (FallCause::Starved, _) => format!("hill {hill} falls, with no forager left"),
        })
    }
}

#[derive(Serialize)]
pub(crate) struct Ended {
    pub hill: Option<HillId>,
}

impl_event!(Ended, "ants::ended", Info, |_| Tint::Strong);

impl Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hill {
            Some(hill) => write!(f, "hill {hill} is the last one standing"),
            None => f.write_str("no hill is left"),
        }
    }
}
