//! The meadow as a save has it.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Position, Problem, Size, text};

use crate::ants::measures::Food;
use crate::ants::scent::{Scent, Scents};
use crate::ants::settings::parse_size;

/// Only food and scent are saved: hills and ants know their own places.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedMeadow {
    size: String,
    food: Vec<Stretch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scents: Vec<Scent>,
}

/// A cell, and the food on it and on the cells to its right, as in `"7 0 2"`. An old meadow has
/// food nearly everywhere, so a JSON value for each cell would be most of the time of a load.
#[derive(Serialize, Deserialize)]
struct Stretch(Position, String);

/// A few bare cells take less room than a new stretch.
const LONGEST_GAP: u16 = 4;

impl Stretch {
    fn lay(&self, size: Size, put: &mut impl FnMut(Position, Food)) -> Result<(), Problem> {
        let Self(start, pieces) = self;
        for (column, word) in (start.column()..=u16::MAX).zip(pieces.split_ascii_whitespace()) {
            let at = Position::new(start.row(), column);
            if !size.contains(at) {
                return Err(Problem::new(format!("{at} is off the meadow")));
            }
            let food = match word.as_bytes() {
                // Nearly all are of one digit.
                [digit @ b'0'..=b'9'] => (digit - b'0').into(),
                _ => word.parse().map_err(|_| {
                    Problem::new(format!("{} is not a number of pieces", text::quoted(word)))
                })?,
            };
            put(at, Food(food));
        }
        Ok(())
    }
}

impl SavedMeadow {
    pub fn new(
        size: Size,
        food: impl Iterator<Item = (Position, Food)>,
        scents: Vec<Scent>,
    ) -> Self {
        let (mut stretches, mut last) = (Vec::new(), Position::new(0, 0));
        let mut digits = itoa::Buffer::new();
        for (at, Food(food)) in food {
            let gap =
                (at.row() == last.row()).then(|| at.column().saturating_sub(last.column() + 1));
            match (stretches.last_mut(), gap) {
                (Some(Stretch(_, pieces)), Some(gap @ ..=LONGEST_GAP)) => {
                    pieces.extend((0..gap).map(|_| " 0"));
                    pieces.extend([" ", digits.format(food)]);
                }
                _ => stretches.push(Stretch(at, food.to_string())),
            }
            last = at;
        }
        Self { size: size.to_string(), food: stretches, scents }
    }

    pub fn size(&self) -> Result<Size, Problem> {
        parse_size(&self.size).map_err(|problem| problem.at("size"))
    }

    /// Has `put` lay each cell's food on a meadow of `size`.
    pub fn lay_food(&self, size: Size, mut put: impl FnMut(Position, Food)) -> Result<(), Problem> {
        self.food.iter().enumerate().try_for_each(|(index, stretch)| {
            stretch.lay(size, &mut put).map_err(|problem| problem.at(format!("food[{index}]")))
        })
    }

    pub fn lay_scents(&self, size: Size, scents: &mut Scents) -> Result<(), Problem> {
        for (index, &scent @ Scent(at, ..)) in self.scents.iter().enumerate() {
            if !size.contains(at) {
                let problem = Problem::new(format!("{at} is off the meadow"));
                return Err(problem.at(format!("scents[{index}]")));
            }
            scents.lay(scent);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ants::meadow::Meadow;

    #[test]
    fn food_is_saved_in_stretches_that_bridge_short_gaps_and_end_with_their_row() {
        let cells = [([1, 2], 7), ([1, 7], 8), ([1, 13], 9), ([2, 1], 1), ([2, 2], 2)];
        let food = cells.map(|(at, pieces)| json!([at, pieces.to_string()]));
        let meadow = Meadow::deserialize(json!({"size": "4x13", "food": food})).unwrap();
        let saved = json!(meadow);
        let stretches = json!([[[1, 2], "7 0 0 0 0 8"], [[1, 13], "9"], [[2, 1], "1 2"]]);
        assert_eq!(saved["food"], stretches);
        assert!(Meadow::deserialize(saved).unwrap().food().eq(meadow.food()));
    }
}
