//! Calculates and prints the formulas of a spreadsheet.

use std::collections::BTreeMap;
use std::slice::Iter;

const MAX_WORDS: usize = 40;

type Cells = BTreeMap<String, i64>;

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    fn parse(word: &str) -> Option<Self> {
        let all = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];
        all.into_iter().find(|operator| operator.symbol() == word)
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
        }
    }

    fn apply(self, left: i64, right: i64) -> Result<i64, String> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err("division by zero".to_string()),
            Self::Divide => left.checked_div(right),
        };
        result.ok_or("overflow".to_string())
    }
}

enum Formula {
    Number(i64),
    Cell(String),
    Abs(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    If(Box<Formula>, Box<Formula>, Box<Formula>),
}

impl Formula {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Cell(name) => cells.get(name).copied().ok_or(format!("{name} is empty")),
            Self::Abs(inner) => inner.evaluate(cells)?.checked_abs().ok_or("overflow".to_string()),
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(cells)?, right.evaluate(cells)?)
            }
            Self::If(condition, yes, no) => match condition.evaluate(cells)? {
                0 => no.evaluate(cells),
                _ => yes.evaluate(cells),
            },
        }
    }

    fn show(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Cell(name) => name.clone(),
            Self::Abs(inner) => format!("abs({})", inner.show()),
            Self::Binary(operator, left, right) => {
                format!("({} {} {})", left.show(), operator.symbol(), right.show())
            }
            Self::If(condition, yes, no) => {
                format!("if({}, {}, {})", condition.show(), yes.show(), no.show())
            }
        }
    }
}

/// Returns whether the word is one capital letter followed by digits.
fn is_cell_name(word: &str) -> bool {
    let row = word.strip_prefix(|first: char| first.is_ascii_uppercase()).unwrap_or("");
    !row.is_empty() && row.chars().all(|digit| digit.is_ascii_digit())
}

/// Reads one formula from the front of `words`, and leaves the other words.
fn parse_part(words: &mut Iter<&str>) -> Result<Box<Formula>, String> {
    let word = *words.next().ok_or("formula ends too early")?;
    if let Ok(number) = word.parse() {
        return Ok(Box::new(Formula::Number(number)));
    }
    let mut next = || parse_part(words);
    match (word, Operator::parse(word)) {
        (_, Some(operator)) => Ok(Box::new(Formula::Binary(operator, next()?, next()?))),
        ("abs", _) => Ok(Box::new(Formula::Abs(next()?))),
        ("if", _) => Ok(Box::new(Formula::If(next()?, next()?, next()?))),
        _ if is_cell_name(word) => Ok(Box::new(Formula::Cell(word.to_string()))),
        _ => Err(format!("unexpected word {word}")),
    }
}

fn parse(words: &[&str]) -> Result<Box<Formula>, String> {
    if words.len() > MAX_WORDS {
        return Err("formula is too long".to_string());
    }
    let mut words = words.iter();
    let formula = parse_part(&mut words)?;
    match words.next() {
        Some(word) => Err(format!("unexpected word {word}")),
        None => Ok(formula),
    }
}

fn set_cell(name: &str, number: &str, cells: &mut Cells) -> Result<String, String> {
    if !is_cell_name(name) {
        return Err("bad cell name".to_string());
    }
    let number = number.parse().map_err(|_| "bad number")?;
    cells.insert(name.to_string(), number);
    Ok(format!("{name} = {number}"))
}

/// Calculates a formula with a copy of the cells, in which one cell is changed.
fn try_value(name: &str, number: &str, formula: &[&str], cells: &Cells) -> Result<String, String> {
    let mut copy = cells.clone();
    set_cell(name, number, &mut copy)?;
    Ok(parse(formula)?.evaluate(&copy)?.to_string())
}

fn execute(words: &[&str], cells: &mut Cells) -> Result<String, String> {
    match words {
        ["set", name, number] => set_cell(name, number, cells),
        ["value", formula @ ..] => Ok(parse(formula)?.evaluate(cells)?.to_string()),
        ["show", formula @ ..] => Ok(parse(formula)?.show()),
        ["try", name, number, formula @ ..] => try_value(name, number, formula, cells),
        _ => Err("unknown command".to_string()),
    }
}

pub fn run(input: &str) -> String {
    let mut cells = Cells::new();
    let mut output = String::new();
    for line in input.lines().filter(|line| !line.trim().is_empty()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        output += &execute(&words, &mut cells).unwrap_or_else(|error| format!("error: {error}"));
        output.push('\n');
    }
    output
}
