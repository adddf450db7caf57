import { runnerContract } from '../../dispatch/contract.ts';
import { withClis } from './real-clis.ts';
import { hosts } from './steps.ts';

const scripts = { answer: ['the answer'], fail: [{ status: 400 }], hang: [{ hang: true }] };

// The mock's 1,200 and 34 tokens, at the price of each CLI's model.
const prices = { claude: 0.00548, pi: 0.001268, opencode: 0.001268 };

const setUp = (host, run) => async (behaviour) => {
  const { env, cwd, model } = await withClis([host], { script: scripts[behaviour] });
  return { run: { ...run }, env, cwd, received: model.sent };
};

for (const host of hosts) runnerContract(host, setUp(host, { [host]: {} }), { seconds: 2, price: prices[host] });

runnerContract('acp', setUp('copilot', { acp: { command: ['copilot', '--acp'] } }), { seconds: 2 });
