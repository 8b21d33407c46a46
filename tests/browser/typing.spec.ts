import { expect, reviewLoop, test, twoSteps } from "./pages/index.ts";

test.beforeEach(async ({ editor, canvas }) => {
  await editor.open(reviewLoop());
  await canvas.select("draft");
});

const COMPOSITIONS = [
  { steps: ["n", "ni", "ni h", "ni hao"], result: "你好" },
  { steps: ["ㅎ", "하", "한"], result: "한" },
];

for (const label of ["Title", "Prompt"]) {
  test(`Pinyin and Korean compose in the middle of ${label}`, async ({
    page,
    editor,
    inspector,
  }) => {
    await inspector.type(label, "AB");
    await editor.press("ArrowLeft");
    const browser = await page.context().newCDPSession(page);
    for (const { steps, result } of COMPOSITIONS) {
      for (const text of steps) {
        const caret = { selectionStart: text.length, selectionEnd: text.length };
        await browser.send("Input.imeSetComposition", { text, ...caret });
      }
      // An autosave in mid-composition must not disturb it either.
      await editor.saved();
      await browser.send("Input.insertText", { text: result });
    }
    await page.keyboard.type("!");
    await expect(inspector.field(label)).toHaveValue("A你好한!B");
    expect((await editor.file()).nodes.draft[label.toLowerCase()]).toBe("A你好한!B");
  });
}

test("Backspace and letters in the inspector never act on the node", async ({
  page,
  editor,
  inspector,
}) => {
  await inspector.type("Title", "ancl?");
  await editor.press(...Array(7).fill("Backspace"), "Delete");
  await inspector.field("Tool rounds slider").focus();
  await editor.press("Backspace", "Delete", "a");
  await expect(editor.dialog.or(page.getByRole("menu"))).toBeHidden();
  const expected = reviewLoop();
  delete expected.nodes.draft.title;
  expect(await editor.file()).toEqual(expected);
});

test("a number can be emptied and retyped", async ({ editor, inspector }) => {
  const rounds = inspector.field("Max tool rounds");
  await rounds.click();
  await editor.press("End", "Backspace");
  await expect(rounds).toHaveValue("");
  await editor.press("1", "2");
  expect((await editor.file()).nodes.draft.max_tool_iterations).toBe(12);
});

test("a number may have a decimal comma, and steps with the arrows", async ({
  editor,
  inspector,
}) => {
  await inspector.type("Warn at (% of limit)", "62,5");
  await inspector.type("Max tool calls", "1,200");
  await editor.press("ArrowUp");
  await inspector.type("Max tool rounds", "12k");
  await expect(inspector.field("Max tool rounds")).toHaveAttribute("aria-invalid", "true");
  await editor.press("Tab");
  await expect(inspector.field("Max tool rounds")).toHaveValue("5");
  expect((await editor.file()).nodes.draft).toMatchObject({ warn_at: 0.625, max_tool_calls: 1201 });
});

test("a drag that starts on the slider's track is one undo step", async ({
  page,
  editor,
  inspector,
}) => {
  await inspector.field("Tool rounds slider").hover();
  await page.mouse.down();
  await inspector.field("Tool rounds slider").hover({ position: { x: 250, y: 8 } });
  await page.mouse.up();
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(reviewLoop());
});

test("a lone mark does not remove a limit", async ({ editor, inspector }) => {
  for (const mark of [",", ".", "-"]) {
    await inspector.type("Max tool rounds", mark);
    await editor.press("Tab");
    await expect(inspector.field("Max tool rounds")).toHaveValue("5");
  }
  expect(await editor.file()).toEqual(reviewLoop());
});

test("JSON in a prompt is not taken for variables", async ({ editor, inspector }) => {
  const prompt = 'Reply as {"score": 1, "tags": {"a": []}} or {} about {topic}';
  await inspector.type("Prompt", prompt);
  await expect(inspector.setting("prompt").locator("mark")).toHaveText(["{topic}"]);
  await expect(editor.status).toHaveText("Ready");
  const { nodes, state } = await editor.file();
  expect(nodes.draft.prompt).toBe(prompt);
  expect(state).toEqual(reviewLoop().state);
});

test("a placeholder is completed, and the preview shows it", async ({
  page,
  editor,
  inspector,
}) => {
  await inspector.type("Prompt", "Explain {top");
  await expect(page.getByRole("option", { selected: true })).toContainText("topic");
  await editor.press("Enter");
  await page.keyboard.type(" briefly.");
  await expect(inspector.field("Prompt")).toHaveValue("Explain {topic} briefly.");
  await inspector.button("What the model sees").click();
  await expect(inspector.root.getByText("Explain ‹topic› briefly.")).toBeVisible();
});

test("a variable is created from a prompt", async ({ page, editor, inspector }) => {
  await inspector.type("Prompt", "{topic} for {audience");
  await page.getByRole("option", { name: "New variable" }).click();
  await expect(inspector.field("Prompt")).toHaveValue("{topic} for {audience}");
  await expect(editor.listed("Variables", "audience")).toBeVisible();
});

test("the prompt editor expands, and Escape shrinks it", async ({ page, editor, inspector }) => {
  await inspector.button("Expand prompt").click();
  expect((await inspector.field("Prompt").boundingBox()).width).toBeGreaterThan(600);
  // Nothing lies over its lower edge, where the drawer is.
  const { x, y, width, height } = await page.locator(".prompt.expanded").boundingBox();
  const isOnTop = ([x, y]) => document.elementFromPoint(x, y).closest(".expanded") !== null;
  expect(await page.evaluate(isOnTop, [x + width / 2, y + height - 8])).toBe(true);
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type(" Be brief.");
  await editor.press("Escape");
  await expect(inspector.button("Expand prompt")).toBeVisible();
  await expect(inspector.field("Prompt")).toHaveValue("Write about {topic}. Be brief.");
});

test("the form turns to the next agent, and takes nothing along", async ({
  editor,
  canvas,
  inspector,
}) => {
  await editor.open(twoSteps());
  await canvas.select("plan");
  await inspector.type("Max tool rounds", "7");
  await inspector.type("Tools", "half_typed");
  await inspector.field("Description").scrollIntoViewIfNeeded();
  await canvas.select("write");
  await expect(inspector.field("Title")).toBeInViewport();
  await expect(inspector.field("Prompt")).toHaveValue("Write the essay.");
  await expect(inspector.field("Tools")).toHaveValue("");
  await inspector.type("Max tool rounds", "9");

  const { plan, write } = (await editor.file()).nodes;
  expect(plan).toMatchObject({ max_tool_iterations: 7, tools: ["half_typed"] });
  expect(write).toEqual({ ...twoSteps().nodes.write, max_tool_iterations: 9 });
});
