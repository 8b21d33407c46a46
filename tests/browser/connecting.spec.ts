import { expect, test, twoSteps } from "./pages/index.ts";

const AS_OPENED = ["start → plan", "plan → write", "write → done"];

test.beforeEach(({ editor }) => editor.open(twoSteps()));

test("a wire dropped on empty space adds a connected node", async ({ page, editor, canvas }) => {
  await canvas.drag(canvas.port("plan", "failure"), await canvas.at(0.4, 0.8));
  await canvas.pick("End");
  await page.keyboard.type("Gave up");
  expect((await editor.file()).edges[3]).toEqual({ from: "plan", to: "gave_up", failure: true });
});

test("an edge's head and tail can each be rewired", async ({ editor, canvas }) => {
  await canvas.drag(await canvas.along(0, 0.8), canvas.card("write"));
  await canvas.drag(await canvas.along(2, 0.1), canvas.card("plan"));
  expect(await editor.edges()).toEqual(["start → write", "plan → write", "plan → done"]);
});

test("a node from the palette is spliced into an edge", async ({ editor, canvas }) => {
  await canvas.drag(editor.button("Add router"), await canvas.along(1));
  expect(await editor.edges()).toEqual([
    "start → plan",
    "plan → router",
    "write → done",
    "router → write",
  ]);
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(twoSteps());
});

test("a loose card is spliced into the edge it is dropped on", async ({ editor, canvas }) => {
  await canvas.click(await canvas.at(0.3, 0.8), 2);
  await canvas.pick("Agent");
  await canvas.drag(canvas.card("agent"), await canvas.along(1));
  expect(await editor.edges()).toEqual(expect.arrayContaining(["plan → agent", "agent → write"]));
});

test("a target that cannot take a wire says why", async ({ page, editor, canvas }) => {
  await canvas.carry(canvas.port("write"), canvas.card("start"));
  await expect(canvas.verdict).toContainText(/entry/i);
  await page.mouse.up();
  expect(await editor.edges()).toEqual(AS_OPENED);
});

test("a loop and a new error are previewed before release", async ({ page, editor, canvas }) => {
  await canvas.carry(canvas.port("write"), canvas.card("plan"));
  await expect(canvas.verdict).toContainText(/Makes a loop\. \S+/);
  await expect(editor.status).toHaveText("Ready");
  await editor.press("Escape");
  await page.mouse.up();
  expect(await editor.edges()).toEqual(AS_OPENED);
});

test("a second edge is flagged, and never replaces the first", async ({ editor, canvas }) => {
  await canvas.drag(canvas.port("plan"), canvas.card("done"));
  await expect(editor.problem("several-next-steps")).toBeVisible();
  expect(await editor.edges()).toEqual([...AS_OPENED, "plan → done"]);
});

test("an edge is selected and deleted", async ({ editor, canvas }) => {
  await canvas.click(await canvas.along(2));
  await editor.press("Delete");
  await expect(canvas.card("write")).toContainText("Ends the run");
  expect(await editor.edges()).toEqual(AS_OPENED.slice(0, 2));
});

test("flow, failure and worker edges differ by more than colour", async ({ editor, canvas }) => {
  await editor.openExample("Writer and reviewer");
  const pattern = (role) =>
    canvas.root
      .locator(`[data-role=${role}] .line`)
      .first()
      .evaluate((line) => getComputedStyle(line).strokeDasharray);
  expect(new Set(await Promise.all(["flow", "failure", "binding"].map(pattern))).size).toBe(3);
});

test("the view pans while a wire is held at its border", async ({ canvas }) => {
  const before = await canvas.camera();
  await canvas.carry(canvas.port("write"), await canvas.at(0.995, 0.5));
  await expect.poll(async () => (await canvas.camera()).x).toBeLessThan(before.x - 50);
});
