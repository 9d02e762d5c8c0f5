//! `printf` and `assert`, in the forms that clang and Triton emit.

use amdsim_ir::{Function, Value};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::access::Cells;
use crate::machine::code::SiteId;
use crate::machine::contract::Conduct;
use crate::machine::memory::{Access, Direction};
use crate::machine::print::format::{Argument, Conversion, conversions};
use crate::machine::print::{Message, records};
use crate::machine::wave::Cell;
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;

/// The functions that have C's names.
pub(crate) const C_ROWS: &[Row] = &[
    printing("printf", "_(p,...)", printf),
    printing("__printf_alloc", "p(i32)", allocate).does(Effects::WRITES),
    printing("__assert_fail", "void(p,p,i32,p)", fail).does(Effects::CONTROL),
];

/// Those of ROCm's device library.
pub(super) const ROWS: &[Row] = &[
    printing("printf_begin", "i64(i64)", |e, c| begin(e, c, STDOUT)),
    printing("fprintf_stdout_begin", "i64()", |e, c| begin(e, c, STDOUT)),
    printing("fprintf_stderr_begin", "i64()", |e, c| begin(e, c, STDERR)),
    printing("printf_append_args", APPEND_ARGS, append_words),
    printing("fprintf_append_args", APPEND_ARGS, append_words),
    printing("printf_append_string_n", "i64(i64,p,i64,i32)", append_string),
    printing("fprintf_append_string_n", "i64(i64,p,i64,i32)", append_string),
];

const APPEND_ARGS: &str = "i64(i64,i32,i64,i64,i64,i64,i64,i64,i64,i32)";

/// The first word of a message.
const STDOUT: u64 = 0;
const STDERR: u64 = 1;

const fn printing(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::EVENT.union(Effects::READS))
}

/// Whether `function` is a definition from the device library for which its row stands in: that
/// of `printf` is a stub, and the other would not tell which work-item a record is from.
pub(crate) fn needs_host(function: &Function) -> bool {
    match function.name() {
        "printf" => function.variadic,
        name => name == "__printf_alloc",
    }
}

/// Runs `each` for every lane, on the registers of all the arguments.
fn for_each_lane(
    e: &mut Emitter,
    call: &CallSite,
    each: impl Fn(&mut Machine, (SiteId, usize), &[Cell]) -> Step<Cells> + Send + Sync + 'static,
) -> Lowered {
    e.check_conduct(Conduct::HAS_EFFECT, "printing");
    let ins: Regs = call.args.iter().flat_map(|arg| arg.regs.iter().copied()).collect();
    Ok(e.map_cells(&call.results, &ins, move |m, instr, lane, cells| {
        each(m, (instr.site, lane), cells)
    }))
}

/// The load of one character through an argument.
fn character(call: &CallSite, index: usize) -> Lowered<Access> {
    let (address, access) = call.access(index, 1, Direction::Read)?;
    address.pointer()?;
    Ok(Access { align: 1, is_ignored: false, ..access })
}

/// One of the variable arguments of `printf`.
struct Passed {
    /// Its registers among those of the call.
    regs: std::ops::Range<usize>,
    /// The bytes of each.
    bytes: usize,
    /// Present if it is a pointer.
    access: Option<Access>,
    is_constant: bool,
}

impl Passed {
    fn read(&self, m: &mut Machine, lane: usize, how: &Conversion, all: &[Cell]) -> Step<Argument> {
        let cells = &all[self.regs.clone()];
        let Some(access) = self.access.as_ref().filter(|_| how.is_string()) else {
            let cells = cells.iter().copied().take(how.elements).collect();
            return Ok(Argument::Numbers { bytes: self.bytes, cells });
        };
        let bytes = match cells[0].bits {
            0 if cells[0].provenance.region().is_none() => b"(null)".to_vec(),
            _ => records::values(&m.load_string(lane, cells[0], access, how.longest_string())?),
        };
        // OpenCL allows only literals here, and LLVM prints `???` for anything else.
        Ok(Argument::Text { bytes, may_vary: !self.is_constant })
    }
}

fn printf(e: &mut Emitter, call: &CallSite) -> Lowered {
    let format = character(call, 0)?;
    let mut passed = Vec::new();
    let mut end = 1;
    let values = call.call.args.iter().filter_map(|arg| arg.value());
    for (index, (arg, value)) in call.args.iter().zip(values).enumerate().skip(1) {
        let first = arg.regs.first().ok_or_else(|| call.wrong_signature())?;
        passed.push(Passed {
            regs: end..end + arg.regs.len(),
            bytes: first.scalar.bytes().next_power_of_two(),
            access: character(call, index).ok(),
            is_constant: matches!(value, Value::Const(_)),
        });
        end += arg.regs.len();
    }
    for_each_lane(e, call, move |m, (site, lane), cells| {
        let format = records::values(&m.load_string(lane, cells[0], &format, usize::MAX)?);
        let mut arguments = Vec::new();
        for (conversion, passed) in conversions(&format).iter().zip(&passed) {
            arguments.push(passed.read(m, lane, conversion, cells)?);
        }
        m.print(site, lane, Message { format, arguments, is_error: false })?;
        Ok(smallvec![Cell::exact(0)])
    })
}

fn allocate(e: &mut Emitter, call: &CallSite) -> Lowered {
    if call.results[0].bits() != 64 {
        return Err(call.wrong_signature());
    }
    for_each_lane(e, call, |m, (site, lane), cells| {
        m.require_cell(site, lane, cells[0], "the size")?;
        Ok(smallvec![m.allocate_record(site, lane, cells[0].bits)?])
    })
}

/// `__assert_fail(condition, file, line, function)`.
fn fail(e: &mut Emitter, call: &CallSite) -> Lowered {
    let accesses = [character(call, 0)?, character(call, 1)?, character(call, 3)?];
    e.check_conduct(Conduct::NEVER_RETURNS, "a failed assertion");
    for_each_lane(e, call, move |m, (site, lane), cells| {
        let mut text = |index: usize, access| {
            let bytes = records::values(&m.load_string(lane, cells[index], access, usize::MAX)?);
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        let condition = text(0, &accesses[0])?;
        let file = text(1, &accesses[1])?;
        let function = text(3, &accesses[2])?;
        let line = cells[2].bits;
        let detail = format!("assertion `{condition}` failed at {file}:{line}, in {function}");
        m.fault(FaultKind::Trap, site, lane, detail).map(|()| Cells::new())
    })
}

fn begin(e: &mut Emitter, call: &CallSite, stream: u64) -> Lowered {
    for_each_lane(e, call, move |m, at, _| {
        let descriptor = m.begin_message(at.0)?;
        Ok(smallvec![m.append_words(at, descriptor, &[Cell::exact(stream)], false)?])
    })
}

/// `(descriptor, count, seven words, is_last)`.
fn append_words(e: &mut Emitter, call: &CallSite) -> Lowered {
    for_each_lane(e, call, |m, at, cells| {
        let words = &cells[2..][..cells[1].bits.min(7) as usize];
        Ok(smallvec![m.append_words(at, cells[0], words, cells[9].bits != 0)?])
    })
}

/// `(descriptor, string, length, is_last)`. The length counts the terminator.
fn append_string(e: &mut Emitter, call: &CallSite) -> Lowered {
    let access = character(call, 1)?;
    for_each_lane(e, call, move |m, at, cells| {
        let length = if cells[1].bits == 0 { 0 } else { cells[2].bits as usize };
        let mut bytes = m.load_string(at.1, cells[1], &access, length)?;
        bytes.push(Default::default());
        Ok(smallvec![m.extend_message(at, cells[0], &bytes, cells[3].bits != 0)?])
    })
}
