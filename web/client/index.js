// All that a page needs: the engine, the `<fuda-table>` element, and a match that joins the two.

import "./table/element.js";

export * from "./engine/index.js";
export { Match } from "./match/match.js";
