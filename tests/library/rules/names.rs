//! Unknown names, and when the nearest one is a safe guess.

use loopwright::{
    model::{Owner, Workflow},
    rules::fix_all,
};

use super::{findings_of, read};

fn with_agent(state: &str, settings: &str) -> Workflow {
    read(&format!("state: {{{state}}}\nnodes: {{a: {{kind: agent, {settings}}}}}"))
}

#[test]
fn only_plain_typos_are_fixed_unasked() {
    let padding: String = (0..30).map(|number| format!(", filler_{number}: {{}}")).collect();
    for (state, written, expected) in [
        ("summary: {}", "summery", "summary"),
        ("report: {}", "reprot", "report"),
        ("user_name: {}", "userName", "user_name"),
        ("x: {}", "routing_reson", "routing_reason"),
        ("ticket: {properties: {priority: {}}}", "tikcet.priorty", "ticket.priority"),
        ("plant: {}, plane: {}", "plans", "plans"),
        ("draft_1: {}", "draft_2", "draft_2"),
        ("draft_a: {}", "draft_b", "draft_b"),
        ("user-name: {}", "user_name", "user_name"),
        ("questions: {type: array}", "question", "question"),
        ("questions: {type: array}", "qestions", "questions"),
        ("status: {type: string}", "statu", "status"),
        ("set_price: {}", "get_price", "get_price"),
        ("price_set: {}", "price_get", "price_get"),
        ("priceSet: {}", "priceGet", "priceGet"),
        ("gpt4: {}", "gpt4o", "gpt4o"),
        ("min: {}", "mix", "mix"),
        ("question: {}", "qeustoin", "qeustoin"),
    ] {
        for state in [state.to_owned(), format!("{state}{padding}")] {
            let fixed = fix_all(&with_agent(&state, &format!("prompt: '{{{written}}}'")));
            assert_eq!(fixed.nodes["a"].prompt, format!("{{{expected}}}"), "{state}");
        }
    }
}

#[test]
fn a_name_that_is_written_and_read_is_no_plain_typo() {
    let workflow = with_agent("notes: {}", "reads: [note], writes: [note]");
    assert_eq!(fix_all(&workflow), workflow);
    let findings = findings_of("unknown-variable", &workflow);
    let at = |key| Owner::Node("a".into()).at(key);
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].places, [at("reads"), at("writes")]);
}

#[test]
fn an_input_is_never_overwritten_on_a_guess() {
    let workflow = with_agent("notes: {input: true}", "writes: [notez]");
    assert_eq!(fix_all(&workflow), workflow);
}

#[test]
fn a_required_field_that_a_reply_does_not_list_is_named() {
    let record = |field: &str| {
        format!("{{type: object, properties: {{{field}: {{}}}}, required: [{field}]}}")
    };
    let within = |field| format!("{{properties: {{inner: {}}}}}", record(field));
    let list = |field| format!("{{type: array, items: {}}}", record(field));
    for (reply, wanted, expected) in [
        (record("a"), record("b"), Some("`b`")),
        (within("a"), within("b"), Some("`inner.b`")),
        (list("a"), list("b"), Some("`b`")),
        (record("a"), list("b"), Some("`b`")),
        (record("a"), record("a"), None),
        ("{}".into(), record("b"), None),
        ("{properties: {a: {}}, allOf: [{properties: {b: {}}}]}".into(), record("b"), None),
        ("{required: [b], anyOf: [{properties: {a: {}}}]}".into(), record("b"), None),
        ("{properties: {a: {}}, additionalProperties: true}".into(), record("b"), None),
    ] {
        let workflow = read(&format!(
            "state: {{v: {wanted}}}\ntools: {{t: {{returns: {reply}}}}}
nodes: {{s: {{kind: tool, tool: t, writes: [v]}}}}"
        ));
        let finding = findings_of("unlisted-field", &workflow).pop();
        let named = finding
            .as_ref()
            .and_then(|it| it.message.split([' ', ',']).filter(|it| it.starts_with('`')).nth(1));
        assert_eq!(named, expected, "{reply} into {wanted}");
    }
}

#[test]
fn an_argument_that_outlives_its_parameter_is_flagged() {
    for (parameters, expected) in
        [("{properties: {a: {}}}", 1), ("{properties: {a: {}, b: {}}}", 0), ("{}", 0)]
    {
        let workflow = read(&format!(
            "tools: {{t: {{parameters: {parameters}}}}}
nodes: {{s: {{kind: tool, tool: t, arguments: {{a: 1, b: 2}}}}}}"
        ));
        let findings = findings_of("unlisted-field", &workflow);
        assert_eq!(findings.len(), expected, "{parameters}");
        let retried = read(&format!(
            "nodes: {{}}\ntools: {{t: {{parameters: {parameters}, retry_with: [{{b: 1}}]}}}}"
        ));
        assert_eq!(findings_of("unlisted-field", &retried).len(), expected, "{parameters}");
        for finding in findings {
            let fixed = finding.fixes[0].edit.clone().applied_to(&workflow);
            assert_eq!(Vec::from_iter(fixed.nodes["s"].arguments.keys()), ["a"]);
        }
    }
}

#[test]
fn the_warning_alone_has_its_own_placeholders() {
    let workflow =
        with_agent("", "iteration_warning_message: '{used} {remaning}', prompt: '{unit}'");
    let fixed = fix_all(&workflow);
    assert_eq!(fixed.nodes["a"].iteration_warning_message, "{used} {remaining}");
    let left = findings_of("unknown-variable", &fixed).into_iter().flat_map(|it| it.places);
    assert_eq!(left.map(|place| place.key).collect::<Vec<_>>(), [Some("prompt")]);
}

#[test]
fn text_in_braces_and_open_records_name_nothing_unknown() {
    let prompt = r#"prompt: '{"a": 1} \{b} {open.any.depth} {loose.extra}'"#;
    let state = "open: {type: object}, loose: {properties: {a: {}}, additionalProperties: true}";
    assert_eq!(findings_of("unknown-variable", &with_agent(state, prompt)), []);
    let in_text = with_agent("word: {type: string}", "prompt: '{word.size}'");
    assert_eq!(findings_of("unknown-variable", &in_text).len(), 1);
}

#[test]
fn a_destructive_tool_is_never_handed_out_on_a_guess() {
    let tools = "tools: {block_ip: {effect: destructive}, search: {}}";
    let workflow =
        read(&format!("{tools}\nnodes: {{a: {{kind: agent, tools: [lock_ip, serch]}}}}"));
    assert_eq!(fix_all(&workflow).nodes["a"].tools, ["lock_ip".into(), "search".into()]);
}
