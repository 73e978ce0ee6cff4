//! Each lesson's scene. Its first caption sets the problem, and each has room for three lines.

use crate::{Cue, Pattern};

pub(super) struct Script {
    pub pattern: Pattern,
    pub cues: &'static [Cue],
    pub point: &'static str,
}

pub(super) const PLUGIN: Script = Script {
    pattern: Pattern::Plugin,
    cues: &[Cue::also(
        "New games must fit in without a change to the program. So it starts with none. Its \
         Registry calls 'register' on each plugin in a list, here just Builtins. That one \
         brings three more.",
    )],
    point: "The Registry named no game, yet it now holds three. The program finds what was added \
            by name, so a stranger's plugin would need only a place in the list.",
};

pub(super) const BUILDER: Script = Script {
    pattern: Pattern::Builder,
    cues: &[Cue::shown(
        "ants --seed 7 --hills 2",
        "A hill needs a site, a name and a queen, and may have food and rooms. They come one at \
         a time. The builder's type says which it has: HillBuilder<site, name, queen>.",
    )
    .only(0..8)],
    point: "Had a required step been left out, one part would still be Missing, and the call of \
            'build' would not compile. A half-made hill can never reach the game.",
};

pub(super) const FACTORY: Script = Script {
    pattern: Pattern::Factory,
    cues: &[
        Cue::shown(
            "ants --seed 7 --hills 2",
            "A new hill needs one room of each kind, but plugins may add kinds that the farm has \
             never heard of. So it calls 'create' on each registered kind, whatever that is.",
        )
        .only(1..4),
        Cue::also(
            "Each room is a factory in its turn. The hill calls 'hatch' on all of them alike, \
             and another type of room answers each time.",
        )
        .only(4..7),
    ],
    point: "The callers never named Larder, Armoury or Workshop. Only the one who makes a thing \
            knows its type, so a new kind of room needs no change to the farm or the hill.",
};

pub(super) const DECORATOR: Script = Script {
    pattern: Pattern::Decorator,
    cues: &[
        Cue::unseen("ants --seed 1"),
        Cue::shown(
            "duel fury,armour,blade vs blade,girth",
            "A warrior wins perks, in any number and order. Each wraps what he was before, so \
             this one is Fury(Armour(Blade(Plain))), with the bare warrior inside. He rolls a die \
             and strikes.",
        )
        .only(2..3),
        Cue::also("Now he is struck. The blow goes through the same layers, by another method.")
            .only(5..6),
    ],
    point: "The farm called him just as it would a Plain warrior. Each layer changed one thing \
            and forwarded the rest, so any perks can be combined with no type for each mixture.",
};

pub(super) const COMMAND: Script = Script {
    pattern: Pattern::Command,
    cues: &[
        Cue::unseen("knight --seed 7 --size 3x5 --difficulty easy"),
        Cue::unseen("U1"),
        Cue::shown(
            "L1",
            "Moves must be undone and done again, so each is an object that a History can keep. \
             The Quest holds the board. After 'U1', the player types 'L1': a Walk of one cell left.",
        ),
        Cue::shown("undo", "The player types 'undo'. Watch L1 go from one stack to the other."),
        Cue::shown("redo", "The player types 'redo'. The very same Walk is run again."),
        Cue::shown(
            "R3",
            "The player types 'R3'. He takes one step, and then an enemy is in his way. 'commit' only ends the recording, which then serves to take that step back.",
        )
        .only(0..1)
        .mistake(),
    ],
    point: "A function call would be gone once it had returned. As an object, a move could be \
            kept, taken back and run again, and one that failed halfway left no trace.",
};

pub(super) const OBSERVER: Script = Script {
    pattern: Pattern::Observer,
    cues: &[
        Cue::unseen("warriors"),
        Cue::unseen("Warrior Ada 5 Warrior Bors 3"),
        Cue::shown(
            "Battle Ada Bors",
            "A battle may be wanted as text, on a screen or in a log. The game only hands an event \
             to the Bus, where observers listen. The one called 'errors' wants no battles.",
        ),
        Cue::shown(
            "Warrior Cai 4",
            "A warrior is added. That is a detail which none of them wants.",
        ),
    ],
    point: "The game said what happened, and never to whom. Observers can come and go with no \
            change to it, and what nobody wants costs next to nothing.",
};

pub(super) const MEMENTO: Script = Script {
    pattern: Pattern::Memento,
    cues: &[
        Cue::unseen("ants --seed 7"),
        Cue::shown(
            "run 30",
            "Any game must be able to go back, but the Timeline that keeps its past cannot know \
             its fields. So it asks the game in play for a snapshot. The player has typed 'run 30'.",
        ),
        Cue::shown(
            "rewind 30",
            "Thirty cycles later a hill has fallen, and the player types 'rewind 30'.",
        ),
    ],
    point: "The fallen hill is back. The Timeline held the past without ever opening it, so it \
            works for any game, and a game's fields stay its own to change.",
};

pub(super) const STRATEGY: Script = Script {
    pattern: Pattern::Strategy,
    cues: &[
        Cue::unseen("trails --seed 9 --queens balanced,industrious,warlike"),
        Cue::shown(
            "run 87",
            "Three hills run the same code, but should fight a war in different ways. So in each \
             cycle a hill gives its queen a report, and does what she orders. 'breed 6:5' is six \
             foragers to five warriors.",
        )
        .only(0..1),
        Cue::also(
            "The same call, to the second queen. She looks at the clock, and not at her rival.",
        )
        .only(1..2),
        Cue::also("And to the third, who counts her guards.").only(2..3),
    ],
    point: "The hill asked, and did not care who answered. Three algorithms stood behind one \
            method, and a fourth would need no change to the hill.",
};

pub(super) const STATE: Script = Script {
    pattern: Pattern::State,
    cues: &[
        Cue::shown(
            "ants",
            "What a line means depends on where the player is. So the Session hands each input to \
             its present mode, which says what comes next. At the main menu, the player types 'ants'.",
        ),
        Cue::unseen("8x8"),
        Cue::shown(
            "2",
            "The mode Asking wants the number of hills. The player types '2', and gets two.",
        ),
        Cue::shown(
            "2",
            "The player types '2' again. Prompt hands it to the farm, whose second menu entry is 'run'.",
        ),
        Cue::shown(
            "5",
            "The farm has asked how long, and the player types '5'. Running then takes one tick for each cycle.",
        ),
        Cue::unseen("menu"),
        Cue::unseen("new trails --seed 1 --hills 2"),
        Cue::shown(
            "run 10",
            "An ant has states too. After each step, a forager asks her present one what comes \
             next. Ant 4 has just come upon food.",
        )
        .only(2..3),
        Cue::shown("run 1", "One step later she asks again, and another type answers.").only(2..3),
    ],
    point: "The Session made the same call every time, and so did the ant. What it did changed \
            because a state was swapped for one of another type.",
};

pub(super) const CHAIN: Script = Script {
    pattern: Pattern::Chain,
    cues: &[
        Cue::unseen("ants --seed 7"),
        Cue::shown(
            "run 3",
            "No one place knows every word that can be typed. So a line goes down four links: \
             WorldWords (save, quit), GameWords (help, undo), TheGame (its moves) and AddedWords \
             (rewind). The player types 'run 3'.",
        ),
        Cue::shown(
            "rewind",
            "The player types 'rewind'. The game gets its chance before the last link does.",
        ),
        Cue::shown("help", "The player types 'help'."),
    ],
    point: "The Prompt never knew who would take a line. Each link knows only its own words, \
            links can be added, and their order decides who has the first say.",
};

pub(super) const COMPOSITE: Script = Script {
    pattern: Pattern::Composite,
    cues: &[
        Cue::unseen("knight --seed 7 --size 6x8 --difficulty hard"),
        Cue::shown(
            "2(2(R1) U1)",
            "Several moves should count as one, and may hold such bundles in their turn. So a \
             Group is a move that is made of moves. The player types '2(2(R1) U1)', and the outer \
             group calls 'play' on each of its two parts.",
        )
        .only(0..2)
        .mistake(),
        Cue::also("The second time round, an enemy is in his way.").only(2..4),
    ],
    point: "The Group made the same call on a Walk as on another Group, and never asked which it \
            had. Nor did the History, which keeps, undoes and saves all of it as one command.",
};

pub(super) const ADAPTER: Script = Script {
    pattern: Pattern::Adapter,
    cues: &[
        Cue::unseen("ants --seed 7"),
        Cue::shown(
            "run 3",
            "The chain calls 'handle' and wants a Verdict. A game has 'play', and answers with a \
             Next. Neither may change, so TheGame stands between them. The player types 'run 3'.",
        ),
        Cue::shown(
            "run",
            "The player types a bare 'run', and the farm asks how long. A chain knows nothing of \
             questions, so the adapter keeps this one.",
        ),
        Cue::shown("5", "The player types '5'. The adapter makes the line that the farm expects."),
        Cue::unseen("menu"),
        Cue::unseen("warriors"),
        Cue::shown(
            "Battle Ada Bors",
            "The same adapter fits any game. These warriors do not exist, and what the game calls \
             an error is only a refusal to the chain.",
        )
        .mistake(),
    ],
    point: "The chain saw only a Handler, and the games only calls of 'play'. TheGame has no rule \
            of its own: it translates, on the way in and on the way out.",
};
