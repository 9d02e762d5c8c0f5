//! The synthetic kernel through which any other function is launched.
//!
//! Its arguments are the function's, in order, and then a buffer for the results. An `inreg`
//! value is passed as it is; any other comes from an array with one element per work-item. A
//! pointer leads to a slice of a buffer per work-item. LDS and private memory are copied in from
//! such a slice ahead of the call, and back after it.

mod describe;

use std::borrow::Cow;

use amdsim_gcn::{MAX_WORKGROUP_SIZE, Os};
use amdsim_ir::{
    AddrSpace, Argument, Attribute, Attributes, BinaryOp, Builder, CallingConv, CastOp, Constant,
    Flags, FuncId, Function, Global, IntPredicate, Keyword, MdKind, MdNode, MdOperand, Module, Op,
    Param, Symbol, Type, TypeAttribute, TypeId, Value,
};
use amdsim_sim::LaunchError;
pub use describe::describe_launch;
use rustc_hash::FxHashMap;

/// The most work-items in a group, unless the function asks for more.
const GROUP: u64 = 128;
/// The least bytes that a work-item has behind a pointer.
const SLICE: u64 = 128;
/// The least bytes that it has behind an LDS pointer.
const LDS_SLICE: u64 = 32;
/// The most bytes that are copied to LDS or private memory for one work-item.
const MAX_COPY: u64 = 1 << 16;
/// The string attributes that the kernel takes from the function.
const INHERITED: [&str; 9] = [
    "target-cpu",
    "target-features",
    "uniform-work-group-size",
    "amdgpu-flat-work-group-size",
    "amdgpu-32bit-address-high-bits",
    "denormal-fp-math",
    "denormal-fp-math-f32",
    "amdgpu-ieee",
    "amdgpu-dx10-clamp",
];

/// The name of the kernel that calls `function`.
pub(crate) fn entry_name(function: &Function) -> String {
    format!("{}.entry", function.name())
}

/// The kernel that a launch of `function` starts: itself, or one that is added to a copy of the
/// module to call it. A launch file's arguments are typed by this kernel's signature.
pub fn entry_point(
    module: &Module,
    function: FuncId,
) -> Result<(Cow<'_, Module>, FuncId), LaunchError> {
    let callee = &module.functions[function];
    if callee.is_kernel() {
        return Ok((Cow::Borrowed(module), function));
    }
    let mut copy = module.clone();
    let kernel = Wrapper::new(module, callee)?.add_to(&mut copy, function, callee);
    Ok((Cow::Owned(copy), kernel))
}

/// The [`entry_point`]s of many functions, in one copy of their module.
pub struct EntryPoints<'m> {
    pub(crate) module: Cow<'m, Module>,
    /// A function that cannot be launched has none.
    pub(crate) kernels: FxHashMap<FuncId, FuncId>,
}

impl<'m> EntryPoints<'m> {
    /// The entry points of `functions`.
    pub fn new(module: &'m Module, functions: impl IntoIterator<Item = FuncId>) -> Self {
        let mut all = Self { module: Cow::Borrowed(module), kernels: FxHashMap::default() };
        for function in functions {
            let callee = &module.functions[function];
            if callee.is_kernel() {
                all.kernels.insert(function, function);
            } else if let Ok(wrapper) = Wrapper::new(module, callee) {
                all.kernels.insert(function, wrapper.add_to(all.module.to_mut(), function, callee));
            }
        }
        all
    }

    /// The module with the kernels, and that of `function` if it can be launched.
    pub fn get(&self, function: FuncId) -> Option<(&Module, FuncId)> {
        Some((&self.module, *self.kernels.get(&function)?))
    }
}

/// How a function is called. Both sides of a check take this from `before`, so that they get the
/// same launches whatever attributes a pass has added.
pub(crate) struct Wrapper<'m> {
    model: &'m Function,
    routes: Vec<Route>,
    /// The only shape of group that it allows, if it has one.
    required: Option<[u64; 3]>,
    /// Whether the size of the group comes from the dispatch packet, which only some runtimes have.
    has_packet: bool,
}

impl<'m> Wrapper<'m> {
    pub(crate) fn new(module: &Module, model: &'m Function) -> Result<Self, LaunchError> {
        let routes = model.params.iter().map(|param| Route::of(module, param));
        let required = model.metadata.get(&MdKind::ReqdWorkGroupSize).and_then(|node| {
            Some([module.md_u64(node, 0)?, module.md_u64(node, 1)?, module.md_u64(node, 2)?])
        });
        Ok(Self { model, routes: routes.collect::<Result<_, _>>()?, required, has_packet: true })
    }

    /// This wrapper, as llc can compile it for `os`.
    pub(crate) fn for_os(self, os: Os) -> Self {
        Self { has_packet: matches!(os, Os::Hsa | Os::Mesa), ..self }
    }

    /// The most work-items in a group, unless the function's attribute asks for more.
    pub(crate) fn group(&self) -> u64 {
        let is_shader = matches!(&self.model.calling_conv, CallingConv::Other(name) if name.starts_with("amdgpu_"));
        match self.required {
            Some(sizes) => {
                sizes.into_iter().fold(1, u64::saturating_mul).min(MAX_WORKGROUP_SIZE.into())
            }
            None if is_shader => 32,
            None => GROUP,
        }
    }

    /// Adds a kernel with no body yet, that may call `callee` and takes arguments of these `types`.
    pub(crate) fn declare_with(
        &self,
        module: &mut Module,
        callee: &Function,
        types: &[TypeId],
    ) -> FuncId {
        let kernel = declare(module, callee, self);
        let kernel_function = &mut module.functions[kernel];
        kernel_function.symbol.name.push_str(".counting");
        kernel_function.params = types
            .iter()
            .map(|&ty| Param { ty, name: None, attributes: Attributes::default() })
            .collect();
        kernel
    }

    /// Adds the kernel to `module`, in which `callee` is `function` and has the model's types.
    pub(crate) fn add_to(
        &self,
        module: &mut Module,
        function: FuncId,
        callee: &Function,
    ) -> FuncId {
        let kernel = declare(module, callee, self);
        define(Builder::at_entry(module, kernel), function, callee, self);
        kernel
    }
}

/// How a parameter gets its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    /// From the kernel's argument.
    Uniform,
    /// From the work-item's element of an array.
    Element,
    /// It points at the work-item's slice, of this many bytes, of a buffer.
    Slice(u64),
    /// It points at a copy of that slice in this space.
    Copy(AddrSpace, u64),
}

impl Route {
    fn of(module: &Module, param: &Param) -> Result<Self, LaunchError> {
        let is_uniform = param.attributes.has(Keyword::InReg);
        let bytes = |least: u64| {
            let stated = param.attributes.0.iter().map(|attribute| match *attribute {
                Attribute::Dereferenceable(bytes) | Attribute::Align(bytes) => bytes,
                Attribute::Typed(_, ty) => module.alloc_size(ty),
                _ => 0,
            });
            let bytes = Some(stated.fold(least, u64::max)).filter(|&bytes| bytes <= MAX_COPY);
            let what = || format!("a parameter with more than {MAX_COPY} bytes behind it");
            bytes.map(u64::next_power_of_two).ok_or_else(|| LaunchError::Unsupported(what()))
        };
        Ok(match module.types[param.ty] {
            Type::Ptr(AddrSpace::LOCAL) => Self::Copy(AddrSpace::LOCAL, bytes(LDS_SLICE)?),
            Type::Ptr(AddrSpace::PRIVATE) => Self::Copy(AddrSpace::PRIVATE, bytes(SLICE)?),
            Type::Ptr(AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT) if !is_uniform => {
                Self::Slice(bytes(SLICE)?)
            }
            Type::Ptr(_) => Self::Uniform,
            Type::Label | Type::Metadata | Type::Token | Type::Target(..) => {
                let what = "a parameter of a type that memory cannot hold";
                return Err(LaunchError::Unsupported(what.to_owned()));
            }
            _ if is_uniform => Self::Uniform,
            _ => Self::Element,
        })
    }
}

fn declare(module: &mut Module, callee: &Function, wrapper: &Wrapper<'_>) -> FuncId {
    let Wrapper { model, routes, required, .. } = wrapper;
    let void = module.types.void();
    let buffer = module.types.ptr(AddrSpace::GLOBAL);
    let own_buffer = |name| {
        let attributes = Attributes(vec![Attribute::Keyword(Keyword::NoAlias)]);
        Param { ty: buffer, name, attributes }
    };
    let mut kernel = Function::new(entry_name(callee), void, &[]);
    kernel.calling_conv = CallingConv::AmdgpuKernel;
    for ((param, promised), route) in callee.params.iter().zip(&model.params).zip(routes) {
        kernel.params.push(match route {
            Route::Element | Route::Copy(..) => own_buffer(param.name.clone()),
            Route::Uniform | Route::Slice(_) => {
                let is_about_address = |attribute: &&Attribute| {
                    use Keyword::{NoAlias, NonNull};
                    matches!(
                        attribute,
                        Attribute::Keyword(NoAlias | NonNull)
                            | Attribute::Align(_)
                            | Attribute::Dereferenceable(_)
                    )
                };
                let kept = promised.attributes.0.iter().filter(is_about_address).cloned();
                Param { attributes: Attributes(kept.collect()), ..param.clone() }
            }
        });
    }
    if callee.ret != void {
        kernel.params.push(own_buffer(Some("result".to_owned())));
    }
    let mut state = |key: &str, value: &str| {
        kernel.attributes.set(Attribute::String(key.to_owned(), value.to_owned()));
    };
    state("amdgpu-flat-work-group-size", &format!("1,{}", wrapper.group()));
    let stated = model.attributes.string("amdgpu-max-num-workgroups");
    let groups = stated.and_then(|counts| counts.split(',').next()?.trim().parse::<i32>().ok());
    state(
        "amdgpu-max-num-workgroups",
        &format!("{},1,1", groups.filter(|&count| count > 0).unwrap_or(i32::MAX)),
    );
    for key in INHERITED {
        let from = if key.starts_with("target-") { callee } else { model };
        from.attributes.string(key).inspect(|value| state(key, value));
    }
    if let Some(sizes) = required {
        let operands =
            sizes.map(|size| MdOperand::Value(Value::Const(module.int(32, size as i64))));
        kernel
            .metadata
            .set(MdKind::ReqdWorkGroupSize, module.metadata.push(MdNode::tuple(operands.into())));
    }
    module.functions.push(kernel)
}

fn define(mut b: Builder<'_>, function: FuncId, callee: &Function, wrapper: &Wrapper<'_>) {
    let routes = &wrapper.routes;
    let [in_group, in_grid] = linear_ids(&mut b, wrapper.has_packet);
    let mut args = Vec::new();
    let mut copies = Vec::new();
    for ((index, param), &route) in (0..).zip(&callee.params).zip(routes) {
        let given = Value::Param(index);
        args.push(match route {
            Route::Uniform => given,
            Route::Element => {
                let element = b.gep(Flags::empty(), param.ty, given, &[in_grid]);
                b.load(param.ty, element, 1)
            }
            Route::Slice(bytes) => {
                let null = b.zero(param.ty);
                let slice = slice(&mut b, given, in_grid, bytes);
                let is_null = b.icmp(IntPredicate::Eq, given, null);
                b.select(is_null, null, slice)
            }
            Route::Copy(space, bytes) => {
                let outside = slice(&mut b, given, in_grid, bytes);
                let inside = allocate(&mut b, space, bytes, wrapper.group().max(GROUP), in_group);
                copy(&mut b, inside, outside, bytes);
                if param.attributes.typed(TypeAttribute::ByVal).is_none() {
                    copies.push((outside, inside, bytes));
                }
                inside
            }
        });
    }
    let shares_lds = routes.iter().any(|route| matches!(route, Route::Copy(AddrSpace::LOCAL, _)));
    if shares_lds {
        b.barrier();
    }
    let result = b.call(function, &args);
    pass_types(&mut b, result, callee);
    if b.module.types[callee.ret] != Type::Void {
        let results = Value::Param(routes.len() as u32);
        let element = b.gep(Flags::empty(), callee.ret, results, &[in_grid]);
        b.store(result, element, 1);
    }
    if shares_lds {
        b.barrier();
    }
    for (outside, inside, bytes) in copies {
        copy(&mut b, outside, inside, bytes);
    }
    b.ret(None);
}

/// The number of the work-item in its group, and in the grid.
fn linear_ids(b: &mut Builder<'_>, has_packet: bool) -> [Value; 2] {
    let i16 = b.module.types.int(16);
    let i32 = b.module.types.int(32);
    let constant = b.module.types.ptr(AddrSpace::CONSTANT);
    let packet = has_packet.then(|| b.intrinsic("amdgcn.dispatch.ptr", &[], constant, &[]));
    let [mut id, mut stride] = [b.int(32, 0), b.int(32, 1)];
    for (axis, offset) in [("x", 4), ("y", 6), ("z", 8)] {
        let own = b.intrinsic(&format!("amdgcn.workitem.id.{axis}"), &[], i32, &[]);
        let scaled = b.binary(BinaryOp::Mul, own, stride);
        id = b.binary(BinaryOp::Add, id, scaled);
        let size = match packet {
            Some(packet) => {
                let offset = b.int(64, offset);
                let field = b.ptr_add(Flags::empty(), packet, offset);
                let size = b.load(i16, field, 2);
                b.cast(CastOp::ZExt, size, i32)
            }
            None => b.intrinsic(&format!("r600.read.local.size.{axis}"), &[], i32, &[]),
        };
        stride = b.binary(BinaryOp::Mul, stride, size);
    }
    let group = b.intrinsic("amdgcn.workgroup.id.x", &[], i32, &[]);
    let first = b.binary(BinaryOp::Mul, group, stride);
    [id, b.binary(BinaryOp::Add, first, id)]
}

fn byte_array(b: &mut Builder<'_>, bytes: u64) -> TypeId {
    let byte = b.module.types.int(8);
    b.module.types.intern(Type::Array(byte, bytes))
}

fn slice(b: &mut Builder<'_>, base: Value, index: Value, bytes: u64) -> Value {
    let ty = byte_array(b, bytes);
    b.gep(Flags::empty(), ty, base, &[index])
}

/// The work-item's own `bytes` of LDS or private memory, in a `group` of at most so many.
fn allocate(
    b: &mut Builder<'_>,
    space: AddrSpace,
    bytes: u64,
    group: u64,
    in_group: Value,
) -> Value {
    if space == AddrSpace::PRIVATE {
        let ty = byte_array(b, bytes);
        return b.alloca(ty, bytes);
    }
    let ty = byte_array(b, bytes * group);
    let name = format!("{}.lds.{}", b.function().name(), b.module.globals.bound());
    let poison = b.module.constants.intern(ty, Constant::Poison);
    let mut variable = Global::new(name, ty, space, Some(poison));
    variable.symbol.align = Some(bytes);
    let variable = b.module.globals.push(variable);
    let base = b.address_of(Symbol::Global(variable));
    slice(b, base, in_group, bytes)
}

fn copy(b: &mut Builder<'_>, to: Value, from: Value, bytes: u64) {
    let args = [to, from, b.int(64, bytes as i64), b.int(1, 0)];
    let overloads = [0, 1, 2].map(|index| b.type_of(args[index]));
    let void = b.module.types.void();
    b.intrinsic("memcpy", &overloads, void, &args);
}

/// Repeats `byval` and its kin at the call, as the IR requires.
fn pass_types(b: &mut Builder<'_>, call: Value, callee: &Function) {
    let Value::Inst(call) = call else { return };
    let Op::Call(call) = &mut b.function_mut()[call].op else { return };
    for (argument, param) in call.args.iter_mut().zip(&callee.params) {
        if let Argument::Value(_, attributes) = argument {
            let typed =
                param.attributes.0.iter().filter(|each| matches!(each, Attribute::Typed(..)));
            attributes.0.extend(typed.cloned());
        }
    }
}
