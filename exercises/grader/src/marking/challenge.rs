//! Marks a challenge: checks the handed-in copies again, and measures their costs.

use anyhow::Result;
use tiltyard_cost::{Cost, Design, Figures};
use tiltyard_learn::attempt::CopyId;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::course::Challenge;

use super::{Checker, Mark, missing, too_many_files};
use crate::class::{Answer, Student};

/// A student's progress in a challenge.
pub struct Progress<'a> {
    /// The number of stages that the student's furthest file passes, including stage 0.
    pub stages_passed: usize,
    pub stage_count: usize,
    /// In the order of attempts and stages.
    pub steps: Vec<Step<'a>>,
}

/// One stage of one attempt.
pub struct Step<'a> {
    pub id: CopyId,
    pub answer: &'a Answer,
    pub verdict: Verdict,
    /// The places of the program, or the reason why it cannot be measured.
    design: Result<Design, String>,
    /// The cost of the change, or the reason why it is unknown. Stage 0 has none.
    pub cost: Option<Result<Figures, String>>,
}

impl Step<'_> {
    /// Returns the size of the program in lines.
    pub fn size(&self) -> Option<usize> {
        self.design.as_ref().ok().map(Design::line_count)
    }

    /// Measures the change from `previous`, if that is the stage before this one and both pass.
    fn cost_after(&self, previous: Option<&Self>) -> Result<Figures, String> {
        self.verdict.as_ref().map_err(|_| "this copy does not pass")?;
        let previous = previous.filter(|it| CopyId { stage: it.id.stage + 1, ..it.id } == self.id);
        let previous = previous.ok_or("the copy before it is missing")?;
        previous.verdict.as_ref().map_err(|_| "the copy before it does not pass")?;
        Ok(Cost::between(previous.design.as_ref()?, self.design.as_ref()?).figures())
    }
}

/// Returns whether the student has done anything with the challenge.
pub fn is_started(student: &Student, challenge: &Challenge) -> bool {
    let is_changed = |answer: &Answer| answer.differs_from(&challenge.start);
    let name = &challenge.name;
    !student.copies_of(name).is_empty() || student.answers_to(name).iter().any(is_changed)
}

pub(super) fn mark<'a>(
    student: &'a Student,
    challenge: &'a Challenge,
    checker: &Checker<'_>,
) -> Result<Mark<'a>> {
    let Challenge { name, stages, points, .. } = challenge;
    let max_points = points * u32::try_from(challenge.last_stage())?;
    if let Some(cause) = too_many_files(student, name) {
        return Ok(Mark::ambiguous(name, max_points, cause));
    }
    let steps = steps(student, challenge, checker)?;
    let passed = steps.iter().filter(|step| step.verdict.is_ok());
    let furthest = passed.max_by_key(|step| step.id.stage);
    let (mut stages_passed, mut answer) =
        furthest.map_or((0, None), |step| (step.id.stage + 1, Some(step.answer)));

    let mut next_verdict =
        steps.iter().rfind(|step| step.id.stage == stages_passed).map(|step| step.verdict.clone());
    // The working file counts too, even if the student has kept no copy of it.
    for file in student.answers_to(name) {
        while stages_passed < stages.len() {
            if next_verdict
                .insert(checker.check(&challenge.exercise(stages_passed), file)?)
                .is_err()
            {
                answer.get_or_insert(file);
                break;
            }
            (stages_passed, answer) = (stages_passed + 1, Some(file));
        }
    }
    let verdict = match (stages.get(stages_passed), next_verdict) {
        (None, _) => Ok(()),
        (Some(_), Some(Err(Failure { cause, compiler_errors }))) => {
            let cause = format!("Stage {stages_passed} does not pass. {cause}");
            Err(Failure { cause, compiler_errors })
        }
        (Some(_), _) if stages_passed > 0 => {
            Err(Failure::new(format!("There is no file for stage {stages_passed}.")))
        }
        (Some(_), _) => Err(missing(name)),
    };
    Ok(Mark {
        name,
        points: points * u32::try_from(stages_passed.saturating_sub(1))?,
        max_points,
        answer,
        verdict,
        is_ambiguous: false,
        copy_of: None,
        progress: Some(Progress { stages_passed, stage_count: stages.len(), steps }),
    })
}

/// Checks and measures the student's copies.
fn steps<'a>(
    student: &'a Student,
    challenge: &Challenge,
    checker: &Checker<'_>,
) -> Result<Vec<Step<'a>>> {
    let mut copies = student.copies_of(&challenge.name);
    copies.retain(|id, _| id.stage < challenge.stages.len());

    // A student may have passed one more stage, and handed in without keeping a copy of it.
    let working_files = student.answers_to(&challenge.name);
    if let Some((&CopyId { attempt, stage }, _)) = copies.last_key_value()
        && stage < challenge.last_stage()
        && let [file] = working_files
        && checker.check(&challenge.exercise(stage + 1), file)?.is_ok()
    {
        copies.insert(CopyId { attempt, stage: stage + 1 }, working_files);
    }

    let mut steps = Vec::new();
    for (&id, files) in &copies {
        let exercise = challenge.exercise(id.stage);
        let checked = files.iter().map(|file| Ok((file, checker.check(&exercise, file)?)));
        let checked = checked.collect::<Result<Vec<_>>>()?;
        // If a stage has several files, one that passes is preferred.
        let best = checked.into_iter().min_by_key(|(_, verdict)| verdict.is_err());
        let Some((answer, verdict)) = best else { continue };
        let step = Step { id, answer, verdict, design: parse(files), cost: None };
        let cost = (id.stage > 0).then(|| step.cost_after(steps.last()));
        steps.push(Step { cost, ..step });
    }
    Ok(steps)
}

/// Reads the one file of a copy. The error is the reason why it cannot be measured.
fn parse(files: &[Answer]) -> Result<Design, String> {
    let [Answer { file, source }] = files else {
        let names: Vec<_> = files.iter().map(|it| it.file.as_str()).collect();
        return Err(format!("there are several files for this stage: {}", names.join(", ")));
    };
    Design::parse(source.as_deref()?).map_err(|error| format!("{file}, {error}"))
}
