// The system's own browsers, kept off the network.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";
import type { Browser } from "puppeteer-core";

export const VIEWPORT = { width: 1366, height: 768 };

function onPath(program: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

export const FIREFOX = process.env.FIREFOX || onPath("firefox-esr");

export function chromiumOptions(): LaunchOptions {
  const executablePath = process.env.CHROMIUM || onPath("chromium");
  if (!executablePath) throw new Error("There is no chromium on PATH. Set CHROMIUM to its path.");
  return {
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  };
}

/** Playwright needs its own build of Firefox. Puppeteer drives a stock one, over WebDriver BiDi. */
export async function launchFirefox(): Promise<Browser> {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: VIEWPORT,
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
}
