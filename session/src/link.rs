//! A story as the text of a link: `GAME/SETTINGS/MOVES`, the last two encoded as a form's fields are.
//!
//! A link may come from anyone. So its moves go straight to the game, and none is a word of the
//! session's, such as `save`.

use std::borrow::Cow;

use form_urlencoded::Serializer;
use tiltyard_patterns::engine::{GameKind, Reading, Takes, Values};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Problem, Problems, Seed, number_in, text};

use super::act::{Act, MOST_TIMES};
use super::flags::{self, WITHOUT};
use super::story::Story;

const LONGEST: usize = 1 << 20;
const MOST_CYCLES: Cycle = 1_000_000;
pub(super) const MOST_INPUTS: usize = 10_000;

const SEED: &str = "seed";
const CYCLE: &str = "cycle";
const PLAY: &str = "do";
const UNDO: &str = "undo";
const REDO: &str = "redo";
/// A line of a file, which can be undone or is there for good.
const FEED: &str = "line";
const BATCH: &str = "batch";

/// `None` if the story is past a link's limits.
pub fn write(story: &Story) -> Option<String> {
    let Values { seed, given, files, without } = &story.values;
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
    let inputs = story.inputs.iter().map(|(cycle, act)| (*cycle, act));
    for (cycle, act) in inputs.chain([(story.cycles, &Act::Step)]) {
        if std::mem::replace(&mut now, cycle) != cycle {
            moves.append_pair(CYCLE, &cycle.to_string());
        }
        match act {
            Act::Step => continue,
            Act::Play(line) => moves.append_pair(PLAY, line),
            Act::Feed(reading, line) => {
                moves.append_pair(if reading.is_batch { BATCH } else { FEED }, line)
            }
            Act::Undo(times) => moves.append_pair(UNDO, &times.to_string()),
            Act::Redo(times) => moves.append_pair(REDO, &times.to_string()),
        };
    }
    let link = format!("{}/{}/{}", story.kind.name, settings.finish(), moves.finish());
    let fits = link.len() <= LONGEST && now <= MOST_CYCLES && story.inputs.len() <= MOST_INPUTS;
    fits.then(|| link.trim_end_matches('/').into())
}

/// The story that `link` tells. It has `seed` if it names none.
pub fn read(link: &str, seed: Seed, registry: &Registry) -> Result<Story, Problems> {
    if link.len() > LONGEST {
        return Err(Problem::new("the link is longer than the limit of 1 MiB").into());
    }
    let mut parts = link.splitn(3, '/');
    let [name, settings, moves] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let kind = GameKind::named(name, registry).ok_or_else(|| {
        Problem::unknown("game", name, GameKind::all(registry).map(|kind| kind.name))
    })?;
    let mut story = Story::new(kind.clone(), read_settings(settings, seed, kind)?);
    for (key, value) in form_urlencoded::parse(moves.as_bytes()) {
        read_move(&key, value.into_owned(), &mut story)?;
    }
    Ok(story)
}

fn read_settings(fields: &str, seed: Seed, kind: &GameKind) -> Result<Values, Problems> {
    let (mut values, mut problems) = (Values { seed, ..Values::default() }, Problems::new());
    for (key, value) in form_urlencoded::parse(fields.as_bytes()) {
        match (&*key, kind.settings.iter().find(|setting| setting.name == key)) {
            (_, Some(setting)) if setting.takes == Takes::File => {
                values.given.insert(setting.name, setting.name.into());
                values
                    .files
                    .insert(setting.name, value.lines().flat_map(|it| [it, "\n"]).collect());
            }
            (_, Some(setting)) => _ = values.given.insert(setting.name, value.into()),
            (SEED, _) => {
                let given = value.parse().map_err(|problem: Problem| problem.at("--seed"));
                values.seed = problems.keep(given).unwrap_or(seed);
            }
            (WITHOUT, _) => values.without.extend(flags::names(&value)),
            _ => {
                let known = kind.settings.iter().map(|setting| setting.name).chain([SEED, WITHOUT]);
                problems.push(Problem::unknown("setting", &key, known));
            }
        }
    }
    for setting in kind.settings.iter().filter(|it| values.given.contains_key(it.name)) {
        for other in setting.unless.iter().filter(|other| values.given.contains_key(*other)) {
            let clash = Problem::new(format!("cannot be given with {}", text::quoted(other)));
            problems.push(clash.at(format_args!("--{}", setting.name)));
        }
    }
    problems.finish().map(|()| values)
}

fn read_move(key: &str, value: String, story: &mut Story) -> Result<(), Problem> {
    let times = || number_in(&value, 1..=MOST_TIMES).map_err(|problem| problem.at(key));
    let act = match key {
        CYCLE => {
            story.kind.require_cycles()?;
            let cycle = number_in(&value, story.cycles..=MOST_CYCLES);
            story.cycles = cycle.map_err(|problem| problem.at(key))?;
            return Ok(());
        }
        _ if story.inputs.len() == MOST_INPUTS => {
            return Err(Problem::new("the link has more moves than the limit of 10,000"));
        }
        PLAY | FEED | BATCH if value.contains(['\n', '\r']) => {
            return Err(Problem::new("a move is one line").at(key));
        }
        PLAY => Act::Play(value.into()),
        FEED | BATCH => {
            let (file, line) = ("the link".into(), story.inputs.len() as u64 + 1);
            let reading = Reading { file, line, is_batch: key == BATCH, messages_left: 0 };
            Act::Feed(Cow::Owned(reading), value.into())
        }
        UNDO => Act::Undo(times()?),
        REDO => Act::Redo(times()?),
        _ => return Err(Problem::unknown("move", key, [CYCLE, PLAY, UNDO, REDO, FEED, BATCH])),
    };
    story.inputs.push((story.cycles, act));
    Ok(())
}
