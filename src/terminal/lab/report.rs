//! An experiment's report: for each variant, win rates and the spread of game lengths.

use super::design::Design;
use super::statistics::{Group, Statistics};
use crate::{Scene, Table, Tint, text};

const LONGEST_BAR: u64 = 40;

pub(super) fn scene(design: &Design, limit: u64, statistics: &[Statistics]) -> Scene {
    let (first, last) = design.seeds();
    let played: u64 = statistics.iter().map(|statistics| statistics.runs).sum();
    let cut = if played < design.len() {
        format!("; stopped after {played} of {} runs", design.len())
    } else {
        String::new()
    };
    let scene = Scene::new().line(format_args!(
        "Seeds {first} to {last}, for up to {} each{cut}",
        text::counted(limit, "cycle")
    ));
    design.labels().zip(statistics).fold(scene, |scene, (label, statistics)| {
        scene.line("").append(variant(label, limit, statistics))
    })
}

fn variant(label: &str, limit: u64, statistics: &Statistics) -> Scene {
    let (runs, ended) = (statistics.runs, statistics.ended());
    let title = format!("{} {label}", text::counted(runs, "run"));
    let mut scene = Scene::new().tinted_line(
        format_args!("{}: {ended} ended, {} did not end", title.trim_end(), runs - ended),
        Tint::Strong,
    );

    for (name, group) in &statistics.groups {
        scene = scene.line(caption(name, group, statistics)).table(rates(name, group));
    }
    if runs == 0 {
        return scene;
    }
    let [least, median, high, most] = [0, 50, 90, 100].map(|percent| {
        statistics.percentile(percent).map_or(format!("over {limit}"), |length| length.to_string())
    });
    let bound = if statistics.percentile(90).is_some() { "90% within" } else { "90th percentile" };
    scene
        .table(histogram(limit, statistics))
        .line(format_args!("Cycles: least {least}, median {median}, {bound} {high}, most {most}"))
}

/// What a table of rates counts, and in which games.
fn caption(name: &str, group: &Group, statistics: &Statistics) -> String {
    let (runs, ended) = (statistics.runs, statistics.ended());
    let games = match (ended == runs, group.is_decided_at_end) {
        (true, _) => format!("all {}", text::counted(runs, "game")),
        (false, true) => {
            format!("only the {} that ended; longer ones may differ", text::counted(ended, "game"))
        }
        (false, false) => format!("all {}, ended or not", text::counted(runs, "game")),
    };
    format!("{}, in {games}:", group.caption.map_or(format!("Wins by {name}"), String::from))
}

fn rates(name: &str, group: &Group) -> Table {
    let mut table = Table::new([name, "won", "tried", "rate", "95% interval"]);
    for (name, rate) in &group.rates {
        let estimate =
            rate.estimate().map(|shares| shares.map(|share| format!("{:.1}%", 100.0 * share)));
        let figures =
            estimate.into_iter().flat_map(|[rate, low, high]| [rate, format!("{low} to {high}")]);
        let counts = [name.clone(), rate.won.to_string(), rate.tried.to_string()];
        table.row(Tint::Plain, counts.into_iter().chain(figures));
    }
    table
}

fn histogram(limit: u64, statistics: &Statistics) -> Table {
    let ended = statistics.histogram().into_iter();
    let mut bins: Vec<_> =
        ended.map(|(from, to, games)| (format!("{from} to {}", to.min(limit)), games)).collect();
    let unfinished = statistics.runs - statistics.ended();
    bins.extend((unfinished > 0).then(|| (format!("over {limit}"), unfinished)));

    let tallest = bins.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let mut table = Table::new(["cycles", "games"]);
    for (cycles, games) in bins {
        let bar = (0..(games * LONGEST_BAR).div_ceil(tallest)).map(|_| '#').collect();
        table.row(Tint::Plain, [cycles, games.to_string(), bar]);
    }
    table
}
