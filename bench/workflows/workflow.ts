// As much of the file format as the benchmarks write.

export interface Point {
  x: number;
  y: number;
}

export interface Step {
  kind: "entry" | "agent" | "router" | "worker" | "end";
  title?: string;
  description?: string;
  decided_by?: "rules";
  system_prompt?: string;
  prompt?: string;
  reads?: string[];
  writes?: string[];
  tools?: string[];
  max_tool_iterations?: number;
  loop_mode?: "fresh" | "continue";
  loop_feedback?: string;
}

export interface Link {
  from: string;
  to: string;
  description?: string;
  when?: { variable: string; is: string }[];
  max_times?: number;
  fallback?: boolean;
}

export interface Workflow {
  loopwright: 1;
  name: string;
  state: Record<string, object>;
  tools: Record<string, object>;
  nodes: Record<string, Step>;
  edges: Link[];
  layout: Record<string, [number, number]>;
}

const PROMPT_LENGTH = 400;

export function prose(id: string, ending = ""): string {
  const sentence = `You are step ${id}. Weigh the evidence, and say what is still unknown. `;
  return "".padEnd(PROMPT_LENGTH - ending.length, sentence) + ending;
}

/** A workflow with an input, a tool and an entry named `start`. */
export function begin(name: string): Workflow {
  const search = {
    description: "Search the archive.",
    effect: "read",
    http: { url: "https://archive.example/search" },
    parameters: { type: "object", properties: { query: { type: "string" } } },
    returns: { type: "object" },
  };
  return {
    loopwright: 1,
    name,
    state: {
      request: { type: "string", input: true },
      notes: { type: "array", items: { type: "string" }, merge: "append" },
    },
    tools: { search },
    nodes: { start: { kind: "entry" } },
    edges: [],
    layout: {},
  };
}

/** An agent whose prompt ends in a placeholder. */
export function agent(id: string, settings: Partial<Step> = {}): Step {
  return {
    kind: "agent",
    title: `Step ${id}`,
    prompt: prose(id, " {request}"),
    writes: ["notes"],
    tools: ["search"],
    max_tool_iterations: 15,
    ...settings,
  };
}

export function modelRouter(id: string): Step {
  return { kind: "router", title: `Review ${id}`, system_prompt: prose(id), reads: ["notes"] };
}
