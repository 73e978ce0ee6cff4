//! An ant as the context of its state: it hands each step over, and makes any change of state.

use std::any::type_name;

use tiltyard_patterns::{Call, Pattern, Position};

use super::events::Changed;
use crate::ants::ant::{Forager, Warrior};
use crate::ants::crowd::Seat;
use crate::ants::farm::Farm;
use crate::ants::ids::AntId;
use crate::ants::states::{Duty, Foraging, State, StateEnum, Surroundings};
use crate::ants::today::Today;

pub(super) struct Mind<'a, States> {
    ant: AntId,
    /// The ant's type, for the x-ray.
    kind: &'static str,
    present: &'a mut States,
    around: Surroundings<'a>,
}

impl<States: StateEnum + Copy> Mind<'_, States> {
    // ANCHOR: mind
    #[inline]
    pub fn walk(&mut self) -> Position {
        self.present.walk(&mut self.around)
    }

    /// Asks the present state what comes next, now that the ant has got `to` its new cell.
    #[inline]
    pub fn reconsider(&mut self, to: Position, today: &mut Today<'_, '_>) {
        self.around.at = to;
        if let Some(next) = self.present.next(&self.around) {
            today.cx.bus().xray_call(Pattern::State, || self.call_of_next(next));
            self.present.leave(&next, &mut self.around);
            self.change_to(next, today);
        }
    }
    // ANCHOR_END: mind

    pub fn has_raised_the_alarm(&self) -> bool {
        self.around.has_raised_the_alarm
    }

    pub fn change_to(&mut self, next: States, today: &mut Today<'_, '_>) {
        change(self.ant, self.present, next, today);
    }

    /// Only a call that leads to another state is shown, since each step makes one.
    fn call_of_next(&self, next: States) -> Call {
        let Surroundings { at, is_laden, .. } = self.around;
        let call = Call::new(self.present.state_type(), "State::next").by(self.kind);
        call.arg("around", format_args!("at {at}{}", if is_laden { ", laden" } else { "" }))
            .returns(Call::short_name(next.state_type()))
            .remark(format_args!("which takes the steps of ant {} from now on", self.ant))
    }
}

pub(super) fn change<States: State<States> + Copy>(
    ant: AntId,
    present: &mut States,
    next: States,
    today: &mut Today<'_, '_>,
) {
    let (from, to) = (std::mem::replace(present, next).name(), next.name());
    if from != to {
        today.tell(|| Changed { ant, from, to });
    }
}

/// Under these rules each ant is born with a state, and a load refuses one without. So the first
/// state is never inserted here: it only spares a step a way to fail.
#[inline]
pub(super) fn forager(farm: &mut Farm, seat: Seat) -> Mind<'_, Foraging> {
    let Farm { hills, meadow, dice, .. } = farm;
    let (hill, home) = (seat.hill, hills[seat.hill].site);
    let Forager { id, at, laden, state, .. } = &mut hills[hill].foragers[seat.index];
    let mut around = Surroundings::new(*at, hill, home, meadow, dice);
    around.is_laden = *laden;
    let present = state.get_or_insert(Foraging::FIRST);
    Mind { ant: *id, kind: type_name::<Forager>(), present, around }
}

#[inline]
pub(super) fn warrior(farm: &mut Farm, seat: Seat) -> Mind<'_, Duty> {
    let Farm { hills, meadow, dice, .. } = farm;
    let (hill, home) = (seat.hill, hills[seat.hill].site);
    let Warrior { id, at, state, .. } = &mut hills[hill].warriors[seat.index];
    let around = Surroundings::new(*at, hill, home, meadow, dice);
    let present = state.get_or_insert(Duty::GUARDING);
    Mind { ant: *id, kind: type_name::<Warrior>(), present, around }
}
