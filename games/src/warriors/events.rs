//! The events of the warriors game. Users compare their text with `diff`, so it must not change.

use std::fmt::{self, Display};

use derive_more::Display;
use serde::Serialize;
use tiltyard_patterns::{Event, Level, Topic, impl_event};

use super::roster::Roster;
use super::warrior::{Name, Strength, Warrior};

#[derive(Display, Serialize)]
#[display("{} joins with strength {}", _0.name, _0.strength)]
pub(super) struct Created<'a>(pub &'a Warrior);

impl_event!(Created<'_>, "warriors::created", Debug);

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BattleResult {
    BothDead,
    OneDead,
    Annihilation,
    Defeat,
}

/// The kinds of battle, as `--check` names them. The program under test may get any one wrong.
pub(super) const BATTLE_CASES: [&str; 6] = [
    "a battle that the first warrior wins",
    "a battle that the second warrior wins",
    "a battle between equally strong warriors, in which both die",
    "a battle in which only the first warrior is already dead",
    "a battle in which only the second warrior is already dead",
    "a battle in which both are already dead",
];

/// A battle, with both warriors' strengths after it.
#[derive(Serialize)]
pub(super) struct Fought<'a> {
    pub first: &'a Name,
    pub second: &'a Name,
    pub first_strength: Strength,
    pub second_strength: Strength,
    pub result: BattleResult,
}

impl Event for Fought<'_> {
    const TOPIC: Topic = Topic::new("warriors::battle", Level::Info);

    fn case(&self) -> Option<&'static str> {
        let [first_wins, second_wins, tie, first_is_dead, second_is_dead, both_are_dead] =
            BATTLE_CASES;
        Some(match (self.result, self.first_strength == Strength::DEAD) {
            (BattleResult::Defeat, false) => first_wins,
            (BattleResult::Defeat, true) => second_wins,
            (BattleResult::Annihilation, _) => tie,
            (BattleResult::OneDead, true) => first_is_dead,
            (BattleResult::OneDead, false) => second_is_dead,
            (BattleResult::BothDead, _) => both_are_dead,
        })
    }
}

impl Display for Fought<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = (self.first.as_str(), self.second.as_str());
        let (living, dead) =
            if self.first_strength == Strength::DEAD { (second, first) } else { (first, second) };
        let result: &[&str] = match self.result {
            BattleResult::BothDead => &["Oh, NO! They're both dead! Yuck!"],
            BattleResult::OneDead => &["He's dead, ", living],
            BattleResult::Annihilation => {
                &["Mutual Annihilation: ", first, " and ", second, " die at each other's hands"]
            }
            BattleResult::Defeat => &[living, " defeats ", dead],
        };
        // This runs for every battle in a file, and `write_str` is cheaper than `write!`.
        for piece in [first, " battles ", second, "\n"] {
            f.write_str(piece)?;
        }
        result.iter().try_for_each(|piece| f.write_str(piece))
    }
}

#[derive(Serialize)]
pub(super) struct RosterListed<'a> {
    warriors: Vec<&'a Warrior>,
}

impl<'a> RosterListed<'a> {
    pub fn new(roster: &'a Roster) -> Self {
        Self { warriors: roster.iter().map(|(_, warrior)| warrior).collect() }
    }
}

impl_event!(RosterListed<'_>, "warriors::status", Info);

impl Display for RosterListed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "There are: {} warriors", self.warriors.len())?;
        self.warriors.iter().try_for_each(|warrior| write!(f, "\n{warrior}"))
    }
}

/// An invalid line or order. The session shows the error, so this is only for logs and event files.
#[derive(Display, Serialize)]
#[display("rejected: {cause}")]
pub(super) struct Rejected<'a> {
    pub file: Option<&'a str>,
    pub line: Option<u64>,
    pub cause: String,
}

impl_event!(Rejected<'_>, "warriors::rejected", Debug);

#[derive(Display, Serialize)]
#[display("Undone: {command}")]
pub(super) struct Undone {
    pub command: String,
}

impl_event!(Undone, "warriors::undone", Info);

#[derive(Display, Serialize)]
#[display("Redone: {command}")]
pub(super) struct Redone {
    pub command: String,
}

impl_event!(Redone, "warriors::redone", Info);
