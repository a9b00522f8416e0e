// Compiles assembly/ and embeds the module, so that it loads synchronously in Node and browsers.
import { readdirSync, writeFileSync } from 'node:fs'
import asc from 'assemblyscript/asc'

const entries = readdirSync('assembly')
  .filter((file) => file !== 'simd.ts')
  .map((file) => `assembly/${file}`)
// Warning 112 is about exporting v128 values, which simd.ts does only to the other files here.
const flags =
  '-O3 --noAssert --enable simd --disableWarning 112 --runtime stub --importMemory --outFile kernels.wasm'

const { error } = await asc.main([...entries, ...flags.split(' ')], {
  stderr: process.stderr,
  writeFile(_, bytes) {
    const base64 = Buffer.from(bytes).toString('base64')
    writeFileSync('src/binary.generated.ts', `export const binary: string = '${base64}'\n`)
  },
})
if (error) throw error
