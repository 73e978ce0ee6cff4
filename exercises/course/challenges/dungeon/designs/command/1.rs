//! A knight in a corridor. Each kind of action is a type that can execute and undo itself.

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

trait Action {
    /// Returns the action's line in the history.
    fn describe(&self) -> String;

    fn price(&self) -> usize;

    /// An action is silent unless its type replaces this method.
    fn noise(&self) -> usize {
        0
    }

    /// Changes the corridor. After an error, the corridor is as it was before.
    fn execute(&self, corridor: &mut Corridor) -> Result<(), String>;

    /// Reverses `execute`. All later actions must already be undone.
    fn undo(&self, corridor: &mut Corridor);
}

struct Walk {
    cells: usize,
}

impl Action for Walk {
    fn describe(&self) -> String {
        format!("walked {}\n", self.cells)
    }

    fn price(&self) -> usize {
        5 * self.cells
    }

    fn execute(&self, corridor: &mut Corridor) -> Result<(), String> {
        corridor.walk(self.cells)
    }

    fn undo(&self, corridor: &mut Corridor) {
        corridor.knight -= self.cells;
    }
}

struct Punch;

impl Action for Punch {
    fn describe(&self) -> String {
        "punched\n".to_string()
    }

    fn price(&self) -> usize {
        50
    }

    fn noise(&self) -> usize {
        3
    }

    fn execute(&self, corridor: &mut Corridor) -> Result<(), String> {
        corridor.strike(1)
    }

    fn undo(&self, corridor: &mut Corridor) {
        corridor.heal(1);
    }
}

#[derive(Default)]
struct Game {
    corridor: Corridor,
    history: Vec<Box<dyn Action>>,
}

impl Game {
    fn respond(&mut self, words: &[&str]) -> Result<String, String> {
        match words {
            [] => Ok(String::new()),
            ["look"] => Ok(format!("{} spent: {}\n", self.corridor.draw(), self.spent())),
            ["history"] => Ok(self.history.iter().map(|action| action.describe()).collect()),
            ["undo"] => self.undo(),
            ["price", action @ ..] => Ok(format!("price: {}\n", parse_action(action)?.price())),
            ["noise"] => Ok(format!("total noise: {}\n", self.total_noise())),
            ["noise", action @ ..] => Ok(format!("noise: {}\n", parse_action(action)?.noise())),
            action => self.play(parse_action(action)?),
        }
    }

    fn play(&mut self, action: Box<dyn Action>) -> Result<String, String> {
        action.execute(&mut self.corridor)?;
        let text = action.describe();
        self.history.push(action);
        Ok(text)
    }

    fn undo(&mut self) -> Result<String, String> {
        let action = self.history.pop().ok_or("nothing to undo")?;
        action.undo(&mut self.corridor);
        Ok(format!("undone: {}", action.describe()))
    }

    fn total_noise(&self) -> usize {
        self.history.iter().map(|action| action.noise()).sum()
    }

    fn spent(&self) -> usize {
        self.history.iter().map(|action| action.price()).sum()
    }
}

fn parse_action(words: &[&str]) -> Result<Box<dyn Action>, String> {
    match words {
        ["walk", cells] => Ok(Box::new(Walk { cells: parse_cells(cells)? })),
        ["punch"] => Ok(Box::new(Punch)),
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
