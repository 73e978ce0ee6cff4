//! The figures of one run, from which the session builds an experiment's tables.

use std::fmt::Display;

/// How one run of a stepped game went. Give the same settings and tallies in every run.
#[derive(Debug, Default, Clone)]
pub struct Outcome {
    /// Each setting's name, with the value in force.
    pub settings: Vec<(&'static str, String)>,
    /// More of them, whose columns go last.
    pub added_settings: Vec<(&'static str, String)>,
    /// Who won.
    pub winner: Option<String>,
    /// How each contender fared.
    pub tallies: Vec<Tally>,
    /// Groups of tallies, each with what it counts.
    pub captions: Vec<(&'static str, &'static str)>,
    /// The groups whose tallies mean nothing until the game has ended.
    pub decided_at_end: Vec<&'static str>,
}

/// How often one contender tried and won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    /// What kind of contender, such as `temperament`.
    pub group: &'static str,
    /// Which one.
    pub name: String,
    /// How often it took part.
    pub tried: u64,
    /// How often it won.
    pub won: u64,
}

impl Outcome {
    /// An outcome with no figures yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes the value that a setting had, whether given or by default.
    #[must_use]
    pub fn setting(mut self, name: &'static str, value: impl Display) -> Self {
        self.settings.push((name, value.to_string()));
        self
    }

    /// As [`setting`](Self::setting), for one that is newer than the game's first tables. Its
    /// column goes last, so that the others keep their places.
    #[must_use]
    pub fn added_setting(mut self, name: &'static str, value: impl Display) -> Self {
        self.added_settings.push((name, value.to_string()));
        self
    }

    /// Notes who won, if anyone did.
    #[must_use]
    pub fn winner(mut self, winner: Option<&str>) -> Self {
        self.winner = winner.map(str::to_owned);
        self
    }

    /// Notes that `name`, one of a `group`, `won` that often of the times that it `tried`.
    #[must_use]
    pub fn tally(mut self, group: &'static str, name: &str, won: u64, tried: u64) -> Self {
        self.tallies.push(Tally { group, name: name.into(), tried, won });
        self
    }

    /// Says what the tallies of `group` count, as in `hills that won`. It heads their table.
    #[must_use]
    pub fn caption(mut self, group: &'static str, what: &'static str) -> Self {
        self.captions.push((group, what));
        self
    }

    /// Notes that nobody in `group` has won or lost until the game ends. Its rates then leave
    /// out the games that did not.
    #[must_use]
    pub fn decided_at_end(mut self, group: &'static str) -> Self {
        self.decided_at_end.push(group);
        self
    }
}
