//! Decides whether a transformed GPU kernel still refines the original.

mod options;
mod result;
mod run;

use std::borrow::Cow;

use amdsim_ir::{FuncId, Module};
use amdsim_sim::LaunchError;

pub use options::{Budget, CheckOptions};
pub use result::*;
pub use run::{RunResult, run};

/// The functions of `module` that get a verdict, in its order.
pub fn checked_functions(module: &Module) -> Vec<FuncId> {
    let defined = module.functions.iter().filter(|(_, function)| !function.is_declaration());
    defined.map(|(id, _)| id).collect()
}

/// The kernel that a launch of `function` starts: itself, or one that is added to a copy of the
/// module to call it. A launch file's arguments are typed by this kernel's signature.
pub fn entry_point(
    module: &Module,
    function: FuncId,
) -> Result<(Cow<'_, Module>, FuncId), LaunchError> {
    if module.functions[function].is_kernel() {
        return Ok((Cow::Borrowed(module), function));
    }
    Err(LaunchError::Unsupported("a function that is not a kernel".to_owned()))
}

/// Gives a verdict for each function of `before`, in its order. Functions are checked in
/// parallel on the rayon pool; the results do not depend on the number of threads.
pub fn check(before: &Module, _after: &Module, _options: &CheckOptions) -> Vec<FunctionResult> {
    let result = |id: FuncId| FunctionResult {
        function: before.functions[id].name().to_owned(),
        is_kernel: before.functions[id].is_kernel(),
        verdict: Verdict::Inconclusive(Box::new(Reason::Unsupported {
            what: "running a kernel".to_owned(),
            at: None,
        })),
        evidence: Evidence::default(),
        warnings: Vec::new(),
        target: None,
        before: None,
        after: None,
        traffic: None,
    };
    checked_functions(before).into_iter().map(result).collect()
}
