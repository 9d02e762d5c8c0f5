//! What a running pass is told, and what it reports.

use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::{FuncId, Module};
use rustc_hash::FxHashMap;

use super::{Pass, PassOption};
use crate::{Error, Remark, RemarkKind};

/// What one run of a built-in pass did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it changed the module.
    pub changed: bool,
    /// What it changed, and why it left other things alone.
    pub remarks: Vec<Remark>,
}

pub(super) struct Context<'a> {
    pass: &'a Pass,
    targets: FxHashMap<FuncId, Target>,
    outcome: Outcome,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        pass: &'a Pass,
        module: &Module,
        options: &TargetOptions,
    ) -> Result<Self, Error> {
        let target = |id| Ok((id, Target::of(module, id, options)?));
        let targets = definitions(module).into_iter().map(target).collect::<Result<_, Error>>()?;
        Ok(Self { pass, targets, outcome: Outcome::default() })
    }

    /// The target of a function that was defined when the pass started.
    pub(super) fn target(&self, function: FuncId) -> Target {
        self.targets[&function]
    }

    pub(super) fn enabled(&self, switch: &PassOption) -> bool {
        self.pass.value(switch) != 0
    }

    pub(super) fn number(&self, option: &PassOption) -> u32 {
        self.pass.value(option)
    }

    /// Reports a change. A pass reports every one.
    pub(super) fn changed(&mut self, module: &Module, function: FuncId, what: impl Into<String>) {
        self.remark(RemarkKind::Changed, Some(module.functions[function].name()), what);
    }

    /// Says why something in a function was left alone.
    pub(super) fn missed(&mut self, module: &Module, function: FuncId, why: impl Into<String>) {
        self.remark(RemarkKind::Missed, Some(module.functions[function].name()), why);
    }

    pub(super) fn remark(
        &mut self,
        kind: RemarkKind,
        function: Option<&str>,
        message: impl Into<String>,
    ) {
        self.outcome.changed |= kind == RemarkKind::Changed;
        let function = function.map(str::to_owned);
        self.outcome.remarks.push(Remark { kind, function, message: message.into() });
    }

    pub(super) fn finish(self) -> Outcome {
        self.outcome
    }
}

/// The functions that have a body.
pub(super) fn definitions(module: &Module) -> Vec<FuncId> {
    module.functions.keys().filter(|&id| !module.functions[id].is_declaration()).collect()
}

/// The kernels that have a body.
pub(super) fn kernels(module: &Module) -> Vec<FuncId> {
    definitions(module).into_iter().filter(|&id| module.functions[id].is_kernel()).collect()
}
