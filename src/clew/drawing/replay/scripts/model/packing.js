// JSON with arrays in it, as packing.py describes.

const TYPES = { Uint8: Uint8Array, Int32: Int32Array, Float64: Float64Array };

const WORTH_DEFLATING = 2 ** 19;

/** @typedef {{ type: keyof typeof TYPES } & ({ bytes: string } | { planes: string })} Packed */

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} filter
 */
function through(bytes, filter) {
  return new Response(new Response(bytes).body?.pipeThrough(filter)).bytes();
}

/**
 * Return the columns of a table of bytes as its rows.
 * @param {Uint8Array} bytes
 * @param {number} rows
 */
function transposed(bytes, rows) {
  const turned = new Uint8Array(bytes.length);
  const columns = bytes.length / rows;
  for (let row = 0, from = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) turned[column * rows + row] = bytes[from++];
  }
  return turned;
}

/** @param {Packed} packed */
async function unpack(packed) {
  const Type = TYPES[packed.type];
  if ("bytes" in packed) return new Type(Uint8Array.fromBase64(packed.bytes).buffer);
  const planes = await through(
    Uint8Array.fromBase64(packed.planes),
    new DecompressionStream("deflate"),
  );
  return new Type(transposed(planes, Type.BYTES_PER_ELEMENT).buffer);
}

/** @param {Uint8Array | Float64Array} array */
async function pack(array) {
  const [type, bytes] = [
    array instanceof Uint8Array ? "Uint8" : "Float64",
    new Uint8Array(array.buffer),
  ];
  if (bytes.length < WORTH_DEFLATING) return { type, bytes: bytes.toBase64() };
  const planes = await through(transposed(bytes, array.length), new CompressionStream("deflate"));
  return { type, planes: planes.toBase64() };
}

/**
 * Return a copy of some data, with each part that `convert` takes on replaced by its answer.
 * @param {any} data
 * @param {(part: any) => Promise<unknown> | false} convert
 * @returns {Promise<any>}
 */
async function converted(data, convert) {
  if (data === null || typeof data !== "object") return data;
  const conversion = convert(data);
  if (conversion) return conversion;
  const parts = await Promise.all(Object.values(data).map((part) => converted(part, convert)));
  if (Array.isArray(data)) return parts;
  return Object.fromEntries(Object.keys(data).map((key, place) => [key, parts[place]]));
}

/** @param {string} text */
export const parse = (text) =>
  converted(JSON.parse(text), (part) => Object.hasOwn(TYPES, part.type) && unpack(part));

/** @param {object} data */
export async function stringify(data) {
  return JSON.stringify(
    await converted(data, (part) => part.buffer instanceof ArrayBuffer && pack(part)),
  );
}

/**
 * Return the running totals of some differences.
 * @param {Int32Array} differences
 */
export function summed(differences) {
  let total = 0;
  return differences.map((difference) => (total += difference));
}
