//! Control flow: any graph, with variables that phis carry through it.
//!
//! Nodes are numbered, and each has an edge to a later one. An edge to the same or an earlier node
//! is taken only while a counter that rises on each such edge is below a limit, so the graph ends.

use amdsim_ir::{BinaryOp, BlockId, IntPredicate, Op, Type, TypeId, Value};

use super::memory::Place;
use super::{Body, Flow, Known};
use crate::profile::Traits;

const DEEPEST: u32 = 2;

/// The successors of one node. The number past the last node is the exit.
#[derive(Clone, Default)]
struct Node {
    forward: Vec<usize>,
    back: Option<usize>,
}

#[derive(Clone, Copy)]
enum Variable {
    Data {
        ty: TypeId,
        calm: bool,
    },
    /// Any of the places that this one stands for.
    Pointer(Place),
}

impl Body<'_, '_> {
    pub(super) fn branches(&mut self) {
        let to = |forward: &[usize]| Node { forward: forward.to_vec(), back: None };
        let nodes = match self.dice.below(4) {
            0 => vec![to(&[1, 2]), to(&[2])],
            1 => vec![to(&[1, 2]), to(&[3]), to(&[3])],
            _ => self.acyclic(3, 6),
        };
        self.graph(&nodes);
    }

    pub(super) fn cycle(&mut self) {
        let tangle = self.has(Traits::IRREDUCIBLE) && !self.dice.one_in(4);
        let mut nodes = if tangle { self.acyclic(3, 5) } else { self.acyclic(1, 4) };
        let last = nodes.len() as u64 - 1;
        for _ in 0..if tangle { self.dice.between(1, 3) } else { 1 } {
            let from = last - self.dice.below(last + 1).min(self.dice.below(last + 1));
            let to = if tangle { self.dice.between(from.min(1), from) } else { 0 };
            nodes[from as usize].back = Some(to as usize);
        }
        // A node that loops has one other edge, so its other successors may lose their only way in.
        for node in nodes.iter_mut().filter(|node| node.back.is_some()) {
            node.forward.truncate(1);
        }
        for next in 1..nodes.len() {
            if !nodes[..next].iter().any(|node| node.forward.contains(&next)) {
                nodes[next - 1].forward[0] = next;
            }
        }
        self.graph(&nodes);
    }

    /// A graph in which every node has a way in from an earlier one.
    fn acyclic(&mut self, fewest: u64, most: u64) -> Vec<Node> {
        let count = self.dice.between(fewest, most) as usize;
        let mut nodes = vec![Node::default(); count];
        for at in 0..count {
            let entered = nodes.iter().any(|node| node.forward.contains(&(at + 1)));
            let edges = self.dice.pick(if at == 0 { &[2, 2, 2, 3] } else { &[1, 2, 2, 1, 2, 4] });
            for edge in 0..edges {
                let later = self.dice.between(at as u64 + 1, count as u64) as usize;
                let to = if edge == 0 && !entered { at + 1 } else { later };
                if edges > 2 || !nodes[at].forward.contains(&to) {
                    nodes[at].forward.push(to);
                }
            }
        }
        nodes
    }

    fn graph(&mut self, nodes: &[Node]) {
        if self.depth >= DEEPEST {
            return;
        }
        let word = self.int(32);
        let uniform = self.dice.one_in(5);
        let backs: Vec<_> = nodes.iter().filter_map(|node| node.back).collect();
        let flow = match backs[..] {
            _ if uniform => Flow::Together,
            [] | [0] => Flow::Diverged,
            _ => Flow::Tangled,
        };
        let limit = match self.dice.below(3) {
            0 => self.b.int(32, self.dice.between(2, 4) as i64),
            _ => {
                let value = if uniform { self.uniform_value(word) } else { self.any_value(word) };
                self.below(value, 4)
            }
        };
        // The first variable is the counter.
        let mut variables = vec![Variable::Data { ty: word, calm: true }];
        let mut values = vec![self.b.int(32, 0)];
        for _ in 0..self.dice.between(1, 3) {
            let (variable, first) = self.variable();
            variables.push(variable);
            values.push(first);
        }
        let spare = self.has(Traits::VECTORS).then(|| {
            let pair = self.intern(Type::Vector(word, 2));
            self.any_value(pair)
        });

        let outer = (self.pool.len(), self.flow);
        self.flow = self.flow.max(flow);
        self.depth += 1;
        let blocks: Vec<_> = (0..=nodes.len()).map(|_| self.b.add_block("bb")).collect();
        let mut edges = vec![(self.b.block(), 0, values)];
        self.b.br(blocks[0]);
        let mut phis = Vec::new();
        for (node, &block) in nodes.iter().zip(&blocks) {
            let mut values = self.enter(block, &variables, outer.0, !backs.is_empty());
            phis.push(values.clone());
            if self.dice.one_in(2) {
                self.statement();
            }
            for (variable, value) in variables.iter_mut().zip(&mut values).skip(1) {
                *value = self.assign(variable, *value, spare);
            }
            self.leave(node, &blocks, uniform, &mut values[0], limit);
            let successors = node.forward.iter().chain(&node.back);
            edges.extend(successors.map(|&to| (self.b.block(), to, values.clone())));
        }
        self.flow = outer.1;
        self.depth -= 1;
        let last = self.enter(blocks[nodes.len()], &variables, outer.0, !backs.is_empty());
        phis.push(last.clone());
        for (from, to, values) in edges {
            for (&phi, value) in phis[to].iter().zip(values) {
                self.b.add_incoming(phi, from, value);
            }
        }
        for (variable, value) in variables.into_iter().zip(last).skip(1) {
            match variable {
                Variable::Data { .. } => self.results.push(value),
                Variable::Pointer(place) => self.access(place.at(value)),
            }
        }
    }

    fn variable(&mut self) -> (Variable, Value) {
        if self.sometimes(Traits::POINTER_CHOICE, 2)
            && let Some(place) = self.writable_place()
        {
            return (Variable::Pointer(place), place.pointer);
        }
        let ty = if self.dice.one_in(3) { self.data_type() } else { self.int(32) };
        let calm = self.dice.one_in(3);
        (Variable::Data { ty, calm }, if calm { self.calm_value(ty) } else { self.operand(ty) })
    }

    /// Starts `block` with a phi for each variable. Of the pool, only `outer` values dominate it.
    fn enter(
        &mut self,
        block: BlockId,
        all: &[Variable],
        outer: usize,
        counts: bool,
    ) -> Vec<Value> {
        self.b.move_to_end(block);
        self.pool.truncate(outer);
        let phi = |(index, variable): (usize, &Variable)| match *variable {
            Variable::Pointer(place) => self.b.phi(self.b.type_of(place.pointer), &[]),
            Variable::Data { ty, calm } => {
                let value = self.b.phi(ty, &[]);
                self.pool.extend((counts || index > 0).then_some(Known { value, ty, calm }));
                value
            }
        };
        all.iter().enumerate().map(phi).collect()
    }

    /// What a variable holds at the end of a node. `spare` is a vector to take elements from,
    /// which costs nothing and so tempts a compiler to move it.
    fn assign(&mut self, variable: &mut Variable, old: Value, spare: Option<Value>) -> Value {
        let (ty, calm) = match variable {
            Variable::Pointer(place) => return self.repoint(place).unwrap_or(old),
            Variable::Data { ty, calm } => (*ty, *calm),
        };
        let bits = self.b.module.types.int_bits(ty);
        match (self.dice.below(6), spare) {
            (0 | 1, _) => old,
            (2, Some(vector)) if ty == self.int(32) => {
                let index = self.b.int(32, self.dice.below(2) as i64);
                self.b.extract_element(vector, index)
            }
            (2, _) => self.constant(ty).into(),
            (3 | 4, _) if bits.is_some() && calm => {
                self.b.binary_imm(BinaryOp::Add, old, self.dice.between(1, 9) as i64)
            }
            (3 | 4, _) if bits.is_some() => self.step(old),
            _ if calm => self.calm_value(ty),
            _ => self.value(ty),
        }
    }

    /// Writes the terminator of a node.
    fn leave(
        &mut self,
        node: &Node,
        to: &[BlockId],
        uniform: bool,
        count: &mut Value,
        limit: Value,
    ) {
        match (node.back, &node.forward[..]) {
            (Some(back), forward) => {
                let mut again = self.b.icmp(IntPredicate::Ult, *count, limit);
                *count = self.b.binary_imm(BinaryOp::Add, *count, 1);
                if self.dice.one_in(3) {
                    let condition = self.condition(uniform);
                    again = self.b.binary(BinaryOp::And, again, condition);
                }
                if self.dice.one_in(2) {
                    let done = self.b.binary_imm(BinaryOp::Xor, again, 1);
                    self.b.cond_br(done, to[forward[0]], to[back])
                } else {
                    self.b.cond_br(again, to[back], to[forward[0]])
                }
            }
            (None, &[only]) => self.b.br(to[only]),
            (None, &[first, second]) => {
                let uniform = uniform || self.dice.one_in(8);
                let condition = self.condition(uniform);
                let swap = self.dice.one_in(2);
                let (if_true, if_false) = if swap { (second, first) } else { (first, second) };
                self.b.cond_br(condition, to[if_true], to[if_false])
            }
            (None, targets) => {
                let word = self.int(32);
                let void = self.b.module.types.void();
                let value = if uniform { self.uniform_value(word) } else { self.fresh(word) };
                let value = self.below(value, 4);
                let case = |(number, &at): (i64, &usize)| (self.b.module.int(32, number), to[at]);
                let cases = (0..).zip(&targets[1..]).map(case).collect();
                self.b.insert(Op::Switch { value, default: to[targets[0]], cases }, void)
            }
        };
    }

    /// A return that a few work-items take, or an `unreachable` that none does.
    pub(super) fn early_exit(&mut self) {
        let word = self.int(32);
        let void = self.b.module.types.void();
        let value = self.fresh(word);
        let never = self.dice.one_in(4);
        let value = self.below(value, 4);
        let leaves = self.b.icmp_imm(IntPredicate::Eq, value, if never { 4 } else { 3 });
        let exit = self.b.add_block("exit");
        let rest = self.b.add_block("bb");
        self.b.cond_br(leaves, exit, rest);
        self.b.move_to_end(exit);
        if never {
            self.b.insert(Op::Unreachable, void);
        } else {
            let outer = self.pool.len();
            let ret = self.b.function().ret;
            let last = self.operand(if ret == void { word } else { ret });
            self.emit(last);
            self.b.ret((ret != void).then_some(last));
            self.pool.truncate(outer);
        }
        self.b.move_to_end(rest);
    }
}
