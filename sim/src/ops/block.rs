//! `memcpy`, `memmove` and `memset`.

use super::Rule;
use crate::code::{Instr, Reg, Scalar};
use crate::lower::{Emitter, Regs};
use crate::machine::{Machine, Step};
use crate::memory::{Access, Byte, Bytes, Part, Transfer};
use crate::wave::{Cell, lanes};
use crate::{EventKind, FaultKind};

/// The most bytes that one work-item copies or sets at once.
const MAX_BYTES: u64 = 4 << 20;
/// The most parts of a block that is moved for a whole wave at once.
const MAX_PARTS: u64 = 256;

impl Emitter<'_> {
    /// A block of known size as dwords, or as bytes, if it is small and plain.
    fn block_parts(&self, size: Reg, accesses: &[Access]) -> Option<(u64, Vec<Part>)> {
        let size = self.known(size).filter(|&size| size > 0)?;
        let is_aligned = size.is_multiple_of(4) && accesses.iter().all(|access| access.align >= 4);
        let scalar = if is_aligned { Scalar::I32 } else { Scalar::I8 };
        let is_plain = size / scalar.bytes() as u64 <= MAX_PARTS
            && accesses.iter().all(|access| !access.volatile);
        is_plain.then(|| {
            (
                size,
                (0..size as usize)
                    .step_by(scalar.bytes())
                    .map(|offset| Part { offset, scalar })
                    .collect(),
            )
        })
    }

    /// Copies bytes with their shadows. `accesses` are the store and the load, of no size yet.
    pub(crate) fn copy_memory(
        &mut self,
        [to, from, size]: [Reg; 3],
        accesses: [Access; 2],
        may_overlap: bool,
    ) {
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
                let (to, from, held) = (instr.regs[0], instr.regs[1], &instr.regs[3..]);
                m.count_block(instr, [to, from].into_iter().zip(&accesses));
                let origins = [to, from].map(|reg| {
                    m.wave
                        .regs
                        .common_origin(reg, m.wave.exec)
                        .filter(|origin| origin.region().is_some())
                });
                if let (Some([store, load]), [Some(a), Some(b)]) = (&whole, origins)
                    && a != b
                    && m.load_planes(from, load, held) == Some(0)
                    && m.store_planes(to, store, held) == Some(0)
                {
                    return Ok(());
                }
                m.for_each_block(instr, &accesses[0], |m, lane, store| {
                    let [to, from] = [to, from].map(|reg| m.wave.regs.cell(reg, lane));
                    let load = Access { size: store.size, volatile: false, ..accesses[1].clone() };
                    let bytes = m.load_bytes(lane, from, &load, &[])?;
                    let [a, b] = [(to, store.space), (from, load.space)]
                        .map(|(cell, space)| crate::memory::Region::route(space, cell.bits));
                    if !may_overlap && a.0 == b.0 && (1..store.size).contains(&a.1.abs_diff(b.1)) {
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

    /// Sets bytes to the `i8` in `value`.
    pub(crate) fn fill_memory(&mut self, [to, value, size]: [Reg; 3], access: Access) {
        let block = self.block_parts(size, std::slice::from_ref(&access));
        let units = block.as_ref().map_or_else(Vec::new, |(_, parts)| {
            let unit = match parts[0].scalar {
                Scalar::I8 => value,
                dword => self.map(dword, [value], Rule::Bits(1), |[byte]: [u32; 1]| {
                    byte.wrapping_mul(0x0101_0101)
                }),
            };
            vec![unit; parts.len()]
        });
        let whole =
            block.map(|(size, parts)| Transfer::new(Access { size, ..access.clone() }, parts));
        self.emit_plain(&[], &[&[to, value, size], units.as_slice()].concat(), move |m, instr| {
            let to = instr.regs[0];
            m.count_block(instr, [(to, &access)].into_iter());
            if whole
                .as_ref()
                .is_some_and(|store| m.store_planes(to, store, &instr.regs[3..]) == Some(0))
            {
                return Ok(());
            }
            m.for_each_block(instr, &access, |m, lane, store| {
                let mut byte = [Byte::default()];
                let value = m.wave.regs.cell(instr.regs[1], lane);
                Byte::encode(Cell { spread: value.spread.blurred(), ..value }, &mut byte);
                m.store_bytes(lane, m.wave.regs.cell(to, lane), store, || {
                    Bytes::from_elem(byte[0], store.size as usize)
                })
            })
        });
    }
}

impl Machine<'_> {
    /// Counts a block as the 16-byte accesses that it would be split into.
    fn count_block<'a>(&mut self, instr: &Instr, sides: impl Iterator<Item = (Reg, &'a Access)>) {
        const PIECE: u64 = 16;
        for (pointer, access) in sides.filter(|_| self.options.counters) {
            let regs = &self.wave.regs;
            let blocks: Vec<_> = lanes(self.wave.exec)
                .map(|lane| (lane, regs.bits(pointer, lane), regs.bits(instr.regs[2], lane)))
                .collect();
            let longest = blocks.iter().map(|block| block.2).max().unwrap_or(0).min(MAX_BYTES);
            for offset in (0..longest).step_by(PIECE as usize) {
                let pieces = blocks
                    .iter()
                    .filter(|block| offset < block.2)
                    .map(|&(lane, at, _)| (lane, at.wrapping_add(offset)));
                self.count_addresses(
                    &pieces.collect::<Vec<_>>(),
                    &Access { size: PIECE.min(longest - offset), ..access.clone() },
                );
            }
        }
    }

    /// Calls `each` with the store of every active lane that has bytes to write.
    fn for_each_block(
        &mut self,
        instr: &Instr,
        store: &Access,
        each: impl Fn(&mut Self, usize, &Access) -> Step,
    ) -> Step {
        self.require(instr, instr.regs[2], self.wave.exec, "the length")?;
        for lane in lanes(self.wave.exec) {
            let access = Access {
                size: self.wave.regs.bits(instr.regs[2], lane),
                volatile: false,
                ..store.clone()
            };
            if access.size > MAX_BYTES {
                self.resolve(lane, self.wave.regs.cell(instr.regs[0], lane), &access)?;
                return Err(self.unsupported(
                    instr.site,
                    format!("a block of more than {MAX_BYTES} bytes for one work-item"),
                ));
            }
            if access.size > 0 {
                if store.volatile {
                    self.log(instr.site, lane, EventKind::Compound, None, &[])?;
                }
                each(self, lane, &access)?;
                self.check_budget()?;
            }
        }
        Ok(())
    }
}
