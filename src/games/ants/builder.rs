//! Builder: a queen founds her hill step by step, and cannot forget a step.

use super::caste::{Caste, CasteIndex};
use super::events::{Founded, Today};
use super::hill::{Hill, HillId, Nursery, Totals};
use super::meadow::{Food, Ground, Meadow};
use super::room::{Room, RoomKind};
use super::temperament::{Temperament, TemperamentKind};
use crate::{Bus, Dice, Given, Missing, Pattern, Position, Problem, Problems};

const NAMES: [&str; 12] = [
    "Bramble", "Clover", "Dock", "Fern", "Gorse", "Heather", "Moss", "Nettle", "Rush", "Sorrel",
    "Thistle", "Yarrow",
];

// ANCHOR: builder
/// Each type parameter is `Missing` until its part is given.
pub(super) struct HillBuilder<Site = Missing, Name = Missing, Queen = Missing> {
    site: Site,
    name: Name,
    queen: Queen,
    stores: Stores,
}

impl<Name, Queen> HillBuilder<Missing, Name, Queen> {
    pub fn site(self, site: Position, bus: &mut Bus) -> HillBuilder<Given<Position>, Name, Queen> {
        bus.xray(Pattern::Builder, || format!("site: Given {site}"));
        HillBuilder {
            site: Given::new(site),
            name: self.name,
            queen: self.queen,
            stores: self.stores,
        }
    }
}
// ANCHOR_END: builder

/// The parts that may be given any number of times, or not at all.
#[derive(Default)]
struct Stores {
    food: Food,
    rooms: Vec<Box<dyn Room>>,
}

impl HillBuilder {
    pub fn new() -> Self {
        Self { site: Missing, name: Missing, queen: Missing, stores: Stores::default() }
    }
}

impl<Site, Queen> HillBuilder<Site, Missing, Queen> {
    pub fn name(self, name: String, bus: &mut Bus) -> HillBuilder<Site, Given<String>, Queen> {
        bus.xray(Pattern::Builder, || format!("name: Given {name}"));
        HillBuilder {
            site: self.site,
            name: Given::new(name),
            queen: self.queen,
            stores: self.stores,
        }
    }
}

type Crowned = Given<Box<dyn Temperament>>;

impl<Site, Name> HillBuilder<Site, Name, Missing> {
    pub fn queen(
        self,
        queen: Box<dyn Temperament>,
        bus: &mut Bus,
    ) -> HillBuilder<Site, Name, Crowned> {
        bus.xray(Pattern::Builder, || format!("queen: Given {}", queen.name()));
        HillBuilder {
            site: self.site,
            name: self.name,
            queen: Given::new(queen),
            stores: self.stores,
        }
    }
}

impl<Site, Name, Queen> HillBuilder<Site, Name, Queen> {
    pub fn food(mut self, food: Food, bus: &mut Bus) -> Self {
        bus.xray(Pattern::Builder, || format!("food: {}", food.0));
        self.stores.food = food;
        self
    }

    pub fn room(mut self, room: Box<dyn Room>, bus: &mut Bus) -> Self {
        bus.xray(Pattern::Builder, || format!("room: {}", room.caste()));
        self.stores.rooms.push(room);
        self
    }
}

// ANCHOR: build
impl HillBuilder<Given<Position>, Given<String>, Crowned> {
    /// Checks what only run time can know, and puts the hill on the meadow.
    pub fn build(self, id: HillId, meadow: &mut Meadow, bus: &mut Bus) -> Result<Hill, Problems> {
        let (site, temperament) = (self.site.into_inner(), self.queen.into_inner());
        let Stores { food, rooms } = self.stores;
        let mut problems = Problems::new();
        problems.require(meadow.has_room_at(site), "site", "off the meadow, or next to a hill");
        problems.require(!rooms.is_empty(), "rooms", "a hill needs at least one");
        problems.finish()?;
        // ANCHOR_END: build

        bus.xray(Pattern::Builder, || format!("build: hill {id} stands"));
        *meadow.ground(site) = Ground::Hill(id);
        Ok(Hill {
            id,
            name: self.name.into_inner(),
            site,
            castes: rooms.into_iter().map(|room| Caste::new(room, &*temperament)).collect(),
            temperament,
            fall: None,
            food,
            totals: Totals::default(),
            workers: Vec::new(),
            foragers: Vec::new(),
            warriors: Vec::new(),
        })
    }
}

/// Founds a hill as every queen does: at a random site, with one room of each kind and an ant from each.
pub(super) fn found(
    id: HillId,
    dice: &mut Dice,
    nursery: &mut Nursery<'_>,
    today: &mut Today<'_, '_>,
) -> Result<Hill, Problems> {
    let site = nursery.meadow.random_cell(dice, Meadow::has_room_at);
    let temperament = today.cx.catalogue::<TemperamentKind>().draw(dice);
    let temperament = temperament.ok_or_else(|| Problem::new("no temperament is registered"))?;
    let rooms = today.cx.catalogue::<RoomKind>();
    let bus = today.cx.bus();

    // ANCHOR: found
    let mut builder = HillBuilder::new()
        .site(site, bus)
        .name(name_for(id), bus)
        .queen(temperament.make(bus, TemperamentKind::make), bus)
        .food(Food(1), bus);
    for kind in rooms.factories() {
        builder = builder.room(kind.make(bus, RoomKind::build), bus);
    }
    let mut hill = builder.build(id, nursery.meadow, bus)?;
    // ANCHOR_END: found

    today.tell(|| Founded {
        hill: id,
        name: &hill.name,
        at: site,
        food: hill.food,
        rooms: hill.castes.iter().map(Caste::name).collect(),
        temperament: hill.temperament.name(),
    });
    for caste in 0..hill.castes.len() {
        hill.hatch(CasteIndex::new(caste), 0, nursery, today);
    }
    Ok(hill)
}

fn name_for(id: HillId) -> String {
    let name = NAMES[id.index() % NAMES.len()];
    match id.index() / NAMES.len() {
        0 => name.into(),
        round => format!("{name}-{}", round + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::games::ants::temperament::Balanced;

    /// Method lookup falls back on this only where the builder has no `build` of its own.
    trait Unfinished: Sized {
        fn build(self, _: HillId, _: &mut Meadow, _: &mut Bus) -> &'static str {
            "there is no such method"
        }
    }

    impl<Site, Name, Queen> Unfinished for HillBuilder<Site, Name, Queen> {}

    #[test]
    fn a_hill_without_a_site_a_name_or_a_queen_does_not_compile() {
        let (id, at) = (HillId::at(0), Position::new(0, 0));
        let (meadow, bus) = (&mut Meadow::new(Size::new(4, 4)), &mut Bus::new());
        let no_site = HillBuilder::new().name("A".into(), bus).queen(Box::new(Balanced), bus);
        let no_name = HillBuilder::new().site(at, bus).queen(Box::new(Balanced), bus);
        let no_queen = HillBuilder::new().site(at, bus).name("A".into(), bus);
        assert_eq!(no_site.build(id, meadow, bus), "there is no such method");
        assert_eq!(no_name.build(id, meadow, bus), "there is no such method");
        assert_eq!(no_queen.build(id, meadow, bus), "there is no such method");
    }

    #[test]
    fn what_only_run_time_knows_comes_back_as_one_error() {
        let (meadow, bus) = (&mut Meadow::new(Size::new(4, 4)), &mut Bus::new());
        *meadow.ground(Position::new(1, 1)) = Ground::Hill(HillId::at(0));
        let builder = HillBuilder::new().queen(Box::new(Balanced), bus).name("A".into(), bus);
        let built = builder.site(Position::new(2, 2), bus).build(HillId::at(1), meadow, bus);
        assert_eq!(
            built.err().unwrap().to_string(),
            "site: off the meadow, or next to a hill\nrooms: a hill needs at least one"
        );
    }

    #[test]
    fn no_two_hills_share_a_name() {
        assert_eq!(
            [0, 11, 12, 25].map(|i| name_for(HillId::at(i))),
            ["Bramble", "Yarrow", "Bramble-2", "Clover-3"]
        );
    }
}
