// A workflow of any size with no findings: rows of branches, workers, review loops and chains.

import {
  agent,
  begin,
  type Link,
  modelRouter,
  type Point,
  prose,
  type Step,
  type Workflow,
} from "./workflow.ts";

const CELL = { width: 320, height: 210 };
const BLOCK = { nodes: 7, columns: 5, lines: 2 };
/** Rows² per block, for a drawing about half again as wide as it is high. */
const ROW_DENSITY = 2.5;

/** Somewhere to gesture: the middle of an agent's card, and empty canvas close by. */
export interface Spot {
  id: string;
  card: Point;
  gap: Point;
}

/** An edge that waits for the next node. */
type Loose = Omit<Link, "to">;

class Drawing {
  readonly workflow: Workflow;
  readonly spots: Spot[] = [];
  /** The cell where the next node goes. */
  column = 0;
  line = 0;

  constructor(name: string) {
    this.workflow = { ...begin(name), layout: { start: [-CELL.width, 0] } };
  }

  add(make: (id: string) => Step, incoming: Loose[], across = 0, down = 0): string {
    const [column, line] = [this.column + across, this.line + down];
    const id = `n${line}_${column}`;
    this.workflow.nodes[id] = make(id);
    this.workflow.layout[id] = [column * CELL.width, line * CELL.height];
    this.workflow.edges.push(...incoming.map((edge) => ({ ...edge, to: id })));
    return id;
  }

  /** An agent with a worker, a branch that meets again, and a review loop. */
  addBlock(incoming: Loose): Loose {
    const plan = this.add(agent, [incoming]);
    this.add(worker, [{ from: plan }], 0, 1);
    const branch = this.add(rulesRouter, [{ from: plan }], 1);
    const upper = this.add(agent, [{ from: branch, when: HAS_NOTES }], 2);
    const lower = this.add(agent, [{ from: branch }], 2, 1);
    const draft = this.add(drafter, [{ from: upper }, { from: lower }], 3);
    const review = this.add(modelRouter, [{ from: draft }], 4);
    this.workflow.edges.push({ from: review, to: draft, description: "Revise", max_times: 2 });

    const [x, y] = [(this.column + 3) * CELL.width, this.line * CELL.height];
    this.spots.push({
      id: draft,
      card: { x: x + 120, y: y + 60 },
      gap: { x: x + 280, y: y + 310 },
    });
    this.column += BLOCK.columns;
    return { from: review, description: "Accept", fallback: true };
  }

  /** As many blocks as fit in `size` nodes, a chain for the rest, and then an end. */
  addRow(incoming: Loose, size: number): void {
    let loose = incoming;
    this.column = 1;
    for (let left = size; left >= BLOCK.nodes; left -= BLOCK.nodes) loose = this.addBlock(loose);
    for (let left = size % BLOCK.nodes; left > 0; left--, this.column++) {
      loose = { from: this.add(agent, [loose]) };
    }
    this.add(() => ({ kind: "end" }), [loose]);
    this.column = 0;
    this.line += BLOCK.lines;
  }
}

const HAS_NOTES = [{ variable: "notes", is: "not_empty" }];

function rulesRouter(id: string): Step {
  return { kind: "router", title: `Branch ${id}`, decided_by: "rules" };
}

function drafter(id: string): Step {
  return agent(id, { loop_mode: "continue", loop_feedback: "routing_reason" });
}

function worker(id: string): Step {
  return {
    kind: "worker",
    title: `Worker ${id}`,
    description: "Looks one thing up.",
    system_prompt: prose(id),
    tools: ["search"],
    max_tool_iterations: 5,
  };
}

export function typical(size: number): { workflow: Workflow; spots: Spot[] } {
  const drawing = new Drawing(`Typical, ${size} nodes`);
  const rows = Math.floor(Math.sqrt((size / BLOCK.nodes) * ROW_DENSITY));
  // Each row has an end, and either the entry or a router that passes the run down.
  const inRows = size - 2 * rows;
  let loose: Loose = { from: "start" };
  for (let row = 0; row < rows; row++) {
    const share = Math.floor((inRows + row) / rows);
    if (row === rows - 1) drawing.addRow(loose, share);
    else {
      const from = drawing.add(modelRouter, [loose]);
      drawing.addRow({ from, description: "This desk" }, share);
      loose = { from, description: "Another desk", fallback: true };
    }
  }
  return drawing;
}
