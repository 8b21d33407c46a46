import { parse } from "yaml";
import { expect, loopwright, test } from "./pages/index.ts";

test("a newcomer draws a loop, clears its problems and downloads a valid file", async ({
  page,
  editor,
  canvas,
  inspector,
}) => {
  await expect(editor.status).toHaveText("Ready");
  await editor.button("Start blank").click();
  await expect(editor.problem("entry-not-connected")).toBeVisible();

  await canvas.drag(canvas.port("start"), await canvas.at(0.65, 0.3));
  await canvas.pick("Agent");
  await page.keyboard.type("Draft");
  await expect(editor.problem("entry-not-connected")).toBeHidden();
  await expect(editor.problem("empty-prompt")).toBeVisible();
  await inspector.type("Prompt", "Write a slogan.");
  await inspector.type("Max tool rounds", "10");
  await inspector.type("Warning message", "Wrap up: {remaining} left.");
  await expect(canvas.card("draft")).toContainText("10 rounds · warns at 8");
  await expect(editor.status).toHaveText("Ready");

  await canvas.click(canvas.port("draft", "workers"));
  await page.keyboard.type("Checker");
  await inspector.type("Description", "Checks trademarks.");
  await inspector.type("System prompt", "You check trademarks.");

  await canvas.click(canvas.port("draft"));
  await canvas.pick("Router");
  await page.keyboard.type("Review");
  await inspector.type("Prompt", "Is it catchy?");
  await expect(editor.problem("router-needs-two-routes")).toBeVisible();
  await editor.button("Fit to view").click();
  await canvas.drag(canvas.port("review", "new-route"), canvas.card("draft"));
  await expect(editor.problem("loop-mode-missing")).toBeVisible();
  await expect(canvas.card("draft")).toHaveAttribute("data-problem", "error");

  await canvas.click(canvas.port("review", "new-route"));
  await canvas.pick("End");
  await expect(editor.problem("router-needs-two-routes")).toBeHidden();
  await expect(editor.problem("uncapped-loop")).toBeVisible();
  await editor.listed("Outline", "Review").click();
  await inspector.type(inspector.route("Draft").getByLabel("When to take it"), "Dull");
  await inspector.type(inspector.route("Draft").getByLabel("Cap ("), "2");
  await inspector.type(inspector.route("Done").getByLabel("When to take it"), "Catchy");
  await editor.listed("Outline", "Draft").click();
  await inspector.choose("Loop mode", "Fresh");
  await expect(editor.status).toHaveText("Ready");
  await expect(editor.panel).toContainText("No problems");
  await expect(canvas.root).toContainText("≤ 2×");

  const exported = await editor.export("YAML");
  const { nodes, edges } = parse(exported.text);
  expect(nodes.draft).toMatchObject({
    max_tool_iterations: 10,
    iteration_warning_message: "Wrap up: {remaining} left.",
  });
  expect(edges).toEqual([
    { from: "start", to: "draft" },
    { from: "draft", to: "checker" },
    { from: "draft", to: "review" },
    { from: "review", to: "draft", description: "Dull", max_times: 2 },
    { from: "review", to: "done", description: "Catchy" },
  ]);
  const [report] = JSON.parse(loopwright("check", exported.path, "--format", "json"));
  expect(report.findings).toEqual([]);
  await expect(editor.worstCase).toHaveText(`≤ ${report.budget.model_calls} model calls`);

  await editor.button("Start blank").click();
  await editor.openText(exported.text);
  await expect(canvas.card("review")).toBeVisible();
  expect((await editor.draft()).text).toBe(exported.text);
});
