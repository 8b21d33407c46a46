import { expect, type Locator, type Page } from "@playwright/test";

export interface Point {
  x: number;
  y: number;
}

type Port = "next" | "failure" | "workers" | "route" | "new-route";

export async function box(element: Locator): Promise<Point & { width: number; height: number }> {
  const found = await element.boundingBox();
  if (!found) throw new Error(`${element} is not on screen`);
  return found;
}

export async function centre(target: Locator | Point): Promise<Point> {
  if ("x" in target) return target;
  const { x, y, width, height } = await box(target);
  return { x: x + width / 2, y: y + height / 2 };
}

/** The canvas finds what is under the pointer by itself, so it is worked by position. */
export class Canvas {
  readonly #page: Page;
  readonly root: Locator;
  readonly cards: Locator;
  readonly selected: Locator;
  readonly lit: Locator;
  /** What letting go of a wire would do. */
  readonly verdict: Locator;

  constructor(page: Page) {
    this.#page = page;
    this.root = page.locator("[data-canvas]");
    this.cards = this.root.locator("[data-node-id]");
    this.selected = this.cards.and(page.locator(".selected"));
    this.lit = this.cards.and(page.locator("[data-tone]"));
    this.verdict = this.root.getByRole("status");
  }

  card(id: string): Locator {
    return this.root.locator(`[data-node-id="${id}"]`);
  }

  port(id: string, port: Port = "next"): Locator {
    return this.card(id).locator(`[data-port=${port}]`);
  }

  wire(index: number): Locator {
    return this.root.locator(`[data-edge="${index}"]`);
  }

  /** The point that lies `share` of the way along an edge. */
  along(index: number, share = 0.5): Promise<Point> {
    const line = this.wire(index).locator(".line");
    return line.evaluate((path: SVGPathElement, share) => {
      const point = path.getPointAtLength(path.getTotalLength() * share);
      const { x, y } = point.matrixTransform(path.getScreenCTM() ?? undefined);
      return { x, y };
    }, share);
  }

  /** A point given as shares of the canvas's width and height. */
  async at(across: number, down: number): Promise<Point> {
    const { x, y, width, height } = await box(this.root);
    return { x: x + width * across, y: y + height * down };
  }

  async camera(): Promise<Point & { zoom: number }> {
    const camera = (await this.root.getAttribute("data-camera")) ?? "";
    const [x = 0, y = 0, zoom = 0] = camera.split(" ").map(Number);
    return { x, y, zoom };
  }

  async click(target: Locator | Point, clickCount = 1): Promise<void> {
    const { x, y } = await centre(target);
    await this.#page.mouse.click(x, y, { clickCount });
  }

  async select(id: string): Promise<void> {
    await this.click(this.card(id).locator(".card-title"));
    await expect(this.card(id)).toContainClass("selected");
  }

  /** Drags without letting go. */
  async carry(from: Locator | Point, to: Locator | Point): Promise<void> {
    const [start, end] = [await centre(from), await centre(to)];
    await this.#page.mouse.move(start.x, start.y);
    await this.#page.mouse.down();
    await this.#page.mouse.move(end.x, end.y, { steps: 3 });
  }

  async drag(from: Locator | Point, to: Locator | Point): Promise<void> {
    await this.carry(from, to);
    await this.#page.mouse.up();
  }

  /** An item in the menu that asks for a new node's kind. */
  kind(name: string): Locator {
    return this.#page.getByRole("menuitem", { name: new RegExp(`^${name}`) });
  }

  async pick(kind: string): Promise<void> {
    await this.kind(kind).click();
  }
}
