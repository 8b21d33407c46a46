loopwright: 1
name: Supervisor with workers
description: A supervisor prepares a customer meeting by giving tasks to three specialists, each with its own tools and limits.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }
  planner: { provider: openai, name: gpt-4.1 }

limits:
  max_model_calls: 80

state:
  company: { type: string, input: true, description: The customer that the meeting is with }
  goal: { type: string, input: true, description: What the meeting should achieve }
  briefing: { type: string, description: One page to read before the meeting }
  open_questions:
    type: array
    items: { type: string }
    description: What the specialists could not find out

tools:
  get_contract:
    description: Get a customer's plan, yearly value and renewal date.
    effect: read
    mcp: { url: "${CRM_MCP_URL}" }
    parameters: &company
      type: object
      properties: { company: { type: string } }
      required: [company]
    returns:
      type: object
      properties: { plan: { type: string }, yearly_value: { type: number }, renews_on: { type: string } }
      required: [plan, renews_on]
    timeout_seconds: 10
  get_usage:
    description: Get a customer's active users for each of the last twelve months, oldest first.
    effect: read
    http:
      url: "${METRICS_URL}/usage"
      headers: { Authorization: "Bearer ${METRICS_TOKEN}" }
    parameters: *company
    returns: { type: array, items: { type: integer, minimum: 0 }, maxItems: 12 }
    timeout_seconds: 20
  list_tickets:
    description: List a customer's support tickets from the last 90 days.
    effect: read
    http:
      url: "${HELPDESK_URL}/tickets"
      headers: { Authorization: "Bearer ${HELPDESK_TOKEN}" }
    parameters: *company
    returns:
      type: array
      items:
        type: object
        properties: { subject: { type: string }, solved: { type: boolean } }
        required: [subject, solved]
    timeout_seconds: 10
  search_news:
    description: Search recent business news.
    effect: read
    http:
      url: "${SEARCH_URL}/news"
      headers: { Authorization: "Bearer ${SEARCH_TOKEN}" }
    parameters:
      type: object
      properties: { query: { type: string } }
      required: [query]
    returns:
      type: array
      items:
        type: object
        properties: { headline: { type: string }, date: { type: string }, address: { type: string } }
        required: [headline, date, address]
    timeout_seconds: 10

nodes:
  start: { kind: entry, title: Meeting }
  supervise:
    kind: agent
    title: Prepare the briefing
    model: planner
    system_prompt: |-
      You prepare account managers for meetings, with three specialists to ask.
      Give each one a narrow task that names the company, since they see nothing else.
      Write one page: where things stand, the risks, and three points to raise.
      Whatever a specialist could not find out is an open question, never a guess.
    prompt: "The meeting is with {company}. Its goal: {goal}"
    writes: [briefing, open_questions]
    max_tool_iterations: 5
    max_tool_calls: 6
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Write the briefing, and list the gaps as open questions.
  account_analyst:
    kind: worker
    title: Account analyst
    description: Reports on a customer's contract and how much they use the product.
    system_prompt: You summarise a contract and its usage trend in five lines, with exact figures.
    tools: [get_contract, get_usage]
    max_tool_iterations: 4
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Report the figures that you have.
  support_analyst:
    kind: worker
    title: Support analyst
    description: Reports on the problems that a customer has raised lately.
    system_prompt: You group a customer's tickets by cause, and put unsolved ones first.
    tools: [list_tickets]
    max_tool_iterations: 3
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Summarise the tickets that you have seen.
  news_scout:
    kind: worker
    title: News scout
    description: Finds recent news about a company, such as funding, layoffs or new leaders.
    system_prompt: You find the three news items that matter most to a supplier, each with its date and address.
    tools: [search_news]
    max_tool_iterations: 5
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Finding no news is a fine answer.
  ready: { kind: end, title: Briefing ready }

edges:
  - { from: start, to: supervise }
  - { from: supervise, to: account_analyst }
  - { from: supervise, to: support_analyst }
  - { from: supervise, to: news_scout }
  - { from: supervise, to: ready }

scenarios:
  Every specialist reports:
    expect: { status: answered, visits: { account_analyst: 1, support_analyst: 1, news_scout: 1 } }
  One specialist is down:
    description: The supervisor is told, and the briefing is still written.
    nodes: { news_scout: [down] }
    expect: { status: answered, notices: { failed_worker: 1 } }
  The supervisor asks for too much at once:
    nodes: { supervise: [big_batch] }
    expect: { status: answered, notices: { refused_call: 2, forced_answer: 1 } }
