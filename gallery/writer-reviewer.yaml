loopwright: 1
name: Writer and reviewer
description: A writer drafts an article with a researcher's help, and a reviewer may send it back twice before a person takes over.

models:
  default: { provider: openai, name: gpt-4.1-mini, max_output_tokens: 2000 }

state:
  topic: { type: string, input: true, description: What the article is about }
  audience: { type: string, default: curious readers who are new to the subject }
  draft: { type: string, description: The article in Markdown }

tools:
  style_guide:
    description: Look up the house rule on a point of spelling, tone or formatting.
    effect: read
    http: { url: "${HANDBOOK_URL}/style" }
    parameters:
      type: object
      properties: { question: { type: string } }
      required: [question]
    returns:
      type: object
      properties: { rule: { type: string } }
      required: [rule]
    timeout_seconds: 5
  search_web:
    description: Search the web, and get the title and address of the best pages.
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
        properties: { title: { type: string }, address: { type: string } }
        required: [title, address]
    timeout_seconds: 10
  read_page:
    description: Get the text of a page that a search found.
    effect: read
    http:
      url: "${SEARCH_URL}/extract"
      headers: { Authorization: "Bearer ${SEARCH_TOKEN}" }
    parameters:
      type: object
      properties: { address: { type: string } }
      required: [address]
    returns:
      type: object
      properties: { text: { type: string } }
      required: [text]
    timeout_seconds: 15
    max_result_chars: 8000

nodes:
  start: { kind: entry, title: Topic }
  write:
    kind: agent
    title: Write the article
    system_prompt: |-
      You write short, accurate articles in plain language.
      Ask the researcher for each fact that you need, and link to its source.
      Leave out any claim that has no source.
    prompt: Write about 600 words on {topic}, for {audience}.
    writes: [draft]
    tools: [style_guide]
    max_tool_iterations: 5
    max_tool_calls: 6
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Write the article from the facts that you have.
    loop_mode: continue
    loop_feedback: routing_reason
  researcher:
    kind: worker
    title: Researcher
    description: Answers one factual question, and names the sources.
    system_prompt: |-
      You answer one question from pages that you have read, and give the address of each.
      If the sources disagree or say nothing, report that.
    tools: [search_web, read_page]
    max_tool_iterations: 5
    max_tool_calls: 8
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Report what you found and what is still open.
  review:
    kind: router
    title: Review
    system_prompt: |-
      You are a demanding editor. An article is ready when it suits its readers and every claim has a source.
      When you send one back, list the changes that you want. The writer sees only your reason.
    reads: [topic, audience, draft]
  approved: { kind: end, title: Approved }
  needs_an_editor: { kind: end, title: Needs an editor, status: incomplete }
  no_draft: { kind: end, title: No draft, status: failed }

edges:
  - { from: start, to: write }
  - { from: write, to: researcher }
  - { from: write, to: review }
  - { from: write, to: no_draft, failure: true }
  - { from: review, to: approved, description: Ready to publish }
  - { from: review, to: needs_an_editor, description: A person should decide, fallback: true }
  - { from: review, to: write, description: Needs another draft, max_times: 2 }

scenarios:
  The reviewer is never content:
    description: When the cap is spent, the draft goes to an editor and is not recorded as approved.
    inputs: { topic: how bees find flowers }
    nodes: { review: [goes_back] }
    expect: { status: incomplete, visits: { approved: 0, needs_an_editor: 1 }, notices: { spent_cap: 1 } }
  The researcher never stops searching:
    description: Its limit makes it report, and the article is still written.
    nodes: { researcher: [never_stops], review: [{ route: approved }] }
    expect: { status: answered, tool_calls: 7, notices: { forced_answer: 1 } }
  The writer's model is down:
    nodes: { write: [down] }
    expect: { status: failed, path: [start, write, no_draft] }
