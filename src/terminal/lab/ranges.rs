//! Ranges among the values of a `--vary`: `A..B` and `A..B:STEP`.

use super::design::MOST_VARIANTS;
use crate::{Problem, text};

/// The numbers that `value` stands for, or else `value` itself.
pub(super) fn expand(value: &str) -> Result<Vec<String>, Problem> {
    let Some((first, rest)) = value.split_once("..") else { return Ok(vec![value.into()]) };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let wrong = |cause: &str| Problem::new(format!("{} {cause}", text::quoted(value)));
    let [Ok(first), Ok(last), Ok(step)] =
        [first, last, step].map(|number| number.trim_matches(text::is_space).parse::<i64>())
    else {
        return Err(wrong("is not a range of whole numbers, such as 1..6 or 0..100:20"));
    };
    let step = usize::try_from(step).ok().filter(|&step| step > 0);
    let step = step.ok_or_else(|| wrong("needs a step of 1 or more"))?;
    if first > last {
        return Err(wrong(&format!("runs backward; {last}..{first} has the same values")));
    }
    let numbers: Vec<_> = (first..=last).step_by(step).take(MOST_VARIANTS + 1).collect();
    if numbers.len() > MOST_VARIANTS {
        return Err(wrong(&format!("has more values than the limit of {MOST_VARIANTS}")));
    }
    Ok(numbers.iter().map(i64::to_string).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_its_ends_if_its_steps_get_there() {
        let expanded = |value| expand(value).map(|all| all.join(" ")).map_err(|it| it.to_string());
        for (value, numbers) in [
            ("1..3", "1 2 3"),
            ("0 .. 100 : 50", "0 50 100"),
            ("-1..6:3", "-1 2 5"),
            ("4..4", "4"),
            ("8x8", "8x8"),
        ] {
            assert_eq!(expanded(value).as_deref(), Ok(numbers));
        }
        for (value, cause) in [
            ("3..1", "1..3 has the same"),
            ("1..3:0", "step of 1"),
            ("1..", "not a range"),
            ("8x8..9x9", "not a range"),
            ("0..9223372036854775807", "limit of 10000"),
        ] {
            assert!(expanded(value).unwrap_err().contains(cause), "{value}");
        }
    }
}
