//! One work-item's way through both sides of a miscompile, with the value of each instruction.

use amdsim_check::RunResult;
use amdsim_sim::{LaunchData, Options, WorkItem};

use crate::{Bug, Source, Symptom};

/// The most instructions that are shown of a side. They are the last up to the one that goes wrong.
const MOST_STEPS: usize = 80;

/// What the work-item that shows a miscompile runs.
#[derive(Clone, Debug)]
pub struct Lane {
    /// Which it is.
    pub item: WorkItem,
    /// The instructions of `before`, and those of `after`.
    pub sides: [Vec<LaneStep>; 2],
}

/// One instruction, or a stretch that is left out.
#[derive(Clone, Debug)]
pub struct LaneStep {
    /// Its line, or `...`.
    pub text: String,
    /// What it gives in the lane.
    pub value: Option<String>,
}

impl Bug {
    /// The lane of a miscompile, if one work-item shows it.
    pub(super) fn lane(&self) -> Option<Lane> {
        let Symptom::Miscompile(checked, stage, witness) = self.symptom() else { return None };
        let item = witness.finding.item()?;
        let launch = &witness.launch;
        let [along_x, along_y] =
            [0, 1].map(|axis| launch.grid[axis].div_ceil(launch.workgroup[axis]));
        let [x, y, z] = item.group;
        let mut options = Options::default();
        options.trace = Some((
            z.checked_mul(along_y)?.checked_add(y)?.checked_mul(along_x)?.checked_add(x)?,
            item.wave,
        ));
        options.max_steps = Some(self.job.options.budget.steps);
        options.lenient = self.job.options.lenient;
        options.masks_matrices = true;

        let target = &self.job.options.target;
        let run = |side: &Source| {
            let module = if side.assembly.is_some() { &stage.before.module } else { &side.module };
            let function = module.function_named(&checked.function)?;
            match &side.assembly {
                Some(code) => amdsim_check::run_machine_code(
                    code,
                    (module, function),
                    launch.clone().into(),
                    target,
                    &options,
                    &LaunchData::default(),
                ),
                None => {
                    amdsim_check::run(module, function, launch.clone().into(), target, &options)
                }
            }
            .ok()
        };
        let [before, after] =
            [(&stage.before, &witness.finding.before), (&stage.after, &witness.finding.after)].map(
                |(side, at)| {
                    let last_line =
                        at.as_ref().and_then(|at| at.position).map(|position| position.line);
                    Some(steps(side, &run(side)?, item.lane, last_line))
                },
            );
        Some(Lane { item, sides: [before?, after?] })
    }
}

/// The steps of `lane` in `run`, up to the last on `last_line`.
fn steps(side: &Source, run: &RunResult, lane: u32, last_line: Option<u32>) -> Vec<LaneStep> {
    let lines: Vec<_> = side.text.lines().collect();
    let mut steps = Vec::new();
    let mut end = None;
    for step in &run.outcome.trace {
        let Some(line) = side.line_of_site(step.site) else { continue };
        let text = lines.get(line as usize - 1).map_or("", |text| text.trim());
        let is_on = step.exec >> lane & 1 == 1;
        let value = match (is_on, &side.assembly) {
            (true, _) => {
                step.values.get((step.exec & ((1 << lane) - 1)).count_ones() as usize).cloned()
            }
            // A scalar instruction runs whichever lanes are on, and has one value.
            (false, Some(_)) if text.starts_with("s_") => step.values.first().cloned(),
            (false, Some(_)) => Some("nothing, as this lane is off".to_owned()),
            (false, None) => continue,
        };
        steps.push(LaneStep { text: text.replace('\t', " "), value });
        if Some(line) == last_line {
            end = Some(steps.len());
        }
    }
    steps.truncate(end.unwrap_or(steps.len()));
    if steps.len() > MOST_STEPS {
        steps.splice(
            ..=steps.len() - MOST_STEPS,
            [LaneStep { text: "...".to_owned(), value: None }],
        );
    }
    steps
}
