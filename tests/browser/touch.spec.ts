import { centre, expect, test, twoSteps } from "./pages/index.ts";

test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });
test.beforeEach(({ editor }) => editor.open(twoSteps()));

async function swipe(page, from, to, rest = 0) {
  const browser = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await touch("touchStart", from);
  await page.waitForTimeout(rest);
  await touch("touchMove", to);
  await touch("touchEnd", []);
}

test("two fingers pinch to zoom", async ({ page, canvas }) => {
  const [{ x, y }, { zoom }] = [await canvas.at(0.5, 0.75), await canvas.camera()];
  const fingers = (apart) => [x - apart, x + apart].map((x) => ({ x, y }));
  await swipe(page, fingers(40), fingers(80));
  await expect.poll(async () => (await canvas.camera()).zoom).toBeCloseTo(zoom * 2, 1);
});

test("a finger selects and connects", async ({ page, editor, canvas, inspector }) => {
  const { x, y } = await centre(canvas.card("write").locator(".card-title"));
  await page.touchscreen.tap(x, y);
  await expect(inspector.field("Title")).toHaveValue("Write");
  const port = await centre(canvas.port("plan", "failure"));
  await swipe(page, [port], [await centre(canvas.card("done"))]);
  await editor.showTab("File");
  await expect(editor.panel).toContainText("{ from: plan, to: done, failure: true }");
});

test("a tap on a port adds the next node", async ({ page, canvas }) => {
  const { x, y } = await centre(canvas.port("plan", "failure"));
  await page.touchscreen.tap(x, y);
  await canvas.kind("End").tap();
  await expect(canvas.root).toHaveAttribute("data-nodes", "5");
});

test("a finger that rests first draws a box", async ({ page, canvas }) => {
  const camera = await canvas.camera();
  const { x, y } = await centre(canvas.card("plan"));
  await swipe(page, [{ x, y: y - 90 }], [await centre(canvas.card("write"))], 1500);
  await expect(canvas.selected).toHaveCount(2);
  expect(await canvas.camera()).toEqual(camera);
});

test("a phone has room for the canvas, and for every button", async ({ page, editor }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const stage = await page.locator("[data-canvas]").boundingBox();
  expect([stage.width, stage.height > 280]).toEqual([390, true]);
  for (const name of ["Rehearse", "Export"]) {
    await expect(editor.button(name)).toBeInViewport({ ratio: 1 });
  }
});
