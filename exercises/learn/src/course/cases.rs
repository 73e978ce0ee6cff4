//! The file with the checks of one stage of a challenge.

use anyhow::{Result, bail, ensure};

#[derive(Debug, PartialEq)]
pub struct Case {
    pub title: String,
    pub input: String,
    pub expected: String,
}

/// Reads cases that have the form `=== TITLE`, the input, `---`, and the expected output.
pub fn parse(text: &str) -> Result<Vec<Case>> {
    let lines: Vec<_> = text.lines().map(str::trim_end).zip(1_usize..).collect();
    let mut cases = Vec::new();
    for case in lines.chunk_by(|_, (line, _)| title(line).is_none()) {
        let mut case = case.iter().skip_while(|(line, _)| line.is_empty());
        let Some(&(first, number)) = case.next() else { continue };
        let Some(title) = title(first) else {
            bail!("line {number} must start a case, as in '=== A title'");
        };
        let body: Vec<_> = case.map(|&(line, _)| line).collect();
        // The output may have such a line too, so only the first one counts.
        let Some(middle) = body.iter().position(|line| *line == "---") else {
            bail!("the case at line {number} has no line '---' between its input and its output");
        };
        let [input, expected] = [&body[..middle], &body[middle + 1..]]
            .map(|lines| format!("{}\n", lines.join("\n").trim_matches('\n')));
        cases.push(Case { title: title.into(), input, expected });
    }
    ensure!(!cases.is_empty(), "it has no cases");
    Ok(cases)
}

/// A line of only `=` is not a title, because programs print such lines.
fn title(line: &str) -> Option<&str> {
    line.strip_prefix("===")
        .filter(|rest| !rest.starts_with('=') && !rest.is_empty())
        .map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_around_a_part_and_trailing_spaces_do_not_matter() {
        let cases = parse("\n=== One \n\na \n\n b\n--- \nc\n=====\n---\n\n===Two\n---").unwrap();
        let found: Vec<_> = cases.iter().map(|it| [&*it.title, &it.input, &it.expected]).collect();
        assert_eq!(found, [["One", "a\n\n b\n", "c\n=====\n---\n"], ["Two", "\n", "\n"]]);
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = |text| parse(text).unwrap_err().to_string();
        assert!(error("\na\n---\nb").starts_with("line 2 must start a case"));
        assert!(error("=== A\n---\n=== B\na\n--\nb").starts_with("the case at line 3 has no line"));
        assert_eq!(error(" \n"), "it has no cases");
    }
}
