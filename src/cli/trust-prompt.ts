import type { Place } from '../registry/place.ts';
import { grantTrust, isTrusted, UntrustedError, whyUntrusted } from '../registry/trust.ts';
import { openCatalog } from '../routing/catalog.ts';
import { safe } from '../support/text.ts';
import { confirm, type Person } from './keys.ts';
import { note } from './output.ts';
import type { Terminal } from './terminal.ts';

/** Shows what the project may run and asks for trust, unless it has it. Says whether it has it now. */
export async function askForTrust(place: Place, person: Person): Promise<boolean> {
  const catalog = await openCatalog(place);
  if (isTrusted(place, catalog.runnable)) return true;
  const { describeMayRun, whatMayRun } = await import('./what-may-run.ts');
  note([safe(whyUntrusted(place)), ...describeMayRun(whatMayRun(catalog.agents(), catalog.settings))]);
  if (!(await confirm('Trust this project?', person))) return false;
  grantTrust(place, catalog.runnable);
  note();
  return true;
}

/** Does something that may dispatch. If the project is not trusted and a person is there, asks and does it again. */
export async function trusting<Result>({ person, scripted }: Terminal, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof UntrustedError && person && !scripted && (await askForTrust(error.place, person)))
      return action();
    throw error;
  }
}
