// Small workflows for specs to open and change.

type Settings = Record<string, unknown>;

export interface Workflow {
  loopwright: 1;
  name: string;
  nodes: Record<string, Settings>;
  edges: ({ from: string; to: string } & Settings)[];
  layout: Record<string, [number, number]>;
  state?: Record<string, Settings>;
  tools?: Record<string, Settings>;
  notes?: Record<string, Settings>;
}

/** Start → Plan → Write → Done, with no findings. */
export function twoSteps(): Workflow {
  return {
    loopwright: 1,
    name: "Two steps",
    nodes: {
      start: { kind: "entry", title: "Start" },
      plan: { kind: "agent", title: "Plan", prompt: "Plan an essay." },
      write: { kind: "agent", title: "Write", prompt: "Write the essay." },
      done: { kind: "end", title: "Done" },
    },
    edges: [
      { from: "start", to: "plan" },
      { from: "plan", to: "write" },
      { from: "write", to: "done" },
    ],
    layout: { start: [0, 0], plan: [220, 0], write: [600, 0], done: [660, 240] },
  };
}

/** A draft that a review may send back twice, with no findings. */
export function reviewLoop(): Workflow {
  return {
    loopwright: 1,
    name: "Review loop",
    state: { topic: { type: "string", input: true }, text: { type: "string" } },
    tools: { search: { description: "Search the web.", effect: "read", python: "tools:search" } },
    nodes: {
      start: { kind: "entry", title: "Start" },
      draft: {
        kind: "agent",
        title: "Draft",
        prompt: "Write about {topic}.",
        writes: ["text"],
        tools: ["search"],
        max_tool_iterations: 5,
        loop_mode: "continue",
        loop_feedback: "routing_reason",
      },
      review: { kind: "router", title: "Review", prompt: "Judge this: {text}" },
      done: { kind: "end", title: "Done" },
    },
    edges: [
      { from: "start", to: "draft" },
      { from: "draft", to: "review" },
      { from: "review", to: "done", description: "It is good", fallback: true },
      { from: "review", to: "draft", description: "It needs work", max_times: 2 },
    ],
    layout: { start: [0, 0], draft: [200, 0], review: [540, 0], done: [880, 40] },
  };
}

/** An entry and agents in a row, `n0` onwards, with no layout. */
export function chain(length: number): Workflow {
  const ids = Array.from({ length }, (_, index) => `n${index}`);
  const node = (index: number): Settings =>
    index === 0 ? { kind: "entry" } : { kind: "agent", title: `Step ${index}`, prompt: "Go on." };
  return {
    loopwright: 1,
    name: "Chain",
    nodes: Object.fromEntries(ids.map((id, index) => [id, node(index)])),
    edges: ids.slice(1).map((to, index) => ({ from: `n${index}`, to })),
    layout: {},
  };
}
