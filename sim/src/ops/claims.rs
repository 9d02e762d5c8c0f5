//! What attributes and metadata claim about one value.

use std::ops::Range;

use amdsim_ir::{
    AddrSpace, Attachments, Attribute, Attributes, Keyword, MdKind, MdOperand, Module,
};

use super::{Rule, by_word};
use crate::FaultKind;
use crate::code::{Instr, Reg, Scalar};
use crate::lower::{Emitter, Regs};
use crate::machine::{Machine, Step};
use crate::memory::{Name, Origin, Region};
use crate::number::{Word, float};
use crate::wave::{Cell, all_if, first, lanes, lanes_where};

/// The hidden arguments that LLVM calls dereferenceable, even where a kernel has fewer.
const HIDDEN_BYTES: u64 = 256;

/// The claims about one value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub(crate) align: Option<u64>,
    noundef: bool,
    nonnull: bool,
    /// The bytes behind a pointer, and behind one that is not null.
    dereferenceable: [u64; 2],
    /// The value lies in some interval of each list. An interval may wrap.
    ranges: Vec<Vec<Range<u64>>>,
    /// The float classes that it is not in.
    excluded: u32,
}

impl Claims {
    pub(crate) fn of_attributes(module: &Module, attributes: &Attributes) -> Self {
        let mut claims = Self::default();
        claims.add_attributes(module, attributes);
        claims
    }

    pub(crate) fn add_attributes(&mut self, module: &Module, attributes: &Attributes) {
        for attribute in &attributes.0 {
            match attribute {
                Attribute::Keyword(Keyword::NoUndef) => self.noundef = true,
                Attribute::Keyword(Keyword::NonNull) => self.nonnull = true,
                &Attribute::Align(align) => self.align = self.align.max(Some(align)),
                &Attribute::Dereferenceable(bytes) => {
                    self.dereferenceable[0] = self.dereferenceable[0].max(bytes)
                }
                &Attribute::DereferenceableOrNull(bytes) => {
                    self.dereferenceable[1] = self.dereferenceable[1].max(bytes)
                }
                Attribute::Range(ty, low, high)
                    if module.types.int_bits(*ty).is_some_and(|bits| bits <= 64) =>
                {
                    self.ranges.push(Vec::from([Range { start: low.word(0), end: high.word(0) }]));
                }
                &Attribute::NoFpClass(classes) => self.excluded |= classes,
                _ => {}
            }
        }
    }

    pub(crate) fn of_metadata(module: &Module, metadata: &Attachments) -> Self {
        let number = |kind| metadata.get(kind).and_then(|node| module.md_u64(node, 0));
        let intervals = |node| {
            let operands = &module.metadata[node].operands;
            let &MdOperand::Value(amdsim_ir::Value::Const(low)) = operands.first()? else {
                return None;
            };
            module.types.int_bits(module.constants.type_of(low)).filter(|&bits| bits <= 64)?;
            (0..operands.len())
                .step_by(2)
                .map(|at| Some(module.md_u64(node, at)?..module.md_u64(node, at + 1)?))
                .collect()
        };
        Self {
            align: number(&MdKind::Align),
            noundef: metadata.has(&MdKind::NoUndef),
            nonnull: metadata.has(&MdKind::NonNull),
            dereferenceable: [&MdKind::Dereferenceable, &MdKind::DereferenceableOrNull]
                .map(|kind| number(kind).unwrap_or(0)),
            ranges: metadata.get(&MdKind::Range).and_then(intervals).into_iter().collect(),
            excluded: number(&MdKind::NoFpClass).unwrap_or(0) as u32,
        }
    }

    pub(crate) fn first_range(&self) -> Option<Range<u64>> {
        self.ranges.first()?.first().cloned()
    }
}

impl Emitter<'_> {
    /// The value `regs` once `claims` are applied. `role` names it in a message.
    pub(crate) fn claim(&mut self, regs: Regs, claims: &Claims, role: &str) -> Regs {
        let regs: Regs = regs.into_iter().map(|reg| self.poison_if_false(reg, claims)).collect();
        let (bytes, owned) = (claims.dereferenceable, || role.to_owned());
        if (claims.noundef || bytes[0] > 0) && regs.iter().any(|&reg| self.known(reg).is_none()) {
            let role = format!("{role}, which is marked noundef,");
            self.emit_plain(&[], &regs, move |m, instr| {
                let is_clean = |&reg: &Reg| m.wave.regs.shadow(reg).unclean() & m.wave.exec == 0;
                if instr.regs.iter().all(is_clean) { Ok(()) } else { m.check_noundef(instr, &role) }
            });
        }
        if let (&[pointer], true) = (regs.as_slice(), bytes != [0; 2]) {
            let role = owned();
            self.emit_plain(&[], &[pointer], move |m, instr| {
                m.check_dereferenceable(instr, bytes, &role)
            });
        }
        regs
    }

    fn poison_if_false(&mut self, reg: Reg, claims: &Claims) -> Reg {
        match reg.scalar {
            Scalar::Int(_) => {
                claims.ranges.iter().fold(reg, |reg, intervals| self.within(reg, intervals))
            }
            Scalar::Float(format) if claims.excluded != 0 => {
                let (excluded, out) = (claims.excluded, self.duplicate(&[reg])[0]);
                self.emit_plain(&[out], &[], move |m, instr| {
                    let (regs, out) = (&mut m.wave.regs, instr.regs[0]);
                    let broken = lanes_where(|lane| {
                        float::class(format, regs.bits(out, lane)) & excluded != 0
                    });
                    regs.add_poison(out, broken & m.wave.exec, instr.site);
                    Ok(())
                });
                out
            }
            Scalar::Pointer(_) if claims.nonnull || claims.align > Some(1) => {
                self.claim_address(reg, claims.nonnull, claims.align.unwrap_or(1).max(1))
            }
            _ => reg,
        }
    }

    fn within(&mut self, reg: Reg, intervals: &[Range<u64>]) -> Reg {
        let mask = reg.scalar.mask();
        let spans: Vec<_> = intervals
            .iter()
            .map(|range| (range.start, range.end.wrapping_sub(range.start) & mask))
            .collect();
        let &[(start, len)] = spans.as_slice() else {
            return self.map_bits(reg.scalar, &[reg], Rule::Bits(1), move |x| {
                spans
                    .iter()
                    .any(|&(start, len)| x[0].wrapping_sub(start) & mask < len)
                    .then_some(x[0])
            });
        };
        by_word!(reg, W => {
            let [start, len, mask] = [start, len, mask].map(W::of);
            self.map_or_poison(reg.scalar, [reg], Rule::Bits(1), |[a]: [W; 1]| a, move |[a]| a.minus(start) & mask >= len)
        })
    }

    fn claim_address(&mut self, reg: Reg, nonnull: bool, align: u64) -> Reg {
        let out = self.reg(reg.scalar);
        by_word!(reg, W => self.emit(&[out], &[reg], #[inline(always)] move |m, instr| {
            let (out, exec) = (instr.regs[0], m.wave.exec);
            m.wave.regs.copy(out, instr.regs[1], exec);
            let (regs, plane) = (&m.wave.regs, m.wave.regs.plane::<W>(out));
            let is_broken = |lane: usize| nonnull & (plane[lane] == 0) | (plane[lane] & W::of(align - 1) != 0);
            let mut broken = if regs.shadow(out).is_uniform { all_if(is_broken(0)) } else { lanes_where(is_broken) };
            let is_lucky = |origin| m.object(origin).is_some_and(|object| object.align < align);
            broken |= match regs.common_origin(out, exec) {
                Some(origin) => if is_lucky(origin) { exec } else { 0 },
                None => lanes(exec).filter(|&lane| is_lucky(regs.cell(out, lane).origin)).map(|lane| 1 << lane).sum(),
            };
            m.wave.regs.add_poison(out, broken & exec, instr.site);
            Ok(())
        }));
        out
    }

    /// Checks that the active lanes agree on an address that is marked `!amdgpu.uniform`.
    pub(crate) fn claim_uniform(&mut self, regs: &[Reg]) {
        self.emit(&[], regs, #[inline(always)] |m, instr| {
            for &reg in &instr.regs {
                if let Some((leader, lane)) = m.divergence(reg).filter(|_| !m.group.is_packing_open) {
                    let detail = format!("the address is marked !amdgpu.uniform but differs between lanes {leader} and {lane}");
                    return m.fault(FaultKind::FalseUniform, instr.site, lane, detail);
                }
            }
            Ok(())
        });
    }

    /// Checks that a flat pointer leads to none of the address spaces of `!noalias.addrspace`.
    pub(crate) fn claim_spaces(&mut self, pointer: Reg, writes: bool, excluded: Vec<Range<u64>>) {
        let excludes = |space: AddrSpace| {
            excluded.iter().any(|range| {
                let [number, len] =
                    [space.0.into(), range.end].map(|end| end.wrapping_sub(range.start) as u32);
                number < len
            })
        };
        // The constant spaces are read-only views of global memory.
        let has_view = !excludes(AddrSpace::CONSTANT) || !excludes(AddrSpace::CONSTANT_32BIT);
        let may_be_viewed = has_view && !writes;
        let regions = [
            (Region::Global, excludes(AddrSpace::GLOBAL) && !may_be_viewed),
            (Region::Lds, excludes(AddrSpace::LOCAL)),
            (Region::Private, excludes(AddrSpace::PRIVATE)),
        ];
        let forbidden: Vec<_> =
            regions.into_iter().filter(|each| each.1).map(|each| each.0).collect();
        self.emit_plain(&[], &[pointer], move |m, instr| {
            for lane in lanes(m.wave.exec & !m.wave.regs.shadow(instr.regs[0]).unclean()) {
                let (region, _) =
                    Region::route(AddrSpace::FLAT, m.wave.regs.bits(instr.regs[0], lane));
                if forbidden.contains(&region) {
                    let detail = format!(
                        "an access to {}, which !noalias.addrspace rules out",
                        region.name()
                    );
                    m.fault(FaultKind::WrongAddressSpace, instr.site, lane, detail)?;
                }
            }
            Ok(())
        });
    }
}

impl Machine<'_> {
    /// Two active lanes in which `reg` is clean and differs.
    #[inline(always)]
    pub(crate) fn divergence(&self, reg: Reg) -> Option<(usize, usize)> {
        let (regs, clean) =
            (&self.wave.regs, self.wave.exec & !self.wave.regs.shadow(reg).unclean());
        let others = clean & !regs.equal_to(reg, regs.bits(reg, first(clean)));
        (others != 0).then(|| (first(clean), first(others)))
    }

    #[cold]
    #[inline(never)]
    fn check_noundef(&mut self, instr: &Instr, role: &str) -> Step {
        for &reg in &instr.regs {
            for lane in lanes(self.wave.regs.shadow(reg).unclean() & self.wave.exec) {
                let cell = self.wave.regs.cell(reg, lane);
                if !cell.is_defined() {
                    self.undefined(FaultKind::FalseNoundef, instr.site, lane, cell, role)?;
                }
            }
        }
        Ok(())
    }

    fn check_dereferenceable(
        &mut self,
        instr: &Instr,
        [always, unless_null]: [u64; 2],
        role: &str,
    ) -> Step {
        let (reg, mut last) = (instr.regs[0], None);
        let Some(space) = reg.scalar.space() else { return Ok(()) };
        let shadow = *self.wave.regs.shadow(reg);
        let count =
            if shadow.is_uniform && shadow.origin != Origin::MIXED { 1 } else { usize::MAX };
        for lane in lanes(self.wave.exec & !shadow.unclean()).take(count) {
            let cell = self.wave.regs.cell(reg, lane);
            let bytes = if cell.bits == 0 { always } else { always.max(unless_null) };
            if last.replace(cell) != Some(cell) && bytes > 0 {
                let found = self.bytes_behind(space, cell, bytes);
                if found < bytes {
                    let detail = format!(
                        "{role} is marked dereferenceable({bytes}) but has {found} bytes behind it"
                    );
                    self.fault(FaultKind::FalseDereferenceable, instr.site, lane, detail)?;
                }
            }
        }
        Ok(())
    }

    fn bytes_behind(&mut self, space: AddrSpace, pointer: Cell, wanted: u64) -> u64 {
        let origin = if pointer.origin == Origin::NONE {
            self.find(space, pointer.bits)
        } else {
            pointer.origin
        };
        self.open_up(origin, pointer.bits, wanted);
        let behind = self.object(origin).and_then(|object| {
            let size = match object.name {
                Name::Kernarg => {
                    object.size.max(self.program.kernarg().implicit_offset + HIDDEN_BYTES)
                }
                _ => object.size,
            };
            size.checked_sub(pointer.bits.checked_sub(origin.region()?.spell(object.base, space)?)?)
        });
        behind.unwrap_or(0)
    }
}
