//! The stepper at a terminal: keys move a cursor through calls, and each step is drawn.

mod draw;
mod panes;
mod source;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use tiltyard_session::calls::{Calls, Cursor, Motion};

use self::draw::View;
use self::source::Focus;
use super::canvas::{self, Stop, lowercase, next_event};
use super::console::Console;
use super::job;

/// How far a key scrolls the source, in lines.
const PAGE: isize = 5;

/// Lets the player step through `calls`, until they leave.
pub(super) fn run(calls: &Calls, has_color: bool, console: &Console) -> Result<(), Stop> {
    let Some(cursor) = Cursor::new(&calls.tape) else { return Ok(()) };
    let (mut canvas, mut view) =
        (canvas::open()?, View { calls, cursor, focus: Focus::default(), remark: None, has_color });
    canvas::wipe(&mut canvas)?;
    loop {
        canvas.draw(|frame| draw::draw(&mut view, frame))?;
        let key = match next_event(None, console)? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Some(Event::Resize(..)) => {
                canvas::wipe(&mut canvas)?;
                continue;
            }
            _ => continue,
        };
        view.remark = None;
        let code = if key.code == KeyCode::Char('G') { key.code } else { lowercase(key.code) };
        match (code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) => return Err(Stop::Closed),
            (KeyCode::Char('l'), true) => canvas::wipe(&mut canvas)?,
            (KeyCode::Char('z'), true) => _ = job::suspend(),
            (KeyCode::Esc | KeyCode::Char('q'), false) => return Ok(()),
            (KeyCode::Char('['), false) => view.focus.scroll -= PAGE,
            (KeyCode::Char(']'), false) => view.focus.scroll += PAGE,
            (KeyCode::Char('c'), false) => {
                view.focus = Focus { is_on_caller: !view.focus.is_on_caller, scroll: 0 };
            }
            (code, _) => match motion(code) {
                Some(motion) => {
                    view.cursor.go(motion);
                    view.focus = Focus::default();
                }
                None => view.remark = Some(canvas::does_nothing(key)),
            },
        }
    }
}

/// Page Up and Page Down are what a presenter's remote sends.
fn motion(key: KeyCode) -> Option<Motion> {
    Some(match key {
        KeyCode::Right | KeyCode::PageDown | KeyCode::Enter | KeyCode::Char(' ' | 'i' | 's') => {
            Motion::In
        }
        KeyCode::Down | KeyCode::Char('n') => Motion::Over,
        KeyCode::Char('o' | 'u') => Motion::Out,
        KeyCode::Left | KeyCode::PageUp | KeyCode::Backspace | KeyCode::Char('b') => Motion::Back,
        KeyCode::Up | KeyCode::Char('p') => Motion::BackOver,
        KeyCode::Home | KeyCode::Char('g') => Motion::First,
        KeyCode::End | KeyCode::Char('G') => Motion::Last,
        _ => return None,
    })
}
