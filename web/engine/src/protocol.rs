//! The messages between the page and the engine.
//!
//! The page sends a [`Message`]. The response is `{"Ok": ..}` with a [`Report`] or an [`Answer`],
//! or `{"Err": ".."}`. `BLESS=1 cargo test protocol` generates `web/page/protocol.d.ts` from these
//! types.

pub mod catalogue;
pub mod costs;
pub mod picture;
#[cfg(test)]
mod tests;
pub mod trace;
pub mod trouble;
pub mod view;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::{Completion, WinRate};
use tiltyard_session::history::Moment;
use tiltyard_session::lessons::markdown::Node;
use tiltyard_session::saves::Identity;
use ts_rs::TS;

use self::catalogue::Catalogue;
use self::costs::DesignCosts;
use self::picture::{Cell, Picture, TintedText};
use self::trace::Trace;
use self::trouble::Trouble;
use self::view::{Sample, View};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    Order(Order),
    Query(Query),
}

/// A message that may change the games or the files. The response is a `Report`.
#[derive(Deserialize, TS)]
#[serde(tag = "to", rename_all = "camelCase")]
pub enum Order {
    /// Applies changes that are already in the browser's storage.
    Sync { files: Changes },
    /// Adds the games of a checkpoint, replacing any games with the same names.
    Restore { checkpoint: Checkpoint },
    /// Starts the game that a link describes, and replays its moves.
    Follow { link: String },
    /// Switches to another game in progress.
    Show { game: String },
    /// Handles a line as if it was typed at the prompt.
    Type { line: String },
    /// Runs up to this many cycles, until the time slice ends.
    Run { cycles: Cycle },
    /// Returns the game to an earlier cycle.
    GoBack { cycle: Cycle },
    /// Selects the target, such as an ant, that each view shows in close-up.
    Watch { target: Option<String> },
    /// Runs a file of commands. `submission` is another program's output, to check against the game's.
    Feed { file: Document, submission: Option<Document> },
    /// Traces the calls that led to the event with this text, or all the calls of that moment.
    Explain {
        #[ts(type = "Moment")]
        moment: Moment,
        text: Option<String>,
        /// The number of earlier events of that moment that have the same text.
        #[serde(default)]
        repeats: usize,
    },
    /// Loads a stored save.
    Load { name: String },
    /// Stores a save and loads it. A save that fails to load is not stored.
    Upload { file: Document },
    /// Stores a save without checking it.
    Keep { file: Document },
    /// Deletes a stored save.
    Remove { name: String },
    /// Continues the work after a report with `progress`.
    GoOn,
    /// Stops the work after a report with `progress`.
    Stop,
}

/// A message that changes nothing. The response is the `Answer` with the same name.
#[derive(Deserialize, TS)]
#[serde(tag = "for", rename_all = "camelCase")]
pub enum Query {
    Catalogue,
    Lesson { name: String },
    Markdown { folder: String, markdown: String },
    Scene { name: String },
    Checkpoints,
    World,
    Games,
    GameOf { link: String },
    Saves,
    Save { name: String },
    Preview { line: String },
    LineFor { cell: Cell },
    TargetAt { cell: Cell },
    Odds { stacks: [Vec<String>; 2] },
    Completions { before: String, typed: String },
    Costs { versions: Vec<String> },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LessonPage {
    /// The lesson's main name, even if it was asked for by another.
    pub name: String,
    pub nodes: Vec<Node>,
    pub has_scene: bool,
}

/// The response to a `Query`. Only the content is sent, since the page knows what it asked.
/// The tag exists only in TypeScript, where it links each query to the type of its answer.
#[derive(Serialize, TS)]
#[cfg_attr(not(test), serde(untagged))]
#[cfg_attr(test, serde(tag = "for", content = "content", rename_all = "camelCase"))]
pub enum Answer {
    Catalogue(Catalogue),
    Lesson(LessonPage),
    /// The parsed text. Its links are resolved from the query's `folder`.
    Markdown(Vec<Node>),
    /// The calls of the lesson's scene.
    Scene(Trace),
    /// A checkpoint for each game in progress, by name.
    Checkpoints(BTreeMap<String, Checkpoint>),
    /// One save that contains all games in progress.
    World(String),
    Games(Vec<GameInProgress>),
    /// The name of the game that the link would start, if the link is valid.
    GameOf(Option<String>),
    Saves(Vec<SaveInfo>),
    /// The text of the save.
    Save(String),
    /// What the line would do.
    Preview(Option<Picture>),
    /// The line to play when the cell is clicked.
    LineFor(Option<String>),
    /// The name of the target that is nearest to the cell.
    TargetAt(Option<String>),
    Odds(WinRate),
    Completions(Vec<String>),
    /// The costs of the changes between the versions of a Rust file.
    Costs(DesignCosts),
}

/// The result of an `Order`.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// `None` if no game is in progress, or if the report contains only `progress`.
    pub view: Option<View>,
    /// Present if the work is unfinished. The page must then order it to continue or to stop.
    pub progress: Option<Progress>,
    pub events: Vec<GameEvent>,
    /// Whether there were too many events, so that some older ones are left out.
    pub has_dropped_events: bool,
    pub samples: Vec<Sample>,
    /// Messages from the session rather than from the game.
    pub remarks: Vec<String>,
    pub troubles: Vec<Trouble>,
    /// The latest picture of something other than the game itself, such as help.
    pub picture: Option<Picture>,
    /// The picture of a result, such as a cleared level, to show until the player continues.
    pub milestone: Option<Picture>,
    /// Whether a command has changed the game, so that its later cycles may turn out differently.
    pub is_future_changed: bool,
    /// What the game printed while it ran a file.
    pub output: Vec<String>,
    pub trace: Option<Trace>,
    pub files: Changes,
    /// The name under which a save was stored.
    pub kept: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Progress {
    pub done: u64,
    pub total: Option<u64>,
}

/// A line in the page's list of events.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameEvent {
    pub line: TintedText,
    #[ts(type = "Moment")]
    pub moment: Moment,
    /// Identifies the event in an order to explain it. X-ray lines cannot be explained.
    pub text: Option<String>,
    pub is_turning_point: bool,
}

/// A file that the user supplied.
#[derive(Deserialize, TS)]
pub struct Document {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct StoredFile {
    pub text: String,
    pub date: String,
}

/// Changed files, by name. A deleted file is `None`.
pub type Changes = BTreeMap<String, Option<StoredFile>>;

#[derive(Serialize, TS)]
pub struct GameInProgress {
    pub name: String,
    pub status: String,
    pub completion: Option<Completion>,
}

#[derive(Serialize, TS)]
pub struct SaveInfo {
    pub name: String,
    pub date: String,
    /// Its games, or the reason why it cannot be read.
    pub contents: Result<Vec<SavedGame>, String>,
}

#[derive(Serialize, TS)]
pub struct SavedGame {
    pub name: String,
    /// `None` if the game must be loaded to find its status.
    pub status: Option<String>,
}

/// A game as the page stores it. Version 1.1 stored several games in one, without identities.
#[derive(Serialize, Deserialize, TS)]
pub struct Checkpoint {
    /// The text of a save.
    pub world: String,
    /// The link that replays each game, if there is one, by the name of the game's kind.
    pub links: BTreeMap<String, String>,
    #[serde(default)]
    #[ts(optional, type = "object")]
    pub identities: BTreeMap<String, Identity>,
}
