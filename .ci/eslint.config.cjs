// The tools are among web/'s packages, which CommonJS can reach from here.
const tool = require("node:module").createRequire(require.resolve("../web/package.json"));
const { browser, node, serviceworker } = tool("globals");

module.exports = [
  { ignores: ["**/target/"] },
  tool("@eslint/js").configs.recommended,
  { ignores: ["web/client/**"], languageOptions: { globals: node } },
  // A test has functions that run in its page.
  { files: ["web/**"], languageOptions: { globals: browser } },
  { files: ["web/client/offline.js"], languageOptions: { globals: serviceworker } },
];
