// Turns mouse, pen and touch into what they mean. Points are in the device's pixels.

import { distance } from "#replay/model/grid.js";

/** @import { Point } from "#replay/model/types.js" */

/**
 * @typedef {object} Stroke What a tool does with a drag.
 * @property {(point: Point) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 *
 * @typedef {object} Listener
 * @property {(point: Point, secondary: boolean) => Stroke | null} press Null leaves the drag to pan.
 * @property {(point: Point) => void} tap
 * @property {(point: Point | null) => void} hover
 * @property {(by: Point) => void} pan
 * @property {(factor: number, point: Point) => void} zoom
 */

/** A press that moves no further than this, in CSS pixels, is a tap. */
const SLOP = 5;
/** How much a pixel of scrolling zooms, with a wheel and with a touchpad's pinch. */
const [WHEEL, PINCH] = [0.002, 0.01];
const [PIXELS_A_LINE, MIDDLE_BUTTON, SECONDARY_BUTTON] = [32, 1, 2];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Listener} listener
 */
export function watch(canvas, listener) {
  /** @type {Map<number, Point>} Where each pointer that is down was last. */
  const pointers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  /** @type {Point | null} Where a press began, for as long as it may be a tap. */
  let pressed = null;

  /** @type {(event: MouseEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
  };

  canvas.onpointerdown = (event) => {
    // A number that is being typed takes effect before the press does.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    // A second finger means that the first was not drawing after all.
    stroke?.cancel();
    const alone = pointers.size === 1 && event.button !== MIDDLE_BUTTON;
    stroke = alone ? listener.press(point, event.button === SECONDARY_BUTTON) : null;
    pressed = alone && !stroke ? point : null;
  };

  canvas.onpointermove = (event) => {
    const [point, before] = [pointOf(event), pointers.get(event.pointerId)];
    if (!before) return listener.hover(point);
    if (pressed && distance(pressed, point) <= SLOP * devicePixelRatio) return;
    pressed = null;
    pointers.delete(event.pointerId);
    const [other] = pointers.values();
    pointers.set(event.pointerId, point);
    if (stroke) return stroke.move(point);
    listener.pan([(point[0] - before[0]) / pointers.size, (point[1] - before[1]) / pointers.size]);
    if (!other) return;
    /** @type {Point} */
    const middle = [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2];
    listener.zoom(distance(point, other) / Math.max(distance(before, other), 1), middle);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointercancel") stroke?.cancel();
    else if (pressed) listener.tap(pressed);
    else stroke?.end();
    stroke = pressed = null;
  };

  canvas.onpointerleave = () => listener.hover(null);

  // The arrow keys go on stepping after a click, so the canvas takes the focus only from Tab.
  canvas.onmousedown = (event) => event.preventDefault();

  canvas.onwheel = (event) => {
    // In a notebook, the wheel scrolls past the page until it has been clicked.
    if (window !== window.top && !document.hasFocus() && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1);
    listener.zoom(Math.exp(-pixels * (event.ctrlKey ? PINCH : WHEEL)), pointOf(event));
  };
}
