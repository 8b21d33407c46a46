// The editor's code again, on a thread of its own, for work that would hold up the page.
import start, { answer } from "./editor.js";

self.onmessage = ({ data: [code, ...question] }) => {
  start({ module_or_path: code })
    .then(() => postMessage(answer(...question)))
    // The page hears of errors, but not of rejected promises.
    .catch(reportError);
};
