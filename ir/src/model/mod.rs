//! The in-memory form of a module.

mod attribute;
mod constant;
mod entity;
mod function;
mod instruction;
mod mangling;
mod metadata;
mod module;
mod operator;
mod types;

pub use attribute::*;
pub use constant::*;
pub use entity::*;
pub use function::*;
pub use instruction::*;
pub use metadata::*;
pub use module::*;
pub use operator::*;
pub use types::*;
