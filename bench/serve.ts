/**
 * A real `routeslip serve` under load: whether a step is lost or doubled with many chains in flight, and whether memory
 * stays level over many runs. Each step is a shell process that records its own call.
 * Usage, after `npm run build`: npx tsx bench/serve.ts [chains] [runs]
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readText } from '../src/support/files.ts';
import { project, until, writeFiles } from '../test/support/sandbox.ts';
import { startServing } from '../test/web/client.ts';
import { printTable } from './support.ts';

const [chains = 1000, runs = 10_000] = process.argv.slice(2).map(Number);
const clients = 16;
const samples = 10;
const patienceMilliseconds = 600_000;

const step = `
until [ -e go ]; do sleep 0.05; done
while read -r line; do case $line in *job-*) echo "$0 job-\${line##*job-}" >> calls; break;; esac; done
echo "done by $0"`;

const triggers = { coder: 'implement', reviewer: 'review', writer: 'document' };
const agents = Object.entries(triggers).map(([name, trigger]) => ({
  name,
  description: `Does what begins with "${trigger}".`,
  triggers: [trigger],
  run: { command: ['sh', '-c', step, name] },
}));

const probe = `process.on('SIGUSR2', () => { gc(); console.error(JSON.stringify(process.memoryUsage())); });`;
const probed = { env: { NODE_OPTIONS: '--expose-gc --require ./probe.cjs' } };

const newPlace = (files = {}) => project({ 'agents.yaml': { discover: false, agents }, 'probe.cjs': probe, ...files });
const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(1);

const servers = [];
async function start(place, options) {
  servers.push(await startServing(place, ['--trust'], options));
  return servers.at(-1);
}

function callsIn({ cwd }) {
  const file = join(cwd, 'calls');
  return existsSync(file) ? readText(file).trim().split('\n') : [];
}

/** Does `work` for each number below `count`, from several clients at once. */
async function inParallel(count, work) {
  let next = 0;
  const client = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: clients }, client));
}

const drained = ({ get }) =>
  until(async () => {
    await sleep(100);
    return (await get('runs?status=running&limit=1')).body.length === 0;
  }, patienceMilliseconds);

/** No step may begin until every chain is stored and approved. Each submit is sent twice, with one key. */
async function inFlight(label, { killed }) {
  const place = newPlace();
  let server = await start(place);
  const began = performance.now();
  await inParallel(chains, async (number) => {
    const given = { plan: agents.map(({ name }) => ({ agent: name, task: 'your part' })), key: `key-${number}` };
    const [{ id }] = await Promise.all([1, 2].map(() => server.submit(`job-${number}`, given)));
    const { error } = (await server.post(`runs/${id}/approve`)).body;
    if (error) throw new Error(error.message);
  });
  const flying = (await server.get(`runs?status=running&limit=${2 * chains}`)).body.length;
  writeFiles(place.cwd, { go: '' });
  if (killed) {
    await until(() => callsIn(place).length > chains * 1.5, patienceMilliseconds);
    await server.stop('SIGKILL');
    server = await start(place);
  }
  await drained(server);
  const cut = (await server.get(`runs?status=awaiting-recovery&limit=${chains}`)).body;
  for (const { id } of cut) await server.post(`runs/${id}/skip`);
  await drained(server);
  const seconds = secondsSince(began);

  const calls = callsIn(place);
  const made = new Set(calls);
  const stored = (await server.get(`runs?limit=${2 * chains}`)).body;
  const accounted = stored.flatMap(({ request, steps }) =>
    steps.filter(({ agent, status, error }) =>
      status === 'done' ? made.has(`${agent} ${request}`) : error?.kind === 'interrupted',
    ),
  );
  const [lost, doubled] = [chains * agents.length - accounted.length, calls.length - made.size];
  if (lost !== 0 || doubled !== 0 || stored.length !== chains) process.exitCode = 1;
  await server.stop();
  return [label, flying, stored.length, cut.length, lost, doubled, seconds];
}

async function memoryOf({ child, seen }) {
  seen.stderr = '';
  child.kill('SIGUSR2');
  const { heapUsed, rss } = JSON.parse(await until(() => seen.stderr.endsWith('\n') && seen.stderr));
  return [heapUsed, rss].map((bytes) => (bytes / 2 ** 20).toFixed(1));
}

/** One-step runs that are routed, with a client that follows the events and one that has stopped reading them. */
async function memory() {
  const place = newPlace({ go: '' });
  const server = await start(place, probed);
  const { events } = await server.follow();
  const stalled = await server.send('events');
  const rows = [];
  const batch = Math.ceil(runs / samples);
  const began = performance.now();
  for (let done = 0; done < runs; done += batch) {
    await inParallel(batch, (number) => server.submit(`review job-${done + number}`));
    await drained(server);
    await sleep(500);
    const reported = new Set(events.splice(0).flatMap(({ data }) => (data.status === 'completed' ? data.id : [])));
    rows.push([done + batch, callsIn(place).length, reported.size, ...(await memoryOf(server)), secondsSince(began)]);
    if (callsIn(place).length !== done + batch) process.exitCode = 1;
  }
  await stalled.body.cancel().catch(() => {});
  return rows;
}

try {
  console.log(`### ${chains} chains of ${agents.length} steps in flight\n`);
  printTable(
    ['Server', 'In flight', 'Runs stored', 'Steps cut short, and asked about', 'Lost', 'Doubled', 'Seconds'],
    [
      await inFlight('Left alone', { killed: false }),
      await inFlight('Killed halfway, and restarted', { killed: true }),
    ],
  );
  console.log(`### Memory over ${runs} runs, after a garbage collection\n`);
  printTable(
    ['Runs', 'Steps called', 'Of this batch, seen to complete', 'Heap, MiB', 'Resident, MiB', 'Seconds'],
    await memory(),
  );
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}
