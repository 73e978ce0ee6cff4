//! Care for text that a user typed: splitting it, quoting it safely and guessing what was meant.

pub use tiltyard_patterns::support::text::{
    counted, did_you_mean, first_word, is_control, is_space, quoted, tallied, unquoted,
};
