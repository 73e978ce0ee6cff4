//! A map in colour. The ground is drawn in half blocks, so that each cell of it can be seen.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use tiltyard_patterns::support::scene::{Halves, Map, character, highest};
use tiltyard_patterns::support::text::is_control;

use crate::terminal::canvas::style;
use crate::{Sign, Tint};

/// Places in the cube of 6x6x6 colours, which begins at this index.
const CUBE: u8 = 16;
const CYAN: u8 = 37;
const GREENS: [u8; 2] = [28, 34];

pub(super) fn lines(map: &Map, has_color: bool) -> Vec<Line<'static>> {
    let draw = |halves| draw(halves, has_color);
    let lines = map.characters().into_iter().map(|line| line.into_iter().map(draw).collect());
    let legend = map.legend.iter().flat_map(|&(sign, meaning)| {
        let tint = if matches!(sign, Sign::Food(_)) { Tint::Good } else { Tint::Side(0) };
        [draw([Some((sign, tint)); 2]), format!(" {meaning}  ").into()]
    });
    lines.chain((!map.legend.is_empty()).then(|| legend.collect())).collect()
}

fn draw(halves: Halves, has_color: bool) -> Span<'static> {
    let Some((sign, tint)) = highest(halves) else { return " ".into() };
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
        (Sign::Soldier, _) => style(has_color, tint).bold(),
        _ => style(has_color, tint),
    };
    let character = Some(character(sign)).filter(|&c| !is_control(c)).unwrap_or('?');
    Span::styled(character.to_string(), style)
}

/// The colour of a sign that lies on the ground.
fn ground((sign, tint): (Sign, Tint)) -> Option<Color> {
    let index = match (sign, style(true, tint).fg) {
        (Sign::Food(pieces), _) => GREENS[usize::from(pieces > 4)],
        (Sign::Trail(_), Some(Color::Indexed(index @ CUBE..))) => darker(index),
        (Sign::Trail(_), _) => darker(CYAN),
        _ => return None,
    };
    Some(Color::Indexed(index))
}

/// Half as bright, so that the ants stand out from their trails.
fn darker(index: u8) -> u8 {
    let half = |place: u8| ((index - CUBE) / place % 6).div_ceil(2).min(2) * place;
    CUBE + half(36) + half(6) + half(1)
}
