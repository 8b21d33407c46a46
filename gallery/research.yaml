loopwright: 1
name: Parallel research
description: A planner splits a topic into questions, each is researched at the same time, and the findings become one report for review.

models:
  default: { provider: openai, name: gpt-4.1-mini, max_output_tokens: 2000 }

state:
  topic: { type: string, input: true, description: What to find out about }
  questions:
    type: array
    items: { type: string }
    maxItems: 5
    description: Questions that can each be answered alone
  findings:
    type: array
    items: { type: string }
    merge: append
    description: Facts, each with the address of its source
  report: { type: string, description: The report in Markdown }

tools:
  search_web:
    description: Search the web, and get a passage from each of the best pages.
    effect: read
    http:
      url: "${SEARCH_URL}/search"
      headers: { Authorization: "Bearer ${SEARCH_TOKEN}" }
    parameters:
      type: object
      properties: { query: { type: string } }
      required: [query]
    returns:
      type: array
      items:
        type: object
        properties: { address: { type: string }, passage: { type: string } }
        required: [address, passage]
    timeout_seconds: 10

nodes:
  start: { kind: entry, title: Topic }
  plan:
    kind: agent
    title: Plan
    system_prompt: You plan research. Ask up to five questions that do not depend on each other.
    prompt: What must we find out to report on {topic}?
    writes: [questions]
    loop_mode: continue
    loop_feedback: routing_reason
  each_question:
    kind: fork
    title: Each question
    for_each: questions
    as: question
    max_items: 5
    max_concurrency: 3
  research:
    kind: agent
    title: Research
    system_prompt: You answer one question from what you find, and give the source of every fact.
    prompt: "For a report on {topic}, find out: {question}"
    writes: [findings]
    tools: [search_web]
    max_tool_iterations: 5
    max_tool_calls: 6
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Report what you found and what is still open.
  gathered: { kind: join, title: Gathered }
  merge:
    kind: agent
    title: Merge the findings
    system_prompt: You write short reports from findings alone, and say where sources disagree.
    prompt: Report on {topic}.
    reads: [findings]
    writes: [report]
  review:
    kind: router
    title: Review
    system_prompt: You check that a report covers its topic. If it does not, say what is missing.
    reads: [topic, report]
  done: { kind: end, title: Done }
  has_gaps: { kind: end, title: Has gaps, status: incomplete }

edges:
  - { from: start, to: plan }
  - { from: plan, to: each_question }
  - { from: each_question, to: research }
  - { from: research, to: gathered }
  - { from: gathered, to: merge }
  - { from: merge, to: review }
  - { from: review, to: done, description: It covers the topic }
  - { from: review, to: has_gaps, description: Research cannot fill the gaps, fallback: true }
  - { from: review, to: plan, description: More research is needed, max_times: 1 }

scenarios:
  Three questions:
    description: Each is researched once, and the join runs once.
    inputs: { topic: city trees }
    nodes:
      plan: [{ writes: { questions: ["Which thrive?", "What do they cost?", "How much do they cool?"] } }]
      review: [{ route: done }]
    expect: { status: answered, visits: { research: 3, gathered: 1 } }
  Nothing to ask:
    nodes: { plan: [{ writes: { questions: [] } }], review: [{ route: done }] }
    expect: { path: [start, plan, each_question, gathered, merge, review, done] }
  One researcher is refused:
    description: The others finish, and then the run fails.
    nodes: { research: [{ status: 400 }, works] }
    expect: { status: failed, reason: model_error, visits: { research: 2, gathered: 0 } }
