loopwright: 1
name: Support ticket lookup
description: An agent gets three lookups to find a customer's ticket, and a fourth attempt hands the question to the support team.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }

limits:
  max_model_calls: 10

state:
  customer_id: { type: string, input: true, description: The customer who is signed in }
  question: { type: string, input: true, description: What the customer asked }
  reply: { type: string, description: The answer that the customer sees }

tools:
  find_tickets:
    description: Find a customer's tickets by number or by words from the subject.
    effect: read
    http:
      url: "${HELPDESK_URL}/customers/{customer_id}/tickets"
      headers: { Authorization: "Bearer ${HELPDESK_TOKEN}" }
    parameters:
      type: object
      properties: { customer_id: { type: string }, search: { type: string } }
      required: [customer_id, search]
    returns:
      type: array
      items:
        type: object
        properties:
          number: { type: integer }
          subject: { type: string }
          status: { type: string, enum: [open, waiting, solved] }
          last_update: { type: string }
        required: [number, subject, status]
    timeout_seconds: 5
    retries: 1
  notify_team:
    description: Put a question in the support team's queue.
    effect: write
    http:
      method: POST
      url: "${HELPDESK_URL}/queue"
      headers: { Authorization: "Bearer ${HELPDESK_TOKEN}" }
    parameters:
      type: object
      properties: { customer_id: { type: string }, note: { type: string } }
      required: [customer_id, note]
    returns:
      type: object
      properties: { position: { type: integer } }
      required: [position]
    timeout_seconds: 10
    on_error: raise

nodes:
  start: { kind: entry, title: Question }
  look_up:
    kind: agent
    title: Find the ticket
    system_prompt: |-
      You tell customers where their support ticket stands.
      Give its number, its status and the last update in two or three friendly sentences.
      Never guess a status or promise a date.
    prompt: "Customer {customer_id} asks: {question}"
    writes: [reply]
    tools: [find_tickets]
    max_tool_iterations: 3
    max_tool_calls: 3
    iteration_warning_message: You have {remaining} of {limit} {unit} left. If nothing matches, ask the customer for the ticket's number.
    on_limit: error
  hand_over:
    kind: tool
    title: Hand over to the team
    tool: notify_team
    arguments:
      customer_id: "{customer_id}"
      note: "The lookup stopped ({last_error}). The customer asked: {question}"
  answered: { kind: end, title: Answered }
  with_the_team: { kind: end, title: With the team, status: incomplete }

edges:
  - { from: start, to: look_up }
  - { from: look_up, to: answered }
  - { from: look_up, to: hand_over, failure: true }
  - { from: hand_over, to: with_the_team }

scenarios:
  The first lookup works:
    expect: { status: answered, model_calls: 2, tool_calls: 1 }
  The model keeps looking:
    description: The fourth lookup is refused, and the team takes over.
    nodes: { look_up: [never_stops] }
    expect:
      status: incomplete
      path: [start, look_up, hand_over, with_the_team]
      model_calls: 4
      attempts: { find_tickets: 3, notify_team: 1 }
  The hand-over hangs:
    description: It may have gone through, so it is not sent twice.
    nodes: { look_up: [never_stops] }
    tools: { notify_team: [hangs] }
    expect: { status: failed, reason: tool_error, attempts: { notify_team: 1 } }
