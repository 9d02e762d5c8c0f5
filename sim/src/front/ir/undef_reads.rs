//! The instructions by which undef can enter a computation: loads, atomics, block copies, calls that
//! read memory, and uses of a literal `undef`. [`crate::machine::undef_reads`] says what they are
//! watched for.

use amdsim_ir::{
    BinaryOp, Call, ConstId, Constant, InstId, Module, Op, Symbol, Type, TypeId, Value,
};
use rustc_hash::FxHashSet;

use super::function::Body;
use super::intrinsics::effects_of;
use super::types::layout_of;
use crate::effects::Effects;
use crate::emit::{Lowered, Regs};
use crate::machine::code::{Instr, Reg};
use crate::machine::memory::Provenance;
use crate::machine::undef_reads::{Reader, Role};
use crate::machine::wave::{Cell, lanes};
use crate::machine::{Machine, Step};

/// The largest element whose padding is worked out.
const MAX_ELEMENT_BYTES: u64 = 64 << 10;
/// The alignment that a structure is taken to have if a copy of it states less.
const USUAL_ALIGN: u64 = 8;

impl Body<'_, '_> {
    /// The phis that can take a literal `undef`. A phi has no line, so its users count as the reads.
    pub(super) fn phis_of_undef(&self) -> FxHashSet<InstId> {
        let function = self.function;
        let is_phi = |inst: &InstId| matches!(function[*inst].op, Op::Phi { .. });
        let takes_undef = |inst: &InstId| {
            let mut operands = function[*inst].op.operands().into_iter();
            operands.any(|value| matches!(value, Value::Const(id) if has_undef(self.module, id)))
        };
        let mut found = FxHashSet::default();
        let mut work: Vec<_> = function.all_insts().filter(is_phi).filter(takes_undef).collect();
        while let Some(phi) = work.pop() {
            if found.insert(phi) {
                work.extend(self.uses.users(phi).iter().copied().filter(is_phi));
            }
        }
        found
    }

    /// Lowers `inst`, and watches the undef that it reads.
    pub(super) fn lower_watching_undef(&mut self, inst: InstId) -> Lowered {
        let op = &self.function[inst].op;
        if matches!(op, Op::Phi { .. }) {
            return self.lower_inst(inst);
        }
        let mut watched = Vec::new();
        for value in op.operands() {
            let may_be_undef = match value {
                Value::Const(id) => has_undef(self.module, id),
                Value::Inst(phi) => self.undef_phis.contains(&phi),
                Value::Param(_) => false,
            };
            if may_be_undef && !self.whole_wave.contains(&inst) {
                let regs = self.value(value)?;
                let regs = self.watch(&regs, None, |m, instr, lane, _, cell| {
                    initialised(m, instr, lane, None, false, cell)
                });
                watched.push((value, regs));
            }
        }
        self.widened.extend(watched);
        let regs = self.lower_inst(inst);
        self.widened.clear();
        match op {
            &Op::Load { ptr, .. } => self.watch_load(inst, ptr, regs?),
            &Op::AtomicRmw { ptr, .. } | &Op::CmpXchg { ptr, .. } => self.watch_result(ptr, regs?),
            Op::Call(call) => self.watch_call(inst, call, regs?),
            _ => regs,
        }
    }

    /// Copies of `regs`, in which `change` has had each cell with undef bits. It also gets the lane
    /// and the register's index, and finds `pointer` last in the instruction.
    fn watch(
        &mut self,
        regs: &[Reg],
        pointer: Option<Reg>,
        change: impl Fn(&mut Machine, &Instr, usize, usize, Cell) -> Step<Cell>
        + Clone
        + Send
        + Sync
        + 'static,
    ) -> Regs {
        let mut outs = Regs::new();
        for (index, &reg) in regs.iter().enumerate() {
            if self.e.known(reg).is_some() {
                outs.push(reg);
                continue;
            }
            let out = self.e.reg(reg.scalar);
            let ins: Regs = std::iter::once(reg).chain(pointer).collect();
            let change = change.clone();
            self.e.emit_plain(&[out], &ins, move |m, instr| {
                let out = instr.regs[0];
                m.wave.regs.copy(out, instr.regs[1], m.wave.exec);
                for lane in lanes(m.wave.regs.shadow(out).indefinite & m.wave.exec) {
                    let cell = m.wave.regs.cell(out, lane);
                    if cell.undef != 0 {
                        let cell = change(m, instr, lane, index, cell)?;
                        m.wave.regs.set(out, lane, cell);
                    }
                }
                Ok(())
            });
            outs.push(out);
        }
        outs
    }

    fn watch_load(&mut self, inst: InstId, ptr: Value, regs: Regs) -> Lowered {
        let address = self.address(ptr)?;
        let parts = layout_of(self.module, self.function[inst].ty)?.parts;
        let is_plain = parts.iter().map(|part| part.scalar).eq(regs.iter().map(|reg| reg.scalar));
        let (Ok(pointer), true) = (address.pointer(), is_plain) else { return Ok(regs) };
        let roles = if self.sets_bit_field(inst) { vec![Role::Padding] } else { self.roles(ptr) };
        let load = std::sync::Arc::new((Reader { space: address.space, roles }, parts));
        Ok(self.watch(&regs, Some(pointer), move |m, instr, lane, index, cell| {
            let (reader, parts) = &*load;
            let pointer = m.wave.regs.cell(instr.regs[2], lane);
            m.initialise_loaded((instr.site, lane), reader, pointer, parts[index], cell)
        }))
    }

    /// Whether the load `inst` only serves to keep the bits around a field that is then stored.
    fn sets_bit_field(&self, inst: InstId) -> bool {
        let function = self.function;
        let only_user = |inst| match *self.uses.users(inst) {
            [user] => Some(user),
            _ => None,
        };
        let is = |inst: InstId, wanted| matches!(function[inst].op, Op::Binary { op, .. } if op == wanted);
        let cleared = only_user(inst).filter(|&user| is(user, BinaryOp::And));
        let set = cleared.and_then(only_user).filter(|&user| is(user, BinaryOp::Or));
        match (&function[inst].op, set.and_then(only_user).map(|user| &function[user].op)) {
            (Op::Load { ptr: from, .. }, Some(Op::Store { ptr: to, .. })) => from == to,
            _ => false,
        }
    }

    fn watch_call(&mut self, inst: InstId, call: &Call, regs: Regs) -> Lowered {
        let module = self.module;
        let args: Vec<_> = call.args.iter().filter_map(|arg| arg.value()).collect();
        let name = self.intrinsic_of(inst).unwrap_or_default();
        if let ("memcpy" | "memcpy.inline" | "memmove", &[to, from, size, ..]) = (name, &args[..]) {
            self.watch_copy(call, to, from, size)?;
            return Ok(regs);
        }
        let effects = module.callee(call).and_then(|id| effects_of(&module.functions[id]));
        let is_pointer = |&value: &Value| {
            module.types.addr_space(module.type_of(self.function, value)).is_some()
        };
        let Some(ptr) = args.into_iter().find(is_pointer) else { return Ok(regs) };
        if !effects.is_some_and(|effects| effects.contains(Effects::READS)) {
            return Ok(regs);
        }
        self.watch_result(ptr, regs)
    }

    /// Watches `regs`, which an atomic or a call has read through `ptr`.
    fn watch_result(&mut self, ptr: Value, regs: Regs) -> Lowered {
        let address = self.address(ptr)?;
        let Ok(pointer) = address.pointer() else { return Ok(regs) };
        let space = address.space;
        Ok(self.watch(&regs, Some(pointer), move |m, instr, lane, _, cell| {
            let pointer = m.wave.regs.cell(instr.regs[2], lane);
            let object = m.bytes_around(lane, pointer, space, &(0..1)).map(|(at, _)| at.provenance);
            let is_in_part = cell.undef != instr.regs[0].scalar.mask();
            initialised(m, instr, lane, object, is_in_part, cell)
        }))
    }

    fn watch_copy(&mut self, call: &Call, to: Value, from: Value, size: Value) -> Lowered<()> {
        let target = self.address(to)?;
        let source = self.address(from)?;
        let (Ok(to), Ok(pointer)) = (target.pointer(), source.pointer()) else { return Ok(()) };
        let size = self.value(size)?[0];
        let reader = Reader { space: source.space, roles: self.roles(from) };
        let stated = super::call::value_attributes(call).filter_map(|(_, each)| each.align());
        let align = stated.fold(USUAL_ALIGN, u64::max) as usize;
        let space = target.space;
        self.e.map_cells(&[], &[to, pointer, size], move |m, instr, lane, cells| {
            let reading = (&reader, cells[1]);
            m.initialise_copied(
                (instr.site, lane),
                reading,
                (space, cells[0]),
                cells[2].bits,
                align,
            )?;
            Ok(Default::default())
        });
        Ok(())
    }

    /// The roles of the bytes of one element of the object that `ptr` plainly leads into.
    fn roles(&self, ptr: Value) -> Vec<Role> {
        let module = self.module;
        let declared = self.origins(ptr).last().and_then(|base| match (base, self.op_of(base)) {
            (_, Some(&Op::Alloca { allocated, .. })) => Some(allocated),
            (Value::Const(id), _) => match module.constants[id] {
                Constant::Symbol(Symbol::Global(global)) => Some(module.globals[global].ty),
                _ => None,
            },
            _ => None,
        });
        let inner = |&ty: &TypeId| match module.types[ty] {
            Type::Array(element, 1..) if !is_byte(module, element) => Some(element),
            _ => None,
        };
        match std::iter::successors(declared, inner).last() {
            Some(ty) if (1..=MAX_ELEMENT_BYTES).contains(&module.alloc_size(ty)) => {
                let mut roles = vec![Role::Padding; module.alloc_size(ty) as usize];
                mark(module, ty, &mut roles);
                roles
            }
            _ => vec![Role::Unknown],
        }
    }
}

/// `cell`, which `lane` has read from `object`, once it is initialised.
fn initialised(
    m: &mut Machine,
    instr: &Instr,
    lane: usize,
    object: Option<Provenance>,
    is_harmless: bool,
    cell: Cell,
) -> Step<Cell> {
    let is_chosen = m.initialises(instr.site, lane, object, is_harmless)?;
    Ok(if is_chosen { Cell { undef: 0, ..cell } } else { cell })
}

fn has_undef(module: &Module, id: ConstId) -> bool {
    match &module.constants[id] {
        Constant::Undef => true,
        Constant::Aggregate(members) => members.iter().any(|&member| has_undef(module, member)),
        _ => false,
    }
}

fn is_byte(module: &Module, ty: TypeId) -> bool {
    module.types[ty] == Type::Int(8)
}

/// Marks what is no padding in the value of type `ty` at the start of `roles`.
fn mark(module: &Module, ty: TypeId, roles: &mut [Role]) {
    let size = module.store_size(ty) as usize;
    match &module.types[ty] {
        _ if size == 0 => {}
        &Type::Array(element, _) if is_byte(module, element) => roles[..size].fill(Role::Unknown),
        &Type::Array(element, _) => {
            for roles in roles[..size].chunks_mut(module.alloc_size(element) as usize) {
                mark(module, element, roles);
            }
        }
        Type::Struct(body) => {
            for (&field, offset) in body.fields.iter().zip(module.struct_layout(ty).offsets) {
                mark(module, field, &mut roles[offset as usize..]);
            }
        }
        _ => roles[..size].fill(Role::Data),
    }
}
