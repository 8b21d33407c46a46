import { setTimeout as sleep } from "node:timers/promises";
import type { KeyTimes } from "../probe.ts";
import { growth, limitVerdict, median, medians, printTable, type Row } from "../report.ts";
import type { Stage } from "../stage.ts";
import type { Tab } from "../tab.ts";
import { type Spot, typical } from "../workflows/typical.ts";

const KEYSTROKES = 20;
const BETWEEN_KEYS_MS = 100;
const FRAME_MS = 16.7;

/** Misspells a placeholder and mends it again, so that every key changes the findings. */
async function type(
  tab: Tab,
  spots: Spot[],
): Promise<Record<keyof KeyTimes | "check" | "cpu", number>> {
  await tab.closeIn(spots);
  const prompt = await tab.promptOf(await tab.aim(spots));
  await prompt.evaluate((field: HTMLTextAreaElement) => {
    field.focus();
    field.setSelectionRange(field.value.length - 1, field.value.length - 1);
  });
  await tab.rest();
  await tab.takeChecks();
  const samples: KeyTimes[] = [];
  const { main } = await tab.meter.measure(async () => {
    for (let key = 0; key < KEYSTROKES; key++) {
      const times = tab.waitFor<KeyTimes>("probe.keystroke()");
      // Uneven, so that keys fall at every point between two frames.
      await sleep(BETWEEN_KEYS_MS + (key * FRAME_MS) / KEYSTROKES);
      await tab.page.keyboard.press(key % 2 ? "Backspace" : "x");
      samples.push(await times);
    }
  });
  return { ...medians(samples), check: median(await tab.takeChecks()), cpu: main / KEYSTROKES };
}

export async function check(stage: Stage): Promise<void> {
  const checks = new Map<number, number>();
  const [checking, typing]: [Row[], Row[]] = [[], []];
  for (const size of stage.options.sizes) {
    const { workflow, spots } = typical(size);
    const file = stage.write(workflow);
    const { check, letter, findings, cpu } = await stage.repeat(async (tab) => {
      await tab.open(file);
      return type(tab, spots);
    });
    checks.set(size, check);
    checking.push({
      Nodes: size,
      Check: check,
      Target: limitVerdict(check, size === 1000 ? 2.5 : undefined, "ms"),
      Growth: growth(checks, size),
    });
    typing.push({
      Nodes: size,
      "Main-thread CPU": cpu,
      "To the letter": letter,
      "Target for the letter": limitVerdict(letter, FRAME_MS, "ms"),
      "To the findings": findings,
      "Target for the findings": limitVerdict(findings, size <= 1000 ? FRAME_MS : undefined, "ms"),
    });
  }
  printTable("Checking", "Elapsed ms for a check in WebAssembly, after a keystroke.", checking);
  printTable("Typing", "Elapsed ms from a key going down in a prompt until the paint.", typing);
}
