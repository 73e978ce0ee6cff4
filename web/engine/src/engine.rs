//! The engine: it takes the page's messages, and turns its orders into the session's inputs.

use std::time::Duration;

use tiltyard_patterns::engine::{GameName, save};
use tiltyard_patterns::memento::Cycle;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Bus, Problem, Problems};
use tiltyard_session::host::{Host, Showing};
use tiltyard_session::saves::Saves;
use tiltyard_session::{
    Desk, Input, Occurrence, Opening, Preferences, Request, Session, Slot, Submission, Voice, link,
};

use super::files::Files;
use super::observers::Observers;
use super::platform::Platform;
use super::protocol::{Checkpoint, Document, Json, Message, Order, Report, json};
use super::queries::Oracle;
use super::view::View;
use super::work::{Upload, Work};

/// An order works this long before it reports. A run goes on for longer if its view is costly.
const SLICE: Duration = Duration::from_millis(12);
const RUN_PER_VIEW: u32 = 4;
/// Work that goes on needs to report only so that it can be stopped.
const LONG_SLICE: Duration = Duration::from_millis(200);
/// Longer work is shown as it goes, but no more often than this, or than so many views take.
const GLIMPSE: Duration = Duration::from_millis(400);
const WORK_PER_GLIMPSE: u32 = 100;

pub(super) struct Engine {
    work: Work,
    registry: &'static Registry,
    files: Files,
    observers: Observers,
    platform: Platform,
    /// The sight that is being watched.
    sight: Option<String>,
    /// When the latest view was written, and how long that took.
    viewed: Duration,
    viewing: Duration,
}

impl Engine {
    /// A session borrows all that it works with, and this one lasts as long as its worker. So those
    /// things are leaked.
    pub fn new(registry: Registry, platform: Platform) -> Self {
        let (registry, files) = (&*leak(registry), Files::new(platform.date));
        let (observers, seen) = Observers::new();
        let (sources, displays) = (platform.sources(registry), Box::new(observers.clone()));
        let voice = leak(Voice::new(Bus::new(), sources, displays, Showing::default(), true));
        voice.admit_plugins(registry);
        let saves = Saves::new(leak(files.clone()), registry);
        let preferences = Preferences { is_full_screen: true, ..Preferences::default() };
        let desk = Desk::new(registry, leak(platform), voice, saves, preferences);
        let work = Work::new(Session::open(desk, None, Opening::Menu, None, None), seen, platform);
        let (viewed, viewing) = (Duration::ZERO, Duration::ZERO);
        Self { work, registry, files, observers, platform, sight: None, viewed, viewing }
    }

    pub fn answer(&mut self, message: &str) -> Json {
        let answer = match serde_json::from_str(message) {
            Ok(Message::Order(order)) => self.obey(order),
            Ok(Message::Query(query)) => {
                let sources = self.work.session.voice().sources.clone();
                let Self { work, registry, files, platform, .. } = &*self;
                Oracle { session: &work.session, registry, files, platform: *platform, sources }
                    .answer(query)
            }
            Err(error) => Err(Problem::new(error)),
        };
        answer
            .unwrap_or_else(|problem| serde_json::json!({ "Err": problem.to_string() }).to_string())
    }

    fn obey(&mut self, order: Order) -> Result<Json, Problem> {
        let (cycles, slice) = match order {
            Order::Run { cycles } => (cycles, (self.viewing * RUN_PER_VIEW).clamp(SLICE, GLIMPSE)),
            Order::GoOn => (0, LONG_SLICE),
            _ => (0, SLICE),
        };
        let began = self.platform.now();
        if !matches!(order, Order::GoOn) {
            self.viewed = began;
        }
        let refusal = self.begin(order).err().unwrap_or_default();
        self.work.report.troubles.extend(refusal.list().iter().map(Into::into));
        self.work.go_on(cycles, began + slice);

        let now = self.platform.now();
        let is_due = now >= self.viewed + GLIMPSE.max(self.viewing * WORK_PER_GLIMPSE);
        if let progress @ Some(_) = self.work.report.progress.take_if(|_| !is_due) {
            return json(Report { progress, ..Report::default() });
        }
        let report = json(self.report());
        self.viewed = self.platform.now();
        self.viewing = self.viewed.saturating_sub(now);
        report
    }

    fn report(&mut self) -> Report {
        let (report, work) = (std::mem::take(&mut self.work.report), &self.work);
        let view =
            |game| View::of(game, &work.session, work.editions.of(game), self.sight.as_deref());
        Report { view: work.session.game().map(view), files: self.files.take_changes(), ..report }
    }

    fn begin(&mut self, order: Order) -> Result<(), Problems> {
        match order {
            Order::Sync { files } => self.files.sync(files),
            Order::Restore { checkpoint } => self.restore(checkpoint)?,
            Order::Follow { link } => {
                let story = link::read(&link, self.platform.fresh_seed(), self.registry)?;
                self.work.ask(Request::Tell(story))?;
                self.sight = None;
            }
            Order::Show { game } => self.show(&game)?,
            Order::Type { line } => self.work.take(Input::Line(&line)),
            Order::GoBack { cycle } => self.go_back(cycle)?,
            Order::Watch { sight } => self.sight = sight,
            Order::Feed { file, theirs } => self.feed(file, theirs)?,
            Order::Explain { moment, text } => {
                self.work.ask(Request::Explain(Occurrence { moment, text }))?;
            }
            Order::Load { name } => self.work.ask(Request::Load(self.files.slot(&name)))?,
            Order::Upload { file } => self.upload(file)?,
            Order::Keep { file } => {
                self.work.report.kept = Some(self.keep(file).path.display().to_string());
            }
            Order::Remove { name } => _ = self.files.remove(&self.files.slot(&name).path),
            Order::Stop => self.work.stop(),
            Order::Run { .. } | Order::GoOn => {}
        }
        Ok(())
    }

    fn restore(&mut self, mut checkpoint: Checkpoint) -> Result<(), Problems> {
        let read = save::read(checkpoint.world.as_bytes(), self.registry);
        let (world, _) = read.map_err(Problem::new)?;
        let names = || world.games().map(|game| game.name);
        let story = |name: GameName| {
            let link = checkpoint.links.get(name.kind)?;
            Some((name, link::read(link, self.platform.fresh_seed(), self.registry).ok()?))
        };
        let stories = names().filter_map(story).collect();
        let identity = |name: GameName| Some((name, checkpoint.identities.remove(name.kind)?));
        let identities = names().filter_map(identity).collect();
        names().for_each(|name| self.work.editions.restore(name));
        self.work.ask(Request::Restore(world, stories, identities))
    }

    fn show(&mut self, path: &str) -> Result<(), Problems> {
        let games = self.work.session.desk().world().games();
        let name = games.map(|game| game.name).find(|name| name.path() == path);
        let name = name.ok_or_else(|| Problem::new(format!("{path} is not in progress")))?;
        self.work.ask(Request::Show(name))
    }

    /// Rewinds, or plays the game again from its start if its timeline begins too late.
    fn go_back(&mut self, cycle: Cycle) -> Result<(), Problems> {
        let (desk, Some(game)) = (self.work.session.desk(), self.work.session.game()) else {
            return Ok(());
        };
        let story = (cycle < desk.earliest(game)).then(|| desk.story(game)).flatten();
        match (story, desk.moment(game).cycle.saturating_sub(cycle)) {
            (Some(story), _) => self.work.ask(Request::Retell(story.until(cycle)))?,
            (None, 0) => {}
            (None, cycles) => self.work.take(Input::Rewind(cycles)),
        }
        Ok(())
    }

    fn feed(&mut self, file: Document, theirs: Option<Document>) -> Result<(), Problems> {
        let theirs = theirs.map(|Document { name, text }| Submission {
            file: name,
            lines: Box::new(Upload::of(&text).lines.map(Ok)),
        });
        self.work.ask(Request::Feed(file.name.into(), theirs))?;
        self.work.file = Some(Upload::of(&file.text));
        self.observers.attach_text(&mut self.work.session.voice().stage.bus);
        Ok(())
    }

    /// A file that does not load is not kept, so it is blamed by the name that the user knows.
    fn upload(&mut self, file: Document) -> Result<(), Problems> {
        let (name, slot) = (file.name.clone(), self.keep(file));
        let Err(refusal) = self.work.ask(Request::Load(slot.clone())) else { return Ok(()) };
        self.files.remove(&slot.path);
        let mut renamed = Problems::new();
        for problem in refusal.list() {
            renamed.push(Problem::new(problem.cause()).in_file(&name));
        }
        Err(renamed)
    }

    fn keep(&self, Document { name, text }: Document) -> Slot {
        let name = name.strip_suffix(".json").unwrap_or(&name);
        self.files.add(&name.replace(|c: char| c == '/' || c.is_control(), "-"), text)
    }
}

fn leak<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
