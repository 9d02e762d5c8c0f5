//! Poison in the words of a kernel's author, who knows it as overflow or as a read past the end.

use amdsim_gcn::TargetOptions;
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{BinaryOp, CastOp, Flags, FuncId, Module, Op};
use amdsim_sim::{Ending, FaultKind, Options, Place, Program, Shade, Site};

use crate::ir_function::IrFunction;
use crate::side::Candidate;
use crate::{FaultReport, RunResult, run};

/// A run of a kernel that has ended, and the means to repeat it.
pub struct Repeatable<'a> {
    /// The module.
    pub module: &'a Module,
    /// The kernel.
    pub function: FuncId,
    /// What it is compiled for.
    pub target: &'a TargetOptions,
    /// The options of the run.
    pub options: &'a Options,
}

impl Repeatable<'_> {
    /// Says what is behind a fault of `result` that comes of poison, and returns the first poison that a
    /// finished run leaves in a buffer.
    pub fn explain_poison(&self, result: &mut RunResult) -> Option<FaultReport> {
        let fault = match &result.outcome.ending {
            Ending::Finished => return self.poison_output(result),
            Ending::Fault(fault) => fault,
            _ => return None,
        };
        if !matches!(fault.kind, FaultKind::PoisonUse | FaultKind::FalseNoundef) {
            return None;
        }
        let maker = self.op(fault.related?.site)?;
        if matches!(maker, Op::Gep { .. })
            && let Some(access) = self.access_out_of_bounds(result)
        {
            result.fault = Some(access);
        } else if let Some((report, cause)) = result.fault.as_mut().zip(cause(maker)) {
            report.message += &format!(", which comes of {cause}");
        }
        None
    }

    fn op(&self, site: Site) -> Option<&Op> {
        Some(&self.module.functions.get(site.function)?[site.inst].op)
    }

    fn quiet_options(&self) -> Options {
        let mut options = self.options.clone();
        options.trace = None;
        options.progress = None;
        options
    }

    /// C makes a pointer poison as it leaves its object. Without that rule, the run goes on to the access.
    fn access_out_of_bounds(&self, result: &RunResult) -> Option<FaultReport> {
        let mut module = self.module.clone();
        for (id, function) in self.module.functions.iter() {
            for inst in function.all_insts() {
                if let Op::Gep { flags, .. } = &mut module.functions[id][inst].op {
                    *flags = Flags::empty();
                }
            }
        }
        let launch = result.launch.clone().into();
        let again = run(&module, self.function, launch, self.target, &self.quiet_options()).ok()?;
        again.fault.filter(|fault| fault.kind == FaultKind::OutOfBounds)
    }

    fn poison_output(&self, result: &RunResult) -> Option<FaultReport> {
        let mut buffers =
            result.outcome.buffers.iter().enumerate().filter(|(_, it)| !it.is_exact());
        let (buffer, offset, maker, cause) = buffers.find_map(|(buffer, memory)| {
            (0..memory.bytes().len()).find_map(|offset| match memory.shade(offset) {
                Shade::Poison(Some(maker)) => {
                    Some((buffer, offset, maker, cause(self.op(maker)?)?))
                }
                _ => None,
            })
        })?;
        let side = IrFunction {
            program: Program::new(self.module, self.function, self.target).ok()?,
            function: self.function,
            reach: &CallGraph::new(self.module).reach(self.function),
        };
        let mut options = self.quiet_options();
        options.parallel = false;
        options.watch = Some((Place::Buffer(buffer), offset as u64));
        let store = side.run(&result.launch, &options).ok()?.watched?;
        Some(FaultReport {
            kind: FaultKind::PoisonUse,
            message: format!("an output is poison, which comes of {cause}"),
            at: side.locate_actor(store),
            related: Some(side.locate(maker)),
        })
    }
}

/// Why `op` makes poison. The unused lane of a vector of three is poison too, and has no cause here.
fn cause(op: &Op) -> Option<&'static str> {
    use BinaryOp::{AShr, Add, LShr, Mul, Shl, Sub};
    const NOT_FINITE: &str = "a NaN or an infinity, which fast-math flags rule out";
    let is_finite = |flags: &Flags| flags.intersects(Flags::NNAN | Flags::NINF);
    Some(match op {
        Op::Binary { op: Add | Sub | Mul, .. } => "an integer overflow",
        Op::Binary { op: Shl | LShr | AShr, .. } => "a shift that is too large",
        Op::Binary { flags, .. } | Op::FNeg { flags, .. } | Op::FCmp { flags, .. }
            if is_finite(flags) =>
        {
            NOT_FINITE
        }
        Op::Call(call) if is_finite(&call.flags) => NOT_FINITE,
        Op::Cast { op: CastOp::FpToSi | CastOp::FpToUi, .. } => {
            "a float that does not fit its integer"
        }
        Op::Gep { .. } => "a pointer that leaves its object",
        _ => return None,
    })
}
