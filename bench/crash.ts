/** kill -9 at seeded points of chains with side effects. Usage: npx tsx bench/crash.ts [KILLS] [FIRST_SEED] */
import { availableParallelism } from 'node:os';
import { crashChain, type Outcome, phases } from '../test/faults/crash/chain.ts';
import { printTable } from './support.ts';

const [wanted = 1000, firstSeed = 0] = process.argv.slice(2).map(Number);
const killsPerChain = 6;
const outcomes: Outcome[] = [];
let seed = firstSeed;
let unclaimed = wanted;

async function work() {
  while (unclaimed > 0) {
    const share = Math.min(killsPerChain, unclaimed);
    unclaimed -= share;
    const outcome = await crashChain(seed++, share);
    unclaimed += share - outcome.kills.length;
    outcomes.push(outcome);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));

const kills = outcomes.flatMap((outcome) => outcome.kills);
console.log(`${kills.length} kills in ${outcomes.length} chains, in ${Math.round(performance.now() / 1000)} s\n`);
printTable(
  ['Killed during', 'Kills'],
  phases.map((phase) => [phase, String(kills.filter((kill) => kill === phase).length)]),
);

const titles = {
  lost: 'Acknowledged facts lost',
  repeated: 'Steps repeated unasked',
  left: 'Processes left running',
  stuck: 'Runs that could not go on',
};
const found = Object.entries(titles).map(([kind, title]) => ({
  title,
  all: outcomes.flatMap(({ faults }) => faults[kind]),
}));
printTable(
  ['Fault', 'Found'],
  found.map(({ title, all }) => [title, String(all.length)]),
);
for (const fault of found.flatMap(({ all }) => all)) {
  console.error(fault);
  process.exitCode = 1;
}
