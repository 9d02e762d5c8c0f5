//! A launch in words, for messages.

use amdsim_ir::{FuncId, Module, Param};

use super::value::{
    explicit_params, passed_type, {self},
};
use crate::launch::{Arg, Launch, Pointer, WaveOrder};

/// A by-value argument that takes more characters than this is only given by its size.
const LONGEST_VALUE: usize = 80;

impl Launch {
    /// The shape and the arguments of this launch of `kernel`, without the contents of memory:
    /// `grid 64, work-group 64; %out = 256-byte buffer, %n = 3`.
    pub fn describe(&self, module: &Module, kernel: FuncId) -> String {
        let dimensions = self.dimensions.clamp(Self::new(self.grid, self.workgroup).dimensions, 3);
        let sizes =
            |sizes: [u32; 3]| sizes.map(|size| size.to_string())[..dimensions.into()].join("x");
        let mut shape = format!("grid {}, work-group {}", sizes(self.grid), sizes(self.workgroup));
        if !self.groups.is_empty() {
            let ids: Vec<_> =
                self.groups.iter().map(|[x, y, z]| format!("({x}, {y}, {z})")).collect();
            shape += &format!(", running only work-group {}", ids.join(" and "));
        }
        if self.global_offset != [0; 3] {
            shape += &format!(", global offset {:?}", self.global_offset);
        }
        if self.dynamic_lds > 0 {
            shape += &format!(", {} bytes of dynamic LDS", self.dynamic_lds);
        }
        match self.schedule.waves {
            WaveOrder::Forward => {}
            WaveOrder::Reverse => shape += ", waves in reverse order",
            WaveOrder::Random(_) => shape += ", waves in a seeded order",
        }

        let params: Vec<_> = explicit_params(&module.functions[kernel]).collect();
        let argument = |(index, arg): (usize, &Arg)| {
            let value = match arg {
                Arg::Lds(bytes) => format!("{bytes} bytes of LDS"),
                Arg::Variable { name, offset: 0 } => format!("@{name}"),
                Arg::Variable { name, offset } => format!("@{name} + {offset}"),
                Arg::Pointer(pointer) => self.describe_pointer(*pointer, &params, index),
                Arg::Value(contents) => {
                    let address = |_| "address".to_owned();
                    (params.get(index))
                        .and_then(|param| {
                            value::spell(module, passed_type(param), contents, &address)
                        })
                        .filter(|text| text.len() <= LONGEST_VALUE && !text.contains('\n'))
                        .map_or_else(
                            || format!("{}-byte value", contents.bytes.len()),
                            |text| text.replace('"', ""),
                        )
                }
            };
            format!("{} = {value}", name(&params, index))
        };
        let arguments: Vec<_> = self.args.iter().enumerate().map(argument).collect();
        if arguments.is_empty() { shape } else { format!("{shape}; {}", arguments.join(", ")) }
    }

    /// Argument `index` in words. One that shares an earlier argument's buffer is named after it.
    fn describe_pointer(&self, pointer: Pointer, params: &[&Param], index: usize) -> String {
        let alias = self.args[..index].iter().enumerate().find_map(|(earlier, arg)| match arg {
            Arg::Pointer(other) if other.buffer == pointer.buffer => Some((earlier, other.offset)),
            _ => None,
        });
        let size = |buffer: usize| self.buffers.get(buffer).map_or(0, |it| it.bytes.len() as u64);
        let parts = self.far_parts.iter().filter(|part| part.start.buffer == pointer.buffer);
        let whole = match parts.map(|it| it.start.offset.saturating_add(size(it.buffer))).max() {
            Some(end) => format!("{end}-byte sparse buffer"),
            None => format!("{}-byte buffer", size(pointer.buffer)),
        };
        let (base, start) = match alias {
            Some((earlier, offset)) => (name(params, earlier), offset),
            None => (whole, 0),
        };
        match pointer.offset.wrapping_sub(start).cast_signed() {
            0 => base,
            ahead @ 1.. => format!("{base} + {ahead}"),
            behind => format!("{base} - {}", behind.unsigned_abs()),
        }
    }
}

fn name(params: &[&Param], index: usize) -> String {
    match params.get(index).and_then(|param| param.name.as_ref()) {
        Some(name) => format!("%{name}"),
        None => format!("argument {index}"),
    }
}
