//! The tool behind a transformation, and the same transformation with another tool, flags or time limit.

use std::path::Path;
use std::time::Duration;

use super::{Kind, Transform, passes_flag};
use crate::Input;
use crate::tool::{Tool, installed};

#[doc(hidden)]
impl Transform {
    fn tool(&self) -> Option<&Tool> {
        match &self.kind {
            Kind::BuiltIn { .. } | Kind::Program(_) | Kind::Log(_) => None,
            Kind::OptPasses(list) => Some(&list.opt().0),
            Kind::OptPipeline(opt) => Some(&opt.0),
            Kind::Codegen { llc, .. } => Some(&llc.0),
        }
    }

    fn with_kind(&self, change: impl FnOnce(&mut Kind)) -> Self {
        let mut kind = self.kind.clone();
        change(&mut kind);
        Self { name: self.name.clone(), kind }
    }

    fn with_tool(&self, tool: Tool) -> Self {
        self.with_kind(|kind| match kind {
            Kind::BuiltIn { .. } | Kind::Program(_) | Kind::Log(_) => {}
            Kind::OptPasses(list) => list.set_tool(tool),
            Kind::OptPipeline(opt) => opt.0 = tool,
            Kind::Codegen { llc, .. } => llc.0 = tool,
        })
    }

    /// Its `opt` or `llc`, and what that says of its version and build.
    pub fn llvm_tool(&self) -> Option<(&Path, &str)> {
        self.tool().map(|tool| (tool.program.as_path(), tool.banner.as_str()))
    }

    /// The major version of that tool, if it states it.
    pub fn llvm_version(&self) -> Option<u32> {
        self.tool()?.version
    }

    /// How long one run may take. Built-in passes have no limit.
    pub fn timeout(&self) -> Option<Duration> {
        match &self.kind {
            Kind::Program(program) => Some(program.timeout),
            _ => self.tool().map(|tool| tool.timeout),
        }
    }

    /// The same, with another limit on one run.
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        match self.tool() {
            Some(tool) => self.with_tool(Tool { timeout, ..tool.clone() }),
            None => self.with_kind(|kind| {
                if let Kind::Program(program) = kind {
                    program.timeout = timeout;
                }
            }),
        }
    }

    /// The same, with `flags` behind those of its `opt` or `llc`.
    pub fn with_flags(&self, flags: &[String]) -> Self {
        let Some(tool) = self.tool() else { return self.with_kind(|_| {}) };
        self.with_tool(Tool { flags: [&tool.flags, flags].concat(), ..tool.clone() })
    }

    /// The same in each other version of its tool that the `PATH` has as `opt-N` or `llc-N`, oldest first.
    pub fn in_other_versions(&self) -> Vec<Self> {
        let Some(own) = self.tool() else { return Vec::new() };
        let name = if matches!(self.kind, Kind::Codegen { .. }) { "llc" } else { "opt" };
        let numbered = installed(name).into_iter().filter(|program| program != Path::new(name));
        let tools = numbered.rev().filter_map(|program| Tool::find(program).ok());
        tools
            .filter(|tool| own.version.is_some() && tool.version != own.version)
            .map(|tool| {
                self.with_tool(Tool { flags: own.flags.clone(), timeout: own.timeout, ..tool })
            })
            .collect()
    }

    /// The flags with which its `opt` or `llc` prints the output for `input`: assembly if
    /// `to_machine_code`, and else the last IR. A list of passes must have run once.
    pub fn plain_flags(&self, input: Input<'_>, to_machine_code: bool) -> Option<Vec<String>> {
        let mut flags = match &self.kind {
            Kind::BuiltIn { .. } | Kind::Program(_) | Kind::Log(_) => return None,
            Kind::OptPasses(list) => list.opt().arguments(&list.flags(), input),
            Kind::OptPipeline(opt) => opt.arguments(&[passes_flag(&self.name)], input),
            Kind::Codegen { llc, goes_on } => {
                let stop = (!goes_on || !to_machine_code).then(|| llc.stop_before_selection());
                llc.arguments(input).into_iter().chain(stop).collect()
            }
        };
        flags.extend(self.tool()?.flags.iter().cloned());
        Some(flags)
    }
}
