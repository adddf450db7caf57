// Shows one `routeslip run` and then runs it on this checkout. Extra arguments are passed on.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const task = 'Scan this repository for leaked secrets, then draft a changelog from its commits';
const unattended = process.stdin.isTTY && process.stderr.isTTY ? [] : ['--trust', '--yes'];
const args = ['run', task, '--agents', 'examples/checkup/agents.yaml', ...unattended, ...process.argv.slice(2)];

console.error(`$ routeslip ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}\n`);

// Ctrl-C reaches routeslip too. Staying alive lets it say how to continue before the shell's prompt returns.
process.on('SIGINT', () => {});
const { status } = spawnSync(process.execPath, ['dist/cli/routeslip.cjs', ...args], {
  cwd: checkout,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
