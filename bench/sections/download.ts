import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../../tests/browser/harness/site.ts";
import { limitVerdict, printTable } from "../report.ts";
import type { Stage } from "../stage.ts";
import { partsOf } from "../wasm-parts.ts";

/** Trunk's last copy that still has the names of its functions. */
const BEFORE_WASM_OPT = join(DIST, "../target/wasm-bindgen/release/editor_bg.wasm");

type Weight = { Files: string; Plain: number; Gzip: number; Target: string };

function gzipped(bytes: Buffer): number {
  return gzipSync(bytes, { level: 9 }).length / 1000;
}

function weigh(folder: string): Weight[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => {
      const bytes = readFileSync(join(folder, file));
      return { Files: `\`${file}\``, Plain: bytes.length / 1000, Gzip: gzipped(bytes), Target: "" };
    })
    .sort((a, b) => b.Gzip - a.Gzip);
}

function total(name: string, files: Weight[], limit?: number): Weight {
  const sum = (key: "Plain" | "Gzip"): number => files.reduce((kB, file) => kB + file[key], 0);
  const target = limitVerdict(sum("Gzip"), limit, "kB");
  return { Files: name, Plain: sum("Plain"), Gzip: sum("Gzip"), Target: target };
}

export async function download(stage: Stage): Promise<void> {
  const files = weigh(DIST);
  printTable("Download", "In kB.", [
    total("All of Loopwright", files, 900),
    ...files.slice(0, 3),
    total("The React Flow canvas alone", weigh(join(stage.scratch, "react-flow"))),
  ]);
  const parts = [...partsOf(readFileSync(BEFORE_WASM_OPT))].map(([Part, bytes]) => {
    return { Part, Gzip: gzipped(bytes) };
  });
  printTable(
    "The WebAssembly",
    "In kB, before wasm-opt, with each part compressed alone.",
    parts.sort((a, b) => b.Gzip - a.Gzip),
  );
}
