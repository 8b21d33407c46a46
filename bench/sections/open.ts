import { printTable, type Row, ratioVerdict, times } from "../report.ts";
import type { Stage } from "../stage.ts";
import type { Opening } from "../tab.ts";
import { typical } from "../workflows/typical.ts";

const TARGETS: Record<number, number> = { 1000: 2, 10000: 2 };

function better(a: Opening, b: Opening): Opening {
  return a.main <= b.main ? a : b;
}

export async function open(stage: Stage): Promise<void> {
  const urls = {
    ours: stage.editor,
    fitted: await stage.reactFlow("fit"),
    fittedCulled: await stage.reactFlow("fit", "cull"),
    closeCulled: await stage.reactFlow("cull"),
  };
  const rows: Row[] = [];
  for (const size of stage.options.sizes) {
    const file = stage.write(typical(size).workflow);
    const { ours, ...theirs } = await stage.compare(urls, (tab) => tab.open(file));
    const views = {
      Fitted: better(theirs.fitted, theirs.fittedCulled),
      "100%": theirs.closeCulled,
    };
    for (const [view, peer] of Object.entries(views)) {
      rows.push({
        Nodes: size,
        "React Flow's view": view,
        Loopwright: ours.main,
        "React Flow": peer.main,
        Ratio: times(peer.main / ours.main),
        Target: ratioVerdict(peer.main / ours.main, TARGETS[size]),
        "All processes, Loopwright": ours.all,
        "All processes, React Flow": peer.all,
        "Elapsed, Loopwright": ours.elapsed,
        "Elapsed, React Flow": peer.elapsed,
      });
    }
  }
  const note =
    "Main-thread CPU in ms, from choosing a JSON file with positions until it is painted. " +
    "Loopwright always checks it and shows all of it. At 100%, React Flow draws only one corner.";
  printTable("Opening", note, rows);
}
