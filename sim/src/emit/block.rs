//! `memcpy`, `memmove` and `memset`.

use super::emitter::Emitter;
use super::shadows::Dependence;
use crate::effects::Effects;
use crate::emit::Regs;
use crate::machine::access::{Bytes, Transfer};
use crate::machine::code::{Instr, Reg};
use crate::machine::memory::{Access, Byte, Part, Region, ResolvedWave};
use crate::machine::wave::{Cell, lanes};
use crate::machine::{Machine, Step};
use crate::number::Scalar;
use crate::outcome::{EventKind, FaultKind};
use std::ops::Range;

/// The most bytes that one work-item copies or sets at once.
const MAX_BYTES: u64 = 4 << 20;
/// The most parts of a block that is moved for a whole wave at once.
const MAX_PARTS: u64 = 256;

/// Whether the two ranges of a copy may overlap in part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overlap {
    Allowed,
    Forbidden,
}

impl Emitter<'_> {
    /// A block of known size as dwords, or as bytes, if it is small and plain.
    fn block_parts(&self, size: Reg, accesses: &[Access]) -> Option<(u64, Vec<Part>)> {
        let size = self.known(size).filter(|&size| size > 0)?;
        let is_aligned = size.is_multiple_of(4) && accesses.iter().all(|access| access.align >= 4);
        let scalar = if is_aligned { Scalar::I32 } else { Scalar::I8 };
        let is_plain = size / scalar.bytes() as u64 <= MAX_PARTS
            && accesses.iter().all(|access| !access.volatile);
        if !is_plain {
            return None;
        }
        let offsets = (0..size as usize).step_by(scalar.bytes());
        Some((size, offsets.map(|offset| Part { offset, scalar }).collect()))
    }

    /// Copies bytes with their shadows. `accesses` are the store and the load, of no size yet.
    pub(crate) fn copy_memory(
        &mut self,
        [to, from, size]: [Reg; 3],
        accesses: [Access; 2],
        overlap: Overlap,
    ) {
        self.effects |= Effects::READS | Effects::WRITES;
        let block = self.block_parts(size, &accesses);
        let temporaries = block
            .as_ref()
            .map_or_else(Regs::new, |(_, parts)| self.regs(parts.iter().map(|part| part.scalar)));
        let whole = block.map(|(size, parts)| {
            accesses.clone().map(|access| Transfer::new(Access { size, ..access }, parts.clone()))
        });
        self.emit_plain(
            &[],
            &[&[to, from, size], temporaries.as_slice()].concat(),
            move |m, instr| {
                let to = instr.regs[0];
                let from = instr.regs[1];
                let held = &instr.regs[3..];
                count_block(m, instr, [to, from].into_iter().zip(&accesses));
                let provenances = [to, from].map(|reg| {
                    m.wave
                        .regs
                        .common_provenance(reg, m.wave.exec)
                        .filter(|provenance| provenance.region().is_some())
                });
                if let (Some([store, load]), [Some(a), Some(b)]) = (&whole, provenances)
                    && a.bare() != b.bare()
                    && m.load_planes(from, load, held) == Some(0)
                    && m.store_planes(to, store, held) == Some(0)
                {
                    return Ok(());
                }
                for_each_block(m, instr, &accesses[0], |m, lane, store| {
                    let [to, from] = [to, from].map(|reg| m.wave.regs.cell(reg, lane));
                    let load = Access { size: store.size, volatile: false, ..accesses[1].clone() };
                    let bytes = m.load_bytes(lane, from, &load, &[])?;
                    let (to_region, to_address) = Region::route(store.space, to.bits);
                    let (from_region, from_address) = Region::route(load.space, from.bits);
                    let overlaps = to_region == from_region
                        && (1..store.size).contains(&to_address.abs_diff(from_address));
                    if overlaps && overlap == Overlap::Forbidden {
                        m.fault(
                            FaultKind::BadOperand,
                            instr.site,
                            lane,
                            "the two ranges of a memcpy overlap",
                        )?;
                    }
                    m.store_bytes(lane, to, store, || bytes)
                })
            },
        );
    }

    /// Checks what `access` claims about others, for bytes that a block intrinsic has just moved.
    pub(crate) fn claim_field(&mut self, pointer: Reg, access: Access) {
        let transfer = Transfer::new(access, Vec::new());
        self.emit_plain(&[], &[pointer], move |m, instr| {
            let pointer = instr.regs[0];
            if m.locate(pointer, &transfer, &mut ResolvedWave::new()).is_some() {
                return Ok(());
            }
            for lane in lanes(m.wave.exec) {
                if let Some(resolved) =
                    m.resolve(lane, m.wave.regs.cell(pointer, lane), &transfer.access)?
                {
                    m.observe_claims(resolved, &transfer.access)?;
                }
            }
            Ok(())
        });
    }

    /// In latitude mode, makes undef the bytes at `offsets` from `pointer`, which a pass need not copy.
    pub(crate) fn drop_padding(&mut self, pointer: Reg, offsets: Range<i64>) {
        let Some(space) = pointer.scalar.space() else { return };
        self.emit_plain(&[], &[pointer], move |m, instr| {
            if !m.tracks_latitude {
                return Ok(());
            }
            for lane in lanes(m.wave.exec) {
                if let Some((at, len)) =
                    m.bytes_around(lane, m.wave.regs.cell(instr.regs[0], lane), space, &offsets)
                {
                    m.spoil(at, len, Byte::make_undef);
                }
            }
            Ok(())
        });
    }

    /// Sets bytes to the `i8` in `value`.
    pub(crate) fn fill_memory(&mut self, [to, value, size]: [Reg; 3], access: Access) {
        self.effects |= Effects::WRITES;
        let block = self.block_parts(size, std::slice::from_ref(&access));
        let units = block.as_ref().map_or_else(Vec::new, |(_, parts)| {
            let unit = match parts[0].scalar {
                Scalar::I8 => value,
                dword => self.map(dword, [value], Dependence::Bits(1), |[byte]: [u32; 1]| {
                    byte.wrapping_mul(0x0101_0101)
                }),
            };
            vec![unit; parts.len()]
        });
        let whole =
            block.map(|(size, parts)| Transfer::new(Access { size, ..access.clone() }, parts));
        self.emit_plain(&[], &[&[to, value, size], units.as_slice()].concat(), move |m, instr| {
            let to = instr.regs[0];
            count_block(m, instr, [(to, &access)].into_iter());
            if whole
                .as_ref()
                .is_some_and(|store| m.store_planes(to, store, &instr.regs[3..]) == Some(0))
            {
                return Ok(());
            }
            for_each_block(m, instr, &access, |m, lane, store| {
                let mut byte = [Byte::default()];
                let value = m.wave.regs.cell(instr.regs[1], lane);
                Byte::encode(Cell { latitude: value.latitude.widen_to_any(), ..value }, &mut byte);
                m.store_bytes(lane, m.wave.regs.cell(to, lane), store, || {
                    Bytes::from_elem(byte[0], store.size as usize)
                })
            })
        });
    }
}

/// Counts a block as the 16-byte accesses that it would be split into.
fn count_block<'a>(m: &mut Machine, instr: &Instr, sides: impl Iterator<Item = (Reg, &'a Access)>) {
    const PIECE: u64 = 16;
    if !m.options.counters {
        return;
    }
    for (pointer, access) in sides {
        let regs = &m.wave.regs;
        let blocks: Vec<_> = lanes(m.wave.exec)
            .map(|lane| (lane, regs.bits(pointer, lane), regs.bits(instr.regs[2], lane)))
            .collect();
        let longest = blocks.iter().map(|&(_, _, size)| size).max().unwrap_or(0).min(MAX_BYTES);
        for offset in (0..longest).step_by(PIECE as usize) {
            let pieces = blocks
                .iter()
                .filter(|&&(_, _, size)| offset < size)
                .map(|&(lane, at, _)| (lane, at.wrapping_add(offset)));
            m.count_addresses(
                &pieces.collect::<Vec<_>>(),
                &Access { size: PIECE.min(longest - offset), ..access.clone() },
            );
        }
    }
}

/// Calls `each` with the store of every active lane that has bytes to write.
fn for_each_block(
    m: &mut Machine,
    instr: &Instr,
    store: &Access,
    each: impl Fn(&mut Machine, usize, &Access) -> Step,
) -> Step {
    m.require(instr, instr.regs[2], m.wave.exec, "the length")?;
    for lane in lanes(m.wave.exec) {
        let access = Access {
            size: m.wave.regs.bits(instr.regs[2], lane),
            volatile: false,
            ..store.clone()
        };
        if access.size > MAX_BYTES {
            m.resolve(lane, m.wave.regs.cell(instr.regs[0], lane), &access)?;
            return Err(m.unsupported(
                instr.site,
                format!("a block of more than {MAX_BYTES} bytes for one work-item"),
            ));
        }
        if access.size > 0 {
            if store.volatile {
                m.log(instr.site, lane, EventKind::Compound, None, &[])?;
            }
            each(m, lane, &access)?;
            m.check_budget()?;
        }
    }
    Ok(())
}
