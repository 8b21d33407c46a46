import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { expect, ROOT, seriousViolations, test } from "./harness/index.ts";

const DESK = `
loopwright: 1
name: Help desk
state:
  question: { type: string, input: true }
  reply: { type: string }
tools:
  search: { description: Search the manual., effect: read, http: { url: "\${MANUAL_URL}" } }
nodes:
  start: { kind: entry }
  ask:
    kind: agent
    title: Look it up
    prompt: "Answer this: {question}"
    writes: [reply]
    tools: [search]
    max_tool_iterations: 15
    iteration_warning_message: Only {remaining} {unit} are left.
    loop_mode: fresh
  review: { kind: router, title: Review, prompt: "Is this right? {reply}" }
  done: { kind: end, title: Done }
edges:
  - { from: start, to: ask }
  - { from: ask, to: review }
  - { from: review, to: done, description: It is right. }
  - { from: review, to: ask, description: It is wrong., max_times: 2 }
`;

const panel = (page: Page) => page.getByRole("tabpanel", { name: "Rehearsal" });
const press = (page: Page, name: string | RegExp) =>
  panel(page).getByRole("button", { name, exact: true }).first().click();
const steps = (page: Page) => panel(page).getByRole("group", { name: "Steps" });
const details = (page: Page) => panel(page).getByRole("group", { name: "Details" });
const card = (page: Page, id: string) => page.locator(`[data-node-id="${id}"]`);

async function rehearse(page: Page, yaml = DESK, name = "Help desk") {
  await page.goto("./");
  const file = { name: "workflow.yaml", mimeType: "text/yaml", buffer: Buffer.from(yaml) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByLabel("Workflow name")).toHaveValue(name);
  await page.getByRole("button", { name: "Rehearse" }).click();
}

async function whatIf(page: Page, who: string, fault: string) {
  await press(page, "What if…");
  await panel(page).getByRole("group", { name: "Who" }).getByRole("button", { name: who }).click();
  await press(page, fault);
}

test("one click plays a run to its end, and it can be scrubbed back", async ({ page }) => {
  await rehearse(page);
  await expect(card(page, "done")).toContainText("answered", { timeout: 30_000 });
  await expect(page.locator("[data-canvas]")).toContainText("1 of 2 used");
  await expect(panel(page)).toContainText("Model calls 6 of 57");

  await panel(page).getByRole("slider", { name: "Step" }).fill("3");
  await expect(card(page, "ask")).toContainText("now");
  await expect(details(page)).toContainText("Answer this: Sample question");
  await expect(panel(page)).toContainText("Model calls 1 of 57");
  await press(page, /Sets reply/);
  await panel(page).getByRole("radio", { name: "State" }).check();
  await expect(details(page)).toContainText("reply changed");
});

test("the warning arrives after round 12 of 15", async ({ page }) => {
  await rehearse(page);
  await whatIf(page, "Look it up", "never stops asking for tools");
  await press(page, "The warning goes out after round 12 of 15");
  await expect(card(page, "ask")).toContainText("warned · round 12 of 15");
  await press(page, "Step back");
  await expect(card(page, "ask")).not.toContainText("warned");
  await press(page, "Round 12: the model asks for search");
  await expect(details(page)).not.toContainText("rounds are left");
  await press(page, "Round 13: the model asks for search");
  await expect(details(page)).toContainText("Only 3 rounds are left.");
});

test("a 502 shows its retries and envelope, and an edit breaks its scenario", async ({ page }) => {
  await rehearse(page);
  await whatIf(page, "search", "returns an HTML 502");
  await press(page, "search, try 3: it answered with status 502");
  await expect(steps(page)).toContainText("Waits 2 s");
  await expect(details(page)).toContainText("502 Bad Gateway");
  await press(page, "Result of search");
  await expect(details(page)).toContainText('{"ok":false,"error":"search is unavailable');

  await press(page, "Save as scenario");
  const saved = panel(page).getByRole("button", { name: /^(Passes|Fails): search returns/ });
  await expect(saved).toHaveAccessibleName(/^Passes/);
  await page
    .getByLabel("Palette")
    .getByRole("button", { name: /^search/ })
    .click();
  await page.locator('[data-record="Tool"][data-key="retries"] input').fill("0");
  await expect(saved).toHaveAccessibleName(/^Fails/);
  await expect(panel(page)).toContainText("Attempts of search: expected 6, got 2.");
  await expect(page.getByRole("tab", { name: /Rehearsal/ })).toContainText("1 failing");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(saved).toHaveAccessibleName(/^Passes/);
});

test("a tool recovers on a chosen try", async ({ page }) => {
  await rehearse(page);
  await press(page, "What if…");
  await panel(page).getByLabel("Recovers on try").fill("2");
  await press(page, "search");
  await press(page, "hangs");
  await expect(steps(page)).toContainText("search answered on attempt 2.");
});

test("routes are picked and replies typed by hand", async ({ page }) => {
  await rehearse(page);
  await press(page, "The model answers");
  await panel(page).getByLabel("Type a reply").fill("<b>Turn it off</b>");
  await press(page, "Use");
  await steps(page).getByRole("button", { name: "The model answers" }).nth(1).click();
  await expect(details(page)).toContainText("Is this right? <b>Turn it off</b>");
  await panel(page).getByLabel("Change this reply").selectOption({ label: "chooses Done" });
  await expect(steps(page).getByRole("button", { name: "Review", exact: true })).toHaveCount(1);
});

test("a scenario's name and expectations are edited, and it is deleted", async ({ page }) => {
  await rehearse(page);
  await press(page, "Save as scenario");
  await press(page, "Script");
  await panel(page).getByLabel("Name", { exact: true }).fill("All is well");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(panel(page).getByLabel("Name", { exact: true })).not.toHaveValue("All is well");
  await page.getByRole("button", { name: /^Redo/ }).click();
  await panel(page).getByLabel("Status").selectOption({ label: "Failed" });
  await expect(panel(page).getByRole("button", { name: "Fails: All is well" })).toBeVisible();
  await press(page, "Expect this run instead");
  await expect(panel(page).getByRole("button", { name: "Passes: All is well" })).toBeVisible();
  await press(page, "Delete scenario");
  await expect(panel(page).getByRole("button", { name: /All is well/ })).toHaveCount(0);
});

test("a scenario that expects the same path fails once the path changes", async ({ page }) => {
  await rehearse(page, `${DESK}scenarios: { Usual: {} }`);
  await press(page, /Usual$/);
  await press(page, "Script");
  await press(page, "Add input");
  await expect(panel(page).getByRole("textbox", { name: "Value" })).toHaveValue("Sample question");
  await panel(page).getByLabel("The same path").check();
  await expect(panel(page)).toContainText(/start → ask → review → .*done/);
  await expect(panel(page).getByRole("button", { name: "Passes: Usual" })).toBeVisible();
  await panel(page).getByLabel("Head for the worst case").check();
  await expect(panel(page).getByRole("button", { name: "Fails: Usual" })).toBeVisible();
  await panel(page).getByLabel("The same path").uncheck();
  await expect(panel(page).getByRole("button", { name: "Passes: Usual" })).toBeVisible();
});

test("half-typed text stays in its own scenario", async ({ page }) => {
  const state = "state:\n  tags: { type: array, input: true }\n";
  const scenarios =
    "scenarios: { First: { inputs: { tags: [] } }, Second: { inputs: { tags: [] } } }";
  await rehearse(page, DESK.replace("state:\n", state) + scenarios);
  const tags = panel(page).getByRole("textbox", { name: "Value" });
  const script = async (name) => {
    await press(page, new RegExp(`${name}$`));
    await press(page, "Script");
  };
  await script("First");
  await tags.fill('["urgent",');
  await script("Second");
  await expect(tags).toHaveValue("[]");
  await script("First");
  await panel(page).getByLabel("Name", { exact: true }).fill("Renamed");
  await page.keyboard.press("Enter");
  await expect(panel(page).getByRole("button", { name: /Renamed$/ })).toBeVisible();
  await expect(tags).toHaveValue('["urgent",');
});

test("an unsaved run waits while others are played, and keeps its expectations", async ({
  page,
}) => {
  await rehearse(page);
  await whatIf(page, "search", "hangs");
  await press(page, "Script");
  await press(page, "Add value");
  await expect(panel(page).getByRole("textbox", { name: "Value" })).toHaveValue("Sample question");
  await press(page, "Worst case");
  await press(page, "Plausible run");
  await press(page, "Unsaved run");
  await press(page, "Save as scenario");
  await expect(panel(page).getByRole("button", { name: "Passes: search hangs" })).toBeVisible();
  await expect(panel(page).getByRole("button", { name: "Unsaved run" })).toHaveCount(0);
  await press(page, "Script");
  await panel(page).getByRole("textbox", { name: "Value" }).fill("Another");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("1 scenario failing");
});

test("the worst case reaches the budget", async ({ page }) => {
  await rehearse(page);
  await press(page, "Worst case");
  await press(page, "Skip to the end");
  await expect(panel(page)).toContainText("Model calls 57 of 57");
});

test("the stress test sums up its runs, and a click replays one", async ({ page }) => {
  await rehearse(page);
  await press(page, "Stress test");
  await expect(panel(page).getByRole("group", { name: "Endings" })).toContainText(
    "Answered at Done",
  );
  await press(page, /Review is down/);
  await expect(steps(page)).toContainText("Failed at Review (model error)");
});

test("the alert triage example reaches 193 model calls", async ({ page }) => {
  const path = resolve(ROOT, "../shared/examples/alert-triage.yaml");
  test.skip(!existsSync(path), "../shared is absent");
  await rehearse(page, readFileSync(path, "utf8"), "Alert triage");
  await press(page, "Worst case");
  await press(page, "Skip to the end");
  await expect(panel(page)).toContainText("Model calls 193 of 193");
});

test("a workflow with errors is not rehearsed until they are mended", async ({ page }) => {
  await rehearse(page);
  await card(page, "done").click();
  await page.keyboard.press("Delete");
  await expect(panel(page)).toContainText("Nothing to rehearse yet");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(steps(page)).toContainText("Answered at Done");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every page is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await rehearse(page);
    for (const name of [
      "Skip to the end",
      "What if…",
      "Back to the run",
      "Script",
      "Stress test",
    ]) {
      await press(page, name);
      expect(await seriousViolations(page), name).toEqual([]);
    }
  });
}

test("an unsaved run follows a rename, and its undoing", async ({ page }) => {
  await rehearse(page);
  await whatIf(page, "search", "returns an HTML 502");
  await page.getByRole("region", { name: "Tools" }).getByText("search").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("manual");
  await page.keyboard.press("Enter");
  await expect(steps(page)).toContainText(/manual.*502/);
  await expect(panel(page)).not.toContainText("There is no tool");
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(steps(page)).toContainText(/search.*502/);
});
