//! Integration tests of the real binary and the public API. They form one test program, because
//! that links faster than many.

#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

/// Flags, menus and files, without a terminal.
mod cli {
    mod command_line;
    mod menus;
    mod output_check;
    mod random_input;
    #[cfg(unix)]
    mod streams;
    mod text_files;
    mod trails;
}

/// What earlier releases produced must keep working.
mod compatibility {
    pub mod frozen;
    mod promises;
    mod transcripts;
}

/// Batches of runs, and their tables.
mod experiments {
    mod ladder;
    mod resume;
    mod runs;
    mod tournament;
}

/// The manual and the lessons must match the code.
mod manual {
    #[cfg(unix)]
    mod docs;
    mod idioms;
    mod lessons;
    mod markdown;
    mod packaging;
    #[cfg(all(unix, feature = "tui"))]
    mod pictures;
    mod recipes;
}

/// The example plugins, the test kit, and plugins with bugs.
mod plugins {
    mod every_game;
    pub mod examples;
    #[cfg(unix)]
    mod hangs;
    #[cfg(unix)]
    mod panics;
    mod test_kit;
}

/// Saving and loading, without ever losing a game.
mod saves {
    pub mod corrupted;
    mod identities;
    #[cfg(unix)]
    pub mod overwriting;
    mod save_and_load;
}

/// Interactive use, in a pseudo-terminal.
#[cfg(unix)]
mod terminal {
    mod input;
    mod interactive;
    mod job_control;
    #[cfg(feature = "tui")]
    mod puzzles;
}

/// Traces of the patterns' calls.
mod xray {
    mod calls;
    mod live;
    mod source_lines;
    #[cfg(all(unix, feature = "tui"))]
    mod stepper;
}

#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod slow;
mod support;
mod yielding;
