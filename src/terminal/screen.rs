//! The full screen: one more observer, and keys and a clock that become the session's inputs.

mod canvas;
mod chart;
mod clock;
mod draw;
mod keys;
mod view;
mod watcher;

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use ratatui::crossterm::event::{Event, KeyEvent, KeyEventKind};
use ratatui::layout::Rect;

use self::canvas::Canvas;
use self::clock::{Clock, FRAME};
use self::keys::Action;
use self::view::View;
use self::watcher::{Seen, Watcher};
use super::console::Console;
use super::display::SCREEN;
use crate::session::{Input, Session, Status, Wait, Watched};
use crate::{Pattern, Problem};

pub(super) struct Screen {
    canvas: Canvas,
    view: View,
    seen: (Sender<Seen>, Receiver<Seen>),
    /// The patterns that the session x-rayed at the latest frame.
    xray: Vec<Pattern>,
    /// A key that came during a rewind, and waits for its end.
    held: Option<KeyEvent>,
}

/// The keyboard has closed, or a signal has come.
struct Closed;

impl Screen {
    /// Serves one frame of a session that is in full screen, on the screen that is `open` or a new one.
    pub fn serve(
        open: &mut Option<Self>,
        session: &mut Session<'_>,
        console: &mut Console,
        color: ColorChoice,
    ) {
        let screen =
            open.take().map_or_else(|| Self::new(session, console.out.has_color(color)), Ok);
        match screen.and_then(|mut screen| screen.turn(session, console).map(|()| screen)) {
            Ok(screen) => *open = Some(screen).filter(|_| session.voice().showing().is_full_screen),
            Err(error) => {
                session.take(Input::Quit);
                let problem = Problem::new(format!("cannot draw the full screen: {error}"));
                session.voice().fail(Status::Failed, problem);
            }
        }
    }

    fn new(session: &Session<'_>, has_color: bool) -> io::Result<Self> {
        let mut view = View::new(has_color);
        session.game().into_iter().for_each(|active| view.start(active));
        Ok(Self { canvas: canvas::open()?, view, seen: channel(), xray: Vec::new(), held: None })
    }

    fn turn(&mut self, session: &mut Session<'_>, console: &mut Console) -> io::Result<()> {
        let served = if let Wait::Screen(watched) = session.waits_for() {
            self.draw(watched, session)?;
            self.play(session, console)
        } else {
            self.work(session, console)?
        };
        if let Err(Closed) = served {
            session.take(Input::Quit);
        }
        Ok(())
    }

    /// Waits for a key or for the clock, and passes on what they ask for.
    fn play(&mut self, session: &mut Session<'_>, console: &mut Console) -> Result<(), Closed> {
        // With no clock running, this waits for ever and uses no CPU.
        let patience = self.view.clock.as_ref().and_then(Clock::patience).unwrap_or(Duration::MAX);
        let key = match self.held.take() {
            Some(key) => Some(key),
            None => next_key(patience, console)?,
        };
        match key.map_or(Action::Nothing, |key| keys::press(&mut self.view, key)) {
            Action::Nothing => {}
            Action::Leave => session.take(Input::Leave),
            Action::Quit => session.take(Input::Quit),
            Action::Interrupt => session.take(Input::Interrupt),
            Action::Rewind => session.take(Input::Rewind(1)),
            Action::Step => {
                session.take(Input::Interrupt);
                session.take(Input::Tick);
            }
            Action::Propose(line) if self.has_preview(&line, session) => {
                self.view.proposed = Some(line);
            }
            Action::Propose(line) | Action::Obey(line) => {
                session.take(Input::Line(&line));
                return Ok(());
            }
        }
        self.keep_pace(session);
        Ok(())
    }

    /// Runs the cycles that are due, but no longer than a frame, so that keys are still answered.
    fn keep_pace(&mut self, session: &mut Session<'_>) {
        let (Some(clock), Wait::Screen(watched)) = (&mut self.view.clock, session.waits_for())
        else {
            return;
        };
        let started = Instant::now();
        for _ in 0..watched.cycles_left.unwrap_or_else(|| clock.due(started)) {
            if session.game().is_none_or(|active| active.game.is_over()) {
                return clock.pause();
            }
            session.take(Input::Tick);
            if started.elapsed() >= FRAME {
                return;
            }
        }
    }

    /// Gives a rewind a frame's worth of ticks. One that takes longer is shown, and can be stopped.
    fn work(
        &mut self,
        session: &mut Session<'_>,
        console: &mut Console,
    ) -> io::Result<Result<(), Closed>> {
        self.view.clock.iter_mut().for_each(Clock::pause);
        let started = Instant::now();
        while let Wait::Tick(progress) = session.waits_for() {
            if let Some(progress) = progress.filter(|_| started.elapsed() >= FRAME) {
                self.view.rewinding = Some(progress);
                self.canvas.draw(|frame| draw::draw(&mut self.view, frame))?;
                return Ok(self.look_for_a_stop(session, console));
            }
            session.take(Input::Tick);
        }
        Ok(Ok(()))
    }

    fn look_for_a_stop(
        &mut self,
        session: &mut Session<'_>,
        console: &mut Console,
    ) -> Result<(), Closed> {
        if self.held.is_none() {
            self.held = next_key(Duration::ZERO, console)?;
        }
        if self.held.take_if(|key| keys::is_stop(*key)).is_some() {
            session.take(Input::Interrupt);
        }
        Ok(())
    }

    fn has_preview(&self, line: &str, session: &Session<'_>) -> bool {
        let room = draw::room(&self.view, Rect::default());
        session.game().is_some_and(|active| active.game.preview(line, room).is_some())
    }

    fn draw(&mut self, watched: Watched, session: &mut Session<'_>) -> io::Result<()> {
        let xray = &session.voice().showing().xray;
        if self.xray != *xray {
            (self.xray, self.view.shows_xray) = (xray.clone(), !xray.is_empty());
        }
        self.gather(session);
        if let Some(active) = session.game() {
            self.view.describe(active, watched);
        }
        // The size and the x-ray pane may have changed, so each frame has a watcher of its own.
        let room = draw::room(&self.view, self.canvas.size()?.into());
        let xray = match (self.view.shows_xray, &self.xray[..]) {
            (false, _) => &[],
            (true, []) => Pattern::ALL,
            (true, chosen) => chosen,
        };
        let watcher = Watcher::new(self.seen.0.clone(), room, xray.to_vec());
        session.voice().stage.bus.attach(SCREEN, Box::new(watcher));

        session.show_frame(self.view.proposed.as_deref());
        self.gather(session);
        self.canvas.draw(|frame| draw::draw(&mut self.view, frame)).map(drop)
    }

    fn gather(&mut self, session: &Session<'_>) {
        if let Some(active) = session.game() {
            self.seen.1.try_iter().for_each(|seen| self.view.take(seen, active));
        }
    }
}

/// The next key, unless `patience` is up first or the terminal is resized.
fn next_key(patience: Duration, console: &mut Console) -> Result<Option<KeyEvent>, Closed> {
    match console.keyboard.as_mut().ok_or(Closed)?.event(patience).map_err(|()| Closed)? {
        Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Ok(Some(key)),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests;
