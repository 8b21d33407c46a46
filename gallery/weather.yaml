loopwright: 1
name: Honest weather
description: When the forecast service breaks, the agent tries a simpler request, then a saved forecast, and says how fresh its answer is.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }

state:
  question: { type: string, input: true, description: "A question such as: will it rain in Porto tomorrow?" }
  answer: { type: string }
  source:
    type: string
    enum: [live, saved, none]
    description: Where the figures in the answer come from

tools:
  get_forecast:
    description: Get the forecast for a place.
    effect: read
    http:
      url: "${WEATHER_URL}/forecast"
      headers: { Authorization: "Bearer ${WEATHER_TOKEN}" }
    parameters: &place
      type: object
      properties:
        place: { type: string }
        detail: { type: string, enum: [hourly, daily], default: hourly }
      required: [place]
    returns: &forecast
      type: object
      properties:
        live: { type: boolean }
        issued_at: { type: string }
        summary: { type: string }
        celsius: { type: number, minimum: -90, maximum: 60 }
        rain_chance: { type: number, minimum: 0, maximum: 1 }
      required: [live, issued_at, summary, celsius]
    timeout_seconds: 4
    retry_with: [{ detail: daily }]
    fallback: saved_forecast
  saved_forecast:
    description: Get the last forecast that was saved for a place.
    effect: read
    http: { url: "${WEATHER_CACHE_URL}/forecast" }
    parameters: *place
    returns: *forecast
    timeout_seconds: 2
    retries: 0

nodes:
  start: { kind: entry, title: Question }
  forecast:
    kind: agent
    title: Forecast
    system_prompt: |-
      You answer questions about the weather, using only figures that the tool returned.
      If a forecast is not live, say when it was issued, and give the source as saved.
      If you got no forecast, say so, and give the source as none. Never estimate from the season.
    prompt: "{question}"
    writes: [answer, source]
    tools: [get_forecast]
    max_tool_iterations: 5
    max_tool_calls: 5
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Answer now, and name any place that you could not look up.
  freshness: { kind: router, title: "How fresh is it?", decided_by: rules }
  live: { kind: end, title: Live forecast }
  saved: { kind: end, title: Older forecast, status: incomplete }
  unavailable: { kind: end, title: No forecast, status: failed }

edges:
  - { from: start, to: forecast }
  - { from: forecast, to: freshness }
  - { from: freshness, to: live, when: [{ variable: source, is: equal, value: live }] }
  - { from: freshness, to: saved, when: [{ variable: source, is: equal, value: saved }] }
  - { from: freshness, to: unavailable }

scenarios:
  The service recovers on the second try:
    tools: { get_forecast: [rate_limited, works] }
    expect: { status: answered, attempts: { get_forecast: 2, saved_forecast: 0 } }
  The service sends an error page:
    description: After three tries, the saved forecast stands in.
    nodes: { forecast: [{ calls: get_forecast }, { writes: { source: saved } }] }
    tools: { get_forecast: [html_502] }
    expect: { status: incomplete, attempts: { get_forecast: 3, saved_forecast: 1 } }
  Both sources are broken:
    nodes: { forecast: [{ calls: get_forecast }, { writes: { source: none } }] }
    tools: { get_forecast: [hangs], saved_forecast: [cut_off_json] }
    expect: { path: [start, forecast, freshness, unavailable], notices: { degraded_tool: 2 } }
