import { seriousViolations } from "./harness/index.ts";
import { expect, test } from "./pages/index.ts";

test("a panic shows a way back, with the work intact", async ({ page, editor, faults }) => {
  faults.allow(/panicked|unreachable|random numbers/);
  // The editor takes random numbers for granted, and needs one for each new workflow.
  await page.evaluate(() => {
    crypto.getRandomValues = () => {
      delete crypto.getRandomValues;
      throw new Error("No entropy");
    };
  });
  await editor.name.fill("Just before the crash");
  await editor.button("Start blank").click();

  const panel = page.getByRole("alertdialog", { name: "The editor has stopped" });
  await expect(panel).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
  const rescued = await editor.download(panel.getByRole("link", { name: "Download" }));
  expect(rescued.text).toContain("name: Just before the crash");
  await panel.getByRole("link", { name: "Reload" }).click();
  await expect(panel).toBeHidden();
  await expect(editor.name).toHaveValue("Just before the crash");
});
