import { parseArgs } from "node:util";

export interface Options {
  sections: string[];
  sizes: number[];
  repeats: number;
  /** Input events in one gesture. */
  steps: number;
}

function atLeast(least: number, flag: string, text: string): number {
  const number = Number(text);
  if (Number.isInteger(number) && number >= least) return number;
  throw new Error(`--${flag} takes whole numbers from ${least} up, not "${text}".`);
}

export function readOptions(known: string[]): Options {
  const { values } = parseArgs({
    options: {
      quick: { type: "boolean" },
      sections: { type: "string" },
      sizes: { type: "string" },
      repeats: { type: "string" },
      steps: { type: "string" },
    },
  });
  const defaults = values.quick
    ? { sections: "open,gestures,check,download", sizes: "1000", repeats: "1", steps: "20" }
    : { sections: known.join(), sizes: "10,100,1000,10000", repeats: "3", steps: "40" };
  const given = { ...defaults, ...values };
  const sections = given.sections.split(",");
  const unknown = sections.find((section) => !known.includes(section));
  if (unknown) throw new Error(`There is no section "${unknown}". Try: ${known.join(", ")}.`);
  return {
    sections,
    sizes: given.sizes
      .split(",")
      .map((size) => atLeast(10, "sizes", size))
      .sort((a, b) => a - b),
    repeats: atLeast(1, "repeats", given.repeats),
    steps: atLeast(8, "steps", given.steps),
  };
}
