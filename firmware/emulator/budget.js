import assert from "node:assert/strict";

/**
 * Prints a measurement, and fails if it is past `limit`.
 * @param {string} what @param {number} value @param {number} limit @param {string} unit
 */
export function within(what, value, limit, unit) {
  const line = `${what}: ${value.toFixed(1)} ${unit} of ${limit}`;
  console.log(line);
  assert(value > 0 && value <= limit, line);
}
