//! Which structure each variable joins, and how each callee finds it.

use std::collections::{BTreeMap, BTreeSet};

use amdsim_gcn::{LdsLayout, LdsVariable, ModuleCache};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, GlobalId, Module};
use rustc_hash::FxHashSet;

use crate::builtin::context::kernels;
use crate::builtin::support::calls::{is_only_launched, possible_callees};
use crate::builtin::support::globals::{self, Mentions};

pub(super) struct Plan {
    /// The kernels that have something to lower, by name.
    pub(super) kernels: Vec<Kernel>,
    /// The runs of variables that start at address 0 in several kernels.
    pub(super) blocks: Vec<Vec<LdsVariable>>,
    /// The functions that name a variable and that a kernel reaches.
    pub(super) callees: Vec<Callee>,
}

pub(super) struct Kernel {
    pub(super) id: FuncId,
    pub(super) layout: LdsLayout,
    /// Which of [`Plan::blocks`] it has.
    pub(super) block: Option<usize>,
    /// Its other static variables, by address.
    pub(super) own: Vec<LdsVariable>,
    pub(super) callees_use_lds: bool,
    pub(super) callees_use_dynamic: bool,
}

pub(super) struct Callee {
    pub(super) id: FuncId,
    /// Which of [`Plan::kernels`] reach it; at least one.
    pub(super) kernels: Vec<usize>,
    pub(super) routes: BTreeMap<GlobalId, Route>,
}

/// How a callee finds a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// It is in the same structure in every kernel that reaches the callee.
    Direct,
    Table,
    /// Only a kernel's own code can name the start of dynamic LDS.
    DynamicTable,
}

pub(super) fn largest_align(variables: &[LdsVariable]) -> u64 {
    variables.iter().map(|variable| variable.align).max().unwrap_or(1)
}

impl Plan {
    pub(super) fn new(
        module: &Module,
        calls: &CallGraph,
        mentions: &Mentions,
    ) -> Result<Self, String> {
        if globals::is_lowered(module) {
            return Err("LDS variables have their addresses already".to_owned());
        }
        let is_dynamic = |global: &GlobalId| module.alloc_size(module.globals[*global].ty) == 0;
        let mut by_name = kernels(module);
        by_name.sort_by_key(|&id| module.functions[id].name());
        let mut named = BTreeMap::<FuncId, BTreeSet<GlobalId>>::new();
        let mut reached_by = BTreeMap::<FuncId, Vec<usize>>::new();
        let mut plan = Self { kernels: Vec::new(), blocks: Vec::new(), callees: Vec::new() };
        let cache = ModuleCache::default();
        for id in by_name {
            let layout = LdsLayout::with_cache(module, id, calls, &cache);
            check(module, calls, mentions, id, &layout)?;
            let mut callees_use_lds = false;
            let mut callees_use_dynamic = false;
            for callee in possible_callees(module, calls, id) {
                let own = || mentions.in_function(&module.functions[callee]);
                let variables = named.entry(callee).or_insert_with(own);
                if !variables.is_empty() {
                    reached_by.entry(callee).or_default().push(plan.kernels.len());
                    callees_use_lds = true;
                    callees_use_dynamic |= variables.iter().any(is_dynamic);
                }
            }
            if callees_use_lds || !layout.variables.is_empty() {
                let own = layout.variables.clone();
                let block = None;
                plan.kernels.push(Kernel {
                    id,
                    layout,
                    block,
                    own,
                    callees_use_lds,
                    callees_use_dynamic,
                });
            }
        }
        let shared = reached_by.iter().filter(|(_, kernels)| kernels.len() > 1);
        plan.find_blocks(&shared.flat_map(|(callee, _)| &named[callee]).copied().collect());
        let in_blocks: FxHashSet<_> = plan.blocks.iter().flatten().map(|v| v.global).collect();
        for (id, kernels) in reached_by {
            let route = |global: &GlobalId| {
                if is_dynamic(global) {
                    Route::DynamicTable
                } else if kernels.len() == 1 || in_blocks.contains(global) {
                    Route::Direct
                } else {
                    Route::Table
                }
            };
            let routes = named[&id].iter().map(|global| (*global, route(global))).collect();
            plan.callees.push(Callee { id, kernels, routes });
        }
        Ok(plan)
    }

    /// A block is a leading run of `wanted` variables that the same kernels have, at the same
    /// addresses.
    fn find_blocks(&mut self, wanted: &FxHashSet<GlobalId>) {
        let mut places = BTreeMap::<GlobalId, Vec<(usize, u64)>>::new();
        for (index, kernel) in self.kernels.iter().enumerate() {
            for variable in kernel.own.iter().filter(|each| wanted.contains(&each.global)) {
                places.entry(variable.global).or_default().push((index, variable.address));
            }
        }
        for first in places.values().filter(|all| all.iter().all(|&(_, address)| address == 0)) {
            let users: Vec<_> = first.iter().map(|&(kernel, _)| kernel).collect();
            let model = &self.kernels[users[0]].own;
            let is_common = |&(position, variable): &(usize, &LdsVariable)| {
                places.get(&variable.global).is_some_and(|all| all.len() == users.len())
                    && users.iter().all(|&k| self.kernels[k].own.get(position) == Some(variable))
            };
            let len = model.iter().enumerate().take_while(is_common).count();
            // Each kernel's remaining variables become a structure too, which must start at an
            // address as aligned as its fields.
            let rest_is_aligned = users.iter().all(|&kernel| {
                let rest = &self.kernels[kernel].own[len..];
                rest.first().is_none_or(|next| next.address.is_multiple_of(largest_align(rest)))
            });
            if len > 0 && rest_is_aligned {
                self.blocks.push(model[..len].to_vec());
                for &kernel in &users {
                    self.kernels[kernel].own.drain(..len);
                    self.kernels[kernel].block = Some(self.blocks.len() - 1);
                }
            }
        }
    }
}

/// Whether all that `kernel` reaches can move.
fn check(
    module: &Module,
    calls: &CallGraph,
    mentions: &Mentions,
    kernel: FuncId,
    layout: &LdsLayout,
) -> Result<(), String> {
    for variable in layout.variables.iter().chain(&layout.dynamic_variables) {
        let why = if variable.end() > i32::MAX as u64 {
            Some("it lies beyond the LDS of any processor")
        } else if !variable.address.is_multiple_of(variable.align) {
            Some("packing would not keep its alignment")
        } else if !is_only_launched(module, calls, kernel) {
            Some("a kernel that has it is also called")
        } else {
            mentions.obstacle(module, variable.global)
        };
        if let Some(why) = why {
            let name = &module.globals[variable.global].symbol.name;
            return Err(format!("@{name} cannot move, as {why}"));
        }
    }
    Ok(())
}
