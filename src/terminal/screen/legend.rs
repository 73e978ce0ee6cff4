//! The list of keys at the screen's foot.

use tiltyard_patterns::engine::Key;

use super::keys::{AUTO_PAUSE, NEXT_SIGHT, REWIND};
use super::square::arrow;
use super::view::View;
use crate::{Direction, Press, text};

const COMMON: [&str; 4] = ["F1 help", "Tab x-ray", "F2 save", "F3 load"];

/// The keys that work just now, each with what it does.
pub(super) fn legend(view: &View) -> Vec<String> {
    let fixed = |keys: &[&str]| keys.iter().map(ToString::to_string).collect::<Vec<_>>();
    if view.replaying.is_some() {
        return fixed(&["Esc stop"]);
    } else if view.page.is_some() && view.hidden_lines == 0 {
        return fixed(&["Press any key to go on"]);
    } else if let Some((_, scrolled)) = view.page {
        let rest =
            format!("{} below", text::counted(view.hidden_lines.saturating_sub(scrolled), "line"));
        return fixed(&[&rest, "↑↓ and Space scroll", "any other key closes this"]);
    } else if view.proposed.is_some() {
        return fixed(&["Enter or the same key: do it", "Esc cancel", "or try another key"]);
    }
    let own = match (&view.typed, &view.clock) {
        (Some(_), _) => [fixed(&["Enter do it"]), fixed(&COMMON)].concat(),
        (None, clock) => {
            let games = view.keys.chunk_by(|a, b| a.label == b.label);
            let games = games.map(|keys| format!("{} {}", symbols(keys), keys[0].label));
            let own = match clock {
                Some(clock) => fixed(&clock_keys(view, clock.is_running())),
                None if view.has_board() => fixed(&[": type"]),
                None => [fixed(&[": type"]), fixed(&COMMON)].concat(),
            };
            games.chain(own).collect()
        }
    };
    [own, fixed(&[if view.cursor.is_some() { "Esc let go" } else { "Esc back" }])].concat()
}

/// They take one line at 80 columns.
fn clock_keys(view: &View, is_running: bool) -> Vec<&'static str> {
    let is_free = |press| view.keys.iter().all(|key| key.press != press);
    let can_pick = view.has_sights && is_free(Press::Arrow(Direction::Left));
    let is_picking = view.cursor.is_some();
    let keys = [
        (if is_running { "Space pause" } else { "Space run" }, true),
        (". step", true),
        (", rewind", is_free(Press::Char(REWIND))),
        ("+- speed", true),
        ("←→ pick", can_pick),
        ("n next", is_picking && is_free(Press::Char(NEXT_SIGHT))),
        ("p auto-pause", !is_picking && is_free(Press::Char(AUTO_PAUSE))),
        (": type", true),
    ];
    keys.into_iter().filter(|(_, is_offered)| *is_offered).map(|(key, _)| key).collect()
}

/// The keys for which the foot has no room while it lists those of a clock or a board.
pub(super) fn title_legend(view: &View) -> String {
    let is_needed =
        (view.clock.is_some() || view.has_board()) && view.typed.is_none() && view.page.is_none();
    if is_needed { COMMON[..3].join("  ") } else { String::new() }
}

/// Keys with one label, as in `↑↓` or `1-9`.
fn symbols(keys: &[Key]) -> String {
    let symbol = |key: &Key| match key.press {
        Press::Arrow(way) => arrow(way).into(),
        Press::Char(c) => c.into(),
        Press::Enter => "Enter".into(),
        _ => String::from("?"),
    };
    let symbols: String = keys.iter().map(symbol).collect();
    symbols.replace("0123456789", "0-9").replace("123456789", "1-9")
}
