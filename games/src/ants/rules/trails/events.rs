//! The events that only the trails rules emit.
//!
//! Scripts rely on the names of the events and their fields, so these must not change.

use derive_more::Display;
use serde::Serialize;
use tiltyard_patterns::{Count, Event, Level, News, Position, Tint, Topic, impl_event, text};

use crate::ants::units::{AntId, HillId};

#[derive(Display, Serialize)]
#[display("ant {ant} goes from {from} to {to}")]
pub(crate) struct Changed {
    pub ant: AntId,
    pub from: &'static str,
    pub to: &'static str,
}

impl_event!(Changed, "ants::changed", Trace);

#[derive(Display, Serialize)]
#[display("hill {hill} eats a piece of food")]
pub(crate) struct Ate {
    pub hill: HillId,
}

impl_event!(Ate, "ants::ate", Debug);

#[derive(Display, Serialize)]
#[display("ant {ant} of hill {hill} dies of hunger")]
pub(crate) struct Starved {
    pub hill: HillId,
    pub ant: AntId,
    /// The hill's total number of deaths from hunger.
    #[serde(skip)]
    pub total: Count,
}

impl Event for Starved {
    const TOPIC: Topic = Topic::new("ants::starved", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        match self.total.get() {
            dead if dead.is_multiple_of(20) => {
                News::Line(format!("{dead} ants of hill {} have starved", self.hill))
            }
            _ => News::Routine,
        }
    }
}

#[derive(Display, Serialize)]
#[display(
    "hill {hill} sends {} against hill {target}, which has {against}",
    text::counted(warriors, "warrior")
)]
pub(crate) struct Marched {
    pub hill: HillId,
    pub target: HillId,
    pub warriors: usize,
    /// The number of the target's warriors.
    pub against: usize,
    /// The number of the target's warriors that are guarding it.
    #[serde(skip)]
    pub guards: usize,
    /// The number of warriors sent earlier in the same campaign.
    #[serde(skip)]
    pub before: Count,
}

impl Event for Marched {
    const TOPIC: Topic = Topic::new("ants::marched", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        let Self { hill, target, warriors, .. } = self;
        let guards = text::counted(self.guards, "guard");
        match (self.before.get(), warriors) {
            (0, _) => {
                News::Line(format!("hill {hill} sends {warriors} at hill {target}'s {guards}"))
            }
            (_, 5..) => News::Line(format!("hill {hill} sends {warriors} more")),
            _ => News::Routine,
        }
    }
}

#[derive(Display, Serialize)]
#[display(
    "hill {hill} has lost {} against hill {target}, which has {left} left",
    text::counted(sent, "warrior")
)]
pub(crate) struct Repelled {
    pub hill: HillId,
    pub target: HillId,
    pub sent: Count,
    /// The number of the target's warriors.
    pub left: usize,
}

impl Event for Repelled {
    const TOPIC: Topic = Topic::new("ants::repelled", Level::Info);

    fn tint(&self) -> Tint {
        self.target.tint()
    }

    fn news(&self) -> News {
        News::Line(format!("hill {} survives, and all {} attackers die", self.target, self.sent))
    }
}

#[derive(Display, Serialize)]
#[display("hill {hill} sends {} to {to}", text::counted(warriors, "warrior"))]
pub(crate) struct Sent {
    pub hill: HillId,
    pub warriors: usize,
    /// The earlier goal of the warriors, or `None` if they were guards.
    pub from: Option<Position>,
    pub to: Position,
    /// Whether the hill already had a party for that place.
    #[serde(skip)]
    pub is_held: bool,
}

impl Event for Sent {
    const TOPIC: Topic = Topic::new("ants::sent", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        let Self { hill, warriors, to, .. } = self;
        let verb = if self.from.is_some() { "moves" } else { "sends" };
        match (self.is_held, warriors) {
            (false, _) => News::Line(format!("hill {hill} {verb} {warriors} to hold {to}")),
            (true, 5..) => News::Line(format!("hill {hill} {verb} {warriors} more to {to}")),
            (true, _) => News::Routine,
        }
    }
}

#[derive(Display, Serialize)]
#[display("hill {hill} recalls the {} that it sent to {from}", text::counted(warriors, "warrior"))]
pub(crate) struct Recalled {
    pub hill: HillId,
    pub warriors: usize,
    pub from: Position,
}

impl_event!(Recalled, "ants::recalled", Info, |event| event.hill.tint());

#[derive(Display, Serialize)]
#[display("hill {hill} gathers at {at}")]
pub(crate) struct Gathering {
    pub hill: HillId,
    pub at: Position,
}

impl_event!(Gathering, "ants::gathering", Info, |event| event.hill.tint());

#[derive(Display, Serialize)]
#[display("forager {ant} raises the alarm in hill {hill}")]
pub(crate) struct Alarm {
    pub hill: HillId,
    pub ant: AntId,
}

impl Event for Alarm {
    const TOPIC: Topic = Topic::new("ants::alarm", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        News::Line(format!("alarm in hill {}", self.hill))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(number: u64) -> Count {
        let mut count = Count::default();
        count += number;
        count
    }

    /// Returns the event's text, its tint, and its line in the news feed if it has one.
    fn told(event: &impl Event) -> (String, Tint, Option<String>) {
        let line = if let News::Line(line) = event.news() { Some(line) } else { None };
        (event.to_string(), event.tint(), line)
    }

    #[test]
    fn events_have_their_hills_tint_and_routine_ones_are_not_news() {
        let ([hill, target], ant) = ([0, 1].map(HillId::at), AntId::default());
        let starved = |dead| told(&Starved { hill, ant, total: count(dead) });
        let marched = |warriors| {
            told(&Marched { hill, target, warriors, against: 3, guards: 2, before: count(9) })
        };
        let repelled = told(&Repelled { hill, target, sent: count(9), left: 2 });
        for ((text, tint, line), expected, side) in [
            (starved(19), ["ant 0 of hill 1 dies of hunger", ""], hill),
            (
                starved(40),
                ["ant 0 of hill 1 dies of hunger", "40 ants of hill 1 have starved"],
                hill,
            ),
            (marched(4), ["hill 1 sends 4 warriors against hill 2, which has 3", ""], hill),
            (
                marched(5),
                ["hill 1 sends 5 warriors against hill 2, which has 3", "hill 1 sends 5 more"],
                hill,
            ),
            (
                repelled,
                [
                    "hill 1 has lost 9 warriors against hill 2, which has 2 left",
                    "hill 2 survives, and all 9 attackers die",
                ],
                target,
            ),
            (
                told(&Alarm { hill, ant }),
                ["forager 0 raises the alarm in hill 1", "alarm in hill 1"],
                hill,
            ),
        ] {
            assert_eq!(([&*text, &line.unwrap_or_default()], tint), (expected, side.tint()));
        }
        assert_eq!(told(&Ate { hill }).0, "hill 1 eats a piece of food");
        assert_eq!(told(&Changed { ant, from: "a", to: "b" }).0, "ant 0 goes from a to b");
    }
}
