//! Saving the last good state after a plugin has panicked, or while it does not return.
//!
//! The game itself is then half changed, or in use by the thread that is stuck. So the session
//! keeps a restore point: a recent save, and every act that has been completed since.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tiltyard_patterns::Problem;
use tiltyard_patterns::engine::{Reading, Stage, World, save};
use tiltyard_patterns::plugin::Registry;

use super::act::Act;
use super::host::Host;
use super::identity::Identities;
use super::saves::Saves;
use super::slot::Slot;
use super::voice::Voice;

/// A new restore point is set after this long, so that a replay is short.
const MIN_INTERVAL: Duration = Duration::from_millis(500);
/// A large game plays at least this many times as long as setting a restore point takes.
const PLAY_PER_RESTORE_POINT: u32 = 30;

#[derive(Clone)]
pub struct RestorePoint {
    save: Arc<Vec<u8>>,
    acts: Vec<Acts>,
    identities: Identities,
    is_autosaving: bool,
}

/// Cycles and the lines of a file come by the million, so consecutive ones share an entry.
#[derive(Clone)]
enum Acts {
    Steps(u64),
    /// The first line's place in its file, and the lines, each ending in `\n`.
    Lines(Reading, String),
    One(Act<'static>),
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
pub(super) struct Recorder {
    pub recovery: Recovery,
    /// When the next restore point is due, by the host's clock.
    due: Duration,
}

impl Recorder {
    pub fn new(recovery: Recovery) -> Self {
        Self { recovery, due: Duration::ZERO }
    }

    pub fn set_restore_point(
        &mut self,
        world: &World,
        saves: &Saves<'_>,
        registry: &Registry,
        host: &dyn Host,
    ) {
        let (began, mut json) = (host.now(), Vec::new());
        let point = save::write(world, registry, &mut json).ok().map(|()| RestorePoint {
            save: json.into(),
            acts: Vec::new(),
            identities: saves.identities.clone(),
            is_autosaving: saves.is_autosaving,
        });
        *self.recovery.lock() = point;
        let now = host.now();
        self.due = now + MIN_INTERVAL.max(now.saturating_sub(began) * PLAY_PER_RESTORE_POINT);
    }

    /// Records an act that has been completed. Returns true if a new restore point is due.
    pub fn record(&self, act: Act<'_>, host: &dyn Host) -> bool {
        if let Some(RestorePoint { acts, .. }) = &mut *self.recovery.lock() {
            match (act, acts.last_mut()) {
                (Act::Step, Some(Acts::Steps(count))) => *count += 1,
                (Act::Step, _) => acts.push(Acts::Steps(1)),
                (Act::Feed(_, line), Some(Acts::Lines(_, lines))) => lines.extend([&line, "\n"]),
                (Act::Feed(reading, line), _) => {
                    acts.push(Acts::Lines(reading.into_owned(), format!("{line}\n")));
                }
                (act, _) => acts.push(Acts::One(act.into_owned())),
            }
        }
        host.now() >= self.due
    }
}

impl RestorePoint {
    /// Returns a restore point whose save includes the recorded acts. No observer sees them.
    pub fn replayed(&self, registry: &Registry) -> Result<Self, Problem> {
        let (mut world, stage) = (self.world(registry)?, &mut Stage::unseen());
        for acts in &self.acts {
            let game = world.playing_mut()?;
            // A line that is refused was reported the first time.
            match acts {
                Acts::Steps(count) => (0..*count).for_each(|_| game.step(stage)),
                Acts::Lines(first, lines) => {
                    for (line, text) in (first.line..).zip(lines.split_terminator('\n')) {
                        let reading = Reading { line, messages_left: 0, ..first.clone() };
                        _ = Act::Feed(Cow::Owned(reading), text.into()).on(game, stage);
                    }
                }
                Acts::One(act) => _ = act.on(game, stage),
            }
        }
        let mut json = Vec::new();
        save::write(&world, registry, &mut json).map_err(Problem::new)?;
        Ok(Self { save: json.into(), acts: Vec::new(), ..self.clone() })
    }

    /// Makes the saves that end a session, from this point's save. `failure` is what went wrong.
    pub fn save(
        self,
        failure: &str,
        last_save: Option<&Slot>,
        saves: &mut Saves<'_>,
        registry: &Registry,
        voice: &mut Voice,
    ) -> Result<(), Problem> {
        let world = self.world(registry)?;
        if world.active().is_some() {
            let status = world.status();
            voice.warn(&Problem::new(format!(
                "the game is kept as it stood before {failure}: {status}"
            )));
            (saves.identities, saves.is_autosaving) = (self.identities, self.is_autosaving);
            saves.close(last_save, &world, voice);
        }
        Ok(())
    }

    fn world(&self, registry: &Registry) -> Result<World, Problem> {
        save::read(&self.save, registry).map(|(world, _)| world).map_err(Problem::new)
    }
}
