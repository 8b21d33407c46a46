//! The dearest walk through a tangled loop, by branch and bound over flows.

use super::{
    Worth,
    circuit::{Circuit, Stakes, Tour},
    flow::{self, Effort, OutOfEffort, Terms},
    passes::Ceiling,
};

struct Candidate {
    worth: Worth,
    tour: Tour,
    terms: Terms,
}

/// The dearest walk from `entry`. If the effort runs out, a flow that no walk is dearer than.
pub(super) fn dearest(
    circuit: &Circuit,
    stakes: &Stakes,
    entry: usize,
    effort: &mut Effort,
) -> Option<(Worth, Tour)> {
    let solve = |terms: Terms, effort: &mut Effort| -> Result<Option<Candidate>, OutOfEffort> {
        let tour = flow::dearest(circuit, stakes, entry, &terms, effort)?;
        Ok(tour.map(|tour| Candidate { worth: worth(circuit, stakes, entry, &tour), tour, terms }))
    };
    // Every walk meets the terms of some candidate, so the dearest candidate is always a bound.
    let mut candidates = vec![solve(Terms::default(), effort).ok()??];
    // A first flow tightens a bound far more than narrowing does, so most effort is kept for those.
    let reserve = effort.0 - effort.0 / 4;
    loop {
        let dearest = (0..candidates.len()).max_by_key(|&index| candidates[index].worth)?;
        let Candidate { worth, tour, terms } = candidates.swap_remove(dearest);
        let Some(island) = island(circuit, entry, &tour) else { return Some((worth, tour)) };
        for narrower in split(circuit, &terms, &island) {
            let Some(Ok(candidate)) = (effort.0 > reserve).then(|| solve(narrower, effort)) else {
                return Some((Worth { exact: false, ..worth }, tour));
            };
            candidates.extend(candidate);
        }
    }
}

/// The ceiling's own tour, if that is a walk which reaches it. In plainly nested loops it is.
pub(super) fn at_the_ceiling(
    circuit: &Circuit,
    stakes: &Stakes,
    entry: usize,
    ceiling: &Ceiling,
    effort: &mut Effort,
) -> Option<(Worth, Tour)> {
    effort.spend(circuit.links.len()).ok()?;
    let tour = ceiling.tour(entry);
    let worth = worth(circuit, stakes, entry, &tour);
    let is_the_dearest = worth.amount == ceiling.worth(entry).amount
        && circuit.allows(entry, &tour)
        && island(circuit, entry, &tour).is_none();
    is_the_dearest.then_some((worth, tour))
}

fn worth(circuit: &Circuit, stakes: &Stakes, entry: usize, tour: &Tour) -> Worth {
    let visits = circuit.visits(entry, &tour.takes);
    let amounts = visits.iter().zip(stakes.visit).map(|(&times, each)| each.saturating_mul(times));
    amounts.fold(stakes.after(tour.last), Worth::plus)
}

/// Marks the nodes of some cycles that a flow has, but never gets to from the entry.
fn island(circuit: &Circuit, entry: usize, tour: &Tour) -> Option<Vec<bool>> {
    let reached_from = |start: usize| {
        let mut is_reached = vec![false; circuit.nodes.len()];
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                let taken = circuit.links_from(node).filter(|&link| tour.takes[link] > 0);
                pending.extend(taken.map(|link| circuit.links[link].to));
            }
        }
        is_reached
    };
    let mainland = reached_from(entry);
    let mut links = circuit.links.iter().zip(&tour.takes);
    let (stranded, _) = links.find(|&(link, &times)| times > 0 && !mainland[link.from])?;
    Some(reached_from(stranded.from))
}

/// A walk either stays off an island or takes one of the links that lead onto it.
fn split(circuit: &Circuit, terms: &Terms, island: &[bool]) -> impl Iterator<Item = Terms> {
    let mut avoiding = terms.clone();
    avoiding.avoided_nodes.extend((0..island.len()).filter(|&node| island[node]));
    let links = circuit.links.iter().enumerate();
    let bridges = links.filter(|(_, link)| !island[link.from] && island[link.to]);
    let crossing = bridges.map(|(bridge, _)| {
        let mut crossing = terms.clone();
        crossing.required_links.push(bridge);
        crossing
    });
    crossing.chain([avoiding])
}
