//! Tests of the timeline. The state is a diary, and each cycle adds a dot to it.

use super::*;

#[derive(Debug, Default, Clone, PartialEq)]
struct Diary(String);

/// Every page counts as 10 bytes, and every entry as 1.
struct Page(Diary);

impl ByteSize for Page {
    fn bytes(&self) -> usize {
        10
    }
}

impl ByteSize for char {
    fn bytes(&self) -> usize {
        1
    }
}

impl Originator for Diary {
    type Snapshot = Page;

    fn snapshot(&self, max_bytes: usize) -> Result<Page, Problem> {
        if max_bytes < 10 { Err(Problem::new("too large")) } else { Ok(Page(self.clone())) }
    }

    fn restore(&self, Page(earlier): &Page) -> Result<Self, Problem> {
        Ok(earlier.clone())
    }
}

/// In `script`, `!` is a snapshot, `.` a cycle, and anything else an entry.
fn run_script(script: &str, budget: usize) -> (Diary, Timeline<Diary, char>) {
    let (mut diary, mut timeline) = (Diary::default(), Timeline::new(budget));
    for step in script.chars() {
        match step {
            '!' => timeline.keep(&diary).unwrap(),
            '.' => timeline.advance(),
            entry => timeline.record_input(entry),
        }
        diary.0.extend((step != '!').then_some(step));
        assert!(timeline.bytes <= budget);
        assert_eq!(
            timeline.bytes,
            timeline.checkpoints.iter().map(Checkpoint::bytes).sum::<usize>()
        );
    }
    (diary, timeline)
}

#[test]
fn a_branch_starts_at_the_latest_snapshot_that_is_early_enough() {
    let (diary, timeline) = run_script("!a..b!c.d.e!..", 99);
    let (start, branch) = timeline.branch(3, &diary).unwrap();
    assert_eq!((&*start.originator.0, start.inputs), ("a..b", vec![(2, 'c'), (3, 'd')]));
    assert_eq!((branch.now(), branch.bytes), (2, 22));
    assert_eq!(timeline.branch(1, &diary).unwrap().0.inputs, [(0, 'a')]);
    assert_eq!(timeline.now(), 6);
}

#[test]
fn the_recent_part_covers_the_requested_cycles_and_inputs() {
    let (diary, timeline) = run_script("!a.!bc.!d.", 99);
    let start = |cycle, inputs| timeline.recent_history(cycle, inputs, &diary).unwrap().cycle;
    assert_eq!([0, 1, 2, 3, 4, 9].map(|inputs| start(3, inputs)), [2, 2, 1, 1, 0, 0]);
    assert_eq!([0, 1, 2].map(|cycle| start(cycle, 0)), [0, 1, 2]);

    let ReplayStart { originator, inputs, .. } = timeline.recent_history(1, 0, &diary).unwrap();
    assert_eq!((&*originator.0, inputs), ("a.", vec![(1, 'b'), (1, 'c'), (2, 'd')]));
}

#[test]
fn a_timeline_reports_its_inputs_and_its_size() {
    let (_, timeline) = run_script("!a.!b", 99);
    assert!(timeline.inputs().eq(&[(0, 'a'), (1, 'b')]));
    assert_eq!(timeline.bytes(), 22);
}

#[test]
fn the_inputs_of_a_deleted_snapshot_move_to_the_previous_one() {
    let (diary, timeline) = run_script("!a.!b.!c.", 25);
    let (start, _) = timeline.branch(1, &diary).unwrap();
    assert_eq!((&*start.originator.0, start.inputs), ("", vec![(0, 'a'), (1, 'b')]));
}

#[test]
fn a_long_timeline_keeps_its_first_and_its_latest_snapshots() {
    let (_, timeline) = run_script(&"!.".repeat(1000), 120);
    let cycles: Vec<_> = timeline.checkpoints.iter().map(|checkpoint| checkpoint.cycle).collect();
    assert_eq!((cycles.len(), cycles[0], cycles[11]), (12, 0, 999));
    assert!(cycles.array_windows().all(|[a, b]| b - a <= 3 * (1000 - b) + 3), "{cycles:?}");
}

#[test]
fn the_number_of_snapshots_is_limited() {
    assert_eq!(
        run_script(&"!.".repeat(1010), usize::MAX).1.checkpoints.len(),
        budget::MAX_CHECKPOINTS
    );
}

#[test]
fn inputs_that_exceed_the_budget_clear_the_timeline() {
    let (diary, timeline) = run_script("!a.bc.!.", 12);
    assert_eq!(timeline.start(), Some(2));
    assert!(timeline.branch(1, &diary).is_err());
}

#[test]
fn a_timeline_has_no_start_if_its_snapshot_fails() {
    let (diary, mut timeline) = run_script("a.", 9);
    assert_eq!((timeline.keep(&diary), timeline.start()), (Err(Problem::new("too large")), None));
}
