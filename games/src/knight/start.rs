//! From the settings to a quest.

use tiltyard_patterns::{Context, Problem, Problems, Setup, Size};

use super::attack::{Attack, OWN_ATTACKS};
use super::board::LARGEST;
use super::board_file;
use super::events::Started;
use super::generator::{Difficulty, SMALLEST};
use super::puzzle::Number;
use super::quest::{Levels, Quest};
use super::shelf::Shelf;

/// The quest, and the shelf if it is a puzzle.
pub(super) fn read(
    setup: Setup<'_>,
    cx: &mut Context<'_>,
) -> Result<(Quest, Option<Shelf>), Problems> {
    if setup.has("puzzle") || setup.has("puzzles") {
        let named = setup.get("puzzle", None, |word| word.parse().map(Some))?;
        let number = named.unwrap_or(Number::FIRST);
        let quest = puzzle(number, cx)?;
        let shelf = Shelf::new(number, named.is_none(), &quest);
        if !shelf.is_choosing {
            shelf.announce(&quest, cx.bus());
        }
        return Ok((quest, Some(shelf)));
    }
    let mut problems = Problems::new();
    let size =
        problems.keep(setup.get("size", SMALLEST, |word| Size::parse_in(word, SMALLEST, LARGEST)));
    let difficulty = problems.keep(setup.get("difficulty", Difficulty::Easy, str::parse));
    let (Some(size), Some(difficulty)) = (size, difficulty) else { return Err(problems) };

    let levels = if let Some((file, content)) = setup.file("board") {
        Levels::Given(Box::new(board_file::parse(file, content)?))
    } else {
        cx.emit(|| Started { seed: setup.seed(), difficulty });
        Levels::Generated { seed: setup.seed(), difficulty }
    };
    let quest = Quest::new(levels, size, arsenal(false, cx));
    quest.announce_level(cx.bus());
    Ok((quest, None))
}

pub(super) fn puzzle(number: Number, cx: &Context<'_>) -> Result<Quest, Problem> {
    Ok(Quest::on(number.puzzle().field()?, arsenal(true, cx)))
}

/// The game's attacks, the cheapest first.
pub(super) fn arsenal(is_puzzle: bool, cx: &Context<'_>) -> Vec<Attack> {
    let is_allowed = |attack: &&Attack| !is_puzzle || OWN_ATTACKS.contains(&attack.letter());
    let mut arsenal: Vec<_> = cx.catalogue::<Attack>().iter().filter(is_allowed).cloned().collect();
    arsenal.sort_by_key(Attack::cost);
    arsenal
}
