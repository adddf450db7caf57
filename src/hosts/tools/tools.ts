import { answerRun, correctRoute, routeAgent } from './acting.ts';
import { getRun, listAgents, planTask } from './looking.ts';
import type { Tool } from './tool.ts';

/** All that `routeslip mcp` and the Pi extension serve. */
export const tools: Tool[] = [listAgents, planTask, routeAgent, answerRun, getRun, correctRoute];
