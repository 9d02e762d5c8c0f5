//! Each analysis against its definition on random graphs, and cycles against opt-22.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use cranelift_entity::EntityRef;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::{BlockId, FuncId, Function, Module, Value, parse};

/// A function whose block `n` is `%bn` and has the targets `edges[n]`.
fn function_text(name: &str, edges: &[Vec<usize>]) -> String {
    let mut text = format!("define void @{name}(i32 %x) {{\n");
    for (block, targets) in edges.iter().enumerate() {
        let case = |(value, target)| format!("i32 {value}, label %b{target} ");
        text += &match targets.split_first() {
            None => format!("b{block}: ret void\n"),
            Some((default, rest)) => {
                let cases: String = rest.iter().enumerate().map(case).collect();
                format!("b{block}: switch i32 %x, label %b{default} [{cases}]\n")
            }
        };
    }
    text + "}\n"
}

fn random_functions(count: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let function = |index| {
        let blocks = random.random_range(2..14);
        let targets = |_| {
            let count = [0, 1, 1, 1, 2, 2, 2, 3][random.random_range(0..8)];
            (0..count).map(|_| random.random_range(1..blocks)).collect()
        };
        function_text(&format!("f{index}"), &(0..blocks).map(targets).collect::<Vec<_>>())
    };
    (0..count).map(function).collect()
}

fn for_random_graphs(mut check: impl FnMut(&Function, &Cfg)) {
    let module = parse(&random_functions(1000)).unwrap();
    module.functions.iter().for_each(|(_, function)| check(function, &Cfg::new(function)));
}

/// The blocks that paths from `starts` reach while they stay on `allowed` blocks.
fn reached(cfg: &Cfg, starts: &[BlockId], allowed: impl Fn(BlockId) -> bool) -> BTreeSet<BlockId> {
    let mut found = BTreeSet::new();
    let mut stack = starts.to_vec();
    while let Some(block) = stack.pop() {
        if allowed(block) && found.insert(block) {
            stack.extend(cfg.successors(block));
        }
    }
    found
}

#[test]
fn dominators_and_frontiers_match_their_definitions() {
    for_random_graphs(|function, cfg| {
        let entry = [function.entry().unwrap()];
        let order = cfg.reverse_postorder();
        assert_eq!(BTreeSet::from_iter(order.iter().copied()), reached(cfg, &entry, |_| true));
        let tree = Dominators::new(function, cfg);
        let frontiers = tree.frontiers(cfg);
        for a in function.blocks.keys() {
            let avoiding = reached(cfg, &entry, |block| block != a);
            for b in function.blocks.keys() {
                assert_eq!(tree.dominates(a, b), !avoiding.contains(&b));
                let feeds = |&from: &BlockId| cfg.is_reachable(from) && tree.dominates(a, from);
                let ends =
                    cfg.predecessors(b).iter().any(feeds) && (a == b || !tree.dominates(a, b));
                assert_eq!(frontiers[a].contains(&b), ends);
                assert_eq!(tree.children(a).contains(&b), tree.immediate(b) == Some(a));
            }
        }
        for (index, &block) in order.iter().enumerate() {
            let nearest = order[..index].iter().rfind(|&&above| tree.dominates(above, block));
            assert_eq!(tree.immediate(block), nearest.copied());
        }
    });
}

#[test]
fn the_iterated_frontier_is_the_closure_of_the_frontiers() {
    for_random_graphs(|function, cfg| {
        let tree = Dominators::new(function, cfg);
        let frontiers = tree.frontiers(cfg);
        for step in [2, 3, 5] {
            let blocks: Vec<_> = function.blocks.keys().skip(1).step_by(step).collect();
            let mut closure = BTreeSet::new();
            let mut stack = blocks.clone();
            while let Some(block) = stack.pop() {
                stack.extend(frontiers[block].iter().filter(|&&at| closure.insert(at)));
            }
            let mut found = tree.iterated_frontier(cfg, &blocks);
            found.sort();
            assert_eq!(found, Vec::from_iter(closure));
        }
    });
}

#[test]
fn post_dominators_match_their_definition() {
    let mut checked = 0;
    for_random_graphs(|function, cfg| {
        let tree = PostDominators::new(function, cfg);
        let can_end = |from, avoided| {
            let found = reached(cfg, &[from], |block| Some(block) != avoided);
            found.into_iter().any(|block| cfg.successors(block).is_empty())
        };
        assert!(function.blocks.keys().all(|block| tree.post_dominates(block, block)));
        if function.blocks.keys().all(|block| can_end(block, None)) {
            checked += 1;
            for a in function.blocks.keys() {
                for b in function.blocks.keys() {
                    assert_eq!(tree.post_dominates(a, b), !can_end(b, Some(a)));
                }
            }
        }
    });
    assert!(checked > 100);
}

#[test]
fn cycles_are_the_strong_components_that_remain_without_headers() {
    let mut irreducible = 0;
    let mut nested = 0;
    for_random_graphs(|function, cfg| {
        let cycles = Cycles::new(function, cfg);
        for parent in cycles.iter().map(Some).chain([None]) {
            let region = parent.map_or(cfg.reverse_postorder(), |id| &cycles.blocks(id)[1..]);
            let from = |block| reached(cfg, cfg.successors(block), |at| region.contains(&at));
            for &block in region {
                let mut component = from(block);
                component.retain(|&other| from(other).contains(&block));
                let holds =
                    |&id: &CycleId| cycles.parent(id) == parent && cycles.contains(id, block);
                let child = cycles.iter().find(holds);
                let blocks = child.map_or(&[][..], |id| cycles.blocks(id));
                assert_eq!(BTreeSet::from_iter(blocks.iter().copied()), component);
                assert_eq!(cycles.innermost(block) == parent, child.is_none());
            }
        }
        for id in cycles.iter() {
            let outside = |&from: &BlockId| cfg.is_reachable(from) && !cycles.contains(id, from);
            let is_entry = |&block: &BlockId| cfg.predecessors(block).iter().any(outside);
            assert!(is_entry(&cycles.header(id)));
            assert_eq!(cycles.is_reducible(id), !cycles.blocks(id)[1..].iter().any(is_entry));
            assert!(cycles.children(id).iter().all(|&child| cycles.parent(child) == Some(id)));
            assert_eq!(cycles.depth(id), cycles.parent(id).map_or(0, |up| cycles.depth(up)) + 1);
            irreducible += usize::from(!cycles.is_reducible(id));
            nested += usize::from(cycles.depth(id) > 2);
        }
    });
    assert!(irreducible > 50 && nested > 20);
}

#[test]
#[ignore = "needs opt-22"]
fn cycles_have_the_headers_that_llvm_chooses() {
    let text = random_functions(1000);
    let mut opt = Command::new("opt-22")
        .args(["-passes=print<cycles>", "-disable-output"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    opt.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let printed = String::from_utf8(opt.wait_with_output().unwrap().stderr).unwrap();
    let reports: Vec<_> = printed.split("CycleInfo for function").skip(1).collect();
    assert_eq!(reports.len(), 1000);
    for ((_, function), report) in parse(&text).unwrap().functions.iter().zip(reports) {
        // A line reads `depth=1: entries(%b2 %b1) %b3`, header first.
        let theirs = report.lines().filter_map(|line| {
            let (depth, blocks) = line.trim().strip_prefix("depth=")?.split_once(": entries(")?;
            let header = blocks.trim_start_matches('%').split([' ', ')']).next()?;
            Some((header, depth.parse().ok()?, blocks.split_whitespace().count()))
        });
        let cycles = Cycles::new(function, &Cfg::new(function));
        let ours = cycles.iter().map(|id| {
            let header = function.blocks[cycles.header(id)].name.as_deref().unwrap();
            (header, cycles.depth(id), cycles.blocks(id).len())
        });
        assert_eq!(BTreeSet::from_iter(ours), BTreeSet::from_iter(theirs), "{}", function.name());
    }
}

#[test]
fn a_deep_nest_of_loops_needs_no_deep_stack() {
    const DEPTH: usize = 20_000;
    let targets = |block| match block {
        _ if block <= DEPTH => vec![block + 1],
        _ if block <= 2 * DEPTH => vec![2 * DEPTH + 1 - block, block + 1],
        _ => Vec::new(),
    };
    let edges: Vec<_> = (0..2 * DEPTH + 2).map(targets).collect();
    let module = parse(&function_text("f", &edges)).unwrap();
    let function = &module.functions[FuncId::new(0)];
    let blocks: Vec<_> = function.blocks.keys().collect();
    let cfg = Cfg::new(function);
    let cycles = Cycles::new(function, &cfg);
    assert_eq!(cycles.depth(cycles.innermost(blocks[DEPTH]).unwrap()) as usize, DEPTH);
    assert!(Dominators::new(function, &cfg).dominates(blocks[1], blocks[2 * DEPTH]));
    assert!(PostDominators::new(function, &cfg).post_dominates(blocks[2 * DEPTH], blocks[1]));
}

#[test]
fn a_user_is_listed_once() {
    let module =
        parse("define i32 @f(i32 %x) { %a = add i32 %x, %x %b = mul i32 %a, %x ret i32 %b }");
    let module = module.unwrap();
    let function = &module.functions[FuncId::new(0)];
    let insts: Vec<_> = function.all_insts().collect();
    let uses = Uses::new(function);
    assert_eq!(uses.users(Value::Param(0)), &insts[..2]);
    assert_eq!(uses.users(insts[0]), [insts[1]]);
    assert_eq!(uses.users(insts[2]), []);
}

fn names<'a>(module: &Module, functions: impl IntoIterator<Item = &'a FuncId>) -> String {
    let names: BTreeSet<_> = functions.into_iter().map(|&id| module.functions[id].name()).collect();
    Vec::from_iter(names).join(" ")
}

#[test]
fn reach_follows_calls_constants_aliases_and_initializers() {
    let module = parse(
        r#"@inner = global ptr @listed
        @outer = global { ptr, ptr } { ptr @inner, ptr @outer }
        @far = global i32 0
        @llvm.compiler.used = appending global [1 x ptr] [ptr @kept]
        @other_name = alias void (), ptr @aliased
        declare void @external(ptr)
        declare void @llvm.trap()
        define void @kept() { ret void }
        define void @listed() { ret void }
        define void @aliased() { call void @aliased() call void @llvm.trap() ret void }
        define void @passed() { store i32 0, ptr @far ret void }
        define void @passer() { call void @external(ptr @passed) ret void }
        define void @indirect(ptr %f) { call void %f() ret void }
        define void @direct() {
          call void @other_name()
          call void asm "", ""()
          store i8 0, ptr getelementptr (i8, ptr @outer, i64 1)
          ret void
        }"#,
    )
    .unwrap();
    let graph = CallGraph::new(&module);
    let id = |name| module.function_named(name).unwrap();
    let reach = |name| {
        let Reach { functions, globals } = graph.reach(id(name));
        let globals = globals.into_iter().map(|id| module.globals[id].symbol.name.as_str());
        (names(&module, &functions), BTreeSet::from_iter(globals))
    };
    assert_eq!(names(&module, graph.address_taken()), "listed passed");
    assert!(graph.is_address_taken(id("passed")) && !graph.is_address_taken(id("kept")));
    assert_eq!(names(&module, graph.callees(id("direct"))), "aliased");
    assert_eq!(names(&module, graph.callers(id("aliased"))), "aliased direct");
    assert_eq!(
        reach("direct"),
        ("aliased direct listed llvm.trap".into(), ["inner", "outer"].into())
    );
    assert_eq!(reach("indirect"), ("indirect listed passed".into(), ["far"].into()));
    let those = |test: fn(&CallGraph, FuncId) -> bool| {
        names(&module, &Vec::from_iter(module.functions.keys().filter(|&id| test(&graph, id))))
    };
    assert_eq!(those(CallGraph::has_indirect_call), "indirect");
    assert_eq!(those(CallGraph::has_external_call), "passer");
}
