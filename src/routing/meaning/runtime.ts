/** The ONNX runtime is an optional peer: the copy that `model pull` installed, or else the program's own. */
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const runtimePackage = 'onnxruntime-node';

export interface Tensor {
  data: Float32Array;
  dims: readonly number[];
}

export interface Session {
  inputNames: readonly string[];
  outputNames: readonly string[];
  run(inputs: Record<string, unknown>): Promise<Record<string, Tensor>>;
}

/** The part of the package that is used here. */
export interface Runtime {
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => unknown;
}

export const runtimeFolder = (state: string): string => join(state, 'runtime');

/** The runtime's main file, if it is installed. */
export function findRuntime(state: string): string | undefined {
  for (const name of [join(runtimeFolder(state), 'node_modules', runtimePackage), runtimePackage]) {
    try {
      return createRequire(import.meta.url).resolve(name);
    } catch {
      // It is not in this place.
    }
  }
  return undefined;
}

export function loadRuntime(state: string): Runtime {
  const file = findRuntime(state);
  if (!file) throw new Error(`its runtime, ${runtimePackage}, is not installed`);
  // Without this the runtime reports its use to its maker, and routing must stay on the machine.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  return createRequire(import.meta.url)(file);
}
