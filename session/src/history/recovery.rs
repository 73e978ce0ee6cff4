//! Saves the last good state after a plugin has panicked, or while it is stuck.
//!
//! The game is then half changed, or in use by the stuck thread. So the session keeps a restore
//! point: a recent save, and every action completed since. This is separate from a game's
//! recording, because another thread reads it and batch jobs need it too.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tiltyard_patterns::Problem;
use tiltyard_patterns::engine::{Environment, FileProgress, World, save};
use tiltyard_patterns::plugin::Registry;

use super::Action;
use crate::host::{Host, SaveLocation};
use crate::output::Output;
use crate::saves::{Identities, Saves};

/// A new restore point is set after this long, so that a replay is short.
const MIN_INTERVAL: Duration = Duration::from_millis(500);
/// A large game plays at least this many times as long as setting a restore point takes.
const PLAY_PER_RESTORE_POINT: u32 = 30;

#[derive(Clone)]
pub struct RestorePoint {
    save: Arc<Vec<u8>>,
    actions: Vec<ActionRun>,
    identities: Identities,
    is_autosaving: bool,
}

/// There can be millions of cycles or file lines, so consecutive ones share an entry.
#[derive(Clone)]
enum ActionRun {
    Steps(u64),
    /// The position of the first line in its file, and the lines, each ending in `\n`.
    Lines(FileProgress, String),
    One(Action<'static>),
}

/// The latest restore point. Its clones share it, so another thread can read it.
#[derive(Clone, Default)]
pub struct Recovery(Arc<Mutex<Option<RestorePoint>>>);

impl Recovery {
    pub fn latest(&self) -> Option<RestorePoint> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Option<RestorePoint>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a [`Recovery`] up to date.
pub(crate) struct RecoveryWriter {
    pub recovery: Recovery,
    /// When the next restore point is due, by the host's clock.
    due: Duration,
}

impl RecoveryWriter {
    pub fn new(recovery: Recovery) -> Self {
        Self { recovery, due: Duration::ZERO }
    }

    pub fn set_restore_point(&mut self, world: &World, saves: &Saves<'_>, host: &dyn Host) {
        let (start, mut json) = (host.now(), Vec::new());
        let point = save::write(world, saves.registry, &mut json).ok().map(|()| RestorePoint {
            save: json.into(),
            actions: Vec::new(),
            identities: saves.identities.clone(),
            is_autosaving: saves.is_autosaving,
        });
        *self.recovery.lock() = point;
        let now = host.now();
        self.due = now + MIN_INTERVAL.max(now.saturating_sub(start) * PLAY_PER_RESTORE_POINT);
    }

    /// Records a completed action. Returns true if a new restore point is due.
    pub fn record(&self, action: Action<'_>, host: &dyn Host) -> bool {
        if let Some(RestorePoint { actions, .. }) = &mut *self.recovery.lock() {
            match (action, actions.last_mut()) {
                (Action::Step, Some(ActionRun::Steps(count))) => *count += 1,
                (Action::Step, _) => actions.push(ActionRun::Steps(1)),
                (Action::Feed(_, line), Some(ActionRun::Lines(_, lines))) => {
                    lines.extend([&line, "\n"]);
                }
                (Action::Feed(reading, line), _) => {
                    actions.push(ActionRun::Lines(reading.into_owned(), format!("{line}\n")));
                }
                (action, _) => actions.push(ActionRun::One(action.into_owned())),
            }
        }
        host.now() >= self.due
    }
}

impl RestorePoint {
    /// Returns a restore point whose save includes the recorded actions. No observer sees them.
    pub fn replayed(&self, registry: &Registry) -> Result<Self, Problem> {
        let (mut world, env) = (self.world(registry)?, &mut Environment::silent());
        for run in &self.actions {
            let game = world.require_active_mut()?;
            // Errors are ignored, because they were reported the first time.
            match run {
                ActionRun::Steps(count) => (0..*count).for_each(|_| game.step(env)),
                ActionRun::Lines(first, lines) => {
                    for (line, text) in (first.line..).zip(lines.split_terminator('\n')) {
                        let reading = FileProgress { line, messages_left: 0, ..first.clone() };
                        _ = Action::Feed(Cow::Owned(reading), text.into()).apply(game, env);
                    }
                }
                ActionRun::One(action) => _ = action.apply(game, env),
            }
        }
        let mut json = Vec::new();
        save::write(&world, registry, &mut json).map_err(Problem::new)?;
        Ok(Self { save: json.into(), actions: Vec::new(), ..self.clone() })
    }

    /// Writes the final save and the autosave from this point. `failure` names what went wrong.
    pub fn save(
        self,
        failure: &str,
        final_save: Option<&SaveLocation>,
        saves: &mut Saves<'_>,
        output: &mut Output,
    ) -> Result<(), Problem> {
        let world = self.world(saves.registry)?;
        if world.active().is_some() {
            let message =
                format!("the game is kept as it was before {failure}: {}", world.status());
            output.warn(&Problem::new(message));
            (saves.identities, saves.is_autosaving) = (self.identities, self.is_autosaving);
            saves.close(final_save, &world, output);
        }
        Ok(())
    }

    fn world(&self, registry: &Registry) -> Result<World, Problem> {
        save::read(&self.save, registry).map(|(world, _)| world).map_err(Problem::new)
    }
}
