//! Each lesson's scene. A caption says what is going on, and leaves the point to the calls.

use crate::session::Cue;

pub(super) const PLUGIN: &[Cue] = &[Cue::also(
    "The program starts with no game in it. It has only a list of plugins, and asks each in turn.",
)];

pub(super) const BUILDER: &[Cue] =
    &[Cue::shown("ants --seed 7 --hills 2", "A queen founds her hill. Watch the builder's type.")
        .only(0..8)];

pub(super) const FACTORY: &[Cue] = &[
    Cue::shown(
        "ants --seed 7 --hills 2",
        "A new hill needs rooms. The farm makes the same call on each registered kind.",
    )
    .only(1..4),
    Cue::also("The hill needs ants. It makes the same call on each of its rooms.").only(4..7),
];

pub(super) const DECORATOR: &[Cue] = &[
    Cue::unseen("ants --seed 1"),
    Cue::shown(
        "duel fury,armour,blade vs blade,armour",
        "A warrior wears fury over armour over a blade, and rolls a die to strike.",
    )
    .only(2..3),
    Cue::also("His rival wears a blade over armour, and suffers that blow.").only(3..4),
];

pub(super) const COMMAND: &[Cue] = &[
    Cue::unseen("knight --seed 7 --size 3x5 --difficulty easy"),
    Cue::unseen("U1"),
    Cue::shown(
        "L1",
        "The knight has walked 'U1'. Now the player types 'L1': one cell to the left.",
    ),
    Cue::shown("undo", "The player types 'undo'."),
    Cue::shown("L3", "The player types 'L3', but the second cell holds an obstacle.").only(0..1),
];

pub(super) const OBSERVER: &[Cue] = &[
    Cue::unseen("warriors"),
    Cue::unseen("Warrior Ada 5"),
    Cue::shown(
        "Warrior Bors 3",
        "Four observers are on the bus. The game adds a warrior, and has that to tell.",
    ),
    Cue::shown("Battle Ada Bors", "Two warriors fight, and the game has that to tell."),
];

pub(super) const MEMENTO: &[Cue] = &[
    Cue::unseen("ants --seed 7"),
    Cue::shown("run 30", "The player types 'run 30'. The farm is about to change."),
    Cue::shown(
        "rewind 30",
        "Thirty cycles later a hill has fallen, and the player types 'rewind 30'.",
    ),
];

pub(super) const STRATEGY: &[Cue] = &[
    Cue::shown(
        "ants --seed 13 --hills 2 --size 9x9",
        "Two hills are founded. Each asks its own queen how much she wants of each caste.",
    ),
    Cue::shown("run 7", "Seven cycles later each hill can build a room, and asks its queen which."),
];

pub(super) const STATE: &[Cue] = &[
    Cue::shown(
        "ants",
        "The session hands every input to its present mode. At the main menu, the player types 'ants'.",
    ),
    Cue::unseen("8x8"),
    Cue::shown("2", "The session has asked how many hills, and the player types '2'."),
    Cue::shown("2", "The player types '2' again. Now it is the farm's menu entry for running."),
    Cue::shown("5", "The farm has asked how many cycles, and the player types '5'."),
];

pub(super) const CHAIN: &[Cue] = &[
    Cue::unseen("ants --seed 7"),
    Cue::shown("xray off", "At the ant farm's prompt, the player types 'xray off'."),
    Cue::shown("run 3", "The player types 'run 3'."),
    Cue::shown("rewind", "The player types 'rewind'."),
];
