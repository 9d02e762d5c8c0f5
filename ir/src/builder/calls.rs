//! Calls, and the declarations that they need.

use super::Builder;
use crate::{
    Argument, Attributes, Call, Flags, FuncId, Function, Module, Op, Ordering, Signature, Symbol,
    Type, TypeId, Value,
};

impl Module {
    /// The function of this name, which is declared if there is none. An intrinsic that holds the
    /// name with other types has the wrong suffixes, and gives it up.
    pub fn declare(&mut self, name: &str, ret: TypeId, params: &[TypeId]) -> FuncId {
        if let Some(id) = self.functions.find_again(|function| function.name() == name) {
            let found = &mut self.functions[id];
            let signature = Signature { ret, params: params.to_vec(), variadic: false };
            if found.intrinsic().is_none() || found.has_signature(&signature) {
                return id;
            }
            found.add_type_suffixes(&self.types);
        }
        self.functions.push(Function::new(name, ret, params))
    }
}

impl Builder<'_> {
    /// A direct call, in the callee's calling convention.
    pub fn call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        let address = self.address_of(Symbol::Function(callee));
        self.call_indirect(callee, address, args)
    }

    /// A call through `pointer`, to a function with the type and calling convention of `like`.
    pub fn call_indirect(&mut self, like: FuncId, pointer: Value, args: &[Value]) -> Value {
        let signature = self.module.signature(like);
        let ret = self.module.functions[like].ret;
        self.call_as(like, pointer, (signature, ret), args)
    }

    /// A call of the type `signature`, which gives a `ret`, with the calling convention of `like`.
    fn call_as(
        &mut self,
        like: FuncId,
        callee: Value,
        (signature, ret): (TypeId, TypeId),
        args: &[Value],
    ) -> Value {
        let call = Call {
            callee,
            signature,
            args: args.iter().map(|&arg| Argument::Value(arg, Attributes::default())).collect(),
            calling_conv: self.module.functions[like].calling_conv.clone(),
            tail: None,
            flags: Flags::empty(),
            attributes: Attributes::default(),
            ret_attributes: Attributes::default(),
            bundles: Vec::new(),
        };
        self.insert(Op::Call(Box::new(call)), ret).into()
    }

    /// Calls the function of this name, which is declared if there is none. The call has the types
    /// given here, even if the module has the function with others.
    pub fn call_named(&mut self, name: &str, ret: TypeId, args: &[Value]) -> Value {
        let params: Vec<_> = args.iter().map(|&arg| self.type_of(arg)).collect();
        let callee = self.module.declare(name, ret, &params);
        let address = self.address_of(Symbol::Function(callee));
        let signature = Type::Function(Signature { ret, params, variadic: false });
        let signature = self.module.types.intern(signature);
        self.call_as(callee, address, (signature, ret), args)
    }

    /// Calls an intrinsic, named without `llvm.` and without the types it is overloaded on.
    pub fn intrinsic(
        &mut self,
        name: &str,
        overloads: &[TypeId],
        ret: TypeId,
        args: &[Value],
    ) -> Value {
        let mut name = format!("llvm.{name}");
        for &ty in overloads {
            name.push('.');
            name.push_str(&self.module.types.mangled(ty));
        }
        self.call_named(&name, ret, args)
    }

    /// A work-group barrier between the fences that make it order memory.
    pub fn barrier(&mut self) {
        let void = self.module.types.void();
        self.fence(Ordering::Release, Some("workgroup"));
        self.intrinsic("amdgcn.s.barrier", &[], void, &[]);
        self.fence(Ordering::Acquire, Some("workgroup"));
    }
}
