//! The founding of a hill: what every queen hands to the builder.

use super::builder::HillBuilder;
use super::builder_xray::Xrayed;
use super::caste::Caste;
use super::events::{Founded, Today};
use super::hill::{Hill, Nursery};
use super::ids::{CasteIndex, HillId};
use super::meadow::Meadow;
use super::measures::Food;
use super::room::RoomKind;
use super::temperament::TemperamentKind;
use crate::{Dice, Problem, Problems};

const NAMES: [&str; 12] = [
    "Bramble", "Clover", "Dock", "Fern", "Gorse", "Heather", "Moss", "Nettle", "Rush", "Sorrel",
    "Thistle", "Yarrow",
];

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
    let queen = temperament.create((), bus);
    let rooms: Vec<_> = rooms.factories().map(|kind| kind.create((), bus)).collect();

    // ANCHOR: found
    let builder = Xrayed(HillBuilder::new(), bus);
    let mut builder = builder.site(site).name(name_for(id)).queen(queen).food(Food(1));
    for room in rooms {
        builder = builder.room(room);
    }
    let mut hill = builder.build(id, nursery.meadow)?;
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

    #[test]
    fn no_two_hills_share_a_name() {
        assert_eq!(
            [0, 11, 12, 25].map(|i| name_for(HillId::at(i))),
            ["Bramble", "Yarrow", "Bramble-2", "Clover-3"]
        );
    }
}
