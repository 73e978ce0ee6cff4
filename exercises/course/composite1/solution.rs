//! A solution to composite1.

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

struct Group {
    times: u32,
    parts: Vec<Box<dyn Move>>,
}

impl Move for Group {
    fn cost(&self) -> u32 {
        self.times * self.parts.iter().map(|part| part.cost()).sum::<u32>()
    }

    fn spelled(&self) -> String {
        let parts: Vec<_> = self.parts.iter().map(|part| part.spelled()).collect();
        format!("{}({})", self.times, parts.join(" "))
    }
}

pub fn group(times: u32, parts: Vec<Box<dyn Move>>) -> Box<dyn Move> {
    Box::new(Group { times, parts })
}
