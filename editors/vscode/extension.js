// Starts `fuda lsp`, which does all the work. The grammar needs no code.
const { homedir } = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

async function restart() {
  await stop();
  const command = vscode.workspace.getConfiguration("fuda").get("path", "fuda");
  // Windows looks for a command in the working folder first, which must not be a stranger's game.
  const server = { command, args: ["lsp"], options: { cwd: homedir() } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "fuda", scheme }));
  client = new LanguageClient("fuda", "fuda", server, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Install fuda, or set fuda.path.`);
  }
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("fuda.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("fuda") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
