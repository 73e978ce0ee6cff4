//! The real program on large inputs, compared with a minimal version of the same work.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tiltyard::Builtins;
use tiltyard_patterns::engine::{build_registry, save};

use crate::process::{measure, tiltyard};
use crate::{best_times, is_wanted, report, seconds};

const FARM: &str = "--size 1000x1000 --hills 100 --max-ants 1500 --raid-odds 0 --cycles 300";
const TENFOLD: &str = "--size 3162x3162 --hills 1000 --max-ants 1500 --raid-odds 0 --cycles 300";
const CROWD: &str = "--size 200x200 --hills 2 --max-ants 40000 --raid-odds 0 --cycles 1000";
/// This farm has about 100,000 ants from cycle 400 on.
const WAR: &str = "--rules trails --size 1000x1000 --hills 160 --max-ants 1500 --raid-odds 0 --food 48000 --cycles 700";
/// These ants live on their initial food, so their number does not depend on the meadow's size.
const NO_FOOD: &str = "--rules trails --hills 1000 --max-ants 8 --without warrior --food 0";
const LONG_RUN_CYCLES: u32 = 400;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // A child's peak memory is never below this process's peak so far, so start with the smallest.
    if is_wanted("warriors") {
        warriors(folder);
    }
    if is_wanted("solver") {
        solver(folder);
    }
    crate::timeline::run(folder);
    for (name, rounds, farm, side, walkers) in
        [("ants", 5, FARM, 1000, 100_000), ("ants, tenfold", 2, TENFOLD, 3162, 1_000_000)]
    {
        if is_wanted(name) {
            let mut memory = 0;
            let times =
                best_times(rounds, || step(farm, folder, &mut memory), || bare_step(side, walkers));
            report(name, times, &format!("a step / a bare walker's; {memory} MB"));
        }
    }
    if is_wanted("ants, trails") {
        let mut memory = 0;
        let times = best_times(5, || step(WAR, folder, &mut memory), || step(FARM, folder, &mut 0));
        report("ants, trails", times, &format!("a step / a step in 'ants'; {memory} MB"));
    }
    if is_wanted("ants, bare cells") {
        // Creating the meadow takes the same time for any number of cycles, so subtract it.
        let cycle = |size: &str| {
            let run = |cycles: u32| {
                let flags =
                    format!("ants --seed 1 --quiet {NO_FOOD} --size {size} --cycles {cycles}");
                measure(tiltyard(&flags, folder), &mut 0)
            };
            let (long, short) = best_times(5, || run(LONG_RUN_CYCLES), || run(1));
            (long - short) / f64::from(LONG_RUN_CYCLES - 1)
        };
        let times = (cycle("4000x4000"), cycle("1000x1000"));
        report("ants, bare cells", times, "a cycle on 4000x4000 / on 1000x1000");
    }
    if is_wanted("ants, crowded") {
        let times = best_times(3, || step(CROWD, folder, &mut 0), || step(FARM, folder, &mut 0));
        report("ants, crowded", times, "a step / a step in 'ants'");
    }
    if is_wanted("saving and loading") {
        saves(folder);
    }
    if is_wanted("runs") {
        let runs = |jobs: u8| {
            measure(tiltyard(&format!("ants --seed 1 --runs 2000 --jobs {jobs}"), folder), &mut 0)
        };
        let (two, one) = best_times(5, || runs(2), || runs(1));
        report("runs", (two, one), &format!("--jobs 2 / --jobs 1: {:.2} times as fast", one / two));
    }
}

/// Returns the time of a whole run, including food and fights, divided by the number of steps.
fn step(farm: &str, folder: &Path, megabytes: &mut u64) -> f64 {
    let summary = folder.join("summary");
    let mut command = tiltyard(&format!("ants --seed 1 --quiet {farm}"), folder);
    command.stdout(File::create(&summary).unwrap());
    let time = measure(command, megabytes);
    let summary = std::fs::read_to_string(summary).unwrap();
    time / summary
        .lines()
        .find_map(|line| line.strip_prefix("Steps walked: "))
        .unwrap()
        .parse::<f64>()
        .unwrap()
}

/// Returns the time of one step of random walkers on a flat array. Each walker records whether its
/// new cell was occupied.
fn bare_step(side: u32, walkers: u32) -> f64 {
    const CYCLES: u32 = 100;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut places: Vec<_> =
        (0..walkers).map(|_| (rng.random_range(0..side), rng.random_range(0..side))).collect();
    let mut cells = vec![u32::MAX; (side * side) as usize];
    let walk = || {
        let mut meetings = 0_u64;
        for _ in 0..CYCLES {
            for (walker, (row, column)) in (0..).zip(&mut places) {
                cells[(*row * side + *column) as usize] = u32::MAX;
                let (down, right) =
                    [(-1, 0), (1, 0), (0, -1), (0, 1)][rng.random_range(0..4_u32) as usize];
                *row = row.saturating_add_signed(down).min(side - 1);
                *column = column.saturating_add_signed(right).min(side - 1);
                let other = std::mem::replace(&mut cells[(*row * side + *column) as usize], walker);
                meetings += u64::from(other != u32::MAX);
            }
        }
        meetings
    };
    seconds(walk) / f64::from(walkers * CYCLES)
}

fn warriors(folder: &Path) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut file = BufWriter::new(File::create(folder.join("warriors.txt")).unwrap());
    for warrior in 0..100_000 {
        writeln!(file, "Warrior Knight{warrior} {}", rng.random_range(1..1_000_000)).unwrap();
    }
    for _ in 0..1_000_000 {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..100_000));
        writeln!(file, "Battle Knight{a} Knight{b}").unwrap();
    }
    file.flush().unwrap();
    let count_words = || {
        let mut command = Command::new("wc");
        command
            .args(["-w", "warriors.txt"])
            .current_dir(folder)
            .env("LC_ALL", "C.UTF-8")
            .stdout(Stdio::null());
        measure(command, &mut 0)
    };
    let mut memory = 0;
    let times = best_times(7, || measure(tiltyard("warriors", folder), &mut memory), count_words);
    report("warriors", times, &format!("a million battles / wc -w; {memory} MB"));
}

/// Single enemies far apart allow the most routes, so the solver reaches its search limit.
const SCATTERED: &str = ".............3. .3............. ............... ........3...... ............... \
    $.............. ....3.......... ............... ...........3... ...............";

/// Times the solver on the slowest of five hard boards, and on a scattered board.
fn solver(folder: &Path) {
    std::fs::write(folder.join("solve"), "solve").unwrap();
    std::fs::write(folder.join("board"), SCATTERED.replace(' ', "\n")).unwrap();
    let hard = (1..=5).map(|seed| format!("--size 10x15 --difficulty hard --seed {seed}"));
    for (name, boards, what) in [
        ("solver", hard.collect(), "a hard 10x15 board"),
        ("solver, scattered", vec!["--board board".to_owned()], "five lone enemies"),
    ] {
        let mut memory = 0;
        let mut solve = |flags: &String| {
            let mut command = tiltyard(&format!("knight {flags}"), folder);
            command.stdin(File::open(folder.join("solve")).unwrap());
            measure(command, &mut memory)
        };
        let slowest = || boards.iter().map(&mut solve).fold(0.0, f64::max);
        let times = best_times(3, slowest, || bare_step(1000, 100_000) * 1e7);
        report(name, times, &format!("{what} / ten million bare steps; {memory} MB"));
    }
}

fn saves(folder: &Path) {
    measure(tiltyard(&format!("ants --seed 1 --quiet {FARM} --save big.json"), folder), &mut 0);
    let (json, registry) =
        (std::fs::read(folder.join("big.json")).unwrap(), build_registry(&[&Builtins]).unwrap());
    let load = || save::read(&json, &registry).unwrap().0;
    let read = || serde_json::from_slice::<Value>(&json).unwrap();
    let size = json.len() as f64 / 1e6;
    report(
        "loading",
        best_times(5, || seconds(load), || seconds(read)),
        &format!("{size:.0} MB of JSON / as a Value"),
    );

    let (world, value) = (load(), read());
    let (mut ours, mut baseline) = (Vec::with_capacity(json.len()), Vec::with_capacity(json.len()));
    let times = best_times(
        5,
        || seconds(|| save::write(&world, &registry, &mut ours).map(|()| ours.clear())),
        || seconds(|| serde_json::to_writer(&mut baseline, &value).map(|()| baseline.clear())),
    );
    report("saving", times, "the same, into memory");
}
