//! What a game can use while it runs: the bus and its extensions.

use crate::factory::{Catalogue, catalogue};
use crate::observer::{Bus, Event};
use crate::plugin::{Extension, Registry};
use crate::support::geometry::Size;
use crate::support::scene::Scene;

/// A function that draws a picture. Its argument is the maximum size of a grid.
pub type Draw<'a> = &'a dyn Fn(Size) -> Scene;

/// The environment in which games run: a bus, and the host's function for showing pictures.
pub struct Stage {
    /// The bus.
    pub bus: Bus,
    /// Emits a picture.
    pub show: fn(&mut Bus, Draw<'_>),
    /// The contender whose code is running. After a panic, it identifies the one that panicked.
    pub contender: Option<&'static str>,
}

impl Stage {
    /// Creates an environment with no observers, which produces no output.
    pub fn unseen() -> Self {
        Self { bus: Bus::new(), show: |_, _| (), contender: None }
    }

    /// Returns the context for a game that runs here with the extensions in `content`.
    #[inline]
    pub fn context<'a>(&'a mut self, content: &'a Registry) -> Context<'a> {
        Context { stage: self, content }
    }
}

/// What a game can use while it runs: the bus, and the extensions that it was started with.
pub struct Context<'a> {
    stage: &'a mut Stage,
    content: &'a Registry,
}

impl<'a> Context<'a> {
    /// Returns the bus.
    #[inline]
    pub fn bus(&mut self) -> &mut Bus {
        &mut self.stage.bus
    }

    /// Returns the game's extensions of type `T`. [`Extension::GAME`] must name this game.
    #[inline]
    pub fn catalogue<T: Extension>(&self) -> Catalogue<'a, T> {
        const { assert!(T::GAME.is_some(), "a game sees only extensions whose GAME names it") };
        catalogue(self.content)
    }

    /// Emits an event. See [`Bus::emit`].
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        self.stage.bus.emit(event);
    }

    /// Runs `call`, which calls the code of one of the game's
    /// [contenders](super::GameKind::contest). If it panics in an experiment, that contender
    /// forfeits the game.
    #[inline]
    pub fn on_behalf_of<T>(
        &mut self,
        contender: &'static str,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let previous = self.stage.contender.replace(contender);
        let result = call(self);
        self.stage.contender = previous;
        result
    }

    /// Shows a picture. Each display that wants it calls `draw` with the space that it has.
    pub fn show(&mut self, draw: impl Fn(Size) -> Scene) {
        (self.stage.show)(&mut self.stage.bus, &draw);
    }
}
