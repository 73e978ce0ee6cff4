//! The answers to the web page's "Why?". Each function explains the event that is emitted next.
//!
//! They are `#[track_caller]`, so that the stepper shows the line of the rule that calls them.

use tiltyard_patterns::text::counted;
use tiltyard_patterns::{CauseKey, Extension};

use super::encounters::Roll;
use crate::ants::combat::duel::DuelSide;
use crate::ants::combat::{Perk, layers};
use crate::ants::events::Cycle;
use crate::ants::model::{Farm, Hill, Warrior};
use crate::ants::queen::{Census, TemperamentKind};
use crate::ants::units::{AntId, HillId};

/// Something that happens to a hill, and may cause another event later in the same cycle.
#[derive(Clone, Copy)]
pub(crate) enum Incident {
    QueenGaveOrders,
    QueenNamedPlaces,
    ForagerFledHome,
    ForagerDied,
    MarcherDied,
    Fell,
}

impl Incident {
    /// Returns the incident for the death of `warrior`, if its death can end a campaign.
    pub fn death_of(warrior: &Warrior) -> Option<Self> {
        warrior.goal().map(|_| Self::MarcherDied)
    }

    /// Stores the latest calls, and a `description` that can be part of a later sentence.
    pub fn remember(
        self,
        hill: HillId,
        cycle: &mut Cycle<'_, '_>,
        description: impl FnOnce() -> String,
    ) {
        cycle.cx.bus().remember_cause(self.key(hill), description);
    }

    /// Makes the remembered calls lead to the next event, and returns their description.
    fn recall(self, hill: HillId, cycle: &mut Cycle<'_, '_>) -> Option<String> {
        cycle.cx.bus().recall_cause(self.key(hill))
    }

    fn key(self, hill: HillId) -> CauseKey {
        let kind = match self {
            Self::QueenGaveOrders => "orders",
            Self::QueenNamedPlaces => "places",
            Self::ForagerFledHome => "flight",
            Self::ForagerDied => "forager",
            Self::MarcherDied => "marcher",
            Self::Fell => "fall",
        };
        (kind, hill.index() as u64)
    }
}

#[track_caller]
pub(crate) fn raid(raider: AntId, target: HillId, roll: Roll, cycle: &mut Cycle<'_, '_>) {
    let result = if roll.is_success() { "so the hill fell" } else { "so it died" };
    cycle
        .cx
        .bus()
        .because(|| format!("Warrior {raider} entered hill {target} and {roll}, {result}."));
}

#[track_caller]
pub(crate) fn ambush(hunter: AntId, prey: AntId, roll: Roll, cycle: &mut Cycle<'_, '_>) {
    let result = if roll.is_success() { "died" } else { "escaped" };
    cycle.cx.bus().because(|| {
        format!("Warrior {hunter} met forager {prey} and {roll}, so the forager {result}.")
    });
}

#[track_caller]
pub(crate) fn duel([winner, loser]: [(&Warrior, DuelSide); 2], cycle: &mut Cycle<'_, '_>) {
    let describe = |(warrior, side): (&Warrior, DuelSide)| {
        let DuelSide { condition, starting_health, damage_taken } = side;
        let bonus = match condition.home_bonus.get() {
            0 => String::new(),
            bonus => format!(", including {bonus} for being at home,"),
        };
        let (id, perks) = (warrior.id, layers::describe(warrior.fighter()));
        format!("{id} ({perks}) began with {starting_health} health{bonus} and lost {damage_taken}")
    };
    cycle
        .cx
        .bus()
        .because(|| format!("Warrior {}, while warrior {}.", describe(winner), describe(loser)));
}

#[track_caller]
pub(crate) fn perk(warrior: &Warrior, perk: &Perk, cycle: &mut Cycle<'_, '_>) {
    let perks = cycle.cx.catalogue::<Perk>();
    cycle.cx.bus().because(|| {
        format!(
            "Warrior {} has now won {}, and each win earns a random perk: out of {}, it drew {} \
             ({}), so it has {}.",
            warrior.id,
            counted(warrior.wins, "fight"),
            perks.iter().count(),
            perk.name(),
            perk.about(),
            layers::describe(warrior.fighter())
        )
    });
}

/// Explains the fall of `hill`, whose cause has been [remembered](Incident::Fell).
#[track_caller]
pub(crate) fn fall(hill: HillId, cycle: &mut Cycle<'_, '_>) {
    let Some(cause) = Incident::Fell.recall(hill, cycle) else { return };
    cycle.cx.bus().because(|| format!("Hill {hill} fell because {cause}."));
}

/// Remembers why `hill` starves. `lack` says what it does not have.
pub(crate) fn remember_starvation(hill: HillId, lack: &str, cycle: &mut Cycle<'_, '_>) {
    let death = Incident::ForagerDied.recall(hill, cycle);
    Incident::Fell.remember(hill, cycle, || match death {
        Some(death) => format!("it had {lack}: the last one died when {death}"),
        None => format!("it had {lack}"),
    });
}

#[track_caller]
pub(crate) fn end_of_game(farm: &Farm, cycle: &mut Cycle<'_, '_>) {
    let fell_now = |hill: &&Hill| hill.fall.is_some_and(|fall| fall.cycle == farm.cycle);
    let Some(last) = farm.hills.iter().rfind(fell_now) else { return };
    let Some(cause) = Incident::Fell.recall(last.id, cycle) else { return };
    let (fallen, all) = (farm.hills.len() - farm.standing.len(), farm.hills.len());
    cycle.cx.bus().because(|| {
        format!(
            "{fallen} of the {all} hills have fallen, and hill {} just did because {cause}.",
            last.id
        )
    });
}

/// Remembers what a queen knew about her `own` hill and her `target` when she gave her orders.
pub(crate) fn remember_orders(own: &Census, target: &Census, cycle: &mut Cycle<'_, '_>) {
    Incident::QueenGaveOrders.remember(own.hill, cycle, || {
        let (guards, warriors) =
            (counted(own.guards, "guard"), counted(target.warriors, "warrior"));
        format!("{guards}, and hill {} had {warriors} ({} on guard)", target.hill, target.guards)
    });
    // Put the calls back, because the same orders may also name places.
    Incident::QueenGaveOrders.recall(own.hill, cycle);
}

#[track_caller]
pub(crate) fn march(hill: &Hill, cycle: &mut Cycle<'_, '_>) {
    let Some(forces) = Incident::QueenGaveOrders.recall(hill.id, cycle) else { return };
    let (number, kinds) = (cycle.number, cycle.cx.catalogue::<TemperamentKind>());
    cycle.cx.bus().because(|| {
        let queen = hill.temperament.name();
        let rule = kinds.find(queen).ok().and_then(|factory| factory.kind().march_rule.as_ref());
        let rule = rule.map_or(String::new(), |rule| format!("; she marches when {rule}"));
        format!("In cycle {number}, the {queen} queen of hill {} had {forces}{rule}.", hill.id)
    });
}

/// Explains an order that sends ants to a place. The orders have been remembered as text.
#[track_caller]
pub(crate) fn placement(hill: &Hill, cycle: &mut Cycle<'_, '_>) {
    let Some(orders) = Incident::QueenNamedPlaces.recall(hill.id, cycle) else { return };
    let (number, queen) = (cycle.number, hill.temperament.name());
    cycle.cx.bus().because(|| {
        format!("In cycle {number}, the {queen} queen of hill {} ordered: {orders}.", hill.id)
    });
}

#[track_caller]
pub(crate) fn alarm(hill: HillId, forager: AntId, cycles: u8, cycle: &mut Cycle<'_, '_>) {
    let Some(arrival) = Incident::ForagerFledHome.recall(hill, cycle) else { return };
    cycle.cx.bus().because(|| {
        format!(
            "Forager {forager} survived an attack by a marching warrior and {arrival}, which \
             raises the alarm in hill {hill} for {cycles} cycles."
        )
    });
}

#[track_caller]
pub(crate) fn defence(attacker: HillId, defender: &Hill, cycle: &mut Cycle<'_, '_>) {
    let Some(death) = Incident::MarcherDied.recall(attacker, cycle) else { return };
    cycle.cx.bus().because(|| {
        let (id, left) = (defender.id, counted(defender.warriors.len(), "warrior"));
        format!(
            "The last attacker from hill {attacker} died when {death}, and hill {id} still has \
             {left}."
        )
    });
}

/// Explains a death from hunger. The hill eats `meals` pieces of food in every `period` cycles.
#[track_caller]
pub(crate) fn hunger(hill: &Hill, meals: usize, period: u8, cycle: &mut Cycle<'_, '_>) {
    cycle.cx.bus().because(|| {
        format!(
            "Hill {} needs {meals} pieces of food every {period} cycles, its store is empty \
             despite its {}, and one ant dies for each missing piece.",
            hill.id,
            counted(hill.foragers.len(), "forager")
        )
    });
}
