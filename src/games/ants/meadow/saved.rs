//! The meadow as a save has it.

use serde::{Deserialize, Serialize, Serializer};

use super::{Food, Ground, Meadow};
use crate::games::ants::settings::parse_size;
use crate::{Position, Problem};

/// Only the food is saved: hills and ants know their own places.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedMeadow {
    size: String,
    food: Vec<Stretch>,
}

/// A cell, and the food on it and on the cells to its right. An old meadow has food nearly
/// everywhere, so a position for each cell would be most of the file.
#[derive(Serialize, Deserialize)]
struct Stretch(Position, Vec<Food>);

impl Stretch {
    /// A few bare cells take less room than a new position.
    const LONGEST_GAP: usize = 4;

    fn is_near(&self, at: Position) -> bool {
        self.0.row() == at.row() && self.offset(at) <= self.1.len() + Self::LONGEST_GAP
    }

    fn extend_to(&mut self, at: Position, food: Food) {
        self.1.resize(self.offset(at), Food(0));
        self.1.push(food);
    }

    fn offset(&self, at: Position) -> usize {
        usize::from(at.column() - self.0.column())
    }
}

impl TryFrom<SavedMeadow> for Meadow {
    type Error = Problem;

    fn try_from(saved: SavedMeadow) -> Result<Self, Problem> {
        let mut meadow = Self::new(parse_size(&saved.size).map_err(|problem| problem.at("size"))?);
        for (index, Stretch(start, pieces)) in saved.food.into_iter().enumerate() {
            for (column, food) in (start.column()..=u16::MAX).zip(pieces) {
                let at = Position::new(start.row(), column);
                if !meadow.size.contains(at) {
                    let problem = Problem::new(format!("{at} is off the meadow"));
                    return Err(problem.at(format_args!("food[{index}]")));
                }
                *meadow.ground(at) = Ground::Open(food);
            }
        }
        Ok(meadow)
    }
}

impl Serialize for Meadow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut stretches = Vec::<Stretch>::new();
        for (at, food) in self.food() {
            match stretches.last_mut() {
                Some(stretch) if stretch.is_near(at) => stretch.extend_to(at, food),
                _ => stretches.push(Stretch(at, vec![food])),
            }
        }
        SavedMeadow { size: self.size.to_string(), food: stretches }.serialize(to)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn food_is_saved_in_stretches_that_bridge_short_gaps_and_end_with_their_row() {
        let cells = [([1, 2], 7), ([1, 7], 8), ([1, 13], 9), ([2, 1], 1), ([2, 2], 2)];
        let food = cells.map(|(at, pieces)| json!([at, [pieces]]));
        let meadow = Meadow::deserialize(json!({"size": "4x13", "food": food})).unwrap();
        let saved = json!(meadow);
        let stretches = json!([[[1, 2], [7, 0, 0, 0, 0, 8]], [[1, 13], [9]], [[2, 1], [1, 2]]]);
        assert_eq!(saved["food"], stretches);
        assert!(Meadow::deserialize(saved).unwrap().food().eq(meadow.food()));
    }
}
