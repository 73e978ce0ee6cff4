//! Switches the terminal to the full screen's mode and back.
//!
//! The normal screen is restored however the program stops: by Ctrl-Z, a panic or the watchdog.

use std::io::{self, Write};
use std::sync::Once;
use std::time::Duration;

use log::LevelFilter;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};

use crate::terminal::files::sink::Sink;

#[cfg(unix)]
use super::job::is_in_background;

/// Keeps the terminal in raw mode and on its alternate screen until it is dropped.
pub struct AlternateScreen {
    /// The log level to restore. Logging is off while it would write over the screen.
    log_level: LevelFilter,
}

impl AlternateScreen {
    pub fn enter() -> io::Result<Self> {
        // A panic prints its message before anything is dropped. Leave the alternate screen first,
        // or the message would disappear with it.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        let screen = Self { log_level: log::max_level() };
        if Sink::Stderr.is_terminal() {
            log::set_max_level(LevelFilter::Off);
        }
        // Resizes are detected only after the first poll, and one may come with the first frame.
        event::poll(Duration::ZERO)?;
        show(&mut Sink::Stdout.open())?;
        Ok(screen)
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        restore();
        log::set_max_level(self.log_level);
    }
}

pub fn restore() {
    // A background job has already released the terminal.
    #[cfg(unix)]
    if is_in_background() {
        return;
    }
    if is_on() {
        _ = terminal::disable_raw_mode();
        _ = hide(&mut Sink::Stdout.open());
    }
}

pub fn is_on() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(true)
}

pub fn show(out: &mut impl Write) -> io::Result<()> {
    execute!(out, EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)?;
    // Old Windows consoles do not support bracketed paste. They send pasted text as keys.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

pub fn hide(out: &mut impl Write) -> io::Result<()> {
    _ = execute!(out, DisableBracketedPaste);
    execute!(out, LeaveAlternateScreen, cursor::Show)
}
