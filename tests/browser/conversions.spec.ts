import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { CLI, expect, ROOT, seriousViolations, test } from "./harness/index.ts";

const fixture = (name: string) => join(ROOT, "tests/fixtures", name);

async function openAgentishFile(page: Page) {
  await page.goto("./");
  await page.getByLabel("Open a file").setInputFiles(fixture("agentish.json"));
  await expect(page.getByRole("list", { name: "Report" })).toContainText("Taken for inputs");
  await page.getByRole("button", { name: "Continue" }).click();
}

async function exportAs(page: Page, target: string): Promise<Buffer> {
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("radio", { name: target }).check();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Download/ }).click();
  return readFile(await (await download).path());
}

test("a file from Agentish opens with a report, and goes back as a bundle", async ({ page }) => {
  await openAgentishFile(page);
  await expect(page.locator("[data-node-id]")).toHaveCount(5);
  const input = await exportAs(page, "Agentish");
  const changes = execFileSync(CLI, ["diff", fixture("agentish.json"), "-"], {
    input,
    stdio: "pipe",
  });
  expect(String(changes)).toBe("Moved 5 nodes\n");
});

test("a workflow that Agentish cannot express is refused by name", async ({ page }) => {
  const nodes = { a: { kind: "entry" }, b: { kind: "end", title: "Straight out" } };
  const file = JSON.stringify({ loopwright: 1, nodes, edges: [{ from: "a", to: "b" }] });
  await page.goto("./");
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(file) });
  await expect(page.locator("[data-node-id]")).toHaveCount(2);
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("radio", { name: "Agentish" }).check();
  await expect(page.getByRole("list", { name: "Report" })).toContainText("“Straight out”");
  await expect(page.getByRole("button", { name: /^Download/ })).toHaveCount(0);
});

test("pictures show the workflow", async ({ page }) => {
  await openAgentishFile(page);
  expect(String(await exportAs(page, "Mermaid"))).toContain('("发送<br>');
  const svg = String(await exportAs(page, "SVG"));
  expect(svg).toContain(">发送</text>");

  const png = (await exportAs(page, "PNG")).toString("base64");
  const { width, colours } = await page.evaluate(async (encoded) => {
    const image = new Image();
    image.src = `data:image/png;base64,${encoded}`;
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    const pixels = context?.getImageData(0, 0, image.width, image.height).data.buffer;
    return { width: image.width, colours: pixels ? new Set(new Uint32Array(pixels)).size : 0 };
  }, png);
  expect(width).toBe(2 * Number(svg.match(/width="(\d+)"/)?.[1]));
  expect(colours).toBeGreaterThan(100);
});

test("tools are picked from a pasted catalogue, in one undo step", async ({ page }) => {
  await openAgentishFile(page);
  await page.getByRole("button", { name: "Import tools" }).click();
  await page.getByLabel("Catalogue").fill("swagger: '2.0'");
  await expect(page.getByRole("alert")).toContainText("Swagger 2");
  await page
    .getByLabel("Catalogue")
    .fill(await readFile(fixture("openapi-catalogue.yaml"), "utf8"));
  await page.getByRole("checkbox", { name: "getBook" }).check();
  await page.getByLabel("Filter").fill("DELETE");
  await page.getByRole("checkbox", { name: "Select all" }).check();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole("button", { name: "Add 2 tools" }).click();

  const tools = page.getByRole("region", { name: "Tools" }).locator(".row");
  await expect(tools).toHaveText(["look_up", "getBook", "delete_books_book_id"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(tools).toHaveText(["look_up"]);
});

test("a catalogue can be dropped, or chosen from its dialog", async ({ page }) => {
  await openAgentishFile(page);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "tools.json"));
      return transfer;
    },
    await readFile(fixture("mcp-catalogue.json"), "utf8"),
  );
  await page.locator("[data-canvas]").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("dialog")).toContainText("3 tools in this MCP tool list");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Import tools" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles(fixture("agentish-catalogue.yml"));
  await expect(page.getByRole("dialog")).toContainText("2 tools in this Agentish catalogue");
  await expect(page.locator("[data-node-id]")).toHaveCount(5);
});
