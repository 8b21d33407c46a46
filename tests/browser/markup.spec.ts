import { expect, reviewLoop, test } from "./pages/index.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

test("markup in any text stays text everywhere", async ({ page, editor, canvas, inspector }) => {
  // An observer also sees an element that is gone again by the next assertion.
  await page.evaluate(() => {
    window.injected = false;
    new MutationObserver(() => {
      window.injected ||= document.querySelector("[onerror]") !== null;
    }).observe(document, { childList: true, subtree: true });
  });
  const workflow = { ...reviewLoop(), name: MARKUP, description: MARKUP };
  for (const node of Object.values(workflow.nodes)) node.title = MARKUP;
  Object.assign(workflow.nodes.draft, { system_prompt: MARKUP, iteration_warning_message: MARKUP });
  workflow.edges[3] = { from: "review", to: "draft", description: MARKUP };
  workflow.tools.search.description = MARKUP;
  workflow.notes = { note: { text: MARKUP, at: [0, 300] } };
  await editor.open(workflow);

  const shows = (place) => expect(place).toContainText(MARKUP);
  const showsAndCloses = (place) => shows(place).then(() => editor.press("Escape"));
  await expect(page).toHaveTitle(`${MARKUP} · Loopwright`);
  await shows(canvas.card("review"));
  await shows(page.getByRole("note"));
  await shows(page.getByRole("region", { name: "Outline" }));
  await shows(editor.problem("uncapped-loop"));
  await canvas.carry(canvas.port("draft"), canvas.card("done"));
  await showsAndCloses(canvas.verdict);
  await page.mouse.up();
  for (const id of ["review", "draft"]) {
    await canvas.select(id);
    await inspector.button("What the model sees").click();
    await shows(inspector.root);
  }
  for (const tab of ["Budget", "File"]) {
    await editor.showTab(tab);
    await shows(editor.panel);
  }
  await editor.press("ControlOrMeta+k");
  await page.keyboard.type("<img");
  await showsAndCloses(editor.dialog.getByRole("listbox"));
  await editor.menu("Library");
  await showsAndCloses(editor.dialog);
  for (const target of ["YAML", "LangGraph"]) {
    await editor.showExport(target);
    await editor.press("Escape");
  }
  await editor.menu("Restore points");
  await editor.button("Compare these").click();
  await shows(inspector.root);
  await editor.openText(`loopwright: 1\nnodes: {}\n"${MARKUP}": 1\n`, MARKUP);
  await showsAndCloses(editor.dialog.getByRole("alert"));

  expect(await page.evaluate("injected")).toBe(false);
  expect(await editor.file()).toEqual(workflow);
});
