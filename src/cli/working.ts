import { requirePeers } from '../runs/temporal/peers.ts';
import { oneLine, plural } from '../support/text.ts';
import type { CommonOptions } from './options.ts';
import { note, printJson } from './output.ts';

export interface WorkerFlags extends CommonOptions {
  temporal: string;
  only?: string[];
  concurrency?: number;
}

export async function work({ temporal, only, concurrency, agents, trust, json }: WorkerFlags): Promise<void> {
  requirePeers('worker');
  const { runWorker } = await import('../runs/temporal/worker.ts');
  await runWorker({
    address: temporal,
    only,
    concurrency,
    agents,
    requireTrust: !trust,
    onReady(served) {
      note(`Serving ${plural(served.length, 'agent')} on ${temporal}: ${oneLine(served.join(', '), 400)}`);
      if (json) printJson({ temporal, agents: served });
    },
    onStep({ run, step, total, agent }, result) {
      const news = !result ? 'started' : result.error ? `failed (${result.error.kind})` : 'done';
      note(oneLine(`${run} ${step}/${total} ${agent} ${news}`));
    },
  });
}
