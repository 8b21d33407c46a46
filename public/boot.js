// A file of its own, because a strict content security policy forbids inline scripts.
import start from "./editor.js";

start().catch((error) => {
  const status = document.getElementById("loading");
  if (status) status.textContent = `The editor could not start: ${error.message}`;
});
