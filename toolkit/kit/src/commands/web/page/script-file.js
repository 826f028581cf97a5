// Reads a script's file as `dino sim` does, in whichever way it was saved.

const MOST_SCRIPT_BYTES = 16 << 20;

/** @param {File} file */
export async function textOf(file) {
  if (file.size > MOST_SCRIPT_BYTES) {
    throw new Error("this file is over the limit of 16 MiB; use a smaller one");
  }
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) {
    throw new Error("this is not a text file; save it as plain text (UTF-8)");
  }
  // Files joined end to end carry marks in the middle, and DOS ends a file with Ctrl-Z.
  let end = text.length;
  while (text[end - 1] === "\x1a") end--;
  return text.slice(0, end).replaceAll("\ufeff", "");
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const startsWith = (/** @type {number[]} */ mark) => mark.every((it, at) => bytes[at] === it);
  const isMostlyZero = (/** @type {number} */ parity) =>
    4 * bytes.filter((byte, at) => byte === 0 && at % 2 === parity).length > bytes.length;
  const read = (/** @type {string} */ encoding) => new TextDecoder(encoding).decode(bytes);
  if (startsWith([0xef, 0xbb, 0xbf])) return read("utf-8");
  if (startsWith([0xfe, 0xff])) return read("utf-16be");
  if (startsWith([0xff, 0xfe]) || isMostlyZero(1)) return read("utf-16le");
  if (isMostlyZero(0)) return read("utf-16be");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return read("windows-1252");
  }
}
