//! Reads the top level of a launch file, and its arguments.

use std::path::Path;

use amdsim_ir::{AddrSpace, Function, Module, Param};

use super::array::{CONTENT_KEYS, tolerance};
use super::contents::{EXPECT_KEYS, MEMORY_KEYS, MemoryReader, POINTER_KEYS, hex};
use super::data::{ElementType, Expectation, LaunchData, Tolerance};
use super::parameter::pointees;
use super::syntax::{Node, Result, Table, suggest};
use super::value::{
    describe, explicit_params, passed_type, pointer_space, {self},
};
use super::{LaunchSettings, VERSION};
use crate::launch::{Arg, Contents, FarPart, PartialLaunch, Pointer, Schedule, WaveOrder};
use crate::outcome::Place;

const TOP_KEYS: &[&[&str]] = &[
    &["version", "kernel", "mcpu", "triple", "mattr", "allow", "lenient", "overlap_dynamic_lds"],
    &["grid", "workgroup", "groups", "dimensions", "global_offset", "dynamic_lds"],
    &["schedule", "reverse_lanes", "seed", "args", "buffers", "variables", "atol", "rtol"],
];

pub(super) fn settings(root: Node) -> Result<LaunchSettings> {
    // A later version may have keys that this one lacks, so the version comes first.
    if let Some(node) = root.value().get("version").map(Node)
        && node.between(1, u64::MAX)? > VERSION
    {
        return Err(node.problem(format!("this amdsim reads launch files up to version {VERSION}")));
    }
    let top = root.table(TOP_KEYS)?;
    let owned = |node: Node| node.string().map(str::to_owned);
    Ok(LaunchSettings {
        kernel: top.read("kernel", owned)?,
        mcpu: top.read("mcpu", owned)?,
        triple: top.read("triple", owned)?,
        mattr: top.read("mattr", owned)?,
        allow: top.items("allow")?.into_iter().map(owned).collect::<Result<_>>()?,
        lenient: top.read("lenient", Node::boolean)?.unwrap_or(false),
        overlap_dynamic_lds: top.read("overlap_dynamic_lds", Node::boolean)?.unwrap_or(false),
    })
}

pub(super) fn launch<'a>(
    root: Node<'a>,
    module: &Module,
    kernel: &Function,
    folder: &'a Path,
) -> Result<(PartialLaunch, LaunchData)> {
    let top = root.table(TOP_KEYS)?;
    let mut launch = shape(top)?;
    launch.schedule = schedule(top)?;
    launch.seed = top.read("seed", Node::u64)?;

    let args = top
        .tables("args", &[&["value", "lds", "variable"], POINTER_KEYS, MEMORY_KEYS, EXPECT_KEYS])?;
    let named = top.tables("buffers", &[&["name", "part_of"], MEMORY_KEYS, EXPECT_KEYS])?;

    // Any buffer may point into any other, so all get their numbers before one is read.
    let mut memory = MemoryReader::new(folder);
    let mut data = LaunchData::default();
    let mut declarations: Vec<(Table, Option<ElementType>)> = Vec::new();
    let pointees = pointees(module, kernel);
    for (index, &arg) in args.iter().enumerate() {
        memory.of_argument.push(declares_buffer(arg).then_some(declarations.len()));
        if declares_buffer(arg) {
            declarations.push((arg, pointees.get(index).copied().flatten()));
        }
    }
    for table in named {
        let name = table.require("name")?;
        if memory.named.insert(name.string()?, declarations.len()).is_some() {
            return Err(name.problem("another buffer has this name"));
        }
        data.names.insert(declarations.len(), name.string()?.to_owned());
        declarations.push((table, None));
    }

    let params: Vec<_> = explicit_params(kernel).collect();
    for (index, &table) in args.iter().enumerate() {
        let Some(param) = params.get(index) else {
            let name = kernel.name();
            let wanted = params.len();
            let given = args.len();
            let message = format!("`args` has {given} entries, but @{name} takes {wanted}");
            return Err(table.node.problem(message));
        };
        let arg = argument(module, index, param, table, &mut memory).map_err(|mut problem| {
            problem.message = format!("{}: {}", describe(index, param), problem.message);
            problem
        });
        launch.args.push(arg?);
    }

    let outer = tolerance(top, Tolerance::default())?;
    let mut declare = |memory: &mut MemoryReader, place: Place, table: Table, pointee| {
        let declared = memory.declared(table, pointee)?;
        let tolerance = tolerance(table, outer)?;
        data.types.insert(place.clone(), declared.ty);
        data.expected.extend(declared.expected.map(|values| Expectation {
            place,
            values,
            tolerance,
        }));
        Result::<Contents>::Ok(declared.contents)
    };
    for (table, pointee) in declarations {
        if let Some(node) = table.get("part_of") {
            let start = memory.pointer(node.table(&[POINTER_KEYS])?)?;
            launch.far_parts.push(FarPart { buffer: launch.buffers.len(), start });
        }
        let place = Place::Buffer(launch.buffers.len());
        launch.buffers.push(declare(&mut memory, place, table, pointee)?);
    }
    for table in top.tables("variables", &[&["name"], MEMORY_KEYS, EXPECT_KEYS])? {
        let name = variable_name(module, table.require("name")?)?;
        let contents = declare(&mut memory, Place::Variable(name.clone()), table, None)?;
        // With only `expect`, the variable keeps its initializer.
        if CONTENT_KEYS.iter().any(|key| table.get(key).is_some()) {
            launch.variables.push((name, contents));
        }
    }
    Ok((launch, data))
}

/// Whether an entry of `args` makes a new buffer. A `.npy` file can stand in for `buffer`.
fn declares_buffer(arg: Table) -> bool {
    let has_any = |keys: &[&str]| keys.iter().any(|key| arg.get(key).is_some());
    has_any(&["buffer"])
        || has_any(&["file", "expect"]) && !has_any(&["into", "variable", "value", "lds"])
}

/// A launch with only its sizes filled in.
fn shape(top: Table) -> Result<PartialLaunch> {
    let size = |node: Node| node.between(1, u32::MAX.into()).map(|size| size as u32);
    let grid = top.read("grid", |node| axes(node, 1, size))?;
    let workgroup = top.read("workgroup", |node| axes(node, 1, size))?;
    let global_offset = top.read("global_offset", |node| axes(node, 0, Node::u64))?;
    let stated = top.read("dimensions", |node| node.between(1, 3))?.map(|count| count as u8);
    let listed = grid.map(|grid| grid.1.max(workgroup.map_or(1, |group| group.1)));
    let ids = top.items("groups")?.into_iter().map(|node| Ok(axes(node, 0, Node::u32)?.0));
    if let Some(node) = top.get("groups").filter(|_| grid.is_none() || workgroup.is_none()) {
        return Err(node.problem("`groups` needs a `grid` and a `workgroup`"));
    }
    Ok(PartialLaunch {
        grid: grid.map(|axes| axes.0),
        groups: ids.collect::<Result<_>>()?,
        workgroup: workgroup.map(|axes| axes.0),
        dimensions: stated.or(listed),
        global_offset: global_offset.map(|axes| axes.0),
        dynamic_lds: top.read("dynamic_lds", Node::u32)?,
        ..PartialLaunch::default()
    })
}

/// One number for each of three axes, and how many were listed.
fn axes<'a, T: Copy>(
    node: Node<'a>,
    default: T,
    read: impl Fn(Node<'a>) -> Result<T>,
) -> Result<([T; 3], u8)> {
    let items: Vec<_> = node.list().map_or_else(|_| vec![node], Iterator::collect);
    if !(1..=3).contains(&items.len()) {
        return Err(node.expected("a list of 1 to 3 numbers"));
    }
    let mut values = [default; 3];
    for (value, &item) in values.iter_mut().zip(&items) {
        *value = read(item)?;
    }
    Ok((values, items.len() as u8))
}

fn schedule(top: Table) -> Result<Option<Schedule>> {
    let waves = top.read("schedule", |node| match node.value().as_str() {
        Some("forward") => Ok(WaveOrder::Forward),
        Some("reverse") => Ok(WaveOrder::Reverse),
        None if node.value().is_table() => {
            node.table(&[&["random"]])?.require("random")?.u64().map(WaveOrder::Random)
        }
        _ => Err(node.expected("\"forward\", \"reverse\" or { random = SEED }")),
    })?;
    let reverse_lanes = top.read("reverse_lanes", Node::boolean)?;
    Ok((waves.is_some() || reverse_lanes.is_some()).then(|| Schedule {
        waves: waves.unwrap_or_default(),
        reverse_lanes: reverse_lanes.unwrap_or(false),
    }))
}

/// `None` for `{}`, which leaves the argument open.
fn argument(
    module: &Module,
    index: usize,
    param: &Param,
    table: Table,
    memory: &mut MemoryReader,
) -> Result<Option<Arg>> {
    let (key, node) =
        match (table.one_of(&["buffer", "into", "variable", "value", "lds"])?, table.get("hex")) {
            (Some(found), _) => found,
            (None, _) if declares_buffer(table) => ("buffer", table.node),
            (None, Some(node)) => ("hex", node),
            (None, None) if table.is_empty() => return Ok(None),
            (None, None) => {
                return Err(table
                    .node
                    .problem("needs `buffer`, `into`, `variable`, `value`, `hex` or `lds`"));
            }
        };
    let (suits, wanted) = match pointer_space(module, param) {
        None => (matches!(key, "value" | "hex"), "is passed by value, so it takes `value`"),
        Some(AddrSpace::LOCAL) => {
            (!matches!(key, "buffer" | "into" | "variable"), "is an LDS pointer, so it takes `lds`")
        }
        Some(_) => (key != "lds", "is no LDS pointer, so it takes `buffer`"),
    };
    if !suits {
        return Err(table.node.problem(format!("{wanted}, not `{key}`")));
    }
    Ok(Some(match (key, memory.of_argument[index]) {
        (_, Some(buffer)) => {
            Arg::Pointer(Pointer { buffer, offset: table.read("offset", Node::u64)?.unwrap_or(0) })
        }
        ("into", _) => {
            table.only(key, POINTER_KEYS)?;
            Arg::Pointer(memory.pointer(table)?)
        }
        ("variable", _) => {
            table.only(key, &["offset"])?;
            let offset = table.read("offset", Node::u64)?.unwrap_or(0);
            Arg::Variable { name: variable_name(module, node)?, offset }
        }
        ("lds", _) => {
            table.only(key, &[])?;
            Arg::Lds(node.u32()?)
        }
        ("value", _) => {
            table.only(key, &[])?;
            Arg::Value(value::read(module, passed_type(param), node, memory)?)
        }
        _ => {
            table.only(key, &["pointers"])?;
            let bytes = hex(node)?;
            let size = module.alloc_size(passed_type(param));
            if bytes.len() as u64 > size {
                return Err(node.problem(format!("{} bytes do not fit in {size}", bytes.len())));
            }
            Arg::Value(memory.with_pointers(table, bytes)?)
        }
    }))
}

/// The name that `node` gives, if the module has such a variable.
fn variable_name(module: &Module, node: Node) -> Result<String> {
    let name = node.string()?;
    let names = || module.globals.iter().map(|(_, global)| global.symbol.name.as_str());
    if !names().any(|known| known == name) {
        let hint = suggest(name, names());
        return Err(node.problem(format!("the module has no variable `{name}`{hint}")));
    }
    Ok(name.to_owned())
}
