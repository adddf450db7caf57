import { writeFileSync } from 'node:fs';
import * as z from 'zod';
import { AgentsFile } from '../../src/registry/schema.ts';

// Draft 7 is the newest that every YAML editor understands.
const schema = z.toJSONSchema(AgentsFile, { io: 'input', target: 'draft-7' });
writeFileSync('agents.schema.json', `${JSON.stringify({ title: 'routeslip agents.yaml', ...schema }, null, 2)}\n`);
