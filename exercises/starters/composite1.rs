//! composite1: a group that is a move
//!
//! In `before`, a line is a list of repeats, and a repeat a list of moves, so a
//! group cannot hold a group. Make the group a `Move` of its own.
//!
//! - It costs what its parts cost, that many times.
//! - It is spelled as its count and its parts in brackets, as in `2(R 3(F))`.

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    // ANCHOR: before
    pub enum Move {
        Step,
        Punch,
    }

    /// As in `2(R F) 3(F)`: each list of moves is played that many times.
    pub struct Line(pub Vec<(u32, Vec<Move>)>);

    impl Line {
        pub fn cost(&self) -> u32 {
            let mut total = 0;
            for (times, moves) in &self.0 {
                for one in moves {
                    total += times
                        * match one {
                            Move::Step => 5,
                            Move::Punch => 50,
                        };
                }
            }
            total
        }
    }
    // ANCHOR_END: before
}

pub trait Move {
    fn cost(&self) -> u32;
    fn spelled(&self) -> String;
}

pub struct Step;

impl Move for Step {
    fn cost(&self) -> u32 {
        5
    }

    fn spelled(&self) -> String {
        "R".into()
    }
}

pub struct Punch;

impl Move for Punch {
    fn cost(&self) -> u32 {
        50
    }

    fn spelled(&self) -> String {
        "F".into()
    }
}

pub fn group(times: u32, parts: Vec<Box<dyn Move>>) -> Box<dyn Move> {
    todo!("make a move that holds these parts")
}
