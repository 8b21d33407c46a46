// React Flow, tuned, with the editor's test hooks and keys so that one driver serves both.
// The address sets the drawing area, `cull`, and whether a file opens with a `fit` view.

import {
  Background,
  getViewportForBounds,
  MiniMap,
  ReactFlow,
  ReactFlowProvider,
  useNodesState,
  useReactFlow,
  type Viewport,
} from "@xyflow/react";
import { type ChangeEvent, type ReactNode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Card, type CardNode } from "./card.tsx";
import { type Diagram, diagram } from "./diagram.ts";

const query = new URLSearchParams(location.search);
const pixels = (name: string): number => Number(query.get(name));
const AREA = {
  left: pixels("x"),
  top: pixels("y"),
  width: pixels("width"),
  height: pixels("height"),
};
const NODE_TYPES = { card: Card };
const LEAST_ZOOM = 0.0001;
const BACKDROP = (
  <>
    <Background />
    <MiniMap />
  </>
);

function fitting(nodes: CardNode[]): Viewport {
  const x = Math.min(...nodes.map(({ position }) => position.x));
  const width = Math.max(...nodes.map((node) => node.position.x + (node.width ?? 0))) - x;
  const height = Math.max(...nodes.map((node) => node.position.y + (node.height ?? 0)));
  const margin = { x: "28px", y: "56px" } as const;
  const bounds = { x, y: 0, width, height };
  return getViewportForBounds(bounds, AREA.width, AREA.height, LEAST_ZOOM, 1, margin);
}

/** Only when a gesture ends, so that the hook costs React Flow nothing during one. */
function publishCamera(_: unknown, { x, y, zoom }: Viewport): void {
  document.querySelector("[data-canvas]")?.setAttribute("data-camera", `${x} ${y} ${zoom}`);
}

function App(): ReactNode {
  const flow = useReactFlow();
  const [opened, setOpened] = useState<Diagram>({ nodes: [], edges: [] });
  const [nodes, setNodes, onNodesChange] = useNodesState(opened.nodes);
  const [moved, setMoved] = useState(false);
  const [onNodeDragStop] = useState(() => (): void => setMoved(true));

  useEffect(() => {
    document.onkeydown = ({ key }): void => {
      if (key === "0") flow.zoomTo(1);
      if (key === "1") flow.setViewport(fitting(opened.nodes));
    };
  }, [flow, opened]);

  async function open({ target }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const next = diagram(JSON.parse((await target.files?.[0]?.text()) ?? ""));
    flow.setViewport(query.has("fit") ? fitting(next.nodes) : { x: 0, y: 0, zoom: 1 });
    setOpened(next);
    setNodes(next.nodes);
  }

  function undo(): void {
    setNodes(opened.nodes);
    setMoved(false);
  }

  return (
    <>
      <input type="file" onChange={open} />
      <button type="button" disabled={!moved} onClick={undo}>
        Undo
      </button>
      <div data-canvas data-nodes={nodes.length} style={{ position: "absolute", ...AREA }}>
        <ReactFlow
          nodes={nodes}
          edges={opened.edges}
          nodeTypes={NODE_TYPES}
          onNodesChange={onNodesChange}
          onNodeDragStop={onNodeDragStop}
          onMoveEnd={publishCamera}
          onlyRenderVisibleElements={query.has("cull")}
          minZoom={LEAST_ZOOM}
          panOnScroll
          panOnScrollSpeed={1}
        >
          {BACKDROP}
        </ReactFlow>
      </div>
    </>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <ReactFlowProvider>
    <App />
  </ReactFlowProvider>,
);
