//! The topology rules by brute force, from their definitions. It shares no code with the checker.

use std::collections::BTreeSet;

use loopwright::model::{DecidedBy, Edge, Kind, LoopMode, Node, Workflow};

/// A rule's id and the ids of the nodes concerned.
pub type Verdict = (&'static str, BTreeSet<String>);
type Ids<'a> = BTreeSet<&'a str>;

pub struct Oracle<'a> {
    workflow: &'a Workflow,
    pub flow: Vec<&'a Edge>,
    pub bindings: Vec<&'a Edge>,
    pub refused: Vec<&'a Edge>,
}

impl<'a> Oracle<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let mut oracle = Self { workflow, flow: vec![], bindings: vec![], refused: vec![] };
        for edge in workflow.edges.iter() {
            let kind = |id| workflow.nodes.get(id).map(|node| node.kind);
            match (kind(&edge.from), kind(&edge.to)) {
                (Some(Kind::Agent), Some(Kind::Worker)) => oracle.bindings.push(edge),
                (None | Some(Kind::Worker | Kind::End), _)
                | (_, None | Some(Kind::Entry | Kind::Worker)) => oracle.refused.push(edge),
                _ => oracle.flow.push(edge),
            }
        }
        oracle
    }

    pub fn node(&self, id: &str) -> &'a Node {
        &self.workflow.nodes[id]
    }

    fn is(&self, id: &str, kind: Kind) -> bool {
        self.node(id).kind == kind
    }

    pub fn ids(&self, keep: impl Fn(&'a str) -> bool) -> Ids<'a> {
        self.workflow.nodes.keys().map(|id| &**id).filter(|id| keep(id)).collect()
    }

    pub fn from(&self, id: &str) -> Vec<&'a Edge> {
        self.flow.iter().copied().filter(|edge| &*edge.from == id).collect()
    }

    pub fn fails(&self, edge: &Edge) -> bool {
        edge.failure && matches!(self.node(&edge.from).kind, Kind::Agent | Kind::Tool | Kind::Fork)
    }

    fn is_capped(&self, edge: &Edge) -> bool {
        edge.max_times.is_some() && self.is(&edge.from, Kind::Router)
    }

    fn is_dependable(&self, edge: &Edge) -> bool {
        !self.is_capped(edge) && !self.fails(edge)
    }

    /// Everything one or more kept edges away.
    pub fn after(&self, id: &str, keep: &dyn Fn(&Edge) -> bool) -> Ids<'a> {
        let mut found = Ids::new();
        for _ in 0..self.workflow.nodes.len() {
            for edge in self.flow.iter().filter(|edge| keep(edge)) {
                if &*edge.from == id || found.contains(&*edge.from) {
                    found.insert(&edge.to);
                }
            }
        }
        found
    }

    pub fn entries(&self) -> Ids<'a> {
        self.ids(|id| self.is(id, Kind::Entry))
    }

    pub fn starts(&self) -> bool {
        self.entries().iter().any(|entry| !self.from(entry).is_empty())
    }

    pub fn live(&self) -> Ids<'a> {
        let reached: Ids = self.entries().iter().flat_map(|it| self.after(it, &|_| true)).collect();
        let is_live = |id| !self.starts() || self.is(id, Kind::Entry) || reached.contains(id);
        self.ids(|id| !self.is(id, Kind::Worker) && is_live(id))
    }

    pub fn is_last(&self, id: &str) -> bool {
        let is_step = matches!(self.node(id).kind, Kind::Agent | Kind::Tool | Kind::Join);
        self.is(id, Kind::End) || (is_step && self.from(id).iter().all(|edge| self.fails(edge)))
    }

    pub fn has_refused_edge(&self, id: &str) -> bool {
        !self.is(id, Kind::Worker) && self.refused.iter().any(|edge| &*edge.from == id)
    }

    pub fn can_end(&self, id: &str) -> bool {
        let onwards = self.after(id, &|edge| self.is_dependable(edge));
        onwards.into_iter().chain([id]).any(|id| self.is_last(id) || self.has_refused_edge(id))
    }

    fn cycles(&self, keep: &dyn Fn(&Edge) -> bool) -> BTreeSet<Ids<'a>> {
        let with = |id: &'a str| {
            self.after(id, keep)
                .into_iter()
                .filter(|it| self.after(it, keep).contains(id))
                .collect()
        };
        self.live().into_iter().map(with).filter(|members: &Ids| !members.is_empty()).collect()
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        let mut say =
            |rule, ids: Ids| verdicts.push((rule, ids.into_iter().map(str::to_owned).collect()));
        self.whole_graph(&mut say);
        self.edges(&mut say);
        self.ids(|_| true).into_iter().for_each(|id| self.one_node(id, &mut say));
        self.loops(&mut say);
        verdicts.sort();
        verdicts
    }

    fn whole_graph(&self, say: &mut impl FnMut(&'static str, Ids<'a>)) {
        let entries = self.entries();
        if entries.len() != 1 {
            say("entry-count", entries);
        } else if !self.starts() && !entries.iter().any(|entry| self.has_refused_edge(entry)) {
            say("entry-not-connected", entries);
        }
        if self.ids(|id| self.is_last(id) || self.has_refused_edge(id)).is_empty() {
            say("no-end", Ids::new());
        }
        let live = self.live();
        let cut_off = self.ids(|id| !live.contains(id) && !self.is(id, Kind::Worker));
        let mut islands: Vec<Ids> = cut_off.iter().map(|&id| [id].into()).collect();
        for edge in &self.flow {
            let ends = [&*edge.from, &*edge.to];
            if ends.iter().all(|end| cut_off.contains(end)) {
                let touched =
                    islands.extract_if(.., |island| ends.iter().any(|it| island.contains(it)));
                let joined = touched.flatten().collect();
                islands.push(joined);
            }
        }
        islands.into_iter().for_each(|island| say("unreachable-node", island));
    }

    fn edges(&self, say: &mut impl FnMut(&'static str, Ids<'a>)) {
        for edge in &self.refused {
            say("invalid-edge", self.ids(|id| id == &*edge.from || id == &*edge.to));
        }
        for edge in self.flow.iter().chain(&self.bindings) {
            let source = self.node(&edge.from);
            let routes_by = |by| source.kind == Kind::Router && source.decided_by == by;
            let has_route_settings = !edge.description.is_empty() || edge.max_times.is_some();
            if (edge.failure && (!self.fails(edge) || self.is(&edge.to, Kind::Worker)))
                || (has_route_settings && source.kind != Kind::Router)
                || (!edge.when.is_empty() && !routes_by(DecidedBy::Rules))
                || (edge.fallback && !routes_by(DecidedBy::Model))
            {
                say("invalid-edge", [&*edge.from].into());
            }
            if self.is_capped(edge) && edge.max_times.is_some_and(|cap| cap.0 < 1) {
                say("invalid-limit", [&*edge.from].into());
            }
        }
    }

    fn one_node(&self, id: &'a str, say: &mut impl FnMut(&'static str, Ids<'a>)) {
        let node = self.node(id);
        let targets: Ids = self.workflow.edges_from(id).map(|(_, edge)| &*edge.to).collect();
        let (failures, next): (Vec<_>, Vec<_>) =
            self.from(id).into_iter().partition(|it| self.fails(it));
        let has_workers = self.bindings.iter().any(|edge| &*edge.from == id);
        let is_bound = self.bindings.iter().any(|edge| &*edge.to == id);
        let is_met = self.flow.iter().filter(|edge| &*edge.to == id).count() > 1;
        let is_looped = || self.live().contains(id) && self.after(id, &|_| true).contains(id);
        let lacks_mode = node.kind == Kind::Agent && node.loop_mode.is_none();
        let continues = node.loop_mode == Some(LoopMode::Continue);
        for (rule, fires) in [
            ("worker-not-attached", node.kind == Kind::Worker && !is_bound),
            ("router-needs-two-routes", node.kind == Kind::Router && targets.len() < 2),
            (
                "several-next-steps",
                !matches!(node.kind, Kind::Router | Kind::Fork) && next.len() > 1,
            ),
            ("several-next-steps", failures.len() > 1),
            ("loop-mode-missing", lacks_mode && is_met && is_looped()),
            ("continue-without-feedback", continues && node.loop_feedback.is_none()),
            ("invalid-limit", node.max_tool_iterations.0 < i64::from(has_workers)),
        ] {
            if fires {
                say(rule, [id].into());
            }
        }
    }

    fn loops(&self, say: &mut impl FnMut(&'static str, Ids<'a>)) {
        let has_router = |members: &Ids| members.iter().any(|id| self.is(id, Kind::Router));
        for members in self.cycles(&|edge| !self.is(&edge.from, Kind::Router)) {
            say("loop-without-router", members);
        }
        for members in self.cycles(&|edge| !self.is_capped(edge)) {
            if has_router(&members) && members.iter().any(|id| self.can_end(id)) {
                say("uncapped-loop", members);
            }
        }
        let onwards =
            |id: &'a str| &self.after(id, &|edge| self.is_dependable(edge)) | &[id].into();
        let is_sink = |id: &&'a str| onwards(id).into_iter().all(|it| onwards(it).contains(id));
        let trapped = self.live().into_iter().filter(|id| !self.can_end(id));
        let traps: BTreeSet<Ids> =
            trapped.filter(is_sink).map(onwards).filter(has_router).collect();
        traps.into_iter().for_each(|members| say("loop-without-exit", members));
    }
}
