//! The key bindings of the game screen, and the legend that lists them.
//!
//! Esc, `:`, Tab, F1 to F4 and the Ctrl keys are reserved. A game may bind any other key, and its
//! binding then replaces the built-in one.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tiltyard_patterns::engine::Key;
use tiltyard_session::host::MAX_LINE_BYTES;
use tui_input::{Input, InputRequest};

use super::board::{arrow, for_direction};
use super::cursor::Move;
use super::view::View;
use crate::terminal::tui::{does_nothing, lowercase};
use crate::{Direction, Press, text};

/// What the screen's loop must do after a key.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Nothing,
    Submit(String),
    /// Preview the line if the game supports that, and otherwise run it.
    Propose(String),
    Step,
    Rewind,
    Pick(Move),
    /// Cancel a typed `run` command, or a question.
    Interrupt,
    Repaint,
    Suspend,
    Leave,
    Quit,
}

/// Handles a key: updates `view`, and returns what remains to be done.
pub fn press(view: &mut View, key: KeyEvent) -> Action {
    view.remark = None;
    view.recent_events.clear();
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    let key = match (lowercase(key.code), is_control) {
        (KeyCode::Char('c'), true) => return Action::Quit,
        (KeyCode::Char('l'), true) => return Action::Repaint,
        (KeyCode::Char('z'), true) => return Action::Suspend,
        // Ctrl-J is a line feed, which occurs in pasted text.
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
    let has_text = view.input.as_ref().is_some_and(|line| !line.value().is_empty());
    let action = match (lowercase(key.code), key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::F(1), _) => Some(Action::Submit("help".into())),
        (KeyCode::F(2), _) | (KeyCode::Char('s'), true) => Some(Action::Submit("save".into())),
        (KeyCode::F(3), _) | (KeyCode::Char('o'), true) => Some(Action::Submit("load".into())),
        (KeyCode::F(4), _) => Some(Action::Submit("calls".into())),
        // Inside a line, Tab separates two words, as it does in a file.
        (KeyCode::Tab, _) if has_text => edit(view, KeyCode::Char(' ').into()),
        (KeyCode::Tab, _) => {
            view.shows_xray = !view.shows_xray;
            Some(Action::Nothing)
        }
        (KeyCode::Esc, _) if proposed.is_some() => Some(Action::Nothing),
        _ if view.input.is_some() => edit(view, key),
        (_, true) => None,
        (code, false) => command(view, code, proposed),
    };
    action.unwrap_or_else(|| {
        view.remark = Some(does_nothing(key));
        Action::Nothing
    })
}

/// Handles a key on the input line. Returns `None` if the key has no effect there.
fn edit(view: &mut View, key: KeyEvent) -> Option<Action> {
    let input = view.input.as_mut()?;
    let action = match key.code {
        KeyCode::Enter => {
            let line = input.value().trim_matches(text::is_space);
            view.history.add(line);
            Action::Submit(line.into())
        }
        KeyCode::Esc if view.state.question.is_some() => Action::Interrupt,
        KeyCode::Esc if view.is_input_always_open && input.value().is_empty() => Action::Leave,
        KeyCode::Esc => Action::Nothing,
        KeyCode::Up | KeyCode::Down => {
            *input = view.history.recall(if key.code == KeyCode::Up { 1 } else { -1 });
            return Some(Action::Nothing);
        }
        _ => return edit_text(input, key).then_some(Action::Nothing),
    };
    view.input = view.is_input_always_open.then(Input::default);
    Some(action)
}

/// Applies `key` to `line`. Returns whether it is an editing key.
fn edit_text(line: &mut Input, key: KeyEvent) -> bool {
    use InputRequest::{
        DeleteNextChar, DeleteNextWord, DeletePrevChar, DeletePrevWord, DeleteTillEnd, GoToEnd,
        GoToNextChar, GoToNextWord, GoToPrevChar, GoToPrevWord, GoToStart, InsertChar,
    };
    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;

    let request = match (key.code, key.modifiers) {
        (Char('u'), CONTROL) => {
            *line = Input::new(line.value().chars().skip(line.cursor()).collect()).with_cursor(0);
            return true;
        }
        (Left, CONTROL | ALT) | (Char('b'), ALT) => GoToPrevWord,
        (Right, CONTROL | ALT) | (Char('f'), ALT) => GoToNextWord,
        (Backspace, ALT) | (Char('w'), CONTROL) => DeletePrevWord,
        (Char('d'), ALT) => DeleteNextWord,
        (Left, _) | (Char('b'), CONTROL) => GoToPrevChar,
        (Right, _) | (Char('f'), CONTROL) => GoToNextChar,
        (Home, _) | (Char('a'), CONTROL) => GoToStart,
        (End, _) | (Char('e'), CONTROL) => GoToEnd,
        (Backspace, _) | (Char('h'), CONTROL) => DeletePrevChar,
        (Delete, _) | (Char('d'), CONTROL) => DeleteNextChar,
        (Char('k'), CONTROL) => DeleteTillEnd,
        (Char(_), CONTROL | ALT) => return false,
        (Char(c), _) if line.value().len() < MAX_LINE_BYTES => InsertChar(c),
        _ => return false,
    };
    line.handle(request);
    true
}

/// Opens the input line and inserts `pasted` at its cursor. Returns the complete lines, and leaves
/// the rest on the input line.
pub fn paste(view: &mut View, pasted: &str) -> Vec<String> {
    (view.page, view.proposed, view.remark) = (None, None, None);
    let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
    let old = view.input.take().unwrap_or_default();
    let before: String = old.value().chars().take(old.cursor()).collect();
    let after = &old.value()[before.len()..];
    let mut lines: Vec<_> = (before + &pasted).split('\n').map(String::from).collect();
    let rest = lines.pop().unwrap_or_default();
    let new = Input::new(format!("{rest}{after}")).with_cursor(rest.chars().count());
    view.input = (view.is_input_always_open || !new.value().is_empty()).then_some(new);
    lines
}

/// Handles a key while the input line is closed. Returns `None` if the key is not bound.
fn command(view: &mut View, code: KeyCode, proposed: Option<String>) -> Option<Action> {
    match (code, proposed) {
        (KeyCode::Esc, _) if view.cursor.is_some() => view.cursor = None,
        (KeyCode::Esc, _) => return Some(Action::Leave),
        (KeyCode::Char(':'), _) => view.input = Some(Input::default()),
        (KeyCode::Enter, Some(proposed)) => return Some(Action::Submit(proposed)),
        (_, proposed) => {
            let Some(key) = game_key(view, code) else { return built_in_command(view, code) };
            let line = key.line.clone();
            let is_confirmed = key.is_instant || proposed.as_ref() == Some(&line);
            return Some(if is_confirmed { Action::Submit(line) } else { Action::Propose(line) });
        }
    }
    Some(Action::Nothing)
}

fn game_key(view: &View, code: KeyCode) -> Option<&Key> {
    view.keys.iter().find(|key| match (key.press, code) {
        (Press::Char(bound), KeyCode::Char(pressed)) => bound.eq_ignore_ascii_case(&pressed),
        (Press::Arrow(direction), _) => code == arrow_key(direction),
        (Press::Enter, KeyCode::Enter) => true,
        _ => false,
    })
}

/// Handles a key that is neither reserved nor bound by the game.
fn built_in_command(view: &mut View, code: KeyCode) -> Option<Action> {
    match (code, &mut view.clock) {
        (KeyCode::Char(' '), Some(clock)) => {
            clock.toggle();
            return Some(Action::Interrupt);
        }
        (KeyCode::Char('+' | '='), Some(clock)) => clock.change_speed(1),
        (KeyCode::Char('-'), Some(clock)) => clock.change_speed(-1),
        (KeyCode::Char('.'), Some(clock)) => {
            clock.pause();
            return Some(Action::Step);
        }
        (KeyCode::Char(','), Some(_)) => return Some(Action::Rewind),
        (KeyCode::Char('p'), Some(_)) => view.auto_pauses = !view.auto_pauses,
        (KeyCode::Char('q'), _) => return Some(Action::Leave),
        _ if !view.has_targets => return None,
        (KeyCode::Char('n'), _) => return Some(Action::Pick(Move::Next)),
        _ => {
            let direction =
                Direction::ALL.into_iter().find(|&direction| arrow_key(direction) == code)?;
            return Some(Action::Pick(Move::Toward(direction)));
        }
    }
    Some(Action::Nothing)
}

fn arrow_key(direction: Direction) -> KeyCode {
    for_direction(direction, [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right])
}

const COMMON_KEYS: [&str; 4] = ["F1 help", "Tab x-ray", "F2 save", "F3 load"];

/// Returns the keys that currently work, each with its description.
pub fn legend(view: &View) -> Vec<String> {
    let strings = |keys: &[&str]| keys.iter().map(ToString::to_string).collect::<Vec<_>>();
    if view.replaying.is_some() {
        return strings(&["Esc stop"]);
    } else if view.page.is_some() && view.hidden_lines == 0 {
        return strings(&["Press any key to continue"]);
    } else if let Some((_, scrolled)) = view.page {
        let rest =
            format!("{} below", text::counted(view.hidden_lines.saturating_sub(scrolled), "line"));
        return strings(&[&rest, "↑↓ and Space scroll", "any other key closes this"]);
    } else if view.proposed.is_some() {
        return strings(&["Enter or the same key: do it", "Esc cancel", "or try another key"]);
    }
    let keys = match (&view.input, &view.clock) {
        (Some(_), _) => [strings(&["Enter do it"]), strings(&COMMON_KEYS)].concat(),
        (None, clock) => {
            let groups = view.keys.chunk_by(|a, b| a.label == b.label);
            let of_game = groups.map(|keys| format!("{} {}", symbols(keys), keys[0].label));
            let built_in = match clock {
                Some(clock) => strings(&clock_keys(view, clock.is_running())),
                None if view.has_board() => strings(&[": type"]),
                None => [strings(&[": type"]), strings(&COMMON_KEYS)].concat(),
            };
            of_game.chain(built_in).collect()
        }
    };
    [keys, strings(&[if view.cursor.is_some() { "Esc deselect" } else { "Esc back" }])].concat()
}

/// Returns the built-in keys of a stepped game that it has not replaced. They fit in 80 columns.
fn clock_keys(view: &View, is_running: bool) -> Vec<&'static str> {
    let is_free = |key| game_key(view, KeyCode::Char(key)).is_none();
    let has_cursor = view.cursor.is_some();
    let keys = [
        (if is_running { "Space pause" } else { "Space run" }, is_free(' ')),
        (". step", is_free('.')),
        (", rewind", is_free(',')),
        ("+- speed", is_free('+') && is_free('-')),
        ("←→ pick", view.has_targets && game_key(view, KeyCode::Left).is_none()),
        ("n next", has_cursor && is_free('n')),
        ("p auto-pause", !has_cursor && is_free('p')),
        (": type", true),
    ];
    keys.into_iter().filter(|(_, is_offered)| *is_offered).map(|(key, _)| key).collect()
}

/// Returns the keys for the title bar, because the keys of a clock or a board fill the legend.
pub fn title_legend(view: &View) -> String {
    let is_needed =
        (view.clock.is_some() || view.has_board()) && view.input.is_none() && view.page.is_none();
    if is_needed { COMMON_KEYS[..3].join("  ") } else { String::new() }
}

/// Formats keys that share a label, as in `↑↓` or `1-9`.
fn symbols(keys: &[Key]) -> String {
    let symbol = |key: &Key| match key.press {
        Press::Arrow(direction) => arrow(direction).into(),
        Press::Char(c) => c.into(),
        Press::Enter => "Enter".into(),
        _ => String::from("?"),
    };
    let symbols: String = keys.iter().map(symbol).collect();
    symbols.replace("0123456789", "0-9").replace("123456789", "1-9")
}
