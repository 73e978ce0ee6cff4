//! Creates a new farm and founds its hills.

mod builder;
pub(crate) mod options;
pub(crate) mod validate;

use tiltyard_patterns::{Context, Count, Dice, Position, Problem, Problems, Setup, text};

use self::builder::HillBuilder;
use self::options::Options;
use super::combat::Perk;
use super::events::{Cycle, Founded, Started};
use super::meadow::Meadow;
use super::model::{BirthContext, BuilderXray, Farm, Hill, Score, extension_names};
use super::queen::{Rung, Temperament, TemperamentKind};
use super::rooms::{Caste, RoomKind};
use super::units::{AntId, CasteIndex, Food, HillId};

/// Validates the options without creating a farm, and returns the menu entry that they select.
pub(crate) fn check(
    setup: Setup<'_>,
    cx: &mut Context<'_>,
) -> Result<Option<&'static str>, Problems> {
    read_options(setup, cx).map(|options| options.settings.rules.variant())
}

/// Creates a new farm and founds its hills.
pub(crate) fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Farm, Problems> {
    let Options { size, hills, queens, settings } = read_options(setup, cx)?;
    let perks = extension_names::<Perk>(cx).into_iter();
    let mut farm = Farm {
        seed: setup.seed(),
        settings,
        cycle: Count::default(),
        steps: Count::default(),
        last_ant: AntId::default(),
        dice: Dice::new(setup.seed()),
        perks: perks.map(|name| (name, Score::default())).collect(),
        hills: Vec::with_capacity(hills),
        meadow: Meadow::new(size),
        standing: (0..hills).map(HillId::at).collect(),
        temperaments: extension_names::<TemperamentKind>(cx),
        were_queens_named: !queens.is_empty(),
    };
    farm.prepare_meadow(hills);
    let cycle = &mut Cycle::new(farm.cycle, cx);
    cycle.cx.bus().because(|| {
        format!("You started a game whose seed, {}, decides every random choice in it.", farm.seed)
    });
    cycle.emit(|| Started { seed: farm.seed, size, hills });
    let rules = farm.rule_set();
    rules.found_hills(&mut farm, hills, cycle, &mut |farm, site, cycle| {
        let index = farm.hills.len();
        let queen = create_queen(queens.get(index), &mut farm.dice, cycle.cx)?;
        let constants = rules.constants();
        let birth_cx = &mut constants.birth_context(&mut farm.last_ant, &mut farm.meadow);
        let (id, food) = (HillId::at(index), constants.initial_food);
        farm.hills.push(found_hill(id, site, food, queen, birth_cx, cycle)?);
        Ok(())
    })?;
    Ok(farm)
}

/// Creates the queen called `name`, or a random one. A plugin's queen can have the name of a rung.
fn create_queen(
    name: Option<&String>,
    dice: &mut Dice,
    cx: &mut Context<'_>,
) -> Result<Box<dyn Temperament>, Problem> {
    let kinds = cx.catalogue::<TemperamentKind>();
    let factory = match name.map(|name| (kinds.find(name), name)) {
        None => kinds.pick_random(dice).ok_or_else(|| missing_extension("temperament"))?,
        Some((Ok(factory), _)) => factory,
        Some((Err(unknown), name)) => {
            let rung = Rung::ALL.into_iter().find(|rung| rung.name() == name);
            return Ok(Box::new(rung.ok_or(unknown)?));
        }
    };
    Ok(cx.on_behalf_of(factory.kind().name, |cx| factory.create((), cx.bus())))
}

fn read_options(setup: Setup<'_>, cx: &Context<'_>) -> Result<Options, Problems> {
    let rooms = extension_names::<RoomKind>(cx);
    let temperaments = extension_names::<TemperamentKind>(cx);
    let mut problems = Problems::new();
    for (point, names) in [("room", &rooms), ("temperament", &temperaments)] {
        if names.is_empty() {
            problems.push(missing_extension(point));
        }
    }
    let options = problems.keep(Options::read(setup, rooms.len(), &temperaments));
    match options {
        Some(options) => problems.finish().map(|()| options),
        None => Err(problems),
    }
}

fn missing_extension(point: &str) -> Problem {
    Problem::new(format!("a hill needs a {point}, and there is none"))
}

const HILL_NAMES: [&str; 12] = [
    "Bramble", "Clover", "Dock", "Fern", "Gorse", "Heather", "Moss", "Nettle", "Rush", "Sorrel",
    "Thistle", "Yarrow",
];

/// Creates a hill with one room of each kind, and hatches one ant in each room.
fn found_hill(
    id: HillId,
    site: Position,
    food: Food,
    queen: Box<dyn Temperament>,
    birth_cx: &mut BirthContext<'_>,
    cycle: &mut Cycle<'_, '_>,
) -> Result<Hill, Problems> {
    let kinds = cycle.cx.catalogue::<RoomKind>();
    let queen_name = queen.name();
    let bus = cycle.cx.bus();
    let rooms: Vec<_> = kinds.factories().map(|kind| kind.create((), bus)).collect();
    let name = name_for(id);

    let mut hill = cycle.cx.on_behalf_of(queen_name, |cx| {
        let builder = HillBuilder::new();
        let mut xray = BuilderXray::new(&builder, cx.bus());

        let builder = builder.site(site);
        xray.step(&builder, "site", site);
        let builder = builder.name(name.clone());
        xray.step(&builder, "name", name);
        let builder = builder.queen(queen);
        xray.step(&builder, "queen", queen_name);
        let mut builder = builder.food(food);
        xray.step(&builder, "food", food.0);
        for room in rooms {
            let caste = room.caste();
            builder = builder.room(room);
            xray.step(&builder, "room", caste);
        }
        let result = builder.build(id, birth_cx.meadow);
        xray.finish(id, &result);
        result
    })?;

    cycle.cx.bus().because(|| {
        let (rooms, food) = (text::counted(hill.rooms(), "room"), food.0);
        format!(
            "The dice chose the site {site}, and the builder was given the {queen_name} queen, \
             {rooms} and {food} food."
        )
    });
    cycle.emit(|| Founded {
        hill: id,
        name: &hill.name,
        at: site,
        food: hill.food,
        rooms: hill.castes.iter().map(Caste::name).collect(),
        temperament: hill.temperament.name(),
    });
    for caste in 0..hill.castes.len() {
        hill.hatch(CasteIndex::new(caste), 0, Food(0), birth_cx, cycle);
    }
    Ok(hill)
}

fn name_for(id: HillId) -> String {
    let name = HILL_NAMES[id.index() % HILL_NAMES.len()];
    match id.index() / HILL_NAMES.len() {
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
