//! The operations of the IR as wave instructions. Each file adds methods to
//! [`Emitter`](crate::lower::Emitter).
//!
//! An operation's arithmetic is one scalar function. [`lanewise`] runs it over whole planes, folds
//! it on literals, and asks it again to learn what undef or latitude in the operands does.

mod address;
mod atomic;
mod bits;
mod block;
mod buffer;
mod call;
mod cast;
mod choice;
mod claims;
mod control;
mod exec;
mod external;
mod float;
mod integer;
mod lanewise;
mod latitude;
mod pointer;
mod shade;
mod stack;
mod trace;
mod transfer;
mod update;
mod wide;

pub(crate) use atomic::apply as apply_rmw;
pub(crate) use buffer::BufferAddress;
pub(crate) use call::Prototype;
pub(crate) use claims::Claims;
pub(crate) use control::{Branch, Edge};
pub(crate) use external::External;
pub(crate) use float::{FloatMode, real_op};
pub(crate) use integer::can_trap;
pub(crate) use lanewise::by_word;
pub(crate) use latitude::Slack;
pub(crate) use pointer::cast_address;
pub(crate) use shade::Rule;
pub(crate) use transfer::Address;
pub(crate) use wide::{Big, fits, width};
