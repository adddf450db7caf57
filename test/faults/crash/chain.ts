/**
 * Takes one chain to its end through the built command line, as a user would, while most commands get a kill -9. The
 * seed fixes the chain and what each kill waits for; where it then lands also depends on the scheduler.
 */
import { watch } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Run } from '../../../machines/values.ts';
import { processStamp } from '../../../src/support/process-stamp.ts';
import { type Effect, type Scene, sceneOf } from './scene.ts';

export const phases = [
  'start-up',
  'creating the store',
  'storing the plan or its approval',
  'mid-step',
  'mid-step, side by side',
  'between steps',
  'after the last step',
  'resume, before it has marked the step',
  'resume, after that',
] as const;
export type Phase = (typeof phases)[number];

export interface Outcome {
  kills: Phase[];
  faults: Record<'lost' | 'repeated' | 'left' | 'stuck', string[]>;
}

type Draw = (below: number) => number;

function drawsOf(seed: number): Draw {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

export async function crashChain(seed: number, mostKills: number): Promise<Outcome> {
  const draw = drawsOf(seed);
  const idempotent = Array.from({ length: 3 + draw(4) }, () => draw(3) === 0);
  const scene = sceneOf(idempotent);
  const mode = draw(3) === 0 ? ['--parallel'] : [];
  const submit = ['run', 'do every part', '--plan', 'plan.json', ...mode, ...(draw(2) ? ['--yes'] : [])];
  const allowed = idempotent.map((safe) => (safe ? Infinity : 1));
  const { kills, faults }: Outcome = { kills: [], faults: { lost: [], repeated: [], left: [], stuck: [] } };

  let run: Run | undefined;
  for (let turn = 1; !run?.summary && faults.stuck.length === 0; turn++) {
    const args = run ? [...answerTo(run, mode, draw), run.id] : submit;
    const before = { run, effects: scene.effects().length, store: scene.hasStore() };
    const doomed = kills.length < mostKills && draw(6) > 0;
    const { code, signal, stdout, stderr, effects } = await command(scene, args, doomed ? draw : undefined);
    run = await scene.storedRun();
    const changed = !isDeepStrictEqual(run, before.run);
    const note = (kind: keyof typeof faults, found: string[]) =>
      faults[kind].push(...found.map((fault) => `seed ${seed}, command ${turn} (${args[0]}): ${fault}`));

    if (signal) {
      const created = !before.store && scene.hasStore();
      kills.push(phaseOf(args[0], run, { changed, created, effects: effects.slice(before.effects) }));
    } else if (![0, 3, 5].includes(code) || !changed) note('stuck', [`it exited ${code}: ${stderr}`]);
    else note('left', survivors(scene.effects()));

    if (args[0] === 'retry' && changed) allowed[before.run.steps.findIndex(({ status }) => status === 'failed')]++;
    const printed = stdout.endsWith('\n') ? JSON.parse(stdout) : undefined;
    note('lost', [...lostOf(before.run, run), ...lostOf(printed, run), ...untrueOf(stderr, run, scene.effects())]);
    note('repeated', repeatsOf(run, scene.effects(), allowed));
  }
  return { kills, faults };
}

function answerTo({ status }: Run, mode: string[], draw: Draw): string[] {
  if (status === 'awaiting-approval') return ['approve', ...mode];
  if (status === 'awaiting-recovery') return [draw(4) > 0 ? 'retry' : 'skip'];
  return ['resume'];
}

/** Runs a command. With `draw` it is killed: by the clock, or just after a change to the store or to the effects. */
async function command(scene: Scene, args: string[], draw?: Draw) {
  const { child, done } = scene.start([...args, '--trust', '--json']);
  let effects: Effect[] = [];
  function kill() {
    if (child.kill('SIGKILL')) effects = scene.effects();
  }
  if (!draw) return { ...(await done), effects };

  const aim = draw(10);
  const onStore = aim < 5 || args[0] === 'resume';
  const delay = aim === 0 ? draw(150) : draw(3) ** 2;
  let changes = 1 + draw(onStore ? 2 ** (2 + draw(3)) : 6);
  const watched = scene.hasStore() ? /^(runs\.db-wal|effects)/ : /^(runs\.db|effects)/;
  let timer = aim === 0 ? setTimeout(kill, delay) : undefined;
  const watcher = watch(onStore ? scene.state : scene.effectsFile, (_, name) => {
    if (timer || !watched.test(name ?? '') || --changes > 0) return;
    if (delay === 0) kill();
    else timer = setTimeout(kill, delay);
  });
  const result = await done;
  watcher.close();
  clearTimeout(timer);
  return { ...result, effects };
}

/** Told from what the killed command had done, not from where the kill was aimed. */
function phaseOf(
  name: string,
  run: Run | undefined,
  did: { changed: boolean; created: boolean; effects: Effect[] },
): Phase {
  if (name === 'resume') return did.changed ? 'resume, after that' : 'resume, before it has marked the step';
  if (!did.changed) return did.created ? 'creating the store' : 'start-up';
  const atWork = did.effects.reduce((count, { what }) => count + (what === 'start' ? 1 : -1), 0);
  if (atWork > 0) return atWork > 1 ? 'mid-step, side by side' : 'mid-step';
  if (run?.summary) return 'after the last step';
  return did.effects.length === 0 && ['run', 'approve'].includes(name)
    ? 'storing the plan or its approval'
    : 'between steps';
}

const survivors = (effects: Effect[]): string[] =>
  [...new Set(effects.flatMap(({ pids }) => pids))].filter(processStamp).map((pid) => `process ${pid} still runs`);

/** What was once printed or stored of a run, and no longer holds. */
function lostOf(earlier: Run | undefined, run: Run | undefined): string[] {
  if (!earlier) return [];
  if (earlier.id !== run?.id) return [`run ${earlier.id} is gone`];
  if (earlier.status !== 'awaiting-approval' && run.status === 'awaiting-approval') return ['the approval is gone'];
  return earlier.steps.flatMap((step, at) => {
    const now = run.steps[at];
    const ended = ['done', 'skipped'].includes(step.status);
    const holds = ended ? isDeepStrictEqual(step, now) : now.attempts >= step.attempts;
    return holds ? [] : [`step ${at + 1} was ${JSON.stringify(step)} and is ${JSON.stringify(now)}`];
  });
}

/** Each step that stderr called done must be stored so, and each stored output must be that of an attempt that ended. */
function untrueOf(stderr: string, run: Run | undefined, effects: Effect[]): string[] {
  const told = [...stderr.matchAll(/^✓ (\d+)\//gm)].map(([, step]) => Number(step));
  const unstored = told.filter((step) => run?.steps[step - 1].status !== 'done');
  const results = effects.filter(({ what }) => what === 'end').map(({ step, pids }) => `${step} result ${pids[0]}\n`);
  const wrong = run?.steps.filter(
    ({ status, output }, at) => status === 'done' && !results.includes(`${at + 1} ${output}`),
  );
  return [
    ...unstored.map((step) => `step ${step} was shown as done, and is not stored so`),
    ...(wrong ?? []).map(({ agent, output }) => `${agent} is done with ${output}, which no attempt gave`),
  ];
}

/** A step may start once, and once more for each retry that was stored. The journal must know of every start. */
function repeatsOf(run: Run | undefined, effects: Effect[], allowed: number[]): string[] {
  return allowed.flatMap((most, at) => {
    const starts = effects.filter(({ what, step }) => what === 'start' && step === at + 1).length;
    const stored = run?.steps[at].attempts ?? 0;
    if (starts <= stored && stored <= most) return [];
    return [`step ${at + 1} started ${starts} times, with ${stored} stored and ${most} allowed`];
  });
}
