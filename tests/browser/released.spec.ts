// What earlier releases saved. These fixtures are frozen: a later format must migrate them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "./harness/index.ts";
import { expect, test } from "./pages/index.ts";

const RELEASED = join(ROOT, "tests/fixtures/released");

for (const release of readdirSync(RELEASED)) {
  const fixture = (name) => readFileSync(join(RELEASED, release, name), "utf8");

  async function expectWhole(editor) {
    const workflow = parse(fixture("workflow.yaml"));
    await expect(editor.name).toHaveValue(workflow.name);
    const { text } = await editor.draft();
    expect(parse(text)).toEqual(workflow);
    expect(text).toContain(fixture("workflow.yaml").split("\n")[0]);
  }

  test(`a file from ${release} opens whole`, async ({ editor }) => {
    await editor.openText(fixture("workflow.yaml"));
    await expectWhole(editor);
  });

  test(`a link from ${release} opens whole`, async ({ newTab }) => {
    await expectWhole(await newTab(`./${fixture("link.txt").trim()}`));
  });

  test(`a browser store from ${release} opens whole`, async ({ page, newTab }) => {
    // A page of the same origin that is not the editor, which would make a store of its own.
    await page.route("**/empty", (route) =>
      route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="icon.svg">' }),
    );
    await page.goto("./empty");
    await page.evaluate(
      async ({ version, stores }) => {
        const request = indexedDB.open("loopwright", version);
        request.onupgradeneeded = () => {
          for (const [name, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of Object.entries(records)) store.put(value, key);
          }
        };
        await new Promise((resolve) => request.addEventListener("success", resolve));
        request.result.close();
      },
      JSON.parse(fixture("store.json")),
    );
    const editor = await newTab("./");
    await expectWhole(editor);
    await editor.menu("Restore points");
    await editor.button("Compare").first().click();
    await expect(editor.page.getByText("No differences")).toBeVisible();
  });
}
