//! Expression trees. A combine of the instruction selector matches several operations at once, so
//! a tree draws most of its nodes from one family, shares a few leaves, and has its constants at
//! boundaries. To add a form of node, add a function and name it in a table of `forms.rs`.

mod bytes;
mod conditions;
mod constants;
mod floats;
mod forms;
mod integers;
mod vectors;

use amdsim_ir::{AddrSpace, BinaryOp, CastOp, Flags, IntPredicate, TypeId, Value};

use crate::body::{Body, ROW_ALIGN};

/// How many sets of operands a tree of scalar instructions is run on.
const ROUNDS: u64 = 12;

/// What most nodes of a tree are about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::body) enum Family {
    #[default]
    Bits,
    Bytes,
    Carries,
    Packed,
    Floats,
}

/// Where the leaves of a tree come from.
#[derive(Clone, Copy, Default)]
enum Leaves {
    /// Values that differ between lanes.
    #[default]
    Divergent,
    /// Those and uniform ones.
    Mixed,
    /// Scalar loads from a table: its next word is at this pointer.
    Table(Value),
}

/// The state of the tree that is being written.
#[derive(Default)]
pub(in crate::body) struct Tree {
    family: Family,
    leaves: Leaves,
    /// How many more levels there may be below this node.
    depth: u64,
    /// How many more inner nodes there may be.
    room: u64,
    /// The flags of its float operations.
    flags: Flags,
    /// Its leaves and nodes so far, which later nodes may share.
    nodes: Vec<Value>,
}

impl Body<'_, '_> {
    /// One tree as a statement.
    pub(in crate::body) fn expression(&mut self, family: Family) {
        if self.is_kernel() && self.depth == 0 && self.dice.one_in(5) {
            return self.scalar_expression(family);
        }
        let leaves = self.dice.pick(&[Leaves::Divergent, Leaves::Mixed]);
        let result = self.root(family, leaves);
        self.emit(result);
        // The sign of a zero and the bits of a NaN may vary, so floats decide nothing.
        if family != Family::Floats {
            self.keep(result);
        }
        // A second use changes which combines pay.
        if self.dice.one_in(4)
            && let Some(node) = self.dice.among(self.tree.nodes.iter().copied())
        {
            let node = self.storable(node);
            self.emit(node);
        }
    }

    /// A tree of uniform values, in a loop so that one launch tries it on many.
    fn scalar_expression(&mut self, family: Family) {
        let word = self.int(32);
        let table = self.buffer("table", AddrSpace::CONSTANT);
        let zero = self.b.int(32, 0);
        let before = self.b.block();
        let round = self.b.add_block("round");
        let after = self.b.add_block("bb");
        self.b.br(round);
        self.b.move_to_end(round);
        let count = self.b.phi(word, &[(before, zero)]);
        let operands = self.b.gep(Flags::INBOUNDS, word, table, &[count]);
        let result = self.root(family, Leaves::Table(operands));
        let ty = self.b.type_of(result);
        let size = ROUNDS * self.b.module.alloc_size(ty);
        let offset = self.plan.output_row.take(size, ROW_ALIGN);
        let slots = self.offset(self.output, offset);
        let slot = self.b.gep(Flags::INBOUNDS, ty, slots, &[count]);
        self.b.store(result, slot, self.b.module.abi_align(ty).min(ROW_ALIGN));
        let next = self.b.binary_imm(BinaryOp::Add, count, 1);
        self.b.add_incoming(count, round, next);
        let again = self.b.icmp_imm(IntPredicate::Ult, next, ROUNDS as i64);
        self.b.cond_br(again, round, after);
        self.b.move_to_end(after);
    }

    fn start_tree(&mut self, family: Family, leaves: Leaves, room: u64) {
        let depth = self.dice.between(2, 5);
        self.tree = Tree { family, leaves, depth, room, ..Tree::default() };
    }

    fn root(&mut self, family: Family, leaves: Leaves) -> Value {
        let room = self.dice.between(3, 12);
        self.start_tree(family, leaves, room);
        let (bits, len) = self.dice.pick(forms::root_types(family));
        let ty = self.ints(bits, len);
        match family {
            Family::Floats => self.float_root(),
            _ => self.inner_node(ty),
        }
    }

    /// A small tree of the integer type `ty`, which may be `i1`, for another construct to use.
    pub(super) fn small_tree(&mut self, ty: TypeId) -> Value {
        let family = self.dice.pick(&[Family::Bits, Family::Bytes, Family::Carries]);
        self.start_tree(family, Leaves::Mixed, 2);
        if self.width(ty) > 1 {
            return self.inner_node(ty);
        }
        let word = self.int(32);
        self.test(word)
    }

    /// `value`, widened if it is a condition.
    fn storable(&mut self, value: Value) -> Value {
        match self.b.module.types.int_bits(self.b.type_of(value)) {
            Some(1) => self.b.resize(CastOp::SExt, value, 32),
            _ => value,
        }
    }

    fn len(&self, ty: TypeId) -> u32 {
        self.b.module.types.vector_len(ty).unwrap_or(1)
    }

    /// Integers of `bits` bits, as many as `like` has elements.
    fn ints_like(&mut self, like: TypeId, bits: u32) -> TypeId {
        self.ints(bits, self.len(like))
    }

    /// A subtree of the integer or float type `ty`.
    fn node(&mut self, ty: TypeId) -> Value {
        if self.tree.depth == 0 || self.tree.room == 0 || self.dice.one_in(5) {
            return self.leaf(ty);
        }
        self.inner_node(ty)
    }

    fn inner_node(&mut self, ty: TypeId) -> Value {
        let form = match self.b.module.types.int_bits(ty) {
            None => self.dice.pick(forms::FLOATS),
            Some(_) if self.dice.one_in(4) => {
                let forms = self.dice.pick(&forms::INTEGERS);
                self.dice.pick(forms)
            }
            Some(_) => self.dice.pick(forms::of(self.tree.family)),
        };
        self.descend(|body| form(body, ty))
    }

    /// Writes a node, whose operands are one level further down.
    fn descend(&mut self, write: impl FnOnce(&mut Self) -> Value) -> Value {
        let depth = self.tree.depth;
        self.tree.depth = depth.saturating_sub(1);
        self.tree.room = self.tree.room.saturating_sub(1);
        let value = write(self);
        self.tree.depth = depth;
        self.tree.nodes.push(value);
        value
    }

    /// A subtree, or often a constant.
    fn node_or_constant(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(3) { self.boundary(ty) } else { self.node(ty) }
    }

    /// An earlier node of the tree that has type `ty`.
    fn shared(&mut self, ty: TypeId) -> Option<Value> {
        let nodes = self.tree.nodes.iter().copied();
        self.dice.among(nodes.filter(|&node| self.b.type_of(node) == ty))
    }

    fn leaf(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(2)
            && let Some(node) = self.shared(ty)
        {
            return node;
        }
        let leaf = self.new_leaf(ty);
        self.tree.nodes.push(leaf);
        leaf
    }

    fn new_leaf(&mut self, ty: TypeId) -> Value {
        // Memory holds whole bytes, and only what was stored at an odd width may be loaded at it.
        if let Some(bits) = self.b.module.types.int_bits(ty)
            && (bits < 8 || !bits.is_power_of_two())
        {
            let whole = self.ints_like(ty, bits.next_power_of_two().max(32));
            let leaf = self.leaf(whole);
            return self.b.cast(CastOp::Trunc, leaf, ty);
        }
        match self.tree.leaves {
            Leaves::Table(next) => {
                let size = self.b.module.store_size(ty).next_multiple_of(4);
                self.tree.leaves = Leaves::Table(self.offset(next, size));
                self.b.load(ty, next, 4)
            }
            Leaves::Mixed if self.is_kernel() && self.dice.one_in(3) => self.scalar_argument(ty),
            Leaves::Mixed if self.dice.one_in(3) => self.value(ty),
            _ => self.fresh(ty),
        }
    }
}
