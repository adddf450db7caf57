import { expect, onTestFinished, test } from 'vitest';
import { chain, workshop } from '../../cli/workshop.ts';
import { serve } from '../../web/served.ts';
import { startServer, startWorker } from './cluster.ts';

test('serve takes a chain to Temporal, and its events follow it', async () => {
  const { address, kill } = await startServer();
  onTestFinished(kill);
  const place = workshop();
  await startWorker(place, address);
  const { submit, post, get, follow, stop } = await serve(workshop(), ['--temporal', address]);
  const stream = await follow();
  const { id } = await submit(chain, { key: 'k' });
  expect((await submit(chain, { key: 'k' })).id).toBe(id);
  expect((await post(`runs/${id}/retry`)).status).toBe(409);
  expect((await post(`runs/${id}/approve`)).status).toBe(200);
  await stream.next(({ data }) => data.id === id && data.status === 'completed');
  expect((await get(`runs/${id}`)).body.steps[2].output).toContain('result of writer');
  expect((await get('runs/absent')).status).toBe(404);
  expect([place.calls(), (await stop()).code]).toEqual([['coder', 'reviewer', 'writer'], 0]);
});
