import { copyFileSync, existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { loopwright } from "../command-line.ts";
import { growth, median, printTable, type Row } from "../report.ts";
import type { Stage } from "../stage.ts";
import { typical } from "../workflows/typical.ts";
import { UNFRIENDLY } from "../workflows/unfriendly.ts";
import type { Workflow } from "../workflows/workflow.ts";

const COMMANDS = [
  "check ../in.json",
  "check ../in.yaml",
  "check ../in.zip",
  "export ../in.json --to json -o out.json",
  "export ../in.json --to yaml -o out.yaml",
  "export ../in.json --to langgraph -o out",
  "export ../in.json --to agentish -o out.zip",
  "export ../in.json --to mermaid -o out.mmd",
  "export ../in.json --to svg -o out.svg",
  "diff ../in.json ../in.yaml",
  "rehearse ../in.json --worst --format json",
];

/** Each run has a folder of its own, since an export does not overwrite. */
function time(args: string[], parent: string): number {
  const cwd = mkdtempSync(join(parent, "run-"));
  const started = performance.now();
  loopwright(args, cwd);
  return performance.now() - started;
}

/** The workflow in each form that it can be exported to and read back from. */
function inputs(stage: Stage, workflow: Workflow): string {
  const folder = mkdtempSync(join(stage.scratch, "cli-"));
  copyFileSync(stage.write(workflow).path, join(folder, "in.json"));
  loopwright(["export", "in.json", "--to", "yaml", "-o", "in.yaml"], folder);
  loopwright(["export", "in.json", "--to", "agentish", "-o", "in.zip"], folder);
  return folder;
}

/** Leaves out the commands that would only refuse this workflow. */
function applies(command: string, folder: string): boolean {
  const has = (file: string): boolean => existsSync(join(folder, file));
  if (command.includes(".zip")) return has("in.zip");
  return command === COMMANDS[0] || has("in.yaml");
}

function table(stage: Stage, sizes: number[], make: (size: number) => Workflow): Row[] {
  const folders = new Map(sizes.map((size) => [size, inputs(stage, make(size))]));
  const fits = (command: string): boolean =>
    [...folders.values()].every((folder) => applies(command, folder));
  return COMMANDS.filter(fits).map((command) => {
    const bySize = new Map<number, number>();
    const row: Row = { Command: `\`${command.replaceAll("../", "")}\`` };
    for (const [size, folder] of folders) {
      const run = (): number => time(command.split(" "), folder);
      const elapsed = median(Array.from({ length: stage.options.repeats }, run));
      bySize.set(size, elapsed);
      row[`${size.toLocaleString("en")} nodes`] = elapsed;
    }
    return { ...row, Growth: growth(bySize, Math.max(...sizes)) };
  });
}

export async function cli(stage: Stage): Promise<void> {
  const { sizes } = stage.options;
  const note = "Elapsed ms, with starting the process.";
  const usual = table(stage, sizes, (size) => typical(size).workflow);
  printTable("Command line", note, usual);
  for (const [shape, make] of Object.entries(UNFRIENDLY)) {
    printTable(`Command line: ${shape.toLowerCase()}`, note, table(stage, sizes.slice(-2), make));
  }
}
