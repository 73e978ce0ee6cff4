//! Lays the view out on a screen of any size.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Line};
use ratatui::widgets::Paragraph;
use tiltyard_patterns::support::scene::Part;
use tiltyard_patterns::support::text::printable;
use tiltyard_session::Progress;

use super::arena;
use super::board::Board;
use super::fitting::{draw_pane, height_of, styled_whole};
use super::legend::{legend, title_legend};
use super::panes::{self, widest_grid};
use super::view::View;
use super::watcher::Room;
use crate::Size;

/// The room for a grid with a line above it and one below.
pub(super) fn room(view: &View, area: Rect) -> Room {
    let [_, body, _, typed, _] = rows(view, area);
    // A line that is only opened for a moment takes the place of the one below.
    let height = body.height + if view.always_types { 0 } else { typed.height };
    let within = |width: u16| Size::new(height.saturating_sub(2), width / 2);
    let beside_panes = within(widest_grid(body));
    // A cursor's card has to be seen beside the map.
    Room {
        beside_panes,
        at_most: if view.cursor.is_some() { beside_panes } else { within(body.width) },
    }
}

pub(super) fn draw(view: &mut View, frame: &mut Frame<'_>) {
    let [title, body, xray, typed, foot] = rows(view, frame.area());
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
    if let Some(line) = &view.typed {
        let prompt = view.watched.question.as_deref().unwrap_or(">");
        let shown = |text: &str| Line::from(printable(&format!("{prompt} {text}")).into_owned());
        let before: String = line.value().chars().take(line.cursor()).collect();
        let cursor = u16::try_from(shown(&before).width()).unwrap_or(u16::MAX);
        let hidden = cursor.saturating_sub(typed.width.saturating_sub(1));
        frame.render_widget(Paragraph::new(shown(line.value())).scroll((0, hidden)), typed);
        frame.set_cursor_position((typed.x + (cursor - hidden), typed.y));
    }
    draw_body(view, frame, body);
    // It tells how much of a page is hidden, which is known only now.
    frame.render_widget(
        Paragraph::new(legend_lines(view, foot.width)).style(Style::new().bold()),
        foot,
    );
}

fn draw_body(view: &mut View, frame: &mut Frame<'_>, body: Rect) {
    view.hidden_lines = 0;
    let scene = view.page.as_ref().map_or(&view.scene, |(page, _)| page);
    match (Board::of(scene), &view.page) {
        (Some(parts), _) => arena::draw(view, parts, frame, body),
        (None, None) => panes::draw(view, frame, body),
        (None, Some((page, scrolled))) => {
            let lines = styled_whole(view, Part::of(page), body.width);
            view.hidden_lines = height_of(&lines).saturating_sub(body.height);
            let top = view.hidden_lines.min(*scrolled);
            frame.render_widget(Paragraph::new(lines).scroll((top, 0)), body);
        }
    }
}

fn rows(view: &View, area: Rect) -> [Rect; 5] {
    let xray = if view.shows_xray { area.height / 3 } else { 0 };
    let typed = u16::from(view.typed.is_some());
    // A board would jump, or change its size, each time that the keys took a line less.
    let least = if view.has_board() { 2 - typed } else { 0 };
    let foot = height_of(&legend_lines(view, area.width)).max(least);
    let [title, xray, typed, foot] = [1, xray, typed, foot].map(Constraint::Length);
    Layout::vertical([title, Constraint::Fill(1), xray, typed, foot]).areas(area)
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
