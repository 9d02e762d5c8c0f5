//! Calls of code that the module does not have, and inline assembly that does nothing.

use amdsim_ir::InlineAsm;

use crate::emit::{Emitter, Regs, seeded};
use crate::machine::access::Cells;
use crate::machine::code::Reg;
use crate::machine::memory::Part;
use crate::machine::wave::{Cell, Latitude, first};
use crate::number::{Scalar, mix, mix_name};
use crate::options::UnknownCalls;
use crate::outcome::{Cause, EventKind};

/// An unknown callee.
pub(crate) struct External {
    pub(crate) name: String,
    /// Whether the call has effects. If not, its result is a seeded function of its arguments.
    pub(crate) is_event: bool,
    /// Whether all lanes get the same results.
    pub(crate) is_uniform: bool,
    /// If it passes values through: the register among the arguments of each result register.
    pub(crate) tied: Vec<usize>,
}

impl External {
    /// The call of assembly that holds nothing but comments. `args` has each argument's number of
    /// registers.
    pub(crate) fn of_assembly(asm: &InlineAsm, args: &[usize]) -> Option<Self> {
        let text = String::from_utf8_lossy(&asm.text);
        let is_comment = |line: &str| {
            line.is_empty() || [";", "//", "#"].iter().any(|mark| line.starts_with(mark))
        };
        if !text.lines().map(str::trim).all(is_comment) {
            return None;
        }
        let constraints =
            asm.constraints.split(',').filter(|each| !each.is_empty() && !each.starts_with('~'));
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            constraints.partition(|each| each.starts_with('='));
        let source = |output: usize| {
            let at = inputs
                .iter()
                .position(|input| input.parse() == Ok(output))
                .filter(|&at| at < args.len())?;
            let start: usize = args[..at].iter().sum();
            Some(start..start + args[at])
        };
        let tied: Option<Vec<_>> = (0..outputs.len()).map(source).collect();
        Some(Self {
            name: format!("asm {text:?}"),
            is_event: asm.side_effect,
            is_uniform: outputs
                .iter()
                .any(|output| output.trim_start_matches(['=', '&', '{']).starts_with('s')),
            tied: tied.into_iter().flatten().flatten().collect(),
        })
    }
}

/// Heeds [`Options::unknown_calls`](crate::Options::unknown_calls) at a call of `name`.
pub(crate) fn note_unknown_call(e: &mut Emitter, name: &str) {
    let name = name.to_owned();
    e.emit_plain(&[], &[], move |m, instr| match m.options.unknown_calls {
        UnknownCalls::Seeded => Ok(()),
        UnknownCalls::Refused => {
            Err(m.unsupported(instr.site, format!("the unknown function @{name}")))
        }
        UnknownCalls::Listed => {
            m.require_order()?;
            if m.record.unknown_calls.iter().all(|known| known.0 != name) {
                let actor = m.actor(instr.site, first(m.wave.exec));
                m.record.unknown_calls.push((name.clone(), actor));
            }
            Ok(())
        }
    });
}

pub(crate) fn call_external(
    e: &mut Emitter,
    external: External,
    args: &[Reg],
    results: &[Scalar],
) -> Regs {
    let passed: Regs = external.tied.iter().map(|&at| args[at]).collect();
    let is_tied = passed.iter().map(|reg| reg.scalar).eq(results.iter().copied());
    let scalars = if is_tied { Vec::new() } else { results.to_vec() };
    let parts = packed(args);
    let key = mix_name(&external.name);
    let made = scalars.clone();
    let is_open = e.judges_machine_code;
    let outs = e.map_cells(&scalars, args, move |m, instr, lane, cells| {
        let mut shared = Cell::default();
        let seed = if external.is_event {
            let bytes = m.bytes_of(cells, &parts);
            m.log(instr.site, lane, EventKind::Call(external.name.clone()), None, &bytes)?;
            cells.iter().for_each(|cell| m.overwrite_undef(lane, cell.provenance));
            m.draw(lane, external.is_uniform)
        } else {
            shared = Cell::derived(0, u64::MAX, cells.iter().copied());
            if m.tracks_latitude && cells.iter().any(|&cell| m.moves_with(cell).is_some()) {
                shared.latitude = Latitude::Any(Cause::Address);
            }
            mix([m.grid.launch.seed, key].into_iter().chain(cells.iter().map(|cell| cell.bits)))
        };
        // In machine code, the result of a comment is whatever its register held.
        if is_open && m.tracks_latitude {
            shared.latitude = Latitude::Any(Cause::Unspecified);
        }
        let result = |(&scalar, at): (&Scalar, u64)| Cell {
            bits: seeded(scalar, mix([seed, at])).bits,
            undef: shared.undef & scalar.mask(),
            ..shared
        };
        Ok(made.iter().zip(0..).map(result).collect::<Cells>())
    });
    if is_tied { passed } else { outs }
}

/// The registers one after another.
fn packed(regs: &[Reg]) -> Vec<Part> {
    let place = |end: &mut usize, reg: &Reg| {
        let offset = std::mem::replace(end, *end + reg.scalar.bytes());
        Some(Part { offset, scalar: reg.scalar })
    };
    regs.iter().scan(0, place).collect()
}
