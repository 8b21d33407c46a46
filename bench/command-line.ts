import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { ROOT } from "../tests/browser/harness/site.ts";

const CLI = resolve(ROOT, process.env.LOOPWRIGHT_CLI ?? "target/release/loopwright");

/** Whether the workflow was sound enough for the command. Any other failure throws. */
export function loopwright(args: string[], cwd: string): boolean {
  const run = spawnSync(CLI, args, { cwd, stdio: ["ignore", "ignore", "pipe"], maxBuffer: 1e9 });
  if (run.status === 0 || run.status === 1) return run.status === 0;
  throw run.error ?? new Error(`loopwright ${args.join(" ")}: ${run.stderr}`);
}
