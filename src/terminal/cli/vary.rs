//! `--vary FLAG=A,B,..`: what is varied, and over which values.

use tiltyard_patterns::engine::{GameKind, Takes, Values};
use tiltyard_session::flags::{WITHOUT, names};

use crate::{Problem, text};

/// What can be varied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Knob {
    Setting(&'static str),
    Without,
}

impl Knob {
    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(name) => name,
            Self::Without => WITHOUT,
        }
    }

    /// `values` with this knob turned to `value`.
    pub fn turned(self, value: &str, values: &Values) -> Values {
        let mut values = values.clone();
        match self {
            Self::Setting(name) => _ = values.given.insert(name, value.into()),
            Self::Without => values.without.extend(names(value)),
        }
        values
    }
}

/// One knob, and the values to compare as they were typed.
#[derive(Clone)]
pub struct Vary {
    pub knob: Knob,
    pub values: Vec<String>,
}

impl Vary {
    pub(super) fn parse(typed: &str, kind: &GameKind) -> Result<Self, Problem> {
        let (flag, list) = typed
            .split_once('=')
            .ok_or_else(|| Problem::new(format!("{} is not FLAG=A,B,..", text::quoted(typed))))?;
        let flag = flag.trim_start_matches('-');
        let with_values = kind.settings.iter().filter(|one| matches!(one.takes, Takes::Value(_)));
        let knobs = with_values.map(|setting| Knob::Setting(setting.name)).chain([Knob::Without]);
        let knob = knobs.clone().find(|knob| knob.name() == flag);
        let knob = knob.ok_or_else(|| Problem::unknown("setting", flag, knobs.map(Knob::name)))?;
        Ok(Self { knob, values: list.split(',').map(|value| value.trim().into()).collect() })
    }
}
