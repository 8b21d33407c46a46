import { defineConfig } from "@playwright/test";
import { chromiumOptions, VIEWPORT } from "./harness/browsers.ts";

export default defineConfig({
  outputDir: "../../target/browser-tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // Generous, because `make test` compiles on the same cores.
  timeout: 90_000,
  expect: { timeout: 10_000 },
  use: {
    launchOptions: chromiumOptions(),
    viewport: VIEWPORT,
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
