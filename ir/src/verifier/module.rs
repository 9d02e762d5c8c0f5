//! The rules for symbols and for the links between metadata nodes.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::memory::alignment;
use super::{Check, Scope, Verifier, VerifyError, require};
use crate::{
    Alias, AliasId, Attachments, ConstId, Constant, Global, Linkage, MdId, MdOperand, Printer,
    Symbol, SymbolInfo, Type, Value,
};

/// How far the search for a cycle has come at an alias.
#[derive(Clone, Copy, Default, PartialEq)]
enum Visit {
    #[default]
    New,
    Open,
    Done,
}

impl<'m> Verifier<'m> {
    pub(super) fn module(mut self) -> Result<(), VerifyError> {
        let module = self.module;
        let mut names = FxHashSet::default();
        for symbol in module.symbols() {
            let name = module.symbol(symbol).name.as_str();
            require(!name.is_empty(), "a symbol needs a name")
                .and_then(|()| require(names.insert(name), "two symbols have this name"))
                .and_then(|()| self.symbol(symbol))
                .map_err(|problem| self.symbol_error(symbol, &problem))?;
        }
        self.alias_cycles()?;
        self.nodes().map_err(|message| VerifyError { message, function: None, position: None })?;
        module.functions.iter().try_for_each(|(_, function)| self.body(function))
    }

    fn symbol_error(&self, symbol: Symbol, problem: &str) -> VerifyError {
        let position = match symbol {
            Symbol::Global(id) => self.module.globals[id].position,
            Symbol::Alias(_) => None,
            Symbol::Function(id) => {
                let function = &self.module.functions[id];
                let message = problem.to_owned();
                let name = function.name().to_owned();
                return VerifyError { message, function: Some(name), position: function.position };
            }
        };
        let message = format!("{problem}: `{}`", Printer::new(self.module).symbol(symbol));
        VerifyError { message, function: None, position }
    }

    pub(super) fn module_scope(&self) -> Scope<'m> {
        Scope { module: self.module, function: None }
    }

    fn symbol(&mut self, symbol: Symbol) -> Check {
        let module = self.module;
        alignment(module.symbol(symbol).align)?;
        match symbol {
            Symbol::Global(id) => self.variable(&module.globals[id]),
            Symbol::Alias(id) => self.alias(&module.aliases[id]),
            Symbol::Function(id) => {
                let function = &module.functions[id];
                linkage(&function.symbol, function.is_declaration())?;
                self.attachments(&function.metadata)?;
                self.module_scope().header(function)
            }
        }
    }

    fn variable(&mut self, global: &Global) -> Check {
        let scope = self.module_scope();
        linkage(&global.symbol, global.initializer.is_none())?;
        scope.require_kind(scope.is_data(global.ty), "a variable", "data", global.ty)?;
        if let Some(initializer) = global.initializer {
            self.constant(initializer)?;
            scope.require_type("the initializer", scope.type_of(initializer.into()), global.ty)?;
        }
        self.attachments(&global.metadata)
    }

    fn alias(&mut self, alias: &Alias) -> Check {
        self.constant(alias.target)?;
        let ty = self.module.constants.type_of(alias.target);
        let is_pointer = matches!(self.module.types[ty], Type::Ptr(_));
        self.module_scope().require_kind(is_pointer, "the target of an alias", "a pointer", ty)
    }

    fn alias_cycles(&self) -> Result<(), VerifyError> {
        let aliases = &self.module.aliases;
        let mut visits = SecondaryMap::<AliasId, Visit>::new();
        let mut stack: Vec<_> = aliases.keys().map(|id| (id, Visit::Open)).collect();
        while let Some((id, next)) = stack.pop() {
            match (visits[id], next) {
                (Visit::New, _) => {
                    visits[id] = Visit::Open;
                    stack.push((id, Visit::Done));
                    self.aliases_in(aliases[id].target, &mut |part| {
                        stack.push((part, Visit::Open))
                    });
                }
                (Visit::Open, Visit::Open) => {
                    return Err(self.symbol_error(Symbol::Alias(id), "an alias refers to itself"));
                }
                _ => visits[id] = Visit::Done,
            }
        }
        Ok(())
    }

    fn aliases_in(&self, constant: ConstId, found: &mut dyn FnMut(AliasId)) {
        match &self.module.constants[constant] {
            Constant::Symbol(Symbol::Alias(id)) => found(*id),
            Constant::Aggregate(parts) => {
                parts.iter().for_each(|&part| self.aliases_in(part, found))
            }
            Constant::Expr(op) => {
                for operand in op.operands() {
                    if let Value::Const(part) = operand {
                        self.aliases_in(part, found);
                    }
                }
            }
            _ => {}
        }
    }

    fn nodes(&self) -> Check {
        let module = self.module;
        module
            .named_metadata
            .iter()
            .flat_map(|(_, nodes)| nodes)
            .try_for_each(|&id| self.node(id))?;
        for operand in module.metadata.iter().flat_map(|(_, node)| &node.operands) {
            self.md_operand(self.module_scope(), operand)?;
        }
        Ok(())
    }

    fn node(&self, id: MdId) -> Check {
        require(self.module.metadata.get(id).is_some(), "a removed metadata node is still used")
    }

    pub(super) fn attachments(&self, attachments: &Attachments) -> Check {
        attachments.0.iter().try_for_each(|&(_, id)| self.node(id))
    }

    /// Metadata may describe a value that a pass has removed, but not one of another function.
    pub(super) fn md_operand(&self, scope: Scope, operand: &MdOperand) -> Check {
        let values = match operand {
            MdOperand::Node(id) => return self.node(*id),
            MdOperand::Value(value) => std::slice::from_ref(value),
            MdOperand::ArgList(values) => values,
            _ => &[],
        };
        let exists = |&value| self.module.checked_type_of(scope.function, value).is_some();
        require(values.iter().all(exists), "metadata holds a value of another function")
    }
}

fn linkage(symbol: &SymbolInfo, is_declaration: bool) -> Check {
    let is_external = matches!(symbol.linkage, Linkage::External | Linkage::ExternWeak);
    require(is_external || !is_declaration, "a declaration must have external linkage")
}
