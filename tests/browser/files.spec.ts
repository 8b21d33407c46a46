import { utimes, writeFile } from "node:fs/promises";
import { stringify } from "yaml";
import { chain, expect, reviewLoop, test, twoSteps } from "./pages/index.ts";

async function written(workflow) {
  const path = test.info().outputPath("chosen.yaml");
  await writeFile(path, `# Agreed with legal.\n${stringify(workflow)}`);
  return path;
}

test("a picked file is added, fitted to the view, with its comments", async ({ page, editor }) => {
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    editor.menu("Open a file"),
  ]);
  await picker.setFiles(await written(reviewLoop()));
  await expect(editor.name).toHaveValue("Review loop");
  for (const id of ["start", "done"]) {
    await expect(editor.canvas.card(id)).toBeInViewport({ ratio: 0.99 });
  }
  await editor.name.fill("Edited");
  expect((await editor.draft()).text).toContain("# Agreed with legal.");
  await editor.menu("Library");
  await expect(editor.dialog).toContainText("Writer and reviewer");
});

test("a dropped file opens", async ({ page, context, editor, canvas }) => {
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [await written(twoSteps())], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, data, ...(await canvas.at(0.5, 0.5)) });
  }
  await expect(editor.name).toHaveValue("Two steps");
  expect(await editor.file()).toEqual(twoSteps());
});

test("a bad file gets its line, column and cause, and changes nothing", async ({ editor }) => {
  const before = await editor.file();
  await editor.openText(
    "loopwright: 1\nnodes:\n  a:\n    kind: agent\n    promt: Hi\n",
    "bad.yaml",
  );
  await expect(editor.dialog).toHaveAccessibleName("Could not open bad.yaml");
  await expect(editor.dialog).toContainText(/line 5, column 5.*promt.*prompt/);
  await editor.press("Escape");
  expect(await editor.file()).toEqual(before);
  await editor.menu("Library");
  await expect(editor.button(/\d+ nodes?/, editor.dialog)).toHaveCount(1);
});

test("edges that make no sense are kept and flagged", async ({ editor }) => {
  const workflow = twoSteps();
  workflow.edges.push(
    { from: "plan", to: "nowhere" },
    { from: "nobody", to: "done" },
    { from: "done", to: "start" },
  );
  await editor.open(workflow);
  await expect(editor.problem("invalid-edge")).toHaveCount(3);
  await editor.name.fill("Edited");
  expect((await editor.file()).edges).toEqual(workflow.edges);
});

test("a chain of 20,000 nodes opens and is checked to its end", async ({ editor, canvas }) => {
  const workflow = chain(20_000);
  workflow.nodes.n19999.prompt = "Finish {missing}.";
  await editor.open(workflow);
  await expect(canvas.root).toHaveAttribute("data-nodes", "20000");
  await expect(editor.status).toHaveText("1 error");
  await editor.button(/Step 19999/, editor.problem("unknown-variable")).click();
  await expect(canvas.card("n19999")).toBeInViewport();
  expect(await canvas.cards.count()).toBeLessThan(50);
});

test("Save to a file asks again once someone else has changed the file", async ({
  page,
  editor,
}) => {
  // No test can work the system's dialog. This one hands out a real file, in the origin's storage.
  await page.evaluate(() => {
    window.asked = 0;
    window.showSaveFilePicker = async () => {
      window.asked += 1;
      const folder = await navigator.storage.getDirectory();
      window.chosen = await folder.getFileHandle("mine.yaml", { create: true });
      return window.chosen;
    };
  });
  const onDisk = () => page.evaluate(async () => (await window.chosen?.getFile())?.text());
  const save = async (name) => {
    await editor.name.fill(name);
    await editor.press("ControlOrMeta+s");
    await expect(async () => expect(await onDisk()).toContain(`name: ${name}`)).toPass();
    return page.evaluate(() => window.asked);
  };
  expect(await save("First")).toBe(1);
  expect(await save("Second")).toBe(1);
  await editor.saved();
  await page.evaluate(async () => {
    const stream = await window.chosen.createWritable();
    await stream.write("# Someone else's work");
    await stream.close();
  });
  await editor.press("ControlOrMeta+s");
  await expect(editor.banner).toContainText("mine.yaml has been changed");
  expect(await onDisk()).toBe("# Someone else's work");
  expect(await save("Third")).toBe(2);
  await expect(editor.banner).toBeHidden();
});

for (const isPulled of [false, true]) {
  test(`the first save knows the opened file${isPulled ? ", and that it has changed" : ""}`, async ({
    page,
    editor,
  }) => {
    const path = test.info().outputPath("tracked.json");
    await writeFile(path, JSON.stringify(twoSteps(), null, 2).replaceAll("\n", "\r\n"));
    await page.locator("input[type=file]").setInputFiles(path);
    await expect(editor.name).toHaveValue("Two steps");
    await page.evaluate(() => {
      window.showSaveFilePicker = async ({ suggestedName }) => {
        const folder = await navigator.storage.getDirectory();
        window.chosen = await folder.getFileHandle(suggestedName, { create: true });
        return window.chosen;
      };
    });
    if (isPulled) {
      await editor.button("Start blank").click();
      await editor.openFromLibrary("Two steps");
      await expect(editor.name).toHaveValue("Two steps");
      await writeFile(path, "loopwright: 1");
      await utimes(path, new Date(), new Date(Date.now() + 60_000));
      await editor.press("ControlOrMeta+s");
      await expect(editor.banner).toContainText("tracked.json has been changed");
    }
    await editor.press("ControlOrMeta+s");
    await expect(page.getByText("Saved to tracked.json")).toBeVisible();
    const text = await page.evaluate(async () => (await window.chosen.getFile()).text());
    expect([JSON.parse(text), /[^\r]\n/.test(text)]).toEqual([twoSteps(), false]);
  });
}

test("a copy is a workflow of its own", async ({ editor }) => {
  await editor.open(twoSteps());
  await editor.menu("Library");
  await editor.button("Make a copy").click();
  await expect(editor.name).toHaveValue("Two steps (copy)");
  expect(await editor.file()).toEqual({ ...twoSteps(), name: "Two steps (copy)" });
  await editor.search("Make a copy");
  await expect(editor.name).toHaveValue("Two steps (copy 2)");
  await editor.menu("Library");
  await expect(editor.button(/^Two steps/, editor.dialog)).toHaveCount(3);
});
