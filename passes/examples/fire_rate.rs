//! Counts the modules that each built-in pass changes, and those that LLVM's counterpart does.
//!
//! Usage: `cargo run -p amdsim-passes --example fire_rate -- OPT FILE...`

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Error, Input, Opt, PassInfo, Transform};

fn fires(transform: &Transform, input: Input<'_>) -> Result<bool, Error> {
    let before = transform.as_read(input)?.map_or(input.module.to_string(), |step| step.text);
    Ok(transform.apply(input)?.text != before)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let opt = Opt::find(args.next().ok_or("usage: fire_rate OPT FILE...")?)?;
    let mut modules = Vec::new();
    let target = TargetOptions::default();
    let verify = Transform::llvm_passes(opt.clone(), "verify")?;
    for path in args {
        let text = std::fs::read_to_string(&path)?;
        let module = amdsim_ir::parse(&text)?;
        match verify.apply(Input::new(&text, &module, &target)) {
            Ok(_) => modules.push((path, text, module)),
            Err(_) => eprintln!("skipped {}: opt does not read it", path.display()),
        }
    }
    println!("Of {} modules:\n\n| Pass | Both | Only built-in | Only LLVM |", modules.len());
    println!("| --- | --- | --- | --- |");
    for info in PassInfo::all() {
        let ours = Transform::built_in(info.name)?;
        let theirs = info.llvm_name.map(|_| Transform::opt_passes(opt.clone(), info.name));
        let theirs = theirs.transpose()?;
        let mut counts = [0; 3];
        for (path, text, module) in &modules {
            let input = Input::new(text, module, &target);
            let llvm = theirs.as_ref().map_or(Ok(false), |theirs| fires(theirs, input))?;
            match (fires(&ours, input)?, llvm) {
                (true, true) => counts[0] += 1,
                (true, false) => counts[1] += 1,
                (false, true) => {
                    eprintln!("only LLVM's {} changes {}", info.name, path.display());
                    counts[2] += 1;
                }
                (false, false) => {}
            }
        }
        println!("| `{}` | {} | {} | {} |", info.name, counts[0], counts[1], counts[2]);
    }
    Ok(())
}
