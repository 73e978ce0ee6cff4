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
}

impl Stage {
    /// A stage that nobody watches.
    pub fn unseen() -> Self {
        Self { bus: Bus::new(), show: |_, _| () }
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

    /// Shows a picture. Each display that wants it calls `draw` with the room that it has.
    pub fn show(&mut self, draw: impl Fn(Size) -> Scene) {
        (self.stage.show)(&mut self.stage.bus, &draw);
    }
}
