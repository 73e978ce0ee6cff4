//! What a timeline promises, shown on a diary that gains a dot in each cycle.

use super::*;

#[derive(Debug, Default, Clone, PartialEq)]
struct Diary(String);

/// Every page weighs 10 bytes, and every entry 1.
struct Page(Diary);

impl Weight for Page {
    fn bytes(&self) -> usize {
        10
    }
}

impl Weight for char {
    fn bytes(&self) -> usize {
        1
    }
}

impl Originator for Diary {
    type Snapshot = Page;

    fn snapshot(&self, most: usize) -> Result<Page, Problem> {
        if most < 10 { Err(Problem::new("too large")) } else { Ok(Page(self.clone())) }
    }

    fn restore(&self, Page(earlier): &Page) -> Result<Self, Problem> {
        Ok(earlier.clone())
    }
}

/// In `script`, `!` is a snapshot, `.` a cycle, and anything else an entry.
fn lived(script: &str, budget: usize) -> (Diary, Timeline<Diary, char>) {
    let (mut diary, mut timeline) = (Diary::default(), Timeline::new(budget));
    for step in script.chars() {
        match step {
            '!' => timeline.keep(&diary).unwrap(),
            '.' => timeline.advance(),
            entry => timeline.note(entry),
        }
        diary.0.extend((step != '!').then_some(step));
        assert!(timeline.bytes <= budget);
        assert_eq!(timeline.bytes, timeline.chapters.iter().map(Chapter::bytes).sum::<usize>());
    }
    (diary, timeline)
}

#[test]
fn a_branch_starts_at_the_latest_snapshot_that_is_early_enough() {
    let (diary, timeline) = lived("!a..b!c.d.e!..", 99);
    let branch = timeline.branch(3, &diary).unwrap();
    assert_eq!((&*branch.originator.0, branch.inputs), ("a..b", vec![(2, 'c'), (3, 'd')]));
    assert_eq!((branch.timeline.now(), branch.timeline.bytes), (2, 22));
    assert_eq!(timeline.branch(1, &diary).unwrap().inputs, [(0, 'a')]);
    assert_eq!(timeline.now(), 6);
}

#[test]
fn a_lead_up_starts_at_the_latest_snapshot_with_the_cycles_and_inputs_that_are_asked_for() {
    let (diary, timeline) = lived("!a.!bc.!d.", 99);
    let start = |cycle, inputs| timeline.lead_up(cycle, inputs, &diary).unwrap().cycle;
    assert_eq!([0, 1, 2, 3, 4, 9].map(|inputs| start(3, inputs)), [2, 2, 1, 1, 0, 0]);
    assert_eq!([0, 1, 2].map(|cycle| start(cycle, 0)), [0, 1, 2]);

    let LeadUp { originator, inputs, .. } = timeline.lead_up(1, 0, &diary).unwrap();
    assert_eq!((&*originator.0, inputs), ("a.", vec![(1, 'b'), (1, 'c'), (2, 'd')]));
}

#[test]
fn a_timeline_tells_its_inputs_and_its_weight() {
    let (_, timeline) = lived("!a.!b", 99);
    assert!(timeline.inputs().eq(&[(0, 'a'), (1, 'b')]));
    assert_eq!(timeline.bytes(), 22);
}

#[test]
fn a_dropped_snapshot_leaves_its_inputs_to_the_one_before() {
    let (diary, timeline) = lived("!a.!b.!c.", 25);
    let branch = timeline.branch(1, &diary).unwrap();
    assert_eq!((&*branch.originator.0, branch.inputs), ("", vec![(0, 'a'), (1, 'b')]));
}

#[test]
fn a_long_life_keeps_its_start_and_its_latest_snapshots() {
    let (_, timeline) = lived(&"!.".repeat(1000), 120);
    let cycles: Vec<_> = timeline.chapters.iter().map(|chapter| chapter.cycle).collect();
    assert_eq!((cycles.len(), cycles[0], cycles[11]), (12, 0, 999));
    assert!(cycles.array_windows().all(|[a, b]| b - a <= 3 * (1000 - b) + 3), "{cycles:?}");
}

#[test]
fn small_snapshots_are_thinned_out_too() {
    assert_eq!(lived(&"!.".repeat(1010), usize::MAX).1.chapters.len(), MOST_CHAPTERS);
}

#[test]
fn inputs_that_outgrow_the_budget_end_the_past() {
    let (diary, timeline) = lived("!a.bc.!.", 12);
    assert_eq!(timeline.start(), Some(2));
    assert!(timeline.branch(1, &diary).is_err());
}

#[test]
fn without_a_snapshot_there_is_no_past() {
    let (diary, mut timeline) = lived("a.", 9);
    assert_eq!((timeline.keep(&diary), timeline.start()), (Err(Problem::new("too large")), None));
}
