//! The calling convention and the stack: arguments that overflow the registers, `inreg` and
//! `byval` ones, tail calls, and objects whose size or alignment moves the stack pointer.

use amdsim_gcn::Features;
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{
    AddrSpace, Argument, Attribute, Attributes, Builder, CallingConv, Flags, Function, Keyword,
    Linkage, Op, TailKind, Type, TypeAttribute, TypeId, Value,
};

use crate::body::Body;

/// The width and number of the integers in an argument. The long vectors use up the registers.
const ARGUMENTS: [(u32, u32); 14] = [
    (32, 1),
    (32, 1),
    (64, 1),
    (16, 1),
    (8, 1),
    (1, 1),
    (16, 2),
    (16, 3),
    (8, 3),
    (32, 3),
    (32, 16),
    (32, 16),
    (32, 16),
    (32, 8),
];

/// The words in an argument that is passed in memory.
const RECORD_WORDS: u32 = 3;

/// One argument of a call.
#[derive(Clone)]
struct Passed {
    value: Value,
    attributes: Vec<Attribute>,
}

impl Body<'_, '_> {
    fn some_argument(&mut self) -> Passed {
        if self.dice.one_in(6) {
            let ty = self.ints(32, RECORD_WORDS);
            let value = Builder::at_entry(self.b.module, self.id).alloca(ty, 16);
            let contents = self.value(ty);
            self.b.store(contents, value, 4);
            let align = Attribute::Align(self.dice.pick(&[4, 16]));
            return Passed {
                value,
                attributes: vec![Attribute::Typed(TypeAttribute::ByVal, ty), align],
            };
        }
        let (bits, len) = self.dice.pick(&ARGUMENTS);
        let ty = self.ints(bits, len);
        // Where scratch needs a descriptor, caller and callee disagree on every `inreg` argument.
        let takes_sgprs =
            self.plan.llvm >= 19 && self.plan.target.has(Features::ARCHITECTED_SCRATCH);
        if takes_sgprs && bits > 1 && len < 16 && self.dice.one_in(4) {
            let value = self.uniform_value(ty);
            return Passed { value, attributes: vec![Attribute::Keyword(Keyword::InReg)] };
        }
        let value = if bits == 1 { self.condition(false) } else { self.operand(ty) };
        let mut attributes = Vec::new();
        if bits < 32 && len == 1 && self.dice.one_in(2) {
            attributes
                .push(Attribute::Keyword(self.dice.pick(&[Keyword::ZeroExt, Keyword::SignExt])));
        }
        Passed { value, attributes }
    }

    pub(in crate::body) fn wide_call(&mut self) {
        let args: Vec<_> = (0..self.dice.between(3, 8)).map(|_| self.some_argument()).collect();
        let (bits, len) = self.dice.pick(&ARGUMENTS);
        let word = self.int(32);
        let extra = self.ints(bits.max(8), len);
        let ret = self.structure(vec![word, extra], false);
        let forwards = self.dice.below(3);
        let result = self.call_with(&args, ret, forwards);
        for index in 0..2 {
            let member = self.b.extract_value(result, &[index]);
            self.keep(member);
        }
        // The callee had a copy, so the original is as it was.
        for arg in &args {
            if let Some(&Attribute::Typed(_, ty)) = arg.attributes.first() {
                let original = self.b.load(ty, arg.value, 4);
                self.emit(original);
            }
        }
    }

    /// Calls a new function, whose arguments go through `forwards` more calls.
    fn call_with(&mut self, args: &[Passed], ret: TypeId, forwards: u64) -> Value {
        let types: Vec<_> = args.iter().map(|arg| self.b.type_of(arg.value)).collect();
        let mut function = Function::new(self.plan.symbol("f"), ret, &types);
        function.symbol.linkage = Linkage::Internal;
        function.attributes.set(Attribute::Keyword(Keyword::NoInline));
        if self.dice.one_in(3) {
            function.calling_conv = CallingConv::Other("fastcc".into());
        }
        let mut params = args.to_vec();
        for (index, param) in params.iter_mut().enumerate() {
            param.value = Value::Param(index as u32);
            function.params[index].attributes = Attributes(param.attributes.clone());
        }
        let id = self.b.module.functions.push(function);
        let mut body = Body::new(self.b.module, id, self.plan, self.dice);
        let result = match forwards {
            0 => body.digest(&params, ret),
            _ => body.forward(params, ret, forwards - 1),
        };
        body.b.ret(Some(result));
        self.needs |= body.finish();

        let values: Vec<_> = args.iter().map(|arg| arg.value).collect();
        let result = self.b.call(id, &values);
        let argument =
            |arg: &Passed| Argument::Value(arg.value, Attributes(arg.attributes.clone()));
        self.call_mut(result).args = args.iter().map(argument).collect();
        result
    }

    fn call_mut(&mut self, call: Value) -> &mut amdsim_ir::Call {
        let Value::Inst(inst) = call else { unreachable!("a call is an instruction") };
        let Op::Call(call) = &mut self.b.function_mut()[inst].op else { unreachable!("a call") };
        call
    }

    /// Passes the parameters on in another order, mostly by a tail call.
    fn forward(&mut self, mut params: Vec<Passed>, ret: TypeId, forwards: u64) -> Value {
        let count = params.len() as u64;
        for _ in 0..self.dice.below(3) {
            params.swap(self.dice.below(count) as usize, self.dice.below(count) as usize);
        }
        let result = self.call_with(&params, ret, forwards);
        if !self.dice.one_in(4) {
            self.call_mut(result).tail = Some(TailKind::Tail);
            return result;
        }
        // The parameters must outlive the call.
        let own = self.digest(&params, ret);
        let [own, other] = [own, result].map(|pair| self.b.extract_value(pair, &[0]));
        let sum = self.mix(own, other);
        self.b.insert_value(result, sum, &[0])
    }

    /// The structure `ret`: a word that depends on each parameter, and one of them if its type suits.
    fn digest(&mut self, params: &[Passed], ret: TypeId) -> Value {
        let extra_type = self.member(ret, 1);
        let mut extra = self.boundary(extra_type);
        let mut sum = self.b.int(32, 1);
        for param in params {
            let mut value = param.value;
            if let Some(&Attribute::Typed(_, ty)) = param.attributes.first() {
                value = self.b.load(ty, param.value, 4);
                self.b.store(sum, param.value, 4);
            }
            let ty = self.b.type_of(value);
            if ty == extra_type {
                extra = value;
            }
            if self.members(ty) > 0 {
                let last = self.members(ty) - 1;
                let any = self.dice.below(last + 1);
                let index = self.b.int(32, self.dice.pick(&[last, any]) as i64);
                value = self.b.extract_element(value, index);
            }
            sum = self.mix(sum, value);
        }
        if self.dice.one_in(3) {
            sum = self.through_stack(sum, sum, |_| {});
        }
        let pair = self.b.zero(ret);
        let pair = self.b.insert_value(pair, sum, &[0]);
        self.b.insert_value(pair, extra, &[1])
    }

    /// Words on the stack, up to 8 as `size` says. Returns the address of the last.
    fn stack_object(&mut self, size: Value) -> Value {
        let word = self.int(32);
        let align = self.dice.pick(&[4, 4, 16, 64, 256]);
        let last = self.below(size, 8);
        let object = if self.plan.llvm >= 20 && !self.dice.one_in(4) {
            let count = Some(self.b.binary_imm(Add, last, 1));
            let pointer = self.b.module.types.ptr(AddrSpace::PRIVATE);
            self.b.insert(Op::Alloca { allocated: word, count, align: Some(align) }, pointer).into()
        } else {
            let array = self.intern(Type::Array(word, 8));
            Builder::at_entry(self.b.module, self.id).alloca(array, align)
        };
        self.b.gep(Flags::INBOUNDS, word, object, &[last])
    }

    /// The word `value`, after it has waited in a new object on the stack during `meanwhile`.
    fn through_stack(&mut self, value: Value, size: Value, meanwhile: fn(&mut Self)) -> Value {
        let pointer = self.b.module.types.ptr(AddrSpace::PRIVATE);
        let restores = self.plan.llvm >= 20 && self.dice.one_in(2);
        let saved = restores.then(|| self.b.intrinsic("stacksave", &[pointer], pointer, &[]));
        let slot = self.stack_object(size);
        self.volatile_store(value, slot);
        meanwhile(self);
        let value = self.volatile_load(self.b.type_of(value), slot);
        if let Some(saved) = saved {
            let void = self.b.module.types.void();
            self.b.intrinsic("stackrestore", &[pointer], void, &[saved]);
        }
        value
    }

    pub(in crate::body) fn dynamic_stack(&mut self) {
        let word = self.int(32);
        let [value, size] = [self.value(word), self.any_value(word)];
        let value = self.through_stack(value, size, Self::statement);
        self.keep(value);
    }
}
