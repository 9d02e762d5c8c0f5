//! A group's LDS: static variables, then the launch's dynamic bytes, then those behind arguments.

use amdsim_gcn::LdsLayout;
use amdsim_ir::{GlobalId, Module};

use super::variables::promised_align;
use super::{Grid, Group, Run};
use crate::machine::Machine;
use crate::memory::{Name, Object, Origin, Region, Storage};
use crate::number::{mix, mix_name};
use crate::wave::Cell;
use crate::{Arg, LaunchError, Memory};

/// The alignment that an LDS argument gets if it states none: that of the widest usual vector.
const UNSTATED_ALIGN: u64 = 128;
/// The alignment that an access may count on in an LDS argument, if its address has it.
const ARGUMENT_ALIGN: u64 = 16;

/// LDS as a group starts.
#[derive(Default)]
pub(super) struct Lds {
    pub(super) objects: Vec<Object>,
    pub(super) storage: Storage,
}

impl Lds {
    fn add(&mut self, object: Object) -> Cell {
        let cell = Cell {
            origin: Origin::new(Region::Lds, self.objects.len()),
            ..Cell::exact(object.base)
        };
        self.objects.push(object);
        cell
    }

    /// The address of the bytes behind an argument.
    pub(super) fn argument(&self, index: usize) -> Option<Cell> {
        let at = self.objects.iter().position(|object| object.name == Name::LdsArgument(index))?;
        Some(Cell { origin: Origin::new(Region::Lds, at), ..Cell::exact(self.objects[at].base) })
    }
}

impl Grid<'_> {
    pub(super) fn place_lds(
        &mut self,
        Run { program, launch, options, .. }: Run,
    ) -> Result<(), LaunchError> {
        let (module, layout) = (program.module(), program.lds());
        let object = |name, global: Option<GlobalId>, base, size, align| match global
            .and_then(|global| LdsLayout::absolute_address(module, global))
        {
            Some(_) => Object::fixed(name, base, size),
            None => Object::new(name, base, size, align),
        };
        for variable in &layout.variables {
            let name = Name::Variable(variable.global);
            let cell = self.lds.add(object(
                name,
                Some(variable.global),
                variable.address,
                variable.size,
                promised_align(module, &module.globals[variable.global]),
            ));
            self.variables.insert(variable.global, cell);
        }

        let (dynamic, arrays) = (u64::from(launch.dynamic_lds), &layout.dynamic_variables);
        let base = if options.overlap_dynamic_lds { 0 } else { layout.dynamic_base };
        let align = arrays.iter().map(|array| array.align).max().unwrap_or(u64::MAX);
        let cell = self.lds.add(object(
            Name::DynamicLds,
            arrays.first().map(|array| array.global),
            base,
            dynamic,
            align,
        ));
        self.variables.extend(arrays.iter().map(|array| (array.global, cell)));

        let start = layout.static_size.saturating_add(dynamic);
        let mut end = start;
        let params =
            module.functions[program.kernel()].params.iter().zip(&program.kernarg().params);
        for (index, ((param, _), arg)) in
            params.filter(|(_, place)| !place.hidden).zip(&launch.args).enumerate()
        {
            if let &Arg::Lds(size) = arg {
                let align = param.attributes.align().unwrap_or(UNSTATED_ALIGN);
                let base = end.checked_next_multiple_of(align).unwrap_or(u64::MAX);
                self.lds.add(Object::new(
                    Name::LdsArgument(index),
                    base,
                    size.into(),
                    align.max(ARGUMENT_ALIGN),
                ));
                end = base.saturating_add(size.into());
            }
        }
        let limit = program.target().processor.lds_per_group;
        if end > limit {
            return Err(LaunchError::Lds {
                fixed: layout.static_size,
                dynamic: (end - layout.static_size).max(dynamic),
                limit,
            });
        }
        // Code that has only addresses can still reach what "amdgpu-lds-size" reserves.
        if let Some(reserved) = layout.reserved {
            self.lds.add(Object::fixed(Name::Runtime("the reserved LDS"), 0, reserved.min(end)));
        }
        self.lds.storage =
            Storage::undef(end.max(base.saturating_add(dynamic)).next_multiple_of(4) as usize);
        for object in self.lds.objects.iter().filter(|_| options.fill_lds) {
            if let Some(name) = label(module, object) {
                let key = mix([launch.seed, mix_name(&name)]);
                let byte =
                    |at: u64| if at.is_multiple_of(4) { mix([key, at]) as u8 % 8 + 1 } else { 0 };
                self.lds
                    .storage
                    .write(object.base as usize, &Vec::from_iter((0..object.size).map(byte)));
            }
        }
        self.dispatch.static_lds = layout.static_size as u32;
        (self.dispatch.dynamic_lds, self.dispatch.argument_lds) =
            (launch.dynamic_lds, (end - start) as u32);
        Ok(())
    }
}

/// The name of a part of LDS, which is the same in every module that has it.
fn label(module: &Module, object: &Object) -> Option<String> {
    match object.name {
        Name::Variable(global) => Some(format!("@{}", module.globals[global].symbol.name)),
        Name::DynamicLds => Some("dynamic LDS".to_owned()),
        Name::LdsArgument(index) => Some(format!("the LDS of argument {index}")),
        _ => None,
    }
}

impl Machine<'_> {
    /// The parts of a group's LDS that are no longer as they started.
    pub(super) fn changed_lds(&self, group: &Group) -> Vec<(String, Memory)> {
        let changed = group.objects.iter().filter_map(|object| {
            let name = label(self.program.module(), object)?;
            let bytes = object.base as usize..(object.base + object.size) as usize;
            let [first, last] = [&self.grid.lds.storage, &group.lds]
                .map(|lds| lds.snapshot(bytes.clone(), self.code, &self.record.ranges));
            (first != last).then_some((name, last))
        });
        changed.collect()
    }
}
