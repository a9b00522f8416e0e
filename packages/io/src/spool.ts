import { type FileHandle, open, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '@vs/core'

/** Gives back some bytes that were put aside. */
export type Recall = () => Promise<Uint8Array>

/** It has no name, so it is gone once it is closed, however the process ends. */
async function openTemporary(): Promise<FileHandle> {
  const path = join(tmpdir(), `vs-${crypto.randomUUID()}`)
  const file = await open(path, 'wx+', 0o600)
  await rm(path)
  return file
}

/** Bytes that are wanted later: the first in memory, and any more in a temporary file. */
export class Spool {
  private file?: FileHandle
  private held = 0
  private written = 0

  constructor(private readonly mostHeld: number) {}

  async keep(bytes: Uint8Array): Promise<Recall> {
    if (this.held + bytes.length > this.mostHeld) return this.write(bytes)
    this.held += bytes.length
    return async () => bytes
  }

  async close(): Promise<void> {
    await this.file?.close()
  }

  private async write(bytes: Uint8Array): Promise<Recall> {
    const [position, length] = [this.written, bytes.length]
    try {
      this.file ??= await openTemporary()
      await this.file.writeFile(bytes)
    } catch (cause) {
      const reason = (cause as Error).message
      throw new InputError(
        `Cannot write a temporary file in ${tmpdir()} (${reason}). Set TMPDIR to a folder with room.`,
      )
    }
    this.written += length
    const { file } = this
    return async () => (await file.read({ buffer: new Uint8Array(length), position })).buffer
  }
}
