//! The standard layout, in which lines are counted.

use syn::{File, Item, parse_quote};

/// The width that `rustfmt` uses.
const MAX_WIDTH: usize = 100;
/// The braces after these words stay on lines of their own.
const BLOCK_WORDS: [&str; 11] =
    ["enum", "fn", "for", "if", "impl", "loop", "match", "struct", "trait", "union", "while"];

struct Line<'a> {
    indent: usize,
    code: &'a str,
}

/// Returns the lines of `item`, without indentation.
pub fn print(item: Item) -> Vec<String> {
    let mut file: File = parse_quote!();
    file.items.push(item);
    let text = prettyplease::unparse(&file);
    let lines = text.lines().filter(|line| !line.is_empty()).map(|line| {
        let code = line.trim_start();
        Line { indent: line.len() - code.len(), code }
    });
    let lines: Vec<_> = lines.collect();

    // The printer wraps expressions early, so that one `match` arm can become seven lines.
    let (mut joined, mut rest) = (Vec::new(), lines.as_slice());
    while !rest.is_empty() {
        let whole = &rest[..construct_length(rest)];
        let (line, after) = rest.split_at(if fits_on_one_line(whole) { whole.len() } else { 1 });
        joined.push(line.iter().map(|part| part.code).collect::<Vec<_>>().join(" "));
        rest = after;
    }
    joined
}

/// Prints a block without its first and last line.
pub fn print_members(block: Item) -> Vec<String> {
    let mut lines = print(block);
    lines.pop();
    lines.into_iter().skip(1).collect()
}

/// Counts the first of `lines`, and those that continue it. A longer construct could never fit.
fn construct_length(lines: &[Line<'_>]) -> usize {
    let continues = |line: &&Line<'_>| {
        let is_closing = line.code.starts_with([')', ']', '}']);
        line.indent + usize::from(is_closing) > lines[0].indent
    };
    1 + lines[1..].iter().take(MAX_WIDTH).take_while(continues).count()
}

fn fits_on_one_line(lines: &[Line<'_>]) -> bool {
    let width: usize = lines.iter().map(|line| line.code.len()).sum();
    let has_statements = || lines.iter().rev().skip(1).any(|line| line.code.ends_with(';'));
    let has_block = || {
        let mut words = lines.iter().flat_map(|line| line.code.split_whitespace());
        lines.iter().any(|line| line.code.ends_with('{'))
            && words.any(|it| BLOCK_WORDS.contains(&it))
    };
    lines[0].indent + width <= MAX_WIDTH && !has_statements() && !has_block()
}
