//! The frame of a kernel: its signature, its work-item's rows, and the attributes that make it safe.

use amdsim_ir::{
    AddrSpace, Attribute, BinaryOp, Builder, CallingConv, Flags, FuncId, Function, Global, Keyword,
    Linkage, MdKind, MdNode, MdOperand, Module, Op, Symbol, Type, Value,
};

use crate::body::{Body, ROW_ALIGN, SHARED};
use crate::dice::Dice;
use crate::plan::{Extent, Plan};
use crate::profile::Traits;

pub(crate) fn generate(module: &mut Module, plan: &mut Plan, dice: &mut Dice<'_>) {
    let mut kernel = Function::new(plan.name.clone(), module.types.void(), &[]);
    kernel.calling_conv = CallingConv::AmdgpuKernel;
    let id = module.functions.push(kernel);
    let mut body = Body::new(module, id, plan, dice);

    body.some_arguments();
    let flat = body.has(Traits::FLAT) && body.dice.one_in(2);
    let space = if flat { AddrSpace::FLAT } else { AddrSpace::GLOBAL };
    let output = body.buffer("out", space);
    body.some_arguments();
    let space = body.dice.pick(&[space, space, AddrSpace::CONSTANT]);
    let input = body.buffer("in", space);
    body.some_arguments();

    body.item = body.item_in_group();
    body.first_item = body.b.int(32, 0);
    let mut index = body.item;
    if body.plan.shape.groups > 1 {
        let group = body.id("workgroup", 0);
        body.first_item = body.b.binary_imm(BinaryOp::Mul, group, body.plan.shape.items.into());
        index = body.b.binary(BinaryOp::Add, body.first_item, body.item);
    }
    // The rows get their types when their sizes are known.
    let unsized_row = body.b.module.types.int(8);
    body.output = body.b.gep(Flags::INBOUNDS, unsized_row, output, &[index]);
    body.input = body.b.gep(Flags::INBOUNDS, unsized_row, input, &[index]);
    body.b.named(body.output, "results");
    body.b.named(body.input, "inputs");

    body.declare_regions();
    body.statements();
    body.b.ret(None);
    body.store_unused();
    size_row(&mut body.b, body.output, body.plan.output_row);
    size_row(&mut body.b, body.input, body.plan.input_row);
    keep_buffers_apart(&mut body);
    let item = body.item;
    let sibling = body.has(Traits::SIBLING);
    body.finish();

    describe_launches(module, id, plan);
    set_modes(module, id, plan);
    if plan.traits.contains(Traits::SANITIZER) {
        ask_for_sanitizer(module, id);
    }
    if sibling {
        add_sibling(module, id, item, plan, dice);
    }
}

fn size_row(b: &mut Builder<'_>, row: Value, extent: Extent) {
    let byte = b.module.types.int(8);
    let ty = b.module.types.intern(Type::Array(byte, extent.size().next_multiple_of(ROW_ALIGN)));
    if let Value::Inst(row) = row
        && let Op::Gep { source, .. } = &mut b.function_mut()[row].op
    {
        *source = ty;
    }
}

/// No launch may alias a buffer that is written. The one that work-items talk through cannot be
/// `noalias`, since each reaches it by an argument of its own, so then all the others are.
fn keep_buffers_apart(body: &mut Body<'_, '_>) {
    let talks = body.plan.shared.size() > 0;
    let choice = if talks { 0 } else { body.dice.below(3) };
    let is_noalias = |name: &str| match choice {
        0 => name != SHARED,
        1 => name != "out",
        _ => name == "out",
    };
    for &index in &body.buffers {
        let param = &mut body.b.function_mut().params[index as usize];
        if param.name.as_deref().is_some_and(is_noalias) {
            param.attributes.set(Attribute::Keyword(Keyword::NoAlias));
        }
    }
}

fn describe_launches(module: &mut Module, id: FuncId, plan: &Plan) {
    let shape = plan.shape;
    if let Some(size) = shape.fixed {
        let node = module.md_ints(32, &size.map(i64::from));
        module.functions[id].metadata.set(MdKind::ReqdWorkGroupSize, node);
    }
    let least = if shape.fixed.is_some() { shape.items } else { 1 };
    let attributes = [
        ("amdgpu-flat-work-group-size", format!("{least},{}", shape.items)),
        ("amdgpu-max-num-workgroups", format!("{},1,1", shape.groups)),
        ("uniform-work-group-size", shape.whole.to_string()),
    ];
    for (key, value) in attributes {
        module.functions[id].attributes.set(Attribute::String(key.to_owned(), value));
    }
}

/// Gives the plan's modes to the kernel and its callees, which are the definitions that follow it.
fn set_modes(module: &mut Module, id: FuncId, plan: &Plan) {
    let later: Vec<_> = module.functions.iter().map(|(id, _)| id).filter(|&at| at >= id).collect();
    for id in later {
        let function = &mut module.functions[id];
        if function.is_declaration() {
            continue;
        }
        for (key, value) in &plan.modes {
            function.attributes.set(Attribute::String((*key).to_owned(), value.clone()));
        }
    }
}

fn ask_for_sanitizer(module: &mut Module, id: FuncId) {
    const FLAG: &str = "nosanitize_address";
    module.functions[id].attributes.set(Attribute::Keyword(Keyword::SanitizeAddress));
    if module.flag(FLAG).is_none() {
        let [behaviour, value] = [4, 1].map(|value| MdOperand::Value(module.int(32, value).into()));
        let flag = MdNode::tuple(vec![behaviour, MdOperand::String(FLAG.into()), value]);
        let flag = module.metadata.push(flag);
        module.named_metadata.push(("llvm.module.flags".to_owned(), vec![flag]));
    }
}

/// A copy of the kernel that also has an LDS variable of its own, so that the two lay out the
/// variables of their callees differently.
fn add_sibling(module: &mut Module, id: FuncId, item: Value, plan: &mut Plan, dice: &mut Dice<'_>) {
    let mut sibling = module.functions[id].clone();
    sibling.symbol.name = plan.symbol("sibling");
    let Value::Inst(item) = item else { return };
    if sibling.block_of(item).is_none() {
        return;
    }
    let sibling = module.functions.push(sibling);
    let cell = module.types.int(dice.pick(&[32, 8, 64]));
    let ty = module.types.intern(Type::Array(cell, plan.shape.items.into()));
    let poison = module.constants.intern(ty, amdsim_ir::Constant::Poison);
    let mut variable = Global::new(plan.symbol("own"), ty, AddrSpace::LOCAL, Some(poison));
    variable.symbol.linkage = Linkage::Internal;
    let variable = module.globals.push(variable);

    let mut b = Builder::at_entry(module, sibling);
    b.move_after(item);
    let base = b.address_of(Symbol::Global(variable));
    let zero = b.zero(cell);
    let slot = b.gep(Flags::INBOUNDS, cell, base, &[item.into()]);
    b.store(zero, slot, 1);
}
