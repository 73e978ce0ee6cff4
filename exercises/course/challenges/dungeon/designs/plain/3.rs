//! A knight who pays for each action in a corridor of enemies.

use std::collections::BTreeMap;

const COMBO_PRICE_LIMIT: usize = 500;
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
    DidCombo(String, Vec<Record>),
}

struct Combo {
    /// The text of each action.
    steps: Vec<String>,
    price: usize,
    noise: usize,
}

type Combos = BTreeMap<String, Combo>;

#[derive(Default)]
struct Game {
    corridor: Corridor,
    spent: usize,
    history: Vec<Record>,
    combos: Combos,
}

impl Game {
    fn respond(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            [] => Ok(String::new()),
            ["look"] => Ok(format!("{} spent: {}\n", self.corridor.draw(), self.spent)),
            ["history"] => Ok(self.history.iter().map(describe).collect()),
            ["undo"] => self.undo(),
            ["combo", name, steps @ ..] => self.define(name, steps),
            ["price", action @ ..] => Ok(format!("price: {}\n", price(action, &self.combos)?)),
            ["noise"] => Ok(format!("total noise: {}\n", total_noise(&self.history))),
            ["noise", action @ ..] => Ok(format!("noise: {}\n", noise(action, &self.combos)?)),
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
            ["do", name] => self.play_combo(name),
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

    fn define(&mut self, name: &str, words: &[&str]) -> Result<String, String> {
        if self.combos.contains_key(name) {
            return Err("combo already exists".to_string());
        }
        let mut combo = Combo { steps: Vec::new(), price: 0, noise: 0 };
        for step in split_steps(words)? {
            combo.price += price(&step, &self.combos)?;
            combo.noise += noise(&step, &self.combos)?;
            combo.steps.push(step.join(" "));
        }
        if combo.price > COMBO_PRICE_LIMIT {
            return Err("combo too expensive".to_string());
        }
        self.combos.insert(name.to_string(), combo);
        Ok(String::new())
    }

    /// Plays each step, and then replaces the records of the steps with one record.
    fn play_combo(&mut self, name: &str) -> Result<String, String> {
        let start = self.history.len();
        for step in find_combo(name, &self.combos)?.steps.clone() {
            let words: Vec<&str> = step.split_whitespace().collect();
            if let Err(message) = self.play(&words) {
                let done = self.history.split_off(start);
                self.reverse_all(&done);
                return Err(message);
            }
        }
        let done = self.history.split_off(start);
        Ok(self.remember(Record::DidCombo(name.to_string(), done)))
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
            Record::DidCombo(_, records) => self.reverse_all(records),
        }
    }

    fn reverse_all(&mut self, records: &[Record]) {
        for record in records.iter().rev() {
            self.reverse(record);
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
        Record::DidCombo(name, _) => format!("did {name}\n"),
    }
}

fn find_combo<'a>(name: &str, combos: &'a Combos) -> Result<&'a Combo, String> {
    combos.get(name).ok_or("unknown combo".to_string())
}

fn price(action: &[&str], combos: &Combos) -> Result<usize, String> {
    match action {
        ["walk", cells] => Ok(parse_cells(cells)? * CELL_PRICE),
        ["punch"] => Ok(PUNCH_PRICE),
        ["bow"] => Ok(BOW_PRICE),
        ["leap"] => Ok(LEAP_PRICE),
        ["kick"] => Ok(KICK_PRICE),
        ["do", name] => Ok(find_combo(name, combos)?.price),
        _ => Err("unknown command".to_string()),
    }
}

fn noise(action: &[&str], combos: &Combos) -> Result<usize, String> {
    match action {
        ["walk", cells] => parse_cells(cells).map(|_| 0),
        ["punch"] => Ok(PUNCH_NOISE),
        ["bow"] => Ok(BOW_NOISE),
        ["leap"] => Ok(LEAP_NOISE),
        ["kick"] => Ok(KICK_NOISE),
        ["do", name] => Ok(find_combo(name, combos)?.noise),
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
        Record::DidCombo(_, records) => total_noise(records),
    }
}

fn total_noise(records: &[Record]) -> usize {
    records.iter().map(recorded_noise).sum()
}

/// Splits the words of a combo into the words of each action.
fn split_steps<'a>(words: &[&'a str]) -> Result<Vec<Vec<&'a str>>, String> {
    if !words.contains(&"then") {
        return Err("combo too short".to_string());
    }
    Ok(words.split(|word| *word == "then").map(|step| step.to_vec()).collect())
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
