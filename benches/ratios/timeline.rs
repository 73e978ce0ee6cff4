//! What the timeline adds to a run, and how long a rewind takes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use crate::process::{measure, tiltyard};
use crate::{duel, is_wanted, report, seconds};

/// With raids, no farm would last this long.
const SMALL: &str = "ants --seed 1 --quiet --show-every 0 --raid-odds 0";
const LARGE: &str = "ants --seed 1 --quiet --show-every 0 --raid-odds 0 --size 1000x1000 --hills 100 --max-ants 1500";

/// How many rewinds share the way back. They land at all distances from a snapshot.
const STAGES: u32 = 23;

pub fn run(folder: &Path) {
    for (size, rounds, farm, cycles) in [("small", 15, SMALL, 100_000), ("large", 5, LARGE, 1000)] {
        let name = format!("timeline, {size}");
        if is_wanted(&name) {
            fs::write(folder.join("run"), format!("run {cycles}")).unwrap();
            let (mut with, mut without) = (0, 0);
            let at_prompt = || {
                let mut command = tiltyard(farm, folder);
                command.stdin(File::open(folder.join("run")).unwrap());
                measure(command, &mut with)
            };
            let batch =
                || measure(tiltyard(&format!("{farm} --cycles {cycles}"), folder), &mut without);
            let times = duel(rounds, at_prompt, batch);
            report(
                &name,
                times,
                &format!("'run' at the prompt / --cycles; {with} MB / {without} MB"),
            );
        }
        let name = format!("rewind, {size}");
        if is_wanted(&name) {
            let times = (0..2).map(|_| rewinds(farm, cycles, folder));
            let times = times.reduce(|(a, b), (c, d)| (a.min(c), b.min(d))).unwrap();
            report(&name, times, &format!("the slowest rewind / the run of {cycles} cycles"));
        }
    }
}

/// The seconds of the slowest rewind on the way back to the start, and those of the run itself.
fn rewinds(farm: &str, cycles: u32, folder: &Path) -> (f64, f64) {
    let mut command = tiltyard(farm, folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut output = BufReader::new(output).lines().map(Result::unwrap);
    let mut time = |line: String, answer: &str| {
        seconds(|| {
            writeln!(input, "{line}").unwrap();
            output.find(|line| line.starts_with(answer)).unwrap()
        })
    };
    let run = time(format!("run {cycles}"), &format!("Cycles run: {cycles}"));
    let lengths = [1].into_iter().chain((0..STAGES).map(|_| cycles / STAGES));
    let slowest =
        lengths.map(|length| time(format!("rewind {length}"), "Rewound")).fold(0.0, f64::max);
    drop(input);
    assert!(child.wait().unwrap().success());
    (slowest, run)
}
