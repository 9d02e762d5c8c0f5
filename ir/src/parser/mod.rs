//! Reads the text form of LLVM IR, from LLVM 7 on.
//!
//! The text is split into tokens once. An outline pass then finds the types, symbols and attribute
//! groups, so that each can be used ahead of its definition, and one descent reads the rest.
//! The parser checks names and the types stated at each use; the verifier checks all else.

mod attribute;
mod call;
mod constant;
mod cursor;
mod error;
mod float;
mod function;
mod instruction;
mod lexer;
mod limits;
mod locals;
mod memory;
mod metadata;
mod module;
mod outline;
mod symbol;
mod types;
mod upgrade;

use rustc_hash::FxHashMap;

pub use error::ParseError;

use self::cursor::Name;
use self::error::{Locator, Result};
use self::lexer::Token;
use crate::{Attributes, Module};

/// Reads a module. Typed pointers become opaque. Call [`verify`](crate::verify) before relying on
/// the operand types or the control flow of the result.
///
/// ```
/// let module = amdsim_ir::parse("define void @f(i32* %p) {\n  ret void\n}")?;
/// assert_eq!(module.to_string(), "define void @f(ptr %p) {\n  ret void\n}\n");
/// # Ok::<(), amdsim_ir::ParseError>(())
/// ```
pub fn parse(text: &str) -> std::result::Result<Module, ParseError> {
    Parser::new(text).and_then(Parser::module).map_err(|error| *error)
}

/// Reads a module from the contents of a file, which must be UTF-8 text and not bitcode.
pub fn parse_bytes(bytes: &[u8]) -> std::result::Result<Module, ParseError> {
    if bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B") {
        return Err(*ParseError::bitcode());
    }
    parse(str::from_utf8(bytes).map_err(|error| {
        let valid = &bytes[..error.valid_up_to()];
        let at = error.valid_up_to();
        *ParseError::new(&String::from_utf8_lossy(valid), at..at, "the file is not UTF-8 text")
    })?)
}

struct Parser<'a> {
    text: &'a str,
    /// Ends in [`lexer::Kind::End`].
    tokens: Vec<Token>,
    /// The index of the next token.
    at: usize,
    locator: Locator,
    limits: limits::Limits,
    module: Module,
    type_names: types::TypeNames<'a>,
    symbols: symbol::Symbols<'a>,
    groups: FxHashMap<Name<'a>, Attributes>,
    nodes: metadata::NodeNames<'a>,
    /// Present inside a function body.
    body: Option<locals::Body<'a>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self> {
        Ok(Self {
            text,
            limits: limits::Limits::new(text)?,
            tokens: lexer::tokenize(text)?,
            at: 0,
            locator: Locator::new(text),
            module: Module::default(),
            type_names: Default::default(),
            symbols: Default::default(),
            groups: Default::default(),
            nodes: Default::default(),
            body: None,
        })
    }
}
