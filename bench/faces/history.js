/** Fills the store with as many runs as the argument says: a few real ones of the plan on stdin, then copies of their rows. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { createCoordinator } from '../../dist/lib/index.js';

const real = 10;
const plan = JSON.parse(readFileSync(0, 'utf8'));

const coordinator = await createCoordinator();
for (let at = 0; at < real; at++) {
  await coordinator.submit(plan[0].task, { plan: plan.slice(0, 1 + (at % plan.length)), yes: true });
}
await coordinator.close();

const database = new DatabaseSync(join(process.env.ROUTESLIP_HOME, 'runs.db'));
database.function('crc32', (text) => crc32(text));
database.exec(`
  PRAGMA synchronous = OFF;
  PRAGMA journal_mode = OFF;
  WITH RECURSIVE copies(n) AS (SELECT ${real + 1} UNION ALL SELECT n + 1 FROM copies WHERE n < ${Number(process.argv[2])})
  INSERT INTO runs (n, id, session, status, updated)
    SELECT copies.n, lower(hex(randomblob(6))), session, status, updated
    FROM copies CROSS JOIN runs ON runs.n = 1 + copies.n % ${real};
  INSERT INTO entries (run, seq, owner, facts, facts_sum)
    SELECT copy.n, seq, owner, replace(facts, original.id, copy.id), crc32(replace(facts, original.id, copy.id))
    FROM runs AS copy CROSS JOIN runs AS original ON original.n = 1 + copy.n % ${real}
    CROSS JOIN entries ON run = original.n WHERE copy.n > ${real};
  PRAGMA journal_mode = WAL;
`);
database.close();
