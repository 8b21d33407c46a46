// What a screen reader is told, and where its focus is left.

import { expect, reviewLoop, test } from "./pages/index.ts";

const heard = (page) => page.locator("[data-announcement]");

async function enter(control) {
  await control.page().keyboard.press("Shift");
  await control.focus();
  await control.page().keyboard.press("Enter");
}

test.beforeEach(({ editor }) => editor.open(reviewLoop()));

test("edits and their undoing are put into words", async ({ page, editor }) => {
  await editor.search("Done");
  await editor.press("Delete");
  await expect(heard(page)).toHaveText("Done: Removed end Done, and 1 other change");
  await editor.press("ControlOrMeta+z");
  await expect(heard(page)).toHaveText(/^Undone: Removed end Done/);
});

test("a found node takes the focus, and more can be selected from it", async ({ page, editor }) => {
  await editor.button("Start blank").focus();
  await editor.search("Review");
  await expect(page.locator("[data-canvas]")).toBeFocused();
  await expect(page.locator("[data-announcer]")).toContainText("Route: Draft, at most 2 times");
  await editor.press("ControlOrMeta+ArrowLeft", "ControlOrMeta+ArrowLeft", "Delete");
  expect(Object.keys((await editor.file()).nodes)).toEqual(["done"]);
});

test("the focus stays in a panel whose control has gone", async ({ editor, canvas, inspector }) => {
  await canvas.select("draft");
  for (const name of ["Remove search", /^Next/]) {
    await enter(inspector.button(name));
    await expect(inspector.root.and(editor.page.locator(":focus-within"))).toBeVisible();
  }
  await editor.search("Rehearse");
  for (const name of ["What if…", "Back to the run", "Skip to the end", "Save as scenario"]) {
    await enter(editor.button(name, editor.panel));
    await expect(editor.panel.and(editor.page.locator(":focus-within"))).toBeVisible();
  }
});

test("a rehearsal says how it ends, and an arrow changes no reply", async ({ page, editor }) => {
  await editor.button("Rehearse").click();
  await editor.button("Skip to the end").click();
  await expect(heard(page)).toHaveText(/^Answered/);
  await editor
    .button(/^search, try 1/, editor.panel)
    .first()
    .click();
  const replies = editor.panel.getByLabel("Change this reply");
  await page.keyboard.press("Shift");
  await replies.focus();
  await editor.press("ArrowDown", "Escape");
  await expect(editor.button(/^Remove/, editor.panel)).toBeHidden();
  await replies.focus();
  await replies.selectOption({ index: 2 });
  await expect(editor.button(/^Remove/, editor.panel)).toBeVisible();
  await expect(replies).toBeFocused();
});

test("completions are read out, and hang from the caret", async ({ page, canvas, inspector }) => {
  await canvas.select("draft");
  await inspector.button("Expand prompt").click();
  const prompt = inspector.field("Prompt");
  await prompt.fill("line\n".repeat(40));
  await page.keyboard.type("{to");
  const option = page.locator(`#${await prompt.getAttribute("aria-activedescendant")}`);
  await expect(option).toContainText("topic");
  await expect(option).toBeInViewport({ ratio: 1 });
  await expect(inspector.button("Shrink prompt")).toBeInViewport();
  const [list, sheet] = [await option.boundingBox(), await prompt.boundingBox()];
  expect(list.x - sheet.x).toBeLessThan(60);
});

test("a deletion for good starts on Keep", async ({ page, editor }) => {
  await editor.menu("Restore points");
  await page.keyboard.type("Spare\n");
  await expect(editor.dialog.getByLabel("Older version").locator(":checked")).toHaveText(/^Spare/);
  await expect(heard(editor.dialog)).toHaveText("Saved Spare");
  await enter(editor.button("Delete Spare"));
  await expect(editor.button("Keep")).toBeFocused();
  await editor.press("Shift+Tab", "Enter");
  await expect(editor.dialog).toContainText("No restore points yet");
  await expect(editor.dialog.and(page.locator(":focus-within"))).toBeVisible();
});
