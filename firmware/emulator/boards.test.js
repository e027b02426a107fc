// What each board must do, whatever the game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { within } from "./budget.js";
import { Firmware } from "./firmware.js";
import { Handheld } from "./handheld.js";

const [SLEEP_OUT, INVERT, DISPLAY_ON, ADDRESS_MODE, PIXEL_FORMAT] = [0x11, 0x21, 0x29, 0x36, 0x3a];
const [SPI_FUNCTION, PWM_FUNCTION] = [1, 4];
const WHOLE_SCREEN = [0, 0, 240, 240];

for (const board of /** @type {const} */ (["picosystem", "pico-lcd"])) {
  const firmware = new Firmware(board);
  const { wiring } = firmware;
  /** A handheld that has been told its language and restarted. */
  const atMenu = (noise = 1) => {
    const first = new Handheld(firmware, { noise });
    first.press("a");
    return new Handheld(firmware, { noise, flash: first.chip.flash });
  };

  test(`${board} sets up its pins and panel, and reaches the menu in time`, () => {
    const handheld = atMenu();
    const { gpio } = handheld.chip;
    assert(
      Object.values(wiring.buttons).every(
        (pin) => gpio[pin].pullupEnabled && gpio[pin].inputEnable,
      ),
    );
    assert.deepEqual(
      [wiring.clock, wiring.data, wiring.backlight].map((pin) => gpio[pin].functionSelect),
      [SPI_FUNCTION, SPI_FUNCTION, PWM_FUNCTION],
    );
    assert.deepEqual(
      [SLEEP_OUT, INVERT, DISPLAY_ON, ADDRESS_MODE, PIXEL_FORMAT].map((command) =>
        handheld.panel.commands.get(command),
      ),
      [[], [], [], [wiring.addressMode], [0x55]],
    );
    const [starting, ready, menu] = handheld.log();
    assert.deepEqual(
      [starting.text, ready.text, menu.text],
      ["panel starting", "panel ready", "menu"],
    );
    within("reset to menu", handheld.pictures[0] - (ready.time - starting.time), 300, "ms");
  });

  test(`${board} answers each of its eight buttons`, () => {
    const handheld = atMenu();
    handheld.press("up", "a", "up", "a");
    // On the screen test, this is the corner of the cursor at the first card of the second row.
    const cursor = () => handheld.panel.crop([1, 70, 2, 20]);
    const absent = cursor();
    handheld.press("right", "down", "down", "left", "up");
    assert.notDeepEqual(cursor(), absent);
    const faceUp = handheld.panel.crop(WHOLE_SCREEN);
    for (const button of /** @type {const} */ (["a", "x"])) {
      handheld.press(button);
      assert.notDeepEqual(handheld.panel.crop(WHOLE_SCREEN), faceUp);
      handheld.press("y");
      assert.deepEqual(handheld.panel.crop(WHOLE_SCREEN), faceUp);
    }
    handheld.press("b", "b");
    assert.equal(handheld.log().at(-1)?.text, "menu");
    within("slowest press in the menus", handheld.slowestPress, 33, "ms");
  });

  test(`${board} sleeps and dims when idle`, () => {
    const handheld = atMenu();
    handheld.run(1000);
    const [bright, cycles] = [handheld.light, handheld.awakeCycles];
    handheld.run(30000);
    assert(handheld.light > 0 && handheld.light < bright / 4);
    within("awake while idle", (100 * (handheld.awakeCycles - cycles)) / (30 * 125e6), 2, "%");
  });

  test(`${board} keeps a tap that begins and ends during an erase`, () => {
    const { chip } = atMenu();
    // What another program left in the flash has to be erased before it can hold saves.
    const flash = chip.flash.map((byte, offset) => (offset >= 1696 * 1024 + 32768 ? 0 : byte));
    const handheld = new Handheld(firmware, { noise: 1, flash });
    handheld.wear.onErase = () => {
      if (handheld.wear.erases === 1)
        [true, false].forEach((closed) => handheld.contact("down", closed));
    };
    handheld.run(2000);
    assert(handheld.wear.erases > 1);
    assert.equal(handheld.pictures.length, 2);
  });

  test(`${board} deals from its noise`, () => {
    const hand = (/** @type {number} */ noise) => atMenu(noise).panel.crop([140, 10, 90, 64]);
    assert.notDeepEqual(hand(1), hand(2));
  });

  test(`${board} fits its part of the flash`, () => {
    within("flash", firmware.uf2.length / 2 / 1024, 640, "KB");
  });
}
