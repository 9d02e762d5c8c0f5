//! A module and its symbols.

use strum::{EnumString, IntoStaticStr};

use super::{
    AddrSpace, AliasId, Attachments, Attributes, Bits, Call, ConstId, Constant, Constants, FuncId,
    Function, GlobalId, MdId, MdNode, MdOperand, Position, Signature, Symbol, Table, Type, TypeId,
    Types, Value,
};
use crate::DataLayout;

/// How a symbol links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Linkage {
    /// Visible everywhere.
    #[default]
    External,
    /// Local, and not in the symbol table.
    Private,
    /// Local.
    Internal,
    /// A copy of a definition elsewhere.
    AvailableExternally,
    /// Merged by name; dropped if unused.
    Linkonce,
    /// Like `Linkonce`, with equivalent definitions.
    LinkonceOdr,
    /// Merged by name.
    Weak,
    /// Like `Weak`, with equivalent definitions.
    WeakOdr,
    /// A tentative definition.
    Common,
    /// Arrays of the same name are joined.
    Appending,
    /// Null if nothing defines it.
    ExternWeak,
}

impl Linkage {
    /// Whether only this module can refer to the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }
}

/// What variables, functions and aliases have in common.
#[derive(Clone, Debug, Default)]
pub struct SymbolInfo {
    /// The name without `@`; digits for a numbered symbol.
    pub name: String,
    /// The linkage.
    pub linkage: Linkage,
    /// Keywords that follow the linkage, as text: `dso_local`, `protected`, `thread_local(...)`.
    pub qualifiers: Vec<String>,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<UnnamedAddr>,
    /// The stated alignment.
    pub align: Option<u64>,
    /// Trailing clauses, as text: `section "x"`, `comdat($x)`, `no_sanitize_address`.
    pub clauses: Vec<String>,
}

impl SymbolInfo {
    /// An external symbol with no qualifiers.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Where a symbol's address has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum UnnamedAddr {
    /// Anywhere.
    #[strum(serialize = "unnamed_addr")]
    Global,
    /// In this module.
    #[strum(serialize = "local_unnamed_addr")]
    Local,
}

/// A global variable.
#[derive(Clone, Debug)]
pub struct Global {
    /// Name, linkage and the like.
    pub symbol: SymbolInfo,
    /// The type of its contents.
    pub ty: TypeId,
    /// Its address space.
    pub space: AddrSpace,
    /// Whether it is `constant` rather than `global`.
    pub constant: bool,
    /// `externally_initialized`.
    pub externally_initialized: bool,
    /// Its first contents; `None` for a declaration.
    pub initializer: Option<ConstId>,
    /// Attached metadata.
    pub metadata: Attachments,
    /// Its attributes.
    pub attributes: Attributes,
    /// Where it starts, if it was parsed.
    pub position: Option<Position>,
}

impl Global {
    /// An external, writable variable.
    pub fn new(
        name: impl Into<String>,
        ty: TypeId,
        space: AddrSpace,
        initializer: Option<ConstId>,
    ) -> Self {
        Self {
            symbol: SymbolInfo::new(name),
            ty,
            space,
            constant: false,
            externally_initialized: false,
            initializer,
            metadata: Attachments::default(),
            attributes: Attributes::default(),
            position: None,
        }
    }
}

/// A second name for a constant address.
#[derive(Clone, Debug)]
pub struct Alias {
    /// Name, linkage and the like.
    pub symbol: SymbolInfo,
    /// The type of what it names.
    pub ty: TypeId,
    /// The address, or the resolver of an ifunc.
    pub target: ConstId,
    /// Whether this is an `ifunc`.
    pub ifunc: bool,
}

/// A module.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// `source_filename`.
    pub source_filename: Option<Vec<u8>>,
    /// `target triple`.
    pub triple: Option<String>,
    /// `target datalayout`, as written.
    pub data_layout: Option<String>,
    /// The layout in force: the stated one, else AMDGPU's.
    pub layout: DataLayout,
    /// The lines of `module asm`.
    pub asm: Vec<Vec<u8>>,
    /// Comdats: name without `$`, and selection kind.
    pub comdats: Vec<(String, String)>,
    /// The types.
    pub types: Types,
    /// The constants.
    pub constants: Constants,
    /// The global variables.
    pub globals: Table<GlobalId, Global>,
    /// The aliases.
    pub aliases: Table<AliasId, Alias>,
    /// The functions.
    pub functions: Table<FuncId, Function>,
    /// The metadata nodes.
    pub metadata: Table<MdId, MdNode>,
    /// Named metadata: name without `!`, and nodes.
    pub named_metadata: Vec<(String, Vec<MdId>)>,
}

impl Module {
    /// The function of this name.
    pub fn function_named(&self, name: &str) -> Option<FuncId> {
        self.functions.find(name, Function::name)
    }

    /// The global variable of this name.
    #[doc(hidden)]
    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        self.globals.find(name, |global| &global.symbol.name)
    }

    /// Name and linkage of a symbol.
    pub fn symbol(&self, symbol: Symbol) -> &SymbolInfo {
        match symbol {
            Symbol::Global(id) => &self.globals[id].symbol,
            Symbol::Function(id) => &self.functions[id].symbol,
            Symbol::Alias(id) => &self.aliases[id].symbol,
        }
    }

    /// Name and linkage of a symbol, unless it was removed.
    pub(crate) fn checked_symbol(&self, symbol: Symbol) -> Option<&SymbolInfo> {
        match symbol {
            Symbol::Global(id) => Some(&self.globals.get(id)?.symbol),
            Symbol::Function(id) => Some(&self.functions.get(id)?.symbol),
            Symbol::Alias(id) => Some(&self.aliases.get(id)?.symbol),
        }
    }

    /// The variables, aliases and functions, in the order of the text.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let globals = self.globals.keys().map(Symbol::Global);
        let aliases = self.aliases.keys().map(Symbol::Alias);
        globals.chain(aliases).chain(self.functions.keys().map(Symbol::Function))
    }

    /// The type of an operand, unless it is a value that `function` does not have.
    pub(crate) fn checked_type_of(
        &self,
        function: Option<&Function>,
        value: Value,
    ) -> Option<TypeId> {
        match value {
            Value::Inst(inst) => {
                function.filter(|f| (inst.as_u32() as usize) < f.inst_bound()).map(|f| f[inst].ty)
            }
            Value::Param(index) => Some(function?.params.get(index as usize)?.ty),
            Value::Const(constant) => Some(self.constants.type_of(constant)),
        }
    }

    /// The type of an operand in `function`.
    pub fn type_of(&self, function: &Function, value: Value) -> TypeId {
        match value {
            Value::Inst(inst) => function[inst].ty,
            Value::Param(index) => function.params[index as usize].ty,
            Value::Const(constant) => self.constants.type_of(constant),
        }
    }

    /// The function type of a function.
    pub fn signature(&mut self, id: FuncId) -> TypeId {
        let function = &self.functions[id];
        let params = function.params.iter().map(|param| param.ty).collect();
        let signature = Signature { ret: function.ret, params, variadic: function.variadic };
        self.types.intern(Type::Function(signature))
    }

    /// The address of a symbol, as a constant.
    pub fn address_of(&mut self, symbol: Symbol) -> ConstId {
        let ty = match symbol {
            Symbol::Global(id) => self.types.ptr(self.globals[id].space),
            Symbol::Function(id) => self.types.ptr(self.functions[id].space),
            Symbol::Alias(id) => self.constants.type_of(self.aliases[id].target),
        };
        self.constants.intern(ty, Constant::Symbol(symbol))
    }

    /// The integer constant `value`, sign-extended or truncated to `bits` bits.
    pub fn int(&mut self, bits: u32, value: i64) -> ConstId {
        let ty = self.types.int(bits);
        self.constants.intern(ty, Constant::Int(Bits::from_signed(value, bits)))
    }

    /// A scalar integer constant, zero-extended, if `value` is one and fits.
    pub fn as_u64(&self, value: Value) -> Option<u64> {
        let Value::Const(id) = value else { return None };
        let Constant::Int(bits) = &self.constants[id] else { return None };
        bits.to_u64()
    }

    /// The low 64 bits of a scalar integer constant, sign-extended, if `value` is one.
    pub fn as_i64(&self, value: Value) -> Option<i64> {
        let Value::Const(id) = value else { return None };
        let Constant::Int(bits) = &self.constants[id] else { return None };
        Some(bits.low_signed(self.types.int_bits(self.constants.type_of(id))?))
    }

    /// The function that a call names directly.
    pub fn callee(&self, call: &Call) -> Option<FuncId> {
        let Value::Const(id) = call.callee else { return None };
        match self.constants[id] {
            Constant::Symbol(Symbol::Function(function)) => Some(function),
            _ => None,
        }
    }

    /// The integer constant at `index` of a metadata node.
    pub fn md_u64(&self, node: MdId, index: usize) -> Option<u64> {
        match self.metadata[node].operands.get(index)? {
            MdOperand::Value(value) => self.as_u64(*value),
            _ => None,
        }
    }

    /// The integer value of the module flag `name`.
    pub fn flag(&self, name: &str) -> Option<u64> {
        let (_, flags) = self.named_metadata.iter().find(|(key, _)| key == "llvm.module.flags")?;
        flags.iter().find_map(|&flag| match self.metadata[flag].operands.get(1)? {
            MdOperand::String(key) if key == name.as_bytes() => self.md_u64(flag, 2),
            _ => None,
        })
    }
}
