//! Compares two versions of a file, place by place.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::Sum;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::design::{Design, SyntaxError};

/// The places that differ between two versions of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cost {
    /// The existing places come first, with the longest at the top.
    pub places: Vec<ChangedPlace>,
}

/// A place that was edited, removed or added.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChangedPlace {
    /// A name such as `fn Cart::total` or `impl Display for Cart`.
    pub name: String,
    /// What happened to it.
    pub change: Change,
    /// The number of lines that it had before the change.
    pub lines_reopened: usize,
    /// The number of its lines that are new or rewritten.
    pub lines_added: usize,
}

/// What happened to a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It is in both versions, with different code.
    Edited,
    /// It is only in the old version.
    Removed,
    /// It is only in the new version.
    New,
}

/// The three figures of a cost.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Figures {
    /// The number of existing places that were edited or removed.
    pub places_edited: usize,
    /// The number of lines that those places had.
    pub lines_reopened: usize,
    /// The number of lines that are new or rewritten, in any place.
    pub lines_added: usize,
}

/// The costs of a series of changes to one file.
#[derive(Debug, Clone)]
pub struct History {
    /// The design before the first change.
    pub design: Design,
    /// The cost of each change.
    pub changes: Vec<Cost>,
}

impl History {
    /// Measures the change from each of the `versions` to the next.
    pub fn measure(versions: &[String]) -> Result<Self, SyntaxError> {
        let designs = versions.iter().map(|it| Design::parse(it)).collect::<Result<Vec<_>, _>>()?;
        let changes = designs.array_windows().map(|[old, new]| Cost::between(old, new)).collect();
        Ok(Self { design: designs.into_iter().next().unwrap_or_default(), changes })
    }

    /// Adds up the changes.
    pub fn total(&self) -> Figures {
        self.changes.iter().map(Cost::figures).sum()
    }
}

type Lines<'a> = Vec<&'a str>;

impl Cost {
    /// Measures the change from `old` to `new`.
    pub fn between(old: &Design, new: &Design) -> Self {
        let [old_impls, new_impls] = [old, new].map(trait_impls);
        // An implementation that is new or removed is listed once, and not method by method.
        let is_whole = |name: &str| old_impls.contains_key(name) != new_impls.contains_key(name);
        let [mut old, mut new] = [old, new].map(|design| by_name(design, is_whole));
        let names: BTreeSet<_> = old.keys().chain(new.keys()).copied().collect();
        let mut places = Vec::new();
        for name in names {
            let [old, new] = [&mut old, &mut new].map(|all| all.remove(name).unwrap_or_default());
            match (old_impls.get(name), new_impls.get(name)) {
                (Some(before), Some(after)) if before != after => {
                    places.push(edited_impl(name, before, &old.concat(), &new.concat()));
                }
                _ => places.extend(compare(name, old, new)),
            }
        }
        places.sort_by_key(|place| std::cmp::Reverse(place.lines_reopened));
        Self { places }
    }

    /// Adds up the places.
    pub fn figures(&self) -> Figures {
        let figures = |place: &ChangedPlace| Figures {
            places_edited: (place.change != Change::New).into(),
            lines_reopened: place.lines_reopened,
            lines_added: place.lines_added,
        };
        self.places.iter().map(figures).sum()
    }
}

/// Returns the names of the members of each `impl Trait for Type`.
fn trait_impls(design: &Design) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut impls: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for place in &design.places {
        let Some(name) = place.trait_impl.as_deref() else { continue };
        impls.entry(name).or_default().extend((place.name != name).then_some(&*place.name));
    }
    impls
}

/// Returns the cost of an `impl` that has gained or lost a member: its header, and one line for each
/// of its old `members`. A `match` with short arms costs about the same when it gains an arm.
fn edited_impl(
    name: &str,
    members: &BTreeSet<&str>,
    old_header: &[&str],
    new_header: &[&str],
) -> ChangedPlace {
    ChangedPlace {
        name: name.into(),
        change: Change::Edited,
        lines_reopened: old_header.len() + members.len(),
        lines_added: count_added(old_header, new_header),
    }
}

/// Groups the places by name. Several can have the same name, such as two calls of one macro.
/// The members of an `impl` are joined into one place if `is_whole` accepts its name.
fn by_name(design: &Design, is_whole: impl Fn(&str) -> bool) -> BTreeMap<&str, Vec<Lines<'_>>> {
    let mut places: BTreeMap<_, Vec<Lines<'_>>> = BTreeMap::new();
    for place in &design.places {
        let lines = place.lines.iter().map(String::as_str);
        let block = place.trait_impl.as_deref().filter(|block| is_whole(block));
        let same_name = places.entry(block.unwrap_or(&place.name)).or_default();
        match same_name.first_mut() {
            Some(whole) if block.is_some() => whole.extend(lines),
            _ => same_name.push(lines.collect()),
        }
    }
    places
}

fn compare(name: &str, mut old: Vec<Lines<'_>>, mut new: Vec<Lines<'_>>) -> Vec<ChangedPlace> {
    old.retain(|lines| {
        let unchanged = new.iter().position(|other| other == lines);
        unchanged.map(|index| new.remove(index)).is_none()
    });
    let changed_place = |index: usize| {
        let versions = (old.get(index), new.get(index));
        let (change, old, new): (_, &[_], &[_]) = match versions {
            (Some(old), Some(new)) => (Change::Edited, old, new),
            (Some(old), None) => (Change::Removed, old, &[]),
            (None, Some(new)) => (Change::New, &[], new),
            (None, None) => return None,
        };
        let lines_added = count_added(old, new);
        Some(ChangedPlace { name: name.into(), change, lines_reopened: old.len(), lines_added })
    };
    (0..).map_while(changed_place).collect()
}

fn count_added(old: &[&str], new: &[&str]) -> usize {
    let steps = capture_diff_slices(Algorithm::Myers, old, new);
    let is_new = |step: &&DiffOp| !matches!(step, DiffOp::Equal { .. });
    steps.iter().filter(is_new).map(|step| step.new_range().len()).sum()
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Edited => "edited",
            Self::Removed => "removed",
            Self::New => "new",
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { places_edited, lines_reopened, lines_added } = self;
        write!(
            formatter,
            "{places_edited} places edited, {lines_reopened} lines reopened, {lines_added} lines added"
        )
    }
}

impl Sum for Figures {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::default(), |sum, next| Self {
            places_edited: sum.places_edited + next.places_edited,
            lines_reopened: sum.lines_reopened + next.lines_reopened,
            lines_added: sum.lines_added + next.lines_added,
        })
    }
}
