// Runs inside each page, because times taken from outside would include the protocol's delays.

/** Milliseconds from a key going down until the next paint, and until the status is painted. */
export type KeyTimes = Record<"letter" | "findings", number>;

declare global {
  var probe: Probe;
}

class Probe {
  /** The duration of each check that the editor has recorded. */
  readonly checks: number[] = [];
  /** The duration of each task that held up the page for 50 ms or more. */
  readonly longTasks: number[] = [];

  constructor() {
    new PerformanceObserver((list) => {
      this.checks.push(...list.getEntriesByName("check").map(({ duration }) => duration));
    }).observe({ type: "measure" });
    new PerformanceObserver((list) => {
      this.longTasks.push(...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  }

  /** Resolves with the time once the next frame is painted. */
  painted(): Promise<number> {
    const { port1, port2 } = new MessageChannel();
    requestAnimationFrame(() => port2.postMessage(null));
    return new Promise((resolve) => {
      port1.onmessage = (): void => resolve(performance.now());
    });
  }

  /** Resolves with the time once a canvas has been painted. */
  started(): Promise<number> {
    return this.#when(() => document.querySelector("[data-nodes]") !== null);
  }

  /** Resolves once the page says of no work that it is in progress. */
  async finished(): Promise<void> {
    const isIdle = (): boolean => document.querySelector(".busy") === null;
    await this.painted();
    if (!isIdle()) await this.#when(isIdle);
  }

  opening(nodes: number): Promise<number> {
    const shown = this.#when(() => document.querySelector(`[data-nodes="${nodes}"]`) !== null);
    return Promise.all([this.#next("change"), shown]).then(([from, to]) => to - from);
  }

  keystroke(): Promise<KeyTimes> {
    const status = (): unknown => document.querySelector("[data-status]")?.textContent;
    const before = status();
    const echoed = this.#next("input").then(() => this.painted());
    const updated = this.#when(() => status() !== before);
    return Promise.all([this.#next("keydown"), echoed, updated]).then(
      ([down, letter, findings]) => ({ letter: letter - down, findings: findings - down }),
    );
  }

  #next(type: string): Promise<number> {
    return new Promise((resolve) =>
      addEventListener(type, (event) => resolve(event.timeStamp), { capture: true, once: true }),
    );
  }

  /** Resolves with the time once a page on which `holds` is true has been painted. */
  #when(holds: () => boolean): Promise<number> {
    return new Promise((resolve, reject) => {
      const patience = setTimeout(() => reject(new Error(`Never came true: ${holds}`)), 120_000);
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        clearTimeout(patience);
        resolve(this.painted());
      });
      const changes = { childList: true, characterData: true, attributeFilter: ["data-nodes"] };
      observer.observe(document, { subtree: true, ...changes });
    });
  }
}

globalThis.probe = new Probe();
