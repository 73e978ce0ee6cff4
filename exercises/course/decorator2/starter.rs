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

    // `None` means that this fighter wraps nothing, which is wrong for a decorator.
    fn inner(&self) -> Option<&Inner> {
        None
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        None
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
