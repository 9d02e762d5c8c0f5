//! HIP and OpenCL files, which clang turns into IR.

use std::path::PathBuf;

use amdsim_campaign::{Error, Source};
use amdsim_gcn::{DEFAULT_PROCESSOR, TargetOptions};
use amdsim_passes::{Clang, Compilation, DEFAULT_TIMEOUT, FrontEnd};
use anyhow::{Result, bail, ensure};

use crate::input::{Input, NEEDS_CLANG};
use crate::output;
use crate::settings::Settings;

/// The options of `run` for source.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Source")]
pub struct ClangArgs {
    /// This clang compiles a .hip or .cl file, which is run unoptimised and with --races
    #[arg(long, value_name = "PATH")]
    clang: Option<PathBuf>,
    /// Flags for --clang
    #[arg(last = true, value_name = "FLAGS", requires = "clang")]
    flags: Vec<String>,
}

impl ClangArgs {
    /// The module or the machine code of `input`.
    pub fn read(&self, input: &Input, settings: &Settings) -> Result<Source> {
        if input.source_file().is_none() {
            ensure!(
                self.clang.is_none(),
                "--clang is for .hip and .cl files, and {} is neither",
                input.name()
            );
            return Ok(input.read_ir_or_machine_code()?);
        }
        let find = |path| Clang::find(path, &self.flags, DEFAULT_TIMEOUT);
        let clang = self.clang.as_deref().map(find).transpose()?;
        let (mut source, _) = compile(input, clang.as_ref(), &settings.args.target.only()?)?;
        source.module =
            amdsim_check::with_separate_calls(&source.module, settings.function(&source)?);
        Ok(source)
    }
}

/// The unoptimised IR of the source file `input`, and the way to compile it further. clang's warnings
/// go to standard error.
pub fn compile(
    input: &Input,
    clang: Option<&Clang>,
    target: &TargetOptions,
) -> Result<(Source, Compilation)> {
    let name = input.name();
    let mistake = |message: &str| Error::input(&name, "", None, message);
    let Some(((path, language), clang)) = input.source_file().zip(clang) else {
        bail!(mistake(NEEDS_CLANG));
    };
    input.protect()?;
    std::fs::File::open(path).map_err(|error| mistake(&error.to_string()))?;
    if target.mattr.is_some() {
        bail!(mistake("--mattr is for IR; give clang its own flag, as in: -- -mwavefrontsize64"));
    }
    let processor = target.mcpu.as_deref().unwrap_or(DEFAULT_PROCESSOR);
    let FrontEnd { text, warnings, compilation } = clang.front_end(path, language, processor)?;
    if !warnings.is_empty() {
        output::log(&format!("{warnings}\n"));
    }
    // Positions in that text are none in the user's file.
    let mut source = Source::read(format!("<IR of {name}>"), text)?;
    source.name.clone_from(&name);
    if kernels(&source).is_empty() {
        let message =
            "it defines no kernel; a template is one only where it is launched or instantiated";
        bail!(Error::NoFunction { file: name, message: message.to_owned() });
    }
    Ok((source, compilation))
}

/// The names of the kernels that `source` defines.
pub fn kernels(source: &Source) -> Vec<String> {
    let functions = source.module.functions.iter().map(|(_, function)| function);
    let kernels = functions.filter(|function| function.is_kernel() && !function.is_declaration());
    kernels.map(|kernel| kernel.name().to_owned()).collect()
}
