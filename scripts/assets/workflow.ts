import { build } from 'rolldown';

// One file, from which a worker makes Temporal's sandbox bundle against the SDK that is installed beside it.
await build({
  input: 'src/runs/temporal/workflow.ts',
  external: ['@temporalio/workflow'],
  output: { file: 'dist/temporal/workflow.js', format: 'esm' },
});
