//! Runs every kernel in `tests/kernels`, with the host's best instructions and portably.
//!
//! The comment lines right above a kernel say how to run it and what to expect:
//!
//! ```text
//! ;; grid = [64]                      a line of its launch file
//! ; with races latitude gfx1100       options, a processor, or features such as +wavefrontsize64
//! ; expect arg0 i32: 1 -2 0x10 undef  the first elements of a buffer: i8 to i64, f16, f32 or f64
//! ; expect arg0[16] f32: 1.5 nan      from an element on; also `poison`, `varies` and `1.0..2.0`
//! ; expect out-of-bounds: offset 8    a fault or race of this kind, with this text in its detail
//! ; expect unsupported: asm           also `out-of-steps:`, `uncertain:` and `events: 4`
//! ```
//!
//! By default there are 4 work-items, and each argument is 256 `i32`s that count from 0.

use std::fs;
use std::path::Path;

use amdsim_gcn::TargetOptions;
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Ending, LaunchFile, Memory, Options, Outcome, Program, Shade};

#[test]
fn kernels_do_what_their_comments_say() {
    let mut failures = Vec::new();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels")).unwrap();
    for path in files.map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let module =
            amdsim_ir::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        amdsim_ir::verify(&module).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for paragraph in
            text.split("\n\n").filter(|paragraph| paragraph.contains("define amdgpu_kernel"))
        {
            let (header, rest) = paragraph.split_once("define amdgpu_kernel void @").unwrap();
            let name = rest.split('(').next().unwrap();
            if let Err(why) = test_kernel(&module, module.function_named(name).unwrap(), header) {
                failures.push(format!("{} @{name}: {why}", path.file_name().unwrap().display()));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn lines<'a>(header: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    header.lines().filter_map(move |line| line.strip_prefix(prefix))
}

fn test_kernel(module: &Module, kernel: FuncId, header: &str) -> Result<(), String> {
    let (mut options, mut target) = (Options::default(), TargetOptions::default());
    options.max_steps = Some(1 << 22);
    for word in lines(header, "; with ").flat_map(str::split_whitespace) {
        match word {
            "races" => options.races = true,
            "latitude" => options.latitude = true,
            "events" => options.events = true,
            "lenient" => options.lenient = true,
            "overlap-dynamic-lds" => options.overlap_dynamic_lds = true,
            _ if word.starts_with('+') => target.mattr = Some(word.to_owned()),
            _ => target.mcpu = Some(word.to_owned()),
        }
    }
    let mut toml = lines(header, ";; ").collect::<Vec<_>>().join("\n");
    if !toml.contains("grid =") {
        toml.insert_str(0, "grid = [4]\nworkgroup = [4]\n");
    }
    if !toml.contains("args =") {
        let buffers = r#"{ buffer = "i32", count = 256, fill = "iota" },"#
            .repeat(module.functions[kernel].params.len());
        toml.insert_str(0, &format!("args = [{buffers}]\n"));
    }
    let partial =
        LaunchFile::parse(&toml).and_then(|file| file.launch(module, kernel, Path::new("")));
    let launch = partial
        .map_err(|error| error.to_string())?
        .complete(module, kernel)
        .map_err(|error| error.to_string())?;
    let program = Program::new(module, kernel, &target).map_err(|error| error.to_string())?;
    let outcome = program.run(&launch, &options).map_err(|error| error.to_string())?;
    options.portable = true;
    let portable = program.run(&launch, &options).map_err(|error| error.to_string())?;
    if (&portable.ending, &portable.buffers) != (&outcome.ending, &outcome.buffers) {
        return Err("the portable path gives another outcome".to_owned());
    }

    let expectations: Vec<_> =
        lines(header, "; expect ").filter_map(|line| line.split_once(':')).collect();
    let remarks = remarks(&outcome);
    if let Some(remark) =
        remarks.iter().find(|remark| !expectations.iter().any(|expected| expected.0 == remark.0))
    {
        return Err(format!("unexpected {remark:?}"));
    }
    for &(subject, expected) in &expectations {
        match subject.strip_prefix("arg") {
            Some(place) => compare(&outcome, place, expected)?,
            None if remarks
                .iter()
                .any(|remark| remark.0 == subject && remark.1.contains(expected.trim())) => {}
            None => return Err(format!("expected {subject}:{expected}, got {remarks:?}")),
        }
    }
    if expectations.is_empty() { Err("it expects nothing".to_owned()) } else { Ok(()) }
}

/// Everything but memory that a kernel's comments must account for.
fn remarks(outcome: &Outcome) -> Vec<(String, String)> {
    let mut remarks: Vec<_> =
        outcome.races.iter().map(|race| (race.kind.to_string(), race.detail.clone())).collect();
    remarks.extend(match &outcome.ending {
        Ending::Finished => None,
        Ending::Fault(fault) => Some((fault.kind.to_string(), fault.detail.clone())),
        Ending::Unsupported { what, .. } => Some(("unsupported".to_owned(), what.clone())),
        _ => Some(("out-of-steps".to_owned(), String::new())),
    });
    remarks.extend(
        outcome.uncertainty.map(|point| ("uncertain".to_owned(), format!("{:?}", point.cause))),
    );
    remarks.extend(
        (!outcome.events.is_empty())
            .then(|| ("events".to_owned(), outcome.events.len().to_string())),
    );
    remarks
}

fn compare(outcome: &Outcome, place: &str, expected: &str) -> Result<(), String> {
    let (buffer, ty) = place.split_once(' ').unwrap();
    let (buffer, start) = buffer.trim_end_matches(']').split_once('[').unwrap_or((buffer, "0"));
    let (memory, size) =
        (&outcome.buffers[buffer.parse::<usize>().unwrap()], ty[1..].parse::<usize>().unwrap() / 8);
    let found = |(token, at): (&str, usize)| {
        (element(memory, at * size, size, ty.starts_with('f'), token), token.to_owned())
    };
    let pairs = expected.split_whitespace().zip(start.parse::<usize>().unwrap()..).map(found);
    let (found, expected): (Vec<_>, Vec<_>) = pairs.unzip();
    if found == expected {
        Ok(())
    } else {
        Err(format!("arg{place} is {}, not {}", found.join(" "), expected.join(" ")))
    }
}

/// `token` if it describes the element at `offset`; else what does.
fn element(memory: &Memory, offset: usize, size: usize, is_float: bool, token: &str) -> String {
    let bits = memory.bytes()[offset..offset + size]
        .iter()
        .rev()
        .fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let round = |text: &str| {
        text.parse::<f64>().ok().map(|value| match size {
            2 => half::f16::from_f64(value).to_f64(),
            4 => f64::from(value as f32),
            _ => value,
        })
    };
    let real = match size {
        2 => half::f16::from_bits(bits as u16).to_f64(),
        4 => f64::from(f32::from_bits(bits as u32)),
        _ => f64::from_bits(bits),
    };
    let signed = (bits << (64 - 8 * size)) as i64 >> (64 - 8 * size);
    let is_same = |text, value: f64| {
        round(text).is_some_and(|stated| {
            stated.to_bits() == value.to_bits() || stated.is_nan() && value.is_nan()
        })
    };
    let (fits, text) = match (offset..offset + size)
        .map(|at| memory.shade(at))
        .find(|&shade| shade != Shade::Exact)
    {
        Some(Shade::Poison(_)) => (false, "poison".to_owned()),
        Some(Shade::Undef(_)) => (false, "undef".to_owned()),
        Some(Shade::Float { range, .. }) if range.low <= range.high && token != "varies" => {
            let fits = token
                .split_once("..")
                .is_some_and(|(low, high)| is_same(low, range.low) && is_same(high, range.high));
            (fits, format!("{:?}..{:?}", range.low, range.high))
        }
        Some(_) => (false, "varies".to_owned()),
        None if token.starts_with("0x") => {
            (u64::from_str_radix(&token[2..], 16) == Ok(bits), format!("{bits:#x}"))
        }
        None if is_float => (is_same(token, real), format!("{real:?}")),
        None => (token.parse() == Ok(bits), signed.to_string()),
    };
    if fits { token.to_owned() } else { text }
}
