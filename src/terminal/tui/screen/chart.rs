//! A chart of a scene's gauges over time. Each gauge has its own rows, so they never overlap.

use std::cmp::Reverse;

use indexmap::IndexMap;
use tiltyard_patterns::support::scene::{Gauge, Part, Span};

use crate::{Scene, Tint};

/// At this many samples, half of them are dropped, evenly over time.
const MAX_SAMPLES: usize = 600;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Marks the point where a gauge disappeared.
const GONE: char = '†';

/// Samples of the gauges with their cycles, oldest first.
#[derive(Default)]
pub struct Chart(Vec<(u64, Vec<Gauge>)>);

/// One gauge, with its maximum in each column. A column is `None` if the gauge did not exist then.
struct Series {
    style: (char, Tint),
    columns: Vec<Option<u64>>,
    now: Option<u64>,
}

impl Chart {
    pub fn sample(&mut self, cycle: u64, scene: &Scene) {
        // After a rewind, drop the samples from later cycles.
        self.0.retain(|(earlier, _)| *earlier < cycle);
        if let Some(&(first, _)) = self.0.first().filter(|_| self.0.len() == MAX_SAMPLES) {
            let stride = (cycle - first).div_ceil(MAX_SAMPLES as u64 / 2);
            self.0.dedup_by_key(|(cycle, _)| (*cycle - first) / stride);
        }
        let gauges: Vec<_> = Part::gauges(scene).collect();
        if !gauges.is_empty() {
            self.0.push((cycle, gauges));
        }
    }

    /// Returns whether enough cycles have passed since the last sample to take one between frames.
    pub fn is_due(&self, cycle: u64) -> bool {
        let ends = self.0.first().zip(self.0.last());
        ends.is_some_and(|((first, _), (last, _))| {
            cycle.saturating_sub(*last) > (last - first) / 100
        })
    }

    /// Returns the distinct quantities that the gauges measure.
    pub fn quantities(&self) -> Vec<&'static str> {
        let gauges = self.0.first().into_iter().flat_map(|(_, gauges)| gauges);
        gauges.map(|gauge| gauge.what).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// Returns the title and the lines of the chart for `what`. All its gauges share one scale.
    pub fn draw(&self, what: &str, width: u16, height: u16) -> (String, Vec<Span>) {
        let height = usize::from(height);
        let mut all = self.series(what, usize::from(width).saturating_sub(6).max(1));
        let peak = |series: &Series| series.columns.iter().flatten().copied().max();
        let top = all.iter().filter_map(peak).max().unwrap_or(0).max(1);
        let mut title = format!("{what}, max {top}");
        if all.len() > height {
            title = format!("{title}, top {height} of {}", all.len());
            all.sort_by_key(|series| Reverse((series.now, peak(series))));
            all.truncate(height);
        }
        let rows = (height / all.len().max(1)).clamp(1, 3) as u64;
        let lines = all
            .iter()
            .flat_map(|series| (0..rows).rev().map(move |row| series.line(row, rows, top)));
        (title, lines.collect())
    }

    fn series(&self, what: &str, width: usize) -> Vec<Series> {
        let (Some((first, _)), Some((last, latest))) = (self.0.first(), self.0.last()) else {
            return Vec::new();
        };
        let span = u128::from(last - first + 1).max(width as u128);
        let column = |cycle: u64| usize::try_from(u128::from(cycle - first) * width as u128 / span);
        let mut all = IndexMap::new();
        for (index, (cycle, gauges)) in self.0.iter().enumerate() {
            // A sample covers every cycle up to the next sample.
            let until = self.0.get(index + 1).map_or(*cycle, |(next, _)| next - 1);
            let (Ok(from), Ok(to)) = (column(*cycle), column(until)) else { continue };
            for &Gauge { style, value, .. } in gauges.iter().filter(|gauge| gauge.what == what) {
                let new = || Series { style, columns: vec![None; width], now: None };
                let series = all.entry(style).or_insert_with(new);
                series.columns[from..=to].iter_mut().for_each(|max| *max = Some(value).max(*max));
                series.now = std::ptr::eq(gauges, latest).then_some(value);
            }
        }
        all.into_values().collect()
    }
}

impl Series {
    /// Returns one of the series' `rows`, counted from the bottom. The bottom row also has the
    /// gauge's mark and current value.
    fn line(&self, row: u64, rows: u64, top: u64) -> Span {
        // The top eighth of a row stays empty, to separate this series from the one above.
        let eighths =
            |value: u64| (u128::from(value) * u128::from(8 * rows - 1)).div_ceil(top.into());
        let bar = |value: &Option<u64>| {
            let in_row = eighths(value.unwrap_or(0)).saturating_sub(u128::from(8 * row));
            BARS[usize::try_from(in_row.min(8)).unwrap_or(0)]
        };
        let bars = |columns: &[Option<u64>]| columns.iter().map(bar).collect::<String>();
        let (mark, tint) = self.style;
        let lifetime = self.columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let text = match (row, self.now) {
            (0, Some(now)) => format!("{mark} {}{:>4}", bars(&self.columns), abbreviated(now)),
            (0, None) => format!("{mark} {}{GONE}", bars(&self.columns[..lifetime])),
            _ => format!("  {}", bars(&self.columns)),
        };
        Span { text, tint }
    }
}

/// Formats `number` in at most four characters.
fn abbreviated(number: u64) -> String {
    let units = ["", "k", "M", "G", "T", "P", "E"].into_iter().zip(0..);
    let mut shortened =
        units.map(|(unit, power)| format!("{}{unit}", number / 1000_u64.pow(power)));
    shortened.find(|text| text.len() <= 4).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauge_that_disappeared_long_ago_keeps_its_row() {
        let mut chart = Chart::default();
        for cycle in 0..10_000 {
            let scene = Scene::new().gauge("bees", '1', Tint::Plain, cycle * 7);
            let scene =
                if cycle < 3000 { scene.gauge("bees", '2', Tint::Plain, 35_000) } else { scene };
            chart.sample(cycle, &scene);
        }
        let (title, lines) = chart.draw("bees", 16, 2);
        assert_eq!(title, "bees, max 69993");
        assert_eq!([&*lines[0].text, &lines[1].text], ["1 ▁▂▃▃▄▅▅▆▇▇ 69k", "2 ▄▄▄▄†"]);
        assert_eq!(chart.draw("bees", 16, 1).0, "bees, max 69993, top 1 of 2");
        assert!(chart.0.len() <= MAX_SAMPLES);
    }
}
