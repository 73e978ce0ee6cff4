//! The plain facts in which the two rule sets differ.

use tiltyard_patterns::Sign;

use super::measures::Food;
use super::states::{Duty, Foraging};

pub(super) struct Terms {
    /// What a hill is founded with.
    pub first_food: Food,
    /// What a newborn forager does.
    pub forager: Option<Foraging>,
    /// What a newborn warrior does.
    pub warrior: Option<Duty>,
    /// Whether a winner is not yet whole again at his next duel.
    pub do_wounds_last: bool,
    /// Whether fights are so few that a feed can tell each.
    pub are_fights_news: bool,
    /// Whether a grid's marks, which name each ant's hill, can show all that there is to see.
    pub do_marks_suffice: bool,
    /// The signs on its map, besides those of hills, food and foragers.
    pub legend: &'static [(Sign, &'static str)],
}
