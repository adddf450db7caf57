/** Where a pulled model lives. Light enough for any path that routes. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const modelFolder = (state: string): string => join(state, 'model');

export const hasModel = (state: string): boolean => existsSync(modelFolder(state));

export const sketchFile = (state: string): string => join(state, 'sketches.bin');
