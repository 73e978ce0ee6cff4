//! Starting a game: from its settings, to its prompt, run or file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tiltyard_patterns::dice::fresh_seed;
use tiltyard_patterns::game::{KindSpec, SettingSpec, Takes, Values};
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::plugin;
use tiltyard_patterns::world::InPlay;

use super::feeding::Source;
use super::options::is_dash;
use super::questions::Answers;
use super::saving::Loaded;
use super::session::{Halt, Session};
use super::store::{Slot, with_home};
use super::{cli, lines};
use crate::{Bus, GameKind, ObserverKind, Problem, Problems};

impl Session<'_> {
    /// Performs a game's command. `problems` are those of the shell's own flags.
    pub(super) fn launch(
        &mut self,
        kind: &GameKind,
        matches: &ArgMatches,
        mut problems: Problems,
    ) -> Result<(), Halt> {
        let spec = KindSpec::of(kind);
        let values =
            problems.keep(self.values(spec, matches)).ok_or_else(|| refusal(problems.clone()))?;
        if self.options.runs.is_some() {
            return self.experiment(kind, &values, problems);
        }
        problems.keep(self.try_start(kind, &values));
        problems.finish().map_err(refusal)?;

        let loaded = self.read_first_world()?;
        if loaded.as_ref().is_some_and(|loaded| loaded.world.get(spec.name).is_some()) {
            let mut problems = Problems::new();
            for flag in
                self.options.seed.map(|_| "seed").into_iter().chain(values.given.keys().copied())
            {
                let cause = format_args!(
                    "the loaded world already holds {}, which goes on as it was",
                    spec.name
                );
                problems.require(false, format_args!("--{flag}"), cause);
            }
            problems.finish().map_err(Halt::Usage)?;
        }
        let source = self.open_operand(spec, matches).map_err(Halt::failed)?;
        let is_batch =
            self.options.cycles.is_some() || (source.is_some() && !self.options.is_full_screen);

        self.begin(loaded)?;
        // A file with nothing to save afterwards is best left to die of a signal, as any filter does.
        if self.options.save.is_some() || source.is_none() || !is_batch {
            self.take_over_console(!is_batch);
        }
        if !self.world.activate(spec.name) {
            let answers = if is_batch {
                Answers::Given(values)
            } else {
                self.ask_settings(kind, values, false)?
            };
            match answers {
                Answers::Given(values) => self.start(kind, &values).map_err(refusal)?,
                Answers::Left { has_loaded } => return self.interact(has_loaded),
            }
        }
        if let Some(source) = source {
            self.feed(source)?;
        }
        match self.options.cycles {
            Some(cycles) => self.run(cycles),
            None if is_batch => Ok(()),
            None => self.interact(true),
        }
    }

    /// Opens the file that the command line names, or else the game's usual one.
    fn open_operand(
        &mut self,
        spec: &KindSpec,
        matches: &ArgMatches,
    ) -> Result<Option<Source>, Problem> {
        if let Ok(Some(named)) = matches.try_get_one::<PathBuf>(cli::OPERAND) {
            return self.open_source(named, true).map(Some);
        }
        // In full screen, a game that reads a file needs none.
        let Some(usual) = spec.reads.filter(|_| !self.options.is_full_screen) else {
            return Ok(None);
        };
        self.open_source(usual.as_ref(), true).map(Some).map_err(|problem| {
            let ways = "name another FILE, or - for standard input; the main menu has a prompt";
            Problem::new(format!("{}; {ways}", problem.cause())).in_file(usual)
        })
    }

    /// Opens every output, now that the command line is known to be sound, and takes up the world.
    pub(super) fn begin(&mut self, loaded: Option<Loaded>) -> Result<(), Halt> {
        if let Some(path) = self.options.events.clone() {
            let out = self.create_output(&path).map_err(Halt::failed)?;
            self.displays.attach_json(&self.options, out, &mut self.bus);
        }
        self.prepare_final_save()?;
        for kind in self.registry.catalogue::<ObserverKind>().iter() {
            self.bus.attach_new(kind);
        }
        plugin::xray(self.registry, &mut self.bus);
        if let Some(loaded) = loaded {
            self.adopt(loaded);
        }
        Ok(())
    }

    pub(super) fn take_over_console(&mut self, is_interactive: bool) {
        self.console.take_over(is_interactive && !self.options.has_data_on_stdout());
        if is_interactive {
            self.start_autosaving();
        }
    }

    /// Opens a file for `--events` or `--csv`, unless that would destroy a save or an input.
    pub(super) fn create_output(&self, path: &Path) -> Result<Box<dyn Write>, Problem> {
        if is_dash(path) {
            return Ok(self.console.out.open());
        }
        let refuse = |cause: &dyn std::fmt::Display| {
            Problem::new(format!("cannot write: {cause}")).in_file(path.display())
        };
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let save =
            self.options.save.iter().filter_map(|name| Slot::new(&self.options.saves, name).ok());
        let mut taken = save
            .map(|slot| slot.path)
            .chain(self.options.inputs.iter().cloned())
            .chain(["/dev/stdin".into()]);
        if Slot::at(path).holds_save() {
            Err(refuse(&"a Tiltyard save is there, and was left alone"))
        } else if (path.is_file() || !path.exists())
            && taken.any(|other| real(&other) == real(path))
        {
            Err(refuse(&"this command uses that file for something else"))
        } else {
            Ok(Box::new(File::create(path).map_err(|error| refuse(&error))?))
        }
    }

    /// The seed, and the settings that `matches` gives, with their files read.
    pub(super) fn values(
        &mut self,
        spec: &KindSpec,
        matches: &ArgMatches,
    ) -> Result<Values, Problem> {
        let mut values =
            Values { seed: self.options.seed.unwrap_or_else(fresh_seed), ..Values::default() };
        for SettingSpec { name, takes, .. } in &spec.settings {
            let given = match takes {
                Takes::Nothing => matches.get_flag(name).then(String::new),
                Takes::Value(_) => matches.get_one::<String>(name).cloned(),
                Takes::File => {
                    let Some(path) = matches.get_one::<PathBuf>(name) else { continue };
                    let (text, is_legacy) = lines::read_small(&with_home(path))?;
                    if is_legacy {
                        self.warn(&Problem::new(lines::LEGACY).in_file(path.display()));
                    }
                    values.files.insert(name, text);
                    self.options.inputs.push(path.clone());
                    Some(path.display().to_string())
                }
            };
            values.given.extend(given.map(|given| (*name, given)));
        }
        Ok(values)
    }

    /// Checks settings by starting a game that nobody sees.
    pub(super) fn try_start(&self, kind: &GameKind, values: &Values) -> Result<InPlay, Problems> {
        InPlay::start(kind, values, self.registry, &mut Bus::new())
    }

    pub(super) fn start(&mut self, kind: &GameKind, values: &Values) -> Result<(), Problems> {
        if self.world.get(KindSpec::of(kind).name).is_some() {
            self.autosave_if_unsaved()?;
        }
        self.world.insert(InPlay::start(kind, values, self.registry, &mut self.bus)?);
        Ok(())
    }
}

/// What is wrong inside a file is bad data; anything else is a wrong command line.
fn refusal(problems: Problems) -> Halt {
    let is_bad_data = problems.list().iter().all(|problem| problem.file().is_some());
    if is_bad_data { Halt::Failed(problems) } else { Halt::Usage(problems) }
}
