//! Receives the page's messages, and turns its orders into inputs for the session.

mod queries;
mod runner;

use std::time::Duration;

use serde::Serialize;
use tiltyard_patterns::engine::{GameKind, GameName, save};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Bus, Problem, Problems};
use tiltyard_session::history::{PastEvent, link};
use tiltyard_session::host::{DisplayOptions, Host};
use tiltyard_session::saves::Saves;
use tiltyard_session::{
    HostRequest, Input, Output, Preferences, SaveLocation, Session, SharedState, Startup,
    Submission,
};

use self::runner::{InputFile, Runner};
use crate::host::Platform;
use crate::host::files::Files;
use crate::host::observers::Observers;
use crate::protocol::view::View;
use crate::protocol::{Checkpoint, Document, Message, Order, Report};

/// How long an order works before it reports.
const SLICE: Duration = Duration::from_millis(12);
/// If a view is slow to build, a run works this many times as long instead, up to `VIEW_INTERVAL`.
const RUN_TIME_FACTOR: u32 = 4;
/// The slice for continued work, which reports only so that the page can stop it.
const LONG_SLICE: Duration = Duration::from_millis(200);
/// The minimum time between two views of unfinished work.
const VIEW_INTERVAL: Duration = Duration::from_millis(400);
/// The time between those views is also at least this many times as long as a view takes.
const VIEW_INTERVAL_FACTOR: u32 = 100;

pub struct Engine {
    runner: Runner,
    registry: &'static Registry,
    files: Files,
    observers: Observers,
    platform: Platform,
    /// The name of the target that is shown in close-up.
    target: Option<String>,
    /// When the latest view was built, and how long that took.
    last_view_at: Duration,
    view_cost: Duration,
}

impl Engine {
    /// Leaks everything that the session borrows, because the session lives as long as the worker.
    pub fn new(registry: Registry, platform: Platform) -> Self {
        let (registry, files) = (&*leak(registry), Files::new(platform.date));
        let (observers, receiver) = Observers::new();
        let (sources, displays) = (platform.sources(registry), Box::new(observers.clone()));
        let output =
            leak(Output::new(Bus::new(), sources, displays, DisplayOptions::default(), true));
        output.attach_plugins(registry);
        let saves = Saves::new(leak(files.clone()), registry);
        let preferences =
            Preferences { is_full_screen: true, is_terminal: false, ..Preferences::default() };
        let shared = SharedState::new(registry, leak(platform), output, saves, preferences);
        let session = Session::open(shared, None, Startup::Menu, None, None);
        let runner = Runner::new(session, receiver, platform);
        let (last_view_at, view_cost) = (Duration::ZERO, Duration::ZERO);
        Self { runner, registry, files, observers, platform, target: None, last_view_at, view_cost }
    }

    /// Handles a JSON message, and returns the JSON response.
    pub fn answer(&mut self, message: &str) -> String {
        let response = match serde_json::from_str(message) {
            Ok(Message::Order(order)) => self.execute(order),
            Ok(Message::Query(query)) => self.answer_query(query).and_then(json),
            Err(error) => Err(Problem::new(error)),
        };
        response
            .unwrap_or_else(|problem| serde_json::json!({ "Err": problem.to_string() }).to_string())
    }

    fn execute(&mut self, order: Order) -> Result<String, Problem> {
        let (cycles, slice) = match order {
            Order::Run { cycles } => {
                (cycles, (self.view_cost * RUN_TIME_FACTOR).clamp(SLICE, VIEW_INTERVAL))
            }
            Order::GoOn => (0, LONG_SLICE),
            _ => (0, SLICE),
        };
        let linked_kind = match &order {
            Order::Follow { link } => link::kind(link, self.registry).ok(),
            _ => None,
        };
        let began = self.platform.now();
        if !matches!(order, Order::GoOn) {
            self.last_view_at = began;
        }
        if let Err(problems) = self.begin(order) {
            self.runner.report.troubles.extend(problems.list().iter().map(Into::into));
        }
        self.runner.run(cycles, began + slice);

        let now = self.platform.now();
        let is_view_due =
            now >= self.last_view_at + VIEW_INTERVAL.max(self.view_cost * VIEW_INTERVAL_FACTOR);
        if !is_view_due && let Some(progress) = self.runner.report.progress.take() {
            return json(Report { progress: Some(progress), ..Report::default() });
        }
        let report = json(self.report(linked_kind));
        self.last_view_at = self.platform.now();
        self.view_cost = self.last_view_at.saturating_sub(now);
        report
    }

    /// Errors are about the active game, unless the order was to follow a link to `linked_kind`.
    fn report(&mut self, linked_kind: Option<&GameKind>) -> Report {
        let (mut report, runner) = (std::mem::take(&mut self.runner.report), &self.runner);
        if let Some(kind) = linked_kind.or(runner.session.game().map(|active| &active.kind)) {
            report.troubles.iter_mut().for_each(|trouble| trouble.reword(kind));
        }
        let view = |game| View::new(game, &runner.session, self.target.as_deref());
        Report { view: runner.session.game().map(view), files: self.files.take_changes(), ..report }
    }

    fn begin(&mut self, order: Order) -> Result<(), Problems> {
        match order {
            Order::Sync { files } => {
                self.files.sync(files);
                self.runner.request(HostRequest::ReloadBestScores)?;
            }
            Order::Restore { checkpoint } => self.restore(checkpoint)?,
            Order::Follow { link } => {
                let playthrough = link::read(&link, self.platform.new_seed(), self.registry)?;
                self.runner.request(HostRequest::OpenLink(playthrough))?;
                self.target = None;
            }
            Order::Show { game } => self.show(&game)?,
            Order::Type { line } => self.runner.send_line(&line),
            Order::GoBack { cycle } => self.go_back(cycle)?,
            Order::Watch { target } => self.target = target,
            Order::Feed { file, submission } => self.feed(file, submission)?,
            Order::Explain { moment, text, repeats } => {
                self.runner.request(HostRequest::Explain(PastEvent { moment, text, repeats }))?;
            }
            Order::Load { name } => {
                self.runner.request(HostRequest::Load(self.files.location(&name)))?;
            }
            Order::Upload { file } => self.upload(file)?,
            Order::Keep { file } => {
                let path = self.store(file).path;
                self.runner.report.kept = path.file_stem().map(|name| name.display().to_string());
            }
            Order::Remove { name } => _ = self.files.remove(&self.files.location(&name).path),
            Order::Stop => self.runner.stop(),
            Order::Run { .. } | Order::GoOn => {}
        }
        Ok(())
    }

    fn restore(&mut self, mut checkpoint: Checkpoint) -> Result<(), Problems> {
        let read = save::read(checkpoint.world.as_bytes(), self.registry);
        let (world, _) = read.map_err(Problem::new)?;
        let names = || world.games().map(|game| game.name);
        let playthrough = |name: GameName| {
            let link = checkpoint.links.get(name.kind)?;
            Some((name, link::read(link, self.platform.new_seed(), self.registry).ok()?))
        };
        let playthroughs = names().filter_map(playthrough).collect();
        let identity = |name: GameName| Some((name, checkpoint.identities.remove(name.kind)?));
        let identities = names().filter_map(identity).collect();
        self.runner.request(HostRequest::Restore(world, playthroughs, identities))
    }

    fn show(&mut self, path: &str) -> Result<(), Problems> {
        let games = self.runner.session.shared().world().games();
        let name = games.map(|game| game.name).find(|name| name.path() == path);
        let name = name.ok_or_else(|| Problem::new(format!("{path} is not in progress")))?;
        self.runner.request(HostRequest::Activate(name))
    }

    /// Rewinds to `cycle`. If the timeline does not reach that far back, replays from the start.
    fn go_back(&mut self, cycle: Cycle) -> Result<(), Problems> {
        let (shared, Some(game)) = (self.runner.session.shared(), self.runner.session.game())
        else {
            return Ok(());
        };
        let playthrough =
            if cycle < shared.earliest_cycle(game) { shared.playthrough(game) } else { None };
        let distance = shared.moment(game).cycle.saturating_sub(cycle);
        if let Some(playthrough) = playthrough {
            self.runner.request(HostRequest::Restart(playthrough.until(cycle)))?;
        } else if distance > 0 {
            self.runner.send(Input::Rewind(distance));
        }
        Ok(())
    }

    fn feed(&mut self, file: Document, output: Option<Document>) -> Result<(), Problems> {
        let submission = output.map(|Document { name, text }| Submission {
            file: name,
            lines: Box::new(InputFile::new(&text).lines.map(Ok)),
        });
        self.runner.request(HostRequest::Feed(file.name.into(), submission))?;
        self.runner.file = Some(InputFile::new(&file.text));
        self.observers.attach_text(&mut self.runner.session.output().env.bus);
        Ok(())
    }

    /// A file that fails to load is removed again, so its errors use the user's name for it.
    fn upload(&mut self, file: Document) -> Result<(), Problems> {
        let (name, location) = (file.name.clone(), self.store(file));
        let Err(problems) = self.runner.request(HostRequest::Load(location.clone())) else {
            return Ok(());
        };
        self.files.remove(&location.path);
        let renamed = |problem: &Problem| Problem::new(problem.cause()).in_file(&name);
        Err(problems.list().iter().map(renamed).collect())
    }

    fn store(&self, Document { name, text }: Document) -> SaveLocation {
        let name = name.strip_suffix(".json").unwrap_or(&name);
        self.files.add(&name.replace(|c: char| c == '/' || c.is_control(), "-"), text)
    }
}

fn json(content: impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(&Ok::<_, ()>(content)).map_err(Problem::new)
}

fn leak<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
