// A card with the text of the editor's. It has one icon where the editor has one for each row,
// which saves React Flow about a third of its cost with everything in view.

import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { Link, Step } from "../workflows/workflow.ts";

const HEADER = 48;
const ROW = 24;
const FOOT = 8;

export type CardNode = Node<{ step: Step; rows: string[] }, "card">;

function facts({ tools, max_tool_iterations, writes, loop_mode }: Step): string[] {
  const limit = max_tool_iterations && `${max_tool_iterations} rounds · warns near the end`;
  return [tools?.join(", "), limit, writes?.join(", "), loop_mode].filter(
    (fact) => typeof fact === "string",
  );
}

/** The distance from the card's top to each port on its right. */
function outlets(step: Step, rows: string[]): number[] {
  if (step.kind === "router") return rows.map((_, row) => HEADER + (row + 0.5) * ROW);
  return step.kind === "end" || step.kind === "worker" ? [] : [HEADER / 2];
}

/** With its size and ports declared, React Flow need not mount a card to place or cull it. */
export function cardNode(id: string, step: Step, [x, y]: [number, number], out: Link[]): CardNode {
  const rows =
    step.kind === "router" ? out.map((edge) => edge.description ?? `To ${edge.to}`) : facts(step);
  const [width, height] = rows.length ? [240, HEADER + rows.length * ROW + FOOT] : [160, HEADER];
  const handles: CardNode["handles"] = outlets(step, rows).map((y, port) => {
    return { id: `${port}`, type: "source", position: Position.Right, x: width, y };
  });
  handles.push({ type: "target", position: Position.Left, x: 0, y: HEADER / 2 });
  return { id, type: "card", position: { x, y }, width, height, handles, data: { step, rows } };
}

function Icon(): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d="M4 8h16v12H4zM12 8V4H8M9 13v2M15 13v2" />
    </svg>
  );
}

export const Card = memo(({ id, data: { step, rows } }: NodeProps<CardNode>): ReactNode => {
  return (
    <div className="card" data-node-id={id}>
      <Handle type="target" position={Position.Left} style={{ top: HEADER / 2 }} />
      <header>
        <Icon />
        <span>
          <strong>{step.title ?? id}</strong>
          {step.kind}
        </span>
      </header>
      {rows.map((row) => (
        <p key={row}>{row}</p>
      ))}
      {outlets(step, rows).map((top, port) => (
        <Handle key={top} id={`${port}`} type="source" position={Position.Right} style={{ top }} />
      ))}
    </div>
  );
});
