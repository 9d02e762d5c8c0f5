use crate::{
    AddrSpace, BinaryOp, Builder, Flags, FuncId, Function, IntPredicate, Module, Op, Type, Value,
};

fn module_with_function() -> (Module, FuncId) {
    let mut module = Module::default();
    let i32 = module.types.int(32);
    let function = module.functions.push(Function::new("f", i32, &[i32]));
    (module, function)
}

#[test]
fn result_types_follow_vector_operands() {
    let (mut module, function) = module_with_function();
    let i32 = module.types.int(32);
    let lds = module.types.ptr(AddrSpace::LOCAL);
    let pair = module.types.intern(Type::Vector(i32, 2));
    let mut b = Builder::at_entry(&mut module, function);
    let base = b.zero(lds);
    let offsets = b.zero(pair);
    let pointers = b.ptr_add(Flags::empty(), base, offsets);
    let same = b.icmp(IntPredicate::Eq, pointers, pointers);
    let pointers = b.type_of(pointers);
    let same = b.type_of(same);
    assert_eq!(module.types[pointers], Type::Vector(lds, 2));
    assert_eq!((module.types.int_bits(same), module.types.vector_len(same)), (Some(1), Some(2)));
}

#[test]
fn an_intrinsic_is_declared_once_under_its_mangled_name() {
    let (mut module, function) = module_with_function();
    let i32 = module.types.int(32);
    let mut b = Builder::at_entry(&mut module, function);
    let once = b.intrinsic("ctpop", &[i32], i32, &[Value::Param(0)]);
    b.intrinsic("ctpop", &[i32], i32, &[once]);
    let names: Vec<_> = module.functions.iter().map(|(_, function)| function.name()).collect();
    assert_eq!(names, ["f", "llvm.ctpop.i32"]);
}

#[test]
fn splitting_a_loop_moves_its_back_edge() {
    let (mut module, function) = module_with_function();
    let i32 = module.types.int(32);
    let mut b = Builder::at_entry(&mut module, function);
    let entry = b.block();
    let body = b.add_block("body");
    b.br(body);
    b.move_to_end(body);
    let phi = b.phi(i32, &[(entry, Value::Param(0))]);
    let next = b.binary_imm(BinaryOp::Add, phi, 1);
    b.add_incoming(phi, body, next);
    let branch = b.br(body);
    b.move_before(branch);
    let tail = b.split_block("tail");
    b.br(tail);
    let function = &mut module.functions[function];
    function.replace_uses(|value| (value == next).then_some(phi));
    let first = function.insts(body).next().unwrap();
    let incoming = vec![(entry, Value::Param(0)), (tail, phi)];
    assert_eq!(function[first].op, Op::Phi { flags: Flags::empty(), incoming });
    assert_eq!(function.block_of(branch), Some(tail));
}
