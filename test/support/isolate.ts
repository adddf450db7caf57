// Runs before each test file, so that no test sees the developer's agents, keys, state or coding CLIs.
import { afterAll } from 'vitest';
import { cleanEnv, removeScratch } from './sandbox.ts';

const env = cleanEnv();
for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
Object.assign(process.env, env);

afterAll(removeScratch);
