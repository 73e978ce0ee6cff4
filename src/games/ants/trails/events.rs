//! What only the trails rules tell. The names and fields are a promise to scripts.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::games::ants::ids::{AntId, HillId};
use crate::unstable::News;
use crate::{Count, Event, Level, Tint, Topic, text};

#[derive(Serialize)]
pub(super) struct Changed {
    pub ant: AntId,
    pub from: &'static str,
    pub to: &'static str,
}

impl Event for Changed {
    const TOPIC: Topic = Topic::new("ants::changed", Level::Trace);
}

impl Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ant {} goes from {} to {}", self.ant, self.from, self.to)
    }
}

#[derive(Serialize)]
pub(super) struct Ate {
    pub hill: HillId,
}

impl Event for Ate {
    const TOPIC: Topic = Topic::new("ants::ate", Level::Debug);
}

impl Display for Ate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hill {} eats a piece of food", self.hill)
    }
}

#[derive(Serialize)]
pub(super) struct Starved {
    pub hill: HillId,
    pub ant: AntId,
    #[serde(skip)]
    pub in_all: Count,
}

impl Event for Starved {
    const TOPIC: Topic = Topic::new("ants::starved", Level::Info);

    fn tint(&self) -> Tint {
        self.hill.tint()
    }

    fn news(&self) -> News {
        match self.in_all.get() {
            dead if dead.is_multiple_of(20) => {
                News::Line(format!("hunger has cost hill {} {dead} ants", self.hill))
            }
            _ => News::Routine,
        }
    }
}

impl Display for Starved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ant {} of hill {} dies of hunger", self.ant, self.hill)
    }
}

#[derive(Serialize)]
pub(super) struct Marched {
    pub hill: HillId,
    pub target: HillId,
    pub warriors: usize,
    /// The target's warriors.
    pub against: usize,
    /// Those of them who are at home.
    #[serde(skip)]
    pub guards: usize,
    /// Those who have set out before, in the same campaign.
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

impl Display for Marched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hill, target, warriors, against, .. } = self;
        let party = text::counted(warriors, "warrior");
        write!(f, "hill {hill} sends {party} against hill {target}, which has {against}")
    }
}

#[derive(Serialize)]
pub(super) struct Repelled {
    pub hill: HillId,
    pub target: HillId,
    pub sent: Count,
    /// The target's warriors.
    pub left: usize,
}

impl Event for Repelled {
    const TOPIC: Topic = Topic::new("ants::repelled", Level::Info);

    fn tint(&self) -> Tint {
        self.target.tint()
    }

    fn news(&self) -> News {
        News::Line(format!("hill {} holds, and all {} die", self.target, self.sent))
    }
}

impl Display for Repelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hill, target, sent, left } = self;
        let party = text::counted(sent, "warrior");
        write!(f, "hill {hill} has lost {party} against hill {target}, which has {left} left")
    }
}

#[derive(Serialize)]
pub(super) struct Alarm {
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

impl Display for Alarm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "forager {} raises the alarm in hill {}", self.ant, self.hill)
    }
}
