import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createStep, createWorkflow } from '@mastra/core/workflows';
import * as z from 'zod';

/** Mastra turns SQLite's syncing down when it starts, so it is turned back up to what routeslip uses. */
async function onDisk(store) {
  const [{ createClient }, { LibSQLStore }] = await Promise.all([import('@libsql/client'), import('@mastra/libsql')]);
  const client = createClient({ url: `file:${store}` });
  const storage = new LibSQLStore({ id: 'bench', client });
  await storage.init();
  await client.execute('PRAGMA journal_mode = WAL');
  await client.execute('PRAGMA synchronous = FULL');
  return storage;
}

/** `loop` is one step that repeats; otherwise the steps are chained. */
export async function prepare(steps, { loop, store }) {
  const state = z.object({ done: z.number(), output: z.string().optional() });
  const schemas = { inputSchema: state, outputSchema: state };
  const step = (id) =>
    createStep({
      id,
      ...schemas,
      execute: async ({ inputData }) => ({ done: inputData.done + 1, output: 'nothing needed doing' }),
    });
  const approve = async ({ inputData, resumeData, suspend }) => (resumeData ? inputData : suspend({}));
  let workflow = createWorkflow({ id: 'chain', ...schemas }).then(
    createStep({ id: 'approval', ...schemas, execute: approve }),
  );
  if (loop) workflow = workflow.dountil(step('step'), async ({ inputData }) => inputData.done >= steps);
  else for (let at = 0; at < steps; at++) workflow = workflow.then(step(`step${at}`));
  const storage = store ? await onDisk(store) : new InMemoryStore();
  const mastra = new Mastra({ workflows: { chain: workflow.commit() }, storage, logger: false });
  return async () => {
    const run = await mastra.getWorkflow('chain').createRun();
    await run.start({ inputData: { done: 0 } });
    return (await run.resume({ step: 'approval', resumeData: { approved: true } })).result.done;
  };
}
