//! Modules that only a pass can make: the printer shows them, and the verifier names their faults.

use amdsim_ir::{Builder, FuncId, InstId, Module, Printer, Value, verify};

use crate::support::{read, reprint};

const TEXT: &str = "
@g = global i32 0
define i32 @f(i32 %x.1) {
entry:
  %x = load i32, ptr @g
  %unused = add i32 %x, %x.1
    #dbg_value(i32 %unused, !0, !DIExpression(), !0)
  br label %exit
exit:
  ret i32 %x
}
!0 = !{}";

fn edited(edit: impl FnOnce(&mut Module, FuncId, &[InstId])) -> Module {
    let mut module = read(TEXT).unwrap();
    let id = module.function_named("f").unwrap();
    let insts: Vec<_> = module.functions[id].all_insts().collect();
    edit(&mut module, id, &insts);
    module
}

fn fault(edit: impl FnOnce(&mut Module, FuncId, &[InstId])) -> String {
    verify(&edited(edit)).unwrap_err().message
}

#[test]
fn equal_names_are_made_to_differ() {
    let module = edited(|module, f, insts| module.functions[f][insts[1]].name = Some("x".into()));
    assert!(reprint("renamed", &module.to_string()).contains("%x.2 = add i32 %x, %x.1"));
}

#[test]
fn a_call_by_name_keeps_its_types_whatever_is_declared() {
    let module = edited(|module, f, _| {
        let i32 = module.types.int(32);
        let i64 = module.types.int(64);
        module.declare("id", i64, &[i64]);
        Builder::at_entry(module, f).call_named("id", i32, &[]);
    });
    verify(&module).unwrap();
    assert!(module.to_string().contains("call i32 @id()"));
}

#[test]
fn an_intrinsic_with_the_wrong_suffix_gives_up_its_name() {
    let module = edited(|module, f, _| {
        let i32 = module.types.int(32);
        let i64 = module.types.int(64);
        module.declare("llvm.ctpop.i32", i64, &[i64]);
        Builder::at_entry(module, f).intrinsic("ctpop", &[i32], i32, &[Value::Param(0)]);
    });
    verify(&module).unwrap();
    let text = module.to_string();
    assert!(text.contains("declare i64 @llvm.ctpop.i32.i64.i64(i64)"), "{text}");
    assert!(text.contains("declare i32 @llvm.ctpop.i32(i32)"), "{text}");
}

#[test]
fn metadata_outlives_the_value_it_describes() {
    let module = edited(|module, f, insts| module.functions[f].detach(insts[1]));
    verify(&module).unwrap();
    assert!(module.to_string().contains("#dbg_value(i32 poison,"));
}

#[test]
fn uses_of_removed_things_are_faults() {
    assert_eq!(
        fault(|module, f, insts| module.functions[f].detach(insts[0])),
        "an operand was removed from the function: `%unused = add i32 %<removed>, %x.1`"
    );
    assert_eq!(
        fault(|module, f, insts| {
            let exit = module.functions[f].block_of(insts[3]).unwrap();
            module.functions[f].blocks.remove(exit);
        }),
        "a branch goes to a removed block: `br label %<removed>`"
    );
    assert_eq!(
        fault(|module, _, _| {
            let global = module.globals.keys().next().unwrap();
            module.globals.remove(global);
        }),
        "a removed symbol is still used, in `ptr @<removed>`: `%x = load i32, ptr @<removed>`"
    );
    assert_eq!(
        fault(|module, f, insts| module.functions[f].detach(insts[2])),
        "the block `%entry` has no terminator"
    );
}

#[test]
fn a_function_prints_alone_with_its_attributes_in_place() {
    let module = read("define void @f() #0 { ret void }\nattributes #0 = { \"a\"=\"b\" }").unwrap();
    let function = &module.functions[module.function_named("f").unwrap()];
    let text = Printer::new(&module).function(function).to_string();
    assert_eq!(text, "define void @f() \"a\"=\"b\" {\n  ret void\n}\n");
}

#[test]
fn a_search_by_name_sees_every_change() {
    let mut module = amdsim_ir::parse("declare void @b()\ndeclare void @a()").unwrap();
    let b = module.functions.keys().next().unwrap();
    assert_eq!(module.function_named("b"), Some(b));

    module.functions[b].symbol.name = "0".to_owned();
    assert_eq!(module.function_named("b"), None);
    assert_eq!(module.function_named("0"), Some(b));

    let void = module.types.void();
    let added = module.declare("b", void, &[]);
    assert_eq!(module.function_named("b"), Some(added));
    assert_eq!(module.declare("b", void, &[]), added);

    module.functions.remove(added);
    assert_eq!(module.function_named("b"), None);
    assert_ne!(module.declare("b", void, &[]), added);
}
