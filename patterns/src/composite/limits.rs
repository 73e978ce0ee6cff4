//! How large a group may be.

use crate::support::Problem;

/// A few characters must not ask for hours of play.
pub(super) const MOST_LEAVES: usize = 1000;

/// A save nests three levels for each group, and one of over 128 levels could not be read again.
const DEEPEST: usize = 8;

pub(super) fn check(leaves: usize, depth: usize) -> Result<(), Problem> {
    let cause = if leaves == 0 {
        "a group must hold a command, and be played once or more".into()
    } else if leaves > MOST_LEAVES {
        format!("a group may play at most {MOST_LEAVES} commands, with its repeats")
    } else if depth > DEEPEST {
        format!("groups may lie at most {DEEPEST} deep")
    } else {
        return Ok(());
    };
    Err(Problem::new(cause))
}
