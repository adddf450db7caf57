/** What orchestration itself costs, beside LangGraph.js and Mastra. The method is in docs/performance.md. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bin, folderWith, median, node, printTable, repository, sandbox, wholeProcess } from '../support.ts';

const here = fileURLToPath(new URL('.', import.meta.url));
const ROUNDS = 3;
const sizes = [
  { steps: 3, warmUp: 100, chains: 500 },
  { steps: 100, warmUp: 5, chains: 30 },
];

/** A peer is timed as a loop and as a chain of distinct steps, and gets the better of the two. */
function cpu(name: string, size: object, onDisk = false): number {
  const forms = name === 'routeslip' ? [false] : [true, false];
  const times = forms.map((loop) => {
    const once = () => {
      const store = onDisk ? join(folderWith({}), 'runs.db') : undefined;
      return Number(node([join(here, 'contestant.js'), JSON.stringify({ name, ...size, loop, store })], sandbox()));
    };
    return median(Array.from({ length: ROUNDS }, once));
  });
  return Math.min(...times);
}

const versus = (ours: number, theirs: number) => [ours.toFixed(2), theirs.toFixed(2), (theirs / ours).toFixed(1)];

function chains(): void {
  const rows = sizes.flatMap((size) => {
    const [memory, disk] = [cpu('routeslip', size), cpu('routeslip', size, true)];
    const langGraph = cpu('langgraph', size);
    return [
      ['synced to disk; LangGraph in memory', ...versus(disk, langGraph)],
      ['both in memory; LangGraph', ...versus(memory, langGraph)],
      ['both synced to disk; Mastra', ...versus(disk, cpu('mastra', size, true))],
      ['both in memory; Mastra', ...versus(memory, cpu('mastra', size))],
    ].map((row) => [`${size.steps}`, ...row]);
  });
  printTable(['Steps', 'CPU for an approved chain', 'routeslip, ms', 'Peer, ms', 'Times less'], rows);
}

function processes(): void {
  const agents = ['first', 'second'].map((name) => ({
    name,
    description: name,
    triggers: [name],
    run: { command: ['/bin/echo', name] },
  }));
  const place = sandbox({ 'agents.yaml': JSON.stringify({ agents }) });
  const module = (source: string) => ['--input-type=module', '-e', source];
  const twoSteps = (name: string) =>
    module(`await (await (await import('./chains/${name}.js')).prepare(2, {}))(); process.exit()`);
  const peers = { ...sandbox(), cwd: here };
  const rows = wholeProcess({
    'node -e 0': [['-e', '0'], place],
    'routeslip run, two commands, synced': [[bin, 'run', 'first this, then second that', '--trust', '--yes'], place],
    'LangGraph, import alone': [module("await import('@langchain/langgraph')"), peers],
    'LangGraph, two steps in memory': [twoSteps('langgraph'), peers],
    'Mastra, two steps in memory': [twoSteps('mastra'), peers],
  });
  printTable(
    ['Whole process', 'ms', 'Peak MB'],
    rows.map(({ name, milliseconds, megabytes }) => [name, milliseconds.toFixed(0), megabytes.toFixed(0)]),
  );
}

function installs(): void {
  const npm = (cwd: string, ...args: string[]) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const packed = folderWith({});
  const tarball = join(packed, npm(repository, 'pack', '--pack-destination', packed).trim().split('\n').at(-1)!);
  const pinned = JSON.parse(npm(here, 'pkg', 'get', 'dependencies'));
  const rows = [
    ['routeslip', tarball],
    ...['@langchain/langgraph', '@mastra/core'].map((name) => [name, `${name}@${pinned[name]}`]),
  ];
  const sized = rows.map(([name, source]) => {
    const folder = folderWith({});
    writeFileSync(join(folder, 'package.json'), '{}');
    npm(folder, 'install', source!);
    const kilobytes = Number.parseInt(
      execFileSync('du', ['-sk', join(folder, 'node_modules')], { encoding: 'utf8' }),
      10,
    );
    return [name!, (kilobytes / 1024).toFixed(0)];
  });
  printTable(['Default install', 'MB'], sized);
}

chains();
processes();
installs();
