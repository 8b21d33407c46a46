import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../../tests/browser/harness/site.ts";
import { growth, median, printTable, type Row } from "../report.ts";
import type { Stage } from "../stage.ts";
import { typical } from "../workflows/typical.ts";

const CLI = resolve(ROOT, process.env.LOOPWRIGHT_CLI ?? "target/release/loopwright");

const COMMANDS = [
  "check --deny-warnings ../in.json",
  "check --deny-warnings ../in.yaml",
  "export ../in.json --to json -o out.json",
  "export ../in.json --to yaml -o out.yaml",
  "export ../in.json --to langgraph -o out",
  "export ../in.json --to mermaid -o out.mmd",
  "export ../in.json --to svg -o out.svg",
  "diff ../in.json ../in.yaml",
  "rehearse ../in.json --worst --format json",
];

/** Each run has a folder of its own, since an export does not overwrite. A failed run throws. */
function time(args: string[], parent: string): number {
  const cwd = mkdtempSync(join(parent, "run-"));
  const started = performance.now();
  execFileSync(CLI, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  return performance.now() - started;
}

export async function cli(stage: Stage): Promise<void> {
  const inputs = stage.options.sizes.map((size) => {
    const folder = mkdtempSync(join(stage.scratch, "cli-"));
    const { path } = stage.write(typical(size).workflow);
    for (const to of ["json", "yaml"]) {
      time(["export", path, "--to", to, "-o", `../in.${to}`], folder);
    }
    return { size, folder };
  });
  const rows = COMMANDS.map((command): Row => {
    const bySize = new Map<number, number>();
    const row: Row = { Command: `\`${command.replace("../", "")}\`` };
    for (const { size, folder } of inputs) {
      const run = (): number => time(command.split(" "), folder);
      const elapsed = median(Array.from({ length: stage.options.repeats }, run));
      bySize.set(size, elapsed);
      row[`${size.toLocaleString("en")} nodes`] = elapsed;
    }
    return { ...row, Growth: growth(bySize, Math.max(...bySize.keys())) };
  });
  printTable("Command line", "Elapsed ms, with starting the process.", rows);
}
