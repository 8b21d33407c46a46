import { execFileSync } from "node:child_process";
import { parse } from "yaml";
import { expect, loopwright, reviewLoop, test } from "./pages/index.ts";

test("errors block export and come with their fixes, but a draft is saved", async ({ editor }) => {
  const workflow = reviewLoop();
  workflow.nodes.draft.prompt = "Write about {topik}.";
  await editor.open(workflow);
  await editor.button("Export").click();
  await expect(editor.dialog).toContainText("Fix 1 error to export");
  await expect(editor.button(/^Download/)).toBeHidden();

  const draft = await editor.download(editor.button("Save draft", editor.dialog));
  expect(parse(draft.text)).toEqual(workflow);

  await editor.button(/topic/, editor.dialog).click();
  await expect(editor.button("Download review-loop.yaml")).toBeVisible();
});

test("warnings do not block export, and JSON holds what YAML holds", async ({ editor }) => {
  const workflow = reviewLoop();
  delete workflow.edges[3].max_times;
  await editor.open(workflow);
  await expect(editor.status).toHaveText("1 warning");
  expect(parse((await editor.export("YAML")).text)).toEqual(workflow);
  const json = await editor.export("JSON");
  expect(json.name).toBe("review-loop.json");
  expect(JSON.parse(json.text)).toEqual(workflow);
  expect(loopwright("check", json.path)).toContain("uncapped-loop");
});

test("the LangGraph ZIP holds the files that the preview shows", async ({ editor }) => {
  await editor.open(reviewLoop());
  await editor.showExport("LangGraph");
  const files = editor.dialog.getByRole("group", { name: "Files" }).getByRole("button");
  const graph = files.filter({ hasText: "graph.py" }).first();
  await graph.click();
  const preview = editor.dialog.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("StateGraph");
  const [paths, shown] = [await files.allInnerTexts(), await preview.textContent()];
  const graphPath = await graph.innerText();

  const zip = await editor.download(editor.button(/^Download .*\.zip$/));
  const unzip = (option, ...names) => `${execFileSync("unzip", [option, zip.path, ...names])}`;
  const zipped = unzip("-Z1").trim().split("\n");
  expect(zipped).toEqual(paths.map((path) => expect.stringContaining(path)));
  expect(unzip("-p", zipped[paths.indexOf(graphPath)])).toBe(shown);
});

test("the File tab follows each edit", async ({ editor, canvas, inspector }) => {
  await editor.open(reviewLoop());
  await editor.showTab("File");
  await canvas.select("draft");
  await inspector.type("Max tool rounds", "7");
  await expect(editor.panel).toContainText("max_tool_iterations: 7");
  expect(await editor.panel.textContent()).toBe((await editor.draft()).text);
});
