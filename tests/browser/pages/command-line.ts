import { execFileSync } from "node:child_process";
import { CLI } from "../harness/index.ts";

/** What the command line prints. Any exit status but 0 throws. */
export function loopwright(...args: string[]): string {
  return execFileSync(CLI, args, { encoding: "utf8" });
}
