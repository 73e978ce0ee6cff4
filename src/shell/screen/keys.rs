//! What each key does on the full screen, and the list of them at its foot.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::view::View;
use crate::{Direction, Press, text};

/// What a key leaves for the loop to do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Action {
    Nothing,
    Obey(String),
    /// Preview the line if the game can, and else obey it.
    Propose(String),
    Step,
    Leave,
    Quit,
}

impl View {
    pub fn press(&mut self, key: KeyEvent) -> Action {
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        if is_control && key.code == KeyCode::Char('c') {
            return Action::Quit;
        }
        if let Some((page, scroll)) = self.page.take() {
            let by = match key.code {
                KeyCode::Up => 1,
                KeyCode::Down => -1,
                KeyCode::PageUp => 10,
                KeyCode::PageDown => -10,
                _ => return Action::Nothing,
            };
            self.page = Some((page, scroll.saturating_add_signed(by).min(self.hidden_lines)));
            return Action::Nothing;
        }
        let proposed = self.proposed.take();
        match (key.code, is_control) {
            (KeyCode::F(1), _) => Action::Obey("help".into()),
            (KeyCode::F(2), _) | (KeyCode::Char('s'), true) => Action::Obey("save".into()),
            (KeyCode::F(3), _) | (KeyCode::Char('o'), true) => Action::Obey("load".into()),
            (KeyCode::Tab, _) => {
                self.shows_xray = !self.shows_xray;
                Action::Nothing
            }
            (KeyCode::Esc, _) if proposed.is_some() => Action::Nothing,
            (_, true) => Action::Nothing,
            (code, false) if self.typed.is_some() => self.edit(code),
            (code, false) => self.command(code, proposed),
        }
    }

    fn edit(&mut self, code: KeyCode) -> Action {
        let mut line = self.typed.take().unwrap_or_default();
        self.typed = self.always_types.then(String::new);
        match code {
            KeyCode::Enter => return Action::Obey(line.trim_matches(text::is_space).into()),
            KeyCode::Esc if self.always_types && line.is_empty() => return Action::Leave,
            KeyCode::Esc => return Action::Nothing,
            KeyCode::Backspace => _ = line.pop(),
            KeyCode::Char(c) if line.len() < crate::shell::lines::LONGEST_LINE => line.push(c),
            _ => {}
        }
        self.typed = Some(line);
        Action::Nothing
    }

    fn command(&mut self, code: KeyCode, proposed: Option<String>) -> Action {
        let pressed = |press: Press| match (press, code) {
            (Press::Char(ours), KeyCode::Char(theirs)) => ours.eq_ignore_ascii_case(&theirs),
            (Press::Arrow(way), _) => code == arrow(way).0,
            _ => false,
        };
        let line = self.keys.iter().find(|key| pressed(key.press)).map(|key| key.line.clone());
        match (code, proposed, line, &mut self.clock) {
            (KeyCode::Esc, ..) => return Action::Leave,
            (KeyCode::Char(':'), ..) => self.typed = Some(String::new()),
            (KeyCode::Char(' '), .., Some(clock)) => clock.toggle(),
            (KeyCode::Char('+' | '='), .., Some(clock)) => clock.change_speed(1),
            (KeyCode::Char('-'), .., Some(clock)) => clock.change_speed(-1),
            (KeyCode::Char('.'), .., Some(clock)) => {
                clock.pause();
                return Action::Step;
            }
            (KeyCode::Enter, Some(proposed), ..) => return Action::Obey(proposed),
            (_, Some(proposed), Some(line), _) if proposed == line => return Action::Obey(line),
            (_, _, Some(line), _) => return Action::Propose(line),
            (KeyCode::Char('q'), ..) => return Action::Leave,
            _ => {}
        }
        Action::Nothing
    }

    /// The keys that work just now, each with what it does.
    pub fn legend(&self) -> Vec<String> {
        let fixed = |keys: &[&str]| keys.iter().map(ToString::to_string).collect::<Vec<_>>();
        if self.page.is_some() {
            return fixed(&["↑↓ scroll", "any other key closes this"]);
        } else if self.proposed.is_some() {
            return fixed(&["Enter or the same key: do it", "Esc cancel", "or try another key"]);
        }
        let own = match (&self.typed, &self.clock) {
            (Some(_), _) => fixed(&["Enter do it", "F1 help"]),
            (None, clock) => {
                let games = self.keys.chunk_by(|a, b| a.label == b.label).map(|keys| {
                    format!(
                        "{} {}",
                        keys.iter().map(|key| symbol(key.press)).collect::<String>(),
                        keys[0].label
                    )
                });
                let toggle = clock
                    .iter()
                    .map(|clock| if clock.is_running() { "Space pause" } else { "Space run" });
                let clocks = toggle.flat_map(|toggle| fixed(&[toggle, ". step", "+- speed"]));
                // Beside a clock's keys it would take a second line at 80 columns.
                let help = clock.is_none().then(|| "F1 help".into());
                games.chain(clocks).chain([": type".into()]).chain(help).collect()
            }
        };
        [own, fixed(&["Tab x-ray", "F2 save", "F3 load", "Esc back"])].concat()
    }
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
