//! A solution to observer2.

use std::io::{self, Write};

use tiltyard::{Notice, Observer, ObserverKind, Plugin, Registrar, Topic};

const ATTACKED: &str = "knight::attacked";
const CLEARED: &str = "knight::level_cleared";

pub struct Herald {
    out: Box<dyn Write>,
    blows: u32,
    misses: u32,
}

impl Herald {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self { out, blows: 0, misses: 0 }
    }
}

impl Observer for Herald {
    fn wants(&self, topic: Topic) -> bool {
        [ATTACKED, CLEARED].contains(&topic.name())
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        if event.topic().name() == CLEARED {
            writeln!(self.out, "Herald: blows {}, misses {}", self.blows, self.misses)?;
            (self.blows, self.misses) = (0, 0);
        } else if serde_json::to_value(event)?["cost"] == 0 {
            self.misses += 1;
        } else {
            self.blows += 1;
        }
        Ok(())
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
