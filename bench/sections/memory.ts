import assert from "node:assert/strict";
import { limitVerdict, printTable, verdict } from "../report.ts";
import type { Stage } from "../stage.ts";
import type { Tab } from "../tab.ts";
import { type Spot, typical } from "../workflows/typical.ts";

/** More edits than the history keeps. */
const TO_FILL_HISTORY = 220;
const FURTHER = 1000;
/** The growth that still counts as flat. */
const NOISE = 1.05;

async function megabytes(tab: Tab): Promise<number> {
  await tab.rest();
  const bytes = "performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)";
  // That figure leaves out WebAssembly's memory. Starting the editor again only returns its exports.
  const wasm = `import("./editor.js").then((editor) => editor.default())
    .then(({ memory }) => memory.buffer.byteLength)`;
  return ((await tab.page.evaluate<number>(bytes)) + (await tab.page.evaluate<number>(wasm))) / 1e6;
}

/** Moves and keystrokes in turn, so that each is an undo step of its own. */
async function edit(tab: Tab, spot: Spot, edits: number): Promise<void> {
  const prompt = await tab.promptOf(spot);
  const [camera, text] = [await tab.camera(), await prompt.inputValue()];
  const aside = { x: spot.card.x, y: spot.card.y + 50 };
  for (let done = 0; done < edits; done += 4) {
    await tab.mouse.drag(spot.card, { x: 0, y: 50 }, 2);
    await prompt.press("Space");
    await tab.mouse.drag(aside, { x: 0, y: -50 }, 2);
    await prompt.press("Space");
  }
  assert.deepEqual(await tab.camera(), camera, "A drag missed the card.");
  assert.equal((await prompt.inputValue()).length, text.length + edits / 2, "Keys were lost.");
}

export async function memory(stage: Stage): Promise<void> {
  const size = Math.max(...stage.options.sizes);
  const { workflow, spots } = typical(size);
  const row = await stage.visit(stage.editor, async (tab) => {
    await tab.open(stage.write(workflow));
    const opened = await megabytes(tab);
    await tab.closeIn(spots);
    const spot = await tab.aim(spots);
    await edit(tab, spot, TO_FILL_HISTORY);
    const full = await megabytes(tab);
    await edit(tab, spot, FURTHER);
    const later = await megabytes(tab);
    return {
      Nodes: size,
      Opened: opened,
      [`After ${TO_FILL_HISTORY} edits`]: full,
      [`After ${FURTHER} more`]: later,
      Target: limitVerdict(Math.max(opened, full, later), 150, "MB"),
      Growth: verdict("Flat", later <= full * NOISE),
    };
  });
  printTable("Memory", "MB of JavaScript, DOM and WebAssembly memory, in one run.", [row]);
}
