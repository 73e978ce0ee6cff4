//! What the name of a file says: whose it is, which exercise it answers, and which version it is.

use std::ops::Range;

use tiltyard_learn::attempt::CopyId;

#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The number or user name that the course site knows the student by. It may be empty.
    pub id: String,
}

/// A name that a course site has given to a student's file or folder.
pub struct Upload<'a> {
    pub owner: Owner,
    pub is_late: bool,
    /// Canvas numbers its files in the order of their arrival.
    number: Option<u64>,
    /// The name that the student gave the file.
    file_name: &'a str,
}

impl<'a> Upload<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::from_moodle(name).or_else(|| Self::from_canvas(name))
    }

    /// Parses `NAME_ID_assignsubmission_KIND_FILE`. A folder has no `FILE`.
    fn from_moodle(name: &'a str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (name, id) =
            owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
        let file_name = rest.split_once('_').map_or("", |(_kind, file_name)| file_name);
        let owner = Owner { name: name.into(), id: id.into() };
        Some(Self { owner, is_late: false, number: None, file_name })
    }

    /// Parses `NAME_[LATE_]ID_NUMBER_FILE`. A text entry or a link has no `NUMBER`.
    fn from_canvas(name: &'a str) -> Option<Self> {
        name.match_indices('_').find_map(|(end, _)| {
            let (id, rest) = name[end + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
            let (number, file_name) = match rest.split_once('_') {
                // A short number in the name of a folder is more likely part of a name like `team_1_2_final`.
                Some((number, file_name))
                    if number.len() >= 3 || has_extension(name, &["rs", "txt"]) =>
                {
                    (Some(number.parse().ok()?), file_name)
                }
                _ if ["text.html", "link.html"].contains(&rest) => (None, rest),
                _ => return None,
            };
            let on_time = name[..end].strip_suffix("_LATE").or(name[..end].strip_suffix("_late"));
            let owner = Owner { name: on_time.unwrap_or(&name[..end]).into(), id: id.into() };
            Some(Self { owner, is_late: on_time.is_some(), number, file_name })
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| extensions.contains(&&*found.to_lowercase()))
}

/// Returns the name without the course site's part, and without `.rs`, `.txt` or `.zip`.
pub fn stem(name: &str) -> &str {
    without_extensions(Upload::parse(name).map_or(name, |upload| upload.file_name))
}

fn without_extensions(mut name: &str) -> &str {
    while has_extension(name, &["rs", "txt", "zip"]) {
        name = name.rsplit_once('.').unwrap_or_default().0;
    }
    name
}

/// Some course sites accept only text files, so students add `.txt` to a Rust file's name.
pub fn is_rust(name: &str) -> bool {
    let is_text = has_extension(name, &["txt"]) && name.to_lowercase().contains(".rs");
    is_text || has_extension(name, &["rs"])
}

/// A Rust file whose name contains an exercise's name.
pub struct AnswerName<'a> {
    pub exercise: &'a str,
    /// Says which copy of a challenge's program the file is, if it is one.
    pub copy: Option<CopyId>,
    /// The rest of the name, such as `ada` in `ada_state1.rs`, if it has any words.
    pub author: Option<String>,
}

impl<'a> AnswerName<'a> {
    pub fn parse<'t>(file_name: &'t str, exercises: &'a [String]) -> Option<Self> {
        if !is_rust(file_name) {
            return None;
        }
        let find = |text: &'t str| {
            let found = exercises.iter().filter_map(|name| Some((name, find_words(text, name)?)));
            found.max_by_key(|(name, _)| name.len()).map(|(name, place)| (text, name, place))
        };
        // A name with a date, such as `state1_12_10_final.rs`, looks like one from Canvas.
        let (stem, exercise, place) = find(stem(file_name)).or_else(|| find(file_name))?;
        let rest = &stem[place.end..];
        let (copy, rest) = CopyId::parse(rest).map_or((None, rest), |(id, rest)| (Some(id), rest));
        let parts = [&stem[..place.start], Version::split(rest).base]
            .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
        let author = parts.join(" ").trim().to_owned();
        Some(Self { exercise, copy, author: (!author.is_empty()).then_some(author) })
    }
}

/// Finds `name` in `text`, as whole words and numbers. Case and punctuation do not matter.
fn find_words(text: &str, name: &str) -> Option<Range<usize>> {
    let (found, wanted) = (words(text), words(name));
    let is_same = |(a, b): (&Range<usize>, &Range<usize>)| {
        text[a.clone()].eq_ignore_ascii_case(&name[b.clone()])
    };
    let window =
        found.windows(wanted.len().max(1)).find(|it| it.iter().zip(&wanted).all(is_same))?;
    Some(window.first()?.start..window.last()?.end)
}

/// Returns the positions of the runs of letters and the runs of digits.
fn words(text: &str) -> Vec<Range<usize>> {
    let chars: Vec<_> = text.char_indices().collect();
    let kind = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let runs = chars.chunk_by(|(_, a), (_, b)| kind(*a) == kind(*b));
    let range = |run: &[(usize, char)]| {
        let (&(start, first), &(end, last)) = run.first().zip(run.last())?;
        first.is_alphanumeric().then(|| start..end + last.len_utf8())
    };
    runs.filter_map(range).collect()
}

/// A name, split from the numbers that browsers and course sites add to a second copy of a file.
pub struct Version<'a> {
    pub base: &'a str,
    copies: Vec<u32>,
}

impl<'a> Version<'a> {
    /// Understands `NAME-1`, `NAME (1)`, `NAME 2` and `NAME_v2`.
    pub fn of(name: &'a str) -> Self {
        Self::split(stem(name))
    }

    fn split(text: &'a str) -> Self {
        let (mut base, mut copies) = (without_extensions(text), Vec::new());
        while let Some((rest, copy)) = split_copy_number(base) {
            base = without_extensions(rest.trim_end());
            copies.insert(0, copy);
        }
        Self { base, copies }
    }
}

fn split_copy_number(name: &str) -> Option<(&str, u32)> {
    let endings = [("(", ")"), ("-", ""), (" ", ""), ("_v", ""), ("-v", "")];
    endings.into_iter().find_map(|(before, after)| {
        let (rest, number) = name.strip_suffix(after)?.rsplit_once(before)?;
        // A longer number is a date or a student's id.
        Some((rest, number.parse().ok().filter(|_| number.len() <= 2)?))
    })
}

/// Returns whether the path of the file `new` shows that it replaces the file `old`.
pub fn replaces(new: &[String], old: &[String]) -> bool {
    let Some((new, old)) = new.iter().zip(old).find(|(new, old)| new != old) else { return false };
    let [new_version, old_version] = [new, old].map(|name| Version::of(name));
    if new_version.base.eq_ignore_ascii_case(old_version.base)
        && new_version.copies != old_version.copies
    {
        return new_version.copies > old_version.copies;
    }
    let [new, old] = [new, old].map(|name| Upload::parse(name)?.number);
    new.zip(old).is_some_and(|(new, old)| new > old)
}
