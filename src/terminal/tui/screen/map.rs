//! Draws a map in colour. The ground uses half blocks, so one character shows two cells.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use tiltyard_patterns::support::scene::{Halves, Map, higher_priority};
use tiltyard_patterns::support::text::is_control;

use crate::terminal::tui::style;
use crate::{Sign, Tint};

/// The first index of the terminal's 6x6x6 colour cube. The colours below are in that cube.
const CUBE: u8 = 16;
const CYAN: u8 = 37;
const GREENS: [u8; 2] = [28, 34];

pub fn lines(map: &Map, has_color: bool) -> Vec<Line<'static>> {
    let draw = |halves| draw(halves, has_color);
    let lines = map.characters().into_iter().map(|line| line.into_iter().map(draw).collect());
    let legend = map.legend().iter().flat_map(|&(sign, meaning)| {
        let tint = if matches!(sign, Sign::Food(_)) { Tint::Good } else { Tint::Side(0) };
        [draw([Some((sign, tint)); 2]), format!(" {meaning}  ").into()]
    });
    lines.chain((!map.legend().is_empty()).then(|| legend.collect())).collect()
}

fn draw(halves: Halves, has_color: bool) -> Span<'static> {
    let Some((sign, tint)) = higher_priority(halves) else { return " ".into() };
    let grounds = halves.map(|half| half.filter(|_| has_color).and_then(ground));
    let is_fading = matches!(sign, Sign::Trail(freshness) if freshness.get() < 50);
    let block = |block, color| {
        Span::styled(block, if is_fading { Style::new().dim() } else { Style::new() }.fg(color))
    };
    let style = match (sign, grounds) {
        (Sign::Food(_) | Sign::Trail(_), [Some(upper), Some(lower)]) if upper == lower => {
            return block("█", upper);
        }
        (Sign::Food(_) | Sign::Trail(_), [Some(upper), lower]) => {
            return block("▀", upper).patch_style(Style { bg: lower, ..Style::new() });
        }
        (Sign::Food(_) | Sign::Trail(_), [None, Some(lower)]) => return block("▄", lower),
        (Sign::Base(_) | Sign::Marcher(_), _) => style(has_color, tint).bold().reversed(),
        (Sign::Soldier | Sign::Target | Sign::Post, _) => style(has_color, tint).bold(),
        _ => style(has_color, tint),
    };
    let character = Some(sign.symbol()).filter(|&c| !is_control(c)).unwrap_or('?');
    Span::styled(character.to_string(), style)
}

/// Returns the colour of a sign on the ground, or `None` for any other sign.
fn ground((sign, tint): (Sign, Tint)) -> Option<Color> {
    let index = match (sign, style(true, tint).fg) {
        (Sign::Food(pieces), _) => GREENS[usize::from(pieces > 4)],
        (Sign::Trail(_), Some(Color::Indexed(index @ CUBE..))) => darker(index),
        (Sign::Trail(_), _) => darker(CYAN),
        _ => return None,
    };
    Some(Color::Indexed(index))
}

/// Returns a colour half as bright, so that pieces stand out from their trails.
fn darker(index: u8) -> u8 {
    let half = |place: u8| ((index - CUBE) / place % 6).div_ceil(2).min(2) * place;
    CUBE + half(36) + half(6) + half(1)
}
