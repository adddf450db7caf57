import { renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pino from 'pino';
import { makePrivateFolder } from '../support/files.ts';
import type { RunEvent } from './events.ts';

const rotateBytes = 8 * 1024 * 1024;

/** Names, numbers and kinds only. Requests, outputs and error messages may hold secrets, so none of them is logged. */
function fieldsOf(event: RunEvent): object {
  switch (event.type) {
    case 'proposed':
      return { outcome: event.proposal.outcome, agents: event.proposal.steps.map((step) => step.agent) };
    case 'step.finished':
      return { step: event.step, error: event.result.error?.kind, cost: event.result.cost };
    case 'choose':
    case 'correct':
      return { step: event.step, agent: event.to.agent };
    case 'learned':
      return { agent: event.correction.agent, from: event.correction.from };
    default:
      return 'step' in event ? { step: event.step } : {};
  }
}

/** A log that cannot be written never stops a run. */
export function openLog(state: string): { write(event: RunEvent): void; close(): void } | undefined {
  const file = join(state, 'routeslip.log');
  try {
    makePrivateFolder(state);
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > rotateBytes) renameSync(file, `${file}.1`);
    const destination = pino.destination({ dest: file, sync: true, mode: 0o600, maxLength: 1 << 20 });
    destination.on('error', () => {});
    const logger = pino({ base: { pid: process.pid } }, destination);
    return {
      write(event) {
        if (event.type !== 'step.output') logger.info({ run: event.run, ...fieldsOf(event) }, event.type);
      },
      close: () => destination.destroy(),
    };
  } catch {
    return undefined;
  }
}
