//! Which way a scripted run goes.

use super::{Cast, agents::fixed_reply};
use crate::{
    compile::{Action, Checked, Route, Router, write_quoted},
    model::{Name, NodeCue},
    rehearse::{Books, Dice, ModelReply},
};

/// A route that loops, and a capped one if there is any.
pub(in crate::rehearse) fn way_back<'a>(
    checked: &Checked,
    router: &'a Router,
) -> Option<&'a Route> {
    let looping = router.routes.iter().filter(|route| checked.heading(route.index).loops);
    looping.min_by_key(|route| route.edge.max_times.is_none())
}

/// Round a loop once, and then out. Otherwise, the first route.
fn plausible<'a>(checked: &Checked, router: &'a Router, books: &Books) -> Option<&'a Route> {
    let open = router.routes.iter().filter(|route| books.is_open(route));
    let is_first_visit = router.routes.iter().all(|route| books.takes_of(route.index) == 0);
    let detour = |route: &&Route| {
        let heading = checked.heading(route.index);
        heading.loops.then(|| heading.steps_to_end.unwrap_or(usize::MAX))
    };
    way_back(checked, router).filter(|_| is_first_visit).or_else(|| open.min_by_key(detour))
}

impl<'a> Cast<'a> {
    /// The route that a router means to take next. It may be closed.
    pub(super) fn wanted(&self, id: &Name, router: &'a Router, books: &Books) -> &'a Route {
        let (routes, checked) = (&router.routes, &self.stage.checked);
        let cued = match self.node_cue(id, books) {
            NodeCue::Route(name) => routes.iter().find(|route| route.name == *name),
            NodeCue::GoesBack => way_back(checked, router),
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
        let chosen =
            cued.or_else(dearest).or_else(random).or_else(|| plausible(checked, router, books));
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
        fixed_reply(cue).unwrap_or_else(|| {
            let mut json = String::from(r#"{"route":"#);
            write_quoted(name, &mut json);
            ModelReply::text(json + r#","reason":"Sample reason"}"#)
        })
    }
}
