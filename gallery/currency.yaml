loopwright: 1
name: Currency conversion
description: A tool step converts the money, so no model does the sum, and every way that it can fail takes the same branch.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }

state:
  question: { type: string, input: true, description: "A question such as: what is 250 euros in yen?" }
  request:
    type: object
    properties:
      amount: { type: number, minimum: 0 }
      base: { type: string, minLength: 3, maxLength: 3, description: The ISO 4217 code to convert from }
      target: { type: string, minLength: 3, maxLength: 3, description: The ISO 4217 code to convert to }
    required: [amount, base, target]
  quote: &quote
    type: object
    properties: { converted: { type: number }, rate: { type: number }, date: { type: string } }
    required: [converted, rate, date]
  reply: { type: string }

tools:
  convert:
    description: Convert an amount at the latest reference rate.
    effect: read
    http:
      url: "${RATES_URL}/convert"
      headers: { Authorization: "Bearer ${RATES_TOKEN}" }
    parameters:
      type: object
      properties: { amount: { type: number }, base: { type: string }, target: { type: string } }
      required: [amount, base, target]
    returns: *quote
    timeout_seconds: 5
    on_error: raise

nodes:
  start: { kind: entry, title: Question }
  understand:
    kind: agent
    title: Read the request
    system_prompt: You pick the amount and the two currencies out of a question. If it gives no amount, use 1.
    prompt: "{question}"
    writes: [request]
    max_tool_iterations: 0
  get_quote:
    kind: tool
    title: Convert
    tool: convert
    arguments: { amount: "{request.amount}", base: "{request.base}", target: "{request.target}" }
    writes: [quote]
  answer:
    kind: agent
    title: Give the result
    system_prompt: You report a currency conversion in one sentence, with its rate and date. Copy the figures exactly.
    prompt: "{request.amount} {request.base} is {quote.converted} {request.target}, at {quote.rate} on {quote.date}."
    writes: [reply]
    max_tool_iterations: 0
  explain:
    kind: agent
    title: Explain the failure
    system_prompt: You say in one sentence why a conversion failed and what to try next. Never quote a rate from memory.
    prompt: "Converting {request.base} to {request.target} failed: {last_error}"
    writes: [reply]
    max_tool_iterations: 0
  converted: { kind: end, title: Converted }
  no_rate: { kind: end, title: No rate, status: incomplete }

edges:
  - { from: start, to: understand }
  - { from: understand, to: get_quote }
  - { from: get_quote, to: answer }
  - { from: get_quote, to: explain, failure: true }
  - { from: answer, to: converted }
  - { from: explain, to: no_rate }

scenarios:
  The rate is known:
    tools: { convert: [{ returns: { converted: 92, rate: 0.92, date: "2026-03-02" } }] }
    expect: { status: answered, state: { quote: { converted: 92, rate: 0.92, date: "2026-03-02" } } }
  There is no rate:
    description: The tool has answered, so it is not tried again.
    tools: { convert: [{ returns: { success: false, message: No rate for XTS } }] }
    expect: { path: [start, understand, get_quote, explain, no_rate], attempts: { convert: 1 } }
  An error comes with status 200:
    description: It is retried, and never taken for a quote.
    tools: { convert: [error_under_200] }
    expect: { status: incomplete, visits: { answer: 0 }, attempts: { convert: 3 } }
