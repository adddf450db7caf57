/** The frames of an event stream, in the batches in which they arrive. A long frame is searched only once. */
export async function* batchesOf(response: Response): AsyncGenerator<string[]> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = '';
  // The blank line that ends a frame may be split between two reads.
  let lastCharacter = '';
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    const frames = (lastCharacter + read.value).split('\n\n');
    const unfinished = frames.pop() ?? '';
    if (frames.length > 0) {
      yield [begun + frames[0], ...frames.slice(1)];
      begun = '';
    }
    begun += unfinished.slice(0, -1);
    lastCharacter = unfinished.slice(-1);
  }
}
