//! Makes a miscompile replayable.

use amdsim_check::{CheckOptions, EntryPoints, Miscompile, describe_launch};
use amdsim_sim::LaunchSettings;

use super::{Checked, Witness};
use crate::Source;

impl Witness {
    /// `before` is the module in which `checked` was found to be miscompiled, with its `entry_points`.
    pub(super) fn new(
        miscompile: Miscompile,
        checked: &Checked,
        before: &Source,
        entry_points: &EntryPoints<'_>,
        options: &CheckOptions,
    ) -> Self {
        let Miscompile { finding, witness: launch, .. } = miscompile;
        let mut settings = LaunchSettings::default();
        settings.kernel = Some(checked.function.clone());
        settings.mcpu = Some(checked.target.processor.name.to_owned());
        settings.triple = options.target.triple.clone();
        settings.mattr = options.target.mattr.clone();
        settings.allow = options.allow.iter().map(ToString::to_string).collect();
        settings.lenient = options.lenient;
        settings.overlap_dynamic_lds = options.overlap_dynamic_lds;

        let function = before.module.function_named(&checked.function).expect("it was launched");
        let (module, kernel) =
            entry_points.get(function).expect("a function that was launched has an entry point");
        let launch_file = launch.to_toml(module, kernel, &settings);
        let summary = describe_launch(&before.module, function, &launch, finding.item());
        Self { finding, launch, summary, launch_file, replay: Vec::new(), saved: None }
    }
}
