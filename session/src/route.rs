//! The way from one moment of a game to a later one, act by act.

use std::collections::VecDeque;

use tiltyard_patterns::memento::Cycle;

use super::act::Act;
use super::protocol::Progress;

pub(super) struct Route {
    /// Those still to come, each with its cycle.
    inputs: VecDeque<(Cycle, Act<'static>)>,
    from: Cycle,
    now: Cycle,
    to: Cycle,
}

impl Route {
    pub fn new(from: Cycle, inputs: Vec<(Cycle, Act<'static>)>, to: Cycle) -> Self {
        Self { inputs: inputs.into(), from, now: from, to }
    }

    /// `None` once it has arrived.
    pub fn progress(&self) -> Option<Progress> {
        let total = (self.to > self.from).then(|| self.to - self.from);
        let progress = Progress { cycles: self.now - self.from, total };
        (!self.is_in_last_cycle() || !self.inputs.is_empty()).then_some(progress)
    }

    /// The next input of the present cycle, or else the step that ends it.
    pub fn next_act(&mut self) -> Act<'static> {
        let input = self.inputs.pop_front_if(|(when, _)| *when == self.now);
        self.now += Cycle::from(input.is_none());
        input.map_or(Act::Step, |(_, input)| input)
    }

    pub fn is_in_last_cycle(&self) -> bool {
        self.now >= self.to
    }

    pub fn inputs_left(&self) -> usize {
        self.inputs.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_of_inputs_alone_has_no_total_of_cycles() {
        let route = Route::new(5, vec![(5, Act::Undo(1))], 5);
        assert_eq!(route.progress(), Some(Progress { cycles: 0, total: None }));
    }
}
