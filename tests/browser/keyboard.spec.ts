import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { chain, expect, reviewLoop, test } from "./pages/index.ts";

async function tabTo(editor, target) {
  for (let presses = 0; presses < 40; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await editor.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("a workflow with a loop is built and exported by keyboard alone", async ({
  page,
  editor,
  inspector,
}) => {
  const type = (text) => page.keyboard.type(text);
  const fill = (field, text) => tabTo(editor, field).then(() => type(text));
  const command = (words) => editor.press("ControlOrMeta+k").then(() => type(`${words}\n`));
  const add = async (kind, title) => {
    await editor.press("Escape", "a");
    await tabTo(editor, editor.canvas.kind(kind));
    await type(`\n${title}`);
  };

  await command("Start blank");
  await editor.press("ArrowRight");
  await expect(editor.canvas.selected).toHaveText(/Start/);
  await editor.press("a");
  await type("\nDraft");
  await fill(inspector.field("Prompt"), "Write a slogan.");
  await add("Router", "Review");
  await fill(inspector.field("Prompt"), "Is it catchy?");
  await add("End", "Done");
  await editor.press("Escape", "ArrowLeft", "c");
  await type("Draft\n");
  await expect(inspector.root.getByRole("heading", { name: "Edge" })).toBeVisible();
  await fill(inspector.field("Cap (times in a run)"), "2");
  await editor.press("ControlOrMeta+e");
  await tabTo(editor, editor.button("Start fresh each time", editor.dialog));
  await editor.press("Enter");
  await tabTo(editor, editor.button(/^Download/));
  const [download] = await Promise.all([page.waitForEvent("download"), editor.press("Enter")]);

  const { edges } = parse(await readFile(await download.path(), "utf8"));
  expect(edges).toMatchObject([
    { from: "start", to: "draft" },
    { from: "draft", to: "review" },
    { from: "review", to: "done" },
    { from: "review", to: "draft", max_times: 2 },
  ]);
});

test("arrows reach cards that are out of view, and each is announced", async ({
  page,
  editor,
  canvas,
}) => {
  await editor.open(chain(200));
  await editor.search("Step 150");
  await expect(canvas.card("n150")).toBeInViewport();
  await expect(canvas.card("n160")).toHaveCount(0);
  await canvas.root.focus();
  await editor.press(...Array(10).fill("ArrowRight"));
  await expect(canvas.card("n160")).toBeInViewport();
  await expect(page.locator("[data-announcer]")).toHaveText(/^Step 160\. Agent.*Next: Step 161/);
});

test("the palette finds words in a prompt, and puts the caret there", async ({
  editor,
  inspector,
}) => {
  await editor.open(reviewLoop());
  await editor.search("judge this");
  await expect(inspector.field("Title")).toHaveValue("Review");
  await expect(inspector.field("Prompt")).toBeFocused();
  await editor.search("no such words");
  await expect(editor.dialog).toContainText("Nothing matches");
});

test("the question mark lists the keys, and Escape gives the focus back", async ({
  editor,
  canvas,
}) => {
  await canvas.root.focus();
  await editor.press("?");
  await expect(editor.dialog).toHaveAccessibleName("Keyboard shortcuts");
  await expect(editor.dialog.getByRole("term")).toContainText(["Add a node", "Undo", "Export"]);
  await editor.press("Escape");
  await expect(canvas.root).toBeFocused();
});

test("a whole word picks its item in a menu", async ({ page, editor, canvas }) => {
  await editor.menu("Start blank");
  await canvas.drag(canvas.port("start"), await canvas.at(0.8, 0.3));
  await expect(canvas.kind("Agent")).toBeFocused();
  for (const word of ["Tool step", "End", "Agent"]) {
    await page.keyboard.type(word);
    await expect(canvas.kind(word)).toBeFocused();
  }
});
