// Figures, verdicts and Markdown.

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (low === undefined || high === undefined) throw new Error("Nothing was measured.");
  return (low + high) / 2;
}

/** The median of each figure by itself. */
export function medians<Key extends string>(samples: Record<Key, number>[]): Record<Key, number> {
  const keys = Object.keys(samples[0] ?? {}) as Key[];
  const entries = keys.map((key) => [key, median(samples.map((sample) => sample[key]))]);
  return Object.fromEntries(entries);
}

/** Two or three digits, which is all that repeats agree on. */
export function figure(value: number): string {
  const decimals = value < 1 ? 2 : value < 10 ? 1 : 0;
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

export function times(ratio: number): string {
  return `${figure(ratio)}×`;
}

export function verdict(target: string, met: boolean): string {
  return `${target}: ${met ? "met" : "**missed**"}`;
}

/** Any closer, and two figures are a tie. */
const TIE = 1.3;

export function ratioVerdict(ratio: number, target?: number): string {
  if (target === undefined) return "";
  return target === 1
    ? verdict("No more", ratio > 1 / TIE)
    : verdict(`${target}×`, ratio >= target);
}

export function limitVerdict(value: number, limit: number | undefined, unit: string): string {
  return limit === undefined
    ? ""
    : verdict(`${limit.toLocaleString("en")} ${unit}`, value <= limit);
}

/** How a time has grown since a tenth of the size, if that was measured too. */
export function growth(bySize: Map<number, number>, size: number): string {
  const ratio = (bySize.get(size) ?? Number.NaN) / (bySize.get(size / 10) ?? Number.NaN);
  return Number.isFinite(ratio) ? verdict(`${times(ratio)} of 12×`, ratio <= 12) : "";
}

export type Row = Record<string, string | number>;

export function printTable(title: string, note: string, rows: Row[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const cell = (value: string | number): string =>
    typeof value === "number" ? figure(value) : value;
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => Object.values(row))];
  const table = lines.map((line) => `| ${line.map(cell).join(" | ")} |`).join("\n");
  console.log(`\n## ${title}\n\n${note}\n\n${table}`);
}
