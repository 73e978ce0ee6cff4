use std::io::{self, Write};

use tiltyard::{Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

pub struct Herald {
    out: Box<dyn Write>,
}

impl Herald {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out }
    }
}

impl Observer for Herald {
    fn wants(&self, topic: Topic) -> bool {
        todo!("use `topic.name()` to accept only the two events")
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        todo!("depending on `event.topic()`, count the attack or write the line")
    }
}

pub struct Homework;

impl Plugin for Homework {
    fn name(&self) -> &'static str {
        "homework"
    }

    fn register(&self, registrar: &mut Registrar) {
        let herald = || Herald::new(Box::new(io::stderr()));
        registrar.add(ObserverKind::new("herald", "counts the knight's blows", herald));
    }
}
