//! The fast maximum flow and minimum cut, by push-relabel, with the calls of `max_flow`.
//!
//! The source floods its edges. Of the nodes with an excess, the one with the highest label
//! pushes towards the sink. A second phase returns to the source what cannot reach the sink.
//!
//! As in Hochbaum's pseudoflow algorithm, a node remembers where it pushed, so the nodes form
//! trees. A root with no admissible arc looks for one in its tree before it is relabelled. This
//! keeps an excess from bouncing between neighbours while their labels climb. A phase that is
//! still slow changes to capacity scaling.
//!
//! Nodes and edges may be added between runs. Each run continues from the current flow, but
//! visits the whole network, so `max_flow` is better for many small additions. Edges may repeat
//! or be loops. Flow may go round a cycle, even through the source. Nothing recurses.
//!
//! # Constraints
//! There are fewer than 500 million nodes and edges. `i64::MAX` is an unlimited capacity, and a
//! path of such edges gives a flow of `i64::MAX`. An unlimited edge that already carries
//! `i64::MAX` counts as full, so a later `augment_up_to` may add too little.
//!
//! # Panics
//! On a node or edge that is out of range, a negative capacity, a source that is the sink, or
//! any other flow that does not fit in an `i64`.
//!
//! # Complexity
//! A run takes O(V^2 E) at worst, and far less in practice. Memory is O(V + E).
//!
//! # Example
//! ```
//! # use snippets::push_relabel;
//! let mut network = push_relabel::Network::new(3);
//! let first = network.add_edge(0, 1, 5);
//! network.add_edge(1, 2, 3);
//! assert_eq!(network.augment(0, 2), 3);
//! assert_eq!(network.min_cut(0), [true, true, false]);
//! network.add_edge(1, 2, 4);
//! assert_eq!(network.augment(0, 2), 2);
//! assert_eq!(network.flow(first), 5);
//! assert_eq!(network.edges().filter(|edge| edge.to == 2 && edge.flow > 0).count(), 2);
//! ```

/// No node, or no label yet.
const NONE: u32 = u32::MAX;
/// The label of a node that cannot reach the target.
const CUT_OFF: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub capacity: i64,
    pub flow: i64,
}

#[derive(Clone)]
pub struct Network {
    nodes: usize,
    /// Each as (from, to, capacity).
    edges: Vec<(u32, u32, i64)>,
    /// The network as the last run left it.
    graph: Graph,
    /// The flow that all runs have added, capped at `i64::MAX`.
    total: i64,
}

impl Network {
    /// A network with the nodes `0..nodes` and no edges.
    pub fn new(nodes: usize) -> Network {
        Network { nodes, edges: Vec::new(), graph: Graph::default(), total: 0 }
    }

    /// Returns the new node's number.
    pub fn add_node(&mut self) -> usize {
        self.nodes += 1;
        self.nodes - 1
    }

    /// Returns the new edge's number. Edges are numbered from 0.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64) -> usize {
        self.check(from.max(to));
        assert!(capacity >= 0, "a capacity cannot be negative");
        self.edges.push((from as u32, to as u32, capacity));
        self.edges.len() - 1
    }

    /// Makes the flow maximum, and returns how much this run added.
    #[track_caller]
    pub fn augment(&mut self, source: usize, sink: usize) -> i64 {
        self.augment_up_to(source, sink, i64::MAX)
    }

    /// Like `augment`, but adds `limit` at most.
    #[track_caller]
    pub fn augment_up_to(&mut self, source: usize, sink: usize, limit: i64) -> i64 {
        self.check(source.max(sink));
        assert!(source != sink, "the source cannot be the sink");
        if let Some(graph) = self.grown_graph() {
            self.graph = graph;
        }
        let mut preflow = Preflow::new(&mut self.graph);
        preflow.flood(source, sink, limit.max(0));
        let added = preflow.push_to_sink(sink);
        preflow.return_to_source(source);
        self.total = self.total.saturating_add(added);
        if self.total == i64::MAX && limit == i64::MAX {
            self.check_overflow(source, sink);
        }
        added
    }

    /// The flow on an edge.
    #[track_caller]
    pub fn flow(&self, edge: usize) -> i64 {
        assert!(edge < self.edges.len(), "edge {} is not in 0..{}", edge, self.edges.len());
        self.graph.flow(edge)
    }

    /// Every edge with its flow, in the order of their numbers.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.edges.iter().enumerate().map(move |(edge, &(from, to, capacity))| Edge {
            from: from as usize,
            to: to as usize,
            capacity,
            flow: self.flow(edge),
        })
    }

    /// After `augment`: for each node, whether it is on the source's side of a minimum cut.
    #[track_caller]
    pub fn min_cut(&self, source: usize) -> Vec<bool> {
        self.check(source);
        let grown = self.grown_graph();
        let graph = grown.as_ref().unwrap_or(&self.graph);
        let (mut reached, mut stack) = (vec![false; self.nodes], vec![source]);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                let open =
                    graph.arcs[graph.leaving(node)].iter().filter(|arc| arc.residual > 0);
                stack.extend(open.map(|arc| arc.to as usize));
            }
        }
        reached
    }

    #[track_caller]
    fn check(&self, node: usize) {
        assert!(node < self.nodes, "node {} is not in 0..{}", node, self.nodes);
    }

    /// Panics if more could flow, unless the unlimited edges alone lead to the sink.
    #[track_caller]
    fn check_overflow(&self, source: usize, sink: usize) {
        let reaches_sink = |mut network: Network| {
            for edge in self.edges().filter(|edge| edge.capacity == i64::MAX) {
                network.add_edge(edge.from, edge.to, 1);
            }
            network.min_cut(source)[sink]
        };
        let fits = !reaches_sink(self.clone()) || reaches_sink(Network::new(self.nodes));
        assert!(fits, "the maximum flow does not fit in an i64");
    }

    /// A new graph with the same flow, if anything was added since the last run.
    fn grown_graph(&self) -> Option<Graph> {
        if self.graph.spans.len() == self.nodes
            && self.graph.reverse_arcs.len() == self.edges.len()
        {
            return None;
        }
        let mut spans = vec![(0, 0); self.nodes];
        for &(from, to, _) in &self.edges {
            spans[from as usize].1 += 1;
            spans[to as usize].1 += 1;
        }
        for node in 1..self.nodes {
            let start = spans[node - 1].1;
            spans[node] = (start, start + spans[node].1);
        }
        // A span fills from both ends, so that a node tries its own edges before it undoes any.
        let (mut free, mut reverse_arcs) =
            (spans.clone(), Vec::with_capacity(self.edges.len()));
        let mut arcs = vec![Arc::default(); 2 * self.edges.len()];
        for (edge, &(from, to, capacity)) in self.edges.iter().enumerate() {
            let (forward, reverse) = (free[from as usize].0, free[to as usize].1 - 1);
            free[from as usize].0 += 1;
            free[to as usize].1 -= 1;
            let flow = self.graph.flow(edge);
            arcs[forward as usize] = Arc { to, reverse, residual: capacity - flow };
            arcs[reverse as usize] = Arc { to: from, reverse: forward, residual: flow };
            reverse_arcs.push(reverse);
        }
        Some(Graph { spans, arcs, reverse_arcs })
    }
}

/// An edge is two arcs, each the other's `reverse`.
#[derive(Clone, Copy, Default)]
struct Arc {
    to: u32,
    reverse: u32,
    residual: i64,
}

/// The residual graph.
#[derive(Clone, Default)]
struct Graph {
    /// Where the arcs that leave each node start and end.
    spans: Vec<(u32, u32)>,
    arcs: Vec<Arc>,
    /// Each edge's reverse arc, whose residual capacity is the edge's flow.
    reverse_arcs: Vec<u32>,
}

impl Graph {
    fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.spans[node].0 as usize..self.spans[node].1 as usize
    }

    fn flow(&self, edge: usize) -> i64 {
        self.reverse_arcs.get(edge).map_or(0, |&arc| self.arcs[arc as usize].residual)
    }
}

/// An unfinished flow, in which an active node holds an excess. The target is the sink in the
/// first phase and the source in the second. An arc is admissible if it has residual capacity
/// and goes down by one label.
struct Preflow<'a> {
    graph: &'a mut Graph,
    /// These add up to the run's limit, which is why none can overflow.
    excess: Vec<i64>,
    /// Lower bounds on the distance to the target: no residual arc goes down by more than 1.
    labels: Vec<u32>,
    /// How many nodes have each label.
    counts: Vec<u32>,
    /// A node's arcs before this one are not admissible.
    current_arc: Vec<u32>,
    /// A child's label is its parent's, or one more. Children with the same label come first.
    forest: Forest,
    active: Buckets,
    /// How many more pushes are allowed before nodes must wait. Searching a tree adds to it.
    credit: usize,
    /// Active nodes that wait until no other node is active. Small amounts that follow the same
    /// long path then merge, instead of each walking it alone.
    waiting: Vec<usize>,
    /// The work since the last global relabel. Scanning one arc counts as 1.
    work: usize,
    /// In capacity scaling, a residual capacity up to this counts as 0, except into the target.
    threshold: i64,
}

impl<'a> Preflow<'a> {
    /// The first search gives exact labels to this many times sqrt(V) nodes near the sink. That
    /// finds a narrow cut there early. The rest share a label, as trees need low labels.
    const NEAR_SINK: f64 = 4.0;
    /// Trees need at most a few pushes for each step of a search, unless amounts fail to merge.
    const CREDIT_PER_STEP: usize = 3;
    /// A push or a relabel takes about as long as scanning this many arcs.
    const STEP_WORK: usize = 4;
    /// Capacity scaling is slower on most networks, so it starts only after this many sweeps. A
    /// sweep is the work of relabelling every node once.
    const SWEEPS_BEFORE_SCALING: usize = 32;
    /// The sweeps between global relabels while scaling. Fewer would discard the trees too often.
    const GLOBAL_RELABEL_PERIOD: usize = 4;
    /// Each round of scaling costs a global relabel, so the steps are larger than the usual 2.
    const SCALING_FACTOR: i64 = 16;

    fn new(graph: &'a mut Graph) -> Preflow<'a> {
        let nodes = graph.spans.len();
        Preflow {
            graph,
            excess: vec![0; nodes],
            labels: vec![NONE; nodes],
            counts: vec![0; nodes],
            current_arc: vec![0; nodes],
            forest: Forest { nodes: Vec::new() },
            active: Buckets::new(nodes),
            credit: nodes,
            waiting: Vec::new(),
            work: 0,
            threshold: 0,
        }
    }

    /// Pushes along all the source's arcs at once, as relabelling a source with many is slow.
    /// No arc needs more than the sink can take, and the surplus would wander for a long time.
    fn flood(&mut self, source: usize, sink: usize, limit: i64) {
        let arcs = &self.graph.arcs;
        let into_sink = self.graph.leaving(sink).map(|arc| &arcs[arcs[arc].reverse as usize]);
        let most = into_sink.map(|arc| arc.residual).fold(0, i64::saturating_add);
        self.excess[source] = limit;
        for arc in self.graph.leaving(source) {
            if self.graph.arcs[arc].to as usize != source {
                self.push(source, arc, most.min(self.excess[source]));
            }
        }
        // Unless the limit ran out, the source has nothing more to do.
        if self.excess[source] > 0 {
            self.labels[source] = CUT_OFF;
        }
    }

    /// Returns how much arrived.
    fn push_to_sink(&mut self, sink: usize) -> i64 {
        self.global_relabel(
            sink,
            (Self::NEAR_SINK * (self.labels.len() as f64).sqrt()) as usize,
        );
        self.drain_into(sink);
        std::mem::take(&mut self.excess[sink])
    }

    /// The remaining excess came through nodes that are now cut off, so only those take part.
    fn return_to_source(&mut self, source: usize) {
        for label in &mut self.labels {
            *label = if *label == CUT_OFF { NONE } else { CUT_OFF };
        }
        self.global_relabel(source, usize::MAX);
        self.drain_into(source);
    }

    /// Moves all the excess that can reach `target` there.
    fn drain_into(&mut self, target: usize) {
        if self.try_drain(Self::SWEEPS_BEFORE_SCALING) {
            return;
        }
        // Shortest paths prefer narrow shortcuts to a long, wide path, and each shortcut that
        // fills up raises every label behind it. So use the widest arcs first.
        let labels = self.labels.clone();
        self.threshold = i64::MAX;
        while self.threshold > 0 {
            let residuals = self.graph.arcs.iter().map(|arc| arc.residual);
            let widest = residuals.filter(|&residual| residual <= self.threshold).max();
            self.threshold = widest.unwrap_or(0) / Self::SCALING_FACTOR;
            // A node that the last round cut off may reach the target by narrower arcs.
            self.labels.copy_from_slice(&labels);
            self.global_relabel(target, usize::MAX);
            while !self.try_drain(Self::GLOBAL_RELABEL_PERIOD) {
                self.global_relabel(target, usize::MAX);
            }
        }
    }

    /// Pushes and relabels until no node is active. Returns false if `sweeps` are too few.
    fn try_drain(&mut self, sweeps: usize) -> bool {
        let nodes = self.labels.len();
        let most_work =
            (Self::STEP_WORK * nodes + self.graph.arcs.len()).saturating_mul(sweeps);
        loop {
            while let Some(node) = self.active.pop_highest() {
                if self.labels[node] == CUT_OFF {
                    continue;
                }
                if self.forest.parent(node).is_some() || self.find_parent(node) {
                    self.push_along_tree(node);
                }
                if self.work > most_work {
                    return false;
                }
            }
            if self.waiting.is_empty() {
                return true;
            }
            self.credit += nodes;
            for node in std::mem::take(&mut self.waiting) {
                if self.labels[node] != CUT_OFF {
                    self.active.push(node, self.labels[node]);
                }
            }
        }
    }

    /// Starts again with new labels and no trees.
    fn global_relabel(&mut self, target: usize, most_nodes: usize) {
        let unreached = self.label_by_distance(target, most_nodes);
        self.counts.fill(0);
        self.forest.reset(self.labels.len());
        self.active.clear();
        self.waiting.clear();
        self.work = 0;
        for (node, label) in self.labels.iter_mut().enumerate() {
            *label = if *label == NONE { unreached } else { *label };
            if *label != CUT_OFF {
                self.counts[*label as usize] += 1;
                self.current_arc[node] = self.graph.spans[node].0;
                if self.excess[node] > 0 {
                    self.active.push(node, *label);
                }
            }
        }
    }

    /// A breadth-first search back from `target`, which stops after `most_nodes`. It leaves
    /// `NONE` on the nodes that it did not reach, and returns the label that they should get.
    fn label_by_distance(&mut self, target: usize, most_nodes: usize) -> u32 {
        let (arcs, labels) = (&self.graph.arcs[..], &mut self.labels[..]);
        for label in labels.iter_mut() {
            *label = if *label == CUT_OFF { CUT_OFF } else { NONE };
        }
        labels[target] = 0;
        let (mut queue, mut visited) = (vec![target as u32], 0);
        while let Some(&node) = queue.get(visited) {
            let label = labels[node as usize] + 1;
            let threshold = if label == 1 { 0 } else { self.threshold };
            for arc in &arcs[self.graph.leaving(node as usize)] {
                if labels[arc.to as usize] == NONE
                    && arcs[arc.reverse as usize].residual > threshold
                {
                    labels[arc.to as usize] = label;
                    queue.push(arc.to);
                }
            }
            if queue.len() > most_nodes {
                return label;
            }
            visited += 1;
        }
        CUT_OFF
    }

    /// Searches the nodes of a tree that have its root's label, depth first, for an admissible
    /// arc, and hangs the tree from that arc. A node is relabelled when its subtree has none.
    /// Returns whether the root now has a parent.
    fn find_parent(&mut self, root: usize) -> bool {
        let (label, mut node) = (self.labels[root], root);
        loop {
            self.credit += Self::CREDIT_PER_STEP;
            if let Some(arc) = self.admissible_arc(node) {
                self.hang_tree(node, arc);
                return true;
            }
            match self.forest.first_child(node) {
                Some(child) if self.labels[child] == label => node = child,
                _ if self.counts[label as usize] == 1 => {
                    self.cut_off_above_gap(root);
                    return false;
                }
                _ => {
                    self.relabel(node);
                    if node == root {
                        self.active.push(root, label + 1);
                        return false;
                    }
                    node = self.forest.move_to_back(node);
                }
            }
        }
    }

    fn admissible_arc(&mut self, node: usize) -> Option<usize> {
        let (start, end) = (self.current_arc[node] as usize, self.graph.leaving(node).end);
        let (labels, below) = (&self.labels[..], self.labels[node] - 1);
        let threshold = if below == 0 { 0 } else { self.threshold };
        // One branch that is rarely taken is faster than two that are hard to predict.
        let is_admissible =
            |arc: &Arc| (arc.residual > threshold) & (labels[arc.to as usize] == below);
        let found = self.graph.arcs[start..end].iter().position(is_admissible);
        let arc = found.map(|index| start + index);
        self.current_arc[node] = arc.unwrap_or(end) as u32;
        arc
    }

    fn relabel(&mut self, node: usize) {
        let label = self.labels[node] as usize;
        self.counts[label] -= 1;
        self.counts[label + 1] += 1;
        self.labels[node] += 1;
        self.current_arc[node] = self.graph.spans[node].0;
        self.work += Self::STEP_WORK + self.graph.leaving(node).len();
    }

    /// Links `node` to the head of `arc`, and reverses the path from `node` to its old root.
    fn hang_tree(&mut self, mut node: usize, mut arc: usize) {
        loop {
            let (parent, old) = (self.graph.arcs[arc].to as usize, self.forest.parent(node));
            if old.is_some() {
                self.forest.cut(node);
            }
            self.forest.link(node, parent, arc, self.labels[node] == self.labels[parent]);
            match old {
                Some((next, up)) => (node, arc) = (next, self.graph.arcs[up].reverse as usize),
                None => return,
            }
        }
    }

    /// Pushes an excess from parent to parent, until it reaches a root, a lower label or
    /// another excess. A node that cannot push all of it leaves its parent and becomes a root.
    fn push_along_tree(&mut self, mut node: usize) {
        let label = self.labels[node];
        while let Some((parent, arc)) = self.forest.parent(node) {
            if self.credit == 0 {
                return self.waiting.push(node);
            }
            self.credit -= 1;
            self.work += Self::STEP_WORK;
            let was_active = self.excess[parent] > 0;
            self.push(node, arc, self.excess[node]);
            if self.excess[node] > 0 {
                self.forest.cut(node);
                self.active.push(node, label);
            }
            if was_active || self.excess[parent] == 0 {
                return;
            }
            node = parent;
            if self.labels[node] < label {
                break;
            }
        }
        self.active.push(node, self.labels[node]);
    }

    fn push(&mut self, node: usize, arc: usize, most: i64) {
        let Arc { to, reverse, residual } = self.graph.arcs[arc];
        let amount = residual.min(most);
        self.graph.arcs[arc].residual -= amount;
        self.graph.arcs[reverse as usize].residual += amount;
        self.excess[node] -= amount;
        self.excess[to as usize] += amount;
    }

    /// The gap heuristic. `node` is the last with its label, and has no admissible arc. No path
    /// to the target can skip a label, so cut off `node` and the higher nodes connected to it.
    fn cut_off_above_gap(&mut self, node: usize) {
        let (gap, mut stack) = (self.labels[node], vec![node as u32]);
        self.counts[gap as usize] = 0;
        self.labels[node] = CUT_OFF;
        while let Some(node) = stack.pop() {
            for arc in &self.graph.arcs[self.graph.leaving(node as usize)] {
                let label = &mut self.labels[arc.to as usize];
                if (gap..CUT_OFF).contains(label) {
                    self.counts[*label as usize] -= 1;
                    *label = CUT_OFF;
                    stack.push(arc.to);
                }
            }
        }
    }
}

/// Rooted trees. The children of a node form a circular, doubly linked list.
struct Forest {
    nodes: Vec<TreeNode>,
}

#[derive(Clone, Copy)]
struct TreeNode {
    parent: u32,
    arc_to_parent: u32,
    first_child: u32,
    next: u32,
    previous: u32,
}

impl Forest {
    /// Makes each node a tree of its own.
    fn reset(&mut self, nodes: usize) {
        let alone = TreeNode {
            parent: NONE,
            arc_to_parent: 0,
            first_child: NONE,
            next: 0,
            previous: 0,
        };
        self.nodes.clear();
        self.nodes.resize(nodes, alone);
    }

    /// The parent, and the arc that leads to it.
    fn parent(&self, node: usize) -> Option<(usize, usize)> {
        let TreeNode { parent, arc_to_parent, .. } = self.nodes[node];
        (parent != NONE).then_some((parent as usize, arc_to_parent as usize))
    }

    fn first_child(&self, node: usize) -> Option<usize> {
        let child = self.nodes[node].first_child;
        (child != NONE).then_some(child as usize)
    }

    /// Turns a first child into the last child, and returns its parent.
    fn move_to_back(&mut self, child: usize) -> usize {
        let TreeNode { parent, next, .. } = self.nodes[child];
        self.nodes[parent as usize].first_child = next;
        parent as usize
    }

    /// Makes the root `node` the first or the last child of `parent`.
    fn link(&mut self, node: usize, parent: usize, arc: usize, is_first: bool) {
        let first = self.first_child(parent);
        let next = first.unwrap_or(node);
        let previous = first.map_or(node, |first| self.nodes[first].previous as usize);
        self.nodes[node].parent = parent as u32;
        self.nodes[node].arc_to_parent = arc as u32;
        self.join(previous, node);
        self.join(node, next);
        self.nodes[parent].first_child = if is_first { node } else { next } as u32;
    }

    /// Separates `node` from its parent.
    fn cut(&mut self, node: usize) {
        let TreeNode { parent, next, previous, .. } = self.nodes[node];
        self.nodes[node].parent = NONE;
        self.join(previous as usize, next as usize);
        let first = &mut self.nodes[parent as usize].first_child;
        if *first == node as u32 {
            *first = if next == node as u32 { NONE } else { next };
        }
    }

    fn join(&mut self, previous: usize, next: usize) {
        self.nodes[previous].next = next as u32;
        self.nodes[next].previous = previous as u32;
    }
}

/// The active nodes, in a first-in, first-out queue for each label.
struct Buckets {
    /// Each queue's first and last node.
    ends: Vec<(u32, u32)>,
    next: Vec<u32>,
    /// The queues above this label are empty.
    highest: usize,
}

impl Buckets {
    fn new(nodes: usize) -> Buckets {
        Buckets { ends: vec![(NONE, NONE); nodes], next: vec![0; nodes], highest: 0 }
    }

    fn clear(&mut self) {
        self.ends[..=self.highest].fill((NONE, NONE));
        self.highest = 0;
    }

    fn push(&mut self, node: usize, label: u32) {
        let (first, last) = &mut self.ends[label as usize];
        let link = if *first == NONE { first } else { &mut self.next[*last as usize] };
        *link = node as u32;
        *last = node as u32;
        self.next[node] = NONE;
        self.highest = self.highest.max(label as usize);
    }

    /// Never the target, which alone has the label 0.
    fn pop_highest(&mut self) -> Option<usize> {
        while self.highest > 0 {
            let first = &mut self.ends[self.highest].0;
            if *first != NONE {
                return Some(std::mem::replace(first, self.next[*first as usize]) as usize);
            }
            self.highest -= 1;
        }
        None
    }
}
