//! The RUN lines of LLVM's tests.

use amdsim_passes::{RunLine, RunTool};

fn only(text: &str) -> RunLine {
    let mut lines = RunLine::read_all(text);
    assert_eq!(lines.len(), 1, "{lines:?}");
    lines.remove(0)
}

#[test]
fn a_line_gives_its_target_passes_and_flags() {
    let run = only(
        "\u{feff}; NOTE\r\n; RUN: opt -S -mtriple amdgcn-- -mcpu=gfx900 -mattr=+a \\\r\n\
         ; RUN:   -mattr=-b -passes='sroa,function(gvn)' -limit=4 < %s | FileCheck %s\r\n",
    );
    assert_eq!((run.line, run.tool), (2, RunTool::Opt));
    assert_eq!(
        [run.triple, run.mcpu, run.mattr, run.passes].map(Option::unwrap),
        ["amdgcn--", "gfx900", "+a,-b", "sroa,function(gvn)"]
    );
    assert_eq!(run.flags, ["-limit=4"]);
}

#[test]
fn passes_as_flags_and_pipes_make_one_list() {
    let run = only("; RUN: opt -amdgpu-promote-alloca %s | opt -O2 -S | FileCheck %s");
    assert_eq!(run.passes.unwrap(), "amdgpu-promote-alloca,default<O2>");
}

#[test]
fn what_writes_files_or_loads_code_is_dropped() {
    let run = only(
        "; RUN: opt -load-pass-plugin x.so -pass-remarks-output=r -passes=dot-cfg,gvn @more %s -o %t",
    );
    assert_eq!((run.passes.unwrap(), run.flags), ("gvn".to_owned(), vec![]));
    assert_eq!(
        run.dropped,
        ["-load-pass-plugin=x.so", "-pass-remarks-output=r", "dot-cfg", "@more"]
    );
}

#[test]
fn lines_about_failures_or_other_files_are_left_out() {
    let text =
        "; RUN: not opt -passes=gvn %s\n; RUN: opt -passes=gvn %t\n; RUN: llc -march=r600 < %s";
    let run = only(text);
    assert_eq!((run.tool, run.is_amdgcn()), (RunTool::Llc, false));
}
