//! A game between two queens that are not in this program. A [`Proxy`] stands in for each of them.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tiltyard_games::Ants;
use tiltyard_games::ants::{Caste, Orders, Report, Share, Temperament};
use tiltyard_games::contest::{Answer, Contest, Question};
use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::{Bus, Problems, Seed};

/// Answers for a queen.
pub trait Player {
    /// Returns `None` if the queen has failed, now or earlier.
    fn answer(&mut self, question: &Question) -> Option<Answer>;

    /// Returns whether a question has had no answer.
    fn has_failed(&self) -> bool;
}

/// All that is needed to play a game again without its queens.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// The game's seed.
    pub seed: u64,
    /// Each queen's answers, in the order of the questions.
    pub answers: [Vec<Answer>; 2],
}

/// Plays a game, and returns the index of the winner. `watch` sees its start and every cycle.
///
/// A player that fails forfeits the game. If both fail in one cycle, neither wins.
pub fn play<P: Player + 'static>(
    seed: Seed,
    players: &[Rc<RefCell<P>>; 2],
    bus: Bus,
    mut watch: impl FnMut(&Contest<'_>),
) -> Result<Option<usize>, Problems> {
    let registry = build_registry(&[&Ants])?;
    let proxy = |player: Rc<RefCell<P>>| Box::new(Proxy { player: Some(player) }) as _;
    let mut contest = Contest::new(seed, players.clone().map(proxy), &registry, bus)?;
    loop {
        watch(&contest);
        let failures = players.each_ref().map(|player| player.borrow().has_failed());
        if failures.contains(&true) {
            return Ok(failures.iter().position(|has_failed| !has_failed));
        }
        if contest.is_over() {
            return Ok(contest.winner());
        }
        contest.step();
    }
}

/// Passes every call to a player. After a failure, it lets the cycle end with harmless answers.
#[derive(Serialize, Deserialize)]
struct Proxy {
    /// Every temperament must support saving, but these games are never saved.
    #[serde(skip)]
    player: Option<Rc<RefCell<dyn Player>>>,
}

impl Proxy {
    fn ask(&self, question: &Question) -> Option<Answer> {
        self.player.as_ref()?.borrow_mut().answer(question)
    }
}

#[typetag::serde(name = "arena.proxy")]
impl Temperament for Proxy {
    fn name(&self) -> &'static str {
        "entry"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        match self.ask(&Question::orders(report)) {
            Some(Answer::Orders(orders)) => orders,
            _ => Orders::breed(1, 0),
        }
    }

    fn share(&self, caste: &str) -> Option<Share> {
        let Answer::Share(weight) = self.ask(&Question::share(caste))? else { return None };
        weight.map(Share::new)
    }

    fn pick_room<'a>(&self, castes: &'a [Caste]) -> Option<&'a Caste> {
        let Answer::Room(index) = self.ask(&Question::pick_room(castes))? else { return None };
        castes.get(index?)
    }
}
