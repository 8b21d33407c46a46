import { Editor, expect, reviewLoop, test, twoSteps } from "./pages/index.ts";

test.beforeEach(async ({ editor }) => {
  await editor.open(twoSteps());
  await editor.saved();
});

/** Holds the page's timers, and so its autosave, until the page calls `release()`. */
function holdAutosave(page) {
  return page.evaluate(() => {
    const [{ setTimeout, clearTimeout }, held] = [window, []];
    window.setTimeout = (work) => -held.push(work);
    window.clearTimeout = (id) => (id < 0 ? delete held[-id - 1] : clearTimeout(id));
    window.release = () => {
      window.setTimeout = setTimeout;
      for (const work of held) work?.();
    };
  });
}

/** Every stored snapshot by its key, after writing `changes` over them. */
function snapshots(page, changes = {}) {
  return page.evaluate(async (changes) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("loopwright"));
    const store = database.transaction("snapshots", "readwrite").objectStore("snapshots");
    for (const [key, text] of Object.entries(changes)) store.put(text, key);
    const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
    return Object.fromEntries(keys.map((key, index) => [key, texts[index]]));
  }, changes);
}

test("the open workflow survives a reload", async ({ page, editor, canvas, inspector }) => {
  await canvas.select("plan");
  await inspector.type("Prompt", "Plan a poem.");
  const before = await editor.draft();
  await editor.saved();
  await page.reload();
  expect((await editor.draft()).text).toBe(before.text);
});

test("the last keystrokes before closing are kept", async ({ page, canvas, inspector, newTab }) => {
  await canvas.select("plan");
  await holdAutosave(page);
  await inspector.type("Prompt", "Last words");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await newTab();
  expect((await next.file()).nodes.plan.prompt).toBe("Last words");
});

test("a forgotten tab follows newer work", async ({ editor, newTab }) => {
  const other = await newTab();
  await other.name.fill("Newer");
  await expect(editor.name).toHaveValue("Newer");
});

test("following another tab leaves the selection and what can be undone", async ({
  editor,
  canvas,
  inspector,
  newTab,
}) => {
  const before = await editor.file();
  await canvas.select("plan");
  await inspector.type("Prompt", "Plan a poem.");
  await editor.saved();
  const other = await newTab();
  await other.name.fill("Newer");
  await expect(editor.name).toHaveValue("Newer");
  await expect(inspector.field("Prompt")).toHaveValue("Plan a poem.");
  await editor.button("Undo").click();
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(before);
});

test("a name that is still being typed survives a reload", async ({ page, editor, inspector }) => {
  await editor.open(reviewLoop());
  await editor.listed("Tools", "search").click();
  await inspector.type("Name", "look_up");
  await page.reload();
  expect((await editor.file()).tools).toHaveProperty("look_up");
});

test("a stale tab with changes keeps a copy, and spares newer work", async ({
  page,
  editor,
  newTab,
}) => {
  const other = await newTab();
  await holdAutosave(page);
  await editor.name.fill("Stale");
  await other.name.fill("Newer");
  await other.saved();
  await page.evaluate("release()");
  await expect(editor.banner).toContainText("kept as a copy");
  await expect(editor.name).toHaveValue("Stale (copy)");
  await editor.menu("Library");
  await expect(editor.dialog.locator("strong")).toContainText(["Stale (copy)", "Newer"]);
  await other.page.reload();
  await expect(other.name).toHaveValue("Newer");
});

test("a save that is pending at a switch lands on its own workflow", async ({ page, editor }) => {
  await holdAutosave(page);
  await editor.name.fill("Edited");
  await editor.open(reviewLoop());
  await page.evaluate("release()");
  await editor.saved();
  await page.reload();
  expect(await editor.file()).toEqual(reviewLoop());
  await editor.openFromLibrary("Edited");
  await expect(editor.name).toHaveValue("Edited");
  expect(await editor.file()).toEqual({ ...twoSteps(), name: "Edited" });
});

test("a workflow that failed to load is never saved over", async ({ page, editor }) => {
  const stored = Object.entries(await snapshots(page));
  const [key, text] = stored.find(([, text]) => text.includes("Two steps"));
  const damaged = { [key]: text.slice(0, -20) };
  await snapshots(page, damaged);
  await page.reload();
  await expect(editor.dialog).toHaveAccessibleName("Could not open Two steps");
  expect((await editor.download(editor.button("Download what is stored"))).text).toBe(damaged[key]);
  await editor.press("Escape");
  await editor.name.fill("Carried on");
  await editor.saved();
  expect(await snapshots(page)).toMatchObject(damaged);
});

test("a blocked store shows a banner, and the editor still works", async ({ context }) => {
  const page = await context.newPage();
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("The user denied access.", "SecurityError");
    };
  });
  const editor = await Editor.visit(page);
  await editor.name.fill("Nowhere to go");
  await expect(editor.banner).toContainText("not being saved");
  expect((await editor.file()).name).toBe("Nowhere to go");
});

test("a full store shows a lasting banner with a download", async ({ browser, site }) => {
  // The quota is read once, so it is set before a profile's first visit.
  const page = await (await browser.newContext()).newPage();
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const editor = await Editor.visit(page, site.url);
  await expect(editor.banner).toContainText("not being saved");
  await editor.name.fill("No room");
  await expect(editor.saveState).toHaveText("Not saved");
  const rescued = await editor.download(editor.button("Download", editor.banner));
  expect(rescued.text).toContain("name: No room");

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await editor.button("Try again").click();
  await editor.saved();
  await expect(editor.banner).toBeHidden();
  await page.context().close();
});
