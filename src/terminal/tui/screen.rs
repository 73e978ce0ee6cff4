//! The game screen. An observer collects what to draw, and keys and a clock produce the input.

mod board;
mod chart;
mod clock;
mod cursor;
mod draw;
mod keys;
mod lines;
mod observer;
mod panes;
mod view;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind};
use ratatui::layout::Rect;
use tiltyard_patterns::trace::PatternSet;
use tiltyard_session::{Input, Progress, ScreenState, Session, Wait};

use self::clock::{Clock, FRAME_TIME};
use self::cursor::Cursor;
use self::keys::Action;
use self::observer::{GridSpace, ScreenObserver, Update};
use self::view::View;
use super::{Canvas, CloseReason, clear_canvas, next_event, open_canvas};
use crate::Size;
use crate::terminal::console::Console;
use crate::terminal::display::SCREEN;
use crate::terminal::signals::alternate_screen::is_ctrl_c;
use crate::terminal::signals::platform;

pub struct Screen {
    canvas: Canvas,
    view: View,
    /// The channel on which the observer sends its updates.
    updates: (Sender<Update>, Receiver<Update>),
    /// The settings of the observer that is currently attached.
    observer_settings: Option<(GridSpace, PatternSet)>,
    /// The patterns that the session's x-ray showed in the last frame.
    xray: PatternSet,
    /// Events that arrived during a replay, and are handled after it.
    queued: VecDeque<Event>,
}

impl Screen {
    pub fn open(session: &Session<'_>, has_color: bool) -> io::Result<Self> {
        let mut view = View { has_color, ..View::default() };
        if let Some(active) = session.game() {
            view.start(active);
        }
        Ok(Self {
            canvas: open_canvas()?,
            view,
            updates: channel(),
            observer_settings: None,
            xray: PatternSet::default(),
            queued: VecDeque::new(),
        })
    }

    /// Draws a frame, waits for a key or for the clock, and performs the resulting action.
    pub fn play(
        &mut self,
        state: ScreenState,
        session: &mut Session<'_>,
        console: &mut Console,
    ) -> Result<(), CloseReason> {
        // Pasted lines are sent one at a time, each after the previous line's run has finished.
        let pasted = console.pasted.pop_front_if(|_| state.cycles_left.is_none());
        self.draw(state, session)?;
        let action = match pasted {
            Some(line) => Action::Submit(line),
            None => self.next_action(console)?,
        };
        match action {
            Action::Nothing => {}
            Action::Repaint => self.repaint()?,
            Action::Suspend if platform::suspend() => {}
            Action::Suspend => self.view.remark = Some("there is no shell to return to".into()),
            Action::Leave => session.handle_input(Input::Leave),
            Action::Quit => session.handle_input(Input::Quit),
            Action::Interrupt => session.handle_input(Input::Interrupt),
            Action::Rewind => session.handle_input(Input::Rewind(1)),
            Action::Pick(movement) => {
                let (old, scene) = (self.view.cursor.take(), &self.view.scene);
                self.view.cursor = session
                    .game()
                    .and_then(|active| Cursor::moved(old, movement, &*active.game, scene));
            }
            Action::Step => {
                session.handle_input(Input::Interrupt);
                session.handle_input(Input::Tick);
            }
            Action::Propose(line) if self.has_preview(&line, session) => {
                self.view.proposed = Some(line);
            }
            Action::Propose(line) | Action::Submit(line) => {
                // The line may have switched to another game, whose clock has not started.
                session.handle_input(Input::Line(&line));
                return Ok(());
            }
        }
        self.run_due_cycles(session);
        Ok(())
    }

    /// Clears the terminal, so that the next frame is drawn in full.
    pub fn repaint(&mut self) -> io::Result<()> {
        clear_canvas(&mut self.canvas)
    }

    fn next_action(&mut self, console: &mut Console) -> Result<Action, CloseReason> {
        // If the clock is paused, this blocks until an event arrives and uses no CPU.
        let timeout = self.view.clock.as_ref().and_then(Clock::timeout);
        let event = match self.queued.pop_front() {
            None => next_event(timeout, console)?,
            queued => queued,
        };
        Ok(match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                keys::press(&mut self.view, key)
            }
            Some(Event::Paste(text)) => {
                console.pasted.extend(keys::paste(&mut self.view, &text));
                Action::Nothing
            }
            Some(Event::Resize(..)) => Action::Repaint,
            _ => Action::Nothing,
        })
    }

    /// Runs the cycles that are due. Stops after one frame's time, so that keys stay responsive.
    fn run_due_cycles(&mut self, session: &mut Session<'_>) {
        let (Some(clock), Wait::Screen(state)) = (&mut self.view.clock, session.waits_for()) else {
            return;
        };
        let started = Instant::now();
        self.view.saw_turning_point = false;
        for _ in 0..state.cycles_left.unwrap_or_else(|| clock.due(started)) {
            if session.game().is_none_or(|active| active.game.is_over()) {
                return self.pause();
            }
            session.handle_input(Input::Tick);
            self.apply_updates(session);
            self.chart_between_frames(session);
            if self.view.saw_turning_point && self.view.auto_pauses {
                session.handle_input(Input::Interrupt);
                return self.pause();
            }
            if started.elapsed() >= FRAME_TIME {
                return;
            }
        }
    }

    /// Samples the chart if needed. At full speed, a whole game may pass between two frames.
    fn chart_between_frames(&mut self, session: &Session<'_>) {
        let cycle = self.view.now;
        if let Some(active) = session.game().filter(|_| self.view.chart.is_due(cycle)) {
            self.view.chart.sample(cycle, &active.game.scene(Size::new(1, 1)));
        }
    }

    fn pause(&mut self) {
        self.view.clock.iter_mut().for_each(Clock::pause);
    }

    /// Advances a replay for one frame's time. A longer one shows its progress, and can be stopped.
    pub fn replay(
        &mut self,
        session: &mut Session<'_>,
        console: &mut Console,
    ) -> Result<(), CloseReason> {
        self.pause();
        let started = Instant::now();
        while let Wait::Tick(progress) = session.waits_for() {
            if let Some(progress) = progress.filter(|_| started.elapsed() >= FRAME_TIME) {
                return self.show_progress(progress, session, console);
            }
            session.handle_input(Input::Tick);
        }
        Ok(())
    }

    fn show_progress(
        &mut self,
        progress: Progress,
        session: &mut Session<'_>,
        console: &Console,
    ) -> Result<(), CloseReason> {
        self.view.replaying = Some(progress);
        self.canvas.draw(|frame| draw::draw(&mut self.view, frame))?;
        while let Some(event) = next_event(Some(Duration::ZERO), console)? {
            let is_escape = event.as_key_press_event().is_some_and(|key| key.code == KeyCode::Esc);
            if is_escape || is_ctrl_c(&event) {
                self.queued.clear();
                session.handle_input(Input::Interrupt);
                break;
            }
            self.queued.push_back(event);
        }
        Ok(())
    }

    fn has_preview(&self, line: &str, session: &Session<'_>) -> bool {
        let grid_space = draw::grid_space(&self.view, Rect::default()).beside_panes;
        session.game().is_some_and(|active| active.game.preview(line, grid_space).is_some())
    }

    fn draw(&mut self, state: ScreenState, session: &mut Session<'_>) -> io::Result<()> {
        let xray = session.output().display_options().xray;
        if self.xray != xray {
            (self.xray, self.view.shows_xray) = (xray, !xray.is_empty());
        }
        self.apply_updates(session);
        if let Some(active) = session.game() {
            self.view.refresh(active, state);
        }
        self.attach_observer(session)?;
        session.show_frame(self.view.previewed());
        self.apply_updates(session);
        self.canvas.draw(|frame| draw::draw(&mut self.view, frame)).map(drop)
    }

    /// Attaches a new observer if the available space or the x-ray pane has changed.
    fn attach_observer(&mut self, session: &mut Session<'_>) -> io::Result<()> {
        let grid_space = draw::grid_space(&self.view, self.canvas.size()?.into());
        let xray = match self.view.shows_xray {
            true if self.xray.is_empty() => PatternSet::ALL,
            true => self.xray,
            false => PatternSet::default(),
        };
        let wanted = Some((grid_space, xray));
        if self.observer_settings != wanted {
            let observer = ScreenObserver { updates: self.updates.0.clone(), grid_space, xray };
            session.output().env.bus.attach(SCREEN, Box::new(observer));
            self.observer_settings = wanted;
        }
        session.output().flush();
        Ok(())
    }

    /// Applies the observer's pending updates to the view.
    fn apply_updates(&mut self, session: &Session<'_>) {
        if let Wait::Screen(state) = session.waits_for() {
            self.view.set_cycle(state.cycle);
        }
        if let Some(active) = session.game() {
            self.updates.1.try_iter().for_each(|update| self.view.apply(update, active));
        }
    }
}

#[cfg(test)]
mod tests;
