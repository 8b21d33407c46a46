// What a WebAssembly file is made of, by the names of its functions.

import assert from "node:assert/strict";

const SECTION = { custom: 0, imports: 2, code: 10, data: 11 };
const FUNCTION_NAMES = 1;

/** A function belongs to the first part that its name matches. */
const PARTS: [string, RegExp][] = [
  ["The editor's views, state and storage", /\beditor::/],
  ["Reading and writing files", /loopwright::(format|model)|granit|serde|miniz|rawzip/],
  ["Rules and the budget", /loopwright::(rules|analysis|types)/],
  ["Rehearsal and exports", /loopwright::(rehearse|compile|export)/],
  ["Geometry, edits and comparison", /loopwright::|kurbo/],
  ["Leptos", /tachys|reactive_graph|leptos/],
  ["Rust's library, collections and browser bindings", /^/],
];

class Reader {
  readonly bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  number(): number {
    const byte = this.bytes.readUInt8(this.#at++);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  /** Bytes that follow their own length. */
  run(): Buffer {
    const length = this.number();
    this.#at += length;
    return this.bytes.subarray(this.#at - length, this.#at);
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.number() }, read);
  }

  /** The sections from here to the end, each with its id. */
  *sections(): Generator<[number, Reader]> {
    while (this.#at < this.bytes.length) yield [this.number(), new Reader(this.run())];
  }
}

export function partsOf(file: Buffer): Map<string, Buffer> {
  const sections = [...new Reader(file.subarray(8)).sections()];
  const named = sections.find(([id, it]) => id === SECTION.custom && `${it.run()}` === "name");
  const names = new Map(named?.[1].sections()).get(FUNCTION_NAMES);
  const byId = new Map(sections);
  const [imports, code, data] = [SECTION.imports, SECTION.code, SECTION.data].map((id) =>
    byId.get(id),
  );
  assert(names && imports && code && data, "The WebAssembly file has no names, code or data.");

  const nameOf = new Map(names.list(() => [names.number(), `${names.run()}`] as const));
  // Imported functions are numbered first, and the editor imports nothing else.
  let index = imports.number();
  const bodies = PARTS.map((): Buffer[] => []);
  for (const body of code.list(() => code.run())) {
    const name = nameOf.get(index++)?.replaceAll(/\[[\da-f]+\]/g, "") ?? "";
    bodies[PARTS.findIndex(([, pattern]) => pattern.test(name))]?.push(body);
  }
  const parts = new Map<string, Buffer>(
    PARTS.map(([part], at) => [part, Buffer.concat(bodies[at] ?? [])]),
  );
  return parts.set("Text and tables, with the Python runtime and the gallery", data.bytes);
}
