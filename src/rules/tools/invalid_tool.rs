use crate::{
    analysis::Facts,
    model::{Http, Mcp, Name, Namespace, Object, Owner, Table, Tool, template},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity, repair,
        wording::{list, title},
    },
    types::{self, Kinds},
};

pub static RULE: Rule = Rule {
    id: "invalid-tool",
    severity: Severity::Error,
    summary: "A tool cannot be called, has a name that cannot be used, or has a fallback that cannot \
        stand in for it.",
    explanation: "A tool needs exactly one way to be called: `http` with an address, `mcp` with an \
        address or a command, or `python` as `module:function`. Each `{name}` in an HTTP \
        address must be one of its parameters, and each header one that HTTP can carry.\n\n\
        Providers take names of up to 64 letters, digits, `_` and `-` that start with a letter \
        or `_`. An agent cannot be offered a tool and a worker of the same name.\n\n\
        A fallback is called with the same arguments, so it needs the same parameters, and \
        fallbacks may not lead back to a tool that has already failed.",
    bad: "\
loopwright: 1
tools:
  search: { effect: read }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
",
    good: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

/// A setting's key, and what is wrong as the rest of a sentence about the tool.
type Problem = (&'static str, String);

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let tools = &facts.workflow.tools;
    for (name, tool) in tools.iter() {
        if !Tool::is_accepted_name(name) {
            let problem = "has a name that providers refuse. Use up to 64 letters, digits, `_` and `-`, starting with a letter";
            findings.push(RULE.finding(format!("The tool `{name}` {problem}.")).at(owner(name)));
        }
        let fallback = tool.fallback.as_ref().and_then(|name| tools.get_key_value(name));
        let finding = |(key, problem): Problem| {
            RULE.finding(format!("The tool `{name}` {problem}.")).at_tool(name, key)
        };
        findings.extend(way_to_call(tool).err().map(finding));
        let http = tool.http.iter().map(|http| ("http.headers", &http.headers));
        let mcp = tool.mcp.iter().map(|mcp| ("mcp.headers", &mcp.headers));
        findings.extend(http.chain(mcp).filter_map(unsendable_header).map(finding));
        if let Some((other, spare)) =
            fallback.filter(|(_, it)| !takes_the_same(&tool.parameters, &it.parameters))
        {
            let problem = format!(
                "falls back on `{other}`, which takes other parameters. Give both the same"
            );
            let copy =
                repair::change_tool(other, spare, |it| it.parameters = tool.parameters.clone());
            let fix = Fix::offer(format!("Give {other} these parameters"), copy);
            let keeps_its_address =
                spare.http.as_ref().is_none_or(|http| over_http(http, &tool.parameters).is_ok());
            findings
                .push(finding(("fallback", problem)).fixed_by(keeps_its_address.then_some(fix)));
        }
    }
    fallback_cycles(tools, findings);
    clashes(facts, findings);
}

fn owner(tool: &Name) -> Owner {
    Owner::Named(Namespace::Tool, tool.clone())
}

fn way_to_call(tool: &Tool) -> Result<(), Problem> {
    let choose = "Choose one of HTTP, MCP and Python";
    match (&tool.http, &tool.mcp, &tool.python) {
        (Some(http), None, None) => over_http(http, &tool.parameters),
        (None, Some(mcp), None) => over_mcp(mcp),
        (None, None, Some(target)) => {
            let is_function = target.split_once(':').is_some_and(|(module, function)| {
                module.split('.').chain([function]).all(template::is_identifier)
            });
            let problem = "names no Python function. Write it as `module:function`";
            if is_function { Ok(()) } else { Err(("python", problem.to_owned())) }
        }
        (None, None, None) => Err(("http", format!("has no way to be called. {choose}"))),
        (_, _, python) => {
            let key = if python.is_some() { "python" } else { "mcp" };
            Err((key, format!("has several ways to be called. {choose}")))
        }
    }
}

fn over_http(Http { url, .. }: &Http, parameters: &Object) -> Result<(), Problem> {
    address("http.url", url)?;
    let mut arguments =
        template::placeholders(url).filter(|found| !url[..found.span.start].ends_with('$'));
    match arguments.find(|found| types::properties(parameters).all(|(name, _)| name != found.path))
    {
        Some(found) => Err((
            "http.url",
            format!("has `{{{}}}` in its address, but no such parameter. Add it", found.path),
        )),
        None => Ok(()),
    }
}

fn unsendable_header((key, headers): (&'static str, &Table<String>)) -> Option<Problem> {
    let fits_a_name = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    let fits_a_value = |c: char| c.is_ascii_graphic() || c == ' ' || c == '\t';
    headers.iter().enumerate().find_map(|(index, (name, value))| {
        // A name that is wrong may be a whole header, with its secret.
        let problem = if name.is_empty() || !name.chars().all(fits_a_name) {
            format!(
                "cannot send header {}. Use only letters, digits and `-` in its name",
                index + 1
            )
        } else if !value.trim().chars().all(fits_a_value) {
            format!("cannot send the header `{name}`. Keep its value to one line of ASCII")
        } else {
            return None;
        };
        Some((key, problem))
    })
}

fn over_mcp(mcp: &Mcp) -> Result<(), Problem> {
    match (mcp.url.trim(), mcp.command.trim()) {
        ("", "") => Err((
            "mcp.url",
            "has no server. Give its address, or the command that starts it".to_owned(),
        )),
        ("", _) => Ok(()),
        (_, "") => address("mcp.url", &mcp.url),
        _ => Err(("mcp.command", "has both an address and a command. Keep one".to_owned())),
    }
}

fn address(key: &'static str, url: &str) -> Result<(), Problem> {
    let has_scheme = url.split_once("://").is_some_and(|(scheme, rest)| {
        !rest.is_empty() && ["http", "https"].iter().any(|it| it.eq_ignore_ascii_case(scheme))
    });
    let problem =
        "has no web address. Start it with `https://`, or with `${NAME}` from the environment";
    if has_scheme || url.starts_with("${") { Ok(()) } else { Err((key, problem.to_owned())) }
}

/// Whether a call made for one can be passed to the other. Descriptions may differ.
fn takes_the_same(tool: &Object, fallback: &Object) -> bool {
    fn outline(schema: &Object) -> (Vec<(&str, Kinds)>, Vec<&str>) {
        let mut fields: Vec<_> =
            types::properties(schema).map(|(name, it)| (name, Kinds::of(it))).collect();
        let mut required: Vec<_> = types::required(schema).collect();
        fields.order_by_key(|&(name, _)| name);
        required.order();
        (fields, required)
    }
    let ((fields, given), (other_fields, needed)) = (outline(tool), outline(fallback));
    fields == other_fields
        && needed.iter().all(|name| given.binary_search(name).is_ok())
        && types::can_fit(tool, fallback)
}

fn fallback_cycles(tools: &Table<std::sync::Arc<Tool>>, findings: &mut Vec<Finding>) {
    let next = |&index: &usize| tools.get_index_of(tools[index].fallback.as_ref()?);
    let mut reached_from = vec![None; tools.len()];
    for start in 0..tools.len() {
        let mut chain = std::iter::successors(Some(start), next);
        let met_again = chain.find(|&index| {
            reached_from[index].is_some() || reached_from[index].replace(start).is_some()
        });
        let Some(first) = met_again.filter(|&index| reached_from[index] == Some(start)) else {
            continue;
        };
        let cycle =
            std::iter::successors(Some(first), |index| next(index).filter(|&it| it != first));
        let names: Vec<_> = cycle.filter_map(|index| Some(tools.get_index(index)?.0)).collect();
        let message = format!(
            "Falling back from {} leads round to a tool that has already failed. Remove a fallback.",
            list(names.iter().map(|name| format!("`{name}`")))
        );
        findings.push(
            RULE.finding(message).at_each(names.iter().map(|name| owner(name).at("fallback"))),
        );
    }
}

fn clashes(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for same in graph.bindings().chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let (agent, name) = (same[0].from, graph.id(same[0].to));
        if workflow.tools.contains_key(name) && graph.node(agent).tools.contains(name) {
            let message = format!(
                "{} is offered a tool and a worker that are both called `{name}`, and could not tell them apart. Rename the tool.",
                title(graph, agent)
            );
            let finding = RULE.finding(message).at(owner(name)).at_setting(graph, agent, "tools");
            findings.push(finding.on(graph, [same[0].to]));
        }
    }
}
