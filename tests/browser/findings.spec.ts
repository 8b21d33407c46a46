import { chain, expect, reviewLoop, test } from "./pages/index.ts";

test("a click on a finding flies to its loop and lights it up", async ({
  page,
  editor,
  canvas,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const workflow = reviewLoop();
  delete workflow.edges[3].max_times;
  await editor.open(workflow);
  await canvas.click(await canvas.at(0.5, 0.1));
  await page.mouse.wheel(0, 3000);
  await expect(canvas.card("review")).not.toBeInViewport();

  await editor.button(/has no cap/, editor.problem("uncapped-loop")).click();
  await expect(canvas.lit).toHaveText([/Draft/, /Review/]);
  for (const id of ["draft", "review"]) {
    await expect(canvas.card(id)).toBeInViewport({ ratio: 0.99 });
  }
  await expect(canvas.wire(3)).toHaveAttribute("data-tone", "warning");
  await expect(canvas.wire(2)).not.toHaveAttribute("data-tone");
});

test("a finding stands beside its field, and its fix is one undo step", async ({
  editor,
  canvas,
  inspector,
}) => {
  await editor.open(reviewLoop());
  await canvas.select("draft");
  await inspector.type("Prompt", "Write about {topik}.");
  await expect(canvas.card("draft").getByTitle("1 problem")).toBeVisible();
  await expect(inspector.setting("prompt")).toContainText("Did you mean topic?");
  await editor.button(/topic/, inspector.setting("prompt")).click();
  await expect(inspector.field("Prompt")).toHaveValue("Write about {topic}.");
  await expect(editor.status).toHaveText("Ready");
  await editor.button("Undo").click();
  await expect(inspector.field("Prompt")).toHaveValue("Write about {topik}.");
});

test("Fix all makes every safe fix, in one undo step", async ({ editor }) => {
  const workflow = reviewLoop();
  delete workflow.nodes.draft.loop_feedback;
  Object.assign(workflow.tools.search, { effect: "destructive", needs_approval: false });
  workflow.nodes.spare = { kind: "end" };
  workflow.layout.spare = [880, 200];
  await editor.open(workflow);
  await expect(editor.problems).toHaveCount(3);
  await editor.button(/^Fix /).click();
  await expect(editor.button(/^Fix /)).toBeHidden();
  // A node is never deleted unasked.
  await expect(editor.problems).toHaveText([/unreachable-node/]);
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(workflow);
});

test("the fixes on offer mend every mistake in the example", async ({ editor }) => {
  await editor.openExample("Find the mistakes");
  for (let clicks = 0; clicks < 12 && (await editor.problems.count()) > 0; clicks += 1) {
    await editor.problems.first().getByRole("button").nth(1).click();
  }
  await expect(editor.status).toHaveText("Ready");
});

test("Why? explains the rule, with the mistake and its mending", async ({ editor }) => {
  await editor.openExample("Find the mistakes");
  await editor.button("Why?", editor.problem("uncapped-loop")).click();
  await expect(editor.dialog.getByLabel("With the mistake")).not.toContainText("max_times");
  await expect(editor.dialog.getByLabel("Mended")).toContainText("max_times");
});

test("the checklist leads to a safeguard that is missing", async ({ editor, inspector }) => {
  const workflow = reviewLoop();
  delete workflow.edges[3].max_times;
  await editor.open(workflow);
  await inspector.button("Review → Draft").click();
  await expect(inspector.field("Cap (times in a run)")).toBeFocused();
});

test("hundreds of findings are counted, and listed a page at a time", async ({ editor }) => {
  const workflow = chain(301);
  for (const [id, node] of Object.entries(workflow.nodes).slice(1)) node.tools = [`tool_${id}`];
  await editor.open(workflow);
  await expect(editor.status).toHaveText("300 errors");
  await expect(editor.problems).toHaveCount(50);
  await editor.button(/^Show more/, editor.panel).click();
  await expect(editor.problems).toHaveCount(150);
});

test("a blank workflow claims no safeguard", async ({ editor, inspector }) => {
  await editor.menu("Start blank");
  await expect(inspector.root.getByRole("img", { name: "Does not apply" })).toHaveCount(7);
});

test("findings in one field each apply their own fix, and the keyboard keeps its place", async ({
  page,
  editor,
}) => {
  const workflow = reviewLoop();
  workflow.nodes.draft.prompt = "Write on {topic} for {audience} in a {manner} way by {when}.";
  await editor.open(workflow);
  const problems = editor.problem("unknown-variable");
  await editor.button(/^Declare/, problems.filter({ hasText: "manner" })).dblclick();
  await expect(problems).toHaveText([/audience/, /when/]);

  await editor.button("Why?", problems.last()).focus();
  await editor.press("Shift+Tab", "Enter");
  await expect(problems).toHaveText([/audience/]);
  await expect(page.locator(".problem-text").first()).toBeFocused();
});

test("three fixes of one finding can all be read", async ({ editor }) => {
  const workflow = reviewLoop();
  delete workflow.edges[3].description;
  workflow.edges[3].when = [{ variable: "text", is: "empty" }];
  await editor.open(workflow);
  const labels = editor.problem("invalid-edge").locator(".fix span");
  await expect(labels).toHaveCount(3);
  const hidden = await labels.evaluateAll((all) =>
    all.map((it) => it.scrollWidth - it.clientWidth),
  );
  expect(hidden).toEqual([0, 0, 0]);
});
