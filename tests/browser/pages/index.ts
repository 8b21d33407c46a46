// Specs import `test` from here to get the editor, already open at its first example.

import { test as base } from "../harness/index.ts";
import { Editor } from "./editor.ts";

export { expect } from "../harness/index.ts";
export { box, centre } from "./canvas.ts";
export { loopwright } from "./command-line.ts";
export { Editor } from "./editor.ts";
export { chain, reviewLoop, twoSteps } from "./workflows.ts";

type Parts = Pick<Editor, "canvas" | "inspector">;

export const test = base.extend<Parts & { editor: Editor; newTab(url?: string): Promise<Editor> }>({
  // The camera jumps instead of flying, so that a card is where it was measured.
  contextOptions: { reducedMotion: "reduce" },
  editor: async ({ page }, use) => use(await Editor.visit(page)),
  canvas: ({ editor }, use) => use(editor.canvas),
  inspector: ({ editor }, use) => use(editor.inspector),
  newTab: ({ context }, use) => use(async (url) => Editor.visit(await context.newPage(), url)),
});
