//! `amdsim run`.

use std::fs;

use crate::support::Desk;

#[test]
fn dumps_hold_what_the_kernel_computed() {
    let desk = Desk::new();
    let json =
        desk.run("run lookup.ll --launch lookup.toml --dump out --format json").exits(0).json();
    assert_eq!(json["status"], "finished");
    assert!(json["kernel_seconds"].as_f64().unwrap() > 0.0);
    let expected: Vec<_> = (0..1024u32).flat_map(|key| (key * (key & 3)).to_le_bytes()).collect();
    assert_eq!(fs::read(desk.path("out/arg0.bin")).unwrap(), expected);
    assert_eq!(fs::read(desk.path("out/arg1.bin")).unwrap().len(), 4096);
}

#[test]
fn undefined_behaviour_names_its_work_item_and_line() {
    let desk = Desk::new();
    desk.write("short.toml", desk.read("lookup.toml").replacen("count = 1024", "count = 1000", 1));
    let fault =
        &desk.run("run lookup.ll --launch short.toml --format json").exits(1).json()["fault"];
    assert_eq!(
        [&fault["at"]["work_item"]["group"][0], &fault["at"]["work_item"]["lane"]],
        [15, 40]
    );
    desk.run("run lookup.ll --launch short.toml").exits(1).says("lookup.ll:").says("lane 40");
}

#[test]
fn races_are_found_only_when_asked_for() {
    let desk = Desk::new();
    desk.run("run reverse.ll").exits(0);
    let race = &desk.run("run reverse.ll --races --format json").exits(1).json()["races"][0];
    let mut lines = ["at", "related"].map(|access| race[access]["line"].as_u64().unwrap());
    lines.sort_unstable();
    assert_eq!(lines, [12, 15]);
    desk.run("run lookup.ll --launch lookup.toml --races").exits(0);
}

#[test]
fn a_spent_budget_is_inconclusive() {
    let ran = Desk::new().run("run lookup.ll --launch lookup.toml --max-steps 10");
    ran.exits(3).says("--max-steps 0");
}

#[test]
fn a_trace_shows_one_waves_values() {
    let desk = Desk::new();
    let command = "run lookup.ll --launch lookup.toml";
    let json = desk.run(&format!("{command} --trace=2,0 --format json")).exits(0).json();
    let steps = json["trace"].as_array().unwrap();
    let of = |name: &'static str| {
        steps.iter().filter(move |step| step["text"].as_str().unwrap().starts_with(name))
    };
    assert_eq!(of("%id =").next().unwrap()["values"][5], "133");
    assert_eq!(of("%next =").count(), 4);
    desk.run(&format!("{command} --trace"))
        .says("ffffffffffffffff %first = mul i32 %group, %size = 0")
        .says("= 0 1 ... 63");
    desk.run(&format!("{command} --trace=0,1")).exits(2).says("no wave 1 of group 0");
}

#[test]
fn what_is_not_listed_as_supported_is_reported_by_name() {
    let desk = Desk::new();
    desk.run("supported workitem").exits(0).says("llvm.amdgcn.workitem.id.x");
    desk.run("supported ds.gws.init").exits(2);
    let call = "call void @llvm.amdgcn.ds.gws.init(i32 1, i32 0)";
    desk.write("k.ll", format!("define amdgpu_kernel void @k() {{\n  {call}\n  ret void\n}}"));
    desk.run("run k.ll").exits(3).says("unsupported").says("llvm.amdgcn.ds.gws.init");
}
