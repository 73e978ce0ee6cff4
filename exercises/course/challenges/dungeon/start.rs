//! A knight who pays for each action in a corridor of enemies.

const CELL_PRICE: usize = 5;
const PUNCH_PRICE: usize = 50;

struct Corridor {
    knight: usize,
    /// The hits that the enemy in each cell has left. A free cell has 0.
    hits: [u32; 9],
}

impl Default for Corridor {
    fn default() -> Self {
        Corridor { knight: 0, hits: [0, 0, 0, 1, 0, 2, 0, 0, 3] }
    }
}

impl Corridor {
    fn walk(&mut self, cells: usize) -> Result<(), String> {
        if !(1..=cells).all(|distance| self.hits.get(self.knight + distance) == Some(&0)) {
            return Err("the way is blocked".to_string());
        }
        self.knight += cells;
        Ok(())
    }

    fn strike(&mut self, distance: usize) -> Result<(), String> {
        let hits = self.hits.get_mut(self.knight + distance).ok_or("no enemy there")?;
        *hits = hits.checked_sub(1).ok_or("no enemy there")?;
        Ok(())
    }

    /// Gives back the hit that `strike` took.
    fn heal(&mut self, distance: usize) {
        if let Some(hits) = self.hits.get_mut(self.knight + distance) {
            *hits += 1;
        }
    }

    fn draw(&self) -> String {
        let symbol = |(cell, hits): (usize, &u32)| match hits {
            _ if cell == self.knight => "$".to_string(),
            0 => ".".to_string(),
            _ => hits.to_string(),
        };
        self.hits.iter().enumerate().map(symbol).collect()
    }
}

enum Record {
    Walked(usize),
    Punched,
}

#[derive(Default)]
struct Game {
    corridor: Corridor,
    spent: usize,
    history: Vec<Record>,
}

impl Game {
    fn respond(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            [] => Ok(String::new()),
            ["look"] => Ok(format!("{} spent: {}\n", self.corridor.draw(), self.spent)),
            ["history"] => Ok(self.history.iter().map(describe).collect()),
            ["undo"] => self.undo(),
            ["price", action @ ..] => Ok(format!("price: {}\n", price(action)?)),
            action => self.play(action),
        }
    }

    fn play(&mut self, action: &[&str]) -> Result<String, String> {
        match action {
            ["walk", cells] => self.walk(parse_cells(cells)?),
            ["punch"] => self.punch(),
            _ => Err("unknown command".to_string()),
        }
    }

    fn walk(&mut self, cells: usize) -> Result<String, String> {
        self.corridor.walk(cells)?;
        self.spent += cells * CELL_PRICE;
        Ok(self.remember(Record::Walked(cells)))
    }

    fn punch(&mut self) -> Result<String, String> {
        self.corridor.strike(1)?;
        self.spent += PUNCH_PRICE;
        Ok(self.remember(Record::Punched))
    }

    fn remember(&mut self, record: Record) -> String {
        let text = describe(&record);
        self.history.push(record);
        text
    }

    fn undo(&mut self) -> Result<String, String> {
        let record = self.history.pop().ok_or("nothing to undo")?;
        self.reverse(&record);
        Ok(format!("undone: {}", describe(&record)))
    }

    fn reverse(&mut self, record: &Record) {
        match record {
            Record::Walked(cells) => {
                self.corridor.knight -= cells;
                self.spent -= cells * CELL_PRICE;
            }
            Record::Punched => {
                self.corridor.heal(1);
                self.spent -= PUNCH_PRICE;
            }
        }
    }
}

fn describe(record: &Record) -> String {
    match record {
        Record::Walked(cells) => format!("walked {cells}\n"),
        Record::Punched => "punched\n".to_string(),
    }
}

fn price(action: &[&str]) -> Result<usize, String> {
    match action {
        ["walk", cells] => Ok(parse_cells(cells)? * CELL_PRICE),
        ["punch"] => Ok(PUNCH_PRICE),
        _ => Err("unknown command".to_string()),
    }
}

fn parse_cells(word: &str) -> Result<usize, String> {
    word.parse().ok().filter(|cells| (1..=9).contains(cells)).ok_or("bad distance".to_string())
}

pub fn run(input: &str) -> String {
    let mut game = Game::default();
    let mut output = String::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match game.respond(&words) {
            Ok(text) => output += &text,
            Err(message) => output += &format!("error: {message}\n"),
        }
    }
    output
}
