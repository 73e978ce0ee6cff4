//! An experiment's report: for each variant, win rates and the spread of game lengths.

use super::design::Design;
use super::statistics::Statistics;
use crate::{Scene, Table, Tint, text};

const LONGEST_BAR: u64 = 40;

pub(super) fn scene(design: &Design, limit: u64, statistics: &[Statistics]) -> Scene {
    let (first, last) = design.seeds();
    let scene = Scene::new().line(format_args!(
        "Seeds {first} to {last}, for up to {} each",
        text::counted(limit, "cycle")
    ));
    design
        .labels()
        .zip(statistics)
        .fold(scene, |scene, (label, statistics)| scene.line("").append(variant(label, statistics)))
}

fn variant(label: &str, statistics: &Statistics) -> Scene {
    let (runs, ended) = (statistics.runs, statistics.ended());
    let title = format!("{} {label}", text::counted(runs, "run"));
    let mut scene = Scene::new().tinted_line(
        format_args!("{}: {ended} ended, {} did not end", title.trim_end(), runs - ended),
        Tint::Strong,
    );

    let rates: Vec<_> = statistics.rates.iter().collect();
    for group in rates.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
        let mut table = Table::new([group[0].0.0, "won", "tried", "rate", "95% interval"]);
        for ((_, name), rate) in group {
            let estimate =
                rate.estimate().map(|shares| shares.map(|share| format!("{:.1}%", 100.0 * share)));
            let figures = estimate
                .into_iter()
                .flat_map(|[rate, low, high]| [rate, format!("{low} to {high}")]);
            table.row(
                Tint::Plain,
                [name.clone(), rate.won.to_string(), rate.tried.to_string()]
                    .into_iter()
                    .chain(figures),
            );
        }
        scene = scene.table(table);
    }

    let [Some(least), Some(median), Some(high), Some(most)] =
        [0, 50, 90, 100].map(|p| statistics.percentile(p))
    else {
        return scene;
    };
    let bins = statistics.histogram();
    let tallest = bins.iter().map(|&(.., games)| games).max().unwrap_or(1);
    let mut table = Table::new(["cycles", "games"]);
    for (from, to, games) in bins {
        let bar = (0..(games * LONGEST_BAR).div_ceil(tallest)).map(|_| '#').collect();
        table.row(Tint::Plain, [format!("{from} to {to}"), games.to_string(), bar]);
    }
    scene.table(table).line(format_args!(
        "Cycles: least {least}, median {median}, 90% within {high}, most {most}"
    ))
}
