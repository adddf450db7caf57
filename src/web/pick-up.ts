import type { Coordinator } from '../runs/api.ts';
import { messageOf } from '../support/errors.ts';

/**
 * Resumes, oldest first, the runs of this folder that a process left behind. Other folders' runs are left to the user,
 * since their steps would get this server's environment. Gives a sentence for each run that could not be resumed.
 */
export async function pickUpRuns(coordinator: Coordinator, cwd: string): Promise<{ picked: number; faults: string[] }> {
  const running = await coordinator.runs({ status: ['running'], limit: Number.MAX_SAFE_INTEGER });
  const orphans = running.filter((run) => run.orphaned && run.cwd === cwd).reverse();
  const faults: string[] = [];
  for (const { id } of orphans) {
    try {
      await coordinator.resume(id, { wait: false });
    } catch (error) {
      faults.push(`Run ${id} was not picked up: ${messageOf(error)}`);
    }
  }
  return { picked: orphans.length - faults.length, faults };
}
