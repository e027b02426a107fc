// A room's link, to send or to scan.

import { say } from "../page/app.js";
import { button, h } from "../page/dom.js";

/** @import { RoomState } from "../types.js" */

/** @param {RoomState} room */
export function invitation({ id, link }) {
  const address = h("input", { value: link, readOnly: true, ariaLabel: say("link") });
  address.addEventListener("focus", () => address.select());
  const done = h("p", { className: "help", role: "status" });
  const copy = () => {
    address.select();
    // Over plain HTTP a page has no `clipboard`, and only the older way to copy.
    const isCopied = document.execCommand("copy");
    done.textContent = isCopied ? say("copied") : "";
  };
  const share =
    "share" in navigator && button(say("share"), () => navigator.share({ url: link }).catch(() => {}));
  const isLocal = /^\w+:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);
  const code = () => {
    const picture = h("img", { className: "code", alt: say("code"), src: `rooms/${id}/qr.svg` });
    // A large screen is the one that phones are held up to.
    const details = h("details", { open: innerWidth >= 700 }, h("summary", {}, say("code")), picture);
    picture.onerror = () => details.remove();
    return details;
  };
  return h(
    "div",
    { className: "invitation" },
    h("div", { className: "row" }, address, button(say("copy"), copy), share),
    done,
    isLocal ? h("p", { className: "help" }, say("local_link")) : code(),
  );
}
