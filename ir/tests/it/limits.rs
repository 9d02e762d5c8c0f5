//! Input past a limit is refused, and long input below the limits neither recurses nor explodes.

use crate::support::{read, reprint};

const LONG: usize = 20_000;
const VERY_DEEP: usize = 200_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

fn nested_modules(depth: usize) -> [String; 5] {
    [
        format!("@g = external global {}", nest("[1 x ", "i8", "]", depth)),
        format!("declare void @f({})", nest("{", "i8", "}", depth)),
        format!("@g = global ptr {}", nest("getelementptr (i8, ptr ", "@g", ", i32 1)", depth)),
        format!("!0 = !{{{}}}", nest("!{", "null", "}", depth)),
        lines(depth, |i| format!("%t{i} = type {{ %t{} }}", i + 1))
            + &format!("%t{depth} = type i8"),
    ]
}

fn assert_refused(text: &str, reason: &str) {
    let error = amdsim_ir::parse(text).expect_err(reason);
    assert!(error.unsupported && error.message.contains(reason), "{error}");
}

#[test]
fn nesting_works_up_to_the_limit() {
    for (index, text) in nested_modules(256).iter().enumerate() {
        reprint(index, text);
    }
    for text in [257, VERY_DEEP].map(nested_modules).concat() {
        assert_refused(&text, "nesting deeper than 256 levels");
    }
}

#[test]
fn short_forms_cannot_stand_for_too_much() {
    let splats = lines(100, |i| format!("@g{i} = global <65536 x i32> splat (i32 {i})"));
    let aliases = lines(64, |i| format!("%t{} = type [1 x {{ %t{i}, %t{i} }}]", i + 1));
    for text in [splats, aliases + "%t0 = type i8"] {
        assert_refused(&text, "too large when they are spelled out");
    }
    assert_refused(&format!("@g = global i8 {}", "9".repeat(LONG + 1)), "digits");
}

#[test]
fn numbers_without_spaces_are_refused_at_once() {
    let error = read(&"-1".repeat(1 << 20)).unwrap_err();
    assert!(error.contains("expected a space"), "{error}");
}

#[test]
fn long_chains_do_not_recurse() {
    let last = format!("!{LONG} = !{{}}");
    reprint("metadata", &(lines(LONG, |i| format!("!{i} = !{{!{}}}", i + 1)) + &last));
    let last = format!("@a{LONG} = global i8 0");
    reprint("aliases", &(lines(LONG, |i| format!("@a{i} = alias i8, ptr @a{}", i + 1)) + &last));
    let blocks = lines(LONG, |i| format!("b{i}: br label %b{}", i + 1));
    reprint("blocks", &format!("define void @f() {{ {blocks} b{LONG}: ret void }}"));
    reprint("comments", &"; nothing\n".repeat(10 * LONG));
}
