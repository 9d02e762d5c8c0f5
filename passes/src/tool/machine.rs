//! All of `llc`: its machine code, and the switches by which a fault is traced to a pass.

use rustc_hash::FxHashMap;

use super::Llc;
use super::llvm::{Tool, option_name};
use crate::{Error, Input, Remark, Step};

/// How llc warns that GlobalISel gave a function up. Its name follows.
const FALLBACK: &str = "Instruction selection used fallback path for ";

/// A module on which the passes for loops run too.
const WITH_A_LOOP: &str = "define void @f(i1 %again) {
  br label %loop
loop:
  br i1 %again, label %loop, label %exit
exit:
  ret void
}";

/// What `llc` emitted.
#[derive(Debug)]
pub struct MachineCode {
    /// The assembly.
    pub text: String,
    /// The functions that GlobalISel left to the other selector.
    pub fallbacks: Vec<String>,
    /// Its other warnings.
    pub remarks: Vec<Remark>,
}

/// The runs of passes that `-opt-bisect-limit` counts, from 1.
#[derive(Debug)]
pub struct OptionalPasses {
    /// The flag of each, or its title if llc tells no flag.
    pub names: Vec<String>,
    /// How many of them come ahead of instruction selection.
    pub on_ir: usize,
}

#[doc(hidden)]
impl Llc {
    /// The value of the last flag that sets `option`; empty if it has none.
    fn value_of(&self, option: &str) -> Option<&str> {
        let flag = self.0.flags.iter().rfind(|flag| option_name(flag) == option)?;
        Some(flag.split_once('=').map_or("", |(_, value)| value))
    }

    /// Whether it selects instructions with GlobalISel.
    pub fn uses_global_isel(&self) -> bool {
        self.value_of("global-isel").is_some_and(|value| !matches!(value, "0" | "false"))
    }

    /// Whether it is told not to optimise.
    pub fn is_unoptimised(&self) -> bool {
        self.0.flags.iter().any(|flag| matches!(flag.trim_start_matches('-'), "O0" | "O=0"))
    }

    /// Whether it is told to fuse products and sums that have no flag.
    pub fn fuses_floats(&self) -> bool {
        self.value_of("fp-contract") == Some("fast")
    }

    /// Whether a flag such as `-denormal-fp-math` gives functions attributes as they are read.
    pub fn sets_float_attributes(&self) -> bool {
        self.0.flags.iter().any(|flag| option_name(flag).contains("fp-math"))
    }

    /// This `llc`, with `flags` in place of those that set the same options.
    pub fn overriding(&self, flags: &[&str]) -> Self {
        let mut tool = self.0.clone();
        tool.flags = self
            .0
            .flags
            .iter()
            .filter(|own| flags.iter().all(|flag| option_of(flag) != option_of(own)))
            .cloned()
            .collect();
        Self(tool).with_flags(flags.iter().copied())
    }

    /// This `llc`, with those of `flags` that set other options than its own.
    pub fn with_defaults(self, flags: &[String]) -> Self {
        let own = self.0.flags.clone();
        let bare = Self(Tool { flags: flags.to_vec(), ..self.0 });
        bare.overriding(&Vec::from_iter(own.iter().map(String::as_str)))
    }

    /// Whether one of its flags sets the option that `flag` sets. All levels are one option.
    pub fn sets(&self, flag: &str) -> bool {
        self.0.flags.iter().any(|own| option_of(own) == option_of(flag))
    }

    pub(crate) fn stop_before_selection(&self) -> String {
        format!(
            "-stop-before={}",
            if self.uses_global_isel() { "irtranslator" } else { "amdgpu-isel" }
        )
    }

    /// The assembly of `input`, and what llc said about it.
    pub fn machine_code(&self, input: Input<'_>) -> Result<MachineCode, Error> {
        let finished = self.start(&[], input, input.bytes())?;
        // llc goes on with the oldest processor, and may crash for it.
        if let Some(line) =
            finished.message()?.lines().find(|line| line.contains("is not a recognized processor"))
        {
            return Err(self.0.too_old("this processor", line));
        }
        let (text, mut remarks) = self.0.output("llc", &finished)?;
        let fallen =
            |remark: &Remark| Some(remark.message.split_once(FALLBACK)?.1.trim().to_owned());
        let fallbacks = remarks.iter().filter_map(fallen).collect();
        remarks.retain(|remark| fallen(remark).is_none());
        Ok(MachineCode { text, fallbacks, remarks })
    }

    /// The flags of its IR passes in their order, for the target of `input`.
    pub fn ir_passes(&self, input: Input<'_>) -> Result<Vec<String>, Error> {
        let triple =
            input.module.triple.as_ref().map(|triple| format!("target triple = {triple:?}\n"));
        let text = triple.unwrap_or_default() + WITH_A_LOOP;
        let log = self
            .start(&["-print-after-all", &self.stop_before_selection()], input, text.as_bytes())?
            .whole_message()?;
        let mut flags: Vec<_> =
            log.lines().filter_map(title_and_flag).map(|(_, flag)| flag.to_owned()).collect();
        // A pass on regions has a banner for each.
        flags.dedup();
        Ok(flags)
    }

    /// The module after the last of `passes`, which are the first of [`ir_passes`](Self::ir_passes).
    /// It cannot stop at every pass.
    pub fn after_ir_passes(&self, passes: &[String], input: Input<'_>) -> Result<Step, Error> {
        let Some((last, earlier)) = passes.split_last() else { return self.as_read(input) };
        let instance = earlier.iter().filter(|pass| *pass == last).count();
        self.stopped(last, &format!("-stop-after={last},{instance}"), input)
    }

    /// The passes that it can skip on `input`.
    pub fn optional_passes(&self, input: Input<'_>) -> Result<OptionalPasses, Error> {
        let log = |extra: &[&str]| -> Result<String, Error> {
            let args = [&["-opt-bisect-limit=-1"], extra].concat();
            self.start(&args, input, input.bytes())?.whole_message()
        };
        let on_ir = bisected(&log(&[&self.stop_before_selection()])?).count();
        // Before LLVM 22 the log has titles, which the banners of dumps pair with flags.
        let whole = log(if self.0.is_older_than(22) { &["-print-after-all"] } else { &[] })?;
        let flags: FxHashMap<_, _> = whole.lines().filter_map(title_and_flag).collect();
        let names =
            bisected(&whole).map(|name| flags.get(name).copied().unwrap_or(name).to_owned());
        Ok(OptionalPasses { names: names.collect(), on_ir })
    }
}

/// The option that `flag` sets.
fn option_of(flag: &str) -> &str {
    match option_name(flag) {
        "O0" | "O1" | "O2" | "O3" => "O",
        other => other,
    }
}

/// The pass of each line such as `BISECT: running pass (3) early-cse on function (k)`.
fn bisected(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter_map(|line| {
        let (_, rest) = line.strip_prefix("BISECT: running pass (")?.split_once(") ")?;
        let ends = [" on function (", " on module (", " on loop", " on SCC (", " on region"];
        Some(&rest[..ends.iter().filter_map(|end| rest.find(end)).min().unwrap_or(rest.len())])
    })
}

/// Both names in a line such as `# *** IR Dump After SI Fold Operands (si-fold-operands) ***:`.
fn title_and_flag(line: &str) -> Option<(&str, &str)> {
    let (_, rest) = line.split_once("*** IR Dump After ")?;
    rest.split_once(") ***")?.0.rsplit_once(" (")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_are_read_by_title_or_flag() {
        let log = "BISECT: running pass (1) early-cse on function (k on loop)\n\
            BISECT: running pass (2) SI Fold Operands on function (k)\n\
            # *** IR Dump After SI Fold Operands (si-fold-operands) ***:";
        assert!(bisected(log).eq(["early-cse", "SI Fold Operands"]));
        assert!(
            log.lines().filter_map(title_and_flag).eq([("SI Fold Operands", "si-fold-operands")])
        );
    }
}
