import { expect, reviewLoop, test } from "./pages/index.ts";

async function link(editor) {
  await editor.menu("Share a link");
  return editor.dialog.getByLabel("Link", { exact: true }).inputValue();
}

test("a link holds the workflow in its fragment, and adds a copy", async ({
  editor,
  site,
  newTab,
}) => {
  await editor.open(reviewLoop());
  const address = await link(editor);
  expect(address.split("#")[0]).toBe(site.url);

  const other = await newTab(address);
  expect(await other.file()).toEqual(reviewLoop());
  await other.name.fill("Theirs");
  await other.saved();
  await other.page.reload();
  await other.menu("Library");
  const names = other.dialog.locator("strong");
  await expect(names).toHaveCount(3);
  await expect(names).toContainText(["Theirs", "Review loop"]);
});

test("a link that was cut short is refused, and changes nothing", async ({ page, editor }) => {
  const before = await editor.file();
  await page.goto((await link(editor)).slice(0, -40));
  await expect(editor.dialog).toHaveAccessibleName("Could not open the link");
  await editor.press("Escape");
  expect(await editor.file()).toEqual(before);
});

test("a secret blocks the link until it is taken out", async ({ editor }) => {
  const workflow = reviewLoop();
  const headers = { Authorization: "Bearer opensesame12345" };
  workflow.tools.search = { effect: "read", http: { url: "https://books.example/", headers } };
  await editor.open(workflow);
  await editor.menu("Share a link");
  await expect(editor.dialog).toContainText("would give a secret away");
  await expect(editor.dialog.getByRole("textbox")).toBeHidden();

  await editor.dialog.locator(".fix").first().click();
  await expect(editor.dialog.getByRole("textbox")).toBeVisible();
  await editor.press("Escape");
  expect((await editor.draft()).text).not.toContain("opensesame");
});

test("a key in a prompt blocks the link", async ({ editor }) => {
  const workflow = reviewLoop();
  workflow.nodes.keeper = { kind: "agent", prompt: "Use sk-proj-a1B2c3D4e5F6g7H8i9J0" };
  await editor.open(workflow);
  await editor.menu("Share a link");
  await expect(editor.dialog).toContainText("What looks like a key is in nodes.keeper.prompt");
  await expect(editor.dialog.getByRole("textbox")).toBeHidden();
});
