//! Uses the checker as a library, the way a compiler's own tests would.
//!
//! The pass here turns `srem x, 2^k` into a mask, which is wrong for negative numbers.
//! Run it with `cargo run -p amdsim-check --example test_a_pass`.

use std::error::Error;

use amdsim_check::{CheckOptions, Verdict, check};
use amdsim_ir::{BinaryOp, Module, Op};
use amdsim_sim::LaunchSettings;

const KERNEL: &str = "
define amdgpu_kernel void @wrap(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %slot
  %r = srem i32 %x, 8
  store i32 %r, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
";

fn remainders_to_masks(module: &mut Module) {
    for id in module.functions.keys().collect::<Vec<_>>() {
        for inst in module.functions[id].all_insts().collect::<Vec<_>>() {
            let old = &module.functions[id][inst];
            let Op::Binary { op: BinaryOp::SRem, flags, lhs, rhs } = old.op else { continue };
            let divisor = module.as_u64(rhs).filter(|divisor| divisor.is_power_of_two());
            if let Some((divisor, bits)) = divisor.zip(module.types.int_bits(old.ty)) {
                let rhs = module.int(bits, divisor as i64 - 1).into();
                module.functions[id][inst].op = Op::Binary { op: BinaryOp::And, flags, lhs, rhs };
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let before = amdsim_ir::parse(KERNEL)?;
    let mut after = before.clone();
    remainders_to_masks(&mut after);
    amdsim_ir::verify(&after)?;

    let mut options = CheckOptions::default();
    options.target.mcpu = Some("gfx942".to_owned());
    for result in check(&before, &after, &options) {
        println!("@{}: {}", result.function, result.verdict.name());
        if let Verdict::Miscompile(found) = result.verdict {
            let kernel = before.function_named(&result.function).ok_or("no such kernel")?;
            println!("{}: {}\n", found.finding.kind, found.finding.message);
            println!("{}", found.witness.to_toml(&before, kernel, &LaunchSettings::default()));
        }
    }
    Ok(())
}
