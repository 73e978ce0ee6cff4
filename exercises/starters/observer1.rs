//! observer1: an arena that does not know who listens
//!
//! In `before`, a duel itself writes the news and counts the wins. Let an `Arena`
//! tell each duel to the observers that are attached, in the order in which they
//! came, and turn the news into one of them.
//!
//! `detach` removes the observer of that name.

use std::sync::mpsc::Sender;

/// A name and a strength.
pub type Warrior<'a> = (&'a str, u32);

/// Without the pattern. Delete it once you have taken what you need.
pub mod before {
    use std::collections::BTreeMap;

    use super::Warrior;

    // ANCHOR: before
    pub fn duel(a: Warrior, b: Warrior, news: &mut Vec<String>, wins: &mut BTreeMap<String, u32>) {
        let (winner, loser) = if a.1 >= b.1 { (a.0, b.0) } else { (b.0, a.0) };
        news.push(format!("{winner} defeats {loser}"));
        *wins.entry(winner.into()).or_default() += 1;
    }
    // ANCHOR_END: before
}

/// The event.
pub struct Duel<'a> {
    pub winner: &'a str,
    pub loser: &'a str,
}

pub trait Observer {
    fn notify(&mut self, duel: &Duel);
}

/// Sends a line of news for each duel.
pub struct News(pub Sender<String>);

impl Observer for News {
    fn notify(&mut self, duel: &Duel) {
        todo!("send the line")
    }
}

#[derive(Default)]
pub struct Arena {
    // Your fields go here.
}

impl Arena {
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        todo!("keep the observer")
    }

    pub fn detach(&mut self, name: &str) {
        todo!("drop the observer of that name")
    }

    pub fn duel(&mut self, a: Warrior, b: Warrior) {
        todo!("find the winner, and tell each observer")
    }
}
