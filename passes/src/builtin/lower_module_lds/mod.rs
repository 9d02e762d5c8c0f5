//! `lower-module-lds`: gives every LDS variable that a kernel reaches its final address.
//!
//! The variables become fields of structures at absolute addresses, laid out as llc would, so no
//! address and no kernel's size changes. A callee names a field directly if its address is the
//! same whichever kernel runs, and else looks it up in a table by the kernel's id.

mod plan;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use amdsim_gcn::{ImplicitInputs, LdsVariable};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{
    AddrSpace, Attribute, Builder, ConstId, Constant, Flags, FuncId, Global, GlobalId, MdKind,
    Module, Op, StructType, Symbol, Type, Value,
};
use rustc_hash::FxHashMap;

use super::support::globals::{self, Mentions, Names, Relocation};
use super::support::{claims, count};
use super::{Context, PassInfo};
use crate::RemarkKind;
use plan::{Kernel, Plan, Route};
use tables::Table;

pub(super) const INFO: PassInfo = PassInfo {
    name: "lower-module-lds",
    llvm_name: Some("amdgpu-lower-module-lds"),
    description: "Packs LDS variables into structures at absolute addresses, with tables for callees",
    options: &[],
    in_codegen: "",
    run,
};

/// The new address of each variable.
type Addresses = FxHashMap<GlobalId, ConstId>;

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let variables: BTreeSet<_> = globals::lds_variables(module).collect();
    if variables.is_empty() {
        return;
    }
    let calls = CallGraph::new(module);
    let mentions = Mentions::new(module, &variables);
    // llc refuses a module in which only some variables have addresses, so it is all or none.
    let plan = match Plan::new(module, &calls, &mentions) {
        Ok(plan) => plan,
        Err(why) => return cx.remark(RemarkKind::Missed, None, format!("left alone: {why}")),
    };
    let mut names = Names::new(module);
    let mut in_blocks = Addresses::default();
    let mut blocks = Vec::new();
    for members in &plan.blocks {
        blocks.push(pack(module, names.fresh("llvm.amdgcn.module.lds"), members, &mut in_blocks));
    }
    let mut addresses = Vec::new();
    for kernel in &plan.kernels {
        let block = kernel.block.map(|index| blocks[index]);
        let mut own = allocate(module, &mut names, kernel, block);
        let reached = kernel.layout.variables.iter().map(|variable| variable.global);
        own.extend(reached.filter_map(|global| Some((global, *in_blocks.get(&global)?))));
        let constants = own.iter().map(|(&global, &address)| (global, address.into())).collect();
        relocate(&mut Builder::at_entry(module, kernel.id), &mentions, constants);
        let what = format!("packs {}", count(own.len(), "variable"));
        cx.changed(module, kernel.id, format!("{what} in {} bytes", kernel.layout.static_size));
        addresses.push(own);
    }
    let askers = lower_callees(module, &mut names, &mentions, &plan, &addresses, cx);
    claims::allow_inputs(module, &calls, &askers, ImplicitInputs::LDS_KERNEL_ID);

    globals::remove_unnamed(module, addresses.iter().flat_map(|own| own.keys().copied()).collect());
}

/// Makes one structure of `members`, which are in order of address.
fn pack(
    module: &mut Module,
    name: String,
    members: &[LdsVariable],
    addresses: &mut Addresses,
) -> GlobalId {
    let start = members[0].address;
    let mut fields = Vec::new();
    let mut end = start;
    for member in members {
        if member.address > end {
            fields.push(globals::bytes_type(module, member.address - end));
        }
        fields.push(module.globals[member.global].ty);
        end = member.end();
    }
    let body = StructType { name: None, fields, packed: true, opaque: false };
    let ty = module.types.intern(Type::Struct(body));
    let global = globals::add_lds(module, name, ty, plan::largest_align(members));
    globals::fix_address(module, global, start);

    let base = module.address_of(Symbol::Global(global));
    let byte = module.types.int(8);
    let pointer = module.constants.type_of(base);
    for member in members {
        let indices = vec![module.int(32, (member.address - start) as i64).into()];
        let field = Op::Gep { flags: Flags::INBOUNDS, source: byte, base: base.into(), indices };
        let address = if member.address == start {
            base
        } else {
            module.constants.intern(pointer, Constant::Expr(Box::new(field)))
        };
        addresses.insert(member.global, address);
    }
    global
}

/// Makes the objects that belong to one kernel alone, and states the size of its frame.
fn allocate(
    module: &mut Module,
    names: &mut Names,
    kernel: &Kernel,
    block: Option<GlobalId>,
) -> Addresses {
    let name = module.functions[kernel.id].name().to_owned();
    let mut addresses = Addresses::default();
    let mut objects = Vec::from_iter(block);
    if !kernel.own.is_empty() {
        let name = names.fresh(&format!("llvm.amdgcn.kernel.{name}.lds"));
        objects.push(pack(module, name, &kernel.own, &mut addresses));
    }
    let layout = &kernel.layout;
    let mut size = layout.static_size.to_string();
    if kernel.callees_use_dynamic {
        let ty = globals::bytes_type(module, 0);
        let name = names.fresh(&format!("llvm.amdgcn.{name}.dynlds"));
        let mut start = Global::new(name, ty, AddrSpace::LOCAL, None);
        start.symbol.align = Some(plan::largest_align(&layout.dynamic_variables));
        let start = module.globals.push(start);
        globals::fix_address(module, start, layout.dynamic_base);
        let address = module.address_of(Symbol::Global(start));
        addresses.extend(layout.dynamic_variables.iter().map(|each| (each.global, address)));
        objects.push(start);
        // A table now holds where dynamic LDS starts, so the frame must not grow.
        size = format!("{size},{size}");
    }
    let size = Attribute::String("amdgpu-lds-size".to_owned(), size);
    module.functions[kernel.id].attributes.set(size);
    if kernel.callees_use_lds {
        let mut b = Builder::at_entry(module, kernel.id);
        objects.into_iter().for_each(|object| globals::mark_used(&mut b, object));
    }
    addresses
}

fn relocate(b: &mut Builder<'_>, mentions: &Mentions, addresses: FxHashMap<GlobalId, Value>) {
    let users: Vec<_> = b.function().all_insts().collect();
    Relocation { mentions, addresses, expand: false }.apply(b, &users);
}

/// Returns the functions that now ask for the kernel's id.
fn lower_callees(
    module: &mut Module,
    names: &mut Names,
    mentions: &Mentions,
    plan: &Plan,
    addresses: &[Addresses],
    cx: &mut Context<'_>,
) -> Vec<FuncId> {
    let by_table =
        |routes: &BTreeMap<GlobalId, Route>| routes.values().any(|r| *r != Route::Direct);
    let askers = plan.callees.iter().filter(|callee| by_table(&callee.routes));
    let rows: BTreeSet<_> = askers.clone().flat_map(|callee| &callee.kernels).copied().collect();
    for (number, &row) in (0..).zip(&rows) {
        let number = module.md_ints(32, &[number]);
        module.functions[plan.kernels[row].id].metadata.set(MdKind::LdsKernelId, number);
    }
    let rows: Vec<_> = rows.into_iter().map(|row| &addresses[row]).collect();
    let [fixed, dynamic] =
        [(Route::Table, "lds"), (Route::DynamicTable, "dynlds")].map(|(route, stem)| {
            let routes = plan.callees.iter().flat_map(|callee| &callee.routes);
            let columns = routes.filter(|(_, found)| **found == route).map(|(global, _)| *global);
            Table::new(module, names, &format!("llvm.amdgcn.{stem}.offset.table"), &rows, columns)
        });
    for callee in &plan.callees {
        let mut b = Builder::at_entry(module, callee.id);
        let mut row = None;
        let mut found = FxHashMap::default();
        for (&global, route) in &callee.routes {
            let table = match route {
                Route::Direct => None,
                Route::Table => fixed.as_ref(),
                Route::DynamicTable => dynamic.as_ref(),
            };
            let address = match table {
                Some(table) => {
                    let row = *row.get_or_insert_with(|| tables::kernel_id(&mut b));
                    table.look_up(&mut b, row, global)
                }
                None => addresses[callee.kernels[0]][&global].into(),
            };
            found.insert(global, address);
        }
        relocate(&mut b, mentions, found);
        let how = if row.is_some() { "through a table" } else { "at fixed addresses" };
        let what = count(callee.routes.len(), "variable");
        cx.changed(module, callee.id, format!("finds {what} {how}"));
    }
    askers.map(|callee| callee.id).collect()
}
