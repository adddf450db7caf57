/**
 * How time and memory grow with the input, through each face of the built product. The command line and the hook are
 * timed as whole processes; the library, MCP and HTTP by the call. Each step is a real process, and is synced to disk.
 * Build first, then: npx tsx bench/faces/main.ts [start] [agents] [steps] [history] [requests] [outputs]
 */
import { promptFor, skillName } from '../skills.ts';
import { bin, printTable, type Sandbox, wholeProcess } from '../support.ts';
import { type FaceName, faces, type Reply, type Timed } from './faces.ts';
import { planOf, projectAfter, projectWith, requestOf } from './inputs.ts';
import { printGrowth, type Row } from './measure.ts';

const task = promptFor(0);
const every = Object.keys(faces) as FaceName[];
const running = every.filter((name) => name !== 'hook');

const bytes = (size: number) => (size < 1e3 ? `${size} B` : size < 1e6 ? `${size / 1e3} KB` : `${size / 1e6} MB`);

/** A call that did not do its work must not be timed as if it had. */
async function expecting(call: Promise<Timed>, isRight: (reply: Reply) => boolean): Promise<Timed> {
  const timed = await call;
  if (!isRight(timed.value)) throw new Error(`Not ${isRight}: ${JSON.stringify(timed.value)?.slice(0, 500)}`);
  return timed;
}

interface Work {
  place: Sandbox;
  request?: string;
  plan?: ReturnType<typeof planOf>;
}

const route: Row<Work> = {
  label: 'route',
  through: every,
  call: (face, { request = task }) =>
    expecting(face.route(request), ({ candidates }) => candidates?.[0]?.agent === skillName(0)),
};
const run: Row<Work> = {
  label: 'run',
  through: running,
  call: (face, { request = task, plan }) => expecting(face.run(request, plan), ({ status }) => status === 'completed'),
};
const show: Row<Work & { id: string }> = {
  label: 'show',
  through: running,
  call: (face, { id }) => expecting(face.show(id), (reply) => reply.id === id),
};
const runs: Row<Work> = {
  label: 'runs',
  through: running.filter((name) => name !== 'MCP'),
  call: (face) => expecting(face.runs(), ({ length }) => length === 100),
};
const index: Row<Work> = { label: 'first index', through: ['command line'], call: (face) => face.index() };

/** Does the work once, so that there is a run to show. */
async function done(work: Work): Promise<Work & { id: string }> {
  const { value } = await faces['command line'](work.place).run!(work.request ?? task, work.plan);
  return { ...work, id: value.id! };
}

function start(): void {
  const routeIn = (place: Sandbox): [string[], Sandbox] => [[bin, 'route', task], place];
  const few = projectWith();
  const rows = wholeProcess({
    'node -e 0': [['-e', '0'], few],
    'route, 1,000 agents in agents.yaml': routeIn(projectWith({ listed: 1000 })),
    'route, 1,000 installed skills': routeIn(projectWith({ listed: 0, skills: 1000 })),
    'run, two steps': [[bin, 'run', '--yes', `${task}, then ${promptFor(2)}`], few],
  });
  printTable(
    ['Whole process', 'ms', 'Times bare Node', 'Peak MB'],
    rows.map(({ name, milliseconds, megabytes }) => [
      name,
      milliseconds.toFixed(0),
      (milliseconds / rows[0]!.milliseconds).toFixed(2),
      megabytes.toFixed(0),
    ]),
  );
}

/** The tables with large replies come last: a parent that has grown is slower to start each process. */
const tables: Record<string, () => unknown> = {
  start,
  agents: () =>
    printGrowth({
      title: 'Installed skills',
      sizes: [10, 100, 1000, 10_000],
      inputOf: (skills) => ({ place: projectWith({ listed: 0, skills }) }),
      rows: [index, route],
    }),
  steps: () =>
    printGrowth({
      title: 'Steps',
      sizes: [2, 20, 200],
      inputOf: (steps) => done({ place: projectWith(), plan: planOf(steps) }),
      rows: [run, show],
    }),
  history: () =>
    printGrowth({
      title: 'Runs in the store',
      sizes: [100, 1000, 10_000, 100_000],
      inputOf: (count) => done({ place: projectAfter(count) }),
      rows: [runs, show, run],
    }),
  requests: () =>
    printGrowth({
      title: 'Request',
      sizes: [100, 40e3, 400e3, 4e6],
      sizeLabel: bytes,
      inputOf: (size) => ({ place: projectWith({ skills: 10 }), request: requestOf(size) }),
      rows: [route, run],
    }),
  outputs: () =>
    printGrowth({
      title: 'Output',
      sizes: [1e3, 500e3, 5e6, 50e6],
      sizeLabel: bytes,
      inputOf: (outputBytes) => done({ place: projectWith({ outputBytes }) }),
      rows: [run, show],
    }),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(tables);
for (const name of wanted) {
  const table = tables[name];
  if (!table) throw new Error(`There is no table "${name}". There are: ${Object.keys(tables).join(', ')}.`);
  await table();
}
