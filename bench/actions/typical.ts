// Edits that need to know their way around the typical workflow.

import { expect } from "@playwright/test";
import type { Tab } from "../tab.ts";
import type { Spot } from "../workflows/typical.ts";
import type { Workflow } from "../workflows/workflow.ts";
import { button, type Measure } from "./common.ts";

/** Each looping agent lacks its feedback, which is a warning that "Fix all" mends. */
export function withWarnings(workflow: Workflow): Workflow {
  const steps = Object.entries(workflow.nodes);
  const nodes = steps.map(([id, step]) => [id, { ...step, loop_feedback: undefined }]);
  return { ...workflow, nodes: Object.fromEntries(nodes) };
}

export async function editTypical(tab: Tab, spots: Spot[], measure: Measure): Promise<void> {
  const { page } = tab;
  const status = page.locator("[data-status]");

  await measure("Fix all", () => button(tab, "Fix all").click());
  await expect(status).toHaveText("Ready");
  await tab.canvas.press("Control+a");
  const { card } = await tab.aim(spots);
  await measure("Drag all, 10 steps", () => tab.mouse.drag(card, { x: 30, y: 20 }, 10));
  await page.keyboard.press("Control+z");

  await tab.closeIn(spots);
  const spot = await tab.aim(spots);
  await measure("Select a node", () => page.mouse.click(spot.card.x, spot.card.y));
  await page.keyboard.press("c");
  await page.getByRole("dialog").getByRole("combobox").fill("n0_3");
  await measure("Connect", () => page.keyboard.press("Enter"));
  await expect(status).toContainText("error");
  await page.keyboard.press("Control+z");

  await page.getByRole("region", { name: "Variables" }).getByText("notes").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("remarks");
  await measure("Rename a variable", () => page.keyboard.press("Enter"));
  await expect(status).toHaveText("Ready");
  await button(tab, "Close").click();
  await tab.canvas.press("1");
}
