//! What the metadata of an instruction claims about other accesses.

use amdsim_ir::analysis::{CycleId, Cycles};
use amdsim_ir::{BlockId, Function, InstId, MdId, MdKind, MdOperand, Module};

use super::function::Body;
use crate::machine::detect::{AliasClass, Instance, Scope, TbaaTag};

/// The longest chain of `!tbaa` types that is followed.
const MAX_DEPTH: usize = 64;

/// A loop that promises that some accesses depend on no other iteration.
pub(super) struct ParallelLoop {
    /// Its `!llvm.loop`.
    id: MdId,
    cycle: CycleId,
    /// The access groups of `llvm.loop.parallel_accesses`.
    groups: Vec<MdId>,
}

fn kind(name: &str) -> MdKind {
    MdKind::Other(name.to_owned())
}

fn node_at(module: &Module, node: MdId, index: usize) -> Option<MdId> {
    match module.metadata[node].operands.get(index)? {
        MdOperand::Node(found) => Some(*found),
        _ => None,
    }
}

/// The nodes among the operands of `list`.
fn members(module: &Module, list: MdId) -> impl Iterator<Item = MdId> {
    (0..module.metadata[list].operands.len()).filter_map(move |at| node_at(module, list, at))
}

/// The loops of `function` that may have parallel accesses.
pub(super) fn parallel_loops(
    module: &Module,
    function: &Function,
    cycles: &Cycles,
) -> Vec<ParallelLoop> {
    let [of_loop, old_style] = ["llvm.loop", "llvm.mem.parallel_loop_access"].map(kind);
    let has_old_style = || function.all_insts().any(|inst| function[inst].metadata.has(&old_style));
    let is_promise = |&property: &MdId| matches!(module.metadata[property].operands.first(), Some(MdOperand::String(name)) if name == b"llvm.loop.parallel_accesses");
    let found = |latch: BlockId| {
        let branch = &function[function.terminator(latch)?];
        let id = branch.metadata.get(&of_loop)?;
        let mut around =
            std::iter::successors(cycles.innermost(latch), |&cycle| cycles.parent(cycle));
        let cycle = around.find(|&cycle| branch.op.successors().contains(&cycles.header(cycle)))?;
        let promises = members(module, id).filter(is_promise);
        let groups = promises.flat_map(|promise| members(module, promise)).collect();
        Some(ParallelLoop { id, cycle, groups })
    };
    let mut loops: Vec<_> = function.blocks.keys().filter_map(found).collect();
    if !loops.is_empty() && !has_old_style() {
        loops.retain(|each| !each.groups.is_empty());
    }
    loops
}

impl Body<'_, '_> {
    /// What `inst` claims about other accesses, if `tag` is its type.
    pub(super) fn alias_class(&mut self, inst: InstId, tag: Option<MdId>) -> AliasClass {
        let module = self.module;
        let metadata = &self.function[inst].metadata;
        let tbaa = tag.and_then(|tag| tbaa_tag(module, tag));
        if tag.is_some() && tbaa.is_none() {
            self.e.trust("!tbaa in this format".to_owned());
        }
        let is_immutable = tbaa.is_some() && tag.and_then(|tag| module.md_u64(tag, 3)) == Some(1);
        AliasClass {
            tbaa,
            scopes: scopes(module, metadata.get(&MdKind::AliasScope)),
            noalias: scopes(module, metadata.get(&MdKind::NoAlias)),
            invariant: is_immutable || metadata.has(&MdKind::InvariantLoad),
            parallel_loops: self.parallel_loops_of(inst),
        }
    }

    fn parallel_loops_of(&self, inst: InstId) -> Vec<u32> {
        let Some(block) = self.function.block_of(inst).filter(|_| !self.parallel_loops.is_empty())
        else {
            return Vec::new();
        };
        // Each kind names one node, or a list of them.
        let named = |name| {
            let node = self.function[inst].metadata.get(&kind(name));
            Vec::from_iter(
                node.into_iter().flat_map(|node| members(self.module, node).chain([node])),
            )
        };
        let groups = named("llvm.access.group");
        let loops = named("llvm.mem.parallel_loop_access");
        let covers = |each: &&ParallelLoop| {
            self.cycles.contains(each.cycle, block)
                && (loops.contains(&each.id)
                    || each.groups.iter().any(|group| groups.contains(group)))
        };
        self.parallel_loops.iter().filter(covers).map(|each| each.cycle.as_u32()).collect()
    }

    /// At the start of `block`: begins an iteration of the parallel loop that it heads.
    pub(super) fn begin_iteration(&mut self, block: BlockId) {
        let headed =
            self.parallel_loops.iter().find(|each| self.cycles.header(each.cycle) == block);
        if let Some(cycle) = headed.map(|each| each.cycle) {
            self.begin(Instance::Iteration(cycle.as_u32()));
        }
    }

    /// On the way from one block to another: begins the parallel loops that the edge enters.
    pub(super) fn begin_loops(&mut self, from: BlockId, to: BlockId) {
        let cycles = self.parallel_loops.iter().map(|each| each.cycle);
        let is_entered = |&cycle: &CycleId| {
            self.cycles.contains(cycle, to) && !self.cycles.contains(cycle, from)
        };
        for cycle in Vec::from_iter(cycles.filter(is_entered)) {
            self.begin(Instance::Loop(cycle.as_u32()));
        }
    }

    fn begin(&mut self, instance: Instance) {
        self.e.emit_plain(&[], &[], move |m, _| {
            m.begin_instance(instance);
            Ok(())
        });
    }
}

/// One field of `!tbaa.struct`.
pub(super) struct Field {
    pub(super) offset: u64,
    pub(super) size: u64,
    pub(super) tag: MdId,
}

/// The fields that `node` lists.
pub(super) fn struct_fields(module: &Module, node: MdId) -> Vec<Field> {
    let field = |at| {
        let tag = node_at(module, node, at + 2)?;
        Some(Field { offset: module.md_u64(node, at)?, size: module.md_u64(node, at + 1)?, tag })
    };
    (0..module.metadata[node].operands.len()).step_by(3).filter_map(field).collect()
}

/// The scopes in a list of `!alias.scope` or `!noalias`.
fn scopes(module: &Module, list: Option<MdId>) -> Vec<Scope> {
    let scope = |scope: MdId| Scope {
        id: scope.as_u32(),
        domain: node_at(module, scope, 1).map(MdId::as_u32),
    };
    list.into_iter().flat_map(|list| members(module, list)).map(scope).collect()
}

/// A tag `{base, accessed, offset}` whose types are `{name, member, offset, ...}`. An old tag is
/// just such a type.
fn tbaa_tag(module: &Module, tag: MdId) -> Option<TbaaTag> {
    let is_type =
        |node: MdId| matches!(module.metadata[node].operands.first(), Some(MdOperand::String(_)));
    if is_type(tag) {
        let ancestors = std::iter::successors(Some(tag), |&ty| node_at(module, ty, 1));
        let path = ancestors.take(MAX_DEPTH).map(|ty| (ty.as_u32(), 0)).collect();
        return Some(TbaaTag { path, whole: true });
    }
    let base = node_at(module, tag, 0)?;
    let accessed = node_at(module, tag, 1)?;
    let mut path = vec![(base, module.md_u64(tag, 2)?)];
    while path.len() < MAX_DEPTH
        && let Some(&(ty, offset)) = path.last()
        && is_type(ty)
    {
        let member = |at| Some((node_at(module, ty, at)?, module.md_u64(ty, at + 1).unwrap_or(0)));
        let members = (1..module.metadata[ty].operands.len()).step_by(2).filter_map(member);
        match members.take_while(|&(_, start)| start <= offset).last() {
            Some((inner, start)) => path.push((inner, offset - start)),
            None => {
                let path = path.iter().map(|&(ty, offset)| (ty.as_u32(), offset)).collect();
                return Some(TbaaTag { path, whole: base == accessed });
            }
        }
    }
    None
}
