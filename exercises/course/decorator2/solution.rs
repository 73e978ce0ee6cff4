//! A solution to decorator2.

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Bout, Fighter, Inner, Perk, Points};
use tiltyard::{Plugin, Registrar};

#[derive(Serialize, Deserialize)]
struct Helmet {
    inner: Inner,
}

#[typetag::serde(name = "homework.helmet")]
impl Fighter for Helmet {
    fn name(&self) -> &'static str {
        "helmet"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.inner)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.inner)
    }

    fn suffer(&self, blow: Points, bout: &mut Bout) -> Points {
        self.inner.suffer(blow.min(Points::new(4)), bout)
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(Perk::new("lets through 4 points at most", |inner| Box::new(Helmet { inner })));
    }
}
