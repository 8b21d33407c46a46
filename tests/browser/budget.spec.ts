import { box, expect, loopwright, reviewLoop, test } from "./pages/index.ts";

test.beforeEach(({ editor }) => editor.open(reviewLoop()));

test("the budget changes while a limit is dragged", async ({ page, editor, canvas, inspector }) => {
  const calls = async () => Number((await editor.worstCase.innerText()).replace(/\D/g, ""));
  const before = await calls();
  await canvas.select("draft");
  const slider = inspector.field("Tool rounds slider");
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await box(slider);
  const at = (share) => ({ x: x + width * share, y: y + height / 2 });

  await canvas.carry(at(0.05), at(0.3));
  await expect.poll(calls).toBeGreaterThan(before);
  const midway = await calls();
  await page.mouse.move(at(0.6).x, at(0.6).y);
  await expect.poll(calls).toBeGreaterThan(midway);
  await page.mouse.up();

  const [report] = JSON.parse(loopwright("check", (await editor.draft()).path, "--format", "json"));
  expect(await calls()).toBe(report.budget.model_calls);
  await editor.button("Undo").click();
  await expect.poll(calls).toBe(before);
});

test("the panel lights up the dearest path and leads to its limits", async ({
  editor,
  canvas,
  inspector,
}) => {
  await editor.worstCase.click();
  await expect(canvas.lit).toHaveCount(4);
  await editor.button(/^Draft 3 ×/, editor.panel).click();
  await expect(inspector.field("Max tool rounds")).toBeFocused();
  await editor.button(/loop.* 3 passes/i, editor.panel).click();
  await expect(inspector.field("Cap (times in a run)")).toBeFocused();
});

test("prices give a cost", async ({ editor, inspector }) => {
  await editor.showTab("Budget");
  await editor.button("Cost Unknown").click();
  await expect(editor.panel).toContainText("Give the model default both prices");
  await editor.button("Add a model").click();
  await inspector.type("Longest reply (tokens)", "1000");
  await inspector.type("Input price", "2");
  await inspector.type("Output price", "8");
  await expect(editor.button(/^Cost \D?\d+\.\d\d/)).toBeVisible();
  await inspector.type("Input price", "0");
  await inspector.type("Output price", "0.01");
  await expect(editor.button(/^Cost 0\.000\d\d$/)).toBeVisible();
});

test("a preset sets the limit, the strip and the warning", async ({ canvas, inspector }) => {
  await canvas.select("draft");
  await inspector.button(/^Start here/).click();
  await expect(inspector.field("Max tool rounds")).toHaveValue("15");
  await expect(inspector.field("Max tool calls")).toHaveAttribute("placeholder", /^45/);
  await expect(inspector.root.getByRole("figure")).toContainText(/round 12.*15 rounds/s);
  await expect(canvas.card("draft")).toContainText("15 rounds · warns at 12");
  await inspector.type("Warning message", "Only {remaining} of {limit} {unit}.");
  await expect(inspector.root.getByText("Only 3 of 15 rounds.")).toBeVisible();
});

test("a limit on calls that comes first is the one on show", async ({
  editor,
  canvas,
  inspector,
}) => {
  await editor.open(reviewLoop());
  await canvas.select("draft");
  await inspector.type("Max tool rounds", "10");
  await inspector.type("Max tool calls", "3");
  await expect(canvas.card("draft")).toContainText("3 calls · warns at 2");
  await expect(inspector.root).toContainText(/Stops after 3 calls.*used 2 of your 3 tool calls/s);
});
