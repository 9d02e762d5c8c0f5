//! Functions, their blocks, and the order of their instructions.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

use super::{
    AddrSpace, Attachments, Attributes, BlockId, Inst, InstId, Position, Signature, SymbolInfo,
    Table, TypeId, mangling,
};

/// A calling convention.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallingConv {
    /// The default.
    #[default]
    C,
    /// `amdgpu_kernel`.
    AmdgpuKernel,
    /// `spir_kernel`, which the backend also takes as a kernel.
    SpirKernel,
    /// Any other, as its text: `fastcc`, `amdgpu_ps`, `cc 11`.
    Other(Box<str>),
}

/// A parameter.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its type.
    pub ty: TypeId,
    /// Its name without `%`.
    pub name: Option<String>,
    /// Its attributes.
    pub attributes: Attributes,
}

/// A basic block. [`Function::insts`] gives its instructions.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Its label.
    pub name: Option<String>,
    first: Option<InstId>,
    last: Option<InstId>,
}

/// Where a new instruction goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just ahead of this instruction.
    Before(InstId),
    /// At the end of this block.
    End(BlockId),
}

/// An instruction and its links in a block.
#[derive(Clone, Debug)]
struct Node {
    inst: Inst,
    block: Option<BlockId>,
    previous: Option<InstId>,
    next: Option<InstId>,
}

/// A function. It is a declaration if it has no blocks. Index it with an [`InstId`].
#[derive(Clone, Debug)]
pub struct Function {
    /// Name, linkage and the like.
    pub symbol: SymbolInfo,
    /// The calling convention.
    pub calling_conv: CallingConv,
    /// The return type.
    pub ret: TypeId,
    /// Attributes of the result.
    pub ret_attributes: Attributes,
    /// The parameters.
    pub params: Vec<Param>,
    /// Whether more arguments may follow.
    pub variadic: bool,
    /// Function attributes.
    pub attributes: Attributes,
    /// The address space of the function's address.
    pub space: AddrSpace,
    /// Attached metadata.
    pub metadata: Attachments,
    /// Where the definition or declaration starts, if it was parsed.
    pub position: Option<Position>,
    /// The blocks; the first is the entry.
    pub blocks: Table<BlockId, Block>,
    nodes: PrimaryMap<InstId, Node>,
}

impl Function {
    /// An external declaration with no attributes.
    pub fn new(name: impl Into<String>, ret: TypeId, params: &[TypeId]) -> Self {
        let param = |&ty| Param { ty, name: None, attributes: Attributes::default() };
        Self {
            symbol: SymbolInfo::new(name),
            calling_conv: CallingConv::C,
            ret,
            ret_attributes: Attributes::default(),
            params: params.iter().map(param).collect(),
            variadic: false,
            attributes: Attributes::default(),
            space: AddrSpace::FLAT,
            metadata: Attachments::default(),
            position: None,
            blocks: Table::default(),
            nodes: PrimaryMap::new(),
        }
    }

    /// The name without `@`.
    pub fn name(&self) -> &str {
        &self.symbol.name
    }

    /// For an intrinsic, its name without `llvm.` and without the types that it is overloaded on:
    /// `memcpy` for `llvm.memcpy.p1.p5.i32`. A part of the name proper that reads like a type is
    /// cut too if it comes last, so `llvm.amdgcn.mul.i24` gives `amdgcn.mul`.
    pub fn intrinsic(&self) -> Option<&str> {
        let mut name = self.name().strip_prefix("llvm.")?;
        while let Some((head, _)) =
            name.rsplit_once('.').filter(|(_, last)| mangling::is_type(last))
        {
            name = head;
        }
        Some(name)
    }

    pub(crate) fn has_signature(&self, signature: &Signature) -> bool {
        (self.ret, self.variadic) == (signature.ret, signature.variadic)
            && self.params.iter().map(|param| &param.ty).eq(&signature.params)
    }

    /// Whether the runtime can launch this function.
    pub fn is_kernel(&self) -> bool {
        matches!(self.calling_conv, CallingConv::AmdgpuKernel | CallingConv::SpirKernel)
    }

    /// The entry block; a declaration has none.
    pub fn entry(&self) -> Option<BlockId> {
        self.blocks.keys().next()
    }

    /// Whether the function has no body.
    pub fn is_declaration(&self) -> bool {
        self.entry().is_none()
    }

    /// Appends an empty block.
    pub fn add_block(&mut self, name: Option<String>) -> BlockId {
        self.blocks.push(Block { name, ..Block::default() })
    }

    /// The instructions of a block, in order.
    pub fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone {
        std::iter::successors(self.blocks[block].first, |&inst| self.nodes[inst].next)
    }

    /// The instructions of every block, in order.
    pub fn all_insts(&self) -> impl Iterator<Item = InstId> + Clone {
        self.blocks.keys().flat_map(|block| self.insts(block))
    }

    /// One more than the largest instruction index.
    pub fn inst_bound(&self) -> usize {
        self.nodes.len()
    }

    /// The last instruction of a block, if that is a terminator.
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].last.filter(|&inst| self[inst].op.is_terminator())
    }

    /// The block that holds `inst`, unless it is detached.
    pub fn block_of(&self, inst: InstId) -> Option<BlockId> {
        self.nodes[inst].block
    }

    /// The point just after an attached instruction.
    pub fn after(&self, inst: InstId) -> InsertPoint {
        let node = &self.nodes[inst];
        match node.next {
            Some(next) => InsertPoint::Before(next),
            None => InsertPoint::End(node.block.expect("an attached instruction")),
        }
    }

    /// Creates an instruction that is in no block yet.
    pub fn create(&mut self, inst: Inst) -> InstId {
        self.nodes.push(Node { inst, block: None, previous: None, next: None })
    }

    /// Creates an instruction at `point`.
    pub fn insert(&mut self, point: InsertPoint, inst: Inst) -> InstId {
        let id = self.create(inst);
        self.attach(point, id);
        id
    }

    /// Puts an instruction at `point`, taking it from where it was.
    pub fn attach(&mut self, point: InsertPoint, inst: InstId) {
        self.detach(inst);
        let (block, previous, next) = match point {
            InsertPoint::End(block) => (block, self.blocks[block].last, None),
            InsertPoint::Before(next) => {
                let node = &self.nodes[next];
                (node.block.expect("an attached instruction"), node.previous, Some(next))
            }
        };
        self.nodes[inst].block = Some(block);
        self.link(block, previous, Some(inst));
        self.link(block, Some(inst), next);
    }

    /// Takes an instruction out of its block. It can still be read, and attached again.
    pub fn detach(&mut self, inst: InstId) {
        let node = &mut self.nodes[inst];
        if let Some(block) = node.block.take() {
            let previous = node.previous.take();
            let next = node.next.take();
            self.link(block, previous, next);
        }
    }

    fn link(&mut self, block: BlockId, first: Option<InstId>, second: Option<InstId>) {
        match first {
            Some(first) => self.nodes[first].next = second,
            None => self.blocks[block].first = second,
        }
        match second {
            Some(second) => self.nodes[second].previous = first,
            None => self.blocks[block].last = first,
        }
    }
}

impl Index<InstId> for Function {
    type Output = Inst;
    fn index(&self, id: InstId) -> &Inst {
        &self.nodes[id].inst
    }
}

impl IndexMut<InstId> for Function {
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.nodes[id].inst
    }
}
