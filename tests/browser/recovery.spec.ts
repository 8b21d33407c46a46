import { Editor, expect, test, twoSteps } from "./pages/index.ts";

test("work that a full store refused is still there after a reload", async ({ browser, site }) => {
  const page = await (await browser.newContext()).newPage();
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const editor = await Editor.visit(page, site.url);
  await editor.name.fill("No room");
  await expect(editor.saveState).toHaveText("Not saved");

  page.on("dialog", (question) => question.accept());
  await page.reload();
  await expect(editor.name).toHaveValue("No room");
  await expect(editor.banner).toContainText("not being saved");
  await page.context().close();
});

test("a workflow that another tab deletes is not lost to the tab that has it open", async ({
  page,
  editor,
  newTab,
}) => {
  await editor.open(twoSteps());
  await editor.saved();
  const other = await newTab("./?blank");
  await other.menu("Library");
  await other.button(`Delete ${twoSteps().name}`).click();
  await other.button("Delete for good").click();

  await expect(editor.banner).toContainText("deleted elsewhere");
  await editor.saved();
  await page.reload();
  await expect(editor.name).toHaveValue(twoSteps().name);
});

test("Delete spares the selected node while the inspector shows a variable", async ({
  editor,
  canvas,
}) => {
  await canvas.select("write");
  await editor.listed("Variables", "draft").click();
  await editor.press("Delete");
  expect((await editor.file()).nodes).toHaveProperty("write");
});

test("a schema cannot be given a key that would make its file unreadable", async ({
  page,
  editor,
}) => {
  const before = await editor.file();
  await editor.listed("Variables", "topic").click();
  await editor.button("JSON Schema").click();
  await page.getByRole("textbox", { name: "JSON Schema" }).fill('{"input": true}');
  await expect(page.getByText("is no part of a type")).toBeVisible();
  expect(await editor.file()).toEqual(before);
});
