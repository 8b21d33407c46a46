import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { parse } from "yaml";
import { Canvas } from "./canvas.ts";
import { Inspector } from "./inspector.ts";
import type { Workflow } from "./workflows.ts";

export interface Download {
  name: string;
  path: string;
  text: string;
}

/** One tab of the editor. */
export class Editor {
  readonly page: Page;
  readonly canvas: Canvas;
  readonly inspector: Inspector;
  readonly name: Locator;
  readonly status: Locator;
  readonly worstCase: Locator;
  readonly saveState: Locator;
  readonly dialog: Locator;
  readonly banner: Locator;
  readonly problems: Locator;
  /** The page of the bottom panel that is showing. */
  readonly panel: Locator;

  constructor(page: Page) {
    this.page = page;
    this.canvas = new Canvas(page);
    this.inspector = new Inspector(page);
    this.name = page.getByLabel("Workflow name");
    this.status = page.locator("[data-status]");
    this.worstCase = page.locator("[data-budget]");
    this.saveState = page.locator("[data-save-state]");
    this.dialog = page.getByRole("dialog");
    this.banner = page.locator(".banners").getByRole("alert");
    this.panel = page.getByRole("tabpanel");
    this.problems = this.panel.locator("[data-rule]");
  }

  static async visit(page: Page, url = "./"): Promise<Editor> {
    const editor = new Editor(page);
    await page.goto(url);
    await expect(editor.canvas.cards.first()).toBeVisible();
    return editor;
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  problem(rule: string): Locator {
    return this.panel.locator(`[data-rule=${rule}]`);
  }

  /** A variable, tool, model or node in the left-hand panel. */
  listed(group: "Variables" | "Tools" | "Models" | "Outline", name: string): Locator {
    const title = this.page.locator(".name").getByText(name, { exact: true });
    return this.page
      .getByRole("region", { name: group })
      .getByRole("button")
      .filter({ has: title });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async menu(item: string): Promise<void> {
    await this.button("Menu").click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Takes the command palette's first result. */
  async search(words: string): Promise<void> {
    await this.press("ControlOrMeta+k");
    await this.dialog.getByRole("combobox").fill(words);
    await this.press("Enter");
  }

  async showTab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async openExample(name: string): Promise<void> {
    await this.menu("Gallery");
    await this.dialog.getByRole("button", { name }).click();
    await expect(this.name).toHaveValue(name);
  }

  async openFromLibrary(name: string): Promise<void> {
    await this.menu("Library");
    await this.dialog.getByText(name, { exact: true }).click();
  }

  async openText(text: string, name = "workflow.yaml"): Promise<void> {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.page.getByLabel("Open a file").and(this.page.locator("input")).setInputFiles(file);
  }

  async open(workflow: Workflow): Promise<void> {
    await this.openText(JSON.stringify(workflow), "workflow.json");
    await expect(this.name).toHaveValue(workflow.name);
  }

  async saved(): Promise<void> {
    await expect(this.saveState).toHaveText("Saved");
  }

  async download(button: Locator): Promise<Download> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const name = download.suggestedFilename();
    const path = test.info().outputPath(name);
    await download.saveAs(path);
    return { name, path, text: await readFile(path, "utf8") };
  }

  draft(): Promise<Download> {
    return this.download(this.button("Save draft", this.page.getByRole("banner")));
  }

  /** The workflow as "Save draft" writes it, read by a parser that is not ours. */
  async file(): Promise<Workflow> {
    return parse((await this.draft()).text);
  }

  /** The saved edges, each as `from → to`. */
  async edges(): Promise<string[]> {
    const { edges = [] } = await this.file();
    return edges.map(({ from, to }) => `${from} → ${to}`);
  }

  async showExport(target: string): Promise<void> {
    await this.button("Export").click();
    await this.dialog.getByRole("radio", { name: target, exact: true }).check();
  }

  async export(target: string): Promise<Download> {
    await this.showExport(target);
    return this.download(this.button(/^Download /, this.dialog));
  }
}
