/** `model pull` as the user sees it. */
import type { Place } from '../registry/place.ts';
import { openCatalog } from '../routing/catalog.ts';
import { defaultModel } from '../routing/meaning/download.ts';
import { type ModelStatus, pullModel } from '../routing/meaning/pull.ts';
import { plural, safe } from '../support/text.ts';
import { LiveArea } from './live.ts';
import { note, stderr } from './output.ts';

const BAR_WIDTH = 30;

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

function bar(done: number, total: number): string {
  const filled = '█'.repeat(Math.floor((BAR_WIDTH * done) / total));
  return `${filled.padEnd(BAR_WIDTH, '░')} ${megabytes(done)} of ${megabytes(total)} MB`;
}

export async function pullWithProgress(place: Place, from?: string): Promise<void> {
  let lines: string[] = [];
  const area = new LiveArea(() => lines);
  try {
    await pullModel(place.state, {
      env: place.env,
      from,
      onDownload(done, total) {
        lines = [bar(done, total)];
        if (done === 0) note(`Fetching ${defaultModel.name}`);
        if (done === 0 && stderr().isTTY) area.draw();
        if (done < total) return;
        area.erase();
        note(lines);
      },
      onRuntimeInstall: () => note('Installing its runtime with npm'),
    });
  } finally {
    area.erase();
  }
  await embedAgents(place);
}

/** So that the first request need not wait. The model serves every project, so this one's faults are no failure. */
async function embedAgents(place: Place): Promise<void> {
  const catalog = await openCatalog(place).catch(() => undefined);
  if (!catalog) return;
  if (!catalog.settings.semantic) return note('This project has `semantic: false`, so it will not use the model.');
  note(`Embedding ${plural(catalog.names.length, 'agent')}`);
  await catalog.prepare();
}

export function statusLines(model: ModelStatus): string[] {
  if (model.status === 'absent')
    return ['There is no model, so words alone route. `routeslip model pull` fetches one.'];
  if (model.status === 'damaged') return [safe(model.problem)];
  return [`${model.name} (${megabytes(model.bytes)} MB) is ready in ${model.folder}`].map(safe);
}
