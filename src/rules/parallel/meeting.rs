//! Finding where branches should meet, for the fixes that give them a join.

use std::{cmp::Reverse, collections::BinaryHeap};

use foldhash::HashMap;

use crate::{
    analysis::{Facts, Link, NodeIndex},
    edit::Edit,
    model::{Edge, Kind, Name, Node, fresh_name},
    rules::repair,
};

/// Branches with more nodes get no fix, so that thousands of findings stay quick.
const MOST_NODES: usize = 200;

/// Where some branches stop being separate.
pub struct Meeting {
    /// The links that lead out of them.
    exits: Vec<Link>,
    /// Their steps that have no next step.
    loose_ends: Vec<NodeIndex>,
    /// The join that is theirs already.
    join: Option<NodeIndex>,
    /// What comes after them.
    after: Option<NodeIndex>,
}

impl Meeting {
    /// `starts` leave one node. `None` unless there is one plain place for the branches to meet.
    pub fn of(facts: &Facts, starts: &[Link], join: Option<NodeIndex>) -> Option<Self> {
        let Facts { graph, reach, forks, .. } = facts;
        let source = Some(starts.first()?.from).filter(|&source| reach.is_reached(source))?;
        let is_forward = |link: &Link| reach.is_reached(link.from) && !reach.is_way_back(*link);
        // Each link that a branch follows, with the edge that started the branch.
        let mut owners: HashMap<usize, usize> =
            starts.iter().map(|it| (it.edge, it.edge)).collect();
        let mut members = HashMap::<NodeIndex, usize>::default();
        let (mut links, mut loose_ends) = (starts.to_vec(), Vec::new());
        let turn = |link: &Link| Reverse((reach.rank(link.to), link.to));
        let mut pending: BinaryHeap<_> = starts.iter().map(turn).collect();
        let mut last = None;
        while let Some(Reverse((rank, node))) = pending.pop() {
            let is_join_of_others = graph.kind(node) == Kind::Join
                && forks.at(node).is_none_or(|fork| !members.contains_key(&fork.node));
            let is_beyond = rank <= reach.rank(source) || graph.kind(node) == Kind::End;
            if last.replace(node) == Some(node) || is_beyond || is_join_of_others {
                continue;
            }
            let mut ways_in =
                graph.incoming(node).filter(is_forward).map(|it| owners.get(&it.edge));
            let Some(&owner) = ways_in.next().flatten() else { continue };
            if ways_in.any(|other| other != Some(&owner)) {
                continue;
            }
            members.insert(node, owner);
            if members.len() > MOST_NODES {
                return None;
            }
            loose_ends.extend(graph.ends_the_run(node).then_some(node));
            for link in graph.outgoing(node) {
                owners.insert(link.edge, owner);
                pending.extend(is_forward(&link).then(|| turn(&link)));
                links.push(link);
            }
        }
        links.retain(|link| members.get(&link.to) != owners.get(&link.edge));
        Self::at_exits(facts, links, loose_ends, join)
    }

    fn at_exits(
        Facts { graph, forks, .. }: &Facts,
        exits: Vec<Link>,
        loose_ends: Vec<NodeIndex>,
        join: Option<NodeIndex>,
    ) -> Option<Self> {
        let targets = || exits.iter().map(|link| link.to);
        let is_end = |&node: &NodeIndex| graph.kind(node) == Kind::End;
        let onward = targets().find(|node| !is_end(node));
        let is_spare =
            |&node: &NodeIndex| graph.kind(node) == Kind::Join && forks.at(node).is_none();
        let join = join.or(onward.filter(is_spare));
        let is_plain = join.is_some() || targets().all(|it| is_end(&it) || Some(it) == onward);
        let after = onward.or(targets().min());
        let has_way_out = !exits.is_empty() || !loose_ends.is_empty();
        (is_plain && has_way_out).then_some(Self { exits, loose_ends, join, after })
    }

    pub fn has_join(&self) -> bool {
        self.join.is_some()
    }

    /// Whether its edits keep a branch from ending the run at this node.
    pub fn closes(&self, node: NodeIndex) -> bool {
        self.loose_ends.contains(&node) || self.exits.iter().any(|link| link.to == node)
    }

    pub fn redirects(&self, link: Link) -> bool {
        Some(link.to) != self.join && self.exits.contains(&link)
    }

    /// Where a link leads after its edits.
    pub fn target_of(&self, facts: &Facts, link: Link, source: &str) -> Name {
        if self.redirects(link) {
            self.join_id(facts, source)
        } else {
            facts.graph.id(link.to).clone()
        }
    }

    fn join_id(&self, facts: &Facts, source: &str) -> Name {
        let fresh = || fresh_name(&format!("join {source}"), "join", |id| facts.is_id_taken(id));
        self.join.map_or_else(fresh, |join| facts.graph.id(join).clone())
    }

    /// Leads every branch to the join, which is added if there is none. No edge changes its index.
    pub fn edits(&self, facts: &Facts, source: &str) -> Vec<Edit> {
        let graph = &facts.graph;
        let join = self.join_id(facts, source);
        let mut edits = Vec::new();
        if self.join.is_none() {
            edits.push(Edit::put_node(join.clone(), Node::new(Kind::Join, "Join")));
            let onward = |after| Edit::AddEdge(Edge::new(join.clone(), graph.id(after).clone()));
            edits.extend(self.after.map(onward));
        }
        let astray = self.exits.iter().filter(|link| Some(link.to) != self.join);
        edits.extend(
            astray.map(|it| repair::change_edge(graph, it.edge, |it| it.to = join.clone())),
        );
        let close = |&node| Edit::AddEdge(Edge::new(graph.id(node).clone(), join.clone()));
        edits.extend(self.loose_ends.iter().map(close));
        edits
    }
}
