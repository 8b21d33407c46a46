//! Which way a scripted run goes.

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::{Cast, agents::fixed_reply};
use crate::{
    analysis::{Graph, Loops, Reach},
    compile::{Action, Checked, Route, Router},
    model::{Name, NodeCue},
    rehearse::{Books, Dice, ModelReply},
};

/// What a script needs to know about each route, by its index in the workflow.
pub(in crate::rehearse) struct Map {
    /// The routes after which the run can come to the same router again.
    looping: HashSet<usize>,
    steps_to_end: HashMap<usize, usize>,
    pub has_rules: bool,
    /// For each variable, the fields that forks take items from, each with the lowest limit on them.
    pub lists: HashMap<String, HashMap<String, u64>>,
}

impl Map {
    pub fn new(checked: &Checked) -> Self {
        let graph = Graph::new(checked.workflow());
        let reach = Reach::new(&graph);
        let loops = Loops::new(&graph, &reach, |_| true);
        let steps = graph.links().filter_map(|it| Some((it.edge, reach.steps_to_end(it.to)?)));
        let mut lists = HashMap::<String, HashMap<String, u64>>::default();
        for fork in checked.steps().values().map(|step| &step.node) {
            let Some(path) = &fork.for_each else { continue };
            let (variable, field) = path.split_once('.').unwrap_or((path, ""));
            let limit = lists.entry(variable.into()).or_default().entry(field.into());
            let limit = limit.or_insert(u64::MAX);
            *limit = fork.max_items.count().min(*limit);
        }
        Self {
            lists,
            looping: graph.links().filter(|&link| loops.holds(link)).map(|it| it.edge).collect(),
            steps_to_end: steps.collect(),
            has_rules: checked.steps().values().any(|step| step.node.follows_rules()),
        }
    }

    /// A route that loops, and a capped one if there is any.
    pub fn way_back<'a>(&self, router: &'a Router) -> Option<&'a Route> {
        let looping = router.routes.iter().filter(|route| self.looping.contains(&route.index));
        looping.min_by_key(|route| route.edge.max_times.is_none())
    }

    /// Round a loop once, and then out. Otherwise, the first route.
    fn plausible<'a>(&self, router: &'a Router, books: &Books) -> Option<&'a Route> {
        let open = router.routes.iter().filter(|route| books.is_open(route));
        let is_first_visit = router.routes.iter().all(|route| books.takes_of(route.index) == 0);
        let detour = |route: &&Route| {
            let steps = self.steps_to_end.get(&route.index).copied().unwrap_or(usize::MAX);
            self.looping.contains(&route.index).then_some(steps)
        };
        self.way_back(router).filter(|_| is_first_visit).or_else(|| open.min_by_key(detour))
    }
}

impl<'a> Cast<'a> {
    /// The route that a router means to take next. It may be closed.
    pub(super) fn wanted(&self, id: &Name, router: &'a Router, books: &Books) -> &'a Route {
        let (routes, map) = (&router.routes, &self.stage.map);
        let cued = match self.node_cue(id, books) {
            NodeCue::Route(name) => routes.iter().find(|route| route.name == *name),
            NodeCue::GoesBack => map.way_back(router),
            _ => None,
        };
        let dearest = || {
            let edge = self.dearest_edge(id, books)?;
            routes.iter().find(|route| route.index == edge)
        };
        let random = || {
            // Its own dice, so that asking twice gives one answer.
            let seed = Dice(self.scenario.seed?.0 as u64).roll(u64::MAX);
            let turn: u64 = routes.iter().map(|route| books.takes_of(route.index)).sum();
            let mut dice = Dice(seed ^ ((routes[0].index as u64) << 32) ^ turn);
            let open: Vec<_> = routes.iter().filter(|route| books.is_open(route)).collect();
            open.get(dice.index(open.len())).copied()
        };
        let chosen = cued.or_else(dearest).or_else(random).or_else(|| map.plausible(router, books));
        chosen.unwrap_or(&routes[0])
    }

    /// The edge by which the run means to leave a node next.
    pub(super) fn way_on(&self, id: &Name, books: &Books) -> Option<usize> {
        let step = &self.stage.checked.steps()[id];
        match &step.action {
            Action::Router(router) => Some(self.wanted(id, router, books).index),
            _ => self.dearest_edge(id, books).or(step.next_edge),
        }
    }

    /// Whether the dearest walk needs this node to fail now.
    pub(super) fn has_to_fail(&self, id: &Name, books: &Books) -> bool {
        let edge = self.dearest_edge(id, books);
        edge.is_some() && edge == self.stage.checked.steps()[id].failure_edge
    }

    fn dearest_edge(&self, id: &str, books: &Books) -> Option<usize> {
        self.scenario.worst_case.then(|| self.stage.dearest().next_edge(id, books))?
    }

    /// A model router's reply.
    pub(super) fn route(
        &self,
        id: &Name,
        router: &'a Router,
        cue: &NodeCue,
        books: &Books,
    ) -> ModelReply {
        let name = match cue {
            NodeCue::InventsRoute => "a route that does not exist",
            _ => &self.wanted(id, router, books).name,
        };
        let choice = || json!({"route": name, "reason": "Sample reason"}).to_string();
        fixed_reply(cue).unwrap_or_else(|| ModelReply::text(choice()))
    }
}
