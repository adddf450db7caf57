export { runHook } from '../hosts/hook/run.ts';
