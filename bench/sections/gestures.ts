import assert from "node:assert/strict";
import type { Cost } from "../meter.ts";
import { figure, printTable, type Row, ratioVerdict, times } from "../report.ts";
import { type Stage, WARM_UP } from "../stage.ts";
import { distance, type Tab } from "../tab.ts";
import { type Spot, typical } from "../workflows/typical.ts";

const GESTURES = ["Drag", "Pan", "Zoom"] as const;
const TRAVEL = { x: -120, y: -40 };

const VIEWS = {
  far: {
    title: "Gestures with everything in view",
    targets: { 1000: 4, 10000: 20 } as Record<number, number>,
    aboveEmptyPage: false,
  },
  near: {
    title: "Gestures at 100%",
    targets: { 10: 1, 100: 1, 1000: 2, 10000: 2 } as Record<number, number>,
    aboveEmptyPage: true,
  },
};

type Gesture = (typeof GESTURES)[number];
type View = keyof typeof VIEWS;
type Costs = Record<`${View} ${Gesture} ${keyof Cost}`, number>;

/** The cost of one step, with its share of the press, the release and the rest that follows. */
async function perform(tab: Tab, gesture: Gesture, spot: Spot, steps: number): Promise<Cost> {
  const from = gesture === "Drag" ? spot.card : spot.gap;
  await tab.mouse.hover(from);
  const { main, all } = await tab.meter.measure(async () => {
    await (gesture === "Zoom" ? tab.mouse.zoom(from, steps) : tab.mouse.drag(from, TRAVEL, steps));
    await tab.rest();
  });
  return { main: main / steps, all: all / steps };
}

async function performChecked(
  tab: Tab,
  gesture: Gesture,
  spots: Spot[],
  steps: number,
): Promise<Cost> {
  const [spot, before] = [await tab.aim(spots), await tab.camera()];
  const cost = await perform(tab, gesture, spot, steps);
  const after = await tab.camera();
  assert.equal(await tab.undo.isEnabled(), gesture === "Drag", `${gesture}: only a drag edits.`);
  if (gesture === "Drag") {
    assert.deepEqual(after, before, "The drag moved the view.");
    await tab.undo.click();
    await tab.rest();
  } else if (gesture === "Pan") {
    const expected = { x: before.x + TRAVEL.x, y: before.y + TRAVEL.y };
    assert(distance(after, expected) < 20, "The view did not follow the pointer.");
  } else assert(after.zoom < before.zoom, "The view did not zoom out.");
  return cost;
}

async function inEachView(
  measure: (gesture: Gesture) => Promise<Cost>,
  closeIn?: () => Promise<void>,
): Promise<Costs> {
  const costs = {} as Costs;
  for (const view of ["far", "near"] as const) {
    if (view === "near") await closeIn?.();
    for (const gesture of GESTURES) {
      const { main, all } = await measure(gesture);
      costs[`${view} ${gesture} main`] = main;
      costs[`${view} ${gesture} all`] = all;
    }
  }
  return costs;
}

async function onEmptyPage(stage: Stage): Promise<Costs> {
  const at = { x: 600, y: 400 };
  const { empty } = await stage.compare({ empty: "about:blank" }, async (tab) => {
    // Otherwise Ctrl+wheel would zoom the page itself.
    await tab.page.evaluate("addEventListener('wheel', e => e.preventDefault(), {passive: false})");
    const spot = { id: "", card: at, gap: at };
    return inEachView((gesture) => perform(tab, gesture, spot, stage.options.steps));
  });
  return empty;
}

export async function gestures(stage: Stage): Promise<void> {
  const urls = {
    ours: stage.editor,
    plain: await stage.reactFlow("fit"),
    culled: await stage.reactFlow("fit", "cull"),
  };
  const empty = await onEmptyPage(stage);
  const rows: Record<View, Row[]> = { far: [], near: [] };
  for (const size of stage.options.sizes) {
    const { workflow, spots } = typical(size);
    const file = stage.write(workflow);
    const { ours, plain, culled } = await stage.compare(urls, async (tab) => {
      for (const gesture of GESTURES) await performChecked(tab, gesture, WARM_UP.spots, 8);
      await tab.open(file);
      const measure = (gesture: Gesture): Promise<Cost> =>
        performChecked(tab, gesture, spots, stage.options.steps);
      return inEachView(measure, () => tab.closeIn(spots));
    });
    for (const view of ["far", "near"] as const) {
      for (const gesture of GESTURES) {
        const [main, all] = [`${view} ${gesture} main`, `${view} ${gesture} all`] as const;
        const peer = culled[main] < plain[main] ? culled : plain;
        const floor = VIEWS[view].aboveEmptyPage ? empty[main] : 0;
        const ratio = (peer[main] - floor) / Math.max(ours[main] - floor, 0);
        rows[view].push({
          Nodes: size,
          Gesture: gesture,
          Loopwright: ours[main],
          "React Flow": `${figure(peer[main])}${peer === culled ? ", culled" : ""}`,
          "Empty page": empty[main],
          Ratio: times(ratio),
          Target: ratioVerdict(ratio, VIEWS[view].targets[size]),
          "All processes, Loopwright": ours[all],
          "All processes, React Flow": peer[all],
        });
      }
    }
  }
  for (const view of ["far", "near"] as const) {
    const ratios = VIEWS[view].aboveEmptyPage
      ? " Ratios are of the cost above the empty page's."
      : "";
    printTable(VIEWS[view].title, `Main-thread CPU in ms for each step.${ratios}`, rows[view]);
  }
}
