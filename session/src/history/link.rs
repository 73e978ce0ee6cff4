//! Converts a [`Playthrough`] to and from the text of a link: `GAME/SETTINGS/MOVES`. The last two
//! parts are URL-encoded like the fields of a form.
//!
//! A link may come from anyone. Its moves therefore go directly to the game, and can never run a
//! session command such as `save`.

use std::borrow::Cow;

use form_urlencoded::Serializer;
use tiltyard_patterns::engine::{
    FileProgress, FlagArgument, GameInstance, GameKind, SettingValues,
};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Problem, Problems, Seed, number_in};

use super::{Action, MAX_REPEATS, Playthrough};
use crate::commands::flags;
use crate::commands::flags::WITHOUT;

const MAX_BYTES: usize = 1 << 20;
const MAX_CYCLES: Cycle = 1_000_000;
pub(crate) const MAX_INPUTS: usize = 10_000;

const SEED: &str = "seed";
const CYCLE: &str = "cycle";
const PLAY: &str = "do";
const UNDO: &str = "undo";
const REDO: &str = "redo";
/// The keys for a line of a file. A `FEED` line can be undone, and a `BATCH` line cannot.
const FEED: &str = "line";
const BATCH: &str = "batch";

/// Returns the link for `playthrough`, or `None` if it exceeds a link's limits.
pub fn write(playthrough: &Playthrough) -> Option<String> {
    let SettingValues { seed, given, files, without } = &playthrough.values;
    let mut settings = Serializer::new(String::new());
    settings.append_pair(SEED, &seed.to_string());
    for (name, value) in given {
        match files.get(name).unwrap_or(value).as_str() {
            "" => settings.append_key_only(name),
            value => settings.append_pair(name, value),
        };
    }
    settings.extend_pairs(without.iter().map(|name| (WITHOUT, name)));

    let (mut moves, mut now) = (Serializer::new(String::new()), 0);
    let inputs = playthrough.inputs.iter().map(|(cycle, action)| (*cycle, action));
    for (cycle, action) in inputs.chain([(playthrough.cycles, &Action::Step)]) {
        if std::mem::replace(&mut now, cycle) != cycle {
            moves.append_pair(CYCLE, &cycle.to_string());
        }
        match action {
            Action::Step => continue,
            Action::Play(line) => moves.append_pair(PLAY, line),
            Action::Feed(reading, line) => {
                moves.append_pair(if reading.is_batch { BATCH } else { FEED }, line)
            }
            Action::Undo(times) => moves.append_pair(UNDO, &times.to_string()),
            Action::Redo(times) => moves.append_pair(REDO, &times.to_string()),
        };
    }
    let link = format!("{}/{}/{}", playthrough.kind.name, settings.finish(), moves.finish());
    let fits =
        link.len() <= MAX_BYTES && now <= MAX_CYCLES && playthrough.inputs.len() <= MAX_INPUTS;
    fits.then(|| link.trim_end_matches('/').into())
}

/// Parses a link. `seed` is used if the link has no seed.
pub fn read(link: &str, seed: Seed, registry: &Registry) -> Result<Playthrough, Problems> {
    if link.len() > MAX_BYTES {
        return Err(Problem::new("the link is longer than the limit of 1 MiB").into());
    }
    let (kind, mut parts) = (kind(link, registry)?, link.splitn(3, '/').skip(1));
    let [settings, moves] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let mut playthrough =
        Playthrough::new(kind.clone(), read_settings(settings, seed, kind, registry)?);
    for (key, value) in form_urlencoded::parse(moves.as_bytes()) {
        read_move(&key, value.into_owned(), &mut playthrough)?;
    }
    Ok(playthrough)
}

/// Returns the kind of game that `link` starts.
pub fn kind<'a>(link: &str, registry: &'a Registry) -> Result<&'a GameKind, Problem> {
    let name = link.split('/').next().unwrap_or_default();
    GameKind::named(name, registry).ok_or_else(|| {
        Problem::unknown("game", name, GameKind::all(registry).map(|kind| kind.name))
    })
}

fn read_settings(
    fields: &str,
    seed: Seed,
    kind: &GameKind,
    registry: &Registry,
) -> Result<SettingValues, Problems> {
    let (mut values, mut problems) =
        (SettingValues { seed, ..SettingValues::default() }, Problems::new());
    for (key, value) in form_urlencoded::parse(fields.as_bytes()) {
        match (&*key, kind.settings.iter().find(|setting| setting.name == key)) {
            (_, Some(setting)) if setting.argument == FlagArgument::File => {
                values.given.insert(setting.name, setting.name.into());
                let text = value.lines().flat_map(|line| [line, "\n"]).collect();
                values.files.insert(setting.name, text);
            }
            (_, Some(setting)) => _ = values.given.insert(setting.name, value.into()),
            (SEED, _) => {
                let given = value.parse().map_err(|problem: Problem| problem.at("--seed"));
                values.seed = problems.keep(given).unwrap_or(seed);
            }
            (WITHOUT, _) => values.without.extend(flags::split_names(&value)),
            _ => {
                let known = kind.settings.iter().map(|setting| setting.name).chain([SEED, WITHOUT]);
                problems.push(Problem::unknown("setting", &key, known));
            }
        }
    }
    for setting in kind.settings.iter().filter(|setting| values.given.contains_key(setting.name)) {
        for other in setting.unless.iter().filter(|other| values.given.contains_key(*other)) {
            let clash = Problem::new(format!("cannot be given with --{other}"));
            problems.push(clash.at(format_args!("--{}", setting.name)));
        }
    }
    // The game will not be started, so add its errors here to report all of them at once.
    if !problems.list().is_empty() {
        problems.keep(GameInstance::check(kind, &values, registry));
    }
    problems.finish().map(|()| values)
}

fn read_move(key: &str, value: String, playthrough: &mut Playthrough) -> Result<(), Problem> {
    let times = || number_in(&value, 1..=MAX_REPEATS).map_err(|problem| problem.at(key));
    let action = match key {
        CYCLE => {
            playthrough.kind.require_cycles()?;
            let cycle = number_in(&value, playthrough.cycles..=MAX_CYCLES);
            playthrough.cycles = cycle.map_err(|problem| problem.at(key))?;
            return Ok(());
        }
        _ if playthrough.inputs.len() == MAX_INPUTS => {
            return Err(Problem::new("the link has more moves than the limit of 10,000"));
        }
        PLAY | FEED | BATCH if value.contains(['\n', '\r']) => {
            return Err(Problem::new("a move is one line").at(key));
        }
        PLAY => Action::Play(value.into()),
        FEED | BATCH => {
            let (file, line) = ("the link".into(), playthrough.inputs.len() as u64 + 1);
            let reading = FileProgress { file, line, is_batch: key == BATCH, messages_left: 0 };
            Action::Feed(Cow::Owned(reading), value.into())
        }
        UNDO => Action::Undo(times()?),
        REDO => Action::Redo(times()?),
        _ => return Err(Problem::unknown("move", key, [CYCLE, PLAY, UNDO, REDO, FEED, BATCH])),
    };
    playthrough.inputs.push((playthrough.cycles, action));
    Ok(())
}
