// What else a designer does, each action from its input until the page has rested and saved.

import { expect, type Locator } from "@playwright/test";
import { growth, printTable, type Row } from "../report.ts";
import type { Stage } from "../stage.ts";
import type { Tab } from "../tab.ts";
import { type Spot, typical } from "../workflows/typical.ts";
import type { Workflow } from "../workflows/workflow.ts";

type Measure = (name: string, action: () => Promise<unknown>) => Promise<void>;

const EXPORTS = ["JSON", "LangGraph", "Mermaid", "SVG"];

/** Each looping agent lacks its feedback, which is a warning that "Fix all" mends. */
function withWarnings(workflow: Workflow): Workflow {
  const steps = Object.entries(workflow.nodes);
  const nodes = steps.map(([id, step]) => [id, { ...step, loop_feedback: undefined }]);
  return { ...workflow, nodes: Object.fromEntries(nodes) };
}

function button(tab: Tab, name: string | RegExp): Locator {
  return tab.page.getByRole("button", { name, exact: true }).first();
}

async function command(tab: Tab, label: string): Promise<void> {
  await tab.page.keyboard.press("Control+k");
  await tab.page.getByRole("dialog").getByRole("combobox").fill(label);
  await tab.page.keyboard.press("Enter");
}

async function editing(tab: Tab, spots: Spot[], measure: Measure): Promise<void> {
  const { page } = tab;
  const press = (key: string) => (): Promise<void> => page.keyboard.press(key);
  const status = page.locator("[data-status]");

  await measure("Fix all", () => button(tab, "Fix all").click());
  await expect(status).toHaveText("Ready");
  await tab.canvas.focus();
  await measure("Select all", press("Control+a"));
  const { card } = await tab.aim(spots);
  await measure("Drag all, 10 steps", () => tab.mouse.drag(card, { x: 30, y: 20 }, 10));
  await measure("Undo", press("Control+z"));
  await measure("Copy all", press("Control+c"));
  await measure("Paste", press("Control+v"));
  await expect(status).toContainText("error");
  await page.keyboard.press("Control+z");
  await measure("Arrange", press("l"));
  await page.keyboard.press("Control+z");
  await page.keyboard.press("1");

  await tab.closeIn(spots);
  const spot = await tab.aim(spots);
  await measure("Select a node", () => page.mouse.click(spot.card.x, spot.card.y));
  await page.keyboard.press("c");
  await page.getByRole("dialog").getByRole("combobox").fill("n0_3");
  await measure("Connect", press("Enter"));
  await expect(status).toContainText("error");
  await page.keyboard.press("Control+z");

  await page.getByRole("region", { name: "Variables" }).getByText("notes").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("remarks");
  await measure("Rename a variable", press("Enter"));
  await expect(status).toHaveText("Ready");
  await button(tab, "Close").click();
}

async function reading(tab: Tab, measure: Measure): Promise<void> {
  const { page } = tab;
  await page.keyboard.press("Control+k");
  await tab.rest();
  await measure("Search", () => page.keyboard.insertText("no such words"));
  await expect(page.getByText("Nothing matches.")).toBeVisible();
  await page.keyboard.press("Escape");
  for (const name of ["Budget", "File"]) {
    await measure(`${name} tab`, () => page.getByRole("tab", { name }).click());
  }
  await page.getByRole("tab", { name: "Problems" }).click();

  await measure("Export YAML", () => page.keyboard.press("Control+e"));
  for (const name of EXPORTS) {
    await measure(`Export ${name}`, () => page.getByRole("radio", { name }).click());
    await expect(button(tab, /^Download/)).toBeVisible();
  }
  await page.keyboard.press("Escape");

  await command(tab, "Restore points");
  await measure("Compare versions", async () => {
    await button(tab, "Compare").click();
    await button(tab, "Done").waitFor();
  });
  await button(tab, "Done").click();
  await measure("Rehearse", () => button(tab, "Rehearse").click());
  await command(tab, "Restore points");
  await measure("Restore", () => button(tab, "Restore").click());
  await expect(page.locator("[data-status]")).toContainText("warning");
}

export async function actions(stage: Stage): Promise<void> {
  const costs = new Map<string, Map<number, number>>();
  for (const size of stage.options.sizes) {
    const { workflow, spots } = typical(size);
    const file = stage.write(withWarnings(workflow));
    const measured = await stage.repeat(async (tab) => {
      const results: Record<string, number> = {};
      const measure: Measure = async (name, action) => {
        await tab.rest();
        const cost = await tab.meter.measure(() => action().then(() => tab.rest()));
        results[name] = cost.main;
      };
      await tab.open(file);
      await editing(tab, spots, measure);
      await reading(tab, measure);
      return results;
    });
    for (const [name, cost] of Object.entries(measured)) {
      costs.set(name, (costs.get(name) ?? new Map<number, number>()).set(size, cost));
    }
  }
  const rows = [...costs].map(([name, bySize]): Row => {
    const cells = [...bySize].map(([size, cost]) => [`${size.toLocaleString("en")} nodes`, cost]);
    const largest = Math.max(...bySize.keys());
    return { Action: name, ...Object.fromEntries(cells), Growth: growth(bySize, largest) };
  });
  printTable("Other actions", "Main-thread CPU in ms, with the check and the autosave.", rows);
}
