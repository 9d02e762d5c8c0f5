//! Accesses through a buffer resource. Each becomes an ordinary global access by the lanes that
//! pass the range check. The others read 0 and write nothing.

use amdsim_ir::{AddrSpace, Ordering};
use smallvec::smallvec;

use super::emitter::Emitter;
use super::transfer::Address;
use crate::effects::Effects;
use crate::emit::{Lowered, Regs};
use crate::machine::code::{Instr, Reg};
use crate::machine::memory::{Access, Element, Part, Resource, ResourceFormat};
use crate::machine::wave::{Cell, Latitude, lanes};
use crate::machine::{Machine, Step};
use crate::number::Scalar;
use crate::outcome::{Cause, EventKind};

const GLOBAL: Scalar = Scalar::Pointer(1);

/// A place in a buffer.
pub(crate) struct BufferAddress {
    pub(crate) resource: [Reg; 2],
    /// Only a structured access has one.
    pub(crate) index: Option<Reg>,
    pub(crate) offset: Reg,
    pub(crate) scalar_offset: Option<Reg>,
    /// Whether the resource is a literal `undef`, `poison` or `null`.
    pub(crate) is_sink: bool,
}

impl Address {
    /// The place of a fat or strided pointer.
    pub(crate) fn buffer(&self) -> Option<BufferAddress> {
        let &[offset, ref index @ .., low, high] = self.regs.as_slice() else { return None };
        let index = index.first().copied();
        let is_sink = self.is_sink;
        Some(BufferAddress { resource: [low, high], index, offset, scalar_offset: None, is_sink })
    }
}

/// Emits an ordinary access.
type Build<'a, 'm> = &'a mut dyn FnMut(&mut Emitter<'m>, &Address, Access) -> Lowered;

impl<'m> Emitter<'m> {
    /// Loads one register for each of `parts`.
    pub(crate) fn load_buffer(
        &mut self,
        at: &BufferAddress,
        parts: &[Part],
        access: &Access,
    ) -> Lowered {
        if is_indivisible(access) {
            return self.in_buffer(at, access, &mut |e, address, global| {
                e.note_compound(parts, access);
                e.load_parts(address, parts.to_vec(), global)
            });
        }
        let mut regs = Regs::new();
        for &part in parts {
            let mut words = Regs::new();
            for Part { offset, scalar } in dwords(part) {
                words.extend(self.in_piece(
                    at,
                    offset,
                    piece(access, offset, scalar),
                    &mut |e, address, access| {
                        e.load_parts(address, vec![Part { offset: 0, scalar }], access)
                    },
                )?);
            }
            regs.extend(self.repack(&words, &[part.scalar]));
        }
        Ok(regs)
    }

    /// Stores one of `values` for each of `parts`.
    pub(crate) fn store_buffer(
        &mut self,
        at: &BufferAddress,
        parts: &[Part],
        values: &[Reg],
        access: &Access,
    ) -> Lowered<()> {
        if is_indivisible(access) {
            let build: Build = &mut |e, address, global| {
                e.note_compound(parts, access);
                e.store_parts(address, parts.to_vec(), values, global).map(|()| Regs::new())
            };
            return self.in_buffer(at, access, build).map(drop);
        }
        let ends = parts.iter().skip(1).map(|next| next.offset).chain([access.size as usize]);
        for ((&part, &value), padded_end) in parts.iter().zip(values).zip(ends) {
            for Part { offset, scalar } in dwords(part) {
                let is_last = offset + scalar.bytes() == part.range().end;
                let padding = scalar.bytes() as i64..padded_end as i64 - offset as i64;
                let word = self.extract(value, 8 * (offset - part.offset) as u32, scalar);
                self.in_piece(
                    at,
                    offset,
                    piece(access, offset, scalar),
                    &mut |e, address, access| {
                        if is_last && !padding.is_empty() {
                            e.drop_padding(address.regs[0], padding.clone());
                        }
                        let parts = vec![Part { offset: 0, scalar }];
                        e.store_parts(address, parts, &[word], access).map(|()| Regs::new())
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Lowering splits a volatile access through a fat pointer into those that the hardware has.
    fn note_compound(&mut self, parts: &[Part], access: &Access) {
        let is_split = parts.len() > 1 || !access.size.is_power_of_two();
        if access.volatile
            && is_split
            && matches!(access.space, AddrSpace::BUFFER_FAT | AddrSpace::BUFFER_STRIDED)
        {
            self.emit_plain(&[], &[], |m, instr| {
                lanes(m.wave.exec)
                    .try_for_each(|lane| m.log(instr.site, lane, EventKind::Compound, None, &[]))
            });
        }
    }

    /// The access that `build` emits, checked as a whole.
    pub(crate) fn in_buffer(
        &mut self,
        at: &BufferAddress,
        access: &Access,
        build: Build<'_, 'm>,
    ) -> Lowered {
        self.in_piece(at, 0, access.clone(), build)
    }

    /// [`in_buffer`](Self::in_buffer), `shift` bytes further on.
    fn in_piece(
        &mut self,
        at: &BufferAddress,
        shift: usize,
        access: Access,
        build: Build<'_, 'm>,
    ) -> Lowered {
        let access = Access { space: AddrSpace::GLOBAL, ..access };
        let ins = self.buffer_operands(at);
        let format = ResourceFormat::of(self.target);
        let checked = access.clone();
        let is_indexed = at.index.is_some();
        let is_sink = at.is_sink;
        let found = self.map_cells(&[GLOBAL, Scalar::BOOL], &ins, move |m, instr, lane, cells| {
            if is_sink && m.takes_as_sink(&checked) {
                return Ok(smallvec![Cell::default(), Cell::exact(1)]);
            }
            let (resource, start) = find_element(m, instr, lane, cells, format, is_indexed)?;
            let element =
                Element { offset: start.offset + shift as u64, size: checked.size, ..start };
            let (mut pointer, is_inside) = check_range(m, instr, &resource, element);
            pointer.provenance.loans = cells[0].provenance.loans;
            Ok(smallvec![pointer, Cell::exact(is_inside.into())])
        });
        let address = Address {
            regs: smallvec![found[0]],
            space: AddrSpace::GLOBAL,
            is_sink,
            shortcut: None,
        };
        let regs = self.only_where(found[1], &mut |e| build(e, &address, access.clone()))?;
        let or_zero = |reg: Reg| {
            let zero = self.literal(reg.scalar, 0);
            self.select(found[1], reg, zero)
        };
        Ok(regs.into_iter().map(or_zero).collect())
    }

    /// The global pointer to a block of `size` bytes, which must lie wholly in range.
    pub(crate) fn buffer_block(&mut self, at: &BufferAddress, size: Reg) -> Reg {
        let ins = [self.buffer_operands(at).as_slice(), &[size]].concat();
        let format = ResourceFormat::of(self.target);
        let is_indexed = at.index.is_some();
        self.map_cells(&[GLOBAL], &ins, move |m, instr, lane, cells| {
            let Some(last) = cells[5].bits.checked_sub(1) else {
                return Ok(smallvec![Cell::default()]);
            };
            let (resource, first) = find_element(m, instr, lane, &cells[..5], format, is_indexed)?;
            let last = Element { offset: first.offset + last.min(u32::MAX.into()), ..first };
            match [first, last].map(|element| check_range(m, instr, &resource, element)) {
                [(mut pointer, true), (_, true)] => {
                    pointer.provenance.loans = cells[0].provenance.loans;
                    Ok(smallvec![pointer])
                }
                _ => Err(
                    m.unsupported(instr.site, "a memory intrinsic that leaves its buffer's range")
                ),
            }
        })[0]
    }

    fn buffer_operands(&mut self, at: &BufferAddress) -> [Reg; 5] {
        self.effects |= Effects::BUFFER;
        let zero = self.literal(Scalar::I32, 0);
        let [low, high] = at.resource;
        [low, high, at.index.unwrap_or(zero), at.offset, at.scalar_offset.unwrap_or(zero)]
    }
}

fn is_indivisible(access: &Access) -> bool {
    access.volatile || access.ordering.is_some_and(|ordering| ordering != Ordering::Unordered)
}

/// The pieces of a part that the hardware checks one by one. A pointer stays whole, with its provenance.
fn dwords(part: Part) -> Vec<Part> {
    match part.scalar.bits() {
        bits @ 33.. if !part.scalar.is_pointer() => vec![
            Part { scalar: Scalar::I32, ..part },
            Part { offset: part.offset + 4, scalar: Scalar::int(bits - 32) },
        ],
        _ => vec![part],
    }
}

/// The share of `access` that moves a `scalar` at `offset`.
fn piece(access: &Access, offset: usize, scalar: Scalar) -> Access {
    let align = 1 << (access.align | offset as u64 | 4).trailing_zeros();
    let counted_size = Some(if offset == 0 { access.size } else { 0 });
    Access { size: scalar.bytes() as u64, align, counted_size, ..access.clone() }
}

/// The resource and the first byte that one lane's operands name.
fn find_element(
    m: &mut Machine,
    instr: &Instr,
    lane: usize,
    cells: &[Cell],
    format: ResourceFormat,
    is_indexed: bool,
) -> Step<(Resource, Element)> {
    // The base may move with its object, as any pointer does.
    let is_base = |at: usize| at == 0 && matches!(cells[0].latitude, Latitude::Address(_));
    for (at, &cell) in cells.iter().enumerate().filter(|&(at, _)| !is_base(at)) {
        let role = if at < 2 { "the buffer resource" } else { "the place in the buffer" };
        m.require_cell(instr.site, lane, cell, role)?;
    }
    let bits = u128::from(cells[1].bits) << 64 | u128::from(cells[0].bits);
    let resource = format.unpack(bits).map_err(|what| m.unsupported(instr.site, what))?;
    let index = is_indexed.then_some(cells[2].bits);
    let offset = cells[3].bits;
    Ok((resource, Element { index, offset, scalar_offset: cells[4].bits, size: 1 }))
}

/// The global pointer to an element, and whether it is in range.
fn check_range(
    m: &mut Machine,
    instr: &Instr,
    resource: &Resource,
    element: Element,
) -> (Cell, bool) {
    let admission = resource.admit(element);
    if !admission.is_certain {
        m.uncertain(instr.site, Cause::Unspecified);
    }
    let provenance = m.recover(AddrSpace::GLOBAL, resource.base());
    (Cell { provenance, ..Cell::exact(resource.address(element)) }, admission.is_inside)
}
