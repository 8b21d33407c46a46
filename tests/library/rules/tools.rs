//! The rules on tools, and on the budget.

use loopwright::{format::to_yaml, model::Workflow, rules::fix_all};

use super::{findings_of, read};

fn with_tools(tools: &str) -> Workflow {
    read(&format!("tools: {{{tools}}}\nnodes: {{}}"))
}

#[test]
fn credentials_are_found_never_quoted_and_replaced() {
    for settings in [
        "http: {headers: {Authorization: Bearer SECRET}}",
        "http: {headers: {X-Api-Key: SECRET, Cookie: 'id=SECRET'}}",
        "http: {headers: {X-Custom: Bearer SECRET}}",
        "http: {headers: {X-Custom: sk-SECRET0123456789abcdef}}",
        "http: {url: 'https://me:SECRET@a.example/x?accessToken=SECRET&q={q}'}",
        "http: {url: '${BASE}/x?key=SECRET'}",
        "http: {url: 'https://hooks.slack.com/services/T0/B0/SECRET'}",
        "mcp: {url: 'https://a.example/ghp_SECRET0123456789abcdef/mcp'}",
        "http: {url: 'https://api.telegram.org/bot123:SECRET/sendMessage'}",
        "http: {url: 'https://a.example/weather?appid=SECRET7d6c5b4a39281706'}",
        "mcp: {env: {GITHUB_TOKEN: SECRET}}",
        "mcp: {env: {DATABASE_URL: 'postgres://me:SECRET@db/x'}}",
        "mcp: {args: [--api-key, SECRET, --token=SECRET]}",
        "mcp: {args: [--header, 'Authorization: Bearer SECRET']}",
        "mcp: {command: serve --password SECRET}",
        "http: {headers: {Authorization: 'Bearer SECRET${REST}'}}",
        "http: {headers: {Authorization: 'Basic ${USER}:SECRET'}}",
        "http: {headers: {Authorization: 'Custom id=${ID}, token=\"SECRET\"'}}",
        "http: {headers: {X-Api-Key: 'SECRET ${ID}', Cookie: 'id=SECRET==; csrf=${CSRF}'}}",
        "http: {headers: {Cookie: 'JSESSIONID=SECRET; locale=${LOCALE}'}}",
        "http: {headers: {Cookie: 'connect.sid=SECRET; csrftoken=SECRET; v=${V}'}}",
        "http: {headers: {X-Api-Key: '${KEY:-SECRET}'}}",
        "http: {url: 'https://me:${A}SECRET@a.example/x?key=SECRET-${B}&token={a}SECRET{b}'}",
        "http: {url: 'https://hooks.slack.com/services/${TEAM}/B0/SECRET'}",
        "http: {headers: {Authorization: 'Bearer SECRET7d6c5b4a39281706:${ID}'}}",
        "http: {headers: {Authorization: 'Bearer ${ID}/SECRET7d6c5b4a39281706'}}",
        "mcp: {env: {GITHUB_TOKEN: '${PREFIX}SECRET'}}",
        "mcp: {args: [--api-key, '${A}SECRET', '--token=SECRET${B}']}",
    ] {
        let workflow = with_tools(&format!("t: {{{settings}}}"));
        let [finding] = &findings_of("secret-in-file", &workflow)[..] else { panic!("{settings}") };
        assert!(finding.blocks_sharing());
        assert!(!format!("{finding:?}").contains("SECRET"), "{finding:?}");
        let fixed = finding.fixes[0].edit.clone().applied_to(&workflow);
        assert!(to_yaml(&fixed).contains("${T_"));
        assert_eq!(findings_of("secret-in-file", &fixed), []);
    }
}

#[test]
fn ordinary_settings_are_no_credentials() {
    for settings in [
        "http: {headers: {Authorization: 'Bearer ${TOKEN}', Accept: application/json}}",
        "http: {headers: {Idempotency-Key: abc, Authorization: '', X-Author: me}}",
        "http: {url: 'https://a.example:8443/@me?key=${KEY}&token={token}&page_token=2&max_tokens=9'}",
        "http: {url: 'https://me:${PASSWORD}@a.example/sk-learn-documentation-pages'}",
        "mcp: {command: npx, args: [-y, --no-auth, server], env: {TOKEN_FILE: /run/token, USE_AUTH: 'true'}}",
        "http: {headers: {Authorization: 'Custom-Scheme token=\"${LONG_NAME}\"', Cookie: 'session=${S}; v=2'}}",
        "http: {headers: {Authorization: 'Basic someone:${PASSWORD}', X-Api-Key: 'sk-proj-${KEY}'}}",
        "http: {url: 'https://hooks.slack.com/services/T01234567/B01234567/${HOOK}?key=prod_${KEY}'}",
        "http: {headers: {X-Api-Key: 'Api-Key ${KEY}', X-Authorization: 'ApiToken ${KEY}'}}",
        "http: {headers: {Cookie: 'session=${S}; locale=english'}}",
        "http: {headers: {Cookie: 'id=${ID}; assessment=standard; session_type=anonymous'}}",
        "http: {headers: {Authorization: 'OAuth oauth_token=${T}, oauth_signature_method=PLAINTEXT'}}",
        "http: {url: 'https://discord.com/api/webhooks/${HOOK}/github'}",
        "http: {url: 'https://api.telegram.org/bot${BOT_TOKEN}/sendMessage?appid=730'}",
        "mcp: {env: {APP_CREDENTIALS: '${HOME}/.config/credentials.json', AUTH: 'https://${HOST}/authorize'}}",
    ] {
        let workflow = with_tools(&format!("t: {{{settings}}}"));
        assert_eq!(findings_of("secret-in-file", &workflow), [], "{settings}");
    }
}

#[test]
fn tools_that_cannot_be_called() {
    let with_x = "parameters: {properties: {x: {type: string}}}";
    for (tools, expected) in [
        ("get-Page_2: {python: 'a.b:f'}", &[][..]),
        ("'get page': {python: 'a:f'}", &[None]),
        ("t: {}", &[Some("http")]),
        ("t: {python: f}", &[Some("python")]),
        ("t: {python: 'a:f', mcp: {command: c}}", &[Some("python")]),
        ("t: {mcp: {}}", &[Some("mcp.url")]),
        ("t: {mcp: {url: '${U}', command: c}}", &[Some("mcp.command")]),
        ("t: {http: {url: a.example}}", &[Some("http.url")]),
        ("t: {http: {url: '${U}', headers: {X-Tenant: \"a b\\n\"}}}", &[]),
        ("t: {http: {url: '${U}', headers: {'X-Tenant:': a}}}", &[Some("http.headers")]),
        ("t: {mcp: {url: '${U}', headers: {X-Tenant: Müller}}}", &[Some("mcp.headers")]),
        ("t: {http: {url: '${U}/{x}'}}", &[Some("http.url")]),
        (&format!("t: {{http: {{url: '${{U}}/{{x}}'}}, {with_x}}}"), &[]),
        (
            &format!("t: {{python: 'a:f', fallback: u}}, u: {{python: 'a:f', {with_x}}}"),
            &[Some("fallback")],
        ),
        ("t: {python: 'a:f', fallback: u}, u: {python: 'a:f'}", &[]),
        ("t: {python: 'a:f', fallback: u}, u: {python: 'a:f', fallback: u}", &[Some("fallback")]),
        (
            "t: {python: 'a:f', fallback: u}, u: {python: 'a:f', fallback: t}",
            &[Some("fallback"); 2],
        ),
    ] {
        let places =
            findings_of("invalid-tool", &with_tools(tools)).into_iter().flat_map(|it| it.places);
        assert_eq!(places.map(|place| place.key).collect::<Vec<_>>(), expected, "{tools}");
    }
}

#[test]
fn a_tool_and_a_worker_clash_only_at_an_agent_that_has_both() {
    for (tools, expected) in [("look", 1), ("", 0)] {
        let nodes =
            format!("nodes: {{a: {{kind: agent, tools: [{tools}]}}, look: {{kind: worker}}}}");
        let yaml =
            format!("tools: {{look: {{python: 'a:f'}}}}\n{nodes}\nedges: [{{from: a, to: look}}]");
        assert_eq!(findings_of("invalid-tool", &read(&yaml)).len(), expected);
    }
}

#[test]
fn fix_all_mends_every_careless_setting_of_one_tool() {
    let with = |settings| {
        read(&format!(
            "tools: {{t: {{effect: destructive, {settings}}}}}\nnodes: {{a: {{kind: agent, tools: [t]}}}}"
        ))
    };
    assert_eq!(
        fix_all(&with("needs_approval: false, retries: 2, on_error: return_none")),
        with("")
    );
}

#[test]
fn fix_all_does_not_make_a_step_fail_that_carried_on() {
    let nodes = "nodes: {a: {kind: agent, tools: [t]}, s: {kind: tool, tool: t}}";
    let workflow = read(&format!("tools: {{t: {{on_error: return_none}}}}\n{nodes}"));
    assert_eq!(findings_of("swallowed-error", &workflow).len(), 1);
    assert_eq!(fix_all(&workflow), workflow);
}

#[test]
fn a_limit_that_the_worst_case_just_reaches_is_not_passed() {
    let flow = "nodes: {start: {kind: entry}, a: {kind: agent}}\nedges: [{from: start, to: a}]";
    let passed = |limits: &str| {
        let workflow = read(&format!("limits: {{{limits}}}\n{flow}"));
        let findings = findings_of("over-budget", &workflow);
        findings
            .iter()
            .map(|it| (it.places[0].key, it.evidence(&workflow).edges))
            .collect::<Vec<_>>()
    };
    assert_eq!(passed("max_model_calls: 3"), []);
    assert_eq!(passed("max_model_calls: 2"), [(Some("max_model_calls"), vec![0])]);
    assert_eq!(passed("max_seconds: 5"), [(Some("max_seconds"), vec![0])]);
}

#[test]
fn large_figures_in_messages_have_their_digits_grouped() {
    let workflow = read(
        "limits: {max_model_calls: 1000, max_seconds: 1234.5}
nodes: {start: {kind: entry}, a: {kind: agent, max_output_retries: 1234566, max_tool_iterations: 5000}}
edges: [{from: start, to: a}]",
    );
    let over = findings_of("over-budget", &workflow);
    assert!(over[0].message.contains("up to 1,234,567 model calls, but is stopped at 1,000 "));
    assert!(over[1].message.contains("stopped at 1,234.5 "));
    assert!(findings_of("high-iteration-limit", &workflow)[0].message.contains("5,000 rounds"));
}

#[test]
fn a_priced_model_must_have_room_for_the_fixed_part_of_a_prompt() {
    let prices = "max_output_tokens: 9, input_price: 1, output_price: 1";
    for (model, prompt, count) in
        [(prices, "Six ch{topic}", 0), (prices, "Seven c", 1), ("", "Seven c", 0)]
    {
        let workflow = read(&format!(
            "models: {{default: {{context_tokens: 2, {model}}}}}\nnodes: {{a: {{kind: agent, prompt: '{prompt}'}}}}"
        ));
        assert_eq!(findings_of("invalid-limit", &workflow).len(), count, "{model} {prompt}");
    }
    for (description, count) in [("Two", 0), ("Four", 1)] {
        let workflow = read(&format!(
            "models: {{default: {{context_tokens: 2, {prices}}}}}\ntools: {{t: {{description: {description}}}}}\nnodes: {{a: {{kind: agent, tools: [t, t]}}}}"
        ));
        assert_eq!(findings_of("invalid-limit", &workflow).len(), count, "{description}");
    }
}

#[test]
fn a_slip_in_a_type_is_told_from_a_keyword_that_is_merely_not_enforced() {
    for (schema, words) in [
        ("{properties: {n: {max: 3}}}", "mean `maximum`"),
        ("{items: {min_length: 3}}", "mean `minLength`"),
        ("{type: array, min: 1}", "mean `minItems`"),
        ("{requried: [a]}", "mean `required`"),
        ("{description: Short, plain text}", "`plain text` with no value"),
        ("{oneOf: [{}], allOf: [{}], const: null, format: date, example: 1, max: high}", ""),
        ("{properties: {maximun: {}, item: {}}, default: {min: 1}, minProperties: 1}", ""),
    ] {
        let workflow = read(&format!("tools: {{t: {{returns: {schema}}}}}\nnodes:"));
        let found = findings_of("stray-keyword", &workflow);
        assert_eq!(found.len(), usize::from(!words.is_empty()), "{schema}");
        assert!(found.iter().all(|it| it.message.contains(words)), "{found:?}");
    }
}

#[test]
fn a_variable_in_another_programs_spelling_keeps_its_name() {
    for written in ["$OPS_TOKEN", "%OPS_TOKEN%"] {
        let tool = format!(
            "{{http: {{url: 'https://a.example', headers: {{Authorization: 'Bearer {written}'}}}}}}"
        );
        let found = findings_of("secret-in-file", &read(&format!("tools: {{t: {tool}}}\nnodes:")));
        assert_eq!(found.len(), 1, "{written}");
        assert_eq!(found[0].fixes[0].label, "Replace it with ${OPS_TOKEN}");
    }
}

#[test]
fn spaces_inside_double_braces_are_found_around_a_variable() {
    let text = "state: {q: {input: true}}\nnodes: {a: {kind: agent, prompt: '{{ q }} { q } {{ other }} ${{ q }} {{ q.0 }}'}}";
    let workflow = read(text);
    let [finding] = &findings_of("unclosed-placeholder", &workflow)[..] else { panic!() };
    let mended = finding.fixes[0].edit.clone().applied_to(&workflow);
    assert_eq!(mended.nodes["a"].prompt, "{{q}} { q } {{ other }} ${{ q }} {{ q.0 }}");
}
