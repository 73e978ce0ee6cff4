//! An experiment's report: all about one setting, a table that compares several, or a tournament's.

use indexmap::IndexSet;

use super::columns::{column, stacked};
use super::design::{Design, Field};
use super::results::Results;
use super::statistics::{Estimate, Group, Statistics};
use super::subject::Subject;
use crate::{Scene, Table, Tint, text};

const LONGEST_BAR: u64 = 40;

pub(super) fn scene(design: &Design, subject: Subject<'_>, results: &Results) -> Scene {
    let limit = subject.run.limit();
    let cut = if results.trials < design.trials {
        format!("; stopped after {} of {} runs", results.trials, design.trials)
    } else {
        String::new()
    };
    let (first, last, cycles) =
        (design.first_seed, design.last_seed(), text::counted(limit, "cycle"));
    let body = match (&design.field, &results.statistics[..]) {
        (Some(field), _) => tournament(field, design, subject, results),
        (None, [only]) if design.knobs.is_empty() => in_full(limit, only),
        (None, all) => comparison(design, limit, all),
    };
    Scene::new()
        .line(format_args!("Seeds {first} to {last}, for up to {cycles} each{cut}"))
        .line("")
        .append(body)
}

fn tournament(field: &Field, design: &Design, subject: Subject<'_>, results: &Results) -> Scene {
    let mut scene = Scene::new();
    for (index, values) in design.combinations.iter().enumerate() {
        let flags =
            design.knobs.iter().zip(values).map(|(knob, it)| format!(" --{} {it}", knob.name()));
        let (statistics, flags) = (&results.statistics[index], flags.collect::<Vec<_>>().concat());
        scene = scene
            .tinted_line(title("game", &flags, statistics), Tint::Strong)
            .append(results.standings[index].scene(field))
            .line("");
    }
    scene
        .line("To replay a game, give its pair and seed. --tui for the last two flags shows it:")
        .line(format_args!("  {}", subject.replay(&design.values(0))))
}

fn title(noun: &str, flags: &str, statistics: &Statistics) -> String {
    let (Statistics { runs, panics, .. }, ended) = (statistics, statistics.ended());
    let panicked = if *panics > 0 { format!(", {panics} panicked") } else { String::new() };
    let all = text::counted(runs + panics, noun);
    format!("{all}{flags}: {ended} ended, {} did not end{panicked}", runs - ended)
}

/// A row for each setting, with the rates of the game's first group of contenders.
fn comparison(design: &Design, limit: u64, all: &[Statistics]) -> Scene {
    let first = all.iter().find_map(|statistics| statistics.groups.first());
    let groups = || all.iter().map(|statistics| statistics.groups.get(*first?.0));
    let names: IndexSet<_> = groups().flatten().flat_map(|group| group.rates.keys()).collect();
    let knobs = design.knobs.iter().enumerate().map(|(index, knob)| {
        column(knob.name(), design.combinations.iter().map(|values| &values[index]))
    });
    let lengths = |share| {
        all.iter()
            .map(move |it| if it.runs == 0 { String::new() } else { length(it, share, limit) })
    };
    let counts = [
        column("runs", all.iter().map(|it| it.runs + it.panics)),
        column("ended", all.iter().map(Statistics::ended)),
        column("median", lengths(50)),
        column("90%", lengths(90)),
    ];
    let rates = names.into_iter().map(|name| {
        let estimates = groups().map(|group| group?.rates.get(name)?.estimate());
        column(name, estimates.map(|it| it.map(Estimate::brief).unwrap_or_default()))
    });
    let scene = stacked(&knobs.collect::<Vec<_>>(), &counts, &rates.collect::<Vec<_>>())
        .line("Half of the games took no more cycles than 'median', and 90% no more than '90%'.");
    let Some((name, group)) = first else { return scene };
    let games = if group.is_decided_at_end { "the games that ended" } else { "all games" };
    scene.line(format_args!(
        "{}, in {games}; in brackets, the 95% interval.",
        subject_of(name, group)
    ))
}

fn length(statistics: &Statistics, share: u64, limit: u64) -> String {
    statistics.percentile(share).map_or(format!("over {limit}"), |length| length.to_string())
}

fn subject_of(name: &str, group: &Group) -> String {
    group.caption.map_or(format!("Wins by {name}"), String::from)
}

fn in_full(limit: u64, statistics: &Statistics) -> Scene {
    let mut scene = Scene::new().tinted_line(title("run", "", statistics), Tint::Strong);
    for (name, group) in &statistics.groups {
        scene = scene.line(caption(name, group, statistics)).table(rates(name, group));
    }
    if statistics.runs == 0 {
        return scene;
    }
    let [least, median, high, most] = [0, 50, 90, 100].map(|it| length(statistics, it, limit));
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
    format!("{}, in {games}:", subject_of(name, group))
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
        let bar = (0..(games * LONGEST_BAR).div_ceil(tallest)).map(|_| '#').collect();
        table.row(Tint::Plain, [cycles, games.to_string(), bar]);
    }
    table
}
