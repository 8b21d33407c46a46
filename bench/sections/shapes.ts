import { growth, limitVerdict, printTable, type Row } from "../report.ts";
import type { Stage } from "../stage.ts";
import { typical } from "../workflows/typical.ts";
import { UNFRIENDLY } from "../workflows/unfriendly.ts";
import type { Workflow } from "../workflows/workflow.ts";

const NOTE =
  "Elapsed ms from choosing a file with no layout until it is arranged, checked and painted, " +
  "and for that first check alone.";

async function openEachSize(
  stage: Stage,
  sizes: number[],
  make: (size: number) => Workflow,
): Promise<Row[]> {
  const [openings, checks] = [new Map<number, number>(), new Map<number, number>()];
  const rows: Row[] = [];
  for (const size of sizes) {
    const file = stage.write(make(size));
    const { elapsed, check } = await stage.repeat(async (tab) => {
      await tab.takeChecks();
      const { elapsed } = await tab.open(file);
      return { elapsed, check: Math.max(...(await tab.takeChecks())) };
    });
    rows.push({
      Nodes: size,
      Open: elapsed,
      Target: limitVerdict(elapsed, size === 10_000 ? 1000 : undefined, "ms"),
      "Growth of opening": growth(openings.set(size, elapsed), size),
      Check: check,
      "Growth of checking": growth(checks.set(size, check), size),
    });
  }
  return rows;
}

export async function arrange(stage: Stage): Promise<void> {
  const unplaced = (size: number): Workflow => ({ ...typical(size).workflow, layout: {} });
  printTable("Arranging", NOTE, await openEachSize(stage, stage.options.sizes, unplaced));
}

export async function shapes(stage: Stage): Promise<void> {
  const rows: Row[] = [];
  for (const [shape, make] of Object.entries(UNFRIENDLY)) {
    const measured = await openEachSize(stage, stage.options.sizes.slice(-2), make);
    rows.push(...measured.map((row) => ({ Shape: shape, ...row })));
  }
  printTable("Unfriendly shapes", NOTE, rows);
}
