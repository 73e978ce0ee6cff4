//! A scene with a board: that is large and in the middle, and the words go around it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};
use tiltyard_patterns::support::scene::{Part, Span};

use super::board::{Board, Pitch};
use super::fitting::{flowed, height_of};
use super::view::View;
use crate::Tint;

/// The lines that are kept free below the board, so that it stays put as messages come and go.
const BELOW: u16 = 2;
/// The least width of the words, when they have to stand beside the board.
const BESIDE: u16 = 15;
const LARGEST: u16 = 6;

pub(super) fn draw(
    view: &View,
    (above, board, below): (&[Part], Board, &[Part]),
    frame: &mut Frame<'_>,
    body: Rect,
) {
    let spans = |parts: &[Part]| parts.iter().flat_map(Part::lines).flatten().collect::<Vec<_>>();
    let (heading, verdict) = (spans(above), spans(below));
    let mut fresh: Vec<_> = view.fresh.iter().filter(|_| view.page.is_none()).collect();
    let legend = Some(Span::new(board.legend(), Tint::Faint)).filter(|it| !it.text.is_empty());
    let messages = |fresh: &[&(Span, bool)]| -> Vec<_> {
        verdict.iter().chain(fresh.iter().map(|(span, _)| span)).chain(&legend).cloned().collect()
    };
    let lines = |spans: &[Span], width| -> Vec<_> {
        spans.iter().flat_map(|span| flowed(view, span, width)).collect()
    };

    let top = lines(&heading, body.width);
    let rows =
        [Constraint::Length(height_of(&top)), Constraint::Fill(1), Constraint::Length(BELOW)];
    let [head, middle, _] = Layout::vertical(rows).areas(body);
    let [left, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(BESIDE)])
        .spacing(1)
        .areas(body);
    let fits = |pitch, area: Rect| {
        let extent = board.extent(pitch);
        extent.width <= area.width && extent.height <= area.height
    };
    let largest = (2..=LARGEST).rev().map(Pitch).find(|&pitch| fits(pitch, middle));

    if largest.is_none() && fits(Pitch(2), left) {
        let place = centred(&board, Pitch(2), body).clamp(left);
        board.draw(Pitch(2), view.has_color, place, frame.buffer_mut());
        let side = side.union(Rect { x: place.right() + 1, width: 1, ..side });
        // What stands far apart on one line gets lines of its own.
        let apart = |span: &Span| Span::new(span.text.replace("   ", "\n") + "\n\n", span.tint);
        let words: Vec<_> = heading.iter().chain(&messages(&fresh)).map(apart).collect();
        let words = lines(&words, side.width);
        return frame.render_widget(last_of(words, side), side);
    }
    let pitch = largest.unwrap_or(Pitch(1));
    let place = centred(&board, pitch, middle);
    frame.render_widget(Paragraph::new(top).centered(), head);
    board.draw(pitch, view.has_color, place, frame.buffer_mut());
    // The board shows what many blows have done, so the earliest of their lines give way to it.
    let room = body.bottom().saturating_sub(place.bottom());
    while let [(_, true), _, ..] = fresh[..]
        && height_of(&lines(&messages(&fresh), body.width)) > room
    {
        fresh.remove(0);
    }
    // What is still too long lies over the board's foot, until the next key.
    let words = lines(&messages(&fresh), body.width);
    let foot = Rect { y: place.bottom(), height: height_of(&words), ..body }.clamp(body);
    frame.render_widget(Clear, foot);
    frame.render_widget(last_of(words, foot).centered(), foot);
}

fn centred(board: &Board, pitch: Pitch, area: Rect) -> Rect {
    let extent = board.extent(pitch);
    area.centered(Constraint::Length(extent.width), Constraint::Length(extent.height))
}

fn last_of(lines: Vec<Line<'_>>, area: Rect) -> Paragraph<'_> {
    let hidden = height_of(&lines).saturating_sub(area.height);
    Paragraph::new(lines).scroll((hidden, 0))
}
