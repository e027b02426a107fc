// Runs the engine off the page's thread, so that a thinking bot never holds the page up.

import { moduleTransport } from "./module.js";

const transport = moduleTransport();

self.addEventListener("message", async ({ data: { id, module, call } }) => {
  try {
    self.postMessage({ id, reply: await transport(module, call) });
  } catch (error) {
    self.postMessage({ id, crash: String(error) });
  }
});
