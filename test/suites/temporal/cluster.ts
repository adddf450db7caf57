import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Connection } from '@temporalio/client';
import { onTestFinished } from 'vitest';
import { scratch, until } from '../../support/sandbox.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A development server on loopback, whose data outlives a kill. */
export async function startServer() {
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const folder = scratch();
  const args = [
    'server',
    'start-dev',
    '--headless',
    '--ip',
    '127.0.0.1',
    '--port',
    `${port}`,
    '--db-filename',
    join(folder, 'db'),
  ];
  let child = null;

  async function start() {
    child = spawn(process.env.TEMPORAL_CLI ?? 'temporal', args, {
      env: { PATH: process.env.PATH, HOME: folder },
      stdio: 'ignore',
    });
    const connection = Connection.lazy({ address });
    const ready = () => connection.workflowService.describeNamespace({ namespace: 'default' }).catch(() => false);
    await until(ready, 90_000);
    await connection.close();
  }

  async function kill() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }

  await start();
  return { address, start, kill };
}

/** A worker in a workshop's folder, which is stopped when the test ends. */
export async function startWorker(shop, address, ...flags) {
  const worker = shop.start(['worker', '--temporal', address, '--trust', ...flags]);
  const stop = (signal) => {
    worker.child.kill(signal);
    return worker.done;
  };
  onTestFinished(() => stop('SIGTERM'), 60_000);
  await until(() => {
    if (worker.child.exitCode !== null) throw new Error(worker.seen.stderr);
    return worker.seen.stderr.includes('Serving');
  }, 90_000);
  return { ...worker, stop };
}
