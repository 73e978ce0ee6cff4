//! Rewinds an originator that the student has not seen, and then the farm.

use tiltyard_exercises::{CheckResult, ensure_eq};

use super::answer::{Farm, Originator, Timeline};

struct Diary(&'static str);

/// A snapshot that the timeline can neither clone nor read.
struct DiarySnapshot(&'static str);

impl Originator for Diary {
    type Snapshot = DiarySnapshot;

    fn snapshot(&self) -> DiarySnapshot {
        DiarySnapshot(self.0)
    }

    fn restore(&mut self, snapshot: DiarySnapshot) {
        self.0 = snapshot.0;
    }
}

pub fn check() -> CheckResult {
    let (mut timeline, mut diary) = (Timeline::new(), Diary("Monday"));
    for day in ["Tuesday", "Wednesday"] {
        timeline.keep(&diary);
        diary.0 = day;
    }
    let rewinds = [(); 3].map(|()| (timeline.rewind(&mut diary), diary.0));
    let expected = [(true, "Tuesday"), (true, "Monday"), (false, "Monday")];
    ensure_eq(
        rewinds,
        expected,
        "`rewind` should restore each snapshot once, newest first, and then return false. Monday and Tuesday were stored. These are the result and the state after each of three rewinds:",
    )?;

    let (mut timeline, mut farm) = (Timeline::new(), Farm::default());
    farm.step();
    timeline.keep(&farm);
    let first = [(); 3].map(|()| farm.step());
    timeline.rewind(&mut farm);
    let again = [(); 3].map(|()| farm.step());
    ensure_eq(
        again,
        first,
        "The farm behaves differently after a rewind, so some of its state is not saved or not restored.",
    )
}
