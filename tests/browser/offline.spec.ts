import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DIST, serve } from "./harness/index.ts";
import { Editor, expect, test } from "./pages/index.ts";

async function install(page, site) {
  const editor = await Editor.visit(page, site.url);
  await expect
    .poll(() => page.evaluate("navigator.serviceWorker.controller?.state"))
    .toBe("activated");
  return editor;
}

test("after one visit it works with the server gone", async ({ page }) => {
  const site = await serve({ base: "/" });
  const editor = await install(page, site).finally(site.close);
  await editor.name.fill("On the train");
  await page.reload();
  await expect(editor.name).toHaveValue("On the train");
  expect((await editor.export("LangGraph")).name).toMatch(/\.zip$/);
});

test("an update waits for the user, and loses no work", async ({ page }) => {
  const folder = test.info().outputPath("site");
  await cp(DIST, folder, { recursive: true });
  const edit = async (name, from, to) =>
    writeFile(join(folder, name), (await readFile(join(folder, name), "utf8")).replace(from, to));
  const site = await serve({ folder });
  try {
    const editor = await install(page, site);
    await edit("index.html", "<body", "<body data-newer");
    await edit("sw.js", /[0-9a-f]{16}/, "newer");
    await page.reload();
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(editor.banner).toContainText("A new version");
    await expect(page.locator("[data-newer]")).toHaveCount(0);

    await editor.name.fill("Typed just before");
    await editor.button("Reload", editor.banner).click();
    await expect(page.locator("[data-newer]")).toHaveCount(1);
    await expect(editor.name).toHaveValue("Typed just before");
  } finally {
    await site.close();
  }
});
