use std::sync::mpsc::Sender;

/// A name and a strength.
pub type Warrior<'a> = (&'a str, u32);

/// The code without the pattern. Copy from it, and then delete it.
pub mod before {
    use std::collections::BTreeMap;

    use super::Warrior;

    pub fn duel(a: Warrior, b: Warrior, news: &mut Vec<String>, wins: &mut BTreeMap<String, u32>) {
        let (winner, loser) = if a.1 >= b.1 { (a.0, b.0) } else { (b.0, a.0) };
        news.push(format!("{winner} defeats {loser}"));
        *wins.entry(winner.into()).or_default() += 1;
    }
}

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
        todo!("send a line such as: Ada defeats Bors")
    }
}

#[derive(Default)]
pub struct Arena {
    // Your fields go here.
}

impl Arena {
    pub fn attach(&mut self, name: &'static str, observer: Box<dyn Observer>) {
        todo!("store the observer with its name")
    }

    pub fn detach(&mut self, name: &str) {
        todo!("remove the observer with this name")
    }

    pub fn duel(&mut self, a: Warrior, b: Warrior) {
        todo!("find the winner, and notify each observer")
    }
}
