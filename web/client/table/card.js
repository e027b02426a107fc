// Draws a card: its back, a playing card, or a frame with a name, attributes and text.

import { html } from "./dom.js";
import { playingCard } from "./playing-card.js";

/** @import { Card, Fact } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @typedef {Pick<Card, "face" | "facts">} Drawable */

/**
 * "Name value", or only the name of what is simply true.
 * @param {string} name
 * @param {Fact} fact
 */
const named = (name, fact) => (fact.kind === "bool" ? name : `${name} ${fact.text}`);

/**
 * @param {Game} game
 * @param {Fact} attribute
 */
const attributeText = (game, attribute) => named(game.attributes.get(attribute.key)?.name ?? "", attribute);

/**
 * @param {Game} game
 * @param {Drawable} card
 */
export const entryTexts = (game, card) =>
  game.shownEntries(card.facts).map((it) => named(game.entryName(it), it));

/**
 * @param {Game} game
 * @param {string} key
 */
const attributeTexts = (game, key) => game.shownAttributes(key).map((it) => attributeText(game, it));

/**
 * Tells apart the faces that the game gives no colour.
 * @param {string} key
 */
function madeUpColor(key) {
  const hue = [...key].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return `oklch(0.6 0.12 ${hue})`;
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Game} game
 * @param {string} key
 */
export function tinted(element, game, key) {
  element.style.setProperty("--tint", game.faceColor(key) || madeUpColor(key));
  return element;
}

/**
 * The figures at a card's foot: its `big` entries or attributes, or else its first numbers.
 * @param {Game} game
 * @param {Drawable} card
 * @param {string} key
 */
function figures(game, card, key) {
  const attributes = game.shownAttributes(key);
  const candidates = [
    game.shownEntries(card.facts).filter((it) => game.entryStyle(it) === "big"),
    attributes.filter((it) => game.attributeStyle(it) === "big"),
    Object.keys(game.hints.attributes ?? {}).length
      ? []
      : attributes.filter((it) => it.kind === "int").slice(0, 2),
  ];
  return (candidates.find((it) => it.length) ?? []).map((it) => it.text).join("/");
}

/**
 * @param {Game} game
 * @param {Drawable} card
 * @param {string} key
 */
function framed(game, card, key) {
  const face = game.face(key);
  const foot = figures(game, card, key);
  const traits = game.shownAttributes(key).filter((it) => game.attributeStyle(it) !== "big");
  const body =
    face?.number == null
      ? html(
          "span",
          { class: "body", "data-initial": [...(face?.name ?? key)][0] },
          html(
            "span",
            { class: "traits" },
            traits.map((it) => (it.kind === "enum" ? it.text : attributeText(game, it))).join(" · "),
          ),
          html("span", { class: "text" }, face?.help),
        )
      : html("span", { class: "body numeral" }, String(face.number));
  const frame = html(
    "span",
    { class: "framed" },
    html("span", { class: "name" }, face?.name ?? key),
    body,
    foot && html("span", { class: "foot" }, foot),
  );
  return tinted(frame, game, key);
}

/**
 * A card's picture. It is only for the eye: what holds it has the words.
 * @param {Game} game
 * @param {Drawable} card
 */
export function drawCard(game, card) {
  const key = card.face;
  const face = game.face(key);
  const drawn =
    key == null ? html("span", { class: "back" }) : face?.suit ? playingCard(face) : framed(game, card, key);
  const src = game.picture(key ?? "back");
  const picture = src ? html("img", { src, alt: "", draggable: "false" }) : null;
  // The drawn card lies under its picture, for while that loads or if it cannot.
  picture?.addEventListener("error", () => picture.remove());
  const marks = game.shownEntries(card.facts).flatMap((it) => {
    const style = game.entryStyle(it);
    if (style === "turned" || (style === "big" && key != null && !face?.suit && !src)) return [];
    return html("span", { class: "mark" }, it.kind === "int" ? it.text : "●");
  });
  const turned = game.shownEntries(card.facts).some((it) => game.entryStyle(it) === "turned");
  return html(
    "span",
    { class: "art", "data-turned": turned, "aria-hidden": "true" },
    drawn,
    picture,
    marks.length > 0 && html("span", { class: "marks" }, ...marks),
  );
}

/**
 * A face's attributes and text, for a screen reader.
 * @param {Game} game
 * @param {string | null | undefined} key
 */
export const describeFace = (game, key) =>
  key == null ? "" : game.list([...attributeTexts(game, key), game.face(key)?.help]);

/**
 * Whether there is more to know of a card than a small picture shows.
 * @param {Game} game
 * @param {Drawable} card
 */
export const hasText = (game, card) =>
  entryTexts(game, card).length > 0 ||
  (card.face != null && (!game.face(card.face)?.suit || describeFace(game, card.face) !== ""));

/**
 * All that is known of a card, in words.
 * @param {Game} game
 * @param {Drawable} card
 */
export function cardText(game, card) {
  const help = game.face(card.face)?.help;
  const traits = card.face == null ? "" : attributeTexts(game, card.face).join(" · ");
  const entries = entryTexts(game, card).join(" · ");
  return html(
    "span",
    { class: "card-text" },
    html("strong", {}, game.spoken(card.face)),
    traits && html("span", { class: "traits" }, traits),
    help && html("span", {}, help),
    entries && html("em", {}, entries),
  );
}

/**
 * A message's words, with its playing cards set off so that they can be read at a glance.
 * @param {Game} game
 * @param {import("../types.js").Text} text
 * @returns {(Node | string)[]}
 */
export function richText(game, text) {
  /** @param {string | null | undefined} key */
  const sign = (key) => {
    const face = game.face(key);
    return face?.suit ? html("span", { class: "sign", "data-suit": face.suit }, face.name) : null;
  };
  return (text.parts?.length ? text.parts : [text.text]).flatMap((part) => {
    if (typeof part === "string") return [part];
    const value = text.values?.[part];
    const cards = value?.kind === "card" ? [value.value] : value?.kind === "cards" ? value.value : [];
    const keys = value?.kind === "face" ? [value.value] : cards.map((it) => it.face ?? it.remembered);
    const signs = keys.map(sign).filter((it) => it !== null);
    if (signs.length && signs.length === keys.length)
      return signs.flatMap((it, at) => (at ? [" ", it] : [it]));
    const words = value?.text ?? "";
    return [keys.length === 1 && keys[0] != null ? html("b", { "data-face": keys[0] }, words) : words];
  });
}
