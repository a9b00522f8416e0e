import { fileURLToPath } from 'node:url'
import { defineConfig } from 'tsup'

// Shared by every package, which names its entry points in its own build script.
export default defineConfig({
  format: 'esm',
  target: 'node20',
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  tsconfig: fileURLToPath(new URL('tsconfig.base.json', import.meta.url)),
})
