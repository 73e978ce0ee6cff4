//! Rewinds the farm, and an originator that the timeline has never heard of.

use tiltyard_exercises::{Check, same};

use crate::memento1::{Farm, Originator, Timeline};

struct Diary(&'static str);

/// It can be neither cloned nor read.
struct Sealed(&'static str);

impl Originator for Diary {
    type Snapshot = Sealed;

    fn snapshot(&self) -> Sealed {
        Sealed(self.0)
    }

    fn restore(&mut self, snapshot: Sealed) {
        self.0 = snapshot.0;
    }
}

pub fn check() -> Check {
    let (mut timeline, mut diary) = (Timeline::new(), Diary("Monday"));
    for day in ["Tuesday", "Wednesday"] {
        timeline.keep(&diary);
        diary.0 = day;
    }
    let rewinds = [(); 3].map(|()| (timeline.rewind(&mut diary), diary.0));
    let expected = [(true, "Tuesday"), (true, "Monday"), (false, "Monday")];
    same(
        rewinds,
        expected,
        "The caretaker should hand back each snapshot once, the latest first.",
    )?;

    let (mut timeline, mut farm) = (Timeline::new(), Farm::default());
    farm.step();
    timeline.keep(&farm);
    let first = [(); 3].map(|()| farm.step());
    timeline.rewind(&mut farm);
    let again = [(); 3].map(|()| farm.step());
    same(
        again,
        first,
        "After a rewind the farm goes another way, so its snapshot misses some of its state.",
    )
}
