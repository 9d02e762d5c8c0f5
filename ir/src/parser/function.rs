//! Function headers and bodies.

use super::error::Result;
use super::lexer::Kind;
use super::locals::Body;
use super::{Parser, upgrade};
use crate::{
    Attachments, Attribute, BlockId, CallingConv, DebugRecord, Function, Inst, Param, Symbol, Type,
};

impl Parser<'_> {
    pub(super) fn function(&mut self) -> Result<()> {
        let position = self.position();
        let is_definition = self.bump() == "define";
        let mut metadata = self.function_attachments()?;
        let (at, mut function, param_names) = self.header()?;
        function.position = Some(position);
        if is_definition {
            metadata.0.extend(self.function_attachments()?.0);
            function = self.function_body(function, &param_names)?;
        } else {
            upgrade::declaration(&mut function);
        }
        function.metadata = metadata;
        let Some(Symbol::Function(id)) = self.find_symbol(at)? else {
            return Err(self.error_about(at, "is not a function"));
        };
        // With typed pointers, one intrinsic had a name for each pointee type. They are read as one
        // function, which keeps the first declaration.
        if self.module.functions.get(id).is_none() {
            self.module.functions.define(id, function);
        }
        Ok(())
    }

    fn function_attachments(&mut self) -> Result<Attachments> {
        let mut metadata = Attachments::default();
        while self.kind() == Kind::MdName {
            metadata.0.push(self.attachment()?);
        }
        Ok(metadata)
    }

    /// Gives the token of the name, the function, and the token of each parameter's name.
    fn header(&mut self) -> Result<(usize, Function, Vec<Option<usize>>)> {
        let (mut symbol, _) = self.symbol_prefix()?;
        let calling_conv = self.calling_conv()?;
        let ret_attributes = self.value_attributes(None)?;
        let ret = self.ty()?;
        let at = self.expect(Kind::Global)?;
        symbol.name = self.intrinsic_name(at)?.unwrap_or(self.name_at(at)?.into_string());
        self.expect(Kind::LParen)?;
        let (params, variadic) = self.variadic_list(Self::param)?;
        symbol.unnamed_addr = self.eat_keyword();
        let space = self.addr_space()?;
        let pointer = self.module.types.ptr(space);
        self.address(at, pointer)?;
        let mut attributes = self.function_attributes()?;
        symbol.align = attributes.align();
        attributes.0.retain(|attribute| !matches!(attribute, Attribute::Align(_)));
        while self.symbol_clause(&mut symbol)? {}

        let mut function = Function::new("", ret, &[]);
        let param_names;
        (function.params, param_names) = params.into_iter().unzip();
        function.symbol = symbol;
        function.calling_conv = calling_conv;
        function.ret_attributes = ret_attributes;
        function.variadic = variadic;
        function.attributes = attributes;
        function.space = space;
        Ok((at, function, param_names))
    }

    fn param(&mut self) -> Result<(Param, Option<usize>)> {
        let written = self.written_type()?;
        let attributes = self.value_attributes(written.pointee)?;
        Ok((
            Param { ty: written.ty, name: None, attributes },
            self.eat(Kind::Local).then(|| self.at - 1),
        ))
    }

    pub(super) fn calling_conv(&mut self) -> Result<CallingConv> {
        const FAMILIES: [&str; 7] =
            ["amdgpu_", "spir_", "ptx_", "aarch64_", "riscv_", "intel_", "cheriot_"];
        let word = self.word();
        let number = if self.eat_word("cc") {
            self.number()?
        } else if let Some(Ok(number)) = word.strip_prefix("cc").map(str::parse::<u32>) {
            self.at += 1;
            number
        } else if word.ends_with("cc") || FAMILIES.iter().any(|family| word.starts_with(family)) {
            let text = self.word_with_arguments()?;
            return Ok(match word {
                "ccc" => CallingConv::C,
                "amdgpu_kernel" => CallingConv::AmdgpuKernel,
                "spir_kernel" => CallingConv::SpirKernel,
                _ => CallingConv::Other(text.into()),
            });
        } else {
            0
        };
        Ok(match number {
            0 => CallingConv::C,
            76 => CallingConv::SpirKernel,
            91 => CallingConv::AmdgpuKernel,
            _ => CallingConv::Other(format!("cc {number}").into()),
        })
    }

    fn function_body(&mut self, function: Function, params: &[Option<usize>]) -> Result<Function> {
        self.expect(Kind::LBrace)?;
        self.body = Some(Body::new(function));
        for (index, &name) in params.iter().enumerate() {
            self.define_param(index, name)?;
        }
        loop {
            let label = self.eat(Kind::Label).then(|| self.at - 1);
            let block = self.define_block(label)?;
            while !self.statement(block)? {}
            while self.word() == "uselistorder" {
                self.skip_use_list_order()?;
            }
            if self.eat(Kind::RBrace) {
                return self.finish_body();
            }
        }
    }

    /// Reads one instruction into `block`, and says whether it ends the block.
    fn statement(&mut self, block: BlockId) -> Result<bool> {
        let mut records = Vec::new();
        while self.kind() == Kind::Record {
            let kind = self.bump()[1..].to_owned();
            self.expect(Kind::LParen)?;
            records
                .push(DebugRecord { kind, operands: self.list(Kind::RParen, Self::md_argument)? });
        }
        let position = Some(self.position());
        let name = self.eat(Kind::Local).then(|| self.at - 1);
        if name.is_some() {
            self.expect(Kind::Equals)?;
        } else if matches!(self.kind(), Kind::Label | Kind::RBrace) {
            return Err(self.expected("an instruction that ends the block, such as `br` or `ret`"));
        }
        let (op, ty) = self.instruction()?;
        if let Some(at) = name
            && matches!(self.module.types[ty], Type::Void)
        {
            return Err(self.error_about(at, "names an instruction that gives no value"));
        }
        let mut metadata = Attachments::default();
        while self.eat(Kind::Comma) {
            metadata.0.push(self.attachment()?);
        }
        let ends_block = op.is_terminator();
        self.define_inst(block, name, Inst { op, ty, name: None, metadata, records, position })?;
        Ok(ends_block)
    }
}
