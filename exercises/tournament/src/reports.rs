//! The tables that a tournament writes, and what it prints.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_grader::class::Class;
use tiltyard_grader::reports::tables::{self, Table, cell};
use tiltyard_grader::reports::{earlier, ensure_replaceable, replace_all};
use tiltyard_learn::files::cannot;
use tiltyard_learn::terminal::{self, print_line, print_wrapped, printable};
use tiltyard_patterns::text::counted;

use crate::entries::{Entry, LeftOut, Participants};
use crate::sandbox::Forfeit;
use crate::standings::Row;
use crate::{Tournament, page};

const STANDINGS: Table<11> = Table {
    content: "standings",
    columns: [
        "rank",
        "entry",
        "score",
        "forfeits",
        "best_rank",
        "worst_rank",
        "won",
        "drawn",
        "lost",
        "id",
        "file",
    ],
    identifying_columns: 2,
};
const GAMES: Table<8> = Table {
    content: "a list of games",
    columns: ["game", "hill_1", "hill_2", "seed", "winner", "cycles", "forfeit", "replay"],
    identifying_columns: 2,
};
const LEFT_OUT: Table<4> = Table {
    content: "a list of entries",
    columns: ["entry", "cause", "id", "file"],
    identifying_columns: 2,
};

pub struct Outputs {
    folder: PathBuf,
    earlier: PathBuf,
    standings: PathBuf,
    games: PathBuf,
    left_out: PathBuf,
    page: PathBuf,
}

impl Outputs {
    /// Fails if a file cannot be written, or would replace anything but an earlier result.
    pub fn plan(folder: &Path) -> Result<Self> {
        let [standings, games, left_out, page] =
            ["standings.csv", "games.csv", "left-out.csv", "index.html"]
                .map(|name| folder.join(name));
        fs::create_dir_all(folder).with_context(cannot("create", folder))?;
        ensure_replaceable(&standings, |old| STANDINGS.check_old(old))?;
        ensure_replaceable(&games, |old| GAMES.check_old(old))?;
        ensure_replaceable(&left_out, |old| LEFT_OUT.check_old(old))?;
        ensure_replaceable(&page, page::check_old)?;
        let earlier = earlier::folder_for(folder);
        Ok(Self { folder: folder.into(), earlier, standings, games, left_out, page })
    }

    pub fn paths(&self) -> [&PathBuf; 6] {
        [&self.folder, &self.earlier, &self.standings, &self.games, &self.left_out, &self.page]
    }

    pub fn write(&self, tournament: &Tournament<'_>, replayer: &[u8]) -> Result<()> {
        let contents = [
            (&self.standings, standings_table(tournament)?),
            (&self.games, games_table(tournament)?),
            (&self.left_out, left_out_table(&tournament.participants.left_out)?),
            (&self.page, page::assemble(tournament, replayer)?.into()),
        ];
        earlier::keep_folder(&self.folder, &contents)?;
        replace_all(&contents)
    }
}

fn standings_table(Tournament { participants, standings, .. }: &Tournament<'_>) -> Result<Vec<u8>> {
    let rows = standings.rows.iter().map(|row| {
        let (entry, (best, worst)) = (&participants.entries[row.entry], row.possible_ranks);
        [
            row.rank.to_string(),
            cell(&entry.owner.name),
            format!("{:.2}", row.score()),
            row.forfeits.to_string(),
            best.to_string(),
            worst.to_string(),
            row.won.to_string(),
            row.drawn.to_string(),
            row.lost.to_string(),
            cell(&entry.owner.id),
            cell(&entry.file),
        ]
    });
    STANDINGS.to_csv(rows)
}

fn games_table(Tournament { participants, games, .. }: &Tournament<'_>) -> Result<Vec<u8>> {
    let name = |entry: usize| cell(&participants.entries[entry].owner.name);
    let rows = games.iter().zip(1..).map(|(game, number): (_, usize)| {
        let forfeits = game.forfeits.iter().zip(1..).filter_map(|(forfeit, hill): (_, u8)| {
            Some(format!("the queen of hill {hill} {}", forfeit.as_ref()?.cause()))
        });
        [
            number.to_string(),
            name(game.entries[0]),
            name(game.entries[1]),
            game.seed.to_string(),
            game.winner.map(name).unwrap_or_default(),
            game.cycles.to_string(),
            forfeits.collect::<Vec<_>>().join("; "),
            format!("index.html#game/{number}"),
        ]
    });
    GAMES.to_csv(rows)
}

fn left_out_table(left_out: &[LeftOut]) -> Result<Vec<u8>> {
    let rows = left_out.iter().map(|LeftOut { owner, file, cause }| {
        [&owner.name, &tables::one_line(cause), &owner.id, file].map(|text| cell(text))
    });
    LEFT_OUT.to_csv(rows)
}

fn warn(text: &str) {
    terminal::warning(&tables::one_line(text));
}

pub fn print_warnings(participants: &Participants, class: &Class) {
    for LeftOut { owner, file, cause } in &participants.left_out {
        let file = if file.is_empty() { String::new() } else { format!(" ({file})") };
        warn(&format!("{} is left out{file}. {cause}", owner.name));
    }
    for Entry { owner, file, warning, .. } in &participants.entries {
        if let Some(warning) = warning {
            warn(&format!("{} plays with {file}. {warning}", owner.name));
        }
    }
    class.warnings().for_each(|text| warn(&text));
}

pub fn print_results(tournament: &Tournament<'_>, outputs: &Outputs) {
    let Tournament { participants, seed, runs, games, standings } = tournament;
    print_line("\nrank  could be   score  forfeits  entry");
    for row in &standings.rows {
        let (Row { rank, forfeits, possible_ranks: (best, worst), .. }, score) = (row, row.score());
        let range = if best == worst { String::new() } else { format!("{best} to {worst}") };
        let name = printable(&participants.entries[row.entry].owner.name);
        print_line(format_args!("{rank:>4}  {range:<8}  {score:>5.1}%  {forfeits:>8}  {name}"));
    }
    print_wrapped(&format!("\n{}", standings.verdict()));
    if !standings.are_leaders_settled(&participants.codes()) {
        print_wrapped("A higher --runs may separate the leaders.");
    }
    standings.rows.iter().for_each(|row| warn_of_forfeits(row, tournament));
    print_wrapped(&format!(
        "{} games were played. To play the same ones again, add: --seed {seed} --runs {runs}",
        games.len()
    ));
    print_wrapped(&format!(
        "The tables are in {}. To watch the games, open {} in a browser.",
        outputs.folder.display(),
        outputs.page.display()
    ));
}

fn warn_of_forfeits(
    &Row { entry, forfeits, .. }: &Row,
    Tournament { participants, games, .. }: &Tournament<'_>,
) {
    let first = games.iter().zip(1..).find_map(|(game, number): (_, usize)| {
        let seat = game.entries.iter().position(|&other| other == entry)?;
        Some((number, game.cycles, game.forfeits[seat].as_ref()?))
    });
    let Some((number, cycle, forfeit)) = first else { return };
    let details = match forfeit {
        Forfeit::Panic(message) => format!(": {message}"),
        Forfeit::Crash(_) => ".".into(),
    };
    let (name, cause) = (&participants.entries[entry].owner.name, forfeit.cause());
    let (all, first) = (counted(forfeits, "game"), format!("In cycle {cycle} of game {number}"));
    warn(&format!("{name} forfeited {all}. {first}, the queen {cause}{details}"));
}
