//! The founding of a hill: what every queen hands to the builder.

use tiltyard_patterns::{Factory, Position, Problems};

use super::builder::HillBuilder;
use super::builder_xray::Xrayed;
use super::caste::Caste;
use super::events::Founded;
use super::hill::{Hill, Nursery};
use super::ids::{CasteIndex, HillId};
use super::measures::Food;
use super::room::RoomKind;
use super::temperament::TemperamentKind;
use super::today::Today;

const NAMES: [&str; 12] = [
    "Bramble", "Clover", "Dock", "Fern", "Gorse", "Heather", "Moss", "Nettle", "Rush", "Sorrel",
    "Thistle", "Yarrow",
];

/// Founds a hill as every queen does: with one room of each kind and an ant from each.
pub(super) fn found(
    id: HillId,
    site: Position,
    temperament: &Factory<'_, TemperamentKind>,
    nursery: &mut Nursery<'_>,
    today: &mut Today<'_, '_>,
) -> Result<Hill, Problems> {
    let (kinds, food) = (today.cx.catalogue::<RoomKind>(), nursery.terms.first_food);
    let contender = temperament.kind().name;
    let queen = today.cx.on_behalf_of(contender, |cx| temperament.create((), cx.bus()));
    let bus = today.cx.bus();
    let rooms: Vec<_> = kinds.factories().map(|kind| kind.create((), bus)).collect();

    let mut hill = today.cx.on_behalf_of(contender, |cx| {
        // ANCHOR: found
        let builder = Xrayed(HillBuilder::new(), cx.bus());
        let mut builder = builder.site(site).name(name_for(id)).queen(queen).food(food);
        for room in rooms {
            builder = builder.room(room);
        }
        builder.build(id, nursery.meadow)
        // ANCHOR_END: found
    })?;

    today.tell(|| Founded {
        hill: id,
        name: &hill.name,
        at: site,
        food: hill.food,
        rooms: hill.castes.iter().map(Caste::name).collect(),
        temperament: hill.temperament.name(),
    });
    for caste in 0..hill.castes.len() {
        hill.hatch(CasteIndex::new(caste), 0, Food(0), nursery, today);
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
