import { seriousViolations } from "./harness/index.ts";
import { expect, test } from "./pages/index.ts";

/** Each tour calls `audit` on every screen that it passes. */
const TOURS = {
  async "the inspector's forms"(editor, audit) {
    await audit("the first screen");
    await editor.openExample("Writer and reviewer");
    for (const node of ["Write the article", "Researcher", "Review", "Approved"]) {
      await editor.listed("Outline", node).click();
      await audit(node);
    }
    for (const [group, name] of [
      ["Variables", "audience"],
      ["Tools", "search_web"],
      ["Models", "default"],
    ]) {
      await editor.listed(group, name).click();
      await audit(name);
    }
    for (const tab of await editor.page.getByRole("tab").all()) {
      await tab.click();
      await audit(await tab.innerText());
    }
  },

  async "findings and menus"(editor, audit) {
    await editor.openExample("Find the mistakes");
    await editor.problem("uncapped-loop").getByRole("button").first().click();
    await audit("a finding on an edge");
    for (const node of ["Refund due?", "Refund", "Assess the claim"]) {
      await editor.listed("Outline", node).click();
      await audit(node);
    }
    await editor.inspector.type("Prompt", "{");
    await audit("completion");
    await editor.button("Add note").click();
    await audit("a note");
    await editor.button("Start blank").click();
    await editor.canvas.click(editor.canvas.port("start"));
    await audit("a blank workflow and the menu of kinds");
    await editor.button("Menu").click();
    await audit("the main menu");
  },

  async dialogs(editor, audit) {
    const auditDialog = async () => {
      await audit(await editor.dialog.getAttribute("aria-label"));
      await editor.press("Escape");
    };
    await editor.button("Export").click();
    for (const target of await editor.dialog.getByRole("radio").all()) {
      await target.check();
      await audit(await target.getAttribute("aria-label"));
    }
    await editor.press("Escape");
    await editor.openExample("Find the mistakes");
    for (const item of ["Gallery", "Library", "Share", "Restore", "Search", "Keyboard"]) {
      await editor.menu(item);
      await auditDialog();
    }
    for (const button of ["Export", "Why?"]) {
      await editor.button(button).first().click();
      await auditDialog();
    }
    await editor.listed("Outline", "Translate").click();
    await editor.search("Connect to");
    await auditDialog();
    await editor.openText("nodes: [");
    await auditDialog();
    await editor.menu("Restore points");
    await editor.button("Compare these").click();
    await expect(editor.dialog).toBeHidden();
    await audit("a comparison");
  },
};

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    for (const [name, tour] of Object.entries(TOURS)) {
      test(`axe-core finds nothing serious in ${name}`, async ({ page, editor }) => {
        await tour(editor, async (screen) => {
          expect.soft(await seriousViolations(page), screen).toEqual([]);
        });
      });
    }
  });
}
