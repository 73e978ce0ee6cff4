//! Tests that the events are complete: a farm rebuilt from them alone equals the real one.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tiltyard_patterns::Position;

use super::*;
use crate::ants::combat::layers;
use crate::ants::model::states::State;

/// A copy of the farm that is built only from its events.
#[derive(Debug, Default, PartialEq)]
struct Mirror {
    /// Each standing hill's site, food and rooms.
    hills: BTreeMap<u64, (Position, u32, Vec<String>)>,
    ants: BTreeMap<u64, Ant>,
    food: BTreeMap<Position, u32>,
}

/// The totals of all food that was created, used and lost.
#[derive(Debug, Default)]
struct Account {
    given: u32,
    used: u32,
    lost: u32,
}

#[derive(Debug, PartialEq)]
struct Ant {
    hill: u64,
    caste: String,
    at: Position,
    laden: bool,
    /// The ant's state under the trails rules, or `None` if it is the role's initial state.
    state: Option<String>,
    /// Innermost first.
    perks: Vec<String>,
}

impl Mirror {
    fn ant(&mut self, event: &Record, field: &str) -> &mut Ant {
        self.ants.get_mut(&number(event, field)).unwrap()
    }

    fn hill(&mut self, event: &Record) -> &mut (Position, u32, Vec<String>) {
        self.hills.get_mut(&number(event, "hill")).unwrap()
    }

    fn remove_ant(&mut self, event: &Record, field: &str) {
        self.ants.remove(&number(event, field)).unwrap();
    }

    fn apply(&mut self, event: &Record) {
        let at = || event.field::<Position>("at").unwrap();
        let is = |field| event.field::<bool>(field).unwrap();
        match event.name().trim_start_matches("ants::") {
            "founded" => {
                let hill = (at(), event.field("food").unwrap(), event.field("rooms").unwrap());
                self.hills.insert(number(event, "hill"), hill);
            }
            "born" => {
                let (hill, caste, at) =
                    (number(event, "hill"), text_field(event, "caste"), self.hill(event).0);
                let ant = Ant { hill, caste, at, laden: false, state: None, perks: Vec::new() };
                self.hill(event).1 -= event.field("cost").unwrap_or(0);
                assert!(self.ants.insert(number(event, "ant"), ant).is_none());
            }
            "room_built" => {
                let (_, food, rooms) = self.hill(event);
                *food -= 1;
                rooms.push(text_field(event, "caste"));
                rooms.sort();
                self.remove_ant(event, "worker");
            }
            "food_grown" => *self.food.entry(at()).or_default() += 1,
            "ate" => self.hill(event).1 -= 1,
            "starved" => self.remove_ant(event, "ant"),
            "changed" => {
                let ant = self.ant(event, "ant");
                let first = if ant.caste == "forager" { "searching" } else { "guarding" };
                assert_eq!(ant.state.as_deref().unwrap_or(first), text_field(event, "from"));
                ant.state = Some(text_field(event, "to")).filter(|state| state != first);
            }
            "moved" => self.ant(event, "ant").at = at(),
            "food_found" => {
                *self.food.get_mut(&at()).unwrap() -= 1;
                self.food.retain(|_, pieces| *pieces > 0);
                self.ant(event, "ant").laden = true;
            }
            "food_delivered" => {
                self.hill(event).1 += 1;
                self.ant(event, "ant").laden = false;
            }
            "ambush" => {
                assert_eq!(
                    [self.ant(event, "warrior").at, self.ant(event, "forager").at],
                    [at(); 2]
                );
                if is("killed") {
                    self.remove_ant(event, "forager");
                }
            }
            "duel" => {
                // A raider on a hill duels its guards, who may be in nearby cells.
                let is_raid = self.hills.values().any(|hill| hill.0 == at());
                let cells = [self.ant(event, "winner").at, self.ant(event, "loser").at];
                assert!(cells == [at(); 2] || (is_raid && cells.contains(&at())));
                self.remove_ant(event, "loser");
            }
            "perk" => {
                let perks = &mut self.ant(event, "warrior").perks;
                perks.truncate(23);
                perks.push(text_field(event, "perk"));
            }
            "raid" if !is("destroyed") => self.remove_ant(event, "warrior"),
            "hill_destroyed" => {
                self.hills.remove(&number(event, "hill")).unwrap();
                self.ants.retain(|_, ant| ant.hill != number(event, "hill"));
            }
            _ => {}
        }
    }

    /// Returns the number of pieces that are on the ground, carried or stored.
    fn pieces(&self) -> u32 {
        let carried = self.ants.values().map(|ant| u32::from(ant.laden));
        self.food
            .values()
            .copied()
            .chain(carried)
            .chain(self.hills.values().map(|hill| hill.1))
            .sum()
    }

    /// Records the food that `event` creates, uses or loses. Call this before applying the event.
    fn record_food(&self, event: &Record, account: &mut Account) {
        let load = |field| u32::from(self.ants[&number(event, field)].laden);
        match event.name().trim_start_matches("ants::") {
            "founded" => account.given += event.field::<u32>("food").unwrap(),
            "food_grown" => account.given += 1,
            "born" => account.used += event.field("cost").unwrap_or(0),
            "ate" | "room_built" => account.used += 1,
            "starved" => account.lost += load("ant"),
            "ambush" if event.field("killed").unwrap() => account.lost += load("forager"),
            "hill_destroyed" => {
                let hill = number(event, "hill");
                let carried = self.ants.values().filter(|ant| ant.hill == hill && ant.laden);
                account.lost += self.hills[&hill].1 + carried.map(|_| 1).sum::<u32>();
            }
            _ => {}
        }
    }

    /// Counts the rivals that the ant that just `moved` must meet. One ant of each pair is a
    /// warrior.
    fn rivals_of(&self, moved: &Record) -> usize {
        let mover = &self.ants[&number(moved, "ant")];
        let rivals = self.ants.values().filter(|ant| ant.at == mover.at && ant.hill != mover.hill);
        rivals
            .filter(|ant| {
                ant.caste != "worker" && [&ant.caste, &mover.caste].contains(&&"warrior".into())
            })
            .count()
    }

    fn of(farm: &Farm) -> Self {
        let mut mirror = Self {
            food: farm.meadow.food().map(|(at, food)| (at, food.0)).collect(),
            ..Self::default()
        };
        for hill in farm.standing_hills() {
            let id = hill.id.index() as u64 + 1;
            let rooms =
                hill.castes.iter().flat_map(|caste| &caste.rooms).map(|room| room.caste().into());
            mirror.hills.insert(id, (hill.site, hill.food.0, rooms.collect()));
            let new_ant = |caste: usize, at| Ant {
                hill: id,
                caste: hill.castes[caste].name().into(),
                at,
                laden: false,
                state: None,
                perks: vec![],
            };
            mirror.ants.extend(
                hill.workers.iter().map(|ant| (ant.id.get(), new_ant(ant.caste.get(), hill.site))),
            );
            mirror.ants.extend(hill.foragers.iter().map(|ant| {
                let state = ant.state.map(|state| state.name()).filter(|name| *name != "searching");
                let state = state.map(String::from);
                (ant.id.get(), Ant { laden: ant.laden, state, ..new_ant(ant.caste.get(), ant.at) })
            }));
            for ant in &hill.warriors {
                let mut perks: Vec<_> =
                    layers::perks(ant.fighter()).map(|layer| layer.name().into()).collect();
                perks.reverse();
                let state = ant.state.map(|state| state.name()).filter(|name| *name != "guarding");
                let state = state.map(String::from);
                mirror
                    .ants
                    .insert(ant.id.get(), Ant { state, perks, ..new_ant(ant.caste.get(), ant.at) });
            }
        }
        mirror
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_world_can_be_rebuilt_from_its_events(seed: u64, hills in 2..6, kill in 0..60, raid in 0..8) {
        let [hills, kill, raid] = [hills, kill, raid].map(|number: i32| number.to_string());
        let mut bench = farm(seed, &[("size", "6x8"), ("hills", &hills), ("kill-odds", &kill), ("raid-odds", &raid), ("max-ants", "12")]);
        let mut mirror = Mirror::default();
        bench.events.take().iter().for_each(|event| mirror.apply(event));
        while bench.game.cycle.get() < 60 && !bench.game.is_over() {
            let events = bench.cycle();
            for (index, event) in events.iter().enumerate() {
                mirror.apply(event);
                if event.name() == "ants::moved" {
                    let next = events.get(index + 1).map_or("", Record::name);
                    let fights = ["ants::ambush", "ants::duel"].contains(&next);
                    prop_assert!(next == "ants::raid" || fights == (mirror.rivals_of(event) > 0));
                }
            }
            prop_assert_eq!(&mirror, &Mirror::of(&bench.game));
        }
    }
}

#[test]
fn a_trails_farm_can_be_rebuilt_from_its_events_and_all_food_is_accounted_for() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mut bench = farm(seed, &[("rules", "trails"), ("size", "14x20"), ("food", "1")]);
        let (mut mirror, mut account) = (Mirror::default(), Account::default());
        let mut events = bench.events.take();
        loop {
            for event in &events {
                mirror.record_food(event, &mut account);
                mirror.apply(event);
                seen.insert(event.name());
            }
            let real = Mirror::of(&bench.game);
            assert_eq!(mirror, real);
            assert_eq!(account.given - account.used - account.lost, real.pieces());
            if bench.game.is_over() || bench.game.cycle.get() == 500 {
                break;
            }
            events = bench.cycle();
        }
    }
    let wanted = ["ants::ate", "ants::starved", "ants::hill_destroyed", "ants::room_built"];
    assert!(wanted.iter().all(|name| seen.contains(name)), "{seen:?}");
}
