/** The hook's detached process. Its argument is the agents file, unless that is the packaged one. */
import { releaseClaim } from '../hosts/hook/rebuild.ts';
import { locate } from '../registry/place.ts';
import { openCatalog } from '../routing/catalog.ts';

const place = locate({ agentsFile: process.argv[2] });
void openCatalog(place, { save: 'or-fail' }).then(() => releaseClaim(place));
