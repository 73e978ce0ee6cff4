//! Compares the costs of a student's attempts with those of the reference designs.

use anstyle::{AnsiColor, Style};
use anyhow::anyhow;
use tiltyard_cost::{Figures, History};

use super::Attempts;
use crate::course::Challenge;
use crate::course::challenge::{Debrief, NOT_A_GRADE, Reference};
use crate::terminal::{self, BOLD, print_line, print_wrapped, printable};

const TITLE_WIDTH: usize = 32;
/// The rows that a part of the debrief needs for its headings and its prompt.
const OTHER_ROWS: usize = 7;
const BAR_WIDTH: usize = 21;

/// The measured attempts and reference designs of a challenge.
pub struct Comparison<'a> {
    challenge: &'a Challenge,
    rows: Vec<Row<'a>>,
}

/// An attempt or a reference design.
struct Row<'a> {
    title: String,
    versions: Vec<String>,
    costs: History,
    /// An attempt has no notes.
    notes: &'a [String],
}

impl<'a> Comparison<'a> {
    pub fn measure(
        challenge: &'a Challenge,
        attempts: &Attempts<'_>,
        references: &'a [Reference],
    ) -> Self {
        let mut rows = Vec::new();
        let mut add_row = |title, versions: Vec<_>, notes| match History::measure(&versions) {
            Ok(costs) => rows.push(Row { title, versions, costs, notes }),
            // A damaged copy must not hide the other rows, or end the session.
            Err(error) => terminal::error(&anyhow!("cannot measure \"{title}\": {error}")),
        };
        for (number, versions) in attempts.all() {
            add_row(format!("Your attempt {number}"), versions, &[]);
        }
        for Reference { title, versions, notes, .. } in references {
            add_row(printable(title), versions.clone(), notes);
        }
        Self { challenge, rows }
    }

    pub fn print_tables(&self) {
        if self.rows.is_empty() {
            return print_line("There are no costs yet. When a stage passes, type n to keep it.");
        }
        for part in 0..=self.challenge.stages.len() {
            self.print_table(part);
        }
    }

    /// Prints one part of the debrief, and returns whether more follow. There is a part for each stage,
    /// one for the totals, and one for the discussion.
    pub fn print_part(&self, debrief: &Debrief, part: usize) -> bool {
        let Self { challenge, rows } = self;
        if part > challenge.stages.len() {
            print_wrapped(&format!("\n{}\n\n", debrief.discussion));
            for lesson in &debrief.lessons {
                print_wrapped(&format!("Lesson: cargo run --release -- explain {lesson}"));
            }
            print_line(
                "Type d 1 to see how each design made change 1, or b to try another design.",
            );
            return false;
        }
        if part == 0 {
            print_line(format_args!("{BOLD}Debrief: {}{BOLD:#}", printable(&challenge.title)));
        }
        let note = |row: &Row<'_>| {
            let text = textwrap::refill(&format!("{}: {}", row.title, row.notes.get(part)?), 76);
            Some(format!("\n{}\n", textwrap::indent(&text, "  ")))
        };
        let notes: String = rows.iter().filter_map(note).collect();
        // The table must stay on the screen, so it comes last if there is no room for both.
        let height = notes.lines().count() + rows.len() + OTHER_ROWS;
        if terminal::rows().is_some_and(|room| room < height) {
            print_wrapped(notes.trim_end());
            self.print_table(part);
        } else {
            self.print_table(part);
            if !notes.is_empty() {
                print_wrapped(notes.trim_end());
            }
        }
        let references = rows.iter().filter(|row| !row.notes.is_empty());
        if part == challenge.stages.len()
            && let Some(Row { title, .. }) =
                references.min_by_key(|row| row.costs.total().lines_reopened)
        {
            let verdict = "The reference design that reopens the fewest lines";
            print_wrapped(&format!("\n{verdict}: {title}.\n\n{NOT_A_GRADE}"));
        }
        true
    }

    /// Prints how the design at `index` made a change, and returns whether more designs follow.
    pub fn print_diff(&self, change: usize, index: usize) -> bool {
        let rows: Vec<_> = self.rows.iter().filter(|row| row.versions.len() > change).collect();
        let Some(Row { title, versions, costs, notes }) = rows.get(index) else { return false };
        print_line(format_args!(
            "{BOLD}{}{BOLD:#}",
            printable(&self.challenge.stages[change].title)
        ));
        for line in
            printable(&tiltyard_cost::diff(&versions[change - 1], &versions[change])).lines()
        {
            let style = match line.chars().next() {
                Some('+') => AnsiColor::Green.on_default(),
                Some('-') => AnsiColor::Red.on_default(),
                Some('@') => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            print_line(format_args!("{style}{line}{style:#}"));
        }
        // A diff is often taller than the screen, so its summary comes after it.
        print_line(format_args!(
            "\n{BOLD}{title}: {}{BOLD:#}",
            costs.changes[change - 1].figures()
        ));
        if let Some(note) = notes.get(change) {
            print_wrapped(note);
        }
        let has_more = index + 1 < rows.len();
        if !has_more {
            print_line("\nType d for the rest of the debrief, or d and another change's number.");
        }
        has_more
    }

    /// Prints the sizes for part 0, a change's costs for its number, and the totals for the part after.
    fn print_table(&self, part: usize) {
        let Self { challenge, rows } = self;
        let is_finished = |costs: &History| costs.changes.len() == challenge.last_stage();
        match challenge.stages.get(part) {
            Some(_) if part == 0 => print_sizes(rows),
            Some(stage) => {
                print_figures(&stage.title, rows, |costs| {
                    Some(costs.changes.get(part - 1)?.figures())
                });
            }
            None => {
                print_figures("All changes", rows, |costs| {
                    is_finished(costs).then(|| costs.total())
                });
            }
        }
    }
}

fn print_sizes(rows: &[Row<'_>]) {
    print_line(format_args!("\n{BOLD}Size before the first change{BOLD:#}"));
    print_line(format_args!("  {:TITLE_WIDTH$} places    lines", ""));
    for Row { title, costs: History { design, .. }, .. } in rows {
        let (places, lines) = (design.place_count(), design.line_count());
        print_line(format_args!("  {title:TITLE_WIDTH$} {places:>6} {lines:>8}"));
    }
}

fn print_figures(heading: &str, rows: &[Row<'_>], figures: impl Fn(&History) -> Option<Figures>) {
    // All tables share one scale, so that their bars can be compared.
    let max = rows.iter().map(|row| row.costs.total().lines_reopened).fold(1, usize::max);
    let rows: Vec<_> =
        rows.iter().filter_map(|it| Some((&it.title, figures(&it.costs)?))).collect();
    if rows.is_empty() {
        return;
    }
    print_line(format_args!("\n{BOLD}{}{BOLD:#}", printable(heading)));
    print_line(format_args!("  {:TITLE_WIDTH$} places    lines  lines", ""));
    print_line(format_args!("  {:TITLE_WIDTH$} edited reopened  added  (# is lines reopened)", ""));
    for (title, Figures { places_edited, lines_reopened, lines_added }) in rows {
        let bar = "#".repeat((lines_reopened * BAR_WIDTH).div_ceil(max));
        print_line(format_args!(
            "  {title:TITLE_WIDTH$} {places_edited:>6} {lines_reopened:>8} {lines_added:>6}  {bar}"
        ));
    }
}
