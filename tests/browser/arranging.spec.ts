import { box, centre, expect, reviewLoop, test, twoSteps } from "./pages/index.ts";

test.beforeEach(({ editor }) => editor.open(twoSteps()));

test("a box selects cards, which then move together", async ({ page, editor, canvas }) => {
  const [plan, write] = [await box(canvas.card("plan")), await box(canvas.card("write"))];
  await page.keyboard.down("Shift");
  await canvas.drag(
    { x: plan.x - 10, y: plan.y - 30 },
    { x: write.x + write.width + 20, y: write.y + write.height + 20 },
  );
  await page.keyboard.up("Shift");
  await expect(canvas.selected).toHaveText([/Plan/, /Write/]);

  const from = await centre(canvas.card("plan"));
  await canvas.drag(from, { x: from.x, y: from.y - 70 });
  const { layout } = await editor.file();
  expect(layout.plan[1]).toBeLessThan(-50);
  expect(layout).toEqual({
    ...twoSteps().layout,
    plan: [220, layout.plan[1]],
    write: [600, layout.plan[1]],
  });
});

test("a guide lines a dragged card up with another", async ({ page, editor, canvas }) => {
  const [done, plan] = [await box(canvas.card("done")), await box(canvas.card("plan"))];
  const from = await centre(canvas.card("done"));
  await canvas.carry(from, { x: from.x + plan.x - done.x + 4, y: from.y });
  await expect(canvas.root.locator(".guides")).toHaveAttribute("d", /^M/);
  await page.mouse.up();
  expect((await editor.file()).layout.done[0]).toBe(220);
});

test("Arrange reads left to right in running order", async ({ editor }) => {
  const layout = { start: [600, 0], draft: [300, 300], review: [0, 0], done: [0, 400] };
  await editor.open({ ...reviewLoop(), layout });
  await editor.button("Arrange").click();
  const arranged = Object.entries((await editor.file()).layout).sort(([, a], [, b]) => a[0] - b[0]);
  expect(arranged.map(([id]) => id)).toEqual(["start", "draft", "review", "done"]);
});

test("a note is written, moved and deleted", async ({ page, editor, canvas }) => {
  await canvas.drag(editor.button("Add note"), await canvas.at(0.3, 0.75));
  await page.keyboard.type("Ask legal");
  const note = page.getByRole("note");
  await expect(note).toHaveText("Ask legal");
  const before = (await editor.file()).notes.note;
  await canvas.drag(note, await canvas.at(0.45, 0.75));
  expect((await editor.file()).notes.note.at[0]).toBeGreaterThan(before.at[0]);
  await canvas.select("plan");
  await editor.press("ControlOrMeta+k");
  await page.keyboard.type("legal");
  await editor.press("Enter");
  await expect(page.getByRole("textbox", { name: "Note" })).toBeFocused();
  await canvas.click(note);
  await editor.press("Delete");
  await expect(note).toBeHidden();
});

test("a copy pasted in another tab brings its variables and tools", async ({ editor, newTab }) => {
  await editor.open(reviewLoop());
  await editor.canvas.select("draft");
  await editor.press("ControlOrMeta+c");

  const other = await newTab("./?blank");
  await other.canvas.click(await other.canvas.at(0.2, 0.2));
  await other.press("ControlOrMeta+v");
  const { nodes, state, tools } = await other.file();
  expect(nodes.draft).toEqual(reviewLoop().nodes.draft);
  expect({ state, tools }).toEqual({ state: reviewLoop().state, tools: reviewLoop().tools });
});

test("a duplicate has the settings and an id of its own", async ({ editor, canvas }) => {
  await canvas.select("plan");
  await editor.press("ControlOrMeta+d");
  const { nodes } = await editor.file();
  const planners = Object.keys(nodes).filter((id) => nodes[id].prompt === "Plan an essay.");
  expect(planners.map((id) => nodes[id].title)).toEqual(["Plan", "Plan (2)"]);
});

test("a drag, a burst of typing and a deletion are one undo step each", async ({
  editor,
  canvas,
  inspector,
}) => {
  const steps = [
    async () => canvas.drag(canvas.card("done"), await canvas.at(0.4, 0.8)),
    () => inspector.type("Title", "All finished"),
    () => canvas.select("plan").then(() => editor.press("Backspace")),
  ];
  const versions = [await editor.file()];
  for (const step of steps) {
    await step();
    versions.push(await editor.file());
  }
  for (const version of versions.toReversed().slice(1)) {
    await editor.press("ControlOrMeta+z");
    expect(await editor.file()).toEqual(version);
  }
  await expect(editor.button("Undo")).toBeDisabled();
  await editor.press(...steps.map(() => "ControlOrMeta+Shift+z"));
  expect(await editor.file()).toEqual(versions.at(-1));
});

test("a card that grows moves those below it", async ({ editor, canvas, inspector }) => {
  const workflow = twoSteps();
  workflow.layout = { start: [0, 0], plan: [220, 0], write: [220, 90], done: [220, 180] };
  await editor.open(workflow);
  await canvas.select("plan");
  await inspector.type("Writes", "outline\n");
  const { layout } = await editor.file();
  expect(layout).toMatchObject({ plan: [220, 0], write: [220, 128], done: [220, 232] });
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(workflow);
});
