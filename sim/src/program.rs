//! A kernel that is ready to run.

use std::sync::{Arc, OnceLock};

use amdsim_gcn::{KernargLayout, LdsLayout, Target, TargetOptions};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Function, Module};

use crate::front::ir::{FunctionNames, ModuleFacts, Source, Tracing, is_known, lower};
use crate::launch::{Inputs, Launch, LaunchError};
use crate::machine::code::{Code, Simd};
use crate::machine::dispatch::{Run, Shortcuts};
use crate::machine::image::Image;
use crate::options::{Initialise, Options};
use crate::outcome::{Outcome, Probing};

/// Makes [`Program`]s of one module's kernels, and shares the work that they have in common.
pub struct Loader<'m> {
    facts: ModuleFacts<'m>,
    judges_machine_code: bool,
    takes_shortcuts: bool,
}

impl<'m> Loader<'m> {
    /// A loader for `module`, which must have passed [`amdsim_ir::verify`].
    pub fn new(module: &'m Module) -> Self {
        Self { facts: ModuleFacts::new(module), judges_machine_code: false, takes_shortcuts: true }
    }

    /// A loader of programs whose latitude covers all that llc may make of them.
    #[doc(hidden)]
    pub fn for_machine_code(module: &'m Module) -> Self {
        Self { judges_machine_code: true, ..Self::new(module) }
    }

    /// The same loader for programs that run so little that lowering is much of their cost.
    #[doc(hidden)]
    pub fn for_few_runs(self) -> Self {
        Self { takes_shortcuts: false, ..self }
    }

    /// The call graph of the module.
    #[doc(hidden)]
    pub fn calls(&self) -> &CallGraph {
        &self.facts.calls
    }

    /// Lowers `kernel` and everything that it can call.
    pub fn load(
        &self,
        kernel: FuncId,
        options: &TargetOptions,
    ) -> Result<Program<'m>, LaunchError> {
        self.load_with(kernel, options, Tracing::Off)
    }

    /// [`load`](Self::load), with probes.
    #[doc(hidden)]
    pub fn load_probed(
        &self,
        kernel: FuncId,
        options: &TargetOptions,
        probing: Probing,
    ) -> Result<Program<'m>, LaunchError> {
        self.load_with(kernel, options, Tracing::Probes(probing))
    }

    fn load_with(
        &self,
        kernel: FuncId,
        options: &TargetOptions,
        tracing: Tracing,
    ) -> Result<Program<'m>, LaunchError> {
        let module = self.facts.module;
        if module.functions[kernel].is_declaration() {
            return Err(LaunchError::Unsupported(format!(
                "@{}, which is only declared",
                module.functions[kernel].name()
            )));
        }
        let target = Target::of(module, kernel, options)
            .map_err(|error| LaunchError::Unsupported(error.to_string()))?;
        let reach = self.facts.calls.reach(kernel);
        let callees = reach
            .functions
            .iter()
            .copied()
            .filter(|&id| id != kernel && !module.functions[id].is_declaration());
        let kernarg = KernargLayout::of(module, kernel, &target);
        let lds = LdsLayout::with_cache(module, kernel, &self.facts.calls, &self.facts.cache);
        let mut program = Program {
            module,
            functions: std::iter::once(kernel).chain(callees).collect(),
            image: self.facts.image(kernel, target, &kernarg, &lds, &reach.globals),
            kernarg,
            lds,
            function_names: self.facts.function_names.clone(),
            code: Code::default(),
            judges_machine_code: self.judges_machine_code,
        };
        let mut source = program.source(Simd::detect(), tracing);
        source.takes_shortcuts &= self.takes_shortcuts;
        program.code = lower(&source)?;
        Ok(program)
    }
}

/// A kernel that is ready to run, any number of times and from any thread.
pub struct Program<'m> {
    module: &'m Module,
    /// The kernel, then the definitions that it can call.
    functions: Vec<FuncId>,
    kernarg: KernargLayout,
    lds: LdsLayout,
    image: Image,
    function_names: Arc<OnceLock<FunctionNames>>,
    code: Code,
    judges_machine_code: bool,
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
        &self.image.target
    }

    /// What is said of the first call, reached or not, of something that the processor lacks.
    #[doc(hidden)]
    pub fn missing_feature(&self) -> Option<&str> {
        self.code.missing_feature.as_deref()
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
        function.is_declaration() && !is_known(function)
    }

    pub(crate) fn source(&self, simd: Simd, tracing: Tracing) -> Source<'_> {
        let Self { module, ref functions, ref kernarg, judges_machine_code, .. } = *self;
        Source {
            module,
            functions,
            target: self.target(),
            kernarg,
            function_names: &self.function_names,
            simd,
            tracing,
            takes_shortcuts: matches!(
                tracing,
                Tracing::Off | Tracing::Probes(Probing::Selects | Probing::Comparisons)
            ),
            judges_machine_code,
        }
    }

    /// One launch of `code`, which is this program's.
    pub(crate) fn prepare<'a>(
        &'a self,
        code: &'a Code,
        launch: &'a Launch,
        options: &'a Options,
    ) -> Run<'a> {
        Run { image: &self.image, code, launch, options, shortcuts: Shortcuts::all() }
    }

    /// Runs one launch.
    pub fn run(&self, launch: &Launch, options: &Options) -> Result<Outcome, LaunchError> {
        let tracing = match options.initialise {
            Initialise::Nothing if options.trace.is_some() => Tracing::On,
            Initialise::Nothing => Tracing::Off,
            _ => Tracing::UndefReads,
        };
        if !options.portable && tracing == Tracing::Off {
            return self.prepare(&self.code, launch, options).finish();
        }
        let simd = if options.portable { Simd::PORTABLE } else { Simd::detect() };
        self.prepare(&lower(&self.source(simd, tracing))?, launch, options).finish()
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
        self.prepare(&self.code, launch, options).explore(first_open, inputs)
    }
}
