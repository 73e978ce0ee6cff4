//! Keeps a timeline within its memory budget by deleting snapshots.

use super::{ByteSize, Checkpoint, Cycle, Originator, Timeline};

/// The maximum number of snapshots. With more, choosing one to delete would take more time than
/// the extra snapshots save in replays.
pub(super) const MAX_CHECKPOINTS: usize = 1000;

impl<O: Originator, Input> Timeline<O, Input> {
    /// Deletes snapshots other than the first, which only makes replays longer. If that is not
    /// enough, clears the timeline.
    pub(super) fn fit_budget(&mut self) {
        while self.bytes > self.budget || self.checkpoints.len() > MAX_CHECKPOINTS {
            let cycles: Vec<_> = self.checkpoints.iter().map(|point| point.cycle).collect();
            let Some(index) = least_useful(&cycles, self.now) else {
                self.checkpoints = Vec::new();
                self.bytes = 0;
                return;
            };
            let Checkpoint { snapshot, inputs, .. } = self.checkpoints.remove(index);
            self.checkpoints[index - 1].inputs.extend(inputs);
            self.bytes -= snapshot.bytes();
        }
    }
}

/// Returns the index of the snapshot whose deletion leaves the smallest gap, relative to its age.
///
/// Recent snapshots therefore stay close together, and a replay is long only if it goes far back.
/// The first snapshot is never chosen, and the last one only if there is no other choice.
fn least_useful(cycles: &[Cycle], now: Cycle) -> Option<usize> {
    let gaps = cycles.array_windows().map(|&[before, cycle, after]| {
        (u128::from(after - before) << 32) / (u128::from(now - cycle) + 1)
    });
    let between_two = gaps.zip(1..).min().map(|(_, index)| index);
    between_two.or((cycles.len() == 2).then_some(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_snapshots_go_first_until_their_gaps_are_large() {
        assert_eq!(least_useful(&[0, 10, 20, 30, 40], 40), Some(1));
        assert_eq!(least_useful(&[0, 60, 70, 80, 90, 100], 100), Some(2));
    }

    #[test]
    fn several_snapshots_may_have_the_current_cycle() {
        assert_eq!(least_useful(&[0, 5, 5, 5], 5), Some(2));
    }

    #[test]
    fn the_first_snapshot_is_never_chosen() {
        assert_eq!([&[0, 5][..], &[0], &[]].map(|all| least_useful(all, 5)), [Some(1), None, None]);
    }
}
