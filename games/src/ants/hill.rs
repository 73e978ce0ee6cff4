//! A hill: its rooms, its ants, and its life indoors, which is building and breeding.

use std::any::type_name;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Count, Pattern, Position};

use super::affairs::Affairs;
use super::ant::{Forager, Warrior, Worker};
use super::caste::Caste;
use super::crowd::Seat;
use super::events::{Born, HillDestroyed, RoomBuilt};
use super::fall::{Cause, Fall};
use super::ids::{AntId, CasteIndex, HillId};
use super::layers::{self, MOST_LAYERS};
use super::meadow::{BARE, Meadow, Walker};
use super::measures::Food;
use super::room::{Body, RoomKind};
use super::states::Duty;
use super::temperament::Temperament;
use super::terms::Terms;
use super::today::Today;
use super::xray;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub born: Count,
    pub built: Count,
    pub food: Count,
    pub kills: Count,
    pub duels: Count,
    pub raids: Count,
}

/// A fallen hill keeps its name and its totals, and has no castes and no ants.
#[derive(Serialize, Deserialize)]
pub(super) struct Hill {
    pub id: HillId,
    pub name: String,
    pub site: Position,
    pub temperament: Box<dyn Temperament>,
    pub fall: Option<Fall>,
    pub food: Food,
    pub totals: Totals,
    #[serde(default, skip_serializing_if = "Affairs::are_none")]
    pub affairs: Affairs,
    pub castes: Vec<Caste>,
    pub workers: Vec<Worker>,
    pub foragers: Vec<Forager>,
    pub warriors: Vec<Warrior>,
    /// Its nearest rival when that was last looked for.
    #[serde(skip)]
    pub neighbour: Option<HillId>,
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
    pub fn stands(&self) -> bool {
        self.fall.is_none()
    }

    pub fn ants(&self) -> usize {
        self.workers.len() + self.foragers.len() + self.warriors.len()
    }

    pub fn guards(&self) -> usize {
        self.warriors.iter().filter(|warrior| warrior.state == Some(Duty::GUARDING)).count()
    }

    pub fn rooms(&self) -> usize {
        self.castes.iter().map(Caste::rooms).sum()
    }

    /// Builds one room if it can, at the cost of 1 food and a worker's life.
    pub fn add_room(&mut self, max_ants: usize, today: &mut Today<'_, '_>) {
        // Without a worker a hill could never breed again, and more rooms than ants could never work.
        if self.food == Food(0) || self.workers.len() < 2 || self.rooms() >= max_ants {
            return;
        }
        let queen = &*self.temperament;
        let choice = today.cx.on_behalf_of(queen.name(), |_| queen.pick_room(&self.castes));
        let choice = choice.map(Caste::name);
        let index = self.castes.iter().position(|caste| Some(caste.name()) == choice);
        xray::choice(type_name::<Self>(), &*self.temperament, &mut self.castes, index, today.cx);
        let Some(index) = index else { return };
        let kinds = today.cx.catalogue::<RoomKind>();
        let Ok(factory) = kinds.find(self.castes[index].name()) else { return };
        let Some(worker) = self.lose_worker() else { return };
        self.castes[index].rooms.push(factory.create((), today.cx.bus()));
        self.food.take_one();
        self.totals.built += 1;
        today.tell(|| RoomBuilt { hill: self.id, worker, caste: self.castes[index].name() });
    }

    /// Each room that gets a worker hatches one ant. `choose` is told how many of each caste's
    /// rooms are staffed so far, and gives the next caste and what it has paid for the birth.
    pub fn breed(
        &mut self,
        max_ants: usize,
        nursery: &mut Nursery<'_>,
        today: &mut Today<'_, '_>,
        choose: impl Fn(&mut Self, &[usize]) -> Option<(CasteIndex, Food)>,
    ) {
        let births = self.workers.len().min(self.rooms()).min(max_ants.saturating_sub(self.ants()));
        if births == 0 {
            return;
        }
        let mut staffed = vec![0; self.castes.len()];
        for _ in 0..births {
            let Some((caste, cost)) = choose(self, &staffed) else { break };
            self.hatch(caste, staffed[caste.get()], cost, nursery, today);
            staffed[caste.get()] += 1;
        }
    }

    /// Has one `room` of a caste hatch an ant, who starts at the hill.
    pub fn hatch(
        &mut self,
        caste: CasteIndex,
        room: usize,
        cost: Food,
        nursery: &mut Nursery<'_>,
        today: &mut Today<'_, '_>,
    ) {
        let Some(id) = nursery.last_ant.advance() else { return };
        let at = self.site;
        let name = self.castes[caste.get()].name();
        let room = &*self.castes[caste.get()].rooms[room];
        let hatchling = room.hatch();
        today
            .cx
            .bus()
            .xray_call(Pattern::Factory, || xray::hatch(type_name::<Self>(), room, &hatchling));
        today.tell(|| Born { hill: self.id, ant: id, caste: name, role: hatchling.role(), cost });
        match hatchling.body {
            Body::Worker => self.workers.push(Worker { id, caste }),
            Body::Forager => {
                nursery.meadow.enter(Walker::Forager, self.seat(self.foragers.len()), at);
                let state = nursery.terms.forager;
                self.foragers.push(Forager { id, caste, at, laden: false, state });
            }
            Body::Warrior(fighter) => {
                nursery.meadow.enter(Walker::Warrior, self.seat(self.warriors.len()), at);
                let fighter = layers::shed_down_to(MOST_LAYERS, fighter);
                let warrior =
                    Warrior::new(id, caste, at, fighter, nursery.terms.warrior, today.cx.bus());
                self.warriors.push(warrior);
            }
        }
        self.castes[caste.get()].ants += 1;
        self.totals.born += 1;
    }

    /// Removes the youngest worker.
    pub fn lose_worker(&mut self) -> Option<AntId> {
        let Worker { id, caste } = self.workers.pop()?;
        self.castes[caste.get()].ants -= 1;
        Some(id)
    }

    /// Removes a dead ant. The last of its role takes its seat.
    pub fn lose(&mut self, role: Walker, index: usize, meadow: &mut Meadow) {
        let (caste, at, heir, last) = match role {
            Walker::Forager => {
                let Forager { caste, at, .. } = self.foragers.swap_remove(index);
                (caste, at, self.foragers.get(index).map(|heir| heir.at), self.foragers.len())
            }
            Walker::Warrior => {
                let Warrior { caste, at, .. } = self.warriors.swap_remove(index);
                (caste, at, self.warriors.get(index).map(|heir| heir.at), self.warriors.len())
            }
        };
        self.castes[caste.get()].ants -= 1;
        meadow.leave(role, self.seat(index), at);
        if let Some(at) = heir {
            meadow.leave(role, self.seat(last), at);
            meadow.enter(role, self.seat(index), at);
        }
    }

    pub fn seat(&self, index: usize) -> Seat {
        Seat { hill: self.id, index }
    }

    /// Takes the hill and all its ants off the meadow.
    pub fn destroy(&mut self, cause: Cause, meadow: &mut Meadow, today: &mut Today<'_, '_>) {
        let absent = self.warriors.len();
        for index in (0..self.foragers.len()).rev() {
            self.lose(Walker::Forager, index, meadow);
        }
        for index in (0..self.warriors.len()).rev() {
            self.lose(Walker::Warrior, index, meadow);
        }
        self.workers.clear();
        self.castes.clear();
        self.affairs.campaign = None;
        *meadow.ground_mut(self.site) = BARE;
        self.fall = Some(Fall { cause, cycle: today.cycle });
        today.tell(|| HillDestroyed { hill: self.id, name: &self.name, cause, absent });
    }
}

/// What a newborn needs from the farm: an id, a place on the meadow, and something to do.
pub(super) struct Nursery<'a> {
    pub last_ant: &'a mut AntId,
    pub meadow: &'a mut Meadow,
    pub terms: &'a Terms,
}
