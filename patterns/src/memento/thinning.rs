//! Which snapshot a full timeline gives up.

/// The index of the snapshot that leaves the smallest gap for its age, given each one's cycle.
///
/// So snapshots lie close together near the present, and a replay is long only when it goes far
/// back. The first is never chosen, and the latest only when there is no other.
pub(super) fn least_missed(cycles: &[u64], now: u64) -> Option<usize> {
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
    fn of_equal_gaps_the_oldest_is_widened_but_not_for_ever() {
        assert_eq!(least_missed(&[0, 10, 20, 30, 40], 40), Some(1));
        assert_eq!(least_missed(&[0, 60, 70, 80, 90, 100], 100), Some(2));
    }

    #[test]
    fn several_may_be_of_the_present_cycle() {
        assert_eq!(least_missed(&[0, 5, 5, 5], 5), Some(2));
    }

    #[test]
    fn the_first_stays() {
        assert_eq!([&[0, 5][..], &[0], &[]].map(|all| least_missed(all, 5)), [Some(1), None, None]);
    }
}
