//! A knight in a corridor. Each kind of action is a variant of one enum.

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

enum Action {
    Walk(usize),
    Punch,
    Bow,
    Leap,
    Kick,
}

impl Action {
    /// Returns the action's line in the history.
    fn describe(&self) -> String {
        match self {
            Action::Walk(cells) => format!("walked {cells}\n"),
            Action::Punch => "punched\n".to_string(),
            Action::Bow => "shot\n".to_string(),
            Action::Leap => "leaped\n".to_string(),
            Action::Kick => "kicked\n".to_string(),
        }
    }

    fn price(&self) -> usize {
        match self {
            Action::Walk(cells) => 5 * cells,
            Action::Punch => 50,
            Action::Bow => 60,
            Action::Leap => 30,
            Action::Kick => 20,
        }
    }

    fn noise(&self) -> usize {
        match self {
            Action::Walk(_) => 0,
            Action::Punch => 3,
            Action::Bow => 1,
            Action::Leap => 2,
            Action::Kick => 4,
        }
    }

    /// Changes the corridor. After an error, the corridor is as it was before.
    fn execute(&self, corridor: &mut Corridor) -> Result<(), String> {
        match self {
            Action::Walk(cells) => corridor.walk(*cells),
            Action::Punch => corridor.strike(1),
            Action::Bow => corridor.strike(2),
            Action::Leap => corridor.leap(),
            Action::Kick => corridor.kick(),
        }
    }

    /// Reverses `execute`. All later actions must already be undone.
    fn undo(&self, corridor: &mut Corridor) {
        match self {
            Action::Walk(cells) => corridor.knight -= cells,
            Action::Punch => corridor.heal(1),
            Action::Bow => corridor.heal(2),
            Action::Leap => corridor.knight -= 2,
            Action::Kick => corridor.swap_cells_ahead(),
        }
    }
}

#[derive(Default)]
struct Game {
    corridor: Corridor,
    history: Vec<Action>,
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

    fn play(&mut self, action: Action) -> Result<String, String> {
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

fn parse_action(words: &[&str]) -> Result<Action, String> {
    match words {
        ["walk", cells] => Ok(Action::Walk(parse_cells(cells)?)),
        ["punch"] => Ok(Action::Punch),
        ["bow"] => Ok(Action::Bow),
        ["leap"] => Ok(Action::Leap),
        ["kick"] => Ok(Action::Kick),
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
