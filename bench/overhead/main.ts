/** What orchestration itself costs, beside LangGraph.js and Mastra. The method is in docs/performance.md. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bin, folderWith, node, printTable, repository, sandbox, wholeProcess } from '../support.ts';

const here = fileURLToPath(new URL('.', import.meta.url));

interface Cpu {
  cold: number;
  warm: number;
}

/** A peer is timed as a loop and as a chain of distinct steps, and gets the better of the two. */
function cpu(name: string, steps: number, onDisk = false): Cpu {
  const forms: Cpu[] = (name === 'routeslip' ? [false] : [true, false]).map((loop) => {
    const store = onDisk ? join(folderWith({}), 'runs.db') : undefined;
    return JSON.parse(node([join(here, 'contestant.js'), JSON.stringify({ name, steps, loop, store })], sandbox()));
  });
  return { cold: Math.min(...forms.map(({ cold }) => cold)), warm: Math.min(...forms.map(({ warm }) => warm)) };
}

const versus = (ours: Cpu, theirs: Cpu) => [
  ours.warm.toFixed(2),
  theirs.warm.toFixed(2),
  (theirs.warm / ours.warm).toFixed(1),
  (theirs.cold / ours.cold).toFixed(1),
];

function chains(): void {
  const rows = [3, 100].flatMap((steps) => {
    const [memory, disk] = [cpu('routeslip', steps), cpu('routeslip', steps, true)];
    const langGraph = cpu('langgraph', steps);
    return [
      ['LangGraph in memory; routeslip synced to disk', ...versus(disk, langGraph)],
      ['LangGraph; both in memory', ...versus(memory, langGraph)],
      ['Mastra; both on disk', ...versus(disk, cpu('mastra', steps, true))],
      ['Mastra; both in memory', ...versus(memory, cpu('mastra', steps))],
    ].map((row) => [`${steps}`, ...row]);
  });
  printTable(['Steps', 'Against', 'routeslip, CPU ms', 'Peer, CPU ms', 'Times less', 'In the first second'], rows);
}

function processes(): void {
  const agents = ['fetch', 'print'].map((name) => ({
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
    'routeslip run, two commands, synced': [[bin, 'run', 'fetch the list, then print it', '--trust', '--yes'], place],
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
