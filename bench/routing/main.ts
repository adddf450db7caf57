/** Prints the benchmark's tables in Markdown. Start it through ./run. */
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packaged } from '../../src/support/paths.ts';
import { bin, folderWith } from '../support.ts';
import { printQuality } from './quality.ts';
import { printRace } from './race.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: 'string', default: 'Infinity' },
    limit: { type: 'string', default: '50' },
    home: { type: 'string', default: packaged('bench/routing/.state') },
    only: { type: 'string' },
  },
});
const [data] = positionals;
if (!data) throw new Error('Give the data folder.');

const empty = folderWith({});
const setting = { data: resolve(data), home: resolve(values.home), empty, sample: Number(values.sample) };
execFileSync(process.execPath, [bin, 'model', 'pull'], {
  cwd: empty,
  env: { ...process.env, HOME: empty, ROUTESLIP_HOME: setting.home },
  stdio: ['ignore', 2, 2],
});
console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model.trim()}\n`);
if (values.only !== 'race') await printQuality(setting);
if (values.only !== 'quality') printRace(setting, Number(values.limit));
