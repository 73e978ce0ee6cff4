//! The duelling ground: two stacks of perks fight many times, apart from the farm and its dice.

use tiltyard_patterns::{Bus, Context, Dice, Problem, Problems, Seed, number_in, text};

use super::duel;
use super::events::Odds;
use super::fighter::{Fighter, Plain};
use super::layers::MOST_LAYERS;
use super::perk::Perk;
use super::today::Today;

const DUELS: u32 = 10_000;
/// It keeps these dice apart from the farm's, which have the same seed.
const PURPOSE: u64 = 1;

/// Answers `duel STACK vs STACK`.
pub(super) fn hold(line: &str, seed: Seed, today: &mut Today<'_, '_>) -> Result<(), Problems> {
    let words = line.split(|c| c == ',' || text::is_space(c)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.collect();
    let sides: Vec<_> = words.split(|word| word.eq_ignore_ascii_case("vs")).collect();
    let [first @ [_, ..], second @ [_, ..]] = sides[..] else {
        return Err(
            Problem::new("a duel takes two stacks, as in 'duel fury,blade vs plain'").into()
        );
    };
    let odds = fight([first, second], seed, today.cx)?;
    today.tell(|| odds);
    Ok(())
}

/// Has two stacks of perks, each outermost first, fight all their duels.
pub(super) fn fight(
    [first, second]: [&[&str]; 2],
    seed: Seed,
    cx: &mut Context<'_>,
) -> Result<Odds, Problem> {
    let (first, second) = (names(first)?, names(second)?);
    let fighters = [dressed(&first, cx)?, dressed(&second, cx)?];

    let mut dice = Dice::for_purpose(seed, PURPOSE);
    let (fighters, unseen) = ([&*fighters[0], &*fighters[1]], &mut Bus::new());
    let wins = (0..DUELS).filter(|&number| {
        // The x-ray shows the first duel only.
        let bus = if number == 0 { cx.bus() } else { &mut *unseen };
        duel::fight(fighters, Default::default(), &mut dice, bus).first_wins
    });
    let first_wins = wins.map(|_| 1).sum();
    let [first, second] = [first, second].map(|names| match names[..] {
        [] => Plain.name().to_owned(),
        _ => names.join(",").to_lowercase(),
    });
    Ok(Odds { first, second, duels: DUELS, first_wins })
}

/// The perks that `words` name, outermost first. `blade x3` stands for three blades.
fn names<'a>(words: &[&'a str]) -> Result<Vec<&'a str>, Problem> {
    let mut names: Vec<&str> = Vec::new();
    for word in words.iter().filter(|word| !word.eq_ignore_ascii_case(Plain.name())) {
        let times = word.strip_prefix(['x', 'X']).filter(|rest| rest.starts_with(char::is_numeric));
        match (times, names.last().copied()) {
            (Some(times), Some(last)) => {
                names.extend(std::iter::repeat_n(last, number_in(times, 1..=MOST_LAYERS)? - 1));
            }
            _ => names.push(word),
        }
        if names.len() > MOST_LAYERS {
            return Err(Problem::new(format!("a warrior wears at most {MOST_LAYERS} layers")));
        }
    }
    Ok(names)
}

fn dressed(names: &[&str], cx: &mut Context<'_>) -> Result<Box<dyn Fighter>, Problem> {
    let perks = cx.catalogue::<Perk>();
    names.iter().rev().try_fold(Box::new(Plain) as Box<dyn Fighter>, |fighter, name| {
        Ok(perks.find(name)?.create(fighter, cx.bus()))
    })
}
