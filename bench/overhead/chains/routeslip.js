import { createCoordinator } from '../../../dist/lib/index.js';

export async function prepare(steps, { store = ':memory:' }) {
  // The step reads its packet, as a real agent would, so rendering it is part of the cost.
  const agents = [
    { name: 'noop', description: 'Does nothing', run: async ({ packet }) => packet && 'nothing needed doing' },
  ];
  const coordinator = await createCoordinator({ agents, store });
  const plan = Array.from({ length: steps }, (_, at) => ({ agent: 'noop', task: `step ${at + 1}` }));
  return async () => {
    const { id } = await coordinator.submit('run the chain', { plan, session: 'bench' });
    return (await coordinator.approve(id)).steps.filter(({ status }) => status === 'done').length;
  };
}
