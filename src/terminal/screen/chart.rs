//! A chart of a scene's gauges over time. Each is drawn with its own character, so colour is a bonus.

#![expect(
    clippy::cast_precision_loss,
    reason = "a chart needs no more precision than a screen has"
)]

use std::cmp::Reverse;
use std::collections::VecDeque;

use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{self, Axis, Dataset, GraphType};
use tiltyard_patterns::support::scene::{Gauge, Part};

use crate::{Scene, Tint};

const MOST_SAMPLES: usize = 300;
const MOST_SERIES: usize = 8;

/// The gauges at each cycle that was drawn, the oldest first.
#[derive(Default)]
pub(super) struct Chart(VecDeque<(u64, Vec<Gauge>)>);

/// One gauge's line.
pub(super) struct Series {
    pen: (char, Tint),
    points: Vec<(f64, f64)>,
}

impl Chart {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn sample(&mut self, cycle: u64, scene: &Scene) {
        let gauges = Part::of(scene).iter().filter_map(|part| match part {
            Part::Gauge(gauge) => Some(*gauge),
            _ => None,
        });
        let gauges: Vec<_> = gauges.collect();
        // After a rewind, what lay ahead has not happened.
        self.0.retain(|(earlier, _)| *earlier < cycle);
        if self.0.len() == MOST_SAMPLES {
            self.0.pop_front();
        }
        if !gauges.is_empty() {
            self.0.push_back((cycle, gauges));
        }
    }

    pub fn title(&self) -> String {
        let gauge = self.0.back().and_then(|(_, gauges)| gauges.first());
        format!("{} over time", gauge.map_or("", |gauge| gauge.what))
    }

    /// The lines of the gauges that stand highest now.
    pub fn series(&self) -> Vec<Series> {
        let mut latest: Vec<_> = self.0.back().into_iter().flat_map(|(_, gauges)| gauges).collect();
        latest.sort_by_key(|gauge| Reverse(gauge.value));
        let series = latest.into_iter().take(MOST_SERIES).map(|&Gauge { pen, .. }| {
            let points = self.0.iter().filter_map(|(cycle, gauges)| {
                let gauge = gauges.iter().find(|gauge| gauge.pen == pen)?;
                Some((*cycle as f64, gauge.value as f64))
            });
            Series { pen, points: points.collect() }
        });
        series.collect()
    }
}

pub(super) fn widget(series: &[Series], style: impl Fn(Tint) -> Style) -> widgets::Chart<'_> {
    let points = series.iter().flat_map(|series| &series.points);
    let start = points.clone().map(|point| point.0).reduce(f64::min).unwrap_or(0.0);
    let end = points.clone().map(|point| point.0).fold(start + 30.0, f64::max);
    let top = points.map(|point| point.1).fold(1.0, f64::max);
    let lines = series.iter().rev().map(|Series { pen: (mark, tint), points }| {
        let mark = Some(*mark).filter(char::is_ascii_graphic).unwrap_or('*');
        Dataset::default()
            .marker(Marker::Custom(mark))
            .graph_type(GraphType::Line)
            .style(style(*tint))
            .data(points)
    });
    widgets::Chart::new(lines.collect())
        .x_axis(Axis::default().bounds([start, end]))
        .y_axis(Axis::default().bounds([0.0, top]).labels(["0".to_owned(), top.to_string()]))
}
