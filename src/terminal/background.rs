//! Whether the terminal is another job's, so that reading it or changing its mode stops the program.

#[cfg(unix)]
pub(super) fn is_in_background() -> bool {
    let foreground = rustix::termios::tcgetpgrp(rustix::stdio::stdin());
    foreground.is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(all(not(unix), feature = "tui"))]
pub(super) fn is_in_background() -> bool {
    false
}
