//! The metadata of alias scopes, types and parallel loops.

use amdsim_ir::{MdId, MdNode, MdOperand, Module};

fn tuple(module: &mut Module, operands: Vec<MdOperand>) -> MdId {
    module.metadata.push(MdNode::tuple(operands))
}

/// A distinct node that starts with itself.
fn unique(module: &mut Module, rest: &[MdId]) -> MdId {
    let id = module.metadata.push(MdNode { distinct: true, ..MdNode::default() });
    module.metadata[id].operands =
        [&[id], rest].concat().into_iter().map(MdOperand::Node).collect();
    id
}

fn number(module: &mut Module, value: u64) -> MdOperand {
    MdOperand::Value(module.int(64, value as i64).into())
}

/// Two lists, each with one scope of a new domain.
pub(super) fn scope_lists(module: &mut Module) -> [MdId; 2] {
    let domain = unique(module, &[]);
    [(); 2].map(|()| {
        let scope = unique(module, &[domain]);
        tuple(module, vec![MdOperand::Node(scope)])
    })
}

/// The `!tbaa` tags of two types that cannot alias.
pub(super) fn type_tags(module: &mut Module) -> [MdId; 2] {
    let root = tuple(module, vec![MdOperand::String("root".into())]);
    let zero = number(module, 0);
    ["int", "long"].map(|name| {
        let ty = tuple(
            module,
            vec![MdOperand::String(name.into()), MdOperand::Node(root), zero.clone()],
        );
        tuple(module, vec![MdOperand::Node(ty), MdOperand::Node(ty), zero.clone()])
    })
}

/// The `!tbaa.struct` of a struct of words with these `tags`.
pub(super) fn struct_of(module: &mut Module, tags: impl Iterator<Item = MdId>) -> MdId {
    let mut operands = Vec::new();
    for (tag, index) in tags.zip(0..) {
        operands.extend([number(module, 4 * index), number(module, 4), MdOperand::Node(tag)]);
    }
    tuple(module, operands)
}

/// An access group, and the `!llvm.loop` that calls it parallel and asks for vectors.
pub(super) fn parallel_loop(module: &mut Module) -> [MdId; 2] {
    let group = module.metadata.push(MdNode { distinct: true, ..MdNode::default() });
    let two = MdOperand::Value(module.int(32, 2).into());
    let properties = [
        ("llvm.loop.parallel_accesses", MdOperand::Node(group)),
        ("llvm.loop.vectorize.width", two),
    ]
    .map(|(name, value)| tuple(module, vec![MdOperand::String(name.into()), value]));
    [group, unique(module, &properties)]
}
