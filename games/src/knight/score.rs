//! The score: each level's cost against its par. It is worked out from the history, and not saved.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{
    Event, History, Level, Problem, Scene, Seed, Size, Table, Tint, Topic, text,
};

use super::adviser;
use super::coins::Coins;
use super::moves::Move;
use super::quest::Quest;

/// What has been played on one level.
pub(super) struct Stint {
    size: Size,
    /// The game's money as the level began.
    began_at: Coins,
    pub commands: usize,
}

/// Every level so far, the present one last.
pub(super) fn stints(
    quest: &Quest,
    history: &History<dyn Move, Quest>,
) -> Result<Vec<Stint>, Problem> {
    let begun = |Quest { field, spent, .. }: &Quest| Stint {
        size: field.board.size(),
        began_at: spent.game.less(spent.level),
        commands: 0,
    };
    let (mut earlier, mut present) = (Vec::new(), begun(&history.unwind(quest)?));
    history.replay(quest, |_, after| {
        present.commands += 1;
        if after.field.board.size() != present.size {
            earlier.push(std::mem::replace(&mut present, begun(after)));
        }
    })?;
    earlier.push(present);
    Ok(earlier)
}

#[derive(Serialize)]
pub(super) struct Score {
    seed: Option<Seed>,
    levels: Vec<LevelScore>,
    #[serde(skip)]
    standing: Option<Standing>,
}

#[derive(Serialize)]
struct LevelScore {
    size: Size,
    cost: Coins,
    par: Option<Coins>,
    cleared: bool,
}

/// The cleared levels together.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Standing {
    levels: usize,
    cost: Coins,
    par: Coins,
}

/// Each level's size and cost.
fn costs(stints: &[Stint], quest: &Quest) -> impl Iterator<Item = (Size, Coins)> {
    let ends = stints.iter().skip(1).map(|next| next.began_at).chain([quest.spent.game]);
    stints.iter().zip(ends).map(|(stint, end)| (stint.size, end.less(stint.began_at)))
}

impl Standing {
    /// `None` until a level is cleared.
    pub fn of(stints: &[Stint], quest: &Quest) -> Option<Self> {
        let mut all = Self { levels: 0, cost: Coins::default(), par: Coins::default() };
        for (size, cost) in costs(stints, quest).filter(|&(size, _)| quest.has_cleared(size)) {
            all.levels += 1;
            all.cost += cost;
            all.par += quest.par_or(size, cost);
        }
        (all.levels > 0).then_some(all)
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { levels, cost, par } = *self;
        let levels = text::counted(levels, "level");
        write!(f, "{levels} cleared for {cost}, where par is {par}: {}.", cost.against(par))
    }
}

impl Score {
    pub fn of(stints: &[Stint], quest: &Quest) -> Self {
        let levels = costs(stints, quest).map(|(size, cost)| LevelScore {
            size,
            cost,
            par: quest.par(size).map(|par| par.cost),
            cleared: quest.has_cleared(size),
        });
        let (seed, standing) = (quest.levels.seed(), Standing::of(stints, quest));
        Self { seed, levels: levels.collect(), standing }
    }
}

impl Event for Score {
    const TOPIC: Topic = Topic::new("knight::score", Level::Info);

    fn scene(&self, _: Size) -> Option<Scene> {
        let mut table = Table::new(["level", "board", "spent", "par", ""]);
        for (&LevelScore { size, cost, par, cleared }, number) in self.levels.iter().zip(1..) {
            let verdict = if cleared { cost.against(par.unwrap_or(cost)) } else { "so far".into() };
            let par = par.map(|par| par.to_string()).unwrap_or_default();
            let cells: [&dyn Display; 5] = [&number, &size, &cost, &par, &verdict];
            table.row(Tint::Plain, cells);
        }
        let scene = Scene::new().table(table).tinted_line(self, Tint::Strong);
        Some(self.seed.iter().fold(scene, |scene, seed| scene.line(format_args!("Seed: {seed}"))))
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.standing {
            Some(standing) => standing.fmt(f),
            None => f.write_str("No level is cleared yet."),
        }
    }
}

/// The answer to `par`.
#[derive(Serialize)]
pub(super) struct ParTold {
    par: Option<Coins>,
    proved: bool,
    spent: Coins,
}

impl ParTold {
    pub fn of(quest: &Quest) -> Self {
        let (par, spent) = (quest.par(quest.field.board.size()), quest.spent.level);
        Self { par: par.map(|it| it.cost), proved: par.is_some_and(|it| it.is_proved), spent }
    }
}

impl Event for ParTold {
    const TOPIC: Topic = Topic::new("knight::par", Level::Info);
}

impl Display for ParTold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(par) = self.par else {
            return f.write_str("This board has no par, since no way through it was found.");
        };
        let verdict = adviser::verdict(self.proved);
        write!(f, "Par: {par} ({verdict}). Spent on this level: {}", self.spent)
    }
}
