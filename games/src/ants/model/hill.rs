//! A hill: its rooms and ants, and how it builds, breeds and is destroyed.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Count, Pattern, Position};

use super::ant::{Forager, Warrior, Worker};
use super::states::forager::ForagerState;
use super::states::warrior::WarriorState;
use super::xray::{hatch_call, trace_pick_room};
use crate::ants::combat::{MAX_LAYERS, layers};
use crate::ants::events::{Born, Cycle, FallCause, HillDestroyed, RoomBuilt};
use crate::ants::meadow::{AntHandle, EMPTY_GROUND, Meadow, OutdoorRole};
use crate::ants::queen::Temperament;
use crate::ants::rooms::{Body, Caste, RoomKind};
use crate::ants::units::{AntId, CasteIndex, Food, HillId};

/// A hill's statistics for the whole game.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub born: Count,
    pub built: Count,
    pub food: Count,
    pub kills: Count,
    pub duels: Count,
    pub raids: Count,
}

/// One colony. A destroyed hill keeps its name and its totals, but has no castes and no ants.
#[derive(Serialize, Deserialize)]
pub(crate) struct Hill {
    pub id: HillId,
    pub name: String,
    pub site: Position,
    pub temperament: Box<dyn Temperament>,
    pub fall: Option<Fall>,
    pub food: Food,
    pub totals: Totals,
    #[serde(rename = "affairs", default, skip_serializing_if = "crate::ants::is_default")]
    pub trails: TrailsData,
    pub castes: Vec<Caste>,
    pub workers: Vec<Worker>,
    pub foragers: Vec<Forager>,
    pub warriors: Vec<Warrior>,
    /// A cache of the nearest rival, which is valid while that hill is standing.
    #[serde(skip)]
    pub nearest_rival: Option<HillId>,
}

impl Index<HillId> for Vec<Hill> {
    type Output = Hill;

    fn index(&self, id: HillId) -> &Hill {
        &self[id.index()]
    }
}

impl IndexMut<HillId> for Vec<Hill> {
    fn index_mut(&mut self, id: HillId) -> &mut Hill {
        &mut self[id.index()]
    }
}

impl Hill {
    pub fn is_standing(&self) -> bool {
        self.fall.is_none()
    }

    pub fn ants(&self) -> usize {
        self.workers.len() + self.foragers.len() + self.warriors.len()
    }

    pub fn guards(&self) -> usize {
        self.warriors.iter().filter(|warrior| warrior.is_guarding()).count()
    }

    /// Returns the places that the hill's warriors hold, or are advancing to.
    pub fn posts(&self) -> BTreeSet<Position> {
        self.warriors.iter().filter_map(|warrior| warrior.state?.post()).collect()
    }

    pub fn rooms(&self) -> usize {
        self.castes.iter().map(Caste::rooms).sum()
    }

    /// Builds one room if possible. A room costs one piece of food and one worker.
    pub fn add_room(&mut self, max_ants: usize, cycle: &mut Cycle<'_, '_>) {
        // Breeding needs at least one worker, and can never use more than `max_ants` rooms.
        if self.food.is_zero() || self.workers.len() < 2 || self.rooms() >= max_ants {
            return;
        }
        let queen = &*self.temperament;
        let choice = cycle.cx.on_behalf_of(queen.name(), |_| queen.pick_room(&self.castes));
        let index = choice.and_then(|caste| self.castes.element_offset(caste));
        trace_pick_room(queen, &mut self.castes, index, cycle.cx);
        let Some(index) = index else { return };
        let kinds = cycle.cx.catalogue::<RoomKind>();
        let Ok(factory) = kinds.find(self.castes[index].name()) else { return };
        let Some(worker) = self.remove_worker() else { return };
        self.castes[index].rooms.push(factory.create((), cycle.cx.bus()));
        self.food.take_one();
        self.totals.built += 1;
        cycle.emit(|| RoomBuilt { hill: self.id, worker, caste: self.castes[index].name() });
    }

    /// Hatches up to one ant for each worker and room.
    ///
    /// Before each birth, `choose` receives the number of rooms in use for each caste. It pays for
    /// the birth and returns the caste and the price, or returns `None` to stop.
    pub fn breed(
        &mut self,
        max_ants: usize,
        birth_cx: &mut BirthContext<'_>,
        cycle: &mut Cycle<'_, '_>,
        choose: impl Fn(&mut Self, &[usize]) -> Option<(CasteIndex, Food)>,
    ) {
        let births = self.workers.len().min(self.rooms()).min(max_ants.saturating_sub(self.ants()));
        if births == 0 {
            return;
        }
        let mut rooms_in_use = vec![0; self.castes.len()];
        for _ in 0..births {
            let Some((caste, cost)) = choose(self, &rooms_in_use) else { break };
            self.hatch(caste, rooms_in_use[caste.get()], cost, birth_cx, cycle);
            rooms_in_use[caste.get()] += 1;
        }
    }

    /// Hatches one ant in the caste's room with index `room`. The ant starts at the hill.
    pub fn hatch(
        &mut self,
        caste: CasteIndex,
        room: usize,
        cost: Food,
        birth_cx: &mut BirthContext<'_>,
        cycle: &mut Cycle<'_, '_>,
    ) {
        let Some(id) = birth_cx.last_ant.advance() else { return };
        let at = self.site;
        let name = self.castes[caste.get()].name();
        let room = &*self.castes[caste.get()].rooms[room];
        // ANCHOR: hatch
        let hatchling = room.hatch();
        // ANCHOR_END: hatch
        let bus = cycle.cx.bus();
        bus.xray_call(Pattern::Factory, || hatch_call(room, &hatchling));
        cycle.emit(|| Born { hill: self.id, ant: id, caste: name, role: hatchling.role(), cost });
        match hatchling.body {
            Body::Worker => self.workers.push(Worker { id, caste }),
            Body::Forager => {
                birth_cx.meadow.enter(OutdoorRole::Forager, self.handle(self.foragers.len()), at);
                let state = birth_cx.forager_state;
                self.foragers.push(Forager { id, caste, at, laden: false, state });
            }
            Body::Warrior(fighter) => {
                birth_cx.meadow.enter(OutdoorRole::Warrior, self.handle(self.warriors.len()), at);
                let fighter = layers::truncate(MAX_LAYERS, fighter);
                let warrior =
                    Warrior::new(id, caste, at, fighter, birth_cx.warrior_state, cycle.cx.bus());
                self.warriors.push(warrior);
            }
        }
        self.castes[caste.get()].ants += 1;
        self.totals.born += 1;
    }

    /// Removes the youngest worker and returns its id.
    pub fn remove_worker(&mut self) -> Option<AntId> {
        let Worker { id, caste } = self.workers.pop()?;
        self.castes[caste.get()].ants -= 1;
        Some(id)
    }

    /// Removes a dead ant. The last ant in the same list moves to its index.
    pub fn remove_ant(&mut self, role: OutdoorRole, index: usize, meadow: &mut Meadow) {
        let (caste, at, moved, last) = match role {
            OutdoorRole::Forager => {
                let Forager { caste, at, .. } = self.foragers.swap_remove(index);
                (caste, at, self.foragers.get(index).map(|moved| moved.at), self.foragers.len())
            }
            OutdoorRole::Warrior => {
                let Warrior { caste, at, .. } = self.warriors.swap_remove(index);
                (caste, at, self.warriors.get(index).map(|moved| moved.at), self.warriors.len())
            }
        };
        self.castes[caste.get()].ants -= 1;
        meadow.leave(role, self.handle(index), at);
        if let Some(at) = moved {
            meadow.leave(role, self.handle(last), at);
            meadow.enter(role, self.handle(index), at);
        }
    }

    pub fn handle(&self, index: usize) -> AntHandle {
        AntHandle { hill: self.id, index }
    }

    /// Removes the hill and all its ants from the meadow.
    pub fn destroy(&mut self, cause: FallCause, meadow: &mut Meadow, cycle: &mut Cycle<'_, '_>) {
        let warriors_away = self.warriors.len();
        for index in (0..self.foragers.len()).rev() {
            self.remove_ant(OutdoorRole::Forager, index, meadow);
        }
        for index in (0..self.warriors.len()).rev() {
            self.remove_ant(OutdoorRole::Warrior, index, meadow);
        }
        self.workers.clear();
        self.castes.clear();
        (self.trails.campaign, self.trails.gather) = (None, None);
        *meadow.ground_mut(self.site) = EMPTY_GROUND;
        self.fall = Some(Fall { cause, cycle: cycle.number });
        cycle.emit(|| HillDestroyed { hill: self.id, name: &self.name, cause, warriors_away });
    }
}

/// The parts of the farm that a hill needs in order to hatch an ant.
pub(crate) struct BirthContext<'a> {
    pub last_ant: &'a mut AntId,
    pub meadow: &'a mut Meadow,
    /// The initial states of newborn ants, which depend on the rule set.
    pub forager_state: Option<ForagerState>,
    pub warrior_state: Option<WarriorState>,
}

/// When and why a hill was destroyed.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fall {
    pub cause: FallCause,
    pub cycle: Count,
}

/// The part of a hill's state that only the trails rules use.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TrailsData {
    /// Increases by the demand for food in each cycle. The hill eats when it reaches a full meal.
    pub appetite: u8,
    /// The number of ants that have died of hunger.
    pub starved: Count,
    /// The number of cycles until the alarm ends, or 0 if there is no alarm.
    pub alarm: u8,
    pub campaign: Option<Campaign>,
    /// The place that the queen sent her foragers to in the latest cycle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gather: Option<Position>,
}

/// A hill's latest attack on another hill. It lasts while any warrior is marching.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Campaign {
    pub target: HillId,
    /// The total number of warriors sent, over all marches of this campaign.
    pub sent: Count,
}
