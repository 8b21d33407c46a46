import type { Locator, Page } from "@playwright/test";

export class Inspector {
  readonly root: Locator;

  constructor(page: Page) {
    this.root = page.getByRole("complementary", { name: "Inspector" });
  }

  field(label: string): Locator {
    return this.root.getByLabel(label, { exact: true });
  }

  /** A setting's control together with its hint and its findings. */
  setting(key: string): Locator {
    return this.root.locator(`[data-key=${key}]`);
  }

  button(name: string | RegExp): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }

  route(target: string): Locator {
    return this.root.getByRole("group", { name: `Route to ${target}` });
  }

  /** Clicks into a field and types over what it holds. A line break presses Enter. */
  async type(field: string | Locator, text: string): Promise<void> {
    const control = typeof field === "string" ? this.field(field) : field;
    const { keyboard } = control.page();
    await control.click();
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type(text);
  }

  async choose(group: string, option: string): Promise<void> {
    await this.root.getByRole("radiogroup", { name: group }).getByLabel(option).check();
  }
}
