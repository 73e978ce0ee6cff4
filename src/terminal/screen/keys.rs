//! What each key does on the full screen, and the list of them at its foot.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::view::View;
use crate::terminal::lines::LONGEST_LINE;
use crate::{Direction, Press, text};

/// It is newer than some games, so it yields to one that has this key.
const REWIND: char = ',';

const COMMON: [&str; 4] = ["F1 help", "Tab x-ray", "F2 save", "F3 load"];

/// What a key leaves for the loop to do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Action {
    Nothing,
    Obey(String),
    /// Preview the line if the game can, and else obey it.
    Propose(String),
    Step,
    Rewind,
    /// Drop a typed run, or a question.
    Interrupt,
    Leave,
    Quit,
}

pub(super) fn press(view: &mut View, key: KeyEvent) -> Action {
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    if is_control && key.code == KeyCode::Char('c') {
        return Action::Quit;
    }
    if let Some((page, scroll)) = view.page.take() {
        let by = match key.code {
            KeyCode::Up => 1,
            KeyCode::Down => -1,
            KeyCode::PageUp => 10,
            KeyCode::PageDown => -10,
            _ => return Action::Nothing,
        };
        view.page = Some((page, scroll.saturating_add_signed(by).min(view.hidden_lines)));
        return Action::Nothing;
    }
    let proposed = view.proposed.take();
    match (key.code, is_control) {
        (KeyCode::F(1), _) => Action::Obey("help".into()),
        (KeyCode::F(2), _) | (KeyCode::Char('s'), true) => Action::Obey("save".into()),
        (KeyCode::F(3), _) | (KeyCode::Char('o'), true) => Action::Obey("load".into()),
        (KeyCode::Tab, _) => {
            view.shows_xray = !view.shows_xray;
            Action::Nothing
        }
        (KeyCode::Esc, _) if proposed.is_some() => Action::Nothing,
        (_, true) => Action::Nothing,
        (code, false) if view.typed.is_some() => edit(view, code),
        (code, false) => command(view, code, proposed),
    }
}

fn edit(view: &mut View, code: KeyCode) -> Action {
    let mut line = view.typed.take().unwrap_or_default();
    view.typed = view.always_types.then(String::new);
    match code {
        KeyCode::Enter => return Action::Obey(line.trim_matches(text::is_space).into()),
        KeyCode::Esc if view.watched.question.is_some() => return Action::Interrupt,
        KeyCode::Esc if view.always_types && line.is_empty() => return Action::Leave,
        KeyCode::Esc => return Action::Nothing,
        KeyCode::Backspace => _ = line.pop(),
        KeyCode::Char(c) if line.len() < LONGEST_LINE => line.push(c),
        _ => {}
    }
    view.typed = Some(line);
    Action::Nothing
}

fn command(view: &mut View, code: KeyCode, proposed: Option<String>) -> Action {
    let pressed = |press: Press| match (press, code) {
        (Press::Char(ours), KeyCode::Char(theirs)) => ours.eq_ignore_ascii_case(&theirs),
        (Press::Arrow(way), _) => code == arrow(way).0,
        _ => false,
    };
    let line = view.keys.iter().find(|key| pressed(key.press)).map(|key| key.line.clone());
    match (code, proposed, line, &mut view.clock) {
        (KeyCode::Esc, ..) => return Action::Leave,
        (KeyCode::Char(':'), ..) => view.typed = Some(String::new()),
        (KeyCode::Char(' '), .., Some(clock)) => {
            clock.toggle();
            return Action::Interrupt;
        }
        (KeyCode::Char('+' | '='), .., Some(clock)) => clock.change_speed(1),
        (KeyCode::Char('-'), .., Some(clock)) => clock.change_speed(-1),
        (KeyCode::Char('.'), .., Some(clock)) => {
            clock.pause();
            return Action::Step;
        }
        (KeyCode::Enter, Some(proposed), ..) => return Action::Obey(proposed),
        (_, Some(proposed), Some(line), _) if proposed == line => return Action::Obey(line),
        (_, _, Some(line), _) => return Action::Propose(line),
        (KeyCode::Char(REWIND), .., Some(_)) => return Action::Rewind,
        (KeyCode::Char('q'), ..) => return Action::Leave,
        _ => {}
    }
    Action::Nothing
}

/// The keys that work just now, each with what it does.
pub(super) fn legend(view: &View) -> Vec<String> {
    let fixed = |keys: &[&str]| keys.iter().map(ToString::to_string).collect::<Vec<_>>();
    if view.rewinding.is_some() {
        return fixed(&["Esc stop"]);
    } else if view.page.is_some() {
        return fixed(&["↑↓ scroll", "any other key closes this"]);
    } else if view.proposed.is_some() {
        return fixed(&["Enter or the same key: do it", "Esc cancel", "or try another key"]);
    }
    let own = match (&view.typed, &view.clock) {
        (Some(_), _) => [fixed(&["Enter do it"]), fixed(&COMMON)].concat(),
        (None, clock) => {
            let games = view.keys.chunk_by(|a, b| a.label == b.label).map(|keys| {
                format!(
                    "{} {}",
                    keys.iter().map(|key| symbol(key.press)).collect::<String>(),
                    keys[0].label
                )
            });
            let own = match clock {
                // With F1 and F3 too they would take a second line at 80 columns.
                Some(clock) => {
                    let toggle = if clock.is_running() { "Space pause" } else { "Space run" };
                    let is_free = view.keys.iter().all(|key| key.press != Press::Char(REWIND));
                    let rewind = if is_free { fixed(&[", rewind"]) } else { Vec::new() };
                    let rest = fixed(&["+- speed", ": type", "Tab x-ray", "F2 save"]);
                    [fixed(&[toggle, ". step"]), rewind, rest].concat()
                }
                None => [fixed(&[": type"]), fixed(&COMMON)].concat(),
            };
            games.chain(own).collect()
        }
    };
    [own, fixed(&["Esc back"])].concat()
}

/// Whether `key` stops work that is going on.
pub(super) fn is_stop(key: KeyEvent) -> bool {
    key.code == KeyCode::Esc
        || (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL)
}

fn arrow(way: Direction) -> (KeyCode, char) {
    match way {
        Direction::Up => (KeyCode::Up, '↑'),
        Direction::Down => (KeyCode::Down, '↓'),
        Direction::Left => (KeyCode::Left, '←'),
        Direction::Right => (KeyCode::Right, '→'),
    }
}

fn symbol(press: Press) -> char {
    match press {
        Press::Arrow(way) => arrow(way).1,
        Press::Char(c) => c,
        _ => '?',
    }
}
