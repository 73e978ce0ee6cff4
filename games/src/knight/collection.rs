//! The puzzles. Saves and best scores know each by its number, so new ones go last.

use tiltyard_patterns::Problem;

use super::board::Field;
use super::board_file;
use super::coins::Coins;

pub(super) struct Puzzle {
    pub name: &'static str,
    pub idea: &'static str,
    pub par: Coins,
    /// As in a board file, but parted by spaces.
    rows: &'static str,
}

impl Puzzle {
    pub fn field(&self) -> Result<Field, Problem> {
        board_file::parse(self.name, &self.rows.replace(' ', "\n"))
    }
}

const fn puzzle(name: &'static str, par: u32, rows: &'static str, idea: &'static str) -> Puzzle {
    Puzzle { name, idea, par: Coins::new(par), rows }
}

#[rustfmt::skip]
pub(super) const PUZZLES: [Puzzle; 28] = [
    puzzle("First punch", 55, "..... ..1.. ..... ..$..",
        "Walk up to him, and punch: U1 F."),
    puzzle("The door", 55, ".#..... $#...1. .#.....",
        "The edge of the board is a way through."),
    puzzle("Over the wall", 65, "..###.. $.#1#.. ..###..",
        "The bow strikes the second cell, whatever lies between."),
    puzzle("Many at a blow", 155, "..1.. ..1.. ..... ..$.. .111.",
        "The axe strikes two in file, and the slash three abreast."),
    puzzle("Into line", 140, "..11. ....2 ....$",
        "A survivor is pushed. Put him beside his friends."),
    puzzle("Follow through", 175, "....... ....... $...... ....2.1 .....11",
        "Step after the man whom you have pushed."),
    puzzle("The stand-in", 170, "1...$ 12... 1.... .....",
        "When a chop kills the far man, the near one takes his place."),
    puzzle("The back door", 160, "$...... ......1 .....12 .......",
        "Two steps over the edges put you behind them."),
    puzzle("A long shove", 155, "..... $.... ..#.. ..2#. ...1.",
        "An arrow pushes too."),
    puzzle("The far side", 185, "..$11. ....2. ...1..",
        "They are next to you, but this is the wrong side of them."),
    puzzle("The anvil", 195, "...$.. ...2.. ...... ...1.. ...2#.",
        "A man with a wall behind him stays where he is."),
    puzzle("Sheepdog", 205, ".2..1 $..2. .....",
        "Two cheap blows can herd them for one dear one."),
    puzzle("Snowplough", 255, "...... ...... ..$.2. ...111 ...2.1",
        "Sweep one way, and each blow feeds the next."),
    puzzle("Mind the gap", 215, "....... .$#3.2. .......",
        "Only neighbours share a chop, so close the gap first."),
    puzzle("Musical chairs", 225, "..21$ ....3 .....",
        "Leave your cell, and push him into it."),
    puzzle("Pincer", 250, ".2.... ..1... ..22$.",
        "Push from one side, and finish from the other."),
    puzzle("Concertina", 235, "......$ 1.2.3.. ....... .......",
        "Squeeze a loose row together from its end."),
    puzzle("Opening shot", 240, "$#2.. ...11 ...2.",
        "One arrow can fill a whole slash."),
    puzzle("Make room", 325, "..... .11.. 333.$",
        "The small fry stand where you want to be."),
    puzzle("The rim", 295, "..$..2. ......2 ......2 .....2. .......",
        "Nobody is pushed off the board, so line them up on its rim."),
    puzzle("Single file", 295, "..2.... ....... ..3#.$. ...2... .......",
        "One punch makes a queue for the axe."),
    puzzle("Over his head", 335, "$...... .....1. .....33 ......2 .......",
        "The bow moves the second man, and spares the first."),
    puzzle("The alcove", 325, "..2.. 22.3. #.#$.",
        "The cell between the walls is worth the walk."),
    puzzle("Drover", 365, "...1. ..3.1 $..3. ....2",
        "Drive the strong ones to the weak."),
    puzzle("Woodcutter", 395, ".22#2 ...31 ...#$",
        "Nothing but the axe, and two men with every chop."),
    puzzle("The keep", 530, "3#2$... 32#.... 3.2#...",
        "Walls shield nobody, and the only gate is the edge."),
    puzzle("Patience", 505, "321.. ..3.. 2.... $3...",
        "Begin with the smallest blow."),
    puzzle("Tour de force", 525, "$.... ....# ....3 ..33. 12.3.",
        "Every attack, the push and the edge: par needs them all."),
];
