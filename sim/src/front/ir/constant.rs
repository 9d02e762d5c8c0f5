//! Constants as registers, which the prologue sets.

use amdsim_ir::{ConstId, Constant, Module, Symbol, Value};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::compute::{Computation, compute};
use super::image::variable_id;
use super::types::scalars_of;
use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::number::Scalar;
use amdsim_asm::model::function_address;

/// The constants of one module that have been lowered.
pub(super) struct Constants<'m> {
    module: &'m Module,
    done: FxHashMap<ConstId, Lowered>,
}

/// A step of the walk over a constant's parts.
enum Visit {
    Enter(ConstId),
    Build(ConstId),
}

impl<'m> Constants<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self { module, done: FxHashMap::default() }
    }

    /// The registers of a constant.
    pub(super) fn get(&mut self, e: &mut Emitter, id: ConstId) -> Lowered {
        if let Some(done) = self.done.get(&id) {
            return done.clone();
        }
        let site = std::mem::take(&mut e.site);
        // Parts come before wholes, and not by recursion: a chain of aliases can have any length.
        let mut stack = vec![Visit::Enter(id)];
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::Enter(id) if self.done.contains_key(&id) => {}
                Visit::Enter(id) => {
                    // An alias that leads back to itself finds this entry.
                    self.done.insert(id, Err(Unsupported::new("a cycle of aliases")));
                    stack.push(Visit::Build(id));
                    stack.extend(self.parts(id).into_iter().rev().map(Visit::Enter));
                }
                Visit::Build(id) => {
                    let regs = e.in_prologue(|e| self.build(e, id));
                    self.done.insert(id, regs);
                }
            }
        }
        e.site = site;
        self.done[&id].clone()
    }

    /// The constants whose registers [`build`](Self::build) needs for this one.
    fn parts(&self, id: ConstId) -> Vec<ConstId> {
        let module = self.module;
        let as_constant = |value| match value {
            Value::Const(part) => Some(part),
            _ => None,
        };
        match &module.constants[id] {
            Constant::Aggregate(members)
                if scalars_of(module, module.constants.type_of(id)).is_ok() =>
            {
                members.to_vec()
            }
            Constant::Expr(op) => op.operands().into_iter().filter_map(as_constant).collect(),
            &Constant::Symbol(Symbol::Alias(alias)) => vec![module.aliases[alias].target],
            _ => Vec::new(),
        }
    }

    fn build(&mut self, e: &mut Emitter, id: ConstId) -> Lowered {
        let module = self.module;
        let ty = module.constants.type_of(id);
        let scalars = scalars_of(module, ty)?.into_iter();
        Ok(match &module.constants[id] {
            Constant::Int(bits) | Constant::Float(bits) => scalars
                .enumerate()
                .map(|(limb, scalar)| e.literal(scalar, bits.word(limb)))
                .collect(),
            Constant::Zero => scalars.map(|scalar| e.literal(scalar, 0)).collect(),
            Constant::Undef => scalars.map(|scalar| e.undef(scalar)).collect(),
            Constant::Poison => scalars.map(|scalar| e.poison(scalar)).collect(),
            Constant::Bytes(bytes) => {
                bytes.iter().map(|&byte| e.literal(Scalar::I8, byte.into())).collect()
            }
            Constant::Aggregate(members) => {
                let mut regs = Regs::new();
                for &member in members {
                    regs.extend(self.get(e, member)?);
                }
                regs
            }
            &Constant::Symbol(symbol) => match scalars.as_slice() {
                &[scalar] => self.address(e, symbol, scalar)?,
                _ => return Err(Unsupported::new("a symbol in a buffer address space")),
            },
            Constant::Expr(op) => {
                let mut operands = Vec::new();
                for value in op.operands() {
                    let Value::Const(part) = value else {
                        return Err(Unsupported::new("this constant"));
                    };
                    operands.push((self.get(e, part)?, module.constants.type_of(part)));
                }
                compute(
                    e,
                    module,
                    &Computation { op, ty, operands: &operands, flags: op.flags(), ulps: 0.0 },
                )?
            }
            Constant::Asm(_) => return Err(Unsupported::new("the address of inline assembly")),
            _ => return Err(Unsupported::new("this constant")),
        })
    }

    fn address(&mut self, e: &mut Emitter, symbol: Symbol, scalar: Scalar) -> Lowered {
        let reg = match symbol {
            Symbol::Function(id) => {
                e.literal(scalar, function_address(self.module.functions[id].name()))
            }
            Symbol::Alias(id) if self.module.aliases[id].ifunc => {
                return Err(Unsupported::new("ifunc"));
            }
            Symbol::Alias(id) => return self.get(e, self.module.aliases[id].target),
            Symbol::Global(id) if scalar == Scalar::Pointer(5) => {
                let name = &self.module.globals[id].symbol.name;
                return Err(Unsupported(format!("the variable @{name} in private memory")));
            }
            Symbol::Global(id) => {
                e.uniform(scalar, move |m, _| Ok(m.grid.variable(variable_id(id))))
            }
        };
        Ok(smallvec![reg])
    }
}
