//! The LDS layout of kernels before and after lowering.

use amdsim_gcn::{LdsLayout, LdsVariable};
use amdsim_ir::analysis::CallGraph;

use crate::support::kernel;

/// The layout of `@k`, and its static and then dynamic variables as `name@address`.
fn layout(text: &str) -> (LdsLayout, String) {
    let (module, id) = kernel(text);
    let layout = LdsLayout::of(&module, id, &CallGraph::new(&module));
    let show =
        |at: &LdsVariable| format!("{}@{}", module.globals[at.global].symbol.name, at.address);
    let places: Vec<_> =
        layout.variables.iter().chain(&layout.dynamic_variables).map(show).collect();
    (layout, places.join(" "))
}

#[test]
fn variables_are_packed_and_dynamic_ones_share_an_address() {
    let (layout, places) = layout(
        "@a = addrspace(3) global i8 poison
         @b = addrspace(3) global [20 x i8] poison
         @c = addrspace(3) global i16 poison
         @unused = addrspace(3) global i64 poison
         @d = external addrspace(3) global [0 x i8], align 64
         @e = external addrspace(3) global [0 x i32]
         define amdgpu_kernel void @k() {
           store ptr addrspace(3) @a, ptr addrspace(3) @b
           store ptr addrspace(3) @c, ptr addrspace(3) @d
           store i8 0, ptr addrspace(3) @e
           ret void
         }",
    );
    assert_eq!(places, "b@0 c@20 a@22 d@64 e@64");
    assert_eq!((layout.static_size, layout.dynamic_base, layout.variables[0].align), (64, 64, 1));
}

#[test]
fn variables_are_reached_through_pointers_aliases_and_initializers() {
    let (layout, places) = layout(
        "@called = addrspace(3) global i64 poison
         @aliased = addrspace(3) global i32 poison
         @listed = addrspace(3) global i16 poison
         @kept = addrspace(3) global i8 poison
         @alias = alias i32, ptr addrspace(3) @aliased
         @list = addrspace(4) constant [1 x ptr addrspace(3)] [ptr addrspace(3) @listed]
         @table = addrspace(4) constant ptr @taken
         @llvm.used = appending global [1 x ptr] [ptr @untaken]
         define void @taken() { store i8 0, ptr addrspace(3) @called ret void }
         define void @untaken() { store i8 0, ptr addrspace(3) @kept ret void }
         define amdgpu_kernel void @k(ptr %f, ptr addrspace(3) %p) {
           store ptr addrspace(4) @list, ptr addrspacecast (ptr addrspace(3) @alias to ptr)
           call void %f()
           ret void
         }",
    );
    assert_eq!(places, "called@0 aliased@8 listed@12");
    assert!(layout.has_pointer_arguments && layout.has_dynamic_lds());
}

#[test]
fn a_lowered_kernel_has_only_its_own_rows_of_the_tables() {
    let (layout, places) = layout(
        r#"@llvm.amdgcn.kernel.k.lds = addrspace(3) global i32 poison, !absolute_symbol !0
         @llvm.amdgcn.kernel.other.lds = addrspace(3) global [99 x i32] poison, !absolute_symbol !0
         @table = addrspace(4) constant [2 x ptr addrspace(3)]
           [ptr addrspace(3) @llvm.amdgcn.kernel.k.lds, ptr addrspace(3) @llvm.amdgcn.kernel.other.lds]
         @second = addrspace(3) global [4 x i64] poison
         @first = addrspace(3) global i8 poison
         define amdgpu_kernel void @k() "amdgpu-lds-size"="12" {
           store ptr addrspace(4) @table, ptr addrspace(3) @first
           store i8 0, ptr addrspace(3) @second
           ret void
         }
         !0 = !{i32 0, i32 1}"#,
    );
    assert_eq!(places, "llvm.amdgcn.kernel.k.lds@0 first@12 second@16");
    assert_eq!((layout.static_size, layout.reserved), (48, Some(12)));
}

#[test]
fn a_variable_added_after_lowering_can_overlap_fixed_dynamic_lds() {
    let (layout, places) = layout(
        r#"@fixed = addrspace(3) global i32 poison, !absolute_symbol !{i32 0, i32 1}
         @dynamic = external addrspace(3) global [0 x i8], !absolute_symbol !{i32 4, i32 5}
         @added = addrspace(3) global i32 poison
         define amdgpu_kernel void @k() "amdgpu-lds-size"="4,4" {
           store ptr addrspace(3) @fixed, ptr addrspace(3) @dynamic
           store i8 0, ptr addrspace(3) @added
           ret void
         }"#,
    );
    assert_eq!(places, "fixed@0 added@4 dynamic@4");
    assert_eq!((layout.static_size, layout.dynamic_base), (8, 4));
}

#[test]
fn named_barriers_take_no_bytes_and_huge_types_saturate() {
    let (layout, places) = layout(
        r#"@barrier = addrspace(3) global [2 x target("amdgcn.named.barrier", 0)] poison
         @huge = addrspace(3) global [4611686018427387904 x i64] poison
         @more = addrspace(3) global i32 poison
         define amdgpu_kernel void @k() {
           store ptr addrspace(3) @barrier, ptr addrspace(3) @huge
           store i8 0, ptr addrspace(3) @more
           ret void
         }"#,
    );
    assert_eq!(places, format!("huge@0 more@{}", u64::MAX));
    assert_eq!((layout.static_size, layout.has_dynamic_lds()), (u64::MAX, false));
}
