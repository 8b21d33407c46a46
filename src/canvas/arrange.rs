//! Automatic layout: columns in running order, with each agent's workers hanging below it.

use kurbo::{Point, Size};

use super::{Port, Scene, Wire, card::GAP};
use crate::{
    model::{Kind, Name, Position, Role, Workflow},
    order::Order,
};

const ROW_GAP: f64 = 48.0;
const WORKER_GAP: Size = Size::new(24.0, 56.0);
/// Longer workflows wrap like lines of text, so that they still have a shape when seen whole.
const COLUMNS_PER_BAND: usize = 200;
/// The weight of a card that should make way for the main line.
const ASIDE: f64 = 1e-4;

/// A position for every node. It takes time linear in the workflow, bar sorting.
pub fn arrange(workflow: &Workflow) -> Vec<(Name, Position)> {
    let scene = Scene::new(workflow);
    let flow = Flow::of(&scene);
    let mut corners = vec![Point::ZERO; scene.cards.len()];
    let mut band_top = 0.0;
    for band in flow.columns().chunks(COLUMNS_PER_BAND) {
        let mut left = 0.0;
        let (mut highest, mut lowest) = (0.0_f64, 0.0_f64);
        for (position, column) in band.iter().enumerate() {
            let width = column.iter().map(|&card| flow.block(card).width).fold(0.0, f64::max);
            for (card, top) in flow.stack(column, &corners, position == 0) {
                corners[card] = Point::new(left + flow.indent(card), top);
                highest = highest.min(top);
                lowest = lowest.max(top + flow.block(card).height);
            }
            left += width + flow.gap_after(column);
        }
        for &card in band.iter().flatten() {
            corners[card].y += band_top - highest;
            flow.hang_workers(card, &mut corners);
        }
        band_top += lowest - highest + 4.0 * ROW_GAP;
    }
    scene.cards.iter().zip(corners).map(|(card, at)| (card.id.clone(), at.into())).collect()
}

/// The workflow without its ways back.
struct Flow<'a> {
    scene: &'a Scene,
    /// Sources before their targets. Workers that hang below an agent are left out.
    order: Vec<usize>,
    /// Each card's incoming wires, with the cards they come from.
    parents: Vec<Vec<(usize, &'a Wire)>>,
    workers: Vec<Vec<usize>>,
}

impl<'a> Flow<'a> {
    fn of(scene: &'a Scene) -> Self {
        let count = scene.cards.len();
        let mut flow = Self {
            scene,
            order: vec![],
            parents: vec![vec![]; count],
            workers: vec![vec![]; count],
        };
        let mut outgoing = vec![vec![]; count];
        let mut is_entered = vec![false; count];
        let mut is_seen = vec![false; count];
        for wire in scene.wires.iter() {
            let (Some(from), Some(to), Some(role)) = (wire.from, wire.to, wire.role) else {
                continue;
            };
            if role != Role::Binding {
                outgoing[from].push((to, wire));
                is_entered[to] = true;
            } else if !std::mem::replace(&mut is_seen[to], true) {
                flow.workers[from].push(to);
            }
        }

        // A wire to a card whose visit is still open is a way back.
        let mut roots: Vec<usize> = (0..count).collect();
        roots.order_by_key(|&card| (scene.cards[card].node.kind != Kind::Entry, is_entered[card]));
        let mut is_open = vec![false; count];
        for root in roots {
            if std::mem::replace(&mut is_seen[root], true) {
                continue;
            }
            let mut visits = vec![(root, outgoing[root].iter())];
            while let Some((card, wires)) = visits.last_mut() {
                is_open[*card] = true;
                let Some(&(to, wire)) = wires.next() else {
                    is_open[*card] = false;
                    flow.order.push(*card);
                    visits.pop();
                    continue;
                };
                if !is_open[to] {
                    flow.parents[to].push((*card, wire));
                }
                if !std::mem::replace(&mut is_seen[to], true) {
                    visits.push((to, outgoing[to].iter()));
                }
            }
        }
        flow.order.reverse();
        flow
    }

    fn columns(&self) -> Vec<Vec<usize>> {
        let mut ranks = vec![0; self.scene.cards.len()];
        let mut columns: Vec<Vec<usize>> = Vec::new();
        for &card in &self.order {
            let rank =
                self.parents[card].iter().map(|&(from, _)| ranks[from] + 1).max().unwrap_or(0);
            ranks[card] = rank;
            columns.resize_with(columns.len().max(rank + 1), Vec::new);
            columns[rank].push(card);
        }
        columns
    }

    fn size(&self, card: usize) -> Size {
        self.scene.cards[card].rect.size()
    }

    /// The room that a card and its workers take.
    fn block(&self, card: usize) -> Size {
        let row =
            self.workers[card].iter().fold(Size::new(-WORKER_GAP.width, 0.0), |row, &worker| {
                let size = self.size(worker) + WORKER_GAP;
                Size::new(row.width + size.width, row.height.max(size.height))
            });
        Size::new(row.width.max(self.size(card).width), self.size(card).height + row.height)
    }

    fn indent(&self, card: usize) -> f64 {
        (self.block(card).width - self.size(card).width) / 2.0
    }

    /// Wires that fan out or carry a label need more room than a plain next step.
    fn gap_after(&self, column: &[usize]) -> f64 {
        let fans_out = |&card: &usize| {
            let card = &self.scene.cards[card];
            card.routes.len() > 1 || card.has_failure_edge
        };
        if column.iter().any(fans_out) { GAP * 1.25 } else { GAP * 0.75 }
    }

    fn hang_workers(&self, agent: usize, corners: &mut [Point]) {
        let below = self.size(agent).height + WORKER_GAP.height;
        let mut next = corners[agent] + (-self.indent(agent), below);
        for &worker in &self.workers[agent] {
            corners[worker] = next;
            next.x += self.size(worker).width + WORKER_GAP.width;
        }
    }

    /// The top of each card in a column, as near to level with its sources as the others allow.
    fn stack(&self, column: &[usize], corners: &[Point], is_first: bool) -> Vec<(usize, f64)> {
        let mut wishes: Vec<Wish> =
            column.iter().map(|&card| self.wish(card, corners, is_first)).collect();
        wishes.order_by(|a, b| a.order.total_cmp(&b.order).then(a.card.cmp(&b.card)));

        // Cards that would overlap pool into a run, which sits at their weighted mean.
        let mut runs: Vec<Run> = Vec::new();
        for wish in &wishes {
            let height = self.block(wish.card).height + ROW_GAP;
            let mut run = Run { cards: 1, top: wish.top, height, weight: wish.weight };
            while let Some(above) = runs.pop_if(|above| above.top + above.height > run.top) {
                run = above.followed_by(&run);
            }
            runs.push(run);
        }
        let mut cards = wishes.iter().map(|wish| wish.card);
        let mut tops = Vec::with_capacity(column.len());
        for run in runs {
            let mut top = run.top.round();
            for card in cards.by_ref().take(run.cards) {
                tops.push((card, top));
                top += self.block(card).height + ROW_GAP;
            }
        }
        tops
    }

    fn wish(&self, card: usize, corners: &[Point], is_first: bool) -> Wish {
        let parents = if is_first { &[][..] } else { &self.parents[card] };
        if parents.is_empty() {
            let is_entry = self.scene.cards[card].node.kind == Kind::Entry;
            let (order, weight) = if is_entry { (0.0, 1.0) } else { (1.0, ASIDE) };
            return Wish { card, top: 0.0, order, weight };
        }
        let mut sum = Wish { card, top: 0.0, order: 0.0, weight: 0.0 };
        for &(from, wire) in parents {
            let source = &self.scene.cards[from];
            let drop = source.outlet(wire.port).y - source.inlet().y;
            let (top, weight) = match wire.port {
                Port::Failure => (corners[from].y + source.rect.height() + ROW_GAP, ASIDE),
                _ => (corners[from].y + drop, 1.0),
            };
            sum.top += top * weight;
            sum.order += (corners[from].y + drop) * weight;
            sum.weight += weight;
        }
        let Wish { top, order, weight, .. } = sum;
        Wish { card, top: top / weight, order: order / weight, weight: weight.min(1.0) }
    }
}

/// Where a card would like to be.
struct Wish {
    card: usize,
    top: f64,
    /// The height of the ports that feed it, which orders a column with few crossings.
    order: f64,
    weight: f64,
}

/// Cards that touch, one above the other.
struct Run {
    cards: usize,
    top: f64,
    height: f64,
    weight: f64,
}

impl Run {
    fn followed_by(&self, below: &Self) -> Self {
        let weight = self.weight + below.weight;
        Self {
            cards: self.cards + below.cards,
            top: (self.top * self.weight + (below.top - self.height) * below.weight) / weight,
            height: self.height + below.height,
            weight,
        }
    }
}
