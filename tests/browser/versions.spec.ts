import { rename } from "node:fs/promises";
import { expect, loopwright, reviewLoop, test, twoSteps } from "./pages/index.ts";

test.beforeEach(({ editor }) => editor.open(reviewLoop()));

async function keepPoint(editor, name) {
  await editor.menu("Restore points");
  await editor.dialog.getByLabel("Name of the restore point").fill(name);
  await editor.press("Enter");
  await expect(editor.dialog.getByRole("group", { name })).toBeVisible();
  await editor.press("Escape");
}

async function usePoint(editor, name, action) {
  await editor.menu("Restore points");
  await editor.button(action, editor.dialog.getByRole("group", { name })).click();
  await expect(editor.dialog).toBeHidden();
}

test("the library switches between workflows, and asks before it deletes", async ({ editor }) => {
  await editor.openFromLibrary("Writer and reviewer");
  await expect(editor.name).toHaveValue("Writer and reviewer");
  await editor.menu("Library");
  await editor.button("Delete Review loop").click();
  await editor.button("Keep").click();
  await editor.button("Delete Review loop").click();
  await editor.button("Delete for good").click();
  await expect(editor.dialog.locator("strong")).toHaveText(["Writer and reviewer"]);
});

test("a deleted open workflow gives way to the next, or to a blank one", async ({
  page,
  editor,
}) => {
  await editor.menu("Library");
  for (const [name, next] of [
    ["Review loop", "Writer and reviewer"],
    ["Writer and reviewer", "Untitled workflow"],
  ]) {
    await editor.button(`Delete ${name}`).click();
    await editor.button("Delete for good").click();
    await expect(editor.dialog.locator("strong")).toHaveText([next]);
    await expect(editor.dialog.getByText("Current")).toBeVisible();
  }
  await page.reload();
  await editor.menu("Library");
  await expect(editor.dialog.locator("strong")).toHaveText(["Untitled workflow"]);
});

test("a comparison says what `loopwright diff` says", async ({ editor, canvas, inspector }) => {
  const old = test.info().outputPath("old.yaml");
  await rename((await editor.draft()).path, old);
  await keepPoint(editor, "Agreed");
  await canvas.select("review");
  await inspector.type(inspector.route("Draft").getByLabel("Cap ("), "5");
  const printed = loopwright("diff", old, (await editor.draft()).path);

  await usePoint(editor, "Agreed", "Compare");
  expect(printed).toContain(await inspector.button(/cap 2 → 5/).innerText());
  expect(printed).toContain(await inspector.root.getByText(/worst case/i).innerText());
  await expect(canvas.wire(3)).toHaveText("changed");
});

test("any two workflows are compared on the canvas, and neither changes", async ({
  editor,
  canvas,
  inspector,
}) => {
  await editor.open(twoSteps());
  await editor.menu("Restore points");
  const older = editor.dialog.getByLabel("Older version");
  await older.selectOption(await older.getByText(/^Library: Review loop, .*\d/).textContent());
  await editor.button("Compare these").click();
  await expect(canvas.card("review")).toContainText("removed");
  await expect(canvas.card("plan")).toContainText("added");
  await inspector.button("Done").click();
  await expect(canvas.card("review")).toBeHidden();
  expect(await editor.file()).toEqual(twoSteps());
});

test("restoring keeps the present as a point of its own", async ({ editor }) => {
  await keepPoint(editor, "Agreed");
  await editor.name.fill("Second thoughts");
  await usePoint(editor, "Agreed", "Restore");
  expect(await editor.file()).toEqual(reviewLoop());
  await usePoint(editor, "Before restoring", "Restore");
  await expect(editor.name).toHaveValue("Second thoughts");
});
