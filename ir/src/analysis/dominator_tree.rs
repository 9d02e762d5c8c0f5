//! The dominator tree of any graph of blocks, by Lengauer and Tarjan's algorithm with path
//! compression.

use cranelift_entity::SecondaryMap;

use crate::BlockId;

/// The number of the virtual root, and so also of every block that the search does not meet.
const ROOT: usize = 0;

/// A depth-first search, with its nodes numbered in preorder.
struct Search {
    number: SecondaryMap<BlockId, usize>,
    /// Node `n` is `blocks[n - 1]`.
    blocks: Vec<BlockId>,
    parent: Vec<usize>,
    predecessors: Vec<Vec<usize>>,
}

impl Search {
    fn new<'a>(roots: &[BlockId], edges: impl Fn(BlockId) -> &'a [BlockId]) -> Self {
        let mut search = Self {
            number: SecondaryMap::new(),
            blocks: Vec::new(),
            parent: vec![ROOT],
            predecessors: vec![Vec::new()],
        };
        let mut stack: Vec<_> = roots.iter().rev().map(|&root| (ROOT, root)).collect();
        while let Some((from, block)) = stack.pop() {
            if search.number[block] == ROOT {
                search.blocks.push(block);
                let number = search.blocks.len();
                search.number[block] = number;
                search.parent.push(from);
                search.predecessors.push(Vec::new());
                stack.extend(edges(block).iter().rev().map(|&target| (number, target)));
            }
            search.predecessors[search.number[block]].push(from);
        }
        search
    }

    fn immediate_dominators(&self) -> Vec<usize> {
        let len = self.parent.len();
        let mut forest = Forest {
            ancestor: vec![None; len],
            best: (0..len).collect(),
            semi: (0..len).collect(),
            path: Vec::new(),
        };
        let mut immediate = vec![ROOT; len];
        let mut waiting = vec![Vec::new(); len];
        for node in (1..len).rev() {
            for &from in &self.predecessors[node] {
                let best = forest.least_semi_above(from);
                forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            }
            waiting[forest.semi[node]].push(node);
            let parent = self.parent[node];
            forest.ancestor[node] = Some(parent);
            for below in std::mem::take(&mut waiting[parent]) {
                let best = forest.least_semi_above(below);
                immediate[below] = if forest.semi[best] < parent { best } else { parent };
            }
        }
        for node in 1..len {
            if immediate[node] != forest.semi[node] {
                immediate[node] = immediate[immediate[node]];
            }
        }
        immediate
    }
}

/// The finished part of the search tree.
struct Forest {
    ancestor: Vec<Option<usize>>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<(usize, usize)>,
}

impl Forest {
    /// The node with the least semidominator from `node` up to, but without, its tree's root.
    fn least_semi_above(&mut self, node: usize) -> usize {
        let mut at = node;
        while let Some(up) = self.ancestor[at].filter(|&up| self.ancestor[up].is_some()) {
            self.path.push((at, up));
            at = up;
        }
        while let Some((at, up)) = self.path.pop() {
            if self.semi[self.best[up]] < self.semi[self.best[at]] {
                self.best[at] = self.best[up];
            }
            self.ancestor[at] = self.ancestor[up];
        }
        self.best[node]
    }
}

/// One block's place in the tree.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) parent: Option<BlockId>,
    pub(super) children: Vec<BlockId>,
    /// The preorder numbers of the subtree; empty for a block outside the tree.
    pub(super) span: std::ops::Range<usize>,
}

/// A dominator tree under a virtual root.
#[derive(Clone, Debug)]
pub(super) struct Tree(pub(super) SecondaryMap<BlockId, Node>);

impl Tree {
    pub(super) fn new<'a>(roots: &[BlockId], edges: impl Fn(BlockId) -> &'a [BlockId]) -> Self {
        let search = Search::new(roots, edges);
        let immediate = search.immediate_dominators();
        let mut size = vec![1; immediate.len()];
        for node in (1..immediate.len()).rev() {
            size[immediate[node]] += size[node];
        }
        let mut nodes = SecondaryMap::<BlockId, Node>::new();
        let mut next_free = vec![1; immediate.len()];
        for (node, &block) in (1..).zip(&search.blocks) {
            let above = immediate[node];
            let start = next_free[above];
            next_free[above] += size[node];
            next_free[node] = start + 1;
            let parent = (above != ROOT).then(|| search.blocks[above - 1]);
            nodes[block] = Node { parent, children: Vec::new(), span: start..start + size[node] };
            if let Some(parent) = parent {
                nodes[parent].children.push(block);
            }
        }
        Self(nodes)
    }

    /// Whether both blocks are in the tree, and `above` is `below` or an ancestor of it.
    pub(super) fn is_above(&self, above: BlockId, below: BlockId) -> bool {
        self.0[above].span.contains(&self.0[below].span.start)
    }
}
