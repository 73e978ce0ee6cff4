//! What the timeline adds to a run, and how long a rewind and `calls` take.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use wait4::Wait4;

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
        let name = format!("calls, {size}");
        if is_wanted(&name) {
            let (times, megabytes) = calls(farm, cycles, folder);
            report(
                &name,
                times,
                &format!("the slowest 'calls' / the run of {cycles} cycles; {megabytes} MB"),
            );
        }
    }
}

/// The program at a farm's prompt.
struct Prompt {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Prompt {
    /// Also gives the seconds that a first run of that many `cycles` takes.
    fn after(cycles: u32, farm: &str, folder: &Path) -> (Self, f64) {
        let mut command = tiltyard(farm, folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut prompt = Self { child, output };
        let run = prompt.time(&format!("run {cycles}"), &format!("Cycles run: {cycles}"));
        (prompt, run)
    }

    /// The seconds from `line` to the end of its answer, which the answer to a second line marks.
    /// The answer must have `expected` in it, or else a refusal would be timed.
    fn time(&mut self, line: &str, expected: &str) -> f64 {
        seconds(|| {
            writeln!(self.child.stdin.as_mut().unwrap(), "{line}\nxray off").unwrap();
            let lines = self.output.by_ref().map(Result::unwrap);
            let answer = lines.take_while(|line| line != "X-ray: off");
            let found = answer.filter(|line| line.contains(expected)).count();
            assert!(found > 0, "the answer to '{line}' lacks '{expected}'");
        })
    }

    /// Gives its peak memory in megabytes.
    fn quit(mut self) -> u64 {
        drop(self.child.stdin.take());
        let ended = self.child.wait4().unwrap();
        assert!(ended.status.success());
        ended.rusage.maxrss / 1_000_000
    }
}

/// The seconds of the slowest rewind on the way back to the start, and those of the run itself.
fn rewinds(farm: &str, cycles: u32, folder: &Path) -> (f64, f64) {
    let (mut prompt, run) = Prompt::after(cycles, farm, folder);
    let lengths = [1].into_iter().chain((0..STAGES).map(|_| cycles / STAGES));
    let slowest = lengths
        .map(|length| prompt.time(&format!("rewind {length}"), "Rewound"))
        .fold(0.0, f64::max);
    prompt.quit();
    (slowest, run)
}

/// The same for `calls`, which is asked again and again as the run goes on, and the peak memory.
fn calls(farm: &str, cycles: u32, folder: &Path) -> ((f64, f64), u64) {
    let (mut prompt, run) = Prompt::after(cycles, farm, folder);
    let ask = |stage| {
        prompt.time("run 17", &format!("Cycles run: {}", cycles + 17 * stage));
        prompt.time("calls", " -> ")
    };
    let slowest = (1..=STAGES).map(ask).fold(0.0, f64::max);
    ((slowest, run), prompt.quit())
}
