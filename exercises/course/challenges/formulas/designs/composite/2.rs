//! Calculates and prints the formulas of a spreadsheet. Each kind of node is a type.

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

/// A whole formula, or a part of one.
trait Formula {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String>;
    fn show(&self) -> String;
    /// Simplifies a formula that is not a constant. See `simplify`.
    fn simplify_parts(&self) -> Box<dyn Formula>;

    fn is_abs(&self) -> bool {
        false
    }
}

struct Number(i64);

impl Formula for Number {
    fn evaluate(&self, _cells: &Cells) -> Result<i64, String> {
        Ok(self.0)
    }

    fn show(&self) -> String {
        self.0.to_string()
    }

    fn simplify_parts(&self) -> Box<dyn Formula> {
        Box::new(Number(self.0))
    }
}

struct Cell(String);

impl Formula for Cell {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String> {
        cells.get(&self.0).copied().ok_or(format!("{} is empty", self.0))
    }

    fn show(&self) -> String {
        self.0.clone()
    }

    fn simplify_parts(&self) -> Box<dyn Formula> {
        Box::new(Cell(self.0.clone()))
    }
}

struct Abs(Box<dyn Formula>);

impl Formula for Abs {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String> {
        self.0.evaluate(cells)?.checked_abs().ok_or("overflow".to_string())
    }

    fn show(&self) -> String {
        format!("abs({})", self.0.show())
    }

    fn simplify_parts(&self) -> Box<dyn Formula> {
        let inner = simplify(self.0.as_ref());
        if inner.is_abs() { inner } else { Box::new(Abs(inner)) }
    }

    fn is_abs(&self) -> bool {
        true
    }
}

struct Binary {
    operator: Operator,
    left: Box<dyn Formula>,
    right: Box<dyn Formula>,
}

impl Binary {
    fn new(operator: Operator, left: Box<dyn Formula>, right: Box<dyn Formula>) -> Self {
        Self { operator, left, right }
    }
}

impl Formula for Binary {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String> {
        self.operator.apply(self.left.evaluate(cells)?, self.right.evaluate(cells)?)
    }

    fn show(&self) -> String {
        format!("({} {} {})", self.left.show(), self.operator.symbol(), self.right.show())
    }

    fn simplify_parts(&self) -> Box<dyn Formula> {
        let (left, right) = (simplify(self.left.as_ref()), simplify(self.right.as_ref()));
        match (self.operator, constant(left.as_ref()), constant(right.as_ref())) {
            (Operator::Add, Some(0), _) | (Operator::Multiply, Some(1), _) => right,
            (Operator::Add, _, Some(0)) | (Operator::Multiply, _, Some(1)) => left,
            _ => Box::new(Binary::new(self.operator, left, right)),
        }
    }
}

struct If {
    condition: Box<dyn Formula>,
    yes: Box<dyn Formula>,
    no: Box<dyn Formula>,
}

impl If {
    fn new(condition: Box<dyn Formula>, yes: Box<dyn Formula>, no: Box<dyn Formula>) -> Self {
        Self { condition, yes, no }
    }
}

impl Formula for If {
    fn evaluate(&self, cells: &Cells) -> Result<i64, String> {
        match self.condition.evaluate(cells)? {
            0 => self.no.evaluate(cells),
            _ => self.yes.evaluate(cells),
        }
    }

    fn show(&self) -> String {
        format!("if({}, {}, {})", self.condition.show(), self.yes.show(), self.no.show())
    }

    fn simplify_parts(&self) -> Box<dyn Formula> {
        let (yes, no) = (simplify(self.yes.as_ref()), simplify(self.no.as_ref()));
        match constant(self.condition.as_ref()) {
            Some(0) => no,
            Some(_) => yes,
            None => Box::new(If::new(simplify(self.condition.as_ref()), yes, no)),
        }
    }
}

/// Returns the value of a formula, if it can be calculated without reading a cell.
fn constant(formula: &dyn Formula) -> Option<i64> {
    formula.evaluate(&Cells::new()).ok()
}

fn simplify(formula: &dyn Formula) -> Box<dyn Formula> {
    match constant(formula) {
        Some(number) => Box::new(Number(number)),
        None => formula.simplify_parts(),
    }
}

/// Returns whether the word is one capital letter followed by digits.
fn is_cell_name(word: &str) -> bool {
    let row = word.strip_prefix(|first: char| first.is_ascii_uppercase()).unwrap_or("");
    !row.is_empty() && row.chars().all(|digit| digit.is_ascii_digit())
}

/// Reads one formula from the front of `words`, and leaves the other words.
fn parse_part(words: &mut Iter<&str>) -> Result<Box<dyn Formula>, String> {
    let word = *words.next().ok_or("formula ends too early")?;
    if let Ok(number) = word.parse() {
        return Ok(Box::new(Number(number)));
    }
    let mut next = || parse_part(words);
    match (word, Operator::parse(word)) {
        (_, Some(operator)) => Ok(Box::new(Binary::new(operator, next()?, next()?))),
        ("abs", _) => Ok(Box::new(Abs(next()?))),
        ("if", _) => Ok(Box::new(If::new(next()?, next()?, next()?))),
        _ if is_cell_name(word) => Ok(Box::new(Cell(word.to_string()))),
        _ => Err(format!("unexpected word {word}")),
    }
}

fn parse(words: &[&str]) -> Result<Box<dyn Formula>, String> {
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
        ["simplify", formula @ ..] => Ok(simplify(parse(formula)?.as_ref()).show()),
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
