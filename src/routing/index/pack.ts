/**
 * Lays a tree of typed arrays out in one buffer, and reads it back as views on that buffer: nothing is copied or
 * parsed but a short directory. The layout is the directory's length, the directory, then each array on a multiple of 8.
 */

const kinds = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };

type Kind = keyof typeof kinds;
type Leaf = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;
export type Tree = { [name: string]: Leaf | Tree };
type Directory = { [name: string]: [kind: Kind, offset: number, length: number] | Directory };

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export const bytesOf = (text: string): Uint8Array => Buffer.from(text);

export const textOf = (bytes: Uint8Array, from = 0, to = bytes.length): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset + from, to - from).toString();

export function pack(tree: Tree): Uint8Array {
  const leaves: [leaf: Leaf, offset: number][] = [];
  let size = 0;
  const list = (branch: Tree): Directory => {
    const directory: Directory = {};
    for (const [name, value] of Object.entries(branch)) {
      if (ArrayBuffer.isView(value)) {
        directory[name] = [value[Symbol.toStringTag], size, value.length];
        leaves.push([value, size]);
        size += aligned(value.byteLength);
      } else directory[name] = list(value);
    }
    return directory;
  };
  const directory = bytesOf(JSON.stringify(list(tree)));
  const start = aligned(4 + directory.length);
  const bytes = new Uint8Array(start + size);
  new Uint32Array(bytes.buffer, 0, 1)[0] = directory.length;
  bytes.set(directory, 4);
  for (const [leaf, offset] of leaves) {
    bytes.set(new Uint8Array(leaf.buffer, leaf.byteOffset, leaf.byteLength), start + offset);
  }
  return bytes;
}

/** `bytes` must start on a multiple of 8 in their buffer. */
export function unpack(bytes: Uint8Array): Tree {
  const buffer = bytes.buffer as ArrayBuffer;
  const end = 4 + new Uint32Array(buffer, bytes.byteOffset, 1)[0]!;
  const start = bytes.byteOffset + aligned(end);
  const view = (directory: Directory): Tree => {
    const tree: Tree = {};
    for (const [name, entry] of Object.entries(directory)) {
      tree[name] = Array.isArray(entry) ? new kinds[entry[0]](buffer, start + entry[1], entry[2]) : view(entry);
    }
    return tree;
  };
  return view(JSON.parse(textOf(bytes, 4, end)));
}
