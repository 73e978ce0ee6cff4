//! The ladder: five reference queens. Each one adds an idea to the one below.
//!
//! They use only what a plugin can use. They are not registered, so they play only when `--queens`
//! names them.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Position;

use crate::ants::{Orders, Party, Patch, Report, Temperament, steps};

/// Rung 1 breeds foragers first, and attacks only when she is far stronger than her rival.
fn grow(report: &Report<'_>) -> Orders {
    let rival = report.nearest();
    let orders = if report.foragers() < 12 { Orders::breed(1, 0) } else { Orders::breed(2, 1) };
    orders.march_if(report.guards() >= 2 * rival.warriors() + 5, rival)
}

/// Rung 2 sends her foragers to the best patch, so that they do not have to search.
fn gather(report: &Report<'_>) -> Orders {
    let (orders, best) = (grow(report), best_patch(report.patches(), report.home()));
    best.map_or(orders, |patch| orders.gather_at(patch))
}

/// Rung 3 sends raiders to the patch that her rival uses, where they kill its foragers.
fn raid(report: &Report<'_>) -> Orders {
    post_raiders(gather(report), report, rival_patch(report))
}

/// Rung 4 keeps her own foragers away from the rival's parties.
fn evade(report: &Report<'_>) -> Orders {
    gather_safely(raid(report), report)
}

/// Rung 5 posts her raiders on the rival's trail instead, near its hill, where most foragers pass.
fn blockade(report: &Report<'_>) -> Orders {
    let post = rival_patch(report).map(|patch| step_toward(report.nearest().at(), patch, 5));
    gather_safely(post_raiders(gather(report), report, post), report)
}

/// A patch is good for the hill at `home` if it is near, and has enough food to be worth the walk.
fn best_patch(patches: impl Iterator<Item = Patch>, home: Position) -> Option<Position> {
    let value = |patch: &Patch| 100 * patch.food().min(60) / u32::from(steps(home, patch.at()) + 5);
    patches.max_by_key(value).map(Patch::at)
}

/// Returns the best patch that the rival has a trail from.
fn rival_patch(report: &Report<'_>) -> Option<Position> {
    best_patch(report.patches().filter(|patch| patch.has_rival_trail()), report.nearest().at())
}

/// Keeps three warriors at `post`, but sends none out while the hill is under attack.
fn post_raiders(mut orders: Orders, report: &Report<'_>, post: Option<Position>) -> Orders {
    let Some(post) = post else { return orders };
    let raiders = || report.parties().filter(|party| party.goal() != report.nearest().at());
    for party in raiders().filter(|party| steps(party.goal(), post) > 2) {
        orders = orders.redirect(party, post);
    }
    if report.rival_parties().any(|party| party.goal() == report.home()) {
        return orders;
    }
    let missing = 3_usize.saturating_sub(raiders().map(Party::warriors).sum());
    orders.send(missing.min(report.guards()), post)
}

fn gather_safely(orders: Orders, report: &Report<'_>) -> Orders {
    let is_safe =
        |patch: &Patch| report.rival_parties().all(|party| steps(party.at(), patch.at()) > 8);
    let best = best_patch(report.patches().filter(is_safe), report.home());
    best.map_or(orders, |patch| orders.gather_at(patch))
}

/// Returns the cell that is `distance` steps along the straight line from `from` to `to`.
fn step_toward(from: Position, to: Position, distance: u16) -> Position {
    let whole = steps(from, to).max(distance);
    let along = |from: u16, to: u16| {
        let moved = from.abs_diff(to) * distance / whole;
        if to < from { from - moved } else { from + moved }
    };
    Position::new(along(from.row(), to.row()), along(from.column(), to.column()))
}

/// A queen of the ladder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "`about` describes them")]
pub enum Rung {
    Grow,
    Gather,
    Raid,
    Evade,
    Blockade,
}

impl Rung {
    /// All rungs, from the bottom to the top.
    pub const ALL: [Self; 5] = [Self::Grow, Self::Gather, Self::Raid, Self::Evade, Self::Blockade];

    /// Returns the idea that this rung adds.
    pub fn about(self) -> &'static str {
        match self {
            Self::Grow => "grows first, and attacks when far stronger",
            Self::Gather => "sends her foragers to the best patch",
            Self::Raid => "raids the patch that her rival uses",
            Self::Evade => "keeps her foragers away from raiders",
            Self::Blockade => "blocks her rival's trail near its hill",
        }
    }
}

#[typetag::serde(name = "ants.rung")]
impl Temperament for Rung {
    fn name(&self) -> &'static str {
        ["rung1", "rung2", "rung3", "rung4", "rung5"][*self as usize]
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        match self {
            Self::Grow => grow(report),
            Self::Gather => gather(report),
            Self::Raid => raid(report),
            Self::Evade => evade(report),
            Self::Blockade => blockade(report),
        }
    }
}
