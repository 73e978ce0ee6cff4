//! The Builder pattern, as a typestate: a hill is built step by step, and the compiler rejects code
//! that omits a required step.

use tiltyard_patterns::{Given, Missing, Position, Problems};

use crate::ants::meadow::{Ground, Meadow};
use crate::ants::model::{Hill, Totals, TrailsData};
use crate::ants::queen::Temperament;
use crate::ants::rooms::{Caste, Room};
use crate::ants::units::{Food, HillId};

/// Builds a [`Hill`]. Each type parameter is `Missing` until its part is set, and then `Given`.
pub(crate) struct HillBuilder<Site, Name, Queen> {
    site: Site,
    name: Name,
    queen: Queen,
    optional: OptionalParts,
}

// ANCHOR: site
impl<Name, Queen> HillBuilder<Missing, Name, Queen> {
    pub fn site(self, site: Position) -> HillBuilder<Given<Position>, Name, Queen> {
        // ANCHOR_END: site
        HillBuilder {
            site: Given::new(site),
            name: self.name,
            queen: self.queen,
            optional: self.optional,
        }
    }
}

/// The parts that can be set any number of times, or not at all.
#[derive(Default)]
struct OptionalParts {
    food: Food,
    rooms: Vec<Box<dyn Room>>,
}

impl HillBuilder<Missing, Missing, Missing> {
    pub fn new() -> Self {
        Self { site: Missing, name: Missing, queen: Missing, optional: OptionalParts::default() }
    }
}

impl<Site, Queen> HillBuilder<Site, Missing, Queen> {
    pub fn name(self, name: String) -> HillBuilder<Site, Given<String>, Queen> {
        HillBuilder {
            site: self.site,
            name: Given::new(name),
            queen: self.queen,
            optional: self.optional,
        }
    }
}

impl<Site, Name> HillBuilder<Site, Name, Missing> {
    pub fn queen(
        self,
        queen: Box<dyn Temperament>,
    ) -> HillBuilder<Site, Name, Given<Box<dyn Temperament>>> {
        HillBuilder {
            site: self.site,
            name: self.name,
            queen: Given::new(queen),
            optional: self.optional,
        }
    }
}

impl<Site, Name, Queen> HillBuilder<Site, Name, Queen> {
    // ANCHOR: food
    pub fn food(mut self, food: Food) -> Self {
        self.optional.food = food;
        self
    }
    // ANCHOR_END: food

    pub fn room(mut self, room: Box<dyn Room>) -> Self {
        self.optional.rooms.push(room);
        self
    }
}

impl HillBuilder<Given<Position>, Given<String>, Given<Box<dyn Temperament>>> {
    /// Checks what the compiler cannot check, then puts the hill on the meadow.
    pub fn build(self, id: HillId, meadow: &mut Meadow) -> Result<Hill, Problems> {
        let site = self.site.into_inner();
        let OptionalParts { food, rooms } = self.optional;
        let mut problems = Problems::new();
        problems.require(meadow.is_valid_site(site), "site", "off the meadow, or next to a hill");
        problems.require(!rooms.is_empty(), "rooms", "a hill needs at least one");
        problems.finish()?;

        *meadow.ground_mut(site) = Ground::Hill(id);
        let temperament = self.queen.into_inner();
        let new_caste = |room: Box<dyn Room>| Caste::new(temperament.share(room.caste()), room);
        let castes = rooms.into_iter().map(new_caste).collect();
        Ok(Hill {
            id,
            name: self.name.into_inner(),
            site,
            castes,
            temperament,
            fall: None,
            food,
            totals: Totals::default(),
            trails: TrailsData::default(),
            workers: Vec::new(),
            foragers: Vec::new(),
            warriors: Vec::new(),
            nearest_rival: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_patterns::Size;

    use super::*;
    use crate::ants::queen::queens::Balanced;

    /// Method lookup chooses this `build` only if the builder has no `build` of its own.
    trait Unfinished: Sized {
        fn build(self, _: HillId, _: &mut Meadow) -> &'static str {
            "there is no such method"
        }
    }

    impl<Site, Name, Queen> Unfinished for HillBuilder<Site, Name, Queen> {}

    #[test]
    fn a_hill_without_a_site_a_name_or_a_queen_does_not_compile() {
        let (id, at) = (HillId::at(0), Position::new(0, 0));
        let meadow = &mut Meadow::new(Size::new(4, 4));
        let no_site = HillBuilder::new().name("A".into()).queen(Box::new(Balanced));
        let no_name = HillBuilder::new().site(at).queen(Box::new(Balanced));
        let no_queen = HillBuilder::new().site(at).name("A".into());
        assert_eq!(no_site.build(id, meadow), "there is no such method");
        assert_eq!(no_name.build(id, meadow), "there is no such method");
        assert_eq!(no_queen.build(id, meadow), "there is no such method");
    }

    #[test]
    fn build_reports_all_run_time_problems_in_one_error() {
        let meadow = &mut Meadow::new(Size::new(4, 4));
        *meadow.ground_mut(Position::new(1, 1)) = Ground::Hill(HillId::at(0));
        let builder = HillBuilder::new().queen(Box::new(Balanced)).name("A".into());
        let built = builder.site(Position::new(2, 2)).build(HillId::at(1), meadow);
        assert_eq!(
            built.err().unwrap().to_string(),
            "site: off the meadow, or next to a hill\nrooms: a hill needs at least one"
        );
    }
}
