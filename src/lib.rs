//! Tiltyard.
