//! What the page and its engine say to each other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Problem;
use tiltyard_patterns::memento::Cycle;
use tiltyard_session::{Identity, Moment};

use super::chart::Sample;
use super::files::Changes;
use super::observers::Trouble;
use super::picture::{Cell, Picture, Text};
use super::trace::Trace;
use super::view::View;

pub(super) type Json = String;

/// A message that has been answered. The other kind of reply is `{"Err": ".."}`.
pub(super) fn json(answer: impl Serialize) -> Result<Json, Problem> {
    serde_json::to_string(&Ok::<_, ()>(answer)).map_err(Problem::new)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Message {
    Order(Order),
    Query(Query),
}

/// It may change something, and is answered with a [`Report`].
#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "camelCase")]
pub(super) enum Order {
    /// Takes on files that the browser has stored.
    Sync {
        files: Changes,
    },
    /// Adds the games of a checkpoint, in place of any of the same names.
    Restore {
        checkpoint: Checkpoint,
    },
    /// Starts the game that a link tells of, and plays up to its moment.
    Follow {
        link: String,
    },
    Show {
        game: String,
    },
    Type {
        line: String,
    },
    /// Runs as many of these cycles as there is time for.
    Run {
        cycles: Cycle,
    },
    GoBack {
        cycle: Cycle,
    },
    /// Has each view bring a close-up of this sight.
    Watch {
        sight: Option<String>,
    },
    Feed {
        file: Document,
        theirs: Option<Document>,
    },
    Explain {
        moment: Moment,
        text: Option<String>,
    },
    Load {
        name: String,
    },
    /// Adds a save to the stored ones, and loads it. One that does not load is not added.
    Upload {
        file: Document,
    },
    /// Adds a save as it is.
    Keep {
        file: Document,
    },
    Remove {
        name: String,
    },
    /// These two answer a report with progress.
    GoOn,
    Stop,
}

/// It changes nothing.
#[derive(Deserialize)]
#[serde(tag = "for", rename_all = "camelCase")]
pub(super) enum Query {
    Catalogue,
    Lesson {
        name: String,
    },
    Scene {
        name: String,
    },
    /// One for each game in progress, by its name.
    Checkpoints,
    /// A save of all games in progress.
    World,
    /// The games in progress, each with its status.
    Games,
    /// The name of the game that a link would start.
    GameOf {
        link: String,
    },
    Saves,
    Save {
        name: String,
    },
    Preview {
        line: String,
    },
    LineFor {
        cell: Cell,
    },
    SightAt {
        cell: Cell,
    },
    Odds {
        stacks: [Vec<String>; 2],
    },
    Completions {
        before: String,
        typed: String,
    },
}

#[derive(Deserialize)]
pub(super) struct Document {
    pub name: String,
    pub text: String,
}

/// A game as the page stores it. Those of version 1.1 hold several games, and no identities.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    /// A save.
    pub world: String,
    /// How each game in it came to be, where that is known, by the name of its kind.
    pub links: BTreeMap<String, String>,
    #[serde(default)]
    pub identities: BTreeMap<String, Identity>,
}

#[derive(Default, Serialize)]
pub(super) struct Report {
    /// A report of progress may have none, and then has nothing else either.
    pub view: Option<View>,
    /// The work goes on, if the page wants it to.
    pub progress: Option<Progress>,
    pub events: Vec<Happening>,
    pub samples: Vec<Sample>,
    pub remarks: Vec<String>,
    pub troubles: Vec<Trouble>,
    /// The latest one that is not just the game itself, such as help.
    pub picture: Option<Picture>,
    /// What a file has made the game say.
    pub output: Vec<String>,
    pub trace: Option<Trace>,
    pub files: Changes,
    /// The name that a save has been given.
    pub kept: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Progress {
    pub done: u64,
    pub total: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Happening {
    pub line: Text,
    pub moment: Moment,
    /// By this it can be explained. A line of the x-ray has none.
    pub text: Option<String>,
    pub is_turning_point: bool,
}
