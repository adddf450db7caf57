import { expect, test } from 'vitest';
import { batchesOf } from '../../src/web/console/frames.ts';

test.each([1, 2, 3, 5, 8, 100])('frames come whole from reads of %i bytes', async (size) => {
  const frames = ['event: run\ndata: "😀"', ':', 'id: 7\ndata: {}'];
  const bytes = Buffer.from(`${frames.join('\n\n')}\n\ndata: cut off`);
  const reads = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const found = [];
  for await (const batch of batchesOf(new Response(ReadableStream.from(reads)))) found.push(...batch);
  expect(found).toEqual(frames);
});
