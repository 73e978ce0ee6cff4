//! Calculates and prints the formulas of a spreadsheet. Each operation is a visitor.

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

fn absolute(number: i64) -> Result<i64, String> {
    number.checked_abs().ok_or("overflow".to_string())
}

fn read_cell(name: &str, cells: &Cells) -> Result<i64, String> {
    cells.get(name).copied().ok_or(format!("{name} is empty"))
}

/// A whole formula, or a part of one.
trait Formula {
    /// Calls the visitor's method for this kind of node.
    fn accept(&self, visitor: &mut dyn Visitor);
}

/// An operation on formulas. It keeps its result in a field.
trait Visitor {
    fn visit_number(&mut self, node: &Number);
    fn visit_cell(&mut self, node: &Cell);
    fn visit_abs(&mut self, node: &Abs);
    fn visit_binary(&mut self, node: &Binary);
}

struct Number(i64);

impl Formula for Number {
    fn accept(&self, visitor: &mut dyn Visitor) {
        visitor.visit_number(self);
    }
}

struct Cell(String);

impl Formula for Cell {
    fn accept(&self, visitor: &mut dyn Visitor) {
        visitor.visit_cell(self);
    }
}

struct Abs(Box<dyn Formula>);

impl Formula for Abs {
    fn accept(&self, visitor: &mut dyn Visitor) {
        visitor.visit_abs(self);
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
    fn accept(&self, visitor: &mut dyn Visitor) {
        visitor.visit_binary(self);
    }
}

struct Evaluator<'a> {
    cells: &'a Cells,
    result: Result<i64, String>,
}

impl Visitor for Evaluator<'_> {
    fn visit_number(&mut self, node: &Number) {
        self.result = Ok(node.0);
    }

    fn visit_cell(&mut self, node: &Cell) {
        self.result = read_cell(&node.0, self.cells);
    }

    fn visit_abs(&mut self, node: &Abs) {
        self.result = evaluate(node.0.as_ref(), self.cells).and_then(absolute);
    }

    fn visit_binary(&mut self, node: &Binary) {
        let left = evaluate(node.left.as_ref(), self.cells);
        let right = evaluate(node.right.as_ref(), self.cells);
        self.result = left.and_then(|left| node.operator.apply(left, right?));
    }
}

fn evaluate(formula: &dyn Formula, cells: &Cells) -> Result<i64, String> {
    let mut evaluator = Evaluator { cells, result: Ok(0) };
    formula.accept(&mut evaluator);
    evaluator.result
}

struct Printer {
    text: String,
}

impl Visitor for Printer {
    fn visit_number(&mut self, node: &Number) {
        self.text = node.0.to_string();
    }

    fn visit_cell(&mut self, node: &Cell) {
        self.text = node.0.clone();
    }

    fn visit_abs(&mut self, node: &Abs) {
        self.text = format!("abs({})", show(node.0.as_ref()));
    }

    fn visit_binary(&mut self, node: &Binary) {
        let (left, right) = (show(node.left.as_ref()), show(node.right.as_ref()));
        self.text = format!("({left} {} {right})", node.operator.symbol());
    }
}

fn show(formula: &dyn Formula) -> String {
    let mut printer = Printer { text: String::new() };
    formula.accept(&mut printer);
    printer.text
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

fn execute(words: &[&str], cells: &mut Cells) -> Result<String, String> {
    match words {
        ["set", name, number] => set_cell(name, number, cells),
        ["value", formula @ ..] => Ok(evaluate(parse(formula)?.as_ref(), cells)?.to_string()),
        ["show", formula @ ..] => Ok(show(parse(formula)?.as_ref())),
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
