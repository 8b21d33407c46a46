//! Keeping each comment with what it is about, when an edit renames, moves or removes that.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use crate::model::{Comments, ItemLabels, Table, Workflow};

/// Does nothing if `after` has brought comments of its own, as a restored version does.
pub(crate) fn follow_comments(before: &Workflow, after: &mut Workflow) {
    if before.comments.within.is_empty() || !Arc::ptr_eq(&before.comments, &after.comments) {
        return;
    }
    let (old, new) = (differences(before, after), differences(after, before));
    for (section, comments) in before.comments.within.iter() {
        if let Some(followed) = followed(comments, &old[&**section], &new[&**section]) {
            Arc::make_mut(&mut after.comments).within.rows_mut().insert(section.clone(), followed);
        }
    }
}

/// As the file has them, the rows that `other` does not share and all edges from where one differs.
fn differences(this: &Workflow, other: &Workflow) -> Value {
    let mut sources = HashSet::<&str>::default();
    if !Arc::ptr_eq(&this.edges, &other.edges) {
        for index in 0..this.edges.len().max(other.edges.len()) {
            let pair = [this, other].map(|it| it.edges.get(index));
            sources
                .extend(pair.iter().flatten().filter(|_| pair[0] != pair[1]).map(|it| &*it.from));
        }
    }
    let edges = this.edges.iter().filter(|edge| sources.contains(&*edge.from));
    json!(Workflow {
        models: unshared(&this.models, &other.models),
        state: unshared(&this.state, &other.state),
        tools: unshared(&this.tools, &other.tools),
        nodes: unshared(&this.nodes, &other.nodes),
        scenarios: unshared(&this.scenarios, &other.scenarios),
        edges: Arc::new(edges.cloned().collect()),
        ..Workflow::default()
    })
}

fn unshared<T>(these: &Table<Arc<T>>, others: &Table<Arc<T>>) -> Table<Arc<T>> {
    let rows = these.iter().take(if these.is_shared_with(others) { 0 } else { these.len() });
    let own = rows.filter(|(name, row)| others.get(*name).is_none_or(|it| !Arc::ptr_eq(it, row)));
    own.map(|(name, row)| (name.clone(), row.clone())).collect()
}

/// `None` if they can stay as they are, and so stay shared with the undo history.
fn followed(comments: &Comments, old: &Value, new: &Value) -> Option<Comments> {
    if comments.within.is_empty() || old == new {
        return None;
    }
    let (earlier, later) = (members(old), members(new));
    let is_list = old.is_array() || new.is_array();
    let partners = partners(&earlier, &later, is_list);
    // By their present label: the label that comments get, and what they become within.
    let mut changes: HashMap<&str, (String, Option<Comments>)> = HashMap::default();
    let mut carry = |from: &str, to: String, old: &Value, new: &Value| {
        if let Some((from, own)) = comments.within.get_key_value(from) {
            changes.insert(from, (to, followed(own, old, new)));
        }
    };
    let list_or_nothing = |value| if Value::is_array(value) { value } else { &Value::Null };
    for ((label, value), partner) in earlier.iter().zip(&partners) {
        match partner.map(|index| &later[index]) {
            Some((to, now)) => carry(label, to.clone(), value, now),
            // Another item may come to have its label.
            None if is_list => carry(label, format!("{label} gone"), value, value),
            None => carry(label, label.clone(), list_or_nothing(value), &Value::Null),
        }
    }
    // What has a name gets its comments back if it returns, as after a cut and a paste.
    let kept: HashSet<usize> = partners.iter().flatten().copied().collect();
    for (_, (label, now)) in later.iter().enumerate().filter(|(index, _)| !kept.contains(index)) {
        if !is_list && now.is_array() {
            carry(label, label.clone(), &Value::Null, now);
        } else if is_list && !label.starts_with(" #") {
            carry(&format!("{label} gone"), label.clone(), now, now);
        }
    }
    let is_changed = changes.iter().any(|(from, (to, inner))| from != to || inner.is_some());
    is_changed.then(|| {
        let mut taken: HashSet<String> = changes.values().map(|(to, _)| to.clone()).collect();
        let mut within = Table::<Comments>::default();
        for (label, own) in comments.within.iter() {
            let (to, inner) = changes.remove(&**label).unwrap_or_else(|| {
                let mut spare = label.to_string();
                while !taken.insert(spare.clone()) {
                    spare += " gone";
                }
                (spare, None)
            });
            within.rows_mut().insert(to.into(), inner.unwrap_or_else(|| own.clone()));
        }
        Comments { within, ..comments.clone() }
    })
}

/// Its label, and its value.
type Member<'a> = (String, &'a Value);

fn members(value: &Value) -> Vec<Member<'_>> {
    let mut labels = ItemLabels::default();
    let mut label =
        |it: &Value| labels.next(it["from"].as_str().zip(it["to"].as_str()), it.as_str());
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().map(|item| (label(item), item)).collect(),
        _ => Vec::new(),
    }
}

/// For each earlier member, the later one that it has become. Each likeness pairs what the ones
/// before it have left, in order.
fn partners(earlier: &[Member], later: &[Member], is_list: bool) -> Vec<Option<usize>> {
    type Likeness = fn(&Member) -> Option<String>;
    let whole: Likeness = |(_, value)| Some(value.to_string());
    let likenesses: [Likeness; 3] = if is_list {
        let ends: Likeness = |(_, it)| Some(format!("{}{}", it.get("from")?, it["to"]));
        [whole, ends, |(_, value)| Some(value["from"].to_string())]
    } else {
        [|(key, _)| Some(key.clone()), whole, |(_, value)| value.is_object().then(String::new)]
    };
    let (mut partners, mut is_taken) = (vec![None; earlier.len()], vec![false; later.len()]);
    for likeness in likenesses {
        let mut waiting: HashMap<String, Vec<usize>> = HashMap::default();
        for index in (0..later.len()).rev().filter(|&index| !is_taken[index]) {
            likeness(&later[index])
                .inspect(|it| waiting.entry(it.clone()).or_default().push(index));
        }
        for (member, partner) in earlier.iter().zip(&mut partners).filter(|it| it.1.is_none()) {
            *partner = likeness(member).and_then(|it| waiting.get_mut(&it)?.pop());
            partner.inspect(|&index| is_taken[index] = true);
        }
    }
    partners
}
