//! Inline assembly in IR. Its operands are copied to the hardware registers that their constraints
//! allow, its instructions run as machine code does, and its results are copied back.

use std::sync::Arc;

use amdsim_asm::Assembly;
use amdsim_asm::model::{File, Function, Instruction, Register};

use super::builder::{Context, VectorFile};
use super::constraints::{Binding, Place, bind};
use super::flow::Labels;
use super::{build, image, modes};
use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::code::Reg;
use crate::machine::wave::hardware::{Hardware, Sgpr, Vgpr};
use crate::machine::wave::{Cell, Latitude, Mask, first, has, lanes, plane_of};
use crate::number::mode::Mode;
use crate::number::{Scalar, Scalars};
use crate::options::Approximation;
use crate::outcome::Cause;

/// A call of inline assembly.
pub(crate) struct InlineCall<'a> {
    pub(crate) text: &'a str,
    pub(crate) constraints: &'a str,
    pub(crate) args: Vec<&'a [Reg]>,
    /// The types of the registers of each result.
    pub(crate) results: Vec<Scalars>,
}

/// Whether this text of inline assembly may change the `MODE` register.
pub(crate) fn may_set_mode(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    ["s_setreg", "s_round_mode", "s_denorm_mode"].iter().any(|name| text.contains(name))
}

pub(super) fn refuse<T>(how: impl std::fmt::Display) -> Lowered<T> {
    Err(Unsupported(format!("inline assembly {how}")))
}

/// The instructions of `text`.
pub(super) fn parse(text: &str) -> Lowered<Function> {
    match Assembly::parse(&format!(".Lstart: {text}")) {
        Ok(mut assembly)
            if assembly.functions.len() == 1
                && assembly.externals.is_empty()
                && assembly.variables.is_empty() =>
        {
            Ok(assembly.functions.remove(0))
        }
        Ok(_) => refuse("that names symbols"),
        Err(error) => refuse(format!("that cannot be read: {}", error.message)),
    }
}

pub(crate) fn lower(e: &mut Emitter, call: &InlineCall) -> Lowered {
    e.read_inactive_lanes();
    if !image::is_modelled(e.target.processor) {
        return refuse(format!("for {}", e.target.processor.name));
    }
    let Binding { text, inputs, outputs } = bind(e, call)?;
    let function = parse(&text)?;
    let operands = inputs.iter().flatten().chain(&outputs).map(|place| place.register);
    let file = VectorFile::holding(
        function.instructions.iter().flat_map(Instruction::registers).chain(operands),
        1,
    );

    e.emit_plain(&[], &[], move |m, _| {
        file.reserve(&mut m.wave.hardware);
        m.wave.hardware.set_pair(Sgpr::EXEC, m.wave.exec);
        m.wave.hardware.set_pair(Sgpr::OUTER_EXEC, m.wave.exec);
        Ok(())
    });
    let mut given = vec![Register::new(File::Scalar, Register::EXEC, 2)];
    for (place, regs) in inputs.iter().zip(&call.args) {
        if let Some(place) = *place {
            copy_in(e, file, place, regs);
            given.push(place.register);
        }
    }
    body(e, &function, file, given)?;
    e.emit_plain(&[], &[], |m, instr| {
        m.wave.exec = m.wave.hardware.pair(Sgpr::OUTER_EXEC);
        if m.wave.hardware.mask(Sgpr::EXEC, m.grid.wave_size) == m.wave.exec {
            Ok(())
        } else {
            Err(m.unsupported(instr.site, "inline assembly that leaves exec changed"))
        }
    });
    let args = call.args.concat();
    let each = |(&place, scalars): (&Place, &Scalars)| copy_out(e, file, place, scalars, &args);
    Ok(outputs.iter().zip(&call.results).flat_map(each).collect())
}

/// The instructions. They may only read the registers that are `given` and those that they write,
/// since the IR does not say what the others hold.
fn body(
    e: &mut Emitter,
    function: &Function,
    file: VectorFile,
    mut given: Vec<Register>,
) -> Lowered<()> {
    let mut labels = Labels::default();
    labels.add_function(function, e.pc());
    let context = Context {
        target: *e.target,
        simd: e.simd(),
        file,
        labels: Arc::new(labels),
        approximation: Approximation::Nearest,
    };
    let mode = Mode::default();
    let built: Vec<_> =
        function.instructions.iter().map(|each| build(&context, each, e.site, mode)).collect();
    given.extend(built.iter().flat_map(|built| &built.writes).map(|&(register, _)| register));
    let is_whole = built.iter().all(|built| built.is_modelled);
    for instruction in &function.instructions {
        let mut singles = instruction.registers().flat_map(|all| {
            (all.first..all.end()).map(move |number| Register::new(all.file, number, 1))
        });
        if is_whole && singles.any(|single| !given.iter().any(|known| known.overlaps(single))) {
            return refuse(format!(
                "in which {} reads a register that is not passed in",
                instruction.mnemonic
            ));
        }
    }
    for (instruction, built) in function.instructions.iter().zip(built) {
        let mut run = built.run;
        if built.reads_mode {
            run = modes::follow(context.clone(), instruction.clone(), e.site, mode, run);
        }
        let staging = e.regs(built.staging);
        e.push(&staging, &[], run);
    }
    Ok(())
}

/// Where the vector registers of `register` start.
fn vectors(file: VectorFile, register: Register) -> Vgpr {
    Vgpr(register.first + if register.file == File::Accumulator { file.vgprs } else { 0 })
}

fn copy_in(e: &mut Emitter, file: VectorFile, Place { register, is_mask }: Place, regs: &[Reg]) {
    let dwords = if is_mask {
        regs.into()
    } else {
        e.repack(regs, &vec![Scalar::I32; register.count.into()])
    };
    e.emit_plain(&[], &dwords, move |m, instr| {
        let (regs, hardware) = (&m.wave.regs, &mut m.wave.hardware);
        for (&reg, at) in instr.regs.iter().zip(0..) {
            let scalar = Sgpr((register.first + at) as u8);
            match register.file {
                _ if is_mask => {
                    hardware.set_mask(scalar, m.grid.wave_size, regs.truth(reg) & m.wave.exec)
                }
                File::Scalar => hardware[scalar] = regs.bits(reg, first(m.wave.exec)) as u32,
                _ => hardware[vectors(file, register).plus(at)] = *regs.plane(reg),
            }
        }
        Ok(())
    });
}

/// In latitude mode, a result is open if any lane of any of `args` is more than its bits.
fn copy_out(
    e: &mut Emitter,
    file: VectorFile,
    place: Place,
    scalars: &[Scalar],
    args: &[Reg],
) -> Regs {
    let Place { register, is_mask } = place;
    let dwords = if is_mask {
        e.regs([Scalar::BOOL])
    } else {
        e.regs(vec![Scalar::I32; register.count.into()])
    };
    let count = dwords.len();
    let value = move |hardware: &Hardware, at: u16, lane: usize| {
        let scalar = Sgpr((register.first + at) as u8);
        match register.file {
            _ if is_mask => has(hardware.pair(scalar), lane).into(),
            File::Scalar => hardware[scalar],
            _ => hardware[vectors(file, register).plus(at)][lane],
        }
    };
    e.emit_plain(&dwords, args, move |m, instr| {
        let (outs, args) = instr.regs.split_at(count);
        let unclean: Mask =
            args.iter().fold(0, |all, &arg| all | m.wave.regs.shadow(arg).unclean());
        for (&out, at) in outs.iter().zip(0..) {
            let plane = plane_of(|lane| value(&m.wave.hardware, at, lane));
            m.wave.regs.write(out, &plane);
            if m.tracks_latitude && unclean & m.wave.exec != 0 {
                for lane in lanes(m.wave.exec) {
                    let latitude = Latitude::Any(Cause::Unspecified);
                    m.wave.regs.set(
                        out,
                        lane,
                        Cell { latitude, ..Cell::exact(plane[lane].into()) },
                    );
                }
            }
        }
        Ok(())
    });
    if is_mask { dwords } else { e.repack(&dwords, scalars) }
}
