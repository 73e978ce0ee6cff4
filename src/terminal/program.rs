//! Runs one command line from start to end.

mod driver;
mod host;
mod launch;
mod watchdog;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use tiltyard_patterns::engine::GameInstance;
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::listings;
use tiltyard_session::history::recovery::Recovery;
use tiltyard_session::host::Host;
use tiltyard_session::saves::{LoadedSave, Saves};
use tiltyard_session::xray::CallsFormat;
use tiltyard_session::{
    AfterLaunch, Launch, Output, SaveLocation, Session, SharedState, Startup, lessons,
};

use self::driver::{Driver, page_through};
use self::host::TerminalHost;
use self::watchdog::Watchdog;
use super::cli::{self, Command, CommandError, GameCommand, Invocation, Options, Target};
use super::console::Console;
use super::display::{DataOutput, Observers};
use super::experiments::{GameConfig, PlannedExperiment};
use super::files::disk::{self, Disk};
use super::files::lines::Lines;
use super::files::sink::Sink;
use super::files::{outputs, paths, source_files};
use crate::{Bus, Cycles, Level, Problem, Problems};

/// Runs a command line, and returns the exit status.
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

    let display_options = invocation.display_options();
    let Invocation { command, options } = invocation;
    let observers = Observers::new(&console, options.color);
    if options.preferences.is_full_screen {
        let checked = observers.check_full_screen(display_options);
        problems.keep(checked.map_err(|problem| problem.at("--tui")));
    }
    let sources = source_files::sources(registry);
    let mut output =
        Output::new(bus, sources, Box::new(observers), display_options, console.is_at_terminal);
    for warning in &console.log_warnings {
        output.warn(warning);
    }
    console.events = options.events.as_ref().and_then(Target::file).map(PathBuf::from);
    let folder = options.saves.clone().or_else(|| console.saves.clone());
    let mut disk = Disk::new(folder.unwrap_or_else(|| "saves".into()), console.events.clone());

    let program = Program {
        registry,
        disk: disk.clone(),
        host: &TerminalHost::new(registry),
        saves: Saves::new(&mut disk, registry),
        console: &mut console,
        output: &mut output,
        options,
        inputs: Vec::new(),
    };
    let performed = match clashes {
        Some(clashes) => Err(clashes.clone().into()),
        None => program.perform(command, problems),
    };
    if let Err(CommandError(status, problems)) = performed {
        output.fail(status, problems);
    }
    let status = output.finish();
    console.signals.exit_status().unwrap_or(status as u8)
}

/// The exit status and the output of [`run_scripted`].
#[derive(Debug, Clone)]
pub struct CapturedRun {
    pub status: u8,
    pub text: String,
    pub errors: String,
}

/// Runs a command line inside this process and captures its output, for lessons and tests.
pub fn run_scripted(
    registry: Result<&Registry, &Problems>,
    args: &[String],
    input: Vec<u8>,
    saves: &Path,
    bus: Bus,
) -> CapturedRun {
    let collect = |written: Receiver<Vec<u8>>| {
        String::from_utf8_lossy(&written.try_iter().flatten().collect::<Vec<_>>()).into_owned()
    };
    let ((out, text), (err, errors)) = (channel(), channel());
    let has_script = !input.is_empty();
    let input = Lines::new(std::io::Cursor::new(input));
    let mut console = Console::new(input, Sink::Memory(out), Sink::Memory(err));
    console.saves = Some(saves.into());
    console.has_script = has_script;
    let status = run(registry, args.iter().map(Into::into), console, bus);
    CapturedRun { status, text: collect(text), errors: collect(errors) }
}

/// Everything that a command needs while it runs.
struct Program<'a> {
    registry: &'a Registry,
    host: &'a TerminalHost<'a>,
    saves: Saves<'a>,
    /// A second handle to the folder of `saves`, for the watchdog.
    disk: Disk,
    console: &'a mut Console,
    output: &'a mut Output,
    options: Options,
    /// The files that the command reads, which no output may replace.
    inputs: Vec<PathBuf>,
}

impl Program<'_> {
    /// Runs `command`. `problems` are the errors already found in the command line, to which a
    /// game's settings may add more.
    fn perform(mut self, command: Command, problems: Problems) -> Result<(), CommandError> {
        match command {
            Command::Game(game) => return self.launch(*game, problems),
            _ if !problems.list().is_empty() => return Err(CommandError::usage(problems)),
            Command::Menu | Command::Resume => {
                let startup =
                    if let Command::Menu = command { Startup::Menu } else { Startup::Resume };
                let loaded = launch::load_world(&self.options, &self.saves)?;
                return self.run_session(loaded, startup, None);
            }
            Command::Saves => {
                self.output.show(&listings::saves(self.saves.storage(), self.registry, self.host)?);
            }
            Command::Explain(name) => {
                let lesson = lessons::explain(name.as_deref(), self.registry, self.host);
                page_through(&lesson.map_err(CommandError::usage)?, self.output, self.console);
            }
            Command::Scene(name, form) => {
                let calls = lessons::scene(&name, self.registry, self.host, &self.output.sources);
                let calls = calls.map_err(CommandError::usage)?;
                match form {
                    CallsFormat::Steps => {
                        return self.run_session(None, Startup::Stepper(calls.into()), None);
                    }
                    CallsFormat::Diagram => self.output.say(calls.diagram()),
                }
            }
            Command::Plugins => {
                self.open_outputs()?;
                self.output.show(&listings::plugins(self.registry));
            }
            Command::Completions(shell) => self.output.say(cli::completions(shell, self.registry)),
            Command::Print(text) => self.output.say(text),
        }
        Ok(())
    }

    /// Runs a game's subcommand, as an experiment or in a session.
    fn launch(mut self, game: GameCommand, mut problems: Problems) -> Result<(), CommandError> {
        if self.console.has_script && !game.reads_input() {
            let cause = "the lines would not be played, because this command reads no input";
            problems.push(Problem::new(cause));
        }
        let seed = self.options.preferences.seed.unwrap_or_else(|| self.host.new_seed());
        let values = game.flags.values(seed, self.saves.storage());
        let Some(mut values) = problems.keep(values) else {
            return Err(CommandError::cannot_start(problems));
        };
        values.without.extend(self.options.preferences.without.iter().cloned());
        self.inputs.extend(game.flags.files.iter().map(|(_, path)| disk::expand_home(path)));

        if let Some(experiment) = &game.experiment {
            let run = self.options.preferences.run(game.cycles.unwrap_or(Cycles::All));
            let program = &self.console.program.clone();
            let config = GameConfig { kind: &game.kind, registry: self.registry, run, program };
            let planned = PlannedExperiment::plan(config, values, experiment, problems)?;
            return planned.run(self.console, &self.inputs, self.output);
        }
        let requested = problems.keep(GameInstance::check(&game.kind, &values, self.registry));
        problems.finish().map_err(CommandError::cannot_start)?;

        let loaded = launch::load_world(&self.options, &self.saves)?;
        let resumed = match requested.zip(loaded.as_ref()) {
            Some((name, loaded)) => {
                launch::resumed_game(name, &loaded.world, &values, &self.options)?
            }
            None => None,
        };
        let (file, input) = launch::open_file(&game, &self.options, self.console)?.unzip();
        self.inputs.extend(file.clone());
        self.inputs.extend(game.check.as_ref().and_then(Target::file).map(Into::into));
        let check = game.check.as_ref();
        let submission =
            check.map(|check| launch::open_submission(check, self.console)).transpose()?;
        let after_launch = match game.cycles {
            Some(cycles) => AfterLaunch::Run(cycles),
            None if file.is_some() && !self.options.preferences.is_full_screen => AfterLaunch::Stop,
            None => AfterLaunch::Play,
        };
        let launch = Launch { kind: game.kind, values, resumed, file, submission, after_launch };
        self.run_session(loaded, Startup::Game(Box::new(launch)), input)
    }

    /// Opens a session, and drives it until it ends.
    fn run_session(
        mut self,
        loaded: Option<LoadedSave>,
        startup: Startup,
        input: Option<Lines>,
    ) -> Result<(), CommandError> {
        if matches!(self.console.out, Sink::Stdout) && paths::reads_own_output() {
            return Err(Problem::new(outputs::READS_OWN_OUTPUT).in_file("<stdin>").into());
        }
        let final_save = self.open_outputs()?;
        // A command that only reads a file and saves nothing needs no signal handlers.
        if final_save.is_some() || input.is_none() || startup.is_interactive() {
            let shows_text = self.output.display_options().text.is_some();
            self.console.start_listening(startup.is_interactive() && shows_text);
        }
        let Self { registry, host, saves, disk, console, output, options, .. } = self;
        let shared = SharedState::new(registry, host, output, saves, options.preferences);
        let recovery = Recovery::default();
        let watchdog = Watchdog {
            signals: console.signals.clone(),
            registry,
            recovery: recovery.clone(),
            disk,
            final_save: final_save.clone(),
        };
        let (session, driven) = watchdog.watch(console.mode_guard(), || {
            let mut session = Session::open(shared, loaded, startup, final_save, Some(recovery));
            let has_color = console.out.has_color(options.color);
            let mut driver = Driver::new(console, input, has_color);
            // A state that a panic leaves inconsistent is never saved: the session first restores
            // the state from before the panic.
            let driven = panic::catch_unwind(AssertUnwindSafe(|| driver.drive(&mut session)));
            (session, driven)
        });
        console.restore();
        if let Err(panic) = driven {
            session.close_after_panic();
            panic::resume_unwind(panic);
        }
        session.close();
        Ok(())
    }

    /// Opens `--events` and `--series`, and checks that `--save` will work before any long run
    /// starts. Returns the location of `--save`.
    fn open_outputs(&mut self) -> Result<Option<SaveLocation>, CommandError> {
        let location = self.options.save.as_ref().map(|name| self.saves.location(name));
        let location = location.transpose().map_err(CommandError::usage)?;
        if let Some(location) = &location {
            if self.inputs.iter().any(|input| paths::is_same(input, &location.path)) {
                let cause =
                    "cannot save: this command reads that file as text; --load reads a save";
                return Err(location.problem(cause).into());
            }
            self.inputs.push(location.path.clone());
        }
        let [events, series] = [&self.options.events, &self.options.series].map(Option::as_ref);
        outputs::check_all(&[events, series], &self.inputs)?;
        if let Some(location) = &location {
            disk::check_writable(location).map_err(|error| location.write_error(&error))?;
        }
        if events.or(series).is_some() {
            let open = |target: &Target| -> Result<_, Problem> {
                let sink = outputs::create(target, &self.console.out)?;
                Ok(DataOutput { sink, file: target.file().map(|path| path.display().to_string()) })
            };
            let level = self.options.events_level.unwrap_or(Level::Debug);
            let events = events.map(open).transpose()?.map(|output| (output, level));
            let series = series.map(open).transpose()?;
            let observers = Observers::new(self.console, self.options.color);
            self.output.set_displays(Box::new(observers.with_data(events, series)));
        }
        self.output.attach_plugins(self.registry);
        Ok(location)
    }
}
