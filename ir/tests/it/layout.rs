//! Sizes and offsets.

use amdsim_ir::{AddrSpace, DataLayout, Module, TypeId};

use crate::support::read;

/// A module with these definitions, and the type `%t` in it.
fn module_with(definitions: &str) -> (Module, TypeId) {
    let module = read(&format!("{definitions}\n@g = external global %t")).unwrap();
    let ty = module.globals.iter().next().unwrap().1.ty;
    (module, ty)
}

#[test]
fn fields_are_aligned_unless_packed() {
    let (module, ty) =
        module_with("%t = type { i8, <3 x i32>, ptr addrspace(3), <{ i8, i64 }>, i64 }");
    assert_eq!(module.struct_layout(ty).offsets, [0, 16, 32, 36, 48]);
    assert_eq!((module.alloc_size(ty), module.abi_align(ty)), (64, 16));
    assert_eq!((module.field_offset(ty, 3), module.field_offset(ty, 5)), (Some(36), None));
}

#[test]
fn shared_parts_are_measured_once() {
    let doubling = |i| format!("%t{} = type {{ %t{i}, %t{i} }}\n", i + 1);
    let chain: String = (0..100).map(doubling).collect();
    for (top, size) in [(60, 1 << 60), (100, u64::MAX)] {
        let (module, ty) = module_with(&format!("%t0 = type i8\n{chain}%t = type {{ %t{top} }}"));
        assert_eq!(module.alloc_size(ty), size);
    }
}

#[test]
fn sizes_follow_a_change_of_layout() {
    let (mut module, ty) =
        module_with("target datalayout = \"A5\"\n%t = type { ptr addrspace(5) }");
    assert_eq!(module.alloc_size(ty), 8);
    module.layout = DataLayout::default();
    assert_eq!(module.alloc_size(ty), 4);
}

#[test]
fn an_old_layout_gains_the_buffer_pointers() {
    let (module, _) = module_with("target datalayout = \"e-p:64:64\"\n%t = type i8");
    assert_eq!(module.layout.pointer_bits(AddrSpace::BUFFER_FAT), 160);
}
