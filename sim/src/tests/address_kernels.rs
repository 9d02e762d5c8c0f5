//! Random kernels with one access, whose address takes steps near the ends of an object of
//! [`BYTES`] bytes. A step may leave the object and come back, or break the promise of its flags.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(super) const BYTES: usize = 1024;

/// The objects, with their address spaces.
const BASES: [(&str, u32); 4] = [("%a", 1), ("%flat", 0), ("@lds", 3), ("%private", 5)];
const FLAGS: [&str; 5] = ["", "inbounds", "inbounds", "inbounds nuw", "nuw"];
/// The types that an index steps over, with their bytes.
const ELEMENTS: [(&str, i32); 4] = [("i8", 1), ("i32", 4), ("[3 x i32]", 12), ("i64", 8)];

/// The kernel `@k(%a, %b, %out)`, for one group of 64 work-items.
pub(super) fn kernel(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (base, space) = *BASES.choose(&mut rng).unwrap();
    let (element, scale) = *ELEMENTS.choose(&mut rng).unwrap();
    let mut pick = |choices: &[i32]| *choices.choose(&mut rng).unwrap();
    let start = pick(&[-8, 0, 0, 8, 256, 256, 512, 1024, 1032]);
    let step = pick(&[0, 1, 1, -1, 2]) * if scale == 1 { 4 } else { 1 };
    let bias = pick(&[0, 0, 0, -4, 4, -64]);
    let offset = pick(&[0, 0, 8, -8, 256, -256]);
    let active = pick(&[1, 3, 20, 64, 64]);
    let spread = pick(&[0, 0, 4]);
    let [first, second, third] = [(); 3].map(|()| *FLAGS.choose(&mut rng).unwrap());
    let (index, width) = match space {
        0 | 1 => (*["%signed", "%unsigned", "%nonnegative", "%long"].choose(&mut rng).unwrap(), 64),
        _ => ("%index", 32),
    };
    let ptr = format!("ptr addrspace({space})");
    let store = if rng.random() { format!("store i32 %id, {ptr} %address") } else { String::new() };
    // With no step the index is a constant, and the base may vary instead.
    let lane = if step == 0 { "0" } else { "%id" };
    let shift = if spread == 0 { "0" } else { "%id" };
    format!(
        "@lds = addrspace(3) global [{BYTES} x i8] zeroinitializer, align 16
        define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %out) {{
          %private = alloca [{BYTES} x i8], align 16, addrspace(5)
          %flat = addrspacecast ptr addrspace(1) %a to ptr
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %is.active = icmp ult i32 %id, {active}
          %apart = mul i32 {shift}, {spread}
          %ahead = add i32 %apart, {start}
          %start = getelementptr {first} i8, {ptr} {base}, i32 %ahead
          br i1 %is.active, label %access, label %end
        access:
          %scaled = mul i32 {lane}, {step}
          %index = add i32 %scaled, {bias}
          %signed = sext i32 %index to i64
          %unsigned = zext i32 %index to i64
          %nonnegative = zext nneg i32 %index to i64
          %long = add i64 %signed, 0
          %element = getelementptr {second} {element}, {ptr} %start, i{width} {index}
          %address = getelementptr {third} i8, {ptr} %element, i{width} {offset}
          %value = load i32, {ptr} %address
          {store}
          %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
          store i32 %value, ptr addrspace(1) %slot
          br label %end
        end:
          ret void
        }}
        declare i32 @llvm.amdgcn.workitem.id.x()"
    )
}
