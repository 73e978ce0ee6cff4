//! A solution to observer1.

use std::sync::mpsc::Sender;

/// A name and a strength.
pub type Warrior<'a> = (&'a str, u32);

/// The event that observers receive.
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
        // `send` fails only if the receiver is gone, which should not stop the duel.
        _ = self.0.send(format!("{} defeats {}", duel.winner, duel.loser));
    }
}

#[derive(Default)]
pub struct Arena {
    observers: Vec<(&'static str, Box<dyn Observer>)>,
}

impl Arena {
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        self.observers.push((name, observer));
    }

    pub fn detach(&mut self, name: &str) {
        self.observers.retain(|(other, _)| *other != name);
    }

    pub fn duel(&mut self, a: Warrior, b: Warrior) {
        let (winner, loser) = if a.1 >= b.1 { (a.0, b.0) } else { (b.0, a.0) };
        for (_, observer) in &mut self.observers {
            observer.notify(&Duel { winner, loser });
        }
    }
}
