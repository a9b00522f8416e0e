// The tasks of the queue suite, which its `vs worker` processes load as a plugin.

/** A fixed amount of arithmetic, so that a shared core shows as lost time. */
export const compute = {
  name: 'compute',
  run(_input, steps) {
    let sum = 0
    for (let step = 0; step < steps; step++) sum += Math.sqrt(step)
    return sum
  },
}

/** Takes its time without a core, as a task on another machine would. */
export const wait = {
  name: 'wait',
  run: (_input, milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
}

export const tasks = [compute, wait]
export const selectors = {}
