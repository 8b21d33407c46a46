import { expect, test } from "./harness/index.ts";

test("Firefox draws, checks, keeps and exports a workflow", async ({ firefox: page }) => {
  const text = (selector) => () => page.$eval(selector, (element) => element.textContent.trim());
  await page.locator("button::-p-text(Start blank)").click();
  await expect.poll(text("[data-status]")).toMatch(/error/);

  const port = await (await page.waitForSelector("[data-port=next]")).boundingBox();
  await page.mouse.move(port.x + port.width / 2, port.y + port.height / 2);
  await page.mouse.down();
  await page.mouse.move(port.x + 90, port.y - 60, { steps: 3 });
  await page.mouse.up();
  await page.locator("[role=menuitem] ::-p-text(Agent)").click();
  await page.keyboard.type("Greeter");
  await page.type("[data-key=prompt] textarea", "Say hello.");
  await expect.poll(text("[data-status]")).toBe("Ready");

  await page.reload();
  await page.waitForSelector("[data-node-id=greeter]");
  await page.locator("button::-p-text(Export)").click();
  await page.waitForSelector("dialog[open]");
  await expect.poll(text("[aria-label=Preview]")).toContain("prompt: Say hello.");
});
