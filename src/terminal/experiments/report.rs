//! Formats the report of an experiment: details for one setting, a comparison of several, or the
//! standings of a tournament.

use std::fmt::Display;

use indexmap::IndexSet;
use textwrap::core::display_width;

use super::design::{Design, Entrants, format_flags};
use super::statistics::{Estimate, Group, Results, Statistics};
use super::trial::GameConfig;
use crate::{Scene, Table, Tint, text};

const MAX_BAR_WIDTH: u64 = 40;

pub fn scene(design: &Design, config: GameConfig<'_>, results: &Results) -> Scene {
    let limit = config.run.limit();
    let stopped = if results.trial_count < design.trial_count {
        format!("; stopped after {} of {} runs", results.trial_count, design.trial_count)
    } else {
        String::new()
    };
    let (first, last, cycles) =
        (design.first_seed, design.last_seed(), text::counted(limit, "cycle"));
    let body = match (&design.entrants, &results.statistics[..]) {
        (Some(entrants), _) => tournament(entrants, design, config, results),
        (None, [only]) if design.parameters.is_empty() => details(limit, only),
        (None, all) => comparison(design, limit, all),
    };
    let heading = format!("Seeds {first} to {last}, for up to {cycles} each{stopped}");
    Scene::new().line(heading).line("").append(body)
}

fn tournament(
    entrants: &Entrants,
    design: &Design,
    config: GameConfig<'_>,
    results: &Results,
) -> Scene {
    let mut scene = Scene::new();
    for (index, varied) in design.combinations.iter().enumerate() {
        scene = scene
            .tinted_line(
                title("game", &format_flags(varied), &results.statistics[index]),
                Tint::Strong,
            )
            .append(results.standings[index].scene(entrants))
            .line("");
    }
    let has_both_flags = config.has_built_in("cycles") && config.has_built_in("quiet");
    let watch =
        if has_both_flags { ". To watch it, replace the last two flags with --tui" } else { "" };
    scene
        .line(format_args!("To replay a game, use its pair and seed{watch}:"))
        .line(format_args!("  {}", config.replay_command(&design.values(0))))
}

fn title(noun: &str, flags: &str, statistics: &Statistics) -> String {
    let (Statistics { runs, panics, .. }, ended) = (statistics, statistics.ended());
    let panicked = if *panics > 0 { format!(", {panics} panicked") } else { String::new() };
    let all = text::counted(runs + panics, noun);
    format!("{all}{flags}: {ended} ended, {} did not end{panicked}", runs - ended)
}

/// Returns a table with a row for each setting, and the first group's win rates.
fn comparison(design: &Design, limit: u64, all: &[Statistics]) -> Scene {
    let first = all.iter().find_map(|statistics| statistics.groups.first());
    let groups = || all.iter().map(|statistics| statistics.groups.get(*first?.0));
    let names: IndexSet<_> = groups().flatten().flat_map(|group| group.rates.keys()).collect();
    let parameters = design.parameters.iter().enumerate().map(|(index, parameter)| {
        column(parameter.name(), design.combinations.iter().map(|varied| &varied[index].1))
    });
    let lengths = |percent| {
        all.iter().map(move |statistics| {
            if statistics.runs == 0 { String::new() } else { length(statistics, percent, limit) }
        })
    };
    let counts = [
        column("runs", all.iter().map(|statistics| statistics.runs + statistics.panics)),
        column("ended", all.iter().map(Statistics::ended)),
        column("median", lengths(50)),
        column("90%", lengths(90)),
    ];
    let rates = names.into_iter().map(|name| {
        let estimates = groups().map(|group| group?.rates.get(name)?.estimate());
        column(
            name,
            estimates.map(|estimate| estimate.map(Estimate::short_cell).unwrap_or_default()),
        )
    });
    let scene = split_table(&parameters.collect::<Vec<_>>(), &counts, &rates.collect::<Vec<_>>())
        .line("Half of the games took no more cycles than 'median', and 90% no more than '90%'.");
    let Some((name, group)) = first else { return scene };
    let games = if group.is_decided_at_end { "the games that ended" } else { "all games" };
    let title = group_title(name, group);
    scene.line(format_args!("{title}, in {games}; in brackets, the 95% interval."))
}

fn length(statistics: &Statistics, percent: u64, limit: u64) -> String {
    statistics.percentile(percent).map_or(format!("over {limit}"), |length| length.to_string())
}

fn group_title(name: &str, group: &Group) -> String {
    group.caption.map_or(format!("Wins by {name}"), String::from)
}

fn details(limit: u64, statistics: &Statistics) -> Scene {
    let mut scene = Scene::new().tinted_line(title("run", "", statistics), Tint::Strong);
    for (name, group) in &statistics.groups {
        scene = scene.line(caption(name, group, statistics)).table(rates(name, group));
    }
    if statistics.runs == 0 {
        return scene;
    }
    let [min, median, high, max] =
        [0, 50, 90, 100].map(|percent| length(statistics, percent, limit));
    let bound = if statistics.percentile(90).is_some() { "90% within" } else { "90th percentile" };
    scene
        .table(histogram(limit, statistics))
        .line(format_args!("Cycles: min {min}, median {median}, {bound} {high}, max {max}"))
}

/// Returns the caption of a table of rates: what it counts, and in which games.
fn caption(name: &str, group: &Group, statistics: &Statistics) -> String {
    let (runs, ended) = (statistics.runs, statistics.ended());
    let games = match (ended == runs, group.is_decided_at_end) {
        (true, _) => format!("all {}", text::counted(runs, "game")),
        (false, true) => {
            format!("the {} that ended (longer games may differ)", text::counted(ended, "game"))
        }
        (false, false) => format!("all {}, ended or not", text::counted(runs, "game")),
    };
    format!("{}, in {games}:", group_title(name, group))
}

fn rates(name: &str, group: &Group) -> Table {
    let mut table = Table::new([name, "won", "tried", "rate", "95% interval"]);
    for (name, rate) in &group.rates {
        let figures = rate.estimate().into_iter().flat_map(Estimate::cells);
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
        let bar = (0..(games * MAX_BAR_WIDTH).div_ceil(tallest)).map(|_| '#').collect();
        table.row(Tint::Plain, [cycles, games.to_string(), bar]);
    }
    table
}

/// The width is fixed, so that a report is the same on any terminal and in a file.
const MAX_TABLE_WIDTH: usize = 80;

/// A table column: its heading, followed by its cells.
struct Column(Vec<String>);

fn column(heading: &str, cells: impl Iterator<Item: Display>) -> Column {
    Column(std::iter::once(heading.into()).chain(cells.map(|cell| cell.to_string())).collect())
}

/// Returns one table of all columns if it fits. Otherwise the `rest` go into further tables below
/// the `first` columns, and each table repeats the `keys`.
fn split_table(keys: &[Column], first: &[Column], mut rest: &[Column]) -> Scene {
    let table = |left: &[Column], right: &[Column]| join_columns(&[keys, left, right]);
    let whole = table(first, rest);
    if fits(&whole) {
        return whole;
    }
    let mut scene = table(first, &[]);
    while !rest.is_empty() {
        let count = (1..=rest.len()).take_while(|&count| fits(&table(&rest[..count], &[]))).count();
        let (these, later) = rest.split_at(count.max(1));
        scene = scene.line("").append(table(these, &[]));
        rest = later;
    }
    scene
}

fn join_columns(parts: &[&[Column]]) -> Scene {
    let columns = parts.iter().copied().flatten();
    let row = |index: usize| columns.clone().map(move |Column(cells)| &cells[index]);
    let mut table = Table::new(row(0));
    for index in 1..columns.clone().map(|Column(cells)| cells.len()).min().unwrap_or(0) {
        table.row(Tint::Plain, row(index));
    }
    Scene::new().table(table)
}

fn fits(scene: &Scene) -> bool {
    scene.to_string().lines().all(|line| display_width(line) <= MAX_TABLE_WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the width of each heading line when the `rest` columns have these widths.
    fn headings(rest: &[usize]) -> Vec<usize> {
        let wide = |&width: &usize| column(&"x".repeat(width), [1, 2].iter());
        let rest: Vec<_> = rest.iter().map(wide).collect();
        let text = split_table(&[wide(&3)], &[wide(&10)], &rest).to_string();
        text.lines().filter(|line| line.starts_with("xxx")).map(str::len).collect()
    }

    #[test]
    fn a_table_is_split_only_where_it_would_not_fit() {
        assert_eq!(headings(&[30, 31]), [80]);
        assert_eq!(headings(&[30, 32]), [15, 69]);
        assert_eq!(headings(&[30, 30, 30, 90]), [15, 67, 35, 95]);
    }
}
