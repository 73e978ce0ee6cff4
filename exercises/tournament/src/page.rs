//! Assembles `index.html`. It goes to the whole class, so it has names and results, but no ids,
//! paths, code or messages from anybody's code.

use std::env;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use tiltyard_learn::build::Builder;
use tiltyard_learn::files::{read_text, repository_root};

use crate::sandbox::Forfeit;
use crate::{Tournament, highlights};

/// The tag that identifies a page as one that a tournament wrote.
const SIGNATURE: &str = r#"<meta name="generator" content="Tiltyard tournament""#;

/// These files are in `web`. The page shares most of them with Tiltyard's main page.
const STYLES: [&str; 4] = ["styles/base", "styles/scene", "styles/play", "tournament/tournament"];
const SCRIPTS: [&str; 11] = [
    "page/play/chart",
    "page/scene/colours",
    "page/scene/map",
    "page/scene/sprites",
    "page/ui/dom",
    "page/ui/widgets",
    "tournament/main",
    "tournament/replay",
    "tournament/results",
    "tournament/story",
    "tournament/watch",
];

/// Builds the WebAssembly program that replays the games.
pub fn build_replayer(builder: &Builder) -> Result<Vec<u8>> {
    let mut wasm = builder.build_replayer()?.read()?;
    // The messages for panics have the paths of libraries, which can show the teacher's user name.
    let folders = [
        env::var_os("CARGO_HOME").map(Into::into),
        env::home_dir(),
        Some(repository_root().into()),
    ];
    for folder in folders.iter().flatten().filter(|folder| folder.parent().is_some()) {
        let path = folder.as_os_str().as_encoded_bytes();
        for start in memchr::memmem::find_iter(&wasm, path).collect::<Vec<_>>() {
            wasm[start..start + path.len()].fill(b'_');
        }
    }
    Ok(wasm)
}

pub fn assemble(tournament: &Tournament<'_>, replayer: &[u8]) -> Result<String> {
    let read = |name: &str, extension| {
        read_text(&repository_root().join("web").join(name).with_extension(extension))
    };
    let styles = STYLES.iter().map(|name| read(name, "css")).collect::<Result<String>>()?;
    let mut scripts = Map::new();
    for path in SCRIPTS {
        // `boot.js` starts the module called `main`.
        let name = path.trim_start_matches("page/").replace("tournament/main", "main");
        scripts.insert(name, read(path, "js")?.into());
    }
    let texts = json!({ "scripts": scripts, "results": results(tournament) });
    tiltyard_learn::page::fill(&read("tournament/index", "html")?, &styles, &texts, replayer)
}

/// Returns the `Results` of web/tournament/types.d.ts.
fn results(Tournament { participants, runs, games, standings, .. }: &Tournament<'_>) -> Value {
    let names = participants.entries.iter().map(|entry| json!(entry.owner.name));
    let rows = standings.rows.iter().map(|row| {
        let against = |other| standings.head_to_head(row.entry, other);
        json!({
            "entry": row.entry,
            "rank": row.rank,
            "possibleRanks": row.possible_ranks,
            "score": row.score(),
            "record": [row.won, row.drawn, row.lost, row.forfeits],
            "against": (0..participants.entries.len()).map(against).collect::<Value>(),
        })
    });
    let picked = highlights::pick(games, standings).into_iter();
    let picked =
        picked.map(|it| json!({ "title": it.title, "reason": it.reason, "game": it.game }));
    let games = games.iter().map(|game| {
        json!({
            "entries": game.entries,
            "winner": game.winner,
            "cycles": game.cycles,
            "forfeits": game.forfeits.each_ref().map(|it| it.as_ref().map(Forfeit::cause)),
            "recording": BASE64_STANDARD.encode(&game.recording),
        })
    });
    json!({
        "names": names.collect::<Value>(),
        "leftOut": participants.left_out.len(),
        "runs": runs,
        "verdict": standings.verdict(),
        "standings": rows.collect::<Value>(),
        "highlights": picked.collect::<Value>(),
        "games": games.collect::<Value>(),
    })
}

pub fn check_old(old: &str) -> Result<()> {
    ensure!(old.contains(SIGNATURE), "it is not from an earlier tournament");
    Ok(())
}
