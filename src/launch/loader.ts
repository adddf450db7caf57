/** Loads the program's own chunks. For a short command, Node's resolving and V8's compiling cost more than the work. */
import { existsSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { Script } from 'node:vm';
import { stampOf } from '../registry/fingerprint.ts';
import { fileKey, stateFolder } from '../support/paths.ts';
import { readCodeCache, writeCodeCache } from './code-cache.ts';

export interface Loader {
  /** Stands in for `require`. A chunk is named `./NAME.cjs`. */
  load(id: string): unknown;
  /** Keeps what has been compiled so far, if the cache lacked a chunk. It never throws. */
  save(): void;
}

/** `folder` holds the chunks, and `outside` loads all else. Each command has its own cache. */
export function loaderFor(command: string, folder: string, outside: NodeJS.Require): Loader {
  const state = stateFolder(process.env);
  const cacheFile = [state, 'code', `${command}-${fileKey(folder + process.execPath)}`].join(sep);
  const cached = readCodeCache(cacheFile);
  const modules = new Map<string, { exports: unknown }>();
  const scripts = new Map<string, { stamp: number; script: Script }>();
  const fileOf = (id: string) => folder + sep + id.slice('./'.length);
  let lacking = false;

  function compile(id: string, filename: string): Script {
    const stamp = stampOf(filename);
    const known = cached.get(id);
    const cachedData = known?.stamp === stamp ? known.data : undefined;
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData });
    lacking ||= script.cachedDataRejected !== false;
    scripts.set(id, { stamp, script });
    return script;
  }

  function load(id: string): unknown {
    if (!id.startsWith('./')) return outside(id);
    let module = modules.get(id);
    if (!module) {
      module = { exports: {} };
      modules.set(id, module);
      const filename = fileOf(id);
      compile(id, filename).runInThisContext()(module.exports, load, module, filename, folder);
    }
    return module.exports;
  }

  function save(): void {
    // A command that keeps nothing else leaves no state folder behind for the cache's sake.
    if (!lacking || !existsSync(state)) return;
    try {
      const compiled = new Map([...cached].filter(([id, { stamp }]) => stamp === stampOf(fileOf(id))));
      for (const [id, { stamp, script }] of scripts) compiled.set(id, { stamp, data: script.createCachedData() });
      writeCodeCache(cacheFile, compiled);
    } catch {
      // The next run is only slower.
    }
  }

  return { load, save };
}
