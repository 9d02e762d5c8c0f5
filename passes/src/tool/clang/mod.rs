//! A real `clang`, which compiles the device side of a HIP or OpenCL file.
//!
//! Each output is made from the source by a run of its own, so it is just what the user's build gets.

mod headers;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use self::headers::Headers;
use super::Llc;
use super::llvm::without_backtrace;
use super::process::{self, Finished};
use crate::{Error, Step};

/// The flags with which a user asks for the device libraries. Without them, amdsim's models stand in.
const LIBRARY_FLAGS: [&str; 4] =
    ["--rocm-device-lib-path", "--hip-device-lib", "--rocm-path", "--offloadlib"];

/// With `.` as its directory, debug info names each file as the user did.
const COMMON_FLAGS: [&str; 5] = [
    "-O3",
    "-gline-tables-only",
    "-fdebug-compilation-dir=.",
    "-fno-discard-value-names",
    "-fno-crash-diagnostics",
];

/// The language of a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// HIP.
    Hip,
    /// OpenCL C.
    OpenCl,
}

impl Language {
    /// The language that the extension of `path` stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "hip" | "cu" | "cpp" | "cc" | "cxx" => Some(Self::Hip),
            "cl" => Some(Self::OpenCl),
            _ => None,
        }
    }
}

/// What a run of clang writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// The IR that the optimiser leaves.
    Ir,
    /// The assembly.
    Assembly,
}

/// A `clang` with the user's flags.
#[derive(Clone, Debug)]
pub struct Clang {
    program: PathBuf,
    version: Option<u32>,
    flags: Vec<String>,
    timeout: Duration,
    /// Made for the first HIP file.
    headers: Arc<OnceLock<Headers>>,
}

/// What clang's front end makes of a file.
#[derive(Debug)]
pub struct FrontEnd {
    /// The IR, before any pass. It has line tables, and for HIP full debug info.
    pub text: String,
    /// clang's warnings, as it printed them.
    pub warnings: String,
    /// The way to compile the file further.
    pub compilation: Compilation,
}

/// One file with all the flags that compile it.
#[derive(Debug)]
pub struct Compilation {
    clang: Clang,
    args: Vec<OsString>,
}

impl fmt::Display for Clang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.program.display())?;
        self.version.iter().try_for_each(|major| write!(f, " (LLVM {major})"))
    }
}

impl Clang {
    /// The program of this name or path. It is an error if it cannot be started, or is no clang.
    pub fn find(program: &Path, flags: &[String], timeout: Duration) -> Result<Self, Error> {
        let banner = process::run(program, ["--version"], &[], timeout)?.output()?;
        let Some((_, rest)) = banner.split_once("clang version ") else {
            let message = "its --version does not say that it is a clang".to_owned();
            return Err(Error::Rejected { program: program.to_owned(), message });
        };
        let version = rest.split('.').next().and_then(|major| major.parse().ok());
        let flags = flags.to_vec();
        Ok(Self { program: program.to_owned(), version, flags, timeout, headers: Arc::default() })
    }

    /// Whether the user's flags name the processor.
    pub fn names_processor(&self) -> bool {
        self.has_flag(&["--offload-arch", "--cuda-gpu-arch", "-mcpu="])
    }

    fn has_flag(&self, starts: &[&str]) -> bool {
        self.flags.iter().any(|flag| starts.iter().any(|start| flag.starts_with(start)))
    }

    /// Runs the front end on `path`, for `processor` unless the user's flags name one.
    pub fn front_end(
        &self,
        path: &Path,
        language: Language,
        processor: &str,
    ) -> Result<FrontEnd, Error> {
        let mut unoptimised = vec!["-Xclang", "-disable-llvm-passes"];
        if language == Language::Hip {
            // Nothing else tells what a pointer points at. OpenCL has metadata for that.
            unoptimised.push("-g");
        }
        let mut first_complaint = None;
        for headers in self.header_choices(language, processor)? {
            let mut args = self.target_args(language, processor);
            args.extend(headers);
            args.extend(self.flags.iter().map(OsString::from));
            // clang would take a name that starts with `-` or `@` for an option.
            let is_like_option = path.to_string_lossy().starts_with(['-', '@']);
            args.push(if is_like_option { Path::new(".").join(path).into() } else { path.into() });

            let compilation = Compilation { clang: self.clone(), args };
            let finished = compilation.start(Emit::Ir, &unoptimised)?;
            if finished.succeeded() {
                let warnings = finished.message()?;
                return Ok(FrontEnd { text: finished.output()?, warnings, compilation });
            }
            first_complaint.get_or_insert(compilation.error(&finished)?);
            if !finished.refused() {
                break;
            }
        }
        Err(self.with_note_on_headers(first_complaint.expect("there is a choice of headers")))
    }

    /// The flags that come ahead of the user's, which override them.
    fn target_args(&self, language: Language, processor: &str) -> Vec<OsString> {
        let (own, processor_flag) = match language {
            Language::Hip => (["-xhip", "--cuda-device-only"], "--offload-arch"),
            Language::OpenCl => (["-xcl", "--target=amdgcn-amd-amdhsa"], "-mcpu"),
        };
        let mut args: Vec<_> = own.into_iter().chain(COMMON_FLAGS).map(OsString::from).collect();
        if !self.names_processor() {
            args.push(format!("{processor_flag}={processor}").into());
        }
        if !self.has_flag(&LIBRARY_FLAGS) {
            args.push("-nogpulib".into());
        }
        args
    }

    fn run(&self, args: impl IntoIterator<Item = OsString>) -> Result<Finished, Error> {
        process::run(&self.program, args, &[], self.timeout)
    }
}

impl Compilation {
    /// What results call it: `clang -O3`.
    pub fn name(&self) -> String {
        format!("clang {}", self.level())
    }

    /// The flag that sets the level of optimisation.
    pub fn level(&self) -> &str {
        self.clang.flags.iter().rfind(|flag| flag.starts_with("-O")).map_or("-O3", String::as_str)
    }

    /// The output. With a `limit`, only that many of the [optional passes](Self::optional_passes) run.
    pub fn emit(&self, emit: Emit, limit: Option<usize>) -> Result<String, Error> {
        let finished = match limit {
            Some(limit) => {
                self.start(emit, &["-w", "-mllvm", &format!("-opt-bisect-limit={limit}")])?
            }
            None => self.start(emit, &["-w"])?,
        };
        if finished.succeeded() { Ok(finished.output()?) } else { Err(self.error(&finished)?) }
    }

    /// The IR that it [emits](Self::emit), parsed and verified.
    pub fn optimised(&self, limit: Option<usize>) -> Result<Step, Error> {
        Step::read(&self.name(), self.emit(Emit::Ir, limit)?)
    }

    /// The runs of passes on the way to an output that clang can skip, in order.
    pub fn optional_passes(&self, emit: Emit) -> Result<Vec<String>, Error> {
        let log = self.start(emit, &["-w", "-mllvm", "-opt-bisect-limit=-1"])?.whole_message()?;
        Ok(log.lines().filter_map(bisected_pass).map(str::to_owned).collect())
    }

    /// The llc that was installed with this clang, if there is one.
    pub fn own_llc(&self) -> Option<Llc> {
        let path = self.clang.run(["-print-prog-name=llc".into()]).ok()?.output().ok()?;
        let llc =
            Llc::find(path.trim_end()).ok().filter(|llc| llc.version() == self.clang.version)?;
        Some(llc.with_timeout(self.clang.timeout))
    }

    fn start(&self, emit: Emit, extra: &[&str]) -> Result<Finished, Error> {
        let form: &[&str] = if emit == Emit::Ir { &["-S", "-emit-llvm"] } else { &["-S"] };
        let rest = form.iter().chain(extra).chain(&["-o", "-"]).map(OsString::from);
        self.clang.run(self.args.iter().cloned().chain(rest))
    }

    /// An error that clang reports is the user's to mend. A crash or a hang is clang's.
    fn error(&self, finished: &Finished) -> Result<Error, Error> {
        let message = finished.message()?;
        let has_crashed = ["Stack dump:", "error in backend"].iter().any(|it| message.contains(it));
        Ok(if finished.refused() && !has_crashed {
            Error::Rejected { program: self.clang.program.clone(), message }
        } else {
            Error::from(finished.failure(&self.name(), &without_backtrace(&message)))
                .in_running_pass()
        })
    }
}

/// The pass of a line such as `BISECT: running pass (3) instcombine on k`.
fn bisected_pass(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix("BISECT: running pass (")?.split_once(") ")?;
    Some(rest.split_once(" on ").map_or(rest, |(pass, _)| pass))
}
