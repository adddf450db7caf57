import { Annotation, Command, END, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';

/** `loop` is one node that repeats; otherwise each step is a node. */
export async function prepare(steps, { loop }) {
  const graph = new StateGraph(Annotation.Root({ done: Annotation(), output: Annotation() }));
  const step = async ({ done }) => ({ done: done + 1, output: 'nothing needed doing' });
  graph.addNode('approval', () => interrupt('approve?') && {}).addEdge(START, 'approval');
  if (loop) {
    graph.addNode('step', step).addEdge('approval', 'step');
    graph.addConditionalEdges('step', ({ done }) => (done < steps ? 'step' : END));
  } else {
    for (let at = 0; at < steps; at++)
      graph.addNode(`step${at}`, step).addEdge(at ? `step${at - 1}` : 'approval', `step${at}`);
  }
  const app = graph.compile({ checkpointer: new MemorySaver() });
  let threads = 0;
  return async () => {
    const config = { configurable: { thread_id: `${++threads}` }, recursionLimit: steps + 10 };
    await app.invoke({ done: 0 }, config);
    return (await app.invoke(new Command({ resume: true }), config)).done;
  };
}
