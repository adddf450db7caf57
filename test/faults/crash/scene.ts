/** A project whose steps have side effects, and the two ways to look at it from outside: its effects and its store. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../../machines/values.ts';
import { createCoordinator } from '../../../src/index.ts';
import { project, scratch } from '../../support/sandbox.ts';

/** Each attempt starts a process that would outlive it, and notes its own start and end. */
const script = `
sleep 60 >/dev/null 2>&1 &
echo "start $1 $$ $!" >> effects
cat >/dev/null
sleep 0.02
echo "end $1 $$" >> effects
echo "result $$"
`;

export interface Effect {
  what: string;
  step: number;
  /** The attempt's own process comes first. */
  pids: number[];
}

/** One step for each entry, which says whether its agent is idempotent. */
export function sceneOf(steps: boolean[]) {
  const agents = steps.map((idempotent, at) => ({
    name: `part-${at + 1}`,
    description: `Does part ${at + 1}`,
    idempotent,
    run: { command: ['sh', 'step.sh', String(at + 1)] },
  }));
  const made = project({
    'agents.yaml': { discover: false, agents },
    'plan.json': { steps: agents.map(({ name }) => ({ agent: name, task: `do ${name}` })) },
    'step.sh': script,
    effects: '',
  });
  const state = made.env.ROUTESLIP_HOME;
  const effectsFile = join(made.cwd, 'effects');
  mkdirSync(state, { mode: 0o700 });

  function effects(): Effect[] {
    const lines = readFileSync(effectsFile, 'utf8').split('\n').slice(0, -1);
    return lines
      .map((line) => line.split(' '))
      .map(([what, step, ...pids]) => ({ what, step: Number(step), pids: pids.map(Number) }));
  }

  /** Reads a copy, so that recovering what a kill left is still the next command's job. */
  async function storedRun(): Promise<Run | undefined> {
    const folder = scratch();
    for (const name of ['runs.db', 'runs.db-wal', 'runs.db-journal']) {
      if (existsSync(join(state, name))) copyFileSync(join(state, name), join(folder, name));
    }
    const reader = await createCoordinator({ agents: [], cwd: folder, env: made.env, store: 'runs.db' });
    try {
      const [run] = await reader.runs();
      // As --json would print it.
      return run && JSON.parse(JSON.stringify(await reader.get(run.id)));
    } finally {
      await reader.close();
      rmSync(folder, { recursive: true });
    }
  }

  return { ...made, state, effectsFile, effects, storedRun, hasStore: () => existsSync(join(state, 'runs.db')) };
}

export type Scene = ReturnType<typeof sceneOf>;
