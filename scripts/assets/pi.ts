import { rmSync } from 'node:fs';
import { build } from 'rolldown';
import manifest from '../../package.json' with { type: 'json' };

const dir = 'dist/pi';
const installed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

rmSync(dir, { recursive: true, force: true });
await build({
  input: 'src/hosts/pi/extension.ts',
  platform: 'node',
  // Bundling these two spares Pi hundreds of files at each start.
  external: [...installed.filter((name) => name !== 'zod' && name !== 'xstate'), /^onnxruntime-/],
  transform: { target: 'node20' },
  output: { dir, format: 'esm', minify: { compress: true, mangle: false } },
});
