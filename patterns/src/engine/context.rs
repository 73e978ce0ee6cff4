//! Where a game plays, and what it may use there.

use crate::factory::{Catalogue, catalogue};
use crate::observer::{Bus, Event};
use crate::plugin::{Extension, Registry};
use crate::support::geometry::Size;
use crate::support::scene::Scene;

/// Draws a picture with a grid no larger than the given room.
pub type Draw<'a> = &'a dyn Fn(Size) -> Scene;

/// A bus, and its owner's way of putting a picture on it.
pub struct Stage {
    /// The bus.
    pub bus: Bus,
    /// Emits a picture.
    pub show: fn(&mut Bus, Draw<'_>),
    /// The contender whose code is running. After a panic, that is who panicked.
    pub contender: Option<&'static str>,
}

impl Stage {
    /// A stage that nobody watches.
    pub fn unseen() -> Self {
        Self { bus: Bus::new(), show: |_, _| (), contender: None }
    }

    /// The context of a game that plays here with this `content`.
    #[inline]
    pub fn context<'a>(&'a mut self, content: &'a Registry) -> Context<'a> {
        Context { stage: self, content }
    }
}

/// What a game may use while it runs: the bus, and the content that it was started with.
pub struct Context<'a> {
    stage: &'a mut Stage,
    content: &'a Registry,
}

impl<'a> Context<'a> {
    /// The bus.
    #[inline]
    pub fn bus(&mut self) -> &mut Bus {
        &mut self.stage.bus
    }

    /// The game's content of type `T`, whose [`Extension::GAME`] must name this game.
    #[inline]
    pub fn catalogue<T: Extension>(&self) -> Catalogue<'a, T> {
        const { assert!(T::GAME.is_some(), "a game sees only extensions whose GAME names it") };
        catalogue(self.content)
    }

    /// Short for [`Bus::emit`].
    #[inline]
    #[track_caller]
    pub fn emit<E: Event>(&mut self, event: impl FnOnce() -> E) {
        self.stage.bus.emit(event);
    }

    /// Makes a `call` into the code of one of the game's [contenders](super::GameKind::contest).
    /// If it panics in an experiment, that contender forfeits the game.
    #[inline]
    pub fn on_behalf_of<T>(
        &mut self,
        contender: &'static str,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.stage.contender.replace(contender);
        let answer = call(self);
        self.stage.contender = before;
        answer
    }

    /// Shows a picture. Each display that wants it calls `draw` with the room that it has.
    pub fn show(&mut self, draw: impl Fn(Size) -> Scene) {
        (self.stage.show)(&mut self.stage.bus, &draw);
    }
}
