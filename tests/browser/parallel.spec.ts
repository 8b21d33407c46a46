import type { Page } from "@playwright/test";
import { expect, seriousViolations, test } from "./harness/index.ts";

const ENTRY_ALONE = `
loopwright: 1
name: Tea
state:
  teas: { type: array, items: { type: string }, input: true }
nodes:
  start: { kind: entry }
`;

const TWO_NEXT_STEPS = `${ENTRY_ALONE}
  name: { kind: agent, title: Name it, prompt: Name a new tea. }
  slogan: { kind: agent, title: Sell it, prompt: Write a slogan. }
  done: { kind: end }
edges:
  - { from: start, to: name }
  - { from: start, to: slogan }
  - { from: name, to: done }
  - { from: slogan, to: done }
`;

const card = (page: Page, id: string) => page.locator(`[data-node-id="${id}"]`);
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function open(page: Page, yaml: string) {
  await page.goto("./");
  const file = { name: "workflow.yaml", mimeType: "text/yaml", buffer: Buffer.from(yaml) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByLabel("Workflow name")).toHaveValue("Tea");
}

async function rehearsedBranches(page: Page) {
  await page.getByRole("button", { name: "Rehearse" }).click();
  await button(page, "Skip to the end").click();
  return page.getByRole("group", { name: /^(Branch|Item) \d$/ });
}

test("two next steps are run in parallel, and rehearsed side by side", async ({ page }) => {
  await open(page, TWO_NEXT_STEPS);
  await card(page, "start").click();
  await button(page, "Run them in parallel").first().click();
  await expect(page.locator("[data-region]")).toHaveCount(1);
  await expect(page.locator(".card[data-problem]")).toHaveCount(0);

  const branches = await rehearsedBranches(page);
  await expect(branches).toHaveText([/Name it/, /Sell it/]);
  const [left, right] = await Promise.all((await branches.all()).map((it) => it.boundingBox()));
  expect(right.y).toBe(left.y);
  expect(right.x).toBeGreaterThan(left.x);
  expect(await seriousViolations(page)).toEqual([]);
});

test("a fork brings its join, and its form makes it run for each item", async ({ page }) => {
  await open(page, ENTRY_ALONE);
  await card(page, "start").click();
  await button(page, "Add fork").click();
  await expect(page.locator('[data-region="fork"]')).toBeVisible();
  await page.getByLabel("Runs", { exact: true }).selectOption({ index: 1 });
  await page.getByLabel("Each item is called").fill("tea");
  await page.getByLabel("Most items").fill("4");
  await page.getByLabel("Most at once").fill("2");
  await expect(card(page, "fork")).toContainText("Each tea of teas");
  await expect(card(page, "fork")).toContainText("Up to 4 · 2 at once");
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, "Add agent").click();
  await page.getByLabel("Prompt", { exact: true }).fill("Describe {tea}.");
  await expect(page.locator("mark:not(.unknown)")).toHaveText("{tea}");
  await card(page, "fork").click();
  await page.getByLabel("Each item is called").fill("teas");
  await expect(page.getByRole("alert")).toContainText("already a variable called teas");
  await page.getByLabel("Each item is called").fill("blend");
  await page.keyboard.press("Enter");
  for (const index of [0, 1])
    await page.getByLabel("Runs", { exact: true }).selectOption({ index });
  await expect(card(page, "fork")).toContainText(/Each blend of teas.*Up to 4/s);
  await expect(page.locator(".card[data-problem]")).toHaveCount(0);
  await expect(await rehearsedBranches(page)).toHaveText([/Agent.*Waits at Join/s, /Item 2/]);
});
