//! The files that Triton leaves in its cache.
//!
//! Each kernel has a folder, in which `NAME.llir` is its IR, `NAME.amdgcn` its assembly and
//! `NAME.hsaco` its code object. `NAME.json` has what neither says: how it is launched.

use std::path::{Path, PathBuf};

use amdsim_campaign::Error;
use amdsim_gcn::{Processor, ProcessorSource, Target, TargetOptions};
use amdsim_ir::{Function, Position};
use amdsim_sim::PartialLaunch;
use serde::Deserialize;

use crate::input::Input;

const IR: &str = "llir";
/// The forms of machine code, with the one that needs no disassembler first.
const MACHINE_CODE: [&str; 2] = ["amdgcn", "hsaco"];
/// The most work-items of a group.
const LARGEST_GROUP: u32 = 1024;
/// The most pointers that Triton adds behind a kernel's own arguments.
const SCRATCH_POINTERS: usize = 2;

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|each| own.eq_ignore_ascii_case(each)))
}

/// The path of `input`, if it is Triton's IR.
pub fn ir_path(input: &Input) -> Option<&Path> {
    match input {
        Input::File(path) if has_extension(path, &[IR]) => Some(path),
        _ => None,
    }
}

/// The IR of the kernel for which a walk through a folder takes `path`. A kernel that has only its
/// code object is named too, so that it is not passed over in silence.
pub fn kernel_at(path: &Path) -> Option<PathBuf> {
    if has_extension(path, &[IR]) {
        return Some(path.to_owned());
    }
    let ir = path.with_extension(IR);
    let is_bare =
        has_extension(path, &["hsaco"]) && path.with_extension("json").is_file() && !ir.exists();
    is_bare.then_some(ir)
}

/// The machine code that Triton has made of the IR at `path`.
pub fn machine_code_beside(path: &Path) -> Option<Input> {
    MACHINE_CODE.iter().map(|end| path.with_extension(end)).find(|it| it.is_file()).map(Input::File)
}

/// What to tell the user, if the `args` of `launch` may stop ahead of the pointers that Triton adds.
pub fn missing_scratch_pointers(kernel: &Function, launch: &PartialLaunch) -> Option<String> {
    let given = launch.args.len();
    let wanted = kernel.params.len();
    (given > 0 && given < wanted && wanted - given <= SCRATCH_POINTERS).then(|| {
        format!(
            "`args` has {given} of {wanted} entries; Triton adds scratch pointers behind the kernel's \
             own arguments, so end it with \"null\" for each"
        )
    })
}

/// The other files of the kernel whose IR is at `path`.
pub fn files_beside(path: &Path) -> impl Iterator<Item = PathBuf> {
    MACHINE_CODE.iter().chain(&["json"]).map(|end| path.with_extension(end))
}

/// The fields of a kernel's `.json` that are used.
#[derive(Deserialize)]
struct Fields {
    target: TargetFields,
    num_warps: u32,
    shared: u32,
    #[serde(default = "fuses_by_default")]
    enable_fp_fusion: bool,
}

#[derive(Deserialize)]
struct TargetFields {
    backend: String,
    /// A name for AMD's processors, and a number for NVIDIA's.
    arch: serde_json::Value,
    warp_size: u32,
}

fn fuses_by_default() -> bool {
    true
}

/// How Triton has compiled a kernel, and launches it.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub processor: &'static Processor,
    wave_size: u32,
    group_size: u32,
    dynamic_lds: u32,
    pub fuses_floats: bool,
}

impl Metadata {
    /// That of the kernel whose IR or machine code is `input`, if a `.json` lies beside it. A kernel
    /// for another maker's GPU is [`Error::NoFunction`], so that a batch skips it by name.
    pub fn beside(input: &Input) -> Result<Option<Self>, Error> {
        let Input::File(path) = input else { return Ok(None) };
        let json = path.with_extension("json");
        // Other tools make code objects too, and may keep any JSON beside them.
        let is_tritons = has_extension(path, &[IR, "amdgcn"])
            || has_extension(path, &["hsaco"]) && path.with_extension(IR).exists();
        if !is_tritons || !json.is_file() {
            return Ok(None);
        }
        let json = Input::File(json);
        let fields = Fields::read(&json)?;
        if fields.target.backend != "hip" {
            let TargetFields { backend, arch, .. } = fields.target;
            let message = format!("it is for {} {arch}, and no AMD GPU", backend.escape_debug());
            return Err(Error::NoFunction { file: input.name(), message });
        }
        let metadata = fields.checked();
        metadata.map(Some).map_err(|message| Error::input(&json.name(), "", None, &message))
    }

    /// Fills in what `target` leaves open.
    pub fn fill_target(&self, target: &mut TargetOptions) {
        let own = self.processor.name;
        let is_own = target.mcpu.get_or_insert_with(|| own.to_owned()) == own;
        if is_own && self.wave_size != self.processor.default_wave_size() {
            let others = target.mattr.iter().map(|features| format!(",{features}"));
            target.mattr =
                Some(format!("+wavefrontsize{}{}", self.wave_size, others.collect::<String>()));
        }
    }

    /// Fills in what `launch` leaves open.
    pub fn fill_launch(&self, launch: &mut PartialLaunch) {
        launch.workgroup.get_or_insert([self.group_size, 1, 1]);
        launch.dynamic_lds.get_or_insert(self.dynamic_lds);
    }

    /// Says where the processor of `target` came from, if [`fill_target`](Self::fill_target) named
    /// it and not the command line.
    pub fn take_credit(target: &mut Target) {
        if target.source == ProcessorSource::CommandLine {
            target.source = ProcessorSource::Triton;
        }
    }
}

impl Fields {
    fn read(json: &Input) -> Result<Self, Error> {
        let text = json.text()?;
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let position = Position { line: error.line() as u32, column: error.column() as u32 };
            let place = format!(" at line {} column {}", error.line(), error.column());
            let why = error.to_string();
            let message =
                format!("this is not Triton's metadata: {}", why.trim_end_matches(&place));
            // Triton writes all on one line, which is too long to show.
            Error::input(&json.name(), "", Some(position), &message)
        })
    }

    fn checked(self) -> Result<Metadata, String> {
        let TargetFields { arch, warp_size, .. } = self.target;
        let name = arch.as_str().ok_or_else(|| format!("`arch` is {arch}, which is no name"))?;
        // Features may follow, as in `gfx942:xnack-`.
        let name = name.split(':').next().unwrap_or(name);
        let processor = Processor::named(name).map_err(|error| error.to_string())?;
        if !matches!(warp_size, 32 | 64) {
            return Err(format!("`warp_size` is {warp_size}, and must be 32 or 64"));
        }
        let most_waves = LARGEST_GROUP / warp_size;
        if !(1..=most_waves).contains(&self.num_warps) {
            return Err(format!(
                "`num_warps` is {}, and must be 1 to {most_waves}",
                self.num_warps
            ));
        }
        Ok(Metadata {
            processor,
            wave_size: warp_size,
            group_size: self.num_warps * warp_size,
            dynamic_lds: self.shared,
            fuses_floats: self.enable_fp_fusion,
        })
    }
}
