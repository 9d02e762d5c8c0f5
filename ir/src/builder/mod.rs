//! Writing new code into a function, and editing the code that is there.
//!
//! The builder checks no types: it infers each result type from the operands, and the verifier
//! judges the outcome.

mod calls;
mod constants;
mod edit;
mod instructions;

use crate::{
    BlockId, FuncId, Function, InsertPoint, Inst, InstId, MdId, MdKind, Module, Op, TypeId, Value,
};

/// Inserts instructions one after another at a point in a function.
///
/// ```
/// use amdsim_ir::{BinaryOp, Builder, Function, Module, Value};
///
/// let mut module = Module::default();
/// let i32 = module.types.int(32);
/// let function = module.functions.push(Function::new("plus_id", i32, &[i32]));
/// let mut b = Builder::at_entry(&mut module, function);
/// let id = b.intrinsic("amdgcn.workitem.id.x", &[], i32, &[]);
/// let sum = b.binary(BinaryOp::Add, Value::Param(0), id);
/// b.ret(Some(sum));
/// assert_eq!(module.functions[function].all_insts().count(), 3);
/// ```
#[derive(Debug)]
pub struct Builder<'m> {
    /// The module that holds the function.
    pub module: &'m mut Module,
    function: FuncId,
    point: InsertPoint,
    /// The `!dbg` that new instructions get.
    location: Option<MdId>,
}

impl<'m> Builder<'m> {
    /// Inserts in the entry block, after its leading allocas. A declaration gets an entry block.
    pub fn at_entry(module: &'m mut Module, function: FuncId) -> Self {
        let body = &mut module.functions[function];
        let entry = body.entry().unwrap_or_else(|| body.add_block(Some("entry".to_owned())));
        let first = body.insts(entry).find(|&inst| {
            !matches!(body[inst].op, Op::Alloca { count: None | Some(Value::Const(_)), .. })
        });
        let point = first.map_or(InsertPoint::End(entry), InsertPoint::Before);
        Self { module, function, point, location: None }
    }

    /// Inserts ahead of `inst`, with its source location.
    pub fn before(module: &'m mut Module, function: FuncId, inst: InstId) -> Self {
        let location = module.functions[function][inst].metadata.get(&MdKind::Dbg);
        Self { module, function, point: InsertPoint::Before(inst), location }
    }

    /// Goes on ahead of `inst`, with its source location.
    pub fn move_before(&mut self, inst: InstId) {
        self.point = InsertPoint::Before(inst);
        self.location = self.function()[inst].metadata.get(&MdKind::Dbg);
    }

    /// Goes on after `inst` and any phis that follow it, with its source location.
    pub fn move_after(&mut self, inst: InstId) {
        let function = self.function();
        let mut point = function.after(inst);
        while let InsertPoint::Before(next) = point
            && matches!(function[next].op, Op::Phi { .. })
        {
            point = function.after(next);
        }
        self.location = function[inst].metadata.get(&MdKind::Dbg);
        self.point = point;
    }

    /// Goes on at the end of `block`.
    pub fn move_to_end(&mut self, block: BlockId) {
        self.point = InsertPoint::End(block);
    }

    /// The block that instructions go into.
    pub fn block(&self) -> BlockId {
        match self.point {
            InsertPoint::End(block) => block,
            InsertPoint::Before(inst) => {
                self.function().block_of(inst).expect("an attached instruction")
            }
        }
    }

    /// Appends an empty block to the function. The insertion point stays.
    pub fn add_block(&mut self, name: &str) -> BlockId {
        self.function_mut().add_block(Some(name.to_owned()))
    }

    /// Moves everything from the insertion point on into a new block, and returns it. The builder
    /// is left at the end of the old block, which now needs a terminator.
    pub fn split_block(&mut self, name: &str) -> BlockId {
        let head = self.block();
        let tail = self.add_block(name);
        let mut point = std::mem::replace(&mut self.point, InsertPoint::End(head));
        let function = self.function_mut();
        while let InsertPoint::Before(inst) = point {
            point = function.after(inst);
            function.attach(InsertPoint::End(tail), inst);
        }
        function.rename_predecessor(head, tail);
        tail
    }

    /// The function being written.
    pub fn function(&self) -> &Function {
        &self.module.functions[self.function]
    }

    /// The function being written, to change what is already in it.
    pub fn function_mut(&mut self) -> &mut Function {
        &mut self.module.functions[self.function]
    }

    /// The type of a value of this function.
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.function(), value)
    }

    /// Inserts any operation, given its result type.
    pub fn insert(&mut self, op: Op, ty: TypeId) -> InstId {
        let mut inst = Inst::new(op, ty);
        if let Some(location) = self.location {
            inst.metadata.set(MdKind::Dbg, location);
        }
        let point = self.point;
        self.function_mut().insert(point, inst)
    }

    /// Names `value` if it is an instruction without a name, and returns it.
    pub fn named(&mut self, value: Value, name: &str) -> Value {
        if let Value::Inst(inst) = value {
            self.function_mut()[inst].name.get_or_insert_with(|| name.to_owned());
        }
        value
    }

    /// Attaches metadata to `value` if it is an instruction.
    pub fn attach(&mut self, value: Value, kind: MdKind, node: MdId) {
        if let Value::Inst(inst) = value {
            self.function_mut()[inst].metadata.set(kind, node);
        }
    }
}

#[cfg(test)]
mod tests;
