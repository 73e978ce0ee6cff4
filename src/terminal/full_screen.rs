//! Takes the terminal over for the full screen, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::Once;
use std::time::Duration;

use log::LevelFilter;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};

use super::background::is_in_background;
use super::sink::Sink;
use crate::Problem;

/// While this lives, the terminal is raw and on its alternate screen.
pub(super) struct FullScreen {
    /// The log level to restore. The log is off while it would write over the screen.
    log_level: LevelFilter,
}

pub(super) fn switch(screen: &mut Option<FullScreen>, is_wanted: bool) -> Result<(), Problem> {
    if !is_wanted {
        *screen = None;
    } else if screen.is_none() {
        let refusal = |error| Problem::new(format!("cannot go into full screen: {error}"));
        *screen = Some(FullScreen::enter().map_err(refusal)?);
    }
    Ok(())
}

impl FullScreen {
    fn enter() -> io::Result<Self> {
        // A panic's message is printed before anything is dropped, and must not be wiped.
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
        // Resizes are noticed only from the first poll on, and one may come with the first frame.
        event::poll(Duration::ZERO)?;
        show(&mut Sink::Stdout.open())?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
        log::set_max_level(self.log_level);
    }
}

pub(super) fn restore() {
    // In the background, the terminal has been given back already.
    if is_on() && !is_in_background() {
        _ = terminal::disable_raw_mode();
        _ = hide(&mut Sink::Stdout.open());
    }
}

pub(super) fn is_on() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(true)
}

pub(super) fn show(out: &mut impl Write) -> io::Result<()> {
    execute!(out, EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)?;
    // An old Windows console has no such thing, and its pastes come as keys.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

pub(super) fn hide(out: &mut impl Write) -> io::Result<()> {
    _ = execute!(out, DisableBracketedPaste);
    execute!(out, LeaveAlternateScreen, cursor::Show)
}
