import { setTimeout as sleep } from "node:timers/promises";
import { printTable, verdict } from "../report.ts";
import type { Stage } from "../stage.ts";
import { typical } from "../workflows/typical.ts";

const SECONDS = 3;

export async function idle(stage: Stage): Promise<void> {
  const size = Math.max(...stage.options.sizes);
  const row = await stage.visit(stage.editor, async (tab) => {
    await tab.open(stage.write(typical(size).workflow));
    await sleep(SECONDS * 1000);
    await stage.browser.startTracing(tab.page, { categories: ["devtools.timeline"] });
    const { main } = await tab.meter.measure(() => sleep(SECONDS * 1000));
    const trace: { traceEvents: { name: string }[] } = JSON.parse(
      (await stage.browser.stopTracing()).toString(),
    );
    const count = (...names: string[]): number =>
      trace.traceEvents.filter(({ name }) => names.includes(name)).length;
    const [frames, timers] = [count("PrePaint"), count("TimerFire", "FireIdleCallback")];
    return {
      Nodes: size,
      Frames: frames,
      Timers: timers,
      "Main-thread CPU, ms": main,
      Target: verdict("None", frames + timers === 0),
    };
  });
  printTable("Idle", `Over ${SECONDS} seconds without input.`, [row]);
}
