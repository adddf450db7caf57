/** The ONNX runtime is an optional peer: the copy that `model pull` installed, or else the program's own. */
import { existsSync } from 'node:fs';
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

export const runtimeIn = (folder: string): string => join(folder, 'node_modules', runtimePackage);

/** Where the runtime is, if it is installed. */
export function findRuntime(state: string): string | undefined {
  const own = runtimeIn(runtimeFolder(state));
  if (existsSync(own)) return own;
  try {
    return createRequire(import.meta.url).resolve(runtimePackage);
  } catch {
    return undefined;
  }
}

export function loadRuntime(state: string): Runtime {
  const file = findRuntime(state);
  if (!file) throw new Error(`its runtime, ${runtimePackage}, is not installed`);
  // Without this the runtime reports its use to its maker, and routing must stay on the machine.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  return createRequire(import.meta.url)(file);
}
