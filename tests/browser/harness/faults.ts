// What no page may do, whatever the test is about.

import type { BrowserContext } from "@playwright/test";
import type { Page as FirefoxPage } from "puppeteer-core";

/** Page errors, console errors and requests to other hosts. */
export class Faults {
  readonly #seen: string[] = [];
  readonly #allowed: RegExp[] = [];

  readonly #onError = (error: unknown): void => {
    this.#seen.push(`Page error: ${error}`);
  };

  readonly #onConsole = (message: { type(): string; text(): string }): void => {
    if (message.type() === "error") this.#seen.push(`Console error: ${message.text()}`);
  };

  readonly #onRequest = (request: { url(): string }): void => {
    const { hostname, href } = new URL(request.url());
    if (hostname && hostname !== "127.0.0.1") this.#seen.push(`Request to another host: ${href}`);
  };

  /** Watches every tab of the context. */
  watch(context: BrowserContext): void {
    context.on("weberror", (fault) => this.#onError(fault.error()));
    context.on("console", this.#onConsole).on("request", this.#onRequest);
  }

  watchFirefox(page: FirefoxPage): void {
    page.on("pageerror", this.#onError);
    page.on("console", this.#onConsole).on("request", this.#onRequest);
  }

  /** For a test that provokes a fault on purpose. */
  allow(pattern: RegExp): void {
    this.#allowed.push(pattern);
  }

  unexpected(): string[] {
    return this.#seen.filter((fault) => !this.#allowed.some((pattern) => pattern.test(fault)));
  }
}
