//! Sizes, alignments and field offsets. Sizes saturate at `u64::MAX`.

use std::sync::LazyLock;

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{AddrSpace, Module, Type, TypeId};

/// The size and alignment of the pointers of one address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PointerSpec {
    bits: u32,
    align: u64,
    index_bits: u32,
}

/// A parsed `target datalayout`. The default is AMDGPU's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    pointers: Vec<(AddrSpace, PointerSpec)>,
    ints: Vec<(u32, u64)>,
    floats: Vec<(u32, u64)>,
    vectors: Vec<(u32, u64)>,
    aggregate_align: u64,
    /// A hash of the entries above, which tells whether a cached [`Shape`] belongs to this layout.
    fingerprint: u64,
    global_space: AddrSpace,
    /// Where allocas live.
    pub alloca_space: AddrSpace,
}

impl Default for DataLayout {
    fn default() -> Self {
        static PARSED: LazyLock<DataLayout> =
            LazyLock::new(|| DataLayout::parse(DataLayout::AMDGPU).expect("a valid layout"));
        PARSED.clone()
    }
}

impl DataLayout {
    /// The layout of `amdgcn` in LLVM 22.
    pub const AMDGPU: &str = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32\
        -p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64\
        -v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";

    /// Reads a layout string. The error is the part that is wrong.
    pub(crate) fn parse(text: &str) -> Result<Self, &str> {
        let mut layout = Self {
            pointers: vec![(AddrSpace::FLAT, PointerSpec { bits: 64, align: 8, index_bits: 64 })],
            aggregate_align: 1,
            fingerprint: 0,
            ints: vec![(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)],
            floats: Vec::new(),
            vectors: Vec::new(),
            global_space: AddrSpace::FLAT,
            alloca_space: AddrSpace::FLAT,
        };
        // An AMDGPU data layout from before buffer pointers existed gets their sizes, as in LLVM.
        let buffers = ["p7:160:256:256:32", "p8:128:128:128:48", "p9:192:256:256:32"];
        for part in buffers.into_iter().chain(text.split('-').filter(|part| !part.is_empty())) {
            layout.apply(part).ok_or(part)?;
        }
        let Self { pointers, ints, floats, vectors, aggregate_align, .. } = &layout;
        layout.fingerprint =
            FxBuildHasher.hash_one((pointers, ints, floats, vectors, aggregate_align));
        Ok(layout)
    }

    /// Later entries win, so each is put first.
    fn apply(&mut self, part: &str) -> Option<()> {
        let (letter, rest) = part.split_at_checked(1)?;
        let rest = if letter == "p" { rest.trim_start_matches(['u', 'e']) } else { rest };
        let number = |index| rest.split(':').nth(index)?.parse::<u32>().ok();
        let align =
            |index| number(index).map(|bits| u64::from(bits / 8)).filter(|n| n.is_power_of_two());
        match letter {
            "p" => {
                let space = if rest.starts_with(':') { 0 } else { number(0)? };
                let bits = number(1).filter(|bits| (1..=1024).contains(bits))?;
                let index_bits = number(4).unwrap_or(bits).clamp(1, bits);
                let spec = PointerSpec { bits, align: align(2)?, index_bits };
                self.pointers.insert(0, (AddrSpace(space), spec));
            }
            "i" => self.ints.insert(0, (number(0)?, align(1)?)),
            "f" => self.floats.insert(0, (number(0)?, align(1)?)),
            "v" => self.vectors.insert(0, (number(0)?, align(1)?)),
            "a" => self.aggregate_align = align(1).unwrap_or(1),
            "A" => self.alloca_space = AddrSpace(number(0)?),
            "G" => self.global_space = AddrSpace(number(0)?),
            _ => {}
        }
        Some(())
    }

    /// The space that `addrspace("A")` and its kin stand for.
    pub(crate) fn symbolic_space(&self, name: &str) -> Option<AddrSpace> {
        match name {
            "A" => Some(self.alloca_space),
            "G" => Some(self.global_space),
            "P" => Some(AddrSpace::FLAT),
            _ => None,
        }
    }

    fn pointer(&self, space: AddrSpace) -> PointerSpec {
        let find = |wanted| self.pointers.iter().find(|(space, _)| *space == wanted);
        find(space).or(find(AddrSpace::FLAT)).expect("space 0 always has an entry").1
    }

    /// The width of a pointer.
    pub fn pointer_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).bits
    }

    /// The width in which `getelementptr` computes offsets.
    pub fn index_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).index_bits
    }

    /// An integer takes the alignment of the next larger listed width, else of the largest.
    fn int_align(&self, bits: u32) -> u64 {
        let larger = self.ints.iter().filter(|entry| entry.0 >= bits).min_by_key(|entry| entry.0);
        let largest = self.ints.iter().min_by_key(|entry| std::cmp::Reverse(entry.0));
        larger.or(largest).map_or(1, |entry| entry.1)
    }
}

/// Where the fields of a structure lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructLayout {
    /// The byte offset of each field.
    pub offsets: Vec<u64>,
    /// The size with tail padding.
    pub size: u64,
}

/// Whether LLVM takes `bytes` as an alignment.
pub(crate) fn is_valid_alignment(bytes: u64) -> bool {
    bytes.is_power_of_two() && bytes <= 1 << 32
}

/// The layout of a structure or array. It is cached beside the type, since computing it anew
/// takes exponential time where types share parts.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    fingerprint: u64,
    layout: StructLayout,
    align: u64,
    sized: bool,
}

/// The one target type of AMDGPU. LLVM lays it out as `<4 x i32>`.
const NAMED_BARRIER: &str = "amdgcn.named.barrier";

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl Module {
    /// The width of a value in bits, with the padding inside an aggregate. Unsized types give 0.
    pub fn size_in_bits(&self, ty: TypeId) -> u64 {
        match &self.types[ty] {
            Type::Int(bits) => u64::from(*bits),
            Type::Float(kind) => u64::from(kind.bits()),
            Type::Ptr(space) => u64::from(self.layout.pointer_bits(*space)),
            Type::Vector(element, len) => self.size_in_bits(*element) * u64::from(*len),
            Type::Target(name, ..) if name == NAMED_BARRIER => 128,
            Type::Array(..) | Type::Struct(_) => self.store_size(ty).saturating_mul(8),
            _ => 0,
        }
    }

    /// The bytes that a store of this type may write.
    pub fn store_size(&self, ty: TypeId) -> u64 {
        match &self.types[ty] {
            Type::Array(..) | Type::Struct(_) => self.shape(ty).layout.size,
            _ => self.size_in_bits(ty).div_ceil(8),
        }
    }

    /// The distance between array elements of this type.
    pub fn alloc_size(&self, ty: TypeId) -> u64 {
        round_up(self.store_size(ty), self.abi_align(ty))
    }

    /// The ABI alignment.
    pub fn abi_align(&self, ty: TypeId) -> u64 {
        let listed = |table: &[(u32, u64)]| {
            let bits = self.size_in_bits(ty);
            let entry = table.iter().find(|entry| u64::from(entry.0) == bits);
            entry.map_or(bits.div_ceil(8).next_power_of_two(), |entry| entry.1)
        };
        match &self.types[ty] {
            Type::Int(bits) => self.layout.int_align(*bits),
            Type::Float(_) => listed(&self.layout.floats),
            Type::Vector(..) | Type::Target(..) => listed(&self.layout.vectors),
            Type::Ptr(space) => self.layout.pointer(*space).align,
            Type::Array(..) | Type::Struct(_) => self.shape(ty).align,
            _ => 1,
        }
    }

    /// The field offsets of a structure; none for any other type.
    pub fn struct_layout(&self, ty: TypeId) -> StructLayout {
        match self.types[ty] {
            Type::Struct(_) => self.shape(ty).layout.clone(),
            _ => StructLayout { offsets: Vec::new(), size: 0 },
        }
    }

    /// The byte offset of one field of a structure, in constant time.
    pub fn field_offset(&self, ty: TypeId, field: u64) -> Option<u64> {
        self.shape(ty).layout.offsets.get(usize::try_from(field).ok()?).copied()
    }

    /// Whether memory can hold a value of this type.
    pub(crate) fn is_sized(&self, ty: TypeId) -> bool {
        match self.types[ty] {
            Type::Array(..) | Type::Struct(_) => self.shape(ty).sized,
            Type::Void | Type::Function(_) | Type::Label | Type::Metadata | Type::Token => false,
            _ => true,
        }
    }

    fn shape(&self, ty: TypeId) -> Cow<'_, Shape> {
        let cached = self.types.shape(ty).get_or_init(|| self.compute_shape(ty));
        if cached.fingerprint == self.layout.fingerprint {
            Cow::Borrowed(cached)
        } else {
            Cow::Owned(self.compute_shape(ty))
        }
    }

    fn compute_shape(&self, ty: TypeId) -> Shape {
        let mut offsets = Vec::new();
        let mut size = 0;
        let mut align = 1;
        let mut sized = false;
        match &self.types[ty] {
            &Type::Array(element, len) => {
                size = self.alloc_size(element).saturating_mul(len);
                align = self.abi_align(element);
                sized = self.is_sized(element);
            }
            Type::Struct(body) => {
                for &field in &body.fields {
                    let field_align = if body.packed { 1 } else { self.abi_align(field) };
                    let offset = round_up(size, field_align);
                    offsets.push(offset);
                    size = offset.saturating_add(self.alloc_size(field));
                    align = align.max(field_align);
                }
                size = round_up(size, align);
                if !body.packed {
                    align = align.max(self.layout.aggregate_align);
                }
                sized = !body.opaque && body.fields.iter().all(|&field| self.is_sized(field));
            }
            _ => {}
        }
        let layout = StructLayout { offsets, size };
        Shape { fingerprint: self.layout.fingerprint, layout, align, sized }
    }
}
