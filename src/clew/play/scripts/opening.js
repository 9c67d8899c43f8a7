// Files that are chosen, dropped or pasted, and the questions that reading them raises.

import { mention, notify } from "#play/notices.js";
import { attempt } from "#play/server.js";
import { limits } from "#play/setup.js";
import { find, part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";
import { listen } from "#replay/shortcuts.js";

/**
 * @import { Studio } from "#play/studio.js"
 * @import { Opened, Upload } from "#play/types.js"
 */

/** @param {Studio} studio */
export function offerOpening(studio) {
  const picker = find("#file", HTMLInputElement);
  part("#open").onclick = () => picker.click();
  listen({ o: () => picker.click() });
  picker.onchange = () => {
    openFiles(studio, [...(picker.files ?? [])]);
    picker.value = "";
  };

  /** @param {DataTransfer | null} transfer */
  const receive = (transfer) => {
    const text = transfer?.getData("text/plain");
    // A spreadsheet copies its cells both as text and as a picture, and the text is exact.
    const files = transfer?.files.length && !text?.includes("\t") ? [...transfer.files] : [];
    openFiles(studio, files.length || !text ? files : [new File([text], "pasted text")]);
  };
  document.onpaste = (event) => {
    if (!(event.target instanceof HTMLInputElement && event.target.type === "number"))
      receive(event.clipboardData);
  };
  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover");
        if (event.type === "drop") receive(event.dataTransfer);
      };

  studio.addEventListener("change", () => readAgain(studio));
}

/**
 * @param {Studio} studio
 * @param {File[]} files
 */
async function openFiles(studio, files) {
  const refuse = (/** @type {string} */ sentence) => notify("file", sentence, { OK: () => {} });
  if (!files.length) return;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > limits.bytes) {
    return refuse(`The playground opens files of up to ${limits.bytes / 2 ** 20} MB.`);
  }
  const read = files.map(async (file) => [file.name, (await file.bytes()).toBase64()]);
  const contents = await Promise.all(read).catch(() =>
    refuse("That is not a file that can be read."),
  );
  if (contents) await send(studio, { files: Object.fromEntries(contents), options: {} });
}

/**
 * @param {Upload} upload
 * @returns {Promise<Opened | null>}
 */
async function request(upload) {
  const response = await attempt("open", upload, "Reading the file…");
  return response && parse(await response.text());
}

/**
 * @param {Studio} studio
 * @param {Upload} upload
 */
async function send(studio, upload) {
  const opened = await request(upload);
  if (opened) accept(studio, opened);
}

/**
 * Show a maze that was read, or ask which way to read it.
 * @param {Studio} studio
 * @param {Opened} opened
 */
export function accept(studio, opened) {
  if ("maze" in opened) {
    studio.viewer.tint.checked = true;
    mention("file", opened.note);
    return studio.commit(opened.maze);
  }
  const { files, options } = opened.upload;
  const buttons = opened.choices.map((choice) => [
    choice.label,
    () => send(studio, { files, options: { ...options, ...choice.options } }),
  ]);
  notify("file", opened.note, { ...Object.fromEntries(buttons), Cancel: () => {} });
}

/**
 * Once a picture has both ends, read it with them. The step that lacks its walls is taken back.
 * @param {Studio} studio
 */
async function readAgain(studio) {
  const { doc, history, viewer } = studio;
  if (!doc.unread || doc.start === null || !doc.goals.length) return;
  const { grid } = viewer.maze;
  const ends = { start: grid.place(doc.start), goal: doc.goals.map((goal) => grid.place(goal)) };
  const opened = await request({ ...doc.unread, options: { ...doc.unread.options, ...ends } });
  if (studio.doc !== doc) return;
  history.move(-1);
  if (!opened || !("maze" in opened)) studio.commit({ ...doc, start: null, goals: [] });
  if (opened) accept(studio, opened);
}
