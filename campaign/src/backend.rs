//! A module through `llc`, to the machine code that a check can run.

use std::sync::Arc;

use amdsim_asm::Assembly;
use amdsim_check::{CheckOptions, Reason, with_entry_points};
use amdsim_gcn::CompiledKernel;
use amdsim_ir::Module;
use amdsim_passes::{Error as PassError, Input, Llc, MachineCode, Remark, Transform};

use crate::{Depth, Source};

/// What `llc` made of a module.
pub(crate) struct Compiled {
    /// The machine code, or why it cannot be checked.
    pub code: Result<Source, Reason>,
    /// The functions that GlobalISel left to the other selector.
    pub fallbacks: Vec<String>,
    pub remarks: Vec<Remark>,
    /// The text of code that cannot be checked.
    unread: String,
}

/// The machine code of a job's module, with its figures.
pub(crate) struct Emitted {
    /// The machine code, or why it cannot be checked.
    pub code: Result<Arc<Source>, Reason>,
    /// What llc says of each function.
    pub figures: Vec<CompiledKernel>,
    /// The functions that GlobalISel left to the other selector.
    pub fallbacks: Vec<String>,
}

impl Emitted {
    /// As [`Compiled::of`]. llc's warnings come with it.
    pub fn of(
        llc: &Llc,
        input: Input<'_>,
        functions: &[String],
    ) -> Result<(Self, Vec<Remark>), PassError> {
        let Compiled { code, fallbacks, remarks, unread } = Compiled::of(llc, input, functions)?;
        let text = code.as_ref().map_or(&unread, |code| &code.text);
        let mut figures = CompiledKernel::read_with_functions(text);
        // Added kernels can move the LDS of the others, whose figures must be llc's own.
        let has_lds = figures.iter().any(|it| it.static_lds.is_some_and(|bytes| bytes > 0));
        if has_lds && figures.iter().any(|it| input.module.function_named(&it.name).is_none()) {
            figures = CompiledKernel::read_with_functions(&llc.assembly(input)?);
        }
        Ok((Self { code: code.map(Arc::new), figures, fallbacks }, remarks))
    }
}

impl Compiled {
    /// Compiles `input`, with a kernel for each of the `functions` that is none. With none named, for
    /// all. If llc only fails on those kernels, the module is compiled without them.
    pub fn of(llc: &Llc, input: Input<'_>, functions: &[String]) -> Result<Self, PassError> {
        let emitted = match with_entry_points(input.module, functions, input.target) {
            std::borrow::Cow::Borrowed(_) => llc.machine_code(input),
            whole => {
                let wrapped =
                    llc.machine_code(Input::new(&format!("{whole:#}"), &whole, input.target));
                wrapped.or_else(|_| llc.machine_code(input))
            }
        };
        let MachineCode { text, fallbacks, remarks } = emitted?;
        // That amdsim cannot read something is no fault of the compiler.
        let mut unread = String::new();
        let code = match Assembly::parse(&text) {
            Ok(assembly) => Ok(Source {
                assembly: Some(assembly),
                ..Source::new("<llc's code>".to_owned(), text, Module::default())
            }),
            Err(error) => {
                let what =
                    format!("llc's output: {}", error.message.trim_start_matches("unsupported: "));
                unread = text;
                Err(Reason::Unsupported { what, at: None })
            }
        };
        Ok(Self { code, fallbacks, remarks, unread })
    }
}

/// What `transform` makes of `input` at `depth`, if that can be checked. `functions` are as for
/// [`Compiled::of`].
pub(crate) fn output_at(
    depth: Depth,
    transform: &Transform,
    input: Input<'_>,
    functions: &[String],
) -> Result<Result<Source, Reason>, PassError> {
    Ok(match transform.backend() {
        Some(llc) if depth == Depth::Machine => Compiled::of(llc, input, functions)?.code,
        _ => Ok(Source::without_text(transform.transformed(input.module, input.target)?)),
    })
}

/// `options`, with the latitude that the flags of `llc` give, if there is one.
pub(crate) fn options_for(llc: Option<&Llc>, options: &CheckOptions) -> CheckOptions {
    let mut options = options.clone();
    options.fuses_floats |= llc.is_some_and(Llc::fuses_floats);
    options
}
