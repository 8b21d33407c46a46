//! `graph.py`: the nodes, then the `StateGraph` that joins them.

use super::{
    names::Names,
    nodes::Writer,
    python::{Group, import},
    wiring::{self, Member},
};
use crate::{
    compile::{Action, Branch, Checked},
    order::Order,
};

const HEADING: &str = "\"\"\"The workflow's nodes and edges.\"\"\"\n\n\
    from langgraph.graph import END, START, StateGraph\n";
const ON_THE_BACKSTOP: &str = "\n# The limits above end every run first. This one is a backstop.\n";

pub(super) fn module(checked: &Checked, names: &Names) -> String {
    let mut defined: Vec<Member> = checked.steps().iter().collect();
    let mut flow = defined.clone();
    flow.retain(|(_, step)| !matches!(step.action, Action::Worker(_)));
    flow.order_by_key(|(_, step)| step.branch);
    let members = |branch: Option<usize>| {
        let rest = &flow[flow.partition_point(|(_, step)| step.branch < branch)..];
        &rest[..rest.partition_point(|(_, step)| step.branch == branch)]
    };
    // Agents are given their workers, and forks their branches with all that those hold.
    defined.order_by_key(|(_, step)| match &step.action {
        Action::Worker(_) => 0,
        Action::Fork(fork) => usize::MAX - fork.depth,
        _ => 1,
    });

    let most_steps = most_steps(checked);
    let mut writer = Writer { names, most_steps, classes: vec!["Finish", "Result"] };
    let mut source = String::new();
    for (id, step) in defined {
        if let Action::Fork(fork) = &step.action {
            for &Branch { edge, .. } in &fork.branches {
                wiring::branch(&mut source, names, edge, members(Some(edge)), &fork.join);
                source.push('\n');
            }
        }
        writer.node(id, step).write(&mut source, 0, &[&names.of(id).variable, " = "].concat());
        source.push('\n');
    }
    wiring::whole(&mut source, names, checked.entry(), members(None));
    source += ON_THE_BACKSTOP;
    Group::call("builder.compile().with_config").count("recursion_limit", Some(most_steps)).write(
        &mut source,
        0,
        "graph = ",
    );
    source.insert_str(0, &[HEADING, &imports(writer.classes, names), ""].join("\n"));
    source
}

fn imports(mut runtime: Vec<&str>, names: &Names) -> String {
    runtime.order();
    runtime.insert(0, "STOP");
    runtime.extend(runtime.contains(&"Fork").then_some("arrive"));
    runtime.push("way_out");
    let answers = names.nodes.iter().filter_map(|node| node.answer.as_deref());
    let mut types: Vec<_> =
        answers.chain(["Run", "Start"]).map(|it| (natural_order(it), it)).collect();
    types.order_by(|a, b| a.0.cmp(&b.0));
    let types: Vec<&str> = types.iter().map(|&(_, name)| name).collect();
    import(".runtime", &runtime) + &import(".settings", &["WORKFLOW"]) + &import(".state", &types)
}

/// Import sorters ignore case, and put `Step2` before `Step10`.
fn natural_order(name: &str) -> String {
    const DIGITS: usize = 40;
    let mut key = String::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if matches!(run[0], b'1'..=b'9') {
            key.push('1');
            key += &"0".repeat(DIGITS.saturating_sub(run.len()));
        }
        key.extend(run.iter().map(|byte| char::from(byte.to_ascii_lowercase())));
    }
    key
}

/// Between two capped routes, only a node with `max_visits` can be entered twice.
fn most_steps(checked: &Checked) -> u64 {
    let steps = checked.steps();
    let caps = checked.workflow().edges.iter().filter_map(|edge| edge.max_times);
    let stretches = caps.map(|cap| cap.count()).fold(1, u64::saturating_add);
    let visits = steps.values().filter_map(|step| step.max_visits).fold(2, u64::saturating_add);
    stretches.saturating_mul(steps.len() as u64).saturating_add(visits).min(i32::MAX as u64)
}
