#!/usr/bin/env node
/** The package's bin. It is built by itself, and only chooses how the rest is loaded. */
import { loaderFor } from '../launch/loader.ts';

type Main = typeof import('./main.ts');
type Hook = typeof import('./hook.ts');

/** The commands that people and scripts wait for over and over, and whose time is mostly start-up. */
const CACHED = ['route', 'run', 'runs', 'show'];

const args = process.argv.slice(2);
const [command = ''] = args;

async function hook(): Promise<void> {
  try {
    const { load, save } = loaderFor(command, __dirname, require);
    // Only a run that gave a hint has compiled the code worth keeping.
    if (await (load('./hook.cjs') as Hook).runHook(args.slice(1))) save();
  } finally {
    // All its output is written by now, and this spares Node taking its heap apart.
    process.exit(0);
  }
}

function other(): void {
  const loader = CACHED.includes(command) ? loaderFor(command, __dirname, require) : undefined;
  if (loader) process.once('exit', loader.save);
  void ((loader?.load ?? require)('./main.cjs') as Main).main(args);
}

if (command === 'hook' && !args.includes('--help') && !args.includes('-h')) void hook();
else other();
