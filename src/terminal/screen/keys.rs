//! What each key does on the full screen.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;

use super::cursor::Move;
use super::line;
use super::view::View;
use crate::terminal::canvas::{does_nothing, lowercase};
use crate::{Direction, Press, text};

/// These are newer than some games, so each yields to one that has the key. So do the arrows.
pub(super) const REWIND: char = ',';
pub(super) const AUTO_PAUSE: char = 'p';
pub(super) const NEXT_SIGHT: char = 'n';

/// What a key leaves for the loop to do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Action {
    Nothing,
    Obey(String),
    /// Preview the line if the game can, and else obey it.
    Propose(String),
    Step,
    Rewind,
    Pick(Move),
    /// Drop a typed run, or a question.
    Interrupt,
    Repaint,
    Suspend,
    Leave,
    Quit,
}

pub(super) fn press(view: &mut View, key: KeyEvent) -> Action {
    view.remark = None;
    view.fresh.clear();
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    let key = match (lowercase(key.code), is_control) {
        (KeyCode::Char('c'), true) => return Action::Quit,
        (KeyCode::Char('l'), true) => return Action::Repaint,
        (KeyCode::Char('z'), true) => return Action::Suspend,
        // That is a line feed, as pasted text has.
        (KeyCode::Char('j'), true) => KeyCode::Enter.into(),
        _ => key,
    };
    if let Some((page, scroll)) = view.page.take() {
        let by = match key.code {
            _ if view.hidden_lines == 0 => return Action::Nothing,
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -10,
            KeyCode::PageDown | KeyCode::Char(' ') => 10,
            _ => return Action::Nothing,
        };
        view.page = Some((page, scroll.saturating_add_signed(by).min(view.hidden_lines)));
        return Action::Nothing;
    }
    let proposed = view.proposed.take();
    let has_text = view.typed.as_ref().is_some_and(|line| !line.value().is_empty());
    let action = match (lowercase(key.code), key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::F(1), _) => Some(Action::Obey("help".into())),
        (KeyCode::F(2), _) | (KeyCode::Char('s'), true) => Some(Action::Obey("save".into())),
        (KeyCode::F(3), _) | (KeyCode::Char('o'), true) => Some(Action::Obey("load".into())),
        (KeyCode::F(4), _) => Some(Action::Obey("calls".into())),
        // Inside a line it parts two words, as in a file.
        (KeyCode::Tab, _) if has_text => edit(view, KeyCode::Char(' ').into()),
        (KeyCode::Tab, _) => {
            view.shows_xray = !view.shows_xray;
            Some(Action::Nothing)
        }
        (KeyCode::Esc, _) if proposed.is_some() => Some(Action::Nothing),
        _ if view.typed.is_some() => edit(view, key),
        (_, true) => None,
        (code, false) => command(view, code, proposed),
    };
    action.unwrap_or_else(|| {
        view.remark = Some(does_nothing(key));
        Action::Nothing
    })
}

/// `None` if the key does nothing to the typed line.
fn edit(view: &mut View, key: KeyEvent) -> Option<Action> {
    let typed = view.typed.as_mut()?;
    let action = match key.code {
        KeyCode::Enter => {
            let line = typed.value().trim_matches(text::is_space);
            view.history.add(line);
            Action::Obey(line.into())
        }
        KeyCode::Esc if view.watched.question.is_some() => Action::Interrupt,
        KeyCode::Esc if view.always_types && typed.value().is_empty() => Action::Leave,
        KeyCode::Esc => Action::Nothing,
        KeyCode::Up | KeyCode::Down => {
            *typed = view.history.recall(if key.code == KeyCode::Up { 1 } else { -1 });
            return Some(Action::Nothing);
        }
        _ => return line::edit(typed, key).then_some(Action::Nothing),
    };
    view.typed = view.always_types.then(Input::default);
    Some(action)
}

/// Puts pasted text on the typed line, which opens for it. Gives the lines that are complete.
pub(super) fn paste(view: &mut View, text: &str) -> Vec<String> {
    (view.page, view.proposed, view.remark) = (None, None, None);
    let lines = line::paste(view.typed.get_or_insert_default(), text);
    view.typed.take_if(|rest| rest.value().is_empty() && !view.always_types);
    lines
}

/// `None` if the key is neither the screen's nor the game's.
fn command(view: &mut View, code: KeyCode, proposed: Option<String>) -> Option<Action> {
    let pressed = |press: Press| match (press, code) {
        (Press::Char(ours), KeyCode::Char(theirs)) => ours.eq_ignore_ascii_case(&theirs),
        (Press::Arrow(way), _) => code == arrow_key(way),
        (Press::Enter, KeyCode::Enter) => true,
        _ => false,
    };
    let key = view.keys.iter().find(|key| pressed(key.press));
    let (line, is_instant) =
        (key.map(|key| key.line.clone()), key.is_some_and(|key| key.is_instant));
    match (code, proposed, line, &mut view.clock) {
        (KeyCode::Esc, ..) if view.cursor.is_some() => view.cursor = None,
        (KeyCode::Esc, ..) => return Some(Action::Leave),
        (KeyCode::Char(':'), ..) => view.typed = Some(Input::default()),
        (KeyCode::Char(' '), .., Some(clock)) => {
            clock.toggle();
            return Some(Action::Interrupt);
        }
        (KeyCode::Char('+' | '='), .., Some(clock)) => clock.change_speed(1),
        (KeyCode::Char('-'), .., Some(clock)) => clock.change_speed(-1),
        (KeyCode::Char('.'), .., Some(clock)) => {
            clock.pause();
            return Some(Action::Step);
        }
        (KeyCode::Enter, Some(proposed), ..) => return Some(Action::Obey(proposed)),
        (_, Some(proposed), Some(line), _) if proposed == line => return Some(Action::Obey(line)),
        (_, _, Some(line), _) if is_instant => return Some(Action::Obey(line)),
        (_, _, Some(line), _) => return Some(Action::Propose(line)),
        (KeyCode::Char(REWIND), .., Some(_)) => return Some(Action::Rewind),
        (KeyCode::Char(AUTO_PAUSE), .., Some(_)) => view.auto_pauses = !view.auto_pauses,
        (KeyCode::Char('q'), ..) => return Some(Action::Leave),
        _ if !view.has_sights => return None,
        (KeyCode::Char(NEXT_SIGHT), ..) => return Some(Action::Pick(Move::Next)),
        _ => {
            let way = Direction::ALL.into_iter().find(|&way| arrow_key(way) == code)?;
            return Some(Action::Pick(Move::Toward(way)));
        }
    }
    Some(Action::Nothing)
}

/// Whether `key` stops work that is going on.
pub(super) fn is_stop(key: KeyEvent) -> bool {
    key.code == KeyCode::Esc
        || (lowercase(key.code), key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL)
}

fn arrow_key(way: Direction) -> KeyCode {
    match way {
        Direction::Up => KeyCode::Up,
        Direction::Down => KeyCode::Down,
        Direction::Left => KeyCode::Left,
        Direction::Right => KeyCode::Right,
    }
}
