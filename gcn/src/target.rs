//! What a function is compiled for.

use amdsim_ir::{FuncId, Module};
use serde::{Deserialize, Serialize};

use crate::{Features, Processor, UnknownProcessor};

/// The processor of code for which nothing names one.
#[doc(hidden)]
pub const DEFAULT_PROCESSOR: &str = "gfx942";

/// What the user or a test's RUN line says about the target. The module's own word comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TargetOptions {
    /// The processor from the command line.
    pub mcpu: Option<String>,
    /// The processor from a RUN line, which ranks below the triple's.
    pub run_line_mcpu: Option<String>,
    /// The triple for a module that states none.
    pub triple: Option<String>,
    /// Features such as `+wavefrontsize64,+cumode`. As in llc, they override the function's own.
    pub mattr: Option<String>,
}

/// Where the choice of processor came from, strongest first. It prints as a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProcessorSource {
    /// The function's `"target-cpu"`.
    #[strum(serialize = "\"target-cpu\"")]
    Attribute,
    /// [`TargetOptions::mcpu`].
    #[strum(serialize = "--mcpu")]
    CommandLine,
    /// A triple such as `amdgpu9.42-amd-amdhsa`.
    #[strum(serialize = "the triple")]
    Triple,
    /// [`TargetOptions::run_line_mcpu`].
    #[strum(serialize = "the RUN line")]
    RunLine,
    /// Nothing named one.
    #[strum(serialize = "the default")]
    Default,
    /// The target that assembly or a code object states.
    #[strum(serialize = "the machine code")]
    MachineCode,
    /// The `.json` that Triton keeps beside a kernel.
    #[strum(serialize = "Triton's metadata")]
    Triton,
}

/// The runtime that launches kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Os {
    /// `amdhsa`, also taken when there is no triple.
    Hsa,
    /// `amdpal`.
    Pal,
    /// `mesa3d`.
    Mesa,
    /// A triple with none of those, such as `amdgcn--`.
    Unknown,
}

/// The version of the code object, which fixes the hidden arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CodeObject {
    /// Version 4, and the earlier ones, which have the same hidden arguments.
    V4,
    /// Version 5.
    V5,
    /// Version 6, the default.
    V6,
}

/// Why a function has no target that is modelled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// The triple is for R600 or for no AMD GPU at all.
    #[error("the triple `{0}` is not supported: its architecture must be amdgcn or amdgpu")]
    Architecture(String),
    /// The processor is not known.
    #[error("{error} (named by {origin})")]
    Processor {
        /// The name and a suggestion.
        error: UnknownProcessor,
        /// Where the name came from.
        origin: ProcessorSource,
    },
    /// The processor has no waves of the size asked for.
    #[error("{processor} has no wave{wave_size} mode")]
    WaveSize {
        /// Its name.
        processor: &'static str,
        /// The size asked for.
        wave_size: u32,
    },
    /// The module flag holds a version that is not modelled.
    #[error("code object version {0} is not supported: the newest known is 600")]
    CodeObject(u64),
}

/// A processor in one mode, under one ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The processor.
    pub processor: &'static Processor,
    /// What named the processor.
    pub source: ProcessorSource,
    /// The processor's features, as `"target-features"` and `-mattr` change them.
    pub features: Features,
    /// The lanes of a wave: 32 or 64.
    pub wave_size: u32,
    /// Whether a work-group stays on one compute unit; always so where there are no WGPs.
    pub cu_mode: bool,
    /// The runtime.
    pub os: Os,
    /// The code object version.
    pub code_object: CodeObject,
}

impl Target {
    /// `processor` in its default mode, under HSA, as if named on the command line.
    pub fn new(processor: &'static Processor) -> Self {
        Self {
            processor,
            source: ProcessorSource::CommandLine,
            features: processor.features,
            wave_size: processor.default_wave_size(),
            cu_mode: !processor.features.contains(Features::WGP),
            os: Os::Hsa,
            code_object: CodeObject::V6,
        }
    }

    /// The target of `function`. The processor is the first that a [`ProcessorSource`] names,
    /// else gfx942; `generic` names none.
    pub fn of(
        module: &Module,
        function: FuncId,
        options: &TargetOptions,
    ) -> Result<Self, TargetError> {
        let attributes = &module.functions[function].attributes;
        let triples = [&module.triple, &options.triple];
        let triple = triples.into_iter().flatten().find(|triple| !triple.is_empty());
        let (os, triple_processor) =
            triple.map_or(Ok((Os::Hsa, None)), |text| read_triple(text))?;
        let (source, name) = [
            (ProcessorSource::Attribute, attributes.string("target-cpu")),
            (ProcessorSource::CommandLine, options.mcpu.as_deref()),
            (ProcessorSource::Triple, triple_processor.as_deref()),
            (ProcessorSource::RunLine, options.run_line_mcpu.as_deref()),
        ]
        .into_iter()
        .filter_map(|(source, name)| Some((source, name?)))
        .find(|(_, name)| !matches!(*name, "" | "generic" | "generic-hsa"))
        .unwrap_or((ProcessorSource::Default, DEFAULT_PROCESSOR));
        let processor = Processor::named(name)
            .map_err(|error| TargetError::Processor { error, origin: source })?;

        let features = [attributes.string("target-features"), options.mattr.as_deref()];
        let features = features.map(Option::unwrap_or_default).join(",");
        let target = Self { source, os, code_object: code_object(module)?, ..Self::new(processor) };
        target.with_features(&features)
    }

    /// This target with a list of features such as `+wavefrontsize64,+cumode` applied in order.
    /// Those that change nothing modelled here are skipped.
    pub fn with_features(mut self, list: &str) -> Result<Self, TargetError> {
        let can = |feature| self.processor.features.contains(feature);
        for item in list.to_ascii_lowercase().split(',').map(str::trim) {
            let on = !item.starts_with('-');
            match item.trim_start_matches(['+', '-']) {
                "wavefrontsize32" if on => self.wave_size = 32,
                "wavefrontsize64" if on => self.wave_size = 64,
                "cumode" => self.cu_mode = on || !can(Features::WGP),
                name => self.features.set(Features::from_llvm_name(name).unwrap_or_default(), on),
            }
        }
        if can(if self.wave_size == 32 { Features::WAVE32 } else { Features::WAVE64 }) {
            Ok(self)
        } else {
            Err(TargetError::WaveSize { processor: self.processor.name, wave_size: self.wave_size })
        }
    }

    /// Whether the target has all of `features`.
    pub fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }
}

/// The runtime of a triple, and the processor that its architecture names.
fn read_triple(triple: &str) -> Result<(Os, Option<String>), TargetError> {
    let lower = triple.trim().to_ascii_lowercase();
    let mut parts = lower.split('-');
    let architecture = parts.next().unwrap_or_default();
    let processor = match architecture.strip_prefix("amdgpu") {
        Some(version) => processor_of_version(version),
        None if architecture == "amdgcn" => None,
        None => return Err(TargetError::Architecture(triple.to_owned())),
    };
    let os = parts.find_map(|part| match part {
        "amdhsa" => Some(Os::Hsa),
        "amdpal" => Some(Os::Pal),
        "mesa3d" => Some(Os::Mesa),
        _ => None,
    });
    Ok((os.unwrap_or(Os::Unknown), processor))
}

/// A triple such as `amdgpu9.42-amd-amdhsa` as LLVM 22 and older have it: with `amdgcn`, and the
/// processor apart.
#[doc(hidden)]
pub fn classic_triple(triple: &str) -> Option<(String, Option<String>)> {
    let rest = triple.strip_prefix("amdgpu")?;
    let (version, rest) = rest.split_at(rest.find('-').unwrap_or(rest.len()));
    Some((format!("amdgcn{rest}"), processor_of_version(version)))
}

/// `9.42` is gfx942. A shorter version is a family: its generic processor, else its first.
fn processor_of_version(version: &str) -> Option<String> {
    Some(match version.split_once('.').unwrap_or((version, "")) {
        ("", "") => return None,
        ("6", "") => "gfx600".to_owned(),
        ("7", "") => "gfx700".to_owned(),
        ("8", "") => "gfx801".to_owned(),
        ("12", "5") => "gfx1250".to_owned(),
        (major, "") => format!("gfx{major}-generic"),
        (major, minor) if minor.len() == 1 => format!("gfx{major}-{minor}-generic"),
        (major, minor) => format!("gfx{major}{minor}"),
    })
}

fn code_object(module: &Module) -> Result<CodeObject, TargetError> {
    // The flag had the second name up to LLVM 18.
    let names = ["amdhsa_code_object_version", "amdgpu_code_object_version"];
    match names.into_iter().find_map(|name| module.flag(name)) {
        Some(..500) => Ok(CodeObject::V4),
        Some(500..600) => Ok(CodeObject::V5),
        Some(600..700) | None => Ok(CodeObject::V6),
        Some(version) => Err(TargetError::CodeObject(version)),
    }
}
