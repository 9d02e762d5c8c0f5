//! Instructions and functions as lines that a user can look up.

use amdsim_ir::{FuncId, MdKind, Module, Op, Printer};
use amdsim_sim::{Launch, LaunchError, Options, Outcome, Site};

use super::source_map::{SourceMap, frame};
use crate::Location;
use crate::ir_function::IrFunction;
use crate::side::Candidate;

impl Candidate for IrFunction<'_> {
    fn run(&self, launch: &Launch, options: &Options) -> Result<Outcome, LaunchError> {
        self.program.run(launch, options)
    }

    /// The synthetic kernel has no lines, so the function stands for it.
    fn locate(&self, site: Site) -> Location {
        if self.is_wrapped() && site.function == self.program.kernel() {
            return self.locate_head();
        }
        let module = self.module();
        let inst = self.inst(site);
        let function = &module.functions[site.function];
        Location {
            function: function.name().to_owned(),
            text: Printer::new(module).function(function).inst(site.inst),
            position: inst.position,
            source: SourceMap::new(module, self.reach).line(site),
            item: None,
            registers: Vec::new(),
        }
    }

    fn locate_head(&self) -> Location {
        head(self.module(), self.function)
    }

    fn ir(&self) -> Option<&IrFunction<'_>> {
        Some(self)
    }
}

impl IrFunction<'_> {
    /// The line of the function's only `ret`, or else its head.
    pub(crate) fn locate_return(&self) -> Location {
        let function = &self.module().functions[self.function];
        let mut returns =
            function.all_insts().filter(|&inst| matches!(function[inst].op, Op::Ret(_)));
        match (returns.next(), returns.next()) {
            (Some(inst), None) => self.locate(Site { function: self.function, inst }),
            _ => self.locate_head(),
        }
    }
}

fn head(module: &Module, id: FuncId) -> Location {
    let function = &module.functions[id];
    let text = Printer::new(module).function(function).to_string();
    Location {
        function: function.name().to_owned(),
        text: text.lines().find(|line| line.starts_with("define")).unwrap_or_default().to_owned(),
        position: function.position,
        source: function.metadata.get(&MdKind::Dbg).and_then(|node| frame(module, node)),
        item: None,
        registers: Vec::new(),
    }
}
