//! A knight who pays for each action in a corridor of enemies.

const CELL_PRICE: usize = 5;
const PUNCH_PRICE: usize = 50;
const PUNCH_NOISE: usize = 3;
const BOW_PRICE: usize = 60;
const BOW_NOISE: usize = 1;
const LEAP_PRICE: usize = 30;
const LEAP_NOISE: usize = 2;
const KICK_PRICE: usize = 20;
const KICK_NOISE: usize = 4;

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

    /// Checks that an enemy is in the cell ahead, and that the cell behind him is free.
    fn check_room_behind_enemy(&self) -> Result<(), String> {
        match (self.hits.get(self.knight + 1), self.hits.get(self.knight + 2)) {
            (None | Some(0), _) => Err("no enemy there".to_string()),
            (_, Some(0)) => Ok(()),
            _ => Err("the way is blocked".to_string()),
        }
    }

    fn leap(&mut self) -> Result<(), String> {
        self.check_room_behind_enemy()?;
        self.knight += 2;
        Ok(())
    }

    fn kick(&mut self) -> Result<(), String> {
        self.check_room_behind_enemy()?;
        self.swap_cells_ahead();
        Ok(())
    }

    fn swap_cells_ahead(&mut self) {
        self.hits.swap(self.knight + 1, self.knight + 2);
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
    Shot,
    Leaped,
    Kicked,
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
            ["noise"] => Ok(format!("total noise: {}\n", total_noise(&self.history))),
            ["noise", action @ ..] => Ok(format!("noise: {}\n", noise(action)?)),
            action => self.play(action),
        }
    }

    fn play(&mut self, action: &[&str]) -> Result<String, String> {
        match action {
            ["walk", cells] => self.walk(parse_cells(cells)?),
            ["punch"] => self.punch(),
            ["bow"] => self.bow(),
            ["leap"] => self.leap(),
            ["kick"] => self.kick(),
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

    fn bow(&mut self) -> Result<String, String> {
        self.corridor.strike(2)?;
        self.spent += BOW_PRICE;
        Ok(self.remember(Record::Shot))
    }

    fn leap(&mut self) -> Result<String, String> {
        self.corridor.leap()?;
        self.spent += LEAP_PRICE;
        Ok(self.remember(Record::Leaped))
    }

    fn kick(&mut self) -> Result<String, String> {
        self.corridor.kick()?;
        self.spent += KICK_PRICE;
        Ok(self.remember(Record::Kicked))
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
            Record::Shot => {
                self.corridor.heal(2);
                self.spent -= BOW_PRICE;
            }
            Record::Leaped => {
                self.corridor.knight -= 2;
                self.spent -= LEAP_PRICE;
            }
            Record::Kicked => {
                self.corridor.swap_cells_ahead();
                self.spent -= KICK_PRICE;
            }
        }
    }
}

fn describe(record: &Record) -> String {
    match record {
        Record::Walked(cells) => format!("walked {cells}\n"),
        Record::Punched => "punched\n".to_string(),
        Record::Shot => "shot\n".to_string(),
        Record::Leaped => "leaped\n".to_string(),
        Record::Kicked => "kicked\n".to_string(),
    }
}

fn price(action: &[&str]) -> Result<usize, String> {
    match action {
        ["walk", cells] => Ok(parse_cells(cells)? * CELL_PRICE),
        ["punch"] => Ok(PUNCH_PRICE),
        ["bow"] => Ok(BOW_PRICE),
        ["leap"] => Ok(LEAP_PRICE),
        ["kick"] => Ok(KICK_PRICE),
        _ => Err("unknown command".to_string()),
    }
}

fn noise(action: &[&str]) -> Result<usize, String> {
    match action {
        ["walk", cells] => parse_cells(cells).map(|_| 0),
        ["punch"] => Ok(PUNCH_NOISE),
        ["bow"] => Ok(BOW_NOISE),
        ["leap"] => Ok(LEAP_NOISE),
        ["kick"] => Ok(KICK_NOISE),
        _ => Err("unknown command".to_string()),
    }
}

fn recorded_noise(record: &Record) -> usize {
    match record {
        Record::Walked(_) => 0,
        Record::Punched => PUNCH_NOISE,
        Record::Shot => BOW_NOISE,
        Record::Leaped => LEAP_NOISE,
        Record::Kicked => KICK_NOISE,
    }
}

fn total_noise(records: &[Record]) -> usize {
    records.iter().map(recorded_noise).sum()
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
