/** A plugin broke its contract. The message names it. */
export class PluginError extends Error {
  override readonly name = 'PluginError'
}

/** Goes by name, so that it holds for an error rebuilt from another thread's. */
export function isPluginError(error: unknown): error is PluginError {
  return error instanceof Error && error.name === 'PluginError'
}
