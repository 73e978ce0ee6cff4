//! One command line from start to end.

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use tiltyard_patterns::engine::InPlay;
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::calls::Form;
use tiltyard_session::host::Host;
use tiltyard_session::recovery::Recovery;
use tiltyard_session::saves::{Loaded, Saves};
use tiltyard_session::{Desk, Opening, Session, Slot, Voice, lessons, listings};

use super::cli::{self, Command, GameCommand, Invocation, Options, Target};
use super::console::Console;
use super::disk::{self, Disk};
use super::display::{DataOutput, Observers};
use super::driver::Driver;
use super::feeder::Feeder;
use super::lab::{Lab, Subject};
use super::launch::{self, Refusal};
use super::sink::Sink;
use super::system::{Output, System};
use super::watchdog::Watchdog;
use super::{identity, outputs, prompt, source_files};
use crate::{Bus, Cycles, Level, Problem, Problems};

/// Runs a command line, and gives the exit status.
pub fn run(
    registry: Result<&Registry, &Problems>,
    args: impl IntoIterator<Item = OsString>,
    mut console: Console,
    bus: Bus,
) -> u8 {
    let (empty, clashes) = (Registry::default(), registry.err());
    let registry = registry.unwrap_or(&empty);
    let (invocation, mut problems) =
        if clashes.is_some() { Default::default() } else { cli::parse(args, registry) };

    let showing = invocation.showing();
    let Invocation { command, options } = invocation;
    let observers = Observers::new(&console, options.color);
    if options.preferences.is_full_screen {
        problems.keep(observers.allow_full_screen(showing).map_err(|problem| problem.at("--tui")));
    }
    let sources = source_files::sources(registry);
    let mut voice = Voice::new(bus, sources, Box::new(observers), showing, console.is_at_terminal);
    for warning in &console.log_warnings {
        voice.warn(warning);
    }
    if let Some(Target::File(path)) = &options.events {
        console.events = Some(path.clone());
    }
    let folder = options.saves.clone().or_else(|| console.saves.clone());
    let mut disk = Disk::new(folder.unwrap_or_else(|| "saves".into()), console.events.clone());

    let program = Program {
        registry,
        disk: disk.clone(),
        system: &System::new(registry, run_scripted),
        saves: Saves::new(&mut disk, registry),
        console: &mut console,
        voice: &mut voice,
        options,
        inputs: Vec::new(),
    };
    let performed = match clashes {
        Some(clashes) => Err(Refusal::failed(clashes.clone())),
        None => program.perform(command, problems),
    };
    if let Err(Refusal(status, problems)) = performed {
        voice.fail(status, problems);
    }
    let status = voice.finish();
    console.signals.conclude().unwrap_or(status as u8)
}

/// Runs a command line inside this process, on given input. Lessons and the test kit do so.
pub fn run_scripted(
    registry: Result<&Registry, &Problems>,
    args: &[String],
    input: Vec<u8>,
    saves: &Path,
    bus: Bus,
) -> Output {
    let collect = |written: Receiver<Vec<u8>>| {
        String::from_utf8_lossy(&written.try_iter().flatten().collect::<Vec<_>>()).into_owned()
    };
    let ((out, text), (err, errors)) = (channel(), channel());
    let console = Console::scripted(input, Sink::Memory(out), Sink::Memory(err), saves.into());
    let status = run(registry, args.iter().map(Into::into), console, bus);
    Output { status, text: collect(text), errors: collect(errors) }
}

struct Program<'a> {
    registry: &'a Registry,
    system: &'a System<'a>,
    saves: Saves<'a>,
    /// The same place as that of `saves`, for the watchdog.
    disk: Disk,
    console: &'a mut Console,
    voice: &'a mut Voice,
    options: Options,
    /// The files that the command reads, which no output may replace.
    inputs: Vec<PathBuf>,
}

impl Program<'_> {
    /// `problems` are those of the command line so far. A game's settings may add to them.
    fn perform(mut self, command: Command, problems: Problems) -> Result<(), Refusal> {
        match command {
            Command::Game(game) => return self.launch(*game, problems),
            _ if !problems.list().is_empty() => return Err(Refusal::usage(problems)),
            Command::Menu | Command::Resume => {
                let opening =
                    if let Command::Menu = command { Opening::Menu } else { Opening::Resume };
                let loaded = launch::first_world(&self.options, &self.saves)?;
                return self.host(loaded, opening, None);
            }
            Command::Saves => {
                self.voice.show(
                    &listings::saves(self.saves.storage(), self.registry, self.system)
                        .map_err(Refusal::failed)?,
                );
            }
            Command::Explain(name) => {
                let lesson = lessons::explain(name.as_deref(), self.registry, self.system);
                prompt::page_through(&lesson.map_err(Refusal::usage)?, self.voice, self.console);
            }
            Command::Scene(name, form) => {
                let calls = lessons::scene(&name, self.registry, self.system, &self.voice.sources);
                let calls = calls.map_err(Refusal::usage)?;
                match form {
                    Form::Steps => return self.host(None, Opening::Stepper(calls.into()), None),
                    Form::Diagram => self.voice.say(calls.diagram()),
                }
            }
            Command::Plugins => {
                self.open_outputs()?;
                self.voice.show(&listings::plugins(self.registry));
            }
            Command::Completions(shell) => self.voice.say(cli::completions(shell, self.registry)),
            Command::Print(text) => self.voice.say(text),
        }
        Ok(())
    }

    fn launch(mut self, game: GameCommand, mut problems: Problems) -> Result<(), Refusal> {
        let seed = self.options.preferences.seed.unwrap_or_else(|| self.system.fresh_seed());
        let values = game.flags.values(seed, self.saves.storage());
        let Some(mut values) = problems.keep(values) else {
            return Err(Refusal::of_game(problems));
        };
        values.without.extend(self.options.preferences.without.iter().cloned());
        self.inputs.extend(game.flags.files.iter().map(|(_, path)| disk::with_home(path)));

        if let Some(experiment) = &game.experiment {
            let run = self.options.preferences.run(game.cycles.unwrap_or(Cycles::All));
            let program = &self.console.program.clone();
            let subject = Subject { kind: &game.kind, registry: self.registry, run, program };
            let lab = Lab::plan(subject, values, experiment, problems)?;
            return lab.conduct(self.console, &self.inputs, self.voice);
        }
        let requested = problems.keep(InPlay::check(&game.kind, &values, self.registry));
        problems.finish().map_err(Refusal::of_game)?;

        let loaded = launch::first_world(&self.options, &self.saves)?;
        let resumed = match requested.zip(loaded.as_ref()) {
            Some((name, it)) => launch::resumed_game(name, &it.world, &values, &self.options)?,
            None => None,
        };
        let opened =
            launch::open_file(&game, &self.options, self.console).map_err(Refusal::failed)?;
        let (file, feeder) = opened.unzip();
        self.inputs.extend(file.clone());
        self.inputs.extend(game.check.as_ref().and_then(Target::file).map(Into::into));
        let theirs = game.check.as_ref().map(|it| launch::open_submission(it, self.console));
        let theirs = theirs.transpose().map_err(Refusal::failed)?;
        let launch = launch::plan(game, values, resumed, file, theirs, &self.options);
        self.host(loaded, Opening::Game(Box::new(launch)), feeder)
    }

    /// Opens a session, and gives it what it waits for until it ends.
    fn host(
        mut self,
        loaded: Option<Loaded>,
        opening: Opening,
        feeder: Option<Feeder>,
    ) -> Result<(), Refusal> {
        if matches!(self.console.out, Sink::Stdout) && identity::do_streams_loop() {
            let problem = Problem::new("cannot read: this command writes to that file");
            return Err(Refusal::failed(problem.in_file("<stdin>")));
        }
        let last_save = self.open_outputs()?;
        // A file with nothing to save afterwards is best left to die of a signal, as any filter does.
        if last_save.is_some() || feeder.is_none() || opening.is_interactive() {
            self.console.take_over(opening.is_interactive() && self.voice.showing().text.is_some());
        }
        let Self { registry, system, saves, disk, console, voice, options, .. } = self;
        let desk = Desk::new(registry, system, voice, saves, options.preferences);
        let recovery = Recovery::default();
        let watchdog = Watchdog {
            signals: console.signals.clone(),
            registry,
            recovery: recovery.clone(),
            disk,
            last_save: last_save.clone(),
        };
        let (session, driven) = watchdog.watch(console.mode_guard(), || {
            let mut session = Session::open(desk, loaded, opening, last_save, Some(recovery));
            let mut driver = Driver::new(console, feeder, options.color);
            // What a panic leaves half done is never saved: `salvage` goes back to before it.
            let driven = panic::catch_unwind(AssertUnwindSafe(|| driver.drive(&mut session)));
            (session, driven)
        });
        console.restore();
        if let Err(panic) = driven {
            session.salvage();
            panic::resume_unwind(panic);
        }
        session.close();
        Ok(())
    }

    /// Opens `--events` and `--series`, and makes sure, before any long run, that `--save` will work. Gives its slot.
    fn open_outputs(&mut self) -> Result<Option<Slot>, Refusal> {
        let slot = self.options.save.as_ref().map(|name| self.saves.slot(name));
        let slot = slot.transpose().map_err(Refusal::usage)?;
        if let Some(slot) = &slot {
            if self.inputs.iter().any(|input| identity::is_same(input, &slot.path)) {
                let cause =
                    "cannot save: this command reads that file as text; --load reads a save";
                return Err(Refusal::failed(slot.problem(cause)));
            }
            self.inputs.push(slot.path.clone());
        }
        let [events, series] = [&self.options.events, &self.options.series].map(Option::as_ref);
        outputs::check_all(&[events, series], &self.inputs).map_err(Refusal::failed)?;
        if let Some(slot) = &slot {
            disk::try_writing(slot).map_err(|error| Refusal::failed(slot.unwritable(&error)))?;
        }
        if events.or(series).is_some() {
            let open = |target: &Target| {
                let sink = outputs::create(target, &self.console.out).map_err(Refusal::failed)?;
                Ok(DataOutput { sink, file: target.file().map(|path| path.display().to_string()) })
            };
            let level = self.options.events_level.unwrap_or(Level::Debug);
            let events = events.map(open).transpose()?.map(|output| (output, level));
            let observers = Observers::new(self.console, self.options.color);
            self.voice
                .redirect(Box::new(observers.with_data(events, series.map(open).transpose()?)));
        }
        self.voice.admit_plugins(self.registry);
        Ok(slot)
    }
}
