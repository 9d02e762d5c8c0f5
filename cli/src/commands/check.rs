//! `amdsim check`.

use amdsim_reports::{json, text};
use anyhow::Result;

use crate::exit::Exit;
use crate::output::{self, Format};
use crate::plan::{Output, ReviewArgs, Subject};

const AFTER_HELP: &str = "\
Examples:
  amdsim check pass=promote-alloca kernel.ll                a built-in pass
  amdsim check pass=promote-alloca kernel.ll --opt opt-22   the same in LLVM
  amdsim check before.ll after.ll                           two files from anywhere
  amdsim check passes.log                                   each step of -print-after-all
  amdsim check pipeline=O3 kernel.ll --opt opt-22           names the first bad pass
  amdsim check pipeline=codegen kernel.ll --llc llc-22      the same for llc's IR passes
  amdsim check pipeline=llc kernel.ll --llc llc-22          all of llc, down to its machine code
  amdsim check before.ll after.s                            IR against machine code
  amdsim check kernel.hip --clang clang-22 --launch l.toml  is it the kernel or the compiler?
  amdsim check ~/.triton/cache                              each Triton kernel against its assembly
  amdsim check tests/ --opt opt-22                          LLVM tests, by their RUN lines
  amdsim check tests/ --llc new/llc --baseline-llc old/llc  only what a patch has broken

`equivalent` means no difference on the launches tried. It is a proof only if it says so.
Exit codes: 0 equivalent or unchanged, 1 miscompile, 2 error, 3 inconclusive, 4 compiler-failed";

/// Run kernels before and after a pass, and say whether it broke them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Show every function, remark and line of a diff
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    review: ReviewArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let output = Output { lists_passes: self.format == Format::Json, ..Output::default() };
        let batch = self.subject.plan(self.review, output)?.run()?;
        output::print(&match self.format {
            Format::Text => text::check(&batch, output::terminal(self.verbose)),
            Format::Json => json::check(&batch),
        })?;
        Ok(Exit::of(&batch))
    }
}
