//! The overhead of the timeline, and the time that `rewind` and `calls` take.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use wait4::Wait4;

use crate::process::{measure, tiltyard};
use crate::{best_times, is_wanted, report, seconds};

/// Raids are off, because otherwise no farm would last this long.
const SMALL: &str = "ants --seed 1 --quiet --show-every 0 --raid-odds 0";
const LARGE: &str = "ants --seed 1 --quiet --show-every 0 --raid-odds 0 --size 1000x1000 --hills 100 --max-ants 1500";

/// The number of rewinds on the way back to the start. They land at varying distances from a
/// snapshot.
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
            let times = best_times(rounds, at_prompt, batch);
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

/// The running program, waiting at a farm's prompt.
struct Prompt {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Prompt {
    /// Starts the program and runs `cycles` cycles. Also returns the time of that run, in seconds.
    fn start(cycles: u32, farm: &str, folder: &Path) -> (Self, f64) {
        let mut command = tiltyard(farm, folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut prompt = Self { child, output };
        let run = prompt.time(&format!("run {cycles}"), &format!("Cycles run: {cycles}"));
        (prompt, run)
    }

    /// Sends `line` and returns the seconds until its response ends. The response to a second line
    /// marks that end. The response must contain `expected`, so that an error is never timed.
    fn time(&mut self, line: &str, expected: &str) -> f64 {
        seconds(|| {
            writeln!(self.child.stdin.as_mut().unwrap(), "{line}\nxray off").unwrap();
            let lines = self.output.by_ref().map(Result::unwrap);
            let answer = lines.take_while(|line| line != "X-ray: off");
            let found = answer.filter(|line| line.contains(expected)).count();
            assert!(found > 0, "the answer to '{line}' lacks '{expected}'");
        })
    }

    /// Ends the program, and returns its peak memory in megabytes.
    fn quit(mut self) -> u64 {
        drop(self.child.stdin.take());
        let ended = self.child.wait4().unwrap();
        assert!(ended.status.success());
        ended.rusage.maxrss / 1_000_000
    }
}

/// Returns the seconds of the slowest rewind on the way back to the start, and of the run itself.
fn rewinds(farm: &str, cycles: u32, folder: &Path) -> (f64, f64) {
    let (mut prompt, run) = Prompt::start(cycles, farm, folder);
    let lengths = [1].into_iter().chain((0..STAGES).map(|_| cycles / STAGES));
    let slowest = lengths
        .map(|length| prompt.time(&format!("rewind {length}"), "Rewound"))
        .fold(0.0, f64::max);
    prompt.quit();
    (slowest, run)
}

/// Like [`rewinds`], but repeats `calls` as the run continues. Also returns the peak memory.
fn calls(farm: &str, cycles: u32, folder: &Path) -> ((f64, f64), u64) {
    let (mut prompt, run) = Prompt::start(cycles, farm, folder);
    let ask = |stage| {
        prompt.time("run 17", &format!("Cycles run: {}", cycles + 17 * stage));
        prompt.time("calls", " -> ")
    };
    let slowest = (1..=STAGES).map(ask).fold(0.0, f64::max);
    ((slowest, run), prompt.quit())
}
