import { expect, reviewLoop, test, twoSteps } from "./pages/index.ts";

/** Uses a variable in every way there is, beside names and words that look like it. */
function using(name) {
  const workflow = reviewLoop();
  const { state, nodes, edges } = workflow;
  delete state.text;
  state[name] = { type: "string" };
  state.text_style = { type: "string", input: true };
  nodes.draft.prompt = "Write text on {topic} in {text_style}, and keep \\{text} as it is.";
  Object.assign(nodes.draft, { writes: [name], loop_feedback: name });
  nodes.draft.iteration_warning_message = `Finish {${name}}.`;
  nodes.review = { kind: "router", decided_by: "rules", reads: [name] };
  nodes.done = { kind: "tool", tool: "search", arguments: { text: `{${name}} or {{${name}}}` } };
  edges[2] = { from: "review", to: "draft", when: [{ variable: name, is: "empty" }], max_times: 2 };
  edges[3] = { from: "review", to: "done" };
  return workflow;
}

test("a rename reaches every use and no similar name, in one step", async ({
  editor,
  inspector,
}) => {
  await editor.open(using("text"));
  await editor.listed("Variables", "text").click();
  await inspector.type("Name", "article\n");
  expect(await editor.file()).toEqual(using("article"));
  await editor.button("Undo").click();
  expect(await editor.file()).toEqual(using("text"));
});

test("a slip while renaming unbinds nothing", async ({ page, editor, inspector }) => {
  await editor.open(using("text"));
  await editor.listed("Variables", "text").click();
  await inspector.type("Name", "topic\n");
  await expect(inspector.root.getByRole("alert")).toContainText("already a variable called topic");
  await page.keyboard.type(" 2\n");
  await expect(inspector.root.getByRole("alert")).toContainText("letters, digits and underscores");
  expect(await editor.file()).toEqual(using("text"));

  // On the way, this passes through the names of two other variables.
  await inspector.type("Name", "text_styled\n");
  expect(await editor.file()).toEqual(using("text_styled"));
});

test("a renamed tool stays with its agent", async ({ editor, canvas, inspector }) => {
  await editor.open(reviewLoop());
  await editor.listed("Tools", "search").click();
  await inspector.type("Name", "look_up\n");
  await expect(canvas.card("draft")).toContainText("look_up");
  await expect(editor.status).toHaveText("Ready");
});

test("a variable lights up its writers and readers", async ({ editor, canvas }) => {
  await editor.open(reviewLoop());
  await editor.listed("Variables", "text").click();
  await expect(canvas.lit).toHaveText([/Draft.*writes$/s, /Review.*reads$/s]);
});

test("deleting a variable leaves its uses, flagged", async ({ editor, inspector }) => {
  await editor.open(reviewLoop());
  await editor.listed("Variables", "text").click();
  await inspector.button("Delete variable").click();
  await expect(editor.problem("unknown-variable")).toContainText("“Draft” and “Review”");
  expect((await editor.file()).nodes).toEqual(reviewLoop().nodes);
});

test("a tool's policy is summed up in a sentence", async ({ editor, inspector }) => {
  await editor.open(reviewLoop());
  await editor.listed("Tools", "search").click();
  await inspector.type("Timeout (s)", "5");
  await expect(inspector.root).toContainText(/Tries 3 times, 5 s each.*tells the model/);
});

test("a condition offers the comparisons that suit its type", async ({
  editor,
  canvas,
  inspector,
}) => {
  const workflow = using("text");
  workflow.state.mood = { type: "string", enum: ["calm", "cross"], input: true };
  await editor.open(workflow);
  await canvas.select("review");
  await inspector.field("Variable").selectOption("mood");
  await expect(inspector.field("Comparison").locator("option")).toHaveText(["is", "is not"]);
  await inspector.field("Value").selectOption("cross");
  const { edges } = await editor.file();
  expect(edges[2].when).toEqual([{ variable: "mood", is: "equal", value: "cross" }]);
});

test("a condition follows its option, which outlasts another type", async ({
  page,
  editor,
  inspector,
}) => {
  const workflow = using("text");
  workflow.state.mood = { type: "string", enum: ["calm", "calmer"], input: true };
  workflow.edges[2].when = [{ variable: "mood", is: "equal", value: "calmer" }];
  await editor.open(workflow);
  await editor.listed("Variables", "mood").click();
  // On the way, this passes through the other option.
  await inspector.type(inspector.field("Option").last(), "calmest\n");
  for (const label of ["Number", "Choice"]) await inspector.field("Type").selectOption({ label });
  await inspector.button("Add option").click();
  await page.keyboard.type("cross\n");
  const { state, edges } = await editor.file();
  expect(state.mood.enum).toEqual(["calm", "calmest", "cross"]);
  expect(edges[2].when[0].value).toBe("calmest");
});

test("what only JSON Schema can say of a type still shows", async ({ editor, inspector }) => {
  const workflow = reviewLoop();
  const properties = {
    note: { type: ["string", "null"] },
    sum: { type: "number", exclusiveMinimum: 0 },
  };
  workflow.state.order = { type: "object", properties };
  await editor.open(workflow);
  await editor.listed("Variables", "order").click();
  await expect(inspector.root).toContainText("limits it to text or nothing");
  await expect(inspector.field("At least")).toHaveAttribute("placeholder", "More than 0");
});

test("a whole number is compared with a decimal, and a moved route keeps the focus", async ({
  editor,
  canvas,
  inspector,
}) => {
  const workflow = using("text");
  workflow.state.score = { type: "integer", input: true };
  workflow.edges[2].when = [{ variable: "score", is: "less", value: 1 }];
  workflow.edges.push({ from: "review", to: "done", max_times: 1 });
  await editor.open(workflow);
  await canvas.select("review");
  await inspector.type("Value", "2.5");
  await inspector.button("Move down").first().click();
  await editor.press("Enter");
  expect((await editor.file()).edges[4].when[0].value).toBe(2.5);
});

test("half-typed JSON stays in its row when another is removed", async ({ editor, inspector }) => {
  const workflow = reviewLoop();
  workflow.tools.search.retry_with = [{ n: 1 }, { n: 2 }];
  await editor.open(workflow);
  await editor.listed("Tools", "search").click();
  const retries = inspector.setting("retry_with");
  await inspector.type(retries.getByRole("textbox").last(), '{"n":77');
  await retries
    .getByRole("button", { name: /^Remove/ })
    .first()
    .click();
  await expect(retries.getByRole("textbox")).toHaveValue('{"n":77');
});

test("each new tool calls a function of its own name", async ({ page, editor }) => {
  await editor.open(twoSteps());
  for (const name of ["look_up", "erase"]) {
    await editor.button("Add a tool").click();
    await expect(page.getByRole("textbox", { name: "Name", exact: true })).toBeFocused();
    await page.keyboard.type(`${name}\n`);
  }
  const { tools } = await editor.file();
  expect([tools.look_up.python, tools.erase.python]).toEqual(["tools:look_up", "tools:erase"]);
});

function paying() {
  const workflow = reviewLoop();
  workflow.tools.pay = {
    http: { method: "POST", url: "https://example.com/{amount}" },
    parameters: { type: "object", properties: { amount: { type: "string" } } },
  };
  workflow.nodes.done = { kind: "tool", tool: "pay", arguments: { amount: "{text}" } };
  return workflow;
}

test("arguments follow a parameter's new name", async ({ editor, inspector }) => {
  await editor.open(paying());
  await editor.listed("Tools", "pay").click();
  await inspector.type(inspector.setting("parameters").getByLabel("Name").first(), "sum\n");
  const { nodes, tools } = await editor.file();
  expect(nodes.done.arguments).toEqual({ sum: "{text}" });
  expect(tools.pay.http.url).toBe("https://example.com/{sum}");
});

test("a number argument may be spelt in any way", async ({ editor, canvas, inspector }) => {
  const workflow = paying();
  workflow.tools.pay.parameters.properties.amount.type = "number";
  workflow.tools.pay.needs_approval = true;
  await editor.open(workflow);
  await expect(canvas.card("done")).toContainText("a person approves");
  await canvas.select("done");
  for (const [typed, amount] of [
    ["120.50", 120.5],
    ["1e3", 1000],
    ["{text}", "{text}"],
  ]) {
    await inspector.type("amount", typed);
    await expect(inspector.field("amount")).toHaveValue(typed);
    expect((await editor.file()).nodes.done.arguments).toEqual({ amount });
  }
});

test("trying another way to call a tool loses nothing", async ({ editor, inspector }) => {
  await editor.open(paying());
  await editor.listed("Tools", "pay").click();
  for (const way of ["Python", "MCP", "HTTP"]) await inspector.choose("Called by", way);
  expect((await editor.file()).tools).toEqual(paying().tools);
});

test("half-typed arguments wait, and need no quotes", async ({ editor, canvas, inspector }) => {
  const workflow = reviewLoop();
  workflow.nodes.done = { kind: "tool", tool: "search" };
  await editor.open(workflow);
  await canvas.select("done");
  await inspector.type("Arguments", '{"for": [{text}, {"none": null}');
  await expect(editor.banner).toBeHidden();
  await canvas.select("review");
  await expect(editor.banner).toContainText("“Arguments” of “done” cannot be read");
  await editor.button("Show", editor.banner).click();
  await expect(inspector.field("Arguments")).toHaveValue('{"for": [{text}, {"none": null}');
  await inspector.field("Arguments").focus();
  await editor.press("ControlOrMeta+End", "]", "}");
  await expect(editor.banner).toBeHidden();
  expect((await editor.file()).nodes.done.arguments).toEqual({ for: ["{text}", { none: null }] });
});

test("half-typed text stays in its own row", async ({ editor, inspector }) => {
  const workflow = paying();
  workflow.tools.pay.retry_with = [{}, {}];
  await editor.open(workflow);
  await editor.listed("Tools", "pay").click();
  const rows = inspector.root.getByRole("textbox", { name: "Changed arguments" });
  await rows.first().fill('{"amount": [');
  await expect(rows.first()).toHaveAttribute("aria-invalid", "true");
  await expect(rows.last()).toHaveValue("{}");
});

test("an empty question shows what a person is asked", async ({ editor, canvas, inspector }) => {
  const workflow = twoSteps();
  workflow.nodes.done = { kind: "router", decided_by: "person" };
  await editor.open(workflow);
  await canvas.select("done");
  await expect(inspector.field("Question")).toHaveAttribute(
    "placeholder",
    "Which way should the run go?",
  );
});

test("a tool step's new variable has the type that its tool returns", async ({
  editor,
  canvas,
  inspector,
}) => {
  const returns = { type: "object", properties: { status: { enum: ["lost", "shipped"] } } };
  await editor.open({
    loopwright: 1,
    name: "Orders",
    tools: { find: { python: "tools:find", returns } },
    nodes: { start: { kind: "entry" }, look: { kind: "tool", tool: "find" } },
    edges: [{ from: "start", to: "look" }],
  });
  await canvas.select("look");
  await inspector.type("Writes", "order\n");
  expect((await editor.file()).state.order).toEqual(returns);
});
