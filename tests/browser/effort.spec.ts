import { parse } from "yaml";
import { expect, loopwright, test } from "./pages/index.ts";

const TOOLS = ["invoices", "refunds", "logs", "status", "catalogue", "quotes", "manuals"];
const SPECIALISTS = [
  { id: "billing", tools: "invoices, refunds" },
  { id: "technical", tools: "logs, status" },
  { id: "sales", tools: "catalogue, quotes" },
];

test("ten nodes, eight variables and seven tools take at most 64 actions", async ({
  page,
  editor,
  canvas,
  inspector,
}) => {
  const tool = (name) => [name, { description: name, effect: "read", python: `tools:${name}` }];
  const tools = Object.fromEntries(TOOLS.map(tool));
  await editor.open({ loopwright: 1, name: "Help desk", tools, nodes: {} });

  // A click, a drag and a key outside a field each count as one, and so does filling a field.
  let actions = 0;
  const act = (action) => action.then(() => (actions += 1));
  const fill = (field, text) => act(inspector.type(field, text));
  const add = async (kind, title) => {
    await act(editor.button(`Add ${kind}`).click());
    await act(page.keyboard.type(title));
  };

  await act(editor.button("Add entry").click());
  await add("agent", "Classifier");
  await fill("Prompt", "Classify {question\n");
  await fill("Writes", "category, urgency\n");
  await add("router", "Dispatch");
  await fill("Prompt", "Who takes this {urgency} {category} question?");
  for (const { id, tools } of SPECIALISTS) {
    if (id !== "billing") await act(editor.listed("Outline", "Dispatch").click());
    await add("agent", id);
    await fill("Prompt", "Look into {question}");
    await fill("Tools", `${tools}\n`);
    await fill("Writes", id === "technical" ? "findings, cause\n" : "findings\n");
  }
  await add("agent", "Writer");
  await fill("Prompt", "Answer from {findings}");
  await fill("Writes", "draft\n");
  await add("router", "Review");
  await fill("Prompt", "Is this ready? {draft}");
  await add("agent", "Publisher");
  await fill("Prompt", "Publish {draft}");
  await fill("Writes", "reply, subject\n");

  await act(editor.button("Fit to view").click());
  await act(canvas.drag(canvas.port("billing"), canvas.card("writer")));
  await act(canvas.drag(canvas.port("technical"), canvas.card("writer")));
  await act(canvas.drag(canvas.port("review", "new-route"), canvas.card("writer")));
  await act(canvas.click(canvas.port("technical", "workers")));
  await act(page.keyboard.type("Researcher"));
  await fill("Description", "Answers from the manuals.");
  await fill("System prompt", "You search the manuals.");
  await fill("Tools", "manuals\n");

  const routes = { Dispatch: SPECIALISTS.map(({ id }) => id), Review: ["Publisher", "Writer"] };
  for (const [router, targets] of Object.entries(routes)) {
    await act(editor.listed("Outline", router).click());
    for (const target of targets) {
      await fill(inspector.route(target).getByLabel("When to take it"), `For ${target}`);
    }
  }
  for (const fix of ["Start fresh each time", "Make it an input", /^Cap the way back/]) {
    await act(editor.button(fix, editor.panel).click());
  }
  await act(editor.button("Export").click());
  const exported = await editor.download(editor.button(/^Download /));
  actions += 1;

  const { nodes, edges, state } = parse(exported.text);
  expect(Object.keys(nodes)).toHaveLength(10);
  expect(Object.keys(state)).toHaveLength(8);
  expect(edges).toHaveLength(12);
  expect(Object.values(nodes).flatMap((node) => node.tools ?? [])).toEqual(TOOLS);
  loopwright("check", "--deny-warnings", exported.path);
  expect(actions).toBeLessThanOrEqual(64);
});
