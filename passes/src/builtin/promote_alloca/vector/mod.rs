//! Promotion to a vector: whether an alloca can become one, and of which elements.
//!
//! Memory keeps poison byte by byte, a vector element by element. So an element is never wider
//! than the narrowest scalar that is loaded or stored, and wider scalars span several.

mod rewrite;
mod values;

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{AddrSpace, Flags, FuncId, Function, InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashMap;

use super::pointers::Alloca;
use crate::builtin::support::intrinsics::MemoryCall;
use crate::builtin::support::offsets::Offset;
use crate::builtin::support::{Reason, any_part, space_of};
use values::scalars;

/// The largest register tuple, in bytes per lane.
const MAX_BYTES: u64 = 128;

/// Each access recomputes its address, so one with more variable indices is not worth it.
const MAX_TERMS: usize = 8;

/// Where a pointer lies in the alloca. A phi or select of pointers is a term of its own.
#[derive(Clone, Debug)]
struct Place {
    offset: Offset,
    /// Whether the sum is known not to wrap.
    in_bounds: bool,
}

/// How an alloca becomes a vector.
pub(super) struct Plan {
    element: TypeId,
    element_size: u64,
    pub(super) len: u32,
    /// The place of each pointer in a reachable block.
    places: FxHashMap<InstId, Place>,
    cfg: Cfg,
}

/// What the accesses ask of the element type.
struct Demands<'a> {
    module: &'a Module,
    alloca: &'a Alloca,
    places: &'a FxHashMap<InstId, Place>,
    /// What divides the offset of every phi and select.
    merged_granule: u64,
    /// The largest element size that suits every access so far.
    size: u64,
    scalars: Vec<TypeId>,
    copies_in: bool,
    copies_out: bool,
    sets_bytes: bool,
}

impl Plan {
    pub(super) fn new(
        module: &mut Module,
        id: FuncId,
        alloca: &Alloca,
        budget: u64,
    ) -> Result<Self, Reason> {
        if alloca.size > MAX_BYTES {
            return Err("it is larger than a register tuple");
        }
        if alloca.size > budget {
            return Err("it does not fit the register budget");
        }
        let function = &module.functions[id];
        let declared = declared_scalar(module, alloca.allocated)
            .ok_or("its fields are not numbers or pointers of one size")?;
        let cfg = Cfg::new(function);
        let places = places(module, function, &cfg, alloca)?;
        let merged = places.values().map(|place| without_merges(alloca, &place.offset).granule());
        let mut demands = Demands {
            module,
            alloca,
            places: &places,
            merged_granule: merged.min().unwrap_or(1),
            size: 1 << alloca.size.trailing_zeros(),
            scalars: Vec::new(),
            copies_in: false,
            copies_out: false,
            sets_bytes: false,
        };
        for &user in &alloca.users {
            if function.block_of(user).is_some_and(|block| cfg.is_reachable(block)) {
                demands.add(function, user)?;
            }
        }
        let (element, element_size) = demands.element(declared)?;
        let element = element.unwrap_or_else(|| module.types.int(8 * element_size as u32));
        Ok(Self { element, element_size, len: (alloca.size / element_size) as u32, places, cfg })
    }

    /// The bytes per lane that the vector takes, in whole registers.
    pub(super) fn bytes(&self) -> u64 {
        (self.element_size * u64::from(self.len)).next_multiple_of(4)
    }
}

/// One of the scalars of `ty`, if they all have the same size.
fn declared_scalar(module: &Module, ty: TypeId) -> Option<TypeId> {
    let found = scalars(module, ty)?;
    let (first, _) = *found.first()?;
    let size = module.store_size(first);
    found.iter().all(|&(scalar, _)| module.store_size(scalar) == size).then_some(first)
}

fn without_merges(alloca: &Alloca, offset: &Offset) -> Offset {
    let terms = offset.terms.iter().copied().filter(|&(value, _)| !alloca.owns(value)).collect();
    Offset { constant: offset.constant, terms }
}

fn places(
    module: &Module,
    function: &Function,
    cfg: &Cfg,
    alloca: &Alloca,
) -> Result<FxHashMap<InstId, Place>, Reason> {
    let mut places = FxHashMap::<InstId, Place>::default();
    // Each pointer comes after the one that it derives from, whose place is thus already known.
    for &inst in &alloca.pointers {
        if !function.block_of(inst).is_some_and(|block| cfg.is_reachable(block)) {
            continue;
        }
        let of = |value: Value| match value {
            Value::Inst(base) => &places[&base],
            _ => unreachable!("the alloca's pointers are instructions"),
        };
        let place = match &function[inst].op {
            Op::Alloca { .. } => Place { offset: Offset::default(), in_bounds: true },
            Op::Cast { value, .. } => of(*value).clone(),
            Op::Gep { flags, source, base, indices } => {
                let step =
                    Offset::of_gep(module, *source, indices).ok_or("an index is a vector")?;
                let in_bounds = of(*base).in_bounds && flags.contains(Flags::INBOUNDS);
                Place { offset: of(*base).offset.plus(&step), in_bounds }
            }
            _ => Place {
                offset: Offset { constant: 0, terms: vec![(inst.into(), 1)] },
                in_bounds: false,
            },
        };
        if place.offset.terms.len() > MAX_TERMS {
            return Err("an address has too many variable indices");
        }
        places.insert(inst, place);
    }
    Ok(places)
}

impl Demands<'_> {
    fn add(&mut self, function: &Function, user: InstId) -> Result<(), Reason> {
        let module = self.module;
        match &function[user].op {
            Op::Load { ptr, access } if access.atomic.is_none() => {
                self.typed(*ptr, function[user].ty, access.align)
            }
            Op::Store { value, ptr, access } if access.atomic.is_none() => {
                self.typed(*ptr, module.type_of(function, *value), access.align)
            }
            // Offsets have the 32 bits of a private pointer; flat pointers can differ above those.
            Op::ICmp { lhs, .. } if space_of(module, function, *lhs) == Some(AddrSpace::FLAT) => {
                Err("flat pointers to it are compared")
            }
            Op::ICmp { .. } => Ok(()),
            op => self.bulk(MemoryCall::of(module, op).ok_or("it has an atomic access")?),
        }
    }

    fn typed(&mut self, pointer: Value, ty: TypeId, align: Option<u64>) -> Result<(), Reason> {
        if self.module.store_size(ty) > self.alloca.size {
            return Err("an access is larger than it");
        }
        self.address(pointer, align.unwrap_or_else(|| self.module.abi_align(ty)));
        let found = scalars(self.module, ty).ok_or("it holds a type of an odd width")?;
        for (scalar, offset) in found {
            self.divides(self.module.store_size(scalar) | offset);
            self.scalars.push(scalar);
        }
        Ok(())
    }

    fn bulk(&mut self, call: MemoryCall) -> Result<(), Reason> {
        let length = self.module.as_u64(call.length).filter(|&length| length <= self.alloca.size);
        self.divides(length.ok_or("a memory intrinsic has a variable or excessive length")?);
        let writes = self.alloca.owns(call.destination);
        let reads = self.alloca.owns(call.source);
        if writes {
            self.address(call.destination, call.aligns[0]);
        }
        if reads {
            self.address(call.source, call.aligns[1]);
        }
        self.copies_in |= call.copies && !reads;
        self.copies_out |= !writes;
        self.sets_bytes |= !call.copies && self.module.as_u64(call.source) != Some(0);
        Ok(())
    }

    /// An access starts at an element by the form of its address, or by its claim of alignment.
    fn address(&mut self, pointer: Value, claimed: u64) {
        let Value::Inst(pointer) = pointer else { unreachable!("one of the alloca's pointers") };
        let offset = &self.places[&pointer].offset;
        let mut granule = without_merges(self.alloca, offset).granule();
        if offset.terms.iter().any(|&(value, _)| self.alloca.owns(value)) {
            granule = granule.min(self.merged_granule);
        }
        self.divides(granule.max(claimed.min(self.alloca.align)));
    }

    fn divides(&mut self, bytes: u64) {
        self.size = 1 << (self.size | bytes).trailing_zeros();
    }

    /// The element type, or `None` for an integer, and its size.
    fn element(mut self, declared: TypeId) -> Result<(Option<TypeId>, u64), Reason> {
        if self.copies_in && self.copies_out {
            // Bytes that are only copied may be partly poison or parts of pointers, which a vector
            // element would not preserve.
            return Err("bytes are copied through it");
        }
        let module = self.module;
        if self.scalars.is_empty() {
            self.divides(module.store_size(declared));
        }
        let first = self.scalars.first().copied().unwrap_or(declared);
        let is_pointer = |ty| any_part(module, ty, |part| matches!(part, Type::Ptr(_)));
        let alike = self.scalars.iter().all(|&scalar| scalar == first);
        let element = (alike && module.store_size(first) == self.size).then_some(first);
        // A round trip through an integer would lose a pointer's provenance.
        let holds_pointers = self.scalars.iter().copied().any(is_pointer);
        match element {
            Some(ty) if is_pointer(ty) && !holds_pointers => Ok((None, self.size)),
            _ if holds_pointers && (element.is_none() || self.sets_bytes) => {
                Err("it holds pointers among other values")
            }
            _ => Ok((element, self.size)),
        }
    }
}
