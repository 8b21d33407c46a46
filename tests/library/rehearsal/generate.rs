//! Random workflows with no errors, and random scenarios for them.

use loopwright::{
    compile::Checked,
    format,
    model::{Kind, NodeCue, PersonCue, Scenario, ToolCue, Whole, Workflow},
    rehearse::{Actor, Cue, Dice, Stage, Stress},
};
use serde_json::{Value, json};

/// Whether a workflow may have things that can keep a run from reaching the budget.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacles {
    /// Rules, limits on the whole run, bounded totals and errors that are excused.
    Some,
    None,
}

pub fn workflow(seed: u64, obstacles: Obstacles) -> Stage {
    let (has_forks, has_obstacles) = (seed % 3 == 2, obstacles == Obstacles::Some);
    let mut author = Author { dice: Dice(seed), has_forks, has_obstacles };
    loop {
        let mut workflow = format::read(author.workflow().to_string().as_bytes()).unwrap();
        if has_queues(&workflow) {
            workflow.limits.max_seconds = None;
        }
        let is_as_asked = has_forks == workflow.nodes.values().any(|node| node.kind == Kind::Fork);
        if is_as_asked && let Ok(checked) = Checked::new(&workflow) {
            return Stage::new(checked);
        }
    }
}

/// Whether some branch may wait for whichever of several lanes falls free first.
pub fn has_queues(workflow: &Workflow) -> bool {
    workflow.nodes.values().any(|node| node.max_concurrency == Some(Whole(2)))
}

const TOOLS: [&str; 3] = ["first", "second", "third"];
const VARIABLES: [&str; 6] = ["text", "level", "kind", "notes", "total", "record"];
const PROMPTS: [&str; 5] = [
    "Work on {topic}.",
    "{record.name} is at {{level}}, \\{level} {\"json\": {notes}} größe ✓",
    "After {routing_reason} and {last_error}: {record.extra} {total}",
    " ",
    "",
];

struct Draft {
    nodes: Value,
    edges: Vec<Value>,
}

struct Author {
    has_forks: bool,
    dice: Dice,
    has_obstacles: bool,
}

impl Author {
    fn any(&mut self, values: Value) -> Value {
        self.dice.pick(values.as_array().unwrap()).clone()
    }

    fn some<'a>(&mut self, names: &[&'a str], one_in: u64) -> Vec<&'a str> {
        names.iter().copied().filter(|_| self.dice.one_in(one_in)).collect()
    }

    fn obstacle(&mut self, one_in: u64) -> bool {
        self.has_obstacles && self.dice.one_in(one_in)
    }

    fn workflow(&mut self) -> Value {
        let mut draft = Draft { nodes: json!({"start": {"kind": "entry"}}), edges: Vec::new() };
        let count = 1 + self.dice.index(if self.has_forks { 3 } else { 6 });
        let first = self.stretch("n", count, "done", &mut draft);
        let Draft { mut nodes, mut edges } = draft;
        edges.push(json!({"from": "start", "to": first}));
        let status = self.any(json!(["answered", "answered", "answered", "incomplete", "failed"]));
        nodes["done"] = json!({"kind": "end", "status": status});
        json!({
            "loopwright": 1,
            "name": "Drawn by dice",
            "models": {"default": {
                "provider": "openai",
                "name": "scripted",
                "retries": self.dice.roll(3),
                "timeout_seconds": self.any(json!([3, 120])),
                "context_tokens": self.any(json!([100, 200, 100_000])),
                "max_output_tokens": 100,
                "output_price": 1,
                "input_price": self.obstacle(6).then_some(1),
            }, "hasty": {"provider": "openai", "name": "scripted", "retries": 0, "timeout_seconds": 5}},
            "limits": {
                "max_visits": 1 + self.dice.roll(3),
                "max_model_calls": self.obstacle(6).then(|| 1 + self.dice.roll(9)),
                "max_seconds": self.obstacle(5).then(|| self.any(json!([2.25, 9, 40]))),
            },
            "state": self.state(),
            "tools": {"first": self.tool(0), "second": self.tool(1), "third": self.tool(2)},
            "nodes": nodes,
            "edges": edges,
        })
    }

    /// Nodes that lead to `last`, and only to each other besides. Returns the first.
    fn stretch(&mut self, stem: &str, count: usize, last: &str, draft: &mut Draft) -> String {
        let mut ids: Vec<String> = (0..count).map(|index| format!("{stem}{index}")).collect();
        ids.push(last.into());
        for (id, next) in ids.iter().zip(&ids[1..]) {
            let is_fork =
                self.has_forks && stem.len() < 6 && self.dice.one_in(1 + stem.len() as u64);
            let node = match self.dice.roll(6) {
                _ if is_fork => self.fork(id, next, draft),
                0 | 1 => self.router(id, next, &ids, &mut draft.edges),
                2 => self.tool_step(),
                _ => self.agent("agent"),
            };
            if node["kind"] != "router" {
                draft.edges.extend((!is_fork).then(|| json!({"from": id, "to": next})));
                let rescue = json!({"from": id, "to": self.dice.pick(&ids), "failure": true});
                draft.edges.extend(self.dice.one_in(if is_fork { 4 } else { 2 }).then_some(rescue));
            }
            for worker in self.some(&["aide", "Odd Name"], 5) {
                if node["kind"] == "agent" {
                    draft.nodes[worker] = self.agent("worker");
                    draft.edges.push(json!({"from": id, "to": worker}));
                }
            }
            draft.nodes[id] = node;
        }
        ids.swap_remove(0)
    }

    fn fork(&mut self, id: &str, next: &str, draft: &mut Draft) -> Value {
        let (join, is_for_each) = (format!("{id}_join"), self.dice.one_in(2));
        draft.nodes[&join] = json!({"kind": "join"});
        draft.edges.push(json!({"from": join, "to": next}));
        for branch in
            ["c", "a", "b"].iter().take(if is_for_each { 1 } else { 2 + self.dice.index(2) })
        {
            let count = *self.dice.pick(&[0, 1, 1, 1, 2, 2]);
            let first = self.stretch(&format!("{id}{branch}"), count, &join, draft);
            draft.edges.push(json!({"from": id, "to": first}));
        }
        let mut fork =
            json!({"kind": "fork", "max_concurrency": self.any(json!([null, null, 1, 2]))});
        if is_for_each {
            fork["for_each"] = json!(if self.obstacle(3) { "notes" } else { "list" });
            fork["as"] = self.any(json!(["item", "item", "text"]));
            fork["max_items"] = json!(2 + u64::from(self.obstacle(2)));
        }
        fork
    }

    fn state(&mut self) -> Value {
        let most = if self.obstacle(3) { 3 } else { 1_000_000 };
        json!({
            "topic": {"type": "string", "input": true, "maxLength": 12},
            "list": {"type": "array", "items": {"type": "string"}, "input": true},
            "text": {"type": "string", "default": ""},
            "level": {"type": "number", "minimum": 0, "exclusiveMaximum": 1, "default": 0.5},
            "kind": {"type": "string", "enum": ["a", "b", "ç"], "default": "a"},
            "notes": {"type": "array", "items": {"type": "string"}, "maxItems": most, "merge": "append"},
            "total": {"type": "number", "maximum": most, "merge": "add"},
            "record": {
                "type": "object",
                "properties": {
                    "name": {"type": "string", "minLength": 2},
                    "extra": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
                },
                "required": ["name"],
                "additionalProperties": false,
                "input": true,
            },
        })
    }

    fn tool(&mut self, index: usize) -> Value {
        let on_error = self.any(json!(["return_error", "return_error", "raise", "ask_person"]));
        let mut tool = json!({
            "description": self.any(json!(["", "Looks something up."])),
            "effect": self.any(json!(["read", "read", "read", "write", "destructive"])),
            "parameters": {
                "type": "object",
                "properties": {"query": {"type": "string"}, "size": {"type": "number"}},
                "required": ["query"],
            },
            "returns": self.any(json!([{}, {"type": "string"}, {"type": "array", "items": {"type": "string"}},
                {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}])),
            "needs_approval": self.any(json!([null, null, true])),
            "timeout_seconds": self.any(json!([0.5, 5, 30])),
            "retries": self.any(json!([null, 0, 1, 3])),
            "retry_delay_seconds": self.any(json!([0.25, 1, 40])),
            "backoff": self.dice.one_in(2),
            "retry_with": self.any(json!([[], [{"size": 1}], [{}, {"query": "short", "size": 2}]])),
            "fallback": TOOLS.get(index + 1).filter(|_| self.dice.one_in(3)),
            "on_error": if self.obstacle(5) { json!("return_none") } else { on_error },
            "max_result_chars": self.any(json!([9, 20_000])),
        });
        let ways = [
            ("http", json!({"url": "${TOOLS_URL}/look"})),
            ("mcp", json!({"url": "${TOOLS_URL}/mcp"})),
            ("python", json!("mine:look")),
        ];
        let (key, way) = self.dice.pick(&ways).clone();
        tool[key] = way;
        tool
    }

    fn agent(&mut self, kind: &str) -> Value {
        let warnings = json!(["", "{remaining} of {limit} {unit} left after {used}, on {topic}."]);
        let mut agent = json!({
            "kind": kind,
            "title": self.any(json!(["", "The \"agent\""])),
            "description": self.any(json!(["", "Looks {things} up."])),
            "model": self.any(json!(["default", "default", "default", "hasty"])),
            "system_prompt": self.dice.pick(&PROMPTS),
            "reads": self.some(&VARIABLES, 5),
            "tools": self.some(&TOOLS, 2),
            "max_tool_iterations": 1 + self.dice.roll(3),
            "max_tool_calls": self.any(json!([null, 1, 2, 4])),
            "warn_at": self.any(json!([0.8, 0.5, 0.1])),
            "iteration_warning_message": self.any(warnings),
            "on_limit": self.any(json!(["continue", "continue", "error", "end"])),
            "max_output_retries": self.dice.roll(3),
        });
        if kind == "agent" {
            agent["prompt"] = json!(self.dice.pick(&PROMPTS));
            agent["writes"] = json!(self.some(&VARIABLES, 4));
            agent["loop_mode"] = self.any(json!(["fresh", "continue"]));
            agent["loop_feedback"] = self.any(json!([null, "routing_reason", "text", "notes"]));
        }
        agent
    }

    fn tool_step(&mut self) -> Value {
        json!({
            "kind": "tool",
            "tool": self.dice.pick(&TOOLS),
            "arguments": {"query": self.any(json!(["{topic}", "On {notes}"])), "size": "{level}"},
            "writes": self.any(json!([[], ["text"], ["notes"], ["record"]])),
        })
    }

    fn router(&mut self, id: &str, next: &str, ids: &[String], edges: &mut Vec<Value>) -> Value {
        let by =
            if self.obstacle(3) { "rules" } else { self.dice.pick(&["model", "model", "person"]) };
        let conditions = json!([
            [{"variable": "level", "is": "less", "value": 0.6}],
            [{"variable": "total", "is": "at_least", "value": 2}, {"variable": "kind", "is": "not_equal", "value": "b"}],
            [{"variable": "kind", "is": "equal", "value": "ç"}],
            [{"variable": "notes", "is": "contains", "value": "x"}],
            [{"variable": "text", "is": "empty"}],
            [{"variable": "record.name", "is": "contains", "value": "Sample"}],
            [{"variable": "record.extra", "is": "not_empty"}],
        ]);
        let first = edges.len();
        for _ in 0..=self.dice.roll(2) {
            let cap = self.any(json!([null, 1, 1, 2]));
            let mut route = json!({"from": id, "to": self.dice.pick(ids), "max_times": cap});
            match by {
                "rules" => route["when"] = self.any(conditions.clone()),
                _ => route["description"] = self.any(json!(["", "When it suits."])),
            }
            edges.push(route);
        }
        let fallback = by == "model" && self.dice.one_in(2);
        let place = first + self.dice.index(2);
        edges.insert(place, json!({"from": id, "to": next, "fallback": fallback}));
        if by == "rules" {
            return json!({"kind": "router", "decided_by": by});
        }
        let (prompt, reads) = (self.dice.pick(&PROMPTS), self.some(&VARIABLES, 5));
        json!({"kind": "router", "decided_by": by, "prompt": prompt, "reads": reads})
    }
}

/// A stress run's faults, and replies that are odd in other ways.
pub fn scenario(stage: &Stage, number: u64) -> Scenario {
    let mut scenario = Stress::new(stage, 0).scenario(number);
    let dice = &mut Dice(number ^ 0x5eed);
    for actor in stage.actors() {
        let mut cues = odd_cues(stage, &actor);
        cues.extend(stage.faults(&actor));
        if dice.one_in(3) {
            let cues = (0..=dice.roll(3)).map(|_| dice.pick(&cues).clone());
            scenario.set_cues(&actor, cues.chain([actor.usual_cue()]).collect());
        }
    }
    if dice.one_in(2) {
        let items = ["one", "two", "three"][..dice.index(4)].to_vec();
        scenario.inputs.insert("list".into(), json!(items));
    }
    if dice.one_in(40) {
        scenario.inputs.extend([("topic".into(), json!(5)), ("stray".into(), json!(1))]);
    }
    scenario
}

fn odd_cues(stage: &Stage, actor: &Actor) -> Vec<Cue> {
    match actor {
        Actor::Node(id) if stage.checked.steps()[id].node.calls_a_model() => {
            let whole =
                r#""text": "é\u0001", "kind": "b", "notes": ["x"], "record": {"name": "no"}"#;
            let texts = [
                format!("Here:\n```json\n{{{whole}, \"level\": 1e-7, \"total\": 2.0}}\n```"),
                format!("{{{whole}, \"level\": 1, \"total\": 1e21}}"),
                format!("{{\"level\": \"0.5\", \"total\": -0.0, {whole}}}"),
                r#"{"route": "done", "reason": 7, "record": {"name": "ab", "odd": 1}}"#.into(),
                r#"<think>{"route": 1}</think>Sure! {"route": "done"} Anything else?"#.into(),
                "Maybe.</think>Sure!\n{\"route\": \"done\"}\nAnything else?".into(),
                "}\n <think> \n{".into(),
                r#"<think>{"route": "done"}"#.into(),
                r#"```{"route": "done", "reason": "</think>"}```"#.into(),
                "[1, 2]".into(),
                " \n".into(),
            ];
            let statuses = [400, 408, 429].map(Whole).map(NodeCue::Status);
            texts.map(NodeCue::Says).into_iter().chain(statuses).map(Cue::Node).collect()
        }
        Actor::Node(_) => stage.choices(actor),
        Actor::Tool(_) => {
            let bodies = json!([
                "<!DOCTYPE html><p>Sign in", "[INFO] ready", "[1, 2", "42", "\"quoted\"", null, 1.50,
                "{\"name\": \"sent as text\"}", {"ok": true, "error": "", "value": ["x"]},
                {"success": false, "errors": [{"msg": "a"}, "b"]}, {"name": "fine", "error": 0},
                {"ok": false, "message": "é".repeat(600)}, "long ".repeat(90),
            ]);
            let bodies = bodies.as_array().unwrap().iter().cloned().map(ToolCue::Returns);
            bodies
                .chain([204, 302, 303, 404, 408, 504].map(Whole).map(ToolCue::Status))
                .map(Cue::Tool)
                .collect()
        }
        Actor::Person(_) => [PersonCue::Waits, PersonCue::SaysYes].map(Cue::Person).into(),
    }
}
