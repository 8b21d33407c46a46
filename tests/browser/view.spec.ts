import { box, centre, expect, test, twoSteps } from "./pages/index.ts";

test.beforeEach(({ editor }) => editor.open(twoSteps()));

const near = ({ x, y }) => ({ x: expect.closeTo(x, -0.7), y: expect.closeTo(y, -0.7) });

test("dragging empty space pans, and Fit comes back", async ({ editor, canvas }) => {
  const [card, from] = [await centre(canvas.card("plan")), await canvas.at(0.3, 0.8)];
  await canvas.drag(from, { x: from.x + 80, y: from.y - 40 });
  expect(await centre(canvas.card("plan"))).toEqual(near({ x: card.x + 80, y: card.y - 40 }));
  await editor.button("Fit to view").click();
  expect(await centre(canvas.card("plan"))).toEqual(near(card));
  await expect(editor.button("Undo")).toBeDisabled();
});

test("zooming keeps what is under the pointer in place", async ({ page, canvas }) => {
  const [at, { zoom }] = [await centre(canvas.card("plan")), await canvas.camera()];
  await page.mouse.move(at.x, at.y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await canvas.camera()).zoom).toBeGreaterThan(zoom * 1.1);
  expect(await centre(canvas.card("plan"))).toEqual(near(at));
});

test("the minimap moves the view", async ({ page, canvas }) => {
  const minimap = page.getByRole("img", { name: "Minimap" });
  const before = await canvas.camera();
  await minimap.click({ position: { x: 15, y: 46 } });
  expect((await canvas.camera()).x).toBeGreaterThan(before.x + 100);
});

test("panels resize and collapse, and stay so", async ({ page, editor, canvas, inspector }) => {
  const { width } = await box(inspector.root);
  const grip = await centre(page.getByRole("separator", { name: "Resize inspector" }));
  await canvas.drag(grip, { x: grip.x - 100, y: grip.y });
  await editor.button("Toggle the palette").click();
  await editor.saved();
  await page.reload();
  expect((await box(inspector.root)).width).toBeCloseTo(width + 100, 0);
  await expect(page.getByRole("complementary", { name: "Palette" })).toBeHidden();
});
