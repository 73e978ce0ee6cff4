/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    pub enum Move {
        Step,
        Punch,
    }

    /// A line such as `2(R F) 3(F)`. Each entry is a repeat count and a list of moves.
    pub struct Line(pub Vec<(u32, Vec<Move>)>);

    impl Line {
        pub fn cost(&self) -> u32 {
            let mut total = 0;
            for (times, moves) in &self.0 {
                for part in moves {
                    let cost = match part {
                        Move::Step => 5,
                        Move::Punch => 50,
                    };
                    total += times * cost;
                }
            }
            total
        }
    }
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
    todo!("return a Move that contains these parts")
}
