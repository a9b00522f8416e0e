// Installs the committed repository as a git dependency, and uses its `vs`.
import { pathToFileURL } from 'node:url'
import { check, createProject } from './project'
import { tryCommand } from './try-command'

const repository = `git+${pathToFileURL(process.cwd())}`
await check(`npm install ${repository}`, async () => {
  await tryCommand(await createProject('git', { dependencies: { vs: repository } }))
})
