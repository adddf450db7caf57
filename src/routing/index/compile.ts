import type { Registry } from '../../registry/registry.ts';
import type { Agent } from '../../registry/schema.ts';
import { Build } from './build.ts';
import type { Core, Heading } from './core.ts';
import { bytesOf } from './pack.ts';
import { calibrate } from './thresholds.ts';

const jsonOf = (value: unknown): Uint8Array => bytesOf(JSON.stringify(value));

function encode(agents: readonly Agent[]): Core['agents'] {
  const pieces = agents.map(jsonOf);
  let end = 0;
  const ends = Uint32Array.from(pieces, ({ length }) => {
    end += length;
    return end;
  });
  return { json: Buffer.concat(pieces), ends };
}

function tabulate(agents: readonly Agent[]): Pick<Core, 'tables' | 'calibration'> {
  const build = new Build(agents);
  return { calibration: jsonOf(calibrate(build, agents)), tables: build.tables };
}

/** Hosts rewrite their settings all day, so a registry often changes while its agents do not: `previous` is for that. */
export function compile(registry: Registry, previous?: Core): Core {
  const { settings, runnable, fingerprint } = registry;
  const agents = encode(registry.agents);
  const unchanged = previous && Buffer.compare(previous.agents.json, agents.json) === 0;
  const { tables, calibration } = unchanged ? previous : tabulate(registry.agents);
  const names = registry.agents.map(({ name }) => name);
  const heading: Heading = { names, settings, runnable, paths: fingerprint.paths };
  const problems = jsonOf(registry.problems);
  return { tables, heading: jsonOf(heading), stamps: fingerprint.stamps, agents, problems, calibration };
}
