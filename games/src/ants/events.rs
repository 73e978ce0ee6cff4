//! What the farm tells. The names and fields are a promise to scripts.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Count, Event, Level, News, Position, Seed, Size, Tint, Topic, text};

use super::fall::Cause;
use super::ids::{AntId, HillId};
use super::measures::Food;
use super::room::Role;

#[derive(Serialize)]
pub(super) struct Started {
    pub seed: Seed,
    pub size: Size,
    pub hills: usize,
}

impl Event for Started {
    const TOPIC: Topic = Topic::new("ants::started", Level::Info);
}

impl Display for Started {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, size, hills } = self;
        write!(f, "an ant farm of {size} with {hills} hills. Seed: {seed}")
    }
}

#[derive(Serialize)]
pub(super) struct Founded<'a> {
    pub hill: HillId,
    pub name: &'a str,
    pub at: Position,
    pub food: Food,
    pub rooms: Vec<&'a str>,
    pub temperament: &'a str,
}

impl Event for Founded<'_> {
    const TOPIC: Topic = Topic::new("ants::founded", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

impl Display for Founded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hill, name, at, temperament, .. } = self;
        write!(f, "hill {hill}, {name}, is founded at {at}; its queen is {temperament}")
    }
}

#[derive(Serialize)]
pub(super) struct Born<'a> {
    pub hill: HillId,
    pub ant: AntId,
    pub caste: &'a str,
    pub role: Role,
    #[serde(skip_serializing_if = "Food::is_zero")]
    pub cost: Food,
}

impl Event for Born<'_> {
    const TOPIC: Topic = Topic::new("ants::born", Level::Debug);
}

impl Display for Born<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hill, ant, caste, .. } = self;
        write!(f, "{caste} {ant} is born in hill {hill}")
    }
}

#[derive(Serialize)]
pub(super) struct RoomBuilt<'a> {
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

impl Display for RoomBuilt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hill, worker, caste } = self;
        write!(f, "worker {worker} of hill {hill} gives its life for a {caste} room")
    }
}

#[derive(Serialize)]
pub(super) struct FoodGrown {
    pub at: Position,
}

impl Event for FoodGrown {
    const TOPIC: Topic = Topic::new("ants::food_grown", Level::Trace);
}

impl Display for FoodGrown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "food grows at {}", self.at)
    }
}

#[derive(Serialize)]
pub(super) struct Moved {
    pub ant: AntId,
    pub at: Position,
}

impl Event for Moved {
    const TOPIC: Topic = Topic::new("ants::moved", Level::Trace);
}

impl Display for Moved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ant {} steps to {}", self.ant, self.at)
    }
}

#[derive(Serialize)]
pub(super) struct FoodFound {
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

impl Display for FoodFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ant, hill, at } = self;
        write!(f, "forager {ant} of hill {hill} finds food at {at}")
    }
}

#[derive(Serialize)]
pub(super) struct FoodDelivered {
    pub ant: AntId,
    pub hill: HillId,
}

impl Event for FoodDelivered {
    const TOPIC: Topic = Topic::new("ants::food_delivered", Level::Info).routine();

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

impl Display for FoodDelivered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "forager {} delivers food to hill {}", self.ant, self.hill)
    }
}

#[derive(Serialize)]
pub(super) struct Ambush {
    pub warrior: AntId,
    pub hill: HillId,
    pub forager: AntId,
    pub rival: HillId,
    pub at: Position,
    pub killed: bool,
}

impl Event for Ambush {
    const TOPIC: Topic = Topic::new("ants::ambush", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        if self.killed { News::Line(self.to_string()) } else { News::Routine }
    }
}

impl Display for Ambush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { warrior, hill, forager, rival, at, killed } = self;
        let verb = if *killed { "kills" } else { "misses" };
        write!(
            f,
            "warrior {warrior} of hill {hill} {verb} forager {forager} of hill {rival} at {at}"
        )
    }
}

// ANCHOR: duel
#[derive(Serialize)]
pub(super) struct Duel {
    pub winner: AntId,
    pub hill: HillId,
    pub loser: AntId,
    pub rival: HillId,
    pub at: Position,
}

impl Event for Duel {
    const TOPIC: Topic = Topic::new("ants::duel", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}
// ANCHOR_END: duel

impl Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { winner, hill, loser, rival, at } = self;
        write!(
            f,
            "warrior {winner} of hill {hill} wins a duel with {loser} of hill {rival} at {at}"
        )
    }
}

#[derive(Serialize)]
pub(super) struct PerkWon<'a> {
    pub warrior: AntId,
    pub hill: HillId,
    pub perk: &'a str,
    #[serde(skip)]
    pub wins: Count,
}

impl PerkWon<'_> {
    /// One warrior can decide a battle, so his 15th, 30th and 60th wins are news, and so on.
    pub fn is_milestone(wins: Count) -> bool {
        wins.get().is_multiple_of(15) && (wins.get() / 15).is_power_of_two()
    }
}

impl Event for PerkWon<'_> {
    const TOPIC: Topic = Topic::new("ants::perk", Level::Info);

    fn news(&self) -> News {
        let Self { hill, wins, .. } = *self;
        let feat = || format!("one warrior of hill {hill} has won {wins} fights");
        News::Line(if Self::is_milestone(wins) { feat() } else { self.to_string() })
    }

    fn tint(&self) -> Tint {
        self.hill.tint()
    }
}

impl Display for PerkWon<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "warrior {} of hill {} earns the perk {}", self.warrior, self.hill, self.perk)
    }
}

#[derive(Serialize)]
pub(super) struct Raid {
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
            format!("hill {hill} storms hill {target}")
        } else {
            self.to_string()
        })
    }
}

impl Display for Raid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { warrior, hill, target, destroyed } = self;
        let end = if *destroyed { "destroys it" } else { "dies" };
        write!(f, "warrior {warrior} of hill {hill} raids hill {target} and {end}")
    }
}

#[derive(Serialize)]
pub(super) struct HillDestroyed<'a> {
    pub hill: HillId,
    pub name: &'a str,
    pub cause: Cause,
    /// Its warriors who were still alive, and not there to stop the raider.
    #[serde(skip)]
    pub absent: usize,
}

impl Event for HillDestroyed<'_> {
    const TOPIC: Topic = Topic::new("ants::hill_destroyed", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Bad
    }

    fn news(&self) -> News {
        let (hill, army) = (self.hill, text::counted(self.absent, "warrior"));
        News::TurningPoint(match (self.cause, self.absent) {
            (Cause::Raid, 0) => format!("hill {hill} falls, with no warrior left"),
            (Cause::Raid, _) => format!("hill {hill} falls, with {army} away"),
            (Cause::Starved, _) => format!("hill {hill} falls, with no forager left"),
        })
    }
}

impl Display for HillDestroyed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.cause {
            Cause::Raid => "by a raid",
            Cause::Starved => "by hunger",
        };
        write!(f, "hill {}, {}, is destroyed {how}", self.hill, self.name)
    }
}

#[derive(Serialize)]
pub(super) struct Ended {
    pub hill: Option<HillId>,
}

impl Event for Ended {
    const TOPIC: Topic = Topic::new("ants::ended", Level::Info);

    fn tint(&self) -> Tint {
        Tint::Strong
    }
}

impl Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hill {
            Some(hill) => write!(f, "hill {hill} is the last one standing"),
            None => f.write_str("no hill is left"),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Odds {
    pub first: String,
    pub second: String,
    pub duels: u32,
    pub first_wins: u32,
}

impl Event for Odds {
    const TOPIC: Topic = Topic::new("ants::odds", Level::Info);
}

impl Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second, duels, first_wins } = self;
        let share = f64::from(*first_wins) / f64::from(*duels);
        let margin = 1.96 * (share * (1.0 - share) / f64::from(*duels)).sqrt();
        let [share, rest, margin] = [share, 1.0 - share, margin].map(|part| 100.0 * part);
        write!(
            f,
            "in {duels} duels, {first} wins {share:.1}% and {second} {rest:.1}% (±{margin:.1})"
        )
    }
}
