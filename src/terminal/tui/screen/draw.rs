//! Lays out and draws the game screen at any size.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::Part;
use tiltyard_patterns::support::text::printable;
use tiltyard_session::Progress;

use super::board::Board;
use super::keys::{legend, title_legend};
use super::lines::{draw_pane, styled_wrapped};
use super::observer::GridSpace;
use super::panes::widest_grid;
use super::view::View;
use super::{board, panes};
use crate::Size;
use crate::terminal::tui::{height_of, to_u16};

/// Returns the space available for a grid, with one line above it and one below.
pub fn grid_space(view: &View, area: Rect) -> GridSpace {
    let [_, body, _, input, _] = rows(view, area);
    // A temporary input line replaces the line below the grid, so the grid keeps its size.
    let height = body.height + if view.is_input_always_open { 0 } else { input.height };
    let within = |width: u16| Size::new(height.saturating_sub(2), width / 2);
    let beside_panes = within(widest_grid(body));
    // With a cursor, the details pane must stay visible beside the map.
    GridSpace {
        beside_panes,
        full_width: if view.cursor.is_some() { beside_panes } else { within(body.width) },
    }
}

pub fn draw(view: &mut View, frame: &mut Frame<'_>) {
    let [title, body, xray, input, bottom] = rows(view, frame.area());
    let remark = view.remark.as_ref().map(|remark| format!("  {remark}")).unwrap_or_default();
    let clock = match (view.replaying, &view.clock) {
        (Some(Progress { cycles, total }), _) => {
            format!("  [replaying, {}%]", 100 * cycles / total.unwrap_or(0).max(1))
        }
        (None, Some(clock)) if view.auto_pauses => format!("  [{clock}, auto-pause]"),
        (None, Some(clock)) => format!("  [{clock}]"),
        (None, None) => String::new(),
    };
    let status = Line::from(printable(&format!("{}{clock}{remark}", view.title)).into_owned());
    let keys = Line::from(title_legend(view)).right_aligned();
    if status.width() + 2 + keys.width() <= title.width.into() {
        frame.render_widget(keys, title);
    }
    frame.render_widget(Paragraph::new(status).style(Style::new().reversed()), title);
    draw_pane(view, frame, xray, "x-ray (F4 steps through it)", &view.xray);
    if let Some(line) = &view.input {
        let prompt = view.state.question.as_deref().unwrap_or(">");
        let shown = |text: &str| Line::from(printable(&format!("{prompt} {text}")).into_owned());
        let before: String = line.value().chars().take(line.cursor()).collect();
        let cursor = to_u16(shown(&before).width());
        let hidden = cursor.saturating_sub(input.width.saturating_sub(1));
        frame.render_widget(Paragraph::new(shown(line.value())).scroll((0, hidden)), input);
        frame.set_cursor_position((input.x + (cursor - hidden), input.y));
    }
    draw_body(view, frame, body);
    // The legend comes last, because it shows how many lines of a page are hidden.
    let legend = Paragraph::new(legend_lines(view, bottom.width));
    frame.render_widget(legend.style(Style::new().bold()), bottom);
}

fn draw_body(view: &mut View, frame: &mut Frame<'_>, body: Rect) {
    view.hidden_lines = 0;
    let scene = view.page.as_ref().map_or(&view.scene, |(page, _)| page);
    match (Board::of(scene), &view.page) {
        (Some(parts), _) => board::draw(view, parts, frame, body),
        (None, None) => panes::draw(view, frame, body),
        (None, Some((page, scrolled))) => {
            let lines = styled_wrapped(view, Part::of(page), body.width);
            view.hidden_lines = height_of(&lines).saturating_sub(body.height);
            let top = view.hidden_lines.min(*scrolled);
            frame.render_widget(Paragraph::new(lines).scroll((top, 0)), body);
        }
    }
}

/// Returns the areas of the title, the body, the x-ray pane, the input line and the legend.
fn rows(view: &View, area: Rect) -> [Rect; 5] {
    let xray = if view.shows_xray { area.height / 3 } else { 0 };
    let input = u16::from(view.input.is_some());
    // Keep the legend's height constant, or a board would move when the legend gets shorter.
    let min_height = if view.has_board() { 2 - input } else { 0 };
    let bottom = height_of(&legend_lines(view, area.width)).max(min_height);
    let [title, xray, input, bottom] = [1, xray, input, bottom].map(Constraint::Length);
    Layout::vertical([title, Constraint::Fill(1), xray, input, bottom]).areas(area)
}

fn legend_lines(view: &View, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for key in legend(view).iter().map(|key| text::Span::raw(printable(key).into_owned())) {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + key.width() <= width.into() => {
                line.extend(["  ".into(), key]);
            }
            _ => lines.push(key.into()),
        }
    }
    lines
}
