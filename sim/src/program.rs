//! A kernel that is ready to run.

use amdsim_gcn::{KernargLayout, LaunchBounds, LdsLayout, Scratch, Target, TargetOptions};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Function, GlobalId, Module};

use crate::code::{Code, Simd};
use crate::detect::Hindsight;
use crate::dispatch::Run;
use crate::lower::{Source, lower};
use crate::{Inputs, Launch, LaunchError, Options, Outcome, intrinsics};

/// Makes [`Program`]s of one module's kernels, and shares the work that they have in common.
pub struct Loader<'m> {
    module: &'m Module,
    calls: CallGraph,
}

impl<'m> Loader<'m> {
    /// A loader for `module`, which must have passed [`amdsim_ir::verify`].
    pub fn new(module: &'m Module) -> Self {
        Self { module, calls: CallGraph::new(module) }
    }

    /// Lowers `kernel` and everything that it can call.
    pub fn load(
        &self,
        kernel: FuncId,
        options: &TargetOptions,
    ) -> Result<Program<'m>, LaunchError> {
        let module = self.module;
        if module.functions[kernel].is_declaration() {
            return Err(LaunchError::Unsupported(format!(
                "@{}, which is only declared",
                module.functions[kernel].name()
            )));
        }
        let target = Target::of(module, kernel, options)
            .map_err(|error| LaunchError::Unsupported(error.to_string()))?;
        let reach = self.calls.reach(kernel);
        let callees = reach
            .functions
            .iter()
            .copied()
            .filter(|&id| id != kernel && !module.functions[id].is_declaration());
        let mut program = Program {
            module,
            functions: std::iter::once(kernel).chain(callees).collect(),
            globals: reach.globals.into_iter().collect(),
            kernarg: KernargLayout::of(module, kernel, &target),
            lds: LdsLayout::of(module, kernel, &self.calls),
            bounds: LaunchBounds::of(module, kernel, &target),
            scratch: Scratch::of(module, kernel, &self.calls).bytes,
            target,
            code: Code::default(),
        };
        program.code = program.lower(Simd::detect(), false)?;
        Ok(program)
    }
}

/// A kernel that is ready to run, any number of times and from any thread.
pub struct Program<'m> {
    module: &'m Module,
    /// The kernel, then the definitions that it can call.
    functions: Vec<FuncId>,
    /// The variables that they can name.
    pub(crate) globals: Vec<GlobalId>,
    target: Target,
    kernarg: KernargLayout,
    lds: LdsLayout,
    pub(crate) bounds: LaunchBounds,
    /// The private bytes that the dispatch packet states.
    pub(crate) scratch: u64,
    code: Code,
}

impl<'m> Program<'m> {
    /// Lowers one kernel of a verified module. For several, use a [`Loader`].
    pub fn new(
        module: &'m Module,
        kernel: FuncId,
        options: &TargetOptions,
    ) -> Result<Self, LaunchError> {
        Loader::new(module).load(kernel, options)
    }

    /// The module.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// The kernel.
    pub fn kernel(&self) -> FuncId {
        self.functions[0]
    }

    /// What the kernel is compiled for.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The layout of its arguments.
    pub fn kernarg(&self) -> &KernargLayout {
        &self.kernarg
    }

    /// The layout of its LDS.
    pub fn lds(&self) -> &LdsLayout {
        &self.lds
    }

    /// Whether `function` is a declaration of neither an intrinsic nor a modelled library
    /// function. A call of it is an [`Event`](crate::Event) with seeded results.
    pub fn is_unknown(function: &Function) -> bool {
        function.is_declaration() && !intrinsics::is_known(function)
    }

    fn lower(&self, simd: Simd, traced: bool) -> Result<Code, LaunchError> {
        let Self { module, functions, target, kernarg, .. } = self;
        lower(&Source { module, functions, target, kernarg, simd, traced })
    }

    /// Runs one launch.
    pub fn run(&self, launch: &Launch, options: &Options) -> Result<Outcome, LaunchError> {
        let simd = if options.portable { Simd::PORTABLE } else { Simd::detect() };
        let is_special = options.portable || options.trace.is_some();
        let special = is_special.then(|| self.lower(simd, options.trace.is_some())).transpose()?;
        let run =
            Run { program: self, code: special.as_ref().unwrap_or(&self.code), launch, options };
        let mut known = Hindsight::default();
        let (mut outcome, mut found) = run.once(&known)?;
        while known.learn(found) {
            let (spent, work) = (outcome.elapsed, outcome.work);
            drop(outcome);
            (outcome, found) = run.once(&known)?;
            outcome.elapsed += spent;
            outcome.work += work;
        }
        Ok(outcome)
    }

    /// Runs a launch whose buffers from `first_open` on grow, and get their contents from
    /// `inputs`, as the kernel touches them. Returns the launch with those buffers filled in.
    ///
    /// Races and claims between accesses are not checked, and of the outcome only the ending, the
    /// visits and the counts have a meaning: [`run`](Self::run) the new launch for the rest.
    pub fn explore(
        &self,
        launch: &Launch,
        first_open: usize,
        options: &Options,
        inputs: &mut dyn Inputs,
    ) -> Result<(Launch, Outcome), LaunchError> {
        Run { program: self, code: &self.code, launch, options }.explore(first_open, inputs)
    }
}
