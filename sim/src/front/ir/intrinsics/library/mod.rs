//! The device libraries, where a module only declares their functions: OpenCL C's built-ins and
//! ROCm's `__ocml_*` and `__ockl_*`. The three share their rows, which go by the bare name.
//!
//! Images, pipes and device-side enqueue are not modelled, and so count as unknown functions.

mod atomic;
mod convert;
mod geometric;
mod group;
mod integer;
mod maths;
mod name;
mod parts;
pub(super) mod print;
mod relational;
mod transfer;
mod wave;
mod work_item;

pub(super) use name::Name;

use super::Row;
use crate::front::ir::call_site::CallSite;

/// Every family, with the name under which it is listed.
pub(super) const FAMILIES: &[(&str, &[Row])] = &[
    ("library: work-items and barriers", work_item::ROWS),
    ("library: sub-groups", wave::ROWS),
    ("library: work-group collectives", group::ROWS),
    ("library: printing", print::ROWS),
    ("library: atomics", atomic::ROWS),
    ("library: loads, stores and copies", transfer::ROWS),
    ("library: integers", integer::ROWS),
    ("library: relations and shuffles", relational::ROWS),
    ("library: conversions", convert::ROWS),
    ("library: geometry and blending", geometric::ROWS),
    ("library: maths", maths::ROWS),
    ("library: maths", parts::ROWS),
];

/// What the name of the callee says. It was parsed once before, to find the row.
fn name_of<'m>(call: &CallSite<'m>) -> Name<'m> {
    Name::parse(call.name).unwrap_or_default()
}
