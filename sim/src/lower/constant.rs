//! Constants as registers, which the prologue sets.

use amdsim_ir::{ConstId, Constant, Symbol, Value};
use smallvec::smallvec;

use super::instruction::Computation;
use super::{Emitter, Lowered, Regs, Unsupported};
use crate::code::Scalar;
use crate::dispatch::function_address;

impl Emitter<'_> {
    /// The registers of a constant.
    pub(super) fn constant(&mut self, id: ConstId) -> Lowered {
        if let Some(done) = self.constants.get(&id) {
            return done.clone();
        }
        let site = std::mem::take(&mut self.site);
        let regs = self.in_prologue(|e| e.build_constant(id));
        self.site = site;
        self.constants.insert(id, regs.clone());
        regs
    }

    fn build_constant(&mut self, id: ConstId) -> Lowered {
        let module = self.module;
        let ty = module.constants.type_of(id);
        let scalars = self.scalars(ty)?.into_iter();
        Ok(match &module.constants[id] {
            Constant::Int(bits) | Constant::Float(bits) => scalars
                .enumerate()
                .map(|(limb, scalar)| self.literal(scalar, bits.word(limb)))
                .collect(),
            Constant::Zero => scalars.map(|scalar| self.literal(scalar, 0)).collect(),
            Constant::Undef => scalars.map(|scalar| self.undef(scalar)).collect(),
            Constant::Poison => scalars.map(|scalar| self.poison(scalar)).collect(),
            Constant::Bytes(bytes) => {
                bytes.iter().map(|&byte| self.literal(Scalar::I8, byte.into())).collect()
            }
            Constant::Aggregate(members) => {
                let mut regs = Regs::new();
                for &member in members {
                    regs.extend(self.constant(member)?);
                }
                regs
            }
            &Constant::Symbol(symbol) => match scalars.as_slice() {
                &[scalar] => self.address(symbol, scalar)?,
                _ => return Err(Unsupported::new("a symbol in a buffer address space")),
            },
            Constant::Expr(op) => {
                let mut operands = Vec::new();
                for value in op.operands() {
                    let Value::Const(part) = value else {
                        return Err(Unsupported::new("this constant"));
                    };
                    operands.push((self.constant(part)?, module.constants.type_of(part)));
                }
                self.compute(&Computation {
                    op,
                    ty,
                    operands: &operands,
                    flags: op.flags(),
                    ulps: 0.0,
                })?
            }
            Constant::Asm(_) => return Err(Unsupported::new("the address of inline assembly")),
            _ => return Err(Unsupported::new("this constant")),
        })
    }

    fn address(&mut self, symbol: Symbol, scalar: Scalar) -> Lowered {
        let reg = match symbol {
            Symbol::Function(id) => {
                self.literal(scalar, function_address(self.module.functions[id].name()))
            }
            Symbol::Alias(id) if self.module.aliases[id].ifunc => {
                return Err(Unsupported::new("ifunc"));
            }
            Symbol::Alias(id) => {
                // An alias that leads back to itself finds this entry.
                let target = self.module.aliases[id].target;
                if let Some(done) = self.constants.get(&target) {
                    return done.clone();
                }
                self.constants.insert(target, Err(Unsupported::new("a cycle of aliases")));
                let regs = self.build_constant(target);
                self.constants.insert(target, regs.clone());
                return regs;
            }
            Symbol::Global(id) if scalar == Scalar::Pointer(5) => {
                let name = &self.module.globals[id].symbol.name;
                return Err(Unsupported(format!("the variable @{name} in private memory")));
            }
            Symbol::Global(id) => self.uniform(scalar, move |m, _| Ok(m.grid.variable(id))),
        };
        Ok(smallvec![reg])
    }
}
