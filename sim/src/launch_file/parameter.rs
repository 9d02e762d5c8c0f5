//! What the source program says about a kernel's parameters, as far as the IR has kept it.

use amdsim_ir::{FloatKind, Function, MdId, MdKind, MdNode, MdOperand, Module};

use super::data::ElementType;
use super::value::explicit_params;

/// The longest chain of typedefs and qualifiers that is followed.
const MAX_DEPTH: usize = 32;

/// The name of each explicit parameter: from debug info, OpenCL's metadata or the IR.
pub fn parameter_names(module: &Module, function: &Function) -> Vec<Option<String>> {
    let variables = debug_variables(module, function);
    let name = |(index, param): (usize, &amdsim_ir::Param)| {
        let in_debug_info = variables[index].and_then(|node| text(node.field("name")?));
        // Clang adds this to the name of a pointer whose address space it has changed.
        let in_ir = param.name.as_ref().map(|name| name.trim_end_matches(".coerce").to_owned());
        in_debug_info.or_else(|| opencl_entry(module, function, "kernel_arg_name", index)).or(in_ir)
    };
    explicit_params(function).enumerate().map(name).collect()
}

/// For each parameter, the numbers that it points at. A pointer to bytes may point at anything.
pub(super) fn pointees(module: &Module, function: &Function) -> Vec<Option<ElementType>> {
    let pointee = |(index, variable): (usize, Option<&MdNode>)| {
        let name = opencl_entry(module, function, "kernel_arg_base_type", index);
        name.and_then(|name| opencl_pointee(&name)).or_else(|| debug_pointee(module, variable?))
    };
    debug_variables(module, function).into_iter().enumerate().map(pointee).collect()
}

fn text(operand: &MdOperand) -> Option<String> {
    match operand {
        MdOperand::String(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
        _ => None,
    }
}

fn literal<'m>(node: &'m MdNode, field: &str) -> Option<&'m str> {
    match node.field(field)? {
        MdOperand::Literal(text) => Some(text),
        _ => None,
    }
}

fn link(node: &MdNode, field: &str) -> Option<MdId> {
    match node.field(field)? {
        MdOperand::Node(id) => Some(*id),
        _ => None,
    }
}

fn opencl_entry(module: &Module, function: &Function, list: &str, index: usize) -> Option<String> {
    let node = function.metadata.get(&MdKind::Other(list.to_owned()))?;
    text(module.metadata.get(node)?.operands.get(index)?)
}

/// The `DILocalVariable` of each parameter.
fn debug_variables<'m>(module: &'m Module, function: &Function) -> Vec<Option<&'m MdNode>> {
    let mut variables = vec![None; function.params.len()];
    let Some(subprogram) = function.metadata.get(&MdKind::Dbg) else { return variables };
    for (_, node) in module.metadata.iter() {
        if link(node, "scope") == Some(subprogram)
            && let Some(number) = literal(node, "arg").and_then(|it| it.parse::<usize>().ok())
            && let Some(slot) = variables.get_mut(number.wrapping_sub(1))
        {
            *slot = Some(node);
        }
    }
    variables
}

/// From a type such as `float*` or `uint __attribute__((ext_vector_type(4)))*`.
fn opencl_pointee(name: &str) -> Option<ElementType> {
    let pointee = name.strip_suffix('*').filter(|pointee| !pointee.ends_with('*'))?;
    Some(match pointee.split(' ').next()? {
        "short" => ElementType::Signed(16),
        "ushort" => ElementType::Unsigned(16),
        "int" => ElementType::Signed(32),
        "uint" => ElementType::Unsigned(32),
        "long" => ElementType::Signed(64),
        "ulong" => ElementType::Unsigned(64),
        "half" => ElementType::Float(FloatKind::Half),
        "float" => ElementType::Float(FloatKind::Float),
        "double" => ElementType::Float(FloatKind::Double),
        _ => return None,
    })
}

fn debug_pointee(module: &Module, variable: &MdNode) -> Option<ElementType> {
    let outermost = module.metadata.get(link(variable, "type")?);
    let inner = |node: &&MdNode| module.metadata.get(link(node, "baseType")?);
    let chain: Vec<_> = std::iter::successors(outermost, inner).take(MAX_DEPTH).collect();
    let is_pointer = |node: &&&MdNode| literal(node, "tag") == Some("DW_TAG_pointer_type");
    if chain.iter().filter(is_pointer).count() != 1 {
        return None;
    }
    let basic = chain.last()?;
    Some(match (literal(basic, "encoding")?, literal(basic, "size")?.parse().ok()?) {
        ("DW_ATE_signed", bits @ (16 | 32 | 64)) => ElementType::Signed(bits),
        ("DW_ATE_unsigned", bits @ (16 | 32 | 64)) => ElementType::Unsigned(bits),
        ("DW_ATE_float", 16) if text(basic.field("name")?)? == "__bf16" => {
            ElementType::Float(FloatKind::Bfloat)
        }
        ("DW_ATE_float", 16) => ElementType::Float(FloatKind::Half),
        ("DW_ATE_float", 32) => ElementType::Float(FloatKind::Float),
        ("DW_ATE_float", 64) => ElementType::Float(FloatKind::Double),
        _ => return None,
    })
}
