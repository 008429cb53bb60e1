/**
 * Runs `work` at once, or after a pause in the calls. Never twice at a time: all the calls made
 * during a run lead to one more.
 */
export function scheduled(
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): (pauseMs?: number) => void {
  let timer: NodeJS.Timeout | undefined;
  let isRunning = false;
  let isDue = false;
  const run = async (): Promise<void> => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    while (isDue) {
      isDue = false;
      await work().catch(onError);
    }
    isRunning = false;
  };
  return (pauseMs = 0) => {
    clearTimeout(timer);
    if (pauseMs > 0) timer = setTimeout(run, pauseMs);
    else void run();
  };
}
