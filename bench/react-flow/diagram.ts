import { type Edge, MarkerType } from "@xyflow/react";
import type { Link, Workflow } from "../workflows/workflow.ts";
import { type CardNode, cardNode } from "./card.tsx";

export interface Diagram {
  nodes: CardNode[];
  edges: Edge[];
}

export function diagram(workflow: Workflow): Diagram {
  const leaving = new Map<string, Link[]>(Object.keys(workflow.nodes).map((id) => [id, []]));
  const edges = workflow.edges.map((link, index): Edge => {
    const route = (leaving.get(link.from)?.push(link) ?? 1) - 1;
    return {
      id: `${index}`,
      source: link.from,
      sourceHandle: `${workflow.nodes[link.from]?.kind === "router" ? route : 0}`,
      target: link.to,
      label: link.max_times && `≤ ${link.max_times}×`,
      markerEnd: { type: MarkerType.ArrowClosed },
    };
  });
  const nodes = Object.entries(workflow.nodes).map(([id, step]) =>
    cardNode(id, step, workflow.layout[id] ?? [0, 0], leaving.get(id) ?? []),
  );
  return { nodes, edges };
}
