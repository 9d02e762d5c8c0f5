//! Trying every input.

use amdsim_check::{CheckOptions, FunctionResult, Verdict};

mod support;

use crate::support::{Pair, label};

fn check(text: &str, exhaustive: bool) -> FunctionResult {
    let mut options = CheckOptions::default();
    options.exhaustive = exhaustive;
    // A short search leaves the finding to the count.
    options.budget.launches = if exhaustive { 1 } else { 32 };
    Pair::from_diff(text).check_and_replay(&options).remove(0)
}

/// A function of `ty` that `after` gets wrong where its argument is `wrong`, if there is such a value.
fn masked(ty: &str, wrong: Option<u32>) -> String {
    let test = wrong.map_or("ult TYPE %x, 0".to_owned(), |value| format!("eq TYPE %x, {value}"));
    let text = format!(
        "define noundef TYPE @f(TYPE %x) {{
           %y = add nuw TYPE %x, 3
-          %r = udiv TYPE %y, 2
+          %half = lshr TYPE %y, 1
+          %is = icmp {test}
+          %r = select i1 %is, TYPE 0, TYPE %half
           ret TYPE %r
         }}"
    );
    text.replace("TYPE", ty)
}

#[test]
fn sixteen_bits_are_tried_unasked_and_more_only_when_asked() {
    let bits = |ty, asked| check(&masked(ty, None), asked).evidence.exhausted_bits;
    assert_eq!(
        [bits("i16", false), bits("i20", false), bits("i20", true)],
        [Some(16), None, Some(20)]
    );
}

#[test]
fn the_one_wrong_value_is_found_in_any_block() {
    for wrong in [5, 700_001, (1 << 20) - 4] {
        let Verdict::Miscompile(found) = check(&masked("i20", Some(wrong)), true).verdict else {
            panic!("{wrong} was missed")
        };
        assert_eq!(found.witness.grid, [1, 1, 1]);
        assert_eq!(found.witness.buffers[0].bytes[..3], wrong.to_le_bytes()[..3]);
    }
}

#[test]
fn a_value_on_which_before_is_undefined_is_no_fault() {
    let result = check(&masked("i20", Some((1 << 20) - 2)), true);
    assert_eq!((result.verdict, result.evidence.exhausted_bits), (Verdict::Equivalent, Some(20)));
}

/// A kernel in which each work-item maps an `i16`, and adds `extra`.
fn mapping(extra: &str) -> String {
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %short = trunc i32 %id to i16
           %from = getelementptr i16, ptr addrspace(1) %in, i32 %id
           %x = load i16, ptr addrspace(1) %from
           %beside = getelementptr i16, ptr addrspace(1) %out, i32 %id
-          %y = mul i16 %x, 2
+          %y = shl i16 %x, 1
           %r = {extra}
           store i16 %r, ptr addrspace(1) %beside
           ret void
         }}"
    )
}

#[test]
fn a_kernel_is_tried_on_every_element() {
    assert_eq!(check(&mapping("add i16 %y, 1"), false).evidence.exhausted_bits, Some(16));
    let text = mapping("add i16 %y, 1").replace(
        "+          %y = shl i16 %x, 1",
        "+ %is = icmp eq i16 %x, -9\n+ %twice = shl i16 %x, 1\n+ %y = select i1 %is, i16 0, i16 %twice",
    );
    assert_eq!(label(&check(&text, true).verdict), "wrong-value");
}

#[test]
fn a_note_says_why_not_every_input_was_tried() {
    let cases = [
        (
            masked("i8", None).replace("ult i8 %x, 0", "ugt i32 %id, 500").replace(
                "+          %half",
                "+ %id = call i32 @llvm.amdgcn.workitem.id.x()\n+ %half",
            ),
            "in after, it calls @llvm.amdgcn.workitem.id.x",
        ),
        (masked("i64", None), "its inputs have 64 bits, and the limit is 32"),
        (mapping("add i16 %y, %short"), "its results also depend on the ids of its work-items"),
        (mapping("call i16 @unknown(i16 %y)") + "\ndeclare i16 @unknown(i16)", "it calls @unknown"),
    ];
    for (text, why) in cases {
        let result = check(&text, true);
        assert_eq!(result.evidence.exhausted_bits, None);
        assert_eq!(result.notes, [format!("not every input was tried: {why}")]);
    }
}

#[test]
fn a_proof_says_that_it_keeps_buffers_apart() {
    let result = check(&mapping("add i16 %y, 1").replace("noalias ", ""), false);
    assert_eq!(result.evidence.exhausted_bits, Some(16));
    assert!(result.notes[0].contains("buffers that lie apart"), "{:?}", result.notes);
}
