//! Takes the terminal over for the full screen, and gives it back on every way out.

use std::io;
use std::sync::Once;

use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};

use crate::Problem;
use crate::terminal::sink::Sink;

/// While this lives, the terminal is raw and on its alternate screen.
pub(super) struct FullScreen(());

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
        let screen = Self(());
        execute!(Sink::Stdout.open(), EnterAlternateScreen, Clear(ClearType::All))?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        _ = terminal::disable_raw_mode();
        _ = execute!(Sink::Stdout.open(), LeaveAlternateScreen, cursor::Show);
    }
}
