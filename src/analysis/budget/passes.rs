//! Figures for a loop in linear time, from its dearest passes: stretches that use up no limit.

use super::{
    Worth,
    circuit::{Circuit, Stakes, Tour},
};

/// For each node, the dearest pass that starts there and the link that it takes first.
struct Passes(Vec<(Worth, Option<usize>)>);

impl Passes {
    /// `after` is what stopping at each node is worth, if anything.
    fn new(circuit: &Circuit, visit: &[u64], after: &[Option<Worth>]) -> Self {
        let mut best = vec![(Worth::NOTHING, None); visit.len()];
        for &node in circuit.order.iter().rev() {
            let mut choice: Option<(Worth, Option<usize>)> = None;
            let mut consider = |worth, link| {
                if choice.is_none_or(|(dearest, _)| worth >= dearest) {
                    choice = Some((worth, link));
                }
            };
            for link in circuit.links_from(node) {
                if circuit.is_free(link) {
                    consider(best[circuit.links[link].to].0, Some(link));
                }
            }
            if let Some(&Some(worth)) = after.get(node) {
                consider(worth, None);
            }
            let (worth, link) = choice.unwrap_or((Worth::NOTHING, None));
            best[node] = (worth.plus(visit[node]), link);
        }
        Self(best)
    }

    fn amount(&self, node: usize) -> u64 {
        self.0[node].0.amount
    }

    /// Adds a pass to `takes` so many times, and returns its last node.
    fn follow(&self, circuit: &Circuit, mut node: usize, times: u64, takes: &mut [u64]) -> usize {
        while let Some(link) = self.0[node].1 {
            takes[link] += times;
            node = circuit.links[link].to;
        }
        node
    }
}

/// The exact answer for a loop whose cycles all cross one capped route.
///
/// Every node leads to that route, so the dearest walk takes it as often as it may.
pub(super) struct OneCap<'a> {
    circuit: &'a Circuit,
    route: usize,
    cap: u64,
    to_the_route: Passes,
    to_an_exit: Passes,
}

impl<'a> OneCap<'a> {
    pub fn new(circuit: &'a Circuit, stakes: &Stakes) -> Option<Self> {
        let (route, cap) = circuit.only_cap()?;
        let to_the_route = Passes::new(circuit, stakes.visit, &[]);
        let to_an_exit = Passes::new(circuit, stakes.visit, stakes.exit);
        Some(Self { circuit, route, cap, to_the_route, to_an_exit })
    }

    pub fn worth(&self, entry: usize) -> Worth {
        let head = self.circuit.links[self.route].to;
        let between = self.to_the_route.amount(head).saturating_mul(self.cap - 1);
        self.to_an_exit.0[head].0.plus(between).plus(self.to_the_route.amount(entry))
    }

    pub fn tour(&self, entry: usize) -> Tour {
        let head = self.circuit.links[self.route].to;
        let mut takes = vec![0; self.circuit.links.len()];
        takes[self.route] = self.cap;
        self.to_the_route.follow(self.circuit, entry, 1, &mut takes);
        self.to_the_route.follow(self.circuit, head, self.cap - 1, &mut takes);
        let last = self.to_an_exit.follow(self.circuit, head, 1, &mut takes);
        Tour { takes, last }
    }
}

/// An upper bound for any loop.
///
/// A walk is worth no more than the dearest pass from its entry, plus what each step that uses up a
/// limit gains: the pass that it starts, less the pass that it abandons.
pub(super) struct Ceiling<'a> {
    circuit: &'a Circuit,
    passes: Passes,
    /// How often each link is counted.
    takes: Vec<u64>,
    gains: u64,
    last: usize,
    after: Worth,
}

impl<'a> Ceiling<'a> {
    pub fn new(circuit: &'a Circuit, stakes: &Stakes) -> Self {
        let passes = Passes::new(circuit, stakes.visit, &[]);
        let mut takes = vec![0; circuit.links.len()];
        let mut is_counted = vec![false; circuit.nodes.len()];
        let mut gains = 0_u64;
        for (index, link) in circuit.links.iter().enumerate() {
            let (times, abandoned) = match circuit.visit_limits[link.to] {
                Some(_) if std::mem::replace(&mut is_counted[link.to], true) => (0, 0),
                Some(limit) => (limit, 0),
                None => (link.cap.unwrap_or(0), passes.amount(link.from) - stakes.visit[link.from]),
            };
            let started = passes.amount(link.to);
            let gain =
                if started == u64::MAX { started } else { started.saturating_sub(abandoned) };
            gains = gains.saturating_add(gain.saturating_mul(times));
            // A step that gains nothing may still be the only way round a ring of limited nodes.
            let is_taken = gain > 0 || circuit.visit_limits[link.to].is_some();
            takes[index] = if is_taken { times } else { 0 };
        }
        let last = (0..circuit.nodes.len()).max_by_key(|&node| stakes.exit[node]).unwrap_or(0);
        Self { circuit, passes, takes, gains, last, after: stakes.after(last) }
    }

    pub fn worth(&self, entry: usize) -> Worth {
        // Entering uses up a visit, so the first pass from a limited node is among the gains.
        let first = self.circuit.visit_limits[entry].map_or(self.passes.amount(entry), |_| 0);
        Worth { exact: false, ..self.after.plus(self.gains).plus(first) }
    }

    /// The links that the bound counts, which need not make up a walk.
    pub fn tour(&self, entry: usize) -> Tour {
        let mut takes = self.takes.clone();
        if self.circuit.visit_limits[entry].is_some()
            && let Some(counted) = self.circuit.links.iter().position(|link| link.to == entry)
        {
            takes[counted] -= 1;
        }
        let mut visits = self.circuit.visits(entry, &takes);
        for &node in &self.circuit.order {
            let Some(onward) = self.passes.0[node].1 else { continue };
            let links = self.circuit.links_from(node);
            takes[onward] = links.fold(visits[node], |left, link| left.saturating_sub(takes[link]));
            let to = self.circuit.links[onward].to;
            visits[to] = visits[to].saturating_add(takes[onward]);
        }
        Tour { takes, last: self.last }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{flow::Effort, search},
        *,
    };
    use crate::{analysis::Link, model::Role, rehearse::Dice};

    /// A ring with chords, in which every way back is capped or leads to a node with a visit limit.
    fn tangle(dice: &mut Dice) -> Circuit {
        let size = 2 + dice.index(6);
        let chords: Vec<_> = (0..4).map(|_| (dice.index(size), dice.index(size))).collect();
        let mut ends: Vec<_> = (0..size).map(|node| (node, (node + 1) % size)).collect();
        ends.extend(chords);
        ends.sort_unstable();
        let limits: Vec<_> = (0..size).map(|_| dice.one_in(4).then_some(3)).collect();
        let links = ends.into_iter().map(|(from, to)| {
            let is_capped = (to <= from && limits[to].is_none()) || dice.one_in(5);
            Link { edge: 0, from, to, role: Role::Route, cap: is_capped.then(|| 1 + dice.roll(3)) }
        });
        let mut circuit = Circuit::new((0..size).collect(), links.collect());
        circuit.limit_visits(|node| limits[node]);
        circuit
    }

    #[test]
    fn the_ceiling_and_an_unfinished_search_are_never_below_the_dearest_walk() {
        for seed in 0..2000 {
            let dice = &mut Dice(seed);
            let circuit = tangle(dice);
            let visit: Vec<_> = circuit.nodes.iter().map(|_| dice.roll(30)).collect();
            let exit = |_| dice.one_in(2).then(|| Worth::exactly(dice.roll(90)));
            let exit: Vec<_> = circuit.nodes.iter().map(exit).collect();
            let stakes = Stakes { visit: &visit, exit: &exit };
            let search = |effort| search::dearest(&circuit, &stakes, 0, &mut Effort(effort));
            let (dearest, _) = search(usize::MAX).unwrap();
            assert!(Ceiling::new(&circuit, &stakes).worth(0).amount >= dearest.amount, "{seed}");
            assert!(search(400).is_none_or(|(worth, _)| worth.amount >= dearest.amount), "{seed}");
        }
    }
}
