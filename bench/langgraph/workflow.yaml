loopwright: 1
name: Overhead bench
tools:
  lookup:
    description: Looks a key up.
    effect: read
    python: lookup:lookup
    parameters:
      type: object
      properties: { key: { type: string } }
      required: [key]
    returns:
      type: object
      properties: { found: { type: boolean } }
      required: [found]
nodes:
  start: { kind: entry }
  agent:
    kind: agent
    system_prompt: You look things up.
    prompt: Look it up.
    tools: [lookup]
    max_tool_iterations: 100
edges:
  - { from: start, to: agent }
