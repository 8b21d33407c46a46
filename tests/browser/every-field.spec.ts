// Walks the file format's JSON Schema, so a new key fails here until a control sets it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./harness/index.ts";
import { expect, test } from "./pages/index.ts";

const schema = JSON.parse(readFileSync(join(ROOT, "public/workflow.schema.json"), "utf8"));
const records = { Workflow: schema, ...schema.definitions };

/** Keys that are no setting, or that the canvas and the Rehearsal panel set. */
const SET_ELSEWHERE = [
  ...["$schema", "loopwright", "layout", "scenarios"].map((key) => `Workflow.${key}`),
  "Node.kind",
  "Note.at",
];

/** Keys that only hold other records, whose own keys are checked. */
const isContainer = (record, key) =>
  (record === "Workflow" && partsOf(schema.properties[key]).length > 0) ||
  (record === "Tool" && partsOf(records.Tool.properties[key]).length > 0);

function partsOf(property) {
  const names = [...JSON.stringify(property).matchAll(/#\/definitions\/(\w+)/g)];
  return names.map(([, name]) => name).filter((name) => records[name].properties);
}

function keysOf(record) {
  const keys = Object.keys(records[record].properties);
  return keys.filter((key) => !SET_ELSEWHERE.includes(`${record}.${key}`));
}

function reachable(record) {
  const parts = keysOf(record).flatMap((key) => partsOf(records[record].properties[key]));
  return [record, ...parts.flatMap(reachable)];
}

/** Changes whatever kind of control a field holds. */
async function change(field) {
  const control = field.locator("select, textarea, input:not([type=radio]:checked)").last();
  const add = field.getByRole("button", { name: /^Add / });
  if (await add.count()) await add.first().click();
  const kind = await control.evaluate((element) => element.role ?? element.type);
  const label = await control.getAttribute("placeholder");
  if (["radio", "checkbox", "switch"].includes(kind)) await control.click();
  else if (kind === "select-one") await control.selectOption({ index: 1 });
  else if (kind === "spinbutton") await control.fill("7");
  else if (label === "JSON") await control.fill('{"changed": 7}');
  else await control.fill("other").then(() => control.press(kind === "combobox" ? "Enter" : "Tab"));
}

const kinds = schema.definitions.Node.allOf.map((rule) => ({
  kind: rule.if.properties.kind.const,
  keys: keysOf("Node").filter((key) => rule.then.propertyNames.enum.includes(key)),
}));

const BARE = {
  loopwright: 1,
  name: "Bare",
  models: { plain: {} },
  state: { value: { type: "string" }, list: { type: "array" } },
  tools: { web: {}, server: {}, code: {} },
  nodes: {
    ...Object.fromEntries(kinds.map(({ kind }) => [kind, { kind }])),
    rules: { kind: "router", decided_by: "rules" },
    other: { kind: "end" },
  },
  edges: [
    { from: "agent", to: "end" },
    { from: "router", to: "end" },
    { from: "rules", to: "end" },
  ],
};

const listed = (group, name) => (editor) => editor.listed(group, name).click();
const calledBy = (name, way) => (editor) =>
  listed("Tools", name)(editor).then(() => editor.inspector.choose("Called by", way));
const following = (node, button) => (editor) =>
  listed("Outline", node)(editor).then(() => editor.inspector.button(button).click());

/** Where to find each record in the editor and in the file. Without `keys`, it has them all. */
const FORMS = [
  { record: "Workflow", in: (file) => file },
  { record: "RunLimits", in: (file) => file.limits },
  { record: "Model", show: listed("Models", "plain"), in: (file) => file.models.plain },
  { record: "Variable", show: listed("Variables", "value"), in: (file) => file.state.value },
  { record: "Tool", show: calledBy("code", "Python"), in: (file) => file.tools.code },
  { record: "Http", show: calledBy("web", "HTTP"), in: (file) => file.tools.web.http },
  { record: "Mcp", show: calledBy("server", "MCP"), in: (file) => file.tools.server.mcp },
  {
    record: "Note",
    show: (editor) => editor.button("Add note").click(),
    in: (file) => file.notes?.note,
  },
  ...kinds.map(({ kind, keys }) => ({
    record: "Node",
    kind,
    keys,
    show: listed("Outline", kind),
    in: (file) => file.nodes[kind],
  })),
  {
    record: "Edge",
    keys: ["failure", "to", "from"],
    show: following("agent", /^Next/),
    in: (file) => file.edges[0],
  },
  {
    record: "Edge",
    keys: ["description", "max_times", "fallback"],
    show: listed("Outline", "router"),
    in: (file) => file.edges[1],
  },
  { record: "Edge", keys: ["when"], show: listed("Outline", "rules"), in: (file) => file.edges[2] },
].map((form) => ({
  keys: keysOf(form.record).filter((key) => !isContainer(form.record, key)),
  ...form,
}));

const CONDITION = { variable: "last_error", is: "contains", value: "timeout" };

test("the tests below cover every key in the schema", () => {
  const covered = [...FORMS, { record: "Condition", keys: Object.keys(CONDITION) }].flatMap(
    ({ record, keys }) => keys.map((key) => `${record}.${key}`),
  );
  const wanted = reachable("Workflow").flatMap((record) =>
    keysOf(record)
      .filter((key) => !isContainer(record, key))
      .map((key) => `${record}.${key}`),
  );
  expect(new Set(covered)).toEqual(new Set(wanted));
});

for (const { record, kind, keys, show, in: find } of FORMS) {
  test(`controls set ${kind ?? record}: ${keys.join(", ")}`, async ({ editor, inspector }) => {
    await editor.open(BARE);
    await show?.(editor);
    const before = find(await editor.file());
    // Last, since it takes a router's other fields away.
    for (const key of keys.toSorted((a, b) => (a === "decided_by") - (b === "decided_by"))) {
      const field = inspector.root.locator(`[data-record=${record}][data-key=${key}]`);
      await expect(field, `a control for ${record}.${key}`).toBeVisible();
      await change(field);
    }
    const after = find(await editor.file());
    for (const key of keys) {
      expect.soft(after, key).toHaveProperty(key);
      expect.soft(after?.[key], key).not.toEqual(before?.[key]);
    }
  });
}

test("controls set a condition", async ({ editor, inspector }) => {
  await editor.open(BARE);
  await following("rules", "Add condition")(editor);
  await inspector.field("Variable").selectOption(CONDITION.variable);
  await inspector.field("Comparison").selectOption(CONDITION.is);
  await inspector.type("Value", CONDITION.value);
  expect((await editor.file()).edges[2].when).toEqual([CONDITION]);
});
