import type { Fact } from './facts.ts';
import type { Output } from './work.ts';

/** The fact with each output in it changed. The machine never looks inside one, so a store may keep them apart. */
export function mapOutputs<From, To>(fact: Fact<From>, change: (text: From) => To): Fact<To> {
  const same = fact as Fact<unknown> as Fact<To>;
  if (fact.type === 'step.finished' && fact.result.output !== undefined) {
    const output = change(fact.result.output);
    return Object.is(output, fact.result.output) ? same : { ...fact, result: { ...fact.result, output } };
  }
  if (fact.type !== 'proposed') return same;
  const { previous, earlier } = fact.proposal;
  if (!previous && !earlier) return same;
  const changed = (output: Output<From>) => ({ ...output, text: change(output.text) });
  const proposal = {
    ...fact.proposal,
    previous: previous && changed(previous),
    earlier: earlier && { ...earlier, outputs: earlier.outputs.map(changed) },
  };
  return { ...fact, proposal };
}
