//! What attributes and metadata claim about one value.

use std::ops::Range;

use amdsim_ir::{
    AddrSpace, Attachments, Attribute, Attributes, Bits, Constant, Keyword, MdKind, MdOperand,
    Module, TypeAttribute, Value,
};

use num_bigint::BigInt;

use crate::emit::{Dependence, Emitter, Regs};
use crate::machine::access::Cells;
use crate::machine::code::{Instr, Reg, by_word};
use crate::machine::memory::{Direction, Name, Provenance, Region};
use crate::machine::wave::{Cell, all_if, lanes, lanes_where};
use crate::machine::{Machine, Step};
use crate::number::{Scalar, Word, float, limbs};
use crate::outcome::FaultKind;

/// The hidden arguments that LLVM calls dereferenceable, even where a kernel has fewer.
const HIDDEN_BYTES: u64 = 256;

/// Intervals of integers of one width.
#[derive(Clone, Debug)]
struct Intervals {
    bits: u32,
    ends: Vec<[Bits; 2]>,
}

/// The claims about one value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub(crate) align: Option<u64>,
    noundef: bool,
    nonnull: bool,
    /// The bytes behind a pointer, and behind one that is not null.
    dereferenceable: [u64; 2],
    /// The value lies in some interval of each list. An interval may wrap.
    ranges: Vec<Intervals>,
    /// Whether the bytes behind a pointer may also be written.
    writable: bool,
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
                &Attribute::Typed(TypeAttribute::ByRef | TypeAttribute::Sret, ty) => {
                    self.dereferenceable[0] = self.dereferenceable[0].max(module.store_size(ty))
                }
                Attribute::Other(text) if text == "writable" => self.writable = true,
                Attribute::Range(ty, low, high) => {
                    let intervals =
                        |bits| Intervals { bits, ends: vec![[low.clone(), high.clone()]] };
                    self.ranges.extend(module.types.int_bits(*ty).map(intervals));
                }
                &Attribute::NoFpClass(classes) => self.excluded |= classes,
                _ => {}
            }
        }
    }

    pub(crate) fn of_metadata(module: &Module, metadata: &Attachments) -> Self {
        let number = |kind| metadata.get(kind).and_then(|node| module.md_u64(node, 0));
        let constant = |operand: &MdOperand| match *operand {
            MdOperand::Value(Value::Const(id)) => Some(id),
            _ => None,
        };
        let end = |operand: &MdOperand| match &module.constants[constant(operand)?] {
            Constant::Int(bits) => Some(bits.clone()),
            Constant::Zero => Some(Bits::from_words(&[])),
            _ => None,
        };
        let intervals = |node| {
            let operands = &module.metadata[node].operands;
            let bits =
                module.types.int_bits(module.constants.type_of(constant(operands.first()?)?))?;
            let ends =
                operands.as_chunks().0.iter().map(|[low, high]| Some([end(low)?, end(high)?]));
            Some(Intervals { bits, ends: ends.collect::<Option<_>>()? })
        };
        Self {
            writable: false,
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
        let [low, high] =
            self.ranges.first().filter(|intervals| intervals.bits <= 64)?.ends.first()?;
        Some(low.word(0)..high.word(0))
    }
}

/// The value `regs` once `claims` are applied. `role` names it in a message.
pub(crate) fn claim(e: &mut Emitter, regs: Regs, claims: &Claims, role: &str) -> Regs {
    let regs = claims.ranges.iter().fold(regs, |regs, intervals| within(e, &regs, intervals));
    let regs: Regs = regs.into_iter().map(|reg| poison_if_false(e, reg, claims)).collect();
    let bytes = claims.dereferenceable;

    if (claims.noundef || bytes[0] > 0) && !regs.iter().all(|&reg| e.is_defined(reg)) {
        let role = format!("{role}, which is marked noundef,");
        e.emit_plain(&[], &regs, move |m, instr| {
            let is_clean = |&reg: &Reg| m.wave.regs.shadow(reg).unclean() & m.wave.exec == 0;
            if instr.regs.iter().all(is_clean) { Ok(()) } else { check_noundef(m, instr, &role) }
        });
    }
    if let &[pointer] = regs.as_slice()
        && bytes != [0; 2]
    {
        let role = role.to_owned();
        e.emit_plain(&[], &[pointer], move |m, instr| {
            check_dereferenceable(m, instr, bytes, &role)
        });
    }
    if let (&[pointer], true) = (regs.as_slice(), claims.writable && bytes != [0; 2]) {
        let detail = format!("{role} is marked writable but leads to constant memory");
        e.map_cells(&[], &[pointer], move |m, instr, lane, cells| {
            if m.object(cells[0].provenance).is_some_and(|object| !object.writable) {
                m.fault(FaultKind::WriteToConstant, instr.site, lane, &*detail)?;
            }
            Ok(Cells::new())
        });
    }
    regs
}

fn poison_if_false(e: &mut Emitter, reg: Reg, claims: &Claims) -> Reg {
    match reg.scalar {
        Scalar::Float(format) if claims.excluded != 0 => {
            let excluded = claims.excluded;
            let out = e.duplicate(&[reg])[0];
            e.emit_plain(&[out], &[], move |m, instr| {
                let regs = &mut m.wave.regs;
                let out = instr.regs[0];
                let broken =
                    lanes_where(|lane| float::class(format, regs.bits(out, lane)) & excluded != 0);
                regs.add_poison(out, broken & m.wave.exec, instr.site);
                Ok(())
            });
            out
        }
        Scalar::Pointer(_) if claims.nonnull || claims.align > Some(1) => {
            claim_address(e, reg, claims.nonnull, claims.align.unwrap_or(1).max(1))
        }
        _ => reg,
    }
}

/// `regs`, with poison for each element that lies in none of `intervals`.
fn within(e: &mut Emitter, regs: &[Reg], intervals: &Intervals) -> Regs {
    let scalars = limbs(intervals.bits);
    let mut all = Regs::new();
    for element in regs.chunks(scalars.len()) {
        if !element.iter().map(|reg| reg.scalar).eq(scalars.iter().copied()) {
            all.extend_from_slice(element);
        } else if let &[reg] = element {
            all.push(within_narrow(e, reg, &intervals.ends));
        } else {
            let number = |bits: &Bits| {
                bits.words()
                    .iter()
                    .rev()
                    .fold(BigInt::ZERO, |all, &word| all << 64 | BigInt::from(word))
            };
            let ends: Vec<_> =
                intervals.ends.iter().map(|ends| ends.each_ref().map(number)).collect();
            let mask: BigInt = (BigInt::from(1) << intervals.bits) - 1;
            all.extend(e.big(&scalars, &[element], move |x| {
                let value = &x[0].unsigned;
                let holds =
                    |[low, high]: &[BigInt; 2]| (value - low) & &mask < (high - low) & &mask;
                ends.iter().any(holds).then(|| value.clone())
            }));
        }
    }
    all
}

fn within_narrow(e: &mut Emitter, reg: Reg, ends: &[[Bits; 2]]) -> Reg {
    let mask = reg.scalar.mask();
    let span =
        |[low, high]: &[Bits; 2]| (low.word(0), high.word(0).wrapping_sub(low.word(0)) & mask);
    let spans: Vec<_> = ends.iter().map(span).collect();
    let &[(start, len)] = spans.as_slice() else {
        return e.map_bits(reg.scalar, &[reg], Dependence::Bits(1), move |x| {
            spans.iter().any(|&(start, len)| x[0].wrapping_sub(start) & mask < len).then_some(x[0])
        });
    };
    by_word!(
        reg,
        W => {
            let [start, len, mask] = [start, len, mask].map(W::of);
            e.map_or_poison(
                reg.scalar,
                [reg],
                Dependence::Bits(1),
                |[a]: [W; 1]| a,
                move |[a]| a.minus(start) & mask >= len,
            )
        }
    )
}

fn claim_address(e: &mut Emitter, reg: Reg, nonnull: bool, align: u64) -> Reg {
    let out = e.reg(reg.scalar);
    by_word!(
        reg,
        W => e.emit(
            &[out],
            &[reg],
            #[inline(always)]
            move |m, instr| {
                let out = instr.regs[0];
                let exec = m.wave.exec;
                m.wave.regs.copy(out, instr.regs[1], exec);
                let regs = &m.wave.regs;
                let plane = m.wave.regs.plane::<W>(out);
                let is_broken = |lane: usize| {
                    nonnull & (plane[lane] == 0) | (plane[lane] & W::of(align - 1) != 0)
                };
                let mut broken = if regs.shadow(out).is_uniform {
                    all_if(is_broken(0))
                } else {
                    lanes_where(is_broken)
                };
                let is_lucky =
                    |provenance| m.object(provenance).is_some_and(|object| object.align < align);
                broken |= match regs.common_provenance(out, exec) {
                    Some(provenance) => {
                        if is_lucky(provenance) {
                            exec
                        } else {
                            0
                        }
                    }
                    None => lanes(exec)
                        .filter(|&lane| is_lucky(regs.cell(out, lane).provenance))
                        .map(|lane| 1 << lane)
                        .sum(),
                };
                m.wave.regs.add_poison(out, broken & exec, instr.site);
                Ok(())
            }
        )
    );
    out
}

/// Checks that the active lanes agree on an address that is marked `!amdgpu.uniform`.
pub(crate) fn claim_uniform(e: &mut Emitter, regs: &[Reg]) {
    e.emit(&[], regs, #[inline(always)] |m, instr| {
            for &reg in &instr.regs {
                if let Some((leader, lane)) = m.divergence(reg) && !m.group.is_packing_unspecified {
                    let detail = format!("the address is marked !amdgpu.uniform but differs between lanes {leader} and {lane}");
                    return m.fault(FaultKind::FalseUniform, instr.site, lane, detail);
                }
            }
            Ok(())
        });
}

/// Checks that a flat pointer leads to none of the address spaces of `!noalias.addrspace`.
pub(crate) fn claim_spaces(
    e: &mut Emitter,
    pointer: Reg,
    direction: Direction,
    excluded: Vec<Range<u64>>,
) {
    let excludes = |space: AddrSpace| {
        excluded.iter().any(|range| {
            let [number, len] =
                [space.0.into(), range.end].map(|end| end.wrapping_sub(range.start) as u32);
            number < len
        })
    };
    // The constant spaces are read-only views of global memory.
    let has_view = !excludes(AddrSpace::CONSTANT) || !excludes(AddrSpace::CONSTANT_32BIT);
    let may_be_viewed = has_view && direction == Direction::Read;
    let regions = [
        (Region::Global, excludes(AddrSpace::GLOBAL) && !may_be_viewed),
        (Region::Lds, excludes(AddrSpace::LOCAL)),
        (Region::Private, excludes(AddrSpace::PRIVATE)),
    ];
    let forbidden: Vec<_> = regions
        .into_iter()
        .filter_map(|(region, is_excluded)| is_excluded.then_some(region))
        .collect();
    e.emit_plain(&[], &[pointer], move |m, instr| {
        for lane in lanes(m.wave.exec & !m.wave.regs.shadow(instr.regs[0]).unclean()) {
            let (region, _) = Region::route(AddrSpace::FLAT, m.wave.regs.bits(instr.regs[0], lane));
            if forbidden.contains(&region) {
                let detail =
                    format!("an access to {}, which !noalias.addrspace rules out", region.name());
                m.fault(FaultKind::WrongAddressSpace, instr.site, lane, detail)?;
            }
        }
        Ok(())
    });
}

#[cold]
#[inline(never)]
fn check_noundef(m: &mut Machine, instr: &Instr, role: &str) -> Step {
    for &reg in &instr.regs {
        for lane in lanes(m.wave.regs.shadow(reg).unclean() & m.wave.exec) {
            let cell = m.wave.regs.cell(reg, lane);
            if !cell.is_defined() {
                m.undefined(FaultKind::FalseNoundef, instr.site, lane, cell, role)?;
            }
        }
    }
    Ok(())
}

fn check_dereferenceable(
    m: &mut Machine,
    instr: &Instr,
    [always, unless_null]: [u64; 2],
    role: &str,
) -> Step {
    let reg = instr.regs[0];
    let mut last = None;
    let Some(space) = reg.scalar.space() else { return Ok(()) };
    let shadow = *m.wave.regs.shadow(reg);
    let count =
        if shadow.is_uniform && shadow.provenance != Provenance::MIXED { 1 } else { usize::MAX };
    for lane in lanes(m.wave.exec & !shadow.unclean()).take(count) {
        let cell = m.wave.regs.cell(reg, lane);
        let bytes = if cell.bits == 0 { always } else { always.max(unless_null) };
        if last.replace(cell) != Some(cell) && bytes > 0 {
            let found = bytes_behind(m, space, cell, bytes);
            if found < bytes {
                let detail = format!(
                    "{role} is marked dereferenceable({bytes}) but has {found} bytes behind it"
                );
                m.fault(FaultKind::FalseDereferenceable, instr.site, lane, detail)?;
            }
        }
    }
    Ok(())
}

fn bytes_behind(m: &mut Machine, space: AddrSpace, pointer: Cell, wanted: u64) -> u64 {
    let provenance = if pointer.provenance.region().is_none() {
        m.find(space, pointer.bits)
    } else {
        pointer.provenance
    };
    m.open_up(provenance, pointer.bits, wanted);
    let behind = m.object(provenance).and_then(|object| {
        let size = match object.name {
            Name::Kernarg => object.size.max(m.image.segment.implicit_offset + HIDDEN_BYTES),
            _ => object.size,
        };
        size.checked_sub(pointer.bits.checked_sub(provenance.region()?.spell(object.base, space)?)?)
    });
    behind.unwrap_or(0)
}
